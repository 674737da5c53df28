// The one law of resting contact: a soft constraint with Coulomb's friction, solved by sequential
// impulses with warm starting (Erin Catto, "Soft Constraints", GDC 2011). One sweep cannot carry
// the weight of a deep pile to the floor, so each contact starts from the push that it gave in the
// last substep, and only corrects it.
//
// Every length here is along the normal or the tangent, and a push is measured by how far it parts
// the two sides.
#ifndef JG_LAW_H
#define JG_LAW_H

#include "base/vec.h"
#include "base/wide.h"

// An overlapping pair is a spring and a dashpot. One sweep a substep is stable up to this
// frequency, as a share of the substep rate: 53 Hz at 8 substeps in 1/60 s. jg_contact_rate asks
// for more substeps if that is too soft.
#define JG_CONTACT_HERTZ_PER_RATE 0.11

// Discs have no give but their contacts', and with less damping a pile would ring for ever.
#define JG_DISC_DAMPING_RATIO 11.0
#define JG_EDGE_DAMPING_RATIO 2.5

// Overlap is pushed out no faster than this many sizes a second, so that nothing is shot away.
#define JG_PUSH_OUT_RATE 5.0

// Under gravity, nothing counts as smaller than g times the square of this many seconds.
#define JG_FALL_TIME 0.14

typedef struct jg_contact_law {
  float kept;       // the share of its push that an overlapping contact keeps in each substep
  float leak;       // the rest
  float relaxation; // scales each correction
  float bias;       // the share of the overlap that each substep removes
  float push_out;   // the most that it removes, in sizes, beyond making up for the leak
  float least_size; // m
  float friction;
} jg_contact_law;

static inline jg_contact_law soft_law(double hertz, double damping_ratio,
                                      const jg_world_def *options, double h) {
  double omega_h = 2 * JG_PI * hertz * h;
  double firmness = omega_h * (2 * damping_ratio + omega_h);
  return (jg_contact_law){.kept = (float)(firmness / (1 + firmness)),
                          .leak = (float)(1 / (1 + firmness)),
                          .relaxation = 1,
                          .bias = (float)(omega_h / (2 * damping_ratio + omega_h)),
                          .push_out = (float)(JG_PUSH_OUT_RATE * h),
                          .least_size =
                              (float)(fabs(options->gravity) * JG_FALL_TIME * JG_FALL_TIME),
                          .friction = (float)options->friction};
}

// The pair may close by its gap, and no more; if it overlaps, it must part. `closing` is how far it
// is closing in this substep, with the push as it stands.
JG_INLINE wide normal_push(jg_contact_law law, wide push, wide gap, wide closing, wide size,
                           wide bias) {
  const wide zero = wide_of(0);
  wide most = law.push_out * wide_max(size, wide_of(law.least_size)) + law.leak * push;
  wide lacking = closing - wide_max(gap, wide_max(bias * wide_min(gap, zero), -most));
  wide soft = law.kept * (push + law.relaxation * lacking);
  return wide_max(zero, wide_select(gap < 0, soft, push + lacking));
}

// Coulomb's law: friction gives what is `wanted` to stop the sliding, up to μ times the push.
JG_INLINE wide friction_push(float mu, wide wanted, wide push) {
  return wide_clamp(wanted, -mu * push, mu * push);
}

#endif
