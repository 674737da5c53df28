// Each kind of thing against each other kind, in the ways that are known to go wrong.
#include "intrusion.h"
#include "outlines.h"
#include "shaped.h"

static const jg_box ROOM = {-5, 0, 5, 9};

static jg_body add_rope_between(jg_world *world, jg_vec from, jg_vec to, jg_rope_pin pin) {
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){(jg_vec[]){from, to}, 2};
  def.pin = pin;
  jg_body rope = {0};
  assert_int_equal(jg_world_add_rope(world, &def, &rope, NULL), JG_OK);
  return rope;
}

static jg_cloth_def solid_cloth(double x, double y, int columns, int rows, jg_pin pin) {
  jg_cloth_def def = jg_default_cloth();
  def.x = x;
  def.y = y;
  def.columns = columns;
  def.rows = rows;
  def.pin = pin;
  def.solid = true;
  return def;
}

static jg_world *heavy_over_light(double ratio) {
  jg_world *world = make_world(walled(jg_default_world(), ROOM));
  add_particle(world, (jg_particle_def){0, 0.1, .radius = 0.1});
  add_particle(world, (jg_particle_def){0, 0.5, .mass = ratio, .radius = 0.1});
  return world;
}

static void a_heavy_disc_rests_on_a_light_one(void **state) {
  (void)state;
  const double ratios[] = {50, 100, 1000};
  for (int k = 0; k < 3; k++) {
    jg_world *world = heavy_over_light(ratios[k]);
    for (int tick = 0; tick < 600; tick++) {
      run_ticks(world, 1);
      assert_at_least(place(world, 1).y - place(world, 0).y, 0.15);
    }
    assert_between(place(world, 1).y - place(world, 0).y, 0.98 * 0.2, 0.2);
    assert_at_most(top_speed(world), 0.01);
    jg_world_free(world);
  }
}

static void a_rope_or_a_solid_cloth_hangs_from_a_bar_between_its_nodes(void **state) {
  (void)state;
  for (int cloth = 0; cloth < 2; cloth++) {
    jg_world *world = make_world(jg_default_world());
    add_block(world, (jg_box){-0.025, -0.05, 0.025, 0});
    jg_body body = cloth
                       ? add_cloth(world, solid_cloth(-0.95, 0.3, 20, 2, JG_PIN_NONE))
                       : add_rope_between(world, vec(-0.95, 0.2), vec(0.95, 0.2), JG_ROPE_PIN_NONE);
    run_for(world, cloth ? 0.6 : 5); // the two halves of a cloth go on to swing through each other
    assert_between(state_of_body(world, body).centre.y, -0.6, -0.2);
    assert_int_equal(count_crossings(world), 0);
    jg_world_free(world);
  }
}

static void a_hammock_catches_a_disc_and_a_jelly(void **state) {
  (void)state;
  for (int k = 0; k < 4; k++) {
    jg_world *world = make_world(jg_default_world());
    int dropped = k % 2 ? add_jelly(world, square_jelly(-0.25, 1, 0.5, 6)).first + 14
                        : add_particle(world, (jg_particle_def){0.03, 1, .radius = 0.03});
    if (k < 2) {
      add_cloth(world, solid_cloth(-1, 0, 21, 3, JG_PIN_CORNERS));
    } else {
      add_rope_between(world, vec(-1, 0), vec(1, 0), JG_ROPE_PIN_ENDS);
    }
    run_for(world, 4);
    assert_between(place(world, dropped).y, -0.5, 0.5);
    assert_at_most(deepest_intrusion(world), 0.002);
    jg_world_free(world);
  }
}

static void plain_cloth_and_things_of_one_group_pass_through(void **state) {
  (void)state;
  for (int k = 0; k < 3; k++) {
    jg_world *world = make_world(jg_default_world());
    int disc = add_particle(world, (jg_particle_def){0, 1, .radius = 0.1, .group = 7});
    jg_cloth_def cloth = solid_cloth(-1, 0, 21, 3, JG_PIN_TOP);
    cloth.solid = k > 0;
    cloth.group = k == 1 ? 7 : 8;
    add_cloth(world, cloth);
    add_particle(world, (jg_particle_def){0, 0.6, .radius = 0.1, .pinned = true, .group = 7});
    run_for(world, 1);
    assert_near(place(world, disc).y, k < 2 ? 1 - 9.81 / 2 : 0.11, 0.02);
    jg_world_free(world);
  }
}

static void no_node_of_a_jelly_enters_a_polygon_floor(void **state) {
  (void)state;
  for (int fem = 0; fem < 2; fem++) {
    jg_world *world = make_world(jg_default_world());
    add_block(world, (jg_box){-9, -1, 9, 0});
    jg_jelly_def def = square_jelly(0, 2, 0.5, 6);
    def.model = fem ? JG_MODEL_FEM : JG_MODEL_SPRINGS;
    jg_body jelly = add_jelly(world, def);
    throw_body(world, jelly, vec(0, -30.0 * fem));
    for (int tick = 0; tick < 180; tick++) {
      run_ticks(world, 1);
      for (int i = 0; i < jelly.count; i++) assert_at_least(place(world, i).y, 0);
    }
    jg_world_free(world);
  }
}

static void a_peg_never_enters_a_fast_jelly(void **state) {
  (void)state;
  for (int k = 0; k < 8; k++) {
    jg_world *world = make_world(jg_default_world());
    jg_obstacle peg = add_box_obstacle(world, (jg_box){-0.02, -0.04, 0.02, 0});
    jg_body jelly = add_jelly(world, square_jelly(-0.5 + 0.037 * k, 0.3, 1, 5 + 2 * (k % 4)));
    throw_body(world, jelly, vec(0, -10));
    for (int tick = 0; tick < 60; tick++) {
      run_ticks(world, 1);
      assert_at_most(depth_in_jelly(world, jelly, vec(0, -0.02)), 0);
      assert_at_most(depth_in_obstacle(world, peg, place(world, 2)), 0);
    }
    jg_world_free(world);
  }
}

static void a_big_jelly_rammed_into_a_small_one_stays_outside_it(void **state) {
  (void)state;
  uint64_t seed = 8;
  double deepest = 0;
  for (int trial = 0; trial < case_count(8, 344); trial++) {
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){0, 0, 4, 4}));
    add_jelly(world, square_jelly(0, 0, random_between(&seed, 0.3, 0.6), 6));
    jg_body big = add_jelly(
        world, square_jelly(random_between(&seed, 0.7, 1.5), random_between(&seed, 0, 1.5), 1, 10));
    jg_vec way = vec_unit(vec_sub(vec(0.3, 0.4), state_of_body(world, big).centre));
    throw_body(world, big, vec_scale(way, random_between(&seed, 5, 20)));
    for (int tick = 0; tick < 60; tick++) {
      run_ticks(world, 1);
      deepest = greater(deepest, deepest_intrusion(world));
    }
    jg_world_free(world);
  }
  print_message("deepest: %.2g m\n", deepest);
  assert_at_most(deepest, 0.02);
}

static void a_pinned_disc_that_is_moved_pushes_things_ahead(void **state) {
  (void)state;
  for (int k = 0; k < 4; k++) {
    jg_world *world = make_world(weightless(k < 2 ? JG_XPBD : JG_VELOCITY_VERLET));
    int pusher = add_particle(world, (jg_particle_def){.radius = 0.2, .pinned = true});
    jg_jelly_def jelly = square_jelly(0.5, -0.25, 0.5, 6);
    jelly.model = k < 2 ? JG_MODEL_AREA : JG_MODEL_FEM;
    int pushed = k % 2 ? add_jelly(world, jelly).first + 14
                       : add_particle(world, (jg_particle_def){0.6, .radius = 0.1});
    for (int tick = 1; tick <= 60; tick++) {
      jg_particle_state at = {.x = 2.0 * tick / 60, .pinned = true};
      assert_int_equal(jg_world_set_particle(world, pusher, &at, NULL), JG_OK);
      run_ticks(world, 1);
      assert_near(place(world, pusher).x, (float)at.x, 0);
      assert_near(velocity(world, pusher).x, 0, 0);
      assert_at_least(place(world, pushed).x - at.x, 0.25);
    }
    assert_between(velocity(world, pushed).x, 1.99, 4);
    jg_world_free(world);
  }
}

static void a_pinned_disc_that_is_moved_far_jumps(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  add_particle(world, (jg_particle_def){.radius = 0.2, .pinned = true});
  add_particle(world, (jg_particle_def){0.6, .radius = 0.1});
  assert_int_equal(
      jg_world_set_particle(world, 0, &(jg_particle_state){.x = 1.2, .pinned = true}, NULL), JG_OK);
  run_ticks(world, 2);
  assert_near(top_speed(world), 0, 0);
  jg_world_free(world);
}

// Where a disc and a jelly end up after a fall and a drag, in metres.
static jg_vec run_scaled(double scale, jg_vec *jelly_centre) {
  jg_world_def def = walled(jg_default_world(), (jg_box){-2 * scale, 0, 2 * scale, 4 * scale});
  def.gravity *= scale;
  jg_world *world = make_world(def);
  jg_jelly_def jelly = square_jelly(-0.5 * scale, 0.5 * scale, scale, 8);
  jelly.density /= scale * scale;
  jg_body body = add_jelly(world, jelly);
  int disc = add_particle(world, (jg_particle_def){0, 2 * scale, .radius = 0.1 * scale});
  run_for(world, 2);
  assert_true(grab_at(world, vec_add(place(world, disc), vec(0, 0.2 * scale))));
  drag_to(world, vec(1.5 * scale, 3 * scale));
  run_for(world, 0.15);
  jg_vec at = vec_scale(place(world, disc), 1 / scale);
  assert_true(grab_at(world, state_of_body(world, body).centre));
  drag_to(world, vec(-scale, 2 * scale));
  run_for(world, 0.25);
  *jelly_centre = vec_scale(state_of_body(world, body).centre, 1 / scale);
  jg_world_free(world);
  return at;
}

static void a_world_in_pixels_moves_like_one_in_metres(void **state) {
  (void)state;
  jg_vec jelly_in_metres, jelly_in_pixels;
  jg_vec in_metres = run_scaled(1, &jelly_in_metres), in_pixels = run_scaled(100, &jelly_in_pixels);
  assert_at_least(in_metres.y, 2);
  assert_at_least(jelly_in_metres.y, 1);
  assert_at_most(vec_length(vec_sub(in_metres, in_pixels)), 0.01);
  assert_at_most(vec_length(vec_sub(jelly_in_metres, jelly_in_pixels)), 0.01);
}

static void add_free_thing(jg_world *world, int kind, jg_vec at, jg_vec v) {
  if (kind < 2) {
    add_particle(world, (jg_particle_def){at.x, at.y, v.x, v.y, 2, 0.25, .rolls = kind == 0,
                                          .spin = kind == 0 ? 5 : 0});
    return;
  }
  jg_jelly_def jelly = square_jelly(at.x - 0.3, at.y - 0.3, 0.6, 6);
  if (kind == 5) jelly = shaped_jelly(placed(circle_outline(0.35, 40), 0, at), JG_MODEL_FEM);
  jg_cloth_def cloth = solid_cloth(at.x - 0.2, at.y + 0.2, 5, 5, JG_PIN_NONE);
  cloth.mass = 0.1;
  jg_vec half = {0.1, 0.4};
  throw_body(world,
             kind == 2
                 ? add_rope_between(world, vec_sub(at, half), vec_add(at, half), JG_ROPE_PIN_NONE)
             : kind == 3 ? add_cloth(world, cloth)
                         : add_jelly(world, jelly),
             v);
}

// A disc that cannot roll is held from turning, so friction on it does change angular momentum.
static void every_collision_of_free_things_keeps_both_momenta(void **state) {
  (void)state;
  double worst_linear = 0, worst_angular = 0;
  for (int k = 0; k < 36; k++) {
    jg_world_def def = weightless(JG_AUTO_SOLVER);
    def.friction = k / 6 == 1 || k % 6 == 1 ? 0 : 0.5;
    jg_world *world = make_world(def);
    add_free_thing(world, k / 6, vec(-0.5, 0.1), vec(2, 0.5));
    int last = jg_particle_count(world);
    add_free_thing(world, k % 6, vec(0.5, 0), vec(-1, 0));
    jg_vec momentum = {reading(world, "momentumX"), reading(world, "momentumY")};
    double angular = angular_momentum(world), energy = reading(world, "energy");
    run_for(world, 0.7);
    // Scales of the two: of p = √(2 m E) with about 2 kg, and of that half a metre off.
    double scale = sqrt(4 * energy);
    jg_vec change =
        vec_sub(vec(reading(world, "momentumX"), reading(world, "momentumY")), momentum);
    worst_linear = greater(worst_linear, vec_length(change) / scale);
    worst_angular = greater(worst_angular, fabs(angular_momentum(world) - angular) / (scale / 2));
    double fastest = -INFINITY;
    for (int i = last; i < jg_particle_count(world); i++)
      fastest = greater(fastest, velocity(world, i).x);
    assert_at_least(fastest, -0.5); // they did collide
    assert_at_most(reading(world, "energy"), energy);
    jg_world_free(world);
  }
  print_message("worst change: momentum %.2g, angular momentum %.2g\n", worst_linear,
                worst_angular);
  assert_at_most(worst_linear, 1e-4);
  assert_at_most(worst_angular, 0.005);
}

static void a_body_knows_what_it_touches(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), ROOM));
  jg_obstacle step = add_box_obstacle(world, (jg_box){2, 0, 4, 0.5});
  jg_body low = add_jelly(world, square_jelly(0, 0, 1, 6));
  jg_body high = add_jelly(world, square_jelly(0.3, 1.01, 0.4, 4));
  jg_body apart = add_jelly(world, square_jelly(2.5, 0.6, 1, 6));
  int disc = add_particle(world, (jg_particle_def){3, 1.8, .radius = 0.1});
  jg_touch touches[4];
  run_ticks(world, 1);
  assert_int_equal(jg_world_touching(world, apart, touches, 4), 0);
  run_for(world, 2);

  assert_int_equal(jg_world_touching(world, high, touches, 4), 1);
  assert_int_equal(touches[0].other.body.generation, low.generation);
  assert_near(touches[0].normal.y, 1, 0.01);
  for (int k = 0; k < 2; k++) {
    assert_int_equal(jg_world_touching(world, k ? apart : low, touches, 4), 2);
    const jg_touch *under = &touches[touches[1].normal.y > 0],
                   *over = &touches[touches[1].normal.y < 0];
    assert_near(under->normal.y, 1, 0.01);
    assert_near(over->normal.y, -1, 0.02);
    assert_int_equal(under->other.kind, k ? JG_THING_OBSTACLE : JG_THING_WALL);
    assert_int_equal(over->other.kind, k ? JG_THING_PARTICLE : JG_THING_BODY);
    assert_true(!k ||
                (under->other.obstacle.generation == step.generation && over->other.index == disc));
  }
  assert_int_equal(jg_world_remove(world, &(jg_thing){JG_THING_PARTICLE, disc}, NULL), JG_OK);
  assert_int_equal(jg_world_remove(world, &(jg_thing){JG_THING_BODY, .body = low}, NULL), JG_OK);
  assert_int_equal(jg_world_touching(world, apart, touches, 4), 1);
  assert_int_equal(jg_world_touching(world, high, touches, 4), 0);
  jg_world_free(world);
}

static double arms_overlap(int self_contact) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_vec u[] = {{-0.3, 0},   {0.3, 0},     {0.3, 1.5},   {0.05, 1.5},
                {0.05, 0.3}, {-0.05, 0.3}, {-0.05, 1.5}, {-0.3, 1.5}};
  jg_jelly_def def = shaped_jelly(outline_through(u, 8), JG_MODEL_AREA);
  def.self_contact = self_contact;
  jg_body jelly = add_jelly(world, def);
  int left = node_near(world, jelly, vec(-0.17, 1.4)),
      right = node_near(world, jelly, vec(0.17, 1.4));
  double apart = place(world, right).x - place(world, left).x, least = apart;
  for (int i = 0; i < jelly.count; i++) {
    put(world, i, place(world, i),
        vec(place(world, i).x < 0 ? place(world, i).y : -place(world, i).y, 0));
  }
  for (int tick = 0; tick < 30; tick++) {
    run_ticks(world, 1);
    least = lesser(least, place(world, right).x - place(world, left).x);
  }
  jg_world_free(world);
  return apart - least - 0.1;
}

static void the_arms_of_a_jelly_meet_unless_told_not_to(void **state) {
  (void)state;
  assert_between(arms_overlap(JG_AUTO), -0.01, 0.06);
  assert_at_least(arms_overlap(0), 0.2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_heavy_disc_rests_on_a_light_one),
      cmocka_unit_test(a_rope_or_a_solid_cloth_hangs_from_a_bar_between_its_nodes),
      cmocka_unit_test(a_hammock_catches_a_disc_and_a_jelly),
      cmocka_unit_test(plain_cloth_and_things_of_one_group_pass_through),
      cmocka_unit_test(no_node_of_a_jelly_enters_a_polygon_floor),
      cmocka_unit_test(a_peg_never_enters_a_fast_jelly),
      cmocka_unit_test(a_big_jelly_rammed_into_a_small_one_stays_outside_it),
      cmocka_unit_test(a_pinned_disc_that_is_moved_pushes_things_ahead),
      cmocka_unit_test(a_pinned_disc_that_is_moved_far_jumps),
      cmocka_unit_test(a_world_in_pixels_moves_like_one_in_metres),
      cmocka_unit_test(every_collision_of_free_things_keeps_both_momenta),
      cmocka_unit_test(a_body_knows_what_it_touches),
      cmocka_unit_test(the_arms_of_a_jelly_meet_unless_told_not_to),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
