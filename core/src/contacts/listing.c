#include "contacts/listing.h"

#include "collision/one_way.h"
#include "contacts/constraints.h"
#include "contacts/crossings.h"

typedef struct search {
  jg_listing listing;
  const jg_vertex *vertices[2];
  double radius[2];     // for a point of each end
  double reach, within; // beyond that, and in all
  jg_crossings crossings;

  // The point that is visiting edges, and the nearest of them.
  int end, point;
  jg_vec place;
  double nearest;
  bool is_behind;
} search;

static void consider(search *s, int end, int point, jg_vec place, int edge) {
  const jg_listing *listing = &s->listing;
  const jg_vertex *vertices = s->vertices[!end];
  jg_vec from = vertices[edge].place, along = vec_sub(vertices[vertices[edge].after].place, from);
  jg_vec offset = vec_sub(place, from);
  double share = vec_dot(offset, along) / (vec_dot(along, along) + 1e-60);
  bool is_wall = listing->ends[!end]->type == JG_WALLS;
  jg_vec away = vec_move(offset, along, -clamp(share, 0, 1));
  double most = s->radius[end] + s->reach;
  if (!is_wall && !(vec_dot(away, away) <= most * most)) return;
  bool is_own = listing->ends[0] == listing->ends[1];
  if (is_own && !jg_may_meet_itself(listing->step->contacts, listing->ends[0], point, edge)) return;

  double distance = vec_length(away);
  bool is_behind = vec_cross(along, offset) > 0;
  if (distance < s->nearest) s->is_behind = is_behind;
  s->nearest = lesser(s->nearest, distance);
  jg_contact *contact = jg_list_contact(listing, is_own ? 0 : end, point, edge);
  if (!contact || contact->active || contact->due == INFINITY) return;
  contact->side = (int8_t)(share < 0 || share > 1 ? 0 : is_behind ? -1 : 1);
  contact->due =
      is_wall && is_behind ? -1 : (float)(distance - s->radius[end] - listing->step->foresight);
}

// ---- Curves against curves ----

static void meet_leaves(search *s, jg_branch first, jg_branch second) {
  const jg_vertex *a = s->vertices[0], *b = s->vertices[1];
  jg_box boxes[JG_LEAF];
  for (int j = second.first; j < second.end; j++) boxes[j - second.first] = box_of_edge(b, j);
  for (int i = first.first; i < first.end; i++) {
    jg_box box = box_widened(box_of_edge(a, i), s->within);
    for (int j = a == b && second.first <= i ? i + 1 : second.first; j < second.end; j++) {
      if (!boxes_meet(box, boxes[j - second.first])) continue;
      bool has_edge[] = {a[i].after != JG_NONE, b[j].after != JG_NONE};
      bool adjoin[] = {a == b && b[j].after == i, a == b && a[i].after == j};
      if (has_edge[1] && !a[i].repeats && !adjoin[0]) consider(s, 0, i, a[i].place, j);
      if (has_edge[0] && !b[j].repeats && !adjoin[1]) consider(s, 1, j, b[j].place, i);
      if (has_edge[0] && has_edge[1] && !adjoin[0] && !adjoin[1])
        jg_test_crossing(&s->listing, &s->crossings, i, j);
    }
  }
}

static void meet_branches(search *s, jg_branch first, jg_branch second) {
  if (s->vertices[0] == s->vertices[1] && second.end <= first.first) return;
  if (!boxes_meet(box_widened(s->vertices[0][first.node].tree, s->within),
                  s->vertices[1][second.node].tree))
    return;
  if (is_leaf(first) && is_leaf(second)) {
    meet_leaves(s, first, second);
    return;
  }
  bool splits_first = first.end - first.first >= second.end - second.first;
  for (int which = 0; which < 2; which++) {
    meet_branches(s, splits_first ? half_of(first, which) : first,
                  splits_first ? second : half_of(second, which));
  }
}

// ---- Points against curves ----

static void visit_edge(void *context, int edge) {
  search *s = context;
  consider(s, s->end, s->point, s->place, edge);
}

static void meet_point(search *s, int end, int point, jg_vec place) {
  s->end = end;
  s->point = point;
  s->place = place;
  s->nearest = INFINITY;
  s->is_behind = false;
  jg_visit_edges(s->listing.step->contacts, s->listing.ends[!end],
                 box_widened(box_around(place), s->within), visit_edge, s);
}

// Those that are no vertex: a loose particle meets anything, and a body's nodes only scenery. A
// jelly's are there in case it folds, and must not hold on to what its outline is leaving.
static void meet_particles(search *s, int end) {
  const jg_contact_step *step = s->listing.step;
  const jg_collider *it = s->listing.ends[end], *other = s->listing.ends[!end];
  const jg_manifold *manifold = &step->contacts->pairs[s->listing.pair].edges;
  if (!it->loose && (!is_scenery(other) || (manifold->tangled && !it->folds && is_closed(it))))
    return;
  if (other->one_way && is_closed(it)) return;
  for (int k = 0; k < it->count; k++) {
    int i = it->first + k, point = it->vertex_count + k;
    if (step->contacts->on_outline[i] || step->particles->role[i] == JG_GHOST_NODE) continue;
    meet_point(s, end, point, jg_motion_of(step, it, point).from);
    bool may_be_inside =
        it->vertex_count == 0 && is_closed(other) && other->type != JG_WALLS && !other->one_way;
    if (may_be_inside && (manifold->fresh || s->is_behind))
      jg_lead_point_out(&s->listing, end, point);
  }
}

// A disc that has driven one side of a thin arm through the other is outside both, and caught
// between them. They let go of it, so that the arm can turn right side out.
static bool is_caught(const search *s, int end) {
  const jg_contact_step *step = s->listing.step;
  const jg_collider *it = s->listing.ends[end], *other = s->listing.ends[!end];
  return it->loose && other->type == JG_SOFT_RING && !other->folds &&
         jg_winding_round(step->contacts, other, jg_motion_of(step, it, 0).from) < 0;
}

static bool may_meet(const jg_collider *a, const jg_collider *b) {
  return a == b ? a->self_contact : is_scenery(b) || !(a->passing || b->passing);
}

void jg_list_pair(jg_contact_step *step, int pair, double reach) {
  jg_contacts *contacts = step->contacts;
  jg_collider *a = collider_at(contacts, pair, 0), *b = collider_at(contacts, pair, 1);
  jg_manifold *manifold = &contacts->pairs[pair].edges;
  search s; // its crossings are left unset, since they are many
  s.listing = jg_begin_listing(step, pair);
  s.crossings.count = 0;
  s.reach = reach + step->foresight;
  for (int end = 0; end < 2; end++) {
    jg_locate(step, s.listing.ends[end]);
    s.vertices[end] = vertices_of(contacts, s.listing.ends[end]);
    s.radius[end] = jg_distance_to_keep(s.listing.ends[end], s.listing.ends[!end]);
  }
  s.within = greater(s.radius[0], s.radius[1]) + s.reach;
  s.nearest = INFINITY;

  bool caught = is_caught(&s, 0) || is_caught(&s, 1);
  for (int k = s.listing.first; caught && k < contacts->count; k++) {
    jg_release_contact(step, &contacts->list[k]);
    contacts->list[k].due = INFINITY;
  }
  bool meet = may_meet(a, b) && !caught, of_curves = a->vertex_count > 0 && b->vertex_count > 0;
  if (meet && of_curves && b->type != JG_WALLS) {
    meet_branches(&s, root_of(a), root_of(b));
    if (b->one_way) jg_note_passage(&s.listing, s.crossings.count > 0);
    if (!b->one_way) jg_list_exits(&s.listing, &s.crossings);
  } else {
    manifold->tangled = caught;
  }
  for (int k = 0; k < a->vertex_count && b->type == JG_WALLS; k++) {
    if (!s.vertices[0][k].repeats) meet_point(&s, 0, k, s.vertices[0][k].place);
  }
  for (int end = 0; end < 2 && meet && a != b; end++) meet_particles(&s, end);
  jg_end_listing(&s.listing);
  manifold->odometer = 0;
  manifold->listed_until = (float)reach;
  manifold->refresh_at = manifold->examine_at = -1;
  manifold->fresh = caught;
  manifold->placed = false;
}
