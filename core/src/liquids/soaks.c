// The pressure that still liquid would have round a thing, and whether the two have stayed put.
#include "liquids/seepage.h"

static const double GAUGED = 3;   // spacings round it
static const double MOVED = 0.4;  // spacings
static const double MEMORY = 0.2; // s

typedef struct gauge {
  const jg_liquid_step *step;
  double weight, pressure, density, height; // sums
} gauge;

// Drops that are on a bank lie further apart, and read high.
static void read_drops(void *context, int first, int end) {
  gauge *sum = context;
  const jg_flow *flow = sum->step->flow;
  for (int i = first; i < end; i++) {
    double weight = flow->reading[i] <= 0                              ? 0
                    : flow->banked.x[i] == 0 && flow->banked.y[i] == 0 ? 1
                                                                       : 0.01;
    sum->weight += weight;
    sum->pressure += weight * flow->reading[i];
    sum->density += weight * material_at(sum->step, i)[JG_DENSITY];
    sum->height += weight * flow->rows[i].part[JG_Y];
  }
}

// In the units of the tick.
static double density_of(const jg_liquid_step *step, const jg_bank *first, const jg_bank *end) {
  const jg_contact_step *of = step->contacts;
  const jg_collider *collider = &of->contacts->colliders[first->collider];
  double area = 0, mass = is_solid(collider) ? of->solids->list[collider->first].mass : 0;
  for (int i = collider->first; i < collider->first + collider->count; i++)
    mass += of->particles->mass[i];
  for (const jg_bank *bank = first; bank < end; bank++)
    area += JG_PI * bank->radius * bank->radius + vec_cross(bank->ends[0], bank->ends[1]) / 2;
  return mass / (area * step->density * step->length * step->length + 1e-300);
}

// From the drops round it, and slowly, so that sound does not shake it.
void jg_follow_level(const jg_liquid_step *step, const jg_bank *first, const jg_bank *end) {
  const jg_world_def *options = step->contacts->options;
  jg_box box = step->contacts->contacts->hash.proxies[first->collider].box;
  gauge sum = {step, 1e-9};
  jg_visit_drops_round(step, first->collider, GAUGED, read_drops, &sum);
  jg_soak *soak = soak_of(step, first);
  double weight = options->gravity * step->density * sum.density / sum.weight;
  double pressure = sum.pressure / sum.weight * unit_of_pressure(step) +
                    weight * (step->origin.y + sum.height / sum.weight * step->length);
  // Under a piston or a jet it is more than the depth explains, and that does not last.
  pressure = lesser(pressure, fabs(weight) * step->highest);
  double share =
      fabs(weight - soak->weight) > fabs(weight) / 10 ? 1 : options->dt / (MEMORY + options->dt);
  soak->pressure += (float)((pressure - soak->pressure) * share);
  soak->weight += (float)((weight - soak->weight) * share);
  soak->sinks = density_of(step, first, end) * sum.weight > sum.density;
  soak->rises =
      !soak->sinks && soak->pressure > greater(soak->weight * box.ymin, soak->weight * box.ymax);

  const jg_vec places[] = {from_flow(step, first->ends[0]),
                           from_flow(step, first[(end - first) / 2].ends[0])};
  double moved = fabsf(soak->pressure - soak->noted_pressure) / (fabs(weight) + 1e-30) / 2;
  for (int k = 0; k < 2; k++)
    moved = greater(moved, vec_length(vec_sub(places[k], load_pair(soak->noted_places[k]))));
  soak->age += (float)options->dt;
  if (moved < MOVED * step->length) return;
  soak->age = 0;
  soak->noted_pressure = soak->pressure;
  for (int k = 0; k < 2; k++) store_pair(soak->noted_places[k], places[k]);
}
