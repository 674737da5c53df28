// The aabb, circles and sat figures say what jg_collide says of the shapes that they draw.
#include "figures.h"

#include "base/elementary.h"

enum { MOVES = 300 };

static bool says(const jg_world *world, const char *text) {
  const jg_drawing *drawing = drawing_of(world);
  for (int i = 0; i < drawing->mark_count; i++) {
    if (drawing->marks[i].text && strcmp(drawing->marks[i].text, text) == 0) return true;
  }
  return false;
}

static jg_vec body_of(const jg_world *world, const char *role) {
  const jg_drawing *drawing = drawing_of(world);
  return point_of(drawing, last_mark(drawing, JG_MARK_HANDLES, role, JG_HIDDEN), 0);
}

static jg_vec knob_of(const jg_world *world, const char *role) {
  return shown_at(world, JG_MARK_HANDLES, role);
}

static void pull(jg_world *world, jg_vec from, jg_vec to) {
  assert_true(grab_at(world, from));
  drag_to(world, to);
  jg_world_release(world);
}

// Drags each body and each knob in turn, to anywhere in the figure or a little beyond.
static void move_at_random(jg_world *world, int move, uint64_t *seed) {
  const char *role = move % 2 ? "self" : "other";
  jg_vec to = {9 * jg_random(seed) - 0.5, 0};
  to.y = 6.5 * jg_random(seed) - 0.5;
  pull(world, move % 4 < 2 ? body_of(world, role) : knob_of(world, role), to);
}

// Also checks the figure's verdict.
static jg_overlap collide(const jg_world *world, const jg_shape shapes[2]) {
  jg_overlap overlap;
  assert_int_equal(jg_collide(&shapes[0], &shapes[1], &overlap, NULL), JG_OK);
  assert_true(says(world, overlap.found ? "overlap" : "apart"));
  return overlap;
}

static void expect_push_arrow(const jg_world *world, jg_overlap overlap) {
  const jg_drawing *drawing = drawing_of(world);
  const jg_mark *arrow = last_mark(drawing, JG_MARK_ARROWS, "depth", 0);
  jg_vec push = vec_sub(point_of(drawing, arrow, 1), point_of(drawing, arrow, 0));
  assert_near(vec_length(push), overlap.depth, 1e-5);
  assert_near(reading(world, "depth"), overlap.depth, 1e-5);
}

static jg_shape box_from(const jg_world *world, const char *const edges[4]) {
  return (jg_shape){JG_BOX, .box = {reading(world, edges[0]), reading(world, edges[1]),
                                    reading(world, edges[2]), reading(world, edges[3])}};
}

static void boxes_overlap_when_all_four_inequalities_hold(void **state) {
  (void)state;
  jg_world *world = open_scene("aabb", NULL, 0);
  uint64_t seed = 1;
  int hits = 0;
  for (int move = 0; move < MOVES; move++) {
    move_at_random(world, move, &seed);
    jg_shape shapes[2] = {box_from(world, (const char *[]){"aLeft", "aBottom", "aRight", "aTop"}),
                          box_from(world, (const char *[]){"bLeft", "bBottom", "bRight", "bTop"})};
    jg_box a = shapes[0].box;
    jg_box b = shapes[1].box;
    assert_true(says(world, a.xmin < b.xmax ? "leftYes" : "leftNo"));
    assert_true(says(world, b.xmin < a.xmax ? "rightYes" : "rightNo"));
    assert_true(says(world, a.ymin < b.ymax ? "bottomYes" : "bottomNo"));
    assert_true(says(world, b.ymin < a.ymax ? "topYes" : "topNo"));
    bool found = collide(world, shapes).found;
    assert_int_equal(reading(world, "holding") == 4, found);
    hits += found;
  }
  assert_in_range(hits, 20, MOVES - 20);
  jg_world_free(world);
}

static void only_the_touching_preset_has_its_boxes_apart(void **state) {
  (void)state;
  jg_world *world = open_scene("aabb", NULL, 0);
  for (const jg_preset *preset = jg_figure_of(world)->scene->presets; preset->name; preset++) {
    for (const jg_setting *s = preset->settings; s->name; s++) apply_setting(world, *s);
    bool touching = strcmp(preset->name, "touching") == 0;
    assert_int_equal(says(world, "apart"), touching);
    assert_int_equal(reading(world, "aRight") == reading(world, "bLeft"), touching);
  }
  jg_world_free(world);
}

static void circles_overlap_when_the_distance_is_less_than_the_radii(void **state) {
  (void)state;
  jg_world *world = open_scene("circles", NULL, 0);
  uint64_t seed = 2;
  int hits = 0;
  for (int move = 0; move < MOVES; move++) {
    move_at_random(world, move, &seed);
    jg_vec a = vec(setting_of(world, "a-x"), setting_of(world, "a-y"));
    jg_vec b = vec(setting_of(world, "b-x"), setting_of(world, "b-y"));
    jg_shape shapes[2] = {{JG_CIRCLE, .circle = {a.x, a.y, reading(world, "radiusA")}},
                          {JG_CIRCLE, .circle = {b.x, b.y, reading(world, "radiusB")}}};
    jg_overlap overlap = collide(world, shapes);
    assert_near(reading(world, "distance"), hypot(b.x - a.x, b.y - a.y), 1e-12);
    assert_int_equal(reading(world, "distance") < reading(world, "radii"), overlap.found);
    if (overlap.found) expect_push_arrow(world, overlap);
    hits += overlap.found;
  }
  assert_in_range(hits, 20, MOVES - 20);
  jg_world_free(world);
}

// The outline that is drawn round a role's knob.
static jg_shape polygon_of(const jg_world *world, const char *role, jg_vec *corners) {
  jg_vec knob = knob_of(world, role);
  const jg_drawing *drawing = drawing_of(world);
  const jg_mark *mark = drawing->marks;
  while (mark->kind != JG_MARK_POLYGON || strcmp(mark->quantity, role) != 0 ||
         vec_length(vec_sub(point_of(drawing, mark, 0), knob)) > 0) {
    assert_true(++mark < drawing->marks + drawing->mark_count);
  }
  for (int k = 0; k < mark->count / 2; k++) corners[k] = point_of(drawing, mark, k);
  return (jg_shape){JG_POLYGON, .polygon = {corners, mark->count / 2}};
}

static void polygons_overlap_when_no_axis_has_a_gap(void **state) {
  (void)state;
  jg_world *world = open_scene("sat", NULL, 0);
  uint64_t seed = 3;
  int hits = 0;
  for (int move = 0; move < MOVES; move++) {
    apply_setting(world, (jg_setting){move % 2 ? "a-sides" : "b-sides", 3 + move % 7 % 4});
    move_at_random(world, move, &seed);
    jg_vec corners[2][8];
    jg_shape shapes[2] = {polygon_of(world, "self", corners[0]),
                          polygon_of(world, "other", corners[1])};
    jg_overlap overlap = collide(world, shapes);
    assert_near(reading(world, "axes"), shapes[0].polygon.count + shapes[1].polygon.count, 0);
    assert_int_equal(reading(world, "separating") == 0, overlap.found);
    if (overlap.found) expect_push_arrow(world, overlap);
    hits += overlap.found;
  }
  assert_in_range(hits, 20, MOVES - 20);
  jg_world_free(world);
}

static void a_knob_turns_its_polygon_towards_the_pointer(void **state) {
  (void)state;
  jg_world *world = open_scene("sat", NULL, 0);
  for (int degrees = 5; degrees < 360; degrees += 25) {
    jg_vec to = vec_add(body_of(world, "self"), jg_direction(degrees * JG_PI / 180));
    pull(world, knob_of(world, "self"), to);
    assert_near(setting_of(world, "a-angle"), degrees, 0.01);
  }
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(boxes_overlap_when_all_four_inequalities_hold),
      cmocka_unit_test(only_the_touching_preset_has_its_boxes_apart),
      cmocka_unit_test(circles_overlap_when_the_distance_is_less_than_the_radii),
      cmocka_unit_test(polygons_overlap_when_no_axis_has_a_gap),
      cmocka_unit_test(a_knob_turns_its_polygon_towards_the_pointer),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
