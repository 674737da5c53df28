// The pointer: a critically damped spring of limited force, between it and what it holds.
#ifndef JG_POINTER_H
#define JG_POINTER_H

#include "bodies/bodies.h"

enum { JG_MAX_HELD = 81 };

// It holds nothing, one particle, or a patch of a jelly.
typedef struct jg_pointer {
  int count;
  int held[JG_MAX_HELD];
  jg_vec offset[JG_MAX_HELD]; // from the middle of the patch
  jg_vec grip;                // from the pointer to the middle of the patch
  jg_vec target;              // where the pointer is
  double load;                // mass carried over mass held
  double strength;            // m/s²
  double top_speed;           // m/s
} jg_pointer;

// How much larger than in metres a world with that gravity is taken to be.
double jg_pointer_scale(double gravity);

// Sets its target, and its strength and top speed for a thing of that size.
void jg_aim_pointer(jg_pointer *pointer, jg_vec target, double scale, double size, bool on_body);

// Takes hold of what is at the point, if anything, and returns whether it did.
bool jg_grab(jg_pointer *pointer, const jg_particles *particles, const jg_springs *springs,
             const jg_bodies *bodies, jg_vec point, double grab_radius, double gravity);

// Where the place is now that the pointer, which must hold something, is pulling to its target.
jg_vec jg_point_in_hand(const jg_pointer *pointer, const jg_particles *particles);

// Takes hold of that body at the point instead, and keeps its target.
void jg_shift_grip(jg_pointer *pointer, const jg_particles *particles, const jg_springs *springs,
                   const jg_mesh *mesh, jg_vec point, double gravity);

// Changes the velocities of what is held, for one substep of `h` seconds.
void jg_pull_held(const jg_pointer *pointer, jg_particles *particles, const jg_world_def *options,
                  double h);

#endif
