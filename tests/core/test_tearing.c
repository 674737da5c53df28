// Jellies that tear.
#include "allocator.h"
#include "shaped.h"

#include "world/tearing.h"

enum { MOST_BODIES = 400 };

static jg_body bodies[MOST_BODIES];

static int list_bodies(const jg_world *world) {
  return jg_world_bodies(world, bodies, MOST_BODIES);
}

static jg_body_state state_of(const jg_world *world, jg_body body) {
  jg_body_state is;
  assert_int_equal(jg_world_get_body(world, body, &is, NULL), JG_OK);
  return is;
}

// ---- What every tear keeps ----

typedef struct totals {
  double mass, area, energy;
  jg_vec momentum;
} totals;

static totals totals_of(const jg_world *world) {
  totals sum = {.energy = reading(world, "energy")};
  EACH_BODY (mesh, &world->simulation.bodies) {
    jg_mesh_measures is = jg_measure_mesh(&world->simulation.particles, mesh);
    sum.mass += is.mass;
    sum.area += is.area;
    sum.momentum = vec_move(sum.momentum, is.velocity, is.mass);
  }
  return sum;
}

// One tick, with a look at the world just before its tears and just after. A pin takes momentum,
// and a cell that the outline barely touched may be lost.
static void tick_and_check(jg_world *world, bool has_pins) {
  jg_simulation *simulation = &world->simulation;
  int tears = jg_tear_count(world);
  simulation->bodies.run++;
  jg_tick(simulation);
  totals before = totals_of(world);
  jg_tear_jellies(simulation);
  if (jg_tear_count(world) == tears) return;
  totals after = totals_of(world);
  assert_near(after.mass / before.mass, 1, 1e-3);
  assert_near(after.area / before.area, 1, 1e-3);
  assert_at_most(after.energy, before.energy + 1e-3 * fabs(before.energy));
  if (!has_pins) {
    assert_at_most(vec_length(vec_sub(after.momentum, before.momentum)), 5e-3 * before.mass);
  }
  jg_error error = {JG_OK};
  EACH_BODY (mesh, &simulation->bodies) {
    if (!jg_check_embedding(&mesh->shape, &error)) fail_msg("%s", error.message);
  }
}

static void expect_no_dust(const jg_world *world) {
  EACH_BODY (mesh, &world->simulation.bodies) {
    double mass = jg_measure_motion(&world->simulation.particles, mesh).mass;
    assert_at_least(mass / jg_cell_mass(mesh), 1);
  }
}

// ---- A strip, pulled by its ends ----

static const double NOTCH_AT = 0.1; // of its length, from its middle

typedef struct strip {
  double length, density, yield_strain;
  int cells; // along it
  jg_model model;
  bool notched, is_rectangle;
} strip;

static jg_jelly_def strip_def(strip it) {
  double x = it.length / 2, y = it.length / 5, at = NOTCH_AT * it.length;
  const jg_vec corners[] = {{-x, y},         {-x, -y},    {x, -y},        {x, y},
                            {at + y / 8, y}, {at, y / 2}, {at - y / 8, y}};
  jg_jelly_def def = shaped_jelly(outline_through(corners, it.notched ? 7 : 4), it.model);
  def.cell = it.length / it.cells;
  if (it.is_rectangle) {
    def = square_jelly(-x, -y, it.length, it.cells + 1);
    def.height = 2 * y;
    def.rows = it.cells / 4 + 1; // so its cells are not square
    def.model = it.model;
  }
  def.density = it.density;
  def.yield_strain = it.yield_strain;
  def.tear_strain = 0.3;
  return def;
}

static jg_world *clamped(strip it, jg_body *body) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  *body = add_jelly(world, strip_def(it));
  for (int i = 0; i < body->count; i++) {
    if (fabs(place(world, i).x) > 0.499 * it.length) pin(world, i);
  }
  return world;
}

// Moves every pin away from the middle, and returns how many they are.
static int pull(jg_world *world, double by) {
  const jg_particles *particles = &world->simulation.particles;
  int count = 0;
  for (int i = 0; i < particles->count; i++) {
    if (is_removed(particles, i) || !is_pinned(particles, i)) continue;
    jg_particle_state is;
    assert_int_equal(jg_world_get_particle(world, i, &is, NULL), JG_OK);
    is.x += is.x > 0 ? by : -by;
    assert_int_equal(jg_world_set_particle(world, i, &is, NULL), JG_OK);
    count++;
  }
  return count;
}

static const double STRAIN_PER_TICK = 0.003;

// Returns the strain at which it parts. It goes on being pulled for a while.
static double pull_apart(strip it) {
  jg_body body;
  jg_world *world = clamped(it, &body);
  int pins = pull(world, 0), parted = 0;
  double mass = totals_of(world).mass;
  for (int tick = 1; tick < (parted ? parted + 30 : 300); tick++) {
    assert_int_equal(pull(world, STRAIN_PER_TICK * it.length / 2), pins);
    tick_and_check(world, true);
    if (!parted && list_bodies(world) > 1) parted = tick;
  }
  assert_int_equal(list_bodies(world), 2);
  assert_int_equal(bodies[0].generation, body.generation);
  double larger = state_of(world, body).mass, smaller = state_of(world, bodies[1]).mass;
  assert_near((larger + smaller) / mass, 1, 1e-4);
  assert_at_least(larger, smaller);
  if (it.notched) assert_near(larger / mass, 0.5 + NOTCH_AT, 0.05);
  expect_no_dust(world);
  jg_world_free(world);
  return parted * STRAIN_PER_TICK;
}

static void a_notched_strip_parts_at_the_notch_and_sooner(void **state) {
  (void)state;
  const strip strips[] = {
      {2, 10, 0, 20}, {0.5, 40, 0, 15}, {4, 1, 0, 30}, {2, 10, 0.05, 20}, {1, 20, 0.15, 15}};
  EACH_MODEL (model) {
    for (size_t k = 0; k < sizeof strips / sizeof *strips; k++) {
      strip it = strips[k];
      if (it.yield_strain > 0 && model == JG_MODEL_SPRINGS) continue;
      it.model = model;
      it.is_rectangle = k % 2;
      double plain = pull_apart(it);
      it.is_rectangle = false;
      it.notched = true;
      assert_at_most(pull_apart(it), 0.85 * plain);
      assert_between(plain, 0.2, 0.35);
    }
  }
}

static void a_crack_that_has_stopped_opens_and_closes(void **state) {
  (void)state;
  EACH_MODEL (model) {
    jg_body body;
    jg_world *world = clamped((strip){2, 10, 0, 30, model, true}, &body);
    double perimeter = body_measures(world, 0).perimeter;
    int ticks = 0;
    for (; jg_tear_count(world) < 2; ticks++) {
      pull(world, STRAIN_PER_TICK);
      run_ticks(world, 1);
    }
    jg_tear tear;
    assert_int_equal(jg_world_torn(world, &tear, 1), 1);
    assert_int_equal(tear.body.generation, body.generation);
    assert_int_equal(tear.piece.generation, 0);
    set_material(world, body, "tearStrain", INFINITY);
    run_for(world, 1);
    assert_int_equal(jg_world_torn(world, NULL, 0), 0);

    double stretched = reading(world, "energy");

    // The notch ended at y = 0.2. Below that there is now a gap.
    jg_cast_def down = {{0.2 * (1 + ticks * STRAIN_PER_TICK), 1}, {0.2, -1}};
    double lowest = 1;
    for (int k = -10; k <= 10; k++) {
      jg_cast hit;
      down.to.x = down.from.x + 0.01 * k;
      assert_int_equal(jg_world_cast(world, &down, &hit, NULL), JG_OK);
      lowest = lesser(lowest, hit.point.y);
    }
    assert_at_most(lowest, 0.1);

    for (; ticks > 0; ticks--) {
      pull(world, -STRAIN_PER_TICK);
      run_ticks(world, 1);
    }
    run_for(world, 3);
    assert_int_equal(list_bodies(world), 1);
    assert_at_least(body_measures(world, 0).perimeter, perimeter + 4 * 2.0 / 30);
    assert_at_most(reading(world, "energy"), 1e-3 * stretched);
    jg_world_free(world);
  }
}

// ---- Free jellies ----

// It flies along, and stretches along a line at that angle at `rate` a second.
static void set_stretching(jg_world *world, jg_body body, double angle, double rate) {
  jg_vec way = jg_direction(angle);
  for (int i = body.first; i < body.first + body.count; i++) {
    jg_vec at = place(world, i);
    put(world, i, at, vec_move(vec(1, 0.5), way, rate * vec_dot(at, way)));
  }
}

static void a_crack_runs_across_the_greatest_stretch(void **state) {
  (void)state;
  EACH_NUMBER (angle, 0, 0.4, JG_PI / 4, 1.3, 2.5) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_jelly_def def = shaped_jelly(circle_outline(0.5, 60), JG_MODEL_FEM);
    def.cell = 0.05;
    def.tear_strain = 0.1;
    jg_body body = add_jelly(world, def);
    set_stretching(world, body, angle, 9);
    while (jg_tear_count(world) == 0) run_ticks(world, 1);
    // The strain is greatest in the middle, so the crack is a hole.
    jg_polygon crack = ring_now(world, body, 1);
    jg_vec centre = state_of(world, body).centre;
    double along = 0, across = 0;
    for (int i = 0; i < crack.count; i++) {
      jg_vec span = vec_sub(crack.vertices[i], crack.vertices[0]);
      along = greater(along, fabs(vec_dot(span, jg_direction(angle))));
      across = greater(across, fabs(vec_cross(span, jg_direction(angle))));
      assert_at_most(vec_length(vec_sub(crack.vertices[i], centre)), 0.25);
    }
    assert_at_most(along, 0.2 * across);
    jg_world_free(world);
  }
}

static void any_shape_bursts_with_its_mass_and_momentum_and_no_dust(void **state) {
  (void)state;
  uint64_t seed = 21;
  int cases = case_count(30, 1500), pieces = 0;
  for (int n = 0; n < cases; n++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    jg_jelly_def def = shaped_jelly(random_outline(&seed), n % 3);
    def.cell = random_between(&seed, 0.05, 0.12);
    def.tear_strain = random_between(&seed, 0.03, 0.3);
    if (n % 2 && def.model != JG_MODEL_SPRINGS) def.yield_strain = def.tear_strain / 3;
    set_stretching(world, add_jelly(world, def), random_between(&seed, 0, 3),
                   random_between(&seed, 10, 40));
    totals before = totals_of(world);
    for (int tick = 0; tick < 30; tick++) tick_and_check(world, false);
    totals after = totals_of(world);
    assert_near(after.mass / before.mass, 1, 1e-3);
    assert_at_most(vec_length(vec_sub(after.momentum, before.momentum)),
                   0.01 * vec_length(before.momentum));
    assert_at_most(after.energy, before.energy);
    expect_no_dust(world);
    pieces += list_bodies(world);
    jg_world_free(world);
  }
  assert_at_least(pieces, 2 * cases);
}

static void what_is_flung_about_comes_apart_and_then_comes_to_rest(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int n = 0; n < case_count(3, 60); n++) {
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-2, -0.75, 2, 2.5}));
    jg_jelly_def def = shaped_jelly(random_outline(&seed), JG_MODEL_AREA);
    def.tear_strain = 0.35;
    def.yield_strain = n % 3 ? 0 : 0.1;
    jg_body body = add_jelly(world, def);
    double mass = state_of(world, body).mass;
    for (int tick = 0; tick < 240; tick++) {
      jg_vec to = vec(random_between(&seed, -2, 2), random_between(&seed, -0.7, 2));
      jg_body_state is = state_of(world, body);
      jg_vec at = place(world, node_near(world, (jg_body){is.first, is.count}, to));
      if (tick % 60 == 0) assert_int_equal(jg_world_grab(world, at.x, at.y, NULL, NULL), JG_OK);
      if (tick % 30 == 0) assert_int_equal(jg_world_drag(world, to.x, to.y, NULL), JG_OK);
      run_ticks(world, 1);
    }
    jg_world_release(world);
    run_for(world, 5);
    int tears = jg_tear_count(world);
    run_for(world, 3);
    assert_int_equal(jg_tear_count(world), tears);
    assert_at_least(list_bodies(world), 2);
    assert_near(totals_of(world).mass / mass, 1, 1e-3);
    expect_no_dust(world);
    jg_world_free(world);
  }
}

// By brute force: over many directions in every triangle.
static double greatest_strain(const jg_world *world) {
  const jg_mesh *mesh = world->simulation.bodies.meshes;
  double most = 0;
  for (int t = 0; t < jg_triangle_count(mesh); t++) {
    jg_triangle it = jg_mesh_triangle(mesh, t);
    jg_vec b = vec_sub(place(world, it.b), place(world, it.a));
    jg_vec c = vec_sub(place(world, it.c), place(world, it.a));
    for (int k = 0; k < 64; k++) {
      jg_vec way = jg_direction(k * JG_PI / 64);
      most = greater(most, vec_length(vec_move(vec_scale(b, way.x), c, way.y)));
    }
  }
  return most / mesh->shape.cell_size.x - 1;
}

static jg_world *dropped(jg_jelly_def def, jg_body *body) {
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){-3, -0.7, 3, 3}));
  *body = add_jelly(world, def);
  set_moving(world, *body, vec(0.5, 0), 1);
  return world;
}

static void a_jelly_that_wobbles_below_its_tear_strain_never_tears(void **state) {
  (void)state;
  EACH_MODEL (model) {
    for (int shape = 0; shape < 3; shape++) {
      jg_jelly_def def =
          shape ? shaped_jelly(shape == 1 ? name_outline(RING) : circle_outline(0.5, 40), model)
                : square_jelly(-0.5, -0.5, 1, 8);
      def.model = model;
      jg_body body;
      jg_world *plain = dropped(def, &body);
      for (int tick = 0; tick < 150; tick++) {
        run_ticks(plain, 1);
        def.tear_strain = greater(tick ? def.tear_strain : 0, 1.01 * greatest_strain(plain));
      }
      jg_world *world = dropped(def, &body);
      long requests = allocator.requests;
      run_ticks(world, 150);
      assert_int_equal(allocator.requests, requests);
      assert_true(jg_world_hash(world) == jg_world_hash(plain));
      jg_world_free(world);
      jg_world_free(plain);
    }
  }
}

static void a_jelly_that_lies_still_sleeps_and_a_lower_strain_wakes_it(void **state) {
  (void)state;
  jg_body body;
  jg_world *world = clamped((strip){1, 10, 0, 15, JG_MODEL_AREA}, &body);
  for (int tick = 0; tick < 50; tick++) {
    pull(world, STRAIN_PER_TICK / 2);
    run_ticks(world, 1);
  }
  run_for(world, 10);
  assert_true(state_of(world, body).asleep);
  assert_int_equal(jg_tear_count(world), 0);
  set_material(world, body, "tearStrain", 0.1);
  run_for(world, 40);
  assert_int_equal(list_bodies(world), 2);
  assert_int_equal(reading(world, "awake"), 0);
  jg_world_free(world);
}

// ---- Handles, and what holds on ----

static jg_world *bursting(jg_body *body) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  *body = add_jelly(world, strip_def((strip){2, 10, 0, 20, JG_MODEL_AREA, true}));
  set_stretching(world, *body, 0, 4);
  return world;
}

static void the_largest_piece_keeps_the_handle_and_its_place(void **state) {
  (void)state;
  jg_body body;
  jg_world *world = bursting(&body), *stepwise = NULL;
  jg_body later = add_jelly(world, square_jelly(0, 5, 1, 4));
  assert_int_equal(jg_world_copy(world, &stepwise, NULL), JG_OK);
  run_ticks(world, 40);
  for (int tick = 0; tick < 40; tick++) run_ticks(stepwise, 1);
  assert_true(jg_world_hash(world) == jg_world_hash(stepwise));

  assert_int_equal(list_bodies(world), 3);
  jg_body_state is = state_of(world, body);
  assert_memory_equal(&bodies[0], (&(jg_body){is.first, is.count, body.generation}), sizeof body);
  assert_memory_equal(&bodies[1], &later, sizeof body);
  assert_true(is.count != body.count && is.mass > state_of(world, bodies[2]).mass);
  jg_tear tear = {0};
  assert_int_equal(jg_world_torn(world, &tear, 0), 1);
  assert_int_equal(tear.body.count, 0);
  assert_int_equal(jg_world_torn(world, &tear, 1), 1);
  assert_memory_equal(&tear, (&(jg_tear){bodies[0], bodies[2]}), sizeof tear);

  assert_int_equal(jg_world_push(world, body, 1, 0, 0, NULL), JG_OK);
  assert_int_equal(jg_world_remove(world, &(jg_thing){JG_THING_BODY, .body = body}, NULL), JG_OK);
  assert_int_equal(jg_world_get_body(world, body, &is, NULL), JG_BAD_VALUE);
  assert_int_equal(jg_world_torn(world, NULL, 0), 0);
  jg_world_free(world);
  jg_world_free(stepwise);
}

static void ties_joints_and_the_pointer_keep_their_hold(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_jelly_def def = strip_def((strip){2, 10, 0, 20, JG_MODEL_FEM, true});
  def.young = 500;
  jg_body body = add_jelly(world, def);
  jg_joint_def hinged = jg_default_joint();
  hinged.a = body;
  hinged.at = vec(-0.7, 0);
  jg_joint hinge;
  assert_int_equal(jg_world_add_hinge(world, &hinged, &hinge, NULL), JG_OK);
  int bob = add_particle(world, (jg_particle_def){.x = 0.9, .y = 0.8, .mass = 0.01});
  jg_spring_def tie = {bob, node_near(world, body, vec(0.9, 0.3)), .rest = 0.5, .stiffness = 1e3};
  add_spring(world, tie);
  assert_int_equal(jg_world_grab(world, 0.7, 0, NULL, NULL), JG_OK);
  for (int tick = 0; tick < 240; tick++) {
    assert_int_equal(jg_world_drag(world, 0.7 + lesser(tick, 180) / 90, 0, NULL), JG_OK);
    run_ticks(world, 1);
  }
  assert_int_equal(list_bodies(world), 2);
  assert_int_equal(jg_world_joints(world, NULL, 0), 1);
  jg_thing thing;
  assert_int_equal(jg_world_pick(world, -0.6, 0, 0, &thing, NULL), JG_OK);
  assert_int_equal(thing.body.generation, body.generation);
  jg_vec carried = state_of(world, bodies[1]).centre;
  assert_at_most(vec_length(vec_sub(carried, vec(2.7, 0))), 0.15);
  assert_at_most(vec_length(vec_sub(place(world, bob), carried)), 1);
  jg_world_free(world);
}

static void a_crack_in_what_lies_on_the_floor_is_no_hit(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){-3, -0.4, 3, 3}));
  jg_body body = add_jelly(world, strip_def((strip){2, 10, 0, 20, JG_MODEL_AREA}));
  run_for(world, 2);
  set_material(world, body, "tearStrain", 0.02);
  while (jg_tear_count(world) < 2) run_ticks(world, 1);
  set_material(world, body, "tearStrain", INFINITY);
  run_ticks(world, 5);
  assert_int_equal(jg_world_hits(world, NULL, 0), 0);
  jg_world_free(world);
}

static void a_tear_waits_for_memory(void **state) {
  (void)state;
  jg_body body;
  jg_world *world = bursting(&body), *copy = NULL;
  do {
    jg_world_free(copy);
    assert_int_equal(jg_world_copy(world, &copy, NULL), JG_OK);
    run_ticks(world, 1);
  } while (jg_tear_count(world) == 0);
  int waits = 0;
  for (bool waited = true; waited; waits++) {
    long live = allocator.live;
    jg_world *trial = NULL;
    assert_int_equal(jg_world_copy(copy, &trial, NULL), JG_OK);
    allocator.refused = allocator.requests + 1 + waits;
    run_ticks(trial, 1);
    allocator.refused = 0;
    waited = jg_tear_count(trial) == 0;
    assert_int_equal(state_of(trial, body).count == body.count && !state_of(trial, body).first,
                     waited);
    run_ticks(trial, 1);
    assert_at_least(jg_tear_count(trial), 1);
    jg_world_free(trial);
    assert_int_equal(allocator.live, live);
  }
  assert_at_least(waits, 20);
  jg_world_free(world);
  jg_world_free(copy);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_notched_strip_parts_at_the_notch_and_sooner),
      cmocka_unit_test(a_crack_that_has_stopped_opens_and_closes),
      cmocka_unit_test(a_crack_runs_across_the_greatest_stretch),
      cmocka_unit_test(any_shape_bursts_with_its_mass_and_momentum_and_no_dust),
      cmocka_unit_test(what_is_flung_about_comes_apart_and_then_comes_to_rest),
      cmocka_unit_test(a_jelly_that_wobbles_below_its_tear_strain_never_tears),
      cmocka_unit_test(a_jelly_that_lies_still_sleeps_and_a_lower_strain_wakes_it),
      cmocka_unit_test(the_largest_piece_keeps_the_handle_and_its_place),
      cmocka_unit_test(ties_joints_and_the_pointer_keep_their_hold),
      cmocka_unit_test(a_crack_in_what_lies_on_the_floor_is_no_hit),
      cmocka_unit_test(a_tear_waits_for_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
