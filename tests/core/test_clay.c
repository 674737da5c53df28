// The law of clay: what yields, what is kept, and what it costs.
#include "dented.h"

#include "bodies/clay.h"

static bool sleeps(const jg_world *world) { return reading(world, "awake") == 0; }

// ---- A bar ----

static void hold(jg_world *world, int particle, jg_vec at, bool pinned) {
  jg_particle_state it;
  assert_int_equal(jg_world_get_particle(world, particle, &it, NULL), JG_OK);
  it.x = at.x;
  it.y = at.y;
  it.pinned = pinned;
  assert_int_equal(jg_world_set_particle(world, particle, &it, NULL), JG_OK);
}

// Draws the nodes within a hair of its ends apart, and lets go. Returns the share that it keeps.
static double keeps_of_stretch(jg_jelly_def def, double length, double strain) {
  enum { MOST = 32, PULLING = 90, HOLDING = 30 };
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  add_jelly(world, def);
  double area = body_measures(world, 0).area;
  int ends[MOST], count = 0;
  jg_vec starts[MOST];
  for (int i = 0; i < jg_node_count(first_mesh(world)); i++) {
    if (fabs(place(world, i).x) < 0.499 * length) continue;
    starts[count] = place(world, i);
    ends[count++] = i;
  }
  for (int tick = 0; tick <= PULLING + HOLDING; tick++) {
    double stretch = 1 + strain * fmin((double)tick / PULLING, 1);
    for (int k = 0; k < count; k++)
      hold(world, ends[k], vec(starts[k].x * stretch, starts[k].y), tick < PULLING + HOLDING);
    run_ticks(world, 1);
  }
  apply_setting(world, (jg_setting){"damping", 3});
  run_for(world, 5);
  double now = 0;
  for (int k = 0; k < count; k++) now += 2 * fabs(place(world, ends[k]).x) / count;
  assert_near(body_measures(world, 0).area / area, 1, 0.02);
  jg_world_free(world);
  return (now / length - 1) / strain;
}

// The largest has a viscosity to match. Without it, it rings, and yields again as it rebounds.
static void a_bar_returns_below_yield_and_keeps_the_rest(void **state) {
  (void)state;
  static const struct {
    double length, firmness, viscosity;
    int columns, rows; // of cells; with no rows, an outline
  } BARS[] = {{1, 1, 10, 10, 2},
              {0.2, 0.3, 10, 8, 1},
              {2, 10, 10, 16, 4},
              {4, 20, 100, 8, 4},
              {1, 2, 10, 12, 0}};
  EACH_CLAY_MODEL (model) {
    EACH_NUMBER (limit, 0.02, 0.05, 0.1) {
      for (size_t k = 0; k < sizeof BARS / sizeof *BARS; k++) {
        double length = BARS[k].length;
        jg_jelly_def def = square_jelly(-length / 2, 0, length, BARS[k].columns + 1);
        def.height = length / 5;
        def.rows = BARS[k].rows + 1;
        if (BARS[k].rows == 0) def = shaped_jelly(box_outline(length, length / 5), model);
        if (BARS[k].rows == 0) def.cell = length / BARS[k].columns;
        def.viscosity = BARS[k].viscosity;
        def = as_clay(def, model, BARS[k].firmness, limit);
        assert_near(keeps_of_stretch(def, length, 0.7 * limit), 0, 0.01);
        assert_near(keeps_of_stretch(def, length, 3 * limit), 2.0 / 3, 0.1 * 2 / 3);
      }
    }
  }
}

// ---- At rest ----

static jg_world *on_a_floor(double side, bool may_sleep) {
  jg_world_def def = walled(jg_default_world(), (jg_box){-2 * side, 0, 2 * side, 4 * side});
  def.never_sleeps = !may_sleep;
  return make_world(def);
}

// Its weight strains it by less than ρ g h / E, and twice that as it settles.
static void clay_below_yield_does_not_creep(void **state) {
  (void)state;
  EACH_CLAY_MODEL (model) {
    EACH_NUMBER (side, 0.2, 0.5, 2) {
      jg_world *world = on_a_floor(side, false);
      add_jelly(world, as_clay(square_jelly(-side / 2, 0, side, 5), model, 10 * side, 0.02));
      run_for(world, 10);
      double height = body_measures(world, 0).centre.y, width = width_of(world, 0);
      run_for(world, 60);
      assert_true(deepest_dent(world) == 0);
      assert_near(body_measures(world, 0).centre.y, height, 1e-4 * side);
      assert_near(width_of(world, 0), width, 1e-4 * side);
      jg_world_free(world);
    }
  }
}

static void clay_that_has_slumped_stops_and_sleeps(void **state) {
  (void)state;
  EACH_CLAY_MODEL (model) {
    for (int may_sleep = 0; may_sleep < 2; may_sleep++) {
      jg_world *world = on_a_floor(1, may_sleep);
      add_jelly(world, as_clay(square_jelly(-0.4, 0.5, 0.8, 7), model, 1, 0.02));
      run_for(world, 15);
      assert_at_least(width_of(world, 0), 0.88);
      assert_int_equal(sleeps(world), may_sleep);
      double height = body_measures(world, 0).centre.y;
      run_for(world, 45);
      assert_near(body_measures(world, 0).centre.y, height, 1e-4);
      jg_world_free(world);
    }
  }
}

// ---- Kneading ----

// For two seconds each: drags a node somewhere at random, and lets it fall.
static void knead_by_hand(jg_world *world, double side, uint64_t *seed) {
  for (int turn = 0; turn < 30; turn++) {
    jg_vec from = place(world, (int)random_between(seed, 0, jg_node_count(first_mesh(world))));
    jg_vec to = {side * random_between(seed, -1.5, 1.5), side * random_between(seed, 0, 1.5)};
    grab_at(world, from);
    for (int tick = 0; tick < 120; tick++) {
      drag_to(world, vec_move(from, vec_sub(to, from), fmin(tick / 40.0, 1)));
      if (tick == 90) jg_world_release(world);
      run_ticks(world, 1);
    }
  }
}

// Presses it to about half its size: from above, and then from both sides.
static void knead_in_a_press(jg_world *world, double side, uint64_t *seed) {
  add_block(world, (jg_box){-3 * side, 3 * side, 3 * side, 4 * side});
  add_block(world, (jg_box){-3 * side, -side, -1.9 * side, 5 * side});
  add_block(world, (jg_box){1.9 * side, -side, 3 * side, 5 * side});
  jg_obstacle plates[3];
  jg_world_obstacles(world, plates, 3);
  for (int turn = 0; turn < 30; turn++) {
    double gap = random_between(seed, 0.5, 0.7);
    for (int tick = 1; tick <= 120; tick++) {
      double way = side * sin(JG_PI * tick / 120), down = turn % 2 ? 0 : (3 - gap) * way;
      double in = turn % 2 ? (1.9 - gap / 2) * way : 0;
      const jg_pose poses[] = {{0, -down}, {in}, {-in}};
      for (int k = 0; k < 3; k++)
        assert_int_equal(jg_world_move_obstacle(world, plates[k], &poses[k], NULL), JG_OK);
      run_ticks(world, 1);
    }
  }
}

static void kneaded_clay_is_sound_and_no_dearer(void **state) {
  (void)state;
  uint64_t seed = 1;
  int cases = case_count(8, 96);
  double depth = 0;
  for (int n = 0; n < cases; n++) {
    jg_model model = n & 1 ? JG_MODEL_FEM : JG_MODEL_AREA;
    double side = random_between(&seed, 0.4, 1);
    jg_jelly_def def = square_jelly(-side / 2, 0, side, (int)random_between(&seed, 6, 10));
    if (n & 2) def = shaped_jelly(placed(circle_outline(side / 2, 40), 0, vec(0, side / 2)), model);
    jg_world *world = on_a_floor(side, true);
    double firmness = random_between(&seed, 1, 4), limit = random_between(&seed, 0.02, 0.1);
    add_jelly(world, as_clay(def, model, firmness, limit));
    double area = body_measures(world, 0).area;
    int substeps = substeps_of(world);
    (n & 4 ? knead_in_a_press : knead_by_hand)(world, side, &seed);
    run_for(world, 5);
    depth += deepest_dent(world) / cases;
    assert_int_equal(body_measures(world, 0).inverted, 0);
    assert_int_equal(first_mesh(world)->ticks_tangled, 0);
    assert_near(body_measures(world, 0).area / area, 1, 0.03);
    assert_at_most(substeps_of(world), substeps);
    jg_world_free(world);
  }
  assert_at_least(depth, 0.5);
}

// ---- Energy ----

enum { NODES = 16 };

static jg_world *small_block(jg_model model, double limit, uint64_t *seed) {
  jg_jelly_def def = as_clay(square_jelly(0, 0, 0.3, 4), model, 1, limit);
  def.height = random_between(seed, 0.15, 0.6);
  def.poisson = random_between(seed, -0.5, 0.49);
  def.viscosity = 0;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  add_jelly(world, def);
  run_ticks(world, 1);
  return world;
}

static void distort(jg_world *world, double by, uint64_t *seed) {
  double m[4];
  for (int k = 0; k < 4; k++) m[k] = random_between(seed, -by, by);
  for (int i = 0; i < NODES; i++) {
    jg_vec p = place(world, i);
    jg_vec moved = {m[0] * p.x + m[1] * p.y + 0.05 * random_between(seed, -by, by),
                    m[2] * p.x + m[3] * p.y + 0.05 * random_between(seed, -by, by)};
    put(world, i, vec_add(p, moved), vec(0, 0));
  }
}

// Lets it yield where it stands, and gives the forces that it is left with.
static void yield_in_place(jg_world *world, float force[2][2 * NODES]) {
  jg_simulation *simulation = &world->simulation;
  const jg_mesh *mesh = first_mesh(world);
  memset(force, 0, 2 * sizeof *force);
  jg_anchor_cells(mesh, &simulation->particles);
  jg_measure_cells(mesh, (jg_field){force[0], force[1]});
  mesh->clay->add_forces(mesh, (jg_field){force[0], force[1]}, 0);
  mesh->clay->end_tick(mesh, &simulation->springs, true);
}

static void yielding_only_loses_energy(void **state) {
  (void)state;
  uint64_t seed = 2;
  int losses = 0;
  for (int n = 0; n < 100; n++) {
    jg_world *world =
        small_block(n % 2 ? JG_MODEL_FEM : JG_MODEL_AREA, random_between(&seed, 0.001, 0.2), &seed);
    for (int k = 0; k < 20; k++) {
      float force[2][2 * NODES];
      distort(world, 0.3, &seed);
      double before = reading(world, "energy");
      yield_in_place(world, force);
      assert_at_most(reading(world, "energy"), before * (1 + 1e-5));
      losses += reading(world, "energy") < 0.99 * before;
      for (int c = 0; c < first_mesh(world)->shape.cell_count; c++)
        assert_true(jg_is_dent(first_mesh(world), first_mesh(world)->dents[c]));
    }
    jg_world_free(world);
  }
  assert_at_least(losses, 500);
}

static void the_forces_of_a_dented_cell_are_those_of_its_energy(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int n = 0; n < 20; n++) {
    jg_world *world = small_block(n % 2 ? JG_MODEL_FEM : JG_MODEL_AREA, 0.01, &seed);
    float force[2][2 * NODES];
    distort(world, 0.5, &seed);
    yield_in_place(world, force);
    assert_at_least(deepest_dent(world), 0.02);
    first_mesh(world)->jelly.yield_strain = INFINITY;
    distort(world, 0.1, &seed);
    yield_in_place(world, force);
    for (int k = 0; k < 2 * NODES; k++) {
      jg_vec at = place(world, k / 2), step = vec(k % 2 ? 0 : 2e-4, k % 2 ? 2e-4 : 0);
      put(world, k / 2, vec_add(at, step), vec(0, 0));
      double ahead = reading(world, "energy");
      put(world, k / 2, vec_sub(at, step), vec(0, 0));
      double slope = (ahead - reading(world, "energy")) / 4e-4;
      put(world, k / 2, at, vec(0, 0));
      assert_near(force[k % 2][k / 2], -slope, 0.05 + 0.002 * fabs(slope));
    }
    jg_world_free(world);
  }
}

static void below_yield_it_moves_as_a_jelly_does(void **state) {
  (void)state;
  EACH_CLAY_MODEL (model) {
    for (int n = 0; n < 4; n++) {
      jg_world *worlds[2];
      for (int k = 0; k < 2; k++) {
        jg_jelly_def def =
            n & 1 ? shaped_jelly(name_outline(RING), model) : square_jelly(0, 0, 1, 6);
        def.cubic = n & 2 ? 1e4 : 0;
        worlds[k] = make_world(weightless(JG_AUTO_SOLVER));
        set_moving(worlds[k], add_jelly(worlds[k], as_clay(def, model, 1, k ? 10 : INFINITY)),
                   vec(0, 0), 3);
        run_for(worlds[k], 0.5);
      }
      for (int i = 0; i < jg_node_count(first_mesh(worlds[0])); i++)
        assert_at_most(vec_length(vec_sub(place(worlds[0], i), place(worlds[1], i))), 1e-4);
      assert_near(reading(worlds[1], "energy") / reading(worlds[0], "energy"), 1, 1e-4);
      for (int k = 0; k < 2; k++) jg_world_free(worlds[k]);
    }
  }
}

static void clay_that_is_spun_out_of_shape_keeps_its_momenta(void **state) {
  (void)state;
  EACH_CLAY_MODEL (model) {
    jg_jelly_def def = as_clay(square_jelly(-0.5, -0.15, 1, 11), model, 1, 0.02);
    def.height = 0.3;
    def.rows = 4;
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    set_moving(world, add_jelly(world, def), vec(0.1, 0), 10);
    jg_mesh_measures was = body_measures(world, 0);
    double energy = reading(world, "energy");
    run_for(world, 3);
    assert_at_least(deepest_dent(world), 0.1);
    assert_near(body_measures(world, 0).angular_momentum / was.angular_momentum, 1, 0.002);
    assert_near(body_measures(world, 0).velocity.x, 0.1, 1e-4);
    assert_at_most(reading(world, "energy"), 0.95 * energy);
    jg_world_free(world);
  }
}

// However stiff, it yields within the tick of the blow.
static void a_fall_dents_it_alike_in_ticks_of_any_length(void **state) {
  (void)state;
  EACH_CLAY_MODEL (model) {
    EACH_NUMBER (firmness, 2, 20) {
      double lost[2];
      for (int k = 0; k < 2; k++) {
        jg_world *world = on_a_floor(1, true);
        apply_setting(world, (jg_setting){"dt", k ? 1.0 / 240 : 1.0 / 60});
        jg_jelly_def def = as_clay(square_jelly(-0.25, 1, 0.5, 6), model, firmness, 0.02);
        def.poisson = 0.49;
        add_jelly(world, def);
        run_for(world, 3);
        lost[k] = 0.25 - body_measures(world, 0).centre.y;
        jg_world_free(world);
      }
      assert_at_least(lost[0], 0.004);
      assert_near(lost[0] / lost[1], 1, 0.15);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bar_returns_below_yield_and_keeps_the_rest),
      cmocka_unit_test(clay_below_yield_does_not_creep),
      cmocka_unit_test(clay_that_has_slumped_stops_and_sleeps),
      cmocka_unit_test(kneaded_clay_is_sound_and_no_dearer),
      cmocka_unit_test(yielding_only_loses_energy),
      cmocka_unit_test(the_forces_of_a_dented_cell_are_those_of_its_energy),
      cmocka_unit_test(below_yield_it_moves_as_a_jelly_does),
      cmocka_unit_test(clay_that_is_spun_out_of_shape_keeps_its_momenta),
      cmocka_unit_test(a_fall_dents_it_alike_in_ticks_of_any_length),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
