// What a single spring does: its tension, going slack, snapping, and being retuned.
#include "threads.h"

static const double G = 9.81;

// Hangs a mass 1 m below a pin, as particle 1.
static void hang(jg_world *world, double mass, jg_spring_def spring) {
  spring.a = add_particle(world, (jg_particle_def){.pinned = true});
  spring.b = add_particle(world, (jg_particle_def){.y = -1, .mass = mass});
  if (spring.rest == 0) spring.rest = 1;
  add_spring(world, spring);
}

static bool runs_rigid(jg_solver solver) {
  return solver == JG_XPBD || solver == JG_PBD || solver == JG_VELOCITY_VERLET;
}

// Soft springs are swept or run as forces, and stiff ones are chained.
static const double STIFFNESSES[] = {300, 1e5, INFINITY};

// Whatever the method, the impulse of the spring is what the mass gains beyond its weight's.
static void tension_is_the_mean_pull_over_the_tick(void **state) {
  (void)state;
  for (int k = 0; k < 3; k++) {
    EACH_SOLVER(solver) {
      if ((k == 2 && !runs_rigid(solver)) || (k == 1 && !jg_projects(solver))) continue;
      jg_world *world = world_with(solver, 0);
      hang(world, 2, (jg_spring_def){.stiffness = STIFFNESSES[k], .cubic = 500, .damping = 8});
      assert_near(tension(world, 0), 0, 0);
      for (int tick = 0; tick < 30; tick++) {
        double before = velocity(world, 1).y;
        run_ticks(world, 1);
        assert_near(tension(world, 0), 2 * (G + (velocity(world, 1).y - before) * 60), 0.05);
      }
      jg_world_free(world);
    }
  }
}

static void a_slack_spring_pulls_and_never_pushes(void **state) {
  (void)state;
  for (int k = 0; k < 3; k++) {
    EACH_SOLVER(solver) {
      if (k == 2 && !runs_rigid(solver)) continue;
      jg_world *world = world_with(solver, 0);
      double stiffness = STIFFNESSES[k];
      hang(world, 1, (jg_spring_def){0, 0, stiffness, 1000, k ? 400 : 30, .slack = true});
      put(world, 1, vec(0, -0.99), vec(0, 3));
      run_for(world, 0.3);
      assert_near(velocity(world, 1).y, 3 - 0.3 * G, 1e-4);
      assert_near(jg_measure_energy(world).elastic, 0, 0);
      for (int tick = 0; tick < 150; tick++) {
        run_ticks(world, 1);
        assert_at_least(tension(world, 0), -1e-3);
      }
      assert_near(tension(world, 0), G, 0.05);
      if (solver != JG_PBD)
        assert_near(-place(world, 1).y - 1, G / stiffness, 0.02 * G / stiffness + 1e-6);
      jg_world_free(world);
    }
  }
}

// Let go from above the horizontal at this angle, a bob falls freely until its string is taut, at
// the same angle below. There it loses its speed along the string, and keeps the rest.
static void a_string_that_comes_taut_takes_only_the_speed_along_it(void **state) {
  (void)state;
  for (int k = 0; k < 2; k++) {
    jg_world *world = world_with(k ? JG_VELOCITY_VERLET : JG_XPBD, 0);
    hang(world, 1, (jg_spring_def){.stiffness = INFINITY, .slack = true});
    put(world, 1, vec(cos(0.5), sin(0.5)), vec(0, 0));
    run_for(world, 0.7);
    double expected = G * sin(0.5) * (2 * cos(0.5) * cos(0.5) - 1);
    assert_near(reading(world, "energy"), expected, 0.01 * G);
    jg_world_free(world);
  }
}

// Turns gravity up slowly, past `from`, until something snaps, and returns it.
static double gravity_at_snap(jg_world *world, double from) {
  int whole = whole_springs(world);
  for (int step = 1; step <= 400; step++) {
    double gravity = from * lesser(step / 60.0, 1) * (1 + 0.0002 * greater(step - 120, 0));
    assert_int_equal(jg_world_set(world, "gravity", gravity, NULL), JG_OK);
    run_ticks(world, 1);
    if (whole_springs(world) < whole) return gravity;
  }
  return INFINITY;
}

static void a_spring_snaps_at_its_strength(void **state) {
  (void)state;
  for (int k = 0; k < 3; k++) {
    EACH_SOLVER(solver) {
      if ((k == 2 && !runs_rigid(solver)) || (k == 1 && solver == JG_EULER)) continue;
      jg_world *world = world_with(solver, 15);
      hang(world, 2, (jg_spring_def){.stiffness = STIFFNESSES[k], .strength = 20});
      assert_near(2 * gravity_at_snap(world, 9.8) / 20, 1, 0.005);
      assert_true(spring_state(world, 0).broken);
      assert_near(jg_measure_energy(world).elastic, 0, 0);
      run_for(world, 1);
      assert_near(velocity(world, 1).y, -10.0 / 15, 0.02);
      jg_world_free(world);
    }
  }
}

static void a_rope_snaps_once_where_it_pulls_hardest(void **state) {
  (void)state;
  for (int k = 1; k < 3; k++) {
    jg_world *world = world_with(JG_XPBD, 15);
    jg_rope_def def = rope_between(vec(0, 0), vec(0, -2), 20);
    def.stiffness = STIFFNESSES[k];
    def.strength = 500;
    add_rope(world, def);
    jg_set_mass(world, 20, 48.1);
    assert_near(50 * gravity_at_snap(world, 9.8) / 500, 1, 0.005);
    run_for(world, 1);
    assert_true(spring_state(world, 0).broken);
    assert_int_equal(whole_springs(world), 19);
    jg_world_free(world);
  }
}

static void a_weak_thread_does_not_stop_what_snaps_it(void **state) {
  (void)state;
  for (int k = 0; k < 3; k++) {
    jg_world *world = make_world(weightless(JG_XPBD));
    hang(world, 1, (jg_spring_def){.stiffness = STIFFNESSES[k], .strength = 1});
    put(world, 1, vec(0, -1), vec(0, -10));
    run_ticks(world, 2);
    assert_true(spring_state(world, 0).broken);
    assert_near(velocity(world, 1).y, -10, 0.05);
    jg_world_free(world);
  }
}

static jg_cloth_def cloth_of(int columns, int rows) {
  jg_cloth_def def = jg_default_cloth();
  def.columns = columns;
  def.rows = rows;
  return def;
}

static void a_cloth_tears_at_its_strength(void **state) {
  (void)state;
  for (int k = 1; k < 3; k++) {
    jg_world *world = world_with(JG_XPBD, 15);
    jg_cloth_def def = cloth_of(7, 6);
    def.stiffness = STIFFNESSES[k];
    def.strength = 50;
    add_cloth(world, def);
    assert_near(5 * gravity_at_snap(world, 9.8) / 50, 1, 0.005);
    run_for(world, 1);
    assert_at_most(place(world, 7).y, -0.5);
    assert_int_equal(jg_world_triangles(world, NULL, 0), 3 * 2 * 6 * 4);
    jg_world_free(world);
  }
}

static void a_cloth_cut_in_two_has_no_triangle_across_the_cut(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int trial = 0; trial < 50; trial++) {
    jg_world *world = world_with(JG_XPBD, 0);
    add_cloth(world, cloth_of(2 + trial % 7, 2 + trial % 5));
    uint32_t before[3 * 2 * 7 * 5], after[3 * 2 * 7 * 5];
    int count = jg_world_triangles(world, before, 210), kept = 0;
    jg_vec through = {random_between(&seed, 0, 0.1), -random_between(&seed, 0, 0.1)};
    jg_vec along = jg_direction(random_between(&seed, 0, JG_PI));
    sever(world, vec_move(through, along, -2), vec_move(through, along, 2));
    int left = jg_world_triangles(world, after, 210);
    for (int t = 0; t < count; t += 3) {
      int above = 0;
      for (int k = 0; k < 3; k++) {
        above += vec_cross(along, vec_sub(place(world, (int)before[t + k]), through)) > 0;
      }
      if (above % 3 != 0) continue;
      assert_memory_equal(before + t, after + kept, 3 * sizeof *before);
      kept += 3;
    }
    assert_int_equal(left, kept);
    jg_world_free(world);
  }
}

static void severing_keeps_indices_and_spares_jellies(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 10);
  hang(world, 1, (jg_spring_def){.stiffness = 100});
  add_spring(world, (jg_spring_def){0, add_particle(world, (jg_particle_def){.y = -0.2}), 500,
                                    .rest = 0.2});
  add_jelly(world, square_jelly(1, -1, 1, 4));
  assert_int_equal(sever(world, vec(-1, -0.5), vec(3, -0.5)), 1);
  run_for(world, 2);
  assert_true(spring_state(world, 0).broken);
  assert_near(tension(world, 1), G, 0.01);
  jg_world_free(world);
}

static void a_winch_lifts_a_load_by_shortening_a_rigid_spring(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 0);
  hang(world, 10, (jg_spring_def){.stiffness = 100});
  jg_spring_state spring = {.stiffness = INFINITY, .rest = 1};
  for (int tick = 0; tick < 60; tick++) {
    spring.rest -= 0.005;
    assert_int_equal(jg_world_set_spring(world, 0, &spring, NULL), JG_OK);
    run_ticks(world, 1);
    assert_near(place(world, 1).y, -spring.rest, 1e-4);
    assert_near(tension(world, 0), 10 * G, 0.1);
  }
  jg_world_free(world);
}

static void a_bad_change_to_a_spring_is_refused(void **state) {
  (void)state;
  jg_world *world = world_with(JG_RK4, 0);
  hang(world, 1, (jg_spring_def){.stiffness = 100});
  add_cloth(world, cloth_of(2, 2));
  jg_error error;
  jg_spring_state good = spring_state(world, 0), rigid = {INFINITY}, negative = {1, 0, -1};
  assert_refused(jg_world_set_spring(world, 0, &rigid, &error), &error, JG_UNSUPPORTED, "rigid");
  assert_refused(jg_world_set_spring(world, 0, &negative, &error), &error, JG_BAD_VALUE, "rest");
  assert_refused(jg_world_set_spring(world, 1, &good, &error), &error, JG_BAD_VALUE, "body");
  assert_refused(jg_world_get_spring(world, 5, &good, &error), &error, JG_BAD_VALUE, "index");
  assert_refused(jg_world_get_spring(world, -1, &good, &error), &error, JG_BAD_VALUE, "index");
  assert_near(spring_state(world, 0).stiffness, 100, 0);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tension_is_the_mean_pull_over_the_tick),
      cmocka_unit_test(a_slack_spring_pulls_and_never_pushes),
      cmocka_unit_test(a_string_that_comes_taut_takes_only_the_speed_along_it),
      cmocka_unit_test(a_spring_snaps_at_its_strength),
      cmocka_unit_test(a_rope_snaps_once_where_it_pulls_hardest),
      cmocka_unit_test(a_weak_thread_does_not_stop_what_snaps_it),
      cmocka_unit_test(a_cloth_tears_at_its_strength),
      cmocka_unit_test(a_cloth_cut_in_two_has_no_triangle_across_the_cut),
      cmocka_unit_test(severing_keeps_indices_and_spares_jellies),
      cmocka_unit_test(a_winch_lifts_a_load_by_shortening_a_rigid_spring),
      cmocka_unit_test(a_bad_change_to_a_spring_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
