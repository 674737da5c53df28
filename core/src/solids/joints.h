// What a tick asks of the joints.
#ifndef JG_JOINTS_H
#define JG_JOINTS_H

#include "solids/state.h"

// As a cohort's tick begins, with the rows filled: gives them the joints' last impulses.
void jg_warm_joints(jg_solid_step *step);

// Once in each substep, after the solids' contacts; and then whenever contacts have had a turn.
void jg_solve_joints(jg_solid_step *step);
void jg_relax_joints(jg_solid_step *step);

// If the tick is not `kept`, it is to be run again.
void jg_end_joints(jg_solid_step *step, bool kept);

#endif
