// Networks of springs: the batched kernels against brute force, and cloth.
#include "worlds.h"

enum { PARTICLES = 120 };

// Runs, chains, hubs, repeats and strays, in any order.
static jg_spring_def random_spring(uint64_t *seed) {
  const int offsets[] = {1, 1, 2, 4, 7, 11};
  int a = (int)random_between(seed, 0, PARTICLES - 11);
  int kind = (int)random_between(seed, 0, 8);
  int b = kind < 6 ? a + offsets[kind] : PARTICLES - 1 - (kind == 7 ? a % 9 : 0);
  bool flip = jg_random(seed) < 0.5;
  return (jg_spring_def){flip ? a : b,
                         flip ? b : a,
                         random_between(seed, 0, 50),
                         random_between(seed, 0, 5),
                         random_between(seed, 0, 2),
                         random_between(seed, 0, 1)};
}

static void batched_forces_equal_a_plain_sum(void **state) {
  (void)state;
  uint64_t seed = 7;
  for (int trial = 0; trial < 40; trial++) {
    jg_world_def options = weightless(JG_EULER);
    options.substeps = 1;
    jg_world *world = make_world(options);
    jg_vec expected[PARTICLES];
    for (int i = 0; i < PARTICLES; i++) {
      add_particle(world, (jg_particle_def){jg_random(&seed), jg_random(&seed), jg_random(&seed),
                                            jg_random(&seed), 1 + i % 3});
      expected[i] = velocity(world, i);
    }
    for (int s = 0; s < 1 + 25 * trial; s++) {
      jg_spring_def def = random_spring(&seed);
      add_spring(world, def);
      jg_vec span = vec_sub(place(world, def.b), place(world, def.a)), unit = vec_unit(span);
      double dx = vec_length(span) - def.rest;
      double rate = vec_dot(vec_sub(velocity(world, def.b), velocity(world, def.a)), unit);
      double impulse = (def.stiffness * dx + def.cubic * dx * dx * dx + def.damping * rate) / 60;
      expected[def.a] = vec_move(expected[def.a], unit, impulse / (1 + def.a % 3));
      expected[def.b] = vec_move(expected[def.b], unit, -impulse / (1 + def.b % 3));
    }
    run_ticks(world, 1);
    for (int i = 0; i < PARTICLES; i++) {
      assert_at_most(vec_length(vec_sub(velocity(world, i), expected[i])), 1e-5);
    }
    jg_world_free(world);
  }
}

static void a_chain_sags_as_hooke_says_at_the_default_substeps(void **state) {
  (void)state;
  jg_world_def options = jg_default_world();
  options.damping = 10;
  jg_world *world = make_world(options);
  for (int i = 0; i <= 10; i++) {
    add_particle(world, (jg_particle_def){.y = -0.1 * i, .mass = 0.1, .pinned = i == 0});
    if (i > 0) add_spring(world, (jg_spring_def){i - 1, i, 2000, .rest = JG_AUTO});
  }
  run_for(world, 4);
  assert_near((-place(world, 10).y - 1) / (55 * 0.1 * 9.81 / 2000), 1, 0.05);
  jg_world_free(world);
}

static void a_rigid_pendulum_keeps_its_length_and_period(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_particle(world, (jg_particle_def){.pinned = true});
  add_particle(world, (jg_particle_def){sin(0.05), -cos(0.05)});
  add_spring(world, (jg_spring_def){0, 1, INFINITY, .rest = JG_AUTO});
  run_for(world, 2.5);
  assert_near(vec_length(place(world, 1)), 1, 1e-6);
  assert_near(place(world, 1).x, 0.05 * cos(2.5 * sqrt(9.81)), 3e-4);
  jg_world_free(world);
}

static jg_cloth_def cloth_of(int side, jg_pin pins) {
  jg_cloth_def def = jg_default_cloth();
  def.columns = def.rows = side;
  def.pin = pins;
  return def;
}

// Over 30 frames of the second and third seconds, since the cloth is still bouncing.
static void a_rigid_64_by_64_cloth_barely_stretches(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_cloth_def def = cloth_of(64, JG_PIN_TOP);
  def.y = 5;
  def.spacing = 0.05;
  def.mass = 0.01;
  def.stiffness = def.compression = INFINITY;
  add_cloth(world, def);
  const jg_simulation *simulation = jg_part(world, 0);
  double sum = 0, most = 0;
  run_ticks(world, 60);
  for (int frame = 0; frame < 30; frame++) {
    run_ticks(world, 4);
    for (int s = 0; s < simulation->springs.count; s++) {
      double stretch =
          fabs(jg_spring_stretch(&simulation->springs.list[s], &simulation->particles)) / 0.05;
      sum += stretch;
      most = greater(most, stretch);
    }
  }
  double mean = sum / 30 / (simulation->springs.count - 63); // less those between two pins
  print_message("stretch %.2f%%, at most %.2f%%\n", 100 * mean, 100 * most);
  assert_at_most(mean, 0.005);
  assert_at_most(most, 0.05);
  assert_at_most(setting_of(world, "substeps"), 9);
  jg_world_free(world);
}

// Its stays carry most of the load, and a cut takes them too.
static void a_rigid_cloth_carries_its_weight_until_it_is_cut(void **state) {
  (void)state;
  jg_world_def options = jg_default_world();
  options.damping = 20;
  jg_world *world = make_world(options);
  jg_cloth_def def = cloth_of(22, JG_PIN_TOP);
  def.stiffness = INFINITY;
  add_cloth(world, def);
  run_for(world, 1);
  for (int row = 0; row < 21; row++) {
    jg_spring_state down; // from the first node of that row
    assert_int_equal(jg_world_get_spring(world, 43 * row + 1, &down, NULL), JG_OK);
    assert_near(down.tension / ((21 - row) * 9.81), 1, 0.01);
  }
  sever(world, vec(-1, -1.15), vec(3, -1.15));
  run_for(world, 1);
  for (int column = 0; column < 22; column++) {
    assert_near(velocity(world, 12 * 22 + column).y, -9.81 / 20, 0.02);
  }
  jg_world_free(world);
}

static void cloth_has_one_stiffness_stretched_and_another_compressed(void **state) {
  (void)state;
  for (int sign = -1; sign <= 1; sign += 2) {
    jg_world_def options = jg_default_world();
    options.gravity = sign;
    options.damping = 20;
    jg_world *world = make_world(options);
    jg_cloth_def def = cloth_of(2, JG_PIN_TOP);
    def.compression = 200;
    jg_body body = add_cloth(world, def);
    set_material(world, body, "stiffness", 5000);
    run_for(world, 2);
    assert_near((-place(world, 2).y - 0.1) * (sign > 0 ? 5000 : -200), 1, 0.01);
    jg_world_free(world);
  }
}

static void cloth_is_pinned_as_asked_and_tiled_anticlockwise(void **state) {
  (void)state;
  const int expected[] = {[JG_PIN_TOP] = 5, [JG_PIN_CORNERS] = 2, [JG_PIN_NONE] = 0};
  for (jg_pin pins = JG_PIN_TOP; pins <= JG_PIN_NONE; pins++) {
    jg_world *world = make_world(jg_default_world());
    add_cloth(world, cloth_of(5, pins));
    assert_int_equal(jg_world_springs(world, NULL, 0), 2 * 40);
    assert_near(body_measures(world, 0).area, 0.16, 1e-6);
    assert_int_equal(body_measures(world, 0).inverted, 0);
    int count = 0;
    for (int i = 0; i < 25; i++) count += jg_is_pinned(world, i);
    assert_int_equal(count, expected[pins]);
    jg_world_free(world);
  }
}

static void what_is_cut_off_falls_freely(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_cloth(world, cloth_of(9, JG_PIN_TOP));
  run_ticks(world, 1);
  assert_int_equal(sever(world, vec(-1, -0.45), vec(2, -0.45)), 9);
  run_for(world, 1);
  assert_near(place(world, 4 * 9).y, -0.4, 0.01);
  assert_near(place(world, 8 * 9).y, -0.8 - 9.81 / 2, 0.2);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(batched_forces_equal_a_plain_sum),
      cmocka_unit_test(a_chain_sags_as_hooke_says_at_the_default_substeps),
      cmocka_unit_test(a_rigid_pendulum_keeps_its_length_and_period),
      cmocka_unit_test(a_rigid_64_by_64_cloth_barely_stretches),
      cmocka_unit_test(a_rigid_cloth_carries_its_weight_until_it_is_cut),
      cmocka_unit_test(cloth_has_one_stiffness_stretched_and_another_compressed),
      cmocka_unit_test(cloth_is_pinned_as_asked_and_tiled_anticlockwise),
      cmocka_unit_test(what_is_cut_off_falls_freely),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
