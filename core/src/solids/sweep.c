#include "solids/sweep.h"

#include "solids/stance.h"

// An impulse that changes by more than this share of itself is not at rest.
static const float RESTLESS = 0.05F;

// A change that moves the sides by more than this share of their size has upset their other
// patches.
static const float VIOLENT = 0.02F;

// A patch that bears a load is a spring. A little more overlap than that causes is left alone, up
// to a share of the size. Pushing it out would take a deep pile many seconds, in which it would
// creep.
static const float GIVE = 1.4F, LEAST_GIVE = 0.002F, MOST_GIVE = 0.005F;

stance jg_stance_of_patches(const jg_row *rows, const jg_patch_batch *batch, int lane) {
  return stance_of(rows, batch, lane);
}

// In the lanes of `mask`, gives these impulses in place of those that the rows have had. Returns
// the change.
JG_INLINE wrench give(jg_patch_batch *batch, int lane, const stance *is, const wide *impulses,
                      wide_mask mask, bool all) {
  wrench now = wrench_of(is, impulses), more;
  EACH_OF_FOUR(k) {
    wide given = load(batch->given[k] + lane);
    if (!all) now.part[k] = wide_select(mask, now.part[k], given);
    more.part[k] = now.part[k] - given;
    store(batch->given[k] + lane, now.part[k]);
  }
  return more;
}

void jg_warm_patches(const jg_solid_step *step, bool counted) {
  jg_row *rows = step->contacts->contacts->rows;
  EACH_PATCH_BATCH (batch, step) {
    EACH_LANE (lane) {
      wide_mask is_new = load(batch->restless + lane) == JG_UNWARMED;
      if (!wide_any(is_new)) continue;
      stance is = jg_stance_of_patches(rows, batch, lane);
      wide impulses[3];
      JG_UNROLLED for (int k = 0; k < 3; k++) impulses[k] = load(batch->impulses[k] + lane);
      wrench more = give(batch, lane, &is, impulses, is_new, false);
      add_wrenches(rows, batch, lane, more, (wrench){{wide_of(0)}});
      if (counted) count(batch, lane, more.part);
      store_where(is_new, batch->restless + lane, wide_of(JG_RESTLESS));
    }
  }
}

// ---- Sweeps ----

// What is parting already is pushed out only by what that will leave.
JG_INLINE wrench push_outs(const jg_patch_batch *batch, int lane, const stance *is, block by,
                           const wide *impulses) {
  wide size = load(batch->size + lane), lacking[2], gaps[2];
  wide slop = wide_clamp(GIVE * (impulses[0] + impulses[1]) * is->inverse_mass, LEAST_GIVE * size,
                         MOST_GIVE * size);
  JG_UNROLLED for (int k = 0; k < 2; k++) gaps[k] =
      is->gap[k] + wide_max(is->parting[k], wide_of(0));
  if (!wide_any(wide_min(gaps[0], gaps[1]) < -slop)) return (wrench){{wide_of(0)}};
  JG_UNROLLED for (int k = 0; k < 2; k++) {
    // What a blow drives in is pushed out as fast.
    wide most = load(batch->most_push_out + lane) + wide_max(-is->parting[k], wide_of(0));
    lacking[k] = push_out(gaps[k], slop, load(batch->share + lane), most) -
                 wide_max(gaps[k] + slop, wide_of(0));
  }
  wide none[] = {wide_of(0), wide_of(0)}, out[] = {none[0], none[0], none[0]};
  solve_block(by, lacking, none, out);
  return wrench_of(is, out);
}

JG_SPECIALISED void sweep(jg_solid_step *step, bool relaxes) {
  jg_row *rows = step->contacts->contacts->rows;
  EACH_PATCH_BATCH (batch, step) {
    EACH_LANE (lane) {
      wide_mask wanted = load(batch->restless + lane) != 0;
      if (relaxes && !wide_any(wanted)) continue;
      stance is = stance_of(rows, batch, lane);
      wide old[3], impulses[3], lacking[2];
      JG_UNROLLED for (int k = 0; k < 3; k++) old[k] = load(batch->impulses[k] + lane);
      JG_UNROLLED for (int k = 0; k < 2; k++) {
        if (!relaxes) store(batch->loaded[k] + lane, old[k]);
        lacking[k] = least_parting(is.gap[k], load(batch->loaded[k] + lane) > 0) - is.parting[k];
      }
      block by = block_of(&is);
      solve_block(by, lacking, old, impulses);
      solve_friction(&is, load(batch->mu + lane), old, impulses);
      wide change = wide_of(0);
      JG_UNROLLED for (int k = 0; k < 3; k++) {
        if (relaxes) impulses[k] = wide_select(wanted, impulses[k], old[k]);
        store(batch->impulses[k] + lane, impulses[k]);
        change += wide_abs(impulses[k] - old[k]);
      }
      wrench more = give(batch, lane, &is, impulses, wanted, !relaxes);
      add_wrenches(rows, batch, lane, more,
                   relaxes ? (wrench){{wide_of(0)}} : push_outs(batch, lane, &is, by, impulses));
      count(batch, lane,
            relaxes ? more.part
                    : (wide[]){load(batch->given[0] + lane), load(batch->given[1] + lane)});

      wide_mask restless = change > RESTLESS * (impulses[0] + impulses[1]);
      store(batch->restless + lane,
            relaxes ? wide_of(0) : wide_select(restless, wide_of(JG_RESTLESS), wide_of(0)));
      note_jolts(step, batch, lane, change * is.inverse_mass > VIOLENT * load(batch->size + lane));
    }
  }
}

void jg_solve_patches(jg_solid_step *step) { sweep(step, false); }
void jg_relax_patches(jg_solid_step *step) { sweep(step, true); }

void jg_locate_patches(const jg_solid_step *step) {
  EACH_PATCH_BATCH (batch, step) {
    EACH_LANE (lane) {
      stance is = jg_stance_of_patches(step->contacts->contacts->rows, batch, lane);
      for (int j = 0; j < JG_LANES && lane + j < batch->count; j++) {
        jg_patch *patch = patch_at(step->state, batch->patch[lane + j]);
        if (patch->count == 0) continue;
        float sign = patch->reference ? 1 : -1;
        patch->normal[0] = sign * wide_lane(is.normal.x, j);
        patch->normal[1] = sign * wide_lane(is.normal.y, j);
      }
    }
  }
}
