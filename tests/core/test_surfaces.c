// Friction, restitution and gravity of each thing's own.
#include "surfaces.h"

static const double G = 9.81;
static const jg_box FLOOR = {-50, -1, 50, 0};

static jg_world *world_under(jg_solver solver) {
  jg_world_def def = jg_default_world();
  def.solver = solver;
  return make_world(def);
}

static jg_particle_state state_of(const jg_world *world, int index) {
  jg_particle_state is;
  assert_int_equal(jg_world_get_particle(world, index, &is, NULL), JG_OK);
  return is;
}

static void set_state(jg_world *world, int index, jg_particle_state is) {
  assert_int_equal(jg_world_set_particle(world, index, &is, NULL), JG_OK);
}

// ---- Friction ----

static double slowing_of(jg_world *world, jg_thing it) {
  run_for(world, 1);
  throw_sample(world, it, vec(4, 0));
  run_for(world, 0.5);
  double before = state_of_sample(world, it).velocity.x;
  run_for(world, 0.5);
  return (before - state_of_sample(world, it).velocity.x) / 0.5;
}

static void a_pair_slides_by_the_geometric_mean_of_its_frictions(void **state) {
  (void)state;
  const double frictions[][2] = {{0.4, 0.1}, {0.01, 1}, {0, 1}, {0.05, -1}, {-1, 0.05}};
  EACH_SAMPLE(kind, A_POINT, A_SOLID) {
    for (int k = 0; k < 5; k++) {
      double own = frictions[k][0], other = frictions[k][1];
      jg_world *world = world_under(JG_AUTO_SOLVER);
      add_shelf(world, FLOOR, (jg_obstacle_def){.surface = {other >= 0, .friction = other}});
      jg_thing it = add_sample(world, (sample_def){kind, .surface = {own >= 0, .friction = own}});
      double mu = sqrt((own < 0 ? 0.3 : own) * (other < 0 ? 0.3 : other));
      assert_near(slowing_of(world, it), mu * G, 0.02 * mu * G + 1e-3);
      jg_world_free(world);
    }
  }
}

static void every_solver_follows_a_friction_of_its_own(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world *world = world_under(solver);
    add_shelf(world, FLOOR, (jg_obstacle_def){.surface = ROUGH(0.1)});
    jg_thing it = add_sample(world, (sample_def){A_DISC, .surface = ROUGH(0.4)});
    assert_near(slowing_of(world, it), 0.2 * G, 0.02);
    jg_world_free(world);
  }
}

// It starts 20° from the top, and holds where the friction is over tan 20° = 0.36.
static void each_disc_holds_on_another_by_their_own_friction(void **state) {
  (void)state;
  jg_world *world = world_under(JG_AUTO_SOLVER);
  jg_vec up = {sin(JG_PI / 9), cos(JG_PI / 9)};
  for (int k = 0; k < 8; k++) {
    add_particle(world, (jg_particle_def){5 * k, .radius = 1, .pinned = true, .surface = ROUGH(1)});
    add_particle(world, (jg_particle_def){5 * k + 1.1 * up.x, 1.1 * up.y, .radius = 0.1,
                                          .surface = ROUGH(k % 2 ? 0.15 : 0.11)});
  }
  run_for(world, 3);
  for (int k = 0; k < 8; k++) assert_int_equal(place(world, 2 * k + 1).y > 1, k % 2);
  jg_world_free(world);
}

// ---- Restitution ----

// Drops it from `height`, and returns the share of that to which it comes back.
static double rebound_of(jg_world *world, sample_def def, double height) {
  def.foot.y += height;
  jg_thing it = add_sample(world, def);
  double start = state_of_sample(world, it).centre.y, top = -INFINITY;
  run_for(world, sqrt(2 * height / G));
  for (int tick = 0; tick < 100 * sqrt(2 * height / G) + 20; tick++) {
    run_ticks(world, 1);
    top = greater(top, state_of_sample(world, it).centre.y);
  }
  jg_world_free(world);
  return 1 - (start - top) / height;
}

static void everything_bounces_by_the_greater_restitution(void **state) {
  (void)state;
  const double restitutions[][2] = {{0.6, -1}, {-1, 0.8}, {0.9, 0.2}, {0, 0.7}, {1, 1}};
  EACH_SAMPLE(kind, A_POINT, A_SOLID) {
    for (int k = 0; k < 15 && kind != A_CLOTH; k++) {
      double own = restitutions[k / 3][0], other = restitutions[k / 3][1], e = greater(own, other);
      jg_world *world = world_under(JG_AUTO_SOLVER);
      add_shelf(world, FLOOR, (jg_obstacle_def){.surface = {false, other >= 0, 0, other}});
      sample_def def = {kind, .mass = pow(10, k % 3 - 1), .surface = {false, own >= 0, 0, own}};
      assert_near(rebound_of(world, def, 1 + k % 3), e * e, 0.03);
    }
  }
}

// The rest of it follows by its threads.
static void the_hem_of_a_cloth_bounces(void **state) {
  (void)state;
  for (int k = 0; k < 8; k++) {
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-5, 0, 5, 9}));
    jg_cloth_def def = jg_default_cloth();
    double height = 1 + 0.3 * k, e = 0.5 + 0.06 * k;
    def.y = height + 0.5;
    def.columns = def.rows = 6;
    def.pin = JG_PIN_NONE;
    def.solid = k % 2;
    def.surface = BOUNCY(e);
    add_cloth(world, def);
    while (velocity(world, 35).y <= 0) run_ticks(world, 1);
    assert_near(velocity(world, 35).y / sqrt(2 * G * height), e, 0.03);
    jg_world_free(world);
  }
}

static void the_worlds_restitution_leaves_soft_bodies_alone(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_JELLY, A_CLOTH) {
    double heights[2];
    for (int e = 0; e < 2; e++) {
      jg_world_def def = walled(jg_default_world(), (jg_box){-5, 0, 5, 9});
      def.restitution = e;
      heights[e] = rebound_of(make_world(def), (sample_def){kind}, 1);
    }
    assert_near(heights[1], heights[0], 0);
  }
}

static void free_things_part_by_their_restitution_and_keep_their_momentum(void **state) {
  (void)state;
  const sample_kind kinds[] = {A_DISC, A_JELLY, A_SOLID};
  for (int k = 0; k < case_count(54, 360); k++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    double mass = k % 18 < 9 ? 1 : 5;
    jg_thing a = add_sample(world, (sample_def){kinds[k % 3], .surface = BOUNCY(0.8)});
    jg_thing b =
        add_sample(world, (sample_def){kinds[k / 3 % 3], {0, 1 + 0.0007 * k}, .mass = mass});
    throw_sample(world, a, vec(0, 2));
    run_for(world, 1.5);
    jg_body_state of_a = state_of_sample(world, a), of_b = state_of_sample(world, b);
    assert_near(of_b.velocity.y - of_a.velocity.y, 0.8 * 2, 0.05);
    assert_near(of_a.velocity.y + mass * of_b.velocity.y, 2, 1e-3);
    jg_world_free(world);
  }
}

static void bouncy_bodies_that_tumble_gain_no_energy_and_come_to_rest(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int k = 0; k < case_count(9, 90); k++) {
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-1.5, 0, 1.5, 9}));
    sample_def def = {A_JELLY + k % 3, {0, 1}, .surface = BOUNCY(random_between(&seed, 0.3, 0.9))};
    jg_body body = add_sample(world, def).body;
    jg_world_push(world, body, random_between(&seed, -4, 4), 0, random_between(&seed, -0.2, 0.2),
                  NULL);
    double start = reading(world, "energy");
    for (int tick = 0; tick < 60 * 60 && !state_of_body(world, body).asleep; tick++) {
      run_ticks(world, 1);
      assert_at_most(reading(world, "energy"), 1.01 * start);
    }
    assert_true(state_of_body(world, body).asleep);
    jg_world_free(world);
  }
}

// ---- Gravity ----

static void everything_falls_by_its_own_gravity_and_keeps_its_energy(void **state) {
  (void)state;
  const double scales[] = {0, 0.25, 3, -1};
  EACH_SAMPLE(kind, A_POINT, A_SOLID) {
    jg_world *world = world_under(JG_AUTO_SOLVER);
    jg_thing all[4];
    double start[4];
    for (int k = 0; k < 4; k++) {
      all[k] = add_sample(world, (sample_def){kind, {3 * k}, .gravity_scale = {true, scales[k]}});
      start[k] = state_of_sample(world, all[k]).centre.y;
    }
    double energy = reading(world, "energy");
    run_for(world, 1);
    for (int k = 0; k < 4; k++)
      assert_near(state_of_sample(world, all[k]).centre.y - start[k], -scales[k] * G / 2, 2e-3);
    assert_near(reading(world, "energy"), energy, 0.1);
    jg_world_free(world);
  }
}

static void every_solver_scales_gravity(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world *world = world_under(solver);
    add_particle(world, (jg_particle_def){.gravity_scale = {true, -0.5}});
    jg_thing disc = add_sample(world, (sample_def){A_DISC, {3}, .gravity_scale = {true, 2}});
    run_for(world, 1);
    assert_near(velocity(world, 0).y, G / 2, 1e-3);
    assert_near(state_of_sample(world, disc).velocity.y, -2 * G, 1e-3);
    jg_world_free(world);
  }
}

static void a_ball_under_its_own_gravity_bounces_and_settles(void **state) {
  (void)state;
  for (int k = 0; k < 2; k++) {
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-1, 0, 1, 2}));
    add_particle(world, (jg_particle_def){0, 1, .radius = 0.1, .surface = BOUNCY(k ? 0.8 : 1),
                                          .gravity_scale = {true, -20}});
    double energy = reading(world, "energy");
    run_for(world, 10);
    if (k == 0) assert_near(reading(world, "energy"), energy, 0.005 * 20 * G);
    if (k == 1) assert_near(reading(world, "awake"), 0, 0);
    jg_world_free(world);
  }
}

static void what_coasts_by_its_own_surface_or_weightlessness_stays_awake(void **state) {
  (void)state;
  for (int k = 0; k < 3; k++) {
    jg_world *world = world_under(JG_AUTO_SOLVER);
    add_shelf(world, FLOOR, (jg_obstacle_def){.surface = ROUGH(k > 0)});
    add_particle(world, (jg_particle_def){0, 0.1, 1e-5, .radius = 0.1, .surface = ROUGH(k != 1),
                                          .gravity_scale = {true, k < 2}});
    run_for(world, 5);
    assert_near(place(world, 0).x, 5e-5, 1e-6);
    jg_world_free(world);
  }
}

// ---- Changes ----

static void set_own(jg_world *world, jg_thing it, const char *name, double value) {
  if (it.kind == JG_THING_BODY) {
    set_material(world, it.body, name, value);
    return;
  }
  jg_particle_state is = state_of(world, it.index);
  if (strcmp(name, "friction") == 0) is.surface = ROUGH(value);
  if (strcmp(name, "gravityScale") == 0) is.gravity_scale = (jg_gravity_scale){true, value};
  set_state(world, it.index, is);
}

static void a_change_wakes_what_it_would_move(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_SOLID) {
    for (int change = 0; change < 4; change++) {
      jg_world *world = world_under(JG_AUTO_SOLVER);
      jg_obstacle slope = add_shelf(world, FLOOR, (jg_obstacle_def){.surface = ROUGH(1)});
      move_obstacle(world, slope, (jg_pose){.angle = 0.1});
      run_ticks(world, 1);
      jg_thing it = add_sample(world, (sample_def){kind, {0, 0.05}});
      run_for(world, 6);
      assert_near(reading(world, "awake"), 0, 0);
      jg_vec was = state_of_sample(world, it).centre;
      if (change == 0) set_own(world, it, "friction", 0);
      if (change == 1) jg_world_set_obstacle_material(world, slope, "friction", 0, NULL);
      if (change == 2) apply_setting(world, (jg_setting){"friction", 0});
      if (change == 3) set_own(world, it, "gravityScale", -1);
      run_for(world, 1);
      double gone = vec_length(vec_sub(state_of_sample(world, it).centre, was));
      assert_near(gone / (G / 2 * (change == 3 ? 1 : sin(0.1))), 1, 0.1);
      jg_world_free(world);
    }
  }
}

static void what_is_not_given_reads_as_the_worlds(void **state) {
  (void)state;
  jg_world_def def = jg_default_world();
  def.friction = 0.7;
  def.restitution = 0.4;
  jg_world *world = make_world(def);
  jg_obstacle floor = add_shelf(world, FLOOR, (jg_obstacle_def){.label = 5});
  jg_body jelly = add_sample(world, (sample_def){A_JELLY}).body;
  const char *names[] = {"friction", "restitution", "gravityScale"};
  const double of_jelly[] = {0.7, 0, 1}, of_floor[] = {0.7, 0.4};
  for (int k = 0; k < 3; k++) {
    double value;
    jg_world_get_material(world, jelly, names[k], &value, NULL);
    assert_near(value, of_jelly[k], 0);
    if (jg_world_get_obstacle_material(world, floor, names[k], &value, NULL) == JG_OK)
      assert_near(value, of_floor[k % 2], 0);
  }
  jg_particle_state disc = state_of(world, add_sample(world, (sample_def){A_DISC}).index);
  assert_false(disc.surface.has_friction);
  assert_near(disc.surface.restitution, 0.4, 0);
  jg_obstacle_state is;
  jg_world_get_obstacle(world, floor, &is, NULL);
  assert_int_equal(is.label, 5);
  jg_world_free(world);
}

static void an_obstacle_lets_its_own_group_pass(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_SOLID) {
    jg_world *world = world_under(JG_AUTO_SOLVER);
    add_shelf(world, FLOOR, (jg_obstacle_def){.group = 2});
    jg_thing own = add_sample(world, (sample_def){kind, {0, 0.1}, .group = 2});
    jg_thing other = add_sample(world, (sample_def){kind, {3, 0.1}, .group = 1});
    run_for(world, 1);
    assert_at_most(state_of_sample(world, own).centre.y, -4);
    assert_at_least(state_of_sample(world, other).centre.y, 0);
    jg_world_free(world);
  }
}

static void resize(jg_world *world, int index, double radius) {
  jg_particle_state is = state_of(world, index);
  is.radius = radius;
  set_state(world, index, is);
}

static void a_disc_that_is_resized_works_its_way_out_and_rests_at_its_new_size(void **state) {
  (void)state;
  const double radii[][2] = {{0.1, 0.4}, {0, 0.3}, {0.3, 0.05}, {0.2, 0}};
  for (int k = 0; k < 4; k++) {
    jg_world *world = world_under(JG_AUTO_SOLVER);
    add_shelf(world, FLOOR, (jg_obstacle_def){0});
    add_particle(world, (jg_particle_def){0, 0.3, .radius = radii[k][0]});
    add_particle(world, (jg_particle_def){0, 3, .pinned = true});
    add_spring(world, (jg_spring_def){0, 1, .stiffness = 1, .rest = 2});
    for (int side = -1; side < 2; side += 2)
      add_particle(world, (jg_particle_def){side * (radii[k][0] + 0.1), 0.1, .radius = 0.1,
                                            .surface = ROUGH(0)});
    run_for(world, 2);
    resize(world, 0, radii[k][1]);
    for (int tick = 0; tick < 180; tick++) {
      run_ticks(world, 1);
      assert_at_most(top_speed(world), 2.5);
    }
    assert_near(place(world, 0).y, radii[k][1], 0.003);
    for (int i = 2; i < 4; i++)
      assert_at_least(vec_length(vec_sub(place(world, i), place(world, 0))),
                      0.99 * (radii[k][1] + 0.1));
    jg_obstacle floor;
    jg_world_obstacles(world, &floor, 1);
    assert_near(force_on(world, floor).y, -3 * G + (1 - radii[k][1]), 0.05);
    jg_world_free(world);
  }
}

static void bad_values_are_refused_by_name_and_change_nothing(void **state) {
  (void)state;
  jg_world *world = world_under(JG_AUTO_SOLVER);
  jg_obstacle floor = add_shelf(world, FLOOR, (jg_obstacle_def){0});
  int wheel = add_particle(world, (jg_particle_def){.radius = 1, .rolls = true}), anchor;
  jg_body jelly = add_sample(world, (sample_def){A_JELLY}).body;
  jg_world_anchor(world, add_sample(world, (sample_def){A_SOLID}).body, 0, 0.1, &anchor, NULL);
  uint64_t hash = jg_world_hash(world);
  const struct {
    int index;
    jg_particle_state state;
    const char *words;
  } cases[] = {{wheel, {.has_radius = true}, "needs a radius"},
               {wheel, {.has_radius = true, .radius = NAN}, "radius"},
               {wheel, {.surface = ROUGH(-1)}, "friction"},
               {wheel, {.surface = BOUNCY(1.5)}, "restitution"},
               {wheel, {.gravity_scale = {true, INFINITY}}, "gravityScale"},
               {jelly.first, {.has_radius = true, .radius = 1}, "its body's"},
               {jelly.first, {.surface = ROUGH(1)}, "its body's"},
               {anchor, {0}, "anchor"}};
  jg_error error;
  for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
    assert_refused(jg_world_set_particle(world, cases[k].index, &cases[k].state, &error), &error,
                   JG_BAD_VALUE, cases[k].words);
  }
  assert_refused(jg_world_set_obstacle_material(world, floor, "restitution", 2, &error), &error,
                 JG_BAD_VALUE, "restitution");
  jg_obstacle_def def = {{(jg_vec[]){{0, 0}, {1, 0}, {0, 1}}, 3}, .one_way = {NAN, 1}};
  assert_refused(jg_world_add_obstacle_with(world, &def, NULL, &error), &error, JG_BAD_VALUE,
                 "oneWay");
  assert_true(jg_world_hash(world) == hash);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pair_slides_by_the_geometric_mean_of_its_frictions),
      cmocka_unit_test(every_solver_follows_a_friction_of_its_own),
      cmocka_unit_test(each_disc_holds_on_another_by_their_own_friction),
      cmocka_unit_test(everything_bounces_by_the_greater_restitution),
      cmocka_unit_test(the_hem_of_a_cloth_bounces),
      cmocka_unit_test(the_worlds_restitution_leaves_soft_bodies_alone),
      cmocka_unit_test(free_things_part_by_their_restitution_and_keep_their_momentum),
      cmocka_unit_test(bouncy_bodies_that_tumble_gain_no_energy_and_come_to_rest),
      cmocka_unit_test(everything_falls_by_its_own_gravity_and_keeps_its_energy),
      cmocka_unit_test(every_solver_scales_gravity),
      cmocka_unit_test(a_ball_under_its_own_gravity_bounces_and_settles),
      cmocka_unit_test(what_coasts_by_its_own_surface_or_weightlessness_stays_awake),
      cmocka_unit_test(a_change_wakes_what_it_would_move),
      cmocka_unit_test(what_is_not_given_reads_as_the_worlds),
      cmocka_unit_test(an_obstacle_lets_its_own_group_pass),
      cmocka_unit_test(a_disc_that_is_resized_works_its_way_out_and_rests_at_its_new_size),
      cmocka_unit_test(bad_values_are_refused_by_name_and_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
