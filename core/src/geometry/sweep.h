// Finds where the rings of a region cross, and where they only touch.
#ifndef JG_SWEEP_H
#define JG_SWEEP_H

#include "geometry/region.h"

// A corner of a ring. Its index also names the edge that starts at it.
typedef struct jg_corner {
  jg_vec point;
  int before, next;
  int ring;
  int stop;     // of the sweep line that reached it, from 1
  bool touches; // another corner is at the same point
} jg_corner;

typedef enum jg_ring_fault {
  JG_RINGS_SOUND,
  JG_RING_MISPLACED,     // it has the inside on its right
  JG_RINGS_PASS_THROUGH, // at a corner
  JG_EDGES_CLASH         // they cross, or run along each other
} jg_ring_fault;

// An edge that is touched gets a corner there. At each touch the corners are linked afresh, so that
// each ring goes round one hole, or round the outside.
typedef struct jg_sweep {
  jg_corner *corners; // to be released
  int corner_count, touch_count;
  int outer; // a corner of the ring that goes round the outside

  jg_ring_fault fault; // the worst
  int rings[2];        // that are at fault, in order
  jg_vec near;
} jg_sweep;

jg_sweep jg_sweep_region(const jg_region *region, jg_error *error);

#endif
