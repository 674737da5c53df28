// The race of three frame loops: 7 m at 2 m/s, in a game tuned for 60 Hz.
#include "figures.h"

static const char *const RATES[] = {"30", "60", "144"};
static const double HERTZ[] = {30, 60, 144};
static const double RACE = 3.5; // s

static jg_world *open_at(int rate) { return SCENE_WITH("clock", {"rate", 0, RATES[rate]}); }

// Runs until the lane shows its time, and returns that.
static double finish_time(jg_world *world, const char *lane) {
  for (int frame = 0; frame < 2000; frame++) {
    const jg_drawing *drawing = drawing_of(world);
    const jg_mark *label = last_mark(drawing, JG_MARK_LABEL, lane, 0);
    if (label->count == 3) return drawing->numbers[label->first + 2];
    jg_world_step(world, 1, NULL);
  }
  fail_msg("%s never finished", lane);
  return 0;
}

static void a_move_per_frame_runs_at_the_speed_of_the_display(void **state) {
  (void)state;
  for (int rate = 0; rate < 3; rate++) {
    jg_world *world = open_at(rate);
    assert_near(finish_time(world, "per-frame"), RACE * 60 / HERTZ[rate], 1e-5);
    jg_world_free(world);
  }
}

static void the_other_loops_are_on_time_at_any_rate(void **state) {
  (void)state;
  for (int rate = 0; rate < 3; rate++) {
    jg_world *world = open_at(rate);
    assert_near(finish_time(world, "variable-step"), RACE, 1e-5);
    assert_near(finish_time(world, "fixed-step"), RACE, 1e-5);
    jg_world_free(world);
  }
}

// Euler's ball peaks at v²/2g + vΔt/2, give or take gΔt²/8.
static void a_move_times_dt_hops_higher_on_a_slower_display(void **state) {
  (void)state;
  const double v = 6, g = 30;
  for (int rate = 0; rate < 3; rate++) {
    jg_world *world = open_at(rate);
    double dt = 1 / HERTZ[rate];
    double apex = 0;
    while (jg_world_time(world) < 0.35) {
      run_for(world, dt);
      apex = greater(apex, jg_position(jg_figure_of(world)->panels[2], 0).y);
    }
    assert_near(apex, v * v / (2 * g) + v * dt / 2, g * dt * dt / 8 + 1e-6);
    jg_world_free(world);
  }
}

static void fixed_steps_end_in_one_place_whatever_the_display_does(void **state) {
  (void)state;
  jg_world *tuned = open_at(1);
  finish_time(tuned, "per-frame");
  jg_vec intended = jg_position(jg_figure_of(tuned)->panels[1], 0);
  for (int run = 0; run < 6; run++) {
    jg_world *world = open_at(run / 2);
    run_for(world, 1);
    if (run % 2) jg_world_act(world, "stall", NULL, 0, NULL);
    assert_near(finish_time(world, "fixed-step"), RACE, 1e-5);
    jg_vec end = jg_position(jg_figure_of(world)->panels[3], 0);
    assert_true(end.x == intended.x && end.y == intended.y);
    jg_world_free(world);
  }
  jg_world_free(tuned);
}

static void a_stall_is_one_long_frame_that_only_the_first_loop_never_makes_up(void **state) {
  (void)state;
  jg_world *world = open_at(1);
  run_for(world, 1);
  jg_world_act(world, "stall", NULL, 0, NULL);
  run_for(world, 0.2);
  assert_near(reading(world, "frameTime"), 200, 1e-6);
  assert_near(reading(world, "ticks"), 12, 0);
  assert_near(finish_time(world, "variable-step"), RACE, 1e-5);
  assert_near(finish_time(world, "per-frame"), RACE + 0.2 - 1.0 / 60, 1e-5);
  jg_world_free(world);
}

static void the_accumulator_banks_what_a_step_cannot_use(void **state) {
  (void)state;
  jg_world *world = open_at(2);
  double ticks = 0;
  for (int frame = 1; frame <= 144; frame++) {
    jg_world_step(world, 1, NULL);
    ticks += reading(world, "ticks");
    assert_near(ticks / 60 + reading(world, "banked"), frame / 144.0, 1e-9);
    assert_true(reading(world, "banked") < 1.0 / 60);
  }
  jg_world_free(world);
}

static void holding_the_handle_stalls_the_display(void **state) {
  (void)state;
  jg_world *world = open_at(1);
  run_for(world, 0.5);
  double before = shown_at(world, JG_MARK_DISCS, "fixed-step").x;
  assert_true(grab_at(world, shown_at(world, JG_MARK_HANDLES, "time")));
  run_for(world, 0.1);
  assert_near(shown_at(world, JG_MARK_DISCS, "fixed-step").x, before, 0);
  jg_world_release(world);
  run_for(world, 0.1);
  assert_near(shown_at(world, JG_MARK_DISCS, "fixed-step").x, before + 2 * 0.2, 1e-5);
  jg_world_free(world);
}

static void the_race_starts_again(void **state) {
  (void)state;
  jg_world *world = open_at(1);
  run_for(world, RACE + 1.5);
  assert_true(shown_at(world, JG_MARK_DISCS, "fixed-step").x < 1);
  assert_near(finish_time(world, "fixed-step"), RACE, 1e-5);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_move_per_frame_runs_at_the_speed_of_the_display),
      cmocka_unit_test(the_other_loops_are_on_time_at_any_rate),
      cmocka_unit_test(a_move_times_dt_hops_higher_on_a_slower_display),
      cmocka_unit_test(fixed_steps_end_in_one_place_whatever_the_display_does),
      cmocka_unit_test(a_stall_is_one_long_frame_that_only_the_first_loop_never_makes_up),
      cmocka_unit_test(the_accumulator_banks_what_a_step_cannot_use),
      cmocka_unit_test(holding_the_handle_stalls_the_display),
      cmocka_unit_test(the_race_starts_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
