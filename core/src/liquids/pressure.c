// One substep among the drops, four at a time. Each has an area V, and j runs over its neighbours:
//
//   compression   C = Σ Vj W - 1
//   pressure      p = B C, or 0 if that is less
//   acceleration  a = g - Σ Vj (p + pj) ∇W / ρ
//
// That is the gradient of the energy Σ V B C² / 2, so it keeps momentum and makes no energy.
#include "liquids/kernel.h"
#include "liquids/state.h"

// With u = 1 - r / R, and d the way from a neighbour: W = PEAK u⁴ (5 - 4 u), and ∇W = -STEEPNESS u³
// d.
#define PEAK (7 / ((float)JG_PI * JG_REACH * JG_REACH))
#define STEEPNESS (20 * PEAK / (JG_REACH * JG_REACH))

// Viscosity pulls along d by SHEARING ν u³ (v · d) d. In a smooth flow those add up to ν ∇²v.
#define R3 (JG_REACH * JG_REACH * JG_REACH)
#define SHEARING (16 * 504 / (2 * (float)JG_PI * R3 * R3))

// Sound would ring in a tank for ever, so pressure has two losses. It answers to how fast the
// compression grows, over this many substeps; and this share of it gives way as it lasts.
#define FORESIGHT 0.25F
#define GIVING JG_GIVING

#define MOST_COMPRESSION 0.2F // beyond this it would need shorter substeps

typedef struct sums {
  wide density, densifying;
  wide virial, cohesion; // Σ force · distance / 2 V: for each unit of pressure, and of tension
  wide_vec acceleration;
} sums;

JG_INLINE sums sum_neighbours(const jg_liquid_step *step, bool plain, int batch, int lane) {
  const jg_flow *flow = step->flow;
  const jg_row *rows = flow->rows;
  int i = batch * JG_BATCH + lane;
  wide own[4], material[4], zero = wide_of(0);
  load_rows(rows + i, own);
  gather_rows(step->materials, flow->kinds + i, material);
  sums sum = {wide_of(0.25F), zero, zero, zero, {zero, zero}};
  jg_neighbours *it = flow->neighbours + (batch ? flow->neighbour_ends[batch - 1] : 0),
                *end = flow->neighbours + flow->neighbour_ends[batch];
  for (; it < end; it++) {
    wide other[4], its[4], scale = wide_of(1), share = wide_of(1);
    wide_mask is_same = zero == zero;
    gather_rows(rows, it->drops + lane, other);
    if (!plain) { // two spacings meet at their mean
      int kinds[JG_LANES];
      for (int k = 0; k < JG_LANES; k++) kinds[k] = flow->kinds[it->drops[lane + k]];
      gather_rows(step->materials, kinds, its);
      scale = 2 / (material[JG_SPACING] + its[JG_SPACING]);
      share = its[JG_SPACING] * its[JG_SPACING] * scale * scale;
      is_same =
          (its[JG_TENSION] == material[JG_TENSION]) & (its[JG_DENSITY] == material[JG_DENSITY]);
      share *= wide_select(is_same, wide_of(1), wide_of(1.06F));
    }
    wide_vec d = {own[JG_X] - other[JG_X], own[JG_Y] - other[JG_Y]};
    wide_vec v = {own[JG_VX] - other[JG_VX], own[JG_VY] - other[JG_VY]};
    wide squared = wide_dot(d, d), r = wide_sqrt(squared);
    wide u = wide_max(zero, 1 - r * (scale * (1 / JG_REACH)));
    wide cube = u * u * u * share;
    wide_vec push = wide_scale(d, cube * scale * scale);
    wide parting = wide_dot(v, d);
    store(it->x + lane, push.x);
    store(it->y + lane, push.y);
    sum.density += cube * u * (1.25F - u);
    sum.virial += cube * scale * scale * squared;
    sum.densifying += cube * scale * scale * parting;
    if (!plain) {
      wide lesser = wide_min(material[JG_VISCOSITY] * material[JG_DENSITY],
                             its[JG_VISCOSITY] * its[JG_DENSITY]);
      parting *= lesser * scale * scale;
      wide q = r * scale * (1 / JG_COHESION_REACH), t = wide_max(zero, 1 - q);
      wide pull = wide_select(is_same, material[JG_TENSION] * 4.4F, zero) * scale * scale * scale *
                  t * t * (q - 0.35F);
      sum.acceleration = wide_move(sum.acceleration, d, pull * (1 / SHEARING));
      sum.cohesion += pull * squared;
    }
    sum.acceleration = wide_move(sum.acceleration, push, parting);
  }
  wide per_mass = material[JG_VISCOSITY];
  if (!plain) per_mass = 1 / material[JG_DENSITY];
  return (sums){4 * PEAK * sum.density, -STEEPNESS * sum.densifying, STEEPNESS / 2 * sum.virial,
                sum.cohesion / 4, wide_scale(sum.acceleration, -SHEARING * per_mass)};
}

// Drops that were put too close have not been squeezed, and must not burst apart. So compression
// grows little faster than their motion explains.
JG_SPECIALISED void find_pressures(const jg_liquid_step *step, bool plain) {
  const jg_flow f = *step->flow;
  wide zero = wide_of(0);
  EACH_WIDE (i, step->count) {
    sums sum = sum_neighbours(step, plain, i / JG_BATCH, i % JG_BATCH);
    wide density = sum.density + load(f.density + i), lasting = load(f.lasting + i);
    wide share =
        1.3F / wide_max(density, wide_of(1.3F)); // a crowd would push too hard for the substep
    wide growth = share * (sum.densifying + load(f.densifying + i));
    wide excess = wide_min(density - 1.008F, load(f.compression + i) + growth + step->unpacking);
    excess = wide_min(excess, MOST_COMPRESSION + 0.3F * density * (1 - share));
    wide compression = wide_max(zero, excess),
         felt = excess + FORESIGHT * growth - GIVING * lasting;
    store(f.compression + i, compression);
    store(f.lasting + i, lasting + (compression - lasting) * step->settling);
    wide pressure = step->stiffness * share * share * wide_max(zero, felt) / (1 + load(f.give + i));
    store(f.pressure + i, pressure);
    store(f.reading + i, pressure * (sum.virial + load(f.virial + i)) - sum.cohesion);
    field_store(f.acceleration, i,
                wide_move(field_load(f.acceleration, i), sum.acceleration, share * share));
  }
}

void jg_find_pressures(const jg_liquid_step *step) {
  if (step->plain) {
    find_pressures(step, true);
  } else {
    find_pressures(step, false);
  }
}

// Symplectic Euler. It leaves what banks add at zero, for the next substep.
void jg_move_drops(jg_liquid_step *step) {
  const jg_flow f = *step->flow;
  wide zero = wide_of(0), longest = zero, strayed = zero;
  EACH_WIDE (i, step->count) {
    int batch = i / JG_BATCH, lane = i % JG_BATCH;
    wide pressure = load(f.pressure + i), row[4], material[4];
    wide_vec push = {zero, zero};
    const jg_neighbours *it = f.neighbours + (batch ? f.neighbour_ends[batch - 1] : 0),
                        *end = f.neighbours + f.neighbour_ends[batch];
    for (; it < end; it++) {
      push = wide_move(push, (wide_vec){load(it->x + lane), load(it->y + lane)},
                       pressure + load_scattered(f.pressure, it->drops + lane));
    }
    load_rows(f.rows + i, row);
    gather_rows(step->materials, f.kinds + i, material);
    wide_vec a = wide_move(field_load(f.acceleration, i), push, STEEPNESS / material[JG_DENSITY]);
    wide_vec v = wide_scale((wide_vec){row[JG_VX] + a.x, row[JG_VY] + (a.y - step->fall)},
                            wide_of(step->kept));
    wide_vec x = {row[JG_X] + v.x, row[JG_Y] + v.y},
             gone = wide_sub(x, field_load(f.searched_at, i));
    store_rows(f.rows + i, (wide[]){x.x, x.y, v.x, v.y});
    wide_mask is_drop = wide_first(i_end - i);
    wide per_area = wide_select(is_drop, 1 / (material[JG_SPACING] * material[JG_SPACING]), zero);
    longest = wide_max(longest, wide_select(is_drop, wide_dot(v, v), zero));
    strayed = wide_max(strayed, wide_dot(gone, gone) * per_area);
    field_store(f.acceleration, i, (wide_vec){zero, zero});
    field_store(f.banked, i, (wide_vec){zero, zero});
    store(f.virial + i, zero);
    store(f.density + i, zero);
    store(f.densifying + i, zero);
    store(f.give + i, zero);
  }
  step->longest_step = sqrtf(wide_greatest(longest));
  step->strayed = sqrtf(wide_greatest(strayed));
}
