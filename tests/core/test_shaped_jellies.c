// Jellies of any outline: what they are made of, and the laws that they obey.
#include "shaped.h"

static void expect_as_given(const outline *shape, jg_model model) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_jelly_def def = shaped_jelly(shape, model);
  def.cell = 0.1;
  jg_body body = add_jelly(world, def);
  double area = outline_area(shape);
  for (int moment = 0; moment < 2; moment++) {
    assert_near(body_measures(world, 0).mass / (def.density * area), 1, 1e-4);
    assert_near(area_now(world, body) / area, 1, 0.01);
    for (int r = 0; r < shape->ring_count; r++) {
      assert_true((jg_ring_area(ring_now(world, body, r)) > 0) == (r == 0));
    }
    assert_int_equal(ring_now(world, body, shape->ring_count).count, 0);
    for (int i = 0; i < shape->point_count; i++) {
      assert_at_most(distance_to_outline(world, body, shape->points[i]), def.cell / 20);
    }
    run_ticks(world, 5);
  }
  assert_at_most(top_speed(world), 1e-4);
  jg_world_free(world);
}

static void reverse(outline *shape) {
  for (int r = 0; r < shape->ring_count; r++) {
    jg_vec *first = shape->points + (shape->rings[r].vertices - shape->points);
    for (jg_vec *last = first + shape->rings[r].count - 1; first < last; first++, last--) {
      jg_vec swapped = *first;
      *first = *last;
      *last = swapped;
    }
  }
}

static void an_outline_is_kept_as_given(void **state) {
  (void)state;
  for (named_outline name = STAR; name < NAMED; name++) {
    outline *shape = placed(name_outline(name), 0, vec(3, -2));
    expect_as_given(shape, JG_MODEL_AREA);
    reverse(shape);
    expect_as_given(shape, JG_MODEL_FEM);
    jg_polygon *last = &shape->rings[shape->ring_count - 1];
    shape->points[shape->point_count++] = last->vertices[0];
    last->count++;
    expect_as_given(shape, JG_MODEL_SPRINGS);
  }
}

static void bad_outlines_are_refused_and_change_nothing(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  uint64_t hash = jg_world_hash(world);
  jg_error error;
  jg_jelly_def def =
      shaped_jelly(outline_through((jg_vec[]){{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 4), JG_MODEL_AREA);
  assert_refused(jg_world_add_jelly(world, &def, NULL, &error), &error, JG_BAD_SHAPE,
                 "outline is self-crossing");
  outline *shape = name_outline(RING);
  add_round_hole(shape, vec(2, 0), 0.1, 8);
  def = shaped_jelly(shape, JG_MODEL_AREA);
  assert_refused(jg_world_add_jelly(world, &def, NULL, &error), &error, JG_BAD_SHAPE,
                 "hole 1 lies outside");
  add_round_hole(name_outline(RING), vec(0.27, 0), 0.1, 8);
  assert_refused(jg_world_add_jelly(world, &def, NULL, &error), &error, JG_BAD_SHAPE,
                 "hole 1 crosses or touches hole 0");
  def = shaped_jelly(name_outline(STAR), JG_MODEL_AREA);
  def.cell = -1;
  assert_refused(jg_world_add_jelly(world, &def, NULL, &error), &error, JG_BAD_VALUE, "cell");
  def.cell = 1e-9;
  assert_refused(jg_world_add_jelly(world, &def, NULL, &error), &error, JG_OVER_LIMIT, "cells");
  def.cell = 1e6;
  assert_refused(jg_world_add_jelly(world, &def, NULL, &error), &error, JG_BAD_SHAPE, "too small");
  assert_true(jg_world_hash(world) == hash);
  jg_world_free(world);
}

static void arms_closer_than_a_cell_move_apart_freely(void **state) {
  (void)state;
  const double gaps[] = {0.06, 0.02, 0.002};
  for (int k = 0; k < 3; k++) {
    EACH_MODEL (model) {
      jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
      jg_body body = add_jelly(world, shaped_jelly(u_outline(gaps[k]), model));
      int left = node_near(world, body, vec(0, 0.5)), right = node_near(world, body, vec(0.1, 0.5));
      pin(world, node_near(world, body, vec(0.5, 0.5)));
      pin(world, node_near(world, body, vec(0.5, -0.5)));
      apply_setting(world, (jg_setting){"damping", 10});
      int post = add_particle(world, (jg_particle_def){.x = -1.5, .y = 0.5, .pinned = true});
      add_spring(world, (jg_spring_def){node_near(world, body, vec(-0.5, 0.5)), post, 5});
      run_for(world, 1.5);
      assert_at_least(place(world, right).x - place(world, left).x, 0.2);
      jg_world_free(world);
    }
  }
}

static jg_vec crushed(jg_vec p, int how) {
  return how == 0 ? vec(p.x, 0) : how == 1 ? vec(-p.x, p.y) : vec(fabs(p.x), p.y);
}

// Flattened, mirrored or folded. Viscosity alone takes minutes to calm a thin arm, hence the drag.
static void expect_recovery(const outline *shape, int how) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  apply_setting(world, (jg_setting){"damping", 2});
  jg_body body = add_jelly(world, shaped_jelly(shape, JG_MODEL_AREA));
  for (int i = 0; i < body.count; i++) put(world, i, crushed(place(world, i), how), vec(0, 0));
  run_for(world, 5);
  assert_near(area_now(world, body) / outline_area(shape), 1, 0.01);
  jg_mesh_measures is = body_measures(world, 0);
  assert_int_equal(is.inverted, 0);
  for (int i = 0; i < body.count; i++) {
    jg_vec at_rest = jg_rest_position(world->simulation.bodies.meshes, i);
    jg_vec goal = vec_add(is.centre, vec_rotate(at_rest, is.turn));
    if (world->simulation.particles.role[i] == JG_GHOST_NODE) continue;
    assert_at_most(vec_length(vec_sub(place(world, i), goal)), 0.05);
  }
  jg_world_free(world);
}

static void random_outlines_weigh_right_and_recover_from_crushing(void **state) {
  (void)state;
  uint64_t seed = 12;
  for (int n = 0; n < case_count(6, 500); n++) {
    const outline *shape = random_outline(&seed);
    expect_as_given(shape, n % 3);
    expect_recovery(shape, 0);
    expect_recovery(shape, 1);
    if (n % 3 == 0) expect_recovery(shape, 2);
  }
}

// The hole leaves a sliver in one square of the grid, whose two cells then share their left nodes.
static void both_cells_of_a_doubled_square_have_springs(void **state) {
  (void)state;
  const jg_vec outer[] = {{0.628, 0.3}, {1.372, 0.3},  {1.744, 4.35}, {1.372, 5.7},
                          {0.628, 5.7}, {0.256, 4.35}, {0.256, 1.65}};
  const jg_vec hole[] = {{1.025, 2.438}, {0.913, 2.843}, {0.913, 3.653}, {1.025, 4.058},
                         {1.248, 4.058}, {1.36, 3.653},  {1.248, 2.438}};
  jg_jelly_def def = jg_default_jelly();
  def.outline = (jg_polygon){outer, 7};
  def.holes = &(jg_polygon){hole, 7};
  def.hole_count = 1;
  def.cell = 1;
  jg_world *world = make_world(jg_default_world());
  add_jelly(world, def);
  uint32_t ends[200];
  int count = jg_world_springs(world, ends, 200);
  assert_between(count, 100, 200);
  for (int k = 0; k < count; k += 2) assert_int_not_equal(ends[k], ends[k + 1]);
  jg_world_free(world);
}

// Combs whose teeth coil when mirrored: one unwinds slowly, and the other's knot comes and goes.
static void coiled_teeth_recover(void **state) {
  (void)state;
  const struct {
    uint64_t seed;
    int nth;
  } combs[] = {{12, 366}, {13, 346}};
  for (int k = 0; k < 2; k++) {
    uint64_t seed = combs[k].seed;
    for (int n = 0; n < combs[k].nth; n++) random_outline(&seed);
    expect_recovery(random_outline(&seed), 1);
  }
}

// Euler and Bernoulli: under its own weight across it, the tip drops by 3 ρ g L⁴ / 2E d².
static double cantilever_error(double angle) {
  const double length = 1, depth = 0.125, young = 200000, cell = depth / 8, root = 4 * cell;
  jg_world_def options = jg_default_world();
  options.damping = 36;
  jg_world *world = make_world(options);
  outline *beam = placed(box_outline(length + root, depth), 0, vec((length - root) / 2, 0));
  jg_jelly_def def = shaped_jelly(placed(beam, angle, vec(0, 0)), JG_MODEL_FEM);
  def.cell = cell;
  def.young = young;
  def.viscosity = 0;
  jg_body body = add_jelly(world, def);
  jg_vec along = jg_direction(angle);
  for (int i = 0; i < body.count; i++) {
    if (vec_dot(place(world, i), along) < cell / 4) pin(world, i);
  }
  int tip = node_near(world, body, vec_scale(along, length));
  jg_vec before = place(world, tip);
  run_for(world, 0.5);
  double drop = vec_dot(vec_sub(place(world, tip), before), vec_right(along));
  jg_world_free(world);
  double x = vec_dot(before, along) / length; // the drop goes as x² (6 - 4x + x²) / 3
  double theory = 3 * 10 * 9.81 * along.x * pow(length, 4) / (2 * young * depth * depth);
  return drop / (theory * x * x * (6 - 4 * x + x * x) / 3) - 1;
}

static void an_outlined_beam_bends_as_theory_says(void **state) {
  (void)state;
  for (int degrees = 0; degrees <= 30; degrees += 30) {
    double error = cantilever_error(degrees * JG_PI / 180);
    print_message("at %d°: %.1f%%\n", degrees, 100 * error);
    assert_at_most(fabs(error), 0.1);
  }
}

// Whether it is free, or tied by a spring that has no stiffness.
static void a_spinning_jelly_keeps_its_angular_momentum(void **state) {
  (void)state;
  for (int kind = 0; kind < 4; kind++) {
    EACH_MODEL (model) {
      jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
      jg_jelly_def def = square_jelly(-0.5, -0.5, 1, 8);
      if (kind >= 2) def = shaped_jelly(name_outline(STAR), model);
      def.model = model;
      def.cubic = kind == 3 ? 1e4 : 0;
      jg_body body = add_jelly(world, def);
      set_moving(world, body, vec(0, 0), 10);
      if (kind % 2) {
        int post = add_particle(world, (jg_particle_def){.x = 5, .pinned = true});
        add_spring(world, (jg_spring_def){.a = body.first, .b = post, .rest = JG_AUTO});
      }
      double before = body_measures(world, 0).angular_momentum;
      run_for(world, 10);
      assert_near(body_measures(world, 0).angular_momentum / before, 1, 0.001);
      jg_world_free(world);
    }
  }
}

static void tension_rounds_any_outline_and_closes_on_its_holes(void **state) {
  (void)state;
  jg_jelly_def def = shaped_jelly(name_outline(STAR), JG_MODEL_AREA);
  def.stiffness = 5;
  def.viscosity = 1;
  def.tension = 10;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body body = add_jelly(world, def);
  double perimeter = body_measures(world, 0).perimeter, area = area_now(world, body);
  assert_near(reading(world, "energy"), def.tension * perimeter, 1e-3);
  run_for(world, 4);
  assert_at_most(body_measures(world, 0).perimeter, 0.8 * perimeter);
  assert_near(area_now(world, body) / area, 1, 0.15);
  assert_at_most(top_speed(world), 0.01);
  jg_world_free(world);

  world = make_world(weightless(JG_AUTO_SOLVER));
  def = shaped_jelly(name_outline(RING), JG_MODEL_AREA);
  def.tension = 10;
  body = add_jelly(world, def);
  double hole = jg_ring_area(ring_now(world, body, 1));
  run_for(world, 1);
  assert_between(jg_ring_area(ring_now(world, body, 1)) / hole, 0.5, 0.95);
  jg_world_free(world);
}

// How far the centre of a star sinks when it hangs by its top, in a weak field.
static double hanging_sag(jg_solver solver, const char *name, double value) {
  jg_world_def options = jg_default_world();
  options.solver = solver;
  options.gravity = 0.5;
  options.damping = 12;
  jg_world *world = make_world(options);
  jg_model model = name[0] == 'y' ? JG_MODEL_FEM : JG_MODEL_SPRINGS;
  jg_body body = add_jelly(world, shaped_jelly(name_outline(STAR), model));
  for (int i = 0; i < body.count; i++) {
    if (place(world, i).y > 0.2) pin(world, i);
  }
  set_material(world, body, name, value);
  double height = body_measures(world, 0).centre.y;
  run_for(world, 1.5);
  height -= body_measures(world, 0).centre.y;
  jg_world_free(world);
  return height;
}

static void materials_act_alike_under_projection_and_forces(void **state) {
  (void)state;
  double sag = hanging_sag(JG_XPBD, "stiffness", 400);
  assert_near(hanging_sag(JG_VELOCITY_VERLET, "stiffness", 400) / sag, 1, 0.01);
  assert_near(hanging_sag(JG_XPBD, "stiffness", 800) / sag, 0.5, 0.01);
  assert_near(hanging_sag(JG_XPBD, "density", 20) / sag, 2, 0.04);
  double stiffened = hanging_sag(JG_XPBD, "cubic", 1e9);
  assert_between(stiffened / sag, 0.1, 0.8);
  assert_near(hanging_sag(JG_VELOCITY_VERLET, "cubic", 1e9) / stiffened, 1, 0.02);
  assert_near(hanging_sag(JG_XPBD, "young", 1000) / hanging_sag(JG_RK4, "young", 2000), 2, 0.04);
}

static void the_pointer_takes_one_arm_and_misses_a_hole(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body body = add_jelly(world, shaped_jelly(u_outline(0.02), JG_MODEL_AREA));
  int right = node_near(world, body, vec(0.1, 0.4));
  bool caught = false;
  jg_world_grab(world, -0.02, 0.4, &caught, NULL);
  assert_true(caught);
  jg_pointer_view pointer = jg_view_pointer(world);
  assert_at_least(pointer.count, 9);
  for (int k = 0; k < pointer.count; k++) assert_int_not_equal(pointer.held[k], right);
  jg_world_drag(world, -2, 1, NULL);
  run_for(world, 2);
  assert_at_most(vec_length(vec_sub(body_measures(world, 0).centre, vec(-2, 1))), 0.6);
  assert_near(area_now(world, body), 0.985, 0.01);
  jg_world_free(world);

  world = make_world(weightless(JG_AUTO_SOLVER));
  add_jelly(world, shaped_jelly(name_outline(RING), JG_MODEL_AREA));
  jg_world_grab(world, 0, 0, &caught, NULL);
  assert_false(caught);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_outline_is_kept_as_given),
      cmocka_unit_test(bad_outlines_are_refused_and_change_nothing),
      cmocka_unit_test(arms_closer_than_a_cell_move_apart_freely),
      cmocka_unit_test(random_outlines_weigh_right_and_recover_from_crushing),
      cmocka_unit_test(both_cells_of_a_doubled_square_have_springs),
      cmocka_unit_test(coiled_teeth_recover),
      cmocka_unit_test(an_outlined_beam_bends_as_theory_says),
      cmocka_unit_test(a_spinning_jelly_keeps_its_angular_momentum),
      cmocka_unit_test(tension_rounds_any_outline_and_closes_on_its_holes),
      cmocka_unit_test(materials_act_alike_under_projection_and_forces),
      cmocka_unit_test(the_pointer_takes_one_arm_and_misses_a_hole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
