// A contact does not depend on how a floor is divided, or on where a load comes from.
#include "intrusion.h"

typedef struct slide {
  double speed, hop; // at the end; the greatest
} slide;

// For 12 m, over a floor of that many tiles.
static slide slide_over(int tiles, double speed, double friction) {
  jg_world_def def = jg_default_world();
  def.restitution = 0.8;
  def.friction = friction;
  jg_world *world = make_world(def);
  for (int k = 0; k < tiles; k++)
    add_block(world, (jg_box){16.0 * k / tiles, -0.5, 16.0 * (k + 1) / tiles, 0});
  int disc = add_particle(world, (jg_particle_def){0.3, 0.1, .vx = speed, .radius = 0.1});
  slide seen = {0, 0};
  for (int tick = 0; tick < 12 * 60 / speed; tick++) {
    run_ticks(world, 1);
    seen.hop = greater(seen.hop, place(world, disc).y - 0.1);
  }
  seen.speed = velocity(world, disc).x;
  jg_world_free(world);
  return seen;
}

static void a_bouncy_disc_slides_over_flush_tiles_as_on_one_slab(void **state) {
  (void)state;
  int faults = 0;
  for (int k = 0; k < 4; k++) {
    double speed = k % 2 ? 15 : 3, friction = k < 2 ? 0 : 0.05;
    slide slab = slide_over(1, speed, friction);
    for (int tiles = 16; tiles <= 64; tiles *= 2) {
      slide tiled = slide_over(tiles, speed, friction);
      print_message("friction %g, %d tiles: %.4f m/s for %.4f, and hops %.2f mm\n", friction, tiles,
                    tiled.speed, slab.speed, 1000 * tiled.hop);
      faults += !(fabs(tiled.speed - slab.speed) < 0.001 * speed && tiled.hop < slab.hop + 1e-4);
    }
  }
  assert_int_equal(faults, 0);
}

static bool pull_down(const jg_force_input *input, float *forces, void *context) {
  (void)context;
  for (int i = 0; i < input->count; i++) forces[2 * i + 1] -= 9.81F * input->masses[i];
  return true;
}

typedef struct column {
  double height, overlap; // the greatest
} column;

static column stand_column(bool by_force) {
  enum { DISCS = 20 };
  jg_world_def def = walled(jg_default_world(), (jg_box){-1, 0, 1, 6});
  if (by_force) def.gravity = 0;
  jg_world *world = make_world(def);
  if (by_force) assert_int_equal(jg_world_add_force(world, pull_down, NULL, NULL, NULL), JG_OK);
  for (int k = 0; k < DISCS; k++) {
    double mass = k == DISCS - 1 ? 50 : 1;
    add_particle(world, (jg_particle_def){0, 0.1 + 0.2 * k, .mass = mass, .radius = 0.1});
  }
  run_for(world, 10);
  column it = {place(world, DISCS - 1).y + 0.1, 0.1 - place(world, 0).y};
  for (int k = 1; k < DISCS; k++)
    it.overlap = greater(it.overlap, 0.2 - (place(world, k).y - place(world, k - 1).y));
  print_message("under %s it sinks %.1f mm, and overlaps by up to %.2f mm\n",
                by_force ? "a force" : "gravity", 1000 * (4 - it.height), 1000 * it.overlap);
  jg_world_free(world);
  return it;
}

static void a_column_bears_a_heavy_disc_under_gravity_or_a_force(void **state) {
  (void)state;
  column weighed = stand_column(false), pulled = stand_column(true);
  assert_at_most(weighed.overlap, 0.002);
  assert_at_most(pulled.overlap, 0.002);
  assert_near(pulled.height, weighed.height, 0.002);
  assert_at_most(weighed.height, 4.001);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bouncy_disc_slides_over_flush_tiles_as_on_one_slab),
      cmocka_unit_test(a_column_bears_a_heavy_disc_under_gravity_or_a_force),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
