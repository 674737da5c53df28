// Many joints at once.
#include "hinges.h"

enum { PLANKS = 30, LINKS = 100 };

static jg_world *damped(double damping) {
  jg_world_def def = jg_default_world();
  def.damping = damping;
  return make_world(def);
}

// Links of one length along an arc, which leaves the origin `slope` radians below level.
static void lay_arc(jg_vec *points, int count, double length, double slope) {
  points[0] = vec(0, 0);
  for (int k = 0; k < count; k++)
    points[k + 1] = vec_move(points[k], jg_direction(slope * (2.0 * k / (count - 1) - 1)), length);
}

// ---- Bridges ----

// The pull at the left bank follows from the moments about the right bank, and about a joint that
// has all of the load on its right. Each joint then bears that, less the weight before it.
static void check_statics(const jg_world *world, const jg_body *planks, const jg_joint *joints,
                          jg_body load, double length) {
  double weight = stone_state(world, planks[0]).mass * GRAVITY, moments[2] = {0}, worst = 0;
  jg_body_state heavy = stone_state(world, load);
  const int pivots[] = {PLANKS, PLANKS / 2 - 3};
  jg_vec arms[2];
  for (int n = 0; n < 2; n++) {
    jg_vec pivot = joint_state(world, joints[pivots[n]]).at;
    arms[n] = vec_sub(joint_state(world, joints[0]).at, pivot);
    for (int k = 0; k < pivots[n]; k++)
      moments[n] += weight * (stone_state(world, planks[k]).centre.x - pivot.x);
    if (n == 0) moments[n] += heavy.mass * GRAVITY * (heavy.centre.x - pivot.x);
  }
  jg_vec pull = vec_scale(vec_move(vec_scale(arms[1], moments[0]), arms[0], -moments[1]),
                          1 / vec_cross(arms[0], arms[1]));
  jg_touch touches[2];
  int count = jg_world_touching(world, load, touches, 2);
  for (int k = 0; k <= PLANKS; k++) {
    jg_joint_state is = joint_state(world, joints[k]);
    jg_vec exact =
        vec(pull.x, pull.y - k * weight - (is.at.x > heavy.centre.x) * heavy.mass * GRAVITY);
    for (int n = 0; count == 2 && n < 2; n++) {
      // A load that has slid into a corner lies on both sides of that joint.
      if (k < PLANKS && k > 0 && touches[n].other.body.generation == planks[k - 1].generation &&
          touches[!n].other.body.generation == planks[k].generation)
        exact = vec_sub(vec(pull.x, pull.y - k * weight), touches[n].force);
    }
    if (k == PLANKS) exact = vec_scale(exact, -1);
    worst = greater(worst, vec_length(vec_sub(is.load, exact)) / vec_length(exact));
  }
  print_message("loads within %.4f%%, open by %.4f%% of a plank\n", 100 * worst,
                100 * widest_opening(world) / length);
  assert_at_most(worst, 0.02);
}

// The load lies on the middle plank, or hangs from it.
static void a_bridge_bears_a_hundred_times_a_plank(void **state) {
  (void)state;
  const double cases[][3] = {
      {0.5, 0.4, 0}, {0.1, 0.15, 0}, {2, 0.3, 0}, {0.5, 0.4, 1}, {0.5, 0, 1}};
  for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
    double length = cases[n][0];
    jg_world *world = damped(1);
    jg_vec points[PLANKS + 1];
    jg_body planks[PLANKS];
    jg_joint joints[PLANKS + 1];
    lay_arc(points, PLANKS, length, cases[n][1]);
    add_planks(world, points, PLANKS, true, planks, joints);
    jg_body_state under = stone_state(world, planks[PLANKS / 2]);
    jg_body load = add_stone_with(
        world, slab(0.7 * length, length / 4), (jg_solid_def){.density = 1000 / 0.7},
        (jg_placement){under.centre.x, under.centre.y + (cases[n][2] ? -1 : 0.25) * length,
                       under.angle});
    if (cases[n][2]) add_hinge(world, load, planks[PLANKS / 2], under.centre, FREELY);
    assert_near(stone_state(world, load).mass / under.mass, 100, 1e-6);
    double widest = 0;
    int tick = 0;
    for (; tick < 2400 && !stone_state(world, load).asleep; tick++) {
      run_ticks(world, 1);
      widest = greater(widest, widest_opening(world));
    }
    print_message("asleep at tick %d, never open by over %.3f%%, %g substeps; ", tick,
                  100 * widest / length, setting_of(world, "substeps"));
    check_statics(world, planks, joints, load, length);
    assert_at_most(widest, 0.01 * length);
    assert_true(stone_state(world, load).asleep);
    jg_world_free(world);
  }
}

static void a_taut_bridge_sags_a_little_and_gains_no_energy(void **state) {
  (void)state;
  for (int substeps = 0; substeps < 2; substeps++) {
    jg_world_def def = wakeful();
    def.substeps = substeps ? 1 : JG_AUTO;
    jg_world *world = make_world(def);
    jg_vec points[LINKS + 1];
    jg_body planks[LINKS];
    jg_joint joints[LINKS + 1];
    lay_arc(points, LINKS, 1, 0);
    add_planks(world, points, LINKS, true, planks, joints);
    double widest = 0, most = -INFINITY;
    for (int tick = 0; tick < 600; tick++) {
      run_ticks(world, 1);
      widest = greater(widest, widest_opening(world));
      most = greater(most, reading(world, "energy"));
    }
    double sag = -stone_state(world, planks[LINKS / 2]).centre.y;
    print_message("sags by %.3f m, open by %.1e m, energy %.3g\n", sag, widest, most);
    assert_between(sag, 0, 0.5);
    assert_at_most(widest, 1e-3);
    assert_at_most(most, 1e-3);
    jg_world_free(world);
  }
}

static void only_the_most_loaded_joint_breaks(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_vec points[11];
  jg_body planks[10];
  jg_joint joints[10];
  for (int k = 0; k <= 10; k++) points[k] = vec(0, -k);
  add_planks(world, points, 10, false, planks, joints);
  run_ticks(world, 60);
  for (int k = 0; k < 10; k++)
    set_joint(world, joints[k], "strength", 5 * stone_state(world, planks[0]).mass * GRAVITY);
  run_ticks(world, 30);
  for (int k = 0; k < 10; k++) assert_int_equal(joint_state(world, joints[k]).broken, k == 0);
  jg_world_free(world);
}

// ---- Chains ----

// It falls from level, bare or with a ball on its end, and cracks like a whip.
static void a_whipped_chain_holds_and_gains_no_energy(void **state) {
  (void)state;
  for (int n = 0; n < 3; n++) {
    double ball = n ? pow(1000, n) : 0;
    jg_world *world = make_world(wakeful());
    jg_vec points[LINKS + 1];
    jg_body links[LINKS];
    jg_joint joints[LINKS];
    lay_arc(points, LINKS, 0.1, 0);
    add_planks(world, points, LINKS, false, links, joints);
    double mass = stone_state(world, links[0]).mass, widest = 0, most = -INFINITY, substeps = 0;
    if (ball) {
      jg_body end =
          add_stone_with(world, slab(1, 1), (jg_solid_def){.density = ball * mass, .group = 1},
                         (jg_placement){10});
      add_hinge(world, end, links[LINKS - 1], vec(10, 0), FREELY);
    }
    double fall = mass * GRAVITY * 10 * (LINKS / 2.0 + ball);
    for (int tick = 0; tick < 360; tick++) {
      run_ticks(world, 1);
      widest = greater(widest, widest_opening(world));
      most = greater(most, reading(world, "energy") / fall);
      substeps += setting_of(world, "substeps") / 360;
    }
    print_message("ball of %g: open by %.1e m, energy up to %+.4f and then %+.4f, %.0f substeps\n",
                  ball, widest, most, reading(world, "energy") / fall, substeps);
    assert_at_most(widest, 1e-3);
    assert_at_most(most, 0.01);
    if (ball) assert_at_least(reading(world, "energy") / fall, -0.02);
    jg_world_free(world);
  }
}

static void a_chain_that_is_pulled_apart_recovers(void **state) {
  (void)state;
  jg_world *world = damped(2);
  jg_vec points[11];
  jg_body planks[10];
  jg_joint joints[10];
  lay_arc(points, 10, 0.5, 0.5);
  add_planks(world, points, 10, false, planks, joints);
  jg_placement bank = {points[10].x, points[10].y};
  jg_body post = add_stone_with(world, slab(0.2, 0.2), (jg_solid_def){.pinned = true}, bank);
  add_hinge(world, planks[9], post, points[10], FREELY);
  double fastest = 0;
  for (int turn = 0; turn < 2; turn++) {
    move_stone(world, post, turn ? bank : (jg_placement){8, 1});
    for (int tick = 0; tick < 900; tick++) {
      run_ticks(world, 1);
      for (int k = 0; k < 10; k++)
        fastest = greater(fastest, vec_length(stone_state(world, planks[k]).velocity));
    }
    print_message("open by %.2g m, at up to %.1f m/s\n", widest_opening(world), fastest);
    assert_at_most(widest_opening(world), turn ? 1e-4 : 1.1 * (sqrt(65) - 5) / 11); // shared out
    assert_true(stone_state(world, planks[0]).asleep);
  }
  assert_at_most(fastest, 20);
  jg_world_free(world);
}

static void a_free_linkage_keeps_its_momentum(void **state) {
  (void)state;
  for (uint64_t seed = 1; seed <= (uint64_t)case_count(6, 100); seed++) {
    uint64_t dice = seed;
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_body bodies[12];
    double scale = 0;
    for (int k = 0; k < 12; k++) {
      jg_vec at = {random_between(&dice, -1, 1), random_between(&dice, -1, 1)};
      bodies[k] = add_stone_with(
          world, slab(1, 0.3),
          (jg_solid_def){.density = exp(random_between(&dice, 0, 5)), .group = 1},
          (jg_placement){at.x, at.y, at.x, 1 - at.y, at.x + random_between(&dice, -1, 1), 1});
      scale += stone_state(world, bodies[k]).mass;
      for (int n = 0; n < (k > 0) + (k > 9); n++) {
        jg_joint_def def = {.axis = {1, at.y}, .turns = k % 2, .min = -0.5, .max = 0.5};
        if (k % 3 == 0) def.stiffness = 50;
        if (k % 4 == 0) def.speed = def.effort = 2;
        (jg_random(&dice) < 0.3 ? add_slider : add_hinge)(
            world, bodies[k], bodies[(int)random_between(&dice, 0, k)], vec_scale(at, 0.8), def);
      }
    }
    double x = reading(world, "momentumX"), y = reading(world, "momentumY"),
           spin = moment_of_momentum(world);
    run_ticks(world, 300);
    assert_near(reading(world, "momentumX") / scale, x / scale, 1e-4);
    assert_near(reading(world, "momentumY") / scale, y / scale, 1e-4);
    assert_near(moment_of_momentum(world) / scale, spin / scale, 2e-3);
    assert_at_most(widest_opening(world), 1e-3);
    jg_world_free(world);
  }
}

// ---- Other shapes ----

static void welded_planks_are_one_beam(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body plank = GROUND;
  jg_joint root = {0};
  for (int k = 0; k < PLANKS; k++) {
    jg_body next = add_plank(world, vec(k, 0), vec(k + 1, 0), 0.1);
    jg_joint weld = add_weld(world, next, plank, vec(k, 0));
    if (k == 0) root = weld;
    plank = next;
  }
  assert_at_most(ticks_to_sleep(world, plank, 600), 300);
  assert_near(stone_state(world, plank).centre.y, 0, 1e-3);
  assert_near(joint_state(world, root).load.y / (PLANKS * GRAVITY), 1, 0.005);
  jg_world_free(world);
}

static void joints_that_repeat_each_other_share_the_load(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body beam = add_plank(world, vec(-2, 0), vec(2, 0), 0.1);
  jg_joint hinges[5];
  for (int k = 0; k < 5; k++) hinges[k] = add_hinge(world, beam, GROUND, vec(k - 2, 0), FREELY);
  assert_at_most(ticks_to_sleep(world, beam, 600), 60);
  for (int k = 0; k < 5; k++)
    assert_near(vec_length(vec_sub(joint_state(world, hinges[k]).load, vec(0, 0.8 * GRAVITY))), 0,
                0.01);
  jg_world_free(world);
}

static void a_hub_bears_hundreds_of_joints(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body hub =
      add_stone_with(world, wheel(5, 0), (jg_solid_def){.density = 0.01}, (jg_placement){0});
  jg_joint axle = add_hinge(world, hub, GROUND, vec(0, 0), FREELY);
  double mass = stone_state(world, hub).mass;
  for (int k = 0; k < 300; k++) {
    jg_vec at = vec_scale(jg_direction(2 * JG_PI * k / 300), 5);
    jg_body cabin = add_plank(world, at, vec(at.x, at.y - 0.1), 0.02);
    add_hinge(world, cabin, hub, at, FREELY);
    mass += stone_state(world, cabin).mass;
  }
  run_ticks(world, 20);
  assert_near(joint_state(world, axle).load.y / (mass * GRAVITY), 1, 1e-3);
  assert_at_most(widest_opening(world), 1e-5);
  jg_world_free(world);
}

// Squares that are hinged to each neighbour, and hang from one corner. The larger is too much for
// one system.
static void a_grid_holds_together(void **state) {
  (void)state;
  for (int side = 6; side <= 18; side += 12) {
    jg_world *world = damped(2);
    jg_body tiles[18 * 18];
    for (int k = 0; k < side * side; k++) {
      jg_vec at = {0.2 * (k % side), -0.2 * floor((double)k / side)};
      tiles[k] = add_stone_with(world, slab(0.15, 0.15), (jg_solid_def){.group = 1},
                                (jg_placement){at.x, at.y});
      if (k % side) add_hinge(world, tiles[k], tiles[k - 1], vec(at.x - 0.1, at.y), FREELY);
      if (k >= side) add_hinge(world, tiles[k], tiles[k - side], vec(at.x, at.y + 0.1), FREELY);
    }
    jg_joint nail = add_hinge(world, tiles[0], GROUND, vec(0, 0), FREELY);
    double weight = side * side * stone_state(world, tiles[0]).mass * GRAVITY, widest = 0;
    for (int tick = 0; tick < 360; tick++) {
      run_ticks(world, 1);
      widest = greater(widest, widest_opening(world));
    }
    print_message("%d by %d: open by %.1e m, and bears %.4f of its weight\n", side, side, widest,
                  joint_state(world, nail).load.y / weight);
    assert_at_most(widest, 0.002);
    assert_near(joint_state(world, nail).load.y / weight, 1, 0.02);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bridge_bears_a_hundred_times_a_plank),
      cmocka_unit_test(a_taut_bridge_sags_a_little_and_gains_no_energy),
      cmocka_unit_test(only_the_most_loaded_joint_breaks),
      cmocka_unit_test(a_whipped_chain_holds_and_gains_no_energy),
      cmocka_unit_test(a_chain_that_is_pulled_apart_recovers),
      cmocka_unit_test(a_free_linkage_keeps_its_momentum),
      cmocka_unit_test(welded_planks_are_one_beam),
      cmocka_unit_test(joints_that_repeat_each_other_share_the_load),
      cmocka_unit_test(a_hub_bears_hundreds_of_joints),
      cmocka_unit_test(a_grid_holds_together),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
