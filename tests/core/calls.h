// Random calls of the C API. The seeded test and libFuzzer both play them.
#ifndef JG_CALLS_H
#define JG_CALLS_H

#include "dice.h"
#include "jiggle.h"

typedef enum call_effect {
  CALL_READS,   // leaves the world to run as it would have
  CALL_CHANGES, // and may allocate
  CALL_RUNS,    // changes it, and must not allocate
  CALL_STEPS,   // likewise, unless something can tear
} call_effect;

// Solids, liquids and clay need one solver, and joints need bodies. So that they meet, some runs
// are mostly of them.
typedef enum call_mood { OF_EVERYTHING, OF_SOLIDS, OF_LIQUIDS_AND_CLAY, MOODS } call_mood;

// What a call works on. `given` is `world`, or now and then NULL.
typedef struct call_context {
  dice *dice;
  jg_world *world, *given;
  jg_error *error; // may be NULL
  call_mood mood;
} call_context;

typedef struct call_kind {
  const char *name;
  jg_status (*make)(call_context *c);
  call_effect effect;
  int weights[MOODS]; // those of each mood add up to at most 256
} call_kind;

// Ends with a zeroed row.
extern const call_kind CALL_KINDS[];

enum { MOST_CALL_KINDS = 80 };

typedef struct call_tally {
  long calls;
  long accepted[MOST_CALL_KINDS]; // for each of CALL_KINDS
  long statuses[JG_FORCE_FAILED + 1];
} call_tally;

// Makes calls until the bytes run out, and aborts if the core breaks a promise.
// With TRACE set in the environment it prints each call.
void play_calls(const uint8_t *bytes, size_t size, call_tally *tally);

void require(bool kept, const char *promise);

#endif
