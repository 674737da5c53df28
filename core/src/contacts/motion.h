// Between the particles and the rows that contacts are solved on; and following the colliders'
// motion, so that the broad phase hears of whatever leaves its box.
#ifndef JG_MOTION_H
#define JG_MOTION_H

#include "collision/state.h"

// Fills the rows, with the steps that the solver took. If `warm`, with the velocities that it left,
// as though each particle were also pushed as it was in the last substep.
void jg_fill_rows(const jg_contact_step *step, bool warm);

// Notes what has been added to them as that push. If `applied`, also gives it to the particles.
void jg_empty_rows(const jg_contact_step *step, bool applied);

// Takes in the new pairs of a refit. One with another cohort cannot be solved; if that one's tick
// is still to come, they can be stepped together instead.
void jg_admit_pairs(jg_contact_step *step, int first);

// Before the contacts, for the loose particles. Returns the longest step that any particle is
// taking.
float jg_track_particles(jg_contact_step *step);
void jg_track_particle(jg_contact_step *step, int i);

// Whether every body is still in its box. That is all there is to ask of those that meet nothing.
bool jg_are_bodies_boxed(const jg_contact_step *step);

// From the rows: bounds the motion of each collider that has edges or meets some. After the first
// call in a substep, only those jolted since `since`.
void jg_track_colliders(jg_contact_step *step, int64_t since);

#endif
