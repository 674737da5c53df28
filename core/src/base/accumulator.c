#include "base/accumulator.h"

#include "base/vec.h"

// In ticks. Without it, rounding would give frames of exactly one tick now 0 ticks, now 2.
static const double ROUNDING_ALLOWANCE = 1e-9;

int jg_ticks_due(double *banked, double elapsed, double dt) {
  double most = greater(JG_MAX_CATCH_UP, dt); // a longer backlog is dropped
  *banked += lesser(elapsed, most);
  double ticks = floor(*banked / dt + ROUNDING_ALLOWANCE);
  *banked = greater(*banked - ticks * dt, 0);
  return (int)lesser(ticks, most / dt + ROUNDING_ALLOWANCE);
}
