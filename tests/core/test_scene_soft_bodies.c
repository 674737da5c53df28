// The figures on soft bodies do what the article says of them.
#include "intrusion.h"
#include "shaped.h"

static void press(jg_world *world, const char *action) {
  assert_int_equal(jg_world_act(world, action, NULL, 0, NULL), JG_OK);
}

// ---- playground ----

static void thrown_jellies_stay_whole_and_settle(void **state) {
  (void)state;
  jg_world *world = open_scene("playground", NULL, 0);
  uint64_t seed = 3;
  for (int n = 0; n < 9; n++) {
    assert_true(grab_at(world, body_measures(world, n % 3).centre));
    drag_to(world, vec(random_between(&seed, -3, 3), random_between(&seed, -1, 3)));
    run_ticks(world, 10);
    jg_world_release(world);
    run_ticks(world, 10);
  }
  press(world, "toss");
  assert_at_least(body_measures(world, 0).velocity.y, 3);
  run_for(world, 12);
  for (int m = 0; m < 3; m++) {
    const jg_jelly_def *jelly = &jg_part(world, 0)->bodies.meshes[m].jelly;
    assert_near(body_measures(world, m).area / (jelly->width * jelly->height), 1, 0.01);
    assert_int_equal(body_measures(world, m).inverted, 0);
  }
  assert_at_most(top_speed(world), 0.05);
  jg_world_free(world);
}

// ---- cloth ----

static void cloth_is_a_hundred_times_easier_to_compress(void **state) {
  (void)state;
  jg_world *world = open_scene("cloth", NULL, 0);
  const jg_simulation *simulation = jg_part(world, 0);
  for (int s = 0; s < simulation->springs.count; s++) {
    const jg_spring *spring = &simulation->springs.list[s];
    jg_vec span = vec_sub(place(world, spring->b), place(world, spring->a));
    assert_true(span.x == 0 || span.y == 0);
    assert_at_least(jg_spring_pull(spring, 0.01) / -jg_spring_pull(spring, -0.01), 100);
  }
  run_for(world, 3);
  assert_between(reading(world, "stretched"), 0.5, 5);
  jg_world_free(world);
}

static void cloth_leans_with_the_wind(void **state) {
  (void)state;
  for (int way = -1; way <= 1; way += 2) {
    jg_world *world = SCENE_WITH("cloth", {"wind", 4 * way});
    run_for(world, 1.5);
    assert_at_least(way * body_measures(world, 0).centre.x, 0.2);
    jg_world_free(world);
  }
}

static void what_is_cut_off_falls(void **state) {
  (void)state;
  jg_world *world = open_scene("cloth", NULL, 0);
  const jg_simulation *simulation = jg_part(world, 0);
  int ends = jg_world_springs(world, NULL, 0);
  assert_int_equal(jg_world_act(world, "cut", (double[]){-2, 1.25, 2, 1.25}, 4, NULL), JG_OK);
  assert_int_equal((ends - jg_world_springs(world, NULL, 0)) / 2,
                   simulation->bodies.meshes[0].columns);
  run_for(world, 1.5);
  int above = 0;
  for (int i = 0; i < simulation->particles.count; i++) {
    double y = place(world, i).y;
    assert_true(y > 1 || y < 0.2);
    above += y > 1;
  }
  assert_int_equal(above, 8 * simulation->bodies.meshes[0].columns);
  jg_world_free(world);
}

static void cloth_falls_with_its_last_pin_and_is_hung_up_again(void **state) {
  (void)state;
  jg_world *world = open_scene("cloth", NULL, 0);
  uint64_t hung = jg_world_hash(world);
  for (int pins = 5; pins > 0; pins--) {
    run_for(world, 0.2);
    assert_near(body_measures(world, 0).box.ymax, 2, 0.1);
    press(world, "unpin");
  }
  run_for(world, 1.5);
  assert_at_most(body_measures(world, 0).box.ymax, 0.2);
  press(world, "unpin");
  assert_true(jg_world_hash(world) == hung);
  jg_world_free(world);
}

static void cloth_blown_off_its_pins_lies_spread_on_the_floor(void **state) {
  (void)state;
  for (int wind = -6; wind <= 6; wind += 3) {
    for (int pause = 0; pause < 3; pause++) {
      jg_world *world = SCENE_WITH("cloth", {"wind", wind});
      run_for(world, 2);
      for (int pins = 5; pins > 0; pins--) {
        press(world, "unpin");
        run_for(world, 0.4 * pause);
      }
      run_for(world, 4);
      jg_box box = body_measures(world, 0).box;
      assert_at_least(box.xmax - box.xmin, 0.8);
      assert_between(box.ymax, 0.1, 0.2);
      jg_world_free(world);
    }
  }
}

// ---- jelly ----

// As a thumb would move the slider, in half a second.
static void slide_stiffness(jg_world *world, double to) {
  double from = setting_of(world, "stiffness");
  for (int k = 29; k >= 0; k--) {
    apply_setting(world, (jg_setting){"stiffness", to * jg_exp(jg_log(from / to) * k / 30)});
    run_ticks(world, 1);
  }
  run_for(world, 2);
}

// The figure, with both jellies dropped at that spin. Writes the one that keeps its area.
static jg_world *jellies_spinning_at(double spin, jg_body *kept) {
  jg_world *world = open_scene("jelly", NULL, 0);
  jg_body jellies[2];
  assert_int_equal(jg_world_bodies(world, jellies, 2), 2);
  for (int k = 0; k < 2; k++) {
    jg_vec centre = state_of_body(world, jellies[k]).centre;
    set_moving(world, jellies[k], vec_scale(vec_right(centre), spin), spin);
  }
  *kept = jellies[1];
  return world;
}

static double top_of(const jg_world *world, jg_body jelly) {
  double top = 0;
  for (int i = 0; i < jelly.count; i++) top = greater(top, place(world, jelly.first + i).y);
  return top;
}

// How it folds is chaotic, so only that it stays folded is asked, and not how much of it does.
static bool stays_folded(double spin) {
  jg_body kept;
  jg_world *world = jellies_spinning_at(spin, &kept);
  double firm = setting_of(world, "stiffness");
  run_for(world, 3);
  assert_at_least(reading(world, "areaSprings"), 90);
  assert_near(reading(world, "inverted"), 0, 0);
  double height = top_of(world, kept);

  slide_stiffness(world, 30);
  double soft = reading(world, "areaSprings");
  assert_near(reading(world, "areaKept"), 100, 1);
  assert_at_least(top_of(world, kept), 0.6 * height);

  slide_stiffness(world, firm);
  print_message("spin %.2f: %.0f%% of its area when soft, then %.0f%% with %g inside out\n", spin,
                soft, reading(world, "areaSprings"), reading(world, "inverted"));
  assert_at_most(soft, 50);
  bool folded = reading(world, "inverted") > 0;
  assert_near(reading(world, "areaKept"), 100, 1);
  assert_near(top_of(world, kept), height, 0.03);
  jg_world_free(world);
  return folded;
}

static void springs_fold_for_good_while_area_stands(void **state) {
  (void)state;
  int count = case_count(5, 41), got_up = 0;
  for (int k = 0; k < count; k++) got_up += !stays_folded(-1 + 2.0 * k / (count - 1));
  assert_int_equal(got_up, 0);
}

static void the_cubic_term_puts_off_the_collapse(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("jelly", {"cubic", 100000});
  run_for(world, 2);
  slide_stiffness(world, 60);
  assert_at_least(reading(world, "areaSprings"), 75);
  jg_world_free(world);
}

static void without_diagonals_the_lattice_cannot_stand(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("jelly", {"diagonals", .choice = "off"});
  run_for(world, 3);
  assert_near(reading(world, "areaSprings"), 0, 25);
  assert_near(reading(world, "areaKept"), 100, 1);
  apply_setting(world, (jg_setting){"diagonals", .choice = "on"});
  run_for(world, 3);
  assert_at_least(reading(world, "areaSprings"), 90);
  jg_world_free(world);
}

// ---- drop ----

static void expect_rounding(jg_world *world, double area) {
  assert_at_most(reading(world, "roundness"), 0.8);
  for (int tick = 0; tick < 300; tick++) {
    run_ticks(world, 1);
    assert_near(reading(world, "area") / area, 1, 0.01);
  }
  assert_between(reading(world, "roundness"), 0.97, 1);
}

static void a_drop_rounds_at_constant_area(void **state) {
  (void)state;
  jg_world *world = open_scene("drop", NULL, 0);
  double area = reading(world, "area");
  expect_rounding(world, area);
  assert_true(grab_at(world, vec(0.45, 0)));
  for (int k = 1; k <= 20; k++) {
    drag_to(world, vec(0.45 + 0.05 * k, 0));
    run_ticks(world, 1);
  }
  jg_world_release(world);
  expect_rounding(world, area);
  jg_world_free(world);
}

static void without_tension_it_does_not(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("drop", {"tension", 0});
  run_for(world, 5);
  assert_at_most(reading(world, "roundness"), 0.85);
  jg_world_free(world);
}

// ---- fem ----

static double error_of(const jg_world *world, const char *sag) {
  return fabs(reading(world, sag) / reading(world, "sagTheory") - 1);
}

static void elements_close_in_on_beam_theory_ahead_of_springs(void **state) {
  (void)state;
  double coarser = INFINITY;
  for (int cells = 1; cells <= 8; cells *= 2) {
    jg_world *world = SCENE_WITH("fem", {"resolution", cells});
    run_for(world, 2.5);
    assert_at_most(error_of(world, "sagFem"), 0.7 * coarser);
    coarser = error_of(world, "sagFem");
    assert_at_least(error_of(world, "sagSprings"), coarser);
    jg_world_free(world);
  }
  assert_at_most(coarser, 0.05);
}

static void the_default_beam_follows_theory_for_any_material(void **state) {
  (void)state;
  jg_world *world = open_scene("fem", NULL, 0);
  // δ = 3 ρ g L⁴ / (2 E H²)
  double expected = 1.5 * 10 * 9.81 * pow(1.8, 4) / (setting_of(world, "young") * 0.3 * 0.3);
  assert_near(reading(world, "sagTheory"), expected, 1e-9);
  run_for(world, 2.5);
  assert_at_most(error_of(world, "sagFem"), 0.1);
  apply_setting(world, (jg_setting){"young", 200000});
  apply_setting(world, (jg_setting){"poisson", 0.1});
  run_for(world, 2.5);
  assert_at_most(error_of(world, "sagFem"), 0.1);

  // At the wall, the bottom is compressed and the top stretched.
  const jg_drawing *drawing = drawing_of(world);
  const jg_mark *mark = last_mark(drawing, JG_MARK_TRIANGLES, "stress", JG_HEAT);
  const float *heat = drawing->numbers + mark->first + 6;
  int row = mark->count / (int)setting_of(world, "resolution");
  assert_at_most(heat[0] + heat[7], -1);
  assert_at_least(heat[mark->count - row] + heat[mark->count - row + 7], 1);
  jg_world_free(world);
}

static void only_the_elements_take_the_poisson_ratio_asked_for(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("fem", {"poisson", 0});
  run_for(world, 2);
  double of_lattice = reading(world, "poissonSprings");
  assert_near(of_lattice, 0.7 / 1.7, 0.02);
  assert_near(reading(world, "poissonFem"), 0, 0.02);
  apply_setting(world, (jg_setting){"poisson", 0.45});
  run_for(world, 2.5);
  assert_near(reading(world, "poissonSprings"), of_lattice, 0.01);
  assert_near(reading(world, "poissonFem"), 0.45, 0.02);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(thrown_jellies_stay_whole_and_settle),
      cmocka_unit_test(cloth_is_a_hundred_times_easier_to_compress),
      cmocka_unit_test(cloth_leans_with_the_wind),
      cmocka_unit_test(cloth_blown_off_its_pins_lies_spread_on_the_floor),
      cmocka_unit_test(what_is_cut_off_falls),
      cmocka_unit_test(cloth_falls_with_its_last_pin_and_is_hung_up_again),
      cmocka_unit_test(springs_fold_for_good_while_area_stands),
      cmocka_unit_test(the_cubic_term_puts_off_the_collapse),
      cmocka_unit_test(without_diagonals_the_lattice_cannot_stand),
      cmocka_unit_test(a_drop_rounds_at_constant_area),
      cmocka_unit_test(without_tension_it_does_not),
      cmocka_unit_test(elements_close_in_on_beam_theory_ahead_of_springs),
      cmocka_unit_test(the_default_beam_follows_theory_for_any_material),
      cmocka_unit_test(only_the_elements_take_the_poisson_ratio_asked_for),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
