// Small scenes that each provoke, often, what would spoil one of the mixtures in a thousand.
#include "mixtures.h"
#include "shaped.h"

static const jg_box NARROW = {0, 0, 0.9, 3};

static jg_body add_named(jg_world *world, named_outline name, double angle, jg_vec at,
                         uint64_t *seed) {
  outline *shape = placed(fitted(name_outline(name), 0.37), angle, at);
  return add_jelly(world,
                   shaped_jelly(shape, jg_random(seed) < 0.5 ? JG_MODEL_AREA : JG_MODEL_FEM));
}

// As it rolls to and fro, its weight passes from one edge to the next.
static jg_world *disc_in_a_hollow(uint64_t seed) {
  jg_world *world = empty_box((jg_box){-2, 0, 2, 3});
  add_named(world, jg_random(&seed) < 0.5 ? LETTER_U : RING, 0, vec(0, 0.371), &seed);
  jg_particle_def disc = {.y = 0.4, .rolls = true};
  disc.vx = random_between(&seed, -0.3, 0.3);
  disc.mass = random_between(&seed, 1, 3);
  disc.radius = random_between(&seed, 0.04, 0.07);
  add_particle(world, disc);
  return world;
}

static jg_world *load_on_a_tip(uint64_t seed) {
  jg_world *world = empty_box(NARROW);
  jg_body star = add_named(world, STAR, random_between(&seed, 0, 7), vec(0.45, 0.4), &seed);
  make_heavy(world, star, random_between(&seed, 1, 6));
  jg_body load = add_jelly(world, square_jelly(0.15, random_between(&seed, 1, 1.8), 0.55, 5));
  make_heavy(world, load, random_between(&seed, 50, 100));
  return world;
}

static void a_disc_stops_rolling_in_the_hollow_of_a_jelly(void **state) {
  (void)state;
  expect_rest("hollow", disc_in_a_hollow, 6, 40);
}

static void a_crushed_tip_is_mended_without_entering_its_load(void **state) {
  (void)state;
  // Few loads land squarely enough to curl a tip into a loop. These two do.
  for (int k = 0; k < 2; k++) {
    jg_world *world = load_on_a_tip(k ? 1173 : 1063);
    assert_null(run_to_rest(world));
    jg_world_free(world);
  }
  expect_rest("tip", load_on_a_tip, 1, 400);
}

static void a_node_outside_the_outline_strikes_no_blow(void **state) {
  (void)state;
  jg_world *world = empty_box((jg_box){-2, 0, 2, 3});
  jg_body ring =
      add_jelly(world, shaped_jelly(placed(fitted(name_outline(RING), 0.37), 0, vec(0, 0.37)),
                                    JG_MODEL_AREA));
  add_particle(world, (jg_particle_def){0.75, 0.37, .mass = 100, .radius = 0.37});
  run_ticks(world, 1);
  int substeps = substeps_of(world);
  for (int i = ring.first; i < ring.first + ring.count; i++) {
    if (world->simulation.particles.role[i] == JG_GHOST_NODE)
      put(world, i, place(world, i), vec(1.2, 1.2));
  }
  run_ticks(world, 1);
  assert_int_equal(substeps_of(world), substeps);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_disc_stops_rolling_in_the_hollow_of_a_jelly),
      cmocka_unit_test(a_crushed_tip_is_mended_without_entering_its_load),
      cmocka_unit_test(a_node_outside_the_outline_strikes_no_blow),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
