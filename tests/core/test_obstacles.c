// Obstacles that are concave, and obstacles that move.
#include "intrusion.h"

static const double G = 9.81;

static const jg_vec CUP[] = {{-1, 0},    {1, 0},      {1, 2},    {0.9, 2},
                             {0.9, 0.1}, {-0.9, 0.1}, {-0.9, 2}, {-1, 2}};

static void a_cup_holds_what_is_dropped_in_and_feels_its_weight(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_obstacle cup = add_obstacle(world, CUP, 8);
  jg_body jelly = add_jelly(world, square_jelly(-0.7, 1, 0.6, 6));
  for (int i = 0; i < 30; i++) {
    add_particle(world, (jg_particle_def){0.3 + 0.01 * (i % 3), 0.5 + 0.21 * i, .radius = 0.1});
  }
  run_for(world, 8);
  assert_near(force_on(world, cup).y / (-G * (30 + state_of_body(world, jelly).mass)), 1, 0.005);
  assert_near(force_on(world, cup).x, 0, 1);
  assert_at_most(deepest_intrusion(world), 0.001);
  jg_world_free(world);
}

static void a_point_thrown_into_a_sharp_notch_stays_out_of_the_solid(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int trial = 0; trial < 40; trial++) {
    jg_world *world = make_world(jg_default_world());
    jg_obstacle notch = add_obstacle(
        world, (jg_vec[]){{0, -0.05}, {0.35, 2}, {0.3, 2}, {0, 0}, {-0.3, 2}, {-0.35, 2}}, 6);
    add_particle(world, (jg_particle_def){random_between(&seed, -0.2, 0.2), 1.9, 0, -trial,
                                          .radius = trial % 2 * 0.02});
    run_for(world, 2);
    assert_between(place(world, 0).y, -0.001, 0.14);
    assert_at_most(depth_in_obstacle(world, notch, place(world, 0)), 0);
    jg_world_free(world);
  }
}

static void what_is_made_inside_an_obstacle_or_a_jelly_comes_out_gently(void **state) {
  (void)state;
  for (int k = 0; k < 3; k++) {
    bool soft = k == 1;
    double radius = k < 2 ? 0.05 : 0;
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    add_particle(world, (jg_particle_def){0.5, 0.7, .mass = 0.1, .radius = radius});
    run_ticks(world, 1);
    if (soft) {
      add_jelly(world, square_jelly(0, 0, 1, 6));
    } else {
      add_block(world, (jg_box){0, 0, 1, 1});
    }
    run_for(world, 2);
    assert_at_least(place(world, 0).y, 1 + 0.8 * radius);
    assert_at_most(top_speed(world), 1);
    jg_world_free(world);
  }
}

static void a_lift_bears_the_weight_that_newton_says(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world_def def = jg_default_world();
    def.solver = solver;
    jg_world *world = make_world(def);
    jg_obstacle lift = add_box_obstacle(world, (jg_box){-1, -0.1, 1, 0});
    add_particle(world, (jg_particle_def){0, 0.1, .mass = 3, .radius = 0.1});
    for (int tick = 1; tick <= 60; tick++) {
      move_obstacle(world, lift, (jg_pose){.y = pow(tick / 60.0, 2)}); // at 2 m/s²
      run_ticks(world, 1);
    }
    assert_near(place(world, 0).y, 1.1, 1e-4);
    assert_near(force_on(world, lift).y / (-3 * (G + 2)), 1, 0.005);
    jg_world_free(world);
  }
}

static void a_platform_carries_as_much_as_friction_allows(void **state) {
  (void)state;
  for (int k = 0; k < 4; k++) {
    double acceleration = k < 2 ? 1 : 6;
    jg_world *world = make_world(jg_default_world());
    jg_obstacle platform = add_box_obstacle(world, (jg_box){-9, -0.1, 9, 0});
    if (k % 2) {
      add_jelly(world, square_jelly(0, 0.001, 0.4, 5));
    } else {
      add_particle(world, (jg_particle_def){0, 0.1, .radius = 0.1});
    }
    run_for(world, 1);
    for (int tick = 1; tick <= 60; tick++) {
      move_obstacle(world, platform, (jg_pose){.x = acceleration / 2 * pow(tick / 60.0, 2)});
      run_ticks(world, 1);
    }
    double speed = reading(world, "momentumX") / (k % 2 ? 1.6 : 1);
    assert_near(speed / lesser(acceleration, 0.3 * G), 1, 0.03);
    jg_world_free(world);
  }
}

static void a_paddle_turns_about_its_centroid_and_hits_at_twice_its_speed(void **state) {
  (void)state;
  jg_world_def def = weightless(JG_AUTO_SOLVER);
  def.restitution = 1;
  jg_world *world = make_world(def);
  jg_obstacle paddle = add_box_obstacle(world, (jg_box){4, -0.01, 6, 0.01});
  add_particle(world, (jg_particle_def){5, 0.8, .radius = 0.02});
  for (int tick = 1; tick <= 20; tick++) {
    move_obstacle(world, paddle, (jg_pose){.angle = JG_PI / 2 * tick / 20});
    run_ticks(world, 1);
  }
  jg_vec corners[4];
  assert_int_equal(jg_world_obstacle_points(world, paddle, corners, 4), 4);
  for (int k = 0; k < 4; k++) {
    assert_near(fabs(corners[k].x - 5), 0.01, 1e-9);
    assert_near(fabs(corners[k].y), 1, 1e-9);
  }
  assert_near(vec_length(velocity(world, 0)) / (2 * 0.8 * 1.5 * JG_PI), 1, 0.01);
  jg_world_free(world);
}

static void a_thin_piston_sweeps_everything_along_however_fast(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_obstacle piston = add_box_obstacle(world, (jg_box){-0.01, -9, 0, 9});
  add_jelly(world, square_jelly(0.5, 1, 0.5, 6));
  for (int i = 0; i < 9; i++)
    add_particle(world, (jg_particle_def){0.1 + 0.3 * i, -0.2 * i, .radius = i % 2 * 0.05});
  move_obstacle(world, piston, (jg_pose){.x = 3});
  run_ticks(world, 1);
  for (int i = 0; i < jg_particle_count(world); i++) assert_at_least(place(world, i).x, 3);
  jg_world_free(world);
}

// Slow compression in two dimensions keeps energy times area, and the pressure is their ratio.
static void a_piston_heats_a_gas_adiabatically(void **state) {
  (void)state;
  uint64_t seed = 2;
  jg_world_def def = walled(weightless(JG_AUTO_SOLVER), (jg_box){0, 0, 3, 1});
  def.restitution = 1;
  jg_world *world = make_world(def);
  jg_obstacle piston = add_box_obstacle(world, (jg_box){2, -1, 2.1, 2});
  for (int i = 0; i < 200; i++) {
    int row = i / 20;
    jg_vec v = vec_scale(jg_direction(random_between(&seed, 0, 7)), 4);
    add_particle(world,
                 (jg_particle_def){0.05 + 0.1 * (i % 20), 0.05 + 0.1 * row, v.x, v.y, 1, 0.005});
  }
  double energy = reading(world, "energy"), work = 0;
  for (int tick = 1; tick <= 600; tick++) {
    move_obstacle(world, piston, (jg_pose){.x = -tick / 600.0});
    run_ticks(world, 1);
    work += force_on(world, piston).x / 600;
  }
  assert_near(reading(world, "energy") / energy, 2, 0.1);
  assert_near(work / (reading(world, "energy") - energy), 1, 0.001);
  jg_world_free(world);
}

static void a_bad_obstacle_or_pose_is_refused(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_error error;
  jg_polygon bow = {(jg_vec[]){{0, 0}, {2, 1}, {2, 0}, {0, 2}}, 4};
  assert_refused(jg_world_add_polygon(world, &bow, &error), &error, JG_BAD_SHAPE, "cross");
  jg_obstacle cup = add_obstacle(world, CUP, 8);
  assert_refused(jg_world_move_obstacle(world, cup, &(jg_pose){.angle = NAN}, &error), &error,
                 JG_BAD_VALUE, "angle");

  // With no particle to simulate, it still arrives.
  move_obstacle(world, cup, (jg_pose){.x = 2});
  run_ticks(world, 1);
  assert_at_least(depth_in_obstacle(world, cup, vec(2.95, 1)), 0.04);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_cup_holds_what_is_dropped_in_and_feels_its_weight),
      cmocka_unit_test(a_point_thrown_into_a_sharp_notch_stays_out_of_the_solid),
      cmocka_unit_test(what_is_made_inside_an_obstacle_or_a_jelly_comes_out_gently),
      cmocka_unit_test(a_lift_bears_the_weight_that_newton_says),
      cmocka_unit_test(a_platform_carries_as_much_as_friction_allows),
      cmocka_unit_test(a_paddle_turns_about_its_centroid_and_hits_at_twice_its_speed),
      cmocka_unit_test(a_thin_piston_sweeps_everything_along_however_fast),
      cmocka_unit_test(a_piston_heats_a_gas_adiabatically),
      cmocka_unit_test(a_bad_obstacle_or_pose_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
