#include "base/elementary.h"

#include "base/vec.h"

static const double LN_2 = 0.69314718055994530942;

// exp(x) = 2^n exp(r), with r small enough for a short Taylor series.
double jg_exp(double x) {
  x = clamp(x, -750, 709);
  double n = floor(x / LN_2 + 0.5);
  double r = x - n * LN_2;
  double sum = 1;
  for (int k = 14; k > 0; k--) sum = 1 + sum * r / k;
  return ldexp(sum, (int)n);
}

// log(m 2^n) = n log 2 + 2 (s + s³/3 + s⁵/5 + ...), where s = (m - 1) / (m + 1).
double jg_log(double x) {
  int n = 0;
  double m = frexp(x, &n);
  double s = (m - 1) / (m + 1);
  double sum = 0;
  for (int k = 33; k > 0; k -= 2) sum = 1.0 / k + sum * s * s;
  return n * LN_2 + 2 * s * sum;
}

// The Taylor series of exp(i r), for r within half a turn of zero.
jg_vec jg_direction(double angle) {
  double r = angle - 2 * JG_PI * floor(angle / (2 * JG_PI) + 0.5);
  jg_vec sum = {1, 0};
  for (int k = 28; k > 0; k--) sum = vec(1 - sum.y * (r / k), sum.x * (r / k));
  return sum;
}

// Each round turns by the sine of the angle that is left, which cubes the error.
double jg_angle_of(jg_vec v) {
  jg_vec unit = vec_unit(v);
  double quarter = unit.y < 0 ? -JG_PI / 2 : JG_PI / 2;
  double angle = quarter * (1 - unit.x);
  for (int k = 0; k < 4; k++) angle += vec_cross(jg_direction(angle), unit);
  return clamp(angle, -JG_PI, JG_PI);
}

// Knuth's 64-bit linear congruential generator; its top bits are the good ones.
double jg_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (double)(*state >> 32) / 4294967296.0;
}
