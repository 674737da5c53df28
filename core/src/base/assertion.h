// Invariants. A build with JG_DEBUG checks them, and validates each world after every tick.
#ifndef JG_ASSERTION_H
#define JG_ASSERTION_H

#ifdef JG_DEBUG
#include <assert.h>
#define JG_ASSERT(condition) assert(condition)
#else
#define JG_ASSERT(condition) ((void)sizeof(condition))
#endif

#endif
