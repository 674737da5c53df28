// The springs of a simulation: those that users add, and those inside cloths and jellies.
#ifndef JG_SPRINGS_H
#define JG_SPRINGS_H

#include "storage/particles.h"

typedef struct jg_spring {
  int a, b;
  float rest;
  float stiffness, compression; // when stretched and when compressed
  float cubic, damping;
  int16_t mesh;  // the mesh whose material it follows, or -1
  bool diagonal; // a jelly's brace
} jg_spring;

// The same springs, laid out four at a time for the kernels (batch.h).
typedef struct jg_spring_batches {
  struct jg_spring_batch *list;
  struct jg_spring_extras *extras;
  int runs_end, alternates_end, count; // batches are sorted by layout
  bool elastic, nonlinear, damped;     // whether any spring is
} jg_spring_batches;

// Scratch for sorting springs into batches.
typedef struct jg_spring_sorting {
  int *by_low_end, *order;  // spring indices
  uint8_t *parity, *colour; // of each spring
  uint32_t *bucket;         // for each key of a counting sort, where its next spring goes
  uint32_t *last_link;      // for each particle, 2 · offset + parity of the last link to end there
  uint32_t *colours_used;   // for each particle, as bits
} jg_spring_sorting;

typedef struct jg_springs {
  int count;
  jg_spring *list;
  int *degree;  // springs on each particle
  int hub_ends; // spring ends on particles that have very many
  bool rewired; // springs came or went since they were last batched
  jg_spring_batches batches;
  jg_spring_sorting sorting;
  float *stiffness_sum, *damping_sum; // scratch for jg_survey_springs, per particle
} jg_springs;

// ---- Single springs (spring.c) ----

// Fills reserved room, and returns the spring's index.
int jg_place_spring(jg_springs *springs, jg_spring spring);

// How much `hub_ends` grows when a spring joins these two particles.
int jg_new_hub_ends(const jg_springs *springs, int a, int b);

// Removes the springs that cross a segment, and returns how many.
int jg_remove_crossed_springs(jg_springs *springs, const jg_particles *particles, jg_vec from,
                              jg_vec to);

// Length minus rest length.
double jg_spring_stretch(const jg_spring *spring, const jg_particles *particles);

// k Δx + b Δx³: how hard the spring pulls its ends together at that stretch.
double jg_spring_pull(const jg_spring *spring, double stretch);

// ½ k Δx² + ¼ b Δx⁴. A rigid spring stores nothing.
double jg_spring_energy(const jg_spring *spring, double stretch);

// ---- Before a tick ----

// What the springs ask of the substeps.
typedef struct jg_spring_survey {
  double stiffness; // the largest Σk / m on any particle, in 1/s²
  double damping;   // the largest Σc / m, in 1/s
  int rigid_count;  // of rigid springs outside any cloth
  double rigid_length;
} jg_spring_survey;

jg_spring_survey jg_survey_springs(const jg_springs *springs, const jg_particles *particles);

// After anything is added or retuned: brings the batches up to date.
void jg_prepare_springs(jg_springs *springs, int particle_count);

// At the start of each tick: notes where the ends of each spring are.
void jg_anchor_springs(const jg_springs *springs, const jg_particles *particles);

// ---- In a substep of a force solver ----

void jg_add_spring_forces(const jg_springs *springs, jg_field shift, jg_field force);
void jg_add_damping(const jg_springs *springs, const jg_particles *particles, jg_field shift,
                    jg_field velocity, jg_field acceleration);

// ---- In a substep of pbd or xpbd ----

void jg_damp_velocities(const jg_springs *springs, jg_particles *particles, float dt);

// `extended` picks XPBD over PBD. `dt` turns stiffness into compliance.
void jg_project_springs(const jg_springs *springs, jg_particles *particles, bool extended,
                        int sweeps, float dt);

#endif
