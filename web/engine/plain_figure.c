// What only the figure of a plain world asks for. Built-in figures do not download it.
#include "figure.h"

#include "world/insides.h"

EXPORT("drawPlain") void jg_js_draw_plain(const jg_world *world) {
  jg_give_drawing(world, jg_draw_plain);
}

// For a jelly, a cloth, a solid or an obstacle of a plain world, by its generation: what it was cut
// from, and the box round it as it was made.
EXPORT("making") void jg_js_making(const jg_world *world) {
  double generation = jg_take(0);
  for (jg_body_view body = {0}; jg_next_body(world, &body);) {
    if (body.handle.generation != generation) continue;
    jg_give(body.parent);
    jg_give_box(jg_made_box(world, body.index));
  }
  for (jg_solid_view solid = {0}; jg_next_solid(world, &solid, 1);) {
    if (solid.generation != generation) continue;
    const jg_solid_shape *shape = solid.shape;
    jg_box box = box_around(shape->origin);
    for (int k = 0; k < shape->corner_count; k++)
      box = box_including(box, vec_add(shape->origin, shape->corners[k].place));
    jg_give(solid.parent);
    jg_give_box(box);
  }
  for (int i = 0; i < jg_obstacle_count(world); i++) {
    if (jg_nth_obstacle(world, i).generation != generation) continue;
    jg_box box = box_around(jg_made_corner(world, i, 0));
    for (int k = 1; k < jg_corner_count(world, i); k++)
      box = box_including(box, jg_made_corner(world, i, k));
    jg_give(0);
    jg_give_box(box);
  }
}
