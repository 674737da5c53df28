// What counts as still, for particles and for solids.
#ifndef JG_STILLNESS_H
#define JG_STILLNESS_H

#include "step/simulation.h"

// Still is staying within this share of its size, or of LARGE if that is less.
static const double STILL = 3e-4;
static const double AFLOAT = 10; // a liquid never stops creeping, so what is in it may go further
static const double LARGE = 0.1; // m, under the Earth's gravity or less
static const float TIME_TO_SLEEP = 0.5F;

// Drift is forgotten over this many seconds. Otherwise the slowest creep would add up, and in a
// large heap something would always just have moved.
static const float MEMORY = 1;

static inline double typical_gravity(const jg_world_def *options) {
  return greater(fabs(options->gravity), 9.81);
}

static inline double large_size(const jg_world_def *options) {
  return LARGE * typical_gravity(options) / 9.81;
}

#endif
