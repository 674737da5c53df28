// One joint at a time, against closed forms.
#include "hinges.h"

static const double DT = 1.0 / 60, DEGREE = JG_PI / 180;

// Each rod's length, and then its density.
static const double RODS[] = {1, 10, 0.2, 0.01, 8, 5000};

#define EACH_ROD(rod) for (const double *(rod) = RODS; (rod) < RODS + 6; (rod) += 2)

// One end is at the origin. An angle of 0 is level.
static jg_body add_rod(jg_world *world, const double *rod, double angle) {
  return add_stone_with(world, slab(rod[0], rod[0] / 20), (jg_solid_def){.density = rod[1]},
                        (jg_placement){rod[0] / 2 * cos(angle), rod[0] / 2 * sin(angle), angle});
}

static double inertia_about_origin(const jg_world *world, jg_body body) {
  jg_body_state it = stone_state(world, body);
  return it.inertia + it.mass * vec_dot(it.centre, it.centre);
}

static jg_world *in_space(void) { return make_world(weightless(JG_AUTO_SOLVER)); }

// Over many swings, from the times at which the position rises through `middle`.
static double period_of(jg_world *world, jg_joint joint, double middle, int ticks) {
  double before = joint_state(world, joint).position - middle, first = 0, last = 0;
  int swings = -1;
  for (int tick = 0; tick < ticks; tick++) {
    run_ticks(world, 1);
    double now = joint_state(world, joint).position - middle;
    if (before < 0 && now >= 0) {
      last = (tick + before / (before - now)) * DT;
      if (++swings == 0) first = last;
    }
    before = now;
  }
  return (last - first) / swings;
}

static double mean_energy(jg_world *world, double seconds) {
  double sum = 0;
  int ticks = (int)round(seconds / DT);
  for (int tick = 0; tick < ticks; tick++) {
    run_ticks(world, 1);
    sum += reading(world, "energy");
  }
  return sum / ticks;
}

// The period is that of small swings over the arithmetic-geometric mean of 1 and cos(θ / 2).
static void a_hinged_rod_is_a_physical_pendulum(void **state) {
  (void)state;
  EACH_ROD(rod) {
    for (int degrees = 10; degrees <= 120; degrees += 110) {
      double swing = degrees * DEGREE;
      jg_world *world = make_world(jg_default_world());
      jg_body body = add_rod(world, rod, swing - JG_PI / 2);
      jg_joint hinge = add_hinge(world, body, GROUND, vec(0, 0), FREELY);
      double depth = stone_state(world, body).mass * GRAVITY * rod[0] / 2;
      jg_vec mean = {1, cos(swing / 2)};
      for (int k = 0; k < 8; k++) mean = vec((mean.x + mean.y) / 2, sqrt(mean.x * mean.y));
      double exact = 2 * JG_PI * sqrt(inertia_about_origin(world, body) / depth) / mean.x;
      double period = period_of(world, hinge, -swing, 3600);
      double kept = (mean_energy(world, 4 * exact) + depth) / (depth * (1 - cos(swing)));
      print_message("%g m from %.0f°: period %+.4f%%, energy %.3f%%, open by %.1e\n", rod[0],
                    swing / DEGREE, 100 * (period / exact - 1), 100 * kept, widest_opening(world));
      assert_near(period / exact, 1, 0.005);
      assert_near(kept, 1, 0.01);
      assert_at_most(widest_opening(world), 1e-4 * rod[0]);
      jg_world_free(world);
    }
  }
}

static void a_motor_holds_its_speed_or_gives_its_effort(void **state) {
  (void)state;
  EACH_ROD(rod) {
    jg_world *world = make_world(jg_default_world());
    jg_body body = add_rod(world, rod, 0);
    double weight = stone_state(world, body).mass * GRAVITY * rod[0] / 2;
    jg_joint hinge = add_hinge(world, body, GROUND, vec(0, 0),
                               (jg_joint_def){.speed = 2, .effort = 1.5 * weight});
    run_ticks(world, 300);
    double from = joint_state(world, hinge).position;
    for (int tick = 0; tick < 600; tick++) {
      run_ticks(world, 1);
      assert_near(joint_state(world, hinge).speed, 2, 1e-4);
    }
    assert_near(joint_state(world, hinge).position - from, 20, 1e-3); // with its whole turns

    // Too weak to lift the rod, it stalls where the weight's torque is its effort.
    apply_setting(world, (jg_setting){"damping", 4});
    set_joint(world, hinge, "effort", weight / 2);
    run_ticks(world, 3600);
    assert_near(stone_state(world, body).angle, -60 * DEGREE, 1e-3);
    jg_world_free(world);

    world = in_space();
    body = add_rod(world, rod, 0);
    double inertia = inertia_about_origin(world, body);
    hinge = add_hinge(world, body, GROUND, vec(0, 0),
                      (jg_joint_def){.speed = -9, .effort = 3 * inertia});
    run_ticks(world, 60);
    assert_near(joint_state(world, hinge).speed, -3, 3e-3);
    set_joint(world, hinge, "speed", 0); // a brake
    run_ticks(world, 30);
    assert_near(joint_state(world, hinge).speed, -1.5, 3e-3);
    run_ticks(world, 40);
    assert_near(joint_state(world, hinge).speed, 0, 1e-6);
    jg_world_free(world);
  }
}

static void a_fast_wheel_counts_its_turns(void **state) {
  (void)state;
  for (int substeps = 0; substeps < 2; substeps++) {
    jg_world_def def = jg_default_world();
    def.substeps = substeps ? 1 : JG_AUTO;
    jg_world *world = make_world(def);
    jg_joint hinge = add_hinge(world, add_stone(world, wheel(0.3, 0), (jg_placement){0}), GROUND,
                               vec(0, 0), (jg_joint_def){.speed = 500, .effort = INFINITY});
    run_ticks(world, 60);
    set_joint(world, hinge, "effort", 0);
    run_ticks(world, 60);
    assert_near(joint_state(world, hinge).position, 1000, 0.01);
    assert_at_most(setting_of(world, "substeps"), 8);
    jg_world_free(world);
  }
}

static void a_limit_stops_a_blow(void **state) {
  (void)state;
  EACH_ROD(rod) {
    for (double spin = -3; fabs(spin) < 400; spin *= -10) {
      jg_world *world = in_space();
      jg_body body = add_rod(world, rod, 0);
      jg_joint hinge =
          add_hinge(world, body, GROUND, vec(0, 0), (jg_joint_def){.min = -1, .max = 1});
      move_stone(world, body, (jg_placement){rod[0] / 2, .vy = spin * rod[0] / 2, .spin = spin});
      double furthest = 0;
      for (int tick = 0; tick < 30; tick++) {
        run_ticks(world, 1);
        furthest = greater(furthest, fabs(joint_state(world, hinge).position));
      }
      assert_at_most(furthest, 1 + 0.01 * DEGREE);
      assert_at_most(fabs(joint_state(world, hinge).speed / spin), 0.01);
      assert_at_most(widest_opening(world), 1e-3 * rod[0]);
      jg_world_free(world);
    }
  }
}

static void a_limit_holds_any_motor_and_lets_go(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body body = add_rod(world, RODS, 0);
  jg_joint hinge = add_hinge(world, body, GROUND, vec(0, 0),
                             (jg_joint_def){.min = -0.3, .max = 0.5, .speed = 5, .effort = 1e12});
  run_ticks(world, 120);
  assert_near(joint_state(world, hinge).position, 0.5, 1e-4);
  assert_true(stone_state(world, body).asleep);
  set_joint(world, hinge, "effort", 0);
  run_ticks(world, 120);
  assert_near(joint_state(world, hinge).position, -0.3, 1e-4);
  assert_true(stone_state(world, body).asleep);

  // A limit that is moved past it carries it along, and does not fling it.
  set_joint(world, hinge, "min", 0.2);
  for (int tick = 0; tick < 30; tick++) {
    run_ticks(world, 1);
    assert_at_most(joint_state(world, hinge).position, 0.201);
  }
  assert_near(joint_state(world, hinge).position, 0.2, 2e-4);
  jg_world_free(world);
}

static void a_joint_breaks_past_its_strength(void **state) {
  (void)state;
  EACH_ROD(rod) {
    jg_world *world = make_world(jg_default_world());
    jg_body body = add_rod(world, rod, -JG_PI / 2);
    double weight = stone_state(world, body).mass * GRAVITY;
    jg_joint hinge =
        add_hinge(world, body, GROUND, vec(0, 0), (jg_joint_def){.strength = 1.02 * weight});
    run_ticks(world, 120);
    assert_false(joint_state(world, hinge).broken);
    assert_true(stone_state(world, body).asleep);
    assert_near(joint_state(world, hinge).load.y / weight, 1, 1e-4);
    set_joint(world, hinge, "strength", 0.98 * weight);
    run_ticks(world, 61);
    assert_true(joint_state(world, hinge).broken);
    assert_near(vec_length(joint_state(world, hinge).load), 0, 0);
    assert_near(stone_state(world, body).velocity.y, -GRAVITY, 0.1);
    jg_world_free(world);
  }
}

static void a_weak_joint_does_not_stop_a_blow(void **state) {
  (void)state;
  jg_world *world = in_space();
  jg_body body = add_rod(world, RODS, 0);
  jg_joint hinge = add_hinge(world, body, GROUND, vec(0, 0), (jg_joint_def){.strength = 3});
  move_stone(world, body, (jg_placement){0.5, .vx = 20});
  run_ticks(world, 2);
  assert_true(joint_state(world, hinge).broken);
  assert_between(stone_state(world, body).velocity.x, 20 - 3 * DT / 0.5, 20.001);
  jg_world_free(world);
}

static void a_slider_keeps_to_its_axis(void **state) {
  (void)state;
  EACH_ROD(rod) {
    for (int turns = 0; turns < 2; turns++) {
      jg_world *world = make_world(jg_default_world());
      jg_body body = add_rod(world, rod, 0);
      jg_vec at = {turns ? rod[0] / 2 : 0, 0};
      jg_joint slider = add_slider(world, body, GROUND, at,
                                   (jg_joint_def){.axis = {4, -3}, .turns = turns, .max = 5});
      move_stone(world, body, (jg_placement){rod[0] / 2, .spin = 2 * turns});
      run_ticks(world, 60);
      jg_joint_state is = joint_state(world, slider);
      double weight = stone_state(world, body).mass * GRAVITY;
      assert_near(is.position, 0.6 * GRAVITY / 2, 0.002);
      assert_near(is.speed, 0.6 * GRAVITY, 0.01);
      assert_near(vec_cross(vec(0.8, -0.6), vec_sub(is.at, at)), 0, 1e-5);
      assert_near(is.load.x / weight, 0.48, 1e-3);
      assert_near(is.load.y / weight, 0.64, 1e-3);
      assert_near(stone_state(world, body).angle, 2 * turns, 1e-4);
      run_ticks(world, 60);
      assert_near(joint_state(world, slider).position, 5, 1e-3);
      assert_near(joint_state(world, slider).load.y / weight, 1, 1e-3);

      // Its motor lifts the weight along the slope, and only just.
      set_joint(world, slider, "speed", -1);
      set_joint(world, slider, "effort", 0.59 * weight);
      run_ticks(world, 60);
      assert_near(joint_state(world, slider).position, 5, 1e-3);
      set_joint(world, slider, "effort", 0.65 * weight);
      run_ticks(world, 60);
      assert_near(joint_state(world, slider).speed, -0.05 * GRAVITY, 0.005);
      run_ticks(world, 120);
      assert_near(joint_state(world, slider).speed, -1, 1e-4);
      jg_world_free(world);
    }
  }
}

// A bead on a rod that turns at ω flies out as cosh ω t.
static void a_slider_turns_with_what_carries_it(void **state) {
  (void)state;
  jg_world *world = in_space();
  jg_body rod = add_stone_with(world, slab(20, 0.1), (jg_solid_def){.pinned = true},
                               (jg_placement){.spin = 2});
  jg_body bead = add_stone(world, slab(0.2, 0.2), (jg_placement){1, .vy = 2, .spin = 2});
  jg_joint slider = add_slider(world, bead, rod, vec(1, 0), (jg_joint_def){.axis = {1, 0}});
  run_ticks(world, 60);
  assert_near((1 + joint_state(world, slider).position) / cosh(2), 1, 0.005);
  assert_near(joint_state(world, slider).speed / (2 * sinh(2)), 1, 0.005);
  assert_near(stone_state(world, bead).angle, 2, 1e-4);
  jg_world_free(world);
}

static void a_spring_and_a_damper_ring_down(void **state) {
  (void)state;
  EACH_ROD(rod) {
    for (int k = 0; k < 4; k++) {
      bool slides = k % 2;
      double omega = 6, zeta = k < 2 ? 0 : 0.1, ringing = omega * sqrt(1 - zeta * zeta);
      jg_world *world = in_space();
      jg_body body = add_rod(world, rod, 0);
      double mass = slides ? stone_state(world, body).mass : inertia_about_origin(world, body);
      jg_joint joint =
          (slides ? add_slider : add_hinge)(world, body, GROUND, vec(0, 0),
                                            (jg_joint_def){.axis = {0, 1},
                                                           .stiffness = mass * omega * omega,
                                                           .damping = 2 * zeta * omega * mass});
      move_stone(world, body,
                 (jg_placement){rod[0] / 2, .vy = slides ? 3 : 1.5 * rod[0], .spin = 3 * !slides});
      for (int tick = 1; tick <= 180; tick++) {
        run_ticks(world, 1);
        double t = tick * DT, exact = 3 / ringing * exp(-zeta * omega * t) * sin(ringing * t);
        assert_near(joint_state(world, joint).position, exact, 0.01 * 3 / omega);
        if (zeta == 0) assert_near(reading(world, "energy") / (4.5 * mass), 1, 0.01);
      }
      jg_world_free(world);
    }
  }
}

static void a_spring_of_any_stiffness_bears_its_load(void **state) {
  (void)state;
  for (int n = 0; n < 6; n++) {
    double stiffness = 100 * pow(1000, n);
    jg_world *world = make_world(jg_default_world());
    jg_body body = add_rod(world, RODS, 0);
    jg_joint slider = add_slider(
        world, body, GROUND, vec(0, 0),
        (jg_joint_def){.axis = {0, 1}, .stiffness = stiffness, .damping = sqrt(stiffness)});
    run_ticks(world, 300);
    double sag = 0.5 * GRAVITY / stiffness;
    assert_near(joint_state(world, slider).position, -sag, 0.01 * sag + 1e-8);
    assert_true(stone_state(world, body).asleep);
    jg_world_free(world);
  }
}

static void an_upright_solid_swings_as_a_point(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_vec tip = {sin(0.05), -cos(0.05)};
  jg_body rod = add_plank(world, vec(0, 0), tip, 0.001);
  jg_body cabin = add_stone_with(world, slab(2, 2), (jg_solid_def){.upright = true},
                                 (jg_placement){tip.x + 0.5, tip.y - 1});
  jg_joint hinge = add_hinge(world, rod, GROUND, vec(0, 0), FREELY);
  add_hinge(world, cabin, rod, tip, FREELY);
  assert_near(period_of(world, hinge, -0.05, 600), 2 * JG_PI / sqrt(GRAVITY), 0.002);
  assert_near(stone_state(world, cabin).angle, 0, 0);
  jg_world_free(world);
}

static void a_pinned_end_carries_the_other(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body post =
      add_stone_with(world, slab(0.2, 0.2), (jg_solid_def){.pinned = true}, (jg_placement){0});
  jg_body rod = add_rod(world, RODS, -JG_PI / 2);
  jg_joint hinge = add_hinge(world, rod, post, vec(0, 0), FREELY);
  run_ticks(world, 60);
  assert_true(stone_state(world, rod).asleep);
  move_stone(world, post, (jg_placement){.vy = 3});
  run_ticks(world, 60);
  assert_near(joint_state(world, hinge).at.y, 3, 1e-4);
  assert_near(stone_state(world, rod).velocity.y, 3, 1e-3);

  // After a jump it follows, and gains no speed.
  move_stone(world, post, (jg_placement){0, 3});
  run_ticks(world, 60);
  apply_setting(world, (jg_setting){"gravity", 0});
  run_ticks(world, 1);
  move_stone(world, post, (jg_placement){40, -10});
  run_ticks(world, 20);
  assert_at_most(widest_opening(world), 1e-4);
  assert_at_most(reading(world, "energy"), 1e-5);

  apply_setting(world, (jg_setting){"gravity", GRAVITY});
  set_material(world, post, "pinned", 0);
  run_ticks(world, 60);
  assert_near(stone_state(world, rod).velocity.y, -GRAVITY, 0.05);
  assert_at_most(widest_opening(world), 1e-4);
  jg_world_free(world);
}

static void what_a_slow_motor_turns_stays_awake(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body hand = add_stone(world, wheel(0.05, 0), (jg_placement){0});
  jg_joint hinge =
      add_hinge(world, hand, GROUND, vec(0, 0), (jg_joint_def){.speed = 1e-4, .effort = 1});
  run_ticks(world, 600);
  assert_near(joint_state(world, hinge).position, 1e-3, 1e-6);
  set_joint(world, hinge, "speed", 0);
  run_ticks(world, 60);
  assert_true(stone_state(world, hand).asleep);
  set_joint(world, hinge, "speed", 0);
  run_ticks(world, 1);
  assert_true(stone_state(world, hand).asleep);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_hinged_rod_is_a_physical_pendulum),
      cmocka_unit_test(a_motor_holds_its_speed_or_gives_its_effort),
      cmocka_unit_test(a_fast_wheel_counts_its_turns),
      cmocka_unit_test(a_limit_stops_a_blow),
      cmocka_unit_test(a_limit_holds_any_motor_and_lets_go),
      cmocka_unit_test(a_joint_breaks_past_its_strength),
      cmocka_unit_test(a_weak_joint_does_not_stop_a_blow),
      cmocka_unit_test(a_slider_keeps_to_its_axis),
      cmocka_unit_test(a_slider_turns_with_what_carries_it),
      cmocka_unit_test(a_spring_and_a_damper_ring_down),
      cmocka_unit_test(a_spring_of_any_stiffness_bears_its_load),
      cmocka_unit_test(an_upright_solid_swings_as_a_point),
      cmocka_unit_test(a_pinned_end_carries_the_other),
      cmocka_unit_test(what_a_slow_motor_turns_stays_awake),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
