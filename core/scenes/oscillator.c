#include "oscillator.h"

#include "base/elementary.h"

void jg_build_oscillators(jg_figure *figure, bool sprung, jg_error *error) {
  static const jg_particle_def MASS = {.mass = 1}, ANCHOR = {.mass = 1, .pinned = true};
  static const jg_spring_def SPRING = {.b = 1, .stiffness = JG_OMEGA * JG_OMEGA};
  jg_world_def def = jg_default_world();
  def.gravity = 0;
  def.substeps = 1;
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    def.solver = (jg_solver)i;
    jg_world *panel = jg_add_panel(figure, &def, error);
    if (!panel || jg_world_add_particle(panel, &MASS, NULL, error)) return;
    if (!sprung) continue;
    if (jg_world_add_particle(panel, &ANCHOR, NULL, error)) return;
    jg_world_add_spring(panel, &SPRING, NULL, error);
  }
}

void jg_pace_oscillators(jg_figure *figure, double dt) {
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    jg_set_option(figure->panels[i], "dt", dt);
  }
}

void jg_launch_oscillators(jg_figure *figure, jg_vec position, jg_vec velocity) {
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    jg_set_diverged(figure->panels[i], false);
    jg_set_position(figure->panels[i], 0, position);
    jg_set_velocity(figure->panels[i], 0, velocity);
  }
}

jg_vec jg_exact_phase(jg_vec start, double t) {
  return vec_rotate(start, jg_direction(-JG_OMEGA * t));
}
