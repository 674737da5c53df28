// Bounces come before the sweep, one after another, and work on what the sides would do by
// themselves. The warm start is left out: it is only a guess, and restitution would multiply it.
#include "solids/stance.h"
#include "solids/sweep.h"

// An impact is left to the law unless its rebound is faster than this many substeps of falling; or,
// between things that press on each other already, this many under the Earth's gravity.
static const float LEAST_REBOUND = 2, SETTLING = 8;

enum { MOST_BOUNCES = 16 }; // in a substep

// One side of one lane: a disc, a solid, or what cannot move.
typedef struct party {
  int particle;
  float *free; // of a solid
  float inverse_mass, inverse_inertia;
} party;

static party party_of(const jg_solid_step *step, const jg_patch_batch *batch, int lane, int side) {
  const jg_contacts *contacts = step->contacts->contacts;
  int row = (side ? batch->b : batch->a)[lane];
  party it = {JG_NONE, NULL, batch->inverse_mass[side][lane], batch->inverse_inertia[side][lane]};
  if (it.inverse_mass == 0 && it.inverse_inertia == 0) return it;
  if (row < contacts->first_rim) it.particle = row;
  if (row >= contacts->first_rim)
    it.free = step->state->movers[(row - contacts->first_solid) / 2].free;
  return it;
}

// What contacts and joints have added to a side's step, in x, y and angle.
static void find_push(const jg_solid_step *step, const jg_patch_batch *batch, int lane, int side,
                      float (*push)[JG_BATCH]) {
  const jg_contact_step *of = step->contacts;
  party it = party_of(step, batch, lane, side);
  jg_vec by = load_pair(of->contacts->rows[(side ? batch->b : batch->a)[lane]].part), own = by;
  double turn = of->contacts->rows[(side ? batch->rotor_b : batch->rotor_a)[lane]].part[JG_TURN],
         own_turn = turn;
  if (it.free) {
    own = load_pair(it.free);
    own_turn = it.free[2];
  } else if (it.particle != JG_NONE) {
    own = vec_scale(velocity_of(of->particles, it.particle), of->h);
    turn *= batch->per_rim[lane];
    own_turn = it.inverse_inertia > 0 ? of->particles->spin[it.particle] * of->h : turn;
  }
  push[0][lane] = (float)(by.x - own.x);
  push[1][lane] = (float)(by.y - own.y);
  push[2][lane] = (float)(turn - own_turn);
}

static void leave_out_pushes(const jg_solid_step *step, const jg_patch_batch *batch, int lane,
                             stance *is) {
  for (int side = 0; side < 2; side++) {
    float push[3][JG_BATCH], sign = side ? -1 : 1;
    for (int k = lane; k < lane + JG_LANES; k++) find_push(step, batch, k, side, push);
    wide_vec by = load_vec((const float(*)[JG_BATCH])push, lane);
    wide turn = load(push[2] + lane);
    for (int k = 0; k < 2; k++)
      is->parting[k] += sign * (wide_dot(by, is->normal) + is->levers[side][k] * turn);
    is->slip += sign * (wide_dot(by, wide_right(is->normal)) + is->levers[side][2] * turn);
    is->step = wide_move(is->step, by, wide_of(sign));
    if (side == 0) is->turn_a -= turn;
  }
}

// A bounce is no warm start, so it goes into what a side would have done by itself too.
static void keep_bounce(const jg_solid_step *step, const jg_patch_batch *batch, int lane,
                        const float *impulse) {
  const jg_contact_step *of = step->contacts;
  for (int side = 0; side < 2; side++) {
    party it = party_of(step, batch, lane, side);
    float sign = side ? 1 : -1, turn = sign * it.inverse_inertia * impulse[2 + side];
    jg_vec by = vec_scale(load_pair(impulse), sign * it.inverse_mass);
    if (it.free) {
      store_pair(it.free, vec_add(load_pair(it.free), by));
      it.free[2] += turn;
    } else if (it.particle != JG_NONE) {
      field_move(of->particles->shift, it.particle, by, 1);
      field_move(of->particles->velocity, it.particle, by, 1.0 / of->h);
      of->particles->spin[it.particle] += turn / of->h;
    }
  }
}

// The share of the substep after which a point touches, or 2 if it does not, or too softly.
JG_INLINE wide time_of_hit(const stance *is, int k, wide least_closing) {
  wide closing = -is->parting[k], gap = wide_max(is->gap[k], wide_of(0));
  return wide_select((closing > gap) & (closing > least_closing),
                     gap / wide_max(closing, wide_of(1e-30F)), wide_of(2));
}

// Both sides must be struck at one place, or angular momentum is lost, and by then they have moved.
JG_INLINE void wait_for_hit(stance *is, wide time, wide inverse_inertia_a) {
  wide more[] = {time * wide_cross(is->step, is->normal), -time * wide_dot(is->step, is->normal)};
  for (int k = 0; k < 3; k++) {
    is->levers[0][k] += more[k / 2];
    is->turning[0][k] = is->levers[0][k] * inverse_inertia_a;
    *(k < 2 ? &is->parting[k] : &is->slip) -= more[k / 2] * is->turn_a;
  }
}

// With friction, or at two points, Newton's law of restitution can give more energy than there was.
// Impulses p add p · v + ½ p · K p, so they are cut to where that is 0.
JG_INLINE void limit_energy(const stance *is, const wide *speeds, wide *impulses) {
  wide normal = impulses[0] + impulses[1], taken = wide_of(0);
  wide added = is->inverse_mass * (normal * normal + impulses[2] * impulses[2]);
  for (int j = 0; j < 3; j++) {
    taken -= 2 * impulses[j] * speeds[j];
    for (int k = 0; k < 3; k++) added += impulses[j] * coupling(is, j, k) * impulses[k];
  }
  wide share = wide_select(
      added > taken, wide_max(taken, wide_of(0)) / wide_max(added, wide_of(1e-38F)), wide_of(1));
  for (int k = 0; k < 3; k++) impulses[k] *= share;
}

// The sides keep their old speeds until they touch, so they are moved back by that share of the
// change. A step is the chord of a parabola, and bouncing at the chord's speed would leak energy.
static bool bounce(jg_solid_step *step, jg_patch_batch *batch, int lane, wide_mask wanted) {
  const jg_contact_step *of = step->contacts;
  stance is = jg_stance_of_patches(of->contacts->rows, batch, lane);
  wide e = load(batch->restitution + lane), zero = wide_of(0),
       fall = load(batch->fall + lane) * is.normal.y;
  float settling = SETTLING * (float)greater(fabs(of->options->gravity), 9.81) * of->h * of->h;
  // One that bounced in the last substep is rattling.
  wide bounced = load(batch->bounced + lane);
  wide_mask pressing = (load(batch->loaded[0] + lane) + load(batch->loaded[1] + lane) > 0) |
                       ((bounced > 0) & (bounced == (float)of->substep));
  wide least = wide_select(pressing, wide_of(settling), LEAST_REBOUND * wide_abs(fall)) /
               wide_max(e, wide_of(1e-9F));
  wanted &= wide_min(time_of_hit(&is, 0, least), time_of_hit(&is, 1, least)) < 2;
  if (!wide_any(wanted)) return false;

  leave_out_pushes(step, batch, lane, &is);
  wide times[] = {time_of_hit(&is, 0, least), time_of_hit(&is, 1, least)},
       time = wide_min(times[0], times[1]);
  wide_mask hit = wanted & (time < 2);
  wait_for_hit(&is, time, load(batch->inverse_inertia[0] + lane));
  wide none[] = {zero, zero, zero}, speeds[] = {zero, zero, is.slip}, lacking[2], impulses[3];
  for (int k = 0; k < 2; k++) {
    speeds[k] = is.parting[k] - fall * (time - 0.5F);
    lacking[k] =
        wide_select(times[k] < 2, -(1 + e) * speeds[k], -is.parting[k] - wide_max(is.gap[k], zero));
  }
  solve_block(block_of(&is), lacking, none, impulses);
  solve_friction(&is, load(batch->mu + lane), none, impulses);
  limit_energy(&is, speeds, impulses);
  for (int k = 0; k < 3; k++) impulses[k] = wide_select(hit, impulses[k], zero);
  wrench more = wrench_of(&is, impulses), back;
  EACH_OF_FOUR(k) back.part[k] = more.part[k] * -time;
  add_wrenches(of->contacts->rows, batch, lane, more, back);
  count(batch, lane, more.part);
  store_where(hit, batch->bounced + lane, wide_of((float)of->substep + 1));
  for (int k = 0; k < JG_LANES; k++) {
    const float impulse[] = {wide_lane(more.part[0], k), wide_lane(more.part[1], k),
                             wide_lane(more.part[2], k), wide_lane(more.part[3], k)};
    if (wide_lane(hit, k)) keep_bounce(step, batch, lane + k, impulse);
  }
  note_jolts(step, batch, lane, hit);
  return wide_any(hit);
}

// After the first pass, only what has just been jolted can have anything new ahead of it.
void jg_bounce_patches(jg_solid_step *step, bool all) {
  for (int pass = 0, any = step->bouncy; any && pass < MOST_BOUNCES; pass++) {
    any = false;
    float least = all && pass == 0 ? 0 : JG_RESTLESS;
    EACH_PATCH_BATCH (batch, step) {
      EACH_LANE (lane) {
        wide_mask wanted =
            (load(batch->restitution + lane) > 0) & (load(batch->restless + lane) >= least);
        if (wide_any(wanted)) any |= bounce(step, batch, lane, wanted);
      }
    }
  }
}
