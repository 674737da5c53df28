// Binary arithmetic coding, with a probability learnt from all that has been coded so far.
// Packing and unpacking run the same code, so they learn alike.
#ifndef JG_CODER_H
#define JG_CODER_H

#include <stdbool.h>
#include <stdint.h>

// What is being coded. Each kind learns for itself how far to trust its contexts.
typedef enum kind {
  OPCODE,
  READ,
  WRITE,
  FAR_LOCAL,
  OFFSET,
  INTEGER,
  CALLEE,
  LABEL,
  OTHER,
  TEXT,
  KINDS
} kind;

enum { CONTEXTS = 4 };

extern bool packing;

// Packing writes to `stream`, and unpacking reads it.
void start_coder(uint8_t *stream);
// Returns the end of what was written.
uint8_t *finish_coder(void);

// Begins a symbol. Each context is a hash of something that may foretell it.
void expect(kind what, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

// These return what they are given when packing. Unpacking ignores that, and returns what it read.
bool code_bit(bool bit);
uint32_t code_byte(uint32_t byte);
uint32_t code_small(uint32_t number); // Elias's gamma code: few bits for a small number

static inline uint32_t hash(uint32_t a, uint32_t b) {
  uint32_t mixed = (a * 0x2f0b4c47U + b + 1) * 0x9e3779b1U;
  return mixed ^ mixed >> 15;
}

#endif
