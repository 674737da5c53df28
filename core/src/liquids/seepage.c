// No drop fits into the crack under a thing that lies on the floor, so the water above would pin it
// there, however light it is. Real water seeps in. So where a crack is open to the liquid, its
// faces feel the pressure that still water would have there, and the last drops are squeezed out.
//
// Those forces have no potential, and could keep a thing trembling. So they are followed only until
// the thing and the level have stayed put for a while, and are then left as they are.
#include "collision/broad_phase.h"
#include "collision/colliders.h"
#include "geometry/region.h"
#include "liquids/kernel.h"
#include "liquids/wetting.h"

#define WIDEST_CRACK 1.5 // spacings
static const double SEALED =
    0.75; // of a face that is under water, at least this is wet or in a crack

#define SETTLING 2.0 // s
#define MOVED 0.4    // spacings

enum { MOST_SAMPLES = 16 }; // of a bank
enum { MOST_OTHERS = 32 };

// The banks of one thing.
typedef struct thing {
  const jg_liquid_step *step;
  jg_bank *first, *end;
  int others[MOST_OTHERS], other_count; // colliders that it may form a crack with
} thing;

// ---- The pressure of still liquid ----

static jg_soak *soak_of(const jg_liquid_step *step, const jg_bank *bank) {
  return &step->flow->soaks[bank->collider];
}

static double pressure_at(const jg_liquid_step *step, const jg_bank *bank, double y) {
  const jg_soak *soak = soak_of(step, bank);
  return greater(soak->pressure - soak->weight * (step->origin.y + y * step->length), 0) /
         unit_of_pressure(step);
}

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
static double density_of(const thing *it) {
  const jg_liquid_step *step = it->step;
  const jg_contact_step *of = step->contacts;
  const jg_collider *collider = &of->contacts->colliders[it->first->collider];
  double area = 0, mass = is_solid(collider) ? of->solids->list[collider->first].mass : 0;
  for (int i = collider->first; i < collider->first + collider->count; i++)
    mass += of->particles->mass[i];
  for (const jg_bank *bank = it->first; bank < it->end; bank++)
    area += JG_PI * bank->radius * bank->radius + vec_cross(bank->ends[0], bank->ends[1]) / 2;
  return mass / (area * step->density * step->length * step->length + 1e-300);
}

// From the drops round it, and slowly, so that sound does not shake it.
static void follow_level(const thing *it) {
  const jg_liquid_step *step = it->step;
  const jg_world_def *options = step->contacts->options;
  jg_box box = step->contacts->contacts->hash.proxies[it->first->collider].box;
  double y = (box.ymin + box.ymax) / 2;
  const jg_vec ends[] = {to_flow(step, vec(box.xmin, y)), to_flow(step, vec(box.xmax, y))};
  gauge sum = {step, 1e-9};
  jg_visit_drops(step, ends, (box.ymax - y) / step->length + 3, read_drops, &sum);
  jg_soak *soak = soak_of(step, it->first);
  double weight = options->gravity * step->density * sum.density / sum.weight;
  double pressure = sum.pressure / sum.weight * unit_of_pressure(step) +
                    weight * (step->origin.y + sum.height / sum.weight * step->length);
  double share =
      fabs(weight - soak->weight) > fabs(weight) / 10 ? 1 : options->dt / (0.2 + options->dt);
  soak->pressure += (float)((pressure - soak->pressure) * share);
  soak->weight += (float)((weight - soak->weight) * share);
  soak->sinks = density_of(it) * sum.weight > sum.density;
  soak->rises =
      !soak->sinks && soak->pressure > greater(soak->weight * box.ymin, soak->weight * box.ymax);

  const jg_vec places[] = {from_flow(step, it->first->ends[0]),
                           from_flow(step, it->first[(it->end - it->first) / 2].ends[0])};
  double moved = fabsf(soak->pressure - soak->noted_pressure) / (fabs(weight) + 1e-30) / 2;
  for (int k = 0; k < 2; k++)
    moved = greater(moved, vec_length(vec_sub(places[k], load_pair(soak->noted_places[k]))));
  soak->age += (float)options->dt;
  if (moved < MOVED * step->length) return;
  soak->age = 0;
  soak->noted_pressure = soak->pressure;
  for (int k = 0; k < 2; k++) store_pair(soak->noted_places[k], places[k]);
}

// ---- Finding cracks ----

static double widest_crack(const thing *it) {
  return soak_of(it->step, it->first)->rises ? 3 : WIDEST_CRACK;
}

// How narrow the gap is to a face of something else that looks back at a place: from 0 to 1.
static double narrowness(const thing *it, jg_vec place, jg_vec normal) {
  const jg_liquid_step *step = it->step;
  jg_vec middle = vec_move(place, normal, 0.5);
  double most = 0;
  for (int o = 0; o < it->other_count; o++) {
    int partner = it->others[o];
    for (int k = step->flow->soaks[partner].first_bank;
         k < step->bank_count && step->flow->banks[k].collider == partner; k++) {
      const jg_bank *bank = &step->flow->banks[k];
      jg_vec to = vec_sub(middle, bank->ends[0]);
      to = vec_move(to, bank->along, -clamp(vec_dot(to, bank->along), 0, bank->length));
      double reach = bank->radius + widest_crack(it) - 0.5;
      if (vec_dot(to, to) >= reach * reach) continue;
      double facing = bank->radius > 0 ? 1 : clamp(-3 * vec_cross(normal, bank->along) - 0.5, 0, 1);
      most = greater(most, facing * lesser((reach - vec_length(to)) / 0.5, 1));
    }
  }
  return most;
}

// Where the parts of a solid meet, nothing gets past.
static bool ends_in_itself(const thing *it, const jg_bank *bank) {
  for (int end = 0; end < 2 && !bank->round; end++) {
    jg_vec place = vec_move(vec_move(bank->ends[end], bank->along, end ? -0.01 : 0.01),
                            vec_right(bank->along), 0.01);
    int winding = 0;
    for (const jg_bank *own = it->first; own < it->end; own++)
      winding += jg_edge_winding(own->ends[0], own->ends[1], place);
    if (winding > 0) return true;
  }
  return false;
}

static double wet_length(const jg_liquid_step *step, const jg_bank *bank) {
  double length = 0;
  for (int k = bank->first; k < bank->end; k++) {
    const jg_wetting *it = &step->flow->wettings[k];
    double spacing = material_at(step, it->drop)[JG_SPACING];
    if (it->along >= 0 && it->along <= bank->length)
      length += spacing * spacing * it->slope / JG_COVER;
  }
  return length;
}

// Returns whether the liquid reaches all along a bank, by its drops or through a crack.
static bool try_face(const thing *it, jg_bank *bank, bool is_reached) {
  double length = bank->round ? 2 * JG_PI * bank->radius : bank->length,
         wet = wet_length(it->step, bank);
  if (bank->seeps || (!is_reached && wet < 0.4)) return bank->seeps;
  int samples = (int)clamp(ceil(length), 2, MOST_SAMPLES);
  double under = 0, cracked = 0, narrowest = 0;
  jg_vec pushes[2] = {{0, 0}, {0, 0}};
  for (int k = 0; k < samples; k++) {
    double fraction = (k + 0.5) / samples;
    jg_vec normal = bank->round ? jg_direction(2 * JG_PI * fraction) : vec_right(bank->along);
    jg_vec place = vec_move(vec_move(bank->ends[0], bank->along, fraction * bank->length), normal,
                            bank->radius);
    double push = pressure_at(it->step, bank, place.y) * length / samples;
    if (push == 0) continue;
    under += length / samples;
    double here = narrowness(it, place, normal);
    cracked += here * length / samples;
    narrowest = greater(narrowest, here);
    if (soak_of(it->step, bank)->rises && normal.y * it->step->fall < 0)
      push *= 1 + 0.1 * here * normal.y * normal.y;
    pushes[0] = vec_move(pushes[0], normal, -push * (1 - fraction));
    pushes[1] = vec_move(pushes[1], normal, -push * fraction);
  }
  if (wet + cracked < SEALED * under || under == 0) return false;
  if (cracked == 0) return true;
  if (!is_reached && !bank->round) return false; // it may be wet only through a thin wall
  if (is_solid(&it->step->contacts->contacts->colliders[bank->collider]) &&
      ends_in_itself(it, bank))
    return false;
  bank->seeps = true;
  bank->narrowness = narrowest;
  bank->seepage[0] = pushes[0];
  bank->seepage[1] = pushes[1];
  return true;
}

// The liquid goes round each ring both ways, as far as its faces are under water.
static void go_round(const thing *it, jg_bank *ring, int count) {
  for (int way = 0; way < 2; way++) {
    bool is_reached = false;
    for (int k = 0; k < count || (is_reached && k < 2 * count && count > 1); k++) {
      jg_bank *bank = ring + (way ? count - 1 - k % count : k % count);
      is_reached =
          try_face(it, bank, is_reached) && pressure_at(it->step, bank, bank->ends[!way].y) > 0;
    }
  }
}

static bool note_other(void *context, int collider) {
  thing *it = context;
  const jg_contacts *contacts = it->step->contacts->contacts;
  if (collider != it->first->collider && contacts->colliders[collider].seen == contacts->searches)
    it->others[it->other_count++] = collider;
  return it->other_count < MOST_OTHERS;
}

// Returns whether there are any.
static bool find_others(thing *it) {
  const jg_contact_step *of = it->step->contacts;
  const jg_spatial_hash *hash = &of->contacts->hash;
  jg_box box =
      box_widened(hash->proxies[it->first->collider].box, widest_crack(it) * it->step->length);
  it->other_count = 0;
  if (of->options->has_bounds && !box_contains(of->options->bounds, box)) note_other(it, 0);
  for (int layer = 0; layer < JG_POINT_LAYER && it->other_count < MOST_OTHERS; layer++)
    jg_query_proxies(hash, layer, box, note_other, it);
  return it->other_count > 0;
}

// In N: along the normal at each end of an edge, or in x and y on a circle.
static float *seepage_of(const jg_liquid_step *step, const jg_bank *bank) {
  const jg_contact_step *of = step->contacts;
  const jg_collider *it = &of->contacts->colliders[bank->collider];
  if (it->loose) return soak_of(step, bank)->seepage;
  int vertex =
      bank->round ? parts_of(of->solids->list[it->first].shape)[bank->index].first : bank->index;
  return vertices_of(of->contacts, it)[vertex].seepage;
}

static void find_cracks(thing *it) {
  const jg_contacts *contacts = it->step->contacts->contacts;
  const jg_vertex *vertices = vertices_of(contacts, &contacts->colliders[it->first->collider]);
  for (jg_bank *ring = it->first; ring < it->end;) {
    int count = ring->round ? 1 : vertices[ring->index].curve_end - ring->index;
    if (ring + count <= it->end && (!ring->round || ring->radius > 1)) go_round(it, ring, count);
    ring += count;
  }
}

void jg_find_seepage(const jg_liquid_step *step) {
  jg_bank *end = step->flow->banks + step->bank_count;
  for (thing it = {step, .end = step->flow->banks}; (it.first = it.end) < end;) {
    while (it.end < end && it.end->collider == it.first->collider) it.end++;
    if (!may_float(&step->contacts->contacts->colliders[it.first->collider])) continue;
    bool is_wet = it.first->first < it.end[-1].end;
    if (is_wet && step->contacts->substep == 0) follow_level(&it);
    bool has_settled = is_wet && soak_of(step, it.first)->age > SETTLING;
    if (is_wet && !has_settled && find_others(&it)) find_cracks(&it);
    bool squeezes = false;
    for (const jg_bank *bank = it.first; bank < it.end; bank++)
      squeezes |= bank->seeps && !bank->round;
    for (jg_bank *bank = it.first; bank < it.end; bank++) {
      bank->squeezes = squeezes && soak_of(step, bank)->sinks;
      float *seepage = seepage_of(step, bank);
      if (!has_settled) seepage[0] = seepage[1] = 0;
      if (has_settled) bank->seeps = seepage[0] != 0 || seepage[1] != 0;
    }
  }
}

// ---- In each substep ----

// A drop that has another face at its back goes along that: the way in which the crack widens, or
// else away from the thing's middle.
void jg_squeeze(const jg_liquid_step *step, jg_bank *bank) {
  const jg_flow *flow = step->flow;
  jg_box box = step->contacts->contacts->hash.proxies[bank->collider].box;
  jg_vec middle = to_flow(step, vec((box.xmin + box.xmax) / 2, (box.ymin + box.ymax) / 2));
  double eagerness = 2 * clamp(2 * (1 - soak_of(step, bank)->age / SETTLING), 0, 1);
  EACH_WETTING(it, bank, flow) {
    if (it->slope == 0) continue;
    jg_vec away = vec_add(load_pair(it->by_ends[0]), load_pair(it->by_ends[1])),
           others = vec_add(field_get(flow->banked, it->drop), away);
    if (vec_dot(others, away) <= 0) continue;
    const float *material = material_at(step, it->drop), *row = flow->rows[it->drop].part;
    jg_vec along = vec_right(vec_unit(others));
    double fraction = fraction_of(bank, it->along), spacing = material[JG_SPACING];
    double way = clamp(clamp(4 * vec_dot(vec_sub(load_pair(row), middle), along), -1, 1) +
                           40 * vec_dot(away, along) / it->slope,
                       -1, 1);
    double speed = vec_dot(velocity_against(bank, row, fraction), along) / (20 * step->contacts->h);
    double push = eagerness * pressure_at(step, bank, row[JG_Y]) * vec_dot(others, away) * spacing *
                  way * clamp(1 - way * speed, 0, 1);
    field_move(flow->acceleration, it->drop, along, push / material[JG_DENSITY]);
    push_bank(bank, fraction, vec_scale(along, -push * spacing * spacing));
  }
}

// The drops that are on a face stand in for some of its seepage.
void jg_seep(const jg_liquid_step *step, jg_bank *bank) {
  jg_vec lacking[] = {bank->seepage[0], bank->seepage[1]};
  EACH_WETTING(it, bank, step->flow) {
    if (it->slope == 0 || bank->narrowness == 0) continue;
    double pressure = pressure_at(step, bank, step->flow->rows[it->drop].part[JG_Y]),
           spacing = material_at(step, it->drop)[JG_SPACING];
    for (int end = 0; end < 2; end++)
      lacking[end] = vec_move(lacking[end], load_pair(it->by_ends[end]),
                              spacing * spacing * pressure / JG_COVER);
  }
  float *seepage = seepage_of(step, bank);
  double unit = unit_of_pressure(step) * step->length;
  for (int k = 0; k < 2; k++) {
    jg_vec way = bank->round ? vec(!k, k) : vec_right(bank->along);
    if (bank->narrowness > 0)
      seepage[k] =
          (float)(unit * (soak_of(step, bank)->sinks ? 0.7 : 1) * bank->narrowness *
                  vec_dot(bank->round ? vec_add(lacking[0], lacking[1]) : lacking[k], way));
    bank->impulses[k] = vec_move(bank->impulses[k], way, seepage[k] / unit);
  }
}
