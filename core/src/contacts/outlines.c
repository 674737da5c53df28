#include "contacts/outlines.h"

#include "geometry/grid.h"

// When two jellies overlap by much of a cell, their nearest edges point every way and would hook
// them together. They are slid apart whole instead, until they are clear.
static const double DEEP = 0.4;         // of the smaller cell
static const double PARTING_RATE = 0.6; // sizes per second

// How far something may go in this tick: a bounce or a wobble can outrun its speed now.
static double travel(const jg_contact_context *context, double speed) {
  double dt = context->options->dt;
  return (1.5 * speed + fabs(context->options->gravity) * dt +
          jg_pointer_speed(context->pointer, context->particles)) *
         dt;
}

static void find_reach(const jg_contact_context *context, jg_mesh *mesh) {
  jg_box box = box_around(position_of(context->particles, mesh->first));
  double fastest = 0;
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    int i = jg_outline_node(mesh, k);
    box = box_including(box, position_of(context->particles, i));
    fastest = greater(
        fastest, vec_dot(velocity_of(context->particles, i), velocity_of(context->particles, i)));
  }
  mesh->travel = travel(context, sqrt(fastest)) + jg_shortest_side(mesh) / 4;
  mesh->was_parting = mesh->parting;
  mesh->parting = false;
  mesh->swept_box = box = box_widened(box, mesh->travel);
}

// Lists the contact if the point, which may go `within` towards the jelly, could touch it.
// Returns how deep inside the point is.
static double probe(const jg_contact_context *context, jg_edge_contact contact, jg_vec point,
                    double within) {
  jg_mesh *mesh = &context->bodies->meshes[contact.mesh];
  if (!boxes_meet(mesh->swept_box, box_widened(box_around(point), within))) return 0;
  jg_nearness best = {.rank = INFINITY};
  double nearest = INFINITY;
  int winding = 0; // of the outline round the point
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    jg_nearness near = jg_near_edge(context, mesh, k, point, contact.facing);
    if (near.rank < best.rank) best = near;
    nearest = lesser(nearest, near.distance);
    int rise = (current_position(context->particles, near.b).y > point.y) -
               (current_position(context->particles, near.a).y > point.y);
    if (near.behind == (rise > 0)) winding += rise;
  }
  jg_vec normal;
  double gap = jg_edge_gap(context, mesh, best, point, &normal);
  // Beside a fold in the outline, a point can be behind its nearest edge and yet outside.
  if (winding == 0 && gap < -JG_SKIN) return 0;
  if (!(gap < within + mesh->travel)) return 0;

  contact.edge = best.edge;
  jg_outline_set *set = &context->contacts->outlines;
  if (set->count < set->contact_room) {
    set->contacts[set->count++] = contact;
  } else {
    context->contacts->crowded = true;
  }
  return winding > 0 ? nearest : 0;
}

static void probe_obstacles(const jg_contact_context *context, int m) {
  for (int o = 0; o < context->contacts->obstacle_count; o++) {
    const jg_convex_obstacle *obstacle = &context->contacts->obstacles[o];
    if (!boxes_meet(context->bodies->meshes[m].swept_box, obstacle->box)) continue;
    const jg_corner *corners = context->contacts->corners + obstacle->first;
    for (int k = 0, before = obstacle->count - 1; k < obstacle->count; before = k++) {
      jg_vec facing = vec_unit(vec_add(corners[before].normal, corners[k].normal));
      jg_edge_contact contact = {m, 0, -1, obstacle->first + k, facing};
      probe(context, contact, corners[k].point, JG_SKIN);
    }
  }
}

static void probe_discs(const jg_contact_context *context) {
  for (int i = 0; context->contacts->discs.count > 0 && i < context->particles->count; i++) {
    if (context->particles->radius[i] == 0) continue;
    double within = context->particles->radius[i] +
                    travel(context, vec_length(velocity_of(context->particles, i)));
    for (int m = 0; m < context->bodies->count; m++) {
      if (!jg_is_rectangle(&context->bodies->meshes[m])) continue;
      probe(context, (jg_edge_contact){.mesh = m, .particle = i},
            position_of(context->particles, i), within);
    }
  }
}

// The nodes of one jelly against the edges of another. Returns the greatest depth.
static double probe_nodes(const jg_contact_context *context, int nodes_of, int edges_of) {
  const jg_mesh *mesh = &context->bodies->meshes[nodes_of];
  int count = context->contacts->outlines.count;
  // The middle is no contact, but it shows up two jellies whose outlines coincide.
  int middle = jg_node(mesh, mesh->columns / 2, mesh->rows / 2);
  double deepest = probe(context, (jg_edge_contact){.mesh = edges_of},
                         position_of(context->particles, middle), 0);
  context->contacts->outlines.count = count;
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    int i = jg_outline_node(mesh, k);
    jg_vec along = vec_sub(position_of(context->particles, jg_outline_node(mesh, k + 1)),
                           position_of(context->particles, jg_outline_node(mesh, k - 1)));
    jg_edge_contact contact = {edges_of, 0, i, 0, vec_unit(vec_right(along))};
    deepest =
        greater(deepest, probe(context, contact, position_of(context->particles, i), mesh->travel));
  }
  return deepest;
}

static void add_velocity(const jg_contact_context *context, const jg_mesh *mesh, jg_vec way,
                         double speed) {
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    jg_put_velocity(context->particles, i,
                    vec_move(velocity_of(context->particles, i), way, speed));
  }
}

static void slide_apart(const jg_contact_context *context, const jg_mesh *a, const jg_mesh *b,
                        double speed) {
  jg_mesh_measures of_a = jg_measure_motion(context->particles, a),
                   of_b = jg_measure_motion(context->particles, b);
  jg_vec way = vec_unit(vec_sub(of_b.centre, of_a.centre));
  double lacking = speed - vec_dot(vec_sub(of_b.velocity, of_a.velocity), way);
  if (lacking <= 0) return;
  add_velocity(context, a, way, -lacking * of_b.mass / (of_a.mass + of_b.mass));
  add_velocity(context, b, way, lacking * of_a.mass / (of_a.mass + of_b.mass));
}

static double size_of(const jg_mesh *mesh) { return sqrt(mesh->jelly.width * mesh->jelly.height); }

static void probe_pair(const jg_contact_context *context, int first, int second) {
  jg_mesh *a = &context->bodies->meshes[first], *b = &context->bodies->meshes[second];
  if (!boxes_meet(a->swept_box, b->swept_box)) return;
  int count = context->contacts->outlines.count;
  double depth = probe_nodes(context, first, second);
  depth = greater(depth, probe_nodes(context, second, first));
  double deep = DEEP * lesser(jg_shortest_side(a), jg_shortest_side(b));
  if (depth <= (a->was_parting && b->was_parting ? JG_SKIN : deep)) return;
  a->parting = b->parting = true;
  context->contacts->outlines.count = count;
  slide_apart(context, a, b, PARTING_RATE * greater(size_of(a), size_of(b)));
}

static jg_disc circle_around(jg_box box) {
  jg_vec half = {(box.xmax - box.xmin) / 2, (box.ymax - box.ymin) / 2};
  return (jg_disc){(float)(box.xmin + half.x), (float)(box.ymin + half.y), (float)vec_length(half)};
}

void jg_find_edge_contacts(const jg_contact_context *context) {
  jg_outline_set *set = &context->contacts->outlines;
  set->count = 0;
  if (set->node_count == 0) return;
  for (int m = 0; m < context->bodies->count; m++) {
    set->circles[m].radius = -1;
    if (!jg_is_rectangle(&context->bodies->meshes[m])) continue;
    find_reach(context, &context->bodies->meshes[m]);
    set->circles[m] = circle_around(context->bodies->meshes[m].swept_box);
  }
  jg_pair_search search = {.discs = set->circles,
                           .count = context->bodies->count,
                           .scratch = set->grid,
                           .pairs = set->pairs,
                           .capacity = set->pair_room};
  jg_grid_pairs(&search);
  context->contacts->crowded |= search.overflow;
  for (int k = 0; k < search.found; k++) {
    probe_pair(context, (int)set->pairs[k].a, (int)set->pairs[k].b);
  }
  probe_discs(context);
  for (int m = 0; m < context->bodies->count; m++) {
    if (jg_is_rectangle(&context->bodies->meshes[m])) probe_obstacles(context, m);
  }
}
