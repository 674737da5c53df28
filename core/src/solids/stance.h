// The algebra of four patches at once, which sweeps and bounces share.
#ifndef JG_STANCE_H
#define JG_STANCE_H

#include "contacts/law.h"
#include "solids/batches.h"

// Two points that move a side alike would each be able to take the whole load. This tells them
// apart.
static const float NEARLY = 0.999F;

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
  wide_vec step;      // of b's centre against a's
  wide turn_a;
  wide inverse_mass; // of the two together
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

  stance is = {rotated(load_vec(batch->face, lane), a), .step = step, .turn_a = a[JG_TURN]};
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

// The same, out of line, for all but the sweeps.
stance jg_stance_of_patches(const jg_row *rows, const jg_patch_batch *batch, int lane);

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

JG_INLINE void count(jg_patch_batch *batch, int lane, const wide *impulse) {
  JG_UNROLLED for (int k = 0; k < 2; k++)
      store(batch->sum[k] + lane, load(batch->sum[k] + lane) + impulse[k]);
}

JG_INLINE void note_jolts(jg_solid_step *step, const jg_patch_batch *batch, int lane,
                          wide_mask violent) {
  if (!JG_RARELY(wide_any(violent))) return;
  for (int k = 0; k < JG_LANES; k++) {
    if (wide_lane(violent, k)) jg_upset_neighbours(step, batch->patch[lane + k]);
  }
}

#endif
