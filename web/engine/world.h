// What the files that stand for a world's JS share.
#ifndef JG_GLUE_WORLD_H
#define JG_GLUE_WORLD_H

#include "host.h"

#include "world/fields.h"

// ---- forms.c ----

typedef enum jg_form {
  JG_WORLD_FORM,
  JG_PARTICLE_FORM,
  JG_PARTICLE_CHANGES,
  JG_SPRING_FORM,
  JG_SPRING_CHANGES,
  JG_OBSTACLE_FORM,
  JG_POSE_FORM,
  JG_ROPE_FORM,
  JG_CLOTH_FORM,
  JG_RECTANGLE_FORM,
  JG_OUTLINE_FORM,
} jg_form;

enum { JG_MOST_HOLES = JG_MAX_POINTS / 3 };

// Where a form's points are put.
typedef struct jg_point_room {
  const char *what; // they are called, if there are too many
  int used;
  jg_vec *points;    // JG_MAX_POINTS of them
  jg_polygon *holes; // JG_MOST_HOLES
  int holes_used;
} jg_point_room;

jg_polygon jg_take_ring(jg_point_room *room);

// `member` is as for JG_AS_HOLES.
void jg_take_holes(void *member, jg_point_room *room);

// Takes an object of options into `def`, and leaves the fields that it lacks. Only a form with a
// label needs `world`, and only one with points needs `room`. Returns whether all is well.
bool jg_take_form(jg_form form, void *def, const jg_world *world, jg_point_room *room);

// The fields of a form. Each that only the whole engine has is exported as "<name>Form".
typedef struct jg_selection {
  const jg_field_def *table;
  int with, without; // flags
} jg_selection;

// Gives the `Field`s of options.js.
void jg_give_fields(const jg_selection *s);
bool jg_take_fields(const jg_selection *s, void *def, const jg_world *world, jg_point_room *room);

// ---- shapes.c ----

// `vertices` has room for JG_MAX_VERTICES, if it is a polygon.
jg_shape jg_take_shape(jg_shape_kind kind, jg_vec *vertices);

// Its kind, and then a shape whose polygon may be as large as an outline.
jg_shape jg_take_any_shape(jg_point_room *room);

// ---- filling.c and handles.c ----

// Refuses what an int cannot hold; the core judges the rest.
int jg_take_index(const char *name);

// A thing is four numbers, the `Id` of handles.js.
jg_thing jg_take_thing(void);
void jg_give_thing(const jg_thing *thing);
void jg_give_body(jg_body body);

#endif
