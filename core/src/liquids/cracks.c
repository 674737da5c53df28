// Finds the faces of a thing that the liquid reaches only through a crack.
#include "collision/broad_phase.h"
#include "collision/colliders.h"
#include "geometry/region.h"
#include "liquids/kernel.h"
#include "liquids/seepage.h"

static const double WIDEST_CRACK = 1.5; // spacings
static const double SEALED = 0.75; // of a face under water, this much must be wet or in a crack

// Drops are slow to add a layer to a thin film. So what ought to rise is helped until it is this
// far off, by this much more pressure.
static const double WIDEST_TO_RISE = 3, LIFT = 0.1;

enum { MOST_SAMPLES = 16 }; // of a bank
enum { MOST_OTHERS = 32 };

// The banks of one thing.
typedef struct thing {
  const jg_liquid_step *step;
  jg_bank *first, *end;
  int others[MOST_OTHERS], other_count; // colliders that it may form a crack with
} thing;

static double widest_crack(const thing *it) {
  return soak_of(it->step, it->first)->rises ? WIDEST_TO_RISE : WIDEST_CRACK;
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
      push *= 1 + LIFT * here * normal.y * normal.y;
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

void jg_find_cracks(const jg_liquid_step *step, jg_bank *first, jg_bank *end) {
  thing all = {step, first, end}, *it = &all;
  if (!find_others(it)) return;
  const jg_contacts *contacts = step->contacts->contacts;
  const jg_vertex *vertices = vertices_of(contacts, &contacts->colliders[it->first->collider]);
  for (jg_bank *ring = it->first; ring < it->end;) {
    int count = ring->round ? 1 : vertices[ring->index].curve_end - ring->index;
    if (ring + count <= it->end && (!ring->round || ring->radius > 1)) go_round(it, ring, count);
    ring += count;
  }
}
