// Random worlds of things that are thrown into a box, and how they are judged.
#ifndef JG_TEST_MIXTURES_H
#define JG_TEST_MIXTURES_H

#include "intrusion.h"
#include "outlines.h"

typedef jg_world *world_maker(uint64_t seed);

// Light things at up to 20 m/s, and things of 1 to 100 kg at up to 3 m/s. Some have solids.
world_maker mixture, heap, mixture_with_solids, heap_with_solids;

// The same, but some plots hold liquids, clay or jellies that tear.
world_maker mixture_with_liquids, heap_with_liquids;

// With a little drag, and sleep off.
jg_world *empty_box(jg_box bounds);

// Scaled to reach that far from the origin.
outline *fitted(outline *shape, double reach);

// Gives a jelly that mass, and makes it ten times as firm as by default, to bear such loads.
void make_heavy(jg_world *world, jg_body jelly, double mass);

jg_vec random_velocity(uint64_t *seed, double fastest);

// One solid, or a few things that are hinged or tied, within 0.38 m of `centre`. A `mass` of 0
// leaves them the default density.
void add_any_solids(jg_world *world, jg_vec centre, jg_vec v, double mass, uint64_t *seed);

// A liquid, or clay or a jelly that tears, within 0.38 m of `centre`. A `mass` of 0 leaves it
// light.
void add_any_matter(jg_world *world, jg_vec centre, jg_vec v, double mass, uint64_t *seed);

// A square, or an outline, within 0.38 m of `centre`.
jg_body add_any_jelly(jg_world *world, jg_vec centre, uint64_t *seed);

// The deepest that a drop is inside a thing, or beyond the walls.
double deepest_drop(const jg_world *world);

// Runs it until it is at rest. Returns what went wrong, if anything.
const char *run_to_rest(jg_world *world);

// Does that for a few seeds, or under `make thorough` for all.
void expect_rest(const char *name, world_maker *build, int few, int all);

// Likewise, but for a few seconds only, since water sloshes for minutes.
void expect_soundness(const char *name, world_maker *build, int few, int all);

#endif
