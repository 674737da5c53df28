// What the files that stand for a world's JS share.
#ifndef JG_GLUE_WORLD_H
#define JG_GLUE_WORLD_H

#include "host.h"

// ---- forms.c ----

typedef enum jg_form {
  JG_WORLD_FORM,
  JG_PARTICLE_FORM,
  JG_PARTICLE_CHANGES,
  JG_SPRING_FORM,
  JG_SPRING_CHANGES,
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
} jg_point_room;

// Takes an object of options into `def`, and leaves the fields that it lacks. Only a form with a
// label needs `world`, and only one with points needs `room`. Returns whether all is well.
bool jg_take_form(jg_form form, void *def, const jg_world *world, jg_point_room *room);

// ---- filling.c and handles.c ----

// Refuses what an int cannot hold; the core judges the rest.
int jg_take_index(const char *name);

// A thing is four numbers, the `Id` of handles.js.
jg_thing jg_take_thing(void);
void jg_give_thing(const jg_thing *thing);
void jg_give_body(jg_body body);

#endif
