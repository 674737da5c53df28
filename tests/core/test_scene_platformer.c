// The platformer, played through its three buttons.
#include "worlds.h"

static void hold(jg_world *world, const char *button, double down) {
  assert_int_equal(jg_world_act(world, button, &down, 1, NULL), JG_OK);
}

static void tap_jump(jg_world *world) {
  hold(world, "jump", 1);
  hold(world, "jump", 0);
}

// Runs to x and stands there. Returns whether it got there in time.
static bool walk_to(jg_world *world, double x) {
  hold(world, "right", 1);
  for (int tick = 0; tick < 300 && reading(world, "x") < x; tick++) run_ticks(world, 1);
  hold(world, "right", 0);
  run_for(world, 1);
  return reading(world, "x") >= x - 0.3;
}

static void leap(jg_world *world, double from, double to) {
  assert_true(walk_to(world, from));
  assert_true(reading(world, "grounded"));
  tap_jump(world);
  assert_true(walk_to(world, to));
}

// Up both ledges, over the pit and down the slope.
static void play_to_the_gap(jg_world *world) {
  leap(world, 3, 4.8);
  leap(world, 5, 7);
  leap(world, 8, 10.6);
  assert_true(walk_to(world, 15.5));
}

static void can_be_played_to_the_goal_with_every_star(void **state) {
  (void)state;
  jg_world *world = open_scene("platformer", NULL, 0);
  play_to_the_gap(world);
  leap(world, 20.2, 22.6);
  leap(world, 23, 25.5);
  leap(world, 26, 28.8);
  assert_false(reading(world, "won"));
  assert_true(walk_to(world, 30.2));
  assert_true(reading(world, "won"));
  assert_near(reading(world, "stars"), 3, 0);

  double seconds = reading(world, "seconds");
  run_for(world, 2);
  assert_near(reading(world, "seconds"), seconds, 0);
  tap_jump(world);
  assert_false(reading(world, "won"));
  assert_at_most(reading(world, "x"), 2);
  jg_world_free(world);
}

static void a_stiff_jelly_sticks_in_the_gap_until_it_is_softened(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("platformer", {"stiffness", 1500});
  play_to_the_gap(world);
  assert_false(walk_to(world, 19.5));
  apply_setting(world, (jg_setting){"stiffness", 50});
  assert_true(walk_to(world, 19.5));
  jg_world_free(world);
}

// With `again`, jump is also pressed in every tick of the flight.
static double jump_height(double density, bool again) {
  jg_world *world = SCENE_WITH("platformer", {"density", density});
  run_for(world, 1);
  double start = reading(world, "y");
  double top = start;
  tap_jump(world);
  for (int tick = 0; tick < 60; tick++) {
    run_ticks(world, 1);
    top = greater(top, reading(world, "y"));
    if (again) tap_jump(world);
  }
  jg_world_free(world);
  return top - start;
}

static void jumps_only_from_the_ground(void **state) {
  (void)state;
  assert_at_least(jump_height(4, false), 1.2);
  assert_near(jump_height(4, true), jump_height(4, false), 1e-6);
}

static void twice_the_density_jumps_half_as_high(void **state) {
  (void)state;
  assert_near(jump_height(8, false) / jump_height(4, false), 0.5, 0.03);
}

static void a_fall_leads_back_to_the_last_checkpoint(void **state) {
  (void)state;
  jg_world *world = open_scene("platformer", NULL, 0);
  leap(world, 3, 4.8);
  leap(world, 5, 7);
  walk_to(world, 9.1);
  run_for(world, 1);
  assert_near(reading(world, "x"), 7.2, 0.1);
  assert_true(reading(world, "grounded"));
  jg_world_free(world);
}

static void plays_the_same_at_any_display_rate(void **state) {
  (void)state;
  static const int RATES[] = {30, 60, 120, 144};
  uint64_t hashes[4];
  for (int r = 0; r < 4; r++) {
    jg_world *world = open_scene("platformer", NULL, 0);
    hold(world, "right", 1);
    for (int frame = 0; frame < 2 * RATES[r]; frame++) {
      if (frame == RATES[r] / 2) tap_jump(world);
      assert_int_equal(jg_world_advance(world, 1.0 / RATES[r], NULL, NULL), JG_OK);
    }
    hashes[r] = jg_world_hash(world);
    assert_true(hashes[r] == hashes[0]);
    jg_world_free(world);
  }
}

// Thrown at the last cliff, whose corner is at (28.2, 0.7), from all heights near it.
static void never_hangs_helpless_on_a_corner(void **state) {
  (void)state;
  int jumped = 0;
  for (int centimetres = 30; centimetres <= 120; centimetres += 10) {
    jg_world *world = NULL;
    assert_int_equal(jg_scene_create("platformer", NULL, 0, &world, NULL), JG_OK);
    jg_vec by = {27.6 - reading(world, "x"), centimetres / 100.0 - reading(world, "y")};
    for (int i = 0; i < 49; i++) put(world, i, vec_add(place(world, i), by), vec(3.6, 0));
    hold(world, "right", 1);
    run_for(world, 2);
    if (fabs(reading(world, "x") - 28.2) < 0.6 && reading(world, "y") > -1) {
      tap_jump(world);
      run_for(world, 1.5);
      assert_at_least(reading(world, "x"), 28.8);
      jumped++;
    }
    jg_world_free(world);
  }
  assert_at_most(jumped, 5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(can_be_played_to_the_goal_with_every_star),
      cmocka_unit_test(a_stiff_jelly_sticks_in_the_gap_until_it_is_softened),
      cmocka_unit_test(jumps_only_from_the_ground),
      cmocka_unit_test(never_hangs_helpless_on_a_corner),
      cmocka_unit_test(twice_the_density_jumps_half_as_high),
      cmocka_unit_test(a_fall_leads_back_to_the_last_checkpoint),
      cmocka_unit_test(plays_the_same_at_any_display_rate),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
