#include "still_life.h"

#include "threads.h"
#include "world/director.h"

still_life make_still_life(bool never_sleeps) {
  jg_world_def def = walled(jg_default_world(), STILL_LIFE_ROOM);
  def.damping = 2;
  def.friction = 0.6;
  def.never_sleeps = never_sleeps;
  jg_world *world = make_world(def);
  still_life it = {world};

  it.hook = add_particle(world, (jg_particle_def){2, 2, .pinned = true});
  it.bob = add_particle(world, (jg_particle_def){2, 1.4, .radius = 0.1});
  jg_spring_def spring = {it.hook, it.bob, .stiffness = 100, .damping = 5, .rest = 0.5};
  assert_int_equal(jg_world_add_spring(world, &spring, &it.spring, NULL), JG_OK);

  it.shelf = add_box_obstacle(world, (jg_box){-0.6, 0.9, 0.6, 1});
  it.lower = add_jelly(world, square_jelly(-0.3, 1, 0.6, 5));
  it.upper = add_jelly(world, square_jelly(-0.2, 1.6, 0.4, 4));

  it.cushion = add_jelly(world, square_jelly(-3.25, 0, 0.5, 4));
  it.weight = add_particle(world, (jg_particle_def){-3, 0.6, .radius = 0.1});

  it.peg = add_particle(world, (jg_particle_def){-1.67, 1, .radius = 0.1, .pinned = true});
  add_particle(world, (jg_particle_def){-1.33, 1, .radius = 0.1, .pinned = true});
  it.perched = add_jelly(world, square_jelly(-1.75, 1.1, 0.5, 4));

  it.rope = add_rope(world, rope_between(vec(3, 2), vec(3, 1.4), 6));
  jg_cloth_def cloth = jg_default_cloth();
  cloth.x = 4;
  cloth.y = 2;
  cloth.columns = cloth.rows = 4;
  cloth.stiffness = 5000;
  it.cloth = add_cloth(world, cloth);

  it.puck = add_particle(world, (jg_particle_def){5, 0.1, .radius = 0.1});
  return it;
}

still_life copy_still_life(still_life original) {
  still_life copy = original;
  assert_int_equal(jg_world_copy(original.world, &copy.world, NULL), JG_OK);
  return copy;
}
