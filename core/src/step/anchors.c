// An anchor is a particle that the solver steps like any other. What it gains is then handed to its
// solid, and it is put back where it belongs.
#include "step/solids.h"

void jg_begin_anchors(jg_simulation *simulation, const jg_cohort *cohort, jg_solid_step *step) {
  (void)simulation, (void)cohort, (void)step;
}
void jg_feel_anchors(jg_solid_step *step) { (void)step; }
void jg_lead_anchors(jg_solid_step *step) { (void)step; }
void jg_carry_anchors(jg_simulation *simulation, const jg_solid *solid) {
  (void)simulation, (void)solid;
}
