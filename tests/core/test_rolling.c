// Discs that roll, against the laws of a uniform disc: I = ½ m r².
#include "intrusion.h"

static const double G = 9.81, R = 0.1;

static jg_world *on_slope(jg_solver solver, double angle, double friction) {
  jg_world_def def = jg_default_world();
  def.solver = solver;
  def.friction = friction;
  jg_world *world = make_world(def);
  jg_vec up = vec_scale(jg_direction(angle), 30);
  add_polygon(world, (jg_vec[]){{-up.x, -up.y}, {up.x, -up.y}, {up.x, up.y}}, 3);
  add_particle(world,
               (jg_particle_def){-R * sin(angle), R * cos(angle), .radius = R, .rolls = true});
  return world;
}

static void a_disc_rolls_down_a_slope_at_two_thirds_g_sin(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world *world = on_slope(solver, 0.3, 0.3);
    jg_vec start = place(world, 0);
    double energy = reading(world, "energy");
    run_for(world, 2);
    double speed = vec_length(velocity(world, 0)),
           distance = vec_length(vec_sub(place(world, 0), start));
    float angle = 0;
    jg_world_angles(world, &angle, 1);
    assert_near(speed / (2 * 2.0 / 3 * G * sin(0.3)), 1, 0.005);
    assert_near(spin_of(world, 0) * R / speed, 1, 0.005);
    assert_near(angle * R / distance, 1, 0.005);
    assert_near(reading(world, "energy"), energy, 0.01 * speed * speed);
    jg_world_free(world);
  }
}

// Rolling needs μ ≥ ⅓ tan θ.
static void with_too_little_friction_it_slips(void **state) {
  (void)state;
  jg_world *world = on_slope(JG_AUTO_SOLVER, 0.6, 0.1);
  run_for(world, 1);
  assert_near(vec_length(velocity(world, 0)), G * (sin(0.6) - 0.1 * cos(0.6)), 0.01);
  assert_near(spin_of(world, 0) * R, 2 * 0.1 * G * cos(0.6), 0.01);
  jg_world_free(world);
}

static void a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){-1, 0, 99, 9}));
  add_particle(world, (jg_particle_def){0, R, 3, .radius = R, .rolls = true});
  add_particle(world, (jg_particle_def){50, R, .radius = R, .rolls = true, .spin = -30});
  run_for(world, 2);
  assert_near(velocity(world, 0).x, 2, 1e-3);
  assert_near(spin_of(world, 0), -2 / R, 0.01);
  assert_near(velocity(world, 1).x, 1, 1e-3); // a third of its rim's speed
  jg_world_free(world);
}

static void a_bounce_turns_sliding_into_spin(void **state) {
  (void)state;
  jg_world_def def = walled(weightless(JG_AUTO_SOLVER), (jg_box){-99, 0, 99, 99});
  def.restitution = def.friction = 1;
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){0, 1, 3, -2, .radius = R, .rolls = true});
  run_for(world, 1);
  assert_near(velocity(world, 0).x, 2, 1e-4);
  assert_near(velocity(world, 0).y, 2, 1e-4);
  assert_near(spin_of(world, 0), -2 / R, 1e-3);
  jg_world_free(world);
}

// A long rod keeps the upper disc from rolling off.
static void a_pinned_disc_turns_on_its_axle_and_drives_another(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  int wheel = add_particle(
      world, (jg_particle_def){.radius = R, .pinned = true, .rolls = true, .spin = 10});
  int driven = add_particle(world, (jg_particle_def){0, 2 * R, .radius = R, .rolls = true});
  int axle = add_particle(world, (jg_particle_def){9, 2 * R, .pinned = true});
  add_spring(world, (jg_spring_def){driven, axle, INFINITY, .rest = JG_AUTO});
  run_for(world, 2);
  assert_near(spin_of(world, wheel), 5, 0.05);
  assert_near(spin_of(world, driven), -5, 0.05);
  jg_world_free(world);
}

static void drag_slows_a_spin_and_only_a_rolling_disc_has_one(void **state) {
  (void)state;
  jg_world_def def = weightless(JG_AUTO_SOLVER);
  def.damping = 0.5;
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){.mass = 2, .radius = R, .rolls = true, .spin = 10});
  assert_near(reading(world, "energy"), 0.25 * 2 * R * R * 100, 1e-6);
  run_for(world, 2);
  assert_near(spin_of(world, 0), 10 * exp(-1), 1e-3);

  jg_error error;
  jg_particle_def dot = {.mass = 1, .rolls = true}, slider = {.mass = 1, .radius = R, .spin = 1};
  assert_refused(jg_world_add_particle(world, &dot, NULL, &error), &error, JG_BAD_VALUE, "radius");
  assert_refused(jg_world_add_particle(world, &slider, NULL, &error), &error, JG_BAD_VALUE,
                 "rolls");
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_disc_rolls_down_a_slope_at_two_thirds_g_sin),
      cmocka_unit_test(with_too_little_friction_it_slips),
      cmocka_unit_test(a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed),
      cmocka_unit_test(a_bounce_turns_sliding_into_spin),
      cmocka_unit_test(a_pinned_disc_turns_on_its_axle_and_drives_another),
      cmocka_unit_test(drag_slows_a_spin_and_only_a_rolling_disc_has_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
