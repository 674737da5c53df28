// The calls of jiggle.h that are about scenes: making one, and performing its actions.
#include "figure/scene.h"

#include "base/names.h"
#include "figure/direct.h"
#include "world/director.h"

const char *const jg_off_on[] = {"off", "on", NULL};

static int find_row(jg_error *error, const char *what, const char *name, const void *table,
                    size_t row_size) {
  jg_name_list list = {0};
  jg_add_names(&list, table, row_size);
  return jg_find_name(error, what, name, list.names);
}

const char *jg_scene_name(int index) {
  for (int i = 0; jg_scenes[i]; i++) {
    if (i == index) return jg_scenes[i]->name;
  }
  return NULL;
}

static const jg_scene *find_scene(jg_error *error, const char *name) {
  jg_name_list list = {0};
  for (int i = 0; jg_scenes[i]; i++) list.names[i] = jg_scenes[i]->name;
  int index = jg_find_name(error, "scene", name, list.names);
  return index < 0 ? NULL : jg_scenes[index];
}

jg_world *jg_create_figure(const jg_scene *scene, const jg_setting *settings, int count,
                           jg_error *error) {
  const jg_param *table = scene->params;
  double params[JG_MAX_PARAMS] = {0};
  for (int i = 0; table && table[i].name; i++) params[i] = table[i].initial;
  for (int i = 0; i < count && !jg_failed(error); i++) {
    int index = find_row(error, "parameter", settings[i].name, table, sizeof *table);
    if (table && index >= 0) params[index] = jg_param_value(error, &table[index], &settings[i]);
  }
  jg_world_def def = jg_default_world();
  jg_world *world = NULL;
  if (jg_failed(error) || jg_world_create(&def, &world, error) != JG_OK) return NULL;
  if (jg_start_figure(world, scene, params, error)) return world;
  jg_world_free(world);
  return NULL;
}

jg_status jg_scene_create(const char *name, const jg_setting *settings, int count, jg_world **world,
                          jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "world", world)) return error->status;
  *world = NULL;
  const jg_scene *scene = find_scene(error, name);
  if (!scene || !jg_check_whole(error, "count", count, 0, INT32_MAX)) return error->status;
  if (count > 0 && !jg_check_given(error, "settings", settings)) return error->status;
  *world = jg_create_figure(scene, settings, count, error);
  return error->status;
}

static bool check_values(jg_error *error, const jg_action *action, const double *values,
                         int count) {
  int least = action->trigger == JG_STROKE ? 4 : 0;
  int most = action->trigger == JG_BUTTON ? action->optional_values : least ? least : 1;
  if (count < least || count > most) {
    jg_fail(error, JG_BAD_VALUE, "%s takes %s%d value%s, not %d", action->name,
            least < most ? "at most " : "", most, most == 1 ? "" : "s", count);
  }
  if (count > 0 && !jg_check_given(error, "values", values)) return false;
  for (int i = 0; i < count; i++) jg_check_signed(error, "each value", values[i]);
  return !jg_failed(error);
}

jg_status jg_world_act(jg_world *world, const char *name, const double *values, int count,
                       jg_error *error) {
  static const double PRESSED = 1;
  JG_BEGIN(error);
  if (!jg_check_world(error, world)) return error->status;
  jg_figure *figure = jg_figure_of(world);
  const jg_action *actions = figure ? figure->scene->actions : NULL;
  int index = find_row(error, "action", name, actions, sizeof *actions);
  if (!actions || index < 0 || !check_values(error, &actions[index], values, count)) {
    return error->status;
  }
  if (actions[index].trigger == JG_HOLD && count == 0) {
    values = &PRESSED;
    count = 1;
  }
  if (figure->scene->act(figure, index, values, count)) {
    jg_start_figure(world, figure->scene, figure->params, error);
  }
  return error->status;
}
