// The contact solver: makes contacts linear, and sweeps them by the law of law.h.
//
// A constraint has two sides. A side is some rows, each with a term that says how it moves the
// place of contact, or else it is kinematic, and has only a step of its own. That is all that the
// solver knows of a disc, a rope, a jelly or an obstacle.
#ifndef JG_CONSTRAINTS_H
#define JG_CONSTRAINTS_H

#include "collision/nearest.h"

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

// Makes a contact active, with a constraint for the place `near`, and turns the impulse that it is
// giving to match. Gives NULL, and leaves it inactive, if neither side can move or there is no
// room.
jg_constraint *jg_linearise(jg_contact_step *step, jg_contact *contact,
                            const jg_encounter *encounter, const jg_nearest *near);

// Takes its impulse back, and makes it inactive.
void jg_release_contact(const jg_contact_step *step, jg_contact *contact);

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
