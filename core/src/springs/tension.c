// A spring's tension is its mean pull over a tick, and it snaps when that is more than its
// strength. A blow on a stiff spring has a peak that depends on the substep, but its mean over the
// tick does not. The test runs after every substep, so a weak spring lets go before it has stopped
// what hit it.
#include "springs/batch.h"

JG_INLINE void anchor(jg_lanes s, jg_pass pass) {
  wide_vec span = across(s, pass.shift);
  store(s.batch->span_x + s.lane, span.x);
  store(s.batch->span_y + s.lane, span.y);
  store(s.batch->pull_sum + s.lane, wide_of(0));
}

void jg_anchor_springs(const jg_springs *springs, jg_spring_set *set,
                       const jg_particles *particles) {
  set->weight = 0;
  each_spring(springs, set, anchor, (jg_pass){.shift = particles->position});
}

// Its lane stays until the next tick sorts the batches again, but moves nothing.
static void snap_lane(jg_springs *springs, int k, int lane) {
  jg_spring_extras *extras = &springs->extras[k];
  jg_break_spring(springs, extras->spring[lane]);
  springs->batches[k].stiffness[lane] = extras->compression[lane] = 0;
  extras->cubic[lane] = extras->damping[lane] = 0;
  extras->strength[lane] = INFINITY;
}

void jg_snap_springs(jg_springs *springs, const jg_spring_set *set, double share_of_tick_done) {
  if (!set->breakable || set->weight == 0) return;
  float scale = (float)(share_of_tick_done / set->weight);
  for (int k = set->first; k < set->end; k++) {
    const float *sum = springs->batches[k].pull_sum, *strength = springs->extras[k].strength;
    bool any = false;
    EACH_LANE (lane) any |= wide_any(load(sum + lane) * scale > load(strength + lane));
    for (int lane = 0; any && lane < JG_BATCH; lane++) {
      if (sum[lane] * scale > strength[lane]) snap_lane(springs, k, lane);
    }
  }
}

void jg_average_pulls(const jg_springs *springs, const jg_spring_set *set) {
  for (int k = set->first; set->weight > 1 && k < set->end; k++) {
    float *sum = springs->batches[k].pull_sum;
    EACH_LANE (lane) store(sum + lane, load(sum + lane) / (float)set->weight);
  }
}
