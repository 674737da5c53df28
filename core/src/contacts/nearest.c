#include "contacts/nearest.h"

enum { MOST_ADVANCES = 16 };

static const double NEAR_ENOUGH = 1e-7; // of the distance to keep, and of the step

static const double FLUSH = 1.5;   // skins
static const double OUTWARD = 0.5; // a cosine; at a square corner it is 0.7

jg_nearest jg_nearest_now(const jg_contact_context *context, int point, int edge, int side) {
  jg_encounter encounter = encounter_of(context, motion_of(context->contacts, point), edge);
  return nearest_at(&encounter, 0, side, edge >= first_wall(&context->contacts->surface));
}

jg_vec jg_facing(const jg_contacts *contacts, int point) {
  const jg_surface *surface = &contacts->surface;
  const jg_point *it = &surface->points[point];
  if (it->edge == JG_NONE || !is_closed(&surface->shapes[it->shape])) return vec(0, 0);
  const jg_edge *edge = &surface->edges[it->edge];
  jg_vec across =
      vec_sub(motion_of(contacts, edge->b).from, motion_of(contacts, edge->before).from);
  return vec_unit(vec_right(across));
}

// A closed shape is solid only from outside, except to itself: its outline must not pass through
// its own far side.
static bool is_one_sided(const jg_surface *surface, const jg_contact *contact) {
  int shape = surface->points[contact->a].shape;
  return is_closed(&surface->shapes[shape]) && shape != surface->points[contact->point].shape;
}

// Thin things would change sides if each substep judged afresh. So a point keeps its side for as
// long as it is beside the edge, and can only change it by going round an end.
JG_INLINE void keep_side(jg_contacts *contacts, jg_contact *contact, jg_nearest *near) {
  jg_contact_memory *memory = &contact->memory;
  int shape = shape_of_edge(&contacts->surface, contact->edge);
  int *sunk_in = &contacts->neighbours.sunk_in[contact->point];
  bool held = near->abreast || memory->sunk || memory->on_face;
  bool rounding_an_end = !held && near->distance > memory->radius / 2;
  // What a sunk point sees of the rest of that shape is misleading, but a cloth is only threads.
  bool is_lost = *sunk_in == shape && contacts->surface.shapes[shape].type != JG_NET;
  if (!is_lost && (memory->side == 0 || rounding_an_end)) {
    int left = is_one_sided(&contacts->surface, contact) ? 0 : -1;
    memory->side = (int8_t)(near->height >= 0 ? 1 : left);
  }
  bool sunk = memory->side * near->height < 0 && held;
  if (sunk || memory->sunk) *sunk_in = sunk ? shape : JG_NONE;
  contacts->neighbours.doubtful |= sunk && !near->abreast;
  memory->sunk = sunk;
  // A point that turns up behind an edge has usually come round a thin part. A search makes sure.
  bool behind = near->abreast && memory->side == 0;
  contacts->neighbours.doubtful |= behind && !memory->behind;
  memory->behind = behind;
}

static jg_vec edge_before(const jg_contacts *contacts, const jg_edge *edge, double time) {
  return motion_at(motion_between(motion_of(contacts, edge->before), motion_of(contacts, edge->a)),
                   time);
}

// A sunk point that is beyond the bottom of a notch has no edge beside it. It heads for the vertex.
static bool is_under_notch(const jg_contacts *contacts, const jg_contact *contact,
                           const jg_encounter *encounter, jg_nearest *near) {
  if (near->abreast || near->along > 0 || !is_one_sided(&contacts->surface, contact)) return false;
  jg_vec before = edge_before(contacts, &contacts->surface.edges[contact->edge], near->time);
  jg_vec point = motion_at(encounter->point, near->time);
  if (vec_cross(before, near->edge) >= 0 || vec_dot(before, point) <= 0) return false;
  near->distance = -vec_length(point);
  near->normal = vec_scale(point, 1 / near->distance);
  return true;
}

// Two edges meet at each vertex, and only one may answer for it: the edge that starts there, and
// then only for a point that is beyond both. Otherwise things would catch on every vertex.
static bool answers_for_end(const jg_contacts *contacts, const jg_contact *contact,
                            const jg_nearest *near) {
  const jg_edge *edge = &contacts->surface.edges[contact->edge];
  if (near->along == 1) return edge->ends_line;
  if (edge->before == JG_NONE) return true;
  jg_vec before = edge_before(contacts, edge, near->time);
  bool bulges = vec_cross(before, near->edge) > 0;
  return vec_dot(before, near->normal) >= 0 &&
         (bulges || !is_one_sided(&contacts->surface, contact));
}

// An edge that pulls a point of an outline outward has got behind it, and holds it like a fish
// hook. That befalls a thread whose end has sunk in, and two corners that slip past each other
// where the sides of two jellies are flush.
static bool is_hooked(const jg_contacts *contacts, const jg_contact *contact,
                      const jg_nearest *near) {
  const jg_surface *surface = &contacts->surface;
  const jg_point *point = &surface->points[contact->point];
  int shape = point->shape, other = surface->points[contact->a].shape;
  if (shape == JG_NONE || shape == other) return false;
  const int *sunk_in = contacts->neighbours.sunk_in;
  if (!is_closed(&surface->shapes[other])) {
    return (sunk_in[contact->a] == shape || sunk_in[contact->b] == shape) &&
           vec_dot(near->normal, jg_facing(contacts, contact->point)) > 0;
  }
  return surface->shapes[shape].type == JG_SOFT_RING &&
         surface->shapes[other].type == JG_SOFT_RING &&
         fabs(near->distance) < FLUSH * point->skin &&
         vec_dot(near->normal, jg_facing(contacts, contact->point)) > OUTWARD;
}

// Conservative advancement: along a line, the distance to a segment is a convex function. So
// Newton's method closes in on the first touch from before it, and never steps over it.
bool jg_find_touch(const jg_contact_context *context, jg_contact *contact,
                   const jg_encounter *encounter, double since, jg_nearest *near) {
  jg_contacts *contacts = context->contacts;
  jg_contact_memory *memory = &contact->memory;
  bool is_wall = contact->edge >= first_wall(&contacts->surface);
  *near = nearest_at(encounter, since, is_wall ? 1 : memory->side, is_wall || memory->sunk);
  if (memory->sunk && is_under_notch(contacts, contact, encounter, near)) {
    contacts->neighbours.doubtful = true;
    return true;
  }
  if (!is_wall) {
    bool was_sunk = memory->sunk;
    keep_side(contacts, contact, near);
    if (was_sunk != memory->sunk) *near = nearest_at(encounter, since, memory->side, memory->sunk);
  }
  bool endless = is_wall || memory->sunk, began_abreast = near->abreast;
  double apart = near->distance;
  bool touches = is_pushing(memory);
  for (int k = 0; !touches; k++) {
    double gap = near->distance - memory->radius;
    double closing = -vec_dot(relative_step(encounter, near), near->normal);
    touches = gap <= 0;
    if (!(gap < closing * (1 - near->time))) break;
    touches |= gap <= NEAR_ENOUGH * (memory->radius + closing) || k == MOST_ADVANCES;
    if (touches) break;
    *near = nearest_at(encounter, near->time + gap / closing, is_wall ? 1 : memory->side, endless);
  }
  if (!touches && !began_abreast && !endless) memory->side = 0;
  if (touches && !endless) {
    touches = near->abreast ? memory->side != 0 : answers_for_end(contacts, contact, near);
  }
  if (touches && is_hooked(contacts, contact, near)) {
    contacts->neighbours.doubtful |= memory->sunk; // a search finds it a better way out
    touches = memory->sunk = false;
    memory->side = 0;
  }
  if (!touches) near->distance = apart;
  return touches;
}
