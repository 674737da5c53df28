// Every allocation in the core goes through these, so tests can link ones that count
// or fail in place of memory.c.
#ifndef JG_MEMORY_H
#define JG_MEMORY_H

#include "base/error.h"

#include <stddef.h>

// Zeroed memory. Gives NULL and JG_NO_MEMORY if there is none, and NULL if `error` has failed.
void *jg_allocate(size_t count, size_t size, jg_error *error);

// The same, for memory that will be written before it is read.
void *jg_allocate_uncleared(size_t bytes, jg_error *error);

void jg_release(void *memory);

#endif
