// The part of liquids in picking, grabbing, measuring and hashing.
#include "base/hash.h"
#include "world/liquids.h"
#include "world/saved.h"
#include "world/solids.h"

static void check_solver(const jg_simulation *simulation, jg_solver solver, jg_error *error) {
  if (simulation->liquids.count > 0) jg_check_runs_solids(error, solver, "a liquid");
}

// The drop whose disc, of `radius` spacings, is nearest, if that is within `reach`, which it
// lowers.
static const jg_drop *nearest_drop(const jg_liquids *liquids, jg_vec point, double radius,
                                   double *reach) {
  const jg_drop *nearest = NULL;
  EACH_DROP (drop, liquids) {
    double gap =
        vec_length(vec_sub(drop->position, point)) - radius * material_of(liquids, drop)->spacing;
    if (gap > *reach) continue;
    *reach = gap;
    nearest = drop;
  }
  return nearest;
}

// Anything else wins by a spacing, or else a spring under water could never be picked.
static void pick(const jg_simulation *simulation, jg_search *search) {
  double gap = search->distance;
  const jg_drop *drop = nearest_drop(&simulation->liquids, search->point, JG_WET, &gap);
  if (!drop) return;
  const jg_held_liquid *liquid = &simulation->liquids.list[drop->liquid];
  if (!search->nearest.kind || greater(gap, 0) + liquid->def.spacing < search->distance)
    jg_offer(search, gap, (jg_thing){JG_THING_LIQUID, .liquid = {liquid->generation}});
}

static bool grab(jg_simulation *simulation, jg_vec point) {
  const jg_drop *drop = nearest_drop(&simulation->liquids, point, 1, &(double){0});
  if (drop) simulation->liquids.stirring = (jg_stirring){drop->liquid + 1, point, point};
  return drop;
}

static jg_vec velocity_of_drop(const jg_drop *drop) {
  return vec(drop->velocity[0], drop->velocity[1]);
}

static void add_energy(const jg_simulation *simulation, jg_energy *energy) {
  EACH_DROP (drop, &simulation->liquids) {
    double m = mass_of_drop(material_of(&simulation->liquids, drop));
    jg_vec v = velocity_of_drop(drop);
    energy->kinetic += m * vec_dot(v, v) / 2;
    energy->gravity += m * simulation->options.gravity * drop->position.y;
  }
}

static jg_vec momentum(const jg_simulation *simulation) {
  jg_vec sum = vec(0, 0);
  EACH_DROP (drop, &simulation->liquids) {
    sum = vec_move(sum, velocity_of_drop(drop),
                   mass_of_drop(material_of(&simulation->liquids, drop)));
  }
  return sum;
}

static uint64_t hash_drops(uint64_t hash, const jg_simulation *simulation) {
  EACH_DROP (drop, &simulation->liquids) {
    hash = hash_number(hash_number(hash, drop->position.x), drop->position.y);
    hash = hash_number(hash_number(hash, drop->velocity[0]), drop->velocity[1]);
    hash = hash_number(hash, mass_of_drop(material_of(&simulation->liquids, drop)));
  }
  return hash;
}

bool jg_is_liquid_asleep(const jg_simulation *simulation, const jg_held_liquid *liquid) {
  const jg_liquids *liquids = &simulation->liquids;
  EACH_DROP (drop, liquids) {
    if (drop->liquid != slot_of_liquid(liquids, liquid)) continue;
    if (!drop->pool || liquids->pools[drop->pool - 1].still != JG_ASLEEP) return false;
  }
  return liquid->count > 0;
}

static const jg_liquid_calls CALLS = {
    .remove = jg_remove_liquid,
    .check_solver = check_solver,
    .pick = pick,
    .grab = grab,
    .add_energy = add_energy,
    .momentum = momentum,
    .hash = hash_drops,
    .save = jg_save_liquids,
};

void jg_enable_liquids(jg_simulation *simulation) {
  simulation->liquid_calls = &CALLS;
  simulation->liquid_stages = &jg_stages_for_liquids;
}
