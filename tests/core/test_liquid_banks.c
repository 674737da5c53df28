// Liquids and other things: floating, sinking, holding, and sleep.
#include "tanks.h"

static const double DENSITY = 20;

// Twice as wide as it is high, with its bottom at y.
static jg_body add_raft(jg_world *world, bool soft, double x, double y, double width,
                        double ratio) {
  if (!soft) {
    jg_solid_def def = {.density = ratio * DENSITY};
    return add_stone_with(world, slab(width, width / 2), def, (jg_placement){x, y + width / 4});
  }
  jg_jelly_def def = square_jelly(x - width / 2, y, width, 7);
  def.height = width / 2;
  def.rows = 4;
  def.density = ratio * DENSITY;
  return add_jelly(world, def);
}

// Over two seconds, against the surface at the further end of a tank.
static double draught_of(jg_world *world, jg_liquid water, jg_body body, double width) {
  double sum = 0;
  for (int k = 0; k < 20; k++) {
    run_for(world, 0.1);
    jg_box box = stone_bounds(world, body);
    bool is_left = box.xmin + box.xmax < width;
    double level = is_left ? mean_level(world, water, box.xmax + 0.1, width)
                           : mean_level(world, water, 0, box.xmin - 0.1);
    sum += level - box.ymin;
  }
  return sum / 20;
}

static void assert_draught(double found, double expected, double spacing) {
  assert_near(found, expected, greater(0.05 * expected, spacing / 2));
}

static void light_things_float_at_archimedes_draught(void **state) {
  (void)state;
  EACH_FINENESS (fine, true) {
    for (int k = 0; k < (fine->dt < 0.01 ? case_count(1, 4) : 4); k++) {
      double ratio = k % 2 ? 0.25 : 0.5;
      jg_world *world = tank_of(fine, 1.5, 2);
      jg_liquid water = add_water(world, water_in(fine, (jg_box){0, 0, 1.5, 0.5}));
      jg_body raft = add_raft(world, k / 2, 0.75, 0.5, 0.6, ratio);
      run_for(world, 5);
      assert_draught(draught_of(world, water, raft, 1.5), 0.3 * ratio, fine->spacing);
      jg_world_free(world);
    }
  }
}

static void heavy_things_sink_to_the_floor_and_all_sleeps(void **state) {
  (void)state;
  for (int soft = 0; soft < 2; soft++) {
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){0, 0, 1.5, 2}));
    add_water(world, water_in(USUAL, (jg_box){0, 0, 1.5, 0.6}));
    jg_body stone = add_raft(world, soft, 0.75, 0.6, 0.4, 2);
    run_for(world, 30);
    assert_at_most(stone_bounds(world, stone).ymin, 0.005);
    assert_true(stone_state(world, stone).asleep);
    assert_near(reading(world, "awake"), 0, 0);
    jg_world_free(world);
  }
}

static void what_lay_on_the_floor_first_floats_only_if_it_is_light(void **state) {
  (void)state;
  for (int k = 0; k < 6; k++) {
    double ratio = k % 2 ? 1.4 : 0.6;
    jg_world *world = tank_of(USUAL, 1.2, 2);
    jg_solid_def def = {.density = ratio * DENSITY};
    jg_body thing = k < 4 ? add_raft(world, k / 2, 0.6, 0, 0.4, ratio)
                          : add_stone_with(world, wheel(0.15, 0), def, (jg_placement){0.6, 0.15});
    add_water(world, water_in(USUAL, (jg_box){0, 0, 1.2, 0.7}));
    run_for(world, 4);
    if (ratio < 1) assert_at_least(stone_state(world, thing).centre.y, 0.6);
    if (ratio > 1) assert_at_most(stone_bounds(world, thing).ymin, 0.005);
    jg_world_free(world);
  }
}

static void a_loaded_boat_floats_and_takes_no_water(void **state) {
  (void)state;
  EACH_NUMBER (hull, 0.01, 0.05) {
    jg_world *world = tank_of(USUAL, 2, 2);
    jg_liquid water = add_water(world, water_in(USUAL, (jg_box){0, 0, 2, 0.55}));
    jg_body boat = add_cup(world, (jg_box){0.5, 0.55, 1.5, 1.05}, hull, 0.5 / hull);
    jg_body load = add_stone_with(world, slab(0.6, 0.15), (jg_solid_def){.density = 30},
                                  (jg_placement){1, 0.625 + hull});
    run_for(world, 6);
    double mass = stone_state(world, boat).mass + stone_state(world, load).mass;
    assert_draught(draught_of(world, water, boat, 2), mass / DENSITY, 0.05);
    jg_box in = box_widened(stone_bounds(world, boat), -hull);
    const jg_vec hold[] = {
        {in.xmin, in.ymin}, {in.xmax, in.ymin}, {in.xmax, in.ymax}, {in.xmin, in.ymax}};
    assert_int_equal(drops_within(world, hold, 4), 0);
    jg_world_free(world);
  }
}

static void a_square_of_half_the_density_floats_on_its_corner(void **state) {
  (void)state;
  EACH_FINENESS (fine, true) {
    jg_world *world = tank_of(fine, 1.5, 2);
    add_water(world, water_in(fine, (jg_box){0, 0, 1.5, 0.6}));
    jg_body square = add_stone(world, slab(0.4, 0.4), (jg_placement){0.75, 0.8, 0.02});
    run_for(world, 10);
    assert_near(fabs(stone_state(world, square).angle), JG_PI / 4, 0.1);
    jg_world_free(world);
  }
}

static void an_obstacle_feels_the_weight_of_what_it_displaces(void **state) {
  (void)state;
  jg_world *world = tank_of(USUAL, 1.5, 2);
  add_block(world, (jg_box){0.35, 0.25, 1.15, 0.65});
  add_water(world, water_in(USUAL, (jg_box){0, 0, 1.5, 0.9}));
  run_for(world, 4);
  jg_obstacle block;
  jg_obstacle_state now;
  jg_world_obstacles(world, &block, 1);
  jg_world_get_obstacle(world, block, &now, NULL);
  assert_near(now.force.y / (DENSITY * GRAVITY * 0.8 * 0.4), 1, 0.05);
  jg_world_free(world);
}

static void a_blow_keeps_momentum_and_makes_no_energy(void **state) {
  (void)state;
  for (int kind = 0; kind < 4; kind++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    if (kind < 2) add_raft(world, kind, 1, 0.1, 0.6, 0.5);
    if (kind == 2) add_particle(world, (jg_particle_def){1, 0.2, .radius = 0.2, .rolls = true});
    jg_rope_def rope = jg_default_rope();
    rope.path = (jg_polyline){(jg_vec[]){{1, -0.3}, {1.1, 0.8}}, 2};
    rope.pin = JG_ROPE_PIN_NONE;
    if (kind == 3) jg_world_add_rope(world, &rope, NULL, NULL);
    add_water(world, water_in(USUAL, (jg_box){0, 0, 0.5, 0.5}));
    EACH_DROP_OF (drop, world) drop->velocity[0] = 3;
    double momentum = reading(world, "momentumX"), energy = reading(world, "energy");
    for (int k = 0; k < 40; k++) {
      run_ticks(world, 1);
      assert_at_most(reading(world, "energy"), 1.01 * energy);
    }
    assert_at_most(reading(world, "energy"), 0.98 * energy);
    assert_near(reading(world, "momentumX") / momentum, 1, 0.001);
    assert_near(reading(world, "momentumY") / momentum, 0, 0.001);
    jg_world_free(world);
  }
}

static void no_drop_passes_a_thin_wall(void **state) {
  (void)state;
  EACH_FINENESS (fine, false) {
    EACH_NUMBER (speed, 20, 200) {
      jg_world_def def = wakeful();
      def.dt = fine->dt;
      jg_world *world = make_world(def);
      add_polygon(world, (jg_vec[]){{1, -200}, {1.01, -200}, {3.01, 200}, {3, 200}}, 4);
      add_water(world, water_in(fine, (jg_box){1.2, 0, 1.7, 0.4}));
      EACH_DROP_OF (drop, world) drop->velocity[0] = (float)speed;
      run_for(world, 0.3);
      EACH_DROP_OF (drop, world) assert_at_most(drop->position.x, 2 + drop->position.y / 200);
      jg_world_free(world);
    }
  }
}

// It has a lid, so that nothing can spill. Its walls are 1 cm thick.
static void no_drop_leaves_a_shaken_cup(void **state) {
  (void)state;
  const jg_vec outside[] = {{3, 3}, {3.7, 3}, {3.7, 3.7}, {3, 3.7}};
  const jg_vec inside[] = {{3.01, 3.01}, {3.69, 3.01}, {3.69, 3.69}, {3.01, 3.69}};
  EACH_FINENESS (fine, true) {
    for (int pinned = 0; pinned < 2; pinned++) {
      jg_world *world = tank_of(fine, 7, 7);
      jg_solid_part part = {{JG_POLYGON, .polygon = {outside, 4}}, 0, &(jg_polygon){inside, 4}, 1};
      jg_body cup = add_stone_with(world, part, (jg_solid_def){.density = 50, .pinned = pinned},
                                   (jg_placement){3.35, 3.35});
      add_water(world, water_in(fine, (jg_box){3.01, 3.01, 3.69, 3.35}));
      while (jg_world_time(world) < 3) {
        double t = jg_world_time(world);
        jg_body_state now = stone_state(world, cup);
        move_stone(world, cup,
                   (jg_placement){now.centre.x, now.centre.y, now.angle, 8 * cos(17 * t),
                                  6 * cos(23 * t), 8 * cos(7 * t)});
        run_ticks(world, 1);
        float xy[8];
        jg_vec ring[4];
        jg_world_outline(world, cup, 0, xy, 8);
        for (size_t k = 0; k < 4; k++) ring[k] = load_pair(xy + 2 * k);
        assert_int_equal(drops_within(world, ring, 4), world->simulation.liquids.drop_count);
      }
      jg_world_free(world);
    }
  }
}

static void a_rope_holds_water_however_light_it_is(void **state) {
  (void)state;
  EACH_NUMBER (mass, 0.1, 0.005) {
    jg_world *world = tank_of(USUAL, 2, 4);
    jg_rope_def rope = jg_default_rope();
    rope.path =
        (jg_polyline){(jg_vec[]){{0.5, 3.5}, {0.6, 1.8}, {1, 1.4}, {1.4, 1.8}, {1.5, 3.5}}, 5};
    rope.pin = JG_ROPE_PIN_ENDS;
    rope.mass = mass;
    assert_int_equal(jg_world_add_rope(world, &rope, NULL, NULL), JG_OK);
    fill_outline(world, USUAL,
                 (jg_vec[]){{0.63, 2}, {0.63, 1.8}, {1, 1.44}, {1.37, 1.8}, {1.37, 2}}, 5);
    run_for(world, 4);
    double top = 0;
    EACH_DROP_OF (drop, world) {
      assert_at_least(drop->position.y, 1.2);
      top = greater(top, drop->position.y);
    }
    assert_between(top, 1.8, 2.2);
    jg_world_free(world);
  }
}

static void what_is_put_in_a_pool_makes_room_gently(void **state) {
  (void)state;
  jg_world *world = tank_of(USUAL, 1.5, 2);
  jg_liquid water = add_water(world, water_in(USUAL, (jg_box){0, 0, 1.5, 0.6}));
  run_for(world, 1);
  const jg_vec block[] = {{0.5, 0}, {1, 0}, {1, 0.3}, {0.5, 0.3}};
  add_polygon(world, block, 4);
  for (int k = 0; k < 12; k++) jg_world_add_drop(world, water, vec(0.2, 0.2), vec(0, 0), NULL);
  for (int k = 0; k < 300; k++) {
    run_ticks(world, 1);
    assert_int_equal(drops_within(world, block, 4), 0);
    assert_at_most(fastest_drop(world), sqrt(2 * GRAVITY * 0.6));
  }
  assert_near(mean_level(world, water, 0, 1.5), (area_of_drops(world) + 0.15) / 1.5, 0.01);
  jg_world_free(world);
}

static void a_still_pool_sleeps_until_something_falls_in(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){0, 0, 4, 3}));
  add_block(world, (jg_box){1, 0, 3, 1});
  jg_liquid water = add_water(world, water_in(USUAL, (jg_box){0, 0, 4, 0.5}));
  run_for(world, 15);
  assert_near(reading(world, "awake"), 0, 0);
  double level = mean_level(world, water, 0, 1);
  add_stone(world, slab(0.4, 0.2), (jg_placement){0.5, 2});
  run_for(world, 0.2);
  assert_near(reading(world, "awake"), 1, 0);
  run_for(world, 3);
  assert_near(reading(world, "awake"), 1 + area_of_drops(world) / 2 / (0.05 * 0.05),
              5); // not the other
  assert_near(mean_level(world, water, 0, 1), level + 0.04, 0.06);
  jg_world_free(world);
}

// Without walls, what spills falls for ever.
static void a_pool_is_not_slowed_by_what_has_spilt(void **state) {
  (void)state;
  jg_world *world = make_world(wakeful());
  add_block(world, (jg_box){0, -0.1, 0.5, 0});
  jg_liquid water = add_water(world, jg_default_liquid());
  for (int k = 0; k < 900; k++) {
    if (k % 2) jg_world_add_drop(world, water, vec(0.25, 0.3), vec(0, -1.5), NULL);
    run_ticks(world, 1);
  }
  double substeps = 0;
  jg_world_get(world, "substeps", &substeps, NULL);
  assert_at_most(substeps, 24);
  assert_near(fastest_drop(world) / (GRAVITY * 15), 1, 0.1);
  assert_near(reading(world, "awake"), 450, 0);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(light_things_float_at_archimedes_draught),
      cmocka_unit_test(heavy_things_sink_to_the_floor_and_all_sleeps),
      cmocka_unit_test(what_lay_on_the_floor_first_floats_only_if_it_is_light),
      cmocka_unit_test(a_loaded_boat_floats_and_takes_no_water),
      cmocka_unit_test(a_square_of_half_the_density_floats_on_its_corner),
      cmocka_unit_test(an_obstacle_feels_the_weight_of_what_it_displaces),
      cmocka_unit_test(a_blow_keeps_momentum_and_makes_no_energy),
      cmocka_unit_test(no_drop_passes_a_thin_wall),
      cmocka_unit_test(no_drop_leaves_a_shaken_cup),
      cmocka_unit_test(a_rope_holds_water_however_light_it_is),
      cmocka_unit_test(what_is_put_in_a_pool_makes_room_gently),
      cmocka_unit_test(a_still_pool_sleeps_until_something_falls_in),
      cmocka_unit_test(a_pool_is_not_slowed_by_what_has_spilt),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
