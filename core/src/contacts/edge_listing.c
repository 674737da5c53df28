// Decides which points and edges, of those that the grid finds near each other, make contacts.
#include "contacts/edge_contacts.h"
#include "contacts/nearest.h"
#include "contacts/warm_start.h"

#include <stdlib.h>

// Parts of a rope nearer than this along it would overlap in a tight bend, in thicknesses.
static const double ROPE_BEND = 1.6;

void jg_clear_edge_contacts(jg_contacts *contacts) {
  for (int point = 0; point < contacts->surface.point_count; point++) {
    for (int l = 0; l < JG_LIST_COUNT; l++) contacts->lists[l].first[point] = JG_NONE;
    contacts->neighbours.nearest[point] = INFINITY;
    contacts->neighbours.behind[point] = JG_NONE;
  }
  for (int l = 0; l < JG_LIST_COUNT; l++) contacts->lists[l].count = 0;
}

bool jg_may_meet(const jg_surface *surface, int point, int shape) {
  const jg_point *it = &surface->points[point];
  const jg_surface_shape *other = &surface->shapes[shape];
  if (other->type >= JG_RIGID_RING) return it->solidity && point < surface->first_corner;
  int group = surface->points[surface->edges[other->first_edge].a].group;
  if (it->solidity != JG_MEETS_ALL || (group != 0 && group == it->group)) return false;
  const jg_surface_shape *own = it->shape == JG_NONE ? NULL : &surface->shapes[it->shape];
  if (own && own->type == JG_RIGID_RING) return true;
  return !other->passing && !(own && (own->passing || (own->parting && other->parting)));
}

static bool share_a_node(const jg_surface *surface, int a, int b) {
  jg_vertex under_a = jg_nodes_under(surface, a), under_b = jg_nodes_under(surface, b);
  for (int k = 0; k < 16; k++) {
    bool same = under_a.node[k / 4] == under_b.node[k % 4];
    if (same && under_a.weight[k / 4] > 0 && under_b.weight[k % 4] > 0) return true;
  }
  return false;
}

static bool may_meet_itself(const jg_surface *surface, int point, const jg_edge *edge) {
  const jg_point *it = &surface->points[point];
  const jg_surface_shape *shape = &surface->shapes[it->shape];
  if (!shape->self_contact || it->solidity != JG_MEETS_ALL) return false;
  if (shape->type == JG_LINE) {
    double links = lesser(abs(point - edge->a), abs(point - edge->b));
    return links * it->size > ROPE_BEND * it->radius;
  }
  return !share_a_node(surface, point, edge->a) && !share_a_node(surface, point, edge->b);
}

static float distance_to_keep(const jg_surface *surface, int point, int edge) {
  const jg_point *it = &surface->points[point], *a = &surface->points[surface->edges[edge].a];
  if (it->radius + a->radius > 0 || edge >= first_wall(surface)) return it->radius + a->radius;
  // A corner has half a skin, so that a jelly glides over the seam between two obstacles.
  if (point >= surface->first_corner) return a->skin / 2;
  if (surface->edges[edge].a >= surface->first_corner) return it->skin > 0 ? it->skin : a->skin;
  return (float)lesser(it->skin, a->skin);
}

static jg_contact_list *list_for(jg_contacts *contacts, int point, int edge) {
  const jg_point *points = contacts->surface.points;
  const jg_edge *ends = &contacts->surface.edges[edge];
  bool point_yields = points[point].inverse_mass > 0;
  bool edge_yields = points[ends->a].inverse_mass + points[ends->b].inverse_mass > 0;
  if (!point_yields && !edge_yields) return NULL;
  return &contacts->lists[point_yields && edge_yields ? JG_YIELDING : JG_UNYIELDING];
}

static jg_contact *add_contact(const jg_contact_context *context, jg_contact_list *list, int point,
                               int edge, double distance) {
  jg_contacts *contacts = context->contacts;
  if (list->count == list->room) {
    contacts->neighbours.full = true;
    return NULL;
  }
  const jg_point *points = contacts->surface.points;
  const jg_edge *ends = &contacts->surface.edges[edge];
  jg_contact *contact = &list->items[list->count];
  *contact = (jg_contact){point, edge, .a = ends->a, .b = ends->b, .next = list->first[point]};
  if (point < context->particles->count)
    contact->rim_yield = context->particles->rim_inverse_mass[point];
  list->first[point] = list->count++;

  bool placed = points[point].placed || points[ends->a].placed || points[ends->b].placed;
  const jg_contact_memory *old =
      placed ? NULL : jg_recall_contact(contacts, points[point].key, ends->key);
  float radius = distance_to_keep(&contacts->surface, point, edge);
  if (old) contact->memory = *old;
  // Things made exactly side by side, as the pieces of a cut are, need not part by their skin.
  bool skin_only = points[point].radius + points[ends->a].radius == 0;
  if (skin_only && list == &contacts->lists[JG_YIELDING] && (placed || old)) {
    radius = (float)clamp(distance, old ? old->radius : 0, radius);
  }
  contact->memory.radius = radius;
  return contact;
}

void jg_consider_edge(const jg_contact_context *context, int point, int edge) {
  jg_contacts *contacts = context->contacts;
  const jg_surface *surface = &contacts->surface;
  jg_neighbours *neighbours = &contacts->neighbours;
  const jg_edge *ends = &surface->edges[edge];
  if (point == ends->a || point == ends->b) return;
  int shape = shape_of_edge(surface, edge);
  bool own = surface->points[point].shape == shape;
  bool is_wall = edge >= first_wall(surface);

  if (!is_wall) {
    jg_vec at = field_get(neighbours->anchor, point), a = field_get(neighbours->anchor, ends->a);
    jg_vec b = field_get(neighbours->anchor, ends->b);
    jg_vec away = vec_sub(at, vec_move(a, vec_sub(b, a), segment_fraction(a, b, at)));
    double within = distance_to_keep(surface, point, edge) + neighbours->margin[point] +
                    greater(neighbours->margin[ends->a], neighbours->margin[ends->b]);
    if (!(vec_dot(away, away) <= within * within)) return;
  }
  if (own ? !may_meet_itself(surface, point, ends) : !jg_may_meet(surface, point, shape)) return;
  jg_contact_list *list = list_for(contacts, point, edge);
  if (!list) return;
  jg_nearest near = jg_nearest_now(context, point, edge, 0);
  add_contact(context, list, point, edge, near.distance);

  // A point behind the nearest edge of a closed shape is probably inside it; overlaps.c makes sure.
  if (own || is_wall || near.distance >= neighbours->nearest[point]) return;
  neighbours->nearest[point] = (float)near.distance;
  if (near.height < 0 && is_closed(&surface->shapes[shape]))
    neighbours->behind[point] = shape;
  else
    neighbours->behind[point] = JG_NONE;
}

jg_contact *jg_require_contact(const jg_contact_context *context, int point, int edge) {
  jg_contact_list *list = list_for(context->contacts, point, edge);
  if (!list) return NULL;
  for (int c = list->first[point]; c != JG_NONE; c = list->items[c].next) {
    if (list->items[c].edge == edge) return &list->items[c];
  }
  context->contacts->neighbours.buried = true;
  return add_contact(context, list, point, edge, INFINITY);
}
