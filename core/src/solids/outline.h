// A side's straight edges and its circles, in the world, whatever kind of thing it is.
#ifndef JG_OUTLINE_H
#define JG_OUTLINE_H

#include "solids/touches.h"

typedef struct jg_outline {
  const jg_contact_step *step;
  jg_collider *collider;
  const jg_solid_shape *shape;
  const jg_vertex *vertices; // an obstacle's places, and any side's rings
  jg_vec centre, turn;
  jg_vec shift; // from where it really is
} jg_outline;

// The edge that starts at a corner.
typedef struct jg_edge {
  jg_vec from, normal;
  double length;
  int before, after;
} jg_edge;

typedef struct jg_annulus {
  jg_vec centre;
  double radius, bore;
} jg_annulus;

static inline jg_outline outline_of(const jg_collision *it, int end, jg_vec shift) {
  const jg_side *side = &it->sides[end];
  if (is_scenery(side->collider)) jg_locate(it->step, side->collider);
  return (jg_outline){it->step,
                      side->collider,
                      side->shape,
                      vertices_of(it->step->contacts, side->collider),
                      vec_add(it->bearings[end].centre, shift),
                      it->bearings[end].turn,
                      shift};
}

JG_INLINE jg_edge edge_of(const jg_outline *it, int k) {
  if (it->shape) {
    const jg_corner *corner = &it->shape->corners[k];
    return (jg_edge){vec_add(it->centre, vec_rotate(corner->place, it->turn)),
                     vec_rotate(corner->normal, it->turn), corner->length, corner->before,
                     corner->after};
  }
  const jg_vertex *vertex = &it->vertices[k];
  jg_vec along = vec_sub(it->vertices[vertex->after].place, vertex->place);
  double length = vec_length(along);
  return (jg_edge){vec_add(vertex->place, it->shift),
                   vec_scale(vec_right(along), 1 / (length + 1e-300)), length, vertex->before,
                   vertex->after};
}

static inline jg_vec direction_of_edge(jg_edge edge) { return vec(-edge.normal.y, edge.normal.x); }

static inline jg_vec end_of_edge(jg_edge edge) {
  return vec_move(edge.from, direction_of_edge(edge), edge.length);
}

static inline int count_parts(const jg_outline *it) {
  return it->shape ? it->shape->part_count : 1;
}

// Of no radius, if that part is a polygon.
static inline jg_annulus circle_of(const jg_outline *it, int part) {
  if (!it->shape) return (jg_annulus){it->centre, it->collider->radius};
  const jg_shape_part *own = &parts_of(it->shape)[part];
  return (jg_annulus){vec_add(it->centre, vec_rotate(own->centre, it->turn)), own->radius,
                      own->bore};
}

// Calls `visit` for each straight edge that may meet a box.
void jg_visit_outline(const jg_outline *it, jg_box box, jg_edge_visitor *visit, void *context);

bool jg_outline_covers(const jg_outline *it, jg_vec point);

#endif
