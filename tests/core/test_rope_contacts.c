// Ropes that bear on things, under loads far heavier than themselves.
#include "threads.h"

static const double G = 9.81;

static jg_world *world_of(double friction, double damping) {
  jg_world_def options = jg_default_world();
  options.friction = friction;
  options.damping = damping;
  return make_world(options);
}

// A rope of 0.01 kg nodes, half a turn over a round peg, with a mass on each end.
static jg_body over_a_peg(jg_world *world, double left, double right) {
  enum { ARC = 40 };
  add_particle(world, (jg_particle_def){.radius = 0.3, .pinned = true});
  jg_vec points[ARC + 3] = {{-0.321, -1.5}, [ARC + 2] = {0.321, -1.5}};
  for (int k = 0; k <= ARC; k++)
    points[k + 1] = vec_scale(jg_direction(JG_PI * (ARC - k) / ARC), 0.321);
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){points, ARC + 3};
  def.spacing = 0.05;
  def.mass = 0.01;
  def.pin = JG_ROPE_PIN_NONE;
  jg_body rope = add_rope(world, def);
  jg_set_mass(world, rope.first, left);
  jg_set_mass(world, rope.first + rope.count - 1, right);
  return rope;
}

// The tight side pulls e^(μθ) times as hard as the slack one while the rope slides, and it sticks
// if less will do. Without friction this is Atwood's machine.
static void a_rope_over_a_peg_obeys_the_capstan_equation(void **state) {
  (void)state;
  const double cases[][3] = {{0, 10, 15},   {0.3, 10, 40},   {0.3, 100, 300}, {0.3, 10, 23},
                             {0.6, 1, 6.2}, {0.6, 100, 620}, {0.6, 100, 900}};
  for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
    double grip = exp(cases[k][0] * JG_PI), left = cases[k][1], right = cases[k][2];
    jg_world *world = world_of(cases[k][0], 0);
    jg_body rope = over_a_peg(world, left, right);
    int end = rope.first + rope.count - 1;
    run_for(world, 0.3);
    double before = place(world, end).y;
    run_for(world, 0.2);
    double between = place(world, end).y;
    run_for(world, 0.2);
    double gained = (2 * between - before - place(world, end).y) / 0.04;
    double ratio = right * (G - gained) / (left * (G + gained));
    print_message("tensions in the ratio %.3f, for a grip of %.3f\n", ratio, grip);
    if (right > grip * left) {
      assert_near(ratio / grip, 1, 0.04);
    } else {
      assert_near(place(world, end).y, before, 0.002);
    }
    assert_near(length_of(world, rope.first, end) / (3 + 0.321 * JG_PI), 1, 0.001);
    for (int i = rope.first; i <= end; i++) assert_at_least(vec_length(place(world, i)), 0.317);
    jg_world_free(world);
  }
}

static jg_body hammock(jg_world *world, double node_mass) {
  const jg_vec points[] = {{-1, 0}, {-0.6, -0.6}, {0.6, -0.6}, {1, 0}};
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){points, 4};
  def.mass = node_mass;
  def.pin = JG_ROPE_PIN_ENDS;
  return add_rope(world, def);
}

// What the two pins hold up.
static double weight_on(const jg_world *world, jg_body rope) {
  int last = rope.count - 1;
  return -tension(world, 0) * vec_unit(vec_sub(place(world, 1), place(world, 0))).y -
         tension(world, last - 1) * vec_unit(vec_sub(place(world, last - 1), place(world, last))).y;
}

static void assert_held(jg_world *world, jg_body rope, double mass, double node_mass) {
  double length = length_of(world, 0, rope.count - 1), start = reading(world, "energy"), most = 0;
  for (int tick = 0; tick < 300; tick++) {
    run_ticks(world, 1);
    most = greater(most, length_of(world, 0, rope.count - 1) / length - 1);
    assert_at_most(reading(world, "energy"), start + 0.01 * mass * G);
  }
  double carried = weight_on(world, rope) / ((mass + (rope.count - 2) * node_mass) * G);
  print_message("%g kg: stretch %.3f%%, carried %.4f, speed %.4f\n", mass, 100 * most, carried,
                top_speed(world));
  assert_at_most(most, 0.01);
  assert_near(carried, 1, 0.02);
  assert_at_most(top_speed(world), 0.05);
  jg_world_free(world);
}

static void a_hammock_catches_a_heavy_disc(void **state) {
  (void)state;
  for (int k = 0; k < 4; k++) {
    jg_world *world = world_of(0.3, 3);
    jg_body rope = hammock(world, 0.01);
    double mass = k < 2 ? 1 : 100;
    add_particle(world, (jg_particle_def){0.1, 0.5, .mass = mass, .radius = 0.2, .rolls = k % 2});
    assert_held(world, rope, mass, 0.01);
  }
}

static void a_hammock_catches_a_heavy_jelly(void **state) {
  (void)state;
  for (int k = 0; k < 2; k++) {
    jg_world *world = world_of(0.3, 3);
    jg_body rope = hammock(world, 0.01);
    jg_jelly_def jelly = square_jelly(-0.3, 0, 0.6, 6);
    jelly.density = k ? 100 : 10;
    jelly.stiffness *= jelly.density / 10;
    add_jelly(world, jelly);
    assert_held(world, rope, 0.36 * jelly.density, 0.01);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_rope_over_a_peg_obeys_the_capstan_equation),
      cmocka_unit_test(a_hammock_catches_a_heavy_disc),
      cmocka_unit_test(a_hammock_catches_a_heavy_jelly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
