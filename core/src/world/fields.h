// Each kind of thing has one table of fields (kinds.c). Its defaults, its checks, access by name,
// the options of JavaScript and the saved form all follow from that table.
#ifndef JG_FIELDS_H
#define JG_FIELDS_H

#include "base/error.h"

// How a field is stored. Up to JG_AS_LABEL, it is read and written as a double.
typedef enum jg_field_type {
  JG_AS_DOUBLE,
  JG_AS_FLOAT,
  JG_AS_INT,
  JG_AS_BOOL,
  JG_AS_SWITCH, // an int that stands for true or false
  JG_AS_CHOICE, // an enum
  JG_AS_LABEL,  // an int in C, and a text in JavaScript
  JG_AS_BOX,
  JG_AS_POINTS, // a jg_polygon or a jg_polyline
  JG_AS_HOLES,  // a pointer to polygons, and then their count
} jg_field_type;

enum {
  JG_FIELD_REQUIRED = 1,
  JG_FIELD_OPTIONAL = 2,    // while it holds `initial`, it counts as not given
  JG_FIELD_INFINITE = 4,    // it may be INFINITY, which an optional one is until it is given
  JG_FIELD_OPEN = 8,        // `min` and `max` themselves are refused
  JG_FIELD_OPPOSITE = 16,   // its member holds the opposite
  JG_FIELD_LIVE = 32,       // it can be read while the thing runs, and changed
  JG_FIELD_FIXED = 64,      // but not changed
  JG_FIELD_UNSAVED = 128,   // it only says how the thing starts
  JG_FIELD_RECTANGLE = 256, // only a jelly of that form has it
  JG_FIELD_OUTLINE = 512,
  JG_FIELD_REBOUNDS = 1024, // above 0, it needs the stages of step/events.h
};

// A table ends with a row that has no name.
typedef struct jg_field_def {
  const char *name; // as in JavaScript
  uint16_t offset;  // of its member, in the struct that the table describes
  uint8_t type;
  uint16_t flags;
  double initial, min, max;
  const char *const *choices;
  uint16_t given; // if not 0, the offset of a bool that says whether it is given
} jg_field_def;

// ---- kinds.c ----

extern const jg_field_def jg_world_fields[];        // of jg_world_def
extern const jg_field_def jg_particle_fields[];     // of jg_particle_def
extern const jg_field_def jg_spring_fields[];       // of jg_spring_def
extern const jg_field_def jg_obstacle_fields[];     // of jg_pose
extern const jg_field_def jg_obstacle_def_fields[]; // of jg_obstacle_def, but its two vectors
extern const jg_field_def *const jg_body_fields[];  // of each jg_body_kind's definition

// ---- fields.c. `def` is the struct that the table describes. ----

static inline bool is_scalar(const jg_field_def *field) { return field->type <= JG_AS_LABEL; }

static inline void *member_of(const jg_field_def *field, const void *def) {
  return (char *)def + field->offset;
}

size_t jg_field_size(const jg_field_def *field);

bool jg_has_field(const jg_field_def *field, const void *def);
double jg_get_field(const jg_field_def *field, const void *def);

// The same, but INFINITY where that is what not being given means.
double jg_shown_field(const jg_field_def *field, const void *def);

// The row of a table that can be read while the thing runs, or NULL and an error that lists them.
const jg_field_def *jg_find_live_field(const jg_field_def *table, const char *name,
                                       jg_error *error);

// Its value in force. What is not given is the world's option of that name, or else its default.
// With `options` NULL, it is its default.
double jg_field_in_force(const jg_field_def *field, const void *def, const jg_world_def *options);

// Stores what a C program may write: a value in range, or the mark that it is not given.
bool jg_put_field(const jg_field_def *field, void *def, double value, jg_error *error);

// Stores what a script or a file gave, which can never be that mark.
void jg_give_field(const jg_field_def *field, void *def, double value, jg_error *error);
void jg_give_box_field(const jg_field_def *field, void *def, jg_box box);

// Gives a zeroed struct its defaults.
void jg_default_fields(const jg_field_def *table, void *def);

// Checks the range of each number that is given, except those with any of the flags in `skip`.
bool jg_check_fields(jg_error *error, const jg_field_def *table, const void *def, int skip);

#endif
