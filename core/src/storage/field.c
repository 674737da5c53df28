#include "storage/field.h"

void jg_field_clear(jg_field f, jg_runs runs) {
  EACH_WIDE_IN (i, runs) field_store(f, i, (wide_vec){wide_of(0), wide_of(0)});
}

void jg_field_copy(jg_field to, jg_field from, jg_runs runs) {
  EACH_WIDE_IN (i, runs) field_store(to, i, field_load(from, i));
}

jg_box jg_field_bounds(jg_field f, int first, int count) {
  wide_vec low = {wide_of(f.x[first]), wide_of(f.y[first])}, high = low;
  int i = first, end = first + count;
  for (; i + JG_LANES <= end; i += JG_LANES) {
    wide_vec at = field_load(f, i);
    low = (wide_vec){wide_min(low.x, at.x), wide_min(low.y, at.y)};
    high = (wide_vec){wide_max(high.x, at.x), wide_max(high.y, at.y)};
  }
  jg_box box = {-wide_greatest(-low.x), -wide_greatest(-low.y), wide_greatest(high.x),
                wide_greatest(high.y)};
  for (; i < end; i++) box = box_including(box, field_get(f, i));
  return box;
}
