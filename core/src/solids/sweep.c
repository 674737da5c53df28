#include "solids/sweep.h"

#include "contacts/law.h"
#include "solids/batches.h"

// An impulse that changes by more than this share of itself is not at rest.
static const float RESTLESS = 0.05F;

// A change that moves the sides by more than this share of their size has upset their other
// patches.
static const float VIOLENT = 0.02F;

// A patch that bears a load is a spring. A little more overlap than that causes is left alone, up
// to a share of the size. Pushing it out would take a deep pile many seconds, in which it would
// creep.
static const float GIVE = 1.4F, MOST_GIVE = 0.014F;

// Two points that move a side alike would each be able to take the whole load. This tells them
// apart.
static const float NEARLY = 0.999F;

// An impact is left to the law unless its rebound is faster than this many substeps of falling; or,
// between things that press on each other already, this many under the Earth's gravity.
static const float LEAST_REBOUND = 2, SETTLING = 8;

enum { MOST_BOUNCES = 16 }; // one after another, in a substep

JG_INLINE wide_vec load_vec(const float (*both)[JG_BATCH], int lane) {
  return (wide_vec){load(both[0] + lane), load(both[1] + lane)};
}

JG_INLINE wide_vec rotated(wide_vec a, const wide *rotor) {
  return (wide_vec){rotor[JG_COS] * a.x - rotor[JG_SIN] * a.y,
                    rotor[JG_SIN] * a.x + rotor[JG_COS] * a.y};
}

// ---- The patches as they stand ----

// A lever is how fast a point moves along the normal, or the tangent, as a side turns.
typedef struct stance {
  wide_vec normal, arms[2]; // from b to the points
  wide gap[2], parting[2], slip;
  wide levers[2][3];  // of a and b: at the two points, and of friction
  wide turning[2][3]; // the same, times that side's inverse inertia
  wide inverse_mass;  // of the two together
} stance;

JG_INLINE stance stance_of(const jg_row *rows, const jg_patch_batch *batch, int lane) {
  wide between[4], a[4], b[4];
  subtract_rows(rows, batch->b + lane, batch->a + lane, between);
  gather_rows(rows, batch->rotor_a + lane, a);
  gather_rows(rows, batch->rotor_b + lane, b);
  wide_vec span =
      wide_add(load_vec(batch->span, lane), (wide_vec){between[JG_FROM_X], between[JG_FROM_Y]});
  wide_vec step = {between[JG_STEP_X], between[JG_STEP_Y]};
  wide turn_b = b[JG_TURN] * load(batch->per_rim + lane), curve = load(batch->curve + lane);

  stance is = {rotated(load_vec(batch->face, lane), a)};
  JG_UNROLLED for (int k = 0; k < 2; k++) is.arms[k] = rotated(load_vec(batch->points[k], lane), b);
  wide level = wide_of(0); // of a circle's centre
  if (wide_any(curve != 0)) {
    wide_vec centre = is.normal, way = wide_sub(wide_add(span, is.arms[0]), centre);
    way.y += wide_select((way.x == 0) & (way.y == 0), wide_of(1e-12F), wide_of(0));
    way = wide_scale(way, curve / wide_length(way));
    is.normal = (wide_vec){wide_select(curve != 0, way.x, centre.x),
                           wide_select(curve != 0, way.y, centre.y)};
    level = wide_select(curve != 0, wide_dot(is.normal, centre), level);
  }
  wide along = wide_dot(span, is.normal), across = wide_cross(span, is.normal), height[2];
  wide parting = wide_dot(step, is.normal);
  JG_UNROLLED for (int k = 0; k < 2; k++) {
    height[k] = wide_dot(is.arms[k], is.normal);
    is.levers[1][k] = wide_cross(is.arms[k], is.normal);
    is.levers[0][k] = is.levers[1][k] + across;
    is.gap[k] = along + height[k] - level - load(batch->offsets[k] + lane) +
                is.levers[1][k] * b[JG_TURNED_OUT] - is.levers[0][k] * a[JG_TURNED_OUT];
    is.parting[k] = parting + is.levers[1][k] * turn_b - is.levers[0][k] * a[JG_TURN];
  }
  // Both points rub along one line, so one friction serves, at the nearer.
  is.levers[1][2] =
      load(batch->radius + lane) - wide_select(is.gap[1] < is.gap[0], height[1], height[0]);
  is.levers[0][2] = is.levers[1][2] - along;
  is.slip = wide_dot(step, wide_right(is.normal)) + is.levers[1][2] * turn_b -
            is.levers[0][2] * a[JG_TURN];
  is.inverse_mass =
      load(batch->inverse_mass[0] + lane) + load(batch->inverse_mass[1] + lane) + 1e-30F;
  JG_UNROLLED for (int k = 0; k < 3; k++) {
    is.turning[0][k] = is.levers[0][k] * load(batch->inverse_inertia[0] + lane);
    is.turning[1][k] = is.levers[1][k] * load(batch->inverse_inertia[1] + lane);
  }
  return is;
}

// How fast a unit of impulse j makes the sides move along k, by turning them.
JG_INLINE wide coupling(const stance *is, int j, int k) {
  return is->turning[0][j] * is->levers[0][k] + is->turning[1][j] * is->levers[1][k];
}

// The inverse mass matrix of the two points.
typedef struct block {
  wide first, both, per_first, per_second;
} block;

JG_INLINE block block_of(const stance *is) {
  wide first = is->inverse_mass + coupling(is, 0, 0);
  return (block){first, NEARLY * (is->inverse_mass + coupling(is, 0, 1)), 1 / first,
                 1 / (is->inverse_mass + coupling(is, 1, 1))};
}

// Solves for both points at once, given the speed that each lacks. The first is tried as if the
// second could pull; from there, one turn each is exact.
JG_INLINE void solve_block(block by, const wide *lacking, const wide *old, wide *impulses) {
  wide ratio = by.both * by.per_second;
  wide tried =
      normal_impulse(old[0], (lacking[0] - ratio * lacking[1]) / (by.first - ratio * by.both));
  impulses[1] = normal_impulse(old[1], (lacking[1] - by.both * (tried - old[0])) * by.per_second);
  impulses[0] =
      normal_impulse(old[0], (lacking[0] - by.both * (impulses[1] - old[1])) * by.per_first);
}

// The third impulse, once the other two have changed from `old`. Returns the inverse mass along it.
JG_INLINE wide solve_friction(const stance *is, wide mu, const wide *old, wide *impulses) {
  wide slip = is->slip + coupling(is, 0, 2) * (impulses[0] - old[0]) +
              coupling(is, 1, 2) * (impulses[1] - old[1]);
  wide yield = is->inverse_mass + coupling(is, 2, 2);
  impulses[2] = friction_push(1, old[2] - slip / yield, mu * (impulses[0] + impulses[1]));
  return yield;
}

// ---- Giving impulses ----

// Its x and y, and its torques about a and b.
typedef struct wrench {
  wide part[4];
} wrench;

JG_INLINE wrench wrench_of(const stance *is, const wide *impulses) {
  wide_vec sum = wide_move(wide_scale(is->normal, impulses[0] + impulses[1]),
                           wide_right(is->normal), impulses[2]);
  wrench it = {{sum.x, sum.y}};
  JG_UNROLLED for (int side = 0; side < 2; side++) {
    const wide *levers = is->levers[side];
    it.part[2 + side] = levers[0] * impulses[0] + levers[1] * impulses[1] + levers[2] * impulses[2];
  }
  return it;
}

JG_INLINE void add_wrenches(jg_row *rows, const jg_patch_batch *batch, int lane, wrench more,
                            wrench out) {
  wide zero = wide_of(0), of_a = -load(batch->inverse_inertia[0] + lane),
       of_b = load(batch->inverse_inertia[1] + lane);
  part_rows(rows, batch->a + lane, batch->b + lane, batch->inverse_mass[0] + lane,
            batch->inverse_mass[1] + lane,
            (wide[]){more.part[0], more.part[1], out.part[0], out.part[1]});
  add_to_rows(rows, batch->rotor_a + lane,
              (wide[]){of_a * more.part[2], zero, of_a * out.part[2], zero});
  add_to_rows(
      rows, batch->rotor_b + lane,
      (wide[]){of_b * more.part[3] * load(batch->rim + lane), zero, of_b * out.part[3], zero});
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

JG_INLINE void count(jg_patch_batch *batch, int lane, const wide *impulse) {
  JG_UNROLLED for (int k = 0; k < 2; k++)
      store(batch->sum[k] + lane, load(batch->sum[k] + lane) + impulse[k]);
}

void jg_warm_patches(const jg_solid_step *step, bool counted) {
  jg_row *rows = step->contacts->contacts->rows;
  EACH_PATCH_BATCH (batch, step) {
    EACH_LANE (lane) {
      wide_mask is_new = load(batch->restless + lane) == JG_UNWARMED;
      if (!wide_any(is_new)) continue;
      stance is = stance_of(rows, batch, lane);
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

// The other patches of a side that has been jolted must be solved again.
JG_COLD static void upset_neighbours(jg_solid_step *step, int link) {
  const jg_contacts *contacts = step->contacts->contacts;
  step->jolted = true;
  for (int end = 0; end < 2; end++) {
    int collider = contacts->pairs[patch_at(step->state, link)->pair].colliders[end];
    if (contacts->colliders[collider].fixed) continue;
    contacts->colliders[collider].stirred = contacts->colliders[collider].jolted = contacts->clock;
    EACH_PAIR_OF (near, contacts, collider) {
      if (contacts->pairs[near / 2].kind != JG_OF_SOLIDS) continue;
      EACH_PATCH (patch, step->state, contacts, near / 2) {
        int slot = patch->lane - 1;
        if (patch->lane)
          step->state->batches[slot / JG_BATCH].restless[slot % JG_BATCH] = JG_RESTLESS;
      }
    }
  }
}

JG_INLINE void note_jolts(jg_solid_step *step, const jg_patch_batch *batch, int lane,
                          wide_mask violent) {
  if (!JG_RARELY(wide_any(violent))) return;
  for (int k = 0; k < JG_LANES; k++) {
    if (wide_lane(violent, k)) upset_neighbours(step, batch->patch[lane + k]);
  }
}

// What is parting already is pushed out only by what that will leave.
JG_INLINE wrench push_outs(const jg_patch_batch *batch, int lane, const stance *is, block by,
                           const wide *impulses) {
  wide size = load(batch->size + lane), lacking[2], gaps[2];
  wide slop = wide_clamp(GIVE * (impulses[0] + impulses[1]) * is->inverse_mass, JG_SLOP * size,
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

// ---- Bounces ----

// A bounce is no warm start, so it goes into what a side would have done by itself too.
static void keep_bounce(const jg_solid_step *step, const jg_patch_batch *batch, int lane,
                        const float *impulse) {
  const jg_contact_step *of = step->contacts;
  for (int side = 0; side < 2; side++) {
    int row = side ? batch->b[lane] : batch->a[lane];
    float sign = side ? 1 : -1,
          turn = sign * batch->inverse_inertia[side][lane] * impulse[2 + side];
    jg_vec by = vec_scale(load_pair(impulse), sign * batch->inverse_mass[side][lane]);
    if (batch->inverse_mass[side][lane] == 0 && turn == 0) continue;
    if (row < of->contacts->first_rim) {
      field_move(of->particles->shift, row, by, 1);
      field_move(of->particles->velocity, row, by, 1.0 / of->h);
      of->particles->spin[row] += turn / of->h;
    } else {
      float *free = step->state->movers[(row - of->contacts->first_solid) / 2].free;
      store_pair(free, vec_add(load_pair(free), by));
      free[2] += turn;
    }
  }
}

// The sides keep their old speeds until they touch, so they are moved back by that share of the
// change. A step is the chord of a parabola, and bouncing at the chord's speed would leak energy.
JG_INLINE bool bounce(jg_solid_step *step, jg_patch_batch *batch, int lane, wide_mask wanted) {
  const jg_contact_step *of = step->contacts;
  stance is = stance_of(of->contacts->rows, batch, lane);
  wide e = load(batch->restitution + lane), zero = wide_of(0),
       fall = load(batch->fall + lane) * is.normal.y;
  float settling = SETTLING * (float)greater(fabs(of->options->gravity), 9.81) * of->h * of->h;
  // One that bounced in the last substep is rattling.
  wide bounced = load(batch->bounced + lane);
  wide_mask pressing = (load(batch->loaded[0] + lane) + load(batch->loaded[1] + lane) > 0) |
                       ((bounced > 0) & (bounced == (float)of->substep));
  wide least = wide_select(pressing, wide_of(settling), LEAST_REBOUND * wide_abs(fall));
  wide lacking[2], time = wide_of(2);
  JG_UNROLLED for (int k = 0; k < 2; k++) {
    wide closing = -is.parting[k], gap = wide_max(is.gap[k], zero),
         when = gap / wide_max(closing, wide_of(1e-30F));
    wide_mask hits = wanted & (closing > gap) & (e * closing > least);
    lacking[k] = wide_select(hits, (1 + e) * (closing + fall * (when - 0.5F)), closing - gap);
    time = wide_select(hits, wide_min(time, when), time);
  }
  wide_mask hit = time < 2;
  if (!wide_any(hit)) return false;
  wide none[] = {zero, zero, zero}, impulses[3];
  solve_block(block_of(&is), lacking, none, impulses);
  solve_friction(&is, load(batch->mu + lane), none, impulses);
  JG_UNROLLED for (int k = 0; k < 3; k++) impulses[k] = wide_select(hit, impulses[k], zero);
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
  return true;
}

void jg_bounce_patches(jg_solid_step *step, bool all) {
  for (int pass = 0, any = step->bouncy; any && pass < MOST_BOUNCES; pass++) {
    any = false;
    EACH_PATCH_BATCH (batch, step) {
      EACH_LANE (lane) {
        wide_mask wanted = (load(batch->restitution + lane) > 0) &
                           (load(batch->restless + lane) > (all && pass == 0 ? -1.0F : 0.0F));
        if (wide_any(wanted)) any |= bounce(step, batch, lane, wanted);
      }
    }
  }
}

void jg_locate_patches(const jg_solid_step *step) {
  EACH_PATCH_BATCH (batch, step) {
    EACH_LANE (lane) {
      stance is = stance_of(step->contacts->contacts->rows, batch, lane);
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
