// What one link adds to its chain's equations, M (step - free step) = h² F.
#ifndef JG_LINKS_H
#define JG_LINKS_H

#include "chains/chains.h"

typedef enum jg_chain_method {
  // Links pull along the directions that they had as the substep began. This keeps energy and
  // angular momentum, but has no solution when a link turns far in one substep.
  JG_SHAKE,
  // They pull along the directions that they end with: implicit Euler, which loses energy.
  JG_IMPLICIT,
  // The unknown is h v, and no link may be changing its length.
  JG_VELOCITIES,
} jg_chain_method;

typedef struct jg_chain_solve {
  jg_chain_step step;
  const jg_chain *chain;
  jg_chain_method method;
  jg_field origin; // the shifts from which nodes step
  double rigidity; // h² EA of a rigid link
} jg_chain_solve;

// How far a particle would move in this substep without its links.
jg_vec jg_free_step(const jg_chain_solve *solve, int particle);

// The step so far of one of a link's ends. A pin goes its own way.
jg_vec jg_step_of(const jg_chain_solve *solve, const jg_link *link, int end);

// Measures a link, and makes its law linear, before the first iteration.
void jg_start_link(const jg_chain_solve *solve, jg_link *link);

// Adds a pull on its ends, towards each other, and the stiffness between them.
JG_INLINE void jg_add_pull(jg_sparse system, const jg_link *link, jg_vec pull, jg_block stiffness) {
  jg_column *a = &system.columns[link->nodes[0]], *b = &system.columns[link->nodes[1]];
  a->value = vec_add(a->value, pull);
  b->value = vec_sub(b->value, pull);
  block_add(&a->diagonal, stiffness, 1);
  block_add(&b->diagonal, stiffness, 1);
  block_add(&system.entries[link->entry].block, stiffness, -1);
}

// Adds its pull and its stiffness, as they are at the present estimate.
void jg_assemble_link(const jg_chain_solve *solve, jg_link *link, bool first_iteration);

// ---- The same for a link's supports (supports.c) ----

void jg_start_supports(const jg_chain_solve *solve, const jg_link *link);
void jg_assemble_supports(const jg_chain_solve *solve, const jg_link *link);

// After the nodes have taken a correction. Returns whether the supports acted as they should have.
bool jg_update_supports(const jg_chain_solve *solve, const jg_link *link);

#endif
