// Kernels take springs four at a time. Loading four particles by index costs about as much as
// SIMD saves, so wherever the ends of four springs are neighbours in memory, they share a batch.
#ifndef JG_BATCH_H
#define JG_BATCH_H

#include "base/colour.h"
#include "springs/springs.h"

typedef enum jg_layout {
  JG_RUN,       // a, a+1, a+2, a+3 joined to b, b+1, b+2, b+3: a lattice's columns and diagonals
  JG_ALTERNATE, // a, a+2, a+4, a+6, each joined to the next: every other link of a row or a rope
  JG_SCATTERED, // anything else
} jg_layout;

// An empty lane has no stiffness and no damping, so it moves nothing.
typedef struct jg_spring_batch {
  int a, b;                                 // the first lane's ends
  float span_x[JG_BATCH], span_y[JG_BATCH]; // from a to b at the start of the tick
  float rest[JG_BATCH], stiffness[JG_BATCH];
  float pull_sum[JG_BATCH]; // over the tick so far; between ticks, its mean
} jg_spring_batch;

// The rest of a batch, which plain springs never read. Kept apart, it stays out of the cache.
typedef struct jg_spring_extras {
  float damping[JG_BATCH], compression[JG_BATCH], cubic[JG_BATCH];
  float least_stretch[JG_BATCH]; // that counts: 0 if it is slack, and otherwise -∞
  float strength[JG_BATCH];
  union {
    float lambda[JG_BATCH];   // if swept: XPBD's multiplier
    float stiffest[JG_BATCH]; // if a force: the most that its cubic term may stiffen it to
  };
  int a[JG_BATCH], b[JG_BATCH];
  int spring[JG_BATCH]; // its index, or -1
} jg_spring_extras;

// A spring finds no colour only if one of its ends has more springs than this.
enum { JG_HUB_DEGREE = JG_COLOURS / 2 };

// A run or an alternate batch holds at least this many springs.
enum { JG_FEWEST_IN_WINDOW = 3 };

// Each set may leave a batch of each colour with only one spring, as is that of a spring on a hub.
static inline int jg_most_spring_batches(int springs, int hub_ends, int sets) {
  double empty_lanes = (JG_FEWEST_IN_WINDOW - 1.0) * (JG_COLOURS * sets + hub_ends);
  return (int)lesser(springs, (springs + empty_lanes) / JG_FEWEST_IN_WINDOW);
}

// One wide's worth of a batch.
typedef struct jg_lanes {
  jg_spring_batch *batch;
  jg_spring_extras *extras;
  int lane;
  jg_layout layout;
  int a, b; // the first lane's ends
} jg_lanes;

#define LANES(springs, member) load((springs).batch->member + (springs).lane)
#define EXTRA(springs, member) load((springs).extras->member + (springs).lane)

// What an array holds at the two ends.
typedef struct jg_ends {
  wide a, b;
} jg_ends;

JG_INLINE jg_ends at_ends(jg_lanes s, const float *values) {
  if (s.layout == JG_RUN) return (jg_ends){load(values + s.a), load(values + s.b)};
  if (s.layout == JG_SCATTERED) {
    return (jg_ends){load_scattered(values, s.extras->a + s.lane),
                     load_scattered(values, s.extras->b + s.lane)};
  }
  wide a, b;
  load_alternate(values + s.a, &a, &b);
  return (jg_ends){a, b};
}

// Adds at a and subtracts at b. In wasm a negation costs three instructions, and 0 - x one.
JG_INLINE void transfer(jg_lanes s, float *values, wide to_a, wide from_b) {
  if (s.layout == JG_RUN) {
    store(values + s.a, load(values + s.a) + to_a);
    store(values + s.b, load(values + s.b) - from_b);
  } else if (s.layout == JG_ALTERNATE) {
    add_alternate(values + s.a, to_a, 0 - from_b);
  } else {
    add_scattered(values, s.extras->a + s.lane, to_a);
    add_scattered(values, s.extras->b + s.lane, 0 - from_b);
  }
}

// A field's value at b, less its value at a.
JG_INLINE wide_vec across(jg_lanes s, jg_field f) {
  jg_ends x = at_ends(s, f.x), y = at_ends(s, f.y);
  return (wide_vec){x.b - x.a, y.b - y.a};
}

// From a to b, now.
JG_INLINE wide_vec span_of(jg_lanes s, jg_field shift) {
  return wide_add((wide_vec){LANES(s, span_x), LANES(s, span_y)}, across(s, shift));
}

JG_INLINE wide stiffness_at(jg_lanes s, wide stretch) {
  return wide_select(stretch < 0, EXTRA(s, compression), LANES(s, stiffness));
}

// The stretch, unless the spring is slack and has none.
JG_INLINE wide felt(jg_lanes s, wide stretch) { return wide_max(stretch, EXTRA(s, least_stretch)); }

JG_INLINE void record_pull(jg_lanes s, wide pull) {
  store(s.batch->pull_sum + s.lane, LANES(s, pull_sum) + pull);
}

// Adds `pull` to a's force and takes it from b's.
JG_INLINE void pull_ends(jg_lanes s, jg_field force, wide_vec pull) {
  transfer(s, force.x, pull.x, pull.x);
  transfer(s, force.y, pull.y, pull.y);
}

// The same for a shift or a velocity, given the inverse masses: the lighter end gets more of it.
JG_INLINE void move_ends(jg_lanes s, jg_field f, jg_ends w, wide_vec pull) {
  transfer(s, f.x, pull.x * w.a, pull.x * w.b);
  transfer(s, f.y, pull.y * w.a, pull.y * w.b);
}

// What a kernel works on; each uses the members that it needs.
typedef struct jg_pass {
  jg_field shift, velocity, result;
  const float *inverse_mass;
  float dt, scale;
  float weight; // turns a pull into newtons for `pull_sum`; 0 leaves it out
  bool nonlinear, recording;
  bool remembers; // XPBD, when it makes more than one sweep
} jg_pass;

typedef void jg_spring_kernel(jg_lanes springs, jg_pass pass);

JG_INLINE void each_in_layout(const jg_springs *springs, int first, int end, jg_layout layout,
                              jg_spring_kernel *kernel, jg_pass pass) {
  if (first == end) return;
  jg_spring_batch *batch = springs->batches + first;
  jg_spring_extras *extras = springs->extras + first;
  int stride = layout == JG_RUN ? 1 : 2;
  for (const jg_spring_batch *last = springs->batches + end; batch < last; batch++, extras++) {
    EACH_LANE (lane) {
      int ahead = stride * lane;
      kernel((jg_lanes){batch, extras, lane, layout, batch->a + ahead, batch->b + ahead}, pass);
    }
  }
}

// Inlining makes one copy of the kernel for each layout, with no branch on it.
JG_INLINE void each_spring(const jg_springs *springs, const jg_spring_set *set,
                           jg_spring_kernel *kernel, jg_pass pass) {
  if (!JG_FOR_SPEED) {
    const int ends[] = {set->first, set->runs_end, set->alternates_end, set->end};
    for (jg_layout layout = JG_RUN; layout <= JG_SCATTERED; layout++)
      each_in_layout(springs, ends[layout], ends[layout + 1], layout, kernel, pass);
    return;
  }
  each_in_layout(springs, set->first, set->runs_end, JG_RUN, kernel, pass);
  each_in_layout(springs, set->runs_end, set->alternates_end, JG_ALTERNATE, kernel, pass);
  each_in_layout(springs, set->alternates_end, set->end, JG_SCATTERED, kernel, pass);
}

#endif
