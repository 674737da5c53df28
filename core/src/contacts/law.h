// The one law of contact. It has two parts, which never mix.
//
// An *impulse* stops two sides from closing, with Coulomb's friction. One sweep cannot carry the
// weight of a deep pile to the floor, so each contact starts from its last impulse and only
// corrects it (warm starting).
//
// A *push-out* moves two sides that overlap apart, and gives them no speed (split impulses). Fed
// into the impulse, it would add up from substep to substep, and shake whatever is light.
//
// Speeds are multiplied by the substep, which makes them lengths. Impulses are too, so an impulse
// changes a particle's step by impulse / mass.
#ifndef JG_LAW_H
#define JG_LAW_H

#include "base/vec.h"
#include "base/wide.h"

// Overlap is pushed out no faster than this many sizes a second. Under gravity, nothing counts as
// smaller than g times the square of JG_FALL_TIME.
#define JG_PUSH_OUT_RATE 5.0
#define JG_FALL_TIME 0.14

// The share of an overlap that one substep removes, where both sides give way.
#define JG_PUSH_OUT_SHARE 0.5F

// How fast the sides must part: they may close their gap, and no more. Under a load they close only
// a share of it, or the contact would chatter.
JG_INLINE wide least_parting(wide gap, wide_mask loaded) {
  return wide_min(wide_select(loaded, -0.1F * gap, 0 - gap), wide_of(0));
}

// A contact never pulls. `lacking` is the impulse that would make the sides part just fast enough.
JG_INLINE wide normal_impulse(wide impulse, wide lacking) {
  return wide_max(wide_of(0), impulse + lacking);
}

// Coulomb's law: friction gives what is `wanted` to stop the sliding, up to μ times the push.
JG_INLINE wide friction_push(float mu, wide wanted, wide push) {
  return wide_clamp(wanted, -mu * push, mu * push);
}

JG_INLINE wide push_out(wide gap, wide slop, wide share, wide most) {
  return wide_clamp(share * (0 - gap - slop), wide_of(0), most);
}

// A warm start makes a pile a stack of springs, which would ring. So once a tick each impulse and
// its running mean move towards each other. That only takes energy, and at rest does nothing.
JG_INLINE void calm_by(wide *impulse, wide *mean, float yielding, float following) {
  wide excess = *impulse - *mean;
  *impulse -= yielding * excess;
  *mean += following * excess;
}

JG_INLINE void calm(wide *impulse, wide *mean) { calm_by(impulse, mean, 0.15F, 0.15F); }

#endif
