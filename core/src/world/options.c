// Checking a world's options, and what each solver can run.
#include "geometry/shapes.h"
#include "world/arrays.h"
#include "world/insides.h"
#include "world/liquid_calls.h"
#include "world/solid_calls.h"
#include "world/strains.h"

bool jg_check_options(jg_error *error, const jg_world_def *options) {
  jg_check_fields(error, jg_world_fields, options, 0);
  const jg_box *walls = &options->bounds;
  if (options->has_bounds && jg_check_box(error, "bounds", walls) &&
      (walls->xmin == walls->xmax || walls->ymin == walls->ymax)) {
    jg_fail(error, JG_BAD_SHAPE, "bounds must have a width and a height above 0");
  }
  return !jg_failed(error);
}

bool jg_check_stiffness(jg_error *error, jg_solver solver, jg_spring_owner owner, const char *name,
                        double value) {
  if (value != INFINITY) return !jg_failed(error);
  bool chainable = owner <= JG_OF_ROPE;
  if (!jg_projects(solver) && !(chainable && jg_solver_traits[solver].chains_rigid)) {
    jg_fail(error, JG_UNSUPPORTED,
            "a rigid (infinite) %s needs the solver auto, %spbd or xpbd, not %s", name,
            chainable ? "velocity-verlet, " : "", jg_solver_names[solver]);
  }
  return !jg_failed(error);
}

bool jg_check_model(jg_error *error, jg_solver solver, jg_model model) {
  if (model == JG_MODEL_AREA && !jg_projects(solver)) {
    jg_fail(error, JG_UNSUPPORTED,
            "the model area needs the solver auto, pbd or xpbd; %s runs the models springs and fem",
            jg_solver_names[solver]);
  }
  return !jg_failed(error);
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
    if (is_jelly(mesh)) jg_check_jelly_solver(error, solver, mesh);
  }
  if (runs_solids(simulation)) simulation->solid_calls->check_solver(simulation, solver, error);
  if (runs_liquids(simulation)) simulation->liquid_calls->check_solver(simulation, solver, error);
}

bool jg_allow_options(jg_simulation *simulation, const jg_world_def *options, jg_error *error) {
  if (!jg_check_options(error, options)) return false;
  bool new_solver = options->solver != simulation->options.solver;
  bool new_walls = options->has_bounds && !simulation->options.has_bounds;
  if (new_solver) check_solver_suits(error, options->solver, simulation);
  jg_growth growth = {.walls = new_walls, .force_solver = !jg_projects(options->solver)};
  return !(new_solver || new_walls) || jg_reserve(simulation, growth, error);
}

// Setting an option to what it is already wakes nothing.
void jg_put_options(jg_simulation *simulation, const jg_world_def *options) {
  jg_world_def was = simulation->options;
  simulation->options = *options;
  bool differs = false;
  for (const jg_field_def *field = jg_world_fields; field->name; field++) {
    if (field->type != JG_AS_BOX)
      differs |= jg_get_field(field, &was) != jg_get_field(field, options);
  }
  differs |= was.has_bounds != options->has_bounds ||
             (was.has_bounds && !(box_contains(was.bounds, options->bounds) &&
                                  box_contains(options->bounds, was.bounds)));
  if (differs) retune(simulation);
}
