// How far any thing is from a segment, by trying every piece of it.
#ifndef JG_TEST_BRUTE_FORCE_H
#define JG_TEST_BRUTE_FORCE_H

#include "worlds.h"

enum { MOST_LISTED = 1024 };

// The loose particles but anchors, the bodies, the obstacles and the walls of a plain world.
int list_things(const jg_world *world, jg_thing things[MOST_LISTED]);

bool is_same_thing(jg_thing a, jg_thing b);

// 0 if they overlap. The segment may have no length.
double gap_to_thing(const jg_world *world, jg_thing thing, jg_vec from, jg_vec to);

// Whether some corner or node of it is inside a convex, anticlockwise polygon.
bool has_point_in(const jg_world *world, jg_thing thing, jg_polygon polygon);

#endif
