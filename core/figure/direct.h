// Puts a figure behind a jg_world, so that every call of jiggle.h works on it.
#ifndef JG_DIRECT_H
#define JG_DIRECT_H

#include "figure/scene.h"

// Builds the scene afresh, behind an empty world or in place of the figure that is there. That
// figure is given up only once the new one stands.
bool jg_start_figure(jg_world *world, const jg_scene *scene, const double *params, jg_error *error);

// What to store for a setting: its number, or the index of its choice.
double jg_param_value(jg_error *error, const jg_param *param, const jg_setting *setting);

#endif
