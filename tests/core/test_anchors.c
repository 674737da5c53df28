// Springs, ropes and forces that act on solids through anchors.
#include "stones.h"

static int anchor(jg_world *world, jg_body solid, double x, double y) {
  int index = -1;
  assert_int_equal(jg_world_anchor(world, solid, x, y, &index, NULL), JG_OK);
  return index;
}

static int hook(jg_world *world, double x, double y) {
  return add_particle(world, (jg_particle_def){x, y, .pinned = true});
}

// At its present length.
static int tie(jg_world *world, int a, int b, double stiffness, double damping) {
  jg_spring_def def = {a, b, stiffness, .damping = damping, .rest = JG_AUTO};
  int index = -1;
  assert_int_equal(jg_world_add_spring(world, &def, &index, NULL), JG_OK);
  return index;
}

static double tension_of(const jg_world *world, int spring) {
  jg_spring_state state;
  assert_int_equal(jg_world_get_spring(world, spring, &state, NULL), JG_OK);
  return state.tension;
}

static jg_body add_weight(jg_world *world, double width, double height, double mass, jg_vec at) {
  return add_stone_with(world, slab(width, height),
                        (jg_solid_def){.density = mass / (width * height)},
                        (jg_placement){at.x, at.y});
}

static jg_world *damped(double damping) {
  jg_world_def def = jg_default_world();
  def.damping = damping;
  return make_world(def);
}

static double x_of(jg_body_state state) { return state.centre.x; }
static double angle_of(jg_body_state state) { return state.angle; }

// Between the first and the last time that a reading rises through 0.
static double period_of(jg_world *world, jg_body body, double read(jg_body_state), int ticks) {
  double first = 0, last = 0, before = read(stone_state(world, body));
  int count = 0;
  for (int tick = 1; tick <= ticks; tick++) {
    run_ticks(world, 1);
    double now = read(stone_state(world, body));
    if (before < 0 && now >= 0) *(count++ ? &last : &first) = (tick - now / (now - before)) / 60;
    before = now;
  }
  return (last - first) / (count - 1);
}

// ---- Riding ----

static void an_anchor_rides_on_its_solid_and_weighs_nothing(void **state) {
  (void)state;
  for (int pinned = 0; pinned < 2; pinned++) {
    jg_world *worlds[2];
    jg_body plank;
    for (int k = 0; k < 2; k++) {
      worlds[k] = damped(0.1);
      plank = add_stone_with(worlds[k], slab(2, 0.2), (jg_solid_def){.pinned = pinned},
                             (jg_placement){0, 0, 0, 3, 8, 5});
    }
    int tip = anchor(worlds[1], plank, 1, 0.1);
    anchor(worlds[1], plank, -30, 0);
    assert_near(reading(worlds[1], "energy"), reading(worlds[0], "energy"), 0);
    assert_near(reading(worlds[1], "momentumX"), reading(worlds[0], "momentumX"), 0);
    for (int k = 0; k < 2; k++) run_ticks(worlds[k], 120);
    jg_body_state bare = stone_state(worlds[0], plank), it = stone_state(worlds[1], plank);
    // What may be pulled falls by symplectic Euler, which is half a substep ahead.
    assert_at_most(vec_length(vec_sub(it.centre, bare.centre)), GRAVITY * 2 / (2 * 480));
    assert_at_most(vec_length(vec_sub(it.velocity, bare.velocity)), 0.01);
    assert_near(it.angle, bare.angle, 1e-5);
    jg_vec arm = vec_rotate(vec(1, 0.1), jg_direction(it.angle));
    assert_at_most(vec_length(vec_sub(place(worlds[1], tip), vec_add(it.centre, arm))), 1e-5);
    jg_vec around = vec_sub(velocity(worlds[1], tip), it.velocity);
    assert_near(vec_cross(arm, around) / vec_dot(arm, arm), it.spin, 1e-5);
    for (int k = 0; k < 2; k++) jg_world_free(worlds[k]);
  }
}

static void an_anchor_follows_a_jump_and_a_new_mass_and_meets_nothing(void **state) {
  (void)state;
  jg_world *world = floored(jg_default_world(), OF_WALLS, 5);
  jg_body box = add_stone(world, slab(1, 1), (jg_placement){0, 3});
  int below = anchor(world, box, 0, 1);
  move_stone(world, box, (jg_placement){2, 0.5});
  set_material(world, box, "density", 40);
  float mass;
  jg_world_masses(world, &mass, 1);
  assert_near(mass, 40, 0);
  for (int k = 0; k < 3; k++) {
    assert_at_most(vec_length(vec_sub(place(world, below), vec(2, -1.5))), 2e-3);
    run_ticks(world, 60);
  }
  assert_true(stone_state(world, box).asleep);
  assert_near(reading(world, "awake"), 0, 0);
  jg_world_free(world);
}

static void removing_an_anchor_or_its_solid_takes_the_springs_along(void **state) {
  (void)state;
  jg_world *world = damped(0);
  jg_body box = add_stone(world, slab(1, 1), (jg_placement){0});
  int anchors[3], top = hook(world, 0, 2);
  for (int k = 0; k < 3; k++) tie(world, top, anchors[k] = anchor(world, box, 0, 0.1 * k), 1e4, 50);
  for (int k = 1; k < 3; k++) {
    run_ticks(world, 10);
    assert_int_equal(jg_world_remove(world, &(jg_thing){JG_THING_PARTICLE, anchors[k]}, NULL),
                     JG_OK);
  }
  int disc = add_particle(world, (jg_particle_def){5, 0, .radius = 0.1});
  run_for(world, 5);
  assert_near(stone_state(world, box).centre.y, -10 * GRAVITY / 1e4, 1e-4);
  assert_at_most(place(world, disc).y, -100);
  assert_int_equal(jg_world_remove(world, &(jg_thing){JG_THING_BODY, .body = box}, NULL), JG_OK);
  assert_int_equal(jg_world_springs(world, NULL, 0), 0);
  assert_int_equal(jg_world_get_particle(world, anchors[0], &(jg_particle_state){0}, NULL),
                   JG_BAD_VALUE);
  run_ticks(world, 2);
  jg_world_free(world);
}

// ---- Springs ----

static void a_solid_on_a_spring_has_the_period_and_keeps_the_energy(void **state) {
  (void)state;
  for (int k = 0; k < 9; k++) {
    double mass = pow(100, k % 3 - 1), rate = (double[]){2, 6, 25}[k / 3];
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_body box = add_weight(world, 0.4, 0.4, mass, vec(0, 0));
    tie(world, hook(world, -2, 0), anchor(world, box, -0.2, 0), mass * rate * rate, 0);
    move_stone(world, box, (jg_placement){0.1});
    double energy = reading(world, "energy"), mean = 0;
    assert_near(period_of(world, box, x_of, 1200) * rate / (2 * JG_PI), 1, 0.002);
    for (int tick = 0; tick < 600; tick++) {
      run_ticks(world, 1);
      mean += reading(world, "energy") / 600;
    }
    assert_near(mean / energy, 1, 0.005);
    jg_world_free(world);
  }
}

static void a_plank_on_two_springs_rocks_at_the_rate_of_its_inertia(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body plank = add_weight(world, 2, 0.1, 3, vec(0, 0));
  for (int x = -1; x <= 1; x += 2) tie(world, hook(world, x, 5), anchor(world, plank, x, 0), 20, 0);
  move_stone(world, plank, (jg_placement){.angle = 0.02});
  double inertia = stone_state(world, plank).inertia;
  assert_near(period_of(world, plank, angle_of, 600) / (2 * JG_PI * sqrt(inertia / 40)), 1, 0.002);
  jg_world_free(world);
}

static void a_damper_slows_a_solid_exponentially(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body box = add_weight(world, 1, 1, 10, vec(0, 0));
  tie(world, hook(world, -3, 0), anchor(world, box, -0.5, 0), 0, 10);
  move_stone(world, box, (jg_placement){.vx = 1});
  run_for(world, 1);
  assert_near(stone_state(world, box).velocity.x * exp(1), 1, 0.01);
  jg_world_free(world);
}

static void a_beam_shares_its_weight_by_the_law_of_the_lever(void **state) {
  (void)state;
  const double stiffnesses[] = {300, 1e4, 1e6, 1e9, INFINITY};
  for (int k = 0; k < 15; k++) {
    double mass = pow(100, k % 3 - 1), stiffness = mass * stiffnesses[k / 3];
    jg_world *world = damped(2);
    jg_body beam = add_weight(world, 4, 0.2, mass, vec(0, 0));
    int left = tie(world, hook(world, -0.5, 2), anchor(world, beam, -0.5, 0), stiffness, mass),
        right = tie(world, hook(world, 1.5, 2), anchor(world, beam, 1.5, 0), stiffness, mass);
    run_for(world, 12);
    jg_body_state hung = stone_state(world, beam);
    assert_true(hung.asleep);
    assert_near(tension_of(world, left) / (mass * GRAVITY), 0.75, 0.003);
    assert_near(tension_of(world, right) / (mass * GRAVITY), 0.25, 0.003);
    assert_near(hung.centre.y, -0.625 * mass * GRAVITY / stiffness, 3e-4);
    jg_world_free(world);
  }
}

static void many_stiff_springs_on_one_solid_are_stable(void **state) {
  (void)state;
  const double stiffnesses[] = {1e3, 1e5, 1e8, INFINITY};
  for (int k = 0; k < 4; k++) {
    jg_world *world = damped(1);
    jg_body plank = add_weight(world, 4, 0.2, 1, vec(0, 0));
    double total = 0;
    for (int i = 0; i < 41; i++)
      tie(world, hook(world, 0.1 * i - 2, 1), anchor(world, plank, 0.1 * i - 2, 0), stiffnesses[k],
          0);
    move_stone(world, plank, (jg_placement){.vx = 0.5, .spin = 0.1});
    run_for(world, 16);
    for (int i = 0; i < 41; i++) total += tension_of(world, i);
    assert_near(total / GRAVITY, 1, 0.01);
    assert_at_most(vec_length(stone_state(world, plank).centre), 1e-3);
    jg_world_free(world);
  }
}

static void springs_between_solids_and_particles_keep_momentum(void **state) {
  (void)state;
  const double stiffnesses[] = {50, 1e5, INFINITY};
  for (int k = 0; k < 3; k++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_body solids[] = {add_weight(world, 0.5, 0.3, 5, vec(0, 0)),
                        add_weight(world, 0.3, 0.3, 1, vec(3, 0))};
    int ball = add_particle(world, (jg_particle_def){-3, 0, .vy = 1});
    tie(world, anchor(world, solids[0], 0.25, 0.1), anchor(world, solids[1], 3, 0.15),
        stiffnesses[k], 0);
    tie(world, ball, anchor(world, solids[0], -0.25, 0), stiffnesses[k], 0);
    move_stone(world, solids[1], (jg_placement){3, 0, .vy = -2});
    double energy = reading(world, "energy");
    run_for(world, 10);
    double angular = vec_cross(place(world, ball), velocity(world, ball));
    for (int s = 0; s < 2; s++) {
      jg_body_state it = stone_state(world, solids[s]);
      angular += it.inertia * it.spin + it.mass * vec_cross(it.centre, it.velocity);
    }
    assert_near(reading(world, "momentumX"), 0, 1e-3);
    assert_near(reading(world, "momentumY"), -1, 1e-3);
    assert_near(angular / -9, 1, 1e-3);
    assert_near(reading(world, "energy") / energy, 1, 0.01);
    jg_world_free(world);
  }
}

// ---- Rigid links and ropes ----

static void a_solid_on_a_rigid_link_swings_as_a_pendulum(void **state) {
  (void)state;
  for (int corner = 0; corner < 2; corner++) {
    jg_world *world = damped(0);
    jg_vec at = {2 * sin(0.2), -2 * cos(0.2)};
    jg_body box = add_weight(world, 0.2, 0.2, 4, at);
    int top = hook(world, 0, 0), end = anchor(world, box, at.x + 0.1 * corner, at.y + 0.1 * corner);
    tie(world, top, end, INFINITY, 0);
    double length = vec_length(place(world, end)), energy = reading(world, "energy");
    double period = period_of(world, box, x_of, 1800);
    assert_near(vec_length(place(world, end)), length, 3e-4);
    assert_near((reading(world, "energy") - energy) / (4 * GRAVITY * (2 + at.y)), 0, 0.01);
    if (!corner) {
      assert_near(period / (2 * JG_PI * sqrt(2 / GRAVITY) * (1 + 0.04 / 16)), 1, 0.001);
    }
    jg_world_free(world);
  }
}

static void a_slack_string_lets_a_solid_fall_and_then_holds_it(void **state) {
  (void)state;
  jg_world *world = damped(0);
  jg_body box = add_weight(world, 0.5, 0.5, 20, vec(0, -0.75));
  int end = anchor(world, box, 0, -0.5);
  add_spring(world, (jg_spring_def){hook(world, 0, 0), end, INFINITY, .rest = 2, .slack = true});
  run_for(world, 0.5);
  assert_near(place(world, end).y, -0.5 - GRAVITY * 0.5 * (0.5 + 1.0 / 480) / 2, 1e-4); // Euler
  for (int tick = 0; tick < 300; tick++) {
    run_ticks(world, 1);
    assert_at_least(place(world, end).y, -2.01);
  }
  assert_near(place(world, end).y, -2, 1e-3);
  assert_near(tension_of(world, 0) / (20 * GRAVITY), 1, 0.005);
  jg_world_free(world);
}

static void a_heavy_solid_hangs_still_from_a_light_rope(void **state) {
  (void)state;
  for (int k = 0; k < 8; k++) {
    double mass = pow(10, floor(k / 2.0) + 1), gap = k % 2 ? 0.1 : 0;
    jg_world *world = damped(1);
    jg_rope_def def = jg_default_rope();
    def.path = (jg_polyline){(jg_vec[]){{0, 0}, {0, -2}}, 2};
    def.group = 1;
    jg_body rope;
    assert_int_equal(jg_world_add_rope(world, &def, &rope, NULL), JG_OK);
    jg_body box =
        add_stone_with(world, slab(0.5, 0.5), (jg_solid_def){.density = 4 * mass, .group = 1},
                       (jg_placement){0, -2.25 - gap, .vx = 0.5});
    int end = anchor(world, box, 0, -2 - gap);
    int link = tie(world, rope.first + rope.count - 1, end, INFINITY, 0);
    for (int tick = 0; tick < 1500; tick++) {
      run_ticks(world, 1);
      assert_at_most(vec_length(place(world, end)), 1.001 * (2 + gap));
    }
    assert_true(stone_state(world, box).asleep);
    assert_near(tension_of(world, link) / (mass * GRAVITY), 1, 0.005);
    jg_world_free(world);
  }
}

static void a_light_solid_passes_a_heavy_load_on(void **state) {
  (void)state;
  for (int load = 1; load <= 100; load *= 10) {
    jg_world *world = damped(2);
    jg_body shackle = add_weight(world, 0.2, 0.4, 1, vec(0, -1.2));
    int weight = add_particle(world, (jg_particle_def){0, -2.4, .mass = load});
    int upper = tie(world, hook(world, 0, 0), anchor(world, shackle, 0, -1), INFINITY, 0);
    tie(world, anchor(world, shackle, 0, -1.4), weight, INFINITY, 0);
    run_for(world, 8);
    assert_near(place(world, weight).y / -2.4, 1, 0.002);
    assert_near(tension_of(world, upper) / ((1 + load) * GRAVITY), 1, 0.005);
    assert_true(stone_state(world, shackle).asleep);
    jg_world_free(world);
  }
}

// Planks that are hung end to end, with a load in the middle.
static void a_bridge_on_rigid_links_settles_to_its_statics(void **state) {
  (void)state;
  for (int k = 0; k < 4; k++) {
    int count = k < 2 ? 3 : 9, load = k % 2 ? 100 : 1;
    jg_world *world = damped(2);
    int last = hook(world, -0.1, 0);
    for (int i = 0; i < count; i++) {
      jg_vec at = {0.6 * i + 0.3, -0.1 - 0.15 * lesser(i, count - 1 - i)};
      jg_body plank = add_weight(world, 0.4, 0.1, i == count / 2 ? load : 1, at);
      tie(world, last, anchor(world, plank, at.x - 0.2, at.y), INFINITY, 0);
      last = anchor(world, plank, at.x + 0.2, at.y);
    }
    tie(world, last, hook(world, 0.6 * count + 0.1, 0), INFINITY, 0);
    run_for(world, 12);
    jg_vec first = vec_sub(place(world, 0), place(world, 1));
    assert_near(vec_length(first) / hypot(0.2, 0.1), 1, 0.001);
    assert_near(tension_of(world, 0) * vec_unit(first).y / ((count - 1 + load) * GRAVITY), 0.5,
                0.002);
    assert_near(reading(world, "awake"), 0, 0);
    jg_world_free(world);
  }
}

static void a_swing_keeps_its_energy_and_gains_none_from_going_slack(void **state) {
  (void)state;
  for (int slack = 0; slack < 2; slack++) {
    jg_world *world = damped(0);
    jg_body seat = add_weight(world, 1, 0.1, 2, vec(0, 0));
    for (int x = -1; x <= 1; x += 2) {
      add_spring(world,
                 (jg_spring_def){hook(world, 0.8 * x, 1.5), anchor(world, seat, 0.45 * x, 0.05),
                                 INFINITY, .rest = JG_AUTO, .slack = slack});
    }
    move_stone(world, seat, (jg_placement){.vx = 2, .vy = 3 * slack, .spin = slack ? 5 : -1});
    run_ticks(world, 6);
    double energy = reading(world, "energy");
    for (int second = 0; second < 30; second++) {
      run_for(world, 1);
      assert_between(reading(world, "energy") / energy, slack ? 0 : 0.99, 1.01);
    }
    jg_world_free(world);
  }
}

static void a_pinned_crank_wakes_and_drives_what_is_tied_to_it(void **state) {
  (void)state;
  jg_world *world = damped(0);
  jg_body crank =
      add_stone_with(world, wheel(0.5, 0), (jg_solid_def){.pinned = true}, (jg_placement){0});
  int end = anchor(world, crank, 0, -0.5), ball = add_particle(world, (jg_particle_def){0, -2});
  tie(world, end, ball, INFINITY, 0);
  run_for(world, 2);
  assert_near(reading(world, "awake"), 0, 0);
  move_stone(world, crank, (jg_placement){.spin = JG_PI / 4});
  for (int tick = 0; tick < 240; tick++) {
    run_ticks(world, 1);
    assert_near(vec_length(vec_sub(place(world, ball), place(world, end))), 1.5, 1e-4);
  }
  assert_near(place(world, end).y, 0.5, 1e-6);
  move_stone(world, crank, (jg_placement){.angle = JG_PI});
  assert_int_equal(jg_world_set(world, "damping", 3, NULL), JG_OK);
  run_for(world, 10);
  assert_near(place(world, ball).y, -1, 1e-3);
  assert_near(reading(world, "awake"), 0, 0);
  jg_world_free(world);
}

static void a_rope_drags_a_box_against_its_friction(void **state) {
  (void)state;
  jg_world *world = floored(jg_default_world(), OF_WALLS, 20);
  jg_body box = add_weight(world, 1, 0.4, 10, vec(0, 0.2));
  jg_body tractor = add_stone_with(world, slab(0.2, 0.2), (jg_solid_def){.pinned = true},
                                   (jg_placement){3, 0.2, .vx = 1});
  int link = tie(world, anchor(world, box, 0.5, 0.2), anchor(world, tractor, 3, 0.2), INFINITY, 0);
  run_for(world, 3);
  assert_near(stone_state(world, box).centre.x, 3, 1e-3);
  assert_near(tension_of(world, link) / (0.3 * 10 * GRAVITY), 1, 0.01);
  jg_world_free(world);
}

// ---- Forces ----

// A couple of 2 N on each end of a plank, and on the first the weight of its solid.
static bool turn_and_lift(const jg_force_input *input, float *forces, void *context) {
  (void)context;
  for (int k = 0; k < 2; k++) {
    const float *own = input->positions + 2 + 2 * k, *other = input->positions + 4 - 2 * k;
    forces[2 + 2 * k] += other[1] - own[1];
    forces[3 + 2 * k] += own[0] - other[0];
  }
  forces[1] += input->masses[0] * (float)GRAVITY;
  return true;
}

static void a_force_function_moves_and_turns_a_solid_by_its_anchors(void **state) {
  (void)state;
  jg_world *world = damped(0);
  jg_body plank = add_weight(world, 2, 0.2, 6, vec(0, 0));
  for (int k = 0; k < 3; k++) anchor(world, plank, (double[]){0, 1, -1}[k], 0);
  assert_int_equal(jg_world_add_force(world, turn_and_lift, NULL, NULL, NULL), JG_OK);
  run_for(world, 2);
  jg_body_state it = stone_state(world, plank);
  assert_near(it.spin * it.inertia, 4 * 2, 1e-3);
  assert_at_most(vec_length(it.centre), 1e-3);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_anchor_rides_on_its_solid_and_weighs_nothing),
      cmocka_unit_test(an_anchor_follows_a_jump_and_a_new_mass_and_meets_nothing),
      cmocka_unit_test(removing_an_anchor_or_its_solid_takes_the_springs_along),
      cmocka_unit_test(a_solid_on_a_spring_has_the_period_and_keeps_the_energy),
      cmocka_unit_test(a_plank_on_two_springs_rocks_at_the_rate_of_its_inertia),
      cmocka_unit_test(a_damper_slows_a_solid_exponentially),
      cmocka_unit_test(a_beam_shares_its_weight_by_the_law_of_the_lever),
      cmocka_unit_test(many_stiff_springs_on_one_solid_are_stable),
      cmocka_unit_test(springs_between_solids_and_particles_keep_momentum),
      cmocka_unit_test(a_solid_on_a_rigid_link_swings_as_a_pendulum),
      cmocka_unit_test(a_slack_string_lets_a_solid_fall_and_then_holds_it),
      cmocka_unit_test(a_heavy_solid_hangs_still_from_a_light_rope),
      cmocka_unit_test(a_light_solid_passes_a_heavy_load_on),
      cmocka_unit_test(a_bridge_on_rigid_links_settles_to_its_statics),
      cmocka_unit_test(a_swing_keeps_its_energy_and_gains_none_from_going_slack),
      cmocka_unit_test(a_pinned_crank_wakes_and_drives_what_is_tied_to_it),
      cmocka_unit_test(a_rope_drags_a_box_against_its_friction),
      cmocka_unit_test(a_force_function_moves_and_turns_a_solid_by_its_anchors),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
