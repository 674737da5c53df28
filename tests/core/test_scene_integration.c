// The figures euler, integrators and convergence, against closed forms.
#include "figures.h"

#include <stdio.h>

static const double G = 9.81;
static const double OMEGA = 3;

// ---- euler ----

static void eulers_ball_is_too_high_by_half_g_t_dt(void **state) {
  (void)state;
  static const double STEPS[] = {0.02, 0.1, 0.25, 0.6};
  for (int i = 0; i < 4; i++) {
    jg_world *world = SCENE_WITH("euler", {"dt", STEPS[i]}, {"angle", 75});
    for (int step = 0; step < 6 / STEPS[i]; step++) {
      double gap = G * reading(world, "elapsed") * STEPS[i] / 2;
      assert_near(reading(world, "error"), gap, 1e-3);
      assert_near(shown_at(world, JG_MARK_DISCS, "position").y -
                      shown_at(world, JG_MARK_RINGS, "exact").y,
                  gap, 1e-3);
      jg_world_step(world, 1, NULL);
    }
    jg_world_free(world);
  }
}

static void the_arrows_are_v_dt_and_a_dt_squared(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("euler", {"dt", 0.4}, {"speed", 20}, {"angle", 60});
  jg_world_step(world, 3, NULL);
  const jg_drawing *drawing = drawing_of(world);
  const jg_mark *step = last_mark(drawing, JG_MARK_ARROWS, "velocity", 0);
  const jg_mark *bend = last_mark(drawing, JG_MARK_ARROWS, "acceleration", 0);
  assert_near(point_of(drawing, step, 1).x - point_of(drawing, step, 0).x, 10 * 0.4, 1e-5);
  assert_near(point_of(drawing, bend, 1).y - point_of(drawing, bend, 0).y, -G * 0.4 * 0.4, 1e-5);
  jg_world_free(world);
}

static void the_parabola_lands_at_the_textbook_range(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("euler", {"speed", 15}, {"angle", 45});
  const jg_drawing *drawing = drawing_of(world);
  jg_vec landing = point_of(drawing, last_mark(drawing, JG_MARK_PATH, "exact", 0), -1);
  assert_near(landing.x, 15 * 15 / G, 1e-4);
  assert_near(landing.y, 0, 1e-4);
  jg_world_free(world);
}

static void the_aiming_handle_follows_the_pointer(void **state) {
  (void)state;
  jg_world *world = open_scene("euler", NULL, 0);
  assert_true(grab_at(world, shown_at(world, JG_MARK_HANDLES, "velocity")));
  drag_to(world, vec(10, 10));
  assert_near(setting_of(world, "angle"), 45, 0);
  assert_near(shown_at(world, JG_MARK_HANDLES, "velocity").x, 10, 0.05);
  jg_world_free(world);
}

static void every_flight_stays_in_view(void **state) {
  (void)state;
  for (int angle = 20; angle <= 75; angle += 5) {
    jg_world *world = SCENE_WITH("euler", {"dt", 0.6}, {"speed", 20}, {"angle", angle});
    const jg_drawing *drawing = drawing_of(world);
    for (int i = 0; i < drawing->mark_count; i++) {
      jg_vec start = point_of(drawing, &drawing->marks[i], 0);
      assert_true(start.x < drawing->view.xmax && start.y < drawing->view.ymax);
    }
    jg_world_free(world);
  }
}

// ---- integrators ----

static double energy_of(const jg_world *world, jg_solver solver) {
  jg_energy parts = jg_measure_energy(jg_figure_of(world)->panels[solver]);
  return parts.kinetic + parts.gravity + parts.elastic;
}

static double plotted_gain(const jg_world *world, jg_solver solver) {
  const jg_drawing *drawing = drawing_of(world);
  return point_of(drawing, last_mark(drawing, JG_MARK_SERIES, jg_solver_names[solver], 0), -1).y;
}

static void each_solver_treats_energy_as_theory_says(void **state) {
  (void)state;
  const double h = OMEGA * 0.05;
  jg_world *world = SCENE_WITH("integrators", {"dt", 0.05});
  double start = energy_of(world, JG_EULER);
  assert_near(reading(world, "omegaDt"), h, 1e-12);
  for (int n = 1; n <= 400; n++) {
    jg_world_step(world, 1, NULL);
    if (n <= 50) {
      assert_near(energy_of(world, JG_EULER) / start, pow(reading(world, "growth"), n), 1e-4);
      assert_near(plotted_gain(world, JG_EULER), 100 * (pow(1 + h * h, n) - 1), 1e-2);
    }
    assert_near(energy_of(world, JG_SYMPLECTIC_EULER) / start, 1, h / (2 - h) + 1e-4);
    assert_near(energy_of(world, JG_VERLET) / start, 1, h * h / 4 + 1e-4);
    assert_near(energy_of(world, JG_VELOCITY_VERLET) / start, 1, h * h / 4 + 1e-4);
  }
  jg_world_free(world);
}

static void rk4_loses_energy_at_long_steps(void **state) {
  (void)state;
  const double h = OMEGA * 0.3;
  jg_world *world = SCENE_WITH("integrators", {"dt", 0.3});
  jg_world_step(world, 30, NULL);
  double kept = pow(1 - pow(h, 6) / 72 + pow(h, 8) / 576, 30);
  assert_near(plotted_gain(world, JG_RK4), 100 * (kept - 1), 1e-3);
  jg_world_free(world);
}

static void the_symplectic_solvers_last_until_omega_dt_is_2(void **state) {
  (void)state;
  for (int over = 0; over <= 1; over++) {
    jg_world *world = SCENE_WITH("integrators", {"dt", (over ? 2.02 : 1.98) / OMEGA});
    jg_world_step(world, 500, NULL);
    assert_true(jg_part(world, JG_EULER)->diverged);
    for (int i = JG_SYMPLECTIC_EULER; i <= JG_VELOCITY_VERLET; i++) {
      assert_int_equal(jg_part(world, i)->diverged, over);
    }
    assert_false(jg_part(world, JG_RK4)->diverged); // its limit is 2√2
    jg_world_free(world);
  }
}

// The ring comes from a cosine or from Kepler's equation, and the disc from stepping.
static void rk4_stays_in_the_exact_ring_from_any_start(void **state) {
  (void)state;
  for (int run = 0; run < 4; run++) {
    jg_world *world =
        SCENE_WITH("integrators", {"dt", 0.01}, {"system", 0, run % 2 ? "orbit" : "spring"});
    if (run >= 2) {
      assert_true(grab_at(world, shown_at(world, JG_MARK_DISCS, "rk4")));
      drag_to(world, vec(-0.7, 0.9));
      run_for(world, 0.5);
      assert_near(shown_at(world, JG_MARK_DISCS, "euler").y, 0.9, 1e-6);
      jg_world_release(world);
    }
    for (int i = 0; i < 20; i++) {
      run_for(world, 0.3);
      jg_vec exact = shown_at(world, JG_MARK_RINGS, "exact");
      assert_near(vec_length(vec_sub(shown_at(world, JG_MARK_DISCS, "rk4"), exact)), 0, 2e-4);
    }
    jg_world_free(world);
  }
}

static void only_eulers_planet_leaves_its_orbit(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("integrators", {"system", 0, "orbit"});
  run_for(world, 60);
  for (int i = JG_EULER; i <= JG_RK4; i++)
    assert_int_equal(jg_part(world, i)->diverged, i == JG_EULER);
  assert_true(grab_at(world, shown_at(world, JG_MARK_DISCS, "rk4")));
  drag_to(world, vec(1, 0));
  assert_false(jg_world_diverged(world));
  jg_world_free(world);
}

// ---- convergence ----

static const char *const SOLVERS[] = {"Euler", "SymplecticEuler", "Verlet", "VelocityVerlet",
                                      "Rk4"};
static const double ORDERS[] = {1, 1, 2, 2, 4};

static double score(const jg_world *world, const char *kind, int solver) {
  char name[40];
  snprintf(name, sizeof name, "%s%s", kind, SOLVERS[solver]);
  return reading(world, name);
}

static void the_slopes_are_1_1_2_2_and_4(void **state) {
  (void)state;
  jg_world *world = open_scene("convergence", NULL, 0);
  for (int i = 0; i < 5; i++) {
    apply_setting(world, (jg_setting){"dt", 0.1});
    double coarse = score(world, "error", i);
    double slope = score(world, "slope", i);
    apply_setting(world, (jg_setting){"dt", 0.05});
    print_message("%s: slope %.3f shown, %.3f by halving\n", SOLVERS[i], slope,
                  log2(coarse / score(world, "error", i)));
    assert_near(slope, ORDERS[i], 0.2);
    assert_near(log2(coarse / score(world, "error", i)), ORDERS[i], 0.2);
  }
  jg_world_free(world);
}

// Euler multiplies (x, v / ω) by √(1 + ω²Δt²) and turns it by atan ωΔt.
static void eulers_error_is_that_of_its_spiral(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("convergence", {"dt", 0.02});
  double h = OMEGA * 0.02;
  double phase = atan2(0.28, 0.96);
  double worst = 0;
  for (int n = 0; n <= 50; n++) {
    double x = pow(1 + h * h, n / 2.0) * cos(n * atan(h) - phase);
    worst = greater(worst, fabs(x - cos(n * h - phase)));
  }
  assert_near(reading(world, "errorEuler"), worst, 1e-6);
  jg_world_free(world);
}

static void rounding_puts_a_floor_under_rk4(void **state) {
  (void)state;
  jg_world *world = open_scene("convergence", NULL, 0);
  for (int i = 0; i < 5; i++) {
    apply_setting(world, (jg_setting){"dt", 0.001 * (1 << i)});
    assert_true(reading(world, "errorRk4") > 1e-8 && reading(world, "errorRk4") < 1e-6);
  }
  jg_world_free(world);
}

static void dragging_the_line_sets_dt(void **state) {
  (void)state;
  jg_world *world = open_scene("convergence", NULL, 0);
  jg_world *goal = SCENE_WITH("convergence", {"dt", 0.01});
  assert_true(grab_at(world, shown_at(world, JG_MARK_HANDLES, "time")));
  drag_to(world, shown_at(goal, JG_MARK_HANDLES, "time"));
  assert_near(setting_of(world, "dt"), 0.01, 1e-7);
  assert_near(reading(world, "errorEuler"), reading(goal, "errorEuler"), 1e-5);
  jg_world_free(world);
  jg_world_free(goal);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(eulers_ball_is_too_high_by_half_g_t_dt),
      cmocka_unit_test(the_arrows_are_v_dt_and_a_dt_squared),
      cmocka_unit_test(the_parabola_lands_at_the_textbook_range),
      cmocka_unit_test(the_aiming_handle_follows_the_pointer),
      cmocka_unit_test(every_flight_stays_in_view),
      cmocka_unit_test(each_solver_treats_energy_as_theory_says),
      cmocka_unit_test(rk4_loses_energy_at_long_steps),
      cmocka_unit_test(the_symplectic_solvers_last_until_omega_dt_is_2),
      cmocka_unit_test(rk4_stays_in_the_exact_ring_from_any_start),
      cmocka_unit_test(only_eulers_planet_leaves_its_orbit),
      cmocka_unit_test(the_slopes_are_1_1_2_2_and_4),
      cmocka_unit_test(eulers_error_is_that_of_its_spiral),
      cmocka_unit_test(rounding_puts_a_floor_under_rk4),
      cmocka_unit_test(dragging_the_line_sets_dt),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
