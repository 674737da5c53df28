// A spring snaps when its mean pull over a tick is more than its strength. A blow on a stiff spring
// has a peak that depends on the substep, but its mean over the tick does not. The test runs after
// every substep, so a weak spring lets go before it has stopped what hit it.
#include "springs/batch.h"

// Summing pulls would slow a large body by a twentieth, so if nothing else needs the sum, its
// springs give the last substep's pull as their tension.
void jg_watch_springs(jg_springs *springs, bool last_substep) {
  springs->batches.recording = springs->stays.recording = springs->watched || last_substep;
}

// Its lane stays until the next tick sorts the batches again, but moves nothing.
static void snap_lane(jg_springs *springs, int k, int lane) {
  jg_spring_batch *batch = &springs->batches.list[k];
  jg_spring_extras *extras = &springs->batches.extras[k];
  jg_break_spring(springs, extras->spring[lane]);
  batch->stiffness[lane] = extras->compression[lane] = 0;
  extras->cubic[lane] = extras->damping[lane] = 0;
  extras->strength[lane] = INFINITY;
}

void jg_snap_springs(jg_springs *springs, double share_of_tick_done) {
  const jg_spring_batches *set = &springs->batches;
  if (!springs->breakable || !springs->watched || set->weight == 0) return;
  float scale = (float)(share_of_tick_done / set->weight);
  for (int k = 0; k < set->count; k++) {
    const float *sum = set->list[k].pull_sum, *strength = set->extras[k].strength;
    bool any = false;
    EACH_LANE (lane) any |= wide_any(load(sum + lane) * scale > load(strength + lane));
    for (int lane = 0; any && lane < JG_BATCH; lane++) {
      if (sum[lane] * scale > strength[lane]) snap_lane(springs, k, lane);
    }
  }
}
