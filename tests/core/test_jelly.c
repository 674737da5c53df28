// The jelly's laws, and its recovery from any state.
#include "worlds.h"

enum { SIDE = 10, NODES = SIDE * SIDE };

// The farthest that any node is from the best-fitting rest shape.
static double misshapenness(const jg_world *world) {
  const jg_mesh *mesh = &jg_part(world, 0)->bodies.meshes[0];
  jg_mesh_measures is = body_measures(world, 0);
  double worst = 0;
  for (int i = 0; i < jg_node_count(mesh); i++) {
    jg_vec goal = vec_add(is.centre, vec_rotate(jg_rest_position(mesh, i), is.turn));
    worst = greater(worst, vec_length(vec_sub(place(world, i), goal)));
  }
  return worst;
}

typedef enum injury {
  MIRRORED,
  FOLDED,
  FOLDED_ASKEW,
  FLATTENED,
  POINT,
  SCATTERED,
  INJURIES
} injury;

static jg_vec injured(injury kind, jg_vec p, uint64_t *seed) {
  switch (kind) {
  case MIRRORED: return vec(-p.x, p.y);
  case FOLDED: return vec(fabs(p.x), p.y);
  case FOLDED_ASKEW: return p.x + 0.1 > p.y ? p : vec(p.y - 0.1, p.x + 0.1);
  case FLATTENED: return vec(p.x, 0);
  case POINT: return vec(0, 0);
  default: return vec(random_between(seed, -1, 1), random_between(seed, -1, 1));
  }
}

static void expect_recovery(jg_jelly_def def, injury kind, uint64_t *seed) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body body = add_jelly(world, def);
  for (int i = 0; i < body.count; i++) {
    put(world, i, injured(kind, place(world, i), seed), vec(0, 0));
  }
  run_for(world, 5);
  jg_mesh_measures is = body_measures(world, 0);
  assert_near(is.area, 1, 0.01);
  assert_int_equal(is.inverted, 0);
  assert_at_most(misshapenness(world), 0.01);
  assert_at_most(top_speed(world), 0.01);
  jg_world_free(world);
}

static void a_jelly_recovers_from_any_injury(void **state) {
  (void)state;
  const int sides[] = {2, 3, 7, 12, 16};
  uint64_t seed = 1;
  for (int k = 0; k < 5; k++) {
    for (injury kind = MIRRORED; kind < INJURIES; kind++) {
      expect_recovery(square_jelly(-0.5, -0.5, 1, sides[k]), kind, &seed);
    }
  }
}

static void finite_elements_recover_too(void **state) {
  (void)state;
  uint64_t seed = 2;
  jg_jelly_def def = square_jelly(-0.5, -0.5, 1, 8);
  def.model = JG_MODEL_FEM;
  for (injury kind = MIRRORED; kind < INJURIES; kind++) expect_recovery(def, kind, &seed);
}

static void lengths_alone_cannot_tell_a_mirror_image(void **state) {
  (void)state;
  jg_jelly_def def = square_jelly(-0.5, -0.5, 1, 5);
  def.model = JG_MODEL_SPRINGS;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  add_jelly(world, def);
  for (int i = 0; i < 25; i++) put(world, i, injured(MIRRORED, place(world, i), NULL), vec(0, 0));
  run_for(world, 2);
  assert_near(body_measures(world, 0).area, -1, 1e-4);
  jg_world_free(world);
}

// Stretched and bent without changing any area, it has no reason to move.
static void a_sheared_jelly_makes_no_energy(void **state) {
  (void)state;
  jg_jelly_def def = square_jelly(-0.5, -0.5, 1, SIDE);
  def.stiffness = def.viscosity = 0;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  add_jelly(world, def);
  for (int i = 0; i < NODES; i++) {
    jg_vec p = place(world, i);
    put(world, i, vec(2 * p.x, p.y / 2 + 0.15 * sin(6 * p.x)), vec(0, 0));
  }
  run_for(world, 3);
  assert_at_most(top_speed(world), 1e-4);
  jg_world_free(world);
}

// A weightless unit jelly that is starting to widen and flatten.
static jg_world *wobbling(jg_jelly_def def, int substeps, double rate) {
  jg_world_def options = weightless(JG_AUTO_SOLVER);
  options.substeps = substeps;
  jg_world *world = make_world(options);
  jg_body body = add_jelly(world, def);
  for (int i = 0; i < body.count; i++) {
    jg_vec p = place(world, i);
    put(world, i, p, vec(rate * p.x, -rate * p.y));
  }
  return world;
}

static double flattening(const jg_world *world) {
  double sum = 0;
  for (int i = 0; i < jg_part(world, 0)->particles.count; i++) {
    sum += pow(place(world, i).x, 2) - pow(place(world, i).y, 2);
  }
  return sum;
}

static double wobble_period(jg_jelly_def def, int substeps) {
  def.viscosity = 0;
  jg_world *world = wobbling(def, substeps, 0.2);
  double time = 0;
  run_ticks(world, 1);
  for (int crossings = 0; crossings < 4;) {
    double before = flattening(world);
    run_ticks(world, 1);
    double after = flattening(world);
    assert_at_most(jg_world_time(world), 20);
    if ((before > 0) == (after > 0)) continue;
    time = jg_world_time(world) + after / (before - after) / 60;
    crossings++;
  }
  jg_world_free(world);
  return time / 2;
}

static void four_times_the_density_halves_the_frequency(void **state) {
  (void)state;
  jg_jelly_def def = square_jelly(-0.5, -0.5, 1, SIDE);
  double period = wobble_period(def, JG_AUTO);
  def.density *= 4;
  assert_near(wobble_period(def, JG_AUTO) / period, 2, 0.1);
}

// Its own weight sags a jelly that hangs from its top row.
static double sag(double stiffness, int substeps) {
  jg_world_def options = jg_default_world();
  options.damping = 8;
  options.substeps = substeps;
  jg_world *world = make_world(options);
  jg_jelly_def def = square_jelly(0, 0, 1, SIDE);
  def.stiffness = stiffness;
  add_jelly(world, def);
  for (int i = NODES - SIDE; i < NODES; i++) pin(world, i);
  run_for(world, 3);
  double drop = 0.5 - body_measures(world, 0).centre.y;
  jg_world_free(world);
  return drop;
}

static void stiffness_does_not_depend_on_the_substeps(void **state) {
  (void)state;
  const double stiffnesses[] = {50, 400, 5000};
  for (int k = 0; k < 3; k++) {
    jg_jelly_def def = square_jelly(-0.5, -0.5, 1, SIDE);
    def.stiffness = stiffnesses[k];
    double by_wobble = pow(wobble_period(def, JG_AUTO) / wobble_period(def, 400), 2);
    double by_sag = sag(def.stiffness, JG_AUTO) / sag(def.stiffness, 400);
    print_message("k = %g: softer by %.3f in wobble, %.3f in sag\n", def.stiffness, by_wobble,
                  by_sag);
    assert_near(by_wobble, 1, 0.05);
    assert_near(by_sag, 1, 0.05);
  }
}

static double wobble_energy(const jg_world *world) {
  jg_mesh_measures is = body_measures(world, 0);
  return reading(world, "energy") - is.mass * vec_dot(is.velocity, is.velocity) / 2 -
         is.angular_momentum * is.angular_momentum / (2 * is.inertia);
}

static double wobble_left(double viscosity) {
  jg_jelly_def def = square_jelly(-0.5, -0.5, 1, SIDE);
  def.viscosity = viscosity;
  jg_world *world = wobbling(def, JG_AUTO, 3);
  for (int i = 0; i < NODES; i++) {
    jg_vec p = place(world, i);
    put(world, i, p, vec_add(velocity(world, i), vec(1 - 2 * p.y, 0.5 + 2 * p.x)));
  }
  jg_mesh_measures was = body_measures(world, 0);
  double energy = wobble_energy(world);
  run_for(world, 0.5);
  double left = wobble_energy(world) / energy;
  run_for(world, 4.5);
  jg_mesh_measures is = body_measures(world, 0);
  assert_near(is.velocity.x, 1, 0.001);
  assert_near(is.velocity.y, 0.5, 0.001);
  assert_near(is.angular_momentum / was.angular_momentum, 1, 0.001);
  jg_world_free(world);
  return left;
}

static void viscosity_calms_a_wobble_and_spares_rigid_motion(void **state) {
  (void)state;
  assert_at_least(wobble_left(0), 0.5);
  assert_at_most(wobble_left(20), 0.01);
}

// In 1/s, once the faster modes have died.
static double wobble_decay(jg_model model, int substeps) {
  jg_jelly_def def = square_jelly(-0.5, -0.5, 1, 11);
  def.model = model;
  jg_world *world = wobbling(def, substeps, 0.2);
  double energy[2] = {0};
  run_ticks(world, 5);
  for (int tick = 0; tick < 60; tick++) {
    run_ticks(world, 1);
    energy[tick / 30] += wobble_energy(world);
  }
  jg_world_free(world);
  return log(energy[0] / energy[1]);
}

static void viscosity_does_not_depend_on_the_substeps(void **state) {
  (void)state;
  const jg_model models[] = {JG_MODEL_SPRINGS, JG_MODEL_AREA, JG_MODEL_FEM};
  for (int k = 0; k < 3; k++) {
    double ratio = wobble_decay(models[k], JG_AUTO) / wobble_decay(models[k], 400);
    print_message("decays at %.3f of the rate\n", ratio);
    assert_near(ratio, 1, 0.05);
  }
}

static void damping_slows_all_motion(void **state) {
  (void)state;
  jg_world_def options = weightless(JG_AUTO_SOLVER);
  options.damping = 0.7;
  jg_world *world = make_world(options);
  add_jelly(world, square_jelly(-0.5, -0.5, 1, SIDE));
  for (int i = 0; i < NODES; i++) put(world, i, place(world, i), vec(2, place(world, i).x));
  double spin = body_measures(world, 0).angular_momentum;
  run_for(world, 2);
  assert_near(body_measures(world, 0).velocity.x / (2 * exp(-1.4)), 1, 0.002);
  assert_near(body_measures(world, 0).angular_momentum / (spin * exp(-1.4)), 1, 0.002);
  jg_world_free(world);
}

static void tension_is_energy_per_length_and_rounds_a_jelly(void **state) {
  (void)state;
  jg_jelly_def def = square_jelly(0, 0, 1, SIDE);
  def.stiffness = 2;
  def.viscosity = 1;
  def.tension = 20;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  add_jelly(world, def);
  assert_near(reading(world, "energy"), 20 * 4, 1e-3);
  run_for(world, 5);
  jg_mesh_measures is = body_measures(world, 0);
  assert_near(is.area, 1, 0.01);
  assert_at_least(4 * JG_PI * is.area / (is.perimeter * is.perimeter), 0.97);
  assert_at_most(top_speed(world), 0.01);
  jg_world_free(world);
}

static void a_finer_mesh_weighs_the_same(void **state) {
  (void)state;
  for (int side = 2; side < 40; side += 9) {
    jg_world *world = make_world(jg_default_world());
    jg_body body = add_jelly(world, square_jelly(0, 0, 2, side));
    set_material(world, body, "density", 3);
    assert_near(body_measures(world, 0).mass, 12, 1e-5);
    assert_near(body_measures(world, 0).area, 4, 1e-5);
    jg_world_free(world);
  }
}

static void diagonals_keep_their_ratio_when_retuned(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body body = add_jelly(world, square_jelly(0, 0, 1, 2));
  run_ticks(world, 5);
  set_material(world, body, "stiffness", 1000);
  apply_setting(world, (jg_setting){"gravity", 0});
  for (int i = 0; i < 4; i++) put(world, i, vec(i % 2 ? 1.1 : 0, i < 2 ? 0 : 1.1), vec(0, 0));
  assert_near(reading(world, "energy"), 4 * 500 * 0.01 + 2 * 0.7 * 500 * 0.02, 1e-3);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_jelly_recovers_from_any_injury),
      cmocka_unit_test(finite_elements_recover_too),
      cmocka_unit_test(lengths_alone_cannot_tell_a_mirror_image),
      cmocka_unit_test(a_sheared_jelly_makes_no_energy),
      cmocka_unit_test(four_times_the_density_halves_the_frequency),
      cmocka_unit_test(stiffness_does_not_depend_on_the_substeps),
      cmocka_unit_test(viscosity_calms_a_wobble_and_spares_rigid_motion),
      cmocka_unit_test(viscosity_does_not_depend_on_the_substeps),
      cmocka_unit_test(damping_slows_all_motion),
      cmocka_unit_test(tension_is_energy_per_length_and_rounds_a_jelly),
      cmocka_unit_test(a_finer_mesh_weighs_the_same),
      cmocka_unit_test(diagonals_keep_their_ratio_when_retuned),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
