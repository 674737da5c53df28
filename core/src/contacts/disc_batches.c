// Lays pairs of discs out in batches, so that no two in a batch share a disc.
#include "base/colour.h"
#include "contacts/discs.h"

#include <string.h>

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
  pairs->radius[lane] = particles->radius[a] + particles->radius[b];
  pairs->mass[lane] = 1 / inverse_mass;
  pairs->share_a[lane] = particles->inverse_mass[a] / inverse_mass;
  pairs->share_b[lane] = particles->inverse_mass[b] / inverse_mass;
  pairs->impulse_x[lane] = kept->force[0] * inverse_mass;
  pairs->impulse_y[lane] = kept->force[1] * inverse_mass;
  pairs->mean_x[lane] = kept->mean[0] * inverse_mass;
  pairs->mean_y[lane] = kept->mean[1] * inverse_mass;
}

// A fixed disc may be in every lane, so the other stands in for it.
static int particle_to_colour(const jg_contacts *contacts, int pair, int end) {
  return collider_at(contacts, pair, collider_at(contacts, pair, end)->fixed ? !end : end)->first;
}

void jg_batch_discs(jg_contacts *contacts, const jg_particles *particles, int first_pair,
                    jg_contact_set *set) {
  jg_collider_pair *pairs = contacts->pairs;
  set->first_batch = set->end_batch = contacts->batch_count;
  if (!first_pair) return;
  jg_palette palette = {0};
  for (int p = first_pair; p; p = pairs[p].next) {
    int colour = take_colour(contacts->colours_used, particle_to_colour(contacts, p, 0),
                             particle_to_colour(contacts, p, 1));
    pairs[p].discs.lane = colour;
    palette.next[colour]++;
  }
  int needed = lay_out_colours(&palette, set->first_batch);
  contacts->batch_count = set->end_batch =
      (int)greater(set->first_batch, lesser(needed, contacts->batch_room));
  contacts->crowded |= set->end_batch < needed;
  memset(contacts->batches + set->first_batch, 0,
         (size_t)(set->end_batch - set->first_batch) * sizeof *contacts->batches);
  for (int p = first_pair; p; p = pairs[p].next) {
    int slot = take_slot(&palette, pairs[p].discs.lane);
    pairs[p].discs.lane = 0;
    for (int end = 0; end < 2; end++)
      contacts->colours_used[collider_at(contacts, p, end)->first] = 0;
    if (slot / JG_BATCH < set->end_batch) place_pair(contacts, particles, slot, p);
  }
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

void jg_append_discs(jg_contact_step *step, int pair) {
  jg_contacts *contacts = step->contacts;
  int a = collider_at(contacts, pair, 0)->first, b = collider_at(contacts, pair, 1)->first;
  int lane = step->end_batch > contacts->batch_count
                 ? lane_for(&contacts->batches[step->end_batch - 1], a, b)
                 : JG_BATCH;
  if (lane == JG_BATCH) {
    contacts->crowded |= step->end_batch >= contacts->batch_room;
    if (step->end_batch >= contacts->batch_room) return;
    contacts->batches[step->end_batch++] = (jg_disc_batch){0};
    lane = 0;
  }
  jg_disc_batch *pairs = &contacts->batches[step->end_batch - 1];
  place_pair(contacts, step->particles, (step->end_batch - 1) * JG_BATCH + lane, pair);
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

void jg_unbatch_discs(jg_contacts *contacts, int first, int end) {
  for (int slot = first * JG_BATCH; slot < end * JG_BATCH; slot++) {
    int pair = contacts->batches[slot / JG_BATCH].pair[slot % JG_BATCH];
    if (pair && is_of_discs(contacts, pair) && contacts->pairs[pair].discs.lane == slot + 1) {
      contacts->pairs[pair].discs = jg_read_disc_pair(contacts, pair);
    }
  }
}
