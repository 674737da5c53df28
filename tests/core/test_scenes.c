// What every scene must do. An argument picks tests by name: test_scenes 'spring:*'
#include "worlds.h"

#include <ctype.h>
#include <stdio.h>

#define EACH_ROW(type, row, table) for (const type *(row) = (table); (row) && (row)->name; (row)++)

enum { FEW_TICKS = 3 };

static const jg_scene *scene_in(void **state) { return *state; }
static jg_world *open_default(void **state) { return open_scene(scene_in(state)->name, NULL, 0); }

static int count_names(const char *const *names) {
  int count = 0;
  while (names && names[count]) count++;
  return count;
}

static jg_vec across_view(const jg_scene *scene, double x, double y) {
  jg_box view = scene->view;
  return vec(view.xmin + x * (view.xmax - view.xmin), view.ymin + y * (view.ymax - view.ymin));
}

// A parameter's least or greatest value, or its first or last option.
static jg_setting extreme(const jg_param *param, bool high) {
  int option = high ? count_names(param->options) - 1 : 0;
  return (jg_setting){param->name, high ? param->max : param->min,
                      param->options ? param->options[option] : NULL};
}

// ---- A sound figure ----

static void expect_sound_mark(const jg_scene *scene, const jg_world *world,
                              const jg_drawing *drawing, const jg_mark *mark) {
  static const int GROUP[] = {
      [JG_MARK_DISCS] = 3,     [JG_MARK_PINS] = 2,     [JG_MARK_SEGMENTS] = 5, [JG_MARK_COILS] = 4,
      [JG_MARK_ARROWS] = 4,    [JG_MARK_BOXES] = 4,    [JG_MARK_RINGS] = 3,    [JG_MARK_PATH] = 2,
      [JG_MARK_POLYGON] = 2,   [JG_MARK_OBSTACLE] = 2, [JG_MARK_WALLS] = 4,    [JG_MARK_JELLY] = 2,
      [JG_MARK_TRIANGLES] = 7, [JG_MARK_FACE] = 8,     [JG_MARK_HANDLES] = 2,  [JG_MARK_LABEL] = 1,
      [JG_MARK_SERIES] = 2,    [JG_MARK_ROPE] = 5,     [JG_MARK_TURNS] = 4,    [JG_MARK_HOLE] = 2,
  };
  int places = scene->panels ? world->part_count : 1;
  if (mark->kind == JG_MARK_SERIES) {
    places = 0;
    EACH_ROW(jg_plot, plot, scene->plots) places++;
  }
  assert_true(mark->panel >= 0 && mark->panel < places);
  assert_int_equal(mark->count % GROUP[mark->kind], 0);
  if (mark->kind == JG_MARK_LABEL) assert_true(mark->text && mark->count >= 2);
  for (int i = 0; i < mark->count; i++) {
    if (isfinite(drawing->numbers[mark->first + i])) continue;
    fail_msg("a mark of kind %d (%s) is not finite", mark->kind,
             mark->quantity ? mark->quantity : "ink");
  }
}

// Everything that a reader can see is finite and in range, and looking changes nothing.
static void expect_sound(const jg_world *world) {
  const jg_scene *scene = jg_figure_of(world)->scene;
  uint64_t hash = jg_world_hash(world);
  jg_drawing drawing = {0};
  for (int end = 0; end <= 1; end++) {
    assert_int_equal(jg_world_draw(world, end, &drawing), JG_OK);
    assert_true(drawing.mark_count > 0);
    assert_true(drawing.view.xmin < drawing.view.xmax && drawing.view.ymin < drawing.view.ymax);
    for (int i = 0; i < drawing.mark_count; i++) {
      expect_sound_mark(scene, world, &drawing, &drawing.marks[i]);
    }
  }
  jg_drawing_free(&drawing);
  EACH_ROW(jg_measure, row, scene->measures) {
    if (!isfinite(reading(world, row->name))) fail_msg("%s is not finite", row->name);
  }
  EACH_ROW(jg_param, param, scene->params) {
    double value = jg_figure_of(world)->params[param - scene->params];
    double most = param->options ? count_names(param->options) - 1 : param->max;
    if (value >= (param->options ? 0 : param->min) && value <= most) continue;
    fail_msg("%s is out of range at %g", param->name, value);
  }
  assert_true(jg_world_hash(world) == hash);
}

// ---- Tables ----

static void expect_spelling(const char *name, bool hyphenated) {
  bool good = islower(name[0]);
  for (const char *c = name; *c; c++) {
    good = good && (islower(*c) || isdigit(*c) || (hyphenated ? *c == '-' : isupper(*c)));
  }
  if (!good) fail_msg("\"%s\" is not in %s", name, hyphenated ? "lower-case" : "camelCase");
}

// Every row starts with its name.
static void expect_names(const void *table, size_t row_size, bool hyphenated, int most) {
  const char *names[JG_MAX_ROWS];
  for (int count = 0; table; count++) {
    const char *name = *(const char *const *)(const void *)((const char *)table + count * row_size);
    if (!name) break;
    assert_true(count < most);
    expect_spelling(name, hyphenated);
    for (int i = 0; i < count; i++) assert_string_not_equal(names[i], name);
    names[count] = name;
  }
}

// A parameter is also an attribute of <jiggle-demo>.
static void expect_free_attribute(const char *name) {
  static const char TAKEN[] =
      " scene paused controls accesskey autocapitalize autocorrect autofocus class contenteditable"
      " dir draggable enterkeyhint exportparts hidden id inert inputmode is lang nonce part popover"
      " role slot spellcheck style tabindex title translate ";
  char word[64];
  snprintf(word, sizeof word, " %s ", name);
  if (strstr(TAKEN, word)) fail_msg("\"%s\" already means something in HTML", name);
}

static void has_valid_tables(void **state) {
  const jg_scene *scene = scene_in(state);
  expect_spelling(scene->name, true);
  expect_names(scene->panels, sizeof(char *), true, JG_MAX_PANELS);
  expect_names(scene->params, sizeof(jg_param), true, JG_MAX_PARAMS);
  expect_names(scene->presets, sizeof(jg_preset), true, JG_MAX_ROWS);
  expect_names(scene->actions, sizeof(jg_action), true, JG_MAX_ROWS);
  expect_names(scene->plots, sizeof(jg_plot), true, JG_MAX_ROWS);
  expect_names(scene->measures, sizeof(jg_measure), false, JG_MAX_ROWS);
  assert_non_null(scene->draw);
  assert_true(!scene->actions == !scene->act);
  assert_true(!scene->measures == !scene->measure);

  EACH_ROW(jg_param, param, scene->params) {
    expect_free_attribute(param->name);
    if (param->options || (param->flags & JG_WHOLE)) {
      assert_true(param->initial == floor(param->initial));
    }
    if (param->options) {
      assert_true(count_names(param->options) >= 2);
      continue;
    }
    assert_non_null(param->unit);
    assert_true(param->min < param->max);
    if (param->flags & JG_LOG) assert_true(param->min > 0);
  }
  EACH_ROW(jg_measure, row, scene->measures) assert_non_null(row->unit);
  EACH_ROW(jg_action, action, scene->actions) {
    if (action->trigger == JG_HOLD) assert_non_null(action->keys);
  }
}

// ---- Controls ----

static void runs_from_its_defaults(void **state) {
  jg_world *world = open_default(state);
  assert_true(jg_world_time(world) == 0);
  expect_sound(world);
  run_ticks(world, 30);
  expect_sound(world);
  assert_false(jg_world_diverged(world));
  jg_world_free(world);
}

static void expect_in_force(const jg_world *world, jg_setting setting) {
  if (!setting.choice) {
    assert_true(setting_of(world, setting.name) == setting.value);
    return;
  }
  const char *choice = NULL;
  assert_int_equal(jg_world_get_choice(world, setting.name, &choice, NULL), JG_OK);
  assert_string_equal(choice, setting.choice);
}

static void expect_runs_with(jg_world *world, jg_setting setting) {
  expect_in_force(world, setting);
  expect_sound(world);
  run_ticks(world, FEW_TICKS);
  expect_sound(world);
  jg_world_free(world);
}

static void takes_each_extreme_at_the_start_or_live(void **state) {
  EACH_ROW(jg_param, param, scene_in(state)->params) {
    for (int high = 0; high <= 1; high++) {
      jg_setting setting = extreme(param, high);
      expect_runs_with(open_scene(scene_in(state)->name, &setting, 1), setting);
      jg_world *world = open_default(state);
      run_ticks(world, FEW_TICKS);
      apply_setting(world, setting);
      expect_runs_with(world, setting);
    }
  }
}

static void takes_all_extremes_at_once(void **state) {
  const jg_scene *scene = scene_in(state);
  for (int high = 0; scene->params && high <= 1; high++) {
    jg_setting settings[JG_MAX_PARAMS];
    int count = 0;
    EACH_ROW(jg_param, param, scene->params) settings[count++] = extreme(param, high);
    jg_world *world = open_scene(scene->name, settings, count);
    run_ticks(world, 1);
    expect_sound(world);
    jg_world_free(world);
  }
}

static void applies_each_preset(void **state) {
  EACH_ROW(jg_preset, preset, scene_in(state)->presets) {
    jg_world *world = open_default(state);
    EACH_ROW(jg_setting, setting, preset->settings) apply_setting(world, *setting);
    EACH_ROW(jg_setting, setting, preset->settings) expect_in_force(world, *setting);
    expect_runs_with(world, preset->settings[0]);
  }
}

static void perform(jg_world *world, const jg_action *action) {
  jg_vec from = across_view(jg_figure_of(world)->scene, 0.1, 0.5);
  jg_vec to = across_view(jg_figure_of(world)->scene, 0.9, 0.6);
  const double stroke[] = {from.x, from.y, to.x, to.y};
  int count = action->trigger == JG_STROKE ? 4 : 0;
  assert_int_equal(jg_world_act(world, action->name, stroke, count, NULL), JG_OK);
}

static void answers_each_action(void **state) {
  EACH_ROW(jg_action, action, scene_in(state)->actions) {
    jg_world *world = open_default(state);
    run_ticks(world, FEW_TICKS);
    uint64_t before = jg_world_hash(world);
    perform(world, action);
    if (jg_world_hash(world) == before) fail_msg("%s did nothing", action->name);
    for (int again = 0; again < 3; again++) {
      run_ticks(world, FEW_TICKS);
      expect_sound(world);
      perform(world, action);
    }
    jg_world_free(world);
  }
}

// Scenes assume their own set-up, but a caller may change it as in any world.
static void survives_the_world_options(void **state) {
  static const jg_setting CHANGES[] = {
      {"gravity", 0}, {"gravity", -1e4}, {"damping", 1e6},   {"dt", 0.2},
      {"dt", 1e-6},   {"substeps", 1},   {"restitution", 1}, {"solver", 0, "pbd"},
  };
  for (size_t i = 0; i < sizeof CHANGES / sizeof *CHANGES; i++) {
    jg_world *world = open_default(state);
    const jg_setting *change = &CHANGES[i];
    jg_status status = change->choice
                           ? jg_world_set_choice(world, change->name, change->choice, NULL)
                           : jg_world_set(world, change->name, change->value, NULL);
    assert_true(status == JG_OK || status == JG_BAD_VALUE); // a parameter may have the name
    run_ticks(world, FEW_TICKS);
    const jg_param *param = jg_figure_of(world)->scene->params;
    if (param) apply_setting(world, extreme(param, false));
    expect_sound(world);
    jg_world_free(world);
  }
}

// ---- The pointer ----

// Finds the nth handle, which is where the keyboard would grab.
static bool find_handle(const jg_world *world, int n, jg_vec *handle) {
  const jg_drawing *drawing = drawing_of(world);
  for (int i = 0; i < drawing->mark_count; i++) {
    const jg_mark *mark = &drawing->marks[i];
    if (mark->kind != JG_MARK_HANDLES) continue;
    if (n < mark->count / 2) {
      *handle = point_of(drawing, mark, n);
      return true;
    }
    n -= mark->count / 2;
  }
  return false;
}

static void is_dragged_by_its_handles(void **state) {
  static const jg_vec PATH[] = {{0.3, 0.6}, {0, 0}, {1, 1}, {-50, 1e6}, {0.5, 0.5}};
  enum { MOST_TRIED = 6 };
  for (int n = 0; n < MOST_TRIED; n++) {
    jg_world *world = open_default(state);
    jg_vec handle = {0, 0};
    bool found = find_handle(world, n, &handle);
    if (!found && n == 0) fail_msg("nothing to grab, so the keyboard cannot drag");
    if (found && !grab_at(world, handle)) fail_msg("handle %d cannot be grabbed", n);
    for (size_t i = 0; found && i < sizeof PATH / sizeof *PATH; i++) {
      drag_to(world, across_view(jg_figure_of(world)->scene, PATH[i].x, PATH[i].y));
      run_ticks(world, 1);
      expect_sound(world);
    }
    jg_world_release(world);
    run_ticks(world, 1);
    expect_sound(world);
    jg_world_free(world);
  }
}

// A swipe that catches nothing has to be left to scroll the page.
static void ignores_a_miss(void **state) {
  jg_world *world = open_default(state);
  jg_world *untouched = open_default(state);
  assert_false(grab_at(world, across_view(jg_figure_of(world)->scene, 40, 40)));
  drag_to(world, across_view(jg_figure_of(world)->scene, 0.5, 0.5));
  jg_world_release(world);
  run_ticks(world, FEW_TICKS);
  run_ticks(untouched, FEW_TICKS);
  assert_true(jg_world_hash(world) == jg_world_hash(untouched));
  jg_world_free(world);
  jg_world_free(untouched);
}

// ---- Rewinding ----

static void expect_alike(const jg_world *a, const jg_world *b) {
  jg_drawing other = {0};
  assert_true(jg_world_hash(a) == jg_world_hash(b));
  assert_int_equal(jg_world_draw(b, 1, &other), JG_OK);
  const jg_drawing *drawing = drawing_of(a);
  assert_int_equal(drawing->number_count, other.number_count);
  assert_memory_equal(drawing->numbers, other.numbers, other.number_count * sizeof(float));
  jg_drawing_free(&other);
}

static void a_copy_runs_identically(void **state) {
  jg_world *worlds[2] = {open_default(state), NULL};
  jg_vec handle = {0, 0};
  run_ticks(worlds[0], 10);
  if (find_handle(worlds[0], 0, &handle)) grab_at(worlds[0], handle);
  assert_int_equal(jg_world_copy(worlds[0], &worlds[1], NULL), JG_OK);
  expect_alike(worlds[0], worlds[1]);
  for (int i = 0; i < 2; i++) {
    drag_to(worlds[i], across_view(jg_figure_of(worlds[i])->scene, 0.4, 0.6));
    run_ticks(worlds[i], 10);
    jg_world_release(worlds[i]);
    EACH_ROW(jg_action, action, jg_figure_of(worlds[i])->scene->actions) perform(worlds[i], action);
    run_ticks(worlds[i], 10);
  }
  expect_alike(worlds[0], worlds[1]);
  jg_world_free(worlds[0]);
  jg_world_free(worlds[1]);
}

// ---- Bad input ----

static void expect_bad_number(jg_world *world, const char *name, double value) {
  jg_error error;
  jg_world *other = world;
  assert_refused(jg_world_set(world, name, value, &error), &error, JG_BAD_VALUE, name);
  assert_refused(jg_scene_create(jg_figure_of(world)->scene->name, &(jg_setting){name, value}, 1,
                                 &other, &error),
                 &error, JG_BAD_VALUE, name);
  assert_null(other);
}

static void refuses_bad_input_unchanged(void **state) {
  static const double VALUES[] = {NAN, 0, 0, 0, 0, 0, 0, 0, 0};
  const jg_scene *scene = scene_in(state);
  jg_world *world = open_default(state);
  jg_world *other = NULL;
  run_ticks(world, FEW_TICKS);
  uint64_t hash = jg_world_hash(world);
  jg_error e;
  double value = 0;
  assert_refused(jg_world_set(world, "nope", 1, &e), &e, JG_BAD_NAME, "nope");
  assert_refused(jg_world_act(world, "nope", NULL, 0, &e), &e, JG_BAD_NAME, "nope");
  assert_refused(jg_world_measure(world, "nope", &value, &e), &e, JG_BAD_NAME, "momentumY");
  assert_refused(jg_scene_create(scene->name, &(jg_setting){"nope"}, 1, &other, &e), &e,
                 JG_BAD_NAME, "nope");
  assert_refused(jg_world_grab(world, NAN, 0, NULL, &e), &e, JG_BAD_VALUE, "x");
  assert_refused(jg_world_drag(world, 0, INFINITY, &e), &e, JG_BAD_VALUE, "y");

  EACH_ROW(jg_param, param, scene->params) {
    jg_status status = jg_world_set_choice(world, param->name, "nope", &e);
    assert_refused(status, &e, param->options ? JG_BAD_NAME : JG_BAD_VALUE,
                   param->options ? param->options[0] : param->name);
    expect_bad_number(world, param->name, NAN);
    expect_bad_number(world, param->name, INFINITY);
    expect_bad_number(world, param->name, nextafter(param->min, -INFINITY));
    expect_bad_number(world, param->name, nextafter(param->max, INFINITY));
    if (param->flags & JG_WHOLE) expect_bad_number(world, param->name, param->min + 0.5);
  }
  EACH_ROW(jg_action, action, scene->actions) {
    int count = action->trigger == JG_STROKE ? 4 : 1;
    assert_int_equal(jg_world_act(world, action->name, VALUES, count, NULL), JG_BAD_VALUE);
    assert_refused(jg_world_act(world, action->name, VALUES + 1, 8, &e), &e, JG_BAD_VALUE,
                   action->name);
  }
  assert_true(jg_world_hash(world) == hash);
  jg_world_free(world);
}

int main(int argc, char **argv) {
  static const struct CMUnitTest CHECKS[] = {
      cmocka_unit_test(has_valid_tables),
      cmocka_unit_test(runs_from_its_defaults),
      cmocka_unit_test(takes_each_extreme_at_the_start_or_live),
      cmocka_unit_test(takes_all_extremes_at_once),
      cmocka_unit_test(applies_each_preset),
      cmocka_unit_test(answers_each_action),
      cmocka_unit_test(survives_the_world_options),
      cmocka_unit_test(is_dragged_by_its_handles),
      cmocka_unit_test(ignores_a_miss),
      cmocka_unit_test(a_copy_runs_identically),
      cmocka_unit_test(refuses_bad_input_unchanged),
  };
  enum { COUNT = sizeof CHECKS / sizeof *CHECKS };
  if (argc > 1) cmocka_set_test_filter(argv[1]);
  int failed = 0;
  for (const jg_scene *const *scene = jg_scenes; *scene; scene++) {
    struct CMUnitTest tests[COUNT];
    char names[COUNT][80];
    for (int i = 0; i < COUNT; i++) {
      snprintf(names[i], sizeof names[i], "%s: %s", (*scene)->name, CHECKS[i].name);
      tests[i] =
          (struct CMUnitTest){names[i], CHECKS[i].test_func, .initial_state = (void *)*scene};
    }
    failed += cmocka_run_group_tests_name((*scene)->name, tests, NULL, NULL);
  }
  return failed > 0;
}
