#include "contacts/overlaps.h"

#include "contacts/edge_contacts.h"
#include "contacts/nearest.h"
#include "contacts/neighbours.h"
#include "geometry/region.h"

// When two jellies are made overlapping by much of a cell, their nearest edges point every way and
// would hook them together. This is a repair: they slide apart whole instead, until they are clear.
static const double DEEP = 0.4;         // of a cell
static const double CLEAR = 0.01;       // likewise
static const double PARTING_RATE = 0.6; // widths per second

static const double TURNED_AWAY = 0.2; // the cosine between two normals that do not face each other

static jg_vec place_of(const jg_contacts *contacts, int point) {
  return motion_of(contacts, point).from;
}

static bool is_inside(const jg_contacts *contacts, int shape, jg_vec point) {
  const jg_surface_shape *ring = &contacts->surface.shapes[shape];
  const jg_edge *edge = contacts->surface.edges + ring->first_edge;
  int winding = 0;
  for (const jg_edge *end = edge + ring->edge_count; edge < end; edge++) {
    winding += jg_edge_winding(place_of(contacts, edge->a), place_of(contacts, edge->b), point);
  }
  return winding > 0;
}

// ---- Leading points out ----

// The nearest edge. But when one box sits squarely on another, its corner is as near the other's
// side as its top, so an edge that turns its back on the point counts as further off.
static int way_out(const jg_contact_context *context, int point, int shape) {
  const jg_surface_shape *ring = &context->contacts->surface.shapes[shape];
  jg_vec outward = jg_facing(context->contacts, point);
  double size = 2 * context->contacts->surface.points[point].size;
  int best = ring->first_edge;
  double least = INFINITY;
  for (int e = ring->first_edge; e < ring->first_edge + ring->edge_count; e++) {
    jg_nearest near = jg_nearest_now(context, point, e, 0);
    double agreement = vec_dot(vec_unit(vec_right(near.edge)), outward);
    double rank = near.distance + size * greater(agreement - TURNED_AWAY, 0);
    // The edge that starts at a vertex answers for it.
    if ((near.abreast ? near.height > 0 : near.along > 0) || rank >= least) continue;
    least = rank;
    best = e;
  }
  return best;
}

// A point goes back through the edge that it crossed, for as long as it is beside that edge.
// Returns the shape that it is going back out of, if any.
static int keep_going_back(const jg_contact_context *context, int point) {
  int shape = JG_NONE;
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    const jg_contact_list *list = &context->contacts->lists[l];
    for (int c = list->first[point]; c != JG_NONE; c = list->items[c].next) {
      jg_contact *contact = &list->items[c];
      if (!contact->memory.sunk) continue;
      contact->memory.on_face = false;
      contact->memory.sunk = jg_nearest_now(context, point, contact->edge, 0).abreast;
      if (contact->memory.sunk) shape = shape_of_edge(&context->contacts->surface, contact->edge);
    }
  }
  return shape;
}

void jg_find_ways_out(const jg_contact_context *context) {
  jg_contacts *contacts = context->contacts;
  const jg_surface *surface = &contacts->surface;
  jg_neighbours *neighbours = &contacts->neighbours;
  neighbours->buried = false;
  for (int point = 0; first_wall(surface) > 0 && point < surface->point_count; point++) {
    int *sunk_in = &neighbours->sunk_in[point];
    int suspect = *sunk_in != JG_NONE ? *sunk_in : neighbours->behind[point];
    *sunk_in = keep_going_back(context, point);
    if (*sunk_in != JG_NONE || suspect == JG_NONE || suspect == surface->points[point].shape ||
        !is_closed(&surface->shapes[suspect]) || !jg_may_meet(surface, point, suspect) ||
        !is_inside(contacts, suspect, place_of(contacts, point))) {
      continue;
    }
    jg_contact *contact = jg_require_contact(context, point, way_out(context, point, suspect));
    if (!contact) continue;
    contact->memory.side = 1;
    contact->memory.sunk = true;
    *sunk_in = suspect;
  }
}

// ---- What has been placed ----

// Whether some place that is `depth` cells inside the first jelly is inside the second too.
static bool reaches_into(const jg_contacts *contacts, int shape, int other, double depth) {
  const jg_surface_shape *ring = &contacts->surface.shapes[shape];
  jg_disc bound = contacts->neighbours.circles[contacts->surface.point_count + other];
  for (int e = ring->first_edge; e < ring->first_edge + ring->edge_count; e++) {
    const jg_edge *edge = &contacts->surface.edges[e];
    jg_vec a = place_of(contacts, edge->a), side = vec_sub(place_of(contacts, edge->b), a);
    double cell = 2 * contacts->surface.points[edge->a].size;
    jg_vec probe = vec_move(vec_move(a, side, 0.5), vec_unit(vec_right(side)), -depth * cell);
    if (vec_length(vec_sub(probe, vec(bound.x, bound.y))) > bound.radius) continue;
    if (is_inside(contacts, other, probe) && is_inside(contacts, shape, probe)) return true;
  }
  return false;
}

static void add_velocity(jg_particles *particles, const jg_mesh *mesh, jg_vec way, double speed) {
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    jg_put_velocity(particles, i, vec_move(velocity_of(particles, i), way, speed));
  }
}

static void slide_apart(jg_particles *particles, const jg_mesh *a, const jg_mesh *b) {
  jg_mesh_measures of_a = jg_measure_motion(particles, a), of_b = jg_measure_motion(particles, b);
  jg_vec way = vec_unit(vec_sub(of_b.centre, of_a.centre));
  // A square of side s has I = m s² / 6.
  double width = sqrt(6 * greater(of_a.inertia / of_a.mass, of_b.inertia / of_b.mass));
  double lacking = PARTING_RATE * width - vec_dot(vec_sub(of_b.velocity, of_a.velocity), way);
  if (lacking <= 0) return;
  add_velocity(particles, a, way, -lacking * of_b.mass / (of_a.mass + of_b.mass));
  add_velocity(particles, b, way, lacking * of_a.mass / (of_a.mass + of_b.mass));
}

// The contacts' context, and the bodies that only this repair needs.
typedef struct inquiry {
  jg_contact_context context;
  jg_bodies *bodies;
} inquiry;

static void check_jellies(const inquiry *asked, int a, int b) {
  jg_contacts *contacts = asked->context.contacts;
  const jg_surface *surface = &contacts->surface;
  const jg_surface_shape *first = &surface->shapes[a], *second = &surface->shapes[b];
  if (first->type != JG_SOFT_RING || second->type != JG_SOFT_RING) return;
  jg_mesh *meshes = asked->bodies->meshes;
  bool were_parting = first->parting && second->parting;
  if (!were_parting && !first->placed && !second->placed) return;
  if (group_of(&meshes[a]) != 0 && group_of(&meshes[a]) == group_of(&meshes[b])) return;
  double depth = were_parting ? CLEAR : DEEP;
  if (!reaches_into(contacts, a, b, depth) && !reaches_into(contacts, b, a, depth)) return;
  meshes[a].parting = meshes[b].parting = true;
  slide_apart(asked->context.particles, &meshes[a], &meshes[b]);
}

static void check_pairs(const void *given, const jg_pair *pairs, int count) {
  const inquiry *asked = given;
  jg_contacts *contacts = asked->context.contacts;
  const jg_surface *surface = &contacts->surface;
  for (const jg_pair *pair = pairs; pair < pairs + count; pair++) {
    int point = (int)pair->a, shape = (int)pair->b - surface->point_count;
    if (point >= surface->point_count) {
      check_jellies(asked, point - surface->point_count, shape);
      continue;
    }
    const jg_point *it = &surface->points[point];
    bool in_doubt = it->placed || surface->shapes[shape].placed || contacts->neighbours.buried;
    if (in_doubt && it->shape != shape && jg_may_meet(surface, point, shape) &&
        is_inside(contacts, shape, place_of(contacts, point))) {
      contacts->neighbours.sunk_in[point] = shape;
    }
  }
}

static jg_disc circle_round_shape(const jg_contacts *contacts, const jg_surface_shape *shape) {
  if (shape->type != JG_SOFT_RING && shape->type != JG_RIGID_RING) return (jg_disc){.radius = -1};
  const jg_edge *edges = contacts->surface.edges + shape->first_edge;
  jg_box box = box_around(place_of(contacts, edges->a));
  for (int e = 0; e < shape->edge_count; e++)
    box = box_including(box, place_of(contacts, edges[e].a));
  jg_vec half = {(box.xmax - box.xmin) / 2, (box.ymax - box.ymin) / 2};
  return (jg_disc){(float)(box.xmin + half.x), (float)(box.ymin + half.y), (float)vec_length(half)};
}

// Copies the marks of placing from particles and obstacles to points and shapes, and anchors each
// point where it is. Returns whether there are any closed shapes.
static bool mark_placed(const jg_contact_context *context) {
  jg_contacts *contacts = context->contacts;
  jg_surface *surface = &contacts->surface;
  for (int i = 0; i < surface->first_corner; i++) {
    jg_point *point = &surface->points[i];
    jg_vertex under = jg_nodes_under(surface, i);
    jg_vec at = {0, 0};
    for (int k = 0; k < 4; k++) {
      point->placed |= context->particles->placed[under.node[k]];
      at = vec_move(at, position_of(context->particles, under.node[k]), under.weight[k]);
    }
    field_set(contacts->neighbours.anchor, i, at);
    if (point->placed) contacts->neighbours.sunk_in[i] = JG_NONE;
    if (point->shape != JG_NONE) surface->shapes[point->shape].placed |= point->placed;
  }
  bool any_closed = false;
  for (int s = 0; s < surface->shape_count - 1; s++) any_closed |= is_closed(&surface->shapes[s]);
  return any_closed;
}

void jg_find_overlaps(const jg_contact_context *context, jg_bodies *bodies) {
  jg_contacts *contacts = context->contacts;
  jg_surface *surface = &contacts->surface;
  bool needed =
      context->particles->any_placed || (contacts->neighbours.buried && contacts->warm.saved);
  for (int s = 0; s < surface->shape_count; s++) {
    needed |= surface->shapes[s].placed || surface->shapes[s].parting;
  }
  if (!needed) return;
  contacts->neighbours.stale = true;
  if (!mark_placed(context)) return;

  jg_field_copy(context->particles->previous_shift, context->particles->shift,
                context->particles->count);
  jg_fill_rows(context, false);
  jg_disc *circles = contacts->neighbours.circles;
  for (int i = 0; i < surface->point_count; i++) {
    jg_vec at = place_of(contacts, i);
    circles[i] = (jg_disc){(float)at.x, (float)at.y, surface->points[i].solidity ? 0 : -1};
  }
  for (int s = 0; s < surface->shape_count; s++) {
    circles[surface->point_count + s] = circle_round_shape(contacts, &surface->shapes[s]);
  }
  for (int m = 0; m < bodies->count; m++) bodies->meshes[m].parting = false;
  inquiry asked = {*context, bodies};
  jg_search_circles(&asked.context, surface->point_count + surface->shape_count, check_pairs);
  for (int m = 0; m < bodies->count; m++) surface->shapes[m].parting = bodies->meshes[m].parting;
}

void jg_forget_placing(const jg_contact_context *context) {
  jg_surface *surface = &context->contacts->surface;
  jg_particles *particles = context->particles;
  for (int s = 0; s < surface->shape_count; s++) surface->shapes[s].placed = false;
  for (int o = 0; o < context->obstacles->count; o++) context->obstacles->list[o].placed = false;
  if (!particles->any_placed) return;
  for (int i = 0; i < surface->first_corner; i++) surface->points[i].placed = false;
  for (int i = 0; i < particles->count; i++) particles->placed[i] = false;
  particles->any_placed = false;
}
