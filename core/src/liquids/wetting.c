// A drop beside a bank lacks the neighbours that would lie behind it. So the bank adds to its
// density: the part of its kernel that the bank hides. The drop's pressure then pushes the two apart,
// along the gradient of that share, just as it pushes a neighbour.
#include "liquids/kernel.h"
#include "liquids/state.h"

#define EACH_WETTING(it, bank, flow)                                                               \
  for (jg_wetting * (it) = (flow)->wettings + (bank)->first, *it##_end = (flow)->wettings + (bank)->end; (it) < it##_end; (it)++)

// A circle of radius r hides r / (r + this) as much as a straight edge would, in spacings.
#define ROUNDNESS K(RND, 0.6)

// A bank drags on a liquid with no viscosity by this share of what smooths it.
#define SLIPPING K(SLIP, 0.1)

// ---- The share ----

typedef struct share {
  double value, slope; // it falls by `slope` with distance
} share;

// Of a straight bank: BESIDE (1 - gap / reach)³. That holds drops half a spacing off.
JG_INLINE share share_at(double gap, double per_reach, double weight) {
  double rest = clamp(1 - gap * per_reach, 0, 1), most = K(AMP, 0.66) * weight * rest * rest;
  return (share){most * rest, 3 * most * per_reach};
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
JG_INLINE void drag(const jg_liquid_step *step, jg_bank *bank, const jg_wetting *it, bearing at, double fraction) {
  const float *material = material_at(step, it->drop);
  double spacing = material[JG_SPACING], mass = material[JG_DENSITY] * spacing * spacing;
  double viscosity = material[JG_VISCOSITY] - (material[JG_VISCOSITY] > step->smoothing * spacing ? 0 : (1 - SLIPPING) * material[JG_VISCOSITY]);
  double slip = vec_dot(velocity_against(bank, step->flow->rows[it->drop].part, fraction), at.direction) - bank->spin * (bank->round ? bank->radius : 0);
  double rate = 1 / JG_COVER * viscosity * it->slope / (0.45 * spacing);
  double lost = slip * rate / (1 + rate * mass * yield_at(bank, fraction) * (3 + bank->end - bank->first));
  field_move(step->flow->acceleration, it->drop, at.direction, -lost);
  push_bank(bank, fraction, vec_scale(at.direction, lost * mass));
  if (bank->round) bank->twist += lost * mass * at.off;
}

// What a bank adds to one drop.
typedef struct shares {
  double value, virial;
  jg_vec by_ends[2];
} shares;

// `normal` points at the drop, from a place that is `fraction` of the way along.
JG_INLINE void add_share(shares *sum, share it, double gap, jg_vec normal, double fraction) {
  sum->value += it.value;
  sum->virial += it.slope * gap / 2;
  sum->by_ends[0] = vec_move(sum->by_ends[0], normal, it.slope * (1 - fraction));
  sum->by_ends[1] = vec_move(sum->by_ends[1], normal, it.slope * fraction);
}

// An outline's share goes by the distance to it. Beyond a convex corner no edge is abreast of the
// drop, so the corner counts. In a concave one both are, so the corner is taken off, and the sum
// stays smooth. Each bank sees to its first corner.
JG_INLINE shares shares_of(const jg_bank *bank, const float *row, bearing at, double spacing) {
  shares sum = {0};
  double per_reach = 1 / (JG_BANK_REACH * spacing), side = bank->two_sided && at.off < 0 ? -1 : 1;
  double gap = side * at.off - bank->radius;
  if (at.along >= 0 && at.along <= bank->length && side * at.off > 0) {
    double weight = bank->round ? bank->radius / (bank->radius + ROUNDNESS * spacing) : 1;
    add_share(&sum, share_at(gap, per_reach, weight), gap, vec_scale(vec_right(at.direction), side), fraction_of(bank, at.along));
  }
  if (bank->round) return sum;
  int end = bank->is_last && at.along > bank->length;
  jg_vec to = vec_sub(load_pair(row), bank->ends[end]);
  double reach = bank->radius + JG_BANK_REACH * spacing;
  if (vec_dot(to, to) >= reach * reach) return sum;
  double past = vec_dot(to, bank->before), bend = vec_cross(bank->before, bank->along);
  double weight = end || (at.along < 0 && past >= 0 && (bank->two_sided || bend >= 0)) ? 1
                  : at.along >= 0 && past < 0 && (bank->two_sided || (bend < 0 && at.off > 0)) ? -1 : 0;
  if (weight == 0) return sum;
  double distance = vec_length(to);
  add_share(&sum, share_at(distance - bank->radius, per_reach, weight), distance - bank->radius, vec_scale(to, 1 / (distance + 1e-30)), end);
  return sum;
}

// Returns how far its drops would move the bank, for a unit of pressure in each.
static double wet(const jg_liquid_step *step, jg_bank *bank) {
  const jg_flow *flow = step->flow;
  double load = 0;
  EACH_WETTING (it, bank, flow) {
    const float *row = flow->rows[it->drop].part;
    double spacing = material_at(step, it->drop)[JG_SPACING];
    bearing at = bearing_of(bank, row);
    it->along = (float)at.along;
    it->off = (float)at.off;
    it->slope = 0;
    shares sum = shares_of(bank, row, at, spacing);
    if (sum.value == 0) continue;
    jg_vec gradient = vec_scale(vec_add(sum.by_ends[0], sum.by_ends[1]), -1);
    double growth = vec_dot(gradient, load_pair(row + JG_VX)), fraction = fraction_of(bank, at.along);
    for (int end = 0; end < 2; end++) {
      store_pair(it->by_ends[end], sum.by_ends[end]);
      growth += vec_dot(sum.by_ends[end], bank->velocities[end]);
    }
    it->slope = (float)vec_length(gradient);
    field_move(flow->banked, it->drop, gradient, 1);
    flow->virial[it->drop] += (float)sum.virial;
    flow->density[it->drop] += (float)sum.value;
    flow->densifying[it->drop] += (float)growth;
    load += spacing * spacing * it->slope * yield_at(bank, fraction);
    drag(step, bank, it, at, fraction);
  }
  return load;
}

// A light thing would be thrown back and forth by the drops that it touches. So they give way, by
// as much as all of them together would move it. A body's edge shares its nodes with its neighbours.
void jg_wet_banks(jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  const jg_collider *colliders = step->contacts->contacts->colliders;
  for (jg_bank *first = flow->banks, *end = first; first < flow->banks + step->bank_count; first = end) {
    const jg_collider *thing = &colliders[first->collider];
    double load = wet(step, end++);
    if (is_soft(thing)) load *= K(SG, 1) * greater(thing->size / (step->length * first->length + 1e-30), 1);
    while (!is_soft(thing) && end < flow->banks + step->bank_count && end->collider == first->collider)
      load += wet(step, end++);
    for (const jg_wetting *it = flow->wettings + first->first; it < flow->wettings + end[-1].end; it++) {
      flow->give[it->drop] += (float)(step->stiffness * it->slope * K(GV, 1) * load);
      float give = flow->give[it->drop], given = flow->lasting[it->drop] * give / (1 + give);
      step->most_given = given > step->most_given ? given : step->most_given;
    }
  }
}

// The drops on a face of a crack stand in for some of its seepage. Those that have the other face
// at their back are squeezed along it, away from the thing's middle.
JG_OUT_OF_LINE void seep(const jg_liquid_step *step, jg_bank *bank) {
  const jg_flow *flow = step->flow;
  jg_box box = step->contacts->contacts->hash.proxies[bank->collider].box;
  jg_vec middle = to_flow(step, vec((box.xmin + box.xmax) / 2, (box.ymin + box.ymax) / 2));
  for (int end = 0; end < 2; end++) bank->impulses[end] = vec_add(bank->impulses[end], bank->seepage[end]);
  EACH_WETTING (it, bank, flow) {
    if (it->slope == 0) continue;
    const float *material = material_at(step, it->drop), *row = flow->rows[it->drop].part;
    double area = material[JG_SPACING] * material[JG_SPACING];
    for (int end = 0; end < 2; end++)
      bank->impulses[end] = vec_move(bank->impulses[end], load_pair(it->by_ends[end]), area * pressure_at(bank->head, row[JG_Y]) / JG_COVER);
    if (bank->round) continue;
    jg_vec others = vec_add(field_get(flow->banked, it->drop), vec_add(load_pair(it->by_ends[0]), load_pair(it->by_ends[1])));
    double behind = greater(vec_cross(others, bank->along), 0);
    double side = clamp(K(SIDE, 4) * vec_dot(vec_sub(load_pair(row), middle), bank->along), -1, 1);
    double push = K(PUMP, 2) * flow->pressure[it->drop] * it->slope * behind * material[JG_SPACING] * side;
    field_move(flow->acceleration, it->drop, bank->along, push / material[JG_DENSITY]);
    push_bank(bank, fraction_of(bank, it->along), vec_scale(bank->along, -push * area));
  }
}

void jg_press_banks(const jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  EACH_BANK (bank, step) {
    EACH_WETTING (it, bank, flow) {
      if (it->slope == 0) continue;
      const float *material = material_at(step, it->drop);
      double pressure = flow->pressure[it->drop], area = material[JG_SPACING] * material[JG_SPACING];
      jg_vec by_ends[] = {load_pair(it->by_ends[0]), load_pair(it->by_ends[1])};
      for (int end = 0; end < 2; end++)
        bank->impulses[end] = vec_move(bank->impulses[end], by_ends[end], -pressure * area);
      field_move(flow->acceleration, it->drop, vec_add(by_ends[0], by_ends[1]), pressure / material[JG_DENSITY]);
    }
    if (bank->seeps) seep(step, bank);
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
    double clearance = CLEARANCE * material[JG_SPACING] * (1 - flow->ids[it->drop] % 8 / 16.0), before = side * it->off - bank->radius;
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
