// FNV-1a, a word at a time, with a fold so that high bits reach the low ones too.
#ifndef JG_HASH_H
#define JG_HASH_H

#include <stdint.h>
#include <string.h>

#define JG_EMPTY_HASH UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x100000001b3U;
  return hash ^ (hash >> 32);
}

static inline uint64_t hash_number(uint64_t hash, double number) {
  number += 0.0; // turns -0 into 0
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return hash_word(hash_word(hash, bits >> 32), bits & UINT32_MAX);
}

#endif
