// Lays pairs of discs out in batches, so that no two in a batch share a disc.
#include "base/colour.h"
#include "base/elementary.h"
#include "contacts/disc_contacts.h"
#include "contacts/warm_start.h"
#include "geometry/grid.h"

#include <string.h>

static void place_pair(const jg_contact_context *context, int slot, int a, int b) {
  const jg_contacts *contacts = context->contacts;
  const jg_particles *particles = context->particles;
  jg_disc_batch *pairs = &contacts->discs.batches[slot / JG_BATCH];
  int lane = slot % JG_BATCH;
  float radius = particles->radius[a] + particles->radius[b];
  float yield = particles->inverse_mass[a] + particles->inverse_mass[b];
  jg_field anchor = contacts->neighbours.anchor;
  jg_vec span = vec_sub(field_get(anchor, b), field_get(anchor, a));
  // Two discs with one centre have no normal, so each such pair is lent one of its own.
  if (span.x == 0 && span.y == 0) span = vec_scale(jg_direction(slot), 1e-4 * radius);
  pairs->a[lane] = a;
  pairs->b[lane] = b;
  pairs->span_x[lane] = (float)span.x;
  pairs->span_y[lane] = (float)span.y;
  pairs->radius[lane] = radius;
  pairs->share_a[lane] = particles->inverse_mass[a] / yield;
  pairs->share_b[lane] = particles->inverse_mass[b] / yield;

  bool placed = particles->placed[a] || particles->placed[b];
  const jg_contact_memory *old =
      placed ? NULL : jg_recall_contact(contacts, (uint32_t)a, (uint32_t)b);
  pairs->push_x[lane] = old ? old->push * old->normal_x : 0;
  pairs->push_y[lane] = old ? old->push * old->normal_y : 0;
  if (!contacts->surface.rolling) return;
  jg_rolling_batch *rolling = &contacts->discs.rolling[slot / JG_BATCH];
  rolling->share_a[lane] = particles->rim_inverse_mass[a] / yield;
  rolling->share_b[lane] = particles->rim_inverse_mass[b] / yield;
  rolling->friction[lane] = old ? old->friction : 0;
}

void jg_batch_discs(const jg_contact_context *context) {
  jg_contacts *contacts = context->contacts;
  jg_disc_pairs *discs = &contacts->discs;
  discs->batch_count = 0;
  discs->linked = false;
  if (discs->count == 0) return;

  jg_palette palette = {0};
  memset(discs->colours_used, 0, (size_t)context->particles->count * sizeof *discs->colours_used);
  for (int k = 0; k < discs->count; k++) {
    int colour = take_colour(discs->colours_used, (int)discs->found[k].a, (int)discs->found[k].b);
    discs->colours[k] = (uint8_t)colour;
    palette.next[colour]++;
  }
  int needed = lay_out_colours(&palette, 0);
  discs->batch_count = (int)lesser(needed, discs->batch_room);
  contacts->neighbours.full |= discs->batch_count < needed;

  memset(discs->batches, 0, (size_t)discs->batch_count * sizeof *discs->batches);
  if (contacts->surface.rolling) {
    memset(discs->rolling, 0, (size_t)discs->batch_count * sizeof *discs->rolling);
  }
  for (int k = 0; k < discs->count; k++) {
    int slot = take_slot(&palette, discs->colours[k]);
    if (slot / JG_BATCH >= discs->batch_count) continue;
    place_pair(context, slot, (int)discs->found[k].a, (int)discs->found[k].b);
  }
}

void jg_link_discs(jg_disc_pairs *discs, int particle_count) {
  if (discs->linked) return;
  int *first = discs->first_link;
  memset(first, JG_NONE, (size_t)particle_count * sizeof *first);
  for (int slot = 0; slot < discs->batch_count * JG_BATCH; slot++) {
    const jg_disc_batch *pairs = &discs->batches[slot / JG_BATCH];
    int lane = slot % JG_BATCH;
    if (pairs->radius[lane] == 0) continue;
    discs->links[slot / JG_BATCH].after_a[lane] = first[pairs->a[lane]];
    discs->links[slot / JG_BATCH].after_b[lane] = first[pairs->b[lane]];
    first[pairs->a[lane]] = first[pairs->b[lane]] = slot;
  }
  discs->linked = true;
}
