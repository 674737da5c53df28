// Making, reading, changing and removing solids.
#include "allocator.h"
#include "stones.h"

static jg_error error;

static jg_status try_parts(jg_world *world, const jg_solid_part *parts, int count, jg_body *body) {
  jg_solid_def def = jg_default_solid();
  def.parts = parts;
  def.part_count = count;
  return jg_world_add_solid(world, &def, body, &error);
}

static jg_body add_parts(jg_world *world, const jg_solid_part *parts, int count) {
  jg_body body;
  assert_int_equal(try_parts(world, parts, count, &body), JG_OK);
  return body;
}

static jg_solid_part box_part(jg_box box) { return (jg_solid_part){{JG_BOX, .box = box}}; }

static jg_solid_part polygon_part(const jg_vec *points, int count) {
  return (jg_solid_part){{JG_POLYGON, .polygon = {points, count}}};
}

static void remove_body(jg_world *world, jg_body body) {
  assert_int_equal(jg_world_remove(world, &(jg_thing){JG_THING_BODY, .body = body}, NULL), JG_OK);
}

static double material(const jg_world *world, jg_body body, const char *name) {
  double value = NAN;
  assert_int_equal(jg_world_get_material(world, body, name, &value, NULL), JG_OK);
  return value;
}

static jg_thing pick(const jg_world *world, double x, double y, double reach) {
  jg_thing thing;
  assert_int_equal(jg_world_pick(world, x, y, reach, &thing, NULL), JG_OK);
  return thing;
}

static void assert_weighs(jg_body_state state, double mass, jg_vec centre, double inertia) {
  assert_near(state.mass / mass, 1, 1e-6);
  assert_near(state.inertia / inertia, 1, 1e-6);
  assert_at_most(vec_length(vec_sub(state.centre, centre)), 1e-6 * sqrt(inertia / mass));
}

// ---- Mass ----

static void shapes_have_the_mass_centre_and_inertia_of_their_formulas(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  for (int power = -3; power <= 3; power++) {
    double s = pow(10, power), area = s * s;
    jg_vec at = {1000 * s, -70 * s};
    jg_solid_part box = box_part((jg_box){at.x - s, at.y - s / 2, at.x + s, at.y + s / 2});
    assert_weighs(stone_state(world, add_parts(world, &box, 1)), 20 * area, at,
                  20 * area * 5 * area / 12);
    for (int hollow = 0; hollow < 4; hollow++) {
      double bore = 0.3 * hollow * s, mass = 10 * JG_PI * (area - bore * bore);
      jg_solid_part ring = {{JG_CIRCLE, {at.x, at.y, s}}, bore};
      assert_weighs(stone_state(world, add_parts(world, &ring, 1)), mass, at,
                    mass * (area + bore * bore) / 2);
    }
    for (int backwards = 0; backwards < 2; backwards++) {
      jg_vec corners[8], points[6];
      ell(corners, 2 * s);
      for (int k = 0; k < 6; k++) points[k] = vec_add(at, corners[backwards ? 5 - k : k]);
      jg_solid_part part = polygon_part(points, 6);
      assert_weighs(stone_state(world, add_parts(world, &part, 1)), 30 * area,
                    vec_move(at, vec(s, s), 5.0 / 6), 10 * area * area * 11 / 6);
    }
  }
  jg_world_free(world);
}

static void a_hole_of_either_winding_takes_its_share_away(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  const jg_vec holes[][4] = {{{1, 1}, {2, 1}, {2, 2}, {1, 2}}, {{1, 1}, {1, 2}, {2, 2}, {2, 1}}};
  for (int k = 0; k < 2; k++) {
    jg_solid_part frame = box_part((jg_box){0, 0, 3, 3});
    frame.holes = &(jg_polygon){holes[k], 4};
    frame.hole_count = 1;
    jg_body_state made = stone_state(world, add_parts(world, &frame, 1));
    assert_weighs(made, 80, vec(1.5, 1.5), 10 * (81 - 1) / 6.0);
    assert_int_equal(made.rings, 2);
    assert_int_equal(made.kind, JG_SOLID);
  }
  jg_world_free(world);
}

static void a_hammer_has_the_centre_and_inertia_of_its_parts(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_solid_part parts[] = {box_part((jg_box){0, -0.05, 1, 0.05}),
                           box_part((jg_box){1, -0.2, 1.2, 0.2})};
  parts[1].density = 100;
  jg_body hammer = add_parts(world, parts, 2);
  double x = (1 * 0.5 + 8 * 1.1) / 9;
  double inertia = 1.01 / 12 + pow(x - 0.5, 2) + 8 * (0.2 / 12 + pow(x - 1.1, 2));
  assert_weighs(stone_state(world, hammer), 9, vec(x, 0), inertia);
  set_material(world, hammer, "density", 30);
  assert_weighs(stone_state(world, hammer), 27, vec(x, 0), 3 * inertia);
  jg_world_free(world);
}

static void a_jelly_has_an_inertia_too(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body jelly = add_jelly(world, square_jelly(0, 0, 1, 12));
  assert_int_equal(jg_world_push(world, jelly, 0, 0, 2, NULL), JG_OK);
  jg_body_state pushed = stone_state(world, jelly);
  assert_near(pushed.inertia * pushed.spin, 2, 1e-5);
  assert_near(pushed.inertia / (10.0 / 6), 1, 0.02);
  jg_world_free(world);
}

// ---- Moving ----

static void an_upright_box_struck_at_a_corner_does_not_turn(void **state) {
  (void)state;
  for (int upright = 0; upright < 2; upright++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_body box =
        add_stone_with(world, slab(1, 1), (jg_solid_def){.upright = upright}, (jg_placement){0});
    add_particle(world, (jg_particle_def){-1, 0.45, .vx = 5, .mass = 5, .radius = 0.1});
    run_ticks(world, 30);
    jg_body_state struck = stone_state(world, box);
    assert_near(reading(world, "momentumX"), 25, 1e-3);
    assert_at_least(struck.velocity.x, 1);
    assert_true(upright ? struck.angle == 0 && struck.spin == 0 : struck.spin < -1);
    set_material(world, box, "upright", 1);
    assert_int_equal(jg_world_push(world, box, 0, 0, 7, NULL), JG_OK);
    run_ticks(world, 10);
    assert_near(stone_state(world, box).angle, struck.angle, 0);
    jg_world_free(world);
  }
}

static void a_pinned_solid_keeps_its_velocity_until_it_is_set_free(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body box =
      add_stone_with(world, slab(1, 1), (jg_solid_def){.pinned = true}, (jg_placement){0});
  assert_int_equal(jg_world_push(world, box, 50, 0, 50, NULL), JG_OK);
  run_ticks(world, 60);
  assert_near(vec_length(stone_state(world, box).centre), 0, 0);

  move_stone(world, box, (jg_placement){.vx = 2, .spin = 1});
  run_ticks(world, 60);
  assert_near(vec_length(vec_sub(stone_state(world, box).centre, vec(2, 0))), 0, 1e-9);
  assert_near(stone_state(world, box).angle, 1, 1e-9);
  assert_near(reading(world, "energy"), 0, 0);

  set_material(world, box, "pinned", 0);
  run_ticks(world, 60);
  assert_near(stone_state(world, box).centre.x, 4, 1e-4);
  assert_near(stone_state(world, box).centre.y, -GRAVITY / 2, 1e-4);

  set_material(world, box, "pinned", 1);
  jg_body_state stopped = stone_state(world, box);
  run_ticks(world, 10);
  assert_near(vec_length(stopped.velocity) + fabs(stopped.spin), 0, 0);
  assert_near(stone_state(world, box).centre.y, stopped.centre.y, 0);
  jg_world_free(world);
}

static void placing_and_pushing_show_in_the_state_and_the_measures(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body box = add_stone(world, slab(2, 1), (jg_placement){3, 4, 7, 1, 2, 3});
  set_material(world, box, "gravityScale", 0.5);
  uint64_t hash = jg_world_hash(world);
  assert_int_equal(jg_world_push(world, box, 40, -20, 100.0 / 12, NULL), JG_OK);
  jg_body_state now = stone_state(world, box);
  assert_near(now.angle, 7 - 2 * JG_PI, 1e-12);
  assert_near(now.spin, 4, 1e-12);
  assert_near(reading(world, "momentumX"), 60, 1e-12);
  assert_near(reading(world, "momentumY"), 20, 1e-12);
  assert_near(reading(world, "energy"), 100 + 100.0 / 12 * 8 + 20 * GRAVITY * 2, 1e-9);
  assert_int_not_equal(jg_world_hash(world), hash);
  jg_world_free(world);
}

static void what_changes_nothing_lets_a_solid_sleep_on(void **state) {
  (void)state;
  jg_world *world = floored(jg_default_world(), OF_WALLS, 5);
  jg_body box = add_stone(world, slab(1, 1), (jg_placement){0, 0.5, 2 * JG_PI});
  run_ticks(world, 120);
  jg_body_state rest = stone_state(world, box);
  assert_true(rest.asleep);
  move_stone(world, box, (jg_placement){rest.centre.x, rest.centre.y, rest.angle});
  set_material(world, box, "density", 10);
  assert_int_equal(jg_world_push(world, box, 0, 0, 0, NULL), JG_OK);
  assert_true(stone_state(world, box).asleep);
  assert_near(material(world, box, "friction"), 0.3, 0);

  set_material(world, box, "gravityScale", -1);
  assert_false(stone_state(world, box).asleep);
  run_ticks(world, 30);
  assert_near(stone_state(world, box).centre.y, 0.5 + GRAVITY / 8, 0.02);
  jg_world_free(world);
}

// ---- Reading ----

static void outlines_run_the_right_way_and_lie_on_their_circles(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_solid_part parts[] = {wheel(2, 1), slab(6, 0.5)};
  jg_body body = add_parts(world, parts, 2);
  move_stone(world, body, (jg_placement){5, 1, 0.7});
  const double radii[] = {2, 1, hypot(3, 0.25)}, areas[] = {4 * JG_PI, -JG_PI, 3};
  float xy[512];
  for (int ring = 0; ring < 3; ring++) {
    int count = jg_world_outline(world, body, ring, xy, 512);
    assert_int_equal(jg_world_outline(world, body, ring, (float[2]){0}, 2), count);
    double area = 0;
    for (int k = 0; k < count; k += 2) {
      assert_near(hypot(xy[k] - 5.0, xy[k + 1] - 1.0), radii[ring], 1e-6);
      area += vec_cross(vec(xy[k], xy[k + 1]), vec(xy[(k + 2) % count], xy[(k + 3) % count])) / 2;
    }
    assert_near(area / areas[ring], 1, 1e-3);
  }
  assert_int_equal(jg_world_outline(world, body, 3, xy, 512), 0);
  assert_int_equal(jg_world_outline(world, body, -1, xy, 512), 0);
  jg_world_free(world);
}

static void bodies_of_all_kinds_are_listed_in_order_of_creation(void **state) {
  (void)state;
  enum { MOST = 200 };
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body expected[MOST], listed[MOST];
  uint64_t seed = 3;
  for (int round = 0, count = 0; round < MOST; round++) {
    double choice = jg_random(&seed);
    if (choice < 0.4 && count > 0) {
      int k = (int)random_between(&seed, 0, count);
      jg_body gone = expected[k];
      remove_body(world, gone);
      memmove(expected + k, expected + k + 1, (size_t)(--count - k) * sizeof *expected);
      expected[count++] = add_stone(world, slab(1, 1), (jg_placement){2 * round});
      assert_refused(jg_world_push(world, gone, 1, 0, 0, &error), &error, JG_BAD_VALUE, "removed");
    } else {
      expected[count++] = choice < 0.7 ? add_stone(world, wheel(0.5, 0), (jg_placement){2 * round})
                                       : add_jelly(world, square_jelly(2 * round, 0, 0.5, 2));
    }
    run_ticks(world, round % 7 == 0);
    assert_int_equal(jg_world_bodies(world, listed, MOST), count);
    assert_memory_equal(listed, expected, (size_t)count * sizeof *listed);
  }
  jg_world_free(world);
}

static void solids_can_be_added_to_a_scene_of_several_panels(void **state) {
  (void)state;
  int tried = 0;
  for (int k = 0; jg_scene_name(k); k++) {
    jg_world *world = open_scene(jg_scene_name(k), NULL, 0);
    jg_solid_part part = box_part((jg_box){900, 900, 901, 901});
    jg_body body;
    if (world->part_count > 1 && !jg_world_set_choice(world, "solver", "auto", NULL) &&
        !try_parts(world, &part, 1, &body)) {
      int anchor;
      assert_int_equal(jg_world_anchor(world, body, 901, 900, &anchor, NULL), JG_OK);
      assert_int_equal(anchor, jg_world_masses(world, NULL, 0) - 1);
      jg_thing thing = pick(world, 900.5, 900.5, 0);
      assert_memory_equal(&thing.body, &body, sizeof body);
      assert_near(stone_state(world, body).mass, 10, 1e-9);
      remove_body(world, body);
      tried++;
    }
    jg_world_free(world);
  }
  assert_at_least(tried, 1);
}

// ---- Picking and grabbing ----

static void picking_sees_holes_turns_and_true_circles(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body ring = add_stone(world, wheel(2, 1), (jg_placement){0});
  jg_body plank = add_stone(world, slab(4, 0.2), (jg_placement){10, 0, JG_PI / 2});
  for (int k = 0; k < 50; k++) {
    jg_vec n = jg_direction(k);
    assert_int_equal(pick(world, 1.9999 * n.x, 1.9999 * n.y, 0).body.generation, ring.generation);
    assert_int_equal(pick(world, 2.0001 * n.x, 2.0001 * n.y, 0).kind, JG_THING_NONE);
  }
  assert_int_equal(pick(world, 0, 0, 0.99).kind, JG_THING_NONE);
  assert_int_equal(pick(world, 0, 0, 1.01).body.generation, ring.generation);
  assert_int_equal(pick(world, 10, 1.9, 0).body.generation, plank.generation);
  assert_int_equal(pick(world, 11.9, 0, 1).kind, JG_THING_NONE);
  assert_int_equal(pick(world, 6, 0, INFINITY).body.generation, plank.generation);
  jg_world_free(world);
}

static void a_solid_hangs_from_the_point_that_was_caught_until_it_is_let_go(void **state) {
  (void)state;
  for (int power = -2; power <= 4; power += 3) {
    jg_world *world = floored(jg_default_world(), OF_WALLS, 5);
    jg_body plank = add_stone_with(world, slab(1, 0.2), (jg_solid_def){.density = pow(10, power)},
                                   (jg_placement){0, 0.1});
    assert_int_equal(jg_world_anchor(world, plank, 0.4, 0.1, NULL, NULL), JG_OK);
    run_ticks(world, 90);
    assert_true(grab_at(world, vec(0.4, 0.1)));
    drag_to(world, vec(1, 3));
    run_for(world, 15);
    assert_at_most(vec_length(vec_sub(stone_state(world, plank).centre, vec(1, 2.6))), 0.02);
    jg_world_release(world);
    run_for(world, 0.5);
    assert_near(stone_state(world, plank).velocity.y, -GRAVITY / 2, 0.05);
    jg_world_free(world);
  }
}

static void the_pointer_takes_the_nearest_thing_that_can_move(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body box = add_stone(world, slab(1, 1), (jg_placement){0});
  add_stone_with(world, slab(1, 1), (jg_solid_def){.pinned = true}, (jg_placement){5});
  add_particle(world, (jg_particle_def){0.65, 0, .radius = 0.05});
  const jg_simulation *simulation = &world->simulation;
  assert_false(grab_at(world, vec(5, 0)));
  assert_false(grab_at(world, vec(-0.7, 0)));
  assert_true(grab_at(world, vec(0.58, 0)) && !simulation->solids.held);
  assert_true(grab_at(world, vec(0.52, 0)) && simulation->pointer.count == 0);
  remove_body(world, box);
  jg_body next = add_stone(world, slab(1, 1), (jg_placement){0, 9});
  drag_to(world, vec(3, 3));
  run_ticks(world, 10);
  assert_near(vec_length(stone_state(world, next).velocity), 0, 0);
  jg_world_free(world);
}

// ---- Refusals ----

static void bad_shapes_are_refused_by_their_cause(void **state) {
  (void)state;
  const jg_vec bow[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}}, line[] = {{0, 0}, {1, 1}, {2, 2}},
               lost[] = {{0, 0}, {1, NAN}, {2, 2}}, far[] = {{5, 5}, {6, 5}, {5, 6}};
  const jg_vec remote[] = {{5e11, 5}, {5e11 + 1, 5}, {5e11, 6}};
  const jg_polygon stray = {far, 3}, lost_hole = {remote, 3};
  const struct {
    jg_solid_part part;
    jg_status status;
    const char *words;
  } cases[] = {
      {polygon_part(bow, 4), JG_BAD_SHAPE, "outline is self-crossing"},
      {polygon_part(line, 3), JG_BAD_SHAPE, "outline has zero area"},
      {polygon_part(lost, 3), JG_BAD_VALUE, "outline vertex 1"},
      {polygon_part(NULL, 3), JG_BAD_VALUE, "vertices"},
      {polygon_part(bow, -1), JG_BAD_SHAPE, "zero area"},
      {polygon_part(bow, INT32_MAX), JG_OVER_LIMIT, "points"},
      {{slab(1, 1).shape, .holes = &stray, 1}, JG_BAD_SHAPE, "hole 0 lies outside"},
      {{slab(1, 1).shape, .holes = &lost_hole, 1}, JG_BAD_SHAPE, "hole 0 lies outside"},
      {{slab(1, 1).shape, .hole_count = 1}, JG_BAD_VALUE, "holes"},
      {{slab(1, 1).shape, .bore = 0.1}, JG_BAD_SHAPE, "cannot have a bore"},
      {{wheel(9, 0).shape, .holes = &stray, 1}, JG_BAD_SHAPE, "cannot have holes"},
      {{slab(1, 1).shape, .density = -1}, JG_BAD_VALUE, "density"},
      {{{(jg_shape_kind)3}}, JG_BAD_VALUE, "kind"},
      {slab(1, 0), JG_BAD_SHAPE, "box has zero area"},
      {slab(-1, 1), JG_BAD_SHAPE, "inside out"},
      {slab(1, 1e-11), JG_BAD_SHAPE, "too thin"},
      {slab(1e7, 1e7), JG_BAD_VALUE, "mass"},
      {slab(1e-8, 1e-8), JG_BAD_VALUE, "mass"},
      {wheel(0, 0), JG_BAD_SHAPE, "circle has zero area"},
      {wheel(-1, 0), JG_BAD_VALUE, "negative radius"},
      {wheel(1, 1), JG_BAD_SHAPE, "bore must be below"},
      {wheel(1, -0.5), JG_BAD_VALUE, "bore"},
      {wheel(1, NAN), JG_BAD_VALUE, "bore"},
  };
  jg_world *world = make_world(jg_default_world());
  uint64_t hash = jg_world_hash(world);
  long live = allocator.live;
  for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
    assert_refused(try_parts(world, &cases[k].part, 1, NULL), &error, cases[k].status,
                   cases[k].words);
  jg_solid_part two[] = {slab(1, 1), wheel(1, 2)};
  assert_refused(try_parts(world, two, 2, NULL), &error, JG_BAD_SHAPE, "bore of part 1");
  assert_refused(try_parts(world, two, 0, NULL), &error, JG_BAD_SHAPE, "needs a box");
  assert_refused(try_parts(world, NULL, 1, NULL), &error, JG_BAD_VALUE, "parts");
  assert_refused(try_parts(world, two, JG_MAX_PARTS + 1, NULL), &error, JG_OVER_LIMIT, "parts");
  assert_int_equal(jg_world_bodies(world, NULL, 0), 0);
  assert_int_equal(jg_world_hash(world), hash);
  assert_int_equal(allocator.live, live);
  jg_world_free(world);
}

static void bad_calls_on_a_solid_change_nothing(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body box = add_stone(world, slab(10, 10), (jg_placement){0}),
          jelly = add_jelly(world, square_jelly(20, 0, 1, 3));
  uint64_t hash = jg_world_hash(world);
  int index;
#define REFUSED(call, status, words) assert_refused(call, &error, status, words)
  REFUSED(jg_world_place(world, box, &(jg_placement){1, .spin = NAN}, &error), JG_BAD_VALUE,
          "spin");
  REFUSED(jg_world_place(world, box, NULL, &error), JG_BAD_VALUE, "placement");
  REFUSED(jg_world_place(world, jelly, &(jg_placement){0}, &error), JG_BAD_VALUE, "not a solid");
  REFUSED(jg_world_anchor(world, jelly, 0, 0, &index, &error), JG_BAD_VALUE, "not a solid");
  REFUSED(jg_world_anchor(world, box, 0, INFINITY, &index, &error), JG_BAD_VALUE, "y");
  REFUSED(jg_world_anchor(world, (jg_body){0}, 0, 0, &index, &error), JG_BAD_VALUE, "removed");
  REFUSED(jg_world_nearest(world, box, 0, 0, &index, &error), JG_BAD_VALUE, "anchor");
  REFUSED(jg_world_push(world, box, 1, NAN, 0, &error), JG_BAD_VALUE, "jy");
  REFUSED(jg_world_set_material(world, box, "density", 1e11, &error), JG_BAD_VALUE, "mass");
  REFUSED(jg_world_set_material(world, box, "pinned", 2, &error), JG_BAD_VALUE, "pinned");
  REFUSED(jg_world_set_material(world, box, "young", 2, &error), JG_BAD_NAME, "upright");
  REFUSED(jg_world_set_choice(world, "solver", "xpbd", &error), JG_UNSUPPORTED, "solid needs");
  assert_int_equal(jg_world_hash(world), hash);

  remove_body(world, box);
  assert_int_equal(jg_world_set_choice(world, "solver", "xpbd", NULL), JG_OK);
  jg_solid_part part = slab(1, 1);
  REFUSED(try_parts(world, &part, 1, NULL), JG_UNSUPPORTED, "auto, not xpbd");
  run_ticks(world, 3);
  jg_world_free(world);
}

static void a_world_takes_as_many_solids_as_its_limit_and_no_more(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_solid_part part = slab(1, 1);
  jg_body *bodies = calloc(JG_MAX_SOLIDS, sizeof *bodies);
  for (int k = 0; k < JG_MAX_SOLIDS; k++) bodies[k] = add_parts(world, &part, 1);
  long requests = allocator.requests;
  assert_refused(try_parts(world, &part, 1, NULL), &error, JG_OVER_LIMIT, "solids");
  assert_int_equal(allocator.requests, requests);
  for (int k = 0; k < JG_MAX_SOLIDS; k++) remove_body(world, bodies[k * 7 % JG_MAX_SOLIDS]);
  assert_int_equal(jg_world_bodies(world, NULL, 0), 0);
  free(bodies);
  jg_world_free(world);
}

static void running_out_of_memory_leaves_no_half_of_a_solid(void **state) {
  (void)state;
  jg_vec corners[8];
  jg_solid_part parts[] = {ell(corners, 1), wheel(1, 0.5)};
  long live = allocator.live;
  for (long nth = 1, failed = true; failed; nth++) {
    jg_world *world = make_world(jg_default_world());
    jg_body body;
    allocator.refused = allocator.requests + nth;
    bool added = !try_parts(world, parts, 2, &body);
    failed = !added || jg_world_anchor(world, body, 0, 0, NULL, &error);
    allocator.refused = 0;
    assert_int_equal(error.status, failed ? JG_NO_MEMORY : JG_OK);
    assert_int_equal(jg_world_bodies(world, NULL, 0), added);
    assert_int_equal(jg_world_masses(world, NULL, 0), !failed);
    run_ticks(world, 1);
    jg_world_free(world);
    assert_int_equal(allocator.live, live);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shapes_have_the_mass_centre_and_inertia_of_their_formulas),
      cmocka_unit_test(a_hole_of_either_winding_takes_its_share_away),
      cmocka_unit_test(a_hammer_has_the_centre_and_inertia_of_its_parts),
      cmocka_unit_test(a_jelly_has_an_inertia_too),
      cmocka_unit_test(an_upright_box_struck_at_a_corner_does_not_turn),
      cmocka_unit_test(a_pinned_solid_keeps_its_velocity_until_it_is_set_free),
      cmocka_unit_test(placing_and_pushing_show_in_the_state_and_the_measures),
      cmocka_unit_test(what_changes_nothing_lets_a_solid_sleep_on),
      cmocka_unit_test(outlines_run_the_right_way_and_lie_on_their_circles),
      cmocka_unit_test(bodies_of_all_kinds_are_listed_in_order_of_creation),
      cmocka_unit_test(solids_can_be_added_to_a_scene_of_several_panels),
      cmocka_unit_test(picking_sees_holes_turns_and_true_circles),
      cmocka_unit_test(a_solid_hangs_from_the_point_that_was_caught_until_it_is_let_go),
      cmocka_unit_test(the_pointer_takes_the_nearest_thing_that_can_move),
      cmocka_unit_test(bad_shapes_are_refused_by_their_cause),
      cmocka_unit_test(bad_calls_on_a_solid_change_nothing),
      cmocka_unit_test(a_world_takes_as_many_solids_as_its_limit_and_no_more),
      cmocka_unit_test(running_out_of_memory_leaves_no_half_of_a_solid),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
