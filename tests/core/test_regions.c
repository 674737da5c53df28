// Polygons with holes: checking, simplifying, slicing, and embedding them in a grid.
#include "outlines.h"

#include "base/memory.h"
#include "geometry/embedding.h"

static jg_error error;

static bool make(jg_region *region, const outline *shape) {
  return jg_make_region(region, "outline", shape->rings, shape->rings + 1, shape->ring_count - 1,
                        jg_error_clear(&error));
}

// In cells of a tenth of a metre, from (-0.5, -0.5).
static jg_region in_cells(const outline *shape) {
  jg_region region;
  if (!make(&region, shape)) fail_msg("%s", error.message);
  for (int i = 0; i < jg_point_count(&region); i++) {
    region.points[i] = vec_move(vec(8, 8), region.points[i], 10);
  }
  return region;
}

static void expect_refusal(const outline *shape, const char *words) {
  jg_region region;
  assert_false(make(&region, shape));
  if (!strstr(error.message, words)) fail_msg("\"%s\" lacks \"%s\"", error.message, words);
  jg_free_region(&region);
}

static void bad_rings_are_refused_by_name(void **state) {
  (void)state;
  expect_refusal(outline_through((jg_vec[]){{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 4),
                 "outline is self-crossing");
  expect_refusal(outline_through((jg_vec[]){{0, 0}, {2, 0}, {2, 2}, {1, -0.001}, {0, 2}}, 5),
                 "outline is self-crossing");
  expect_refusal(outline_through((jg_vec[]){{0, 0}, {2, 0}, {3, 0}, {2, 0}, {0, 2}}, 5),
                 "outline is self-crossing");
  expect_refusal(outline_through((jg_vec[]){{0, 0}, {0.1, 0.3}, {0.3, 0.9}}, 3), "zero area");
  expect_refusal(outline_through((jg_vec[]){{0, 0}, {1, 1}}, 2), "outline has zero area");
  expect_refusal(outline_through((jg_vec[]){{0, 0}, {1, NAN}, {0, 1}}, 3), "outline vertex 1");
  expect_refusal(circle_outline(1, JG_MAX_POINTS + 1), "limit of 10000");

  const struct {
    double x, radius;
    const char *words;
  } holes[] = {{2, 0.1, "hole 1 lies outside the outline"},
               {0.45, 0.1, "hole 1 crosses or touches outline"},
               {0.15, 0.1, "hole 1 crosses or touches hole 0"},
               {0, 0.1, "hole 1 lies inside hole 0"},
               {0, 0.3, "hole 0 lies inside hole 1"},
               {0, 3, "hole 0 lies inside hole 1"},
               {0.3, 0, "hole 1 has zero area"}};
  for (int k = 0; k < 7; k++) {
    outline *shape = box_outline(1, 1);
    add_round_hole(shape, vec(0, 0), 0.2, 9);
    add_round_hole(shape, vec(holes[k].x, 0), holes[k].radius, 9);
    expect_refusal(shape, holes[k].words);
  }
}

static bool crosses_by_brute_force(const jg_vec *v, int count) {
  for (int i = 0; i < count; i++) {
    for (int j = i + 2; j < count - (i == 0); j++) {
      jg_crossing crossing;
      if (jg_find_crossing(v[i], v[i + 1], v[j], v[(j + 1) % count], &crossing)) return true;
    }
  }
  return false;
}

static void the_check_agrees_with_trying_every_pair(void **state) {
  (void)state;
  uint64_t seed = 3;
  int refused = 0;
  for (int n = 0; n < 200; n++) {
    outline *shape = shaky_outline(5 + n, 0.02, &seed);
    jg_vec *moved = &shape->points[(int)(jg_random(&seed) * shape->point_count)];
    *moved = vec_move(*moved, jg_direction(7 * jg_random(&seed)), 0.2 * jg_random(&seed));
    jg_region region;
    bool accepted = make(&region, shape);
    assert_int_equal(accepted, !crosses_by_brute_force(shape->points, shape->point_count));
    refused += !accepted;
    jg_free_region(&region);
  }
  assert_between(refused, 20, 180);
}

static double distance_to(const jg_region *region, jg_vec p) {
  double least = INFINITY;
  for (int r = 0; r < region->ring_count; r++) {
    jg_polygon ring = jg_ring(region, r);
    for (int i = 0; i < ring.count; i++) {
      jg_vec a = ring.vertices[i], b = ring.vertices[(i + 1) % ring.count];
      jg_vec nearest = vec_move(a, vec_sub(b, a), segment_fraction(a, b, p));
      least = lesser(least, vec_length(vec_sub(nearest, p)));
    }
  }
  return least;
}

static void simplifying_stays_within_its_tolerance(void **state) {
  (void)state;
  uint64_t seed = 4;
  for (int n = 0; n < 40; n++) {
    outline *shape = n ? random_outline(&seed) : shaky_outline(JG_MAX_POINTS, 0.002, &seed);
    jg_region region = in_cells(shape), simple;
    assert_true(jg_simplify_region(&simple, &region, 0.05, &error));
    assert_true(jg_is_simple(&simple, &error));
    assert_int_equal(simple.ring_count, region.ring_count);
    assert_near(jg_region_area(&simple) / jg_region_area(&region), 1, 0.0075);
    assert_at_most(jg_point_count(&simple), 130);
    for (int i = 0; i < jg_point_count(&region); i++) {
      assert_at_most(distance_to(&simple, region.points[i]), 0.05);
    }
    jg_free_region(&region);
    jg_free_region(&simple);
  }
}

static int connected_nodes(const jg_embedding *mesh) {
  bool *reached = jg_allocate(mesh->node_count, sizeof *reached, &error);
  int count = reached[0] = 1;
  for (int before = 0; before < count;) {
    before = count;
    for (const jg_cell *cell = mesh->cells; cell < mesh->cells + mesh->cell_count; cell++) {
      const int *n = cell->nodes;
      if (!(reached[n[0]] || reached[n[1]] || reached[n[2]] || reached[n[3]])) continue;
      for (int k = 0; k < 4; k++) {
        count += !reached[n[k]];
        reached[n[k]] = true;
      }
    }
  }
  jg_release(reached);
  return count;
}

// It is one piece, its cells hold the shape's area, and its points lie on the outline.
static jg_embedding embed(const jg_region *region) {
  jg_embedding mesh;
  assert_true(jg_embed_region(&mesh, region, NULL, jg_error_clear(&error)));
  mesh.cell_size = vec(1, 1);
  if (!jg_check_embedding(&mesh, &error)) fail_msg("%s", error.message);
  assert_int_equal(connected_nodes(&mesh), mesh.node_count);
  double fill = 0;
  for (const jg_cell *cell = mesh.cells; cell < mesh.cells + mesh.cell_count; cell++) {
    fill += cell->fill;
    for (int k = 0; k < 4; k++) {
      jg_vec corner = jg_corner_place(cell, k);
      if (cell->outside >> k & 1 || jg_winding_number(region, corner)) continue;
      assert_at_most(distance_to(region, corner), 0.02);
    }
  }
  assert_between(fill - jg_region_area(region), -0.01, 0.3 + 0.04 * mesh.point_count);
  for (int i = 0; i < mesh.point_count; i++) {
    assert_at_most(distance_to(region, jg_point_place(&mesh, i)), 0.02);
  }
  return mesh;
}

static void a_square_on_the_grid_is_a_plain_lattice(void **state) {
  (void)state;
  jg_region region = in_cells(box_outline(1, 0.6));
  jg_embedding mesh = embed(&region), plain;
  assert_true(jg_embed_rectangle(&plain, 11, 7, &error));
  assert_int_equal(mesh.cell_count, plain.cell_count);
  assert_int_equal(mesh.point_count, plain.point_count);
  for (int c = 0; c < mesh.cell_count; c++) {
    assert_memory_equal(mesh.cells[c].nodes, plain.cells[c].nodes, sizeof plain.cells->nodes);
    assert_near(mesh.cells[c].fill, 1, 1e-3);
    assert_int_equal(mesh.cells[c].outside, 0);
  }
  for (int i = 0; i < mesh.point_count; i++) {
    jg_vec offset = vec_sub(jg_point_place(&mesh, i), jg_point_place(&plain, i));
    assert_at_most(vec_length(vec_sub(offset, vec(3, 5))), 1e-6);
  }
  jg_free_embedding(&mesh);
  jg_free_embedding(&plain);
  jg_free_region(&region);
}

static void a_square_that_holds_two_parts_has_two_cells(void **state) {
  (void)state;
  jg_region region = in_cells(u_outline(0.02));
  jg_embedding mesh = embed(&region);
  assert_int_equal(mesh.cell_count, 100 + 7);
  assert_int_equal(mesh.node_count, 121 + 2 * 7);
  jg_free_embedding(&mesh);
  jg_free_region(&region);
}

// Each of its teeth splits a chord in its turn, which is the worst case for simplifying.
static void a_comb_of_the_most_points_is_simplified_and_embedded(void **state) {
  (void)state;
  enum { TEETH = JG_MAX_POINTS / 4 - 1 };
  static jg_vec points[2 + 4 * TEETH] = {{0.5, -0.5}, {-0.5, -0.5}};
  for (int i = 0; i < 4 * TEETH; i++) {
    int side = (i + 1) / 2;
    points[2 + i] = vec(side / (2.0 * TEETH) - 0.5, i % 4 < 2 ? 0.31 : -0.31);
  }
  jg_region region = in_cells(outline_through(points, 2 + 4 * TEETH)), simple;
  assert_true(jg_simplify_region(&simple, &region, 0.05, &error));
  assert_true(jg_is_simple(&simple, &error));
  assert_near(jg_region_area(&simple) / jg_region_area(&region), 1, 0.0075);
  for (int i = 0; i < jg_point_count(&region); i += 37) {
    assert_at_most(distance_to(&simple, region.points[i]), 0.05);
  }
  jg_embedding mesh;
  assert_true(jg_embed_region(&mesh, &simple, NULL, &error));
  assert_int_equal(connected_nodes(&mesh), mesh.node_count);
  jg_free_embedding(&mesh);
  jg_free_region(&region);
  jg_free_region(&simple);
}

// Returns the number of pieces, each of which must embed soundly.
static int slice(jg_region region, const jg_vec *blade, int count) {
  double area = jg_region_area(&region), sum = 0;
  jg_slice_region(&region, (jg_polyline){blade, count}, 0.3, jg_error_clear(&error));
  int pieces = 0;
  for (int r = 0; r < region.ring_count; r++) {
    if (jg_ring_area(jg_ring(&region, r)) < 0) continue;
    jg_region piece;
    assert_true(jg_allocate_region(&piece, jg_point_count(&region), &error));
    jg_copy_piece(&piece, &region, r);
    jg_embedding mesh = embed(&piece);
    sum += jg_region_area(&piece);
    pieces++;
    jg_free_embedding(&mesh);
    jg_free_region(&piece);
  }
  assert_near(sum, area, 1e-3);
  jg_free_region(&region);
  return pieces;
}

#define SLICE(shape, ...)                                                                          \
  slice(in_cells(shape), (jg_vec[]){__VA_ARGS__}, sizeof((jg_vec[]){__VA_ARGS__}) / sizeof(jg_vec))

static void awkward_cuts_give_the_right_pieces(void **state) {
  (void)state;
  assert_int_equal(SLICE(box_outline(1, 1), {8, 0}, {8, 20}), 2);    // along a grid line
  assert_int_equal(SLICE(box_outline(1, 1), {0, 0}, {20, 20}), 2);   // through two corners
  assert_int_equal(SLICE(box_outline(1, 1), {3, 0}, {3, 20}), 1);    // along a side
  assert_int_equal(SLICE(box_outline(1, 1), {0, 6.2}, {6.2, 0}), 1); // grazing a corner
  assert_int_equal(SLICE(box_outline(1, 1), {8, 0}, {8, 9}), 1);     // stopping inside
  assert_int_equal(SLICE(box_outline(1, 1), {5, 0}, {8, 9}, {11, 0}), 2);
  assert_int_equal(SLICE(box_outline(1, 1), {8, 0}, {8, 20}, {0, 20}, {0, 8}, {20, 8}), 4);
  assert_int_equal(SLICE(box_outline(1, 1), {0, 6}, {10, 6}, {10, 9}, {7, 9}, {7, 0}), 3); // a loop
  assert_int_equal(SLICE(name_outline(RING), {0, 8}, {20, 8}), 2);
  assert_int_equal(SLICE(name_outline(RING), {0, 0}, {8, 8}), 1); // opened into a C
  assert_int_equal(SLICE(name_outline(RING), {0, 4}, {20, 4}), 2);
  assert_int_equal(SLICE(name_outline(RING), {8, 8}, {7, 12}, {9, 12}, {8, 8}), 2);
  assert_int_equal(SLICE(name_outline(LETTER_U), {0, 10}, {20, 10}), 3);
  assert_int_equal(SLICE(name_outline(LETTER_U), {0, 5.5}, {20, 5.5}), 3); // along the gap's floor
}

static void random_shapes_embed_and_slice_soundly(void **state) {
  (void)state;
  uint64_t seed = 5;
  int pieces = 0, cases = case_count(150, 20000);
  for (int n = 0; n < cases; n++) {
    outline *shape = n % 4 ? random_outline(&seed) : name_outline(n / 4 % NAMED);
    jg_vec blade[6];
    for (int k = 0; k < 6; k++) {
      blade[k] = vec(20 * jg_random(&seed) - 2, 20 * jg_random(&seed) - 2);
      if (n % 2 == 0) blade[k] = vec(2 * floor(blade[k].x / 2), 2 * floor(blade[k].y / 2));
    }
    pieces += slice(in_cells(shape), blade, 2 + n % 5);
  }
  assert_at_least(pieces, 2 * cases);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bad_rings_are_refused_by_name),
      cmocka_unit_test(the_check_agrees_with_trying_every_pair),
      cmocka_unit_test(simplifying_stays_within_its_tolerance),
      cmocka_unit_test(a_square_on_the_grid_is_a_plain_lattice),
      cmocka_unit_test(a_square_that_holds_two_parts_has_two_cells),
      cmocka_unit_test(a_comb_of_the_most_points_is_simplified_and_embedded),
      cmocka_unit_test(awkward_cuts_give_the_right_pieces),
      cmocka_unit_test(random_shapes_embed_and_slice_soundly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
