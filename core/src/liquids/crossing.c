// No drop passes through a bank, however thin it is: each is checked against where it began.
#include "liquids/wetting.h"

// Pressure keeps most drops half a spacing off. One that has none, or is too fast, stops here: each
// at its own share of it, or a crowd in a corner would end in one place.
static const double CLEARANCE = 0.05;

enum { ROUNDS = 4 }; // in a corner, leaving one bank may mean crossing the next

// Whether its way through the substep meets the bank, and not only the bank's line.
JG_INLINE bool has_crossed(const jg_bank *bank, const jg_wetting *it, double along, double before,
                           double after, double clearance) {
  double from = it->along, to = along, spare = bank->radius + clearance;
  if (before > clearance) from = to = from + (to - from) * (before - clearance) / (before - after);
  return greater(from, to) >= -spare && lesser(from, to) <= bank->length + spare;
}

// In the last round it goes back to where it was beside this bank, which was free.
static bool stop_at(const jg_liquid_step *step, jg_bank *bank, bool sticks) {
  const jg_flow *flow = step->flow;
  bool any = false;
  EACH_WETTING (it, bank, flow) {
    float *row = flow->rows[it->drop].part;
    bearing at = bearing_of(bank, row);
    double side = bank->two_sided && it->off < 0 ? -1 : 1, after = side * at.off - bank->radius;
    if (after > 0.9 * CLEARANCE) continue;
    const float *material = material_at(step, it->drop);
    double clearance = CLEARANCE * material[JG_SPACING] * (1 - it->drop % 8 / 16.0),
           before = side * it->off - bank->radius;
    if (after > 0.9 * clearance || side * it->off < -clearance / 4 ||
        !has_crossed(bank, it, at.along, before, after, clearance))
      continue;
    jg_vec normal = vec_scale(vec_right(at.direction), side);
    store_pair(row, vec_move(vec_move(load_pair(row), normal, clearance - after), at.direction,
                             sticks ? it->along - at.along : 0));
    if (sticks) step->liquids->drops[flow->ids[it->drop]].pinched = true;
    any = true;

    // They meet with no bounce.
    if (bank->yield > 0) jg_locate_bank(step, bank);
    double fraction = fraction_of(bank, at.along),
           mass = material[JG_DENSITY] * material[JG_SPACING] * material[JG_SPACING];
    double impulse = greater(-vec_dot(velocity_against(bank, row, fraction), normal), 0) /
                     (1 / mass + yield_at(bank, fraction));
    store_pair(row + JG_VX, vec_move(load_pair(row + JG_VX), normal, impulse / mass));
    push_bank(bank, fraction, vec_scale(normal, -impulse));
    jg_strike_bank(step, bank);
  }
  return any;
}

// What is fixed has the last word.
void jg_stop_at_banks(jg_liquid_step *step) {
  EACH_BANK (bank, step) {
    jg_locate_bank(step, bank);
    for (int end = 0; end < 2; end++)
      step->bank_step = greater(step->bank_step, vec_length(bank->velocities[end]));
  }
  step->banks_gone += step->bank_step;
  bool any = true;
  for (int round = 1; any && round <= ROUNDS; round++) {
    any = false;
    for (int k = step->bank_count - 1; k >= 0; k--)
      any |= stop_at(step, &step->flow->banks[k], round == ROUNDS);
  }
}
