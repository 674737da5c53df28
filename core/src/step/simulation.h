// A simulation is everything that a tick reads and writes. Each part owns its struct, and only
// this folder and `world` see them all. Every array is reserved beforehand (world/arrays.c), so a
// tick allocates nothing.
#ifndef JG_SIMULATION_H
#define JG_SIMULATION_H

#include "collision/colliders.h"
#include "liquids/state.h"
#include "pointer/pointer.h"
#include "solids/state.h"
#include "solvers/solver.h"
#include "step/tuning.h"

enum { JG_MAX_ARRAY_GROUPS = 48 };

enum { JG_MOST_ASSEMBLIES = 16384 }; // any more count as one

// What the step keeps for each collider.
typedef struct jg_membership {
  int assembly;    // counting from 1, or 0 if no spring ends on it
  int next_tied;   // of the same assembly, or 0
  int64_t visit;   // the clock, when it was last put in an island
  uint8_t changes; // at any of its particles, since the last tick

  // Of a solid, an anchor or a jelly with a joint.
  bool grounded;     // by a joint
  uint16_t substeps; // that it needs, which is at least 1
  int anchor;        // its slot plus 1, if it is one
} jg_membership;

// Things that are near each other or tied, directly or through others.
typedef struct jg_island {
  int first, end; // of its colliders, in `order`
  int next;       // of its cohort, or JG_NONE
  int substeps;   // that its materials and its discs need
  bool has_body;
  bool held;     // by a pin, or by something fixed that it is near
  bool slippery; // something in it, or near it, has no friction
} jg_island;

// Islands that are stepped together: one that has a soft body or a pool, or all those of loose
// particles and solids that need the same substeps, so that they fill the lanes.
typedef struct jg_cohort {
  int first_island;
  int first_run, first_block,
      end_block; // in `runs`: its particles, and the batches that cover them
  int first_chain;
  jg_contact_set contacts;
  int substeps;
  int moving; // particles that are not pinned
  float least_radius;
  float gravity_scale; // the mean, by mass, of its particles that have no lead
  bool has_body, has_springs, has_loose, has_pool, leads;
  bool pinned; // or it has a solid, an anchor, a joint or a pool
  bool uneven; // its islands would need more substeps if they met
} jg_cohort;

typedef struct jg_schedule {
  jg_membership *members;
  int *changed; // colliders
  jg_assembly *assemblies;
  int assembly_count;
  double stiffest; // Σk / m on any particle, in 1/s²

  int *awake; // colliders, with some that have since slept or gone
  int awake_count;
  int *order; // the same, island by island
  jg_island *islands;
  int island_count;
  jg_cohort *cohorts;
  int cohort_count;
  jg_run *runs;
  uint32_t *marks; // scratch: a bit for each particle

  int most_needed; // substeps, by any assembly
  int most_taken;  // in the last tick, where a blow or a load asked for more than that

  // For each particle: how far it has gone since it last moved noticeably, and for how many
  // seconds.
  jg_field drift;
  float *still, *size;

  // For the cohort that is being stepped.
  jg_field velocity; // and once that is kept, how much it changed in the tick
  float *spin;
  int *bodies;
  jg_mesh **meshes;
  jg_assembly **stepped;
} jg_schedule;

struct jg_simulation;

// What a tick does for solids and joints (step/solids.c). It is reached through this table, which a
// world gets with the first of them, so that a figure with none need not download it.
typedef struct jg_solid_stages {
  void (*replace_colliders)(struct jg_simulation *simulation);
  void (*prepare)(
      struct jg_simulation *simulation); // wakes, ties, fits boxes, and asks for substeps
  void (*begin)(struct jg_simulation *simulation, const jg_cohort *cohort, jg_solid_step *step);
  void (*advance)(struct jg_simulation *simulation, jg_solid_step *step); // ends each substep
  void (*end)(struct jg_simulation *simulation, jg_solid_step *step, bool kept);
} jg_solid_stages;

extern const jg_solid_stages jg_stages_for_solids;

// The same for liquids (step/liquids.c).
typedef struct jg_liquid_stages {
  void (*prepare)(struct jg_simulation *simulation); // finds the pools, and fits their boxes
  double (*rate)(struct jg_simulation *simulation, const jg_cohort *cohort, jg_liquid_step *step);
  void (*begin)(jg_liquid_step *step);
  void (*push)(jg_liquid_step *step);    // begins each substep
  void (*advance)(jg_liquid_step *step); // ends it
  bool (*end)(struct jg_simulation *simulation, jg_liquid_step *step, bool kept); // still kept?
  void (*stop)(jg_liquids *liquids, const jg_pool *pool);
} jg_liquid_stages;

extern const jg_liquid_stages jg_stages_for_liquids;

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
  jg_schedule schedule;
  jg_hits hits;

  jg_solids solids;
  jg_joints joints;
  jg_solid_contacts solid_contacts;
  const jg_solid_stages *solid_stages;      // NULL until there is a solid or a joint
  const struct jg_solid_calls *solid_calls; // likewise (world/solid_calls.h)

  jg_liquids liquids;
  jg_flow flow;
  const jg_liquid_stages *liquid_stages;      // NULL until there is a liquid
  const struct jg_liquid_calls *liquid_calls; // likewise (world/liquid_calls.h)

  uint32_t generation; // of the latest body, obstacle or force
  struct {
    int particles, springs;
    uint32_t generation;
  } kept; // the counts when a scene was built; what came before cannot be removed

  bool retuned;      // an option or a force changed since the last tick,
  bool resumed;      // or it has only been restored, so what slept sleeps on
  uint32_t restored; // the latest generation that came from a file
  bool diverged;
  int awake;                         // particles, solids and drops that the last tick moved
  int capacity[JG_MAX_ARRAY_GROUPS]; // of each group of arrays
} jg_simulation;

// Whether it has its tables for solids and joints.
static inline bool runs_solids(const jg_simulation *simulation) {
  return JG_WITH_SOLIDS && simulation->solid_stages;
}

static inline bool runs_liquids(const jg_simulation *simulation) {
  return JG_WITH_LIQUIDS && simulation->liquid_stages;
}

static inline jg_mesh *mesh_of_collider(const jg_simulation *simulation, const jg_collider *it) {
  return it->loose ? NULL : jg_mesh_of(&simulation->bodies, &simulation->particles, it->first);
}

static inline jg_solid *solid_of_collider(const jg_simulation *simulation, const jg_collider *it) {
  return &simulation->solids.list[it->first];
}

static inline jg_pool *pool_of_collider(const jg_simulation *simulation, const jg_collider *it) {
  return &simulation->liquids.pools[it->first];
}

// ---- changes.c ----

static inline jg_things things_of(const jg_simulation *simulation) {
  return (jg_things){&simulation->particles, &simulation->springs, &simulation->bodies,
                     &simulation->obstacles, &simulation->options, &simulation->solids};
}

static inline void retune(jg_simulation *simulation) {
  simulation->retuned = true;
  simulation->resumed = false;
}

// Whether the next tick may have something to wake.
bool jg_has_changes(const jg_simulation *simulation);

// Catches up with whatever was added, removed or changed since the last tick, and wakes it.
void jg_apply_changes(jg_simulation *simulation);

// Only the first part of that: gives each thing a collider.
void jg_update_colliders(jg_simulation *simulation);

// With its pairs; what it was near wakes.
void jg_retire_collider(jg_simulation *simulation, int collider);

// ---- boxes.c ----

// Fits the boxes of what is awake, or has just been placed, to the way that it is about to go.
void jg_fit_body(jg_simulation *simulation, int collider);
void jg_fit_loose(jg_simulation *simulation, int collider);
void jg_fit_obstacles(jg_simulation *simulation);

// Drops the pairs that have parted, and narrows the boxes of what has slowed down.
void jg_review_boxes(jg_simulation *simulation);

// Puts whatever is outside the walls back inside, without giving it any speed.
void jg_confine(jg_particles *particles, const jg_world_def *options, jg_run run);

// ---- assemblies.c ----

// Finds the assemblies, chooses how each spring is run, and lays the springs out.
void jg_assemble(jg_simulation *simulation);

// ---- substeps.c ----

// The count for the rates, 1/h, that are needed to be accurate and to be stable.
int jg_count_substeps(const jg_world_def *options, double accuracy, double stability);

// Chooses how each spring is run, and leaves each particle's rate in `springs.rate`. Nothing that
// it writes outlasts the next jg_assemble. Returns the largest Σk / m.
double jg_choose_springs(const jg_simulation *simulation, jg_chains *chains);

// After that: the substeps that a collider's springs and material need.
int jg_substeps_needed(const jg_simulation *simulation, int first, int count);

typedef struct jg_weights {
  double heaviest,
      frailest; // of some discs: the greatest mass, and the greatest 1 / (mass · radius)
} jg_weights;

// What such discs need in one island, and what a cohort's blows and loads need in this tick.
int jg_substeps_for_discs(const jg_simulation *simulation, jg_weights weights);
int jg_substeps_for_now(jg_simulation *simulation, const jg_cohort *cohort, int mesh_count,
                        double for_pools);

// A box round the velocities of its points.
jg_box jg_velocities_of(const jg_simulation *simulation, const jg_collider *it);

// The most that any island needs, or lately took.
int jg_substeps_in_force(const jg_simulation *simulation);

// ---- islands.c ----

// Finds the islands of what is awake, which wakes all that they reach, and sorts them into cohorts.
// What has been stepped since the clock read `tick` is left out.
void jg_find_islands(jg_simulation *simulation, int64_t tick);

#define EACH_ISLAND(island, schedule, cohort)                                                      \
  for (const jg_island *(island) = (schedule)->islands + (cohort)->first_island; island;           \
       (island) = (island)->next == JG_NONE ? NULL : (schedule)->islands + (island)->next)

// ---- sleep.c ----

#define JG_ASLEEP 1e9F // in place of the time for which it has been still

void jg_wake(jg_simulation *simulation, int collider);
void jg_wake_partners(jg_simulation *simulation, int collider);
bool jg_is_asleep(const jg_simulation *simulation, int particle);

// After a cohort's tick: times how long each of its particles has been still, and puts the islands
// that have stopped to sleep.
void jg_let_sleep(jg_simulation *simulation, const jg_cohort *cohort);

// ---- cohort.c and tick.c ----

// Runs a cohort's substeps, and returns whether the result was kept. If `may_retry`, it is not when
// something has reached another cohort, which can still be stepped together with this one.
bool jg_step_cohort(jg_simulation *simulation, jg_cohort *cohort, int64_t tick, bool may_retry);

void jg_tick(jg_simulation *simulation);

// ---- validate.c ----

// Asserts all that should hold between ticks.
void jg_validate(const jg_simulation *simulation);

#endif
