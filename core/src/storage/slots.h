// Particles and springs keep their indices for life, so removing one leaves a vacant slot. A new
// thing takes the first run of slots that can hold it, which may reach past the end.
#ifndef JG_SLOTS_H
#define JG_SLOTS_H

#include <stddef.h>
#include <stdint.h>

typedef struct jg_slots {
  int next;        // the slot to fill next, within the run that was last claimed
  int vacant;      // how many are
  int search_from; // none before it is
} jg_slots;

// Sets `next` to the start of a run of `wanted` slots, and returns how far it reaches past `count`.
// Slot i is vacant if marks[i * stride] is `vacant`.
int jg_claim_slots(jg_slots *slots, int count, int wanted, const uint8_t *marks, size_t stride,
                   uint8_t vacant);

// Returns the next slot of the run, and raises `count` if it is past the end.
static inline int take_claimed_slot(jg_slots *slots, int *count) {
  if (slots->next < *count) {
    slots->vacant--;
  } else {
    ++*count;
  }
  return slots->next++;
}

static inline void vacate_slot(jg_slots *slots, int slot) {
  if (slots->vacant++ == 0 || slot < slots->search_from) slots->search_from = slot;
}

#endif
