// The saved form of docs/saving.md: what save.c and restore.c share beyond the tables of kinds.c.
#ifndef JG_SAVED_H
#define JG_SAVED_H

#include "world/things.h"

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

// ---- saved.c ----

extern const jg_field_def jg_clock_fields[];        // of jg_world
extern const jg_field_def jg_saved_spring_fields[]; // of jg_saved_spring
extern const jg_field_def jg_saved_body_fields[];   // of jg_saved_body
extern const jg_saved_column jg_saved_columns[];    // in the order of jg_particle_column

// ---- running_state.c: what the step remembers from tick to tick. A file may lack any of it. ----

extern const jg_saved_column jg_particle_state_columns[];
extern const jg_field_def jg_body_state_fields[];   // of jg_mesh
extern const jg_field_def jg_spring_state_fields[]; // of jg_spring

enum { JG_CONTACT_WIDTH = 8 }; // numbers in a row of `contacts`

// Fills the row of the next contact from `cursor`, which starts as zeros, or returns false.
bool jg_save_contact(const jg_simulation *simulation, int cursor[2], double *row);

// Its numbers are finite, and otherwise unchecked.
void jg_restore_contact(jg_simulation *simulation, const double *row, jg_error *error);

// Once every thing is back, and before any of that state is read.
void jg_begin_running_state(jg_simulation *simulation);

#endif
