// Jellies of any outline, against floors, slopes and each other.
#include "shaped.h"

static const jg_box ROOM = {-4, 0, 4, 6};

static double lowest_point(const jg_world *world, jg_body body) {
  jg_polygon ring = ring_now(world, body, 0);
  return jg_box_of(ring.vertices, ring.count).ymin;
}

static double rms_speed(const jg_world *world) {
  double sum = 0, mass = 0;
  for (int i = 0; i < world->simulation.particles.count; i++) {
    if (jg_mass(world, i) == 0) continue;
    sum += jg_mass(world, i) * vec_dot(velocity(world, i), velocity(world, i));
    mass += jg_mass(world, i);
  }
  return sqrt(sum / mass);
}

// It is its outline that lies on the floor, not its mesh. A round jelly would rock for ever, and
// drag is what stops it. Returns the substeps that it took.
static int expect_rest_after_a_fall(outline *shape, jg_model model) {
  jg_world_def options = walled(jg_default_world(), ROOM);
  options.damping = 1;
  jg_world *world = make_world(options);
  jg_body body = add_jelly(world, shaped_jelly(placed(shape, 0, vec(0, 1.5)), model));
  double energy = reading(world, "energy");
  int seconds = 0;
  for (bool moving = true; moving; seconds++) {
    assert_at_most(seconds, 20);
    moving = false;
    for (int tick = 0; tick < 60; tick++) {
      run_ticks(world, 1);
      moving |= rms_speed(world) > 0.01;
      assert_at_most(reading(world, "energy"), energy);
      assert_at_least(lowest_point(world, body), -0.01);
    }
  }
  // Springs may fold, and then lie on their inner nodes. Elements give under their weight. The
  // cells of an `area` jelly do not, though an outline that is bent within them gives a little.
  if (model != JG_MODEL_SPRINGS) {
    assert_near(lowest_point(world, body), 0, 0.002);
    assert_near(area_now(world, body) / outline_area(shape), 1, 0.05);
  }
  if (model == JG_MODEL_AREA) {
    assert_near(body_measures(world, 0).area / outline_area(shape), 1, 0.01);
  }
  int substeps = substeps_of(world);
  jg_world_free(world);
  return substeps;
}

static void random_outlines_come_to_rest_after_a_fall(void **state) {
  (void)state;
  uint64_t seed = 12;
  for (int n = 0; n < case_count(6, 500); n++) {
    outline *shape = random_outline(&seed);
    expect_rest_after_a_fall(shape, n % 3);
  }
}

static void a_shaky_stroke_and_a_sliver_are_sound_and_cheap(void **state) {
  (void)state;
  uint64_t seed = 13;
  EACH_MODEL (model) {
    int square = expect_rest_after_a_fall(box_outline(1, 1), model);
    assert_at_most(expect_rest_after_a_fall(shaky_outline(2000, 0.003, &seed), model), square);
    for (int k = 0; k < 2; k++) {
      outline *sliver = placed(box_outline(1.1, k ? 0.002 : 0.03), 0.4, vec(0, 0));
      assert_at_most(expect_rest_after_a_fall(sliver, model), square);
    }
  }
}

// A uniform disc that does not slip gains speed at ⅔ g sin θ, and turns at v / r.
static void a_disc_shaped_jelly_rolls_as_a_disc_should(void **state) {
  (void)state;
  const double slope = 0.25, radius = 0.5;
  for (jg_model model = JG_MODEL_AREA; model <= JG_MODEL_FEM; model++) {
    jg_world_def options = jg_default_world();
    options.friction = 1;
    jg_world *world = make_world(options);
    jg_vec downhill = jg_direction(-slope), up = jg_direction(JG_PI / 2 - slope);
    jg_vec top = vec_scale(downhill, -1), foot = vec_scale(downhill, 8);
    add_polygon(world, (jg_vec[]){top, {top.x, foot.y}, foot}, 3);
    outline *disc = placed(circle_outline(radius, 200), 0, vec_scale(up, radius));
    jg_jelly_def def = shaped_jelly(disc, model);
    def.stiffness = 3000;
    def.young = 8000;
    def.viscosity = 2;
    add_jelly(world, def);
    run_for(world, 2);
    jg_mesh_measures is = body_measures(world, 0);
    double speed = vec_dot(is.velocity, downhill);
    double share = speed / (2 * 9.81 * sin(slope));
    print_message("%.3f g sin θ\n", share);
    assert_near(share / (2.0 / 3), 1, 0.05);
    assert_near(-is.angular_momentum / is.inertia * radius / speed, 1, 0.03);
    jg_world_free(world);
  }
}

// The ceiling comes down to 0.7 of its height, and goes up again. Returns the least area.
static double area_under_a_press(jg_jelly_def def) {
  jg_box room = {-4, 0, 4, 1.01};
  jg_world *world = make_world(walled(jg_default_world(), room));
  jg_body body = add_jelly(world, def);
  double area = area_now(world, body), least = area;
  for (int tick = 0; tick < 90; tick++) {
    room.ymax = greater(room.ymax - 0.005, 0.7);
    jg_world_set_bounds(world, &room, NULL);
    run_ticks(world, 1);
    least = lesser(least, area_now(world, body));
  }
  jg_world_set_bounds(world, &ROOM, NULL);
  run_for(world, 3);
  assert_near(area_now(world, body) / area, 1, 0.01);
  assert_int_equal(body_measures(world, 0).inverted, 0);
  jg_world_free(world);
  return least / area;
}

static void an_outline_is_as_hard_to_crush_as_a_square(void **state) {
  (void)state;
  double square = area_under_a_press(square_jelly(-0.5, 0, 1, 11));
  assert_at_least(square, 0.98);
  for (named_outline name = STAR; name < NAMED; name++) {
    outline *shape = placed(name_outline(name), 0, vec(0, 0.5));
    double kept = area_under_a_press(shaped_jelly(shape, JG_MODEL_AREA));
    print_message("keeps %.3f of its area, against the square's %.3f\n", kept, square);
    assert_at_least(kept, square - 0.01);
  }
}

static void a_load_raises_the_substeps_only_while_it_lasts(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), ROOM));
  add_jelly(world, square_jelly(-0.5, 0, 1, 11));
  int unloaded = substeps_of(world);
  for (int tick = 0; tick < 120; tick++) {
    jg_world_set_bounds(world, &(jg_box){-4, 0, 4, greater(1 - tick / 200.0, 0.75)}, NULL);
    run_ticks(world, 1);
  }
  int loaded = substeps_of(world);
  assert_between(loaded, 1.3 * unloaded, 3 * unloaded);
  for (int tick = 0; tick < 120; tick++) {
    run_ticks(world, 1);
    assert_int_equal(substeps_of(world), loaded);
  }
  jg_world_set_bounds(world, &ROOM, NULL);
  run_for(world, 3);
  assert_int_equal(substeps_of(world), unloaded);
  jg_world_free(world);
}

static void pieces_fall_apart_and_come_to_rest(void **state) {
  (void)state;
  jg_world_def options = walled(jg_default_world(), ROOM);
  options.damping = 1;
  jg_world *world = make_world(options);
  add_jelly(world, shaped_jelly(placed(name_outline(RING), 0, vec(0, 0.5)), JG_MODEL_AREA));
  run_for(world, 1);
  double energy = reading(world, "energy");
  jg_vec blade[] = {{-1, 0.1}, {1, 0.8}, {0.3, 1.5}, {-0.2, -1}};
  int pieces = 0;
  jg_world_cut(world, &(jg_polyline){blade, 4}, &pieces, NULL);
  assert_int_equal(pieces, 4);
  for (int tick = 0; tick < 480; tick++) {
    run_ticks(world, 1);
    assert_at_most(reading(world, "energy"), 1.001 * energy);
  }
  assert_at_most(rms_speed(world), 0.01);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_outlines_come_to_rest_after_a_fall),
      cmocka_unit_test(a_shaky_stroke_and_a_sliver_are_sound_and_cheap),
      cmocka_unit_test(a_disc_shaped_jelly_rolls_as_a_disc_should),
      cmocka_unit_test(an_outline_is_as_hard_to_crush_as_a_square),
      cmocka_unit_test(a_load_raises_the_substeps_only_while_it_lasts),
      cmocka_unit_test(pieces_fall_apart_and_come_to_rest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
