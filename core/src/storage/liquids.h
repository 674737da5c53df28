// Liquids: drops that each carry a fixed mass, and no lasting index.
#ifndef JG_LIQUIDS_H
#define JG_LIQUIDS_H

#include "base/build.h"
#include "base/vec.h"

typedef struct jg_held_liquid {
  uint32_t generation;
  int count;         // of its drops
  jg_liquid_def def; // without its shape
} jg_held_liquid;

// A new drop needs only its position, its velocity and its liquid, and zero in the rest.
typedef struct jg_drop {
  jg_vec position;
  float velocity[2];
  float travel[2];   // how far it went in the last tick
  float compression; // its density over that at rest, less 1; never negative
  float lasting;     // the part of that which has lasted a while
  float pressure;    // N/m
  uint16_t pool;     // counting from 1, or 0 until its first tick
  uint8_t liquid;    // its slot
  bool pinched;      // it may have been pushed inside something
} jg_drop;

enum { JG_MOST_POOLS = 256, JG_MOST_HASTE = 8 };

// Drops that lie together, of whatever liquids. It joins islands, and sleeps, as one thing.
typedef struct jg_pool {
  int first, count; // in `order`
  int collider;     // 0 until the next tick
  jg_box box;       // round its drops, and their way through the tick
  double modulus;   // N/m: the stiffness that its depth and its load have lately asked for
  float haste;      // how many times more substeps it takes, for a light thing that it presses hard
  float unrest;     // the speed of its fastest drop, lately
  float still;      // for how many seconds; or JG_ASLEEP
} jg_pool;

// What the pointer has hold of.
typedef struct jg_stirring {
  int liquid;        // its slot plus 1, or 0
  jg_vec at, target; // as the tick begins, and as it ends
} jg_stirring;

typedef struct jg_liquids {
  jg_held_liquid *list;
  int count;

  jg_drop *drops; // of every liquid, in any order
  int drop_count;

  jg_pool *pools;
  int pool_count;
  int *order; // the drops, pool by pool, as the last tick found them

  // Whoever adds or removes a drop, or changes a liquid, says so. `order` is then out of date.
  bool changed;
  bool has_strays; // that are in no pool, and not in `order`
  jg_stirring stirring;
} jg_liquids;

static inline const jg_liquid_def *material_of(const jg_liquids *liquids, const jg_drop *drop) {
  return &liquids->list[drop->liquid].def;
}

static inline double area_of_drop(const jg_liquid_def *def) { return def->spacing * def->spacing; }
static inline double mass_of_drop(const jg_liquid_def *def) {
  return def->density * area_of_drop(def);
}

// Before a drop is removed or its liquid changes: its pool wakes in the next tick.
static inline void disturb_drop(jg_liquids *liquids, const jg_drop *drop) {
  if (drop->pool) liquids->pools[drop->pool - 1].still = 0;
  liquids->changed = true;
}

#define EACH_DROP(drop, liquids)                                                                   \
  for (jg_drop * (drop) = (liquids)->drops;                                                        \
       (liquids)->drop_count > 0 && (drop) < (liquids)->drops + (liquids)->drop_count; (drop)++)

#endif
