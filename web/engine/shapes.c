// Takes a circle, a box or a polygon from JS.
#include "world.h"

jg_shape jg_take_shape(jg_shape_kind kind, jg_vec *vertices) {
  jg_shape shape = {kind};
  if (shape.kind == JG_BOX) {
    shape.box = jg_take_box();
  } else if (shape.kind == JG_POLYGON) {
    shape.polygon = jg_take_polygon(vertices);
  } else {
    shape.circle.x = jg_take(0);
    shape.circle.y = jg_take(0);
    shape.circle.radius = jg_take(0);
  }
  return shape;
}

jg_shape jg_take_any_shape(jg_point_room *room) {
  jg_shape_kind kind = (jg_shape_kind)jg_take(0);
  return kind == JG_POLYGON ? (jg_shape){kind, .polygon = jg_take_ring(room)}
                            : jg_take_shape(kind, NULL);
}
