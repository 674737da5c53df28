// What a blade leaves of a solid's parts, and which of those fragments still hold together.
#ifndef JG_SOLID_FRAGMENTS_H
#define JG_SOLID_FRAGMENTS_H

#include "geometry/region.h"
#include "storage/solids.h"

// A union-find forest, in which each fragment links to one of the same set.
typedef enum jg_bond { JG_AS_MADE, JG_AS_CUT, JG_BONDS } jg_bond;

typedef struct jg_fragment {
  jg_region region; // an outline and its holes
  jg_box box;
  int part;
  bool whole; // it is all of its part
  int piece;  // counting from 0

  int links[JG_BONDS]; // scratch
  int nearest;
  double gap;
} jg_fragment;

typedef struct jg_fragments {
  jg_fragment *list;
  int count, piece_count; // under 2 pieces, the blade leaves the solid whole
  double unit;            // metres in a unit of the regions, which lie in the solid's shape
} jg_fragments;

// They are to be freed, even after a failure.
jg_fragments jg_fragment_solid(const jg_solid *solid, jg_polyline blade, jg_error *error);
void jg_free_fragments(jg_fragments *fragments);

#endif
