#include "figure/solid_marks.h"

#include "base/elementary.h"
#include "world/insides.h"

static void put_place(jg_drawing *drawing, const jg_solid_view *solid, jg_vec in_shape) {
  jg_put_point(drawing, shown_place(solid, in_shape));
}

static void draw_part(jg_drawing *drawing, const jg_solid_view *solid, const jg_shape_part *part) {
  const jg_solid_shape *shape = solid->shape;
  int style = (solid->pinned ? JG_FIXED : 0) | (shape->part_count > 1 ? JG_PART : 0);
  jg_begin_thing(drawing, part->radius > 0 ? JG_MARK_WHEEL : JG_MARK_SOLID, NULL, style,
                 solid->generation);
  if (part->radius > 0) {
    put_place(drawing, solid, part->centre);
    jg_put(drawing, part->radius);
    jg_put(drawing, part->radius * jg_angle_of(solid->turn));
    jg_put(drawing, part->bore);
  } else {
    for (int k = part->first; k < part->end; k++) {
      const jg_corner *corner = &shape->corners[k];
      if (k > part->first && corner->before > k) jg_mark_begin(drawing, JG_MARK_HOLE, NULL, 0);
      put_place(drawing, solid, corner->place);
    }
  }
  if (!drawing->detailed) return;
  // It is rigid, so any one triangle tells how all of it lies.
  jg_mark_begin(drawing, JG_MARK_MESH, NULL, 0);
  for (int k = 0; k < 3; k++) {
    jg_vec place = vec(k == 1, k == 2);
    put_place(drawing, solid, place);
    jg_put_point(drawing, vec_add(shape->origin, place));
  }
}

// Where the keyboard takes hold: just inside the corner that is furthest out.
static jg_vec far_end(const jg_solid_shape *shape) {
  const jg_corner *far = shape->corners;
  for (const jg_corner *it = far; it < shape->corners + shape->corner_count; it++) {
    if (vec_dot(it->place, it->place) > vec_dot(far->place, far->place)) far = it;
  }
  jg_vec outward = vec_unit(vec_add(far->normal, shape->corners[far->before].normal));
  return vec_move(far->place, outward, -shape->thickness / 2);
}

// The centre of a hollow shape may lie outside it.
static bool is_plain(const jg_solid_shape *shape) {
  return shape->convex || (shape->circle_count == 1 && shape->corner_count == JG_CIRCLE_CORNERS);
}

void jg_draw_solids(jg_drawing *drawing, const jg_world *world) {
  int handles = 0;
  for (jg_solid_view solid = {0}; jg_next_solid(world, &solid, drawing->blend);) {
    const jg_solid_shape *shape = solid.shape;
    for (int k = 0; k < shape->part_count; k++) draw_part(drawing, &solid, &parts_of(shape)[k]);
    if (solid.pinned || ++handles > JG_MOST_HANDLES) continue;
    // Held by its axle, it could not be turned.
    jg_vec grip = is_plain(shape) && !solid.jointed ? vec(0, 0) : far_end(shape);
    jg_draw_handle(drawing, NULL, JG_HIDDEN, shown_place(&solid, grip));
  }
}

void jg_draw_grip(jg_drawing *drawing, const jg_world *world) {
  for (jg_solid_view solid = {0}; jg_next_solid(world, &solid, drawing->blend);) {
    if (!solid.held) continue;
    jg_draw_line(drawing, NULL, JG_DASHED | JG_FAINT, shown_place(&solid, solid.grip),
                 jg_view_pointer(world).target);
  }
}

void jg_draw_clay(jg_drawing *drawing, const jg_world *world) {
  int m = 0;
  for (jg_body_view body = {0}; !jg_failed(&drawing->error) && jg_next_body(world, &body);) {
    if (body.kind != JG_JELLY) continue;
    while (drawing->marks[m].thing != body.handle.generation) m++;
    double strain = jg_def_of(world, body.index)->yield_strain;
    if (strain > 0 && strain < INFINITY) drawing->marks[m].style |= JG_CLAY;
  }
}
