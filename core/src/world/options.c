#include "geometry/shapes.h"
#include "solvers/solver.h"
#include "world/world.h"

const char *const jg_solver_names[] = {
    "euler", "symplectic-euler", "verlet", "velocity-verlet", "rk4", "pbd", "xpbd", NULL};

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
  jg_check_whole(error, "solver", (int)options->solver, JG_EULER, JG_XPBD);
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

jg_status jg_set_option(jg_world *world, const char *name, double value, jg_error *error) {
  int option = jg_find_name(error, "option", name, jg_option_names);
  if (option < 0 || (option == SUBSTEPS && !check_substeps(error, value))) return error->status;
  for (int p = 0; p < world->panel_count; p++) {
    jg_panel *panel = &world->panels[p];
    jg_world_def options = with_option(panel->options, option, value);
    if (!jg_check_options(error, &options)) break; // the first panel refuses for them all
    panel->options = options;
    panel->stale |= JG_STALE_VALUES;
  }
  return error->status;
}

double jg_get_option(const jg_world *world, int option) {
  const jg_world_def *options = &world->panels[0].options;
  switch (option) {
  case GRAVITY: return options->gravity;
  case DAMPING: return options->damping;
  case DT: return options->dt;
  case SUBSTEPS: return jg_substeps(&world->panels[0]);
  case RESTITUTION: return options->restitution;
  default: return options->friction;
  }
}

static void check_solver_suits(jg_error *error, jg_solver solver, const jg_panel *panel) {
  for (int s = 0; s < panel->spring_count; s++) {
    jg_check_stiffness(error, solver, "stiffness", panel->springs[s].stiffness);
    jg_check_stiffness(error, solver, "compression", panel->springs[s].compression);
  }
  for (int m = 0; m < panel->mesh_count; m++) {
    const jg_mesh *mesh = &panel->meshes[m];
    if (!mesh->is_cloth) jg_check_model(error, solver, mesh->jelly.model);
  }
}

bool jg_check_stiffness(jg_error *error, jg_solver solver, const char *name, double value) {
  if (value != INFINITY) return jg_check_amount(error, name, value);
  if (!jg_projects(solver)) {
    jg_fail(error, JG_UNSUPPORTED, "a rigid (infinite) %s needs the solver pbd or xpbd, not %s",
            name, jg_solver_names[solver]);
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

jg_status jg_set_solver(jg_world *world, jg_solver solver, jg_error *error) {
  for (int p = 0; p < world->panel_count; p++) check_solver_suits(error, solver, &world->panels[p]);
  if (jg_failed(error)) return error->status;
  for (int p = 0; p < world->panel_count; p++) {
    world->panels[p].options.solver = solver;
    world->panels[p].stale |= JG_STALE_VALUES;
  }
  return JG_OK;
}

jg_status jg_world_set_bounds(jg_world *world, const jg_box *bounds, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "world", world)) return error->status;
  for (int p = 0; p < world->panel_count; p++) {
    jg_world_def options = world->panels[p].options;
    options.has_bounds = bounds != NULL;
    if (bounds) options.bounds = *bounds;
    if (!jg_check_options(error, &options)) break;
    world->panels[p].options = options;
    world->panels[p].stale |= JG_STALE_VALUES;
  }
  return error->status;
}

bool jg_world_get_bounds(const jg_world *world, jg_box *bounds) {
  if (!world || !world->panels[0].options.has_bounds) return false;
  if (bounds) *bounds = world->panels[0].options.bounds;
  return true;
}
