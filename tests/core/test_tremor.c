// What has stopped rocking is still, without sleep to hide a tremor.
#include "intrusion.h"
#include "seeds.h"
#include "shaped.h"

enum { MOST_NUMBERS = 2 * JG_MAX_POINTS, LONGEST_ROCKING = 600 };

// A sway too small to count as rocking is slower than STILL, unless it is over 3 Hz.
static const double ROCKING = 0.0002; // m that its outline moves within a second
static const double STILL = 0.002;    // m/s RMS

typedef struct second {
  double moved, speed; // the most of each
} second;

static second watch_a_second(jg_world *world, jg_body blob) {
  static float start[MOST_NUMBERS], now[MOST_NUMBERS];
  int count = jg_world_outline(world, blob, 0, start, MOST_NUMBERS);
  second seen = {0, 0};
  for (int tick = 0; tick < 60; tick++) {
    run_ticks(world, 1);
    jg_world_outline(world, blob, 0, now, MOST_NUMBERS);
    for (int k = 0; k < count; k++) seen.moved = greater(seen.moved, fabsf(now[k] - start[k]));
    seen.speed = greater(seen.speed, rms_speed(world));
  }
  return seen;
}

// Returns whether it was still for two seconds, within three of its last rocking.
static bool drop_blob(int trial, jg_model model) {
  uint64_t seed = 500 + (uint64_t)trial;
  outline *shape = trial < NAMED ? placed(name_outline((named_outline)trial), 0.3, vec(0, 0))
                                 : random_outline(&seed);
  double lowest = INFINITY;
  for (int k = 0; k < shape->point_count; k++) lowest = lesser(lowest, shape->points[k].y);
  jg_world_def def = walled(jg_default_world(), (jg_box){-2, 0, 2, 3});
  def.never_sleeps = true;
  jg_world *world = make_world(def);
  jg_body blob = add_jelly(world, shaped_jelly(placed(shape, 0, vec(0, 1 - lowest)), model));
  int seconds = 0, rocked = 0, still = 0;
  second seen = {0};
  while (still < 2 && seconds < rocked + 3 && rocked < LONGEST_ROCKING) {
    seen = watch_a_second(world, blob);
    seconds++;
    if (seen.moved > ROCKING) rocked = seconds;
    still = seen.speed < STILL && rocked < seconds ? still + 1 : 0;
  }
  print_message("seed %d, model %d: rocks for %d s, then %s at %.2f mm/s\n", trial, model, rocked,
                still == 2 ? "rests" : "TREMBLES", 1000 * seen.speed);
  jg_world_free(world);
  return still == 2;
}

static void a_dropped_blob_is_still_once_it_has_stopped_rocking(void **state) {
  (void)state;
  int faults = 0;
  EACH_SEED(seed, 1, 60) {
    faults += !drop_blob(seed, JG_MODEL_AREA);
    faults += !drop_blob(seed, JG_MODEL_FEM);
  }
  assert_int_equal(faults, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_dropped_blob_is_still_once_it_has_stopped_rocking),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
