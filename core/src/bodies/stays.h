// Stays: hidden strings along the threads of a rigid cloth, each spanning several springs.
//
// A sweep lets every constraint give by the same distance under a load, so a stay gives no more
// than one of the springs beside it, and the cloth needs a third of the substeps. A stay is as long
// as its springs and never pushes, so it forbids nothing that they allow. This is one level of
// Müller's hierarchical position-based dynamics.
#ifndef JG_STAYS_H
#define JG_STAYS_H

#include "bodies/bodies.h"

enum { JG_STAY_SPAN = 8 }; // springs

// A stay cannot tear, so a cloth that can has none. Nor has one too small to gain by them.
static inline bool has_stays(const jg_mesh *mesh) {
  const jg_cloth_def *cloth = &mesh->cloth;
  return mesh->kind == JG_CLOTH && cloth->stiffness == INFINITY &&
         (cloth->strength == 0 || cloth->strength == INFINITY) &&
         greater(mesh->rows, mesh->columns) > 2 * JG_STAY_SPAN;
}

// The room for stays, given the whole springs of all cloths.
static inline int jg_most_stay_batches(int threads) { return threads / JG_STAY_SPAN; }

// Adds batches for a cloth's stays, after those of its springs.
jg_spring_set jg_lay_stays(const jg_mesh *cloth, jg_springs *springs);

#endif
