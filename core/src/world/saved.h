// The saved form of docs/saving.md: what save.c and restore.c share beyond the tables of kinds.c.
#ifndef JG_SAVED_H
#define JG_SAVED_H

#include "world/liquid_calls.h"
#include "world/save_values.h"
#include "world/solid_calls.h"

enum { JG_SAVED_VERSION = 2 };

// One or two arrays of floats with a number for each particle, saved as one list.
typedef struct jg_saved_column {
  const char *name;
  uint16_t offset; // within jg_simulation, of a float * or a jg_field
  uint8_t width;   // 1 or 2
} jg_saved_column;

static inline float *const *arrays_of(const jg_saved_column *column,
                                      const jg_simulation *simulation) {
  return (float *const *)(const void *)((const char *)simulation + column->offset);
}

typedef struct jg_saved_spring {
  jg_spring_def def; // first, so that jg_spring_fields describes this too
  int index;
  bool broken;
} jg_saved_spring;

typedef struct jg_saved_body {
  jg_body_kind kind;
  int first, count, first_spring;
} jg_saved_body;

// A world that has run may hold larger numbers than a call would take, and a sliver smaller masses.
#define JG_LARGEST_SAVED 1e30
#define JG_LIGHTEST_SAVED 1e-30
#define JG_FURTHEST_SAVED (1e4 * JG_MAX_MAGNITUDE) // or fastest, of a solid

// ---- saved.c ----

extern const jg_field_def jg_clock_fields[];        // of jg_world
extern const jg_field_def jg_saved_spring_fields[]; // of jg_saved_spring
extern const jg_field_def jg_kind_fields[];         // of jg_saved_body: what every body has,
extern const jg_field_def jg_saved_body_fields[];   // and what all but a solid have
extern const jg_saved_column jg_saved_columns[];    // in the order of jg_particle_column

// Has only a particle's surface and gravity scale, where they are not its body's or the world's.
jg_particle_def jg_own_values(const jg_simulation *simulation, int particle);

// ---- save_solids.c, which saving reaches only through `solid_calls` ----

extern const jg_field_def jg_saved_solid_fields[]; // of jg_solid: where it is, and how it moves
extern const jg_field_def jg_solid_state_fields[]; // of jg_solid: its running state
extern const jg_field_def jg_joint_kind_fields[];  // of jg_held_joint

typedef struct jg_solid_saving {
  void (*solid)(const jg_output *in, const jg_simulation *simulation, const jg_solid *solid);
  void (*joints)(const jg_output *in, const jg_simulation *simulation);

  // Writes a row for each patch that pushes, and returns whether any does. `names` are the pair's.
  bool (*patches)(const jg_output *in, const jg_simulation *simulation, int pair,
                  const double *names);
} jg_solid_saving;

extern const jg_solid_saving jg_saving_for_solids;

// ---- save_liquids.c, which saving reaches only through `liquid_calls` ----

typedef struct jg_saved_drop {
  jg_drop drop;
  double x, y;
  int liquid, pool;
} jg_saved_drop;

extern const jg_field_def jg_drop_fields[]; // of jg_saved_drop
extern const jg_field_def jg_pool_fields[]; // of jg_pool

// Writes `liquids`, `drops` and `pools`.
void jg_save_liquids(const jg_output *in, const jg_simulation *simulation);

// ---- running_state.c: what the step remembers from tick to tick. A file may lack any of it. ----

extern const jg_saved_column jg_particle_state_columns[];
extern const jg_field_def jg_body_state_fields[];   // of jg_mesh
extern const jg_field_def jg_spring_state_fields[]; // of jg_spring

// A row of `contacts` is of one of these forms, which differ in length. A thing is named by its
// first particle; or by -1 for the walls, -2 - n for obstacle n, and the number of particles plus n
// for the solid in slot n.

// A point of one thing on an edge of another. Two discs have an edge of -1, and the force on the
// first in place of its two parts.
typedef struct jg_contact_row {
  double thing, point, other, edge, force, friction, nx, ny;
} jg_contact_row;

// A patch of a solid. Its normal is towards `thing`.
typedef struct jg_patch_row {
  double thing, other, nx, ny, friction;
  struct {
    double x, y, force;
  } points[2];
} jg_patch_row;

// What else a pair remembers. The row ends after `touched` unless a jelly is about to bounce.
typedef struct jg_pair_row {
  double thing, other, touched, nx, ny, closing, turning, fallen, force, moment;
} jg_pair_row;

typedef union jg_saved_row {
  jg_contact_row contact;
  jg_patch_row patch;
  jg_pair_row pair;
  double numbers[sizeof(jg_patch_row) / sizeof(double)];
} jg_saved_row;

enum {
  JG_CONTACT_WIDTH = sizeof(jg_contact_row) / sizeof(double),
  JG_PATCH_WIDTH = sizeof(jg_patch_row) / sizeof(double),
  JG_LANDING_WIDTH = sizeof(jg_pair_row) / sizeof(double),
  JG_PAIR_WIDTH = offsetof(jg_pair_row, nx) / sizeof(double),
};

void jg_save_contacts(const jg_output *in, const jg_simulation *simulation);

#endif
