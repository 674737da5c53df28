// A world's options and its director's parameters, by name.
#include "world/world.h"

// What a name stands for: an option, or else a parameter.
typedef struct variable {
  const jg_field_def *option;
  int param;
} variable;

bool jg_check_kind(jg_error *error, const char *name, bool is_choice, bool given_choice) {
  if (is_choice != given_choice) {
    jg_fail(error, JG_BAD_VALUE, "%s is %s", name,
            is_choice ? "a choice among names, not a number" : "a number, not a choice");
  }
  return is_choice == given_choice;
}

static const jg_field_def *option_named(const char *name) {
  jg_name_list list = {0};
  jg_add_names(&list, jg_world_fields, sizeof *jg_world_fields);
  return &jg_world_fields[jg_index_of(list.names, name)];
}

static bool find_variable(jg_error *error, const jg_world *world, const char *name, bool as_choice,
                          variable *found) {
  if (!jg_check_world(error, world)) return false;
  jg_name_list list = {0};
  if (world->director) world->director->list_params(world, &list);
  int own = list.count;
  jg_add_names(&list, jg_world_fields, sizeof *jg_world_fields);
  int index = jg_find_name(error, own ? "parameter or option" : "option", name, list.names);
  if (index < 0) return false;
  if (world->director && index < own) {
    *found = (variable){NULL, index};
    return jg_check_kind(error, name, world->director->get_param(world, index).choice, as_choice);
  }
  *found = (variable){option_named(name)};
  if (is_scalar(found->option))
    return jg_check_kind(error, name, found->option->choices, as_choice);
  jg_fail(error, JG_BAD_NAME, "%s is a box, which has calls of its own", name);
  return false;
}

static void set_option(jg_world *world, const jg_field_def *option, double value, jg_error *error) {
  jg_world_def values = {0};
  if (jg_put_field(option, &values, value, error))
    jg_change_options(world, &values, option->offset, jg_field_size(option), error);
}

static double get_option(const jg_world *world, const jg_field_def *option) {
  const jg_simulation *simulation = jg_leading_simulation(world);
  if (option->offset == offsetof(jg_world_def, substeps)) return jg_substeps_in_force(simulation);
  return jg_get_field(option, &simulation->options);
}

jg_status jg_world_set(jg_world *world, const char *name, double value, jg_error *error) {
  JG_BEGIN(error);
  variable found;
  if (!find_variable(error, world, name, false, &found)) return error->status;
  if (found.option) {
    set_option(world, found.option, value, error);
  } else {
    world->director->set_param(world, found.param, (jg_setting){name, value, NULL}, error);
  }
  return error->status;
}

jg_status jg_world_get(const jg_world *world, const char *name, double *value, jg_error *error) {
  JG_BEGIN(error);
  variable found;
  if (find_variable(error, world, name, false, &found) && jg_check_given(error, "value", value)) {
    *value = found.option ? get_option(world, found.option)
                          : world->director->get_param(world, found.param).value;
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
  if (found.option) {
    set_option(world, found.option, jg_find_name(error, name, choice, found.option->choices),
               error);
  } else {
    world->director->set_param(world, found.param, (jg_setting){name, 0, choice}, error);
  }
  return error->status;
}

jg_status jg_world_get_choice(const jg_world *world, const char *name, const char **choice,
                              jg_error *error) {
  JG_BEGIN(error);
  variable found;
  if (find_variable(error, world, name, true, &found) && jg_check_given(error, "choice", choice)) {
    *choice = found.option ? found.option->choices[(int)get_option(world, found.option)]
                           : world->director->get_param(world, found.param).choice;
  }
  return error->status;
}

// ---- Walls ----

jg_status jg_world_set_bounds(jg_world *world, const jg_box *bounds, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world)) return error->status;
  jg_world_def values = {.has_bounds = bounds != NULL, .bounds = bounds ? *bounds : (jg_box){0}};
  size_t from = offsetof(jg_world_def, has_bounds);
  size_t to = offsetof(jg_world_def, bounds) + sizeof(jg_box);
  jg_change_options(world, &values, from, to - from, error);
  return error->status;
}

bool jg_world_get_bounds(const jg_world *world, jg_box *bounds) {
  if (!world || !jg_leading_simulation(world)->options.has_bounds) return false;
  if (bounds) *bounds = jg_leading_simulation(world)->options.bounds;
  return true;
}
