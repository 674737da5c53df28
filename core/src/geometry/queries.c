// The public, stateless queries: they check their input, then pick the test.
#include "base/memory.h"
#include "geometry/grid.h"
#include "geometry/overlap.h"
#include "geometry/shapes.h"

#include <stdio.h>

jg_status jg_collide(const jg_shape *a, const jg_shape *b, jg_overlap *overlap, jg_error *error) {
  JG_BEGIN(error);
  jg_vec corners[2][JG_MAX_VERTICES];
  jg_polygon outline_a = jg_outline_of("shape a", a, corners[0], error);
  jg_polygon outline_b = jg_outline_of("shape b", b, corners[1], error);
  if (!jg_check_given(error, "overlap", overlap)) return error->status;

  if (a->kind == JG_CIRCLE && b->kind == JG_CIRCLE) {
    *overlap = jg_collide_circles(a->circle, b->circle);
  } else if (a->kind == JG_BOX && b->kind == JG_BOX) {
    *overlap = jg_collide_boxes(a->box, b->box);
  } else if (b->kind == JG_CIRCLE) {
    *overlap = jg_collide_polygon_circle(outline_a, b->circle);
  } else if (a->kind == JG_CIRCLE) {
    *overlap = jg_collide_polygon_circle(outline_b, a->circle);
    overlap->normal = vec_scale(overlap->normal, -1);
  } else {
    *overlap = jg_collide_polygons(outline_a, outline_b);
  }
  overlap->normal = vec_add(overlap->normal, vec(0, 0)); // turns -0 into 0
  return JG_OK;
}

static bool check_circles(jg_error *error, const float *circles, int count) {
  jg_check_limit(error, "circles", count, JG_MAX_CIRCLES);
  jg_check_whole(error, "count", count, 0, JG_MAX_CIRCLES);
  if (count > 0) jg_check_given(error, "circles", circles);
  for (int i = 0; i < count && !jg_failed(error); i++, circles += 3) {
    jg_circle circle = {circles[0], circles[1], circles[2]};
    if (jg_check_circle(error, "", &circle)) continue;
    // Naming a circle costs more than checking it, so only the one at fault is named.
    char name[24];
    (void)snprintf(name, sizeof name, "circle %d", i);
    jg_check_circle(jg_error_clear(error), name, &circle);
  }
  return !jg_failed(error);
}

static void search_with_room(jg_pair_search *search, int capacity, jg_error *error) {
  search->capacity = capacity;
  search->pairs = jg_allocate((size_t)capacity, sizeof(jg_pair), error);
  if (search->pairs) jg_grid_pairs(search);
}

jg_status jg_find_pairs(const float *circles, int count, jg_pairs *pairs, jg_error *error) {
  _Static_assert(sizeof(jg_disc) == 3 * sizeof(float), "circles are read in place as discs");
  JG_BEGIN(error);
  if (!jg_check_given(error, "pairs", pairs)) return error->status;
  *pairs = (jg_pairs){0};
  if (!check_circles(error, circles, count)) return error->status;

  jg_pair_search search = {.discs = (const jg_disc *)circles, .count = count};
  search.scratch = jg_allocate(jg_grid_scratch_size(count), 1, error);
  // Even tightly packed discs make only three pairs each. A denser crowd is counted first.
  search_with_room(&search, (int)lesser(3.0 * count, JG_MAX_PAIRS), error);
  if (search.overflow) {
    jg_release(search.pairs);
    search.pairs = NULL;
    search.capacity = JG_MAX_PAIRS;
    jg_grid_pairs(&search);
    if (search.overflow) {
      jg_fail(error, JG_OVER_LIMIT, "too many pairs: these circles overlap past the limit of %d",
              JG_MAX_PAIRS);
    }
    search_with_room(&search, search.found, error);
  }
  jg_release(search.scratch);
  if (search.pairs) *pairs = (jg_pairs){(uint32_t *)search.pairs, search.found};
  return error->status;
}

void jg_pairs_free(jg_pairs *pairs) {
  if (!pairs) return;
  jg_release(pairs->indices);
  *pairs = (jg_pairs){0};
}
