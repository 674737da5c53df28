// Adding springs.
#include "world/arrays.h"
#include "world/world.h"

jg_spring_def jg_default_spring(void) { return (jg_spring_def){.stiffness = 100, .rest = JG_AUTO}; }

// `def` has indices within the simulation. Returns the spring's, or -1.
static int add_spring(jg_simulation *simulation, const jg_spring_def *def, jg_error *error) {
  if (def->a == def->b) jg_fail(error, JG_BAD_VALUE, "a and b must be different particles");
  jg_check_stiffness(error, simulation->options.solver, "stiffness", def->stiffness);
  jg_check_amount(error, "cubic", def->cubic);
  jg_check_amount(error, "damping", def->damping);
  if (def->rest != JG_AUTO) jg_check_range(error, "rest", def->rest, 0, JG_MAX_MAGNITUDE);
  int hub_ends = jg_new_hub_ends(&simulation->springs, def->a, def->b);
  if (!jg_reserve(simulation, (jg_growth){.springs = 1, .hub_ends = hub_ends}, error)) return -1;

  jg_spring spring = {.a = def->a,
                      .b = def->b,
                      .stiffness = (float)def->stiffness,
                      .compression = (float)def->stiffness,
                      .cubic = (float)def->cubic,
                      .damping = (float)def->damping,
                      .mesh = -1};
  double length = jg_spring_stretch(&spring, &simulation->particles);
  spring.rest = (float)(def->rest == JG_AUTO ? length : def->rest);
  return jg_place_spring(&simulation->springs, spring);
}

jg_status jg_world_add_spring(jg_world *world, const jg_spring_def *def, int *index,
                              jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "def", def)) return error->status;
  jg_spring_def local = *def;
  int p = jg_locate_particle(world, "a", &local.a, error);
  if (jg_locate_particle(world, "b", &local.b, error) != p) {
    jg_fail(error, JG_BAD_VALUE, "a and b must be particles of the same panel");
  }
  if (jg_failed(error)) return error->status;
  int added = add_spring(jg_part(world, p), &local, error);
  if (added < 0) return error->status;
  while (p-- > 0) added += jg_part(world, p)->springs.count;
  if (index) *index = added;
  return JG_OK;
}
