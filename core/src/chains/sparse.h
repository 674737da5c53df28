// A sparse, symmetric, positive definite system A x = b whose unknowns are vectors in the plane,
// solved by Gaussian elimination (A = L D Lᵀ). Only the lower triangle is stored, by columns.
#ifndef JG_SPARSE_H
#define JG_SPARSE_H

#include "base/vec.h"

// A 2 × 2 matrix, as its two columns.
typedef struct jg_block {
  jg_vec x, y;
} jg_block;

typedef struct jg_entry {
  jg_block block;
  int row;
} jg_entry;

typedef struct jg_column {
  jg_block diagonal;
  jg_vec value;   // b before the solve, and x after it
  int first, end; // its entries below the diagonal, by rising row, with those that fill in
} jg_column;

typedef struct jg_sparse {
  jg_column *columns;
  jg_entry *entries;
} jg_sparse;

// A[i][j], which must have an entry. Callers add only symmetric blocks, so A[j][i] is the same.
jg_block *jg_sparse_block(jg_sparse system, int i, int j);

// to += scale · block
static inline void block_add(jg_block *to, jg_block block, double scale) {
  to->x = vec_move(to->x, block.x, scale);
  to->y = vec_move(to->y, block.y, scale);
}

// Solves for the columns from `first` up to `end`, which no entry joins to any other. It leaves
// their entries zero, ready for the next matrix.
void jg_sparse_solve(jg_sparse system, int first, int end);

#endif
