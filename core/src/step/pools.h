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

#define EACH_POOL(pool, step)                                                                      \
  for (jg_pool *pool##_all = (step)->liquids->pools, *(pool) = NULL, *pool##_once = pool##_all;    \
       pool##_once; pool##_once = NULL)                                                            \
    for (int pool##_k = 0;                                                                         \
         pool##_k < (step)->pool_count && ((pool) = pool##_all + (step)->pools[pool##_k]);         \
         pool##_k++)

#define EACH_DROP_IN(drop, liquids, pool)                                                          \
  for (jg_drop * (drop) = NULL, *drop##_all = (liquids)->drops; drop##_all; drop##_all = NULL)     \
    for (const int *drop##_at = (liquids)->order + (pool)->first,                                  \
                   *drop##_end = drop##_at + (pool)->count;                                        \
         drop##_at < drop##_end && ((drop) = drop##_all + *drop##_at); drop##_at++)

#endif
