// Ropes and single springs, through the public API. Any refusal fails the test.
#ifndef JG_TEST_THREADS_H
#define JG_TEST_THREADS_H

#include "worlds.h"

static inline jg_world *world_with(jg_solver solver, double damping) {
  jg_world_def options = jg_default_world();
  options.solver = solver;
  options.damping = damping;
  return make_world(options);
}

// The default rope, straight. Its path lasts until the next call.
static inline jg_rope_def rope_between(jg_vec from, jg_vec to, int links) {
  static jg_vec ends[2];
  ends[0] = from;
  ends[1] = to;
  jg_rope_def rope = jg_default_rope();
  rope.path = (jg_polyline){ends, 2};
  rope.spacing = vec_length(vec_sub(to, from)) / links;
  return rope;
}

static inline jg_body add_rope(jg_world *world, jg_rope_def def) {
  jg_body body;
  jg_error error;
  if (jg_world_add_rope(world, &def, &body, &error) != JG_OK) fail_msg("%s", error.message);
  return body;
}

static inline jg_spring_state spring_state(const jg_world *world, int spring) {
  jg_spring_state state;
  assert_int_equal(jg_world_get_spring(world, spring, &state, NULL), JG_OK);
  return state;
}

static inline double tension(const jg_world *world, int spring) {
  return spring_state(world, spring).tension;
}

static inline int whole_springs(const jg_world *world) {
  return jg_world_springs(world, NULL, 0) / 2;
}

// Along the particles from `first` to `last`.
static inline double length_of(const jg_world *world, int first, int last) {
  double sum = 0;
  for (int i = first; i < last; i++) {
    sum += vec_length(vec_sub(place(world, i + 1), place(world, i)));
  }
  return sum;
}

#endif
