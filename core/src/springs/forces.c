// Springs as forces.
#include "springs/batch.h"

JG_INLINE wide spring_law(wide k, wide b, wide dx) { return -k * dx - b * dx * dx * dx; }

JG_INLINE void spring_force(jg_lanes s, jg_pass pass) {
  wide_vec span = span_of(s, pass.shift);
  wide length = wide_length(span);
  wide dx = length - LANES(s, rest);
  wide pull = LANES(s, stiffness) * dx; // all that a lattice of linear springs needs
  if (s.layout == JG_SCATTERED || JG_RARELY(pass.nonlinear)) {
    pull = -spring_law(stiffness_at(s, dx), EXTRA(s, cubic), felt(s, dx));
    wide most = EXTRA(s, stiffest) * wide_abs(dx);
    pull = wide_clamp(pull, 0 - most, most);
  }
  if (JG_RARELY(pass.recording)) record_pull(s, pull);
  pull_ends(s, pass.result, wide_scale(span, pull / length));
}

void jg_add_spring_forces(const jg_springs *springs, jg_spring_set *set, jg_field shift,
                          jg_field force) {
  set->weight += set->recording;
  jg_pass pass = {
      .shift = shift, .result = force, .nonlinear = set->nonlinear, .recording = set->recording};
  if (set->elastic) each_spring(springs, set, spring_force, pass);
}
