// The wasm side of scenes.js and figure.js: the scenes' tables, their worlds and their drawings.
#include "figure.h"

#include "base/accumulator.h"
#include "base/memory.h"
#include "figure/scene.h"
#include "world/director.h"

// Gives a table as a list with one list for each row; the loop's body gives the row's fields.
#define GIVE_ROWS(type, table, give_fields)                                                        \
  do {                                                                                             \
    jg_open_list();                                                                                \
    for (const type *row = (table); row && row->name; row++) {                                     \
      jg_open_list();                                                                              \
      jg_give_text(row->name);                                                                     \
      give_fields(row);                                                                            \
      jg_close_list();                                                                             \
    }                                                                                              \
    jg_close_list();                                                                               \
  } while (0)

static void give_param(const jg_param *param) {
  jg_give(param->initial);
  jg_give(param->min);
  jg_give(param->max);
  jg_give_text(param->unit);
  jg_give_text(param->quantity);
  jg_give(param->flags);
  jg_give_names(param->options);
}

static void give_setting(const jg_setting *setting) {
  if (setting->choice) {
    jg_give_text(setting->choice);
  } else {
    jg_give(setting->value);
  }
}

static void give_preset(const jg_preset *preset) {
  GIVE_ROWS(jg_setting, preset->settings, give_setting);
}

static void give_action(const jg_action *action) {
  jg_give(action->trigger);
  jg_give_text(action->keys);
}

static void give_measure(const jg_measure *measure) {
  jg_give_text(measure->unit);
  jg_give_text(measure->quantity);
  jg_give(measure->shown);
}

static void give_axis(const jg_axis *axis) {
  jg_open_list();
  jg_give_text(axis->text);
  jg_give_text(axis->unit);
  jg_give(axis->min);
  jg_give(axis->max);
  jg_give(axis->log);
  jg_close_list();
}

static void give_plot(const jg_plot *plot) {
  give_axis(&plot->x);
  give_axis(&plot->y);
}

// Room for a side module's data, which is never given back.
EXPORT("reserve") void jg_js_reserve(void) {
  enum { ALIGNMENT = 16 };
  uintptr_t start = (uintptr_t)jg_allocate((size_t)jg_take(0) + ALIGNMENT, 1, ERROR);
  jg_give(start + ALIGNMENT - start % ALIGNMENT);
}

EXPORT("describeScene") void jg_js_describe_scene(const jg_scene *scene) {
  jg_give((uintptr_t)scene);
  jg_give_text(scene->name);
  jg_give_box(scene->view);
  jg_give_names(scene->panels);
  jg_give(scene->still);
  GIVE_ROWS(jg_param, scene->params, give_param);
  GIVE_ROWS(jg_preset, scene->presets, give_preset);
  GIVE_ROWS(jg_action, scene->actions, give_action);
  GIVE_ROWS(jg_measure, scene->measures, give_measure);
  GIVE_ROWS(jg_plot, scene->plots, give_plot);
}

// Each setting comes as a name, a number and a choice; one of the last two is undefined.
EXPORT("createScene") void jg_js_create_scene(const jg_scene *scene) {
  enum { MOST = 4 * JG_MAX_PARAMS }; // so many that one must be unknown, and be refused
  jg_name names[MOST];
  jg_name choices[MOST];
  jg_setting settings[MOST];
  int count = 0;
  for (; count < MOST && jg_has_argument(); count++) {
    settings[count].name = take_name(&names[count]);
    settings[count].value = jg_take(0);
    settings[count].choice = jg_has_argument() ? take_name(&choices[count]) : NULL;
  }
  jg_give((uintptr_t)jg_create_figure(scene, settings, count, ERROR));
}

EXPORT("copy") void jg_js_copy(const jg_world *world) {
  jg_world *copy = NULL;
  jg_world_copy(world, &copy, ERROR);
  jg_give((uintptr_t)copy);
}

EXPORT("bytes") void jg_js_bytes(const jg_world *world) { jg_give(jg_world_bytes(world)); }

// The accumulator of jg_world_advance, for a caller that runs the ticks itself. Takes the part of a
// tick that is banked and the seconds that have passed; gives the ticks due, with the part left
// over as their fraction.
EXPORT("ticksDue") void jg_js_ticks_due(const jg_world *world) {
  double dt = jg_option(world, "dt");
  double banked = jg_take(0) * dt;
  int due = jg_ticks_due(&banked, jg_take(0), dt);
  jg_give(due + banked / dt);
}

#ifdef __wasm__
_Static_assert(sizeof(jg_mark) == 8 * 4, "figure.js reads a mark as eight words");
#endif

// JS reads the marks where they lie, and keeps a copy of their numbers.
void jg_give_drawing(const jg_world *world, jg_drawer *draw) {
  static jg_drawing drawing;
  drawing.detailed = jg_take(0) != 0;
  if (jg_redraw(world, jg_take(1), &drawing, draw) != JG_OK) jg_call_error = drawing.error;
  jg_give_box(drawing.view);
  jg_give((uintptr_t)drawing.marks);
  jg_give(drawing.mark_count);
  jg_give_words(drawing.numbers, drawing.number_count);
  const jg_figure *figure = jg_figure_of(world);
  for (int i = 0; i < (figure ? figure->panel_count : 1); i++)
    jg_give(jg_world_diverged(figure ? figure->panels[i] : world));
}

EXPORT("draw") void jg_js_draw(const jg_world *world) { jg_give_drawing(world, jg_draw_figure); }
