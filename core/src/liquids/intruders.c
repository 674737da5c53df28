// A drop may be poured inside something, or something be put where drops are. Each such drop is
// moved to the nearest free place, at no speed; there its pressure makes room for it, gently.
#include "collision/colliders.h"
#include "contacts/motion.h"
#include "liquids/state.h"

static const double CLEAR = 0.3; // of a spacing, outside
enum { PATROL = 16 };            // ticks

// Edge k of an outline or a thread, or the centre of a disc.
static void find_edge(const jg_contact_step *of, const jg_collider *it, int k, jg_vec *ends) {
  const jg_vertex *vertices = vertices_of(of->contacts, it);
  ends[0] = it->loose ? position_of(of->particles, it->first) : vertices[k].place;
  ends[1] = it->loose || vertices[k].after == JG_NONE ? ends[0] : vertices[vertices[k].after].place;
}

static jg_vec nearest_on(const jg_vec *ends, jg_vec place) {
  return vec_move(ends[0], vec_sub(ends[1], ends[0]), segment_fraction(ends[0], ends[1], place));
}

static bool holds(const jg_contact_step *of, const jg_collider *it, jg_vec place) {
  if (it->one_way || it->type == JG_WALLS ||
      !box_contains(of->contacts->hash.proxies[it - of->contacts->colliders].box,
                    box_around(place)))
    return false;
  if (is_closed(it)) return jg_winding_round(of->contacts, it, place) > 0;
  for (int k = 0; k < it->vertex_count + it->loose; k++) {
    jg_vec ends[2];
    find_edge(of, it, k, ends);
    if (vec_length(vec_sub(place, nearest_on(ends, place))) < it->radius) return true;
  }
  return false;
}

static bool is_free(const jg_liquid_step *step, jg_vec place) {
  const jg_contact_step *of = step->contacts;
  EACH_SHORE (link, step) {
    if (holds(of, &of->contacts->colliders[partner_at(of->contacts, link)], place)) return false;
  }
  return !of->options->has_bounds || box_contains(of->options->bounds, box_around(place));
}

// If no place round this thing is free, it takes the nearest that is not.
static jg_vec way_out(const jg_liquid_step *step, const jg_collider *it, jg_vec place,
                      double clear) {
  jg_vec best = place, ends[2];
  double least = INFINITY;
  int ways = is_closed(it) ? 1 : 16; // out from the edge, and then turned from that
  for (int round = 0; round < 2 && least == INFINITY; round++) {
    for (int k = 0; k < (it->vertex_count + it->loose) * ways; k++) {
      find_edge(step->contacts, it, k / ways, ends);
      jg_vec from = nearest_on(ends, place);
      jg_vec out = is_closed(it) ? vec_right(vec_unit(vec_sub(ends[1], ends[0])))
                                 : vec_rotate(vec_unit(vec_sub(place, from)),
                                              jg_direction(2 * JG_PI * k / ways));
      jg_vec exit = vec_move(from, out, it->radius + clear);
      double distance = vec_length(vec_sub(exit, place));
      if (distance >= least || (round == 0 && !is_free(step, exit))) continue;
      least = distance;
      best = exit;
    }
  }
  return best;
}

typedef struct inspection {
  const jg_liquid_step *step;
  const jg_collider *it;
  bool any_drop; // or only those that are pinched
  bool moved;
} inspection;

JG_COLD static void expel(void *context, int first, int end) {
  inspection *of = context;
  const jg_liquid_step *step = of->step;
  for (int k = first; k < end; k++) {
    const jg_drop *drop = &step->liquids->drops[step->flow->ids[k]];
    float *row = step->flow->rows[k].part;
    if (!of->any_drop && !drop->pinched) continue;
    jg_vec place = from_flow(step, load_pair(row));
    if (!holds(step->contacts, of->it, place)) continue;
    // Those that leave by one corner must not all end in one place.
    double clear = CLEAR * material_of(step->liquids, drop)->spacing * (1 + k % 97 / 97.0);
    store_pair(row, to_flow(step, way_out(step, of->it, place, clear)));
    of->moved = true;
  }
}

// What has just met or been put somewhere may hold any drop, and so may a jelly that has folded.
static bool may_hold_any(const jg_liquid_step *step, int link) {
  const jg_contacts *contacts = step->contacts->contacts;
  int collider = partner_at(contacts, link);
  return contacts->pairs[link / 2].edges.fresh ||
         (contacts->colliders[collider].type == JG_SOFT_RING &&
          step->flow->soaks[collider].ticks % PATROL == 0);
}

bool jg_expel_drops(jg_liquid_step *step) {
  const jg_contact_step *of = step->contacts;
  jg_contacts *contacts = of->contacts;
  inspection look = {step};
  bool is_due = step->any_pinched;
  EACH_SHORE (link, step) is_due |= may_hold_any(step, link);
  if (is_due) jg_fill_rows(of, false);
  EACH_SHORE (link, step) {
    if (is_due) jg_locate(of, &contacts->colliders[partner_at(contacts, link)]);
  }
  EACH_SHORE (link, step) {
    int collider = partner_at(contacts, link);
    look.it = &contacts->colliders[collider];
    look.any_drop = may_hold_any(step, link);
    if (collider && (look.any_drop || step->any_pinched))
      jg_visit_drops_round(step, collider, 0, expel, &look);
  }
  EACH_SHORE (link, step) step->flow->soaks[partner_at(contacts, link)].ticks++;
  return look.moved;
}
