#include "figure/panel.h"

#include "world/insides.h"

static jg_particle_state state_of(const jg_world *panel, int particle) {
  jg_particle_state state = {0};
  jg_error unread;
  jg_world_get_particle(panel, particle, &state, &unread);
  return state;
}

int jg_particle_count(const jg_world *panel) { return jg_world_positions(panel, NULL, 0) / 2; }

jg_vec jg_position(const jg_world *panel, int particle) {
  jg_particle_state state = state_of(panel, particle);
  return vec(state.x, state.y);
}

jg_vec jg_velocity(const jg_world *panel, int particle) {
  jg_particle_state state = state_of(panel, particle);
  return vec(state.vx, state.vy);
}

bool jg_is_pinned(const jg_world *panel, int particle) { return state_of(panel, particle).pinned; }

double jg_mass(const jg_world *panel, int particle) { return state_of(panel, particle).mass; }

void jg_set_mass(jg_world *panel, int particle, double mass) {
  jg_particle_state state = state_of(panel, particle);
  state.mass = mass;
  jg_world_set_particle(panel, particle, &state, NULL);
}

void jg_set_velocity(jg_world *panel, int particle, jg_vec velocity) {
  jg_particle_state state = state_of(panel, particle);
  state.vx = velocity.x;
  state.vy = velocity.y;
  jg_world_set_particle(panel, particle, &state, NULL);
}

void jg_set_pinned(jg_world *panel, int particle, bool pinned) {
  jg_particle_state state = state_of(panel, particle);
  state.pinned = pinned;
  jg_world_set_particle(panel, particle, &state, NULL);
}

int jg_obstacle_count(const jg_world *panel) { return jg_world_obstacles(panel, NULL, 0); }

double jg_option(const jg_world *panel, const char *name) {
  double value = 0;
  jg_world_get(panel, name, &value, NULL);
  return value;
}

void jg_set_option(jg_world *panel, const char *name, double value) {
  jg_world_set(panel, name, value, NULL);
}

void jg_set_material(jg_world *panel, int body, const char *name, double value) {
  jg_world_set_material(panel, jg_nth_body(panel, body), name, value, NULL);
}

void jg_tick_panel(jg_world *panel) { jg_world_step(panel, 1, NULL); }
