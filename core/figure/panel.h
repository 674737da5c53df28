// A panel is one plain world of a figure. These are shorthand for calls of jiggle.h whose
// arguments a scene knows to be good.
#ifndef JG_PANEL_H
#define JG_PANEL_H

#include "base/vec.h"

int jg_particle_count(const jg_world *panel);
jg_vec jg_position(const jg_world *panel, int particle);
jg_vec jg_velocity(const jg_world *panel, int particle);
bool jg_is_pinned(const jg_world *panel, int particle);
double jg_mass(const jg_world *panel, int particle);
void jg_set_mass(jg_world *panel, int particle, double mass);
void jg_set_velocity(jg_world *panel, int particle, jg_vec velocity);
void jg_set_pinned(jg_world *panel, int particle, bool pinned);

int jg_obstacle_count(const jg_world *panel);

double jg_option(const jg_world *panel, const char *name);
void jg_set_option(jg_world *panel, const char *name, double value);
void jg_set_material(jg_world *panel, int body, const char *name, double value);

void jg_tick_panel(jg_world *panel);

#endif
