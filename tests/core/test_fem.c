// Finite elements, against the theory of elasticity.
#include "worlds.h"

static jg_jelly_def beam(double length, double depth, int columns, int rows, double young) {
  jg_jelly_def def = square_jelly(0, 0, length, columns);
  def.height = depth;
  def.rows = rows;
  def.model = JG_MODEL_FEM;
  def.young = young;
  def.viscosity = 0;
  return def;
}

static void there_is_no_force_at_rest_or_under_rotation(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world *world = make_world(weightless(solver));
    jg_jelly_def def = beam(1, 0.5, 6, 3, 500);
    def.viscosity = 2; // or Euler's method would magnify the rounding
    jg_body body = add_jelly(world, def);
    for (int i = 0; i < body.count; i++) {
      put(world, i, vec_rotate(place(world, i), jg_direction(solver)), vec(0, 0));
    }
    assert_at_most(reading(world, "energy"), 1e-9);
    run_for(world, 1);
    assert_at_most(top_speed(world), 1e-4);
    jg_world_free(world);
  }
}

static void the_forces_are_those_of_the_energy(void **state) {
  (void)state;
  uint64_t seed = 8;
  jg_world_def options = weightless(JG_VELOCITY_VERLET);
  options.substeps = 100;
  jg_world *world = make_world(options);
  jg_body body = add_jelly(world, beam(1, 0.7, 11, 4, 2000));
  for (int i = 0; i < body.count; i++) {
    jg_vec nudge = {random_between(&seed, -0.02, 0.02), random_between(&seed, -0.02, 0.02)};
    put(world, i, vec_add(place(world, i), nudge), vec(0, 0));
  }
  double energy = reading(world, "energy");
  for (int tick = 0; tick < 60; tick++) {
    run_ticks(world, 1);
    assert_near(reading(world, "energy") / energy, 1, 0.002);
  }
  assert_at_least(top_speed(world), 0.1);
  jg_world_free(world);
}

// Its ends are held apart by 1%. In the middle σ = E ε, and it narrows by ν ε.
static void a_pulled_bar_obeys_young_and_poisson(void **state) {
  (void)state;
  enum { COLUMNS = 41, ROWS = 5 };
  const double ratios[] = {-0.3, 0, 0.3, 0.45};
  for (int k = 0; k < 4; k++) {
    jg_world_def options = weightless(JG_AUTO_SOLVER);
    options.damping = 40;
    jg_world *world = make_world(options);
    jg_jelly_def def = beam(2, 0.2, COLUMNS, ROWS, 5000);
    def.poisson = ratios[k];
    add_jelly(world, def);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
      put(world, i, vec(1.01 * place(world, i).x, place(world, i).y), vec(0, 0));
      if (i % COLUMNS == 0 || i % COLUMNS == COLUMNS - 1) pin(world, i);
    }
    run_for(world, 1);
    const jg_simulation *simulation = jg_part(world, 0);
    jg_stress stress =
        jg_element_stress(&simulation->particles, simulation->bodies.meshes, 3 * (COLUMNS - 1));
    double width = place(world, COLUMNS * (ROWS - 1) + 20).y - place(world, 20).y;
    print_message("ν = %g: stress is %.4f of theory\n", def.poisson, stress.xx / 50);
    assert_near(stress.xx / 50, 1, 0.03);
    assert_near(stress.yy / 50, 0, 0.01);
    assert_near((1 - width / 0.2) / 0.01, def.poisson, 0.03 * fabs(def.poisson) + 1e-3);
    jg_world_free(world);
  }
}

// The end of a hanging bar drops by ρ g L² / 2E.
static void a_hanging_bar_stretches_as_theory_says(void **state) {
  (void)state;
  for (jg_solver solver = JG_SYMPLECTIC_EULER; solver <= JG_AUTO_SOLVER; solver++) {
    jg_world_def options = jg_default_world();
    options.solver = solver;
    options.damping = 40;
    jg_world *world = make_world(options);
    add_jelly(world, beam(0.2, 2, 3, 21, 10000));
    for (int i = 60; i < 63; i++) pin(world, i);
    run_for(world, 1);
    assert_near(-place(world, 1).y / (10 * 9.81 * 4 / 20000), 1, 0.03);
    jg_world_free(world);
  }
}

// Euler and Bernoulli: under its own weight the tip drops by q L⁴ / 8EI = 3 ρ g L⁴ / 2E d².
static double cantilever_error(int cells_deep) {
  const double length = 1, depth = 0.125, young = 200000;
  int columns = 8 * cells_deep + 1;
  jg_world_def options = jg_default_world();
  options.damping = 36;
  jg_world *world = make_world(options);
  add_jelly(world, beam(length, depth, columns, cells_deep + 1, young));
  for (int row = 0; row <= cells_deep; row++) pin(world, row * columns);
  run_for(world, 0.6);
  double drop = depth / 2 - place(world, (cells_deep / 2 + 1) * columns - 1).y;
  jg_world_free(world);
  return drop / (3 * 10 * 9.81 * pow(length, 4) / (2 * young * depth * depth)) - 1;
}

static void a_cantilever_nears_beam_theory_as_it_is_refined(void **state) {
  (void)state;
  double error = INFINITY;
  for (int cells_deep = 2; cells_deep <= 8; cells_deep *= 2) {
    double finer = cantilever_error(cells_deep);
    print_message("%d cells deep: %.1f%%\n", cells_deep, 100 * finer);
    assert_at_most(fabs(finer), error / 2);
    error = fabs(finer);
  }
  assert_at_most(error, 0.1);
}

static void too_few_substeps_soften_under_xpbd_and_diverge_under_forces(void **state) {
  (void)state;
  for (int projects = 0; projects < 2; projects++) {
    jg_world_def options = jg_default_world();
    options.solver = projects ? JG_XPBD : JG_SYMPLECTIC_EULER;
    options.substeps = 4;
    jg_world *world = make_world(options);
    add_jelly(world, beam(1, 0.5, 9, 5, 1e7));
    for (int row = 0; row < 5; row++) pin(world, 9 * row);
    run_for(world, 3);
    assert_int_equal(jg_world_diverged(world), !projects);
    assert_true(is_finite(world));
    if (projects) assert_near(body_measures(world, 0).area, 0.5, 0.05);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(there_is_no_force_at_rest_or_under_rotation),
      cmocka_unit_test(the_forces_are_those_of_the_energy),
      cmocka_unit_test(a_pulled_bar_obeys_young_and_poisson),
      cmocka_unit_test(a_hanging_bar_stretches_as_theory_says),
      cmocka_unit_test(a_cantilever_nears_beam_theory_as_it_is_refined),
      cmocka_unit_test(too_few_substeps_soften_under_xpbd_and_diverge_under_forces),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
