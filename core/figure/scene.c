// Building scenes, and everything that is reached by name: parameters, actions and measures.
#include "figure/scene.h"

#include "base/memory.h"

#include <string.h>

const char *const jg_off_on[] = {"off", "on", NULL};

static const jg_scene NO_SCENE = {.name = ""};

static const jg_scene *scene_of(const jg_world *world) {
  return world->scene ? world->scene : &NO_SCENE;
}

// ---- Names ----

// The names that one call accepts: the scene's own first, then those that every world has.
typedef struct name_list {
  const char *names[2 * JG_MAX_ROWS + 1];
  int count;
} name_list;

static int index_of(const char *const *names, const char *name) {
  for (int i = 0; names[i]; i++) {
    if (strcmp(names[i], name) == 0) return i;
  }
  return -1;
}

// Every row of a table starts with its name. Returns how many names the list now has.
static int add_names(name_list *list, const void *table, size_t row_size) {
  for (const char *row = table; row; row += row_size) {
    const char *name = *(const char *const *)(const void *)row;
    if (!name) break;
    if (index_of(list->names, name) < 0) list->names[list->count++] = name;
  }
  return list->count;
}

static int find_row(jg_error *error, const char *what, const char *name, const void *table,
                    size_t row_size) {
  name_list list = {0};
  add_names(&list, table, row_size);
  return jg_find_name(error, what, name, list.names);
}

// What a name given to set or get stands for: a parameter, a numeric option, or else the solver.
typedef struct variable {
  int param, option; // or -1
  const char *const *choices;
} variable;

static bool check_kind(jg_error *error, const char *name, bool has_choices, bool as_choice) {
  if (has_choices != as_choice) {
    jg_fail(error, JG_BAD_VALUE, "%s is %s", name,
            has_choices ? "a choice among names, not a number" : "a number, not a choice");
  }
  return has_choices == as_choice;
}

static bool find_variable(jg_error *error, const jg_world *world, const char *name, bool as_choice,
                          variable *found) {
  static const char *const SOLVER[] = {"solver", NULL};
  if (!jg_check_given(error, "world", world)) return false;
  const jg_param *params = scene_of(world)->params;
  name_list list = {0};
  int own = add_names(&list, params, sizeof *params);
  add_names(&list, jg_option_names, sizeof(char *));
  add_names(&list, SOLVER, sizeof(char *));
  int index = jg_find_name(error, own ? "parameter or option" : "option", name, list.names);
  if (index < 0) return false;
  if (params && index < own) {
    *found = (variable){index, -1, params[index].options};
  } else {
    int option = index_of(jg_option_names, name);
    *found = (variable){-1, option, option < 0 ? jg_solver_names : NULL};
  }
  return check_kind(error, name, found->choices != NULL, as_choice);
}

// What to store for a setting: its number, or the index of its choice.
static double checked_value(jg_error *error, const jg_param *param, const jg_setting *setting) {
  if (!check_kind(error, param->name, param->options != NULL, setting->choice != NULL)) return 0;
  if (param->options) return jg_find_name(error, param->name, setting->choice, param->options);
  if (param->flags & JG_WHOLE) {
    jg_check_whole(error, param->name, setting->value, (int)param->min, (int)param->max);
  } else {
    jg_check_range(error, param->name, setting->value, param->min, param->max);
  }
  return setting->value + 0.0; // -0 becomes 0, so that equal settings hash alike
}

// ---- Building ----

static jg_world *build(const jg_scene *scene, const double *params, jg_error *error) {
  jg_world_def def = jg_default_world();
  jg_world *world = NULL;
  if (jg_failed(error) || jg_world_create(&def, &world, error) != JG_OK) return NULL;
  world->scene = scene;
  memcpy(world->params, params, sizeof world->params);
  while (scene->panels && scene->panels[world->panel_count]) {
    world->panels[world->panel_count++] = jg_panel_make(&def);
  }
  if (scene->state_size) world->state = jg_allocate(1, (size_t)scene->state_size, error);
  if (!jg_failed(error) && scene->build) scene->build(world, error);
  if (jg_failed(error)) {
    jg_world_free(world);
    return NULL;
  }
  if (scene->tune) scene->tune(world);
  return world;
}

// Starts the scene again. The old world is given up only once the new one stands.
static bool rebuild(jg_world *world, jg_error *error) {
  jg_world *fresh = build(world->scene, world->params, error);
  if (!fresh) return false;
  jg_world old = *world;
  *world = *fresh;
  *fresh = old;
  jg_world_free(fresh);
  return true;
}

const char *jg_scene_name(int index) {
  for (int i = 0; jg_scenes[i]; i++) {
    if (i == index) return jg_scenes[i]->name;
  }
  return NULL;
}

static const jg_scene *find_scene(jg_error *error, const char *name) {
  name_list list = {0};
  for (int i = 0; jg_scenes[i]; i++) list.names[i] = jg_scenes[i]->name;
  int index = jg_find_name(error, "scene", name, list.names);
  return index < 0 ? NULL : jg_scenes[index];
}

jg_status jg_scene_create(const char *name, const jg_setting *settings, int count, jg_world **world,
                          jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "world", world)) return error->status;
  *world = NULL;
  const jg_scene *scene = find_scene(error, name);
  if (!scene || !jg_check_whole(error, "count", count, 0, INT32_MAX)) return error->status;
  if (count > 0 && !jg_check_given(error, "settings", settings)) return error->status;

  const jg_param *table = scene->params;
  double params[JG_MAX_PARAMS] = {0};
  for (int i = 0; table && table[i].name; i++) params[i] = table[i].initial;
  for (int i = 0; i < count && !jg_failed(error); i++) {
    int index = find_row(error, "parameter", settings[i].name, table, sizeof *table);
    if (table && index >= 0) params[index] = checked_value(error, &table[index], &settings[i]);
  }
  *world = build(scene, params, error);
  return error->status;
}

// ---- Parameters and options ----

static jg_status set_param(jg_world *world, int index, jg_setting setting, jg_error *error) {
  const jg_param *param = &world->scene->params[index];
  double value = checked_value(error, param, &setting);
  if (jg_failed(error)) return error->status;
  double before = world->params[index];
  world->params[index] = value;
  if (param->flags & JG_REBUILDS) {
    if (!rebuild(world, error)) world->params[index] = before;
  } else if (world->scene->tune) {
    world->scene->tune(world);
  }
  return error->status;
}

jg_status jg_world_set(jg_world *world, const char *name, double value, jg_error *error) {
  JG_BEGIN(error);
  variable found;
  if (!find_variable(error, world, name, false, &found)) return error->status;
  if (found.param < 0) return jg_set_option(world, name, value, error);
  return set_param(world, found.param, (jg_setting){name, value, NULL}, error);
}

jg_status jg_world_get(const jg_world *world, const char *name, double *value, jg_error *error) {
  JG_BEGIN(error);
  variable found;
  if (find_variable(error, world, name, false, &found) && jg_check_given(error, "value", value)) {
    *value = found.param < 0 ? jg_get_option(world, found.option) : world->params[found.param];
  }
  return error->status;
}

jg_status jg_world_set_choice(jg_world *world, const char *name, const char *choice,
                              jg_error *error) {
  JG_BEGIN(error);
  variable found;
  if (!find_variable(error, world, name, true, &found) ||
      !jg_check_given(error, "choice", choice)) {
    return error->status;
  }
  if (found.param >= 0) return set_param(world, found.param, (jg_setting){name, 0, choice}, error);
  int solver = jg_find_name(error, "solver", choice, jg_solver_names);
  return solver < 0 ? error->status : jg_set_solver(world, (jg_solver)solver, error);
}

jg_status jg_world_get_choice(const jg_world *world, const char *name, const char **choice,
                              jg_error *error) {
  JG_BEGIN(error);
  variable found;
  if (find_variable(error, world, name, true, &found) && jg_check_given(error, "choice", choice)) {
    int solver = (int)world->panels[0].options.solver;
    *choice = found.choices[found.param < 0 ? solver : (int)world->params[found.param]];
  }
  return error->status;
}

// ---- Actions and measures ----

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
  if (!jg_check_given(error, "world", world)) return error->status;
  const jg_action *actions = scene_of(world)->actions;
  int index = find_row(error, "action", name, actions, sizeof *actions);
  if (!actions || index < 0 || !check_values(error, &actions[index], values, count)) {
    return error->status;
  }
  if (actions[index].trigger == JG_HOLD && count == 0) {
    values = &PRESSED;
    count = 1;
  }
  double before[JG_MAX_PARAMS];
  memcpy(before, world->params, sizeof before);
  if (world->scene->act(world, index, values, count) && !rebuild(world, error)) {
    memcpy(world->params, before, sizeof before);
  }
  return error->status;
}

jg_status jg_world_measure(const jg_world *world, const char *name, double *value,
                           jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "world", world) || !jg_check_given(error, "value", value)) {
    return error->status;
  }
  name_list list = {0};
  int own = add_names(&list, scene_of(world)->measures, sizeof(jg_measure));
  add_names(&list, jg_measure_names, sizeof(char *));
  int index = jg_find_name(error, "measure", name, list.names);
  if (index < 0) return error->status;
  *value = index < own ? world->scene->measure(world, index)
                       : jg_common_measure(world, index_of(jg_measure_names, name));
  return JG_OK;
}
