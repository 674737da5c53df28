// Putting pieces in the place of a jelly, which cutting and tearing share. `heirs` has an entry for
// each particle, the pieces' too: for one that is to go, the one that takes its place plus 1.
#ifndef JG_CUT_H
#define JG_CUT_H

#include "bodies/jelly.h"
#include "step/simulation.h"

// Fills reserved room, and notes the heirs among its nodes.
jg_mesh *jg_insert_piece(jg_simulation *simulation, const jg_piece *piece, int *heirs);

// Passes pins, ties, joints and the pointer on to the pieces, which are the bodies from
// `first_piece` on. Their parents are left to remove.
void jg_hand_down(jg_simulation *simulation, const jg_piece *pieces, int first_piece,
                  const int *heirs);

#endif
