// The pairs that have begun to touch since the world was last told to run, and the jellies that
// have landed and have yet to bounce.
#ifndef JG_HITS_H
#define JG_HITS_H

#include "jiggle.h"

// A world has room for this many, and so many more for each thing in it, up to JG_MAX_HITS.
enum { JG_FEWEST_HITS = 256, JG_HITS_PER_THING = 4 };

// Enough of a collider to name its thing once that has gone.
typedef struct jg_party {
  jg_thing_kind kind;
  jg_body handle; // `first` is also a particle's index, and `generation` an obstacle's
} jg_party;

typedef struct jg_noted_hit {
  int pair;
  jg_party parties[2];
  float point[2], normal[2]; // towards the first
  float impulse;
} jg_noted_hit;

typedef struct jg_landing {
  int pair;
  float normal[2];
  float closing, turning; // as it came: how fast its centre did, and how much faster for each m off
  float fallen;           // what gravity has since added to the square of that speed
  float force, moment;    // summed over its ticks; the second is about its centre
} jg_landing;

typedef struct jg_hits {
  jg_noted_hit *list;
  int count, room;
  int pending;   // so many more follow, of the cohort that is being stepped
  bool of_panel; // then it is its figure's world that is told to run

  jg_landing *landings; // a new one takes the place of the oldest
  int landing_room, last_landing;
} jg_hits;

#endif
