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
#include "storage/solids.h"
#include "world/liquid_surface.h"

// "euler", "symplectic-euler", ..., in the order of jg_solver, then NULL.
extern const char *const jg_solver_names[];

// ---- The world ----

jg_tuning *jg_tuning_of(jg_world *world);
int jg_substeps_asked_for(const jg_world *world); // may be JG_AUTO
void jg_set_diverged(jg_world *world, bool diverged);

// The part of the last tick's travel to add to where things are now, to show them `blend` (0 to 1)
// of the way through it.
double jg_way_back(const jg_world *world, double blend);

typedef struct jg_energy {
  double kinetic;
  double gravity; // zero at y = 0
  double elastic; // springs, elements and surface tension
} jg_energy;

jg_energy jg_measure_energy(const jg_world *world);

// ---- Particles ----

typedef struct jg_particle_view {
  bool present, in_body, pinned, rolls;
  double radius, angle;
} jg_particle_view;

// Its angle is that `blend` (0 to 1) of the way through the last tick.
jg_particle_view jg_view_particle(const jg_world *world, int particle, double blend);

// The next particle after that one which is in no body or is pinned, and is no anchor; or -1.
int jg_next_loose_or_pinned(const jg_world *world, int particle);

double jg_radius(const jg_world *world, int particle);

// Unlike jg_world_set_particle, forgets the last tick even if the particle is there already.
void jg_set_position(jg_world *world, int particle, jg_vec position);

// Where a particle was, `blend` (0 to 1) of the way through the last tick.
jg_vec jg_blended_position(const jg_world *world, int particle, double blend);

// ---- Springs ----

typedef struct jg_spring_view {
  int a, b;
  double rest, stretch;
  bool in_body, whole, rigid, slack;
} jg_spring_view;

int jg_spring_count(const jg_world *world);
jg_spring_view jg_view_spring(const jg_world *world, int spring);
int jg_next_tie(const jg_world *world, int spring); // the next whole one in no body, or -1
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

// ---- The shape of any body ----

typedef struct jg_body_view {
  int index; // for the functions that take a body
  int later; // how far the listing has got; it starts from zeros
  jg_body handle;
  jg_body_kind kind;
  uint32_t parent; // the generation of the jelly that it was cut from, or 0
  int first_spring, spring_count;
  int point_count; // of a jelly's outline and holes
  bool block;      // a jelly that was given by its columns and rows
  double radius;   // of a rope
} jg_body_view;

// Moves on to the next body in order of creation, or returns false.
bool jg_next_body(const jg_world *world, jg_body_view *view);

// The particle that is nearest to its middle at rest.
int jg_middle_node(const jg_world *world, int body);

jg_vec jg_blended_outline_point(const jg_world *world, int jelly, int point, double blend);
bool jg_ends_ring(const jg_world *world, int jelly, int point);

// Whether no thread of a cloth's triangle has snapped.
bool jg_is_whole(const jg_world *world, int body, jg_triangle triangle);

// Where a particle of a jelly or a cloth was as the body was made, and the box round it then.
// A piece was made with the jelly that it was cut from.
jg_vec jg_made_position(const jg_world *world, int body, int particle);
jg_box jg_made_box(const jg_world *world, int body);

// ---- Solids and joints, as they were `blend` of the way through the last tick ----

typedef struct jg_solid_view {
  int later; // how far the listing has got; it starts from zeros
  uint32_t generation, parent;
  const jg_solid_shape *shape;
  jg_vec centre, turn;
  bool pinned, jointed;
  bool held;   // by the pointer,
  jg_vec grip; // at this place in its shape
} jg_solid_view;

// Moves on to the next solid in order of creation, or returns false.
bool jg_next_solid(const jg_world *world, jg_solid_view *view, double blend);

static inline jg_vec shown_place(const jg_solid_view *solid, jg_vec in_shape) {
  return vec_add(solid->centre, vec_rotate(in_shape, solid->turn));
}

// Moves on to the next anchor, or returns false. `later` starts from 0.
bool jg_next_anchor(const jg_world *world, int *later, int *particle);

typedef struct jg_joint_view {
  int later; // how far the listing has got; it starts from zeros
  uint32_t generation;
  jg_joint_kind kind;
  const jg_joint_def *def;
  jg_vec at;
  jg_vec home, axis; // on b: where a slider's position is 0, and the way that it grows
  jg_vec middle;     // of b; for the ground, `home`
  double thickness;  // of the thinner of the two
  double reach;      // of a, from its centre
} jg_joint_view;

// Moves on to the next joint that is not broken, or returns false.
bool jg_next_joint(const jg_world *world, jg_joint_view *view, double blend);

// ---- Liquids ----

const jg_liquids *jg_liquids_of(const jg_world *world);

// ---- Obstacles, each anticlockwise ----

int jg_corner_count(const jg_world *world, int obstacle);
jg_vec jg_nth_corner(const jg_world *world, int obstacle, int corner);
jg_obstacle jg_nth_obstacle(const jg_world *world, int obstacle);
jg_vec jg_made_corner(const jg_world *world, int obstacle, int corner);

// The side from which it stops things, as it was made; or (0, 0) for all sides.
jg_vec jg_made_one_way(const jg_world *world, int obstacle);

// Where a point that was at `made` as the obstacle was made is, `blend` of the way through the last
// tick.
jg_vec jg_carried_point(const jg_world *world, int obstacle, jg_vec made, double blend);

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
