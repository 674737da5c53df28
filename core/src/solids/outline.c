#include "solids/outline.h"

#include "geometry/region.h"

enum { FEW_CORNERS = 24 }; // which are quicker to try than to put in a tree

typedef struct filter {
  const jg_solid_shape *shape;
  jg_edge_visitor *visit;
  void *context;
} filter;

static void visit_if_straight(void *context, int edge) {
  const filter *it = context;
  if (!it->shape || !it->shape->corners[edge].round) it->visit(it->context, edge);
}

static int count_straight(const jg_solid_shape *shape) {
  int count = 0;
  for (int k = 0; k < shape->part_count; k++) {
    const jg_shape_part *part = &parts_of(shape)[k];
    if (part->radius == 0) count += part->end - part->first;
  }
  return count;
}

// A solid's tree may have been fitted before the latest push-outs, so there the box is widened.
void jg_visit_outline(const jg_outline *it, jg_box box, jg_edge_visitor *visit, void *context) {
  if (it->collider->loose) return;
  if (!it->shape || count_straight(it->shape) > FEW_CORNERS) {
    jg_locate(it->step, it->collider);
    box = (jg_box){box.xmin - it->shift.x, box.ymin - it->shift.y, box.xmax - it->shift.x,
                   box.ymax - it->shift.y};
    jg_visit_edges(it->step->contacts, it->collider,
                   box_widened(box, it->shape ? it->collider->spread : 0), visit_if_straight,
                   &(filter){it->shape, visit, context});
    return;
  }
  for (int p = 0; p < it->shape->part_count; p++) {
    const jg_shape_part *part = &parts_of(it->shape)[p];
    for (int k = part->first; part->radius == 0 && k < part->end; k++) {
      jg_edge edge = edge_of(it, k);
      if (boxes_meet(box, box_including(box_around(edge.from), end_of_edge(edge))))
        visit(context, k);
    }
  }
}

typedef struct ray {
  const jg_outline *outline;
  jg_vec point;
  int winding;
} ray;

static void cross_edge(void *context, int k) {
  ray *it = context;
  jg_edge edge = edge_of(it->outline, k);
  it->winding += jg_edge_winding(edge.from, edge_of(it->outline, edge.after).from, it->point);
}

bool jg_outline_covers(const jg_outline *it, jg_vec point) {
  for (int k = 0; k < count_parts(it); k++) {
    jg_annulus circle = circle_of(it, k);
    double distance = vec_length(vec_sub(point, circle.centre));
    if (distance < circle.radius && distance >= circle.bore) return true;
  }
  ray across = {it, point};
  double hair = 1e-9 * (fabs(point.y) + it->collider->size);
  jg_visit_outline(it, (jg_box){-INFINITY, point.y - hair, INFINITY, point.y + hair}, cross_edge,
                   &across);
  return across.winding > 0;
}
