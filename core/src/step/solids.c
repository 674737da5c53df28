#include "step/solids.h"
static void nothing(jg_simulation *s) { s->solids.first_changed = 0; }
static void begin(jg_simulation *s, const jg_cohort *c, jg_solid_step *t) {
  (void)s, (void)c, (void)t;
}
static void advance(jg_simulation *s, jg_solid_step *t) { (void)s, (void)t; }
static void end(jg_simulation *s, jg_solid_step *t, bool kept) { (void)s, (void)t, (void)kept; }
const jg_solid_stages jg_stages_for_solids = {nothing, nothing, begin, advance, end};
