// jg_collide, against worked cases and against the Minkowski difference.
#include "support.h"

#include "base/elementary.h"
#include "base/vec.h"
#include "geometry/shapes.h"

#define CIRCLE(x, y, r) ((jg_shape){JG_CIRCLE, .circle = {x, y, r}})
#define BOX(...) ((jg_shape){JG_BOX, .box = {__VA_ARGS__}})
#define POLYGON(...)                                                                               \
  polygon((jg_vec[]){__VA_ARGS__}, sizeof((jg_vec[]){__VA_ARGS__}) / sizeof(jg_vec))

static jg_shape polygon(const jg_vec *vertices, int count) {
  return (jg_shape){JG_POLYGON, .polygon = {vertices, count}};
}

static jg_overlap collide(jg_shape a, jg_shape b) {
  jg_overlap overlap;
  jg_error error;
  if (jg_collide(&a, &b, &overlap, &error) != JG_OK) fail_msg("%s", error.message);
  return overlap;
}

// In both orders.
static void expect_push(jg_shape a, jg_shape b, double depth, jg_vec normal) {
  for (int sign = 1; sign >= -1; sign -= 2) {
    jg_overlap overlap = sign > 0 ? collide(a, b) : collide(b, a);
    assert_true(overlap.found);
    assert_near(overlap.depth, depth, 1e-12);
    assert_near(overlap.normal.x, sign * normal.x, 1e-12);
    assert_near(overlap.normal.y, sign * normal.y, 1e-12);
  }
}

static void expect_apart(jg_shape a, jg_shape b) {
  assert_false(collide(a, b).found);
  assert_false(collide(b, a).found);
}

static void expect_refusal(jg_shape shape, jg_status status, const char *words) {
  jg_shape good = CIRCLE(0, 0, 1);
  jg_overlap overlap;
  jg_error error;
  assert_int_equal(jg_collide(&good, &shape, &overlap, &error), status);
  if (!strstr(error.message, words)) fail_msg("\"%s\" lacks \"%s\"", error.message, words);
  assert_int_equal(jg_collide(&shape, &good, &overlap, NULL), status);
}

// ---- Worked cases ----

static void concentric_circles_get_a_unit_normal(void **state) {
  (void)state;
  jg_overlap overlap = collide(CIRCLE(3, -2, 0.5), CIRCLE(3, -2, 0.5));
  assert_true(overlap.found);
  assert_near(overlap.depth, 1, 0);
  assert_near(vec_length(overlap.normal), 1, 0);
}

static void a_circle_meets_a_triangle_in_either_winding(void **state) {
  (void)state;
  jg_shape triangles[] = {POLYGON({0, 0}, {4, 0}, {0, 3}), POLYGON({0, 3}, {4, 0}, {0, 0})};
  for (int i = 0; i < 2; i++) {
    expect_apart(triangles[i], CIRCLE(4, 3, 2));
    expect_push(triangles[i], CIRCLE(4, 3, 3), 0.6, vec(0.6, 0.8));
    expect_push(triangles[i], CIRCLE(-3, -4, 5.5), 0.5, vec(-0.6, -0.8));
    expect_apart(triangles[i], CIRCLE(-3, -4, 4.5)); // no edge's normal separates these
  }
}

static void a_contained_shape_leaves_by_the_nearest_side(void **state) {
  (void)state;
  jg_shape outer[] = {BOX(0, 0, 10, 10), POLYGON({0, 0}, {10, 0}, {10, 10}, {0, 10})};
  jg_shape inner[] = {BOX(1, 4, 3, 6), POLYGON({1, 4}, {1, 6}, {3, 6}, {3, 4}), CIRCLE(2, 5, 1)};
  for (int i = 0; i < 6; i++) expect_push(outer[i / 3], inner[i % 3], 3, vec(-1, 0));
  expect_push(outer[1], BOX(2, 5, 2, 5), 2, vec(-1, 0));
  expect_push(outer[0], CIRCLE(2, 5, 0), 2, vec(-1, 0));
}

static void touching_is_not_overlapping(void **state) {
  (void)state;
  jg_shape left[] = {BOX(0, 0, 4, 4), POLYGON({0, 0}, {4, 0}, {4, 4}, {0, 4}), CIRCLE(2, 2, 2)};
  jg_shape right[] = {BOX(4, 0, 8, 4), POLYGON({4, 0}, {8, 0}, {8, 4}, {4, 4}), CIRCLE(6, 2, 2)};
  for (int i = 0; i < 9; i++) expect_apart(left[i / 3], right[i % 3]);
  expect_apart(left[0], BOX(4, 4, 5, 5));
  expect_apart(left[1], CIRCLE(7, 8, 5));
  expect_apart(POLYGON({0, 0}, {4, 0}, {0, 3}), CIRCLE(5, 5.5, 5));
  assert_true(collide(left[1], BOX(4 - 1e-12, 0, 8, 4)).found);
}

static void triangles_that_share_a_slanted_edge_only_touch(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int i = 0; i < 1000; i++) {
    jg_vec p = vec_scale(jg_direction(7 * jg_random(&seed)), 100);
    jg_vec along = jg_direction(7 * jg_random(&seed));
    jg_vec q = vec_add(p, along);
    expect_apart(POLYGON(p, q, vec_add(p, vec_right(along))),
                 POLYGON(p, q, vec_sub(q, vec_right(along))));
  }
}

// ---- Cleaning and refusing ----

static int count_corners(const jg_vec *vertices, int count) {
  jg_vec clean[JG_MAX_VERTICES];
  jg_error error = {JG_OK, ""};
  int corners = jg_clean_polygon("polygon", &(jg_polygon){vertices, count}, clean, &error);
  if (!corners) fail_msg("%s", error.message);
  return corners;
}

static void repeated_and_collinear_vertices_are_dropped_wherever_the_ring_starts(void **state) {
  (void)state;
  const jg_vec ring[] = {{0, 0}, {0, 0}, {0, 0}, {1, 0}, {3, 0},
                         {4, 0}, {4, 2}, {4, 2}, {4, 4}, {0, 4}};
  for (int variant = 0; variant < 20; variant++) {
    jg_vec closed[11];
    for (int i = 0; i <= 10; i++) closed[i] = ring[(variant + (variant < 10 ? i : 10 - i)) % 10];
    assert_int_equal(count_corners(closed, 11), 4);
    expect_push(polygon(closed, 11), CIRCLE(4.5, 2, 1), 0.5, vec(1, 0));
  }
}

static void edges_that_are_straight_up_to_rounding_are_accepted(void **state) {
  (void)state;
  for (int trial = 0; trial < 300; trial++) {
    jg_vec exact[30];
    jg_vec single[30];
    for (int i = 0; i < 30; i++) {
      int side = i / 10;
      jg_vec from = jg_direction(trial + side * 2 * JG_PI / 3);
      jg_vec to = jg_direction(trial + (side + 1) * 2 * JG_PI / 3);
      jg_vec p = vec_move(from, vec_sub(to, from), (i % 10) * 0.1);
      exact[i] = vec_add(p, vec(1e6, -1e7));
      single[i] = vec((float)(p.x + 3), (float)p.y);
    }
    assert_int_equal(count_corners(exact, 30), 3);
    assert_near(collide(polygon(single, 30), CIRCLE(3, 0, 0)).depth, 0.5, 1e-5);
  }
}

static void fine_and_thin_polygons_keep_their_corners(void **state) {
  (void)state;
  jg_vec round[JG_MAX_VERTICES];
  for (int i = 0; i < JG_MAX_VERTICES; i++)
    round[i] = jg_direction(2 * JG_PI * i / JG_MAX_VERTICES);
  assert_int_equal(count_corners(round, JG_MAX_VERTICES), JG_MAX_VERTICES);
  assert_int_equal(count_corners((jg_vec[]){{0, 0}, {1e6, 0}, {1e6, 1e-3}, {0, 1e-3}}, 4), 4);
  assert_int_equal(count_corners((jg_vec[]){{0, 0}, {0, 1e-9}, {1e-9, 0}}, 3), 3);
}

static void bad_polygons_are_refused_saying_which(void **state) {
  (void)state;
  expect_refusal(POLYGON({0, 0}, {4, 0}, {1, 1}, {0, 4}), JG_BAD_SHAPE, "concave");
  expect_refusal(POLYGON({0, 4}, {4, 4}, {4, 0}, {2, 0.001}, {0, 0}), JG_BAD_SHAPE, "concave");
  expect_refusal(POLYGON({0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}), JG_BAD_SHAPE, "concave");

  expect_refusal(POLYGON({0, 0}, {2, 2}, {2, 0}, {0, 2}), JG_BAD_SHAPE, "self-crossing");
  expect_refusal(POLYGON({0, 0}, {4, 0}, {0, 3}, {0, 0}, {4, 0}, {0, 3}), JG_BAD_SHAPE,
                 "self-crossing");
  expect_refusal(POLYGON({0, 0}, {6, 0}, {4, 0}, {4, 4}, {0, 4}), JG_BAD_SHAPE, "self-crossing");
  jg_vec star[5];
  for (int i = 0; i < 5; i++) star[i] = jg_direction(4 * JG_PI * i / 5);
  expect_refusal(polygon(star, 5), JG_BAD_SHAPE, "self-crossing");

  expect_refusal(POLYGON({0, 0}, {1, 1}, {2, 2}), JG_BAD_SHAPE, "zero area");
  expect_refusal(POLYGON({0.1, 0.3}, {0.7, 2.1}, {0.2, 0.6}, {0.9, 2.7}), JG_BAD_SHAPE,
                 "zero area");
  expect_refusal(POLYGON({1, 1}, {1, 1}, {1, 1}), JG_BAD_SHAPE, "zero area");
  expect_refusal(POLYGON({0, 0}, {1, 0}), JG_BAD_SHAPE, "at least 3");
}

static void bad_values_are_refused_by_name(void **state) {
  (void)state;
  expect_refusal(CIRCLE(0, 0, -1), JG_BAD_VALUE, "shape b has a negative radius");
  expect_refusal(CIRCLE(0, 0, NAN), JG_BAD_VALUE, "shape b radius");
  expect_refusal(CIRCLE(0, INFINITY, 1), JG_BAD_VALUE, "shape b y");
  expect_refusal(BOX(0, 2, 1, 1), JG_BAD_SHAPE, "inside out: ymin");
  expect_refusal(BOX(0, 0, NAN, 1), JG_BAD_VALUE, "xmax");
  expect_refusal(POLYGON({0, 0}, {1, 0}, {0, NAN}), JG_BAD_VALUE, "vertex 2");
  expect_refusal(polygon(NULL, 3), JG_BAD_VALUE, "NULL");
  expect_refusal(polygon(&(jg_vec){0, 0}, JG_MAX_VERTICES + 1), JG_OVER_LIMIT, "1024");
  expect_refusal((jg_shape){.kind = (jg_shape_kind)3}, JG_BAD_VALUE, "JG_CIRCLE");
  jg_shape good = CIRCLE(0, 0, 1);
  assert_int_equal(jg_collide(&good, NULL, &(jg_overlap){0}, NULL), JG_BAD_VALUE);
  assert_int_equal(jg_collide(&good, &good, NULL, NULL), JG_BAD_VALUE);
}

// ---- Random pairs, against a method that uses no axes ----

enum { MOST_POINTS = 8 };

// Any shape is the hull of some points, grown by a radius.
typedef struct blob {
  jg_shape_kind kind;
  jg_vec points[MOST_POINTS];
  int count;
  double radius;
} blob;

static double between(uint64_t *seed, double low, double high) {
  return low + (high - low) * jg_random(seed);
}

static blob random_blob(uint64_t *seed, jg_shape_kind kind) {
  blob b = {kind, .count = kind == JG_CIRCLE ? 1 : 4};
  double x = between(seed, -2, 2);
  double y = between(seed, -2, 2);
  double across = between(seed, 0.1, 3);
  double up = between(seed, 0.1, 3);
  if (kind == JG_POLYGON) b.count = (int)between(seed, 3, MOST_POINTS + 1);
  if (kind == JG_CIRCLE) b.radius = across;
  jg_vec turn = jg_direction(between(seed, 0, 7));
  double step = (jg_random(seed) < 0.5 ? 2 : -2) * JG_PI / b.count;
  for (int i = 0; i < b.count; i++) {
    jg_vec on = jg_direction(step * (i + between(seed, 0, 0.9)));
    jg_vec offset = vec_rotate(vec(across * on.x, up * on.y), turn);
    if (kind == JG_BOX) offset = vec(i % 2 ? across : 0, i / 2 ? up : 0);
    b.points[i] = kind == JG_CIRCLE ? vec(x, y) : vec_add(vec(x, y), offset);
  }
  return b;
}

static jg_shape shape_of(const blob *b) {
  const jg_vec *p = b->points;
  return (jg_shape){b->kind, {p->x, p->y, b->radius}, {p->x, p->y, p[3].x, p[3].y}, {p, b->count}};
}

// Two shapes overlap as deeply as the origin lies inside the hull of their points' differences.
// This wraps that hull edge by edge. A gap gives a negative depth.
static double true_depth(const blob *a, const blob *b) {
  jg_vec d[MOST_POINTS * MOST_POINTS] = {{0, 0}};
  int count = a->count * b->count;
  int start = 0;
  for (int i = 0; i < count; i++) {
    d[i] = vec_sub(a->points[i / b->count], b->points[i % b->count]);
    if (d[i].x + 0.3 * d[i].y < d[start].x + 0.3 * d[start].y) start = i;
  }
  double distance = INFINITY;
  bool inside = count > 1;
  int at = start;
  do {
    int next = at;
    for (int i = 0; i < count; i++) {
      jg_vec edge = vec_sub(d[next], d[at]);
      jg_vec other = vec_sub(d[i], d[at]);
      double side = vec_cross(edge, other);
      if (side < 0 || (side == 0 && vec_length(other) > vec_length(edge))) next = i;
    }
    double along = segment_fraction(d[at], d[next], vec(0, 0));
    distance = lesser(distance, vec_length(vec_move(d[at], vec_sub(d[next], d[at]), along)));
    inside = inside && vec_cross(d[at], d[next]) > 0;
    at = next;
  } while (at != start);
  return a->radius + b->radius + (inside ? distance : -distance);
}

static void random_pairs_agree_with_the_minkowski_difference(void **state) {
  (void)state;
  uint64_t seed = 2;
  int hits = 0;
  for (int trial = 0; trial < 10000; trial++) {
    blob a = random_blob(&seed, (jg_shape_kind)(trial % 3));
    blob b = random_blob(&seed, (jg_shape_kind)(trial / 3 % 3));
    jg_overlap overlap = collide(shape_of(&a), shape_of(&b));
    double depth = true_depth(&a, &b);
    assert_int_equal(overlap.found, depth > 0);
    if (!overlap.found) continue;
    hits++;
    assert_near(overlap.depth, depth, 1e-12);
    assert_near(vec_length(overlap.normal), 1, 1e-15);
    for (int i = 0; i < b.count; i++)
      b.points[i] = vec_move(b.points[i], overlap.normal, overlap.depth);
    assert_near(true_depth(&a, &b), 0, 1e-12);
    assert_near(collide(shape_of(&a), shape_of(&b)).depth, 0, 1e-12);
  }
  assert_in_range(hits, 3000, 7000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(concentric_circles_get_a_unit_normal),
      cmocka_unit_test(a_circle_meets_a_triangle_in_either_winding),
      cmocka_unit_test(a_contained_shape_leaves_by_the_nearest_side),
      cmocka_unit_test(touching_is_not_overlapping),
      cmocka_unit_test(triangles_that_share_a_slanted_edge_only_touch),
      cmocka_unit_test(repeated_and_collinear_vertices_are_dropped_wherever_the_ring_starts),
      cmocka_unit_test(edges_that_are_straight_up_to_rounding_are_accepted),
      cmocka_unit_test(fine_and_thin_polygons_keep_their_corners),
      cmocka_unit_test(bad_polygons_are_refused_saying_which),
      cmocka_unit_test(bad_values_are_refused_by_name),
      cmocka_unit_test(random_pairs_agree_with_the_minkowski_difference),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
