// jg_world_cast and jg_world_within: their rules, and brute force on worlds that keep changing.
#include "allocator.h"
#include "brute_force.h"
#include "intrusion.h"
#include "seeds.h"

#include "world/query_index.h"

static jg_cast cast_with(const jg_world *world, jg_cast_def def) {
  jg_cast cast;
  assert_int_equal(jg_world_cast(world, &def, &cast, NULL), JG_OK);
  return cast;
}

#define CAST(world, ...) cast_with(world, (jg_cast_def){__VA_ARGS__})
#define assert_misses(cast) assert_int_equal((cast).thing.kind, JG_THING_NONE)
#define assert_meets(cast, share, px, py, nx, ny)                                                  \
  do {                                                                                             \
    jg_cast met = (cast);                                                                          \
    assert_int_not_equal(met.thing.kind, JG_THING_NONE);                                           \
    assert_near(met.fraction, share, 1e-7);                                                        \
    assert_near(vec_length(vec_sub(met.point, vec(px, py))), 0, 1e-7);                             \
    assert_near(vec_length(vec_sub(met.normal, vec(nx, ny))), 0, 1e-7);                            \
  } while (0)

static jg_shape circle(double x, double y, double r) {
  return (jg_shape){JG_CIRCLE, .circle = {x, y, r}};
}

static jg_shape box(double xmin, double ymin, double xmax, double ymax) {
  return (jg_shape){JG_BOX, .box = {xmin, ymin, xmax, ymax}};
}

static jg_thing found[MOST_LISTED];

static int within(const jg_world *world, jg_shape shape) {
  int count = -1;
  assert_int_equal(jg_world_within(world, &shape, found, MOST_LISTED, &count, NULL), JG_OK);
  return count;
}

static jg_body solid_of(jg_world *world, const jg_solid_part *parts, int count, bool pinned) {
  jg_solid_def def = jg_default_solid();
  def.parts = parts;
  def.part_count = count;
  def.pinned = pinned;
  jg_body body;
  assert_int_equal(jg_world_add_solid(world, &def, &body, NULL), JG_OK);
  return body;
}

// ---- The rules ----

// Two flush tiles, from (0, 0) to (2, 1): obstacles, solids or jellies.
static jg_world *tiles(int kind) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  for (int x = 0; x < 2; x++) {
    if (kind == 0) add_block(world, (jg_box){x, 0, x + 1, 1});
    if (kind == 1) solid_of(world, &(jg_solid_part){box(x, 0, x + 1, 1)}, 1, true);
    if (kind == 2) add_jelly(world, square_jelly(x, 0, 1, 5));
  }
  return world;
}

static void a_ray_meets_whatever_it_touches(void **state) {
  (void)state;
  for (int kind = 0; kind < 3; kind++) {
    jg_world *world = tiles(kind);
    assert_meets(CAST(world, {1, 3}, {1, -1}), 0.5, 1, 1, 0, 1);    // down the seam
    assert_meets(CAST(world, {-1, 1}, {3, 1}), 0.25, 0, 1, -1, 0);  // along an edge
    assert_meets(CAST(world, {0.5, 1}, {3, 1}), 0, 0.5, 1, 0, 1);   // starting on it
    assert_meets(CAST(world, {-1, 3}, {1, -1}), 0.5, 0, 1, 0, 1);   // into a corner, steeply
    assert_meets(CAST(world, {-2, 2}, {2, 0}), 0.5, 0, 1, -1, 0);   // and at a slant
    assert_meets(CAST(world, {-1, -1}, {1, 3}), 0.5, 0, 1, -1, 0);  // grazing it
    assert_meets(CAST(world, {0.5, 2}, {0.5, 1}), 1, 0.5, 1, 0, 1); // ending on an edge
    assert_misses(CAST(world, {-1, 1 + 1e-9}, {3, 1 + 1e-9}));
    assert_misses(CAST(world, {0.5, 2}, {0.5, 1 + 1e-9}));
    jg_world_free(world);
  }
}

static void a_cast_from_inside_or_of_no_length_meets_at_once(void **state) {
  (void)state;
  for (int kind = 0; kind < 3; kind++) {
    jg_world *world = tiles(kind);
    assert_meets(CAST(world, {0.5, 0.9}, {9, 0}), 0, 0.5, 0.9, 0, 1);
    assert_meets(CAST(world, {0.1, 0.5}, {0.1, 0.5}), 0, 0.1, 0.5, -1, 0);
    assert_meets(CAST(world, {0.6, 1}, {0.6, 1}), 0, 0.6, 1, 0, 1);
    assert_meets(CAST(world, {0.6, 1.1}, {0.6, 5}, 0.2), 0, 0.6, 1, 0, 1);
    assert_misses(CAST(world, {0.6, 1.1}, {0.6, 1.1}));
    jg_world_free(world);
  }
}

static void a_disc_slides_along_what_it_only_touches(void **state) {
  (void)state;
  for (int kind = 0; kind < 3; kind++) {
    jg_world *world = tiles(kind);
    for (int mm = 1; mm < 100000; mm *= 3) {
      double r = mm / 1000.0;
      assert_misses(CAST(world, {-200, 1 + r}, {200, 1 + r}, r));
      assert_misses(CAST(world, {0.3, 1 + r}, {0.3, 2 + r}, r));
      assert_meets(CAST(world, {0.3, 1 + r}, {0.3, 0}, r), 0, 0.3, 1, 0, 1);
      assert_meets(CAST(world, {1, 2 + r}, {1, r}, r), 0.5, 1, 1, 0, 1);
    }
    assert_meets(CAST(world, {-0.3, 2.4}, {-0.3, 0.4}, 0.5), 0.5, 0, 1, -0.6, 0.8);
    jg_world_free(world);
  }
}

static void circles_and_bores_are_exactly_round(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  solid_of(world, &(jg_solid_part){circle(0, 0, 2), .bore = 1}, 1, false);
  for (int k = 0; k < 63; k++) {
    jg_vec u = jg_direction(0.1 * k);
    assert_meets(CAST(world, vec_scale(u, 4), {0, 0}), 0.5, 2 * u.x, 2 * u.y, u.x, u.y);
    assert_meets(CAST(world, {0, 0}, vec_scale(u, 4), 0.2), 0.2, u.x, u.y, -u.x, -u.y);
    assert_int_equal(within(world, circle(3 * u.x, 3 * u.y, 1 + 1e-9)), 1);
    assert_int_equal(within(world, circle(3 * u.x, 3 * u.y, 1)), 0);
    assert_int_equal(within(world, circle(u.x / 2, u.y / 2, 0.5 + 1e-9)), 1);
    assert_int_equal(within(world, circle(u.x / 2, u.y / 2, 0.5)), 0);
  }
  jg_world_free(world);
}

static void a_shape_does_not_overlap_what_it_only_touches(void **state) {
  (void)state;
  for (int kind = 0; kind < 3; kind++) {
    jg_world *world = tiles(kind);
    assert_int_equal(within(world, box(0, 0, 1, 1)), 1);
    assert_int_equal(within(world, box(-1, 1, 3, 2)), 0);
    assert_int_equal(within(world, circle(1, 1.5, 0.5)), 0);
    assert_int_equal(within(world, circle(0.3, 0.3, 0)), 1);
    assert_int_equal(within(world, box(-9, 0.3, 3, 0.3)), 2);
    assert_int_equal(within(world, box(-9, -9, 9, 9)), 2);
    jg_world_free(world);
  }
}

static void only_a_disc_or_a_shape_finds_a_point(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  add_particle(world, (jg_particle_def){1, 0});
  assert_misses(CAST(world, {0, 0}, {2, 0}));
  assert_meets(CAST(world, {0, 0}, {2, 0}, 0.5), 0.25, 1, 0, -1, 0);
  assert_int_equal(within(world, box(0, -1, 2, 1)), 1);
  assert_int_equal(within(world, box(1, -1, 2, 1)), 0);
  jg_world_free(world);
}

static void a_one_way_shelf_stops_only_casts_from_its_side(void **state) {
  (void)state;
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  const jg_vec corners[] = {{-1, -0.1}, {1, -0.1}, {1, 0.1}, {-1, 0.1}};
  jg_obstacle shelf;
  jg_world_add_obstacle_with(world, &(jg_obstacle_def){{corners, 4}, .one_way = {0, 2}}, &shelf,
                             NULL);
  for (int k = 0; k < 2; k++) {
    double r = 0.05 * k;
    assert_meets(CAST(world, {0, 1.1 + r}, {0, r - 0.9}, r), 0.5, 0, 0.1, 0, 1);
    assert_misses(CAST(world, {0, -1}, {0, 1}, r));
    assert_misses(CAST(world, {-2, 0}, {2, -0.12}, r));
    assert_misses(CAST(world, {0, 0.08}, {0, -1}, r));
    assert_misses(CAST(world, {0, 0.1 + 0.9 * r}, {0, 1}, r));
  }
  assert_int_equal(within(world, circle(0, -0.2, 0.15)), 1);
  move_obstacle(world, shelf, (jg_pose){.angle = JG_PI});
  run_ticks(world, 1);
  assert_meets(CAST(world, {0, -1.1}, {0, 0.9}), 0.5, 0, -0.1, 0, -1);
  assert_misses(CAST(world, {0, 1}, {0, -1}));
  jg_world_free(world);
}

static void what_is_ignored_is_passed(void **state) {
  (void)state;
  jg_world *world = make_world(walled(weightless(JG_AUTO_SOLVER), (jg_box){-1, -2, 9, 2}));
  jg_thing things[] = {
      {JG_THING_PARTICLE, add_particle(world, (jg_particle_def){0, 0, .radius = 0.2})},
      {JG_THING_BODY, .body = solid_of(world, &(jg_solid_part){circle(1, 0, 0.2)}, 1, false)},
      {JG_THING_BODY, .body = add_jelly(world, square_jelly(2, -0.5, 1, 3))},
      {JG_THING_OBSTACLE, .obstacle = add_box_obstacle(world, (jg_box){4, -1, 5, 1})},
      {JG_THING_WALL}};
  for (int k = 0; k < 5; k++)
    assert_true(is_same_thing(CAST(world, {0, 0}, {20, 0}, 0, things, k).thing, things[k]));
  things[2] = (jg_thing){JG_THING_PARTICLE, things[2].body.first + 4};
  assert_misses(CAST(world, {0, 0}, {20, 0}, 0, things, 5));
  jg_world_free(world);
}

static void every_panel_is_searched(void **state) {
  (void)state;
  jg_world *world = open_scene("integrators", NULL, 0);
  assert_at_least(world->part_count, 2);
  run_ticks(world, 5);
  int last = add_particle(world, (jg_particle_def){500, 500, .radius = 1});
  assert_int_equal(CAST(world, {500, 510}, {500, 490}).thing.index, last);
  assert_int_equal(within(world, box(-1e3, -1e3, 1e3, 1e3)), last + 1);
  for (int i = 0; i <= last; i++) assert_int_equal(found[i].index, i);
  jg_world_free(world);
}

static void bad_questions_are_refused_by_cause(void **state) {
  (void)state;
  jg_world *world = tiles(0);
  jg_error error;
  jg_cast cast;
  const struct {
    jg_cast_def def;
    const char *words;
  } casts[] = {{{.from = {NAN, 0}}, "x in from"},
               {{.to = {0, INFINITY}}, "y in to"},
               {{.radius = -1}, "radius"},
               {{.ignore_count = -1}, "ignore_count"},
               {{.ignore_count = 1}, "ignore"}};
  for (size_t k = 0; k < sizeof casts / sizeof *casts; k++)
    assert_refused(jg_world_cast(world, &casts[k].def, &cast, &error), &error, JG_BAD_VALUE,
                   casts[k].words);
  int count = 0;
  jg_shape dart = {JG_POLYGON, .polygon = {(jg_vec[]){{0, 0}, {2, 1}, {0, 2}, {1, 1}}, 4}};
  assert_refused(jg_world_within(world, &dart, NULL, 0, &count, &error), &error, JG_BAD_SHAPE,
                 "concave");
  assert_refused(jg_world_within(world, NULL, NULL, 0, &count, &error), &error, JG_BAD_VALUE,
                 "shape");
  jg_shape all = box(-9, -9, 9, 9);
  for (int request = 1; request <= 2; request++) {
    allocator.refused = allocator.requests + request;
    assert_int_equal(jg_world_within(world, &all, found, 2, &count, NULL), JG_NO_MEMORY);
  }
  jg_thing one = {JG_THING_NONE};
  assert_int_equal(jg_world_within(world, &all, &one, 1, &count, NULL), JG_OK);
  assert_true(count == 2 && one.kind == JG_THING_NONE);
  jg_world_free(world);
}

// ---- Brute force ----

static const double ROOM = 4;

static jg_vec somewhere(uint64_t *seed, double reach) {
  double x = random_between(seed, -reach, reach);
  return vec(x, random_between(seed, -reach, reach));
}

static int any_of(uint64_t *seed, int count) { return (int)random_between(seed, 0, count); }

static void add_something(jg_world *world, uint64_t *seed) {
  jg_vec at = somewhere(seed, ROOM - 1), v = somewhere(seed, 6), star[10], hole[3];
  double size = random_between(seed, 0.1, 0.6);
  for (int k = 0; k < 10; k++)
    star[k] = vec_move(at, jg_direction(k * JG_PI / 5), size / (1 + k % 2));
  for (int k = 0; k < 3; k++) hole[k] = vec_move(at, jg_direction(2 * k), size / 4);
  jg_solid_part parts[] = {{circle(at.x + size, at.y, size), .bore = any_of(seed, 2) * size * 0.7},
                           {{JG_POLYGON, .polygon = {star, 10}}, 0, &(jg_polygon){hole, 3}, 1}};
  jg_rope_def rope = jg_default_rope();
  rope.path = (jg_polyline){(jg_vec[]){at, vec_scale(v, 0.5)}, 2};
  rope.radius = 0.03 * any_of(seed, 2);
  jg_cloth_def cloth = jg_default_cloth();
  cloth.x = at.x - 0.5;
  cloth.y = at.y;
  cloth.columns = 4 + 32 * any_of(seed, 2);
  cloth.rows = 3;
  cloth.spacing = 1.0 / cloth.columns;
  cloth.solid = cloth.columns == 4 && any_of(seed, 2);
  jg_jelly_def jelly = jg_default_jelly();
  jelly.outline = parts[1].shape.polygon;
  jelly.cell = size / 2;
  bool pinned = any_of(seed, 4) == 0;
  switch (any_of(seed, 12)) {
  case 0: jg_world_add_rope(world, &rope, NULL, NULL); break;
  case 1: add_cloth(world, cloth); break;
  case 2: add_jelly(world, jelly); break;
  case 3: add_polygon(world, star, 10); break;
  case 4: solid_of(world, parts, 2, pinned); break;
  case 5: solid_of(world, parts + any_of(seed, 2), 1, pinned); break;
  case 6: add_particle(world, (jg_particle_def){at.x, at.y, v.x, v.y, .pinned = pinned}); break;
  default:
    add_particle(world, (jg_particle_def){at.x, at.y, v.x, v.y, 1, size / 3, .pinned = pinned});
  }
}

static void move_something(jg_world *world, jg_thing thing, uint64_t *seed) {
  jg_vec to = somewhere(seed, ROOM - 1), v = somewhere(seed, 20);
  if (thing.kind == JG_THING_OBSTACLE) {
    move_obstacle(world, thing.obstacle, (jg_pose){to.x / 4, to.y / 4, v.x});
  } else if (thing.kind == JG_THING_WALL) {
    jg_world_set_bounds(world, &(jg_box){-ROOM, -ROOM, ROOM + to.x / 3, ROOM}, NULL);
  } else if (thing.kind == JG_THING_BODY && thing.body.count == 0) {
    jg_world_place(world, thing.body, &(jg_placement){to.x, to.y, v.x, v.x, v.y, v.y}, NULL);
  } else {
    int i = thing.kind == JG_THING_BODY ? thing.body.first + thing.body.count - 1 : thing.index;
    jg_particle_state it;
    jg_world_get_particle(world, i, &it, NULL);
    it.x += to.x / 8;
    it.y += to.y / 8;
    if (thing.kind == JG_THING_PARTICLE) it.radius = 0.15 * any_of(seed, 3);
    assert_int_equal(jg_world_set_particle(world, i, &it, NULL), JG_OK);
  }
}

static void change(jg_world *world, uint64_t seed) {
  jg_thing things[MOST_LISTED], thing;
  int count = list_things(world, things), choice = count < 12 ? 0 : any_of(&seed, 10);
  thing = count ? things[any_of(&seed, count)] : (jg_thing){JG_THING_NONE};
  jg_vec blade[] = {somewhere(&seed, ROOM), somewhere(&seed, ROOM)};
  if (choice < 3) add_something(world, &seed);
  if (choice == 3 && thing.kind != JG_THING_WALL) jg_world_remove(world, &thing, NULL);
  if (choice == 4) jg_world_cut(world, &(jg_polyline){blade, 2}, NULL, NULL);
  if (choice == 5 || choice == 6) move_something(world, thing, &seed);
  if (choice > 6) run_ticks(world, 1 + any_of(&seed, 3));
}

static bool is_point(const jg_world *world, jg_thing thing) {
  return thing.kind == JG_THING_PARTICLE && world->simulation.particles.radius[thing.index] == 0;
}

// Returns whether it met anything on its way.
static bool check_cast(const jg_world *world, jg_cast_def def) {
  const double hair = 1e-9;
  jg_thing things[MOST_LISTED];
  jg_cast cast = cast_with(world, def);
  bool met = cast.thing.kind != JG_THING_NONE;
  jg_vec span = vec_sub(def.to, def.from), end = vec_move(def.from, span, met ? cast.fraction : 1);
  jg_vec just_before = vec_move(end, vec_unit(span), -1e-7);
  for (int k = 0, count = list_things(world, things); k < count && (!met || cast.fraction > 0);
       k++) {
    double gap = gap_to_thing(world, things[k], def.from, met ? just_before : end);
    assert_true(gap > def.radius || (def.radius == 0 && is_point(world, things[k])));
  }
  if (!met) return false;
  assert_at_most(gap_to_thing(world, cast.thing, cast.point, cast.point), hair);
  assert_near(vec_length(cast.normal), 1, hair);
  assert_at_most(vec_length(vec_sub(cast.point, end)), def.radius + hair);
  if (cast.fraction == 0) return false;
  assert_near(vec_length(vec_sub(vec_move(cast.point, cast.normal, def.radius), end)), 0, hair);
  jg_vec off = vec_move(end, cast.normal, 1e-7);
  assert_near(gap_to_thing(world, cast.thing, off, off), def.radius + 1e-7, 1e-10);
  return true;
}

static int check_within(const jg_world *world, jg_shape shape) {
  jg_thing things[MOST_LISTED];
  int count = within(world, shape), next = 0;
  for (int k = 0, all = list_things(world, things); k < all; k++) {
    jg_vec centre = {shape.circle.x, shape.circle.y};
    jg_polygon ring = shape.polygon;
    bool overlaps = shape.kind == JG_CIRCLE
                        ? gap_to_thing(world, things[k], centre, centre) < shape.circle.radius
                        : has_point_in(world, things[k], ring);
    for (int v = 0; v < ring.count; v++)
      overlaps |= gap_to_thing(world, things[k], ring.vertices[v],
                               ring.vertices[(v + 1) % ring.count]) == 0;
    if (overlaps) assert_true(next < count && is_same_thing(found[next++], things[k]));
  }
  assert_int_equal(next, count);
  return count;
}

// Half of the shapes lie at the edge of some thing. Returns how many found anything.
static int ask(const jg_world *world, uint64_t *seed) {
  int answered = 0;
  for (int k = 0; k < 3; k++) {
    jg_vec from = somewhere(seed, 1.02 * ROOM), corners[5];
    jg_vec to = vec_add(from, somewhere(seed, k == 0 ? 0.5 : k == 1 ? 8 : 1e4));
    double radius = any_of(seed, 2) * random_between(seed, 0, 0.4),
           size = random_between(seed, 0, 2);
    answered += check_cast(world, (jg_cast_def){from, to, radius});
    jg_vec at = any_of(seed, 2) ? from : vec_add(CAST(world, from, to).point, somewhere(seed, 0.1));
    for (int v = 0; v < 5; v++)
      corners[v] = vec_move(at, jg_direction(v + from.x), size * size + 0.01);
    answered +=
        check_within(world, k == 1 ? circle(at.x, at.y, size * size)
                                   : (jg_shape){JG_POLYGON, .polygon = {corners, 3 + k}}) > 0;
  }
  return answered;
}

// Nothing is too small or too far out of its box to be found where it is.
static void check_each_is_found(const jg_world *world) {
  const jg_particles *particles = &world->simulation.particles;
  for (int i = 0; i < particles->count; i++) {
    if (particles->role[i] != JG_LOOSE || is_anchor(particles, i)) continue;
    for (int side = 0; side < 4; side++) {
      jg_vec rim = vec_move(place(world, i), jg_direction(side * JG_PI / 2), particles->radius[i]);
      int k = 0, count = within(world, circle(rim.x, rim.y, 1e-6));
      while (k < count && !is_same_thing(found[k], (jg_thing){JG_THING_PARTICLE, i})) k++;
      assert_true(k < count);
    }
  }
}

static void they_agree_with_brute_force_and_change_nothing(void **state) {
  (void)state;
  EACH_SEED(n, 4, 100) {
    uint64_t seed = 77 + (uint64_t)n;
    jg_world_def def = jg_default_world();
    if (n % 3) def = walled(def, (jg_box){-ROOM, -ROOM, ROOM, ROOM});
    jg_world *world = make_world(def), *unasked = make_world(def);
    int answered = ask(world, &seed);
    for (int round = 0; round < 150; round++) {
      random_between(&seed, 0, 1);
      change(world, seed * 31);
      change(unasked, seed * 31);
      assert_true(jg_world_hash(world) == jg_world_hash(unasked));
      if (any_of(&seed, 3) == 0) continue;
      answered += ask(world, &seed);
      check_each_is_found(world);
      if (round != 100) continue;
      jg_world *copy;
      assert_int_equal(jg_world_copy(world, &copy, NULL), JG_OK);
      jg_world_free(world);
      world = copy;
    }
    assert_at_least(answered, 150);
    jg_world_free(world);
    jg_world_free(unasked);
  }
}

static void what_sleeps_is_found_and_sleeps_on(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){-ROOM, -ROOM, ROOM, ROOM}));
  uint64_t seed = 5;
  add_particle(world, (jg_particle_def){-3, -3});
  add_particle(world, (jg_particle_def){-2, -3, .radius = 0.3});
  add_jelly(world, square_jelly(0, -3.9, 0.5, 3));
  solid_of(world, &(jg_solid_part){box(2, -3.5, 3, -3)}, 1, false);
  ask(world, &seed);
  run_ticks(world, 600);
  for (int round = 0; round < 20; round++) {
    assert_int_equal(check_within(world, circle(0, -1000, 997)), 5);
    ask(world, &seed);
    check_each_is_found(world);
    run_ticks(world, 1);
    assert_near(reading(world, "awake"), 0, 0);
  }
  jg_world_free(world);
}

// A mirror sends a ray on from the very point that it met.
static void a_ray_leaves_the_surface_that_it_starts_on(void **state) {
  (void)state;
  EACH_SEED(n, 3, 50) {
    uint64_t seed = 9 + (uint64_t)n;
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-9, -9, 9, 9}));
    for (int k = 0; k < 40; k++) add_something(world, &seed);
    jg_vec from = {-8, -7}, way = {30, 27};
    for (int bounce = 0; bounce < 300; bounce++) {
      jg_cast cast = CAST(world, from, vec_add(from, way));
      assert_between(cast.fraction, 1e-12, 1);
      from = cast.point;
      way = vec_move(way, cast.normal, -2 * vec_dot(way, cast.normal));
    }
    jg_world_free(world);
  }
}

// ---- Cost ----

static void count_visit(void *count, jg_thing thing) {
  (void)thing;
  ++*(int *)count;
}

static int tried_along(jg_world *world, jg_vec from, jg_vec to) {
  jg_way way = {from, vec_unit(vec_sub(to, from)), vec_length(vec_sub(to, from))};
  int count = 0;
  assert_true(jg_update_index(&world->simulation, &(jg_error){JG_OK}));
  jg_search_way(&world->simulation, &way, &way.length, count_visit, &count);
  return count;
}

static void only_what_is_near_is_tried(void **state) {
  (void)state;
  enum { SIDE = 60 };
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER));
  for (int k = 0; k < SIDE * SIDE; k++) {
    int column = k % SIDE, row = k / SIDE;
    add_particle(world, (jg_particle_def){column, row, 0.01, .radius = 0.2 * (k % 7 > 0)});
  }
  for (int round = 0; round < 3; round++) {
    assert_between(tried_along(world, vec(-1e6, -1e6), vec(1e6, 1e6)), SIDE * 0.8, SIDE * 1.2);
    long requests = allocator.requests;
    put(world, 1, vec(20.5, 30), vec(0, 0));
    assert_int_equal(tried_along(world, vec(20, 30), vec(21, 30)), 3);
    run_ticks(world, 1);
    assert_int_equal(allocator.requests, requests);
  }
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_ray_meets_whatever_it_touches),
      cmocka_unit_test(a_cast_from_inside_or_of_no_length_meets_at_once),
      cmocka_unit_test(a_disc_slides_along_what_it_only_touches),
      cmocka_unit_test(circles_and_bores_are_exactly_round),
      cmocka_unit_test(a_shape_does_not_overlap_what_it_only_touches),
      cmocka_unit_test(only_a_disc_or_a_shape_finds_a_point),
      cmocka_unit_test(a_one_way_shelf_stops_only_casts_from_its_side),
      cmocka_unit_test(what_is_ignored_is_passed),
      cmocka_unit_test(every_panel_is_searched),
      cmocka_unit_test(bad_questions_are_refused_by_cause),
      cmocka_unit_test(they_agree_with_brute_force_and_change_nothing),
      cmocka_unit_test(what_sleeps_is_found_and_sleeps_on),
      cmocka_unit_test(a_ray_leaves_the_surface_that_it_starts_on),
      cmocka_unit_test(only_what_is_near_is_tried),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
