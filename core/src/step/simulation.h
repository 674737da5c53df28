// A simulation is everything that a tick reads and writes. Each part owns its struct, and only
// this folder and `world` see them all. Every array is reserved beforehand (world/arrays.c), so a
// tick allocates nothing.
#ifndef JG_SIMULATION_H
#define JG_SIMULATION_H

#include "contacts/contacts.h"
#include "pointer/pointer.h"
#include "solvers/solver.h"
#include "step/tuning.h"

enum { JG_MAX_ARRAY_GROUPS = 32 };

enum { JG_FEWEST_SUBSTEPS = 8 }; // that the engine chooses

typedef struct jg_blows {
  double rate;    // substeps a second that fast things need; usually 0
  int calm_ticks; // in a row, that needed less than half of that
} jg_blows;

typedef struct jg_substep_plan {
  int count;            // in a tick
  float h;              // seconds in each
  double runaway_speed; // a second speed limit in m/s, for when walls would hide a blow-up
} jg_substep_plan;

typedef struct jg_simulation {
  jg_world_def options;
  jg_tuning tuning;

  jg_particles particles;
  jg_springs springs;
  jg_chains chains;
  jg_bodies bodies;
  jg_pointer pointer;
  jg_obstacles obstacles;
  jg_contacts contacts;
  jg_solver_state solver;
  jg_user_forces forces;

  uint32_t generation; // of the latest body, obstacle or force
  struct {
    int particles, springs;
    uint32_t generation;
  } kept; // the counts when a scene was built; what came before cannot be removed

  jg_substep_plan substeps;
  jg_blows blows;
  bool retuned; // an option, a material or the law of a spring changed since the last tick
  bool diverged;
  int awake; // particles that the last tick moved
  int capacity[JG_MAX_ARRAY_GROUPS]; // of each group of arrays
} jg_simulation;

// Whether the substeps and the batches must be worked out again before the next tick.
static inline bool is_stale(const jg_simulation *simulation) {
  return simulation->retuned || simulation->particles.changed || simulation->springs.rewired;
}

// The substeps that the simulation needs as it stands. They depend on which springs are chained, so
// this lays the chains out too, in the arrays of `chains`.
jg_substep_plan jg_plan_substeps(const jg_simulation *simulation, jg_chains *chains);

// How many substeps the next tick will take.
int jg_substeps_in_force(const jg_simulation *simulation);

jg_contact_context jg_contact_context_of(jg_simulation *simulation);

// Catches up with whatever was added or changed since the last tick.
jg_contact_context jg_prepare(jg_simulation *simulation);

// Before each tick. Returns whether the rate that blows ask for has changed.
bool jg_foresee_blows(jg_simulation *simulation);

// travel.c
void jg_start_travelling_pins(jg_particles *particles, double dt);
void jg_stop_travelling_pins(jg_particles *particles);

void jg_tick(jg_simulation *simulation);

#endif
