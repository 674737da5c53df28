#include "base/memory.h"

#include <stdlib.h>

static void *checked(void *memory, jg_error *error) {
  if (!memory) jg_fail(error, JG_NO_MEMORY, "out of memory; free a world or make this one smaller");
  return memory;
}

void *jg_allocate(size_t count, size_t size, jg_error *error) {
  return jg_failed(error) ? NULL : checked(calloc(count ? count : 1, size ? size : 1), error);
}

void *jg_allocate_uncleared(size_t bytes, jg_error *error) {
  return jg_failed(error) ? NULL : checked(malloc(bytes ? bytes : 1), error);
}

void jg_release(void *memory) { free(memory); }
