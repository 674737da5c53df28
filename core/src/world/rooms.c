#include "world/rooms.h"

#include "base/colour.h"
#include "bodies/stays.h"
#include "springs/batch.h"
#include "step/events.h"

// Contacts share their room, so it is set by averages, with plenty to spare for margins and crowds.
// The average is steadier among many things, which can make do with that share as much each.
static int tapered(int count, double share) {
  enum { MANY = 1 << 15 };
  return count < MANY ? count : MANY + (int)(share * (count - MANY));
}

// So many discs lie in a heap, and so many vertices in a solid cloth, mostly far from any edge.
enum { MOST_OPEN_DISCS = 1 << 17, MOST_OPEN_VERTICES = 1 << 19 };

static int near_edges(int count, int most_open) {
  return (int)lesser(count, most_open + (count - most_open) / 8.0);
}

static int most_pools(const jg_simulation *simulation, jg_growth more) {
  const jg_liquids *liquids = &simulation->liquids;
  return JG_WITH_LIQUIDS *
         (int)lesser(greater(liquids->drop_count + more.drops, liquids->pool_count), JG_MOST_POOLS);
}

static void plan_contacts(const jg_simulation *simulation, jg_growth more, jg_room *rooms) {
  enum { SPARE = 512 };
  const jg_particles *particles = &simulation->particles;
  int loose = particles->loose + more.loose, discs = particles->discs + more.discs;
  int solids = JG_WITH_SOLIDS * (simulation->solids.count + more.solids),
      corners = simulation->solids.corner_count + more.solid_corners;
  int soft = simulation->bodies.vertex_count + more.edges;
  int vertices = near_edges(soft ? soft + corners : 0, MOST_OPEN_VERTICES),
      bodies = simulation->bodies.count + more.meshes + solids + most_pools(simulation, more);
  int ties =
      simulation->joints.count + more.joints + simulation->solids.anchor_count + more.anchors;
  int nodes = particles->count + more.particles - loose;
  int open_discs = near_edges(discs, MOST_OPEN_DISCS), open = loose - discs + open_discs;
  bool has_scenery = more.walls || simulation->options.has_bounds ||
                     simulation->obstacles.count + more.obstacles > 0;
  int among_discs = (int)lesser((double)discs * (discs - 1) / 2, 10 * tapered(discs, 0.3) + SPARE);
  int yielding = vertices ? 2 * tapered(vertices + open_discs, 0.25) + SPARE : 0;
  int unyielding = has_scenery || (vertices && discs + solids)
                       ? 2 * tapered(open + vertices + nodes / 4, 0.5) + SPARE
                       : 0;
  int yielding_pairs = among_discs + ties +
                       (int)lesser((double)bodies * (bodies + discs),
                                   12 * bodies + 4 * tapered(discs, 0.25) + 4 * SPARE);
  int scenery_pairs =
      has_scenery ? 3 * tapered(open, 0.4) + 8 * bodies + 2 * simulation->obstacles.count + SPARE
                  : 0;
  rooms[PAIRS] = (jg_room){1 + yielding_pairs + scenery_pairs, yielding_pairs}; // 0 is no pair
  // Among shards, every vertex is near several bodies. Half of this pool is spare.
  int listed = 8 * yielding + 256 * (int)clamp(simulation->bodies.count + more.meshes - 4, 0, 64);
  rooms[CONTACTS] = (jg_room){listed + 3 * unyielding, listed};
  rooms[CONSTRAINTS] = (jg_room){yielding + unyielding, yielding};
  rooms[TERMS] = (jg_room){8 * yielding + (vertices ? 4 : 2) * unyielding, 8 * yielding};
  rooms[DISC_BATCHES].all = (int)lesser(among_discs, JG_COLOURS + 64 + 0.3 * among_discs);
  int patches = solids ? 16 * solids + tapered(corners, 0.1) / 4 + 4 * tapered(discs, 0.25) +
                             2 * simulation->obstacles.count + SPARE
                       : 0;
  rooms[PATCHES].all = patches;
  rooms[PATCH_BATCHES].all = patches / JG_PATCHES_PER_BATCH;
}

// A drop has some 22 neighbours, or 36 with tension, and four share a slot. Few have a bank near.
static void plan_liquids(const jg_simulation *simulation, jg_growth more, jg_room *rooms) {
  const jg_liquids *liquids = &simulation->liquids;
  int drops = liquids->drop_count + more.drops;
  int edges = rooms[VERTICES].all + simulation->particles.discs + more.discs;
  rooms[LIQUIDS].all = liquids->count + more.liquids;
  rooms[DROPS].all = drops;
  rooms[POOLS].all = most_pools(simulation, more);
  if (drops == 0) return;
  rooms[SOAKS].all = rooms[COLLIDERS].all;
  rooms[FLOW].all = drops + 3 * JG_BATCH;
  rooms[NEIGHBOURS].all = 11 * drops + 256;
  rooms[BANKS].all = (int)lesser(edges, 4096 + 4 * drops);
  rooms[WETTINGS].all = (int)lesser((double)edges * drops, 4 * drops + 48 * rooms[BANKS].all);
}

void jg_plan_rooms(const jg_simulation *simulation, jg_growth more, jg_room *rooms) {
  int particles = simulation->particles.count + more.particles;
  int padded = particles ? particles + JG_PARTICLE_PADDING : 0;
  int loose = simulation->particles.loose + more.loose;
  int springs = simulation->springs.count + more.springs;
  int links = (int)lesser(simulation->springs.chainable + more.chainable, JG_MOST_LINKS);
  int meshes = simulation->bodies.count + more.meshes;
  int obstacles = simulation->obstacles.count + more.obstacles;
  int corners = simulation->obstacles.corner_count + more.corners;
  int forces = simulation->forces.count + more.forces;
  const jg_solids *all = &simulation->solids;
  int solids = JG_WITH_SOLIDS * (int)greater(all->slot_count, all->count + more.solids);
  int joints = JG_WITH_SOLIDS *
               (int)greater(simulation->joints.slot_count, simulation->joints.count + more.joints);
  int pools = most_pools(simulation, more);
  int colliders = loose + meshes + obstacles + solids + pools + 1;
  int assemblies = (int)lesser(meshes + lesser(springs, loose / 2.0), JG_MOST_ASSEMBLIES);

  rooms[PARTICLES].all = padded;
  rooms[FORCE_SOLVER].all =
      more.force_solver || !jg_projects(simulation->options.solver) ? padded : 0;
  rooms[MARKS].all = particles ? particles / 32 + 1 : 0;
  rooms[COLLIDERS].all = colliders;
  rooms[BUCKETS].all = jg_bucket_count(colliders);
  rooms[VERTICES].all = (simulation->bodies.vertex_count + more.edges + corners +
                         all->corner_count + more.solid_corners + 4) *
                        5 / 4;
  plan_contacts(simulation, more, rooms);
  rooms[HITS].all =
      jg_events ? (int)lesser(JG_FEWEST_HITS + JG_HITS_PER_THING * (colliders - 1), JG_MAX_HITS)
                : 0;
  rooms[LANDINGS].all = meshes ? rooms[HITS].all / 4 : 0;
  rooms[ASSEMBLIES].all = assemblies;
  rooms[COHORTS].all = (int)lesser(colliders, meshes + pools + JG_MAX_SUBSTEPS);
  rooms[SPRINGS].all = springs;
  rooms[SPRING_BATCHES].all =
      jg_most_spring_batches(springs, simulation->springs.hub_ends + more.hub_ends,
                             JG_BATCHED_METHODS * assemblies) +
      jg_most_stay_batches(simulation->springs.threads + more.threads);
  rooms[LINKS].all = links;
  rooms[LINK_ENTRIES].all = links ? JG_ENTRIES_PER_LINK * links + 1 : 0;
  rooms[SUPPORTS].all = links ? jg_most_supports(links) : 0;
  rooms[CHAIN_NODES].all = links ? (int)lesser(particles, 2 * links) + 1 : 0;
  rooms[CHAIN_PARTICLES].all = links ? particles : 0;
  rooms[MESHES].all = meshes;
  rooms[OBSTACLES].all = obstacles;
  rooms[CORNERS].all = corners;
  rooms[ROWS].all = 2 * padded + (solids + joints ? 2 * (1 + solids + obstacles) : 0);
  rooms[CHAIN_ROWS].all = links ? rooms[ROWS].all : 0;
  rooms[SOLIDS].all = solids;
  rooms[ANCHORS].all = (int)greater(all->anchor_slot_count, all->anchor_count + more.anchors);
  rooms[MOVERS].all = solids + 2 * joints;
  rooms[JOINTS].all = joints;
  if (JG_WITH_LIQUIDS) plan_liquids(simulation, more, rooms);
  rooms[USER_FORCES].all = forces;
  rooms[USER_FORCE_PARTICLES].all = forces ? particles : 0;
}
