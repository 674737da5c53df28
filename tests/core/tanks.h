// Building and reading worlds with liquids. Any refusal fails the test.
#ifndef JG_TEST_TANKS_H
#define JG_TEST_TANKS_H

#include "stones.h"

// The defaults, and then half the spacing and half the tick. Only a thorough run halves the spacing
// of a test that is `large`.
typedef struct fineness {
  double spacing, dt;
} fineness;

#define EACH_FINENESS(fine, large)                                                                 \
  for (fineness fine##_all[] = {{0.05, 1.0 / 60}, {0.05, 1.0 / 120}, {0.025, 1.0 / 60}},           \
                *(fine) = fine##_all;                                                              \
       (fine) < fine##_all + ((large) ? case_count(2, 3) : 3); (fine)++)

#define USUAL (&(fineness){0.05, 1.0 / 60})

// Walls from the origin, with sleep off.
jg_world *tank_of(const fineness *fine, double width, double height);

jg_liquid_def water_in(const fineness *fine, jg_box box);
jg_liquid add_water(jg_world *world, jg_liquid_def def);
jg_liquid fill_outline(jg_world *world, const fineness *fine, const jg_vec *corners, int count);

// The mean over a stretch of its surface.
double mean_level(const jg_world *world, jg_liquid liquid, double from, double to);

// Of all the world's drops.
#define EACH_DROP_OF(drop, world) EACH_DROP (drop, &(world)->simulation.liquids)
double fastest_drop(const jg_world *world);
double area_of_drops(const jg_world *world);
jg_vec middle_of(const jg_world *world, int slot); // of one liquid
int drops_within(const jg_world *world, const jg_vec *ring, int count);

// An open cup with its bottom left corner there.
jg_body add_cup(jg_world *world, jg_box outside, double thickness, double density);

#endif
