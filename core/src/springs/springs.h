// The springs of a simulation: those that users add, and those inside bodies.
#ifndef JG_SPRINGS_H
#define JG_SPRINGS_H

#include "base/traits.h"
#include "storage/particles.h"

typedef enum jg_spring_status {
  JG_INTACT,
  JG_BROKEN, // snapped or cut; it keeps its index and its ends
  JG_VACANT, // removed; a later spring may take its place
} jg_spring_status;

typedef enum jg_spring_owner { JG_OF_USER, JG_OF_ROPE, JG_OF_CLOTH, JG_OF_JELLY } jg_spring_owner;

// The share of a rope's or a cloth's viscosity that resists anything but stretching.
#define JG_SIDEWAYS_VISCOSITY 0.08F

// How a spring is run. The first two are the kernels of this folder.
typedef enum jg_spring_method {
  JG_AS_FORCE,
  JG_SWEPT,   // projected once a substep, one after another
  JG_CHAINED, // solved with its neighbours (chains/chains.h)
  JG_IN_CELL, // a force, applied with its jelly's cell (bodies/cell_springs.c)
} jg_spring_method;

enum { JG_BATCHED_METHODS = JG_SWEPT + 1 };

typedef struct jg_spring {
  int a, b;
  float rest;
  float stiffness, compression; // when stretched and when compressed
  float cubic, damping;
  float strength; // the tension at which it snaps, or 0 if it never does
  float bending;  // in a rope: EI of its joint with the spring before it
  float tension;  // unless it has a lane: its mean pull over the tick
  int lane;       // its place in the batches, counting from 1, or 0 if it has none
  int stay;       // likewise, that of the stay beside it
  uint8_t state;  // a jg_spring_status
  uint8_t owner;  // a jg_spring_owner
  uint8_t method; // a jg_spring_method
  bool slack;     // it pulls and never pushes
} jg_spring;

// The ends of users' springs are listed at each particle. End k of spring s is 2 s + k + 1.
typedef struct jg_tie {
  int before; // -1 if it is the first, and 0 if it is not listed
  int after;  // 0 if it is the last
} jg_tie;

static inline bool is_whole(const jg_spring *spring) { return spring->state == JG_INTACT; }

static inline bool is_batched(const jg_spring *spring) {
  return is_whole(spring) && spring->method < JG_BATCHED_METHODS;
}

// Springs that are run together: a range of batches (batch.h), sorted by layout.
typedef struct jg_spring_set {
  int first, runs_end, alternates_end, end;
  bool elastic, nonlinear, damped; // whether any spring is
  bool user_damped;                // whether any outside a body is damped
  bool breakable;                  // whether any has a strength
  bool watched;                    // whether any has a strength, or is outside a body
  bool recording;                  // whether this substep adds to each `pull_sum`
  int weight;                      // how many pulls each `pull_sum` holds
} jg_spring_set;

// Scratch for sorting springs into batches.
typedef struct jg_spring_sorting {
  int first, end;           // in `order`, of the set that is being batched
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
  jg_tie *ties;       // two for each spring
  int *first_tie;     // at each particle, or 0
  int *degree;        // whole springs on each particle
  int hub_ends;       // spring ends on particles that have very many
  int chainable;      // whole springs outside any cloth or jelly
  int threads;        // whole springs of cloths
  jg_changes changes; // where a spring came, went, broke or was retuned
  bool breakable;     // some spring has a strength
  struct jg_spring_batch *batches;
  struct jg_spring_extras *extras; // beside `batches`
  int batch_count;
  jg_spring_sorting sorting;
  float *stiffness_sum, *damping_sum, *rate; // per particle: survey.c
} jg_springs;

// ---- Single springs (spring.c) ----

// Each fills reserved room: one slot that holds no whole spring, or else the next that was
// reserved.
void jg_put_spring(jg_springs *springs, int s, jg_spring spring);
int jg_place_spring(jg_springs *springs, jg_spring spring);

// Marks a whole spring as broken. It may be called during a tick.
void jg_break_spring(jg_springs *springs, int s);

// Frees its slot.
void jg_vacate_spring(jg_springs *springs, int s);

// After its law has changed.
void jg_retune_spring(jg_springs *springs, int s);

// Gives it the law of `tuned`, a changed copy of it. The law that it has already wakes nothing.
void jg_tune_spring(jg_springs *springs, int s, jg_spring tuned);

// The rest length of the shortest whole spring that a user has tied to a particle, or infinity.
double jg_shortest_tie(const jg_springs *springs, int particle);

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

static inline bool resists_bending(const jg_spring *spring) {
  return spring->bending > 0 && is_whole(spring) && is_whole(spring - 1);
}

// A joint stores ½ · stiffness · |bend|².
typedef struct jg_bend {
  double stiffness;
  jg_vec bend;       // the change of direction from one link to the next
  double weights[3]; // of the positions in `bend`: the spring's a and b, and the particle before a
} jg_bend;

// `before` and `after` are the spans of the spring before this one, and of this one.
jg_bend jg_bend_of(const jg_spring *spring, jg_vec before, jg_vec after);

double jg_bending_energy(const jg_spring *spring, const jg_particles *particles);

// ---- After anything is added or retuned ----

// A bound on ω² of the vibrations in which a spring takes part.
double jg_spring_frequency(const jg_springs *springs, const jg_particles *particles,
                           const jg_spring *spring);

// Makes each spring that is neither chained nor in a cell a force, or else swept, given the
// shortest substep that it could get.
void jg_choose_methods(const jg_springs *springs, const jg_particles *particles, jg_solver solver,
                       double shortest_h);

// Fills `rate` with the substeps a second that each particle's springs ask for. What they need only
// to be accurate is held to `most_for_accuracy`. Returns the largest Σk / m, in 1/s².
double jg_survey_springs(const jg_springs *springs, const jg_particles *particles,
                         const jg_world_def *options, double most_for_accuracy);

// One sweep leaves the top of a chain of n rigid links stretched by about n g h². This is the rate
// that makes that small.
double jg_rigid_rate(double gravity, double links, double link_length);

// Empties the batches, and lists the springs that need one in `sorting.order`. Returns how many.
int jg_unbatch_springs(jg_springs *springs, const jg_particles *particles);

// Adds batches for the springs of `sorting.order` from `first` up to `end`, which have one method
// and keep the order that they were listed in. No substep will be longer than `h`.
jg_spring_set jg_batch_springs(jg_springs *springs, const jg_particles *particles, int first,
                               int end, jg_solver solver, double h);

// ---- Around a tick and its substeps (tension.c) ----

// Notes where the ends of each spring are.
void jg_anchor_springs(const jg_springs *springs, jg_spring_set *set,
                       const jg_particles *particles);

// Breaks the springs whose mean pull over the tick is already past their strength.
void jg_snap_springs(jg_springs *springs, const jg_spring_set *set, double share_of_tick_done);

// Turns the sums of their pulls into means.
void jg_average_pulls(const jg_springs *springs, const jg_spring_set *set);

// ---- In a substep ----

void jg_add_spring_forces(const jg_springs *springs, jg_spring_set *set, jg_field shift,
                          jg_field force);

// Of the rope whose springs those are.
void jg_add_bending_forces(const jg_spring *links, int count, const jg_particles *particles,
                           jg_field shift, jg_field force);

// Dampers: as accelerations, or straight on the velocities.
void jg_add_damping(const jg_springs *springs, const jg_spring_set *set,
                    const jg_particles *particles, jg_field shift, jg_field velocity,
                    jg_field acceleration);
void jg_damp_velocities(const jg_springs *springs, const jg_spring_set *set,
                        jg_particles *particles, float dt);

// `extended` picks XPBD over PBD. `dt` turns stiffness into compliance, and `h` is the substep.
void jg_project_springs(const jg_springs *springs, jg_spring_set *set, jg_particles *particles,
                        bool extended, int sweeps, float dt, float h);
void jg_project_stays(const jg_springs *springs, jg_spring_set *set, jg_particles *particles,
                      float h);

#endif
