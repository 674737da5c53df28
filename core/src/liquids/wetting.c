// A drop beside a bank lacks the neighbours that would lie behind it. So the bank adds to its
// density: the part of its kernel that the bank hides. The drop's pressure then pushes the two apart,
// along the gradient of that share, just as it pushes a neighbour.
#include "liquids/kernel.h"
#include "liquids/state.h"

#define EACH_WETTING(it, bank, flow)                                                               \
  for (jg_wetting * (it) = (flow)->wettings + (bank)->first, *it##_end = (flow)->wettings + (bank)->end; (it) < it##_end; (it)++)

// A circle of radius r hides r / (r + this) as much as a straight edge would, in spacings.
#define ROUNDNESS K(RND, 0.41)

// A bank drags on a liquid with no viscosity by this share of what smooths it.
#define SLIPPING K(SLIP, 0.1)

// ---- The share ----

// From 0 to π, within 1e-5: Abramowitz and Stegun, 4.4.47.
static inline float angle_above(float x, float y) {
  float ax = fabsf(x), t = y < ax ? y / ax : ax / (y + 1e-30F), s = t * t;
  float small = t * (0.9998660F + s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208351F))));
  float acute = y < ax ? small : (float)JG_PI / 2 - small;
  return x < 0 ? (float)JG_PI - acute : acute;
}

typedef struct share {
  float value;
  float by_off, by_ends[2]; // derivatives: by the drop's distance, and as each end slides along
} share;

// In units of JG_BANK_REACH, for an edge that is `off` away, and runs from `from` to `to`. The part of
// the kernel that lies beyond r is very nearly (1 - r²)⁴, which is summed over the angle that the
// edge takes up.
static inline share share_of_edge(float off, float from, float to) {
  float most = 1 - off * off, half = sqrtf(most);
  float a = from < -half ? -half : from, b = to > half ? half : to;
  if (a >= b) return (share){0};
  float za = most - a * a, zb = most - b * b, at_a = a, at_b = b, integral = b - a, sum = integral;
  JG_UNROLLED for (int k = 1; k < 4; k++) { // ∫ zᵏ du by parts, where z = 1 - r²
    at_a *= za;
    at_b *= zb;
    integral = (at_b - at_a + 2.0F * (float)k * most * integral) * (1 / (2.0F * (float)k + 1));
    sum += integral;
  }
  const float per_turn = 1 / (2 * (float)JG_PI);
  float ga = za * za * za * za / (1.001F - za), gb = zb * zb * zb * zb / (1.001F - zb);
  return (share){per_turn * (angle_above(off * off + a * b, off * (b - a)) - off * sum),
                 per_turn * (a * ga - b * gb - 8 * integral),
                 {-per_turn * off * ga, per_turn * off * gb}};
}

// ---- A drop's place beside a bank ----

typedef struct bearing {
  double along, off; // off is to the right, and so outside
  jg_vec direction;  // of the edge, or of the tangent to a circle
} bearing;

JG_INLINE bearing bearing_of(const jg_bank *bank, const float *row) {
  jg_vec to = vec_sub(load_pair(row), bank->ends[0]);
  if (!bank->round) return (bearing){vec_dot(to, bank->along), vec_cross(to, bank->along), bank->along};
  return (bearing){0, vec_length(to), vec_scale(vec_right(vec_unit(to)), -1)};
}

JG_INLINE double fraction_of(const jg_bank *bank, double along) {
  return clamp(along / (bank->length + 1e-30), 0, 1);
}

JG_INLINE double yield_at(const jg_bank *bank, double fraction) {
  double lever = bank->levers[0] + (bank->levers[1] - bank->levers[0]) * fraction;
  return bank->yield + lever * lever;
}

JG_INLINE jg_vec velocity_against(const jg_bank *bank, const float *row, double fraction) {
  return vec_sub(load_pair(row + JG_VX), vec_move(bank->velocities[0], vec_sub(bank->velocities[1], bank->velocities[0]), fraction));
}

JG_INLINE void push_bank(jg_bank *bank, double fraction, jg_vec impulse) {
  bank->impulses[0] = vec_move(bank->impulses[0], impulse, 1 - fraction);
  bank->impulses[1] = vec_move(bank->impulses[1], impulse, fraction);
}

// ---- Density and drag ----

// A viscous liquid does not slip: its velocity falls to the bank's over the distance between them.
// What it loses is limited, so that a light bank is not dragged past it.
JG_INLINE void drag(const jg_liquid_step *step, jg_bank *bank, const jg_wetting *it, bearing at, double gap, double fraction) {
  const float *material = material_at(step, it->drop);
  double spacing = material[JG_SPACING], mass = material[JG_DENSITY] * spacing * spacing;
  double viscosity = material[JG_VISCOSITY] - (material[JG_VISCOSITY] > step->smoothing * spacing ? 0 : (1 - SLIPPING) * material[JG_VISCOSITY]);
  double slip = vec_dot(velocity_against(bank, step->flow->rows[it->drop].part, fraction), at.direction) - bank->spin * (bank->round ? bank->radius : 0);
  double rate = K(NS, 1.07) * viscosity * it->slope / (greater(gap, 0.3 * spacing) * (1 + K(DG, 4) * viscosity * it->slope * 0 + bank->load * 0));
  double lost = slip * rate / (1 + rate * mass * yield_at(bank, fraction) * (3 + bank->end - bank->first));
  field_move(step->flow->acceleration, it->drop, at.direction, -lost);
  push_bank(bank, fraction, vec_scale(at.direction, lost * mass));
  if (bank->round) bank->twist += lost * mass * at.off;
}

// Returns how far its drops would move the bank, for a unit of pressure in each.
static double wet(const jg_liquid_step *step, jg_bank *bank) {
  const jg_flow *flow = step->flow;
  double load = 0;
  EACH_WETTING (it, bank, flow) {
    const float *row = flow->rows[it->drop].part;
    double spacing = material_at(step, it->drop)[JG_SPACING], scale = 1 / (JG_BANK_REACH * spacing);
    bearing at = bearing_of(bank, row);
    it->along = (float)at.along;
    it->off = (float)at.off;
    it->slope = 0;
    double side = bank->two_sided && at.off < 0 ? -1 : 1, gap = side * at.off - bank->radius;
    if (gap <= 0 || gap * scale >= 0.999) continue;
    share part = bank->round ? share_of_edge((float)(gap * scale), -1, 1)
                             : share_of_edge((float)(gap * scale), (float)(-at.along * scale), (float)((bank->length - at.along) * scale));
    if (part.by_off == 0) continue;
    double weight = K(AMP, 1.7) * (bank->round ? bank->radius / (bank->radius + ROUNDNESS * spacing) : 1);
    scale *= weight;

    // Moving or turning the drop and the edge together changes nothing, which gives the rest.
    double by_off = part.by_off * scale * side, by_along = -(part.by_ends[0] + part.by_ends[1]) * scale;
    double far_end = (at.off * by_along - at.along * by_off) / (bank->length + 1e-30);
    jg_vec normal = vec_right(at.direction), gradient = vec_move(vec_scale(normal, by_off), at.direction, by_along);
    jg_vec second = vec_move(vec_scale(normal, far_end), at.direction, part.by_ends[1] * scale);
    store_pair(it->by_ends[0], vec_sub(vec_scale(gradient, -1), second));
    store_pair(it->by_ends[1], second);
    it->slope = (float)vec_length(gradient);
    flow->density[it->drop] += (float)(weight * part.value);
    flow->densifying[it->drop] += (float)(vec_dot(gradient, vec_sub(load_pair(row + JG_VX), bank->velocities[0])) + vec_dot(second, vec_sub(bank->velocities[1], bank->velocities[0])));
    double fraction = fraction_of(bank, at.along);
    load += spacing * spacing * it->slope * yield_at(bank, fraction);
    drag(step, bank, it, at, gap, fraction);
  }
  return load;
}

// A light thing would be thrown back and forth by the drops that it touches. So they give way, by
// as much as all of them together would move it. A body's edge shares its nodes with its neighbours.
void jg_wet_banks(const jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  const jg_collider *colliders = step->contacts->contacts->colliders;
  for (jg_bank *first = flow->banks, *end = first; first < flow->banks + step->bank_count; first = end) {
    const jg_collider *thing = &colliders[first->collider];
    double load = wet(step, end++);
    if (is_soft(thing)) load *= K(SG, 1) * greater(thing->size / (step->length * first->length + 1e-30), 1);
    while (!is_soft(thing) && end < flow->banks + step->bank_count && end->collider == first->collider)
      load += wet(step, end++);
    for (const jg_wetting *it = flow->wettings + first->first; it < flow->wettings + end[-1].end; it++) {
      double own = K(OWN, 1) * greater(it->slope - 1 / material_at(step, it->drop)[JG_SPACING], 0);
      flow->give[it->drop] += (float)(step->stiffness * it->slope * (K(GV, 1) * load + own));
    }
  }
}

void jg_press_banks(const jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  EACH_BANK (bank, step) {
    EACH_WETTING (it, bank, flow) {
      if (it->slope == 0) continue;
      const float *material = material_at(step, it->drop);
      double pressure = K(FM, 1) * flow->pressure[it->drop] + K(FL, 0) * step->stiffness * 0.75 * flow->lasting[it->drop], area = material[JG_SPACING] * material[JG_SPACING];
      jg_vec by_ends[] = {load_pair(it->by_ends[0]), load_pair(it->by_ends[1])};
      for (int end = 0; end < 2; end++)
        bank->impulses[end] = vec_move(bank->impulses[end], by_ends[end], -pressure * area);
      field_move(flow->acceleration, it->drop, vec_add(by_ends[0], by_ends[1]), pressure / material[JG_DENSITY]);
    }
    jg_strike_bank(step, bank);
  }
}

// ---- Crossing ----

// Pressure keeps most drops half a spacing off. One that has none, or is too fast, stops here.
static const double CLEARANCE = 0.05;

enum { ROUNDS = 4 }; // in a corner, leaving one bank may mean crossing the next

// Whether its way through the substep meets the bank, and not only the bank's line.
JG_INLINE bool has_crossed(const jg_bank *bank, const jg_wetting *it, double along, double before, double after, double clearance) {
  double from = it->along, to = along, spare = bank->radius + clearance;
  if (before > clearance) from = to = from + (to - from) * (before - clearance) / (before - after);
  return greater(from, to) >= -spare && lesser(from, to) <= bank->length + spare;
}

// In the last round it goes back to where it was beside this bank, which was free.
static bool stop_at(const jg_liquid_step *step, jg_bank *bank, bool sticks) {
  const jg_flow *flow = step->flow;
  bool any = false;
  EACH_WETTING (it, bank, flow) {
    float *row = flow->rows[it->drop].part;
    bearing at = bearing_of(bank, row);
    double side = bank->two_sided && it->off < 0 ? -1 : 1, after = side * at.off - bank->radius;
    if (after > 0.9 * CLEARANCE) continue;
    const float *material = material_at(step, it->drop);
    double clearance = CLEARANCE * material[JG_SPACING], before = side * it->off - bank->radius;
    if (after > 0.9 * clearance || side * it->off < -clearance || !has_crossed(bank, it, at.along, before, after, clearance))
      continue;
    jg_vec normal = vec_scale(vec_right(at.direction), side);
    store_pair(row, vec_move(vec_move(load_pair(row), normal, clearance - after), at.direction, sticks ? it->along - at.along : 0));
    if (sticks) step->liquids->drops[flow->ids[it->drop]].pinched = true;
    any = true;

    // They meet with no bounce.
    if (bank->yield > 0) jg_locate_bank(step, bank);
    double fraction = fraction_of(bank, at.along), mass = material[JG_DENSITY] * material[JG_SPACING] * material[JG_SPACING];
    double impulse = greater(-vec_dot(velocity_against(bank, row, fraction), normal), 0) / (1 / mass + yield_at(bank, fraction));
    store_pair(row + JG_VX, vec_move(load_pair(row + JG_VX), normal, impulse / mass));
    push_bank(bank, fraction, vec_scale(normal, -impulse));
    jg_strike_bank(step, bank);
  }
  return any;
}

// What is fixed has the last word.
void jg_stop_at_banks(jg_liquid_step *step) {
  EACH_BANK (bank, step) {
    jg_locate_bank(step, bank);
    for (int end = 0; end < 2; end++)
      step->bank_step = greater(step->bank_step, vec_length(bank->velocities[end]));
  }
  step->banks_gone += step->bank_step;
  bool any = true;
  for (int round = 1; any && round <= ROUNDS; round++) {
    any = false;
    for (int k = step->bank_count - 1; k >= 0; k--)
      any |= stop_at(step, &step->flow->banks[k], round == ROUNDS);
  }
}
