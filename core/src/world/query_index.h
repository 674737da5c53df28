// Finds the things that are near a box or a way, for jg_world_within and jg_world_cast.
#ifndef JG_QUERY_INDEX_H
#define JG_QUERY_INDEX_H

#include "world/things.h"

// Lengths that differ by less than this share of the numbers at hand differ by rounding alone.
#define JG_ROUNDING 1e-13

static inline double magnitude_of(jg_vec a) { return fabs(a.x) + fabs(a.y); }

// A disc, which may have no radius, that goes `length` along a unit vector.
typedef struct jg_way {
  jg_vec from, direction;
  double length, radius;
} jg_way;

// How far it has gone before it can touch anything in a box, or INFINITY if it never can.
double jg_way_to_box(const jg_way *way, jg_box box);

// Call it before a search. It changes nothing that a tick reads.
bool jg_update_index(jg_simulation *simulation, jg_error *error);

// Each visits once, in no fixed order, every loose particle, body and obstacle that may be met. A
// way's visitor may shorten `horizon`, and nothing further along need then be visited.
typedef void jg_thing_visitor(void *context, jg_thing thing);
void jg_search_box(const jg_simulation *simulation, jg_box box, jg_thing_visitor *visit,
                   void *context);
void jg_search_way(const jg_simulation *simulation, const jg_way *way, const double *horizon,
                   jg_thing_visitor *visit, void *context);

// An order that does not depend on how things were found: by kind, and then by index or by age.
static inline double rank_of(const jg_thing *thing) {
  return 0x1p32 * thing->kind + thing->index + thing->body.generation + thing->obstacle.generation +
         thing->liquid.generation;
}

#endif
