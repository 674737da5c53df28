// Settings of a simulation that only scenes change.
#ifndef JG_TUNING_H
#define JG_TUNING_H

#include "jiggle.h"

typedef struct jg_tuning {
  int sweeps;         // over the springs per substep, under pbd and xpbd: 1
  bool sweeps_only;   // no spring is chained, however stiff
  double grab_radius; // how near a particle a grab must land, in m: 0.15
  double speed_limit; // a particle faster than this has diverged, in m/s
} jg_tuning;

#endif
