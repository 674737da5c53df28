// What contacts between solids get wrong if they can: seams, speed, one-way shelves, and things
// that begin inside each other.
#include "stones.h"

static jg_obstacle add_shelf(jg_world *world, jg_box box, jg_vec one_way) {
  const jg_vec corners[] = {
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  jg_obstacle shelf;
  assert_int_equal(jg_world_add_obstacle_with(
                       world, &(jg_obstacle_def){{corners, 4}, .one_way = one_way}, &shelf, NULL),
                   JG_OK);
  return shelf;
}

// A box, a ball, an ell or a triangle, about that high.
enum { SHAPES = 4 };

static jg_solid_part shape_of(int kind, jg_vec *room, double size) {
  if (kind == 3) memcpy(room, (jg_vec[]){{0, 0}, {2 * size, 0}, {size, size}}, 3 * sizeof *room);
  return kind == 0   ? slab(1.5 * size, size)
         : kind == 1 ? wheel(size / 2, 0)
         : kind == 2 ? ell(room, size)
                     : (jg_solid_part){{JG_POLYGON, .polygon = {room, 3}}};
}

static jg_body stand_on(jg_world *world, jg_solid_part part, double level, double speed) {
  jg_body body = add_stone(world, part, (jg_placement){0});
  move_stone(world, body, (jg_placement){0, level - stone_bounds(world, body).ymin, .vx = speed});
  return body;
}

// Tiles are obstacles, pinned solids, or the parts of one.
static void lay_tiles(jg_world *world, int kind, double width, int count) {
  jg_solid_part parts[JG_MAX_PARTS];
  for (int k = 0; k < count; k++) {
    parts[k] = (jg_solid_part){{JG_BOX, .box = {width * (k - 2), -0.3, width * (k - 1), 0}}};
    if (kind == 0) add_block(world, parts[k].shape.box);
    if (kind == 1)
      jg_world_add_solid(world, &(jg_solid_def){&parts[k], 1, 10, .pinned = true}, NULL, NULL);
  }
  if (kind == 2)
    jg_world_add_solid(world, &(jg_solid_def){parts, count, 10, .pinned = true}, NULL, NULL);
}

static void nothing_trips_on_flush_tiles(void **state) {
  (void)state;
  for (int n = 0; n < 3 * SHAPES * 2 * 4; n++) {
    double size = n / 12 % 2 ? 0.1 : 0.6, speed = 0.3 * pow(4, (int)(n / 24));
    jg_world_def def = jg_default_world();
    def.friction = 0;
    def.restitution = n % 5 ? 0 : 0.8;
    jg_world *world = make_world(def);
    lay_tiles(world, n % 3, 0.25, (int)(2 * speed / 0.25) + 8);
    jg_vec room[8];
    jg_body body = stand_on(world, shape_of(n / 3 % SHAPES, room, size), 0, speed);
    double level = stone_state(world, body).centre.y;
    for (int tick = 0; tick < 120; tick++) {
      run_ticks(world, 1);
      assert_near(stone_state(world, body).centre.y, level, 0.005 * size);
    }
    assert_near(stone_state(world, body).velocity.x, speed, 0.001);
    jg_world_free(world);
  }
}

// The plank is 1 cm thick: an obstacle, a pinned solid, or a heavy one that is free.
static void nothing_fast_passes_through_a_thin_plank(void **state) {
  (void)state;
  for (int n = 0; n < case_count(144, 3000); n++) {
    uint64_t seed = 7919U * (uint64_t)n + 1;
    jg_world_def def = weightless(JG_AUTO_SOLVER);
    def.friction = 0.3;
    def.restitution = n % 7 ? 0 : 0.7;
    jg_world *world = make_world(def);
    jg_vec room[8];
    jg_body plank = {0};
    if (n % 3 == 0) add_block(world, (jg_box){-0.005, -20, 0.005, 20});
    if (n % 3)
      plank = add_stone_with(world, slab(0.01, 40), (jg_solid_def){.pinned = n % 3 == 1},
                             (jg_placement){0});
    jg_vec v = vec_scale(jg_direction(random_between(&seed, -0.6, 0.6)), n % 2 ? 100 : 1000);
    jg_body shot =
        add_stone(world, shape_of(n / 3 % SHAPES, room, 0.05),
                  (jg_placement){random_between(&seed, -4, -0.2), 0, random_between(&seed, 0, 6),
                                 v.x, v.y, random_between(&seed, -50, 50)});
    for (int tick = 0; tick < 6; tick++) {
      run_ticks(world, 1);
      jg_vec at = stone_state(world, shot).centre;
      jg_body_state wall = n % 3 ? stone_state(world, plank) : (jg_body_state){0};
      if (fabs(at.y) < 19)
        assert_at_most(vec_dot(vec_sub(at, wall.centre), jg_direction(wall.angle)), 0);
    }
    jg_world_free(world);
  }
}

static void a_spinning_plank_strikes_whatever_is_in_its_way(void **state) {
  (void)state;
  for (int n = 0; n < case_count(30, 300); n++) {
    uint64_t seed = 7919U * (uint64_t)n + 1;
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_body plank = add_stone_with(world, slab(2, 0.04), (jg_solid_def){.pinned = n % 3 == 0},
                                   (jg_placement){.spin = 100});
    double angle = random_between(&seed, 0.4, 2.7), out = random_between(&seed, 0.4, 0.9);
    jg_vec at = vec_scale(jg_direction(angle), out), room[8];
    if (n % 3 == 2) add_block(world, box_widened(box_around(at), 0.02));
    jg_body struck = n % 3 == 2 ? plank
                                : add_stone(world, shape_of(n / 3 % SHAPES, room, 0.05),
                                            (jg_placement){at.x, at.y});
    run_ticks(world, 2);
    if (n % 3 == 2) assert_at_most(stone_state(world, plank).spin, 75);
    if (n % 3 < 2)
      assert_at_least(vec_length(stone_state(world, struck).velocity), 0.8 * 100 * out);
    jg_world_free(world);
  }
}

static void what_passes_close_by_at_speed_is_not_touched(void **state) {
  (void)state;
  for (int n = 0; n < 8 * SHAPES; n++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    add_block(world, (jg_box){3 + 0.11 * n, -1, 4 + 0.11 * n, 0});
    jg_vec room[8];
    jg_body body = stand_on(world, shape_of(n % SHAPES, room, 0.2), 0.002, 100);
    run_ticks(world, 6);
    assert_near(vec_length(vec_sub(stone_state(world, body).velocity, vec(100, 0))), 0, 1e-3);
    jg_world_free(world);
  }
}

static void a_solid_passes_up_through_a_one_way_shelf_and_lands_on_it(void **state) {
  (void)state;
  for (int n = 0; n < SHAPES * 12; n++) {
    jg_world *world = floored(jg_default_world(), OF_WALLS, 5);
    add_shelf(world, (jg_box){-2, 0.9, 2, 1}, vec(0, 1));
    jg_vec room[8];
    jg_body body = stand_on(world, shape_of(n % SHAPES, room, 0.3), 0, 0);
    // Its lowest point rises by this much: from where it only just reaches the shelf, to well
    // above.
    double rise = 0.62 + 0.07 * (int)(n / SHAPES), energy;
    jg_world_push(world, body, 0, stone_state(world, body).mass * sqrt(2 * GRAVITY * rise), 0,
                  NULL);
    energy = reading(world, "energy");
    for (int tick = 0; tick < 150; tick++) {
      run_ticks(world, 1);
      assert_at_most(reading(world, "energy"), 1.005 * energy);
    }
    assert_near(stone_bounds(world, body).ymin, rise > 1 ? 1 : 0, 0.003);
    assert_near(stone_state(world, body).centre.x, 0, 0.01);
    jg_world_free(world);
  }
}

// They are up to a metre across, and corners may graze by 0.75% of that.
static void solids_made_inside_each_other_part_gently(void **state) {
  (void)state;
  for (int n = 0; n < case_count(100, 2000); n++) {
    uint64_t seed = 7919U * (uint64_t)n + 1;
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_body bodies[2];
    double stray = n % 4 ? 0.2 : 0;
    for (int k = 0; k < 2; k++) {
      jg_vec room[8];
      int kind = k ? n / 5 % 5 : n % 5;
      double size = stray ? random_between(&seed, 0.1, 1) : 0.5;
      bodies[k] = add_stone_with(
          world, kind == SHAPES ? wheel(size / 2, size / 3) : shape_of(kind, room, size),
          (jg_solid_def){.pinned = k && n % 3 == 0},
          (jg_placement){random_between(&seed, -stray, stray), random_between(&seed, -stray, stray),
                         15 * random_between(&seed, -stray, stray)});
    }
    for (int tick = 0;
         tick < 600 && (tick < 9 || stone_overlap(world, bodies[0], bodies[1]) > 0.008); tick++) {
      jg_vec was = stone_state(world, bodies[0]).centre;
      run_ticks(world, 1);
      assert_at_most(vec_length(vec_sub(stone_state(world, bodies[0]).centre, was)) * 60, 3);
    }
    run_ticks(world, 120);
    assert_at_most(stone_overlap(world, bodies[0], bodies[1]), 0.008);
    assert_at_most(reading(world, "energy"), 1e-9);
    jg_world_free(world);
  }
}

static void a_disc_and_a_solid_made_inside_scenery_come_out(void **state) {
  (void)state;
  for (int kind = 0; kind <= SHAPES; kind++) {
    for (floor_kind floor = 0; floor < FLOOR_KINDS; floor++) {
      jg_world *world = floored(jg_default_world(), floor, 40);
      jg_vec room[8];
      jg_body body =
          kind < SHAPES ? stand_on(world, shape_of(kind, room, 0.2), -0.4, 0) : (jg_body){0};
      if (kind == SHAPES) add_particle(world, (jg_particle_def){0, -0.3, .radius = 0.1});
      run_for(world, 4);
      assert_near(kind < SHAPES ? stone_bounds(world, body).ymin : place(world, 0).y - 0.1, 0,
                  0.003);
      jg_world_free(world);
    }
  }
}

static void a_moving_platform_carries_a_box(void **state) {
  (void)state;
  for (int is_obstacle = 0; is_obstacle < 2; is_obstacle++) {
    jg_world *world = make_world(jg_default_world());
    jg_obstacle lift =
        is_obstacle ? add_shelf(world, (jg_box){-1, -0.2, 1, 0}, vec(0, 0)) : (jg_obstacle){0};
    jg_body platform = is_obstacle
                           ? (jg_body){0}
                           : add_stone_with(world, slab(2, 0.2), (jg_solid_def){.pinned = true},
                                            (jg_placement){0, -0.1});
    jg_body box = stand_on(world, slab(0.3, 0.3), 0, 0);
    run_for(world, 2);
    if (!is_obstacle) move_stone(world, platform, (jg_placement){0, -0.1, 0, 0.5, 0.25});
    for (int tick = 1; tick <= 240; tick++) {
      if (is_obstacle)
        jg_world_move_obstacle(world, lift, &(jg_pose){tick / 120.0, tick / 240.0}, NULL);
      run_ticks(world, 1);
    }
    assert_near(stone_state(world, box).velocity.x, 0.5, 1e-3);
    assert_near(stone_state(world, box).centre.y, 1.15, 1e-3);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nothing_trips_on_flush_tiles),
      cmocka_unit_test(nothing_fast_passes_through_a_thin_plank),
      cmocka_unit_test(a_spinning_plank_strikes_whatever_is_in_its_way),
      cmocka_unit_test(what_passes_close_by_at_speed_is_not_touched),
      cmocka_unit_test(a_solid_passes_up_through_a_one_way_shelf_and_lands_on_it),
      cmocka_unit_test(solids_made_inside_each_other_part_gently),
      cmocka_unit_test(a_disc_and_a_solid_made_inside_scenery_come_out),
      cmocka_unit_test(a_moving_platform_carries_a_box),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
