// Outlines and holes that touch at points, as those of pixel art and maps do.
#include "shaped.h"

#include "geometry/region.h"

enum { SIDE = 14, MOST_RINGS = SIDE * SIDE, MOST_PIECES = 200 };

typedef struct drawing {
  jg_vec points[4 * SIDE * SIDE];
  jg_polygon rings[MOST_RINGS]; // the outline first
  int point_count, ring_count;
} drawing;

static jg_error error;

static void add_ring(drawing *art, const jg_vec *points, int count) {
  art->rings[art->ring_count++] = (jg_polygon){art->points + art->point_count, count};
  for (int i = 0; i < count; i++) art->points[art->point_count++] = points[i];
}

// Rounding then leaves a vertex on an edge a little to one side of it.
static void turn_and_scale(drawing *art, double angle, double scale) {
  for (int i = 0; i < art->point_count; i++) {
    art->points[i] = vec_scale(vec_rotate(art->points[i], jg_direction(angle)), scale);
  }
}

static jg_jelly_def jelly_of(const drawing *art) {
  jg_jelly_def def = jg_default_jelly();
  def.outline = art->rings[0];
  def.holes = art->rings + 1;
  def.hole_count = art->ring_count - 1;
  return def;
}

// ---- What must hold of each ----

static void expect_one_piece(const jg_embedding *mesh) {
  bool *reached = calloc(mesh->node_count, sizeof *reached);
  int count = reached[0] = 1;
  for (int before = 0; before < count;) {
    before = count;
    for (const jg_cell *cell = mesh->cells; cell < mesh->cells + mesh->cell_count; cell++) {
      const int *n = cell->nodes;
      // One node in common would only be a hinge.
      if (reached[n[0]] + reached[n[1]] + reached[n[2]] + reached[n[3]] < (count > 1 ? 2 : 1)) {
        continue;
      }
      for (int k = 0; k < 4; k++) {
        count += !reached[n[k]];
        reached[n[k]] = true;
      }
    }
  }
  free(reached);
  assert_int_equal(count, mesh->node_count);
}

// It is one piece of the right mass, lies still, opens from its mesh as a saved one does, and keeps
// its mass and area when it is cut.
static void expect_sound(jg_jelly_def def, double area, jg_vec from, jg_vec to) {
  jg_world *world = make_world(weightless(JG_AUTO_SOLVER)),
           *restored = make_world(weightless(JG_XPBD));
  jg_body body = add_jelly(world, def), pieces[MOST_PIECES];
  assert_near(body_measures(world, 0).mass / (def.density * area), 1, 1e-4);
  assert_near(area_now(world, body) / area, 1, 0.015);
  const jg_embedding *mesh = &world->simulation.bodies.meshes[0].shape;
  expect_one_piece(mesh);
  if (!jg_check_embedding(mesh, jg_error_clear(&error)) ||
      !jg_add_meshed_jelly(&restored->simulation, &def, mesh, vec(0, 0), &error)) {
    fail_msg("%s", error.message);
  }
  assert_near(body_measures(restored, 0).mass / (def.density * area), 1, 1e-4);
  run_ticks(world, 3);
  assert_at_most(top_speed(world), 1e-3);

  double before = area_now(world, body), mass = 0, after = 0;
  assert_int_equal(jg_world_cut(world, &(jg_polyline){(jg_vec[]){from, to}, 2}, NULL, NULL), JG_OK);
  for (int b = 0, count = jg_world_bodies(world, pieces, MOST_PIECES); b < count; b++) {
    mass += body_measures(world, b).mass;
    after += area_now(world, pieces[b]);
    expect_one_piece(&world->simulation.bodies.meshes[b].shape);
  }
  assert_near(mass / (def.density * area), 1, 1e-4);
  assert_near(after / before, 1, 0.01);
  run_ticks(world, 2);
  assert_true(isfinite(reading(world, "energy")));
  jg_world_free(world);
  jg_world_free(restored);
}

// ---- Each kind of touch ----

#define THROUGH(...)                                                                               \
  { (const jg_vec[]){__VA_ARGS__}, sizeof((jg_vec[]){__VA_ARGS__}) / sizeof(jg_vec) }
#define SQUARE THROUGH({0, 0}, {4, 0}, {4, 4}, {0, 4})

typedef struct example {
  jg_polygon rings[4];
  double area;
  int holes;
  const char *refusal;
} example;

static const example TOUCHING[] = {
    {{SQUARE, THROUGH({0, 0}, {2, 1}, {1, 2})}, 14.5, 1},
    {{SQUARE, THROUGH({2, 0}, {3, 2}, {1, 2})}, 14, 1},
    {{SQUARE, THROUGH({2, 0}, {4, 2}, {2, 4}, {0, 2})}, 8, 1},
    {{SQUARE, THROUGH({1, 1}, {2, 1}, {2, 2}, {1, 2}), THROUGH({2, 2}, {3, 2}, {3, 3}, {2, 3})},
     14,
     2},
    {{SQUARE, THROUGH({1, 1}, {3, 1}, {2, 2}), THROUGH({1, 2}, {3, 2}, {2, 3})}, 14, 2},
    {{SQUARE, THROUGH({2, 2}, {1, 1}, {3, 1}), THROUGH({2, 2}, {3, 2}, {3, 3}),
      THROUGH({2, 2}, {1, 3}, {1, 2})},
     14,
     3},
    {{SQUARE, THROUGH({1, 1}, {2, 1}, {2, 2}, {3, 2}, {3, 3}, {2, 3}, {2, 2}, {1, 2})}, 14, 2},
    {{THROUGH({0, 0}, {2, 0}, {1, 2}, {3, 2}, {2, 0}, {4, 0}, {4, 4}, {0, 4})}, 14, 1},
    {{THROUGH({0, 0}, {2, 0}, {2, 2}, {4, 2}, {4, 4}, {2, 4}, {2, 2}, {0, 2})}, 8, 0},
    {{THROUGH({0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4})}, 8, 0},
};

static const example CROSSING[] = {
    {{THROUGH({0, 0}, {2, 2}, {4, 4}, {4, 0}, {2, 2}, {0, 3})},
     .refusal = "outline is self-crossing"},
    {{THROUGH({0, 0}, {4, 4}, {4, 0}, {2, 2}, {0, 3})}, .refusal = "outline is self-crossing"},
    {{THROUGH({0, 0}, {2, 0}, {3, 2}, {1, 2}, {2, 0}, {4, 0}, {4, 4}, {0, 4})},
     .refusal = "outline is self-crossing"},
    {{SQUARE, THROUGH({1, 0}, {3, 0}, {2, 2})},
     .refusal = "hole 0 crosses or touches outline along"},
    {{SQUARE, SQUARE}, .refusal = "hole 0 crosses or touches outline along"},
    {{SQUARE, THROUGH({1, 1}, {2, 1}, {2, 2}), THROUGH({1, 1}, {2, 2}, {1, 2})},
     .refusal = "hole 1 crosses or touches hole 0 along"},
    {{SQUARE, THROUGH({1, 0}, {2, 1}, {3, 0}, {2, -1})}, .refusal = "hole 0"},
    {{SQUARE, THROUGH({2, 0}, {3, -1}, {1, -1})}, .refusal = "hole 0 lies outside the outline"},
    {{SQUARE, THROUGH({1, 1}, {3, 1}, {3, 3}, {1, 3}), THROUGH({1, 1}, {2, 1.5}, {1.5, 2})},
     .refusal = "hole 1 lies inside hole 0"},
};

static jg_jelly_def draw_example(drawing *art, const example *it, double angle) {
  art->point_count = art->ring_count = 0;
  for (int r = 0; r < 4 && it->rings[r].count; r++) {
    add_ring(art, it->rings[r].vertices, it->rings[r].count);
  }
  turn_and_scale(art, angle, 0.25);
  return jelly_of(art);
}

static void each_kind_of_touch_makes_one_jelly_that_lands_whole(void **state) {
  (void)state;
  drawing art;
  for (size_t k = 0; k < sizeof TOUCHING / sizeof *TOUCHING; k++) {
    for (int turn = 0; turn < 6; turn++) {
      jg_jelly_def def = draw_example(&art, &TOUCHING[k], 1.1 * turn);
      def.model = JG_MODEL_SPRINGS + turn % 3;
      jg_vec way = jg_direction(1.1 * turn); // the blade runs through most of the touches
      expect_sound(def, TOUCHING[k].area / 16, vec_rotate(vec(0.5, -1), way),
                   vec_rotate(vec(0.5, 2), way));
    }
    jg_world *world = make_world(walled(jg_default_world(), (jg_box){-3, -0.2, 3, 3}));
    jg_jelly_def def = draw_example(&art, &TOUCHING[k], 0);
    def.stiffness *= 10;
    jg_body body = add_jelly(world, def);
    assert_true(ring_now(world, body, TOUCHING[k].holes).count > 0);
    assert_int_equal(ring_now(world, body, TOUCHING[k].holes + 1).count, 0);
    run_ticks(world, 60);
    assert_near(area_now(world, body) / (TOUCHING[k].area / 16), 1, 0.05);
    jg_world_free(world);
  }
}

static void rings_that_cross_or_overlap_are_refused_by_name(void **state) {
  (void)state;
  drawing art;
  jg_world *world = make_world(jg_default_world());
  for (size_t k = 0; k < sizeof CROSSING / sizeof *CROSSING; k++) {
    for (int turn = 0; turn < 12; turn++) {
      jg_jelly_def def = draw_example(&art, &CROSSING[k], 1.1 * turn);
      assert_refused(jg_world_add_jelly(world, &def, NULL, &error), &error, JG_BAD_SHAPE,
                     CROSSING[k].refusal);
    }
  }
  jg_world_free(world);
}

static void an_obstacle_that_touches_itself_holds_a_disc_at_that_point(void **state) {
  (void)state;
  jg_world *world = make_world(jg_default_world());
  add_polygon(world, (jg_vec[]){{0, 0}, {1, -1}, {1, 1}, {0, 0}, {-1, 1}, {-1, -1}}, 6);
  int disc = add_particle(world, (jg_particle_def){.y = 1, .radius = 0.05});
  run_ticks(world, 120);
  assert_near(place(world, disc).y, 0.05 * sqrt(2), 0.01);
  jg_world_free(world);
}

// ---- Rings through random points of a small lattice, where every coincidence is common ----

static int side(jg_vec a, jg_vec b, jg_vec p) {
  double area = jg_signed_area(a, b, p);
  return (area > 0) - (area < 0);
}

static bool edges_clash(jg_vec a, jg_vec b, jg_vec p, jg_vec q) {
  if (side(a, b, p) || side(a, b, q)) {
    return side(a, b, p) * side(a, b, q) < 0 && side(p, q, a) * side(p, q, b) < 0;
  }
  return segment_fraction(a, b, p) != segment_fraction(a, b, q);
}

// No edges clash, and all along each the winding number is 1 on its left.
static bool is_sound_by_brute_force(const jg_region *region) {
  jg_vec ends[32][2];
  int count = 0;
  for (int r = 0; r < region->ring_count; r++) {
    jg_polygon ring = jg_ring(region, r);
    for (int i = 0; i < ring.count; i++, count++) {
      ends[count][0] = ring.vertices[i];
      ends[count][1] = ring.vertices[jg_next_in_ring(i, ring.count)];
    }
  }
  for (int i = 0; i < count; i++) {
    for (int j = 0; j < i; j++) {
      if (edges_clash(ends[i][0], ends[i][1], ends[j][0], ends[j][1])) return false;
    }
    jg_vec edge = vec_sub(ends[i][1], ends[i][0]);
    for (int k = 0; k < 6; k++) {
      jg_vec left = vec_move(vec_move(ends[i][0], edge, (k + 0.41) / 6), vec_right(edge), -1e-6);
      if (jg_winding_number(region, left) != 1) return false;
    }
  }
  return true;
}

static void the_check_agrees_with_brute_force_on_a_lattice(void **state) {
  (void)state;
  uint64_t seed = 11;
  int touching = 0, cases = case_count(20000, 2000000);
  for (int n = 0; n < cases; n++) {
    drawing art;
    art.point_count = art.ring_count = 0;
    if (n % 2) add_ring(&art, (jg_vec[]){{0, 0}, {4, 0}, {4, 4}, {0, 4}}, 4);
    for (int r = 0; r <= (n % 4 == 3); r++) {
      jg_vec points[8];
      int count = 3 + (int)(jg_random(&seed) * (n % 4 == 3 ? 2 : 5));
      for (int i = 0; i < count; i++) {
        points[i].x = floor(5 * jg_random(&seed));
        points[i].y = floor(5 * jg_random(&seed));
      }
      add_ring(&art, points, count);
    }
    bool sound = false;
    for (int turned = 0; turned < 2; turned++) {
      jg_region region;
      bool accepted = jg_make_region(&region, "outline", art.rings, art.rings + 1,
                                     art.ring_count - 1, jg_error_clear(&error));
      if (!turned) sound = !strstr(error.message, "zero area") && is_sound_by_brute_force(&region);
      if (accepted != sound) fail_msg("case %d, turned %d: \"%s\"", n, turned, error.message);
      if (accepted && !jg_is_simple(&region, &error)) {
        double area = jg_region_area(&region);
        assert_true(jg_weld_region(&region, 0.01, &error) && jg_is_simple(&region, &error));
        assert_between(jg_region_area(&region) - area, 0, 0.002);
        for (int r = 0; r < region.ring_count; r++) {
          assert_true((jg_ring_area(jg_ring(&region, r)) > 0) == (r == 0));
        }
        touching++;
      }
      jg_free_region(&region);
      turn_and_scale(&art, 7 * jg_random(&seed), 1);
    }
  }
  assert_at_least(touching, cases / 10.0);
}

// ---- Pixel art ----

typedef bool pixels[SIDE + 2][SIDE + 2]; // with an empty border

static const int STEPS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

// Copies the pixels that are joined to one, by sides or also by corners. Returns how many.
static int flood(pixels from, pixels to, int x, int y, bool by_corners) {
  if (!from[x][y] || to[x][y]) return 0;
  int count = to[x][y] = true;
  for (int k = 0; k < 9; k++) {
    if (by_corners || k % 2) count += flood(from, to, x + k % 3 - 1, y + k / 3 - 1, by_corners);
  }
  return count;
}

// Whether the step from a lattice point has a pixel on its left, and none on its right.
static bool is_border(pixels on, int x, int y, int way) {
  static const int LEFT[4][2] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
  const int *left = LEFT[way], *right = LEFT[(way + 3) % 4];
  return on[x + left[0]][y + left[1]] && !on[x + right[0]][y + right[1]];
}

// Where pixels meet at a corner, a tracer either goes on to the other one or keeps to its own.
static void trace(drawing *art, pixels on, bool by_corners) {
  bool walked[SIDE + 2][SIDE + 2] = {0}; // the step to the right
  art->point_count = art->ring_count = 0;
  for (int start = 0; start < SIDE * (SIDE + 1); start++) {
    int x = 1 + start % SIDE, y = 1 + start / SIDE, way = 0, count = 0;
    jg_vec ring[4 * SIDE * SIDE];
    if (!is_border(on, x, y, 0)) continue;
    while (way || !walked[x][y]) {
      walked[x][y] |= way == 0;
      ring[count++] = vec(x, y);
      x += STEPS[way][0];
      y += STEPS[way][1];
      way = (way + (by_corners ? 3 : 1)) % 4;
      while (!is_border(on, x, y, way)) way = (way + (by_corners ? 1 : 3)) % 4;
    }
    if (count) add_ring(art, ring, count);
  }
}

static void pixel_art_weighs_as_many_pixels_as_it_has(void **state) {
  (void)state;
  const double PIXEL = 0.1, CELLS[] = {0, 0.1, 0.2, 0.05, 0.37};
  uint64_t seed = 12;
  for (int n = 0; n < case_count(80, 4000); n++) {
    pixels noise = {0}, on = {0};
    int size = 3 + (int)((SIDE - 2) * jg_random(&seed));
    bool by_corners = n % 2;
    for (int i = 0; i < size * size; i++) {
      noise[1 + i % size][1 + i / size] = jg_random(&seed) < (by_corners ? 0.5 : 0.7);
    }
    noise[2][2] = true;
    int count = flood(noise, on, 2, 2, by_corners);
    drawing art;
    trace(&art, on, by_corners);
    double angle = n % 3 ? 0 : 7 * jg_random(&seed);
    turn_and_scale(&art, angle, PIXEL);
    jg_jelly_def def = jelly_of(&art);
    def.cell = CELLS[n % 5];
    def.model = JG_MODEL_SPRINGS + n / 3 % 3;

    // Most blades run along the pixels' sides or diagonals, and so through their corners.
    int row = 1 + size / 2, eighths = n / 2;
    jg_vec through = vec_scale(vec(2 + (int)(jg_random(&seed) * (size - 1)), row), PIXEL);
    jg_vec way = jg_direction(angle + (n % 7 ? eighths * JG_PI / 4 : 7 * jg_random(&seed)));
    through = vec_rotate(through, jg_direction(angle));
    expect_sound(def, count * PIXEL * PIXEL, vec_move(through, way, -3), vec_move(through, way, 3));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_kind_of_touch_makes_one_jelly_that_lands_whole),
      cmocka_unit_test(rings_that_cross_or_overlap_are_refused_by_name),
      cmocka_unit_test(an_obstacle_that_touches_itself_holds_a_disc_at_that_point),
      cmocka_unit_test(the_check_agrees_with_brute_force_on_a_lattice),
      cmocka_unit_test(pixel_art_weighs_as_many_pixels_as_it_has),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
