// Which of n circles overlap? It is asked once, of circles that it knows nothing else about.
#ifndef JG_GRID_H
#define JG_GRID_H

#include "jiggle.h"

#include <stddef.h>

typedef struct jg_disc {
  float x, y, radius;
} jg_disc;

typedef struct jg_pair {
  uint32_t a, b; // a < b
} jg_pair;

typedef struct jg_pair_search {
  const jg_disc *discs; // any values are safe; a negative radius, NaN or infinity overlaps nothing
  int count;
  double cell;    // the least side of a cell; 0 fits it to the discs
  void *scratch;  // jg_grid_scratch_size(count) bytes or more, with any contents
  jg_pair *pairs; // room for `capacity` pairs, any of which may be written; NULL only counts
  int capacity;

  int found;     // at most `capacity`
  bool overflow; // there were more, and the search stopped early
  int64_t tests; // pairs whose distance was looked at
} jg_pair_search;

// Grows with `count`.
size_t jg_grid_scratch_size(int count);

// Both find the same pairs, each in an order that depends on the discs alone. Neither allocates.
void jg_grid_pairs(jg_pair_search *search);
void jg_all_pairs(jg_pair_search *search);

// The side of the cells that hold discs up to `radius`, given the search's `cell`.
double jg_cell_side(double radius, double least);

// The column that holds an x, or the row that holds a y. Cells start at multiples of their side,
// and are numbered modulo 2³².
uint32_t jg_cell_number(float coordinate, double cells_per_metre);

#endif
