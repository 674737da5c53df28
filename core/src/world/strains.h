// How the calls that every world has reach yielding and tearing. They do so only through this
// table, so that a figure with neither need not download what stands behind it.
#ifndef JG_STRAINS_H
#define JG_STRAINS_H

#include "step/simulation.h"

// They travel with solids (base/build.h).
#define JG_WITH_STRAINS JG_WITH_SOLIDS

typedef struct jg_strain_calls {
  void (*review_clay)(jg_mesh *jelly, jg_error *error); // bodies/clay.h

  // After each tick: opens the cracks that are due.
  void (*tear)(jg_simulation *simulation);
} jg_strain_calls;

extern const jg_strain_calls jg_calls_for_strains; // clay_calls.c

// That table; or, with JG_EVENTS_LINKED_LATER, NULL until whoever links it sets this.
extern const jg_strain_calls *jg_strains;

// Refuses a jelly that yields or tears where it cannot.
bool jg_check_strains(jg_error *error, jg_solver solver, const jg_jelly_def *jelly);

// Refuses a solver that cannot run a jelly's model, its strains or its dents.
bool jg_check_jelly_solver(jg_error *error, jg_solver solver, const jg_mesh *jelly);

#endif
