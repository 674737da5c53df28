// The grid, against all pairs. Its cost is checked by counting tests, not by timing them.
#include "support.h"

#include "base/elementary.h"
#include "geometry/grid.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_DISCS = 400, MOST_PAIRS = MOST_DISCS * MOST_DISCS / 2 };

static int compare_pairs(const void *left, const void *right) {
  return memcmp(left, right, sizeof(jg_pair));
}

// Scratch is exactly as big as asked for, and dirty.
static jg_pair_search run_grid(jg_pair_search search) {
  size_t size = jg_grid_scratch_size(search.count);
  search.scratch = malloc(size);
  memset(search.scratch, 0xA5, size);
  jg_grid_pairs(&search);
  free(search.scratch);
  search.scratch = NULL;
  return search;
}

// Returns how many pairs there are.
static int expect_all_pairs(const jg_disc *discs, int count, double cell) {
  static jg_pair found[2][MOST_PAIRS];
  jg_pair_search slow = {discs, count, cell, .pairs = found[0], .capacity = MOST_PAIRS};
  jg_pair_search quick = slow;
  quick.pairs = found[1];
  quick = run_grid(quick);
  jg_all_pairs(&slow);
  assert_int_equal(slow.tests, count * (count - 1) / 2);
  assert_int_equal(quick.found, slow.found);
  for (int i = 0; i < 2; i++) qsort(found[i], slow.found, sizeof(jg_pair), compare_pairs);
  assert_memory_equal(found[0], found[1], slow.found * sizeof(jg_pair));
  return slow.found;
}

static double spread(uint64_t *seed, double width) { return width * (jg_random(seed) - 0.5); }

static void random_grids_give_exactly_the_all_pairs_answer(void **state) {
  (void)state;
  uint64_t seed = 3;
  int total = 0;
  for (int trial = 0; trial < 200; trial++) {
    jg_disc discs[MOST_DISCS];
    int count = (int)(jg_random(&seed) * MOST_DISCS);
    double scale = jg_exp(spread(&seed, 40));
    double width = 20 * jg_exp(spread(&seed, 6));
    double height = 20 * jg_exp(spread(&seed, 6));
    double offset = spread(&seed, trial % 5 ? 10 : 2e7);
    for (int i = 0; i < count; i++) {
      discs[i].x = scale * (offset + spread(&seed, width));
      discs[i].y = scale * spread(&seed, height);
      discs[i].radius = scale * jg_exp(spread(&seed, trial % 4 * 4));
      if (trial % 3 == 0 && i % 50 < 2) discs[i].x = -1e12 * scale;
      if (trial % 7 == 0 && i % 9 == 0) discs[i].radius = 0;
    }
    total += expect_all_pairs(discs, count, trial % 2 ? 0 : 6 * scale);
  }
  assert_true(total > 100000);
}

static void thousands_of_discs_give_the_same_pairs_too(void **state) {
  (void)state;
  static jg_disc discs[5000];
  uint64_t seed = 5;
  for (int i = 0; i < 5000; i++) {
    discs[i] = (jg_disc){spread(&seed, 60), spread(&seed, 60), jg_exp(spread(&seed, 2)) / 4};
  }
  assert_true(expect_all_pairs(discs, 5000, 0) > 2000);
}

static void any_floats_are_safe(void **state) {
  (void)state;
  const float odd[] = {0,     -0.0f,   1,        -1,           1e-30f,   3e9f,      -3e9f,
                       1e30f, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN, INFINITY, -INFINITY, NAN};
  uint64_t seed = 4;
  for (int trial = 0; trial < 100; trial++) {
    jg_disc discs[100];
    for (int i = 0; i < 100; i++) {
      float v[3];
      for (int k = 0; k < 3; k++) v[k] = odd[(int)(jg_random(&seed) * 14)];
      discs[i] = (jg_disc){v[0], v[1], v[2]};
    }
    expect_all_pairs(discs, trial, trial % 2 ? 0 : odd[trial / 2 % 14]);
  }
}

static void touching_discs_are_no_pair(void **state) {
  (void)state;
  jg_disc discs[MOST_DISCS];
  for (int i = 0; i < MOST_DISCS; i++)
    discs[i] = (jg_disc){i % 20 - 10, floor(i / 20.0) - 10, 0.5f};
  assert_int_equal(expect_all_pairs(discs, MOST_DISCS, 0), 0);
  for (int i = 0; i < MOST_DISCS; i++) discs[i].radius += FLT_EPSILON / 2;
  assert_int_equal(expect_all_pairs(discs, MOST_DISCS, 0), 2 * 20 * 19);
}

enum { EVEN, OUTLIER, GIANT, WIDE, TALL, SPARSE, SPECKS, POINTS, LAYOUTS };

static double tests_per_disc(int layout, int count) {
  jg_disc *discs = calloc(count, sizeof *discs);
  int columns = layout == WIDE ? count / 10 : layout == TALL ? 3 : (int)sqrt(count);
  float radius = layout == SPARSE ? 0x1p-11f : layout == SPECKS ? 1e-30f : 0.6f;
  for (int i = 0; i < count && layout != POINTS; i++) {
    div_t place = div(i, columns);
    discs[i] = (jg_disc){place.rem, -place.quot, radius};
  }
  if (layout == GIANT) discs[0].radius = columns;
  if (layout == OUTLIER || layout == WIDE || layout == TALL)
    discs[0] = (jg_disc){1e12f, 1e12f, radius};
  jg_pair_search search = run_grid((jg_pair_search){discs, count, .capacity = JG_MAX_PAIRS});
  free(discs);
  assert_false(search.overflow);
  return (double)search.tests / count;
}

static void the_work_per_disc_stays_small_in_awkward_layouts(void **state) {
  (void)state;
  for (int layout = 0; layout < LAYOUTS; layout++) {
    for (int count = 1000; count <= 100000; count *= 10) {
      double tests = tests_per_disc(layout, count);
      if (tests > 10) fail_msg("layout %d, %d discs: %g tests each", layout, count, tests);
    }
  }
}

static void a_full_search_stops_and_stays_in_bounds(void **state) {
  (void)state;
  jg_disc discs[MOST_DISCS];
  for (int i = 0; i < MOST_DISCS; i++) discs[i] = (jg_disc){1, 1, 1};
  jg_pair pairs[10];
  jg_pair_search searches[2] = {{discs, MOST_DISCS, .pairs = pairs, .capacity = 10}};
  searches[1] = run_grid(searches[0]);
  jg_all_pairs(&searches[0]);
  for (int i = 0; i < 2; i++) {
    assert_true(searches[i].overflow);
    assert_int_equal(searches[i].found, 10);
    assert_true(searches[i].tests < MOST_DISCS);
  }
  assert_false(run_grid((jg_pair_search){discs, 5, .pairs = pairs, .capacity = 10}).overflow);
}

// ---- jg_find_pairs ----

static void circles_either_side_of_zero_are_one_pair(void **state) {
  (void)state;
  jg_pairs pairs;
  assert_int_equal(jg_find_pairs((float[]){-1, 5, 2, 2, 5, 2}, 2, &pairs, NULL), JG_OK);
  assert_int_equal(pairs.count, 1);
  assert_memory_equal(pairs.indices, ((uint32_t[]){0, 1}), 2 * sizeof(uint32_t));
  jg_pairs_free(&pairs);
  assert_null(pairs.indices);
  jg_pairs_free(&pairs);
  jg_pairs_free(NULL);
}

static jg_status pile_up(int count, jg_pairs *pairs, jg_error *error) {
  float *circles = calloc(count, 3 * sizeof(float));
  for (int i = 0; i < 3 * count; i++) circles[i] = 1;
  jg_status status = jg_find_pairs(circles, count, pairs, error);
  free(circles);
  return status;
}

static void circles_at_one_point_all_pair_once(void **state) {
  (void)state;
  jg_pairs pairs;
  assert_int_equal(pile_up(100, &pairs, NULL), JG_OK);
  assert_int_equal(pairs.count, 4950);
  int times[100][100] = {{0}};
  for (int i = 0; i < pairs.count; i++) times[pairs.indices[2 * i]][pairs.indices[2 * i + 1]]++;
  for (int i = 0; i < 100 * 100; i++) assert_int_equal(times[i / 100][i % 100], i / 100 < i % 100);
  jg_pairs_free(&pairs);
}

static void an_answer_that_cannot_fit_names_the_limit(void **state) {
  (void)state;
  jg_pairs pairs;
  jg_error error;
  assert_int_equal(pile_up(100000, &pairs, &error), JG_OVER_LIMIT);
  assert_non_null(strstr(error.message, "10000000"));
  assert_null(pairs.indices);
}

static void bad_circles_are_refused_by_number(void **state) {
  (void)state;
  jg_pairs pairs;
  jg_error error;
  const float circles[] = {0, 0, 1, 0, 0, -1, NAN, 0, 1};
  assert_int_equal(jg_find_pairs(circles, 3, &pairs, &error), JG_BAD_VALUE);
  assert_non_null(strstr(error.message, "circle 1 has a negative radius"));
  assert_int_equal(jg_find_pairs(circles + 6, 1, &pairs, &error), JG_BAD_VALUE);
  assert_non_null(strstr(error.message, "circle 0 x"));
  assert_int_equal(jg_find_pairs(circles, -1, &pairs, NULL), JG_BAD_VALUE);
  assert_int_equal(jg_find_pairs(circles, JG_MAX_CIRCLES + 1, &pairs, NULL), JG_OVER_LIMIT);
  assert_int_equal(jg_find_pairs(NULL, 1, &pairs, NULL), JG_BAD_VALUE);
  assert_int_equal(jg_find_pairs(circles, 1, NULL, NULL), JG_BAD_VALUE);
  assert_int_equal(jg_find_pairs(NULL, 0, &pairs, NULL), JG_OK);
  assert_int_equal(pairs.count, 0);
  jg_pairs_free(&pairs);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_grids_give_exactly_the_all_pairs_answer),
      cmocka_unit_test(thousands_of_discs_give_the_same_pairs_too),
      cmocka_unit_test(any_floats_are_safe),
      cmocka_unit_test(touching_discs_are_no_pair),
      cmocka_unit_test(the_work_per_disc_stays_small_in_awkward_layouts),
      cmocka_unit_test(a_full_search_stops_and_stays_in_bounds),
      cmocka_unit_test(circles_either_side_of_zero_are_one_pair),
      cmocka_unit_test(circles_at_one_point_all_pair_once),
      cmocka_unit_test(an_answer_that_cannot_fit_names_the_limit),
      cmocka_unit_test(bad_circles_are_refused_by_number),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
