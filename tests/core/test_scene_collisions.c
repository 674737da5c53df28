// The collision, gas and grid figures show what they claim.
#include "figures.h"

#include "base/elementary.h"

#include <stdlib.h>

static void act(jg_world *world, const char *action) {
  assert_int_equal(jg_world_act(world, action, NULL, 0, NULL), JG_OK);
}

static jg_vec velocity(const jg_world *world, int disc) { return jg_velocity(world, disc); }

// ---- collision ----

static void both_discs_obey_the_one_formula(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int trial = 0; trial < 60; trial++) {
    double m[2] = {0.2 + 9.8 * jg_random(&seed), 0.2 + 9.8 * jg_random(&seed)};
    double v[2] = {1 + 2 * jg_random(&seed), 0.9 - 3.9 * jg_random(&seed)};
    double offset = 1.8 * jg_random(&seed) - 0.9;
    double e = trial % 3 < 2 ? trial % 3 : jg_random(&seed);
    jg_world *world = SCENE_WITH("collision", {"mass-a", m[0]}, {"mass-b", m[1]}, {"speed-a", v[0]},
                                 {"speed-b", v[1]}, {"offset", offset}, {"restitution", e});
    run_for(world, 2);
    jg_vec normal = vec(sqrt(1 - offset * offset), -offset);
    for (int self = 0; self < 2; self++, act(world, "swap")) {
      double share = (1 + e) * m[!self] / (m[0] + m[1]);
      double after = (v[self] + share * (v[!self] - v[self])) * normal.x;
      assert_near(reading(world, "massSelf"), m[self], 0);
      assert_near(reading(world, "massOther"), m[!self], 0);
      assert_near(reading(world, "velocitySelf"), v[self] * normal.x, 1e-12);
      assert_near(reading(world, "velocityOther"), v[!self] * normal.x, 1e-12);
      assert_near(reading(world, "share"), share, 1e-12);
      assert_near(reading(world, "velocityAfter"), after, 1e-12);
      assert_near(vec_dot(velocity(world, self), normal), after, 1e-4);
    }
    double closing = (v[0] - v[1]) * normal.x;
    double lost = (1 - e * e) * m[0] * m[1] / (m[0] + m[1]) * closing * closing / 2;
    double energy = (m[0] * v[0] * v[0] + m[1] * v[1] * v[1]) / 2;
    assert_near(reading(world, "momentumBefore"), m[0] * v[0] + m[1] * v[1], 1e-4);
    assert_near(reading(world, "momentumAfter"), m[0] * v[0] + m[1] * v[1], 1e-4);
    assert_near(reading(world, "energyBefore"), energy, 1e-4);
    assert_near(reading(world, "energyAfter"), energy - lost, 1e-4 * (1 + energy));
    jg_world_free(world);
  }
}

static void the_cradle_passes_all_speed_to_the_last_disc_in_every_round(void **state) {
  (void)state;
  jg_world *world = open_scene("collision", NULL, 0);
  const jg_preset *preset = jg_figure_of(world)->scene->presets;
  while (strcmp(preset->name, "cradle") != 0) preset++;
  for (const jg_setting *s = preset->settings; s->name; s++) apply_setting(world, *s);
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 5; i++) assert_near(velocity(world, i).x, i == 0 ? 2 : 0, 0);
    run_for(world, 2);
    for (int i = 0; i < 5; i++) assert_near(velocity(world, i).x, i == 4 ? 2 : 0, 1e-5);
    run_for(world, 1);
  }
  jg_world_free(world);
}

static void a_faster_disc_ahead_is_never_hit(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("collision", {"speed-a", 1}, {"speed-b", 2});
  assert_near(reading(world, "velocityAfter"), 1, 0);
  run_for(world, 2);
  assert_near(velocity(world, 0).x, 1, 1e-5);
  jg_world_free(world);
}

static void pulling_a_disc_back_makes_it_faster(void **state) {
  (void)state;
  jg_world *world = open_scene("collision", NULL, 0);
  jg_vec start = shown_at(world, JG_MARK_HANDLES, "self");
  jg_vec pulled = vec_add(start, vec(-0.45, 0.2));
  assert_true(grab_at(world, start));
  drag_to(world, pulled);
  run_for(world, 1);
  assert_near(setting_of(world, "speed-a"), 2.5, 0.01);
  assert_at_least(setting_of(world, "offset"), 0.3);
  assert_at_most(vec_length(vec_sub(jg_position(world, 0), pulled)), 0.07);
  jg_world_release(world);
  run_for(world, 2);
  assert_at_least(velocity(world, 0).y, 0.1);
  jg_world_free(world);
}

// ---- gas ----

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

enum { DISCS = 400, SNAPSHOTS = 31 };

static void note_speeds(const jg_world *world, double *speeds) {
  for (int i = 0; i < DISCS; i++) speeds[i] = vec_length(velocity(world, i));
}

// The Kolmogorov-Smirnov statistic √n D, against 1 - exp(-v² / rms²).
static double distance_from_maxwell(double *speeds, int n, double rms) {
  qsort(speeds, n, sizeof *speeds, ascending);
  double widest = 0;
  for (int i = 0; i < n; i++) {
    double expected = n * (1 - exp(-pow(speeds[i] / rms, 2)));
    widest = fmax(widest, fmax(expected - i, i + 1 - expected));
  }
  return widest / sqrt(n);
}

// The speeds at 20, 23, ... 110 s are many collisions apart, so they are pooled as one sample.
// It must pass the Kolmogorov-Smirnov test at the 1% level, which the starting speeds fail.
static void the_gas_keeps_its_energy_and_reaches_maxwell(void **state) {
  (void)state;
  const double critical = 1.628;
  static const char *const STARTS[] = {"scattered", "marching"};
  for (int start = 0; start < 2; start++) {
    jg_world *world = SCENE_WITH("gas", {"start", .choice = STARTS[start]});
    double speed = setting_of(world, "speed");
    double energy = DISCS * speed * speed / 2;
    double speeds[SNAPSHOTS][DISCS];
    note_speeds(world, speeds[0]);
    for (int i = 0; i < DISCS; i++) assert_near(speeds[0][i], speed, 1e-6);
    assert_at_least(distance_from_maxwell(speeds[0], DISCS, speed), critical);
    assert_at_least(reading(world, "gap"), 50);
    for (int second = 1; second <= 110; second++) {
      run_for(world, 1);
      assert_near(reading(world, "energy"), energy, 1e-3 * energy);
      if (second >= 20 && second % 3 == 2) note_speeds(world, speeds[(second - 20) / 3]);
    }
    double distance = distance_from_maxwell((double *)speeds, SNAPSHOTS * DISCS, speed);
    print_message("energy %+.1e, √n D %.2f\n", reading(world, "energy") / energy - 1, distance);
    assert_at_most(distance, critical);
    assert_at_most(reading(world, "gap"), 3);

    act(world, "equalise");
    for (int i = 0; i < DISCS; i++) assert_near(vec_length(velocity(world, i)), speed, 1e-3);
    jg_world_free(world);
  }
}

static void an_inelastic_gas_cools(void **state) {
  (void)state;
  jg_world *world = open_scene("gas", NULL, 0);
  double energy = reading(world, "energy");
  apply_setting(world, (jg_setting){"restitution", 0.8});
  run_for(world, 10);
  assert_at_most(reading(world, "energy"), energy / 2);
  jg_world_free(world);
}

// ---- grid ----

// Each test is made of two discs, so the candidates of all discs add up to twice the tests.
static void the_candidates_shown_are_the_tests_made(void **state) {
  (void)state;
  const jg_setting changes[] = {{"cell", 2}, {"cell", 12}, {"method", .choice = "all-pairs"}};
  jg_world *world = SCENE_WITH("grid", {"count", 200});
  for (int change = 0; change < 3; change++) {
    run_for(world, 0.5);
    apply_setting(world, changes[change]);
    double candidates = 0;
    for (int i = 0; i < 200; i++) {
      assert_true(grab_at(world, jg_position(world, i)));
      candidates += reading(world, "candidates");
    }
    assert_near(candidates, 2 * reading(world, "tests"), 0);
  }
  assert_near(reading(world, "tests"), reading(world, "allPairs"), 0);
  assert_near(reading(world, "allPairs"), 200 * 199 / 2.0, 0);
  jg_world_free(world);
}

static void both_methods_give_the_same_motion(void **state) {
  (void)state;
  jg_world *quick = open_scene("grid", NULL, 0);
  jg_world *slow = SCENE_WITH("grid", {"method", .choice = "all-pairs"});
  run_for(quick, 1);
  run_for(slow, 1);
  assert_at_least(jg_part(quick, 0)->contacts.bounces, 50);
  for (int i = 0; i < jg_part(quick, 0)->particles.count; i++) {
    assert_at_most(vec_length(vec_sub(velocity(quick, i), velocity(slow, i))), 1e-4);
  }
  jg_world_free(quick);
  jg_world_free(slow);
}

static void twenty_thousand_discs_cost_no_more_tests_each(void **state) {
  (void)state;
  double each[2];
  for (int i = 0; i < 2; i++) {
    double count = i ? 20000 : 2000;
    jg_world *world = SCENE_WITH("grid", {"count", count});
    double energy = reading(world, "energy");
    run_for(world, 0.5);
    each[i] = reading(world, "tests") / count;
    assert_near(reading(world, "energy"), energy, 1e-4 * energy);
    assert_near(reading(world, "crowded"), 0, 0);
    assert_at_most(each[i], 6);
    jg_world_free(world);
  }
  assert_near(each[1] / each[0], 1, 0.1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_discs_obey_the_one_formula),
      cmocka_unit_test(the_cradle_passes_all_speed_to_the_last_disc_in_every_round),
      cmocka_unit_test(a_faster_disc_ahead_is_never_hit),
      cmocka_unit_test(pulling_a_disc_back_makes_it_faster),
      cmocka_unit_test(the_gas_keeps_its_energy_and_reaches_maxwell),
      cmocka_unit_test(an_inelastic_gas_cools),
      cmocka_unit_test(the_candidates_shown_are_the_tests_made),
      cmocka_unit_test(both_methods_give_the_same_motion),
      cmocka_unit_test(twenty_thousand_discs_cost_no_more_tests_each),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
