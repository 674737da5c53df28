// Making, reading, changing, cutting and removing joints, and joints on jellies.
#include "hinges.h"

static jg_body add_box(jg_world *world, double x, double y) {
  return add_stone(world, slab(1, 0.2), (jg_placement){x, y});
}

static void remove_thing(jg_world *world, jg_thing thing) {
  assert_int_equal(jg_world_remove(world, &thing, NULL), JG_OK);
}

static void remove_joint(jg_world *world, jg_joint joint) {
  remove_thing(world, (jg_thing){JG_THING_JOINT, .joint = joint});
}

static void cut_at(jg_world *world, double x) {
  int pieces = 0;
  jg_polyline line = {(jg_vec[]){{x, -10}, {x, 10}}, 2};
  assert_int_equal(jg_world_cut(world, &line, &pieces, NULL), JG_OK);
  assert_int_equal(pieces, 2);
}

static jg_world *damped(void) {
  jg_world_def def = jg_default_world();
  def.damping = 3;
  return make_world(def);
}

// ---- Calls ----

static void refuse(jg_world *world, jg_joint_def def, jg_status status, const char *words) {
  jg_error error;
  uint64_t hash = jg_world_hash(world);
  assert_refused(jg_world_add_slider(world, &def, NULL, &error), &error, status, words);
  assert_int_equal(jg_world_joints(world, NULL, 0), 0);
  assert_true(jg_world_hash(world) == hash);
}

#define REFUSE(change, words)                                                                      \
  do {                                                                                             \
    jg_joint_def def = good;                                                                       \
    change;                                                                                        \
    refuse(world, def, JG_BAD_VALUE, words);                                                       \
  } while (0)

static void a_bad_joint_is_refused_by_its_cause(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world()), *other = make_world(jg_default_world());
  jg_joint_def good = jg_default_joint();
  good.a = add_box(world, 0, 0);
  good.axis = vec(0, 2);
  jg_cloth_def sheet = jg_default_cloth();
  sheet.columns = sheet.rows = 3;
  sheet.spacing = 0.1;
  jg_body cloth = add_cloth(world, sheet), gone = add_box(world, 5, 0);
  remove_thing(world, (jg_thing){JG_THING_BODY, .body = gone});
  add_box(other, 0, 0);
  REFUSE(def.b = def.a, "itself");
  REFUSE(def.a = GROUND, "a has been removed");
  REFUSE(def.b = gone, "b has been removed");
  REFUSE(def.b = add_box(other, 2, 0), "not of this world");
  REFUSE(def.b = cloth, "b must be a solid or a jelly");
  REFUSE((def.min = 1, def.max = 0.5), "must not be above max");
  REFUSE(def.min = INFINITY, "min");
  REFUSE(def.max = NAN, "max");
  REFUSE(def.axis = vec(0, 0), "axis must have a length");
  REFUSE(def.axis.x = NAN, "axis");
  REFUSE(def.at.y = INFINITY, "at");
  REFUSE(def.effort = -1, "effort");
  REFUSE(def.stiffness = NAN, "stiffness");
  REFUSE(def.strength = -1, "strength");
  jg_world_free(world);
  jg_world_free(other);

  world = make_world(weightless(JG_XPBD));
  good.a = add_jelly(world, square_jelly(0, 0, 1, 4));
  refuse(world, good, JG_UNSUPPORTED, "xpbd");
  jg_error error;
  assert_int_equal(jg_world_set_choice(world, "solver", "auto", NULL), JG_OK);
  assert_int_equal(jg_world_add_slider(world, &good, NULL, NULL), JG_OK);
  assert_refused(jg_world_set_choice(world, "solver", "pbd", &error), &error, JG_UNSUPPORTED,
                 "joint");
  jg_world_free(world);
}

static void options_are_read_and_written_by_name(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  jg_joint hinge = add_hinge(world, add_box(world, 0, 0), GROUND, vec(0, 0), FREELY);
  const char *names[] = {"min", "max", "speed", "effort", "stiffness", "damping", "strength"};
  double value = 0;
  for (int k = 0; k < 7; k++) {
    uint64_t hash = jg_world_hash(world);
    set_joint(world, hinge, names[k], k + 1);
    assert_int_equal(jg_world_get_joint_option(world, hinge, names[k], &value, NULL), JG_OK);
    assert_near(value, k + 1, 0);
    assert_true(jg_world_hash(world) != hash);
  }
  jg_error error;
  assert_refused(jg_world_set_joint_option(world, hinge, "max", 0, &error), &error, JG_BAD_VALUE,
                 "above max");
  assert_refused(jg_world_set_joint_option(world, hinge, "turns", 1, &error), &error, JG_BAD_NAME,
                 "stiffness");
  assert_int_equal(jg_world_get_joint_option(world, hinge, "max", &value, NULL), JG_OK);
  assert_near(value, 2, 0);
  set_joint(world, hinge, "min", -INFINITY);
  remove_joint(world, hinge);
  assert_refused(jg_world_get_joint(world, hinge, &(jg_joint_state){0}, &error), &error,
                 JG_BAD_VALUE, "joint has been removed");
  jg_world_free(world);
}

static void joints_are_listed_picked_and_removed(void **state) {
  (void)state;
  jg_world *world = damped();
  jg_vec points[7];
  jg_body planks[6];
  jg_joint joints[6], listed[6];
  for (int k = 0; k <= 6; k++) points[k] = vec(0, -k);
  add_planks(world, points, 6, false, planks, joints);
  run_ticks(world, 60);
  assert_true(stone_state(world, planks[5]).asleep);
  jg_thing thing;
  assert_int_equal(jg_world_pick(world, 0.01, -2.01, 0.1, &thing, NULL), JG_OK);
  assert_int_equal(thing.kind, JG_THING_JOINT);
  assert_int_equal(thing.joint.generation, joints[2].generation);
  assert_int_equal(jg_world_pick(world, 0, -2.5, 1, &thing, NULL), JG_OK);
  assert_int_equal(thing.kind, JG_THING_BODY);

  remove_thing(world, (jg_thing){JG_THING_BODY, .body = planks[4]});
  remove_joint(world, joints[2]);
  assert_int_equal(jg_world_joints(world, listed, 6), 3);
  for (int k = 0; k < 3; k++) assert_int_equal(listed[k].generation, joints[k + k / 2].generation);
  run_ticks(world, 30);
  assert_near(joint_state(world, joints[0]).load.y, 2 * 2.5 * GRAVITY, 0.01);
  for (int k = 2; k < 6; k += 3) assert_at_most(stone_state(world, planks[k]).velocity.y, -2);
  assert_at_most(widest_opening(world), 1e-5);
  jg_world_free(world);
}

static void jointed_bodies_collide_only_once_they_are_parted(void **state) {
  (void)state;
  for (int breaks = 0; breaks < 2; breaks++) {
    jg_world *world = floored(jg_default_world(), OF_WALLS, 5);
    jg_body below = add_box(world, 0, 0.1), above = add_box(world, 0, 0.3);
    run_ticks(world, 10);
    jg_joint slider = add_slider(world, above, below, vec(0, 0.3),
                                 (jg_joint_def){.axis = {0, 1}, .min = -0.05, .max = 1});
    run_ticks(world, 90);
    assert_near(stone_state(world, above).centre.y, 0.25, 0.002);
    if (breaks) set_joint(world, slider, "strength", 1);
    if (!breaks) remove_joint(world, slider);
    for (int tick = 0; tick < 90; tick++) {
      run_ticks(world, 1);
      assert_at_most(stone_state(world, above).centre.y, 0.302);
    }
    assert_near(stone_state(world, above).centre.y, 0.3, 0.002);
    jg_world_free(world);
  }
}

static void a_joint_is_made_in_a_crowded_world(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body a = add_box(world, 10, 0), b = add_box(world, 20, 0);
  for (int k = 0; k < 150; k++)
    add_stone(world, wheel(0.5, 0), (jg_placement){1e-3 * k, 1e-3 * (k % 7)});
  add_weld(world, a, b, vec(15, 0));
  run_ticks(world, 1);
  assert_near(reading(world, "crowded"), 1, 0);
  assert_int_equal(jg_world_push(world, a, -4, 0, 0, NULL), JG_OK);
  run_ticks(world, 3);
  assert_near(stone_state(world, b).velocity.x, -1, 1e-3);
  jg_world_free(world);
}

static void another_linkage_changes_nothing(void **state) {
  (void)state;
  jg_vec ends[2];
  for (int busy = 0; busy < 2; busy++) {
    jg_world *world = make_world(jg_default_world());
    jg_body planks[3];
    jg_joint joints[3];
    add_planks(world, (jg_vec[]){{0, 0}, {1, 0}, {2, 0}, {3, 0}}, 3, false, planks, joints);
    for (int tick = 0; tick < 200; tick++) {
      if (busy)
        add_hinge(world, add_box(world, 10 + 3 * tick, 0), GROUND, vec(10.5 + 3 * tick, 0), FREELY);
      run_ticks(world, 1);
    }
    ends[busy] = stone_state(world, planks[2]).centre;
    jg_world_free(world);
  }
  assert_near(vec_length(vec_sub(ends[0], ends[1])), 0, 0);
}

// ---- Cuts ----

static void a_joint_stays_with_its_piece(void **state) {
  (void)state;
  for (int soft = 0; soft < 2; soft++) {
    jg_world *world = damped();
    jg_body body = soft ? add_jelly(world, square_jelly(0, 0, 1, 9))
                        : add_stone(world, slab(1, 1), (jg_placement){0.5, 0.5});
    jg_box box = stone_bounds(world, body);
    jg_joint hinges[2];
    for (int k = 0; k < 2; k++)
      hinges[k] = add_hinge(world, body, GROUND,
                            vec(k ? box.xmax - 0.1 : box.xmin + 0.1, box.ymax - 0.1), FREELY);
    run_ticks(world, 30);
    jg_joint_state before = joint_state(world, hinges[1]);
    cut_at(world, box.xmin + 0.55);
    jg_joint_state after = joint_state(world, hinges[1]);
    assert_near(after.position, before.position, 1e-6);
    assert_near(vec_length(vec_sub(after.at, before.at)), 0, 1e-6);
    assert_int_not_equal(after.a.generation, joint_state(world, hinges[0]).a.generation);
    assert_at_least(stone_state(world, after.a).centre.x, box.xmin + 0.55);
    remove_thing(world, (jg_thing){JG_THING_BODY, .body = joint_state(world, hinges[0]).a});
    assert_int_equal(jg_world_joints(world, NULL, 0), 1);
    run_ticks(world, 600);
    jg_body_state piece = stone_state(world, after.a);
    assert_near(piece.centre.x, before.at.x, 0.005);
    assert_near(joint_state(world, hinges[1]).load.y / (piece.mass * GRAVITY), 1, 0.005);
    jg_world_free(world);
  }
}

// ---- Jellies ----

static jg_body add_blob(jg_world *world, jg_model model, double x) {
  jg_vec corners[8];
  jg_jelly_def def = jg_default_jelly();
  def.outline = regular(corners, 7, 0.5).shape.polygon;
  for (int k = 0; k < 7; k++) corners[k].x += x;
  def.model = model;
  return add_jelly(world, def);
}

static void a_jelly_hangs_and_bears_a_load(void **state) {
  (void)state;
  for (jg_model model = JG_MODEL_SPRINGS; model <= JG_MODEL_FEM; model++) {
    jg_world *world = damped();
    jg_body jelly = add_blob(world, model, 0);
    double mass = stone_state(world, jelly).mass;
    jg_body weight =
        add_stone_with(world, wheel(0.1, 0), (jg_solid_def){.density = mass / (0.01 * JG_PI)},
                       (jg_placement){-0.6});
    jg_joint top = add_hinge(world, jelly, GROUND, vec(0.45, 0), FREELY),
             hook = add_hinge(world, weight, jelly, vec(-0.4, 0), FREELY);
    double widest = 0;
    int tick = 0;
    for (; tick < 1200 && !stone_state(world, jelly).asleep; tick++) {
      run_ticks(world, 1);
      widest = greater(widest, widest_opening(world));
    }
    print_message("asleep at tick %d, open by %.1e m\n", tick, widest);
    assert_true(stone_state(world, jelly).asleep);
    assert_at_most(widest, 1e-3);
    assert_near(joint_state(world, top).load.y / (2 * mass * GRAVITY), 1, 0.005);
    assert_near(joint_state(world, hook).load.y / (mass * GRAVITY), 1, 0.005);
    assert_near(stone_state(world, jelly).centre.x, 0.45, 0.02);
    jg_world_free(world);
  }
}

static void a_motor_between_jellies_keeps_momentum(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  jg_body a = add_blob(world, JG_MODEL_FEM, 0), b = add_blob(world, JG_MODEL_AREA, 0.3);
  jg_joint hinge = add_hinge(world, a, b, vec(0.1, 0), (jg_joint_def){.speed = 3, .effort = 2});
  assert_int_equal(jg_world_push(world, a, 2, 0, 0, NULL), JG_OK);
  run_ticks(world, 300);
  assert_near(joint_state(world, hinge).speed, 3, 0.01);
  assert_at_least(joint_state(world, hinge).position, 3 * JG_PI);
  assert_near(reading(world, "momentumX"), 2, 0.002);
  assert_near(reading(world, "momentumY"), 0, 0.002);
  jg_body_state is = stone_state(world, a);
  assert_near(moment_of_momentum(world) / (is.inertia * is.spin), 0, 0.01);
  jg_world_free(world);
}

static void a_joint_follows_a_jelly_that_swells(void **state) {
  (void)state;
  jg_world *world = damped();
  apply_setting(world, (jg_setting){"gravity", 0});
  jg_body jelly = add_blob(world, JG_MODEL_FEM, 0), box = add_box(world, 0.9, 0);
  jg_joint weld = add_weld(world, box, jelly, vec(0.45, 0));
  set_material(world, jelly, "scale", 2);
  run_ticks(world, 300);
  assert_near(vec_length(vec_sub(joint_state(world, weld).at, stone_state(world, jelly).centre)),
              0.9, 0.01);
  jg_world_free(world);
}

// Their mounts are the same nodes, of which one is pinned in the second round.
static void many_joints_may_share_a_place_on_a_jelly(void **state) {
  (void)state;
  for (int pinned = 0; pinned < 2; pinned++) {
    jg_world *world = damped();
    jg_body jelly = add_blob(world, JG_MODEL_FEM, 0), box = add_box(world, 0, -0.5);
    jg_joint welds[6];
    for (int k = 0; k < 6; k++) welds[k] = add_weld(world, box, jelly, vec(0.02 * k - 0.05, -0.3));
    int node = 0;
    assert_int_equal(jg_world_nearest(world, jelly, 0, -0.25, &node, NULL), JG_OK);
    if (pinned) pin(world, node);
    add_weld(world, jelly, GROUND, vec(0, 0.3));
    run_ticks(world, 600);
    double borne = 0;
    for (int k = 0; k < 6; k++) borne += joint_state(world, welds[k]).load.y;
    assert_near(borne / (2 * GRAVITY), 1, 0.01);
    assert_at_most(widest_opening(world), 1e-3);
    assert_true(stone_state(world, box).asleep);
    jg_world_free(world);
  }
}

static void a_jelly_drives_on_hinged_wheels(void **state) {
  (void)state;
  jg_world_def def = jg_default_world();
  def.friction = 1;
  jg_world *world = make_world(walled(def, (jg_box){-50, -0.6, 50, 9}));
  jg_body jelly = add_blob(world, JG_MODEL_FEM, 0);
  for (int k = -1; k < 2; k += 2) {
    jg_body tyre = add_stone(world, wheel(0.25, 0), (jg_placement){0.3 * k, -0.35});
    add_hinge(world, tyre, jelly, vec(0.3 * k, -0.35), (jg_joint_def){.speed = -4, .effort = 1});
  }
  run_ticks(world, 300);
  assert_near(stone_state(world, jelly).velocity.x, 1, 0.02);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bad_joint_is_refused_by_its_cause),
      cmocka_unit_test(options_are_read_and_written_by_name),
      cmocka_unit_test(joints_are_listed_picked_and_removed),
      cmocka_unit_test(jointed_bodies_collide_only_once_they_are_parted),
      cmocka_unit_test(a_joint_is_made_in_a_crowded_world),
      cmocka_unit_test(another_linkage_changes_nothing),
      cmocka_unit_test(a_joint_stays_with_its_piece),
      cmocka_unit_test(a_jelly_hangs_and_bears_a_load),
      cmocka_unit_test(a_motor_between_jellies_keeps_momentum),
      cmocka_unit_test(a_joint_follows_a_jelly_that_swells),
      cmocka_unit_test(many_joints_may_share_a_place_on_a_jelly),
      cmocka_unit_test(a_jelly_drives_on_hinged_wheels),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
