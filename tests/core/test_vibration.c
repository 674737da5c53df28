// The default solver keeps energy: only a stated damping or viscosity takes any.
#include "intrusion.h"
#include "shaped.h"
#include "threads.h"

static jg_world *empty_space(void) { return make_world(weightless(jg_default_world().solver)); }

// ---- One spring ----

static void an_undamped_spring_keeps_its_energy_and_period(void **state) {
  (void)state;
  double worst_energy = 0, worst_period = 0;
  for (int k = 10; k <= 10000; k *= 10) {
    jg_world *world = empty_space();
    int bob = add_oscillator(world, (jg_spring_def){.stiffness = k}, 0.1, 0);
    double omega = sqrt(k), energy = reading(world, "energy"), phase = 0, drift = 0;
    for (int tick = 0; tick < 600; tick++) {
      run_ticks(world, 1);
      double now = atan2(-velocity(world, bob).x / omega, place(world, bob).x - REST_LENGTH);
      phase += remainder(now - phase, 2 * JG_PI);
      drift = greater(drift, fabs(reading(world, "energy") / energy - 1));
    }
    double period = omega * jg_world_time(world) / phase;
    print_message("k/m = %d: keeps %.1f%%, strays by %.2f%%, period %.4f of the true one\n", k,
                  100 * reading(world, "energy") / energy, 100 * drift, period);
    worst_energy = greater(worst_energy, drift);
    worst_period = greater(worst_period, fabs(period - 1));
    jg_world_free(world);
  }
  assert_at_most(worst_energy, 0.02);
  assert_at_most(worst_period, 0.01);
}

static const double MASS = 300, STIFFNESS = 20000; // a car's wheel, and its share of the car

// Particle 0 is the pinned end, and particle 1 the mass.
static jg_world *suspension(double damping, double stretch) {
  jg_world *world = empty_space();
  add_particle(world, (jg_particle_def){.pinned = true});
  add_particle(world, (jg_particle_def){.y = 1 + stretch, .mass = MASS});
  add_spring(world, (jg_spring_def){0, 1, .stiffness = STIFFNESS, .damping = damping, .rest = 1});
  return world;
}

static void a_damper_takes_what_it_states(void **state) {
  (void)state;
  const double damping = 300, expected = damping / (2 * MASS);
  jg_world *world = suspension(damping, 0.1);
  run_for(world, 5);
  // The length of this vector falls as exp(-rate t), at every phase.
  double x = place(world, 1).y - 1, omega = sqrt(STIFFNESS / MASS - expected * expected);
  double left = hypot(x, (velocity(world, 1).y + expected * x) / omega);
  double rate = log(hypot(0.1, expected * 0.1 / omega) / left) / 5;
  print_message("decays at %.3f /s, for %.3f\n", rate, expected);
  jg_world_free(world);
  assert_near(rate / expected, 1, 0.03);
}

// Shakes the pinned end, and compares the steady swing of the mass with the closed form.
static void expect_gain(double damping, double omega) {
  const double shake = 0.01;
  const int settling = 15 * 60, ticks = (int)lround(20 * 60 * 2 * JG_PI / omega);
  jg_world *world = suspension(damping, 0);
  jg_vec sum = {0, 0};
  for (int tick = 1; tick <= settling + ticks; tick++) {
    jg_vec phase = jg_direction(omega * tick / 60);
    jg_particle_state end = {.y = shake * phase.y, .pinned = true};
    assert_int_equal(jg_world_set_particle(world, 0, &end, NULL), JG_OK);
    run_ticks(world, 1);
    if (tick > settling) sum = vec_move(sum, phase, place(world, 1).y - 1);
  }
  double gain = 2 * vec_length(sum) / ticks / shake;
  double expected =
      hypot(STIFFNESS, damping * omega) / hypot(STIFFNESS - MASS * omega * omega, damping * omega);
  print_message("a gain of %.3f, for %.3f\n", gain, expected);
  jg_world_free(world);
  assert_near(gain / expected, 1, 0.03);
}

static void resonance_has_the_gain_of_theory(void **state) {
  (void)state;
  expect_gain(300, sqrt(STIFFNESS / MASS));
}

static void a_damper_feels_its_pinned_end_move(void **state) {
  (void)state;
  expect_gain(1500, 2 * JG_PI * 4);
}

// ---- Jellies ----

// Sets it stretching one way and narrowing the other, which keeps its area.
static void set_wobbling(jg_world *world, jg_body body) {
  jg_vec centre = state_of_body(world, body).centre;
  for (int i = body.first; i < body.first + body.count; i++) {
    jg_vec arm = vec_sub(place(world, i), centre);
    put(world, i, place(world, i), vec(arm.x, -arm.y));
  }
}

static jg_body add_wobbling_jelly(jg_world *world, jg_model model, double viscosity) {
  jg_jelly_def def = square_jelly(-0.5, -0.5, 1, 8);
  def.model = model;
  def.viscosity = viscosity;
  jg_body jelly = add_jelly(world, def);
  set_wobbling(world, jelly);
  return jelly;
}

static jg_body add_stiff_jelly(jg_world *world, double x) {
  jg_jelly_def def = square_jelly(x, 0, 0.2, 4);
  def.stiffness = 1e5;
  return add_jelly(world, def);
}

static void a_jelly_without_viscosity_wobbles_on(void **state) {
  (void)state;
  double least = INFINITY, most = 0;
  EACH_MODEL (model) {
    jg_world *world = empty_space();
    add_wobbling_jelly(world, model, 0);
    double energy = reading(world, "energy");
    run_for(world, 1);
    double kept = reading(world, "energy") / energy;
    print_message("model %d keeps %.1f%%\n", model, 100 * kept);
    least = lesser(least, kept);
    most = greater(most, kept);
    jg_world_free(world);
  }
  assert_at_least(least, 0.9);
  assert_at_most(most, 1.05);
}

static void a_stiff_jelly_far_away_changes_nothing(void **state) {
  (void)state;
  double apart = 0;
  EACH_MODEL (model) {
    jg_world *alone = empty_space(), *shared = empty_space();
    add_stiff_jelly(shared, 30);
    jg_body one = add_wobbling_jelly(alone, model, 1), other = add_wobbling_jelly(shared, model, 1);
    for (int tick = 0; tick < 60; tick++) {
      run_ticks(alone, 1);
      run_ticks(shared, 1);
      for (int i = 0; i < one.count; i++) {
        jg_vec gap = vec_sub(place(alone, one.first + i), place(shared, other.first + i));
        apart = greater(apart, vec_length(gap));
      }
    }
    jg_world_free(alone);
    jg_world_free(shared);
  }
  print_message("they differ by %.3g m\n", apart);
  assert_at_most(apart, 1e-6);
}

// ---- Ropes and cloth ----

typedef struct release {
  const char *name;
  int size;   // links of a rope, or nodes along a cloth's side
  jg_pin pin; // of a cloth
  enum { LEVEL_ROPE, SWUNG_CLOTH, DROPPED_CORNER } how;
} release;

static const release RELEASES[] = {
    {"rope of 1 m", 10, .how = LEVEL_ROPE},
    {"rope of 2 m", 20, .how = LEVEL_ROPE},
    {"cloth of 10, by its top", 10, JG_PIN_TOP, SWUNG_CLOTH},
    {"cloth of 10, by its corners", 10, JG_PIN_CORNERS, SWUNG_CLOTH},
    {"cloth of 10, one corner let go", 10, JG_PIN_CORNERS, DROPPED_CORNER},
    {"cloth of 20, by its top", 20, JG_PIN_TOP, SWUNG_CLOTH},
    {"cloth of 20, by its corners", 20, JG_PIN_CORNERS, SWUNG_CLOTH},
    {"cloth of 20, one corner let go", 20, JG_PIN_CORNERS, DROPPED_CORNER},
};

static jg_world *let_go(release it, jg_solver solver, double damping) {
  jg_world *world = world_with(solver, damping);
  if (it.how == LEVEL_ROPE) {
    add_rope(world, rope_between(vec(0, 0), vec(0.1 * it.size, 0), it.size));
    return world;
  }
  jg_cloth_def def = jg_default_cloth();
  def.x = def.y = 0;
  def.columns = def.rows = it.size;
  def.pin = it.pin;
  jg_body cloth = add_cloth(world, def);
  if (it.how == DROPPED_CORNER) put(world, it.size - 1, place(world, it.size - 1), vec(0, 0));
  for (int i = it.size; it.how == SWUNG_CLOTH && i < cloth.count; i++) {
    jg_vec at = place(world, i); // each column leans by 45°
    put(world, i, vec(at.x - at.y * sqrt(0.5), at.y * sqrt(0.5)), vec(0, 0));
  }
  return world;
}

enum { SECONDS = 20 };

// The share of its energy above rest that is left after each second. Flailing is chaotic, so it is
// the mean of several runs, each with a slight nudge.
static void watch_settling(release it, jg_solver solver, double rest, double *left) {
  int runs = it.how == LEVEL_ROPE ? 12 : case_count(2, 6);
  for (int run = 0; run < runs; run++) {
    jg_world *world = let_go(it, solver, 0);
    int last = jg_world_masses(world, NULL, 0) - 1;
    put(world, last, place(world, last), vec(0, 0.02 * run));
    double start = reading(world, "energy");
    for (int second = 1; second <= SECONDS; second++) {
      run_for(world, 1);
      left[second] += (reading(world, "energy") - rest) / (start - rest) / runs;
    }
    jg_world_free(world);
  }
  print_message("%-31s %s: %5.1f %5.1f %5.1f %5.1f %5.1f%% left at 1, 2, 5, 10, 20 s\n", it.name,
                solver == JG_XPBD ? "xpbd" : "auto", 100 * left[1], 100 * left[2], 100 * left[5],
                100 * left[10], 100 * left[20]);
}

// JG_XPBD damps them by its own loss. A quarter more time is allowed, and 3% for chance.
static void default_ropes_and_cloth_settle_as_soon_as_under_xpbd(void **state) {
  (void)state;
  int late = 0;
  for (int k = 0; k < case_count(5, 8); k++) {
    jg_world *damped = let_go(RELEASES[k], JG_XPBD, 3);
    run_for(damped, 8);
    double rest = reading(damped, "energy"), xpbd[SECONDS + 1] = {0}, left[SECONDS + 1] = {0};
    jg_world_free(damped);
    watch_settling(RELEASES[k], JG_XPBD, rest, xpbd);
    watch_settling(RELEASES[k], JG_AUTO_SOLVER, rest, left);
    for (int second = 5; second <= SECONDS; second *= 2)
      late += !(left[second] <= xpbd[second * 4 / 5] + 0.03);
  }
  assert_int_equal(late, 0);
}

// About the origin, and free.
static jg_body add_threads(jg_world *world, jg_body_kind kind, double viscosity) {
  if (kind == JG_ROPE) {
    jg_rope_def rope = rope_between(vec(-0.5, 0), vec(0.5, 0), 10);
    rope.pin = JG_ROPE_PIN_NONE;
    rope.has_viscosity = true;
    rope.viscosity = viscosity;
    return add_rope(world, rope);
  }
  jg_cloth_def cloth = jg_default_cloth();
  cloth.x = -0.25;
  cloth.y = 0.25;
  cloth.columns = cloth.rows = 6;
  cloth.pin = JG_PIN_NONE;
  cloth.has_viscosity = true;
  cloth.viscosity = viscosity;
  return add_cloth(world, cloth);
}

static void viscosity_spares_rigid_motion(void **state) {
  (void)state;
  for (jg_body_kind kind = JG_ROPE; kind <= JG_CLOTH; kind++) {
    jg_world *world = empty_space();
    jg_body body = add_threads(world, kind, 20);
    set_moving(world, body, vec(0.3, 0.4), 2);
    run_for(world, 3);
    jg_body_state after = state_of_body(world, body);
    print_message("kind %d: %.4f m/s of 0.5, %.4f rad/s of 2\n", kind, vec_length(after.velocity),
                  after.spin);
    assert_near(vec_length(vec_sub(after.velocity, vec(0.3, 0.4))), 0, 0.001);
    assert_near(after.spin, 2, 0.02);
    jg_world_free(world);
  }
}

static double kept_by_rippling(jg_body_kind kind, double viscosity) {
  jg_world *world = empty_space();
  jg_body body = add_threads(world, kind, viscosity);
  for (int i = 0; i < body.count; i++) put(world, i, place(world, i), vec(0, 0.05 * sin(2 * i)));
  double energy = reading(world, "energy");
  run_for(world, 0.5);
  double kept = reading(world, "energy") / energy;
  jg_world_free(world);
  return kept;
}

static void viscosity_resists_change_of_shape(void **state) {
  (void)state;
  for (jg_body_kind kind = JG_ROPE; kind <= JG_CLOTH; kind++) {
    double without = kept_by_rippling(kind, 0), with = kept_by_rippling(kind, 20);
    print_message("kind %d: ripples keep %.1f%%, and %.1f%% with viscosity\n", kind, 100 * without,
                  100 * with);
    assert_at_most(with, 0.5 * without);
  }
}

// ---- Free fall ----

static void everything_falls_alike_whatever_its_substeps(void **state) {
  (void)state;
  const int substeps[] = {JG_AUTO, 1, 3, 20};
  double worst = 0;
  for (int k = 0; k < 4; k++) {
    jg_world_def def = jg_default_world();
    def.substeps = substeps[k];
    jg_world *world = make_world(def);
    add_particle(world, (jg_particle_def){.x = -2, .radius = 0.1});
    add_threads(world, JG_ROPE, 1);
    if (substeps[k] == JG_AUTO) {
      add_jelly(world, square_jelly(2, 0, 0.5, 5));
      add_stiff_jelly(world, 4);
    }
    float before[256], after[256];
    int count = jg_world_positions(world, before, 256);
    run_for(world, 1);
    jg_world_positions(world, after, 256);
    for (int i = 1; i < count; i += 2)
      worst = greater(worst, fabs(before[i] - after[i] - def.gravity / 2));
    jg_world_free(world);
  }
  print_message("off by %.2f mm after 1 s\n", 1000 * worst);
  assert_at_most(worst, 0.001);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_undamped_spring_keeps_its_energy_and_period),
      cmocka_unit_test(a_damper_takes_what_it_states),
      cmocka_unit_test(resonance_has_the_gain_of_theory),
      cmocka_unit_test(a_damper_feels_its_pinned_end_move),
      cmocka_unit_test(a_jelly_without_viscosity_wobbles_on),
      cmocka_unit_test(a_stiff_jelly_far_away_changes_nothing),
      cmocka_unit_test(default_ropes_and_cloth_settle_as_soon_as_under_xpbd),
      cmocka_unit_test(viscosity_spares_rigid_motion),
      cmocka_unit_test(viscosity_resists_change_of_shape),
      cmocka_unit_test(everything_falls_alike_whatever_its_substeps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
