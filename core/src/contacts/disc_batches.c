// Lays pairs of discs out in batches, so that no two in a batch share a disc.
#include "base/colour.h"
#include "collision/surfaces.h"
#include "contacts/discs.h"

// A disc's new pairs come together, and each needs another batch. So this many are kept open.
enum { OPEN_BATCHES = 6 };

// Discs that have just bounced touch to within rounding, and must not count as overlapping.
static const float NEARLY = 1 - 1e-5F;

static void place_pair(jg_contacts *contacts, const jg_particles *particles, int slot, int pair) {
  jg_disc_batch *pairs = &contacts->batches[slot / JG_BATCH];
  jg_disc_pair *kept = &contacts->pairs[pair].discs;
  int lane = slot % JG_BATCH, a = collider_at(contacts, pair, 0)->first,
      b = collider_at(contacts, pair, 1)->first;
  float inverse_mass = particles->inverse_mass[a] + particles->inverse_mass[b];
  pairs->h = 1;
  kept->lane = slot + 1;
  pairs->pair[lane] = pair;
  if (inverse_mass == 0) return;
  pairs->a[lane] = a;
  pairs->b[lane] = b;
  pairs->radius[lane] = NEARLY * (particles->radius[a] + particles->radius[b]);
  pairs->slop[lane] = JG_SLOP * pairs->radius[lane];
  pairs->mu[lane] = pair_friction(collider_at(contacts, pair, 0), collider_at(contacts, pair, 1));
  pairs->touched[lane] = contacts->pairs[pair].touched;
  pairs->mass[lane] = 1 / inverse_mass;
  pairs->share_a[lane] = particles->inverse_mass[a] / inverse_mass;
  pairs->share_b[lane] = particles->inverse_mass[b] / inverse_mass;
  pairs->turn_a[lane] = particles->rim_inverse_mass[a] / inverse_mass;
  pairs->turn_b[lane] = particles->rim_inverse_mass[b] / inverse_mass;
  pairs->impulse_x[lane] = kept->force[0] * inverse_mass;
  pairs->impulse_y[lane] = kept->force[1] * inverse_mass;
  pairs->mean_x[lane] = kept->mean[0] * inverse_mass;
  pairs->mean_y[lane] = kept->mean[1] * inverse_mass;
}

// A fixed disc may be in every lane, so the other stands in for it.
static int particle_to_colour(const jg_contacts *contacts, int pair, int end) {
  return collider_at(contacts, pair, collider_at(contacts, pair, end)->fixed ? !end : end)->first;
}

// In an even pile, taking the lowest colour would solve every disc's contacts in the same order.
// That bias feeds waves, which run for many seconds. So each pair starts its search somewhere else.
static int colour_pair(uint32_t *used, int a, int b) {
  enum { USUAL = 6 }; // colours: as many as a disc has neighbours
  uint32_t taken = used[a] | used[b], mixed = ((uint32_t)a * 31 + (uint32_t)b) * 0x9E3779B1U;
  uint32_t skipped = (1U << (mixed >> 16) % USUAL) - 1;
  if (!(~(taken | skipped) & ((1U << USUAL) - 1))) skipped = 0;
  uint32_t ends[] = {taken, skipped};
  int colour = take_colour(ends, 0, 1);
  used[a] |= ends[0] ^ taken;
  used[b] |= ends[0] ^ taken;
  return colour;
}

int jg_batch_discs(jg_contacts *contacts, const jg_particles *particles, int first_pair) {
  if (!first_pair) return 0;
  jg_collider_pair *pairs = contacts->pairs;
  jg_palette palette = {0};
  for (int p = first_pair; p; p = pairs[p].next) {
    int colour = colour_pair(contacts->colours_used, particle_to_colour(contacts, p, 0),
                             particle_to_colour(contacts, p, 1));
    pairs[p].discs.lane = colour;
    palette.next[colour]++;
  }
  jg_palette left = palette;
  int first = contacts->batch_count, needed = lay_out_colours(&palette, first);
  int end = contacts->batch_count = (int)lesser(needed, contacts->batch_room);
  contacts->crowded |= end < needed;
  for (int k = first; k < end; k++)
    contacts->batches[k] = (jg_disc_batch){.next = k + 1 < end ? k + 2 : 0};
  // Those with no load fill each colour from its far end, so that a sweep can skip their batches.
  for (int p = first_pair; p; p = pairs[p].next) {
    int colour = pairs[p].discs.lane;
    bool is_idle =
        colour < JG_COLOURS && pairs[p].discs.force[0] == 0 && pairs[p].discs.force[1] == 0;
    int slot = is_idle ? palette.next[colour] + left.next[colour] - 1 : take_slot(&palette, colour);
    left.next[colour]--;
    pairs[p].discs.lane = 0;
    for (int k = 0; k < 2; k++) contacts->colours_used[collider_at(contacts, p, k)->first] = 0;
    if (slot / JG_BATCH < end) place_pair(contacts, particles, slot, p);
  }
  return first < end ? first + 1 : 0;
}

// The first free lane of a batch, or JG_BATCH if it has none or holds either disc already.
static int lane_for(const jg_disc_batch *pairs, int a, int b) {
  int lane = 0;
  for (; lane < JG_BATCH && pairs->pair[lane]; lane++) {
    if (pairs->a[lane] == a || pairs->b[lane] == a || pairs->a[lane] == b || pairs->b[lane] == b)
      return JG_BATCH;
  }
  return lane;
}

// Gives JG_NONE if there is no room.
static int slot_for(jg_contact_step *step, int a, int b) {
  jg_contacts *contacts = step->contacts;
  int link = step->set.first_batch;
  for (int k = 0; k < OPEN_BATCHES && link; k++, link = batch_at(contacts, link)->next) {
    int lane = lane_for(batch_at(contacts, link), a, b);
    if (lane < JG_BATCH) return (link - 1) * JG_BATCH + lane;
  }
  if (contacts->batch_count >= contacts->batch_room) return JG_NONE;
  contacts->batches[contacts->batch_count++] = (jg_disc_batch){.next = step->set.first_batch};
  step->set.first_batch = contacts->batch_count;
  return (contacts->batch_count - 1) * JG_BATCH;
}

void jg_append_discs(jg_contact_step *step, int pair) {
  jg_contacts *contacts = step->contacts;
  int slot =
      slot_for(step, collider_at(contacts, pair, 0)->first, collider_at(contacts, pair, 1)->first);
  if (slot == JG_NONE) {
    contacts->crowded = contacts->regrouped = true;
    return;
  }
  jg_disc_batch *pairs = &contacts->batches[slot / JG_BATCH];
  int lane = slot % JG_BATCH;
  place_pair(contacts, step->particles, slot, pair);
  pairs->h = step->h;
  pairs->span_x[lane] =
      step->particles->position.x[pairs->b[lane]] - step->particles->position.x[pairs->a[lane]];
  pairs->span_y[lane] =
      step->particles->position.y[pairs->b[lane]] - step->particles->position.y[pairs->a[lane]];
}

jg_disc_pair jg_read_disc_pair(const jg_contacts *contacts, int pair) {
  jg_disc_pair kept = contacts->pairs[pair].discs;
  if (kept.lane == 0) return kept;
  const jg_disc_batch *pairs = &contacts->batches[(kept.lane - 1) / JG_BATCH];
  int lane = (kept.lane - 1) % JG_BATCH;
  float scale = pairs->mass[lane] / (pairs->h * pairs->h);
  return (jg_disc_pair){{pairs->impulse_x[lane] * scale, pairs->impulse_y[lane] * scale},
                        {pairs->mean_x[lane] * scale, pairs->mean_y[lane] * scale}};
}

void jg_unbatch_discs(jg_contacts *contacts) {
  for (int slot = 0; slot < contacts->batch_count * JG_BATCH; slot++) {
    int pair = contacts->batches[slot / JG_BATCH].pair[slot % JG_BATCH];
    if (pair && is_of_discs(contacts, pair) && contacts->pairs[pair].discs.lane == slot + 1) {
      contacts->pairs[pair].discs = jg_read_disc_pair(contacts, pair);
    }
  }
  contacts->batch_count = 0;
}
