// How far things are inside each other, judged through the public API alone.
#ifndef JG_TEST_INTRUSION_H
#define JG_TEST_INTRUSION_H

#include "worlds.h"

enum { MOST_BODIES = 64 };

jg_obstacle add_obstacle(jg_world *world, const jg_vec *vertices, int count);
jg_obstacle add_box_obstacle(jg_world *world, jg_box box);
void move_obstacle(jg_world *world, jg_obstacle obstacle, jg_pose pose);
jg_vec force_on(const jg_world *world, jg_obstacle obstacle);

jg_body_state state_of_body(const jg_world *world, jg_body body);
double spin_of(const jg_world *world, int particle);
void throw_body(jg_world *world, jg_body body, jg_vec velocity);

// About the origin, with that of rolling discs.
double angular_momentum(const jg_world *world);
double rms_speed(const jg_world *world);

// How far a point is inside; negative outside.
double depth_in_jelly(const jg_world *world, jg_body jelly, jg_vec point);
double depth_in_obstacle(const jg_world *world, jg_obstacle obstacle, jg_vec point);

// The deepest that a solid point (a disc's centre, a node of a rope or of a cloth, a vertex of an
// outline or an obstacle's corner) is inside a jelly, a solid or an obstacle. Cloths are taken to
// be solid, and bodies that share a joint do not count.
double deepest_intrusion(const jg_world *world);

// How many pairs of edges cross, of ropes, cloths, outlines and obstacles. Cloths pass
// through each other, and so do obstacles. A rope has a thickness, so any crossing of it counts.
// Other edges that touch cross a little: they count if no move of TOUCHING_DEPTH would part them.
#define TOUCHING_DEPTH 0.002 // m
int count_crossings(const jg_world *world);

#endif
