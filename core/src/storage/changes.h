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

struct jg_simulation;
struct jg_cohort;

// Hears of whatever may have moved, in a world that has been asked what lies where
// (world/query_index.c). It is one block of memory, which a copy of the world does without.
typedef struct jg_listener {
  void (*changed)(struct jg_listener *listener, int key); // a particle, or -1 less a solid's slot
  void (*stepped)(const struct jg_simulation *simulation, const struct jg_cohort *cohort);
} jg_listener;

typedef struct jg_changes {
  uint8_t *kinds; // for each particle, as bits
  int *particles; // those that have any
  int count;
  jg_listener *listener; // or NULL
} jg_changes;

static inline void note_change(jg_changes *changes, int particle, jg_change kind) {
  if (!changes->kinds[particle]) changes->particles[changes->count++] = particle;
  changes->kinds[particle] |= (uint8_t)kind;
  if (changes->listener) changes->listener->changed(changes->listener, particle);
}

#endif
