#include "contacts/warm_start.h"

#include "contacts/disc_contacts.h"
#include "contacts/edge_contacts.h"

#include <string.h>

// Keeps the contacts of neighbouring points near each other in memory.
static int bucket_of(const jg_warm_start *warm, uint32_t point, uint32_t other) {
  return (int)((3 * point + other) % (uint32_t)warm->count);
}

static void memorise(jg_warm_start *warm, uint32_t point, uint32_t other, jg_contact_memory memory,
                     float scale) {
  memory.push *= scale;
  memory.friction *= scale;
  memory.held *= scale;
  memory.held_friction *= scale;
  warm->memos[warm->count++] = (jg_memo){point, other, JG_NONE, memory};
}

void jg_memorise_contacts(jg_contacts *contacts, float scale) {
  jg_warm_start *warm = &contacts->warm;
  jg_disc_pairs *discs = &contacts->discs;
  const jg_surface *surface = &contacts->surface;
  if (warm->saved) return;
  warm->saved = true;
  warm->count = 0;
  for (int slot = 0; slot < discs->batch_count * JG_BATCH; slot++) {
    const jg_disc_batch *pairs = &discs->batches[slot / JG_BATCH];
    int lane = slot % JG_BATCH;
    if (pairs->radius[lane] == 0) continue; // an empty lane, which a blow-up may fill with NaN
    if (pairs->push_x[lane] == 0 && pairs->push_y[lane] == 0) continue;
    // Its whole push is kept in place of the normal, which is found afresh in each substep.
    jg_contact_memory memory = {
        .push = 1, .normal_x = pairs->push_x[lane], .normal_y = pairs->push_y[lane]};
    if (surface->rolling) memory.friction = discs->rolling[slot / JG_BATCH].friction[lane];
    memorise(warm, (uint32_t)pairs->a[lane], (uint32_t)pairs->b[lane], memory, scale);
  }
  discs->batch_count = 0;
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    jg_contact_list *list = &contacts->lists[l];
    for (int c = 0; c < list->count; c++) {
      const jg_contact *contact = &list->items[c];
      memorise(warm, surface->points[contact->point].key, surface->edges[contact->edge].key,
               contact->memory, scale);
    }
    list->count = 0;
  }
  for (int m = 0; m < warm->count; m++) warm->buckets[m] = JG_NONE;
  for (int m = 0; m < warm->count; m++) {
    int *first = &warm->buckets[bucket_of(warm, warm->memos[m].point, warm->memos[m].other)];
    warm->memos[m].next = *first;
    *first = m;
  }
}

const jg_contact_memory *jg_recall_contact(const jg_contacts *contacts, uint32_t point,
                                           uint32_t other) {
  const jg_warm_start *warm = &contacts->warm;
  int m = warm->count ? warm->buckets[bucket_of(warm, point, other)] : JG_NONE;
  for (; m != JG_NONE; m = warm->memos[m].next) {
    if (warm->memos[m].point == point && warm->memos[m].other == other)
      return &warm->memos[m].memory;
  }
  return NULL;
}

void jg_sum_pushes(const jg_contact_context *context) {
  const jg_contacts *contacts = context->contacts;
  size_t count = (size_t)contacts->surface.first_vertex;
  memset(contacts->rows, 0, count * sizeof *contacts->rows);
  memset(contacts->rim_step, 0, count * sizeof *contacts->rim_step);
  jg_repeat_disc_pushes(contacts);
  jg_repeat_edge_pushes(contacts);
  EACH_WIDE (i, context->particles->count) {
    wide parts[4];
    load_rows(contacts->rows + i, parts);
    field_store(contacts->warm.push, i, (wide_vec){parts[JG_STEP_X], parts[JG_STEP_Y]});
    store(contacts->warm.rim_push + i, load(contacts->rim_step + i));
  }
}
