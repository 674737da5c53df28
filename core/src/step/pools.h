// What the files that step liquids share.
#ifndef JG_POOLS_H
#define JG_POOLS_H

#include "step/simulation.h"

// A pool's box reaches this many spacings beyond its drops, and the way that they are about to go.
#define JG_POOL_MARGIN 4.0

// ---- pools.c ----

// Before a tick: sorts the drops into pools, and gives each a collider and a box.
void jg_find_pools(jg_simulation *simulation);

// ---- liquid_rates.c ----

// Gathers a cohort's pools, and returns the rate, 1/h, that they need.
double jg_rate_for_pools(jg_simulation *simulation, const jg_cohort *cohort, jg_liquid_step *step);

// Once the substep is known: puts the liquids into the units of the tick.
void jg_scale_liquids(jg_liquid_step *step);

// The cohort's kth.
static inline jg_pool *pool_at(const jg_liquid_step *step, int k) {
  return &step->liquids->pools[step->pools[k]];
}

#define EACH_DROP_IN(drop, liquids, pool)                                                          \
  for (int drop##_k = (pool)->first; drop##_k < (pool)->first + (pool)->count; drop##_k++)         \
    for (jg_drop * (drop) = (liquids)->drops + (liquids)->order[drop##_k]; drop; (drop) = NULL)

#endif
