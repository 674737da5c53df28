// Whatever would move a sleeping thing moves it in the same tick, as in a twin that never sleeps.
#include "still_life.h"

enum { MOST_NUMBERS = 1024, TICKS = 8 };

#define OK(call) assert_int_equal(call, JG_OK)

static still_life sleeper, twin;

// ---- Its support goes ----

static void take_out(still_life it, jg_thing thing) { OK(jg_world_remove(it.world, &thing, NULL)); }

static void shelf_removed(still_life it) {
  take_out(it, (jg_thing){JG_THING_OBSTACLE, .obstacle = it.shelf});
}

static void jelly_removed(still_life it) {
  take_out(it, (jg_thing){JG_THING_BODY, .body = it.lower});
}

static void load_removed(still_life it) { take_out(it, (jg_thing){JG_THING_PARTICLE, it.weight}); }
static void peg_removed(still_life it) { take_out(it, (jg_thing){JG_THING_PARTICLE, it.peg}); }
static void hook_removed(still_life it) { take_out(it, (jg_thing){JG_THING_PARTICLE, it.hook}); }
static void spring_removed(still_life it) { take_out(it, (jg_thing){JG_THING_SPRING, it.spring}); }
static void shelf_lowered(still_life it) {
  move_obstacle(it.world, it.shelf, (jg_pose){.y = -0.1});
}
static void shelf_raised(still_life it) { move_obstacle(it.world, it.shelf, (jg_pose){.y = 0.01}); }

static void shelf_tilted(still_life it) {
  move_obstacle(it.world, it.shelf, (jg_pose){.angle = 0.03});
}

static void unpin(still_life it, int particle) {
  put(it.world, particle, place(it.world, particle), vec(0, 0));
}

static void hook_unpinned(still_life it) { unpin(it, it.hook); }
static void peg_unpinned(still_life it) { unpin(it, it.peg); }
static void rope_unpinned(still_life it) { unpin(it, it.rope.first); }

// ---- A particle or a spring is set ----

static void shift(still_life it, int particle, jg_vec by, double mass) {
  jg_particle_state state;
  OK(jg_world_get_particle(it.world, particle, &state, NULL));
  state.x += by.x;
  state.y += by.y;
  state.mass = mass;
  OK(jg_world_set_particle(it.world, particle, &state, NULL));
}

static void hook_moved(still_life it) { shift(it, it.hook, vec(0, 0.05), 0); }
static void peg_moved(still_life it) { shift(it, it.peg, vec(0, 0.01), 0); }
static void peg_taken_away(still_life it) { shift(it, it.peg, vec(0, 3), 0); }
static void load_taken_away(still_life it) { shift(it, it.weight, vec(0, 3), 0); }
static void bob_made_heavier(still_life it) { shift(it, it.bob, vec(0, 0), 5); }
static void puck_kicked(still_life it) {
  put(it.world, it.puck, place(it.world, it.puck), vec(1, 0));
}

static void spring_shortened(still_life it) {
  OK(jg_world_set_spring(it.world, it.spring, &(jg_spring_state){100, 5, 0.3}, NULL));
}

static void spring_added(still_life it) {
  add_spring(it.world, (jg_spring_def){it.bob, it.puck, .stiffness = 20, .rest = 1});
}

// ---- It is touched, pushed, cut or grabbed ----

static void hit_by_a_disc(still_life it) {
  add_particle(it.world, (jg_particle_def){0.02, 2.2, .vy = -4, .radius = 0.1});
}

// It starts far off, and arrives within the first tick.
static void hit_by_a_bullet(still_life it) {
  add_particle(it.world, (jg_particle_def){5, 1, .vy = -80, .mass = 0.01, .radius = 0.05});
  add_particle(it.world, (jg_particle_def){1, 1.4, .vx = 80, .mass = 0.01, .radius = 0.05});
}

static void hit_by_a_jelly(still_life it) {
  throw_body(it.world, add_jelly(it.world, square_jelly(2.62, 1.5, 0.3, 3)), vec(2, 0));
}

static void hit_by_an_obstacle(still_life it) {
  move_obstacle(it.world, add_box_obstacle(it.world, (jg_box){4.5, 0.02, 4.7, 0.3}),
                (jg_pose){.x = 0.25});
}

static void pushed(still_life it) { OK(jg_world_push(it.world, it.upper, 0.5, 0, 0, NULL)); }
static void twisted(still_life it) { OK(jg_world_push(it.world, it.cushion, 0, 0, 0.2, NULL)); }

static void cut(still_life it, jg_vec from, jg_vec to) {
  OK(jg_world_cut(it.world, &(jg_polyline){(jg_vec[]){from, to}, 2}, NULL, NULL));
}

static void spring_cut(still_life it) { cut(it, vec(1.8, 1.8), vec(2.2, 1.8)); }
static void rope_cut(still_life it) { cut(it, vec(2.8, 1.75), vec(3.2, 1.75)); }
static void cloth_cut(still_life it) { cut(it, vec(3.8, 1.85), vec(4.6, 1.85)); }
static void jelly_cut(still_life it) { cut(it, vec(-0.5, 1.05), vec(0.5, 1.5)); }

static void grabbed(still_life it) {
  assert_true(grab_at(it.world, vec(0, 1.75)));
  drag_to(it.world, vec(0.2, 2.2));
}

// ---- Its material or its world changes ----

static void softened(still_life it) { set_material(it.world, it.lower, "stiffness", 100); }
static void made_denser(still_life it) { set_material(it.world, it.upper, "density", 40); }
static void cloth_softened(still_life it) { set_material(it.world, it.cloth, "stiffness", 500); }
static void gravity_reversed(still_life it) {
  apply_setting(it.world, (jg_setting){"gravity", -5});
}

static void move_floor(still_life it, double y) {
  jg_box room = STILL_LIFE_ROOM;
  room.ymin = y;
  OK(jg_world_set_bounds(it.world, &room, NULL));
}

static void floor_lowered(still_life it) { move_floor(it, -1); }
static void floor_raised(still_life it) { move_floor(it, 0.01); }
static void walls_removed(still_life it) { OK(jg_world_set_bounds(it.world, NULL, NULL)); }

// A wind that rises only after three ticks.
static bool gust(const jg_force_input *input, float *forces, void *context) {
  (void)context;
  if (input->time < (TICKS_TO_REST + 3.01) / 60) return true;
  for (int i = 0; i < input->count; i++) forces[2 * i] += 10 * input->masses[i];
  return true;
}

static void force_added(still_life it) { OK(jg_world_add_force(it.world, gust, NULL, NULL, NULL)); }

// ---- Something is made inside it ----

static void disc_made_inside(still_life it) {
  add_particle(it.world, (jg_particle_def){0.24, 1.3, .radius = 0.1});
}

static void jelly_made_inside(still_life it) {
  add_jelly(it.world, square_jelly(-2.82, 0.02, 0.3, 3));
}

static void obstacle_made_inside(still_life it) {
  add_box_obstacle(it.world, (jg_box){5.05, 0, 5.5, 0.5});
}

// ---- The comparison ----

typedef struct change {
  const char *name;
  void (*make)(still_life it);
} change;

#define CHANGE(function)                                                                           \
  { #function, function }

static const change CHANGES[] = {
    CHANGE(shelf_removed),    CHANGE(jelly_removed),     CHANGE(load_removed),
    CHANGE(peg_removed),      CHANGE(hook_removed),      CHANGE(spring_removed),
    CHANGE(shelf_lowered),    CHANGE(shelf_raised),      CHANGE(shelf_tilted),
    CHANGE(hook_unpinned),    CHANGE(peg_unpinned),      CHANGE(rope_unpinned),
    CHANGE(hook_moved),       CHANGE(peg_moved),         CHANGE(peg_taken_away),
    CHANGE(load_taken_away),  CHANGE(bob_made_heavier),  CHANGE(puck_kicked),
    CHANGE(spring_shortened), CHANGE(spring_added),      CHANGE(hit_by_a_disc),
    CHANGE(hit_by_a_bullet),  CHANGE(hit_by_a_jelly),    CHANGE(hit_by_an_obstacle),
    CHANGE(pushed),           CHANGE(twisted),           CHANGE(spring_cut),
    CHANGE(rope_cut),         CHANGE(cloth_cut),         CHANGE(jelly_cut),
    CHANGE(grabbed),          CHANGE(softened),          CHANGE(made_denser),
    CHANGE(cloth_softened),   CHANGE(gravity_reversed),  CHANGE(floor_lowered),
    CHANGE(floor_raised),     CHANGE(walls_removed),     CHANGE(force_added),
    CHANGE(disc_made_inside), CHANGE(jelly_made_inside), CHANGE(obstacle_made_inside),
};

// How far each coordinate has moved after each tick. Returns how many there are.
static int follow(still_life original, change what, float moves[TICKS][MOST_NUMBERS]) {
  still_life it = copy_still_life(original);
  what.make(it);
  float start[MOST_NUMBERS];
  int count = jg_world_positions(it.world, start, MOST_NUMBERS);
  for (int tick = 0; tick < TICKS; tick++) {
    run_ticks(it.world, 1);
    jg_world_positions(it.world, moves[tick], MOST_NUMBERS);
    for (int k = 0; k < count; k++) moves[tick][k] -= start[k];
  }
  jg_world_free(it.world);
  return count;
}

// The twin may still creep by 1 mm/s. Falling for one tick is 1.4 mm.
static bool moves_as_its_twin(change what) {
  static float woken[TICKS][MOST_NUMBERS], awake[TICKS][MOST_NUMBERS];
  int count = follow(twin, what, awake), old = jg_world_positions(twin.world, NULL, 0);
  assert_int_equal(follow(sleeper, what, woken), count);
  double farthest = 0;
  for (int tick = 0; tick < TICKS; tick++) {
    for (int k = 0; k < old; k++) farthest = greater(farthest, fabsf(awake[tick][k]));
    for (int k = 0; k < count; k += 2) {
      jg_vec wanted = {awake[tick][k], awake[tick][k + 1]};
      double off = vec_length(vec_sub(vec(woken[tick][k], woken[tick][k + 1]), wanted));
      if (off <= 0.1 * vec_length(wanted) + 0.02 * farthest + 0.001 * (tick + 1) / 60) continue;
      print_error("%s: in tick %d particle %d is off by %.3f mm of %.3f\n", what.name, tick + 1,
                  k / 2, 1000 * off, 1000 * vec_length(wanted));
      return false;
    }
  }
  if (farthest < 0.001) print_error("%s moves nothing, even awake\n", what.name);
  return farthest >= 0.001;
}

static void what_sleeps_moves_as_if_it_had_been_awake(void **state) {
  (void)state;
  sleeper = make_still_life(false);
  twin = make_still_life(true);
  run_ticks(sleeper.world, TICKS_TO_REST);
  run_ticks(twin.world, TICKS_TO_REST);
  double awake = reading(sleeper.world, "awake");
  print_message("%g particles are awake; the twin moves at %.3f mm/s RMS\n", awake,
                1000 * rms_speed(twin.world));
  int faults = 0;
  for (size_t k = 0; k < sizeof CHANGES / sizeof *CHANGES; k++)
    faults += !moves_as_its_twin(CHANGES[k]);
  jg_world_free(sleeper.world);
  jg_world_free(twin.world);
  assert_int_equal(faults, 0);
  assert_near(awake, 0, 0);
}

static void what_friction_held_slides_once_it_is_gone(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_polygon(world, (jg_vec[]){{-1, 0.1}, {1, -0.1}, {1, -1}, {-1, -1}}, 4);
  int disc = add_particle(world, (jg_particle_def){0, 0.101, .radius = 0.1});
  run_ticks(world, TICKS_TO_REST);
  double awake = reading(world, "awake");
  apply_setting(world, (jg_setting){"friction", 0});
  run_ticks(world, 1);
  assert_near(vec_length(velocity(world, disc)) / (9.81 * sin(atan(0.1)) / 60), 1, 0.1);
  jg_world_free(world);
  assert_near(awake, 0, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_sleeps_moves_as_if_it_had_been_awake),
      cmocka_unit_test(what_friction_held_slides_once_it_is_gone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
