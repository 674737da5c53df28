// A log of the particles at which something has changed since the last tick. The next tick reads
// it, to wake them and to bring up to date only what depends on them.
#ifndef JG_CHANGES_H
#define JG_CHANGES_H

#include <stdint.h>

typedef enum jg_change {
  JG_DISTURBED = 1, // its velocity, say
  JG_PLACED = 2,    // it was put where it is, and did not travel there
  JG_RETUNED = 4,   // its mass, its pin, or a spring or a material at it
  JG_REPLACED = 8,  // it came or went
  JG_RESUMED = 16,  // it came back from a file, as it was
} jg_change;

typedef struct jg_changes {
  uint8_t *kinds; // for each particle, as bits
  int *particles; // those that have any
  int count;
} jg_changes;

static inline void note_change(jg_changes *changes, int particle, jg_change kind) {
  if (!changes->kinds[particle]) changes->particles[changes->count++] = particle;
  changes->kinds[particle] |= (uint8_t)kind;
}

#endif
