// Cutting jellies, and what else a blade meets.
#include "shaped.h"
#include "stones.h"

enum { MOST_BODIES = 1000 };

static jg_body bodies[MOST_BODIES];

static int list_bodies(const jg_world *world) {
  return jg_world_bodies(world, bodies, MOST_BODIES);
}

static int cut_along(jg_world *world, const jg_vec *points, int count) {
  int pieces = -1;
  jg_error error;
  if (jg_world_cut(world, &(jg_polyline){points, count}, &pieces, &error)) {
    fail_msg("refused: %s", error.message);
  }
  return pieces;
}

static int cut(jg_world *world, jg_vec from, jg_vec to) {
  return cut_along(world, (jg_vec[]){from, to}, 2);
}

typedef struct totals {
  double mass, area, angular_momentum, energy;
  jg_vec momentum;
} totals;

static totals totals_of(const jg_world *world) {
  totals sum = {.energy = reading(world, "energy")};
  for (int b = 0, count = list_bodies(world); b < count; b++) {
    jg_mesh_measures is = body_measures(world, b);
    sum.mass += is.mass;
    sum.area += area_now(world, bodies[b]);
    sum.momentum = vec_move(sum.momentum, is.velocity, is.mass);
    sum.angular_momentum += is.angular_momentum + is.mass * vec_cross(is.centre, is.velocity);
  }
  return sum;
}

static void expect_kept(const jg_world *world, totals before, double tolerance) {
  totals after = totals_of(world);
  assert_near(after.mass / before.mass, 1, tolerance);
  assert_near(after.area / before.area, 1, 0.01);
  assert_at_most(vec_length(vec_sub(after.momentum, before.momentum)),
                 tolerance * vec_length(before.momentum));
  assert_near(after.angular_momentum / before.angular_momentum, 1, tolerance);
  assert_at_most(after.energy / before.energy, 1 + tolerance);
}

// Flying, spinning and sheared, but with its middle on the origin.
static jg_world *lively(jg_jelly_def def, double shear) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body body = add_jelly(world, def);
  for (int i = 0; i < body.count; i++) {
    jg_vec p = place(world, i);
    put(world, i, vec(p.x + shear * sin(3 * p.y), p.y),
        vec(1 - 2 * p.y + p.x * p.y, 0.5 + 2 * p.x));
  }
  return world;
}

static void expect_pieces(jg_jelly_def def, jg_vec from, jg_vec to, int pieces) {
  EACH_MODEL (model) {
    def.model = model;
    jg_world *world = lively(def, 0);
    totals before = totals_of(world);
    int substeps = substeps_of(world);
    assert_int_equal(cut(world, from, to), pieces);
    assert_int_equal(list_bodies(world), pieces ? pieces : 1);
    expect_kept(world, before, 1e-5);
    assert_at_most(substeps_of(world), substeps);
    run_for(world, 0.5);
    totals after = totals_of(world);
    assert_at_most(vec_length(vec_sub(after.momentum, before.momentum)), 1e-3 * before.mass);
    assert_at_most(after.energy, before.energy);
    jg_world_free(world);
  }
}

static void awkward_cuts_keep_mass_momentum_and_energy(void **state) {
  (void)state;
  jg_jelly_def square = square_jelly(-0.5, -0.5, 1, 11);
  expect_pieces(square, vec(0, -1), vec(0, 1), 2);         // along a mesh line
  expect_pieces(square, vec(0.1, -0.5), vec(0.1, 0.5), 2); // from edge to edge, and no further
  expect_pieces(square, vec(-1, -1), vec(1, 1), 2);        // through nodes and corners
  expect_pieces(square, vec(0.5, -1), vec(0.5, 1), 0);     // along a side
  expect_pieces(square, vec(0, 0.99), vec(0.99, 0), 0);    // grazing a corner
  expect_pieces(square, vec(0, 0.85), vec(0.85, 0), 2);    // taking one off
  expect_pieces(square, vec(0, -1), vec(0, 0.3), 0);       // stopping inside
  jg_jelly_def ring = shaped_jelly(name_outline(RING), JG_MODEL_AREA);
  expect_pieces(ring, vec(-1, 0.03), vec(1, 0), 2); // through a hole
  expect_pieces(ring, vec(-1, 0), vec(0, 0), 1);    // into it
  expect_pieces(ring, vec(-1, 0.4), vec(1, 0.4), 2);
  jg_jelly_def star = shaped_jelly(name_outline(STAR), JG_MODEL_AREA);
  expect_pieces(star, vec(0, -1), vec(0, 1), 2); // through two vertices
  expect_pieces(star, vec(-1, -0.25), vec(1, -0.25), 3);
}

static void pieces_lie_where_the_blade_went_and_weigh_what_they_cover(void **state) {
  (void)state;
  jg_world *world = lively(square_jelly(-0.5, -0.5, 1, 11), 0.15);
  totals before = totals_of(world);
  jg_vec blade[] = {{-0.1, -1}, {0.2, -0.1}, {-0.2, 0.2}, {0.1, 1}};
  assert_int_equal(cut_along(world, blade, 4), 2);
  expect_kept(world, before, 1e-5);
  for (int b = 0; b < 2; b++) {
    for (int k = 0; k <= 10; k++) {
      jg_vec on_blade = vec_move(blade[1], vec_sub(blade[2], blade[1]), k / 10.0);
      assert_at_most(distance_to_outline(world, bodies[b], on_blade), 0.005);
    }
    assert_near(body_measures(world, b).mass / (10 * area_now(world, bodies[b])), 1, 0.01);
  }
  jg_world_free(world);
}

static void a_piece_of_a_narrow_u_goes_on_with_its_own_arm(void **state) {
  (void)state;
  for (int k = 0; k < 8; k++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_body body = add_jelly(world, shaped_jelly(u_outline(0.002 + 0.01 * k), JG_MODEL_AREA));
    // Of two doubled cells, the left one has its right-hand corners outside.
    const jg_mesh *mesh = world->simulation.bodies.meshes;
    for (const jg_cell *cell = mesh->shape.cells; cell < mesh->shape.cells + mesh->shape.cell_count;
         cell++) {
      bool is_left = cell->column < 5 || (cell->column == 5 && cell->outside & 1 << JG_TOP_RIGHT);
      for (int n = 0; n < 4 && cell->row > 3; n++) {
        put(world, body.first + cell->nodes[n], place(world, cell->nodes[n]),
            vec(is_left ? -1 : 1, 0));
      }
    }
    assert_int_equal(cut(world, vec(-1, 0.1 + 0.013 * k), vec(1, 0.2)), 3);
    for (int b = 0, count = list_bodies(world); b < count; b++) {
      jg_vec centre = body_measures(world, b).centre;
      for (int i = 0; i < bodies[b].count && centre.y > 0.2; i++) {
        assert_near(velocity(world, bodies[b].first + i).x, centre.x < 0 ? -1 : 1, 0);
      }
    }
    jg_world_free(world);
  }
}

static void two_hundred_random_cuts_leave_no_dust(void **state) {
  (void)state;
  uint64_t seed = 21;
  for (int n = 0; n < case_count(2, 60); n++) {
    jg_jelly_def def =
        n % 2 ? shaped_jelly(random_outline(&seed), n % 3) : square_jelly(-0.5, -0.5, 1, 11);
    jg_world *world = lively(def, 0.05);
    totals before = totals_of(world);
    int substeps = substeps_of(world);
    double cell_mass = jg_cell_mass(world->simulation.bodies.meshes);
    for (int k = 0; k < 200; k++) {
      jg_vec through = {random_between(&seed, -0.5, 0.5), random_between(&seed, -0.5, 0.5)};
      jg_vec along = jg_direction(random_between(&seed, 0, 7));
      cut(world, vec_move(through, along, -2), vec_move(through, along, 2));
    }
    expect_kept(world, before, 1e-4);
    int count = list_bodies(world);
    assert_at_least(count, 20);
    for (int b = 0; b < count; b++) assert_at_least(body_measures(world, b).mass, 0.2 * cell_mass);
    assert_at_most(substeps_of(world), substeps);
    run_ticks(world, 20);
    assert_at_most(reading(world, "energy"), before.energy);
    jg_world_free(world);
  }
}

static int count_pins(const jg_world *world, jg_body body) {
  int pins = 0;
  for (int i = 0; i < body.count; i++) {
    jg_particle_state particle;
    assert_int_equal(jg_world_get_particle(world, body.first + i, &particle, NULL), JG_OK);
    pins += particle.pinned;
  }
  return pins;
}

// Both cuts pass within a cell of what is held, so the other piece has a copy of that node too.
static void pins_and_ties_stay_with_their_piece(void **state) {
  (void)state;
  jg_world_def options = jg_default_world();
  options.damping = 2;
  jg_world *world = make_world(options);
  jg_jelly_def def = square_jelly(0, 0, 1, 6);
  def.label = 7;
  jg_body whole = add_jelly(world, def);
  pin(world, 30);
  int post = add_particle(world, (jg_particle_def){.x = 1, .y = 2, .pinned = true});
  int tie = -1;
  jg_spring_def spring = {.a = post, .b = 35, .stiffness = 1000, .rest = JG_AUTO};
  jg_world_add_spring(world, &spring, &tie, NULL);
  assert_int_equal(cut(world, vec(0.15, -1), vec(0.15, 1.1)), 2);
  assert_int_equal(cut(world, vec(0.85, -1), vec(0.85, 1.1)), 2);
  jg_body_state is;
  assert_int_equal(jg_world_get_body(world, whole, &is, NULL), JG_BAD_VALUE);

  run_for(world, 4);
  assert_int_equal(list_bodies(world), 3);
  for (int b = 0; b < 3; b++) {
    assert_int_equal(jg_world_get_body(world, bodies[b], &is, NULL), JG_OK);
    assert_int_equal(is.label, 7);
    assert_int_equal(count_pins(world, bodies[b]), is.mass < 2 && is.centre.x < 0.5);
    assert_true((is.centre.y < -5) == (is.mass > 2));
  }
  jg_spring_state held;
  assert_int_equal(jg_world_get_spring(world, tie, &held, NULL), JG_OK);
  assert_near(held.tension, 1.5 * 9.81, 0.5);
  jg_world_free(world);
}

static void a_cloth_cut_in_two_has_no_triangle_across_the_cut(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_cloth_def def = jg_default_cloth();
  def.columns = def.rows = 10;
  add_cloth(world, def);
  jg_vec from = {-1, -0.1}, along = {3, -0.9};
  assert_int_equal(cut(world, from, vec_add(from, along)), 0);
  assert_int_equal(list_bodies(world), 1);
  uint32_t corners[3 * 2 * 81];
  int count = jg_world_triangles(world, corners, 3 * 2 * 81);
  assert_between(count, 3 * 2 * 60, 3 * 2 * 75);
  for (int t = 0; t < count; t += 3) {
    int above = 0;
    for (int k = 0; k < 3; k++) {
      above += vec_cross(along, vec_sub(place(world, (int)corners[t + k]), from)) > 0;
    }
    assert_int_equal(above % 3, 0);
  }
  run_for(world, 1);
  assert_at_most(place(world, 99).y, -4);
  jg_world_free(world);
}

static void a_bad_blade_is_refused(void **state) {
  (void)state;
  jg_world *world = lively(square_jelly(-0.5, -0.5, 1, 4), 0);
  uint64_t hash = jg_world_hash(world);
  jg_error error;
  jg_vec points[] = {{0, -1}, {0, 1}, {NAN, 1}};
  const jg_polyline lines[] = {{points, 1}, {points, 3}, {NULL, 2}};
  for (int k = 0; k < 3; k++) {
    assert_refused(jg_world_cut(world, &lines[k], NULL, &error), &error, JG_BAD_VALUE, "points");
  }
  assert_refused(jg_world_cut(world, &(jg_polyline){points, JG_MAX_POINTS + 1}, NULL, &error),
                 &error, JG_OVER_LIMIT, "limit of 10000");
  assert_true(jg_world_hash(world) == hash);
  jg_world_free(world);
}

// A hole of about a cell leaves two cells in one square, on the same four nodes.
static void a_cut_far_from_a_small_hole_keeps_the_mass(void **state) {
  (void)state;
  const jg_vec outer[] = {{0.188, 1.18},  {1.344, 0.361}, {4.812, 2.82},
                          {3.656, 3.639}, {1.344, 3.639}, {0.188, 2.82}};
  const jg_vec hole[] = {{2.777, 2.098}, {2.777, 2.59}, {3.124, 2.836},
                         {3.818, 2.836}, {4.165, 2.59}, {3.124, 1.852}};
  jg_jelly_def def = jg_default_jelly();
  def.outline = (jg_polygon){outer, 6};
  def.holes = &(jg_polygon){hole, 6};
  def.hole_count = 1;
  def.cell = 1;
  jg_world *world = make_world(jg_default_world());
  add_jelly(world, def);
  double mass = totals_of(world).mass;
  assert_int_equal(cut(world, vec(4, 0), vec(0, 4)), 2);
  assert_near(totals_of(world).mass / mass, 1, 1e-5);
  jg_world_free(world);
}

// Goes `turns` times round, or backwards if that is negative.
static int cut_round(jg_world *world, jg_vec centre, double radius, double turns) {
  enum { MOST = 100 };
  jg_vec blade[MOST];
  int count = (int)(32 * fabs(turns)) + 1;
  for (int k = 0; k < count; k++)
    blade[k] = vec_move(centre, jg_direction(0.3 + 2 * JG_PI * turns * k / (count - 1)), radius);
  return cut_along(world, blade, count);
}

static int ring_count(const jg_world *world, jg_body body) {
  jg_body_state is;
  assert_int_equal(jg_world_get_body(world, body, &is, NULL), JG_OK);
  return is.rings;
}

static void a_loop_inside_a_jelly_gives_a_piece_and_a_hole(void **state) {
  (void)state;
  EACH_MODEL (model) {
    EACH_NUMBER (radius, 0.045, 0.12, 0.35) {
      EACH_NUMBER (turns, 1, -1, 1.25, -2) {
        jg_jelly_def def = turns > 0 ? square_jelly(-0.5, -0.5, 1, 11)
                                     : shaped_jelly(circle_outline(0.5, 40), model);
        def.model = model;
        jg_world *world = lively(def, 0.03);
        totals before = totals_of(world);
        assert_int_equal(cut_round(world, vec(0.02, 0.03), radius, turns), 2);
        expect_kept(world, before, 1e-5);
        int inner = ring_count(world, bodies[1]) == 1;
        assert_int_equal(ring_count(world, bodies[!inner]), 2);
        assert_near(sqrt(area_now(world, bodies[inner]) / JG_PI), radius, 0.004);
        run_for(world, 0.2);
        assert_at_most(totals_of(world).energy, before.energy);
        jg_world_free(world);
      }
    }
  }
}

#define EXPECT_LOOPS(pieces, ...)                                                                  \
  expect_loops(pieces, (jg_vec[]){__VA_ARGS__}, sizeof((jg_vec[]){__VA_ARGS__}) / sizeof(jg_vec))

// A jelly and a solid come apart alike.
static void expect_loops(int pieces, const jg_vec *blade, int count) {
  jg_world *world = lively(square_jelly(-0.5, -0.5, 1, 11), 0);
  totals before = totals_of(world);
  assert_int_equal(cut_along(world, blade, count), pieces);
  expect_kept(world, before, 1e-5);
  jg_world_free(world);

  world = make_world(weightless(JG_AUTO_SOLVER));
  add_stone(world, slab(1, 1), (jg_placement){0});
  assert_int_equal(cut_along(world, blade, count), pieces);
  run_for(world, 0.2);
  double mass = 0;
  for (int b = 0, all = list_bodies(world); b < all; b++)
    mass += stone_state(world, bodies[b]).mass;
  assert_near(mass, 10, 1e-3);
  assert_at_most(reading(world, "energy"), 1e-6);
  jg_world_free(world);
}

static void a_blade_that_meets_itself_cuts_out_what_it_goes_round(void **state) {
  (void)state;
  EXPECT_LOOPS(2, {-0.2, -0.2}, {0.2, -0.2}, {0.2, 0.2}, {-0.2, 0.2}, {-0.2, -0.2});
  EXPECT_LOOPS(2, {-0.3, -0.1}, {0.2, -0.1}, {0.2, 0.2}, {-0.1, 0.2}, {-0.1, -0.3}); // it crosses
  EXPECT_LOOPS(2, {-0.3, -0.1}, {0.2, -0.1}, {0.2, 0.2}, {-0.1, 0.2}, {-0.1, -0.1}); // it touches
  EXPECT_LOOPS(2, {-1, -0.1}, {0.2, -0.1}, {0.2, 0.2}, {-0.1, 0.2}, {-0.1, -0.3});   // from outside
  EXPECT_LOOPS(3, {-1, -0.1}, {0.2, -0.1}, {0.2, 0.2}, {-0.1, 0.2}, {-0.1, -1}); // and out again
  EXPECT_LOOPS(2, {0.2, 0}, {0.8, -0.3}, {0.8, 0.3}, {0.2, 0});                  // a bite
  EXPECT_LOOPS(3, {-0.3, -0.2}, {0.3, 0.2}, {0.3, -0.2}, {-0.3, 0.2}, {-0.3, -0.2}); // an eight
  EXPECT_LOOPS(7, {0, 0.4}, {0.24, -0.32}, {-0.38, 0.12}, {0.38, 0.12}, {-0.24, -0.32}, {0, 0.4});
  EXPECT_LOOPS(2, {-1, 0.13}, {1, 0.13}, {0, 0.13});                     // there and half way back
  EXPECT_LOOPS(0, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1});         // round it all
  EXPECT_LOOPS(0, {0, 0}, {0.03, 0}, {0.03, 0.03}, {0, 0});              // round a crumb
  EXPECT_LOOPS(0, {-0.2, -0.2}, {0.2, -0.2}, {0.2, 0.2}, {-0.1, -0.05}); // not quite closed
}

static void a_loop_round_a_hole_cuts_out_a_ring(void **state) {
  (void)state;
  outline *shape = box_outline(1, 1);
  add_round_hole(shape, vec(0, 0), 0.15, 20);
  jg_world *world = lively(shaped_jelly(shape, JG_MODEL_AREA), 0);
  totals before = totals_of(world);
  assert_int_equal(cut_round(world, vec(0, 0), 0.1, 1), 0);
  assert_int_equal(cut_round(world, vec(0, 0), 0.35, 1), 2);
  expect_kept(world, before, 1e-5);
  for (int b = 0; b < 2; b++) assert_int_equal(ring_count(world, bodies[b]), 2);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_cut_far_from_a_small_hole_keeps_the_mass),
      cmocka_unit_test(awkward_cuts_keep_mass_momentum_and_energy),
      cmocka_unit_test(pieces_lie_where_the_blade_went_and_weigh_what_they_cover),
      cmocka_unit_test(a_piece_of_a_narrow_u_goes_on_with_its_own_arm),
      cmocka_unit_test(a_loop_inside_a_jelly_gives_a_piece_and_a_hole),
      cmocka_unit_test(a_blade_that_meets_itself_cuts_out_what_it_goes_round),
      cmocka_unit_test(a_loop_round_a_hole_cuts_out_a_ring),
      cmocka_unit_test(two_hundred_random_cuts_leave_no_dust),
      cmocka_unit_test(pins_and_ties_stay_with_their_piece),
      cmocka_unit_test(a_cloth_cut_in_two_has_no_triangle_across_the_cut),
      cmocka_unit_test(a_bad_blade_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
