// The forces of seepage.
#include "liquids/seepage.h"

#include "collision/colliders.h"
#include "liquids/kernel.h"

static const double UNDER_SUNK = 0.7; // of the pressure, so that its error never lifts what sinks

// A drop is squeezed by this many times the pressure, up to this many spacings in a second.
static const double SQUEEZE = 2, FASTEST = 20;
static const double LEAST_WEDGE = 0.025; // radians

// In N: along the normal at each end of an edge, or in x and y on a circle.
static float *seepage_of(const jg_liquid_step *step, const jg_bank *bank) {
  const jg_contact_step *of = step->contacts;
  const jg_collider *it = &of->contacts->colliders[bank->collider];
  if (it->loose) return soak_of(step, bank)->seepage;
  int vertex =
      bank->round ? parts_of(of->solids->list[it->first].shape)[bank->index].first : bank->index;
  return vertices_of(of->contacts, it)[vertex].seepage;
}

static void review(const jg_liquid_step *step, jg_bank *first, jg_bank *end) {
  const jg_soak *soak = soak_of(step, first);
  bool is_wet = first->first < end[-1].end, squeezes = false;
  if (is_wet && step->contacts->substep == 0) jg_follow_level(step, first, end);
  bool has_settled = is_wet && soak->age > JG_SETTLING;
  if (is_wet && !has_settled) jg_find_cracks(step, first, end);
  for (const jg_bank *bank = first; bank < end; bank++) squeezes |= bank->seeps && !bank->round;
  for (jg_bank *bank = first; bank < end; bank++) {
    float *seepage = seepage_of(step, bank);
    bank->squeezes = squeezes && soak->sinks;
    if (!has_settled) seepage[0] = seepage[1] = 0;
    if (has_settled) bank->seeps = seepage[0] != 0 || seepage[1] != 0;
  }
}

void jg_find_seepage(const jg_liquid_step *step) {
  jg_bank *all = step->flow->banks + step->bank_count;
  for (jg_bank *first = step->flow->banks, *end = first; first < all; first = end) {
    while (end < all && end->collider == first->collider) end++;
    if (may_float(&step->contacts->contacts->colliders[first->collider])) review(step, first, end);
  }
}

// ---- In each substep ----

// A drop that has another face at its back goes along that: the way in which the crack widens, or
// else away from the thing's middle.
void jg_squeeze(const jg_liquid_step *step, jg_bank *bank) {
  const jg_flow *flow = step->flow;
  jg_box box = step->contacts->contacts->hash.proxies[bank->collider].box;
  jg_vec middle = to_flow(step, vec((box.xmin + box.xmax) / 2, (box.ymin + box.ymax) / 2));
  double eagerness = SQUEEZE * clamp(2 * (1 - soak_of(step, bank)->age / JG_SETTLING), 0, 1);
  EACH_WETTING (it, bank, flow) {
    if (it->slope == 0) continue;
    jg_vec away = vec_add(load_pair(it->by_ends[0]), load_pair(it->by_ends[1])),
           others = vec_add(field_get(flow->banked, it->drop), away);
    if (vec_dot(others, away) <= 0) continue;
    const float *material = material_at(step, it->drop), *row = flow->rows[it->drop].part;
    jg_vec along = vec_right(vec_unit(others));
    double fraction = fraction_of(bank, it->along), spacing = material[JG_SPACING];
    double way = clamp(clamp(4 * vec_dot(vec_sub(load_pair(row), middle), along), -1, 1) +
                           vec_dot(away, along) / (LEAST_WEDGE * it->slope),
                       -1, 1);
    double speed =
        vec_dot(velocity_against(bank, row, fraction), along) / (FASTEST * step->contacts->h);
    double push = eagerness * pressure_at(step, bank, row[JG_Y]) * vec_dot(others, away) * spacing *
                  way * clamp(1 - way * speed, 0, 1);
    field_move(flow->acceleration, it->drop, along, push / material[JG_DENSITY]);
    push_bank(bank, fraction, vec_scale(along, -push * spacing * spacing));
  }
}

// The drops that are on a face stand in for some of its seepage.
void jg_seep(const jg_liquid_step *step, jg_bank *bank) {
  jg_vec lacking[] = {bank->seepage[0], bank->seepage[1]};
  EACH_WETTING (it, bank, step->flow) {
    if (it->slope == 0 || bank->narrowness == 0) continue;
    double pressure = pressure_at(step, bank, step->flow->rows[it->drop].part[JG_Y]),
           spacing = material_at(step, it->drop)[JG_SPACING];
    for (int end = 0; end < 2; end++)
      lacking[end] = vec_move(lacking[end], load_pair(it->by_ends[end]),
                              spacing * spacing * pressure / JG_COVER);
  }
  float *seepage = seepage_of(step, bank);
  double unit = unit_of_pressure(step) * step->length;
  for (int k = 0; k < 2; k++) {
    jg_vec way = bank->round ? vec(!k, k) : vec_right(bank->along);
    if (bank->narrowness > 0)
      seepage[k] =
          (float)(unit * (soak_of(step, bank)->sinks ? UNDER_SUNK : 1) * bank->narrowness *
                  vec_dot(bank->round ? vec_add(lacking[0], lacking[1]) : lacking[k], way));
    bank->impulses[k] = vec_move(bank->impulses[k], way, seepage[k] / unit);
  }
}
