// Jellies against walls, obstacles, discs and each other.
#include "worlds.h"

static const jg_box ROOM = {-5, 0, 5, 9};

// How far a point is inside a jelly's outline; negative outside it.
static double depth_in(const jg_world *world, int body, jg_vec p) {
  const jg_mesh *mesh = &jg_part(world, 0)->bodies.meshes[body];
  bool inside = false;
  double nearest = INFINITY;
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    jg_vec a = place(world, jg_outline_node(mesh, k));
    jg_vec b = place(world, jg_outline_node(mesh, k + 1));
    jg_vec foot = vec_move(a, vec_sub(b, a), segment_fraction(a, b, p));
    nearest = lesser(nearest, vec_length(vec_sub(p, foot)));
    if ((a.y > p.y) != (b.y > p.y)) inside ^= p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x);
  }
  return inside ? nearest : -nearest;
}

// The deepest that any node of any jelly is inside another.
static double deepest_overlap(const jg_world *world) {
  const jg_simulation *simulation = jg_part(world, 0);
  double deepest = -INFINITY;
  for (int i = 0; i < simulation->particles.count; i++) {
    for (int m = 0; m < simulation->bodies.count; m++) {
      if (jg_mesh_of(&simulation->bodies, &simulation->particles, i) ==
          &simulation->bodies.meshes[m])
        continue;
      deepest = greater(deepest, depth_in(world, m, place(world, i)));
    }
  }
  return deepest;
}

static void launch(jg_world *world, jg_body body, jg_vec v) {
  for (int i = body.first; i < body.first + body.count; i++) put(world, i, place(world, i), v);
}

static void a_dropped_jelly_comes_to_rest_whole(void **state) {
  (void)state;
  for (int side = 4; side <= 24; side += 10) {
    jg_world *world = make_world(walled(jg_default_world(), ROOM));
    add_jelly(world, square_jelly(0, 3, 1, side));
    run_for(world, 8);
    assert_near(body_measures(world, 0).area, 1, 0.01);
    assert_int_equal(body_measures(world, 0).inverted, 0);
    assert_near(body_measures(world, 0).box.ymin, 0, 1e-6);
    assert_at_most(top_speed(world), 0.001);
    jg_world_free(world);
  }
}

static void jellies_made_inside_each_other_part_gently(void **state) {
  (void)state;
  const jg_vec offsets[] = {{0.5, 0}, {0, 0.5}, {0.5, 0.5}, {0.5, 0.13}, {0.06, 0}, {0, 0}};
  for (int k = 0; k < 12; k++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    add_jelly(world, square_jelly(0, 0, 1, k % 2 ? 5 : 16));
    add_jelly(world, square_jelly(offsets[k / 2].x, offsets[k / 2].y, 1, k % 2 ? 5 : 16));
    for (int tick = 0; tick < 120; tick++) {
      run_ticks(world, 1);
      assert_at_most(vec_length(body_measures(world, 1).velocity), 1);
    }
    assert_at_most(deepest_overlap(world), -0.01);
    assert_near(body_measures(world, 0).area, 1, 0.01);
    assert_near(reading(world, "momentumX"), 0, 0.01);
    jg_world_free(world);
  }
}

static void a_dense_jelly_dropped_on_a_corner_keeps_it_outside(void **state) {
  (void)state;
  for (int side = 2; side <= 10; side += 2) {
    jg_world *world = make_world(walled(jg_default_world(), ROOM));
    add_polygon(world, (jg_vec[]){{-0.5, 0}, {0.5, 0}, {0, 1}}, 3);
    jg_jelly_def def = square_jelly(-0.1 + 0.003 * side, 3, 0.2, side);
    def.density = 1000;
    add_jelly(world, def);
    run_for(world, 4);
    assert_true(is_finite(world));
    assert_false(jg_world_diverged(world));
    assert_at_most(depth_in(world, 0, vec(0, 1)), 0);
    jg_world_free(world);
  }
}

static void a_post_between_two_nodes_holds_a_jelly_up(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_block(world, (jg_box){-0.1, -1, 0.1, 0});
  add_jelly(world, square_jelly(-0.5, 0.3, 1, 4));
  run_for(world, 3);
  assert_at_most(depth_in(world, 0, vec(0.1, 0)), 0);
  assert_near(body_measures(world, 0).centre.y, 0.45, 0.1);
  jg_world_free(world);
}

static void discs_of_any_size_lie_on_a_jelly(void **state) {
  (void)state;
  const double radii[] = {0.01, 0.05, 0.3};
  for (int k = 0; k < 3; k++) {
    jg_world *world = make_world(walled(jg_default_world(), ROOM));
    add_jelly(world, square_jelly(-0.5, 0, 1, k ? 12 : 4));
    int disc = add_particle(world, (jg_particle_def){0.01, 2, .mass = 1 + k, .radius = radii[k]});
    for (int tick = 0; tick < 300; tick++) {
      run_ticks(world, 1);
      assert_at_most(depth_in(world, 0, place(world, disc)), -0.9 * radii[k]);
    }
    assert_near(place(world, disc).y - radii[k], 0.9, 0.1);
    assert_at_most(top_speed(world), 0.01);
    jg_world_free(world);
  }
}

static void a_stack_of_equal_jellies_stands(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), ROOM));
  for (int k = 0; k < 3; k++) {
    // Any softer, and so tall a column would buckle.
    set_material(world, add_jelly(world, square_jelly(0, 0.55 * k, 0.5, 6)), "stiffness", 1500);
  }
  run_for(world, 8);
  assert_at_most(deepest_overlap(world), 0.002);
  assert_near(body_measures(world, 2).centre.y, 1.23, 0.02);
  assert_at_most(top_speed(world), 0.005);
  jg_world_free(world);
}

static void flush_corners_do_not_hook_together(void **state) {
  (void)state;
  for (int nodes = 3; nodes < 8; nodes++) {
    jg_world *world = make_world(walled(jg_default_world(), ROOM));
    add_jelly(world, square_jelly(-0.25, 0, 0.5, nodes));
    jg_body top = add_jelly(world, square_jelly(-0.25, 0.5, 0.5, nodes));
    run_for(world, 2);
    for (int k = 0; k < nodes; k += nodes - 1)
      assert_near(place(world, top.first + k).y, place(world, top.first - nodes + k).y, 0.003);
    jg_world_free(world);
  }
}

static void thrown_jellies_keep_their_momentum_and_stay_apart(void **state) {
  (void)state;
  uint64_t seed = 4;
  for (int trial = 0; trial < 12; trial++) {
    jg_world_def options = weightless(JG_AUTO_SOLVER);
    options.friction = 0.3;
    jg_world *world = make_world(options);
    double speed = 2 + 1.5 * trial;
    launch(world, add_jelly(world, square_jelly(0, 0, 1, 9)), vec(speed, 0));
    add_jelly(world, square_jelly(1.5, random_between(&seed, -0.5, 0.9), 0.6, 6));
    for (int tick = 0; tick < 60; tick++) {
      run_ticks(world, 1);
      assert_at_most(deepest_overlap(world), 0.02);
    }
    assert_near(reading(world, "momentumX") / (10 * speed), 1, 0.001);
    assert_at_least(body_measures(world, 1).velocity.x, 0.1 * speed);
    jg_world_free(world);
  }
}

static void a_sliding_jelly_stops_where_coulomb_says(void **state) {
  (void)state;
  for (int on_blocks = 0; on_blocks < 2; on_blocks++) {
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-5, -on_blocks, 5, 9}));
    for (int k = 0; on_blocks && k < 8; k++) add_block(world, (jg_box){k - 4.0, -1, k - 3.0, 0});
    jg_body body = add_jelly(world, square_jelly(-3, 0.001, 0.5, 6));
    run_for(world, 1);
    launch(world, body, vec(4, 0));
    run_for(world, 3);
    assert_near(body_measures(world, 0).centre.x + 2.75, 4 * 4 / (2 * 0.3 * 9.81), 0.1);
    jg_world_free(world);
  }
}

static void a_jelly_is_caught_anywhere_inside_and_thrown(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), ROOM));
  apply_setting(world, (jg_setting){"damping", 3}); // to still its swinging
  add_jelly(world, square_jelly(0, 0, 2, 3));
  assert_false(grab_at(world, vec(3, 1)));
  assert_true(grab_at(world, vec(1.2, 1.6)));
  for (int tick = 1; tick <= 180; tick++) {
    drag_to(world, vec(1.2, 1.6 + tick * 0.025));
    run_ticks(world, 1);
  }
  jg_world_release(world);
  assert_near(body_measures(world, 0).velocity.y, 1.5, 0.1);
  jg_world_free(world);
}

static void rough_handling_leaves_a_heap_of_jellies_whole_and_apart(void **state) {
  (void)state;
  uint64_t seed = 6;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){0, 0, 3, 3}));
  add_polygon(world, (jg_vec[]){{1.2, 0}, {1.8, 0}, {1.5, 0.4}}, 3);
  for (int k = 0; k < 4; k++) add_jelly(world, square_jelly(0.05 + 0.72 * k, 1, 0.7, 7));
  for (int throw = 0; throw < 24; throw ++) {
    assert_true(grab_at(world, body_measures(world, throw % 4).centre));
    for (int jerk = 0; jerk < 3; jerk++) {
      drag_to(world, vec(random_between(&seed, -1, 4), random_between(&seed, -1, 4)));
      run_ticks(world, 8);
    }
  }
  jg_world_release(world);
  run_for(world, 8);
  for (int k = 0; k < 4; k++) {
    assert_near(body_measures(world, k).area / 0.49, 1, 0.01);
    assert_int_equal(body_measures(world, k).inverted, 0);
  }
  assert_at_most(deepest_overlap(world), 0.002);
  assert_at_most(top_speed(world), 0.01);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_dropped_jelly_comes_to_rest_whole),
      cmocka_unit_test(jellies_made_inside_each_other_part_gently),
      cmocka_unit_test(a_dense_jelly_dropped_on_a_corner_keeps_it_outside),
      cmocka_unit_test(a_post_between_two_nodes_holds_a_jelly_up),
      cmocka_unit_test(discs_of_any_size_lie_on_a_jelly),
      cmocka_unit_test(a_stack_of_equal_jellies_stands),
      cmocka_unit_test(flush_corners_do_not_hook_together),
      cmocka_unit_test(thrown_jellies_keep_their_momentum_and_stay_apart),
      cmocka_unit_test(a_sliding_jelly_stops_where_coulomb_says),
      cmocka_unit_test(a_jelly_is_caught_anywhere_inside_and_thrown),
      cmocka_unit_test(rough_handling_leaves_a_heap_of_jellies_whole_and_apart),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
