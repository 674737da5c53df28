// Building and reading joints. Any refusal fails the test.
#ifndef JG_TEST_HINGES_H
#define JG_TEST_HINGES_H

#include "stones.h"

#define GROUND ((jg_body){0})

// In `def`, limits that are both 0 stand for none.
jg_joint add_hinge(jg_world *world, jg_body a, jg_body b, jg_vec at, jg_joint_def def);
jg_joint add_slider(jg_world *world, jg_body a, jg_body b, jg_vec at, jg_joint_def def);
jg_joint add_weld(jg_world *world, jg_body a, jg_body b, jg_vec at);

#define FREELY ((jg_joint_def){.speed = 0})

jg_joint_state joint_state(const jg_world *world, jg_joint joint);
void set_joint(jg_world *world, jg_joint joint, const char *name, double value);

// How far apart the two ends of any whole hinge are, at most.
double widest_opening(const jg_world *world);

// A plank from one point to another, of group 1.
jg_body add_plank(jg_world *world, jg_vec from, jg_vec to, double thickness);

// Planks along `count` + 1 points. Joint k is at point k: plank k is its a, and the one before, or
// the ground, its b. A bridge has one more, from the last plank to the ground.
void add_planks(jg_world *world, const jg_vec *points, int count, bool is_bridge, jg_body *planks,
                jg_joint *joints);

// Runs until that body sleeps, or for `most` ticks.
int ticks_to_sleep(jg_world *world, jg_body body, int most);

// Of all bodies, about the origin.
double moment_of_momentum(const jg_world *world);

#endif
