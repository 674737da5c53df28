// Filling, draining, melting and removing liquids, before any of them has flowed.
#include "allocator.h"
#include "worlds.h"

enum { MOST = 40000 };
static float xy[2 * MOST], uv[2 * MOST];

static jg_liquid fill(jg_world *world, jg_box box, double spacing, double density) {
  jg_liquid_def def = jg_default_liquid();
  def.has_shape = box.xmax > box.xmin;
  def.shape = (jg_shape){JG_BOX, .box = box};
  def.spacing = spacing;
  def.density = density;
  jg_liquid liquid;
  assert_int_equal(jg_world_add_liquid(world, &def, &liquid, NULL), JG_OK);
  return liquid;
}

// Into xy and uv. Returns their count.
static int read_drops(const jg_world *world, jg_liquid liquid) {
  jg_world_drop_velocities(world, liquid, uv, 2 * MOST);
  int count = jg_world_drop_positions(world, liquid, xy, 2 * MOST) / 2;
  assert_at_most(count, MOST);
  return count;
}

static jg_vec drop_at(int k) { return load_pair(&xy[2 * (size_t)k]); }

static double closest_drops(const jg_world *world) {
  double least = INFINITY;
  const jg_liquids *liquids = &world->simulation.liquids;
  EACH_DROP (a, liquids) {
    for (const jg_drop *b = liquids->drops; b < a; b++)
      least = lesser(least, vec_length(vec_sub(a->position, b->position)));
  }
  return least;
}

static double measured(const jg_world *world, const char *name) {
  double value = NAN;
  jg_world_measure(world, name, &value, NULL);
  return value;
}

// ---- Filling ----

static void a_box_gets_a_drop_for_each_square_of_the_spacing(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int k = 0; k < 100; k++) {
    double spacing = random_between(&seed, 0.001, 1);
    double width = random_between(&seed, 4, 150), height = random_between(&seed, 4, 150);
    jg_world *world = make_world(jg_default_world());
    jg_liquid water = fill(world, (jg_box){0, 0, width * spacing, height * spacing}, spacing, 20);
    assert_near(read_drops(world, water), width * height, 0.6 * lesser(width, height) + 0.5);
    jg_world_free(world);
  }
}

static jg_body add_ring(jg_world *world, jg_circle circle, double bore) {
  jg_solid_def def = jg_default_solid();
  def.parts = &(jg_solid_part){{JG_CIRCLE, .circle = circle}, .bore = bore};
  def.part_count = 1;
  jg_body ring;
  assert_int_equal(jg_world_add_solid(world, &def, &ring, NULL), JG_OK);
  return ring;
}

static void it_leaves_out_what_other_things_occupy(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){0, 0, 6, 2}));
  add_block(world, (jg_box){0.2, 0.2, 1, 1});
  add_jelly(world, square_jelly(1.2, 0.2, 0.8, 4));
  add_ring(world, (jg_circle){2.8, 1, 0.6}, 0.3);
  add_particle(world, (jg_particle_def){4, 1, .radius = 0.3});
  jg_rope_def rope = jg_default_rope();
  rope.path = (jg_polyline){(jg_vec[]){{0.5, 1.7}, {2, 1.5}}, 2};
  rope.radius = 0.05;
  assert_int_equal(jg_world_add_rope(world, &rope, NULL, NULL), JG_OK);
  fill(world, (jg_box){5, 0, 6, 1}, 0.05, 10);

  int count = read_drops(world, fill(world, (jg_box){-1e6, -1e6, 1e6, 1e6}, 0.04, 20));
  double taken = 2 * 0.64 + JG_PI * (0.36 - 0.09 + 0.09) + 0.16 + 1;
  assert_near(count * 0.04 * 0.04, 12 - taken, 0.03 * 12);
  int in_bore = 0;
  for (int k = 0; k < count; k++) {
    jg_cast cast;
    jg_world_cast(world, &(jg_cast_def){drop_at(k), drop_at(k)}, &cast, NULL);
    assert_int_equal(cast.thing.kind, JG_THING_NONE);
    in_bore += vec_length(vec_sub(drop_at(k), vec(2.8, 1))) < 0.3;
  }
  assert_near(in_bore * 0.04 * 0.04, JG_PI * 0.09, 0.05);
  assert_at_least(closest_drops(world), 0.03);
  jg_world_free(world);
}

// ---- Draining and removing ----

static void a_drain_takes_just_what_is_inside(void **state) {
  (void)state;
  const jg_vec ell[] = {{0, 0}, {0, 0.6}, {0.3, 0.6}, {0.3, 0.3}, {0.6, 0.3}, {0.6, 0}};
  const jg_shape shapes[] = {{JG_CIRCLE, .circle = {0, 0, 0.6}},
                             {JG_BOX, .box = {0, 0, 0.6, 0.6}},
                             {JG_POLYGON, .polygon = {ell, 6}}};
  for (int s = 0; s < 3; s++) {
    jg_world *world = make_world(jg_default_world());
    jg_liquid oil = fill(world, (jg_box){0, 0, 1, 0.2}, 0.05, 10);
    jg_liquid water = fill(world, (jg_box){0, 0, 1, 1}, 0.05, 20);
    int of_oil = read_drops(world, oil), before = read_drops(world, water), inside = 0, drained;
    for (int k = 0; k < before; k++) {
      jg_vec at = drop_at(k);
      bool in_box = greater(at.x, at.y) < 0.6;
      inside += s == 0 ? vec_length(at) < 0.6 : in_box && (s == 1 || lesser(at.x, at.y) < 0.3);
    }
    assert_int_equal(jg_world_drain(world, water, &shapes[s], &drained, NULL), JG_OK);
    assert_int_equal(drained, inside);
    assert_int_equal(read_drops(world, water), before - inside);
    assert_int_equal(read_drops(world, oil), of_oil);
    jg_world_free(world);
  }
}

static void removing_one_liquid_leaves_the_others_and_the_grab(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_liquid all[3], listed[3];
  for (int k = 0; k < 3; k++) all[k] = fill(world, (jg_box){2 * k, 0, 2 * k + 1, 0.5}, 0.05, k + 1);
  jg_world_grab(world, 4.5, 0.25, NULL, NULL);
  jg_thing first = {JG_THING_LIQUID, .liquid = all[0]};
  assert_int_equal(jg_world_remove(world, &first, NULL), JG_OK);
  jg_error error;
  assert_refused(jg_world_remove(world, &first, &error), &error, JG_BAD_VALUE, "has been removed");
  assert_int_equal(jg_world_liquids(world, listed, 3), 2);
  assert_memory_equal(listed, all + 1, 2 * sizeof *all);
  for (int k = 1; k < 3; k++) {
    jg_liquid_state now;
    jg_world_get_liquid(world, all[k], &now, NULL);
    assert_near(now.mass, (k + 1) * read_drops(world, all[k]) * 0.0025, 1e-12);
    assert_between(xy[0], 2 * k, 2 * k + 1);
  }
  jg_world_drag(world, 4.52, 0.25, NULL);
  run_ticks(world, 1);
  assert_at_least(measured(world, "momentumX"), 0.001);
  jg_world_free(world);
}

static void the_measures_count_drops(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_liquid water = fill(world, (jg_box){0}, 0.5, 8);
  uint64_t empty = jg_world_hash(world);
  jg_world_add_drop(world, water, vec(1, 5), vec(3, -4), NULL);
  assert_true(jg_world_hash(world) != empty);
  assert_near(measured(world, "momentumX"), 2 * 3, 1e-9);
  assert_near(measured(world, "momentumY"), 2 * -4, 1e-9);
  assert_near(measured(world, "energy"), 25 + 2 * 9.81 * 5, 1e-9);
  jg_world_free(world);
}

// ---- Melting ----

static void check_melting(double side, double density, bool is_new) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  const jg_vec vee[] = {{0, 0}, {side, side}, {0, side / 2}, {-side, side}};
  jg_jelly_def def = jg_default_jelly();
  def.outline = (jg_polygon){vee, 4};
  def.density = density;
  jg_body jelly = add_jelly(world, def);
  jg_body_state was;
  jg_world_get_body(world, jelly, &was, NULL);
  jg_world_push(world, jelly, 3 * was.mass, -was.mass, 2 * was.inertia, NULL);
  jg_world_get_body(world, jelly, &was, NULL);

  jg_liquid water = is_new ? (jg_liquid){0} : fill(world, (jg_box){0}, 0.05, 20);
  assert_int_equal(jg_world_melt(world, jelly, &water, NULL), JG_OK);
  assert_int_equal(jg_world_bodies(world, NULL, 0), 0);
  jg_liquid_state now;
  jg_world_get_liquid(world, water, &now, NULL);
  double each = now.mass / read_drops(world, water), angular = 0;
  assert_near(now.mass, greater(was.mass, each), is_new ? 1e-12 * was.mass : each / 2 + 1e-9);
  assert_near(measured(world, "momentumX"), 3 * was.mass, 1e-5 * was.mass);
  assert_near(measured(world, "momentumY"), -was.mass, 1e-5 * was.mass);

  jg_vec centre = vec(0, 0);
  for (int k = 0; k < now.count; k++) centre = vec_move(centre, drop_at(k), 1.0 / now.count);
  for (int k = 0; k < now.count; k++)
    angular += each * vec_cross(vec_sub(drop_at(k), centre), load_pair(&uv[2 * (size_t)k]));
  if (now.count > 1) assert_near(angular, 2 * was.inertia, 1e-3 * was.inertia);
  assert_at_most(vec_length(vec_sub(centre, was.centre)), 0.05 + 0.1 * side);
  assert_at_least(closest_drops(world), 0.75 * sqrt(each / (is_new ? density : 20)));
  jg_world_free(world);
}

static void melting_keeps_mass_and_momentum_and_overlaps_no_drops(void **state) {
  (void)state;
  EACH_NUMBER (side, 0.02, 0.1, 0.2, 0.5, 1, 2.5) {
    EACH_NUMBER (density, 2, 10, 20, 21, 60) {
      check_melting(side, density, false);
      check_melting(side, density, true);
    }
  }
}

static void what_melts_in_a_thin_cup_stays_inside_it(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_block(world, (jg_box){-0.01, 0, 0, 3});
  add_block(world, (jg_box){1, 0, 1.01, 3});
  add_block(world, (jg_box){-0.01, -0.01, 1.01, 0});
  jg_liquid foam = fill(world, (jg_box){0}, 0.05, 5);
  assert_int_equal(jg_world_melt(world, add_jelly(world, square_jelly(0, 0, 1, 5)), &foam, NULL),
                   JG_OK);
  assert_int_equal(read_drops(world, foam), 800);
  for (int k = 0; k < 800; k++)
    assert_true(box_contains((jg_box){0, 0, 1, 2.2}, box_around(drop_at(k))));
  assert_at_least(closest_drops(world), 0.0375);
  jg_world_free(world);
}

static void a_jelly_with_no_room_to_melt_stays(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){0, 0, 1, 1}));
  jg_body jelly = add_jelly(world, square_jelly(0, 0, 1, 5));
  jg_liquid foam = fill(world, (jg_box){0}, 0.05, 2), fine = fill(world, (jg_box){0}, 0.001, 10);
  uint64_t hash = jg_world_hash(world);
  jg_error error;
  assert_refused(jg_world_melt(world, jelly, &foam, &error), &error, JG_BAD_VALUE, "no room");
  assert_refused(jg_world_melt(world, jelly, &fine, &error), &error, JG_OVER_LIMIT, "drops");
  assert_true(jg_world_hash(world) == hash);
  assert_int_equal(jg_world_melt(world, jelly, &(jg_liquid){0}, NULL), JG_OK);
  jg_world_free(world);
}

// ---- Memory ----

static void too_many_drops_are_refused_before_anything_is_allocated(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_liquid_def def = jg_default_liquid();
  def.has_shape = true;
  def.shape = (jg_shape){JG_BOX, .box = {0, 0, 36, 36}};
  long requests = allocator.requests;
  jg_error error;
  assert_refused(jg_world_add_liquid(world, &def, NULL, &error), &error, JG_OVER_LIMIT, "spacing");
  assert_int_equal(allocator.requests, requests);
  jg_world_free(world);
}

static void running_out_of_memory_changes_nothing(void **state) {
  (void)state;
  jg_liquid_def def = jg_default_liquid();
  def.has_shape = true;
  def.shape = (jg_shape){JG_POLYGON, .polygon = {(jg_vec[]){{0, 0}, {2, 0}, {0, 2}}, 3}};
  long live = allocator.live;
  for (int melts = 0; melts < 2; melts++) {
    jg_status status = JG_NO_MEMORY;
    for (int nth = 1; status != JG_OK; nth++) {
      jg_world *world = make_world(jg_default_world());
      jg_body jelly = add_jelly(world, square_jelly(0, 0, 0.5, 3));
      jg_liquid foam = fill(world, (jg_box){0}, 0.05, 5);
      uint64_t hash = jg_world_hash(world);
      allocator.refused = allocator.requests + nth;
      status = melts ? jg_world_melt(world, jelly, &foam, NULL)
                     : jg_world_add_liquid(world, &def, NULL, NULL);
      allocator.refused = 0;
      assert_true(status == JG_OK || (status == JG_NO_MEMORY && jg_world_hash(world) == hash));
      run_ticks(world, 1);
      jg_world_free(world);
      assert_int_equal(allocator.live, live);
    }
  }
}

// Returns the allocations that it took.
static long run_tap(jg_world *world, jg_liquid water, int ticks) {
  long requests = allocator.requests;
  for (int tick = 0; tick < ticks; tick++) {
    jg_world_add_drop(world, water, vec(0, 0), vec(3, 0), NULL);
    run_ticks(world, 1);
    jg_world_drain(world, water, &(jg_shape){JG_BOX, .box = {-9, -9, 9, -0.2}}, NULL, NULL);
  }
  return allocator.requests - requests;
}

static void a_tap_with_a_drain_stops_allocating(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_liquid water = fill(world, (jg_box){0}, 0.05, 20);
  assert_at_least(run_tap(world, water, 60), 1);
  assert_int_equal(run_tap(world, water, case_count(600, 216000)), 0);
  jg_world_free(world);
}

static void a_copy_flows_as_its_original_does(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){0, 0, 2, 2})), *copy;
  jg_liquid water = fill(world, (jg_box){0, 0, 0.5, 0.5}, 0.05, 20);
  add_jelly(world, square_jelly(0.6, 0, 0.3, 3));
  run_ticks(world, 15);
  jg_world_add_drop(world, water, vec(1, 1), vec(0, -1), NULL);
  assert_int_equal(jg_world_copy(world, &copy, NULL), JG_OK);
  run_ticks(world, 30);
  uint64_t hash = jg_world_hash(world);
  jg_world_free(world);
  run_ticks(copy, 30);
  assert_true(jg_world_hash(copy) == hash);
  jg_world_free(copy);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_box_gets_a_drop_for_each_square_of_the_spacing),
      cmocka_unit_test(it_leaves_out_what_other_things_occupy),
      cmocka_unit_test(a_drain_takes_just_what_is_inside),
      cmocka_unit_test(removing_one_liquid_leaves_the_others_and_the_grab),
      cmocka_unit_test(the_measures_count_drops),
      cmocka_unit_test(melting_keeps_mass_and_momentum_and_overlaps_no_drops),
      cmocka_unit_test(what_melts_in_a_thin_cup_stays_inside_it),
      cmocka_unit_test(a_jelly_with_no_room_to_melt_stays),
      cmocka_unit_test(too_many_drops_are_refused_before_anything_is_allocated),
      cmocka_unit_test(running_out_of_memory_changes_nothing),
      cmocka_unit_test(a_tap_with_a_drain_stops_allocating),
      cmocka_unit_test(a_copy_flows_as_its_original_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
