// How points move within a substep, while their contacts are being solved.
#ifndef JG_MOTION_H
#define JG_MOTION_H

#include "contacts/contacts.h"

// The parts of a point's row: its step in this substep, and where that began, from its anchor.
enum { JG_STEP_X, JG_STEP_Y, JG_FROM_X, JG_FROM_Y };

// from + t · step, for t from 0 to 1 through the substep.
typedef struct jg_motion {
  jg_vec from, step;
} jg_motion;

JG_INLINE jg_vec motion_at(jg_motion motion, double t) {
  return vec_move(motion.from, motion.step, t);
}

JG_INLINE jg_motion motion_between(jg_motion a, jg_motion b) {
  return (jg_motion){vec_sub(b.from, a.from), vec_sub(b.step, a.step)};
}

// A vertex has no row of its own, but the weighted sum of its nodes'.
JG_INLINE jg_row row_of(const jg_contacts *contacts, int point) {
  const jg_surface *surface = &contacts->surface;
  if (!is_vertex(surface, point)) return contacts->rows[point];
  const jg_vertex *vertex = &surface->vertices[point - surface->first_vertex];
  jg_row sum;
  EACH_LANE (lane) {
    wide total = wide_of(0);
    EACH_OF_FOUR(k) total += load(contacts->rows[vertex->node[k]].part + lane) * vertex->weight[k];
    store(sum.part + lane, total);
  }
  return sum;
}

JG_INLINE jg_motion motion_of(const jg_contacts *contacts, int point) {
  jg_row row = row_of(contacts, point);
  jg_vec anchor = field_get(contacts->neighbours.anchor, point);
  return (jg_motion){vec_add(anchor, vec(row.part[JG_FROM_X], row.part[JG_FROM_Y])),
                     vec(row.part[JG_STEP_X], row.part[JG_STEP_Y])};
}

// The point's row less that of its place on the edge, and b's less a's.
JG_INLINE void relative_rows(const jg_contacts *contacts, const jg_contact *contact, jg_row *point,
                             jg_row *edge) {
  jg_row p = row_of(contacts, contact->point);
  jg_row a = row_of(contacts, contact->a), b = row_of(contacts, contact->b);
  EACH_LANE (lane) {
    wide along = load(b.part + lane) - load(a.part + lane);
    store(edge->part + lane, along);
    store(point->part + lane,
          load(p.part + lane) - load(a.part + lane) - along * contact->memory.along);
  }
}

JG_INLINE void push_row(jg_row *row, float x, float y, float inverse_mass) {
  jg_row push = {{x, y}};
  EACH_LANE (lane)
    store(row->part + lane, load(row->part + lane) + load(push.part + lane) * inverse_mass);
}

// Lengthens the steps of the particles under a point, by push / mass.
JG_INLINE void push_point(const jg_contacts *contacts, int point, float x, float y) {
  const jg_surface *surface = &contacts->surface;
  if (!is_vertex(surface, point)) {
    push_row(&contacts->rows[point], x, y, surface->points[point].inverse_mass);
    return;
  }
  const jg_vertex *vertex = &surface->vertices[point - surface->first_vertex];
  EACH_OF_FOUR(k) push_row(&contacts->rows[vertex->node[k]], x, y, vertex->yield[k]);
}

// Fills the particles' rows; if `warm`, as though each were pushed as it was in the last substep.
void jg_fill_rows(const jg_contact_context *context, bool warm);

// Gives the particles what has been added to their rows since, as a move and as a velocity.
// Returns whether any moved.
bool jg_apply_rows(const jg_contact_context *context, bool warm);

// Sets the rows of the corners of obstacles for a substep: all, or those that move.
void jg_move_corners(const jg_contact_context *context, int substep, bool all);

#endif
