// The liquids, the clay and the jellies that tear of the random mixtures.
#include "mixtures.h"

enum { MOST_NUMBERS = 16384 };

// From `low` to `high`, evenly in its logarithm.
static double random_scale(uint64_t *seed, double low, double high) {
  return low * jg_exp(jg_log(high / low) * jg_random(seed));
}

// It is poured, since a liquid that fills a shape starts at rest.
static void add_any_liquid(jg_world *world, jg_vec centre, jg_vec v, double mass, uint64_t *seed) {
  jg_liquid_def def = jg_default_liquid();
  if (jg_random(seed) < 0.3) def.spacing = random_between(seed, 0.04, 0.08);
  int side = (int)(0.7 / def.spacing);
  if (mass > 0) def.density = mass / (side * side * def.spacing * def.spacing);
  if (jg_random(seed) < 0.3) def.viscosity = random_scale(seed, 0.001, 0.3);
  if (jg_random(seed) < 0.3) def.tension = def.density * random_scale(seed, 0.001, 0.05);
  jg_liquid liquid = {0};
  assert_int_equal(jg_world_add_liquid(world, &def, &liquid, NULL), JG_OK);
  for (int row = 0; row < side; row++) {
    for (int column = 0; column < side; column++) {
      jg_vec at = vec_move(centre, vec(2 * column + 1 - side, 2 * row + 1 - side), def.spacing / 2);
      assert_int_equal(jg_world_add_drop(world, liquid, at, v, NULL), JG_OK);
    }
  }
}

void add_any_matter(jg_world *world, jg_vec centre, jg_vec v, double mass, uint64_t *seed) {
  double pick = jg_random(seed);
  if (pick < 0.5) {
    add_any_liquid(world, centre, v, mass, seed);
    return;
  }
  jg_body jelly = add_any_jelly(world, centre, seed);
  if (mass > 0) make_heavy(world, jelly, mass);
  if (pick < 0.8) set_material(world, jelly, "yieldStrain", random_scale(seed, 0.01, 0.3));
  if (pick > 0.7) set_material(world, jelly, "tearStrain", random_scale(seed, 0.1, 1));
  throw_body(world, jelly, v);
}

static double depth_of(const jg_world *world, jg_vec point) {
  jg_box walls = jg_part(world, 0)->options.bounds;
  double deepest = greater(greater(walls.xmin - point.x, point.x - walls.xmax),
                           greater(walls.ymin - point.y, point.y - walls.ymax));
  jg_thing things[MOST_BODIES];
  int count = 0;
  jg_shape spot = {JG_CIRCLE, {point.x, point.y, 1e-6}};
  assert_int_equal(jg_world_within(world, &spot, things, MOST_BODIES, &count, NULL), JG_OK);
  for (const jg_thing *it = things; it < things + count; it++) {
    if (it->kind == JG_THING_OBSTACLE)
      deepest = greater(deepest, depth_in_obstacle(world, it->obstacle, point));
    if (it->kind == JG_THING_BODY && state_of_body(world, it->body).rings > 0)
      deepest = greater(deepest, depth_in_jelly(world, it->body, point));
    if (it->kind == JG_THING_PARTICLE) {
      double radius = jg_part(world, 0)->particles.radius[it->index];
      deepest = greater(deepest, radius - vec_length(vec_sub(point, place(world, it->index))));
    }
  }
  return deepest;
}

double deepest_drop(const jg_world *world) {
  static float xy[MOST_NUMBERS];
  jg_liquid liquids[JG_MAX_LIQUIDS];
  double deepest = -INFINITY;
  for (int l = jg_world_liquids(world, liquids, JG_MAX_LIQUIDS); l-- > 0;) {
    int count = jg_world_drop_positions(world, liquids[l], xy, MOST_NUMBERS);
    for (int k = 0; k < count; k += 2)
      deepest = greater(deepest, depth_of(world, vec(xy[k], xy[k + 1])));
  }
  return deepest;
}
