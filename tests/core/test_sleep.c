// Only what is held up and has stopped may sleep, and it reads as it did awake.
#include "shaped.h"
#include "still_life.h"

enum { MOST_NUMBERS = 1024, MOST_TOUCHES = 8 };

// ---- What still moves, however slowly ----

typedef jg_world *builder(jg_world_def def);

static jg_world_def afloat(jg_world_def def) {
  def.gravity = 0;
  return def;
}

static jg_world_def on_ice(jg_world_def def) {
  def.friction = 0;
  return walled(def, (jg_box){-2, 0, 2, 2});
}

static jg_world *disc_adrift(jg_world_def def) {
  jg_world *world = make_world(afloat(def));
  add_particle(world, (jg_particle_def){.vx = 0.001, .radius = 0.1});
  return world;
}

static jg_world *jelly_turning(jg_world_def def) {
  jg_world *world = make_world(afloat(def));
  set_moving(world, add_jelly(world, square_jelly(-0.25, -0.25, 0.5, 3)), vec(0, 0), 0.004);
  return world;
}

static jg_world *disc_gliding(jg_world_def def) {
  jg_world *world = make_world(on_ice(def));
  add_particle(world, (jg_particle_def){0, 0.1, .vx = 0.001, .radius = 0.1});
  return world;
}

static jg_world *jelly_gliding(jg_world_def def) {
  jg_world *world = make_world(on_ice(def));
  throw_body(world, add_jelly(world, square_jelly(-0.25, 0, 0.5, 3)), vec(0.001, 0));
  return world;
}

static jg_world *disc_rolling(jg_world_def def) {
  jg_world *world = make_world(walled(def, (jg_box){-2, 0, 2, 2}));
  add_particle(world,
               (jg_particle_def){0, 0.1, .vx = 0.002, .radius = 0.1, .rolls = true, .spin = -0.02});
  return world;
}

// It takes 20 s to swing there and back, and is under 1 mm/s for 2 s at each end.
static jg_world *long_pendulum(jg_world_def def) {
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){0, 100, .pinned = true});
  add_particle(world, (jg_particle_def){0.01, 0, .radius = 0.1});
  add_spring(world, (jg_spring_def){0, 1, .stiffness = INFINITY, .rest = JG_AUTO});
  return world;
}

// This one takes a minute, and turns back within the first few seconds.
static jg_world *longer_pendulum(jg_world_def def) {
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){0, 900, .pinned = true});
  add_particle(world, (jg_particle_def){0.02, 0, .vx = 0.0005, .radius = 0.1});
  add_spring(world, (jg_spring_def){0, 1, .stiffness = INFINITY, .rest = JG_AUTO});
  return world;
}

// At 1 mm/s, held back by drag alone.
static jg_world *disc_sinking(jg_world_def def) {
  def.gravity = 0.01;
  def.damping = 10;
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){.radius = 0.1});
  return world;
}

// From 2 mm/s, on a thick damper.
static jg_world *weight_creeping(jg_world_def def) {
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){0, 0.1, .pinned = true});
  add_particle(world, (jg_particle_def){.radius = 0.01});
  add_spring(world, (jg_spring_def){0, 1, .stiffness = 100, .damping = 5000, .rest = JG_AUTO});
  return world;
}

// A ball rocks by 1 cm in a wide dish, which is under 1 mm/s as it turns back.
static jg_world *ball_rocking(jg_world_def def) {
  jg_world *world = make_world(def);
  add_polygon(world, (jg_vec[]){{-1, 0.001}, {0, 0}, {1, 0.001}, {1, -1}, {-1, -1}}, 5);
  add_particle(world, (jg_particle_def){0.01, 0.10001, .radius = 0.1, .rolls = true});
  return world;
}

static double farthest_apart(const jg_world *world, const float *xy) {
  float now[MOST_NUMBERS];
  double farthest = 0;
  for (int k = jg_world_positions(world, now, MOST_NUMBERS) - 2; k >= 0; k -= 2)
    farthest = greater(farthest, hypotf(now[k] - xy[k], now[k + 1] - xy[k + 1]));
  return farthest;
}

static void what_moves_slowly_is_never_put_to_sleep(void **state) {
  (void)state;
  const struct {
    const char *name;
    builder *build;
  } cases[] = {
      {"a disc adrift", disc_adrift},   {"a jelly turning", jelly_turning},
      {"a disc gliding", disc_gliding}, {"a jelly gliding", jelly_gliding},
      {"a disc rolling", disc_rolling}, {"a long pendulum", long_pendulum},
      {"a disc sinking", disc_sinking}, {"a weight creeping", weight_creeping},
      {"a ball rocking", ball_rocking}, {"a longer pendulum", longer_pendulum},
  };
  int faults = 0;
  for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
    jg_world_def def = jg_default_world();
    jg_world *world = cases[k].build(def);
    def.never_sleeps = true;
    jg_world *twin = cases[k].build(def);
    float start[MOST_NUMBERS], awake[MOST_NUMBERS];
    jg_world_positions(twin, start, MOST_NUMBERS);
    int slept = 0;
    double moved = 0;
    for (int tick = 0; tick < 20 * 60; tick++) {
      run_ticks(world, 1);
      run_ticks(twin, 1);
      slept += reading(world, "awake") == 0;
      moved = greater(moved, farthest_apart(twin, start));
    }
    jg_world_positions(twin, awake, MOST_NUMBERS);
    double apart = farthest_apart(world, awake);
    print_message("%s: moved %.1f mm, slept %d ticks, ended %.3f mm from its twin\n", cases[k].name,
                  1000 * moved, slept, 1000 * apart);
    faults += slept > 0 || !(moved > 0.01) || !(apart < 1e-4);
    jg_world_free(world);
    jg_world_free(twin);
  }
  assert_int_equal(faults, 0);
}

static void a_pinned_disc_that_turns_slowly_goes_on_turning(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_particle(world,
               (jg_particle_def){.radius = 0.1, .pinned = true, .rolls = true, .spin = 0.01});
  run_for(world, 20);
  float angle = 0;
  jg_world_angles(world, &angle, 1);
  assert_near(angle, 0.2, 0.001);
  jg_world_free(world);
}

// ---- What has stopped ----

static int count_sleeping_bodies(const jg_world *world) {
  jg_body bodies[MOST_BODIES];
  int sleeping = 0;
  for (int b = jg_world_bodies(world, bodies, MOST_BODIES); b-- > 0;)
    sleeping += state_of_body(world, bodies[b]).asleep;
  return sleeping;
}

static void what_rests_sleeps_and_stays_where_it_is(void **state) {
  (void)state;
  jg_world *world = make_still_life(false).world;
  run_ticks(world, 1);
  assert_at_least(reading(world, "awake"), 1);
  run_ticks(world, TICKS_TO_REST - 1);
  assert_near(reading(world, "awake"), 0, 0);
  assert_int_equal(count_sleeping_bodies(world), jg_world_bodies(world, NULL, 0));
  float xy[MOST_NUMBERS];
  jg_world_positions(world, xy, MOST_NUMBERS);
  run_ticks(world, TICKS_TO_REST);
  assert_near(farthest_apart(world, xy), 0, 0);
  assert_near(rms_speed(world), 0, 0);
  assert_near(jg_world_time(world), 2 * TICKS_TO_REST / 60.0, 1e-6);
  jg_world_free(world);
}

static void nothing_sleeps_in_a_world_that_never_does(void **state) {
  (void)state;
  jg_world *world = make_still_life(true).world;
  run_ticks(world, 1);
  double awake = reading(world, "awake");
  run_ticks(world, TICKS_TO_REST);
  assert_near(reading(world, "awake"), awake, 0);
  assert_int_equal(count_sleeping_bodies(world), 0);
  jg_world_free(world);
}

// The normal at which a thing of that kind presses on a body; zero if none does.
static jg_vec touch_of(const jg_world *world, jg_body body, jg_thing_kind kind) {
  jg_touch touches[MOST_TOUCHES];
  int count = jg_world_touching(world, body, touches, MOST_TOUCHES);
  assert_at_most(count, MOST_TOUCHES);
  for (int k = 0; k < count; k++) {
    if (touches[k].other.kind == kind) return touches[k].normal;
  }
  return vec(0, 0);
}

static void expect_statics(still_life it) {
  const jg_world *world = it.world;
  assert_at_least(touch_of(world, it.lower, JG_THING_OBSTACLE).y, 0.9);
  assert_at_most(touch_of(world, it.lower, JG_THING_BODY).y, -0.9);
  assert_at_least(touch_of(world, it.upper, JG_THING_BODY).y, 0.9);
  assert_at_least(touch_of(world, it.cushion, JG_THING_WALL).y, 0.9);
  assert_at_most(touch_of(world, it.cushion, JG_THING_PARTICLE).y, -0.9);

  double load = state_of_body(world, it.lower).mass + state_of_body(world, it.upper).mass;
  assert_near(force_on(world, it.shelf).y / (-9.81 * load), 1, 0.01);
  jg_spring_state spring;
  assert_int_equal(jg_world_get_spring(world, it.spring, &spring, NULL), JG_OK);
  assert_near(spring.tension / 9.81, 1, 0.01);
}

static void what_sleeps_keeps_its_touches_and_forces(void **state) {
  (void)state;
  still_life it = make_still_life(false);
  run_ticks(it.world, TICKS_TO_REST + 60);
  expect_statics(it);

  // Nor do they change while something else comes and goes.
  int passer = add_particle(it.world, (jg_particle_def){1.2, 0.5, .radius = 0.1});
  run_for(it.world, 0.5);
  expect_statics(it);
  assert_int_equal(jg_world_remove(it.world, &(jg_thing){JG_THING_PARTICLE, passer}, NULL), JG_OK);
  run_ticks(it.world, 1);
  expect_statics(it);
  assert_near(reading(it.world, "awake"), 0, 0);
  jg_world_free(it.world);
}

static void waking_one_island_leaves_the_others_asleep(void **state) {
  (void)state;
  still_life it = make_still_life(false);
  run_ticks(it.world, TICKS_TO_REST);
  assert_int_equal(jg_world_push(it.world, it.upper, 0.2, 0, 0, NULL), JG_OK);
  run_ticks(it.world, 1);
  assert_near(reading(it.world, "awake"), it.lower.count + it.upper.count, 0);
  assert_false(state_of_body(it.world, it.lower).asleep);
  assert_true(state_of_body(it.world, it.cushion).asleep);
  run_ticks(it.world, TICKS_TO_REST);
  assert_near(reading(it.world, "awake"), 0, 0);
  jg_world_free(it.world);
}

// As a page does that copies its sliders into the world in every frame.
static void what_is_set_to_the_value_that_it_has_sleeps_on(void **state) {
  (void)state;
  still_life it = make_still_life(false);
  jg_world *world = it.world;
  run_ticks(world, TICKS_TO_REST);
  const char *const names[] = {"stiffness", "viscosity", "density", "mass", "tension", "strength"};
  const jg_body bodies[] = {it.lower, it.rope, it.cloth};
  for (int k = 0; k < 3 * 6; k++) {
    double value = 0;
    if (jg_world_get_material(world, bodies[k / 6], names[k % 6], &value, NULL) == JG_OK)
      set_material(world, bodies[k / 6], names[k % 6], value);
  }
  for (int i = jg_world_masses(world, NULL, 0); i-- > 0;) {
    jg_particle_state particle;
    assert_int_equal(jg_world_get_particle(world, i, &particle, NULL), JG_OK);
    if (i == it.peg) particle.x = -1.67; // as it was given, which no float is
    assert_int_equal(jg_world_set_particle(world, i, &particle, NULL), JG_OK);
  }
  assert_int_equal(jg_world_set_spring(world, it.spring, &(jg_spring_state){100, 5, 0.5}, NULL),
                   JG_OK);
  assert_int_equal(jg_world_set_bounds(world, &STILL_LIFE_ROOM, NULL), JG_OK);
  assert_int_equal(jg_world_push(world, it.upper, 0, 0, 0, NULL), JG_OK);
  apply_setting(world, (jg_setting){"friction", 0.6});
  move_obstacle(world, it.shelf, (jg_pose){0});
  run_ticks(world, 1);
  assert_near(reading(world, "awake"), 0, 0);
  jg_world_free(world);
}

// ---- Copies ----

// It falls asleep, is woken by a push and then by a disc, and falls asleep again.
static void play(still_life it, int tick) {
  if (tick == TICKS_TO_REST)
    assert_int_equal(jg_world_push(it.world, it.upper, 0.2, 0, 0, NULL), JG_OK);
  if (tick == TICKS_TO_REST + 10)
    add_particle(it.world, (jg_particle_def){-3.8, 0.1, .vx = 4, .radius = 0.1});
  run_ticks(it.world, 1);
}

static void a_copy_replays_exactly_through_sleep_and_waking(void **state) {
  (void)state;
  enum { TICKS = 2 * TICKS_TO_REST, APART = 50 };
  // Each copy runs beside the original until the next but one is made.
  still_life it = make_still_life(false), copies[2] = {0};
  int slept = 0;
  for (int tick = 0; tick < TICKS; tick++) {
    if (tick % APART == 0) {
      jg_world_free(copies[tick / APART % 2].world);
      copies[tick / APART % 2] = copy_still_life(it);
    }
    play(it, tick);
    for (int k = 0; k < 2 && copies[k].world; k++) {
      play(copies[k], tick);
      if (jg_world_hash(copies[k].world) != jg_world_hash(it.world))
        fail_msg("a copy differs after tick %d", tick);
      assert_near(reading(copies[k].world, "awake"), reading(it.world, "awake"), 0);
    }
    if (tick == TICKS_TO_REST - 1 || tick == TICKS - 1) slept += reading(it.world, "awake") == 0;
  }
  jg_world_free(it.world);
  for (int k = 0; k < 2; k++) jg_world_free(copies[k].world);
  assert_int_equal(slept, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_moves_slowly_is_never_put_to_sleep),
      cmocka_unit_test(a_pinned_disc_that_turns_slowly_goes_on_turning),
      cmocka_unit_test(what_rests_sleeps_and_stays_where_it_is),
      cmocka_unit_test(nothing_sleeps_in_a_world_that_never_does),
      cmocka_unit_test(what_sleeps_keeps_its_touches_and_forces),
      cmocka_unit_test(waking_one_island_leaves_the_others_asleep),
      cmocka_unit_test(what_is_set_to_the_value_that_it_has_sleeps_on),
      cmocka_unit_test(a_copy_replays_exactly_through_sleep_and_waking),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
