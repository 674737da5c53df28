// The springs of a simulation: those that users add, and those inside bodies.
#ifndef JG_SPRINGS_H
#define JG_SPRINGS_H

#include "storage/particles.h"

typedef enum jg_spring_status {
  JG_INTACT,
  JG_BROKEN, // snapped or cut; it keeps its index and its ends
  JG_VACANT, // removed; a later spring may take its place
} jg_spring_status;

typedef enum jg_spring_owner { JG_OF_USER, JG_OF_ROPE, JG_OF_CLOTH, JG_OF_JELLY } jg_spring_owner;

typedef struct jg_spring {
  int a, b;
  float rest;
  float stiffness, compression; // when stretched and when compressed
  float cubic, damping;
  float strength; // the tension at which it snaps, or 0 if it never does
  float bending;  // in a rope: EI of its joint with the spring before it
  float tension;  // if chained: its mean pull over the tick so far
  int lane;       // its place in the batches, counting from 1, or 0 if it has none
  int stay;       // likewise, that of the stay beside it
  uint8_t state;  // a jg_spring_status
  uint8_t owner;  // a jg_spring_owner
  bool slack;     // it pulls and never pushes
  bool chained;   // it is solved with its neighbours (chains/chains.h)
  bool in_cell;   // under xpbd it is applied with its jelly's cell (bodies/cell_springs.c)
} jg_spring;

static inline bool is_whole(const jg_spring *spring) { return spring->state == JG_INTACT; }

// Whether the kernels of this folder run a spring.
static inline bool jg_is_batched(const jg_spring *spring, jg_solver solver) {
  return is_whole(spring) && !spring->chained && !(spring->in_cell && solver == JG_XPBD);
}

// Whether a solver moves particles onto constraints; the others only sum forces.
static inline bool jg_projects(jg_solver solver) { return solver >= JG_PBD; }

// The same springs, laid out four at a time for the kernels (batch.h).
typedef struct jg_spring_batches {
  struct jg_spring_batch *list;
  struct jg_spring_extras *extras;
  int runs_end, alternates_end, count; // batches are sorted by layout
  bool elastic, nonlinear, damped;     // whether any spring is
  bool user_damped;                    // whether any outside a body is damped
  bool recording;                      // whether this substep adds to each `pull_sum`
  double weight; // what each `pull_sum` must be divided by to give a mean, in newtons
} jg_spring_batches;

// Scratch for sorting springs into batches.
typedef struct jg_spring_sorting {
  int count;                // of springs to be batched
  int *by_low_end, *order;  // spring indices
  uint8_t *parity, *colour; // of each spring
  uint32_t *bucket;         // for each key of a counting sort, where its next spring goes
  uint32_t *last_link;      // for each particle, 2 · offset + parity of the last link to end there
  uint32_t *colours_used;   // for each particle, as bits
} jg_spring_sorting;

typedef struct jg_springs {
  int count; // of slots, vacant ones included
  jg_slots slots;
  jg_spring *list;
  bool *tied;     // whether a user's spring has ever ended on each particle
  int *degree;    // whole springs on each particle
  int hub_ends;   // spring ends on particles that have very many
  int chainable;  // whole springs outside any cloth or jelly
  int threads;    // whole springs of cloths
  bool rewired;   // springs came or went since they were last batched
  bool breakable; // some spring has a strength
  bool watched;   // some batched spring has a strength, or is outside a body
  bool jointed;   // some rope resists bending
  jg_spring_batches batches;
  jg_spring_batches stays; // bodies/stays.h
  jg_spring_sorting sorting;
  float *stiffness_sum, *damping_sum; // scratch for jg_survey_springs, per particle
} jg_springs;

// ---- Single springs (spring.c) ----

// Each fills reserved room: one slot that holds no whole spring, or else the next that was
// reserved.
void jg_put_spring(jg_springs *springs, int s, jg_spring spring);
int jg_place_spring(jg_springs *springs, jg_spring spring);

// Marks a whole spring as broken. It may be called during a tick.
void jg_break_spring(jg_springs *springs, int s);

// How much `hub_ends` grows when a spring joins these two particles.
int jg_new_hub_ends(const jg_springs *springs, int a, int b);

// Breaks the springs that cross a segment, except those of jellies, and returns how many.
int jg_sever_springs(jg_springs *springs, const jg_particles *particles, jg_vec from, jg_vec to);

// The mean pull over the last tick, in newtons.
double jg_spring_tension(const jg_springs *springs, const jg_particles *particles, int s);

// dF/dx at a moderate stretch.
double jg_typical_stiffness(const jg_spring *spring);

// Length minus rest length.
double jg_spring_stretch(const jg_spring *spring, const jg_particles *particles);

// k Δx + b Δx³: how hard the spring pulls its ends together at that stretch.
double jg_spring_pull(const jg_spring *spring, double stretch);

// ½ k Δx² + ¼ b Δx⁴. A rigid spring stores nothing.
double jg_spring_energy(const jg_spring *spring, double stretch);

// ---- Joints of ropes that resist bending (bending.c) ----

static inline bool has_joint(const jg_spring *spring) {
  return spring->bending > 0 && is_whole(spring) && is_whole(spring - 1);
}

// A joint stores ½ · stiffness · |bend|².
typedef struct jg_joint {
  double stiffness;
  jg_vec bend;       // the change of direction from one link to the next
  double weights[3]; // of the positions in `bend`: the spring's a and b, and the particle before a
} jg_joint;

// `before` and `after` are the spans of the spring before this one, and of this one.
jg_joint jg_joint_of(const jg_spring *spring, jg_vec before, jg_vec after);

double jg_bending_energy(const jg_spring *spring, const jg_particles *particles);

// ---- Before a tick ----

// What the springs ask of the substeps.
typedef struct jg_spring_survey {
  double stiffness; // the largest Σk / m on any particle, in 1/s²
  double damping;   // the largest Σc / m, in 1/s
  int rigid_count;  // of rigid springs that are neither chained nor in a cloth
  double rigid_length;
} jg_spring_survey;

jg_spring_survey jg_survey_springs(const jg_springs *springs, const jg_particles *particles,
                                   jg_solver solver);

// After anything is added or retuned: brings the batches up to date, for substeps of `h`.
void jg_prepare_springs(jg_springs *springs, const jg_particles *particles, jg_solver solver,
                        double h);

// At the start of each tick: notes where the ends of each spring are.
void jg_anchor_springs(jg_spring_batches *set, const jg_particles *particles);

// ---- Before and after each substep (snapping.c) ----

// Decides whether this substep adds up the springs' pulls, for their tension and their strength.
void jg_watch_springs(jg_springs *springs, bool last_substep);

// Breaks the batched springs whose mean pull over the tick is already past their strength.
void jg_snap_springs(jg_springs *springs, double share_of_tick_done);

// ---- In a substep of a force solver ----

void jg_add_spring_forces(jg_springs *springs, jg_field shift, jg_field force);
void jg_add_bending_forces(const jg_springs *springs, const jg_particles *particles, jg_field shift,
                           jg_field force);
void jg_add_damping(const jg_springs *springs, const jg_particles *particles, jg_field shift,
                    jg_field velocity, jg_field acceleration);

// ---- In a substep of pbd or xpbd ----

void jg_damp_velocities(const jg_springs *springs, jg_particles *particles, float dt);

// `extended` picks XPBD over PBD. `dt` turns stiffness into compliance, and `h` is the substep.
void jg_project_springs(jg_spring_batches *set, jg_particles *particles, bool extended, int sweeps,
                        float dt, float h);
void jg_project_stays(jg_spring_batches *set, jg_particles *particles, float h);

#endif
