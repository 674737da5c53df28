// The particles of a simulation, one array for each property. Everything else is built on them.
//
// Within a tick, `position` stands still and `shift` moves instead: a float near zero keeps
// digits that one near y = 500 would round away.
#ifndef JG_PARTICLES_H
#define JG_PARTICLES_H

#include "base/build.h"
#include "storage/changes.h"
#include "storage/field.h"
#include "storage/slots.h"

// Kernels read whole batches, so each array has this many zeros after its last particle.
enum { JG_PARTICLE_PADDING = 12 };

typedef enum jg_role {
  JG_LOOSE,
  JG_ROPE_NODE,
  JG_CLOTH_NODE,
  JG_OUTLINE_NODE,
  JG_INNER_NODE,
  JG_GHOST_NODE, // of a jelly, but outside its outline
  JG_REMOVED,    // a vacant slot: to the solvers, a pin with no mass, radius or springs
} jg_role;

enum { JG_IN_NO_BODY = -1, JG_ANCHORED = -2 };

typedef struct jg_particles {
  int count;        // of slots, vacant ones included
  int loose, discs; // how many are in no body, and how many of those have a radius
  jg_slots slots;
  jg_changes changes;
  jg_field position;  // at the start of the tick
  jg_field remainder; // what rounding took from `position`; the next tick starts with it
  jg_field travel;    // how far each moved in the last tick
  jg_field velocity;
  float *mass, *inverse_mass; // a pin's inverse mass is 0, and an anchor's is no inverse
  float *radius, *gravity_scale;
  float *friction, *restitution;         // of a loose particle; negative for the world's
  float *angle, *angle_remainder, *spin; // of a disc that rolls
  float *rim_inverse_mass;               // r² / I, which is 2 / m if it rolls, and otherwise 0
  int *group;                            // of a loose particle
  bool any_rolls;
  uint8_t *role; // a jg_role
  int16_t *body; // its index among the bodies, JG_IN_NO_BODY or JG_ANCHORED

  // A tick steps some islands at a time, in a copy of this struct whose `velocity` and `spin` are
  // scratch, like the arrays below. So a kernel may run over whole batches: what it does to a
  // neighbour in memory that belongs to another island is never kept.
  jg_runs active;          // whole batches, which cover those islands
  jg_field shift;          // how far each has moved in this tick
  jg_field previous_shift; // `shift` when this substep began
  jg_field lag;            // h · velocity, less the step that the solver took in this substep
  float *turn;             // how far it has turned in this tick
} jg_particles;

// ---- Changing. These trust their arguments. ----

// Fills the next slot that was reserved, and returns its index.
int jg_place_particle(jg_particles *particles, const jg_particle_def *def, jg_role role);
void jg_vacate_particle(jg_particles *particles, int i);

void jg_put_position(jg_particles *particles, int i, jg_vec position);

// If it is within `reach`, the pin travels there during the next tick. Its position is at the end
// of the way already, and its `remainder` leads back to the start.
void jg_send_pin(jg_particles *particles, int i, jg_vec position, double reach);

void jg_put_velocity(jg_particles *particles, int i, jg_vec velocity); // a pin ignores it
void jg_put_mass(jg_particles *particles, int i, double mass);
void jg_put_pin(jg_particles *particles, int i, bool pinned);
void jg_put_surface(jg_particles *particles, int i, const jg_surface *surface,
                    double gravity_scale);

// ---- Reading ----

static inline jg_vec position_of(const jg_particles *particles, int i) {
  return field_get(particles->position, i);
}

static inline jg_vec velocity_of(const jg_particles *particles, int i) {
  return field_get(particles->velocity, i);
}

static inline bool is_pinned(const jg_particles *particles, int i) {
  return particles->inverse_mass[i] == 0;
}

static inline bool is_removed(const jg_particles *particles, int i) {
  return particles->role[i] == JG_REMOVED;
}

static inline jg_surface surface_of_particle(const jg_particles *particles, int i) {
  float friction = particles->friction[i], restitution = particles->restitution[i];
  return (jg_surface){friction >= 0, restitution >= 0, friction, restitution};
}

static inline double given_scale(jg_gravity_scale scale) { return scale.given ? scale.value : 1; }

// How many times the world's gravity to allow for.
static inline double pull_on(const jg_particles *particles, int i) {
  return greater(fabsf(particles->gravity_scale[i]), 1);
}

// A loose particle that rides on a solid (storage/solids.h).
static inline bool is_anchor(const jg_particles *particles, int i) {
  return JG_WITH_SOLIDS && particles->body[i] == JG_ANCHORED;
}

// The arrays that jiggle.h shows: x, y, vx, vy, mass, radius, angle and spin.
enum { JG_PARTICLE_COLUMNS = 8 };
float *jg_particle_column(const jg_particles *particles, int column);

// Within a tick: where a particle is now, and how far this substep has moved it.
static inline jg_vec current_position(const jg_particles *particles, int i) {
  return vec_add(position_of(particles, i), field_get(particles->shift, i));
}

static inline jg_vec substep_shift(const jg_particles *particles, int i) {
  return vec_sub(field_get(particles->shift, i), field_get(particles->previous_shift, i));
}

#endif
