// The wasm side of engine.collide and engine.pairs.
#include "world.h"

#include "base/memory.h"

EXPORT("collide") void jg_js_collide(void) {
  jg_vec vertices[2][JG_MAX_VERTICES];
  jg_shape a = jg_take_shape((jg_shape_kind)jg_take(0), vertices[0]);
  if (!all_well()) return;
  jg_shape b = jg_take_shape((jg_shape_kind)jg_take(0), vertices[1]);
  jg_overlap overlap;
  if (!all_well() || jg_collide(&a, &b, &overlap, ERROR) != JG_OK || !overlap.found) return;
  jg_give(overlap.depth);
  jg_give(overlap.normal.x);
  jg_give(overlap.normal.y);
}

EXPORT("pairs") void jg_js_pairs(void) {
  double count = jg_take(0);
  if (!jg_check_limit(ERROR, "circles", count, JG_MAX_CIRCLES)) return;
  float *circles = jg_allocate((size_t)count, 3 * sizeof(float), ERROR);
  if (!circles) return;
  jg_take_floats(circles);
  jg_pairs pairs;
  jg_status status = jg_find_pairs(circles, (int)count, &pairs, ERROR);
  jg_release(circles);
  if (status != JG_OK) return;
  jg_give_words(pairs.indices, 2 * pairs.count);
  jg_pairs_free(&pairs);
}
