// What the scenes with soft bodies share.
#ifndef JG_JELLIES_H
#define JG_JELLIES_H

#include "figure/scene.h"

#include <stddef.h>

// A scene with material sliders lists them first, in this order.
enum { JG_STIFFNESS, JG_VISCOSITY, JG_TENSION, JG_DENSITY, JG_DAMPING, JG_GRAVITY, JG_SLIDERS };

// Applies those sliders to the first panel and its first jelly.
void jg_tune_material(jg_figure *figure);

// The default options, with walls.
jg_world_def jg_room(jg_box walls, double friction);

// A square jelly of the default material, standing on the point `base`.
jg_jelly_def jg_cube(jg_vec base, double side, int nodes);

// Adds a velocity, and a spin in rad/s about its centre, to every node of a body.
void jg_push_body(jg_world *panel, int body, jg_vec velocity, double spin);

// The area of a panel's first jelly, in % of the area at rest.
double jg_area_kept(const jg_world *panel);

// A body's centre of mass, as it is drawn.
jg_vec jg_shown_centre(const jg_drawing *drawing, const jg_world *panel, int body);

// Puts a triangle's three corners.
void jg_put_triangle(jg_drawing *drawing, const jg_world *panel, jg_triangle triangle);

// All of a panel's springs and particles.
void jg_draw_lattice(jg_drawing *drawing, const jg_world *panel);

// `tilt` is in radians;  `look` is cut down to length 1, and `smile` to between -1 and 1.
void jg_draw_face(jg_drawing *drawing, const jg_world *panel, int body, double tilt, jg_vec look,
                  double smile);

#endif
