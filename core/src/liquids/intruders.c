// A drop may be poured inside something, or something be put where drops are. Each such drop is
// moved to the nearest free place, at no speed; there its pressure makes room for it, gently.
#include "collision/colliders.h"
#include "contacts/motion.h"
#include "liquids/state.h"

static const double CLEAR = 0.3; // of a spacing, outside

static bool holds(const jg_contacts *contacts, const jg_collider *it, jg_vec place) {
  return is_closed(it) && !it->one_way && it->type != JG_WALLS &&
         box_contains(vertices_of(contacts, it)->tree, box_around(place)) &&
         jg_winding_round(contacts, it, place) > 0;
}

static bool is_free(const jg_liquid_step *step, jg_vec place) {
  const jg_contact_step *of = step->contacts;
  EACH_SHORE (link, step) {
    if (holds(of->contacts, &of->contacts->colliders[partner_at(of->contacts, link)], place)) return false;
  }
  return !of->options->has_bounds || box_contains(of->options->bounds, box_around(place));
}

// If no place round this thing is free, it takes the nearest that is not.
static jg_vec way_out(const jg_liquid_step *step, const jg_collider *it, jg_vec place, double clear) {
  const jg_vertex *vertices = vertices_of(step->contacts->contacts, it);
  jg_vec best = place;
  double least = INFINITY;
  for (int round = 0; round < 2 && least == INFINITY; round++) {
    for (int k = 0; k < it->vertex_count; k++) {
      jg_vec from = vertices[k].place, span = vec_sub(vertices[vertices[k].after].place, from);
      double fraction = segment_fraction(from, vec_add(from, span), place);
      jg_vec exit = vec_move(vec_move(from, span, fraction), vec_right(vec_unit(span)), clear);
      double distance = vec_length(vec_sub(exit, place));
      if (distance >= least || (round == 0 && !is_free(step, exit))) continue;
      least = distance;
      best = exit;
    }
  }
  return best;
}

JG_COLD static void expel_from(const jg_liquid_step *step, const jg_collider *it, bool any_drop) {
  for (int k = 0; k < step->count; k++) {
    const jg_drop *drop = &step->liquids->drops[step->flow->ids[k]];
    float *row = step->flow->rows[k].part;
    if (!any_drop && !drop->pinched) continue;
    jg_vec place = from_flow(step, load_pair(row));
    if (!holds(step->contacts->contacts, it, place)) continue;
    // Those that leave by one corner must not all end in one place.
    double clear = CLEAR * material_of(step->liquids, drop)->spacing * (1 + k % 97 / 97.0);
    store_pair(row, to_flow(step, way_out(step, it, place, clear)));
  }
}

// Only what has just met, or been put somewhere, can hold a drop that is not pinched.
void jg_expel_drops(jg_liquid_step *step) {
  const jg_contact_step *of = step->contacts;
  jg_contacts *contacts = of->contacts;
  bool is_due = step->any_pinched;
  EACH_SHORE (link, step) is_due |= contacts->pairs[link / 2].edges.fresh;
  if (!is_due) return;
  jg_fill_rows(of, false);
  EACH_SHORE (link, step) {
    jg_collider *it = &contacts->colliders[partner_at(contacts, link)];
    if (is_closed(it)) jg_locate(of, it);
  }
  EACH_SHORE (link, step) {
    bool is_fresh = contacts->pairs[link / 2].edges.fresh;
    if (is_fresh || step->any_pinched)
      expel_from(step, &contacts->colliders[partner_at(contacts, link)], is_fresh);
  }
}
