// Discs that lie, slide and crowd.
#include "threads.h"

#include <stdlib.h>

static const double RADIUS = 0.05;

// Staggered rows, dropped from just above each other.
static jg_world *pile(jg_world_def def, int columns, int count) {
  double half_width = 0.055 * columns + 0.5;
  jg_world *world = make_world(walled(def, (jg_box){-half_width, 0, half_width, 40}));
  for (int i = 0; i < count; i++) {
    int row = i / columns;
    double x = (i % columns - (columns - 1) / 2.0) * 0.11 + row % 2 * 0.03;
    add_particle(world, (jg_particle_def){x, 0.1 + row * 0.11, .radius = RADIUS});
  }
  return world;
}

typedef struct pile_quality {
  double mean_overlap, max_overlap; // as shares of a diameter, over the pairs that overlap
  double rms_speed;                 // from the positions, over one more tick
  int lost;
} pile_quality;

static pile_quality judge(jg_world *world, int count) {
  pile_quality is = {0};
  jg_box walls = jg_part(world, 0)->options.bounds;
  jg_vec *at = malloc((size_t)count * sizeof *at);
  for (int i = 0; i < count; i++) at[i] = place(world, i);
  run_ticks(world, 1);
  int overlaps = 0;
  for (int i = 0; i < count; i++) {
    jg_vec step = vec_sub(place(world, i), at[i]);
    is.rms_speed += vec_dot(step, step);
    at[i] = place(world, i);
    is.lost += !boxes_meet(box_around(at[i]), box_widened(walls, 1e-5 - RADIUS));
    for (int j = 0; j < i; j++) {
      double overlap = 1 - vec_length(vec_sub(at[i], at[j])) / (2 * RADIUS);
      if (overlap <= 0) continue;
      overlaps++;
      is.mean_overlap += overlap;
      is.max_overlap = greater(is.max_overlap, overlap);
    }
  }
  free(at);
  is.mean_overlap /= greater(overlaps, 1);
  is.rms_speed = 60 * sqrt(is.rms_speed / count);
  return is;
}

static void a_pile_of_4000_is_tight_and_still(void **state) {
  (void)state;
  jg_world *world = pile(jg_default_world(), 100, 4000);
  run_ticks(world, 299);
  pile_quality is = judge(world, 4000);
  print_message("overlap %.2f%%, at most %.2f%%; RMS speed %.2g m/s\n", 100 * is.mean_overlap,
                100 * is.max_overlap, is.rms_speed);
  assert_int_equal(is.lost, 0);
  assert_at_most(is.mean_overlap, 0.017);
  assert_at_most(is.max_overlap, 0.093);
  assert_at_most(is.rms_speed, 0.01);
  jg_world_free(world);
}

static void no_wave_runs_on_through_a_wide_even_pile(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){-42, 0, 42, 40}));
  for (int row = 0; row < 12; row++) {
    for (int column = 0; column < 700; column++) {
      double x = (column - 349.5) * 0.11 + row % 2 * 0.03;
      add_particle(world, (jg_particle_def){x, 0.1 + row * 0.11, .radius = RADIUS});
    }
  }
  run_for(world, 3);
  assert_at_most(top_speed(world), 0.005);
  jg_world_free(world);
}

static void a_pile_comes_to_rest_under_every_solver(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    for (int bouncy = 0; bouncy < 2; bouncy++) {
      jg_world_def def = jg_default_world();
      def.solver = solver;
      def.restitution = 0.5 * bouncy;
      jg_world *world = pile(def, 10, 150);
      run_for(world, 6);
      pile_quality is = judge(world, 150);
      assert_int_equal(is.lost, 0);
      assert_at_most(is.max_overlap, 0.03);
      assert_at_most(is.rms_speed, 0.01);
      jg_world_free(world);
    }
  }
}

static void a_sliding_disc_stops_where_coulomb_says(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    for (int on_wall = 0; on_wall < 2; on_wall++) {
      jg_world_def def = jg_default_world();
      def.solver = solver;
      jg_world *world = make_world(on_wall ? walled(def, (jg_box){-1, 0, 9, 9}) : def);
      if (!on_wall) add_block(world, (jg_box){-1, -1, 9, 0});
      add_particle(world, (jg_particle_def){0, 0.1, 3, .radius = 0.1});
      run_for(world, 3);
      assert_near(place(world, 0).x, 3 * 3 / (2 * 0.3 * 9.81), 0.02);
      assert_near(place(world, 0).y, 0.1, 1e-4);
      jg_world_free(world);
    }
  }
}

static double slide_down(double slope) {
  jg_world *world = make_world(jg_default_world());
  add_polygon(world, (jg_vec[]){{-9, -9 * slope}, {9, 9 * slope}, {9, -9 * slope}}, 3);
  jg_vec start = vec_scale(vec_unit(vec(-slope, 1)), 0.1);
  add_particle(world, (jg_particle_def){start.x, start.y, .radius = 0.1});
  run_for(world, 2);
  double distance = vec_length(vec_sub(place(world, 0), start));
  jg_world_free(world);
  return distance;
}

static void a_disc_holds_on_a_slope_up_to_the_friction_angle(void **state) {
  (void)state;
  assert_at_most(slide_down(0.28), 1e-4);
  assert_near(slide_down(0.5), 9.81 * (0.5 - 0.3) / sqrt(1.25) * 2, 0.02);
}

static void a_disc_rests_in_a_wedge(void **state) {
  (void)state;
  for (int with_wall = 0; with_wall < 2; with_wall++) {
    jg_world_def def = jg_default_world();
    def.friction = 0;
    jg_world *world = make_world(with_wall ? walled(def, (jg_box){0, -9, 9, 9}) : def);
    if (!with_wall) add_block(world, (jg_box){-1, -1, 0, 3});
    add_polygon(world, (jg_vec[]){{0, 0}, {0.5, 2}, {0.52, 2}, {0.02, 0}}, 4);
    add_particle(world, (jg_particle_def){0.2, 3, .radius = 0.1});
    run_for(world, 4);
    assert_near(place(world, 0).x, 0.1, 0.002);
    assert_near(place(world, 0).y, 0.1 / tan(atan(0.25) / 2), 0.02);
    assert_at_most(top_speed(world), 0.01);
    jg_world_free(world);
  }
}

static void a_held_disc_follows_the_pointer_and_stops_at_the_wall(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world_def def = walled(jg_default_world(), (jg_box){-2, 0, 2, 4});
    def.solver = solver;
    jg_world *world = make_world(def);
    add_particle(world, (jg_particle_def){0, 1, .radius = 0.2});
    assert_false(grab_at(world, vec(1, 1)));
    assert_true(grab_at(world, vec(0.1, 1)));
    drag_to(world, vec(1, 3));
    run_for(world, 1);
    assert_at_most(vec_length(vec_sub(place(world, 0), vec(1, 3))), 0.01);
    drag_to(world, vec(50, 3));
    run_for(world, 1);
    assert_near(place(world, 0).x, 1.8, 1e-3);
    assert_at_most(top_speed(world), 0.05);
    jg_world_release(world);
    run_for(world, 2);
    assert_near(place(world, 0).y, 0.2, 1e-4);
    jg_world_free(world);
  }
}

static void a_heavy_disc_lies_on_small_ones(void **state) {
  (void)state;
  jg_world *world = pile(jg_default_world(), 10, 100);
  int boulder = add_particle(world, (jg_particle_def){0, 2.5, .mass = 64, .radius = 0.4});
  run_for(world, 6);
  for (int i = 0; i < boulder; i++) {
    assert_at_least(vec_length(vec_sub(place(world, i), place(world, boulder))), 0.44);
  }
  assert_at_most(top_speed(world), 0.02);
  assert_int_equal(reading(world, "crowded"), 0);
  jg_world_free(world);
}

static void discs_made_at_one_point_part_gently(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  for (int i = 0; i < 5; i++) add_particle(world, (jg_particle_def){3, 3, .radius = 0.1});
  run_for(world, 2);
  for (int i = 1; i < 5; i++) {
    assert_at_least(vec_length(vec_sub(place(world, i), place(world, i - 1))), 0.199);
  }
  assert_at_most(top_speed(world), 2);
  jg_world_free(world);
}

static void an_overfull_box_says_so_and_loses_nothing(void **state) {
  (void)state;
  for (int e = 0; e < 2; e++) {
    uint64_t seed = 2;
    jg_world_def def = walled(jg_default_world(), (jg_box){0, 0, 0.5, 0.5});
    def.restitution = e;
    jg_world *world = make_world(def);
    for (int i = 0; i < 600; i++) {
      jg_vec at = {random_between(&seed, 0, 0.5), random_between(&seed, 0, 0.5)};
      add_particle(world, (jg_particle_def){at.x, at.y, .radius = RADIUS});
    }
    run_ticks(world, 5);
    assert_int_equal(judge(world, 600).lost, 0);
    assert_int_equal(reading(world, "crowded"), 1);
    assert_false(jg_world_diverged(world));
    jg_world_free(world);
  }
}

static void a_pile_does_not_feel_its_contacts_being_listed_again(void **state) {
  (void)state;
  jg_world *world = pile(jg_default_world(), 10, 300);
  run_for(world, 8);
  for (int tick = 0; tick < 5; tick++) {
    apply_setting(world, (jg_setting){"friction", 0.3});
    run_ticks(world, 1);
    assert_at_most(top_speed(world), 0.005);
  }
  jg_world_free(world);
}

static void a_resting_disc_shows_no_speed_under_any_solver(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    jg_world_def def = walled(jg_default_world(), (jg_box){-1, 0, 1, 1});
    def.solver = solver;
    jg_world *world = make_world(def);
    add_particle(world, (jg_particle_def){0, 0.2, .radius = 0.1});
    run_for(world, 1);
    assert_at_most(top_speed(world), 1e-4);
    jg_world_free(world);
  }
}

static void a_load_on_a_light_rope_does_not_creep_down_a_slope(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_polygon(world, (jg_vec[]){{-9, -1.8}, {9, -1.8}, {9, 1.8}}, 3);
  jg_rope_def rope = rope_between(vec(-0.5, -0.079), vec(0.5, 0.121), 10);
  rope.pin = JG_ROPE_PIN_NONE;
  add_rope(world, rope);
  int load = add_particle(world, (jg_particle_def){0.02, 0.13, .mass = 3, .radius = 0.1});
  run_for(world, 2);
  jg_vec settled = place(world, load);
  run_for(world, 5);
  assert_at_most(vec_length(vec_sub(place(world, load), settled)), 1e-4);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pile_of_4000_is_tight_and_still),
      cmocka_unit_test(no_wave_runs_on_through_a_wide_even_pile),
      cmocka_unit_test(a_pile_comes_to_rest_under_every_solver),
      cmocka_unit_test(a_sliding_disc_stops_where_coulomb_says),
      cmocka_unit_test(a_disc_holds_on_a_slope_up_to_the_friction_angle),
      cmocka_unit_test(a_disc_rests_in_a_wedge),
      cmocka_unit_test(a_held_disc_follows_the_pointer_and_stops_at_the_wall),
      cmocka_unit_test(a_heavy_disc_lies_on_small_ones),
      cmocka_unit_test(discs_made_at_one_point_part_gently),
      cmocka_unit_test(an_overfull_box_says_so_and_loses_nothing),
      cmocka_unit_test(a_pile_does_not_feel_its_contacts_being_listed_again),
      cmocka_unit_test(a_resting_disc_shows_no_speed_under_any_solver),
      cmocka_unit_test(a_load_on_a_light_rope_does_not_creep_down_a_slope),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
