#include "solids/joints.h"

void jg_warm_joints(jg_solid_step *step) { (void)step; }
void jg_solve_joints(jg_solid_step *step) { (void)step; }
void jg_relax_joints(jg_solid_step *step) { (void)step; }
void jg_end_joints(jg_solid_step *step, bool kept) { (void)step, (void)kept; }
