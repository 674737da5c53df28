#include "contacts/crossings.h"

#include "collision/one_way.h"
#include "contacts/constraints.h"

// The first curve is tested as if it were moved this way, in sizes, so that two that lie exactly on
// each other still cross, or miss, cleanly.
static const jg_vec NUDGE = {0.61e-9, 0.79e-9};

static const double JUST_AFTER = 1e-6; // of an edge

static const double LONGEST_OWN_TAIL = 6; // in links, of a rope that has crossed itself

static const jg_vertex *curve_of(const jg_listing *listing, int end) {
  return vertices_of(listing->step->contacts, listing->ends[end]);
}

static bool is_with_itself(const jg_listing *listing) {
  return listing->ends[0] == listing->ends[1];
}

static jg_vec direction_of(const jg_vertex *vertices, int edge) {
  return vec_sub(vertices[vertices[edge].after].place, vertices[edge].place);
}

void jg_test_crossing(const jg_listing *listing, jg_crossings *crossings, int first_edge,
                      int second_edge) {
  const jg_vertex *first = curve_of(listing, 0), *second = curve_of(listing, 1);
  jg_vec nudge =
      listing->ends[1]->one_way ? jg_lift_of(listing) : vec_scale(NUDGE, listing->ends[0]->size);
  jg_vec c = second[second_edge].place, d = second[second[second_edge].after].place;
  jg_vec a = vec_add(first[first_edge].place, nudge),
         b = vec_add(first[first[first_edge].after].place, nudge);
  double of_a = jg_signed_area(c, d, a), of_b = jg_signed_area(c, d, b);
  if ((of_a > 0) == (of_b > 0)) return;
  double of_c = jg_signed_area(a, b, c), of_d = jg_signed_area(a, b, d);
  if ((of_c > 0) == (of_d > 0) || crossings->count + 2 > JG_MOST_CROSSINGS) return;
  double s = of_a / (of_a - of_b), t = of_c / (of_c - of_d);
  jg_edge_crossing it = {{first_edge, second_edge},
                         {(float)(first[first_edge].arc + s * first[first_edge].length),
                          (float)(second[second_edge].arc + t * second[second_edge].length)},
                         vec_move(a, vec_sub(b, a), s),
                         of_b > 0};
  // An outline's tip may be inside out, so its direction does not tell where its inside is.
  for (int end = 0; end < 2; end++) {
    const jg_collider *other = listing->ends[!end];
    jg_vec just_after = vec_move(it.place, end ? vec_sub(d, c) : vec_sub(b, a), JUST_AFTER);
    it.goes_in[end] = is_with_itself(listing) || !is_closed(other)
                          ? it.enters != end
                          : jg_winding_round(listing->step->contacts, other,
                                             end ? vec_sub(just_after, nudge) : just_after) != 0;
  }
  crossings->list[crossings->count++] = it;
  if (!is_with_itself(listing)) return;
  // Either strand may be the one that has gone too far.
  crossings->list[crossings->count++] = (jg_edge_crossing){{second_edge, first_edge},
                                                           {it.arcs[1], it.arcs[0]},
                                                           it.place,
                                                           !it.enters,
                                                           {!it.enters, it.enters}};
}

// ---- Loops ----

// A part of a curve, going forward: from a place on the edge `first` to one on the edge `last`.
typedef struct arc {
  int first, last;
  double from, length; // which is infinite if there is no such part
} arc;

typedef struct loop {
  arc arcs[2];
  jg_vec normal; // the way out, for the points of the first arc
} loop;

static double cost_of(loop it) { return it.arcs[0].length + it.arcs[1].length; }

static double length_of_curve(const jg_vertex *vertices, int edge) {
  const jg_vertex *last = &vertices[vertices[edge].curve_end - 1];
  return (double)last->arc + last->length;
}

// How far on from the start of an arc a place is.
static double way_along(const jg_listing *listing, int end, arc it, int edge, double place) {
  const jg_vertex *vertices = curve_of(listing, end);
  if (vertices[edge].curve_first != vertices[it.first].curve_first) return INFINITY;
  if (place >= it.from) return place - it.from;
  return is_closed(listing->ends[end]) ? place - it.from + length_of_curve(vertices, edge)
                                       : INFINITY;
}

static arc arc_between(const jg_listing *listing, int end, const jg_edge_crossing *from,
                       const jg_edge_crossing *to) {
  arc it = {from->edges[end], to->edges[end], from->arcs[end]};
  it.length = way_along(listing, end, it, it.last, to->arcs[end]);
  return it;
}

// The vertices within an arc, from JG_NONE on; JG_NONE again after the last.
static int next_within(const jg_listing *listing, int end, arc it, int vertex) {
  const jg_vertex *vertices = curve_of(listing, end);
  if (vertex == JG_NONE && it.from < 0) return it.first;
  int next = vertices[vertex == JG_NONE ? it.first : vertex].after;
  bool is_round = vertex != JG_NONE && vertex == it.first && it.from >= 0;
  return next == JG_NONE || is_round ||
                 way_along(listing, end, it, next, vertices[next].arc) > it.length
             ? JG_NONE
             : next;
}

#define EACH_WITHIN(vertex, listing, end, it)                                                      \
  for (int(vertex) = JG_NONE; ((vertex) = next_within(listing, end, it, vertex)) != JG_NONE;)

static bool has_pin(const jg_listing *listing, int end, arc it) {
  EACH_WITHIN (k, listing, end, it) {
    const jg_vertex *vertex = &curve_of(listing, end)[k];
    if (vertex->node_count == 0 || is_pinned(listing->step->particles, vertex->nodes[0]))
      return true;
  }
  return false;
}

// What has gone too far starts by going inside, if the other collider has an inside to speak of.
static bool may_go_on_from(const jg_listing *listing, int end, const jg_edge_crossing *at,
                           bool forward) {
  const jg_collider *other = listing->ends[!end];
  return !is_closed(other) || other->folds || at->goes_in[end] == forward;
}

// The first curve runs from i to j, and the second runs back, or if `alongside` from i to j too.
static loop lens(const jg_listing *listing, const jg_edge_crossing *i, const jg_edge_crossing *j,
                 bool alongside) {
  const jg_edge_crossing *from = alongside ? i : j, *to = alongside ? j : i;
  loop it = {{arc_between(listing, 0, i, j), arc_between(listing, 1, from, to)}};
  bool overlaps =
      is_with_itself(listing) &&
      (way_along(listing, 0, it.arcs[0], from->edges[1], from->arcs[1]) <= it.arcs[0].length ||
       way_along(listing, 1, it.arcs[1], i->edges[0], i->arcs[0]) <= it.arcs[1].length);
  // Nor is most of an outline inside the rest of it: a wall of the jelly has been crushed flat.
  for (int end = 0; end < 2 && is_with_itself(listing) && is_closed(listing->ends[0]); end++)
    overlaps |= 2 * it.arcs[end].length > length_of_curve(curve_of(listing, 0), it.arcs[end].first);
  if (i->enters == j->enters || overlaps || !may_go_on_from(listing, 0, i, true) ||
      !may_go_on_from(listing, 1, from, true)) {
    it.arcs[0].length = INFINITY;
  }
  jg_vec chord = vec_sub(to->place, from->place);
  if (vec_length(chord) < 1e-6 * listing->ends[0]->size)
    chord = direction_of(curve_of(listing, 1), i->edges[1]);
  it.normal = vec_scale(vec_unit(vec_right(chord)), i->enters ? 1 : -1);
  return it;
}

// An open curve may also have gone too far from a crossing to one of its ends.
static loop tail(const jg_listing *listing, const jg_edge_crossing *at, int end, bool forward) {
  const jg_vertex *vertices = curve_of(listing, end), *edge = &vertices[at->edges[end]];
  loop it;
  it.arcs[!end] = (arc){at->edges[!end], at->edges[!end], at->arcs[!end], 0};
  it.arcs[end] = forward
                     ? (arc){at->edges[end], edge->curve_end - 2, at->arcs[end],
                             1.001 * (length_of_curve(vertices, at->edges[end]) - at->arcs[end])}
                     : (arc){edge->curve_first, at->edges[end], -1e-30, at->arcs[end]};
  if (is_closed(listing->ends[end]) || !may_go_on_from(listing, end, at, forward) ||
      (is_with_itself(listing) &&
       it.arcs[end].length > LONGEST_OWN_TAIL * listing->ends[0]->size) ||
      has_pin(listing, end, it.arcs[end])) {
    it.arcs[end].length = INFINITY;
  }
  jg_vec right = vec_unit(vec_right(direction_of(curve_of(listing, !end), at->edges[!end])));
  it.normal = vec_scale(right, at->enters == forward ? 1 : -1);
  return it;
}

static loop shortest_loop(const jg_listing *listing, const jg_crossings *crossings) {
  loop best = {{{.length = INFINITY}}};
  const jg_edge_crossing *last = crossings->list + crossings->count;
  for (const jg_edge_crossing *i = crossings->list; i < last; i++) {
    for (int k = 0; k < 4 + 2 * crossings->count && !i->undone; k++) {
      const jg_edge_crossing *j = k < 4 ? i : &crossings->list[k / 2 - 2];
      if (j->undone) continue;
      loop it = k < 4 ? tail(listing, i, k / 2, k % 2) : lens(listing, i, j, k % 2);
      if (cost_of(it) < cost_of(best)) best = it;
    }
  }
  return best;
}

// ---- Exits ----

static arc all_of(const jg_collider *it) { return (arc){0, it->vertex_count - 1, 0, INFINITY}; }

// The edge of an arc that is nearest to a place. Leaves the way to it in `way`.
static int nearest_edge(const jg_listing *listing, int end, arc it, jg_vec place, jg_vec *way) {
  const jg_vertex *vertices = curve_of(listing, end);
  bool is_all = it.length == INFINITY;
  int best = it.first;
  *way = vec(INFINITY, 0);
  for (int k = it.first, within = JG_NONE; k != JG_NONE && k < listing->ends[end]->vertex_count;
       k = is_all ? k + 1 : (within = next_within(listing, end, it, within))) {
    if (vertices[k].after == JG_NONE) continue;
    jg_vec a = vertices[k].place, b = vertices[vertices[k].after].place;
    jg_vec to = vec_sub(vec_move(a, vec_sub(b, a), segment_fraction(a, b, place)), place);
    if (!(vec_dot(to, to) < vec_dot(*way, *way))) continue;
    *way = to;
    best = k;
  }
  return best;
}

static void activate(const jg_listing *listing, jg_contact *contact) {
  contact->active = contact->confirmed = contact->pressed = true;
  contact->due = -1;
  listing->step->contacts->pairs[listing->pair].edges.tangled = true;
}

// A point that is on its way back through the nearest part of that arc already is left to it.
static void give_exit(const jg_listing *listing, int end, int point, arc opposite, jg_vec normal) {
  jg_vec way;
  int edge = nearest_edge(listing, !end, opposite, curve_of(listing, end)[point].place, &way);
  int own_end = is_with_itself(listing) ? 0 : end;
  jg_contact *exit = jg_list_contact(listing, own_end, point, edge);
  if (!exit) return;
  for (jg_contact *it = exit;
       (it = &listing->step->contacts->list[listing->first + it->next]) != exit;) {
    bool agrees = it->active && !it->exit && it->sunk &&
                  vec_dot(vec(it->normal[0], it->normal[1]), normal) > 0.5;
    if (!agrees) jg_release_contact(listing->step, it);
    it->confirmed = agrees;
    if (!agrees) it->due = INFINITY;
  }
  bool goes_back =
      exit->active && !exit->exit && vec_dot(vec(exit->normal[0], exit->normal[1]), normal) > 0;
  activate(listing, exit);
  if (goes_back) return;
  exit->exit = true;
  exit->curl = false;
  exit->normal[0] = (float)normal.x;
  exit->normal[1] = (float)normal.y;
  exit->depth = (float)(vec_length(way) - vec_dot(way, normal));
}

static void undo_loop(const jg_listing *listing, jg_crossings *crossings, loop it) {
  for (jg_edge_crossing *at = crossings->list; at < crossings->list + crossings->count; at++) {
    for (int k = 0; k < 4; k++) {
      int end = k % 2, strand = k / 2;
      if (end != strand && !is_with_itself(listing)) continue;
      at->undone |= way_along(listing, end, it.arcs[end], at->edges[strand], at->arcs[strand]) <=
                    it.arcs[end].length;
    }
  }
  // What is pinned inside scenery was put there on purpose.
  if (listing->ends[1]->fixed && has_pin(listing, 0, it.arcs[0])) return;
  for (int end = 0; end < 2; end++) {
    EACH_WITHIN (point, listing, end, it.arcs[end]) {
      give_exit(listing, end, point, it.arcs[!end], vec_scale(it.normal, end ? -1 : 1));
    }
  }
}

// Curves that cross nothing are inside or outside as a whole. They all leave the nearest way.
static void lead_curves_out(const jg_listing *listing, int end) {
  const jg_collider *it = listing->ends[end], *other = listing->ends[!end];
  const jg_vertex *vertices = curve_of(listing, end);
  jg_vec nudge = vec_scale(NUDGE, (end ? -1 : 1) * listing->ends[0]->size), normal = {0, 0};
  double least = INFINITY;
  for (int round = 0; round < 2; round++) {
    for (int first = 0; first < it->vertex_count; first = vertices[first].curve_end) {
      arc whole = {first, first, -1e-30, 1.001 * length_of_curve(vertices, first) + 1e-29};
      if (jg_winding_round(listing->step->contacts, other, vec_add(vertices[first].place, nudge)) <=
              0 ||
          (other->fixed && !is_closed(it) && has_pin(listing, end, whole))) {
        continue;
      }
      for (int k = first; k < vertices[first].curve_end; k++) {
        if (round == 1) {
          give_exit(listing, end, k, all_of(other), normal);
          continue;
        }
        jg_vec way;
        int edge = nearest_edge(listing, !end, all_of(other), vertices[k].place, &way);
        if (vec_length(way) >= least) continue;
        least = vec_length(way);
        normal = vec_unit(vec_right(direction_of(curve_of(listing, !end), edge)));
      }
    }
  }
}

// Two edges with only one between them cross where a tip has been pressed through itself. Whichever
// end of the middle edge has gone less far is held on the side that it came from.
static void undo_curl(const jg_listing *listing, jg_edge_crossing *at) {
  const jg_vertex *vertices = curve_of(listing, 0);
  int first = at->edges[0], second = at->edges[1], middle = vertices[first].after;
  at->undone = vertices[middle].after == second || vertices[vertices[second].after].after == first;
  if (vertices[middle].after != second) return;
  // A notch whose sides overlap winds the other way. They are of one cell, which opens by itself.
  if (is_closed(listing->ends[0]) &&
      jg_signed_area(at->place, vertices[middle].place, vertices[second].place) > 0)
    return;
  double heights[2];
  for (int k = 0; k < 2; k++) {
    jg_vec way = vec_sub(vertices[k ? middle : second].place, at->place);
    heights[k] = vec_cross(way, vec_unit(direction_of(vertices, at->edges[k])));
  }
  int k = fabs(heights[1]) < fabs(heights[0]);
  jg_contact *contact = jg_list_contact(listing, 0, k ? middle : second, at->edges[k]);
  if (!contact) return;
  activate(listing, contact);
  contact->curl = true;
  contact->side = heights[k] < 0 ? 1 : -1;
}

static bool is_beside_a_crossing(const jg_listing *listing, const jg_crossings *crossings,
                                 const jg_contact *contact) {
  int before = curve_of(listing, contact->end)[contact->point].before;
  for (const jg_edge_crossing *at = crossings->list; at < crossings->list + crossings->count;
       at++) {
    int edge = at->edges[contact->end];
    if (!at->undone && (edge == contact->point || edge == before)) return true;
  }
  return false;
}

void jg_list_exits(const jg_listing *listing, jg_crossings *crossings) {
  jg_contacts *contacts = listing->step->contacts;
  jg_manifold *manifold = &contacts->pairs[listing->pair].edges;
  bool in_doubt = manifold->fresh || manifold->tangled;
  bool of_threads = !is_closed(listing->ends[0]) && !is_closed(listing->ends[1]);
  manifold->made_crossed =
      of_threads && crossings->count > 0 && (manifold->made_crossed || manifold->placed);
  manifold->tangled = false;
  for (int k = listing->first; k < contacts->count; k++) contacts->list[k].confirmed = false;

  while (crossings->count > 0 && !manifold->made_crossed) {
    loop shortest = shortest_loop(listing, crossings);
    if (!(cost_of(shortest) < INFINITY)) break;
    undo_loop(listing, crossings, shortest);
  }
  for (int k = 0; k < crossings->count && is_with_itself(listing) && !manifold->made_crossed; k++) {
    if (!crossings->list[k].undone) undo_curl(listing, &crossings->list[k]);
  }
  for (int end = 0; end < 2 && in_doubt && crossings->count == 0 && !is_with_itself(listing);
       end++) {
    if (is_closed(listing->ends[!end])) lead_curves_out(listing, end);
  }
  bool is_looped = false; // then a curl may be what holds it so
  for (int k = 0; k < crossings->count; k++) is_looped |= !crossings->list[k].undone;
  for (jg_contact *it = contacts->list + listing->first; it < contacts->list + contacts->count;
       it++) {
    if (it->curl && !it->confirmed && is_looped) jg_release_contact(listing->step, it);
    if (it->confirmed || it->curl || !(it->exit || it->sunk) ||
        it->point >= listing->ends[it->end]->vertex_count)
      continue;
    if (it->exit || !is_beside_a_crossing(listing, crossings, it))
      jg_release_contact(listing->step, it);
  }
}

void jg_lead_point_out(const jg_listing *listing, int end, int point) {
  const jg_collider *other = listing->ends[!end];
  jg_vec place = jg_motion_of(listing->step, listing->ends[end], point).from, way;
  if (jg_winding_round(listing->step->contacts, other, place) <= 0) return;
  jg_contact *first = jg_contact_of_point(listing, end, point);
  for (const jg_contact *it = first; it;) {
    if (it->active && it->sunk) return;
    it = &listing->step->contacts->list[listing->first + it->next];
    if (it == first) break;
  }
  jg_contact *contact =
      jg_list_contact(listing, end, point, nearest_edge(listing, !end, all_of(other), place, &way));
  if (contact) activate(listing, contact);
}
