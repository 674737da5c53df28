// libm's exp, log and sin differ in their last bits between platforms. These use only + - * /,
// so they give the same bits everywhere, within about 1e-14 of the true value.
#ifndef JG_ELEMENTARY_H
#define JG_ELEMENTARY_H

#include "jiggle.h"

double jg_exp(double x);
double jg_log(double x); // x > 0

// (cos, sin)
jg_vec jg_direction(double angle);

// The reverse: atan2(v.y, v.x), from -π to π.
double jg_angle_of(jg_vec v);

// The next number in [0, 1) of the sequence that `state` seeds.
double jg_random(uint64_t *state);

#endif
