// How much room the arrays of arrays.c need.
#ifndef JG_ROOMS_H
#define JG_ROOMS_H

#include "world/arrays.h"

// The arrays come in groups that grow together.
typedef enum group {
  PARTICLES,
  FORCE_SOLVER,
  MARKS,
  COLLIDERS,
  BUCKETS,
  VERTICES,
  PAIRS,
  CONTACTS,
  CONSTRAINTS,
  TERMS,
  DISC_BATCHES,
  HITS,
  LANDINGS,
  ASSEMBLIES,
  COHORTS,
  SPRINGS,
  SPRING_BATCHES,
  LINKS,
  LINK_ENTRIES,
  SUPPORTS,
  CHAIN_NODES,
  CHAIN_PARTICLES,
  MESHES,
  OBSTACLES,
  CORNERS,
  ROWS,
  CHAIN_ROWS,
  SOLIDS,
  ANCHORS,
  MOVERS,
  PATCHES,
  PATCH_BATCHES,
  JOINTS,
  LIQUIDS,
  DROPS,
  POOLS,
  FLOW,
  NEIGHBOURS,
  BANKS,
  SOAKS,
  WETTINGS,
  USER_FORCES,
  USER_FORCE_PARTICLES,
  GROUP_COUNT,
} group;

_Static_assert((int)GROUP_COUNT <= (int)JG_MAX_ARRAY_GROUPS, "each group needs a capacity");

// How many items of each group a step may use. It depends only on what the simulation holds, never
// on how its arrays happened to grow, so equal worlds get crowded alike.
void jg_plan_rooms(const jg_simulation *simulation, jg_growth more, jg_room *rooms);

#endif
