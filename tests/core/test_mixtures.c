// Random mixtures of everything, thrown into a box. `make thorough` runs them all, and
// JIGGLE_SEEDS picks some.
#include "mixtures.h"

enum { ALL = 1000 };

static void mixtures_stay_apart_and_come_to_rest(void **state) {
  (void)state;
  expect_rest("mixture", mixture, 2, ALL);
}

static void heaps_of_light_and_heavy_stay_apart_and_come_to_rest(void **state) {
  (void)state;
  expect_rest("heap", heap, 1, ALL);
}

static void mixtures_with_solids_stay_apart_and_come_to_rest(void **state) {
  (void)state;
  expect_rest("mixture with solids", mixture_with_solids, 2, ALL);
}

static void heaps_with_solids_stay_apart_and_come_to_rest(void **state) {
  (void)state;
  expect_rest("heap with solids", heap_with_solids, 1, ALL);
}

static void mixtures_with_liquids_and_clay_stay_apart(void **state) {
  (void)state;
  expect_soundness("mixture with liquids", mixture_with_liquids, 1, ALL);
}

static void heaps_with_liquids_and_clay_stay_apart(void **state) {
  (void)state;
  expect_soundness("heap with liquids", heap_with_liquids, 1, ALL);
}

static void a_long_rope_heaps_up_without_crossing_itself(void **state) {
  (void)state;
  jg_world_def options = walled(jg_default_world(), (jg_box){-0.5, 0, 0.5, 20});
  options.never_sleeps = true;
  jg_world *world = make_world(options);
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){(jg_vec[]){{0, 0.2}, {0.05, 4}, {-0.05, 8}, {0, 12}}, 4};
  def.pin = JG_ROPE_PIN_NONE;
  jg_body rope = {0};
  assert_int_equal(jg_world_add_rope(world, &def, &rope, NULL), JG_OK);
  for (int tick = 0; tick < 300; tick++) {
    run_ticks(world, 1);
    assert_int_equal(count_crossings(world), 0);
  }
  // Its own area, 12 m by 4 cm, would fill the box to 0.47 m.
  assert_between(state_of_body(world, rope).centre.y, 0.2, 1);
  assert_at_most(rms_speed(world), 0.01);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mixtures_stay_apart_and_come_to_rest),
      cmocka_unit_test(heaps_of_light_and_heavy_stay_apart_and_come_to_rest),
      cmocka_unit_test(mixtures_with_solids_stay_apart_and_come_to_rest),
      cmocka_unit_test(heaps_with_solids_stay_apart_and_come_to_rest),
      cmocka_unit_test(mixtures_with_liquids_and_clay_stay_apart),
      cmocka_unit_test(heaps_with_liquids_and_clay_stay_apart),
      cmocka_unit_test(a_long_rope_heaps_up_without_crossing_itself),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
