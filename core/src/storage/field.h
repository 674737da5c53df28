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

JG_INLINE wide_vec field_load(jg_field f, int i) {
  return (wide_vec){load(f.x + i), load(f.y + i)};
}

JG_INLINE void field_store(jg_field f, int i, wide_vec value) {
  store(f.x + i, value.x);
  store(f.y + i, value.y);
}

JG_INLINE void field_store_where(wide_mask mask, jg_field f, int i, wide_vec value) {
  store_where(mask, f.x + i, value.x);
  store_where(mask, f.y + i, value.y);
}

// ---- A run at a time ----

// The particles from `first` up to `end`.
typedef struct jg_run {
  int first, end;
} jg_run;

typedef struct jg_runs {
  const jg_run *list;
  int count;
} jg_runs;

#define EACH_RUN(run, runs)                                                                        \
  for (const jg_run *(run) = (runs).list, *run##_last = (run) + (runs).count; (run) < run##_last;  \
       (run)++)

#define EACH_WIDE_IN(i, runs)                                                                      \
  EACH_RUN (i##_run, runs)                                                                         \
    for (int(i) = i##_run->first, i##_end = i##_run->end; (i) < i##_end; (i) += JG_LANES)

// One coordinate of a run of whole batches, and how many wides it has. Axis 0 is x, and 1 is y.
JG_INLINE wide *along(jg_field f, int axis, const jg_run *run) {
  return (wide *)((axis ? f.y : f.x) + run->first);
}

JG_INLINE int wide_count(const jg_run *run) { return (run->end - run->first) / JG_LANES; }

#define EACH_AXIS(axis, run, runs)                                                                 \
  EACH_RUN (run, runs)                                                                             \
    for (int(axis) = 0; (axis) < 2; (axis)++)

void jg_field_clear(jg_field f, jg_runs runs);
void jg_field_copy(jg_field to, jg_field from, jg_runs runs);

// The least and the greatest values of `count` particles.
jg_box jg_field_bounds(jg_field f, int first, int count);

#endif
