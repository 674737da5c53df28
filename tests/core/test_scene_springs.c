// The figures spring and pbd, against closed forms.
#include "figures.h"

// ---- spring ----

// Four times the integral of dx / v from 0 to A, with x = A sin θ and v from the energy.
static double exact_period(const jg_world *world, double amplitude) {
  enum { SLICES = 100 };
  double k = setting_of(world, "stiffness");
  double hardening = setting_of(world, "cubic") * amplitude * amplitude;
  double sum = 0;
  for (int i = 0; i < SLICES; i++) {
    sum += 1 / sqrt(k + hardening * (1 + pow(sin((i + 0.5) * JG_PI / 2 / SLICES), 2)) / 2);
  }
  return 2 * JG_PI * sqrt(setting_of(world, "mass")) * sum / SLICES;
}

static void expect_period(const jg_world *world, double amplitude) {
  assert_near(reading(world, "amplitude") / amplitude, 1, 2e-3);
  assert_near(reading(world, "period") / exact_period(world, amplitude), 1, 1e-3);
  const jg_drawing *drawing = drawing_of(world);
  jg_vec dot = point_of(drawing, last_mark(drawing, JG_MARK_SERIES, "time", 0), -1);
  jg_vec end = point_of(drawing, last_mark(drawing, JG_MARK_SERIES, "exact", 0), -1);
  double percent = reading(world, "linearPeriod") / 100;
  assert_near(dot.x, amplitude, 1e-3);
  assert_near(dot.y, exact_period(world, amplitude) / percent, 0.1);
  assert_near(end.y, exact_period(world, end.x) / percent, 1e-3);
}

static void pull_to(jg_world *world, double stretch) {
  assert_true(grab_at(world, shown_at(world, JG_MARK_HANDLES, "mass")));
  drag_to(world, vec(stretch, 0));
  run_for(world, 0.2);
  assert_near(reading(world, "stretch"), stretch, 1e-6);
  jg_world_release(world);
}

static void the_spring_opens_with_its_period_timed(void **state) {
  (void)state;
  jg_world *world = open_scene("spring", NULL, 0);
  assert_near(reading(world, "period"), 1.50778, 1.5e-3);
  assert_near(reading(world, "linearPeriod"), 1.98692, 1e-5);
  jg_world_free(world);
}

static void only_a_cubic_springs_period_depends_on_amplitude(void **state) {
  (void)state;
  static const double PULLS[] = {0.05, -0.3, 0.7};
  for (int cubic = 0; cubic <= 100; cubic += 50) {
    jg_world *world = SCENE_WITH("spring", {"cubic", cubic});
    for (int i = 0; i < 3; i++) {
      pull_to(world, PULLS[i]);
      run_for(world, 1.1);
      expect_period(world, fabs(PULLS[i]));
    }
    jg_world_free(world);
  }
}

static void a_new_setting_keeps_the_amplitude(void **state) {
  (void)state;
  static const jg_setting CHANGES[] = {{"stiffness", 40}, {"mass", 0.25}, {"cubic", 100},
                                       {"stiffness", 2},  {"mass", 4},    {"cubic", 0}};
  jg_world *world = open_scene("spring", NULL, 0);
  for (int i = 0; i < 6; i++) {
    run_for(world, 0.3);
    apply_setting(world, CHANGES[i]);
    run_for(world, 10);
    expect_period(world, 0.5);
  }
  jg_world_free(world);
}

static void damping_shrinks_the_swing_by_exp_of_minus_ct_over_2m(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("spring", {"cubic", 0}, {"damping", 0.5}, {"mass", 2});
  double decay = 0.5 / (2 * 2);
  double period = 2 * JG_PI / sqrt(10 / 2.0 - decay * decay);
  run_for(world, 3.1 * period);
  assert_near(reading(world, "amplitude"), 0.5 * exp(-decay * 3 * period), 2e-4);
  assert_near(reading(world, "period"), period, 1e-3);
  jg_world_free(world);
}

static void the_dot_rides_the_force_curve(void **state) {
  (void)state;
  jg_world *world = open_scene("spring", NULL, 0);
  run_for(world, 0.1);
  double x = reading(world, "stretch");
  assert_near(reading(world, "force"), -10 * x - 40 * x * x * x, 1e-9);
  pull_to(world, 0.7);
  jg_vec dot = shown_at(world, JG_MARK_DISCS, "force");
  const jg_drawing *drawing = drawing_of(world);
  jg_vec end = point_of(drawing, last_mark(drawing, JG_MARK_PATH, "force", 0), -1);
  assert_near(vec_length(vec_sub(dot, end)), 0, 1e-6);
  jg_world_free(world);
}

// ---- pbd ----

// Eight beads of 0.1 kg: the links carry 1 + 2 + ... + 8 of them between them.
static double hookes_sag(double k) { return 36 * 0.1 * 9.81 / k; }

static jg_world *settled_ropes(double k, int iterations) {
  jg_world *world = SCENE_WITH("pbd", {"stiffness", k}, {"iterations", iterations});
  run_for(world, 15);
  return world;
}

static void forces_hang_true_until_omega_dt_passes_2(void **state) {
  (void)state;
  static const double STIFFNESSES[] = {150, 350, 390, 3000};
  for (int i = 0; i < 4; i++) {
    double k = STIFFNESSES[i];
    jg_world *world = settled_ropes(k, 5);
    assert_int_equal(reading(world, "omegaDt") > 2, i >= 2);
    assert_int_equal(jg_part(world, 0)->diverged, i >= 2);
    assert_false(jg_part(world, 1)->diverged || jg_part(world, 2)->diverged);
    assert_near(reading(world, "sagExact"), hookes_sag(k), 1e-12);
    if (i < 2) assert_near(reading(world, "sagForces") / hookes_sag(k), 1, 1e-3);
    jg_world_free(world);
  }
}

static void iterations_stiffen_pbd_without_end_and_bring_xpbd_to_hookes_law(void **state) {
  (void)state;
  static const int ITERATIONS[] = {1, 3, 10, 30, 100};
  for (int k = 200; k <= 1000; k *= 5) {
    double pbd = INFINITY, miss = INFINITY;
    for (int i = 0; i < 5; i++) {
      jg_world *world = settled_ropes(k, ITERATIONS[i]);
      double pbd_now = reading(world, "sagPbd") / hookes_sag(k);
      double miss_now = fabs(reading(world, "sagXpbd") / hookes_sag(k) - 1);
      print_message("k %d, %d iterations: PBD %.3f of theory, XPBD off by %.4f\n", k, ITERATIONS[i],
                    pbd_now, miss_now);
      assert_true(pbd_now < pbd / 2);
      assert_true(miss_now < greater(miss, 1e-3));
      pbd = pbd_now;
      miss = miss_now;
      jg_world_free(world);
    }
    assert_true(pbd < 0.1 && miss < 0.01);
  }
}

static void a_softer_setting_mends_the_rope_that_blew_up(void **state) {
  (void)state;
  jg_world *world = settled_ropes(2000, 5);
  assert_true(jg_world_diverged(world));
  apply_setting(world, (jg_setting){"stiffness", 200});
  run_for(world, 15);
  assert_false(jg_world_diverged(world));
  assert_near(reading(world, "sagForces") / hookes_sag(200), 1, 1e-3);
  jg_world_free(world);
}

static void one_hand_swings_all_three_ropes_and_breaks_none(void **state) {
  (void)state;
  jg_world *world = settled_ropes(200, 5);
  assert_true(grab_at(world, shown_at(world, JG_MARK_HANDLES, "pbd")));
  for (int i = 0; i < 20; i++) {
    double side = i % 2 ? 1 : -1;
    drag_to(world, vec(side, i % 3 ? -2 : 0));
    run_for(world, 0.25);
    for (int r = 0; r < 3; r++)
      assert_true(side * jg_position(jg_figure_of(world)->panels[r], 8).x > 0.3);
  }
  jg_world_release(world);
  run_for(world, 5);
  assert_false(jg_world_diverged(world));
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_spring_opens_with_its_period_timed),
      cmocka_unit_test(only_a_cubic_springs_period_depends_on_amplitude),
      cmocka_unit_test(a_new_setting_keeps_the_amplitude),
      cmocka_unit_test(damping_shrinks_the_swing_by_exp_of_minus_ct_over_2m),
      cmocka_unit_test(the_dot_rides_the_force_curve),
      cmocka_unit_test(forces_hang_true_until_omega_dt_passes_2),
      cmocka_unit_test(iterations_stiffen_pbd_without_end_and_bring_xpbd_to_hookes_law),
      cmocka_unit_test(a_softer_setting_mends_the_rope_that_blew_up),
      cmocka_unit_test(one_hand_swings_all_three_ropes_and_breaks_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
