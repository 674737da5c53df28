// Cutting solids.
#include "allocator.h"
#include "outlines.h"
#include "stones.h"

enum { MOST_BODIES = 600 };

static jg_body bodies[MOST_BODIES];

static int list_bodies(const jg_world *world) {
  return jg_world_bodies(world, bodies, MOST_BODIES);
}

static int cut_along(jg_world *world, const jg_vec *points, int count) {
  int pieces = -1;
  assert_int_equal(jg_world_cut(world, &(jg_polyline){points, count}, &pieces, NULL), JG_OK);
  return pieces;
}

static int cut(jg_world *world, jg_vec from, jg_vec to) {
  return cut_along(world, (jg_vec[]){from, to}, 2);
}

static jg_body body_at_point(const jg_world *world, double x, double y) {
  jg_thing thing;
  assert_int_equal(jg_world_pick(world, x, y, 0, &thing, NULL), JG_OK);
  assert_int_equal(thing.kind, JG_THING_BODY);
  return thing.body;
}

static jg_body_state state_at(const jg_world *world, double x, double y) {
  return stone_state(world, body_at_point(world, x, y));
}

static jg_body add_whole(jg_world *world, const jg_solid_part *parts, int count) {
  jg_body body;
  jg_solid_def def = {parts, count, .density = 10};
  assert_int_equal(jg_world_add_solid(world, &def, &body, NULL), JG_OK);
  return body;
}

static jg_world *empty_space(void) { return make_world(weightless(JG_AUTO_SOLVER)); }

typedef struct totals {
  double mass, angular_momentum, energy;
  jg_vec moment, momentum;
} totals;

static totals totals_of(const jg_world *world) {
  totals sum = {.energy = reading(world, "energy")};
  for (int k = 0, count = list_bodies(world); k < count; k++) {
    jg_body_state it = stone_state(world, bodies[k]);
    sum.mass += it.mass;
    sum.moment = vec_move(sum.moment, it.centre, it.mass);
    sum.momentum = vec_move(sum.momentum, it.velocity, it.mass);
    sum.angular_momentum += it.inertia * it.spin + it.mass * vec_cross(it.centre, it.velocity);
  }
  return sum;
}

static void assert_kept(const jg_world *world, totals was, double size) {
  totals now = totals_of(world);
  assert_near(now.mass / was.mass, 1, 1e-5);
  assert_near(now.energy / was.energy, 1, 1e-5);
  // Spin and orbit may cancel, so their sum is no scale.
  assert_near(now.angular_momentum, was.angular_momentum,
              1e-6 * size * sqrt(2 * was.mass * was.energy));
  assert_at_most(vec_length(vec_sub(now.moment, was.moment)), 1e-5 * was.mass * size);
  assert_at_most(vec_length(vec_sub(now.momentum, was.momentum)), 1e-5 * vec_length(was.momentum));
}

static totals set_moving(jg_world *world, jg_body body) {
  jg_vec centre = stone_state(world, body).centre;
  move_stone(world, body, (jg_placement){centre.x, centre.y, 0, 1, -2, 9});
  return totals_of(world);
}

static void a_plank_that_is_cut_is_two_solids_with_its_mass_and_momentum(void **state) {
  (void)state;
  for (int power = -3; power <= 3; power++) {
    double s = pow(10, power);
    jg_world *world = empty_space();
    jg_solid_def def = {.label = 7, .surface = {.has_friction = true, .friction = 0.9}};
    jg_body plank = add_stone_with(world, slab(4 * s, 0.2 * s), def,
                                   (jg_placement){s, 2 * s, 0.5, 3 * s, -s, 2});
    totals was = totals_of(world);
    jg_vec along = jg_direction(0.5), at = vec_move(vec(s, 2 * s), along, s);
    assert_int_equal(cut(world, vec_move(at, vec_right(along), s), at), 0);
    assert_int_equal(
        cut(world, vec_move(at, vec_right(along), s), vec_move(at, vec_right(along), -s)), 2);
    assert_kept(world, was, s);
    assert_int_equal(list_bodies(world), 2);
    assert_near(state_at(world, s, 2 * s).mass / was.mass, 0.75, 1e-5);
    for (int k = 0; k < 2; k++) {
      double friction;
      assert_int_equal(jg_world_get_material(world, bodies[k], "friction", &friction, NULL), JG_OK);
      assert_near(friction, 0.9, 0);
      assert_int_equal(stone_state(world, bodies[k]).label, 7);
      assert_near(stone_state(world, bodies[k]).angle, 0.5, 0);
      const jg_solid *piece = find_solid(&world->simulation.solids, bodies[k]);
      assert_int_equal(piece->parent, plank.generation);
      assert_near(piece->shape->origin.x / s, piece->mass > was.mass / 2 ? -0.5 : 1.5, 1e-5);
    }
    assert_int_equal(jg_world_push(world, plank, 1, 0, 0, NULL), JG_BAD_VALUE);
    run_ticks(world, 30);
    assert_near(totals_of(world).momentum.x / was.momentum.x, 1, 1e-4);
    jg_world_free(world);
  }
}

static void the_halves_of_a_resting_block_stay_where_they_are(void **state) {
  (void)state;
  jg_world *world = floored(jg_default_world(), OF_WALLS, 5);
  add_stone(world, slab(2, 1), (jg_placement){0, 0.5});
  run_ticks(world, 90);
  assert_int_equal(cut(world, vec(0, -1), vec(0, 2)), 2);
  assert_int_equal(cut(world, vec(-2, 0.5), vec(2, 0.5)), 4);
  run_ticks(world, 120);
  for (int k = 0; k < list_bodies(world); k++) {
    jg_body_state piece = stone_state(world, bodies[k]);
    assert_near(fabs(piece.centre.x), 0.5, 0.002);
    assert_near(fabs(piece.centre.y - 0.5), 0.25, 0.002);
    assert_true(piece.asleep);
  }
  jg_world_free(world);
}

static void circles_and_rings_are_cut_into_their_segments(void **state) {
  (void)state;
  for (int k = 0; k < 40; k++) {
    jg_world *world = empty_space();
    double bore = k % 2 ? 0.6 : 0, height = k < 2 ? 0 : 0.02 * k;
    totals was = set_moving(world, add_stone(world, wheel(1, bore), (jg_placement){0}));
    jg_vec n = jg_direction(k * JG_PI / 16), at = vec_scale(n, height);
    assert_int_equal(cut(world, vec_move(at, vec_right(n), 2), at), 0);
    assert_int_equal(cut(world, vec_move(at, vec_right(n), 2), vec_move(at, vec_right(n), -2)), 2);
    assert_kept(world, was, 1);
    double area = acos(height) - height * sqrt(1 - height * height);
    if (height < bore)
      area -= bore * bore * acos(height / bore) - height * sqrt(bore * bore - height * height);
    assert_near(state_at(world, 0.95 * n.x, 0.95 * n.y).mass, 10 * area, 0.004 * was.mass);
    assert_int_equal(state_at(world, -0.95 * n.x, -0.95 * n.y).rings, 1 + (bore && height > bore));
    jg_world_free(world);
  }
}

static void a_blade_that_ends_in_a_hole_leaves_no_slit(void **state) {
  (void)state;
  jg_world *world = empty_space();
  jg_solid_part frame = slab(6, 2);
  frame.holes = &(jg_polygon){(jg_vec[]){{1, -0.5}, {2, -0.5}, {2, 0.5}, {1, 0.5}}, 4};
  frame.hole_count = 1;
  totals was = set_moving(world, add_whole(world, &frame, 1));
  assert_int_equal(cut_along(world, (jg_vec[]){{-1, -2}, {-1, 2}, {1.5, 2}, {1.5, 0}}, 4), 2);
  assert_kept(world, was, 1);
  assert_int_equal(state_at(world, 0, 0).rings, 2);
  assert_int_equal(jg_world_outline(world, body_at_point(world, 0, 0), 0, NULL, 0), 8);
  jg_world_free(world);
}

static void a_comb_loses_all_its_teeth_in_one_stroke(void **state) {
  (void)state;
  enum { TEETH = 100 };
  jg_vec points[4 * TEETH + 2] = {{2 * TEETH, -1}, {0, -1}};
  for (int k = 0; k < 4 * TEETH; k++) points[2 + k] = vec(ceil(k / 2.0), k % 4 < 2 ? 5 : 0);
  jg_world *world = empty_space();
  jg_solid_part comb = {{JG_POLYGON, .polygon = {points, 4 * TEETH + 2}}};
  totals was = set_moving(world, add_whole(world, &comb, 1));
  assert_int_equal(cut(world, vec(-1, 3), vec(2 * TEETH + 1, 3)), TEETH + 1);
  assert_kept(world, was, TEETH);
  assert_near(state_at(world, 50.5, 4).mass, 20, 1e-3);
  jg_world_free(world);
}

// A handle of 1 kg with a head of 8 kg, which overlap by that much.
static jg_world *with_hammer(double overlap) {
  jg_world *world = empty_space();
  jg_solid_part parts[] = {{{JG_BOX, .box = {overlap, -0.05, 1 + overlap, 0.05}}},
                           {{JG_BOX, .box = {1, -0.2, 1.2, 0.2}}, .density = 100}};
  add_whole(world, parts, 2);
  return world;
}

static void parts_keep_their_densities_and_stay_with_what_they_touch(void **state) {
  (void)state;
  const struct {
    double overlap;
    jg_vec from, to;
    int pieces;
    double mass; // of what has the end of the handle
  } cases[] = {
      {0, {0.5, -1}, {0.5, 1}, 2, 0.5},
      {0, {1, -1}, {1, 1}, 2, 1},
      {0, {1, -1}, {1, 0}, 0, 9},
      {0, {1.1, -1}, {1.1, 1}, 2, 5},
      {0, {-1, 0}, {2, 0}, 2, 4.5},
      {0, {0.5, 0}, {2, 0}, 0, 9},
      {0.1, {1.05, -1}, {1.05, 1}, 2, 2.95},
      {0.1, {0.9, 0.1}, {2, 0.1}, 2, 7},
      {0.1, {1, -1}, {1, 1}, 2, 0.9},
      {0, {1.19, 0.203}, {1.203, 0.19}, 0, 9},
  };
  for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
    jg_world *world = with_hammer(cases[k].overlap);
    list_bodies(world);
    totals was = set_moving(world, bodies[0]);
    assert_int_equal(cut(world, cases[k].from, cases[k].to), cases[k].pieces);
    assert_kept(world, was, 1);
    assert_near(state_at(world, 0.2, 0.02).mass, cases[k].mass, 1e-4);
    jg_world_free(world);
  }
}

static void a_part_that_touches_none_goes_with_the_nearest_and_stays_round(void **state) {
  (void)state;
  jg_world *world = empty_space();
  jg_solid_part parts[] = {
      {{JG_CIRCLE, {-1.5, 1, 0.5}}}, slab(4, 0.2), {{JG_CIRCLE, {1.5, 1, 0.25}}}};
  add_whole(world, parts, 3);
  assert_int_equal(cut(world, vec(-3, 0.3), vec(3, 0.3)), 0);
  assert_int_equal(cut(world, vec(0, -2), vec(0, 2)), 2);
  assert_near(state_at(world, -1, 0).mass, 4 + 10 * JG_PI / 4, 1e-9);
  assert_near(state_at(world, 1, 0).mass, 4 + 10 * JG_PI / 16, 1e-9);
  const jg_solid *left = find_solid(&world->simulation.solids, body_at_point(world, -1, 0));
  assert_int_equal(left->shape->circle_count, 1);
  jg_world_free(world);
}

static void a_sliver_is_not_taken_off(void **state) {
  (void)state;
  jg_world *world = empty_space();
  add_stone(world, slab(2, 2), (jg_placement){0});
  assert_int_equal(cut(world, vec(-2, 1), vec(2, 1)), 0);
  assert_int_equal(cut(world, vec(-2, 0.999), vec(2, 0.999)), 0);
  assert_int_equal(cut(world, vec(0, 1.95), vec(1.95, 0)), 0);
  assert_int_equal(cut(world, vec(-2, -2), vec(2, 2)), 2);
  jg_world_free(world);
}

static void random_cuts_of_random_shapes_keep_everything(void **state) {
  (void)state;
  uint64_t seed = 11;
  int pieces = 0, trials = case_count(60, 2000);
  for (int trial = 0; trial < trials; trial++) {
    const outline *shape = random_outline(&seed);
    jg_solid_part parts[] = {
        {{JG_POLYGON, .polygon = shape->rings[0]}, 0, shape->rings + 1, shape->ring_count - 1},
        {{JG_CIRCLE, {0.2, 0.1, 0.3}}, 0.1, .density = 30},
        slab(1.2, 0.1)};
    jg_world *world = empty_space();
    totals was = set_moving(world, add_whole(world, parts, 1 + trial % 3));
    for (int stroke = 0; stroke < 4; stroke++) {
      jg_vec points[5];
      for (int k = 0; k < 5; k++)
        points[k] = vec(random_between(&seed, -1, 1), random_between(&seed, -1, 1));
      pieces += cut_along(world, points, 2 + stroke);
      assert_kept(world, was, 1);
    }
    jg_world_free(world);
  }
  assert_at_least(pieces, 8 * trials);
}

// One straight stroke right across: unless it is a sliver, no piece lies on both sides.
static void a_stroke_right_across_always_parts_the_two_sides(void **state) {
  (void)state;
  uint64_t seed = 5;
  for (int trial = 0; trial < case_count(200, 5000); trial++) {
    jg_world *world = with_hammer(trial % 2 ? 0.1 : 0);
    jg_vec at = {random_between(&seed, 0.9, 1.15), random_between(&seed, -0.03, 0.03)};
    jg_vec n = jg_direction(random_between(&seed, 0, 7));
    int pieces = cut(world, vec_move(at, vec_right(n), 3), vec_move(at, vec_right(n), -3));
    assert_at_least(pieces, 2);
    for (int k = 0; k < list_bodies(world); k++) {
      float xy[64];
      double low = 0, high = 0;
      for (int ring = 0, count; (count = jg_world_outline(world, bodies[k], ring, xy, 64));
           ring++) {
        for (int i = 0; i < count; i += 2) {
          low = lesser(low, vec_dot(vec_sub(vec(xy[i], xy[i + 1]), at), n));
          high = greater(high, vec_dot(vec_sub(vec(xy[i], xy[i + 1]), at), n));
        }
      }
      assert_at_most(lesser(-low, high), 0.015);
    }
    jg_world_free(world);
  }
}

static void pins_anchors_and_the_grab_go_with_their_piece(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body plank =
      add_stone_with(world, slab(4, 0.2), (jg_solid_def){.upright = true}, (jg_placement){0});
  add_stone_with(world, slab(4, 0.2), (jg_solid_def){.pinned = true}, (jg_placement){0, 3});
  jg_spring_def string = {.a = add_particle(world, (jg_particle_def){-1.8, 1, .pinned = true}),
                          .stiffness = INFINITY,
                          .rest = 1};
  assert_int_equal(jg_world_anchor(world, plank, -1.8, 0, &string.b, NULL), JG_OK);
  add_spring(world, string);
  assert_true(grab_at(world, vec(1.8, 0)));
  assert_int_equal(cut_along(world, (jg_vec[]){{-1, 4}, {-1, -1}, {1, -1}, {1, 1}}, 4), 5);
  jg_body middle = body_at_point(world, 0, 0), right = body_at_point(world, 1.5, 0);
  drag_to(world, vec(3, 0));
  run_ticks(world, 120);
  assert_near(state_at(world, -1.5, 0).angle, 0, 0);
  assert_near(state_at(world, -1.5, 3).mass, 2, 1e-5);
  assert_near(state_at(world, 0, 3).centre.y, 3, 1e-12);
  assert_near(stone_state(world, right).centre.x, 2.7, 0.01);
  assert_at_most(stone_state(world, middle).centre.y, -10);
  float masses[2];
  jg_world_masses(world, masses, 2);
  assert_near(masses[string.b], 2, 1e-5);
  jg_world_free(world);
}

static void a_cut_through_jellies_and_solids_is_all_or_nothing(void **state) {
  (void)state;
  long live = allocator.live;
  jg_status status = JG_NO_MEMORY;
  for (long nth = 1; status; nth++) {
    jg_world *world = with_hammer(0.1);
    add_jelly(world, square_jelly(2, -0.5, 1, 4));
    assert_int_equal(jg_world_anchor(world, add_stone(world, wheel(0.5, 0.2), (jg_placement){4}), 4,
                                     0.3, NULL, NULL),
                     JG_OK);
    uint64_t hash = jg_world_hash(world);
    int pieces = -1;
    allocator.refused = allocator.requests + nth;
    status = jg_world_cut(world, &(jg_polyline){(jg_vec[]){{-1, 0}, {5, 0}}, 2}, &pieces, NULL);
    allocator.refused = 0;
    assert_true(status == JG_OK || status == JG_NO_MEMORY);
    assert_int_equal(pieces, status ? 0 : 6);
    assert_int_equal(list_bodies(world), status ? 3 : 6);
    assert_int_equal(jg_world_hash(world) == hash, status != JG_OK);
    run_ticks(world, 1);
    jg_world_free(world);
    assert_int_equal(allocator.live, live);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_plank_that_is_cut_is_two_solids_with_its_mass_and_momentum),
      cmocka_unit_test(the_halves_of_a_resting_block_stay_where_they_are),
      cmocka_unit_test(circles_and_rings_are_cut_into_their_segments),
      cmocka_unit_test(a_blade_that_ends_in_a_hole_leaves_no_slit),
      cmocka_unit_test(a_comb_loses_all_its_teeth_in_one_stroke),
      cmocka_unit_test(parts_keep_their_densities_and_stay_with_what_they_touch),
      cmocka_unit_test(a_part_that_touches_none_goes_with_the_nearest_and_stays_round),
      cmocka_unit_test(a_sliver_is_not_taken_off),
      cmocka_unit_test(random_cuts_of_random_shapes_keep_everything),
      cmocka_unit_test(a_stroke_right_across_always_parts_the_two_sides),
      cmocka_unit_test(pins_anchors_and_the_grab_go_with_their_piece),
      cmocka_unit_test(a_cut_through_jellies_and_solids_is_all_or_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
