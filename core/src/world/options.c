// A world's options and its director's parameters, by name.
#include "geometry/shapes.h"
#include "world/arrays.h"
#include "world/insides.h"
#include "world/world.h"

const char *const jg_solver_names[] = {
    "euler", "symplectic-euler", "verlet", "velocity-verlet", "rk4", "pbd", "xpbd", "auto", NULL};

enum { GRAVITY, DAMPING, DT, SUBSTEPS, RESTITUTION, FRICTION };
const char *const jg_option_names[] = {"gravity",     "damping",  "dt", "substeps",
                                       "restitution", "friction", NULL};

jg_world_def jg_default_world(void) {
  return (jg_world_def){
      .gravity = 9.81, .solver = JG_XPBD, .dt = 1.0 / 60, .substeps = JG_AUTO, .friction = 0.3};
}

static bool check_substeps(jg_error *error, double substeps) {
  return substeps == JG_AUTO || jg_check_whole(error, "substeps", substeps, 1, JG_MAX_SUBSTEPS);
}

bool jg_check_options(jg_error *error, const jg_world_def *options) {
  jg_check_signed(error, "gravity", options->gravity);
  jg_check_amount(error, "damping", options->damping);
  jg_check_whole(error, "solver", (int)options->solver, JG_EULER, JG_AUTO_SOLVER);
  jg_check_range(error, "dt", options->dt, JG_MIN_DT, JG_MAX_DT);
  check_substeps(error, options->substeps);
  jg_check_range(error, "restitution", options->restitution, 0, 1);
  jg_check_range(error, "friction", options->friction, 0, JG_MAX_MAGNITUDE);
  const jg_box *walls = &options->bounds;
  if (options->has_bounds && jg_check_box(error, "bounds", walls) &&
      (walls->xmin == walls->xmax || walls->ymin == walls->ymax)) {
    jg_fail(error, JG_BAD_SHAPE, "bounds must have a width and a height above 0");
  }
  return !jg_failed(error);
}

static jg_world_def with_option(jg_world_def options, int option, double value) {
  switch (option) {
  case GRAVITY: options.gravity = value; break;
  case DAMPING: options.damping = value; break;
  case DT: options.dt = value; break;
  case SUBSTEPS: options.substeps = (int)value; break;
  case RESTITUTION: options.restitution = value; break;
  default: options.friction = value;
  }
  return options;
}

bool jg_check_stiffness(jg_error *error, jg_solver solver, jg_spring_owner owner, const char *name,
                        double value) {
  if (value != INFINITY) return jg_check_amount(error, name, value);
  bool chainable = owner <= JG_OF_ROPE;
  if (!jg_projects(solver) && !(chainable && solver == JG_VELOCITY_VERLET)) {
    jg_fail(error, JG_UNSUPPORTED, "a rigid (infinite) %s needs the solver %spbd or xpbd, not %s",
            name, chainable ? "velocity-verlet, " : "", jg_solver_names[solver]);
  }
  return !jg_failed(error);
}

bool jg_check_model(jg_error *error, jg_solver solver, jg_model model) {
  jg_check_whole(error, "model", (int)model, JG_MODEL_SPRINGS, JG_MODEL_FEM);
  if (model == JG_MODEL_AREA && !jg_projects(solver)) {
    jg_fail(error, JG_UNSUPPORTED,
            "the model area needs the solver pbd or xpbd; %s runs the models springs and fem",
            jg_solver_names[solver]);
  }
  return !jg_failed(error);
}

static void set_option(jg_world *world, int option, double value, jg_error *error) {
  static const size_t OFFSETS[] = {
      offsetof(jg_world_def, gravity),     offsetof(jg_world_def, damping),
      offsetof(jg_world_def, dt),          offsetof(jg_world_def, substeps),
      offsetof(jg_world_def, restitution), offsetof(jg_world_def, friction)};
  if (option == SUBSTEPS && !check_substeps(error, value)) return;
  jg_world_def values = with_option((jg_world_def){0}, option, value);
  jg_change_options(world, &values, OFFSETS[option],
                    option == SUBSTEPS ? sizeof(int) : sizeof(double), error);
}

static double get_option(const jg_simulation *simulation, int option) {
  const jg_world_def *options = &simulation->options;
  switch (option) {
  case GRAVITY: return options->gravity;
  case DAMPING: return options->damping;
  case DT: return options->dt;
  case SUBSTEPS: return jg_substeps_in_force(simulation);
  case RESTITUTION: return options->restitution;
  default: return options->friction;
  }
}

static void check_solver_suits(jg_error *error, jg_solver solver, const jg_simulation *simulation) {
  for (int s = 0; s < simulation->springs.count; s++) {
    const jg_spring *spring = &simulation->springs.list[s];
    if (!is_whole(spring)) continue;
    jg_check_stiffness(error, solver, spring->owner, "stiffness", spring->stiffness);
    jg_check_stiffness(error, solver, spring->owner, "compression", spring->compression);
  }
  for (int m = 0; m < simulation->bodies.count; m++) {
    const jg_mesh *mesh = &simulation->bodies.meshes[m];
    if (is_jelly(mesh)) jg_check_model(error, solver, mesh->jelly.model);
  }
}

bool jg_allow_options(jg_simulation *simulation, const jg_world_def *options, jg_error *error) {
  if (!jg_check_options(error, options)) return false;
  bool new_solver = options->solver != simulation->options.solver;
  bool new_walls = options->has_bounds && !simulation->options.has_bounds;
  if (new_solver) check_solver_suits(error, options->solver, simulation);
  jg_growth growth = {.walls = new_walls, .force_solver = !jg_projects(options->solver)};
  return !(new_solver || new_walls) || jg_reserve(simulation, growth, error);
}

void jg_put_options(jg_simulation *simulation, const jg_world_def *options) {
  simulation->options = *options;
  simulation->retuned = true;
}

// ---- By name ----

// What a name stands for: a parameter, a numeric option, or else the solver.
typedef struct variable {
  int param, option; // or -1
} variable;

bool jg_check_kind(jg_error *error, const char *name, bool is_choice, bool given_choice) {
  if (is_choice != given_choice) {
    jg_fail(error, JG_BAD_VALUE, "%s is %s", name,
            is_choice ? "a choice among names, not a number" : "a number, not a choice");
  }
  return is_choice == given_choice;
}

static bool find_variable(jg_error *error, const jg_world *world, const char *name, bool as_choice,
                          variable *found) {
  static const char *const SOLVER[] = {"solver", NULL};
  if (!jg_check_world(error, world)) return false;
  jg_name_list list = {0};
  if (world->director) world->director->list_params(world, &list);
  int own = list.count;
  jg_add_names(&list, jg_option_names, sizeof(char *));
  jg_add_names(&list, SOLVER, sizeof(char *));
  int index = jg_find_name(error, own ? "parameter or option" : "option", name, list.names);
  if (index < 0) return false;
  if (world->director && index < own) {
    *found = (variable){index, -1};
    return jg_check_kind(error, name, world->director->get_param(world, index).choice, as_choice);
  }
  *found = (variable){-1, jg_index_of(jg_option_names, name)};
  return jg_check_kind(error, name, found->option < 0, as_choice);
}

jg_status jg_world_set(jg_world *world, const char *name, double value, jg_error *error) {
  JG_BEGIN(error);
  variable found;
  if (!find_variable(error, world, name, false, &found)) return error->status;
  if (found.param < 0) {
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
    *value = found.param < 0 ? get_option(jg_leading_simulation(world), found.option)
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
  if (found.param < 0) {
    int solver = jg_find_name(error, "solver", choice, jg_solver_names);
    if (solver >= 0)
      jg_change_options(world, &(jg_world_def){.solver = (jg_solver)solver},
                        offsetof(jg_world_def, solver), sizeof(jg_solver), error);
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
    *choice = found.param < 0 ? jg_solver_names[jg_leading_simulation(world)->options.solver]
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
