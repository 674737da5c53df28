#include "storage/slots.h"

int jg_claim_slots(jg_slots *slots, int count, int wanted, const uint8_t *marks, size_t stride,
                   uint8_t vacant) {
  if (wanted == 0) return 0;
  int start = slots->vacant ? slots->search_from : count;
  for (int i = start; i < count && i - start < wanted; i++) {
    if (marks[(size_t)i * stride] == vacant) continue;
    if (i == slots->search_from) slots->search_from++;
    start = i + 1;
  }
  slots->next = start;
  return start + wanted > count ? start + wanted - count : 0;
}
