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
JG_INLINE jg_motion motion_of(const jg_contacts *contacts, int point) {
  const jg_surface *surface = &contacts->surface;
  const jg_row *rows = contacts->rows;
  const float *part = rows[point].part;
  jg_row sum;
  if (is_vertex(surface, point)) {
    const jg_vertex *vertex = &surface->vertices[point - surface->first_vertex];
    EACH_LANE (lane) {
      wide total = wide_of(0);
      EACH_OF_FOUR(k) total += load(rows[vertex->node[k]].part + lane) * vertex->weight[k];
      store(sum.part + lane, total);
    }
    part = sum.part;
  }
  jg_vec anchor = field_get(contacts->neighbours.anchor, point);
  return (jg_motion){vec_add(anchor, vec(part[JG_FROM_X], part[JG_FROM_Y])),
                     vec(part[JG_STEP_X], part[JG_STEP_Y])};
}

// Lengthens the steps of the particles under a point, by push / mass.
JG_INLINE void push_point(const jg_contacts *contacts, int point, jg_vec push) {
  const jg_surface *surface = &contacts->surface;
  float x = (float)push.x, y = (float)push.y;
  if (!is_vertex(surface, point)) {
    contacts->rows[point].part[JG_STEP_X] += x * surface->points[point].inverse_mass;
    contacts->rows[point].part[JG_STEP_Y] += y * surface->points[point].inverse_mass;
    return;
  }
  const jg_vertex *vertex = &surface->vertices[point - surface->first_vertex];
  EACH_OF_FOUR(k) {
    float share = vertex->weight[k] * surface->points[vertex->node[k]].inverse_mass;
    contacts->rows[vertex->node[k]].part[JG_STEP_X] += x * share;
    contacts->rows[vertex->node[k]].part[JG_STEP_Y] += y * share;
  }
}

// Fills the particles' rows; if `warm`, as though each were pushed as it was in the last substep.
void jg_fill_rows(const jg_contact_context *context, bool warm);

// Gives the particles what has been added to their rows since, as a move and as a velocity.
// Returns whether any moved.
bool jg_apply_rows(const jg_contact_context *context, bool warm);

// Sets the rows of the corners of obstacles for a substep: all, or those that move.
void jg_move_corners(const jg_contact_context *context, int substep, bool all);

#endif
