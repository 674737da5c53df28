// The jelly of the `material` figure survives every slider and every hand.
#include "worlds.h"

enum { SLIDERS = 6 };

static const char *const NAMES[SLIDERS] = {"stiffness", "viscosity", "tension",
                                           "density",   "damping",   "gravity"};

static const jg_param *slider(const jg_world *world, int index) {
  const jg_param *param = &jg_figure_of(world)->scene->params[index];
  assert_string_equal(param->name, NAMES[index]);
  return param;
}

// `along` is the thumb's place on the slider, from 0 to 1.
static void slide(jg_world *world, int index, double along) {
  const jg_param *param = slider(world, index);
  double value = param->flags & JG_LOG
                     ? param->min * jg_exp(along * jg_log(param->max / param->min))
                     : param->min + along * (param->max - param->min);
  apply_setting(world, (jg_setting){param->name, clamp(value, param->min, param->max)});
}

// Takes hold of one node after another, and yanks each about, into the walls and the floor too.
static void drag_roughly(jg_world *world, uint64_t *seed) {
  for (int hold = 0; hold < 2; hold++) {
    int node = (int)random_between(seed, 0, jg_part(world, 0)->particles.count);
    assert_true(grab_at(world, place(world, node)));
    for (int yank = 0; yank < 4; yank++) {
      drag_to(world, vec(random_between(seed, -2, 2), random_between(seed, -1, 2)));
      run_ticks(world, 8);
    }
    jg_world_release(world);
  }
}

static void expect_recovery(jg_world *world, uint64_t *seed) {
  drag_roughly(world, seed);
  run_for(world, 10);
  double area = reading(world, "area");
  double inverted = reading(world, "inverted");
  if (!(fabs(area - 100) <= 1) || inverted > 0) {
    for (int s = 0; s < SLIDERS; s++)
      print_error("%s %g ", NAMES[s], jg_figure_of(world)->params[s]);
    fail_msg("area is %g%%, with %g triangles inverted", area, inverted);
  }
  jg_world_free(world);
}

static void recovers_at_every_corner_of_the_sliders(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int corner = 0; corner < 1 << SLIDERS; corner++) {
    jg_world *world = open_scene("material", NULL, 0);
    for (int s = 0; s < SLIDERS; s++) slide(world, s, corner >> s & 1);
    expect_recovery(world, &seed);
  }
}

static void recovers_at_random_settings(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int n = 0; n < case_count(24, 200); n++) {
    jg_world *world = open_scene("material", NULL, 0);
    for (int s = 0; s < SLIDERS; s++) slide(world, s, jg_random(&seed));
    expect_recovery(world, &seed);
  }
}

static void has_wide_sliders_and_is_soft_at_the_low_end(void **state) {
  (void)state;
  jg_world *world = SCENE_WITH("material", {"stiffness", 50});
  assert_at_least(slider(world, 0)->max / slider(world, 0)->min, 100);
  assert_at_least(slider(world, 5)->max, 20);
  assert_near(setting_of(world, "gravity"), 9.81, 0);
  slide(world, 0, 0);
  run_for(world, 8);
  assert_at_most(reading(world, "height"), 75);
  assert_near(reading(world, "area"), 100, 1);
  jg_world_free(world);
}

static void expect_rest(jg_world *world) {
  assert_int_equal(jg_world_act(world, "squash", NULL, 0, NULL), JG_OK);
  run_for(world, 15);
  jg_vec centre = body_measures(world, 0).centre;
  for (int look = 0; look < 20; look++) {
    run_for(world, 0.25);
    assert_at_most(top_speed(world), 0.005);
  }
  assert_at_most(vec_length(vec_sub(body_measures(world, 0).centre, centre)), 0.001);
  jg_world_free(world);
}

static void comes_to_rest_at_the_default_and_each_preset(void **state) {
  (void)state;
  jg_world *world = open_scene("material", NULL, 0);
  const jg_preset *presets = jg_figure_of(world)->scene->presets;
  expect_rest(world);
  for (const jg_preset *preset = presets; preset->name; preset++) {
    world = open_scene("material", NULL, 0);
    for (const jg_setting *each = preset->settings; each->name; each++) apply_setting(world, *each);
    expect_rest(world);
  }
}

static void the_press_flattens_it_without_crushing_it(void **state) {
  (void)state;
  jg_world *world = open_scene("material", NULL, 0);
  run_for(world, 3);
  double standing = reading(world, "height");
  assert_int_equal(jg_world_act(world, "squash", NULL, 0, NULL), JG_OK);
  run_for(world, 0.4);
  assert_at_most(reading(world, "height"), 0.7 * standing);
  assert_near(reading(world, "area"), 100, 1);
  run_for(world, 5);
  assert_near(reading(world, "height"), standing, 2);
  jg_world_free(world);
}

static void a_slider_shows_the_value_in_force(void **state) {
  (void)state;
  jg_world *world = open_scene("material", NULL, 0);
  run_for(world, 0.5);
  for (int s = 0; s < SLIDERS; s++) slide(world, s, 0.75);
  apply_setting(world, (jg_setting){"stiffness", 50});
  assert_int_equal(jg_world_set(world, "stiffness", -3, NULL), JG_BAD_VALUE);
  run_for(world, 0.5);

  const jg_simulation *simulation = jg_part(world, 0);
  assert_near(setting_of(world, "stiffness"), 50, 0);
  for (int s = 0; s < simulation->springs.count; s++) {
    const jg_spring *spring = &simulation->springs.list[s];
    double share = spring->rest > 1.2 * simulation->springs.list[0].rest ? 0.7 : 1;
    assert_near(spring->stiffness, share * 50, 1e-4);
    assert_near(spring->damping, share * setting_of(world, "viscosity"), 1e-4);
  }
  const jg_jelly_def *jelly = &simulation->bodies.meshes[0].jelly;
  assert_near(reading(world, "mass") / (jelly->width * jelly->height), setting_of(world, "density"),
              1e-4);
  assert_near(jelly->tension, setting_of(world, "tension"), 0);
  assert_near(simulation->options.damping, setting_of(world, "damping"), 0);
  assert_near(simulation->options.gravity, setting_of(world, "gravity"), 0);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(has_wide_sliders_and_is_soft_at_the_low_end),
      cmocka_unit_test(comes_to_rest_at_the_default_and_each_preset),
      cmocka_unit_test(the_press_flattens_it_without_crushing_it),
      cmocka_unit_test(a_slider_shows_the_value_in_force),
      cmocka_unit_test(recovers_at_every_corner_of_the_sliders),
      cmocka_unit_test(recovers_at_random_settings),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
