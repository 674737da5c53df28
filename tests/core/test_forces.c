// Force functions, under every solver.
#include "support.h"

#include "world/director.h"
#include "worlds.h"

static jg_force add_force(jg_world *world, jg_force_function *function, void *context) {
  jg_force force;
  assert_int_equal(jg_world_add_force(world, function, context, &force, NULL), JG_OK);
  return force;
}

// F = -GM m x / |x|³, with GM = 1.
static bool attract(const jg_force_input *input, float *forces, void *context) {
  (void)context;
  jg_vec x = {input->positions[0], input->positions[1]};
  double pull = input->masses[0] / pow(vec_length(x), 3);
  forces[0] -= (float)(pull * x.x);
  forces[1] -= (float)(pull * x.y);
  return true;
}

// How far from its start a planet is after one period, 2π, of an ellipse with a = 1 and e = 0.5.
static double gap_after_one_orbit(jg_solver solver, int steps) {
  jg_world_def def = weightless(solver);
  def.dt = 2 * JG_PI / steps;
  def.substeps = 1;
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){.x = 1.5, .vy = sqrt(1.0 / 3), .mass = 3});
  add_force(world, attract, NULL);
  run_ticks(world, steps);
  double gap = vec_length(vec_sub(place(world, 0), vec(1.5, 0)));
  jg_world_free(world);
  return gap;
}

static void an_inverse_square_force_closes_keplers_orbit(void **state) {
  (void)state;
  assert_at_most(gap_after_one_orbit(JG_RK4, 400), 2e-5);
  for (jg_solver solver = JG_SYMPLECTIC_EULER; solver <= JG_XPBD; solver++) {
    assert_at_most(gap_after_one_orbit(solver, 4000), 2e-4);
  }
}

// x'' = -x - x' + cos t, which x = sin t solves. It needs the time, place and speed of each stage.
static bool drive(const jg_force_input *input, float *forces, void *context) {
  (void)context;
  forces[0] += (float)(cos(input->time) - input->positions[0] - input->velocities[0]);
  return true;
}

static double driven_error(jg_solver solver, int substeps) {
  jg_world_def def = weightless(solver);
  def.dt = 1;
  def.substeps = substeps;
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){.vx = 1});
  add_force(world, drive, NULL);
  run_ticks(world, 6);
  double error = hypot(place(world, 0).x - sin(6), velocity(world, 0).x - cos(6));
  jg_world_free(world);
  return error;
}

// The default solver is of second order only in forces that do not depend on velocity.
static void each_solver_keeps_its_order(void **state) {
  (void)state;
  const double orders[] = {[JG_EULER] = 1,  [JG_SYMPLECTIC_EULER] = 1,
                           [JG_VERLET] = 2, [JG_VELOCITY_VERLET] = 2,
                           [JG_RK4] = 4,    [JG_PBD] = 1,
                           [JG_XPBD] = 1,   [JG_AUTO_SOLVER] = 1};
  EACH_SOLVER(solver) {
    int substeps = solver == JG_RK4 ? 3 : 24;
    double order = log2(driven_error(solver, substeps) / driven_error(solver, 2 * substeps));
    assert_near(order, orders[solver], 0.2);
  }
}

static bool push_right(const jg_force_input *input, float *forces, void *newtons) {
  for (int k = 0; k < 2 * input->count; k += 2) forces[k] += *(const float *)newtons;
  return true;
}

static void a_force_moves_bodies_and_spares_pins(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_XPBD));
  int pinned = add_particle(world, (jg_particle_def){.y = 5, .pinned = true});
  add_jelly(world, square_jelly(0, 0, 1, 4));
  add_force(world, push_right, &(float){0.5F});
  jg_world *copy = NULL;
  jg_world_copy(world, &copy, NULL);
  jg_world_free(world);
  run_ticks(copy, 60);
  double momentum = 0;
  jg_world_measure(copy, "momentumX", &momentum, NULL);
  assert_near(momentum, 16 * 0.5, 1e-3);
  assert_near(place(copy, pinned).x, 0, 0);
  jg_world_free(copy);
}

static bool give_up(const jg_force_input *input, float *forces, void *context) {
  (void)context;
  forces[1] = 1e6F;
  return input->time < 0;
}

static void a_failed_force_ends_the_step_after_its_tick(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    for (int gives_up = 0; gives_up < 2; gives_up++) {
      jg_world *world = make_world(weightless(solver));
      add_particle(world, (jg_particle_def){.vx = 6});
      jg_thing force = {JG_THING_FORCE,
                        .force = add_force(world, gives_up ? give_up : push_right, &(float){NAN})};
      jg_error error;
      assert_refused(jg_world_step(world, 60, &error), &error, JG_FORCE_FAILED,
                     gives_up ? "gave up" : "particle 0 is not finite");
      int ticks = 0;
      assert_int_equal(jg_world_advance(world, 0.1, &ticks, NULL), JG_FORCE_FAILED);
      assert_int_equal(ticks, 1);
      assert_int_equal(jg_world_remove(world, &force, NULL), JG_OK);
      run_ticks(world, 8);
      assert_near(place(world, 0).x, 1, 1e-6);
      assert_near(place(world, 0).y, 0, 0);
      jg_world_free(world);
    }
  }
}

static bool meddle(const jg_force_input *input, float *forces, void *world) {
  jg_error error;
  jg_particle_def def = jg_default_particle();
  assert_refused(jg_world_step(world, 1, &error), &error, JG_BAD_VALUE, "force function");
  assert_refused(jg_world_add_particle(world, &def, NULL, &error), &error, JG_BAD_VALUE, "force");
  assert_refused(jg_world_set(world, "dt", 1, &error), &error, JG_BAD_VALUE, "force function");
  return push_right(input, forces, &(float){60});
}

static void a_force_cannot_change_its_world(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_RK4));
  add_particle(world, (jg_particle_def){0});
  add_force(world, meddle, world);
  run_ticks(world, 1);
  assert_near(velocity(world, 0).x, 1, 1e-6);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_inverse_square_force_closes_keplers_orbit),
      cmocka_unit_test(each_solver_keeps_its_order),
      cmocka_unit_test(a_force_moves_bodies_and_spares_pins),
      cmocka_unit_test(a_failed_force_ends_the_step_after_its_tick),
      cmocka_unit_test(a_force_cannot_change_its_world),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
