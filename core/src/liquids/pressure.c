// One substep among the drops, four at a time. Each has an area V, and j runs over its neighbours:
//
//   compression   C = Σ Vj W - 1
//   pressure      p = B C, or 0 if that is less
//   acceleration  a = g - Σ Vj (p + pj) ∇W / ρ
//
// That is the gradient of the energy Σ V B C² / 2, so it keeps momentum and makes no energy.
#include "liquids/kernel.h"
#include "liquids/state.h"

// With u = 1 - r / R, and d the way from a neighbour:
//   W = 4 PEAK u⁴ (1.25 - u),   ∇W = -STEEPNESS u³ d
#define PEAK (7 / ((float)JG_PI * JG_REACH * JG_REACH))
#define STEEPNESS (20 * PEAK / (JG_REACH * JG_REACH))

#define AT_REST 1.008F // Σ V W: a sum over so few drops is a little more than the integral

// Viscosity pulls along d by SHEARING ν u³ (v · d) d. In a smooth flow those add up to ν ∇²v.
#define R3 (JG_REACH * JG_REACH * JG_REACH)
#define SHEARING (16 * 504 / (2 * (float)JG_PI * R3 * R3))

// Tension pulls along d by COHESION σ (1 - q)² (q - TURNING) d, where q = r / JG_COHESION_REACH.
// The surface lacks some of those pulls, and so has an energy of σ for each metre.
#define COHESION 4.4F
#define TURNING 0.35F

#define STRANGENESS 1.06F // a drop of another liquid crowds this much more, so the two do not mix

// Sound would ring in a tank for ever, so pressure has two losses. It answers to how fast the
// compression grows, over this many substeps; and JG_GIVING of it gives way as it lasts.
#define FORESIGHT 0.25F

// Beyond these, pressure would need shorter substeps.
#define MOST_COMPRESSION 0.2F
#define CROWDED 1.3F

// ---- Sums over the neighbours ----

typedef struct sums {
  wide density, densifying;
  wide virial, cohesion; // Σ force · distance / 2 V: for each unit of pressure, and of tension
  wide_vec acceleration;
} sums;

typedef struct span {
  jg_neighbours *first, *end;
} span;

JG_INLINE span neighbours_of(const jg_flow *flow, int i) {
  int batch = i / JG_BATCH;
  return (span){flow->neighbours + (batch ? flow->neighbour_ends[batch - 1] : 0),
                flow->neighbours + flow->neighbour_ends[batch]};
}

// What differs from pair to pair, unless the liquid is plain. Two spacings meet at their mean.
typedef struct mixture {
  wide scale; // 1 over that mean
  wide area;  // of the neighbour, in such spacings
  wide viscosity, tension;
} mixture;

JG_INLINE mixture mix(const jg_liquid_step *step, const wide *own, const int *drops) {
  int kinds[JG_LANES];
  wide other[4];
  JG_UNROLLED for (int k = 0; k < JG_LANES; k++) kinds[k] = step->flow->kinds[drops[k]];
  gather_rows(step->materials, kinds, other);
  wide scale = 2 / (own[JG_SPACING] + other[JG_SPACING]), side = other[JG_SPACING] * scale;
  wide_mask is_like =
      (other[JG_TENSION] == own[JG_TENSION]) & (other[JG_DENSITY] == own[JG_DENSITY]);
  return (mixture){
      scale, side * side * wide_select(is_like, wide_of(1), wide_of(STRANGENESS)),
      wide_min(own[JG_VISCOSITY] * own[JG_DENSITY], other[JG_VISCOSITY] * other[JG_DENSITY]),
      wide_select(is_like, own[JG_TENSION] * side * side, wide_of(0))};
}

// It also notes which way each neighbour pushes.
JG_INLINE sums sum_neighbours(const jg_liquid_step *step, bool plain, int i) {
  const jg_row *rows = step->flow->rows;
  int lane = i % JG_BATCH;
  wide own[4], other[4], material[4], zero = wide_of(0), one = wide_of(1);
  load_rows(rows + i, own);
  gather_rows(step->materials, step->flow->kinds + i, material);
  sums sum = {wide_of(0.25F), zero, zero, zero, {zero, zero}}; // it counts itself
  span near = neighbours_of(step->flow, i);
  for (jg_neighbours *it = near.first; it < near.end; it++) {
    gather_rows(rows, it->drops + lane, other);
    mixture pair = plain ? (mixture){one, one, one, zero} : mix(step, material, it->drops + lane);
    wide_vec d = {own[JG_X] - other[JG_X], own[JG_Y] - other[JG_Y]};
    wide_vec v = {own[JG_VX] - other[JG_VX], own[JG_VY] - other[JG_VY]};
    wide squared = wide_dot(d, d), r = wide_sqrt(squared) * pair.scale, parting = wide_dot(v, d);
    wide u = wide_max(zero, 1 - r * (1 / JG_REACH)), cube = u * u * u * pair.area;
    wide per_area = pair.scale * pair.scale, slope = cube * per_area;
    wide_vec push = wide_scale(d, slope);
    store(it->x + lane, push.x);
    store(it->y + lane, push.y);
    sum.density += cube * u * (1.25F - u);
    sum.densifying += slope * parting;
    sum.virial += slope * squared;
    sum.acceleration = wide_move(sum.acceleration, push, parting * pair.viscosity * per_area);
    if (plain) continue;
    wide q = r * (1 / JG_COHESION_REACH), t = wide_max(zero, 1 - q);
    wide pull = COHESION * pair.tension * per_area * pair.scale * t * t * (q - TURNING);
    sum.acceleration = wide_move(sum.acceleration, d, pull * (1 / SHEARING));
    sum.cohesion += pull * squared;
  }
  wide per_mass = material[JG_VISCOSITY];
  if (!plain) per_mass = 1 / material[JG_DENSITY];
  return (sums){4 * PEAK * sum.density, -STEEPNESS * sum.densifying, STEEPNESS / 2 * sum.virial,
                sum.cohesion / 4, wide_scale(sum.acceleration, -SHEARING * per_mass)};
}

// ---- Pressure ----

// Drops that were put too close have not been squeezed, and must not burst apart. So compression
// grows only as their motion explains, and beyond that slowly, up to a gentle push. An excess that
// is slight, and bears no load, is left as it is.
#define MOST_UNPACKED 0.02F
#define SLIGHT 0.04F
#define UNLOADED 2e-4F

JG_INLINE wide compress(const jg_liquid_step *step, wide before, wide growth, wide density) {
  wide excess = density - AT_REST;
  wide_mask unpacks = (before < MOST_UNPACKED) & ((before > UNLOADED) | (excess > SLIGHT));
  return wide_min(excess,
                  before + growth + wide_select(unpacks, wide_of(step->unpacking), wide_of(0)));
}

JG_SPECIALISED void find_pressures(const jg_liquid_step *step, bool plain) {
  const jg_flow f = *step->flow;
  wide zero = wide_of(0);
  EACH_WIDE (i, step->count) {
    sums sum = sum_neighbours(step, plain, i);
    wide density = sum.density + load(f.density + i), lasting = load(f.lasting + i);
    wide eased = CROWDED / wide_max(density, wide_of(CROWDED));
    wide growth = eased * (sum.densifying + load(f.densifying + i));
    wide excess = wide_min(compress(step, load(f.compression + i), growth, density),
                           MOST_COMPRESSION + 0.3F * density * (1 - eased));
    wide compression = wide_max(zero, excess);
    wide felt = wide_max(zero, excess + FORESIGHT * growth - JG_GIVING * lasting);
    wide pressure = step->stiffness * eased * eased * felt / (1 + load(f.give + i));
    store(f.compression + i, compression);
    store(f.lasting + i, lasting + (compression - lasting) * step->settling);
    store(f.pressure + i, pressure);
    store(f.reading + i, pressure * (sum.virial + load(f.virial + i)) - sum.cohesion);
    field_store(f.acceleration, i,
                wide_move(field_load(f.acceleration, i), sum.acceleration, eased * eased));
  }
}

void jg_find_pressures(const jg_liquid_step *step) {
  if (step->plain) {
    find_pressures(step, true);
  } else {
    find_pressures(step, false);
  }
}

// ---- Motion ----

// Symplectic Euler. It leaves what banks add at zero, for the next substep.
void jg_move_drops(jg_liquid_step *step) {
  const jg_flow f = *step->flow;
  wide zero = wide_of(0), longest = zero, strayed = zero;
  EACH_WIDE (i, step->count) {
    int lane = i % JG_BATCH;
    wide pressure = load(f.pressure + i), row[4], material[4];
    wide_vec push = {zero, zero};
    span near = neighbours_of(&f, i);
    for (const jg_neighbours *it = near.first; it < near.end; it++) {
      push = wide_move(push, (wide_vec){load(it->x + lane), load(it->y + lane)},
                       pressure + load_scattered(f.pressure, it->drops + lane));
    }
    load_rows(f.rows + i, row);
    gather_rows(step->materials, f.kinds + i, material);
    wide_vec a = wide_move(field_load(f.acceleration, i), push, STEEPNESS / material[JG_DENSITY]);
    wide_vec v = {(row[JG_VX] + a.x) * step->kept, (row[JG_VY] + (a.y - step->fall)) * step->kept};
    wide_vec x = {row[JG_X] + v.x, row[JG_Y] + v.y};
    store_rows(f.rows + i, (wide[]){x.x, x.y, v.x, v.y});

    wide_mask is_drop = wide_first(i_end - i);
    wide_vec gone = wide_scale(wide_sub(x, field_load(f.searched_at, i)), 1 / material[JG_SPACING]);
    longest = wide_max(longest, wide_select(is_drop, wide_dot(v, v), zero));
    strayed = wide_max(strayed, wide_select(is_drop, wide_dot(gone, gone), zero));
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
