// Linkages that stand, roll, land and are struck.
#include "hinges.h"

// The hubs are up to a hundred million times lighter than the chassis.
static void a_sprung_car_rests_and_drives(void **state) {
  (void)state;
  for (int n = 0; n < 3; n++) {
    double density = 10 / pow(1000, n);
    jg_world_def def = jg_default_world();
    def.friction = 1;
    jg_world *world = floored(def, OF_OBSTACLE, 100);
    jg_body chassis = add_stone_with(
        world, slab(2, 0.4), (jg_solid_def){.density = 100, .group = 1}, (jg_placement){0, 0.8});
    jg_joint springs[2], axles[2];
    for (int k = 0; k < 2; k++) {
      jg_placement at = {k ? 0.8 : -0.8, 0.3};
      jg_body hub =
          add_stone_with(world, wheel(0.1, 0), (jg_solid_def){.density = density, .group = 1}, at);
      jg_body tyre = add_stone_with(world, wheel(0.3, 0), (jg_solid_def){.group = 1}, at);
      springs[k] = add_slider(
          world, hub, chassis, vec(at.x, at.y),
          (jg_joint_def){
              .axis = {0, 1}, .min = -0.2, .max = 0.2, .stiffness = 4000, .damping = 400});
      axles[k] = add_hinge(world, tyre, hub, vec(at.x, at.y), (jg_joint_def){.effort = 50});
    }
    int ticks = ticks_to_sleep(world, chassis, 600);
    assert_at_most(ticks, 300);
    for (int k = 0; k < 2; k++) {
      assert_near(joint_state(world, springs[k]).position, 40 * GRAVITY / 4000, 1e-3);
      set_joint(world, axles[k], "speed", -20);
    }
    run_ticks(world, 60);
    // Both efforts drive its mass, and the wheels' inertia.
    double mass = 80 + 3 * JG_PI * 0.9 + 2 * JG_PI * 0.01 * density;
    print_message("asleep at tick %d; %.3f m/s after a second, in %g substeps\n", ticks,
                  stone_state(world, chassis).velocity.x, setting_of(world, "substeps"));
    assert_near(stone_state(world, chassis).velocity.x, 100 / 0.3 / mass, 0.08);
    run_ticks(world, 240);
    assert_near(stone_state(world, chassis).velocity.x, 6, 0.01);
    assert_at_most(widest_opening(world), 1e-4);
    jg_world_free(world);
  }
}

static void a_heap_of_chains_comes_to_rest(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){-1.5, 0, 1.5, 20}));
  jg_body link = GROUND;
  for (int k = 0; k < 48; k++) {
    double x = 0.3 * (k % 8) - 1.2 + 0.05 * (k / 8 % 3), y = 0.3 + 0.4 * floor(k / 8.0);
    jg_body next = add_stone(world, slab(0.3, 0.04 + 0.03 * (k % 3)), (jg_placement){x + 0.15, y});
    if (k % 8) add_hinge(world, next, link, vec(x, y), FREELY);
    link = next;
  }
  int ticks = ticks_to_sleep(world, link, 900);
  print_message("asleep at tick %d, open by %.1e m\n", ticks, widest_opening(world));
  assert_at_most(ticks, 600);
  assert_at_most(widest_opening(world), 3e-4);
  jg_world_free(world);
}

// Each option is there or not, and its motor is only a brake.
static void add_random_joint(jg_world *world, jg_body a, jg_body b, uint64_t *dice) {
  jg_joint_def def = {.axis = {random_between(dice, -1, 1), 0.3}};
  bool slides = jg_random(dice) < 0.3;
  def.turns = jg_random(dice) < 0.5;
  if (slides || jg_random(dice) < 0.4) {
    def.min = -jg_random(dice);
    def.max = jg_random(dice);
  }
  if (jg_random(dice) < 0.3) def.stiffness = exp(random_between(dice, 0, 14));
  if (jg_random(dice) < 0.2) def.damping = exp(random_between(dice, -3, 8));
  if (jg_random(dice) < 0.3) def.effort = exp(random_between(dice, -3, 6));
  jg_vec off = jg_direction(random_between(dice, 0, 7));
  (slides ? add_slider : add_hinge)(world, a, b, vec_move(stone_state(world, a).centre, off, 0.4),
                                    def);
}

// Its energy is measured as a height. A landing may give a little back a tick later, so that is
// compared with what it had a tenth of a second before.
static void a_random_linkage_falls_whole_and_gains_no_energy(void **state) {
  (void)state;
  for (int seed = 1; seed <= case_count(12, 500); seed++) {
    uint64_t dice = 7919 * (uint64_t)seed;
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-6, -3, 6, 9}));
    jg_body bodies[13];
    double weight = 0;
    for (int k = 0; k < 3 + seed % 11; k++) {
      double x = random_between(&dice, -1, 1), y = random_between(&dice, -1, 1),
             size = exp(random_between(&dice, -2, 0)),
             density = exp(random_between(&dice, 0, 1 + seed % 3 * 5));
      bodies[k] = add_stone_with(world, k % 3 ? slab(size, size / 4) : wheel(size / 2, 0),
                                 (jg_solid_def){.density = density, .group = 1},
                                 (jg_placement){x, y, 5 * x});
      weight += stone_state(world, bodies[k]).mass * GRAVITY;
      for (int n = 0; n < (k > 0 || seed % 2) + (k % 4 == 3); n++)
        add_random_joint(world, bodies[k], k ? bodies[(int)random_between(&dice, 0, k)] : GROUND,
                         &dice);
    }
    double heights[240];
    for (int tick = 0; tick < 240; tick++) {
      run_ticks(world, 1);
      heights[tick] = reading(world, "energy") / weight;
      double earlier = heights[tick ? tick - 1 : 0];
      for (int k = 2; k <= 6 && k <= tick; k++) earlier = greater(earlier, heights[tick - k]);
      assert_at_most(heights[tick] - earlier, 0.05);
      assert_at_most(heights[tick] - heights[0], 0.05);
      assert_at_most(widest_opening(world), 0.01);
    }
    jg_world_free(world);
  }
}

static void a_light_plank_on_a_weld_stops_a_heavy_bullet(void **state) {
  (void)state;
  for (int k = 0; k < 24; k++) {
    double speed = k % 2 ? 100 : 10, mass = 0.2 * pow(10, k / 2 % 4 - 1), x = -1 - 0.037 * k;
    int kind = k / 8;
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    add_weld(world, add_stone(world, slab(0.02, 1), (jg_placement){0}), GROUND, vec(0, -0.5));
    jg_body bullet = GROUND;
    if (kind == 2) {
      add_particle(world, (jg_particle_def){x, 0.1, speed, .mass = mass, .radius = 0.025});
    } else {
      bullet =
          add_stone_with(world, kind ? wheel(0.025, 0) : slab(0.05, 0.05),
                         (jg_solid_def){.density = 400 * mass}, (jg_placement){x, 0.1, 0, speed});
    }
    double energy = reading(world, "energy");
    run_ticks(world, 30);
    assert_at_most(kind == 2 ? place(world, 0).x : stone_state(world, bullet).centre.x, -0.03);
    assert_at_most(reading(world, "energy") / energy, 0.01);
    jg_world_free(world);
  }
}

static void a_light_foot_bears_a_heavy_fall(void **state) {
  (void)state;
  for (int n = 0; n < 3; n++) {
    double density = pow(0.01, n);
    jg_world *world = floored(jg_default_world(), OF_OBSTACLE, 10);
    jg_body trunk = add_stone_with(world, slab(1, 1), (jg_solid_def){.density = 100},
                                   (jg_placement){0, 3}),
            foot = add_stone_with(world, slab(2, 0.1), (jg_solid_def){.density = density},
                                  (jg_placement){0, 2});
    add_weld(world, foot, trunk, vec(0, 2));
    for (int tick = 0; tick < 240; tick++) {
      run_ticks(world, 1);
      assert_at_least(stone_state(world, trunk).centre.y, 1.04);
    }
    assert_near(stone_state(world, trunk).centre.y, 1.05, 0.002);
    assert_true(stone_state(world, trunk).asleep);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_sprung_car_rests_and_drives),
      cmocka_unit_test(a_heap_of_chains_comes_to_rest),
      cmocka_unit_test(a_random_linkage_falls_whole_and_gains_no_energy),
      cmocka_unit_test(a_light_plank_on_a_weld_stops_a_heavy_bullet),
      cmocka_unit_test(a_light_foot_bears_a_heavy_fall),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
