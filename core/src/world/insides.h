// What figures need of the engine and jiggle.h does not give. It is the only header of the engine,
// besides those of `base`, that a scene may include. Each function takes a plain world, and trusts
// its arguments.
#ifndef JG_INSIDES_H
#define JG_INSIDES_H

#include "bodies/measures.h"
#include "contacts/bounce.h"
#include "geometry/grid.h"
#include "geometry/overlap.h"
#include "step/tuning.h"

// "euler", "symplectic-euler", ..., in the order of jg_solver, then NULL.
extern const char *const jg_solver_names[];

// ---- The world ----

jg_tuning *jg_tuning_of(jg_world *world);
int jg_substeps_asked_for(const jg_world *world); // may be JG_AUTO
void jg_set_diverged(jg_world *world, bool diverged);

typedef struct jg_energy {
  double kinetic;
  double gravity; // zero at y = 0
  double elastic; // springs, elements and surface tension
} jg_energy;

jg_energy jg_measure_energy(const jg_world *world);

// ---- Particles ----

double jg_radius(const jg_world *world, int particle);

// Unlike jg_world_set_particle, forgets the last tick even if the particle is there already.
void jg_set_position(jg_world *world, int particle, jg_vec position);

// Where a particle was, `blend` (0 to 1) of the way through the last tick.
jg_vec jg_blended_position(const jg_world *world, int particle, double blend);

// ---- Springs ----

typedef struct jg_spring_view {
  int a, b;
  double rest, stretch;
  bool in_body, whole;
} jg_spring_view;

int jg_spring_count(const jg_world *world);
jg_spring_view jg_view_spring(const jg_world *world, int spring);
double jg_pull_at(const jg_world *world, int spring, double stretch);
void jg_set_spring_law(jg_world *world, int spring, double stiffness, double cubic, double damping);

// ---- Cloths and jellies, numbered in order of creation ----

jg_body jg_nth_body(const jg_world *world, int body);
const jg_jelly_def *jg_def_of(const jg_world *world, int jelly);
double jg_diagonal_ratio(const jg_world *world, int jelly);
void jg_set_diagonal_ratio(jg_world *world, int jelly, double ratio);

jg_mesh_measures jg_measure_body(const jg_world *world, int body);
jg_mesh_measures jg_body_motion(const jg_world *world, int body); // only down to `inertia`

// `k` counts anticlockwise, and may be up to one lap out of range.
int jg_outline_length(const jg_world *world, int jelly);
int jg_outline_particle(const jg_world *world, int jelly, int k);

int jg_triangles_in(const jg_world *world, int body);
jg_triangle jg_nth_triangle(const jg_world *world, int body, int triangle);
jg_stress jg_stress_in(const jg_world *world, int jelly, int triangle);

// ---- Obstacles, each anticlockwise ----

int jg_corner_count(const jg_world *world, int obstacle);
jg_vec jg_nth_corner(const jg_world *world, int obstacle, int corner);

// ---- Contacts of a body's points with a body's edges ----

typedef struct jg_contact_view {
  int pair, index;       // how far the listing has got; it starts from zeros
  bool within;           // one body
  jg_vec point, edge[2]; // at the end of the last tick
  jg_vec normal;         // towards the point
  double force;          // along it in the last substep, in N
} jg_contact_view;

// Moves on to the next that is pushing, or returns false.
bool jg_next_contact(const jg_world *world, jg_contact_view *view);

// ---- The pointer ----

typedef struct jg_pointer_view {
  const int *held; // particles
  int count;
  jg_vec target;
  jg_vec grip; // from the pointer to the middle of what it holds
} jg_pointer_view;

jg_pointer_view jg_view_pointer(const jg_world *world);

// Until the next grab: the acceleration that it can give its load, in m/s².
void jg_set_pointer_strength(jg_world *world, double strength);

// ---- Discs ----

int64_t *jg_bounce_counter(jg_world *world); // disc against disc

// Makes room for a crowd at once, which makes adding it several times quicker.
void jg_expect_discs(jg_world *world, int count, jg_error *error);

#endif
