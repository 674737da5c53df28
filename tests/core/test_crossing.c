// However roughly things meet, no edge is left crossing another, and a contact never pulls.
#include "intrusion.h"
#include "seeds.h"
#include "shaped.h"

static bool is_tangled(const jg_world *world) {
  return count_crossings(world) > 0 || deepest_intrusion(world) > TOUCHING_DEPTH;
}

// ---- A thin arm ----

// A block with an arm 5 cm thick, which lies along y = `y` from x = -0.3 to 0.5.
static jg_body add_armed_jelly(jg_world *world, double y, jg_model model) {
  const jg_vec points[] = {{-0.7, -0.2}, {-0.3, -0.2},  {-0.3, -0.025}, {0.5, -0.025},
                           {0.5, 0.025}, {-0.3, 0.025}, {-0.3, 0.2},    {-0.7, 0.2}};
  return add_jelly(world, shaped_jelly(placed(outline_through(points, 8), 0, vec(0, y)), model));
}

static void add_spike(jg_world *world, double x, double half_width) {
  add_polygon(world, (jg_vec[]){{x - half_width, 0}, {x + half_width, 0}, {x, 0.6}}, 3);
}

static void throw_on_a_spike(jg_world *world, jg_model model, uint64_t *seed) {
  double x = random_between(seed, -0.2, 0.4);
  add_spike(world, x, random_between(seed, 0.01, 0.1));
  throw_body(world, add_armed_jelly(world, 1, model), vec(0, -random_between(seed, 5, 30)));
}

// The arm lies over a spike or in the open, and the disc comes down on it.
static void ram_with_a_disc(jg_world *world, jg_model model, uint64_t *seed) {
  double x = random_between(seed, -0.15, 0.4), radius = random_between(seed, 0.03, 0.2);
  double speed = random_between(seed, 5, 30), mass = random_between(seed, 10, 100);
  bool spiked = jg_random(seed) < 0.5;
  if (spiked) add_spike(world, x + random_between(seed, -0.1, 0.1), 0.05);
  add_armed_jelly(world, spiked ? 0.63 : 0.2, model);
  add_particle(world, (jg_particle_def){x, 1.1, .vy = -speed, .mass = mass, .radius = radius});
}

static void expect_free_arms(void (*strike)(jg_world *, jg_model, uint64_t *)) {
  int faults = 0, tried = 0;
  EACH_SEED(trial, 4, 100) {
    uint64_t seed = 700 + (uint64_t)trial;
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-2, 0, 2, 3}));
    strike(world, trial % 2 ? JG_MODEL_FEM : JG_MODEL_AREA, &seed);
    run_for(world, 2);
    // It may still be bouncing, so any moment in the next two seconds will do.
    for (int k = 0; k < 12 && is_tangled(world); k++) run_ticks(world, 10);
    if (jg_world_diverged(world) || is_tangled(world)) {
      print_error("seed %d: %d crossings, %.1f mm deep\n", trial, count_crossings(world),
                  1000 * deepest_intrusion(world));
      faults++;
    }
    tried++;
    jg_world_free(world);
  }
  print_message("%d of %d end tangled\n", faults, tried);
  assert_int_equal(faults, 0);
}

static void a_thin_arm_thrown_on_a_spike_is_not_impaled(void **state) {
  (void)state;
  expect_free_arms(throw_on_a_spike);
}

static void a_thin_arm_rammed_by_a_heavy_disc_is_not_impaled(void **state) {
  (void)state;
  expect_free_arms(ram_with_a_disc);
}

// ---- The U of the squeeze figure ----

static jg_body the_u(const jg_world *world) {
  jg_body jellies[2];
  assert_int_equal(jg_world_bodies(world, jellies, 2), 2);
  return jellies[0];
}

static void press_for(jg_world *world, double press, int ticks) {
  apply_setting(world, (jg_setting){"press", press});
  run_ticks(world, ticks);
}

// The least distance between two points of its outline that are over a metre apart along it. That
// is the gap between its arms, or its thickness; both are about 0.3 m as it is made.
static double narrowest(const jg_world *world) {
  jg_polygon ring = ring_now(world, the_u(world), 0);
  static double along[JG_MAX_POINTS + 1];
  for (int k = 0; k < ring.count; k++) {
    jg_vec edge = vec_sub(ring.vertices[(k + 1) % ring.count], ring.vertices[k]);
    along[k + 1] = along[k] + vec_length(edge);
  }
  double least = INFINITY;
  for (int i = 0; i < ring.count; i++) {
    for (int k = 0; k < i; k++) {
      if (along[i] - along[k] < 1 || along[i] - along[k] > along[ring.count] - 1) continue;
      least = lesser(least, vec_length(vec_sub(ring.vertices[i], ring.vertices[k])));
    }
  }
  return least;
}

static void the_u_opens_again_after_each_press(void **state) {
  (void)state;
  jg_world *world = open_scene("squeeze", NULL, 0);
  for (int round = 0; round < 2; round++) {
    press_for(world, 0, 90);
    press_for(world, 100, 120);
    assert_at_least(reading(world, "selfContacts"), 1);
  }
  press_for(world, 0, 240);
  double gap = narrowest(world), contacts = reading(world, "selfContacts");
  int crossings = count_crossings(world);
  print_message("a gap of %.3f m, %g contacts with itself, %d crossings\n", gap, contacts,
                crossings);
  jg_world_free(world);
  assert_int_equal(crossings, 0);
  assert_near(contacts, 0, 0);
  assert_at_least(gap, 0.15);
}

static void drag_roughly(jg_world *world, uint64_t *seed) {
  jg_polygon ring = ring_now(world, the_u(world), 0);
  assert_true(grab_at(world, ring.vertices[(int)(jg_random(seed) * ring.count)]));
  for (int stroke = 0; stroke < 6; stroke++) {
    double x = random_between(seed, -0.06, 2.34);
    drag_to(world, vec(x, random_between(seed, -0.07, 1.55)));
    run_ticks(world, (int)random_between(seed, 5, 20));
  }
  jg_world_release(world);
}

// It may end on its side, where one arm can lie on the other, so it is judged without weight.
static void the_u_opens_again_after_a_rough_drag(void **state) {
  (void)state;
  int faults = 0, tried = 0;
  EACH_SEED(trial, 3, 40) {
    uint64_t seed = 900 + (uint64_t)trial;
    jg_world *world = open_scene("squeeze", NULL, 0);
    run_for(world, 1);
    drag_roughly(world, &seed);
    press_for(world, 0, 120);
    apply_setting(world, (jg_setting){"gravity", 0});
    run_for(world, 2);
    if (is_tangled(world) || reading(world, "selfContacts") > 0) {
      print_error("seed %d: a gap of %.3f m, %g contacts with itself, %d crossings\n", trial,
                  narrowest(world), reading(world, "selfContacts"), count_crossings(world));
      faults++;
    }
    tried++;
    jg_world_free(world);
  }
  print_message("%d of %d stay shut or tangled\n", faults, tried);
  assert_int_equal(faults, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_thin_arm_thrown_on_a_spike_is_not_impaled),
      cmocka_unit_test(a_thin_arm_rammed_by_a_heavy_disc_is_not_impaled),
      cmocka_unit_test(the_u_opens_again_after_each_press),
      cmocka_unit_test(the_u_opens_again_after_a_rough_drag),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
