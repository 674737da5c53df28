// Adding, reading and retuning single springs.
#include "world/arrays.h"
#include "world/things.h"

#include <float.h>

jg_spring_def jg_default_spring(void) { return (jg_spring_def){.stiffness = 100, .rest = JG_AUTO}; }

bool jg_check_strength(jg_error *error, double strength) {
  if (strength == 0 || strength == INFINITY) return !jg_failed(error);
  return jg_check_range(error, "strength", strength, JG_MIN_MAGNITUDE, FLT_MAX);
}

int jg_add_spring(jg_simulation *simulation, const jg_spring_def *def, jg_error *error) {
  if (def->a == def->b) jg_fail(error, JG_BAD_VALUE, "a and b must be different particles");
  jg_check_stiffness(error, simulation->options.solver, JG_OF_USER, "stiffness", def->stiffness);
  jg_check_amount(error, "cubic", def->cubic);
  jg_check_amount(error, "damping", def->damping);
  jg_check_strength(error, def->strength);
  if (def->rest != JG_AUTO) jg_check_range(error, "rest", def->rest, 0, JG_MAX_MAGNITUDE);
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
  jg_check_stiffness(error, simulation->options.solver, JG_OF_USER, "stiffness", state->stiffness);
  jg_check_amount(error, "damping", state->damping);
  if (!jg_check_range(error, "rest", state->rest, 0, JG_MAX_MAGNITUDE)) return;
  spring->stiffness = spring->compression = (float)state->stiffness;
  spring->damping = (float)state->damping;
  spring->rest = (float)state->rest;
  simulation->retuned = true;
}
