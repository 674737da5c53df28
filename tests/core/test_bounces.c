// Bounces, against the conservation laws.
#include "worlds.h"

static jg_world_def elastic(jg_solver solver) {
  jg_world_def def = weightless(solver);
  def.restitution = 1;
  return def;
}

static jg_vec momentum(const jg_world *world) {
  return vec(reading(world, "momentumX"), reading(world, "momentumY"));
}

// b is aimed to touch a after a few ticks, at any speed from 1 mm/s to 100 m/s and any angle.
static void random_elastic_collisions_follow_the_formula(void **state) {
  (void)state;
  uint64_t seed = 3;
  double worst_energy = 0, worst_momentum = 0;
  for (int trial = 0; trial < 1000; trial++) {
    double m_a = exp(random_between(&seed, -3, 3)), m_b = exp(random_between(&seed, -3, 3));
    double r_a = random_between(&seed, 0.05, 0.5), r_b = random_between(&seed, 0.05, 0.5);
    double speed = pow(10, random_between(&seed, -3, 2));
    jg_vec normal = jg_direction(random_between(&seed, 0, 7));
    jg_vec heading = vec_rotate(normal, jg_direction(random_between(&seed, -1.55, 1.55)));
    jg_vec v_a = vec_scale(jg_direction(random_between(&seed, 0, 7)), speed / 2);
    jg_vec v_b = vec_move(v_a, heading, -speed);
    jg_vec b =
        vec_move(vec_scale(normal, r_a + r_b), heading, speed * random_between(&seed, 0, 0.1));

    jg_world *world = make_world(elastic((jg_solver)(trial / 4 % 8)));
    add_particle(world, (jg_particle_def){0, 0, v_a.x, v_a.y, m_a, r_a});
    add_particle(world, (jg_particle_def){b.x, b.y, v_b.x, v_b.y, m_b, r_b});
    double energy = reading(world, "energy");
    jg_vec before = momentum(world);
    run_ticks(world, 12);

    double scale = m_a * vec_length(v_a) + m_b * vec_length(v_b);
    worst_energy = greater(worst_energy, fabs(reading(world, "energy") / energy - 1));
    worst_momentum = greater(worst_momentum, vec_length(vec_sub(momentum(world), before)) / scale);
    double change = 2 * m_b / (m_a + m_b) * vec_dot(vec_sub(v_b, v_a), normal);
    jg_vec miss = vec_sub(velocity(world, 0), vec_move(v_a, normal, change));
    assert_at_most(vec_length(miss) / speed, 1e-3);
    jg_world_free(world);
  }
  print_message("worst change: energy %.2g, momentum %.2g\n", worst_energy, worst_momentum);
  assert_at_most(worst_energy, 1e-5);
  assert_at_most(worst_momentum, 1e-5);
}

static void restitution_scales_the_parting_speed(void **state) {
  (void)state;
  const double restitutions[] = {0, 0.3, 0.8};
  EACH_SOLVER(solver) {
    for (int k = 0; k < 3; k++) {
      jg_world_def def = weightless(solver);
      def.restitution = restitutions[k];
      jg_world *world = make_world(def);
      add_particle(world, (jg_particle_def){.vx = 2, .mass = 3, .radius = 0.2});
      add_particle(world, (jg_particle_def){.x = 1.013, .vx = -1, .radius = 0.1});
      run_for(world, 1);
      assert_near(velocity(world, 1).x - velocity(world, 0).x, 3 * restitutions[k], 1e-3);
      assert_near(momentum(world).x, 5, 1e-3);
      jg_world_free(world);
    }
  }
}

static void newtons_cradle_passes_the_speed_along(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    for (int touching = 0; touching < 2; touching++) {
      jg_world *world = make_world(elastic(solver));
      for (int i = 0; i < 5; i++) {
        add_particle(world,
                     (jg_particle_def){i * (touching ? 0.5 : 0.51), 0, i ? 0 : 2, .radius = 0.25});
      }
      run_for(world, 1);
      for (int i = 0; i < 5; i++) assert_near(velocity(world, i).x, i == 4 ? 2 : 0, 1e-5);
      jg_world_free(world);
    }
  }
}

// The apex is found from the energy, since no tick need fall on it.
static void a_ball_keeps_its_height_for_a_hundred_bounces(void **state) {
  (void)state;
  for (jg_solver solver = JG_SYMPLECTIC_EULER; solver <= JG_AUTO_SOLVER; solver++) {
    jg_world_def def = elastic(solver);
    def.gravity = 9.81;
    jg_world *world = make_world(solver % 2 ? def : walled(def, (jg_box){-1, -0.1, 1, 9}));
    if (solver % 2) add_block(world, (jg_box){-1, -1, 1, -0.1});
    add_particle(world, (jg_particle_def){.y = 5, .radius = 0.1});
    for (int bounces = 0; bounces < 100;) {
      double before = velocity(world, 0).y;
      run_ticks(world, 1);
      bounces += before < 0 && velocity(world, 0).y > 0;
      assert_at_most(jg_world_time(world), 210);
    }
    double apex = 0;
    for (int tick = 0; tick < 100; tick++) {
      run_ticks(world, 1);
      apex = greater(apex, place(world, 0).y);
    }
    assert_near(apex, 5, 0.05);
    jg_world_free(world);
  }
}

static void a_fast_disc_never_passes_a_thin_obstacle(void **state) {
  (void)state;
  uint64_t seed = 5;
  for (int trial = 0; trial < 280; trial++) {
    jg_world_def def = weightless((jg_solver)(trial / 4 % 8));
    def.restitution = trial % 2;
    def.substeps = trial % 4 < 2 ? JG_AUTO : 1;
    jg_world *world = make_world(def);
    add_block(world, (jg_box){1, -500, 1.04, 500});
    double speed = trial < 140 ? 30 : 1000;
    add_particle(world, (jg_particle_def){random_between(&seed, -0.5, 0.9), 0, speed,
                                          random_between(&seed, -9, 9), .radius = 0.02});
    for (int tick = 0; tick < 10; tick++) {
      run_ticks(world, 1);
      assert_at_most(place(world, 0).x, 0.98 + 1e-5);
    }
    assert_near(velocity(world, 0).x / speed, -def.restitution, 1e-4);
    jg_world_free(world);
  }
}

static void a_fast_disc_never_passes_another(void **state) {
  (void)state;
  for (int e = 0; e < 2; e++) {
    jg_world_def def = weightless(JG_AUTO_SOLVER);
    def.restitution = e;
    jg_world *world = make_world(def);
    add_particle(world, (jg_particle_def){.vx = 200, .radius = 0.02});
    add_particle(world, (jg_particle_def){.x = 1, .radius = 0.02});
    add_particle(world, (jg_particle_def){.x = 1.1, .radius = 0.02});
    run_ticks(world, 3);
    assert_at_least(place(world, 1).x - place(world, 0).x, 0.039);
    assert_at_least(place(world, 2).x - place(world, 1).x, 0.039);
    assert_near(momentum(world).x, 200, 0.01);
    jg_world_free(world);
  }
}

static void a_disc_bounces_off_a_corner_along_the_line_to_its_centre(void **state) {
  (void)state;
  jg_world *world = make_world(elastic(JG_AUTO_SOLVER));
  add_block(world, (jg_box){1, -1, 2, 0});
  add_particle(world, (jg_particle_def){.y = 0.2 * sqrt(0.5), .vx = 3, .radius = 0.2});
  run_for(world, 1);
  assert_near(velocity(world, 0).x, 0, 1e-4);
  assert_near(velocity(world, 0).y, 3, 1e-4);
  jg_world_free(world);
}

static void friction_takes_its_share_of_a_bounce(void **state) {
  (void)state;
  jg_world_def def = walled(elastic(JG_AUTO_SOLVER), (jg_box){-99, 0, 99, 99});
  def.restitution = 0.5;
  def.friction = 0.2;
  jg_world *world = make_world(def);
  add_particle(world, (jg_particle_def){0, 1, 5, -2, .radius = 0.1});
  run_for(world, 1);
  assert_near(velocity(world, 0).y, 1, 1e-5);
  assert_near(velocity(world, 0).x, 5 - 0.2 * 3, 1e-5);
  jg_world_free(world);
}

static void a_box_of_discs_and_pegs_keeps_its_energy(void **state) {
  (void)state;
  EACH_SOLVER(solver) {
    uint64_t seed = 9;
    jg_world *world = make_world(walled(elastic(solver), (jg_box){0, 0, 3, 3}));
    add_polygon(world, (jg_vec[]){{1, 2.3}, {2, 2.4}, {1.5, 2.7}}, 3);
    add_particle(world, (jg_particle_def){0.5, 2.5, .radius = 0.2, .pinned = true});
    for (int i = 0; i < 100; i++) {
      int row = i / 10;
      jg_vec v = vec_scale(jg_direction(random_between(&seed, 0, 7)), 3);
      add_particle(world, (jg_particle_def){0.2 + 0.25 * (i % 10), 0.2 + 0.2 * row, v.x, v.y,
                                            1 + i % 3, 0.05 + 0.02 * (i % 3)});
    }
    double energy = reading(world, "energy");
    run_for(world, 5);
    assert_near(reading(world, "energy") / energy, 1, 1e-4);
    jg_world_free(world);
  }
}

// A glancing blow, in free fall and without gravity.
static void restitution_has_no_jump_at_zero(void **state) {
  (void)state;
  const double restitutions[] = {0, 1e-9, 1e-3, 0.02, 0.08};
  for (int k = 0; k < 10; k++) {
    jg_world_def def = weightless(JG_AUTO_SOLVER);
    def.gravity = k % 2 * 9.81;
    def.restitution = restitutions[k / 2];
    jg_world *world = make_world(def);
    add_particle(world, (jg_particle_def){.vx = 2, .radius = 0.25});
    add_particle(world, (jg_particle_def){1.013, 0.3, .radius = 0.25});
    run_for(world, 0.6);
    // The normal is (0.8, 0.6), and b takes half of (1 + e) times the closing speed of 1.6.
    assert_near(velocity(world, 1).x, (1 + def.restitution) * 0.8 * 0.8, k % 2 ? 0.008 : 1e-4);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_elastic_collisions_follow_the_formula),
      cmocka_unit_test(restitution_scales_the_parting_speed),
      cmocka_unit_test(newtons_cradle_passes_the_speed_along),
      cmocka_unit_test(a_ball_keeps_its_height_for_a_hundred_bounces),
      cmocka_unit_test(a_fast_disc_never_passes_a_thin_obstacle),
      cmocka_unit_test(a_fast_disc_never_passes_another),
      cmocka_unit_test(a_disc_bounces_off_a_corner_along_the_line_to_its_centre),
      cmocka_unit_test(friction_takes_its_share_of_a_bounce),
      cmocka_unit_test(a_box_of_discs_and_pegs_keeps_its_energy),
      cmocka_unit_test(restitution_has_no_jump_at_zero),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
