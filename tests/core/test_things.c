// Handles, the readings of a body, and removal.
#include "support.h"

#include "world/director.h"
#include "worlds.h"

static const jg_box ROOM = {-3, 0, 3, 4};

static jg_body_state state_of(const jg_world *world, jg_body body) {
  jg_body_state state;
  assert_int_equal(jg_world_get_body(world, body, &state, NULL), JG_OK);
  return state;
}

static void take_out(jg_world *world, jg_thing thing) {
  assert_int_equal(jg_world_remove(world, &thing, NULL), JG_OK);
}

static jg_thing as_thing(jg_body body) { return (jg_thing){JG_THING_BODY, .body = body}; }

// A jelly, a bent rope or a cloth, with nothing pinned.
static jg_body add_body(jg_world *world, jg_body_kind kind, double x, int nodes) {
  if (kind == JG_JELLY) return add_jelly(world, square_jelly(x, 1, 0.8, nodes));
  if (kind == JG_CLOTH) {
    return add_cloth(world, (jg_cloth_def){x, 2, nodes, nodes, 0.1, 1, 1e4, 100, JG_PIN_NONE});
  }
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){(jg_vec[]){{x, 1}, {x, 1 + 0.2 * nodes}, {x + 0.3, 1.5}}, 3};
  def.pin = JG_ROPE_PIN_NONE;
  jg_body rope;
  assert_int_equal(jg_world_add_rope(world, &def, &rope, NULL), JG_OK);
  return rope;
}

static void a_body_reads_the_rigid_motion_that_it_was_given(void **state) {
  (void)state;
  for (jg_body_kind kind = JG_JELLY; kind <= JG_CLOTH; kind++) {
    for (int tenths = -31; tenths <= 31; tenths += 2) {
      jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
      jg_body body = add_body(world, kind, 0, 4);
      jg_body_state before = state_of(world, body);
      assert_near(before.angle, 0, 1e-7);
      double angle = tenths / 10.0;
      for (int i = 0; i < body.count; i++) {
        jg_vec arm =
            vec_rotate(vec_sub(place(world, i), before.centre), vec(cos(angle), sin(angle)));
        put(world, i, vec_add(arm, vec(2, 3)), vec_move(vec(4, 5), vec_right(arm), 6));
      }
      jg_body_state after = state_of(world, body);
      assert_int_equal(after.kind, kind);
      assert_near(after.angle, angle, 1e-5);
      assert_near(after.spin, -6, 1e-4);
      assert_near(vec_length(vec_sub(after.centre, vec(2, 3))), 0, 1e-6);
      assert_near(vec_length(vec_sub(after.velocity, vec(4, 5))), 0, 1e-5);
      jg_world_free(world);
    }
  }
}

static void the_angle_of_a_vector_is_atan2(void **state) {
  (void)state;
  for (int k = -1000; k <= 1000; k++) {
    jg_vec v = {3 * cos(JG_PI * k / 1000), 3 * sin(JG_PI * k / 1000)};
    assert_near(jg_angle_of(v), atan2(v.y, v.x), 1e-13);
  }
}

static void a_particle_keeps_the_mass_that_it_is_given(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body jelly = add_jelly(world, square_jelly(0, 0, 1, 2));
  assert_int_equal(jg_world_set_particle(world, 0, &(jg_particle_state){.mass = 5}, NULL), JG_OK);
  assert_int_equal(jg_world_set_particle(world, 0, &(jg_particle_state){0}, NULL), JG_OK);
  set_material(world, jelly, "stiffness", 10);
  assert_near(state_of(world, jelly).mass, 12.5, 0);
  set_material(world, jelly, "density", 4);
  assert_near(state_of(world, jelly).mass, 4, 0);
  jg_world_free(world);
}

static void a_stale_handle_is_refused_and_a_bare_one_still_works(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body old = add_body(world, JG_JELLY, 0, 3);
  take_out(world, as_thing(old));
  jg_body heir = add_body(world, JG_JELLY, 0, 3);
  assert_int_equal(heir.first, old.first);
  jg_error error;
  assert_refused(jg_world_push(world, old, 1, 1, 1, &error), &error, JG_BAD_VALUE, "removed");
  set_material(world, (jg_body){heir.first, heir.count}, "density", 100);
  assert_near(state_of(world, heir).mass, 64, 1e-5);
  jg_world_free(world);
}

// Slots that were used before, and removed things in between, make no difference to the physics.
static void a_removed_thing_leaves_no_trace(void **state) {
  (void)state;
  for (jg_body_kind kind = JG_JELLY; kind <= JG_CLOTH; kind++) {
    jg_vec ends[2];
    for (int used = 0; used < 2; used++) {
      jg_world *world = make_world(walled(jg_default_world(), ROOM));
      if (used) {
        jg_body gone = add_body(world, kind, 0, 7);
        int disc = add_particle(world, (jg_particle_def){.x = 0.3, .y = 0.3, .radius = 0.3});
        add_spring(world, (jg_spring_def){gone.first, disc, 100, .rest = 1});
        run_ticks(world, 30);
        assert_int_equal(jg_world_grab(world, place(world, disc).x, 0.3, NULL, NULL), JG_OK);
        take_out(world, as_thing(gone));
        take_out(world, (jg_thing){JG_THING_PARTICLE, disc});
        assert_int_equal(jg_world_springs(world, NULL, 0), 0);
      }
      jg_body body = add_body(world, JG_JELLY, 0, 4);
      add_particle(world, (jg_particle_def){.x = 0.3, .y = 2.5, .radius = 0.1});
      run_ticks(world, 60);
      ends[used] = state_of(world, body).centre;
      jg_world_free(world);
    }
    assert_near(vec_length(vec_sub(ends[0], ends[1])), 0, 0);
  }
}

static void memory_stays_flat_while_10000_bodies_come_and_go(void **state) {
  (void)state;
  enum { ALIVE = 12, WARM_UP = 1000 };
  jg_world *world = make_world(jg_default_world());
  jg_body bodies[ALIVE];
  uint64_t seed = 1;
  double settled = 0;
  for (int round = 0; round < 10000; round++) {
    int slot = round < ALIVE ? round : (int)random_between(&seed, 0, ALIVE);
    if (round >= ALIVE) take_out(world, as_thing(bodies[slot]));
    bodies[slot] = add_body(world, round % 3, 2 * slot, (int)random_between(&seed, 2, 7));
    if (round % 500 == 0) run_ticks(world, 1);
    if (round < WARM_UP) settled = greater(settled, jg_world_bytes(world));
  }
  assert_at_most(jg_world_bytes(world), 1.31 * settled); // arrays grow by 30% at a time
  assert_at_most(jg_world_masses(world, NULL, 0), ALIVE * 36 * 1.25);
  for (int slot = 0; slot < ALIVE; slot++) {
    assert_near(state_of(world, bodies[slot]).centre.x, 2 * slot + 0.2, 0.3);
  }
  jg_world_free(world);
}

static void a_scene_keeps_what_it_has_made(void **state) {
  (void)state;
  jg_world *world = NULL;
  assert_int_equal(jg_scene_create("material", NULL, 0, &world, NULL), JG_OK);
  jg_thing own = {JG_THING_BODY};
  assert_int_equal(jg_world_bodies(world, &own.body, 1), 1);
  jg_error error;
  assert_refused(jg_world_remove(world, &own, &error), &error, JG_BAD_VALUE, "scene");
  jg_vec centre = state_of(world, own.body).centre;
  jg_polyline line = {(jg_vec[]){{centre.x, -9}, {centre.x, 9}}, 2};
  assert_refused(jg_world_cut(world, &line, NULL, &error), &error, JG_BAD_VALUE, "scene");
  take_out(world, as_thing(add_body(world, JG_JELLY, 0, 3)));
  run_ticks(world, 5);
  jg_world_free(world);
}

static void an_outline_of_40_points_counts_80_floats(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_body jelly = add_jelly(world, square_jelly(0, 0, 1, 11));
  assert_int_equal(jg_world_outline(world, jelly, 0, NULL, 0), 80);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_body_reads_the_rigid_motion_that_it_was_given),
      cmocka_unit_test(an_outline_of_40_points_counts_80_floats),
      cmocka_unit_test(the_angle_of_a_vector_is_atan2),
      cmocka_unit_test(a_particle_keeps_the_mass_that_it_is_given),
      cmocka_unit_test(a_stale_handle_is_refused_and_a_bare_one_still_works),
      cmocka_unit_test(a_removed_thing_leaves_no_trace),
      cmocka_unit_test(memory_stays_flat_while_10000_bodies_come_and_go),
      cmocka_unit_test(a_scene_keeps_what_it_has_made),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
