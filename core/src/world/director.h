// A directed world shows several plain worlds, its parts, as one: indices run through the parts in
// order, options apply to them all, and new things go into the last. Its director decides what a
// tick and the pointer do, and adds names of its own. Figures are made this way.
#ifndef JG_DIRECTOR_H
#define JG_DIRECTOR_H

#include "base/names.h"
#include "jiggle.h"

typedef struct jg_director {
  // The world's time already stands at the end of the tick.
  void (*tick)(jg_world *world);
  bool (*grab)(jg_world *world, jg_vec point);
  void (*drag)(jg_world *world, jg_vec point);
  void (*release)(jg_world *world);

  // Its parameters and measures hide the engine's of the same name. An index is into its list.
  void (*list_params)(const jg_world *world, jg_name_list *names);
  jg_setting (*get_param)(const jg_world *world, int index);
  void (*set_param)(jg_world *world, int index, jg_setting setting, jg_error *error);
  void (*list_measures)(const jg_world *world, jg_name_list *names);
  double (*measure)(const jg_world *world, int index);

  // Of the client, which owns the parts. `copy` calls jg_world_direct on the twin.
  uint64_t (*hash)(const jg_world *world, uint64_t hash);
  double (*bytes)(const jg_world *world);
  void (*copy)(const jg_world *world, jg_world *twin, jg_error *error);
  void (*free)(void *client);
} jg_director;

// Puts an empty or a directed world under a director, at time 0, and frees any earlier client.
// `parts` must last as long as the client. With no director, the world is a plain one.
void jg_world_direct(jg_world *world, const jg_director *director, void *client,
                     jg_world *const *parts, int part_count);

// For each part: before anything is added to it, and once it is built. What it holds then can never
// be removed, so the director may count on it.
void jg_number_part(jg_world *part, int index);
void jg_keep_part(jg_world *part);

// For a part that was copied: force functions whose context was `from` are given `to`.
void jg_move_force_contexts(jg_world *world, const void *from, void *to);

// NULL in a plain world.
void *jg_world_client(const jg_world *world);

// A copy that will run exactly as the original would; the figures rewind with it.
jg_status jg_world_copy(const jg_world *world, jg_world **copy, jg_error *error);

// The bytes that a world holds.
double jg_world_bytes(const jg_world *world);

// Refuses NULL, and a world that is calling one of its force functions.
bool jg_check_world(jg_error *error, const jg_world *world);

// Refuses a choice given for a number, or a number for a choice.
bool jg_check_kind(jg_error *error, const char *name, bool is_choice, bool given_choice);

#endif
