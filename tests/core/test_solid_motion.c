// Solids that fly, roll, slide, tip and bounce, against closed forms.
#include "stones.h"

static double angular_momentum(const jg_world *world, jg_body body) {
  jg_body_state it = stone_state(world, body);
  return it.inertia * it.spin + it.mass * vec_cross(it.centre, it.velocity);
}

static void a_thrown_plank_keeps_its_momenta_and_its_energy(void **state) {
  (void)state;
  EACH_NUMBER (spin, 0.3, 2.1, 14.7, 102.9, 720.3) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_body plank = add_stone(world, slab(2, 0.1), (jg_placement){1, 2, 0.4, 3, -1, spin});
    double energy = reading(world, "energy"), turning = angular_momentum(world, plank);
    run_for(world, 60);
    assert_near(reading(world, "momentumX"), 6, 1e-4);
    assert_near(reading(world, "momentumY"), -2, 1e-4);
    assert_near(reading(world, "energy") / energy, 1, 1e-4);
    assert_near(angular_momentum(world, plank) / turning, 1, 1e-4);
    assert_near(remainder(stone_state(world, plank).angle - 0.4 - 60 * spin, 2 * JG_PI), 0,
                1e-4 * spin);
    jg_world_free(world);
  }
}

static void a_solid_falls_along_the_true_parabola(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_solid_def light = {.gravity_scale = {true, 0.5}};
  jg_body stone = add_stone(world, slab(1, 1), (jg_placement){.vx = 2, .vy = 10});
  jg_body other = add_stone_with(world, slab(1, 1), light, (jg_placement){-9, .vy = 10});
  run_for(world, 2);
  assert_near(stone_state(world, stone).centre.y, 20 - 2 * GRAVITY, 1e-3);
  assert_near(stone_state(world, stone).velocity.y, 10 - 2 * GRAVITY, 1e-3);
  assert_near(stone_state(world, other).centre.y, 20 - GRAVITY, 1e-3);
  jg_world_free(world);
}

// ---- Slopes, which fall to the left through the origin ----

static jg_world *on_slope(double angle, double friction, jg_solid_part part, double height,
                          jg_body *body) {
  jg_world_def def = jg_default_world();
  def.friction = friction;
  jg_world *world = make_world(def);
  jg_vec up = vec_scale(jg_direction(angle), 40);
  add_polygon(world, (jg_vec[]){{-up.x, -up.y}, {up.x, -up.y}, {up.x, up.y}}, 3);
  *body = add_stone(world, part, (jg_placement){-height * sin(angle), height * cos(angle), angle});
  return world;
}

static void discs_and_rings_roll_by_their_inertia(void **state) {
  (void)state;
  double angle = JG_PI / 9;
  EACH_NUMBER (r, 0.02, 0.08, 0.32, 1.28) {
    EACH_NUMBER (bore, 0, 0.45, 0.9) {
      jg_body body;
      jg_world *world = on_slope(angle, 0.3, wheel(r, bore * r), r, &body);
      run_for(world, 3);
      jg_body_state it = stone_state(world, body);
      double expected = GRAVITY * sin(angle) / (1 + (1 + bore * bore) / 2);
      assert_near(vec_length(it.velocity) / 3 / expected, 1, 0.002);
      assert_near(it.spin * r / vec_length(it.velocity), 1, 0.002);
      jg_world_free(world);
    }
  }
}

static void a_box_holds_or_slides_by_coulombs_law(void **state) {
  (void)state;
  EACH_NUMBER (mu, 0.1, 0.3, 0.5, 0.7, 0.9) {
    EACH_NUMBER (side, 0.05, 0.25, 1.25) {
      jg_body body;
      jg_world *world = on_slope(atan(0.98 * mu), mu, slab(2 * side, side), side / 2, &body);
      jg_vec start = stone_state(world, body).centre;
      run_for(world, 3);
      assert_at_most(vec_length(vec_sub(stone_state(world, body).centre, start)), 0.01 * side);
      assert_true(stone_state(world, body).asleep);
      jg_world_free(world);

      double angle = atan(mu) + 0.1;
      world = on_slope(angle, mu, slab(2 * side, side), side / 2, &body);
      run_for(world, 3);
      double expected = GRAVITY * (sin(angle) - mu * cos(angle));
      assert_near(vec_length(stone_state(world, body).velocity) / 3 / expected, 1, 0.005);
      jg_world_free(world);
    }
  }
}

// The floor tilts smoothly, for 12 s, to that share of the tipping angle.
static bool tips(double width, double height, double share) {
  jg_world_def def = jg_default_world();
  def.friction = 2;
  jg_world *world = make_world(def);
  jg_obstacle floor;
  jg_world_add_obstacle(world, &(jg_polygon){(jg_vec[]){{-5, -0.2}, {5, -0.2}, {5, 0}, {-5, 0}}, 4},
                        &floor, NULL);
  jg_body box = add_stone(world, slab(width, height), (jg_placement){0, height / 2});
  double angle = 0, most = share * atan(width / height);
  for (int tick = 0; tick < 900; tick++) {
    angle = most * (1 - cos(JG_PI * lesser(tick / 720.0, 1))) / 2;
    jg_world_move_obstacle(world, floor, &(jg_pose){.angle = angle}, NULL);
    run_ticks(world, 1);
  }
  bool tipped = fabs(stone_state(world, box).angle - angle) > 0.1;
  jg_world_free(world);
  return tipped;
}

static void a_tall_box_tips_when_its_centre_passes_its_corner(void **state) {
  (void)state;
  const jg_vec boxes[] = {{0.2, 1}, {0.5, 1}, {0.05, 0.15}, {0.2, 2}};
  for (int k = 0; k < 4; k++) {
    assert_false(tips(boxes[k].x, boxes[k].y, 0.98));
    assert_true(tips(boxes[k].x, boxes[k].y, 1.02));
  }
}

// A ball of radius r rolls in a bore of R with ω² = g / (1.5 (R - r)).
static void a_ball_swings_in_a_bore_as_on_a_true_circle(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_stone_with(world, wheel(1.2, 1), (jg_solid_def){.pinned = true}, (jg_placement){0});
  jg_body ball = add_stone(world, wheel(0.2, 0), (jg_placement){0.8 * sin(0.1), -0.8 * cos(0.1)});
  double period = 2 * JG_PI * sqrt(1.5 * 0.8 / GRAVITY) * (1 + 0.01 / 16);
  run_for(world, 5.25 * period);
  double lag = stone_state(world, ball).centre.x / 0.08 / (2 * JG_PI) * period;
  assert_near(lag, 5.25 * period - jg_world_time(world), 0.002 * 5.25 * period);
  assert_near(-stone_state(world, ball).velocity.x / (0.08 * 2 * JG_PI / period), 1, 0.03);
  jg_world_free(world);
}

// ---- Blows ----

static void a_ball_bounces_by_its_restitution(void **state) {
  (void)state;
  for (floor_kind kind = 0; kind < FLOOR_KINDS; kind++) {
    for (int k = 0; k < 6; k++) {
      double e = floor(k / 2.0) / 2, top = 0;
      jg_world *world = floored(jg_default_world(), kind, 5);
      jg_body ball =
          add_stone_with(world, k % 2 ? slab(0.2, 0.2) : wheel(0.1, 0),
                         (jg_solid_def){.surface = {false, true, 0, e}}, (jg_placement){0, 2.1});
      run_for(world, 0.66);
      for (int tick = 0; tick < 60; tick++) {
        jg_body_state it = stone_state(world, ball);
        top = greater(top, it.centre.y - 0.1 + it.velocity.y * it.velocity.y / (2 * GRAVITY));
        run_ticks(world, 1);
      }
      assert_near(top, 2 * e * e, 0.005);
      run_for(world, 5);
      assert_int_equal(stone_state(world, ball).asleep, e < 1);
      jg_world_free(world);
    }
  }
}

static void a_blow_runs_through_a_row_of_elastic_balls(void **state) {
  (void)state;
  jg_world_def def = weightless(JG_AUTO_SOLVER);
  def.restitution = 1;
  jg_world *world = make_world(def);
  jg_body balls[5];
  for (int k = 0; k < 5; k++)
    balls[k] = add_stone(world, wheel(0.1, 0), (jg_placement){k ? 0.2 * k : -0.5, .vx = k ? 0 : 2});
  run_for(world, 1);
  for (int k = 0; k < 5; k++)
    assert_near(stone_state(world, balls[k]).velocity.x, k == 4 ? 2 : 0, 0.002);
  jg_world_free(world);
}

static jg_solid_part any_part(uint64_t *seed, jg_vec *room) {
  double size = random_between(seed, 0.15, 0.5);
  switch ((int)random_between(seed, 0, 5)) {
  case 0: return slab(2 * size, random_between(seed, 0.05, 0.5));
  case 1: return wheel(size, 0);
  case 2: return wheel(size, 0.7 * size);
  case 3: return ell(room, 1.5 * size);
  default: return regular(room, (int)random_between(seed, 3, 9), size);
  }
}

// Half of them are against a disc that rolls. A push-out moves a side and leaves its velocity,
// which costs a little angular momentum.
static void collisions_keep_both_momenta_and_gain_no_energy(void **state) {
  (void)state;
  for (int n = 0; n < case_count(120, 3000); n++) {
    uint64_t seed = 7919U * (uint64_t)n + 1;
    jg_world_def def = weightless(JG_AUTO_SOLVER);
    def.friction = n % 3 ? 0.5 : 0;
    def.restitution = n % 5 < 2 ? n % 5 : 0;
    jg_world *world = make_world(def);
    jg_vec room[8];
    jg_body bodies[2];
    for (int k = 0; k < 2 - n % 2; k++) {
      jg_solid_def solid = {.density = random_between(&seed, 2, 50)};
      bodies[k] = add_stone_with(world, any_part(&seed, room), solid,
                                 (jg_placement){2 * k - 1, 0, random_between(&seed, 0, 6),
                                                (1 - 2 * k) * 3, 0, random_between(&seed, -4, 4)});
    }
    if (n % 2) add_particle(world, (jg_particle_def){1, 0.05, -3, .radius = 0.2, .rolls = true});
    double sums[2][3];
    for (int turn = 0; turn < 2; turn++) {
      run_ticks(world, 60 * turn);
      sums[turn][0] = reading(world, "momentumX");
      sums[turn][1] = reading(world, "energy");
      float spin = 0;
      jg_world_spins(world, &spin, 1);
      sums[turn][2] = angular_momentum(world, bodies[0]) +
                      (n % 2 ? vec_cross(place(world, 0), velocity(world, 0)) + 0.02 * spin
                             : angular_momentum(world, bodies[1]));
    }
    double scale =
        3 * (stone_state(world, bodies[0]).mass + (n % 2 ? 1 : stone_state(world, bodies[1]).mass));
    assert_at_least(fabs(stone_state(world, bodies[0]).velocity.x - 3), 1e-3);
    assert_near(sums[1][0], sums[0][0], 1e-4 * scale);
    assert_near(sums[1][2], sums[0][2], 5e-3 * scale);
    assert_between(sums[1][1] / sums[0][1], def.restitution == 1 && def.friction == 0 ? 0.99 : 0,
                   1.01);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_thrown_plank_keeps_its_momenta_and_its_energy),
      cmocka_unit_test(a_solid_falls_along_the_true_parabola),
      cmocka_unit_test(discs_and_rings_roll_by_their_inertia),
      cmocka_unit_test(a_box_holds_or_slides_by_coulombs_law),
      cmocka_unit_test(a_tall_box_tips_when_its_centre_passes_its_corner),
      cmocka_unit_test(a_ball_swings_in_a_bore_as_on_a_true_circle),
      cmocka_unit_test(a_ball_bounces_by_its_restitution),
      cmocka_unit_test(a_blow_runs_through_a_row_of_elastic_balls),
      cmocka_unit_test(collisions_keep_both_momenta_and_gain_no_energy),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
