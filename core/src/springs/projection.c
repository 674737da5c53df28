// Springs as constraints, C = length - rest = 0.
#include "springs/batch.h"

// Δλ = -(C + α λ) / (w + α), with α = 1 / (k dt²) and w the sum of the inverse masses.
// Top and bottom are multiplied by k dt², which lets k be zero.
JG_INLINE wide xpbd(wide C, wide lambda, wide w, wide k, float dt) {
  wide inverse_alpha = k * (dt * dt);
  return -(inverse_alpha * C + lambda) / (inverse_alpha * w + 1);
}

JG_INLINE void project_spring(jg_lanes s, jg_pass pass) {
  wide_vec span = span_of(s, pass.shift);
  wide length = wide_length(span);
  wide C = length - LANES(s, rest);
  wide k = LANES(s, stiffness);
  if (JG_RARELY(pass.nonlinear)) k = stiffness_at(s, C) + EXTRA(s, cubic) * C * felt(s, C);
  jg_ends w = at_ends(s, pass.inverse_mass);

  wide lambda = wide_of(0);
  if (JG_RARELY(pass.remembers)) lambda = EXTRA(s, lambda);
  wide change = xpbd(C, lambda, w.a + w.b, k, pass.dt);
  if (JG_RARELY(pass.remembers)) store(s.extras->lambda + s.lane, lambda + change);
  wide pull = -change; // a force times dt²
  if (JG_RARELY(pass.recording)) record_pull(s, pull * pass.weight);
  move_ends(s, pass.shift, w, wide_scale(span, pull / length));
}

// PBD is XPBD that forgets λ, so each sweep removes the same share of C that is left.
void jg_project_springs(const jg_springs *springs, jg_spring_set *set, jg_particles *particles,
                        bool extended, int sweeps, float dt, float h) {
  set->weight += set->recording;
  if (!set->elastic) return;
  jg_pass pass = {.shift = particles->shift,
                  .inverse_mass = particles->inverse_mass,
                  .dt = dt,
                  .weight = 1 / (h * h),
                  .nonlinear = set->nonlinear,
                  .recording = set->recording,
                  .remembers = extended && sweeps > 1};
  // A copy of the kernel with no branch.
  if (JG_FOR_SPEED && !pass.nonlinear && !pass.recording && sweeps == 1) {
    each_spring(springs, set, project_spring,
                (jg_pass){.shift = pass.shift, .inverse_mass = pass.inverse_mass, .dt = dt});
    return;
  }
  for (int k = set->first; pass.remembers && k < set->end; k++) {
    EACH_LANE (lane) store(springs->extras[k].lambda + lane, wide_of(0));
  }
  for (int sweep = 0; sweep < sweeps; sweep++) each_spring(springs, set, project_spring, pass);
}

// A stay is rigid and slack. Most hang loose, and those cost no more than a look.
JG_INLINE void project_stay(jg_lanes s, jg_pass pass) {
  wide_vec span = span_of(s, pass.shift);
  wide length = wide_length(span);
  wide C = length - LANES(s, rest);
  if (!wide_any(C > 0)) return;
  jg_ends w = at_ends(s, pass.inverse_mass);
  wide pull = wide_select((C > 0) & (w.a + w.b > 0), C / (w.a + w.b), wide_of(0));
  record_pull(s, pull * pass.weight);
  move_ends(s, pass.shift, w, wide_scale(span, pull / length));
}

void jg_project_stays(const jg_springs *springs, jg_spring_set *set, jg_particles *particles,
                      float h) {
  jg_pass pass = {.shift = particles->shift,
                  .inverse_mass = particles->inverse_mass,
                  .weight = set->recording ? 1 / (h * h) : 0};
  set->weight += set->recording;
  each_in_layout(springs, set->first, set->runs_end, JG_RUN, project_stay, pass);
  each_in_layout(springs, set->runs_end, set->end, JG_SCATTERED, project_stay, pass);
}
