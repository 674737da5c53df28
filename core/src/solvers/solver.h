// A solver advances every particle's shift and velocity by one substep, ignoring contacts.
// It leaves the old shift in `previous_shift`, and if it runs ahead, fills `lag`.
#ifndef JG_SOLVER_H
#define JG_SOLVER_H

#include "bodies/bodies.h"
#include "contacts/chain_contacts.h"
#include "solvers/user_forces.h"

// The arrays that the solvers work in. Under one that projects, only `force` and `lead` have any
// room.
typedef struct jg_solver_state {
  jg_field force, acceleration;
  float *lead; // the share of its step that a particle takes before forces are found: 0 or ½
  bool fresh;  // nothing has changed since `acceleration` was found
  struct {
    jg_field previous; // the position one substep ago, from the position now
  } verlet;
  struct {
    jg_field last_acceleration, predicted_velocity;
  } velocity_verlet;
  struct {
    jg_field trial_shift, trial_velocity, velocity_sum, acceleration_sum;
  } rk4;
} jg_solver_state;

// Things that springs tie together, directly or through others. They always share an island.
typedef struct jg_assembly {
  jg_spring_set sets[JG_BATCHED_METHODS];
  int first_collider; // the rest follow by `next_tied`
  int substeps;       // that its springs and materials need
  bool constrained;   // it has a body, an anchor, or a spring that is not a force
} jg_assembly;

// What a solver is handed: some islands, and all that acts on them except contacts.
typedef struct jg_system {
  jg_particles *particles;
  jg_springs *springs;
  jg_assembly **assemblies;
  jg_mesh **meshes;
  int assembly_count, mesh_count;
  jg_chain_step chains;
  jg_contact_step *contacts; // for those that press on chains
  jg_user_forces *forces;
  jg_solver_state *state;
  const jg_world_def *options;
  bool leads; // whether any particle has a `lead`
  float h;    // seconds per substep
  int sweeps; // over the swept springs in a substep
} jg_system;

// An empty list may be NULL, to which not even 0 can be added.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them
#define EACH_OF(type, item, list, count)                                                           \
  for (type **item##_at = (list), **item##_end = (count) ? (list) + (count) : (list), *(item);     \
       item##_at != item##_end && ((item) = *item##_at); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)
#define EACH_ASSEMBLY(assembly, system)                                                            \
  EACH_OF(jg_assembly, assembly, (system)->assemblies, (system)->assembly_count)
#define EACH_MESH(mesh, system) EACH_OF(jg_mesh, mesh, (system)->meshes, (system)->mesh_count)

typedef void jg_solver_step(const jg_system *system, float dt);

jg_solver_step jg_step_euler, jg_step_symplectic_euler, jg_step_verlet, jg_step_velocity_verlet,
    jg_step_rk4, jg_step_position_based;

// By the solver of the system's options.
void jg_solve_substep(const jg_system *system);

// Adds to `force` all that is applied as one, for these shifts and velocities, `elapsed` seconds
// into the substep.
void jg_add_forces(const jg_system *system, jg_field shift, jg_field velocity, float elapsed);

// Fills `acceleration` from those forces, gravity and the dampers.
void jg_accelerate(const jg_system *system, jg_field shift, jg_field velocity, float elapsed);

#endif
