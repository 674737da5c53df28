// No drop fits into the crack under a thing that lies on the floor, so the water above would pin it
// there, however light it is. Real water seeps in. So where a crack is open to the liquid, its faces
// feel the pressure that still water would have there; wetting.c squeezes the last drops out of it.
#include "collision/broad_phase.h"
#include "collision/colliders.h"
#include "geometry/region.h"
#include "liquids/kernel.h"
#include "liquids/state.h"

#define WIDEST_CRACK K(CRACK, 1.5) // spacings
static const double SEALED = 0.75; // of a face that is under water, at least this is wet or in a crack

enum { MOST_SAMPLES = 16 }; // of a bank
enum { MOST_OTHERS = 32 };

// The banks of one thing.
typedef struct thing {
  const jg_liquid_step *step;
  jg_bank *first, *end;
  jg_head head;
  int others[MOST_OTHERS], other_count; // colliders that it may form a crack with
} thing;

typedef struct gauge {
  const jg_liquid_step *step;
  double weight, pressure, density, height; // sums
} gauge;

// Drops that are on a bank lie further apart, and read high.
static void read_drops(void *context, int first, int end) {
  gauge *sum = context;
  const jg_flow *flow = sum->step->flow;
  for (int i = first; i < end; i++) {
    double weight = flow->reading[i] <= 0 ? 0 : flow->banked.x[i] == 0 && flow->banked.y[i] == 0 ? 1 : 0.01;
    sum->weight += weight;
    sum->pressure += weight * flow->reading[i];
    sum->density += weight * material_at(sum->step, i)[JG_DENSITY];
    sum->height += weight * flow->rows[i].part[JG_Y];
  }
}

// From the drops round it. Returns whether any of them has a pressure.
static bool find_head(thing *it) {
  jg_box box = it->step->contacts->contacts->hash.proxies[it->first->collider].box;
  double y = (box.ymin + box.ymax) / 2;
  const jg_vec ends[] = {to_flow(it->step, vec(box.xmin, y)), to_flow(it->step, vec(box.xmax, y))};
  gauge sum = {it->step};
  jg_visit_drops(it->step, ends, (box.ymax - y) / it->step->length + 3, read_drops, &sum);
  if (sum.weight == 0) return false;
  it->head.weight = it->step->fall * sum.density / sum.weight;
  it->head.at_zero = (sum.pressure + it->head.weight * sum.height) / sum.weight;
  return true;
}

// Whether a face of something else looks back at a place, from within a crack's width.
static bool is_in_crack(const thing *it, jg_vec place, jg_vec normal) {
  const jg_liquid_step *step = it->step;
  const jg_contacts *contacts = step->contacts->contacts;
  jg_vec middle = vec_move(place, normal, WIDEST_CRACK / 2);
  for (int o = 0; o < it->other_count; o++) {
    int partner = it->others[o];
    const jg_collider *other = &contacts->colliders[partner];
    for (int k = other->first_bank; k < step->bank_count && step->flow->banks[k].collider == partner; k++) {
      const jg_bank *bank = &step->flow->banks[k];
      jg_vec to = vec_sub(middle, bank->ends[0]);
      to = vec_move(to, bank->along, -clamp(vec_dot(to, bank->along), 0, bank->length));
      double reach = bank->radius + 0.51 * WIDEST_CRACK;
      if (vec_dot(to, to) < reach * reach && (bank->radius > 0 || vec_cross(normal, bank->along) < -0.3))
        return true;
    }
  }
  return false;
}

// Where the parts of a solid meet, nothing gets past.
static bool ends_in_itself(const thing *it, const jg_bank *bank) {
  for (int end = 0; end < 2 && !bank->round; end++) {
    jg_vec place = vec_move(vec_move(bank->ends[end], bank->along, end ? -0.01 : 0.01), vec_right(bank->along), 0.01);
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
    if (it->along >= 0 && it->along <= bank->length) length += spacing * spacing * it->slope / JG_COVER;
  }
  return length;
}

// Returns whether the liquid reaches all along a bank, by its drops or through a crack.
static bool try_face(const thing *it, jg_bank *bank, bool is_reached) {
  double length = bank->round ? 2 * JG_PI * bank->radius : bank->length, wet = wet_length(it->step, bank);
  if (bank->seeps || (!is_reached && wet < 0.4)) return bank->seeps;
  int samples = (int)clamp(ceil(length), 2, MOST_SAMPLES);
  double under = 0, cracked = 0;
  jg_vec pushes[2] = {{0, 0}, {0, 0}};
  for (int k = 0; k < samples; k++) {
    double fraction = (k + 0.5) / samples;
    jg_vec normal = bank->round ? jg_direction(2 * JG_PI * fraction) : vec_right(bank->along);
    jg_vec place = vec_move(vec_move(bank->ends[0], bank->along, fraction * bank->length), normal, bank->radius);
    double push = pressure_at(it->head, place.y) * length / samples;
    if (push == 0) continue;
    under += length / samples;
    if (is_in_crack(it, place, normal)) cracked += length / samples;
    pushes[0] = vec_move(pushes[0], normal, -push * (1 - fraction));
    pushes[1] = vec_move(pushes[1], normal, -push * fraction);
  }
  if (wet + cracked < SEALED * under || under == 0) return false;
  if (cracked == 0) return true;
  if (!is_reached && !bank->round) return false; // it may be wet only through a thin wall
  if (is_solid(&it->step->contacts->contacts->colliders[bank->collider]) && ends_in_itself(it, bank)) return false;
  bank->seeps = true;
  bank->head = it->head;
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
      is_reached = try_face(it, bank, is_reached) && pressure_at(it->head, bank->ends[!way].y) > 0;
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
  jg_box box = box_widened(hash->proxies[it->first->collider].box, WIDEST_CRACK * it->step->length);
  it->other_count = 0;
  if (of->options->has_bounds && !box_contains(of->options->bounds, box)) note_other(it, 0);
  for (int layer = 0; layer < JG_POINT_LAYER && it->other_count < MOST_OTHERS; layer++)
    jg_query_proxies(hash, layer, box, note_other, it);
  return it->other_count > 0;
}

void jg_find_seepage(const jg_liquid_step *step) {
  const jg_contacts *contacts = step->contacts->contacts;
  for (thing it = {step, .end = step->flow->banks}; (it.first = it.end) < step->flow->banks + step->bank_count;) {
    const jg_collider *collider = &contacts->colliders[it.first->collider];
    while (it.end < step->flow->banks + step->bank_count && it.end->collider == it.first->collider) it.end++;
    if (!may_float(collider) || it.first->first == it.end[-1].end || !find_others(&it) || !find_head(&it)) continue;
    for (jg_bank *ring = it.first; ring < it.end;) {
      int count = ring->round ? 1 : vertices_of(contacts, collider)[ring->index].curve_end - ring->index;
      if (ring + count <= it.end && (!ring->round || ring->radius > 1)) go_round(&it, ring, count);
      ring += count;
    }
  }
}
