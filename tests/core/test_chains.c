// Chains of stiff and rigid springs, against statics and the conservation of energy.
#include "threads.h"

static const double G = 9.81;

static void join(jg_world *world, int a, int b, double stiffness) {
  add_spring(world, (jg_spring_def){a, b, stiffness, .rest = JG_AUTO});
}

typedef struct chain {
  int links;
  double length, angle; // from straight down
  double node, load;    // kg
  double stiffness;
  bool as_rope;
} chain;

// Hangs a chain from the origin. Returns the particle at its end.
static int add_chain(jg_world *world, chain c) {
  jg_vec end = {c.length * sin(c.angle), -c.length * cos(c.angle)};
  if (c.as_rope) {
    jg_rope_def rope = rope_between(vec(0, 0), end, c.links);
    rope.mass = c.node;
    rope.stiffness = c.stiffness;
    rope.radius = c.length / c.links / 5;
    jg_body body = add_rope(world, rope);
    jg_set_mass(world, body.first + c.links, c.load);
    return body.first + c.links;
  }
  int last = add_particle(world, (jg_particle_def){.pinned = true});
  for (int k = 1; k <= c.links; k++) {
    jg_vec at = vec_scale(end, (double)k / c.links);
    last =
        add_particle(world, (jg_particle_def){at.x, at.y, .mass = k < c.links ? c.node : c.load});
    join(world, last - 1, last, c.stiffness);
  }
  return last;
}

static void a_light_chain_holds_any_load(void **state) {
  (void)state;
  const double loads[] = {1, 10, 100, 1e5};
  for (int k = 0; k < 16; k++) {
    double load = loads[k % 4], most = 0;
    jg_world *world = world_with(k < 8 ? JG_XPBD : JG_VELOCITY_VERLET, 2);
    add_chain(world, (chain){20, 2, 0.1, 0.01, load, INFINITY, .as_rope = k / 4 % 2});
    for (int tick = 0; tick < 180; tick++) {
      run_ticks(world, 1);
      most = greater(most, length_of(world, 0, 20) / 2 - 1);
    }
    if (k < 3) print_message("%g kg: stretch %.1e\n", load, most);
    assert_at_most(most, 1e-5);
    assert_near(tension(world, 0) / ((load + 0.19) * G), 1, 1e-3);
    assert_near(tension(world, 19) / (load * G), 1, 1e-3);
    jg_world_free(world);
  }
}

// The least and the most energy over a run, as shares of what the swing began with.
static jg_vec energy_range(jg_world *world, double swing_energy, int seconds) {
  double start = reading(world, "energy");
  jg_vec range = {1, 1};
  for (int k = 0; k < 20 * seconds; k++) {
    run_ticks(world, 3);
    double share = 1 + (reading(world, "energy") - start) / swing_energy;
    range = vec(lesser(range.x, share), greater(range.y, share));
  }
  return range;
}

static void pendulums_keep_their_energy(void **state) {
  (void)state;
  for (int k = 0; k < 12; k++) {
    int links = 1 + k % 2;
    double angle = k / 2 % 3 == 2 ? 2 * JG_PI / 3 : JG_PI / 3;
    jg_world *world = world_with(k < 6 ? JG_XPBD : JG_VELOCITY_VERLET, 0);
    add_chain(world, (chain){links, 1, angle, 1, 1, INFINITY, .as_rope = k / 2 % 3 == 1});
    jg_vec range = energy_range(world, G * (links + 1) / 2 * (1 - cos(angle)), 60);
    if (k % 6 < 2)
      print_message("%d rods: %.2f%% to %.2f%%\n", links, 100 * range.x, 100 * range.y);
    assert_between(range.x, 0.99, 1);
    assert_between(range.y, 1, 1.01);
    jg_world_free(world);
  }
}

static void a_heavy_weight_swings_on_a_light_chain_as_on_a_rod(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 0);
  add_chain(world, (chain){20, 2, 1, 0.01, 100, INFINITY});
  jg_vec range = energy_range(world, 100 * G * 2 * (1 - cos(1)), 10);
  assert_between(range.x, 0.99, 1);
  assert_between(range.y, 1, 1.01);
  jg_world_free(world);
}

// From the first and the fifth time that the bob passes the bottom.
static double period_from(jg_solver solver, double angle) {
  jg_world *world = world_with(solver, 0);
  int bob = add_chain(world, (chain){1, 1, angle, 1, 1, INFINITY});
  double times[5];
  for (int passes = 0; passes < 5;) {
    double before = place(world, bob).x;
    run_ticks(world, 1);
    double after = place(world, bob).x;
    if ((before > 0) != (after > 0))
      times[passes++] = jg_world_time(world) - after / (after - before) / 60;
    assert_at_most(jg_world_time(world), 10);
  }
  jg_world_free(world);
  return (times[4] - times[0]) / 2;
}

static void a_wide_swing_has_the_period_of_the_elliptic_integral(void **state) {
  (void)state;
  for (int k = 0; k < 2; k++) {
    jg_solver solver = k ? JG_VELOCITY_VERLET : JG_XPBD;
    double ratio = period_from(solver, 2 * JG_PI / 3) / (2 * JG_PI / sqrt(G));
    print_message("period from 120 degrees: %.6f of a small swing's\n", ratio);
    assert_near(ratio / 1.372881, 1, 0.001);
  }
}

// Link k carries the nodes below it, and stretches by its tension over its stiffness.
static void statics_holds_whatever_the_order_of_the_springs(void **state) {
  (void)state;
  enum { LINKS = 12 };
  const double stiffnesses[] = {3e3, 1e5, 1e8, INFINITY};
  const int strides[] = {1, LINKS - 1, 5};
  for (int trial = 0; trial < 12; trial++) {
    double k = stiffnesses[trial % 4], weight[LINKS + 1] = {0}, sag = 0;
    jg_world *world = world_with(JG_XPBD, 8);
    for (int i = 0; i <= LINKS; i++) {
      double mass = i == LINKS ? 5 : i % 3 ? 0.01 : 0.5;
      add_particle(world, (jg_particle_def){.y = -0.1 * i, .mass = mass, .pinned = i == 0});
      for (int above = 0; above < i; above++) weight[above] += mass * G;
    }
    for (int s = 0; s < LINKS; s++) {
      int link = s * strides[trial / 4] % LINKS;
      join(world, link + s % 2, link + 1 - s % 2, k);
    }
    run_for(world, 3);
    for (int s = 0; s < LINKS; s++) {
      assert_near(tension(world, s) / weight[s * strides[trial / 4] % LINKS], 1, 1e-3);
      sag += weight[s] / k;
    }
    assert_near(-place(world, LINKS).y - 0.1 * LINKS, sag, 1e-3 * sag + 1e-6);
    jg_world_free(world);
  }
}

// A Warren truss on two slack hangers, with a load at its middle. A cut through the middle of the
// top chord gives its force: the bending moment there, over the truss's height.
static void a_truss_carries_a_load_as_the_method_of_sections_says(void **state) {
  (void)state;
  enum { JOINTS = 13 }; // the even ones are below
  jg_world *world = world_with(JG_XPBD, 2);
  for (int i = 0; i < JOINTS; i++) {
    add_particle(world, (jg_particle_def){0.5 * i, 0.8 * (i % 2), .mass = i == 6 ? 1000 : 0.01});
  }
  for (int i = 0; i + 2 < JOINTS; i++) join(world, i, i + 2, INFINITY);
  for (int i = 0; i + 1 < JOINTS; i++) join(world, i, i + 1, INFINITY);
  for (int end = 0; end < JOINTS; end += JOINTS - 1) {
    int hook = add_particle(world, (jg_particle_def){0.5 * end, 2, .pinned = true});
    add_spring(world, (jg_spring_def){hook, end, INFINITY, .rest = JG_AUTO, .slack = true});
  }
  run_for(world, 1);
  assert_near(tension(world, 5) / (-500 * G * 3 / 0.8), 1, 1e-3);
  assert_near(tension(world, 11) / (-500 * G * hypot(0.5, 0.8) / 0.8), 1, 1e-3);
  assert_near(tension(world, 23) / (500 * G), 1, 1e-3);
  assert_near(place(world, 6).y, 0, 1e-3);
  jg_world_free(world);
}

// With both diagonals a square has one bar too many. Equal bars then share the load by least work:
// the diagonal along the load takes 1/√2 of it, and the other pushes with the rest.
static void a_redundant_brace_shares_the_load(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 2);
  add_particle(world, (jg_particle_def){0, 0, .pinned = true});
  add_particle(world, (jg_particle_def){0, -0.6, .mass = 100});
  add_particle(world, (jg_particle_def){-0.3, -0.3, .mass = 0.01});
  add_particle(world, (jg_particle_def){0.3, -0.3, .mass = 0.01});
  join(world, 0, 1, INFINITY);
  join(world, 2, 3, INFINITY);
  for (int k = 0; k < 4; k++) join(world, k / 2, 2 + k % 2, INFINITY);
  run_for(world, 1);
  assert_near(tension(world, 0) / (100 * G), sqrt(0.5), 0.01);
  assert_near(tension(world, 1) / (100 * G), sqrt(0.5) - 1, 0.01);
  jg_world_free(world);
}

// A net of rigid links, hung from its top row, with a weight at the foot of one column.
static void a_net_passes_a_load_straight_up(void **state) {
  (void)state;
  enum { SIDE = 10 };
  jg_world *world = world_with(JG_XPBD, 2);
  for (int i = 0; i < SIDE * SIDE; i++) {
    int row = i / SIDE;
    double mass = i == SIDE * SIDE - 4 ? 50 : 0.01;
    add_particle(world,
                 (jg_particle_def){0.1 * (i % SIDE), -0.1 * row, .mass = mass, .pinned = !row});
    if (row > 0) join(world, i - SIDE, i, INFINITY);
  }
  for (int i = SIDE; i < SIDE * SIDE; i++) {
    if (i % SIDE > 0) join(world, i - 1, i, INFINITY);
  }
  run_for(world, 0.5);
  assert_near(tension(world, SIDE - 4) / (50.08 * G), 1, 1e-3);
  assert_near(place(world, SIDE * SIDE - 4).y, -0.9, 1e-4);
  jg_world_free(world);
}

static void a_whip_stays_finite_and_gains_no_energy(void **state) {
  (void)state;
  for (int k = 0; k < 4; k++) {
    jg_world *world = world_with(k < 2 ? JG_XPBD : JG_VELOCITY_VERLET, 0);
    assert_int_equal(jg_world_set(world, "substeps", 2, NULL), JG_OK);
    add_chain(world, (chain){64, 3.2, JG_PI / 2, 0.01, 0.01, INFINITY, .as_rope = k % 2});
    assert_at_most(energy_range(world, 0.64 * G * 1.6, 8).y, 1 + 1e-6);
    assert_true(is_finite(world) && !jg_world_diverged(world));
    assert_near(length_of(world, 0, 64), 3.2, 0.003);
    jg_world_free(world);
  }
}

static void a_chain_stops_a_falling_weight_without_stretching(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 0);
  add_chain(world, (chain){20, 2, 2.6, 0.01, 100, INFINITY});
  double start = reading(world, "energy");
  for (int tick = 0; tick < 180; tick++) {
    run_ticks(world, 1);
    assert_near(length_of(world, 0, 20), 2, 0.002);
    assert_at_most(reading(world, "energy"), start);
  }
  jg_world_free(world);
}

static void a_free_chain_keeps_its_momentum_and_its_angular_momentum(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_XPBD));
  double spin[2] = {0};
  for (int i = 0; i < 5; i++) {
    add_particle(world, (jg_particle_def){0.5 * i, 0.2 * (i % 2), 0.3, i - 2, 1 + i});
    if (i > 0) join(world, i - 1, i, INFINITY);
  }
  for (int k = 0; k < 2; k++) {
    for (int i = 0; i < 5; i++) spin[k] += (1 + i) * vec_cross(place(world, i), velocity(world, i));
    run_for(world, 5);
  }
  assert_near(reading(world, "momentumX"), 4.5, 1e-3);
  assert_near(reading(world, "momentumY"), 10, 1e-3);
  assert_near(spin[1] / spin[0], 1, 1e-3);
  jg_world_free(world);
}

static void a_rigid_spring_of_no_length_is_a_pivot(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 0);
  int elbow = add_chain(world, (chain){1, 1, 1, 1, 1, INFINITY});
  add_particle(world, (jg_particle_def){place(world, elbow).x, place(world, elbow).y});
  join(world, elbow, elbow + 1, INFINITY);
  assert_at_least(energy_range(world, 2 * G * (1 - cos(1)), 5).x, 0.99);
  assert_at_most(length_of(world, elbow, elbow + 1), 1e-6);
  jg_world_free(world);
}

static void substeps_do_not_depend_on_how_many_chains_there_are(void **state) {
  (void)state;
  for (int k = 0; k < 4; k++) {
    jg_world *world = world_with(JG_XPBD, 0);
    for (int count = 0; count < (k < 2 ? 100 : 1000); count++) {
      add_chain(world, (chain){10, 1, 1, 0.1, 0.1, INFINITY, .as_rope = k % 2});
    }
    assert_int_equal(setting_of(world, "substeps"), 8);
    jg_world_free(world);
  }
}

// Too thick to be solved directly, it is swept, or under velocity Verlet run as stiff forces.
static void a_large_net_of_rigid_springs_still_holds(void **state) {
  (void)state;
  enum { SIDE = 32 };
  for (int k = 0; k < 2; k++) {
    jg_world *world = world_with(k ? JG_VELOCITY_VERLET : JG_XPBD, 2);
    for (int i = 0; i < SIDE * SIDE; i++) {
      int row = i / SIDE;
      add_particle(world, (jg_particle_def){0.1 * (i % SIDE), -0.1 * row, .pinned = row == 0});
      if (row > 0) join(world, i - SIDE, i, INFINITY);
      if (i % SIDE > 0) join(world, i - 1, i, INFINITY);
    }
    run_for(world, 0.5);
    assert_false(jg_world_diverged(world));
    assert_near(place(world, SIDE * SIDE - 1).y / -3.1, 1, 0.005);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_light_chain_holds_any_load),
      cmocka_unit_test(pendulums_keep_their_energy),
      cmocka_unit_test(a_heavy_weight_swings_on_a_light_chain_as_on_a_rod),
      cmocka_unit_test(a_wide_swing_has_the_period_of_the_elliptic_integral),
      cmocka_unit_test(statics_holds_whatever_the_order_of_the_springs),
      cmocka_unit_test(a_truss_carries_a_load_as_the_method_of_sections_says),
      cmocka_unit_test(a_redundant_brace_shares_the_load),
      cmocka_unit_test(a_net_passes_a_load_straight_up),
      cmocka_unit_test(a_whip_stays_finite_and_gains_no_energy),
      cmocka_unit_test(a_chain_stops_a_falling_weight_without_stretching),
      cmocka_unit_test(a_free_chain_keeps_its_momentum_and_its_angular_momentum),
      cmocka_unit_test(a_rigid_spring_of_no_length_is_a_pivot),
      cmocka_unit_test(substeps_do_not_depend_on_how_many_chains_there_are),
      cmocka_unit_test(a_large_net_of_rigid_springs_still_holds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
