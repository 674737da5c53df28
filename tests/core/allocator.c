#include "allocator.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

test_allocator allocator;

void *jg_allocate(size_t count, size_t size, jg_error *error) {
  if (jg_failed(error)) return NULL;
  bool too_large = allocator.largest && (double)count * (double)size > (double)allocator.largest;
  bool refused = ++allocator.requests == allocator.refused || too_large;
  void *memory = refused ? NULL : calloc(count ? count : 1, size ? size : 1);
  if (memory) allocator.live++;
  if (!memory) jg_fail(error, JG_NO_MEMORY, "out of memory");
  return memory;
}

// Each gets rubbish of its own, so that two worlds which read it before writing it soon differ.
void *jg_allocate_uncleared(size_t bytes, jg_error *error) {
  static int rubbish;
  void *memory = jg_allocate(bytes, 1, error);
  rubbish = (rubbish + 101) % 255;
  return memory ? memset(memory, 1 + rubbish, bytes) : NULL;
}

void jg_release(void *memory) {
  if (memory) allocator.live--;
  free(memory);
}
