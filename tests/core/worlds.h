// Building and reading plain worlds through the public API. Any refusal fails the test.
#ifndef JG_TEST_WORLDS_H
#define JG_TEST_WORLDS_H

#include "figures.h"

#include "base/elementary.h"
#include "bodies/mesh.h"

// Each of the numbers that follow its name.
#define EACH_NUMBER(x, ...)                                                                        \
  for (double x##_all[] = {__VA_ARGS__}, *x##_at = x##_all, (x);                                   \
       x##_at < x##_all + sizeof x##_all / sizeof(x) && ((x) = *x##_at, true); x##_at++)

#define EACH_SOLVER(solver)                                                                        \
  for (jg_solver solver = JG_EULER; (solver) <= JG_AUTO_SOLVER; (solver)++)

// The defaults, with no gravity or friction.
jg_world_def weightless(jg_solver solver);
jg_world_def walled(jg_world_def def, jg_box bounds);
jg_world *make_world(jg_world_def def);

// A mass left at zero is 1.
int add_particle(jg_world *world, jg_particle_def def);
void add_spring(jg_world *world, jg_spring_def def);
void add_polygon(jg_world *world, const jg_vec *vertices, int count);
void add_block(jg_world *world, jg_box box);
jg_body add_cloth(jg_world *world, jg_cloth_def def);
jg_body add_jelly(jg_world *world, jg_jelly_def def);

// The default jelly, square, with `nodes` along each side.
jg_jelly_def square_jelly(double x, double y, double side, int nodes);

// A 1 kg mass at (REST_LENGTH + stretch, 0), sprung to a pin at the origin. Returns its index.
#define REST_LENGTH 1.0
int add_oscillator(jg_world *world, jg_spring_def spring, double stretch, double speed);

void run_ticks(jg_world *world, int ticks);
void set_material(jg_world *world, jg_body body, const char *name, double value);

jg_vec place(const jg_world *world, int particle);
jg_vec velocity(const jg_world *world, int particle);
void put(jg_world *world, int particle, jg_vec place, jg_vec velocity);
void pin(jg_world *world, int particle);

// Of the nth body.
jg_mesh_measures body_measures(const jg_world *world, int body);

bool is_finite(const jg_world *world);
double top_speed(const jg_world *world);
double random_between(uint64_t *seed, double low, double high);

// Checks a call's status, and that its message holds some words.
void assert_refused(jg_status status, const jg_error *error, jg_status expected, const char *words);

// Returns how many springs crossed the segment.
static inline int sever(jg_world *world, jg_vec from, jg_vec to) {
  return jg_sever_springs(&world->simulation.springs, &world->simulation.particles, from, to);
}

#endif
