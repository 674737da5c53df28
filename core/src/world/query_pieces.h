// Takes any thing apart into the three pieces that a question is tried against.
#ifndef JG_QUERY_PIECES_H
#define JG_QUERY_PIECES_H

#include "world/things.h"

// It is the first member of whatever is asking.
typedef struct jg_probe jg_probe;
struct jg_probe {
  bool (*reaches)(const jg_probe *probe, jg_box box); // false spares it the pieces in there

  // All that is within `radius` of a segment, which may have no length.
  void (*capsule)(jg_probe *probe, jg_vec from, jg_vec to, double radius);
  void (*annulus)(jg_probe *probe, jg_vec centre, double radius, double bore);

  // A region is given edge by edge, with its inside on the left, and then closed. `beyond` is its
  // winding number far away: 1 for the walls, and otherwise 0.
  void (*edge)(jg_probe *probe, jg_vec from, jg_vec to);
  void (*close)(jg_probe *probe, int beyond);
};

// The thing is one that the simulation has, and is named by the simulation's own indices.
void jg_probe_thing(const jg_simulation *simulation, const jg_thing *thing, jg_probe *probe);

// Round any of them but the walls.
jg_box jg_box_of_thing(const jg_simulation *simulation, const jg_thing *thing);

#endif
