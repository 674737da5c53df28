// The contact solver: sweeps the constraints by the law of law.h.
#ifndef JG_CONTACT_SWEEP_H
#define JG_CONTACT_SWEEP_H

#include "collision/state.h"

#define JG_TINY_SQUARE 1e-36F // m², so that an edge of no length has a normal of none

// Each constraint of the cohort, with those that have scenery last.
#define EACH_CONSTRAINT(c, step)                                                                   \
  for (int c##_k = 0, (c) = 0; c##_k < (step)->yielding_count + (step)->scenery_count &&           \
                               ((c) = constraint_index(step, c##_k), true);                        \
       c##_k++)

static inline int constraint_index(const jg_contact_step *step, int k) {
  return k < step->yielding_count
             ? k
             : step->contacts->constraint_room.all - 1 - (k - step->yielding_count);
}

// The rows of the offset and of the edge.
typedef struct jg_sums {
  jg_row offset, edge;
} jg_sums;

JG_INLINE jg_sums sums_of(const jg_contacts *contacts, const jg_constraint *c) {
  jg_sums it;
  EACH_LANE (lane) {
    wide offset = load(c->offset.part + lane), edge = load(c->edge.part + lane);
    const jg_term *term = contacts->terms + c->first_term;
    for (const jg_term *end = term + c->term_count; term < end; term++) {
      wide row = load(contacts->rows[term->row].part + lane);
      offset += row * term->weights[0];
      edge += row * term->weights[1];
    }
    store(it.offset.part + lane, offset);
    store(it.edge.part + lane, edge);
  }
  return it;
}

// How the sides move along the normal and the tangent, and their gap as the substep began.
typedef struct jg_stance {
  float parting, slip, gap;
} jg_stance;

jg_stance jg_stance_of(const jg_contacts *contacts, const jg_constraint *constraint);

// Sets its impulses along the normal and the tangent, and gives the rows the change.
void jg_give_impulses(const jg_contacts *contacts, jg_constraint *constraint, jg_vec impulses);

// Brings the normals up to date with the rows, at the start of a substep.
void jg_turn_constraints(const jg_contact_step *step);

// How the row of term `k`, which may be a rotor's, moves the sides: a block of the Jacobian.
typedef struct jg_gradient {
  int row;
  double inverse_mass;
  jg_vec normal, tangent;
} jg_gradient;

jg_gradient jg_gradient_of(const jg_contacts *contacts, const jg_constraint *constraint, int k);

// Solves one constraint, or all of them, with the push-out.
void jg_solve_constraint(const jg_contact_step *step, jg_constraint *constraint);
void jg_solve_constraints(const jg_contact_step *step);

// Solves again, in the opposite order and without the push-out, those that have changed and those
// of the colliders that have been jolted since the clock read `since`.
void jg_relax_constraints(const jg_contact_step *step, int64_t since);

#endif
