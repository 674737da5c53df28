// Springs as forces.
#include "springs/batch.h"

JG_INLINE void anchor(jg_lanes s, jg_pass pass) {
  wide_vec span = across(s, pass.shift);
  store(s.batch->span_x + s.lane, span.x);
  store(s.batch->span_y + s.lane, span.y);
  store(s.batch->pull_sum + s.lane, wide_of(0));
}

void jg_anchor_springs(jg_spring_batches *set, const jg_particles *particles) {
  set->weight = 0;
  each_spring(set, anchor, (jg_pass){.shift = particles->position});
}

JG_INLINE wide spring_law(wide k, wide b, wide dx) { return -k * dx - b * dx * dx * dx; }

JG_INLINE void spring_force(jg_lanes s, jg_pass pass) {
  wide_vec span = span_of(s, pass.shift);
  wide length = wide_length(span);
  wide dx = length - LANES(s, rest);
  wide pull = LANES(s, stiffness) * dx; // all that a lattice of linear springs needs
  if (s.layout == JG_SCATTERED || JG_RARELY(pass.nonlinear)) {
    pull = -spring_law(stiffness_at(s, dx), EXTRA(s, cubic), felt(s, dx));
  }
  if (JG_RARELY(pass.recording)) record_pull(s, pull);
  pull_ends(s, pass.result, wide_scale(span, pull / length));
}

void jg_add_spring_forces(jg_springs *springs, jg_field shift, jg_field force) {
  jg_spring_batches *set = &springs->batches;
  set->weight += set->recording;
  jg_pass pass = {
      .shift = shift, .result = force, .nonlinear = set->nonlinear, .recording = set->recording};
  if (set->elastic) each_spring(set, spring_force, pass);
}
