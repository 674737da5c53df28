// What differs between the solvers, apart from their steps. Nothing else compares a jg_solver.
#ifndef JG_TRAITS_H
#define JG_TRAITS_H

#include "jiggle.h"

typedef struct jg_traits {
  bool projects;      // it moves particles onto constraints; the others only sum forces
  bool chains_rigid;  // it solves rigid springs together, exactly
  bool compliant;     // a spring is as stiff as asked, whatever the substeps
  bool keeps_energy;  // a spring that the substep resolves is a force, with no damping of its own
  bool runs_solids;   // and joints
  bool runs_ahead;    // it ends a substep with a velocity that is ahead of the step that it took
  float stable_up_to; // h² Σk / m, for a spring that is a force
} jg_traits;

extern const jg_traits jg_solver_traits[]; // indexed by jg_solver

static inline bool jg_projects(jg_solver solver) { return jg_solver_traits[solver].projects; }

#endif
