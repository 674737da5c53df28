// How the calls that every world has reach liquids. A world gets this table with the first of them,
// so that a figure with none need not download what stands behind it.
#ifndef JG_LIQUID_CALLS_H
#define JG_LIQUID_CALLS_H

#include "world/insides.h"
#include "world/save_values.h"
#include "world/things.h"

typedef struct jg_liquid_calls {
  void (*remove)(jg_simulation *simulation, jg_liquid liquid, jg_error *error);
  void (*check_solver)(const jg_simulation *simulation, jg_solver solver, jg_error *error);
  void (*pick)(const jg_simulation *simulation, jg_search *search); // after all else
  bool (*grab)(jg_simulation *simulation, jg_vec point);            // if nothing else was caught
  void (*add_energy)(const jg_simulation *simulation, jg_energy *energy);
  jg_vec (*momentum)(const jg_simulation *simulation);
  uint64_t (*hash)(uint64_t hash, const jg_simulation *simulation);
  void (*save)(const jg_output *in, const jg_simulation *simulation);
} jg_liquid_calls;

// For whoever adds a liquid: gives the simulation this table, and that of the tick.
void jg_enable_liquids(jg_simulation *simulation);

#endif
