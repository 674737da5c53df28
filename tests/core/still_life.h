// A world of several islands, each held up in another way, that soon comes to rest.
#ifndef JG_TEST_STILL_LIFE_H
#define JG_TEST_STILL_LIFE_H

#include "intrusion.h"

static const jg_box STILL_LIFE_ROOM = {-4, 0, 6, 5};
enum { TICKS_TO_REST = 600 };

typedef struct still_life {
  jg_world *world;
  jg_obstacle shelf; // its top is at y = 1, round x = 0
  jg_body lower;     // a jelly on the shelf
  jg_body upper;     // a jelly on that
  jg_body cushion;   // a jelly on the floor, round x = -3
  int weight;        // a disc on the cushion
  int peg;           // one of two pinned discs
  jg_body perched;   // a jelly on those
  int hook, bob;     // a pin at (2, 2), and a disc that hangs from it
  int spring;        // between them
  jg_body rope;      // it hangs from (3, 2)
  jg_body cloth;     // it hangs from (4, 2)
  int puck;          // a disc on the floor
} still_life;

still_life make_still_life(bool never_sleeps);

// The same things, in a copy of the world.
still_life copy_still_life(still_life original);

#endif
