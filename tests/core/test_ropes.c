// Ropes, against the catenary and the cantilever.
#include "threads.h"

static const double G = 9.81;

static void a_rope_lies_along_its_path(void **state) {
  (void)state;
  const jg_vec points[] = {{0, 0}, {0, 0}, {1, 0}, {1, 0.5}, {1, 0.5}};
  const int pins[] = {[JG_ROPE_PIN_FIRST] = 1, [JG_ROPE_PIN_ENDS] = 2, [JG_ROPE_PIN_NONE] = 0};
  for (jg_rope_pin choice = JG_ROPE_PIN_FIRST; choice <= JG_ROPE_PIN_NONE; choice++) {
    jg_world *world = world_with(JG_XPBD, 0);
    add_particle(world, (jg_particle_def){0});
    jg_rope_def def = jg_default_rope();
    def.path = (jg_polyline){points, 5};
    def.pin = choice;
    jg_body rope = add_rope(world, def);
    assert_int_equal(rope.first, 1);
    assert_int_equal(rope.count, 16);
    assert_int_equal(whole_springs(world), 15);
    assert_int_equal(jg_world_triangles(world, NULL, 0), 0);
    int pinned = 0;
    for (int k = 0; k < rope.count; k++) {
      jg_particle_state node;
      assert_int_equal(jg_world_get_particle(world, 1 + k, &node, NULL), JG_OK);
      assert_near(node.x, lesser(0.1 * k, 1), 1e-6);
      assert_near(node.y, greater(0.1 * k - 1, 0), 1e-6);
      assert_true(!node.pinned || k == 0 || k == 15);
      pinned += node.pinned;
    }
    assert_int_equal(pinned, pins[choice]);
    jg_world_free(world);
  }
}

static void a_path_that_doubles_back_makes_a_sound_rope(void **state) {
  (void)state;
  const jg_vec points[] = {{0, 0}, {0.55, 0}, {0, 0}};
  jg_world *world = world_with(JG_XPBD, 4);
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){points, 3};
  def.bending = 1e-3;
  def.self_contact = false;
  jg_body rope = add_rope(world, def);
  run_for(world, 6);
  assert_between(-place(world, rope.count - 1).y, 1, 1.1);
  jg_world_free(world);
}

// y = a cosh(x / a), where a solves length = 2 a sinh(span / 2a). The tension is w y.
static void a_hanging_rope_is_a_catenary(void **state) {
  (void)state;
  const jg_vec points[] = {{-1, 0}, {0, -0.75}, {1, 0}};
  const double length = 2.5;
  double a = 0.8;
  for (int k = 0; k < 200; k++) a = 1 / asinh(length / (2 * a));
  const jg_solver solvers[] = {JG_XPBD, JG_PBD, JG_VELOCITY_VERLET};
  for (int k = 0; k < 3; k++) {
    jg_world *world = world_with(solvers[k], 5);
    jg_rope_def def = jg_default_rope();
    def.path = (jg_polyline){points, 3};
    def.spacing = 0.05;
    def.pin = JG_ROPE_PIN_ENDS;
    jg_body rope = add_rope(world, def);
    run_for(world, 5);
    double worst = 0;
    for (int i = 0; i + 1 < rope.count; i++) {
      jg_vec node = place(world, i), middle = vec_scale(vec_add(node, place(world, i + 1)), 0.5);
      worst = greater(worst, fabs(node.y - a * (cosh(node.x / a) - cosh(1 / a))));
      assert_near(tension(world, i) / (def.mass * G / 0.05 * a * cosh(middle.x / a)), 1, 0.002);
    }
    print_message("catenary: off by %.2f mm\n", 1000 * worst);
    assert_at_most(worst, 5e-4);
    jg_world_free(world);
  }
}

// Pinning two nodes clamps the rope midway between them, here at x = 0. The tip is at x = 1.
static jg_world *cantilever(jg_solver solver, double stiffness, double bending, double mass) {
  jg_world *world = world_with(solver, 12);
  jg_rope_def def = rope_between(vec(-1.0 / 41, 0), vec(1, 0), 21);
  def.stiffness = stiffness;
  def.bending = bending;
  def.mass = mass;
  add_rope(world, def);
  pin(world, 1);
  return world;
}

// P L³ / 3 EI under a load at the tip, and w L⁴ / 8 EI under its own weight.
static void a_stiff_rope_bends_as_a_cantilever(void **state) {
  (void)state;
  const double stiffnesses[] = {10, 1000};
  for (int k = 0; k < 2; k++) {
    double EI = stiffnesses[k], load = EI / 200;
    jg_world *world = cantilever(JG_XPBD, INFINITY, EI, 1e-6);
    jg_set_mass(world, 21, load);
    run_for(world, 3);
    double ratio = -place(world, 21).y / (load * G / (3 * EI));
    print_message("cantilever: %.4f of beam theory\n", ratio);
    assert_near(ratio, 1, 0.005);
    assert_near(jg_measure_energy(world).elastic / (load * G * -place(world, 21).y / 2), 1, 0.005);
    jg_world_free(world);
  }
  const jg_solver solvers[] = {JG_XPBD, JG_PBD, JG_VELOCITY_VERLET, JG_SYMPLECTIC_EULER};
  for (int k = 0; k < 4; k++) {
    jg_world *world = cantilever(solvers[k], k < 3 ? INFINITY : 1e5, 2, 0.002);
    jg_set_mass(world, 21, 0.001);
    run_for(world, 1.5);
    assert_near(-place(world, 21).y / (0.002 * 20.5 * G / (8 * 2)), 1, 0.005);
    jg_world_free(world);
  }
}

static void a_rope_can_be_retuned_and_keeps_its_load(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 10);
  jg_body rope = add_rope(world, rope_between(vec(0, 0), vec(0, -1), 10));
  jg_set_mass(world, 10, 5);
  set_material(world, rope, "stiffness", 1e4);
  run_for(world, 3);
  assert_near((length_of(world, 0, 10) - 1) / ((10 * 5 + 45 * 0.1) * G / 1e4), 1, 1e-3);
  set_material(world, rope, "mass", 0.2);
  run_for(world, 3);
  assert_near(tension(world, 0) / (2 * G), 1, 1e-3);
  set_material(world, rope, "strength", 1.9 * G);
  run_ticks(world, 1);
  assert_true(spring_state(world, 0).broken);
  assert_int_equal(whole_springs(world), 9);
  jg_world_free(world);
}

static void a_severed_rope_falls_apart_even_if_it_is_stiff(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 0);
  jg_rope_def def = rope_between(vec(0, 0), vec(0, -1), 10);
  def.bending = 5;
  add_rope(world, def);
  run_ticks(world, 1);
  assert_int_equal(sever(world, vec(-1, -0.45), vec(1, -0.45)), 1);
  run_for(world, 1);
  assert_near(place(world, 4).y, -0.4, 1e-5);
  assert_near(velocity(world, 5).y, -G, 1e-3);
  assert_near(tension(world, 0), 0.4 * G, 1e-3);
  jg_world_free(world);
}

static void a_bad_rope_is_refused_by_name(void **state) {
  (void)state;
  jg_world *world = world_with(JG_XPBD, 0);
  const jg_vec nowhere[] = {{1, 1}, {1, 1}}, lost[] = {{0, 0}, {NAN, 1}};
  const char *const causes[] = {"number of points", "length", "x in points", "spacing",
                                "radius",           "mass",   "stiffness",   "bending",
                                "strength",         "pin"};
  jg_rope_def defs[10];
  for (int k = 0; k < 10; k++) defs[k] = rope_between(vec(0, 0), vec(1, 0), 10);
  defs[0].path.count = 1;
  defs[1].path.points = nowhere;
  defs[2].path.points = lost;
  defs[3].spacing = defs[5].mass = 0;
  defs[4].radius = defs[6].stiffness = defs[8].strength = -1;
  defs[7].bending = INFINITY;
  defs[9].pin = (jg_rope_pin)3;
  jg_error error;
  for (int k = 0; k < 10; k++) {
    assert_refused(jg_world_add_rope(world, &defs[k], NULL, &error), &error, JG_BAD_VALUE,
                   causes[k]);
  }
  jg_rope_def def = rope_between(vec(0, 0), vec(1, 0), 1000000);
  assert_refused(jg_world_add_rope(world, &def, NULL, &error), &error, JG_OVER_LIMIT, "links");
  def.spacing = 0.1;
  assert_int_equal(jg_world_set_choice(world, "solver", "rk4", NULL), JG_OK);
  assert_refused(jg_world_add_rope(world, &def, NULL, &error), &error, JG_UNSUPPORTED, "not rk4");
  assert_int_equal(jg_world_positions(world, NULL, 0), 0);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_rope_lies_along_its_path),
      cmocka_unit_test(a_path_that_doubles_back_makes_a_sound_rope),
      cmocka_unit_test(a_hanging_rope_is_a_catenary),
      cmocka_unit_test(a_stiff_rope_bends_as_a_cantilever),
      cmocka_unit_test(a_rope_can_be_retuned_and_keeps_its_load),
      cmocka_unit_test(a_severed_rope_falls_apart_even_if_it_is_stiff),
      cmocka_unit_test(a_bad_rope_is_refused_by_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
