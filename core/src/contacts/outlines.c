#include "contacts/outlines.h"

#include "geometry/grid.h"
#include "world/storage.h"
#include "world/tick.h"

// When two jellies overlap by much of a cell, their nearest edges point every way and would hook
// them together. They are slid apart whole instead, until they are clear.
static const double DEEP = 0.4;         // of the smaller cell
static const double PARTING_RATE = 0.6; // sizes per second

// How far something may go in this tick: a bounce or a wobble can outrun its speed now.
static double travel(const jg_panel *panel, double speed) {
  double dt = panel->options.dt;
  return (1.5 * speed + fabs(panel->options.gravity) * dt + jg_hand_speed(panel)) * dt;
}

static bool is_held(const jg_panel *panel, const jg_mesh *mesh) {
  return panel->hand.count > 0 && jg_mesh_of(panel, panel->hand.held[0]) == mesh;
}

static void find_reach(const jg_panel *panel, jg_mesh *mesh) {
  jg_box box = box_around(jg_position(panel, mesh->first));
  double fastest = 0;
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    int i = jg_outline_node(mesh, k);
    box = box_including(box, jg_position(panel, i));
    fastest = greater(fastest, vec_dot(jg_velocity(panel, i), jg_velocity(panel, i)));
  }
  mesh->travel = travel(panel, sqrt(fastest)) + jg_shortest_side(mesh) / 4;
  mesh->was_parting = mesh->parting;
  mesh->parting = false;
  mesh->reach = box = box_widened(box, mesh->travel);

  jg_box walls = panel->options.bounds;
  bool clear = !panel->options.has_bounds || (box.xmin > walls.xmin && box.ymin > walls.ymin &&
                                              box.xmax < walls.xmax && box.ymax < walls.ymax);
  mesh->flying = clear && !mesh->tethered && !is_held(panel, mesh);
}

// Lists the contact if the point, which may go `within` towards the jelly, could touch it.
// Returns how deep inside the point is.
static double probe(jg_panel *panel, jg_edge_contact contact, jg_vec point, double within) {
  jg_mesh *mesh = &panel->meshes[contact.mesh];
  if (!boxes_meet(mesh->reach, box_widened(box_around(point), within))) return 0;
  jg_nearness best = {.rank = INFINITY};
  double nearest = INFINITY;
  int winding = 0; // of the outline round the point
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    jg_nearness near = jg_near_edge(panel, mesh, k, point, contact.facing);
    if (near.rank < best.rank) best = near;
    nearest = lesser(nearest, near.distance);
    int rise = (place_of(panel, near.b).y > point.y) - (place_of(panel, near.a).y > point.y);
    if (near.behind == (rise > 0)) winding += rise;
  }
  jg_vec normal;
  double gap = jg_edge_gap(panel, mesh, best, point, &normal);
  // Beside a fold in the outline, a point can be behind its nearest edge and yet outside.
  if (winding == 0 && gap < -JG_SKIN) return 0;
  if (!(gap < within + mesh->travel)) return 0;

  mesh->flying = false;
  contact.edge = best.edge;
  jg_outline_set *set = &panel->outlines;
  if (set->count < jg_room(panel, JG_EDGE_CONTACTS)) {
    set->contacts[set->count++] = contact;
  } else {
    panel->crowded = true;
  }
  return winding > 0 ? nearest : 0;
}

static void probe_obstacles(jg_panel *panel, int m) {
  for (int o = 0; o < panel->obstacle_count; o++) {
    const jg_obstacle *obstacle = &panel->obstacles[o];
    if (!boxes_meet(panel->meshes[m].reach, obstacle->box)) continue;
    panel->meshes[m].flying = false;
    const jg_corner *corners = panel->corners + obstacle->first;
    for (int k = 0, before = obstacle->count - 1; k < obstacle->count; before = k++) {
      jg_vec facing = vec_unit(vec_add(corners[before].normal, corners[k].normal));
      jg_edge_contact contact = {m, 0, -1, obstacle->first + k, facing};
      probe(panel, contact, corners[k].point, JG_SKIN);
    }
  }
}

static void probe_discs(jg_panel *panel) {
  for (int i = 0; panel->discs.count > 0 && i < panel->particle_count; i++) {
    if (panel->radius[i] == 0) continue;
    double within = panel->radius[i] + travel(panel, vec_length(jg_velocity(panel, i)));
    for (int m = 0; m < panel->mesh_count; m++) {
      if (panel->meshes[m].is_cloth) continue;
      probe(panel, (jg_edge_contact){.mesh = m, .particle = i}, jg_position(panel, i), within);
    }
  }
}

// The nodes of one jelly against the edges of another. Returns the greatest depth.
static double probe_nodes(jg_panel *panel, int nodes_of, int edges_of) {
  const jg_mesh *mesh = &panel->meshes[nodes_of];
  int count = panel->outlines.count;
  // The middle is no contact, but it shows up two jellies whose outlines coincide.
  int middle = jg_node(mesh, mesh->columns / 2, mesh->rows / 2);
  double deepest = probe(panel, (jg_edge_contact){.mesh = edges_of}, jg_position(panel, middle), 0);
  panel->outlines.count = count;
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    int i = jg_outline_node(mesh, k);
    jg_vec along = vec_sub(jg_position(panel, jg_outline_node(mesh, k + 1)),
                           jg_position(panel, jg_outline_node(mesh, k - 1)));
    jg_edge_contact contact = {edges_of, 0, i, 0, vec_unit(vec_right(along))};
    deepest = greater(deepest, probe(panel, contact, jg_position(panel, i), mesh->travel));
  }
  return deepest;
}

static void add_velocity(jg_panel *panel, const jg_mesh *mesh, jg_vec way, double speed) {
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    jg_set_velocity(panel, i, vec_move(jg_velocity(panel, i), way, speed));
  }
}

static void slide_apart(jg_panel *panel, const jg_mesh *a, const jg_mesh *b, double speed) {
  jg_mesh_measures of_a = jg_measure_motion(panel, a), of_b = jg_measure_motion(panel, b);
  jg_vec way = vec_unit(vec_sub(of_b.centre, of_a.centre));
  double lacking = speed - vec_dot(vec_sub(of_b.velocity, of_a.velocity), way);
  if (lacking <= 0) return;
  add_velocity(panel, a, way, -lacking * of_b.mass / (of_a.mass + of_b.mass));
  add_velocity(panel, b, way, lacking * of_a.mass / (of_a.mass + of_b.mass));
}

static double size_of(const jg_mesh *mesh) { return sqrt(mesh->jelly.width * mesh->jelly.height); }

static void probe_pair(jg_panel *panel, int first, int second) {
  jg_mesh *a = &panel->meshes[first], *b = &panel->meshes[second];
  if (!boxes_meet(a->reach, b->reach)) return;
  a->flying = b->flying = false;
  int count = panel->outlines.count;
  double depth = probe_nodes(panel, first, second);
  depth = greater(depth, probe_nodes(panel, second, first));
  double deep = DEEP * lesser(jg_shortest_side(a), jg_shortest_side(b));
  if (depth <= (a->was_parting && b->was_parting ? JG_SKIN : deep)) return;
  a->parting = b->parting = true;
  panel->outlines.count = count;
  slide_apart(panel, a, b, PARTING_RATE * greater(size_of(a), size_of(b)));
}

static jg_disc circle_around(jg_box box) {
  jg_vec half = {(box.xmax - box.xmin) / 2, (box.ymax - box.ymin) / 2};
  return (jg_disc){(float)(box.xmin + half.x), (float)(box.ymin + half.y), (float)vec_length(half)};
}

void jg_find_edge_contacts(jg_panel *panel) {
  jg_outline_set *set = &panel->outlines;
  set->count = 0;
  if (set->node_count == 0) return;
  for (int m = 0; m < panel->mesh_count; m++) {
    set->circles[m].radius = -1;
    if (panel->meshes[m].is_cloth) continue;
    find_reach(panel, &panel->meshes[m]);
    set->circles[m] = circle_around(panel->meshes[m].reach);
  }
  jg_pair_search search = {.discs = set->circles,
                           .count = panel->mesh_count,
                           .scratch = set->grid,
                           .pairs = set->pairs,
                           .capacity = jg_room(panel, JG_MESH_PAIRS)};
  jg_grid_pairs(&search);
  panel->crowded |= search.overflow;
  for (int k = 0; k < search.found; k++) {
    probe_pair(panel, (int)set->pairs[k].a, (int)set->pairs[k].b);
  }
  probe_discs(panel);
  for (int m = 0; m < panel->mesh_count; m++) {
    if (!panel->meshes[m].is_cloth) probe_obstacles(panel, m);
  }
}
