// Adding, reading and retuning single springs.
#include "world/arrays.h"
#include "world/things.h"

static bool check_spring(jg_error *error, const jg_simulation *simulation,
                         const jg_spring_def *def) {
  jg_check_fields(error, jg_spring_fields, def, 0);
  return jg_check_stiffness(error, simulation->options.solver, JG_OF_USER, "stiffness",
                            def->stiffness);
}

jg_spring_def jg_spring_def_of(const jg_spring *spring) {
  return (jg_spring_def){spring->a,       spring->b,    spring->stiffness, spring->cubic,
                         spring->damping, spring->rest, spring->strength,  spring->slack};
}

int jg_add_spring(jg_simulation *simulation, const jg_spring_def *def, jg_error *error) {
  if (def->a == def->b) jg_fail(error, JG_BAD_VALUE, "a and b must be different particles");
  check_spring(error, simulation, def);
  int hub_ends = jg_new_hub_ends(&simulation->springs, def->a, def->b);
  jg_growth growth = {.springs = 1, .chainable = 1, .hub_ends = hub_ends};
  if (!jg_reserve(simulation, growth, error)) return -1;

  jg_spring spring = {.a = def->a,
                      .b = def->b,
                      .stiffness = (float)def->stiffness,
                      .compression = (float)def->stiffness,
                      .cubic = (float)def->cubic,
                      .damping = (float)def->damping,
                      .strength = (float)def->strength,
                      .slack = def->slack,
                      .owner = JG_OF_USER};
  double length = jg_spring_stretch(&spring, &simulation->particles);
  spring.rest = (float)(def->rest == JG_AUTO ? length : def->rest);
  return jg_place_spring(&simulation->springs, spring);
}

jg_spring_state jg_get_spring(const jg_simulation *simulation, int index) {
  const jg_spring *spring = &simulation->springs.list[index];
  // A tick that blew up, or a pull too large for a float, leaves nothing to read.
  double tension = jg_spring_tension(&simulation->springs, &simulation->particles, index);
  return (jg_spring_state){.stiffness = spring->stiffness,
                           .damping = spring->damping,
                           .rest = spring->rest,
                           .tension = isfinite(tension) ? tension : 0,
                           .broken = !is_whole(spring)};
}

void jg_set_spring(jg_simulation *simulation, int index, const jg_spring_state *state,
                   jg_error *error) {
  jg_spring *spring = &simulation->springs.list[index];
  if (spring->owner != JG_OF_USER) {
    jg_fail(error, JG_BAD_VALUE, "that spring belongs to a body; set the body's material instead");
  }
  jg_spring_def def = {
      .stiffness = state->stiffness, .damping = state->damping, .rest = state->rest};
  if (def.rest == JG_AUTO) jg_fail(error, JG_BAD_VALUE, "rest must be a length, not JG_AUTO");
  if (!check_spring(error, simulation, &def)) return;
  jg_spring tuned = *spring;
  tuned.stiffness = tuned.compression = (float)state->stiffness;
  tuned.damping = (float)state->damping;
  tuned.rest = (float)state->rest;
  jg_tune_spring(&simulation->springs, index, tuned);
}
