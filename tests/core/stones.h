// Building and reading worlds of solids. Any refusal fails the test.
#ifndef JG_TEST_STONES_H
#define JG_TEST_STONES_H

#include "worlds.h"

#define GRAVITY 9.81

// The defaults, with sleep off.
jg_world_def wakeful(void);

// Each about the origin.
jg_solid_part slab(double width, double height);
jg_solid_part wheel(double radius, double bore);

// These keep their corners in `room`, which needs 8. An ell is a square less its top right quarter.
jg_solid_part ell(jg_vec *room, double side);
jg_solid_part regular(jg_vec *room, int corners, double radius);

// `at` is where its centre of mass goes. A density left at zero is the default.
jg_body add_stone_with(jg_world *world, jg_solid_part part, jg_solid_def def, jg_placement at);
jg_body add_stone(jg_world *world, jg_solid_part part, jg_placement at);

jg_body_state stone_state(const jg_world *world, jg_body body);
void move_stone(jg_world *world, jg_body body, jg_placement to);

// Round its outline, now.
jg_box stone_bounds(const jg_world *world, jg_body body);

// What a floor may be made of. Its top is y = 0, from -`half` to `half`.
typedef enum floor_kind {
  OF_WALLS,
  OF_OBSTACLE,
  OF_NOTCHED_OBSTACLE,
  OF_PINNED_SOLID,
  FLOOR_KINDS
} floor_kind;
jg_world *floored(jg_world_def def, floor_kind kind, double half);

// By brute force: how far any point of one body's outlines is inside the other.
double stone_overlap(const jg_world *world, jg_body a, jg_body b);

#endif
