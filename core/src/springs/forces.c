// Springs as forces.
#include "springs/batch.h"

JG_INLINE void anchor(jg_lanes s, jg_pass pass) {
  wide_vec span = across(s, pass.shift);
  store(s.batch->span_x + s.lane, span.x);
  store(s.batch->span_y + s.lane, span.y);
}

void jg_anchor_springs(const jg_springs *springs, const jg_particles *particles) {
  each_spring(&springs->batches, anchor, (jg_pass){.shift = particles->position});
}

JG_INLINE wide spring_law(wide k, wide b, wide dx) { return -k * dx - b * dx * dx * dx; }

JG_INLINE void spring_force(jg_lanes s, jg_pass pass) {
  wide_vec span = span_of(s, pass.shift);
  wide length = wide_length(span);
  wide dx = length - LANES(s, rest);
  wide pull = LANES(s, stiffness) * dx;
  if (JG_RARELY(pass.nonlinear)) pull = -spring_law(stiffness_at(s, dx), EXTRA(s, cubic), dx);
  pull_ends(s, pass.result, wide_scale(span, pull / length));
}

void jg_add_spring_forces(const jg_springs *springs, jg_field shift, jg_field force) {
  const jg_spring_batches *set = &springs->batches;
  jg_pass pass = {.shift = shift, .result = force, .nonlinear = set->nonlinear};
  if (set->elastic) each_spring(set, spring_force, pass);
}
