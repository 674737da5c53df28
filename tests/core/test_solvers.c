// Time and integration, against closed forms.
#include "worlds.h"

static jg_world *stepped_by(jg_solver solver, double dt, int substeps) {
  jg_world_def def = weightless(solver);
  def.dt = dt;
  def.substeps = substeps;
  return make_world(def);
}

// The largest error in position over 2.4 s, for x = 0.3 cos ωt + (0.5 / ω) sin ωt with ω = 3.
static double worst_error(jg_solver solver, double dt) {
  jg_world *world = stepped_by(solver, dt, 1);
  int mass = add_oscillator(world, (jg_spring_def){.stiffness = 9}, 0.3, 0.5);
  double worst = 0;
  while (jg_world_time(world) < 2.4 - dt / 2) {
    run_ticks(world, 1);
    double t = jg_world_time(world);
    double exact = REST_LENGTH + 0.3 * cos(3 * t) + 0.5 / 3 * sin(3 * t);
    worst = greater(worst, fabs(place(world, mass).x - exact));
  }
  jg_world_free(world);
  return worst;
}

static void the_force_solvers_converge_at_their_orders(void **state) {
  (void)state;
  const double orders[] = {1, 1, 2, 2, 4};
  const double steps[] = {0.004, 0.004, 0.04, 0.04, 0.12};
  for (jg_solver solver = JG_EULER; solver <= JG_RK4; solver++) {
    double order =
        log2(worst_error(solver, steps[solver]) / worst_error(solver, steps[solver] / 2));
    print_message("%s: order %.3f\n", jg_solver_names[solver], order);
    assert_near(order, orders[solver], 0.2);
  }
}

static void velocity_verlet_keeps_energy_for_a_thousand_periods(void **state) {
  (void)state;
  jg_world *world = stepped_by(JG_VELOCITY_VERLET, 1.0 / 60, 1); // ω = 3, so ωΔt = 0.05
  add_oscillator(world, (jg_spring_def){.stiffness = 9}, 0.3, 0.5);
  double first = reading(world, "energy"), worst = 0;
  while (jg_world_time(world) < 1000 * 2 * JG_PI / 3) {
    run_ticks(world, 7);
    worst = greater(worst, fabs(reading(world, "energy") / first - 1));
  }
  print_message("energy strays by %.4f%%\n", 100 * worst);
  assert_at_most(worst, 0.001);
  jg_world_free(world);
}

static void euler_gains_energy_by_a_fixed_factor(void **state) {
  (void)state;
  jg_world *world = stepped_by(JG_EULER, 1.0 / 60, 1);
  add_oscillator(world, (jg_spring_def){.stiffness = 36}, 0.2, 0.3);
  for (int tick = 0; tick < 100; tick++) {
    double before = reading(world, "energy");
    run_ticks(world, 1);
    assert_near(reading(world, "energy") / before, 1 + 36.0 / 3600, 1e-5);
  }
  jg_world_free(world);
}

static void symplectic_euler_is_stable_up_to_its_limit(void **state) {
  (void)state;
  jg_world *world = stepped_by(JG_SYMPLECTIC_EULER, 1.0 / 60, 1);
  int mass = add_oscillator(world, (jg_spring_def){.stiffness = 10000}, 0.1, 0);
  for (int tick = 0; tick < 2000; tick++) {
    run_ticks(world, 1);
    assert_near(place(world, mass).x, REST_LENGTH, 0.2);
  }
  assert_false(jg_world_diverged(world));
  jg_world_free(world);

  world = stepped_by(JG_SYMPLECTIC_EULER, 1.0 / 60, 1);
  add_oscillator(world, (jg_spring_def){.stiffness = 15000}, 0.1, 0);
  run_ticks(world, 600);
  assert_true(jg_world_diverged(world));
  assert_true(is_finite(world));
  assert_true(isfinite(reading(world, "energy")));
  jg_world_free(world);
}

// Between the first and the fifth time that the mass passes its rest position, inward.
static double period_of(jg_solver solver, double cubic) {
  jg_world *world = make_world(weightless(solver));
  int mass = add_oscillator(world, (jg_spring_def){.stiffness = 10, .cubic = cubic}, 0.5, 0);
  double crossings[5];
  for (int found = 0; found < 5;) {
    double before = place(world, mass).x - REST_LENGTH;
    run_ticks(world, 1);
    double after = place(world, mass).x - REST_LENGTH;
    assert_at_most(jg_world_time(world), 20);
    if (before <= 0 || after > 0) continue;
    crossings[found++] = jg_world_time(world) + after / (before - after) / 60;
  }
  jg_world_free(world);
  return (crossings[4] - crossings[0]) / 4;
}

static void a_cubic_spring_has_its_exact_period(void **state) {
  (void)state;
  for (jg_solver solver = JG_SYMPLECTIC_EULER; solver <= JG_RK4; solver++) {
    assert_near(period_of(solver, 40) / 1.50778, 1, 0.001);
    assert_near(period_of(solver, 0) / 1.98692, 1, 0.001);
  }
}

static void free_fall_is_right_far_from_the_origin(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world *world = stepped_by(solver, 1.0 / 60, 64);
    apply_setting(world, (jg_setting){"gravity", 9.81});
    add_particle(world, (jg_particle_def){.y = 500});
    add_oscillator(world, (jg_spring_def){.stiffness = 1}, 0, 0); // so that springs are solved too
    run_ticks(world, 30);
    assert_near(velocity(world, 0).y / -4.905, 1, 0.001);
    assert_near(place(world, 0).y, 500 - 9.81 / 8, 0.002);
    jg_world_free(world);
  }
}

static void xpbd_settles_where_hooke_says(void **state) {
  (void)state;
  const int substeps[] = {1, 5, 50};
  for (int k = 0; k < 6; k++) {
    jg_world *world = stepped_by(JG_XPBD, 1.0 / 60, substeps[k / 2]);
    apply_setting(world, (jg_setting){"gravity", 10});
    apply_setting(world, (jg_setting){"damping", k % 2 ? 5 : 0});
    add_particle(world, (jg_particle_def){.pinned = true});
    add_particle(world, (jg_particle_def){.y = -1});
    add_spring(world,
               (jg_spring_def){0, 1, .stiffness = 1000, .damping = k % 2 ? 0 : 20, .rest = 1});
    run_for(world, 10);
    assert_near(place(world, 1).y, -1.01, 1e-5);
    jg_world_free(world);
  }
}

static void a_spring_with_both_ends_at_one_point_stays_finite(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    for (int rest = 0; rest < 2; rest++) {
      jg_world *world = make_world(weightless(solver));
      add_particle(world, (jg_particle_def){.x = 2});
      add_particle(world, (jg_particle_def){.x = 2});
      add_spring(world, (jg_spring_def){0, 1, 100, .cubic = 10, .damping = 1, .rest = rest});
      run_ticks(world, 60);
      assert_true(is_finite(world));
      assert_false(jg_world_diverged(world));
      jg_world_free(world);
    }
  }
}

static void drag_decays_speed_exponentially(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world *world = make_world(weightless(solver));
    apply_setting(world, (jg_setting){"damping", 1.5});
    add_particle(world, (jg_particle_def){.vx = 3, .mass = 7});
    run_for(world, 2);
    assert_near(velocity(world, 0).x / (3 * exp(-3)), 1, 0.001);
    assert_near(place(world, 0).x, 2 * (1 - exp(-3)), 0.001);
    jg_world_free(world);
  }
}

static void spring_damping_decays_the_swing_as_theory_says(void **state) {
  (void)state;
  for (jg_solver solver = JG_SYMPLECTIC_EULER; solver <= JG_XPBD; solver++) {
    if (solver == JG_PBD) continue; // its stiffness is not the one asked for
    jg_world *world = stepped_by(solver, 1.0 / 60, 100);
    int mass = add_oscillator(world, (jg_spring_def){.stiffness = 17, .damping = 2}, 0.4, -0.4);
    run_for(world, 1.5); // x = 0.4 exp(-t) cos 4t
    assert_near(place(world, mass).x - REST_LENGTH, 0.4 * exp(-1.5) * cos(6), 5e-4);
    jg_world_free(world);
  }
}

static jg_world *swinging_world(void) {
  jg_world *world = make_world(jg_default_world());
  add_oscillator(world, (jg_spring_def){.stiffness = 30}, 0.2, 0);
  return world;
}

static int advance(jg_world *world, double seconds) {
  int ticks = -1;
  assert_int_equal(jg_world_advance(world, seconds, &ticks, NULL), JG_OK);
  return ticks;
}

static void the_display_rate_does_not_change_the_motion(void **state) {
  (void)state;
  const int rates[] = {30, 60, 120, 144};
  for (int k = 0; k < 4; k++) {
    jg_world *world = swinging_world(), *stepped = swinging_world();
    int ticks = 0;
    for (int frame = 0; frame < 2 * rates[k]; frame++) ticks += advance(world, 1.0 / rates[k]);
    assert_in_range(ticks, 119, 121);
    run_ticks(stepped, ticks);
    assert_int_equal(jg_world_hash(world), jg_world_hash(stepped));
    jg_world_free(world);
    jg_world_free(stepped);
  }
}

static void a_late_frame_catches_up_only_a_little(void **state) {
  (void)state;
  jg_world *world = swinging_world();
  assert_in_range(advance(world, 60), 14, 15);
  assert_int_equal(advance(world, 1.0 / 60), 1);
  jg_world_free(world);
}

static void bad_elapsed_time_is_refused(void **state) {
  (void)state;
  const double bad[] = {-0.01, NAN, INFINITY};
  jg_world *world = swinging_world();
  uint64_t hash = jg_world_hash(world);
  for (int k = 0; k < 3; k++) {
    jg_error error;
    assert_refused(jg_world_advance(world, bad[k], NULL, &error), &error, JG_BAD_VALUE, "seconds");
  }
  assert_int_equal(jg_world_hash(world), hash);
  assert_int_equal(advance(world, 1.0 / 60), 1);
  jg_world_free(world);
}

// Each tick's move is a twentieth of what a float at 1 km can show.
static void a_slow_particle_far_from_the_origin_still_moves(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world *world = make_world(weightless(solver));
    add_particle(world, (jg_particle_def){.x = 1000, .vx = 2e-4});
    run_for(world, 10);
    assert_near(place(world, 0).x, 1000.002, 1e-4);
    jg_world_free(world);
  }
}

static void the_hash_tells_a_pin_from_a_particle_at_rest(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_XPBD));
  add_particle(world, (jg_particle_def){0});
  uint64_t loose = jg_world_hash(world);
  pin(world, 0);
  assert_true(jg_world_hash(world) != loose);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_force_solvers_converge_at_their_orders),
      cmocka_unit_test(velocity_verlet_keeps_energy_for_a_thousand_periods),
      cmocka_unit_test(euler_gains_energy_by_a_fixed_factor),
      cmocka_unit_test(symplectic_euler_is_stable_up_to_its_limit),
      cmocka_unit_test(a_cubic_spring_has_its_exact_period),
      cmocka_unit_test(free_fall_is_right_far_from_the_origin),
      cmocka_unit_test(xpbd_settles_where_hooke_says),
      cmocka_unit_test(a_spring_with_both_ends_at_one_point_stays_finite),
      cmocka_unit_test(drag_decays_speed_exponentially),
      cmocka_unit_test(spring_damping_decays_the_swing_as_theory_says),
      cmocka_unit_test(the_display_rate_does_not_change_the_motion),
      cmocka_unit_test(a_late_frame_catches_up_only_a_little),
      cmocka_unit_test(bad_elapsed_time_is_refused),
      cmocka_unit_test(a_slow_particle_far_from_the_origin_still_moves),
      cmocka_unit_test(the_hash_tells_a_pin_from_a_particle_at_rest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
