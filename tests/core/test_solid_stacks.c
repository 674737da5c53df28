// Solids that stand on each other, with sleep off unless a test says otherwise.
#include "stones.h"

enum { MOST_STONES = 210 };

typedef struct stack {
  jg_world *world;
  jg_body stones[MOST_STONES];
  int count;
} stack;

static void add(stack *it, jg_solid_part part, double density, double x, double y) {
  it->stones[it->count++] =
      add_stone_with(it->world, part, (jg_solid_def){.density = density}, (jg_placement){x, y});
}

// The last stone is the top one. It frees the world.
static void assert_stands(stack *it, double height, double seconds) {
  double top = stone_state(it->world, it->stones[it->count - 1]).centre.y;
  jg_vec settled[MOST_STONES];
  run_for(it->world, 1);
  for (int k = 0; k < it->count; k++) settled[k] = stone_state(it->world, it->stones[k]).centre;
  for (int second = 1; second < seconds; second++) {
    assert_near(stone_state(it->world, it->stones[it->count - 1]).centre.y, top, 0.01 * height);
    run_for(it->world, 1);
    for (int k = 0; k < it->count; k++)
      assert_at_most(vec_length(vec_sub(stone_state(it->world, it->stones[k]).centre, settled[k])),
                     lesser(0.01, 0.01 * height));
  }
  jg_world_free(it->world);
}

static void a_pyramid_of_20_rows_stands(void **state) {
  (void)state;
  const double sides[] = {0.5, 0.1, 1}, gaps[] = {0, 0.1, 0.02};
  for (int n = 0; n < case_count(1, 12); n++) {
    double side = sides[n % 3];
    stack it = {floored(wakeful(), (floor_kind)((n + 1) % FLOOR_KINDS), 30)};
    for (int row = 0; row < 20; row++) {
      for (int k = 0; k < 20 - row; k++)
        add(&it, slab(side, side), 10, (k + row / 2.0 - 10) * side * (1 + gaps[n % 3]),
            (row + 0.5) * side);
    }
    assert_stands(&it, 20 * side, 60);
  }
}

static void a_tower_of_20_stands_at_any_size(void **state) {
  (void)state;
  for (int n = 0; n < case_count(4, 40); n++) {
    uint64_t seed = 7919U * (uint64_t)n + 1;
    double side = n < 4 ? 1 / pow(2.5, n) : random_between(&seed, 0.05, 1),
           stray = n % 2 ? 0.02 : 0;
    stack it = {floored(wakeful(), (floor_kind)(n % FLOOR_KINDS), 30)};
    for (int k = 0; k < 20; k++)
      add(&it, slab(side, side), 10, side * random_between(&seed, -stray, stray), (k + 0.5) * side);
    assert_stands(&it, 20 * side, 60);
  }
}

static void a_box_stands_on_one_100_times_lighter(void **state) {
  (void)state;
  EACH_NUMBER (side, 0.05, 0.2, 0.8) {
    EACH_NUMBER (larger, 1, 3.16, 10) {
      stack it = {floored(wakeful(), OF_OBSTACLE, 30)};
      add(&it, slab(side, side), 10, 0, side / 2);
      add(&it, slab(larger * side, larger * side), 1000 / (larger * larger), 0.1 * side,
          side + larger * side / 2);
      assert_stands(&it, 2 * side, 60);
    }
  }
}

static void dominoes_stand_until_pushed_and_then_all_fall(void **state) {
  (void)state;
  EACH_NUMBER (height, 0.1, 0.3, 0.9) {
    stack it = {floored(wakeful(), OF_WALLS, 40)};
    for (int k = 0; k < 30; k++)
      add(&it, slab(height / 8, height), 10, 0.6 * height * k, height / 2);
    run_for(it.world, 60);
    for (int k = 0; k < 30; k++)
      assert_near(stone_state(it.world, it.stones[k]).centre.x, 0.6 * height * k, 1e-4);
    jg_body_state first = stone_state(it.world, it.stones[0]);
    double impulse = 0.15 * first.mass * sqrt(GRAVITY * height);
    jg_world_push(it.world, it.stones[0], impulse, 0, -impulse * height / 2, NULL);
    run_for(it.world, 20 * sqrt(height));
    for (int k = 0; k < 30; k++) assert_at_most(stone_state(it.world, it.stones[k]).angle, -1);
    jg_world_free(it.world);
  }
}

static void a_heap_of_mixed_shapes_comes_to_rest_apart_and_sleeps(void **state) {
  (void)state;
  for (int n = 0; n < case_count(3, 100); n++) {
    uint64_t seed = 7919U * (uint64_t)n + 1;
    stack it = {make_world(walled(jg_default_world(), (jg_box){-1.5, 0, 1.5, 20}))};
    for (int k = 0; k < 40; k++) {
      jg_vec room[8];
      double size = random_between(&seed, 0.12, 0.25);
      jg_solid_part parts[] = {slab(1.6 * size, size), slab(2 * size, 0.04), ell(room, 1.3 * size)};
      jg_solid_part part = k % 4 < 3 ? parts[k % 4] : regular(room, 3 + k % 5, size);
      it.stones[it.count++] =
          add_stone(it.world, part,
                    (jg_placement){0.6 * (k % 5) - 1.2, 0.4 + 0.6 * (int)(k / 5),
                                   random_between(&seed, 0, 6)});
    }
    double energy = reading(it.world, "energy");
    for (int second = 0; second < 20; second++) {
      run_for(it.world, 1);
      assert_at_most(reading(it.world, "energy"), 1.001 * energy);
      energy = reading(it.world, "energy");
    }
    assert_int_equal(reading(it.world, "awake"), 0);
    for (int k = 0; k < it.count * it.count; k++) {
      if (k / it.count < k % it.count)
        assert_at_most(stone_overlap(it.world, it.stones[k / it.count], it.stones[k % it.count]),
                       0.003);
    }
    jg_world_free(it.world);
  }
}

static void a_sleeping_stack_falls_in_the_tick_that_it_loses_its_support(void **state) {
  (void)state;
  for (int how = 0; how < 3; how++) {
    stack it = {make_world(jg_default_world())};
    jg_body shelf = add_stone_with(it.world, slab(2, 0.2), (jg_solid_def){.pinned = true},
                                   (jg_placement){0, -0.1});
    for (int k = 0; k < 3; k++) add(&it, slab(0.3, 0.3), 10, 0, 0.15 + 0.3 * k);
    run_for(it.world, 2);
    assert_true(stone_state(it.world, it.stones[2]).asleep);
    if (how == 0) jg_world_remove(it.world, &(jg_thing){JG_THING_BODY, .body = shelf}, NULL);
    if (how == 1) move_stone(it.world, shelf, (jg_placement){9, 9});
    if (how == 2) set_material(it.world, shelf, "pinned", 0);
    run_ticks(it.world, 1);
    assert_near(stone_state(it.world, it.stones[2]).velocity.y, -GRAVITY / 60, 0.25 * GRAVITY / 60);
    jg_world_free(it.world);
  }
}

static void no_island_of_solids_changes_the_motion_of_another(void **state) {
  (void)state;
  jg_vec ends[2];
  for (int crowded = 0; crowded < 2; crowded++) {
    stack it = {floored(wakeful(), OF_OBSTACLE, 60)};
    for (int k = 0; k < 12; k++) add(&it, slab(0.4, 0.25), 10, 0.13 * k, 0.5 + 0.4 * k);
    for (int k = 0; k < 30 * crowded; k++)
      add(&it, slab(0.2, 0.2), 10 + 30 * k, 30 + 0.07 * k, 0.5 + 0.3 * k);
    run_for(it.world, 3);
    ends[crowded] = stone_state(it.world, it.stones[11]).centre;
    jg_world_free(it.world);
  }
  assert_near(vec_length(vec_sub(ends[0], ends[1])), 0, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pyramid_of_20_rows_stands),
      cmocka_unit_test(a_tower_of_20_stands_at_any_size),
      cmocka_unit_test(a_box_stands_on_one_100_times_lighter),
      cmocka_unit_test(dominoes_stand_until_pushed_and_then_all_fall),
      cmocka_unit_test(a_heap_of_mixed_shapes_comes_to_rest_apart_and_sleeps),
      cmocka_unit_test(a_sleeping_stack_falls_in_the_tick_that_it_loses_its_support),
      cmocka_unit_test(no_island_of_solids_changes_the_motion_of_another),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
