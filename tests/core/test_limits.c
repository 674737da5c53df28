// A world is as large as promised, and past each limit a call is refused before it allocates.
#include "allocator.h"
#include "worlds.h"

static const jg_vec TRIANGLE[] = {{0, 0}, {1, 0}, {0, 1}};

static jg_error error;

// `call` is given `world` and `&error`.
#define assert_refused_at_once(world, call, expected, words)                                       \
  do {                                                                                             \
    uint64_t hash = jg_world_hash(world);                                                          \
    long requests = allocator.requests;                                                            \
    assert_refused(call, &error, expected, words);                                                 \
    assert_int_equal(allocator.requests, requests);                                                \
    assert_int_equal(jg_world_hash(world), hash);                                                  \
  } while (0)

static jg_world *falling_world(void) {
  jg_world_def def = jg_default_world();
  def.substeps = 1;
  return make_world(def);
}

static jg_cloth_def cloth_of(int columns, int rows) {
  jg_cloth_def cloth = jg_default_cloth();
  cloth.columns = columns;
  cloth.rows = rows;
  return cloth;
}

static void join(jg_world *world, int a, int b) {
  jg_spring_def spring = jg_default_spring();
  spring.a = a;
  spring.b = b;
  add_spring(world, spring);
}

// With no strain, everything falls as one, and a tick allocates nothing.
static void assert_falls_freely(jg_world *world) {
  long requests = allocator.requests;
  run_ticks(world, 2);
  assert_int_equal(allocator.requests, requests);
  int count = jg_world_positions(world, NULL, 0) / 2;
  for (int i = 0; i < count; i++) assert_near(velocity(world, i).y, -9.81 * 2 / 60, 0.01);
  jg_world_free(world);
  assert_int_equal(allocator.live, 0);
}

static void a_world_holds_200000_particles_and_a_million_springs(void **state) {
  (void)state;
  enum { COLUMNS = 500, COUNT = 200000 };
  static const int REACHES[] = {1, 2, COLUMNS - 1, COLUMNS, COLUMNS + 1};
  jg_world *world = falling_world();
  for (int i = 0; i < COUNT; i++) {
    int row = i / COLUMNS;
    add_particle(world, (jg_particle_def){.x = i % COLUMNS, .y = row});
  }
  for (int i = 0; i < COUNT; i++) {
    for (int k = 0; k < 5; k++) join(world, i, (i + REACHES[k]) % COUNT);
  }
  assert_int_equal(jg_world_springs(world, NULL, 0), 2 * 1000000);
  assert_falls_freely(world);
}

static void one_mesh_may_use_them_all(void **state) {
  (void)state;
  jg_world *world = falling_world();
  assert_at_least(add_jelly(world, square_jelly(0, 0, 50, 501)).count, 200000);
  assert_at_least(jg_world_springs(world, NULL, 0), 2 * 1000000);
  assert_falls_freely(world);
}

static void particles_stop_at_their_limit(void **state) {
  (void)state;
  jg_world *world = falling_world();
  const int sizes[][2] = {{1001, 1000}, {65536, 65536}, {JG_MAX_PARTICLES, JG_MAX_PARTICLES}};
  for (int i = 0; i < 3; i++) {
    jg_cloth_def cloth = cloth_of(sizes[i][0], sizes[i][1]);
    assert_refused_at_once(world, jg_world_add_cloth(world, &cloth, NULL, &error), JG_OVER_LIMIT,
                           "limit of 1000000");
  }
  jg_particle_def particle = jg_default_particle();
  for (int i = 0; i < JG_MAX_PARTICLES; i++) add_particle(world, particle);
  assert_refused_at_once(world, jg_world_add_particle(world, &particle, NULL, &error),
                         JG_OVER_LIMIT, "limit of 1000000");
  jg_world_free(world);
}

static void springs_stop_at_their_limit(void **state) {
  (void)state;
  jg_world *world = falling_world();
  add_cloth(world, cloth_of(2, 2));
  jg_jelly_def jelly = square_jelly(0, 0, 100, 999);
  int in_jelly = 2 * 998 * 999 + 2 * 998 * 998;
  for (int springs = 4; springs + in_jelly <= JG_MAX_SPRINGS; springs++) join(world, 0, 3);
  assert_refused_at_once(world, jg_world_add_jelly(world, &jelly, NULL, &error), JG_OVER_LIMIT,
                         "4000001 is past the limit of 4000000");
  jg_world_free(world);
}

// With blocks of 4 MB at most, a mesh that is within the limits runs out of memory instead.
static jg_status add_sparingly(const jg_vec *outline, int count, double cell) {
  jg_world *world = falling_world();
  jg_jelly_def jelly = jg_default_jelly();
  jelly.outline = (jg_polygon){outline, count};
  jelly.cell = cell;
  long live = allocator.live;
  allocator.largest = 4 << 20;
  jg_status status = jg_world_add_jelly(world, &jelly, NULL, &error);
  allocator.largest = 0;
  assert_int_equal(allocator.live, live);
  jg_world_free(world);
  return status;
}

static void an_outline_is_refused_before_it_is_meshed(void **state) {
  (void)state;
  const jg_vec square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  assert_refused(add_sparingly(square, 4, 0.001), &error, JG_OVER_LIMIT,
                 "1002001 is past the limit of 1000000");
  assert_int_equal(add_sparingly(square, 4, 1.0 / 999), JG_NO_MEMORY);
  const jg_vec strip[] = {{0, 0}, {40000, 0}, {40000, 25}, {0, 25}};
  assert_refused(add_sparingly(strip, 4, 1), &error, JG_OVER_LIMIT, "1040026 is past");

  // Its box has few enough nodes, but each slit doubles two columns of them.
  jg_vec slit[4 + 4 * 10] = {{0, 995}, {0, 0}, {995, 0}, {995, 995}};
  for (int i = 0; i < 4 * 10; i++) {
    int number = i / 4;
    slit[4 + i] = vec(900.6 - 50 * number - 0.2 * (i % 4 > 1), (i + 1) % 4 > 1 ? 10 : 995);
  }
  assert_refused(add_sparingly(slit, 4 + 4 * 10, 1), &error, JG_OVER_LIMIT, "limit of 1000000");
}

static void bodies_stop_at_their_limit(void **state) {
  (void)state;
  jg_world *world = falling_world();
  jg_cloth_def cloth = cloth_of(2, 2);
  for (int i = 0; i < JG_MAX_BODIES; i++) add_cloth(world, cloth);
  assert_refused_at_once(world, jg_world_add_cloth(world, &cloth, NULL, &error), JG_OVER_LIMIT,
                         "limit of 10000");
  jg_world_free(world);
}

static void obstacles_and_their_vertices_stop_at_their_limits(void **state) {
  (void)state;
  jg_world *world = falling_world();
  jg_vec ring[JG_MAX_VERTICES + 1];
  for (int i = 0; i <= JG_MAX_VERTICES; i++) ring[i] = vec(cos(i / 200.0), sin(i / 200.0));
  jg_polygon polygon = {ring, JG_MAX_VERTICES + 1};
  assert_refused_at_once(world, jg_world_add_polygon(world, &polygon, &error), JG_OVER_LIMIT,
                         "limit of 1024");
  add_polygon(world, ring, JG_MAX_VERTICES);
  for (int i = 1; i < JG_MAX_OBSTACLES; i++) add_polygon(world, TRIANGLE, 3);
  polygon = (jg_polygon){TRIANGLE, 3};
  assert_refused_at_once(world, jg_world_add_polygon(world, &polygon, &error), JG_OVER_LIMIT,
                         "limit of 10000");
  jg_world_free(world);
}

static void rates_stop_at_their_limits(void **state) {
  (void)state;
  jg_world *world = falling_world();
  assert_refused_at_once(world, jg_world_step(world, JG_MAX_TICKS + 1, &error), JG_OVER_LIMIT,
                         "limit of 1000000");
  assert_refused_at_once(world, jg_world_set(world, "substeps", JG_MAX_SUBSTEPS + 1, &error),
                         JG_BAD_VALUE, "1 to 1000");
  assert_int_equal(jg_world_set(world, "substeps", JG_MAX_SUBSTEPS, NULL), JG_OK);
  run_ticks(world, JG_MAX_TICKS);
  jg_world_free(world);
}

static void circles_stop_at_their_limit(void **state) {
  (void)state;
  jg_pairs pairs;
  assert_refused_at_once(NULL, jg_find_pairs((float[3]){0}, JG_MAX_CIRCLES + 1, &pairs, &error),
                         JG_OVER_LIMIT, "limit of 4000000");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_world_holds_200000_particles_and_a_million_springs),
      cmocka_unit_test(one_mesh_may_use_them_all),
      cmocka_unit_test(particles_stop_at_their_limit),
      cmocka_unit_test(springs_stop_at_their_limit),
      cmocka_unit_test(an_outline_is_refused_before_it_is_meshed),
      cmocka_unit_test(bodies_stop_at_their_limit),
      cmocka_unit_test(obstacles_and_their_vertices_stop_at_their_limits),
      cmocka_unit_test(rates_stop_at_their_limits),
      cmocka_unit_test(circles_stop_at_their_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
