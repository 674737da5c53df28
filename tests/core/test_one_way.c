// Obstacles that stop only what comes from one side.
#include "surfaces.h"

static const double G = 9.81;
static const jg_obstacle_def UPWARD = {.one_way = {0, 1}};
static const double THICKNESSES[] = {0.02, 0.2, 1};

static jg_world *shelved(double half_width, double thickness) {
  jg_world *world = make_world(jg_default_world());
  add_shelf(world, (jg_box){-half_width, -thickness, half_width, 0}, UPWARD);
  return world;
}

static double height_of(const jg_world *world, jg_thing it) {
  return state_of_sample(world, it).centre.y;
}

// Freely, for that long.
static void assert_flies(jg_world *world, jg_thing it, int ticks) {
  jg_vec start = state_of_sample(world, it).velocity;
  for (int tick = 1; tick <= ticks; tick++) {
    run_ticks(world, 1);
    jg_vec now = state_of_sample(world, it).velocity;
    assert_near(now.x, start.x, 0.01);
    assert_near(now.y, start.y - G * tick / 60, 0.01);
  }
}

static void what_is_thrown_up_passes_and_lands(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_CLOTH) {
    for (int k = 0; k < 12; k++) {
      jg_world *world = shelved(3, THICKNESSES[k % 3]);
      sample_def def = {kind, {0, -2}, k / 3 % 2 ? 0.15 : 0.6, k / 3 % 2 ? 0.1 : 5};
      if (k >= 9) def.surface = BOUNCY(0.5);
      jg_thing it = add_sample(world, def);
      double own = height_of(world, it) + 2, speed = sqrt(2 * G * (k < 6 ? 2.2 : 4));
      throw_sample(world, it, vec(0.2, speed));
      assert_flies(world, it, (int)(60 * speed / G));
      run_for(world, 5);
      assert_between(height_of(world, it), kind == A_CLOTH ? 0 : 0.9 * own, own + 0.01);
      assert_near(reading(world, "awake"), 0, 0);
      jg_world_free(world);
    }
  }
}

static void what_falls_back_half_through_is_not_flung(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_DISC, A_JELLY) {
    for (int k = 0; k < 24; k++) {
      jg_world *world = shelved(k < 12 ? 3 : 0.1, THICKNESSES[k % 3]);
      jg_thing it = add_sample(world, (sample_def){kind, {0, -2}, .surface = BOUNCY(k % 2)});
      double through = 0.2 + 0.2 * (k / 3 % 4), speed = sqrt(2 * G * (2 - 0.4 * (1 - through)));
      throw_sample(world, it, vec(0, speed));
      assert_flies(world, it, 90);
      jg_world_free(world);
    }
  }
}

static void a_round_jelly_that_tumbles_half_through_falls_back(void **state) {
  (void)state;
  jg_vec outline[24];
  for (int k = 0; k < 24; k++) outline[k] = vec_move(vec(0, -2), jg_direction(JG_PI * k / 12), 0.4);
  for (int k = 0; k < 12; k++) {
    jg_world *world = shelved(3, THICKNESSES[k % 3]);
    jg_jelly_def def = jg_default_jelly();
    def.outline = (jg_polygon){outline, 24};
    jg_thing it = {JG_THING_BODY, .body = add_jelly(world, def)};
    jg_world_push(world, it.body, 0, 0, 0.1 * k, NULL);
    throw_sample(world, it, vec(0, sqrt(2 * G * (2 + 0.1 * (k / 3 % 4)))));
    assert_flies(world, it, 90);
    jg_world_free(world);
  }
}

static void what_comes_from_the_side_passes(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_CLOTH) {
    jg_world *world = shelved(0.5, 3);
    jg_thing it = add_sample(world, (sample_def){kind, {-1, -0.6}});
    throw_sample(world, it, vec(6, 0));
    assert_flies(world, it, 30);
    jg_world_free(world);
  }
}

static void nothing_from_above_passes_however_fast_or_near_it_starts(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_CLOTH) {
    for (int k = 0; k < 9; k++) {
      jg_world *world = shelved(k / 3 == 1 ? 0.3 : 30, THICKNESSES[k % 3]);
      jg_thing it = add_sample(world, (sample_def){kind, {0, k < 6 ? -1e-6 : 1}});
      if (k >= 6) throw_sample(world, it, vec(0, -40));
      run_for(world, 3);
      assert_at_least(height_of(world, it), 0);
      jg_world_free(world);
    }
  }
}

static void what_overhangs_it_is_held_up(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_JELLY, A_ROPE) {
    for (int k = 0; k < 3; k++) {
      jg_world *world = shelved(0.3, THICKNESSES[k]);
      jg_thing it = add_sample(world, (sample_def){kind, {0, 0.2}, 1, 3, ROUGH(1)});
      run_for(world, 10);
      assert_near(force_from(world, it.body, JG_THING_OBSTACLE).y, 3 * G, 0.3);
      jg_world_free(world);
    }
  }
}

static void its_side_turns_with_it_and_it_lifts_what_it_rises_under(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_CLOTH) {
    for (int upright = 0; upright < 2; upright++) {
      jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
      jg_obstacle lift =
          add_shelf(world, (jg_box){-2, -0.1, 2, 0.1}, (jg_obstacle_def){.one_way = {0, -7}});
      move_obstacle(world, lift, (jg_pose){.angle = upright * JG_PI});
      run_ticks(world, 1);
      jg_thing it = add_sample(world, (sample_def){kind, {0, 0.5}});
      for (int tick = 1; tick <= 120; tick++) {
        move_obstacle(world, lift, (jg_pose){0, tick / 60.0, upright * JG_PI});
        run_ticks(world, 1);
      }
      assert_int_equal(height_of(world, it) > 2.1, upright);
      if (!upright) assert_at_most(top_speed(world), 1e-3);
      jg_world_free(world);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_is_thrown_up_passes_and_lands),
      cmocka_unit_test(what_falls_back_half_through_is_not_flung),
      cmocka_unit_test(a_round_jelly_that_tumbles_half_through_falls_back),
      cmocka_unit_test(what_comes_from_the_side_passes),
      cmocka_unit_test(nothing_from_above_passes_however_fast_or_near_it_starts),
      cmocka_unit_test(what_overhangs_it_is_held_up),
      cmocka_unit_test(its_side_turns_with_it_and_it_lifts_what_it_rises_under),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
