// Tearing, which the calls that every world has reach through strains.h.
#ifndef JG_TEARING_H
#define JG_TEARING_H

#include "step/simulation.h"

// Between ticks: starts or lengthens a crack in each jelly that the last one overstretched.
void jg_tear_jellies(jg_simulation *simulation);

// How many times a crack has started or grown.
int jg_tear_count(const jg_world *world);

// The handle that the jelly of that generation has now, or a zeroed one.
jg_body jg_renumbered(const jg_world *world, uint32_t generation);

#endif
