// Anchors and joints tie colliders together, by pairs that never part.
#include "step/solids.h"

void jg_tie_solids(jg_simulation *simulation) { simulation->solids.retied = false; }

double jg_rate_for_joints(const jg_simulation *simulation, int collider) {
  (void)simulation, (void)collider;
  return 0;
}
