// Heapsort: small, in place, and n log n for any input.
#include "geometry/sort.h"

#include <stdbool.h>

static bool precedes(jg_keyed a, jg_keyed b) {
  return a.key < b.key || (a.key == b.key && a.index < b.index);
}

// Puts `item` at `place`, or as far below it as it belongs.
static void sift_down(jg_keyed *heap, int count, int place, jg_keyed item) {
  for (int child; (child = 2 * place + 1) < count; place = child) {
    child += child + 1 < count && precedes(heap[child], heap[child + 1]);
    if (!precedes(item, heap[child])) break;
    heap[place] = heap[child];
  }
  heap[place] = item;
}

void jg_sort_keyed(jg_keyed *items, int count) {
  for (int i = count / 2 - 1; i >= 0; i--) sift_down(items, count, i, items[i]);
  for (int end = count - 1; end > 0; end--) {
    jg_keyed displaced = items[end];
    items[end] = items[0];
    sift_down(items, end, 0, displaced);
  }
}
