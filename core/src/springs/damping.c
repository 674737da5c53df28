// F = -c d(Δx)/dt, along the spring, so that moving or turning as a whole costs nothing.
#include "springs/batch.h"

// The force is taken at the velocity that it would leave after `dt`, so it cannot overshoot.
JG_INLINE void damp_spring(jg_lanes s, jg_pass pass) {
  wide_vec span = span_of(s, pass.shift);
  jg_ends w = at_ends(s, pass.inverse_mass);
  wide c = EXTRA(s, damping);
  if (JG_RARELY(pass.nonlinear)) { // a cloth's thread buckles freely
    wide_mask buckles = (wide_squared(span) < LANES(s, rest) * LANES(s, rest)) &
                        (EXTRA(s, compression) < LANES(s, stiffness));
    c = wide_select(buckles, JG_SIDEWAYS_VISCOSITY * c, c);
  }
  wide parting = wide_dot(across(s, pass.velocity), span);
  wide pull = c * parting / ((c * pass.dt * (w.a + w.b) + 1) * wide_squared(span));
  if (JG_RARELY(pass.weight > 0)) {
    // A slack spring's damper may cancel its pull, but not push, and is idle while it hangs loose.
    wide length = wide_length(span), dx = length - LANES(s, rest);
    wide_mask slack = EXTRA(s, least_stretch) == 0;
    wide limited = wide_max(pull, (0 - LANES(s, stiffness)) * dx / length);
    pull = wide_select(slack, wide_select(dx > 0, limited, wide_of(0)), pull);
    record_pull(s, pull * length * pass.weight);
  }
  move_ends(s, pass.result, w, wide_scale(span, pull * pass.scale));
}

// result += scale · F / m
static void add_damping(const jg_springs *springs, const jg_spring_set *set, const jg_pass *pass) {
  if (set->damped) each_spring(springs, set, damp_spring, *pass);
}

void jg_add_damping(const jg_springs *springs, const jg_spring_set *set,
                    const jg_particles *particles, jg_field shift, jg_field velocity,
                    jg_field acceleration) {
  add_damping(springs, set,
              &(jg_pass){shift, velocity, acceleration, particles->inverse_mass, .scale = 1,
                         .weight = set->user_damped, .nonlinear = set->nonlinear});
}

// XPBD's own damping term would see the other springs' corrections as motion, and soften a body
// that is at rest. Working on velocities does not.
void jg_damp_velocities(const jg_springs *springs, const jg_spring_set *set,
                        jg_particles *particles, float dt) {
  jg_field v = particles->velocity;
  add_damping(springs, set,
              &(jg_pass){particles->shift, v, v, particles->inverse_mass, .dt = dt, .scale = dt,
                         .weight = set->user_damped, .nonlinear = set->nonlinear});
}
