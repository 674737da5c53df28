// What is made inside something else works its way out gently, and touches it meanwhile.
#include "intrusion.h"
#include "seeds.h"
#include "shaped.h"

enum { MOST_TOUCHES = 64, CORNERS = 20, SIZES = 7, DROPPED_SIZES = 4 };

static const double RADII[SIZES] = {0.14, 0.19, 0.25, 0.32, 0.4, 0.49, 0.59};
static const double GENTLY = 3;     // m/s
static const double PLAINLY = 0.03; // m inside, which no passing blow explains

// Its label is its size.
static jg_body add_fruit(jg_world *world, int size, jg_vec centre) {
  jg_jelly_def def =
      shaped_jelly(placed(circle_outline(RADII[size], CORNERS), 0, centre), JG_MODEL_AREA);
  def.stiffness = 1500;
  def.label = size;
  return add_jelly(world, def);
}

static bool touches(const jg_world *world, jg_body body, jg_body other) {
  jg_touch list[MOST_TOUCHES];
  int count = jg_world_touching(world, body, list, MOST_TOUCHES);
  assert_at_most(count, MOST_TOUCHES);
  for (int k = 0; k < count; k++) {
    if (list[k].other.kind == JG_THING_BODY && list[k].other.body.first == other.first) return true;
  }
  return false;
}

// How deep the outline of `body`, or its centre, is in `other`.
static double depth_of(const jg_world *world, jg_body body, jg_body other) {
  double deepest = depth_in_jelly(world, other, state_of_body(world, body).centre);
  jg_polygon ring = ring_now(world, body, 0);
  for (int k = 0; k < ring.count; k++)
    deepest = greater(deepest, depth_in_jelly(world, other, ring.vertices[k]));
  return deepest;
}

static bool is_unreported(const jg_world *world, jg_body a, jg_body b) {
  return !(touches(world, a, b) && touches(world, b, a)) &&
         greater(depth_of(world, a, b), depth_of(world, b, a)) > PLAINLY;
}

static void a_jelly_made_in_another_comes_out_gently(void **state) {
  (void)state;
  const struct {
    int size;
    double offset;
  } cases[] = {{0, 0}, {0, 0.1}, {1, 0.3}, {3, 0}, {3, 0.05}, {3, 0.4}};
  int faults = 0;
  for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
    jg_world *world = make_world(weightless(jg_default_world().solver));
    jg_body host = add_fruit(world, 3, vec(0, 0));
    jg_body guest = add_fruit(world, cases[k].size, vec_scale(jg_direction(1), cases[k].offset));
    int unreported = 0, ticks = 0;
    double fastest = 0;
    do {
      run_ticks(world, 1);
      unreported += is_unreported(world, guest, host);
      fastest = greater(fastest, vec_length(state_of_body(world, guest).velocity));
    } while (++ticks < 300 && greater(depth_of(world, guest, host), 0) > TOUCHING_DEPTH);
    print_message("r = %.2f, %.2f m off centre: %d ticks, %d not touching, %.2f m/s\n",
                  RADII[cases[k].size], cases[k].offset, ticks, unreported, fastest);
    faults += ticks == 300 || unreported > 0 || !(fastest < GENTLY);
    jg_world_free(world);
  }
  assert_int_equal(faults, 0);
}

// ---- A game of merging fruit ----

typedef struct bin {
  int count;
  jg_body fruit[MOST_BODIES];
  jg_body_state states[MOST_BODIES];
} bin;

static bin look_into(const jg_world *world) {
  bin it = {0};
  it.count = jg_world_bodies(world, it.fruit, MOST_BODIES);
  for (int k = 0; k < it.count; k++) it.states[k] = state_of_body(world, it.fruit[k]);
  return it;
}

// Replaces one pair of equal fruit that touch. Returns whether there was one.
static bool merge(jg_world *world, const bin *it) {
  for (int a = 0; a < it->count; a++) {
    for (int b = 0; b < a; b++) {
      int size = it->states[a].label;
      if (size != it->states[b].label || size == SIZES - 1) continue;
      if (!touches(world, it->fruit[a], it->fruit[b])) continue;
      for (int k = 0; k < 2; k++) {
        jg_thing gone = {JG_THING_BODY, .body = it->fruit[k ? a : b]};
        assert_int_equal(jg_world_remove(world, &gone, NULL), JG_OK);
      }
      add_fruit(world, size + 1,
                vec_scale(vec_add(it->states[a].centre, it->states[b].centre), 0.5));
      return true;
    }
  }
  return false;
}

static int count_unreported(const jg_world *world, const bin *it) {
  int count = 0;
  for (int a = 0; a < it->count; a++) {
    for (int b = 0; b < a; b++) {
      double apart = vec_length(vec_sub(it->states[a].centre, it->states[b].centre));
      if (apart < RADII[it->states[a].label] + RADII[it->states[b].label])
        count += is_unreported(world, it->fruit[a], it->fruit[b]);
    }
  }
  return count;
}

// Each is let go half a metre above the heap. Returns whether all went well.
static bool play(int trial, int drops) {
  uint64_t seed = 300 + (uint64_t)trial;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){-1.2, 0, 1.2, 50}));
  int unreported = 0, merges = 0;
  double rising = 0;
  for (int tick = 0, quiet = 0; quiet < 240; tick++, quiet++) {
    run_ticks(world, 1);
    bin it = look_into(world);
    double top = 0;
    for (int k = 0; k < it.count; k++) {
      top = greater(top, it.states[k].centre.y + RADII[it.states[k].label]);
      rising = greater(rising, it.states[k].velocity.y);
    }
    if (tick % 10 == 0) unreported += count_unreported(world, &it);
    if (merge(world, &it)) {
      merges++;
      quiet = 0;
    }
    if (tick % 40 == 0 && tick / 40 < drops) {
      int size = (int)(DROPPED_SIZES * jg_random(&seed));
      add_fruit(world, size, vec(random_between(&seed, -0.85, 0.85), top + 0.5));
      quiet = 0;
    }
  }
  double depth = deepest_intrusion(world);
  int crossings = count_crossings(world);
  print_message("seed %d: %d merges, %d overlaps not touching, thrown up at %.1f m/s; ends %.1f mm "
                "deep, with %d crossings\n",
                trial, merges, unreported, rising, 1000 * depth, crossings);
  jg_world_free(world);
  return merges > 0 && unreported == 0 && rising < 2 * GENTLY && depth <= TOUCHING_DEPTH &&
         crossings == 0;
}

static void merged_fruit_ends_apart(void **state) {
  (void)state;
  int faults = 0;
  EACH_SEED(seed, 1, 8) faults += !play(seed, case_count(12, 55));
  assert_int_equal(faults, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_jelly_made_in_another_comes_out_gently),
      cmocka_unit_test(merged_fruit_ends_apart),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
