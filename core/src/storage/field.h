// A field is one vector per particle, kept as two arrays so that a kernel can load neighbours
// together.
#ifndef JG_FIELD_H
#define JG_FIELD_H

#include "base/vec.h"
#include "base/wide.h"

typedef struct jg_field {
  float *x, *y;
} jg_field;

// ---- One particle at a time ----

static inline jg_vec field_get(jg_field f, int i) { return (jg_vec){f.x[i], f.y[i]}; }

static inline void field_set(jg_field f, int i, jg_vec value) {
  f.x[i] = (float)value.x;
  f.y[i] = (float)value.y;
}

// f[i] += scale * by
static inline void field_move(jg_field f, int i, jg_vec by, double scale) {
  f.x[i] += (float)(by.x * scale);
  f.y[i] += (float)(by.y * scale);
}

// ---- A wide at a time ----

// Axis 0 is x and axis 1 is y.
JG_INLINE wide *along(jg_field f, int axis) { return (wide *)(axis ? f.y : f.x); }

JG_INLINE wide_vec field_load(jg_field f, int i) {
  return (wide_vec){load(f.x + i), load(f.y + i)};
}

JG_INLINE void field_store(jg_field f, int i, wide_vec value) {
  store(f.x + i, value.x);
  store(f.y + i, value.y);
}

JG_INLINE void field_store_where(wide_mask mask, jg_field f, int i, wide_vec value) {
  wide_vec old = field_load(f, i);
  field_store(f, i,
              (wide_vec){wide_select(mask, value.x, old.x), wide_select(mask, value.y, old.y)});
}

// Both may write up to a batch past `count`.
void jg_field_clear(jg_field f, int count);
void jg_field_copy(jg_field to, jg_field from, int count);

#endif
