// How the calls that every world has reach solids and joints. A world gets this table with the
// first of them, so that a figure with none need not download what stands behind it.
#ifndef JG_SOLID_CALLS_H
#define JG_SOLID_CALLS_H

#include "bodies/jelly.h"
#include "world/insides.h"
#include "world/things.h"

typedef struct jg_solid_calls {
  // One solid: as plain.h has them for other bodies.
  jg_body_state (*get_body)(const jg_simulation *simulation, const jg_solid *solid);
  void (*give_impulse)(jg_simulation *simulation, jg_solid *solid, jg_vec impulse, double angular,
                       jg_error *error);
  void (*write_material)(jg_simulation *simulation, jg_solid *solid, const char *name, double value,
                         jg_error *error);
  void (*read_material)(const jg_simulation *simulation, const jg_solid *solid, const char *name,
                        double *value, jg_error *error);
  int (*read_outline)(const jg_solid *solid, int ring, float *xy, int capacity);
  void (*refuse_nearest)(jg_error *error);
  void (*remove_solid)(jg_simulation *simulation, jg_solid *solid);

  // Before its particle goes.
  void (*forget_anchor)(jg_simulation *simulation, int particle);

  // `bodies` starts with the handles of the other bodies, and has room for the solids too.
  void (*merge_bodies)(const jg_simulation *simulation, jg_body *bodies);

  void (*check_solver)(const jg_simulation *simulation, jg_solver solver, jg_error *error);
  void (*pick)(const jg_simulation *simulation, jg_search *search);

  // After jg_grab: takes hold of a solid instead, if one is nearer, and returns whether it did.
  bool (*grab)(jg_simulation *simulation, jg_vec point);

  // Replaces solids by their pieces, and returns how many those are. It first reserves room for
  // them and for `others`, so that nothing can fail once it has changed anything.
  int (*cut)(jg_simulation *simulation, jg_polyline line, jg_growth others, jg_error *error);

  void (*add_energy)(const jg_simulation *simulation, jg_energy *energy);
  jg_vec (*momentum)(const jg_simulation *simulation);
  uint64_t (*hash)(uint64_t hash, const jg_simulation *simulation);

  void (*remove_joint)(jg_simulation *simulation, jg_joint joint, jg_error *error);
  void (*drop_joints)(jg_simulation *simulation, const jg_mesh *jelly);

  // The pieces are the bodies from `first_piece` on, and their parents have not yet gone.
  void (*hand_down_joints)(jg_simulation *simulation, const jg_piece *pieces, int first_piece);

  const struct jg_solid_saving *saving; // saved.h
} jg_solid_calls;

// For whoever adds a solid or a joint: gives the simulation this table, and that of the tick.
void jg_enable_solids(jg_simulation *simulation);

#endif
