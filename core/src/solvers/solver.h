// A solver advances every particle's shift and velocity by one substep, ignoring contacts.
#ifndef JG_SOLVER_H
#define JG_SOLVER_H

#include "bodies/bodies.h"
#include "contacts/chain_contacts.h"
#include "solvers/user_forces.h"

// The arrays that the solvers work in. Under pbd and xpbd only the first two have any room.
typedef struct jg_solver_state {
  jg_field force, acceleration;
  bool fresh; // nothing has changed since `acceleration` was found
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

// What a solver is handed: the particles, and all that acts on them except contacts.
typedef struct jg_system {
  jg_particles *particles;
  jg_springs *springs;
  jg_chain_step chains;
  const jg_contact_context *contacts; // for those that press on chains
  int substep;
  const jg_bodies *bodies;
  jg_user_forces *forces;
  jg_solver_state *state;
  const jg_world_def *options;
  float h;    // seconds per substep
  int sweeps; // over the springs in a substep, under pbd and xpbd
} jg_system;

typedef void jg_solver_step(const jg_system *system, float dt);

jg_solver_step jg_step_euler, jg_step_symplectic_euler, jg_step_verlet, jg_step_velocity_verlet,
    jg_step_rk4, jg_step_position_based;

// Indexed by jg_solver.
extern jg_solver_step *const jg_solvers[];

// Fills `acceleration` for these shifts and velocities, `elapsed` seconds into the substep, from
// the forces that the solver does not project.
void jg_accelerate(const jg_system *system, jg_field shift, jg_field velocity, float elapsed);

#endif
