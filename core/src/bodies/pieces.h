// What cutting and tearing share. The pieces themselves are in jelly.h.
#ifndef JG_PIECES_H
#define JG_PIECES_H

#include "bodies/jelly.h"

// A piece for each outline of `sliced`, which is the jelly's shape, in cells, with slits in it.
jg_piece *jg_make_pieces(const jg_mesh *mesh, const jg_particles *particles,
                         const jg_region *sliced, jg_error *error);

#endif
