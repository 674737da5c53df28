// What began to touch, and the forces of what touches.
#include "surfaces.h"

static const double G = 9.81;
static const jg_box ROOM = {-5, 0, 5, 9};

enum { MOST = 2048 };
static jg_hit hits[MOST];

static int read_hits(const jg_world *world) {
  int count = jg_world_hits(world, hits, MOST);
  assert_at_most(count, MOST);
  return count;
}

static bool is_same(jg_thing a, jg_thing b) {
  return a.kind == b.kind && a.index == b.index && a.body.first == b.body.first &&
         a.body.count == b.body.count && a.body.generation == b.body.generation &&
         a.obstacle.generation == b.obstacle.generation;
}

// Steps until there is one hit, which must be of those two. Its normal is made to point at `a`.
static jg_hit await_hit(jg_world *world, jg_thing a, jg_thing b) {
  for (int tick = 0; tick < 600; tick++) {
    run_ticks(world, 1);
    if (read_hits(world) > 0) break;
  }
  assert_int_equal(read_hits(world), 1);
  bool flip = is_same(hits->b, a);
  assert_true(is_same(flip ? hits->b : hits->a, a) && is_same(flip ? hits->a : hits->b, b));
  hits->normal = vec_scale(hits->normal, flip ? -1 : 1);
  return *hits;
}

static int hits_in(jg_world *world, double seconds) {
  run_ticks(world, (int)(60 * seconds));
  return read_hits(world);
}

static void every_pair_of_free_things_hits_once_with_its_impulse(void **state) {
  (void)state;
  EACH_SAMPLE(first, A_DISC, A_SOLID) {
    EACH_SAMPLE(second, A_DISC, A_SOLID) {
      for (int k = 0; k < 3; k++) {
        jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
        jg_thing b = add_sample(world, (sample_def){second, {3, 1}, 0.8, 3});
        jg_thing a =
            add_sample(world, (sample_def){first, {3, 0}, .surface = BOUNCY(k == 2 ? 0.7 : 0)});
        throw_sample(world, a, vec(0, k ? 9 : 1));
        jg_hit hit = await_hit(world, a, b);
        assert_near(hit.normal.y, -1, 0.05);
        assert_near(hit.point.x, 3, 0.21);
        assert_near(hit.point.y, 1, k ? 0.15 : 0.02);
        jg_vec gained = vec_sub(state_of_sample(world, a).velocity, vec(0, k ? 9 : 1));
        assert_near(hit.impulse / vec_dot(gained, hit.normal), 1, 0.01);
        if (k == 0) assert_int_equal(hits_in(world, 0.2), 0);
        jg_world_free(world);
      }
    }
  }
}

static void a_hard_blow_is_whole_wherever_in_the_tick_it_falls(void **state) {
  (void)state;
  const sample_kind kinds[] = {A_DISC, A_SOLID};
  for (int k = 0; k < 6 * 20; k++) {
    jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
    double gap = 0.1 + floor(k / 6.0) * (2.0 / 60 / 19);
    bool is_free = k % 6 < 4;
    if (is_free) add_sample(world, (sample_def){kinds[k / 2 % 2], {0, 0.4 + gap}});
    if (!is_free) add_block(world, (jg_box){-1, 0.4 + gap, 1, 2});
    throw_sample(world, add_sample(world, (sample_def){kinds[k % 2]}), vec(0, 2));
    assert_int_equal(hits_in(world, 1), 1);
    assert_near(hits->impulse, is_free ? 1 : 2, 0.02);
    jg_world_free(world);
  }
}

static void what_lands_and_slides_rests_sleeps_and_wakes_hits_once(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_SOLID) {
    for (int k = 0; k < 4; k++) {
      jg_world_def def = k % 2 ? jg_default_world() : walled(jg_default_world(), ROOM);
      def.never_sleeps = k / 2;
      jg_world *world = make_world(def);
      jg_thing floor = {k % 2 ? JG_THING_OBSTACLE : JG_THING_WALL};
      if (k % 2) floor.obstacle = add_box_obstacle(world, (jg_box){-5, -1, 5, 0});
      jg_thing it = add_sample(world, (sample_def){kind, {1, 0.1}, .mass = 2});
      jg_hit hit = await_hit(world, it, floor);
      assert_near(hit.normal.y, 1, 1e-3);
      assert_near(vec_length(vec_sub(hit.point, vec(1, 0))), 0, 0.05);
      double gained = state_of_sample(world, it).velocity.y + G * jg_world_time(world);
      assert_near(hit.impulse, 2 * gained, 0.03);
      assert_int_equal(hits_in(world, 5), 0);
      throw_sample(world, it, vec(2, 0));
      assert_int_equal(hits_in(world, 5), 0);
      jg_world_free(world);
    }
  }
}

static void each_bounce_is_a_hit_at_its_very_place(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_DISC) {
    jg_world *world = make_world(walled(jg_default_world(), ROOM));
    jg_thing it = add_sample(world, (sample_def){kind, {-4, 2}, .surface = {true, true, 0, 0.8}});
    throw_sample(world, it, vec(1, 0));
    assert_int_equal(hits_in(world, 3.5), 4);
    double speed = sqrt(2 * G * 2), time = speed / G;
    for (int k = 0; k < 4; k++, speed *= 0.8, time += 2 * speed / G) {
      assert_near(hits[k].point.x, -4 + time, 1e-3);
      assert_near(hits[k].point.y, 0, 1e-4);
      assert_near(hits[k].impulse, 1.8 * speed, 0.01);
    }
    assert_int_equal(hits_in(world, 0), 0);
    jg_world_free(world);
  }
}

static void each_low_hop_of_a_large_solid_is_a_hit(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), ROOM));
  jg_thing it = add_sample(world, (sample_def){A_SOLID, .size = 1});
  run_for(world, 1);
  for (int k = 0; k < 3; k++) {
    throw_sample(world, it, vec(0, sqrt(2 * G * 0.02)));
    assert_int_equal(hits_in(world, 1), 1);
  }
  jg_world_free(world);
}

static void what_runs_along_the_floor_hits_the_next_wall(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_POINT, A_SOLID) {
    jg_world *world = make_world(walled(jg_default_world(), ROOM));
    jg_thing it = add_sample(world, (sample_def){kind, {4.5, 0}, .surface = ROUGH(0.01)});
    run_for(world, 2);
    throw_sample(world, it, vec(1, 0));
    assert_near(await_hit(world, it, (jg_thing){JG_THING_WALL}).normal.x, -1, 1e-3);
    jg_world_free(world);
  }
}

static void a_wheel_that_rolls_on_anything_hits_it_once(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_JELLY, A_SOLID) {
    jg_world *world = make_world(walled(jg_default_world(), ROOM));
    jg_body road = add_sample(world, (sample_def){kind, {0, 0}, 3, 300}).body;
    run_for(world, 3);
    double top = kind == A_CLOTH || kind == A_ROPE ? 0.5 : 2 * state_of_body(world, road).centre.y;
    add_particle(world, (jg_particle_def){-1, top + 0.3, 0.5, .radius = 0.3, .rolls = true});
    assert_int_equal(hits_in(world, 3), 1);
    jg_world_free(world);
  }
}

static void a_gas_reports_every_bounce(void **state) {
  (void)state;
  jg_world_def def = walled(weightless(JG_AUTO_SOLVER), ROOM);
  def.restitution = 1;
  jg_world *world = make_world(def);
  uint64_t seed = 5;
  for (int i = 0; i < 64; i++) {
    add_particle(world, (jg_particle_def){i % 8 - 4, 1 + i / 8 % 8, random_between(&seed, -5, 5),
                                          random_between(&seed, -5, 5), .radius = 0.2});
  }
  int total = 0;
  for (int tick = 0; tick < 120; tick++) {
    jg_vec momenta[64];
    for (int i = 0; i < 64; i++) momenta[i] = velocity(world, i);
    int64_t bounces = world->simulation.contacts.bounces;
    run_ticks(world, 1);
    for (const jg_hit *it = hits, *end = hits + read_hits(world); it < end; it++) {
      momenta[it->a.index] = vec_move(momenta[it->a.index], it->normal, it->impulse);
      if (it->b.kind != JG_THING_PARTICLE) continue;
      momenta[it->b.index] = vec_move(momenta[it->b.index], it->normal, -it->impulse);
      bounces++;
      total++;
    }
    // Two that bounce twice in a tick make one hit.
    for (int i = 0; i < 64 && bounces == world->simulation.contacts.bounces; i++)
      assert_near(vec_length(vec_sub(momenta[i], velocity(world, i))), 0, 1e-3);
  }
  assert_at_least(total, 100);
  assert_between((double)total / world->simulation.contacts.bounces, 0.99, 1);
  jg_world_free(world);
}

static void a_heap_that_has_settled_is_silent(void **state) {
  (void)state;
  jg_world_def def = walled(jg_default_world(), (jg_box){-1.5, 0, 1.5, 9});
  def.never_sleeps = true;
  jg_world *world = make_world(def);
  for (int i = 0; i < 60; i++) {
    sample_kind kind = i % 15 == 7 ? A_JELLY : i % 4 ? A_DISC : A_SOLID;
    add_sample(world, (sample_def){kind,
                                   {-1.2 + 0.45 * (i % 6) + 0.01 * (i % 7), 0.45 * (i / 6 % 10)},
                                   0.3 + 0.02 * (i % 5)});
  }
  assert_at_least(hits_in(world, 15), 100);
  assert_int_equal(hits_in(world, 5), 0);
  jg_world_free(world);
}

static void the_list_keeps_to_its_room_and_outlives_its_things(void **state) {
  (void)state;
  jg_world *world = make_world(walled(weightless(JG_AUTO_SOLVER), (jg_box){0, 0, 1, 1}));
  jg_thing it = add_sample(world, (sample_def){A_DISC, {0.5, 0.3}, .surface = BOUNCY(1)});
  throw_sample(world, it, vec(30, 0));
  assert_int_equal(hits_in(world, 10), JG_FEWEST_HITS + JG_HITS_PER_THING);
  assert_int_equal(hits_in(world, 1), 50);
  jg_world_remove(world, &it, NULL);
  assert_int_equal(read_hits(world), 50);
  assert_true(is_same(hits->a, it));
  jg_world_free(world);
}

static void a_scene_keeps_the_hits_of_every_tick_of_a_step(void **state) {
  (void)state;
  jg_world *whole = open_scene("gas", NULL, 0), *by_ticks = open_scene("gas", NULL, 0);
  int count = 0;
  for (int tick = 0; tick < 6; tick++) {
    run_ticks(by_ticks, 1);
    count += read_hits(by_ticks);
  }
  assert_at_least(count, 6);
  assert_int_equal(hits_in(whole, 0.1), count);
  jg_world_free(whole);
  jg_world_free(by_ticks);
}

// ---- Forces ----

static void the_forces_in_a_stack_are_those_of_statics_awake_or_asleep(void **state) {
  (void)state;
  EACH_SAMPLE(under, A_JELLY, A_SOLID) {
    EACH_SAMPLE(over, A_DISC, A_SOLID) {
      for (int k = 0; k < 2 && under != A_CLOTH; k++) {
        jg_world_def def = walled(jg_default_world(), ROOM);
        def.never_sleeps = k;
        def.damping = 1;
        jg_world *world = make_world(def);
        jg_body base = add_sample(world, (sample_def){under, {0, 0}, 1, 10}).body;
        jg_thing load =
            add_sample(world, (sample_def){over, {0, under == A_ROPE ? 0.11 : 1.01}, .mass = 2});
        run_for(world, 8);
        if (k == 0) assert_true(state_of_body(world, base).asleep);
        assert_near(force_from(world, base, JG_THING_WALL).y / (12 * G), 1, 0.005);
        assert_near(force_from(world, base, load.kind).y / (-2 * G), 1, 0.005);
        if (over > A_DISC)
          assert_near(force_from(world, load.body, JG_THING_BODY).y / (2 * G), 1, 0.005);
        jg_world_free(world);
      }
    }
  }
}

static void each_side_of_a_groove_has_its_own_force_and_a_slope_its_friction(void **state) {
  (void)state;
  const sample_kind kinds[] = {A_JELLY, A_SOLID};
  for (int k = 0; k < 4; k++) {
    jg_world_def def = jg_default_world();
    def.friction = k >= 2;
    def.damping = 1;
    jg_world *world = make_world(def);
    jg_obstacle corner =
        add_obstacle(world, (jg_vec[]){{-1, -1}, {3, -1}, {3, 0}, {0, 0}, {0, 3}, {-1, 3}}, 6);
    jg_body body = add_sample(world, (sample_def){kinds[k % 2], {k < 2 ? 0.21 : 1, 0}}).body;
    for (int tick = 1; tick <= 600; tick++) {
      move_obstacle(world, corner, (jg_pose){.angle = 0.3 * lesser(tick / 200.0, 1)});
      run_ticks(world, 1);
    }
    jg_touch touches[2];
    assert_int_equal(jg_world_touching(world, body, touches, 2), k < 2 ? 2 : 1);
    for (int t = 0; t < (k < 2 ? 2 : 1); t++) {
      jg_vec n = touches[t].normal, wanted = k < 2 ? vec_scale(n, G * n.y) : vec(0, G);
      assert_near(vec_length(vec_sub(touches[t].force, wanted)), 0, 0.005 * G);
    }
    assert_near(vec_length(vec_add(force_on(world, corner), vec(0, G))), 0, 0.005 * G);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_pair_of_free_things_hits_once_with_its_impulse),
      cmocka_unit_test(a_hard_blow_is_whole_wherever_in_the_tick_it_falls),
      cmocka_unit_test(what_lands_and_slides_rests_sleeps_and_wakes_hits_once),
      cmocka_unit_test(each_bounce_is_a_hit_at_its_very_place),
      cmocka_unit_test(each_low_hop_of_a_large_solid_is_a_hit),
      cmocka_unit_test(what_runs_along_the_floor_hits_the_next_wall),
      cmocka_unit_test(a_wheel_that_rolls_on_anything_hits_it_once),
      cmocka_unit_test(a_gas_reports_every_bounce),
      cmocka_unit_test(a_heap_that_has_settled_is_silent),
      cmocka_unit_test(the_list_keeps_to_its_room_and_outlives_its_things),
      cmocka_unit_test(a_scene_keeps_the_hits_of_every_tick_of_a_step),
      cmocka_unit_test(the_forces_in_a_stack_are_those_of_statics_awake_or_asleep),
      cmocka_unit_test(each_side_of_a_groove_has_its_own_force_and_a_slope_its_friction),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
