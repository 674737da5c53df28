// A drop beside a bank lacks the neighbours that would lie behind it. So the bank adds to its
// density: the part of its kernel that the bank hides. The drop's pressure then pushes the two
// apart, along the gradient of that share, just as it pushes a neighbour.
#include "liquids/kernel.h"
#include "liquids/seepage.h"

static const double BESIDE = 0.83;   // the share of a drop that lies on a straight bank
static const double STANDOFF = 0.45; // spacings: how far off that holds drops

static const double STIFFEST = 1.6; // (ω h)² of a drop on a bank

// A circle of radius r hides r / (r + this) as much as a straight edge would, in spacings.
static const double ROUNDNESS = 0.6;

// A bank drags on a liquid with no viscosity by this share of what smooths it.
static const double SLIPPING = 0.1;

typedef struct share {
  double value, slope; // it falls by `slope` with distance
} share;

// Of a straight bank: BESIDE (1 - gap / reach)³.
JG_INLINE share share_at(double gap, double per_reach, double weight) {
  double rest = clamp(1 - gap * per_reach, 0, 1), most = BESIDE * weight * rest * rest;
  return (share){most * rest, 3 * most * per_reach};
}

// A viscous liquid does not slip: its velocity falls to the bank's over the distance between them.
// What it loses is limited, so that a light bank is not dragged past it.
JG_INLINE void drag(const jg_liquid_step *step, jg_bank *bank, const jg_wetting *it, bearing at,
                    double fraction) {
  const float *material = material_at(step, it->drop);
  double spacing = material[JG_SPACING], mass = material[JG_DENSITY] * spacing * spacing;
  double viscosity = material[JG_VISCOSITY];
  if (viscosity <= 1.001 * step->smoothing * spacing) viscosity *= SLIPPING;
  double slip =
      vec_dot(velocity_against(bank, step->flow->rows[it->drop].part, fraction), at.direction) -
      bank->spin * (bank->round ? bank->radius : 0);
  double rate = viscosity * it->slope / (JG_COVER * STANDOFF * spacing);
  double lost =
      slip * rate / (1 + rate * mass * yield_at(bank, fraction) * (3 + bank->end - bank->first));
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
    add_share(&sum, share_at(gap, per_reach, weight), gap, vec_scale(vec_right(at.direction), side),
              fraction_of(bank, at.along));
  }
  if (bank->round) return sum;
  int end = bank->is_last && at.along > bank->length;
  jg_vec to = vec_sub(load_pair(row), bank->ends[end]);
  double reach = bank->radius + JG_BANK_REACH * spacing;
  if (vec_dot(to, to) >= reach * reach) return sum;
  double past = vec_dot(to, bank->before), bend = vec_cross(bank->before, bank->along);
  bool is_beyond = at.along < 0 && past >= 0 && (bank->two_sided || bend >= 0);
  bool is_within = at.along >= 0 && past < 0 && (bank->two_sided || (bend < 0 && at.off > 0));
  double weight = end || is_beyond ? 1 : is_within ? -1 : 0;
  if (weight == 0) return sum;
  double distance = vec_length(to);
  add_share(&sum, share_at(distance - bank->radius, per_reach, weight), distance - bank->radius,
            vec_scale(to, 1 / (distance + 1e-30)), end);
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
    double growth = vec_dot(gradient, load_pair(row + JG_VX)),
           fraction = fraction_of(bank, at.along);
    for (int end = 0; end < 2; end++) {
      store_pair(it->by_ends[end], sum.by_ends[end]);
      growth += vec_dot(sum.by_ends[end], bank->velocities[end]);
    }
    it->slope = (float)vec_length(gradient);
    field_move(flow->banked, it->drop, gradient, 1);
    // Close in, the share is steeper than the substep can follow, and the drop gives way by that
    // much.
    flow->give[it->drop] +=
        (float)greater(step->stiffness * it->slope * it->slope / STIFFEST - 1, 0);
    flow->virial[it->drop] += (float)sum.virial;
    flow->density[it->drop] += (float)sum.value;
    flow->densifying[it->drop] += (float)growth;
    load += spacing * spacing * it->slope * yield_at(bank, fraction);
    drag(step, bank, it, at, fraction);
  }
  return load;
}

// A light thing would be thrown back and forth by the drops that it touches. So they give way, by
// as much as all of them together would move it. A body's edge shares its nodes with its
// neighbours.
void jg_wet_banks(jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  const jg_collider *colliders = step->contacts->contacts->colliders;
  for (jg_bank *first = flow->banks, *end = first; first < flow->banks + step->bank_count;
       first = end) {
    const jg_collider *thing = &colliders[first->collider];
    double load = wet(step, end++);
    if (is_soft(thing)) load *= greater(thing->size / (step->length * first->length + 1e-30), 1);
    while (!is_soft(thing) && end < flow->banks + step->bank_count &&
           end->collider == first->collider)
      load += wet(step, end++);
    for (const jg_wetting *it = flow->wettings + first->first; it < flow->wettings + end[-1].end;
         it++) {
      float give = (float)(step->stiffness * it->slope * load);
      flow->give[it->drop] += give;
      float given = flow->lasting[it->drop] * give / (1 + give);
      step->most_given = given > step->most_given ? given : step->most_given;
    }
  }
}

void jg_press_banks(const jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  EACH_BANK (bank, step) {
    EACH_WETTING (it, bank, flow) {
      if (it->slope == 0) continue;
      const float *material = material_at(step, it->drop);
      double pressure = flow->pressure[it->drop],
             area = material[JG_SPACING] * material[JG_SPACING];
      jg_vec by_ends[] = {load_pair(it->by_ends[0]), load_pair(it->by_ends[1])};
      for (int end = 0; end < 2; end++)
        bank->impulses[end] = vec_move(bank->impulses[end], by_ends[end], -pressure * area);
      field_move(flow->acceleration, it->drop, vec_add(by_ends[0], by_ends[1]),
                 pressure / material[JG_DENSITY]);
    }
    if (bank->squeezes) jg_squeeze(step, bank);
    if (bank->seeps) jg_seep(step, bank);
    jg_strike_bank(step, bank);
  }
}
