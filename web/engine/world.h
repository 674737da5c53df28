// What the files that stand for a world's JS share. Options are taken in the order of the tables
// in options.js.
#ifndef JG_GLUE_WORLD_H
#define JG_GLUE_WORLD_H

#include "host.h"

// Each leaves the field as it is if the argument is undefined.
static inline void take(double *field) { *field = jg_take(*field); }
static inline void take_flag(bool *field) { *field = jg_take(*field) != 0; }

int jg_take_choice(const char *what, const char *const *names, int otherwise);

// Refuses what an int cannot hold; the core judges the rest.
int jg_take_index(const char *name);
int jg_take_particle(const jg_world *world, const char *name);
int jg_take_group(void);

jg_spring_def jg_take_spring(const jg_world *world);
jg_pose jg_take_pose(jg_pose otherwise);
void jg_give_pose(jg_pose pose);

// All the options that do not say where a jelly lies.
void jg_take_jelly_material(const jg_world *world, jg_jelly_def *def);

// A thing is four numbers, the `Id` of handles.js.
jg_thing jg_take_thing(void);
void jg_give_thing(const jg_thing *thing);
void jg_give_body(jg_body body);

#endif
