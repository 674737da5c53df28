// Angles stay right through a half turn, and through very many.
#include "intrusion.h"

// A paddle turns at 1 rad/s, and meets a disc shortly before its angle passes π or -π. Returns the
// disc's velocity.
static jg_vec bat(int way, bool wrapped) {
  jg_world *world = make_world(weightless(jg_default_world().solver));
  jg_obstacle paddle = add_box_obstacle(world, (jg_box){-1, -0.05, 1, 0.05});
  for (int tick = 1; tick <= 210; tick++) {
    if (tick == 170) add_particle(world, (jg_particle_def){-0.6, -0.05 * way, .radius = 0.1});
    double angle = way * tick / 60.0;
    if (wrapped) angle = remainder(angle, 2 * JG_PI);
    move_obstacle(world, paddle, (jg_pose){.angle = angle});
    run_ticks(world, 1);
    jg_obstacle_state now;
    assert_int_equal(jg_world_get_obstacle(world, paddle, &now, NULL), JG_OK);
    assert_near(now.pose.angle, angle, 0);
    assert_near(now.target.angle, angle, 0);
  }
  jg_vec thrown = velocity(world, 0);
  jg_world_free(world);
  return thrown;
}

static void an_obstacle_turns_the_short_way_through_a_half_turn(void **state) {
  (void)state;
  for (int way = -1; way <= 1; way += 2) {
    jg_vec counted = bat(way, false), wrapped = bat(way, true);
    print_message("the disc leaves at %.3f m/s, for %.3f\n", vec_length(wrapped),
                  vec_length(counted));
    assert_between(vec_length(counted), 0.5, 1);
    assert_at_most(vec_length(vec_sub(wrapped, counted)), 0.001);
  }
}

// Its angle may or may not count whole turns.
static void a_pinned_disc_turns_evenly_for_hours(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_particle(world, (jg_particle_def){.radius = 0.1, .pinned = true, .rolls = true, .spin = 10});
  int seconds = 3600 * case_count(1, 10);
  double before = 0, behind = 0, worst = 0;
  for (int second = 0; second < seconds; second++) {
    run_ticks(world, 60);
    float angle = 0;
    jg_world_angles(world, &angle, 1);
    double lost = remainder(10 - (angle - before), 2 * JG_PI);
    behind += lost;
    worst = greater(worst, fabs(lost));
    before = angle;
  }
  double spin = spin_of(world, 0);
  print_message("%.3f rad behind after %d s, and off by up to %.4f rad/s\n", behind, seconds,
                worst);
  jg_world_free(world);
  assert_near(spin, 10, 1e-5);
  assert_at_most(worst, 0.05);
  assert_near(behind / (10.0 * seconds), 0, 1e-5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_obstacle_turns_the_short_way_through_a_half_turn),
      cmocka_unit_test(a_pinned_disc_turns_evenly_for_hours),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
