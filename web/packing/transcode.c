// Gzip knows nothing of wasm's grammar, and leaves half as much again as this does. One walk over a
// module both packs and unpacks it: each value is read from its place, coded, and written back.
// What it works out of the stack and the locals only guides the coder, so it need not be exact.
#include "coder.h"

#include <stddef.h>

#include "../engine/host.h"

enum { ROOM = 1 << 20, SLICE = 1 << 16, MOST_LOCALS = 1 << 10 };

// web/pack-engine.js fills in the places, and gives each function's size in SIZE_BYTES.
static struct {
  uint32_t functions_start, functions_end, size;
  uint8_t stream[ROOM];
} packed;
enum { SIZE_BYTES = 3 };

static uint8_t module[ROOM], *at;

// An opcode after the prefix for SIMD is counted from SIMD.
enum {
  BLOCK = 0x02,
  IF = 0x04,
  ELSE = 0x05,
  END = 0x0b,
  BR = 0x0c,
  BR_IF = 0x0d,
  BR_TABLE = 0x0e,
  CALL = 0x10,
  CALL_INDIRECT = 0x11,
  DROP = 0x1a,
  SELECT = 0x1b,
  LOCAL_GET = 0x20,
  LOCAL_SET = 0x21,
  LOCAL_TEE = 0x22,
  GLOBAL_GET = 0x23,
  GLOBAL_SET = 0x24,
  FIRST_LOAD = 0x28,
  FIRST_STORE = 0x36,
  MEMORY_SIZE = 0x3f,
  MEMORY_GROW = 0x40,
  I32_CONST = 0x41,
  I64_CONST = 0x42,
  F32_CONST = 0x43,
  F64_CONST = 0x44,
  BULK_PREFIX = 0xfc,
  SIMD_PREFIX = 0xfd,
  SIMD = 0x100,
  V128_STORE = SIMD + 11,
  V128_CONST = SIMD + 12,
  SHUFFLE = SIMD + 13,
  BITSELECT = SIMD + 82,
  DECLARATION = 0x200, // of locals, which is no instruction
};

// The commonest opcodes, which take the fewest steps to code.
static const uint16_t COMMON[] = {
    0x20,  0x41, 0x22,  0x6a,  0x28,  0x21, 0x0b,  0x10, 0x04, 0x2b,  0x44,  0x100, 0xa2,
    0x74,  0x0d, 0x36,  0x10b, 0x6b,  0x6c, 0x2a,  0xa0, 0x45, 0x03,  0x1b,  0x24,  0x0c,
    0x02,  0x2d, 0x1e6, 0xa1,  0x10c, 0xbb, 0x47,  0x05, 0x39, 0x121, 0x1e4, 0x23,  0x64,
    0x38,  0x4a, 0x122, 0x46,  0x114, 0xfc, 0x1e5, 0x37, 0x3a, 0x72,  0xa3,  0x63,  0x71,
    0x10d, 0x1a, 0x42,  0x43,  0xb6,  0xb7, 0x48,  0x92, 0x29, 0x4c};
enum { COMMON_COUNT = sizeof COMMON / sizeof *COMMON };

// ---- What has gone before ----

// Hashes of the last 1, 2, 3 and 4 opcodes.
static uint32_t opcodes[4];
static uint32_t last_operand;

// What made each value on the stack: an opcode, with its operand above it.
static uint32_t stack[256];
static uint8_t height;
enum { OPERAND_SHIFT = 9, OPCODE_MASK = (1 << OPERAND_SHIFT) - 1 };

static uint32_t below(int depth) { return height > depth ? stack[height - depth] : 0; }

typedef struct local {
  uint32_t maker, user; // the opcodes that made its value, and that followed its last use
  uint32_t state;       // how it was written, and how often it has been read since
  uint32_t operand;     // the last that was met beside it
  uint32_t follower;    // the local that came next, last time
} local;

static local locals[MOST_LOCALS];
static uint32_t latest[MOST_LOCALS]; // the locals, in the order of their last use
static uint32_t function;

// ---- Numbers ----

static bool within(uint32_t value, uint32_t least, uint32_t most) {
  return value - least <= most - least;
}

// In LEB128, of at most two bytes.
static uint32_t peek(const uint8_t *from) {
  return from[0] < 128 ? from[0] : from[0] - 128 + 128 * from[1];
}

static void put(uint32_t number) {
  for (; number > 127; number >>= 7) *at++ = (uint8_t)(number | 128);
  *at++ = (uint8_t)number;
}

// Codes `count` bytes, or with 0 a number in LEB128. Returns them as one word.
static uint32_t code_operand(kind what, uint32_t op, int count) {
  uint32_t word = 0;
  for (int k = 0; count ? k < count : !k || at[-1] > 127; k++) {
    uint32_t place = hash(op, k), so_far = hash(place, word);
    expect(what, place, hash(so_far, below(0)), hash(hash(so_far, last_operand), opcodes[1]),
           what == OFFSET   ? hash(word, locals[*latest].operand)
           : what == CALLEE ? hash(so_far, opcodes[2])
                            : so_far);
    uint32_t flip = op <= IF ? 0x40 : 0; // the type of most blocks
    *at = (uint8_t)(what == LABEL ? code_small(*at ^ flip) ^ flip : code_byte(*at));
    word = word * 257 + *at++;
  }
  if (what == OFFSET || what == INTEGER) locals[*latest].operand = word;
  return last_operand = word;
}

static uint32_t code_count(uint32_t op) {
  const uint8_t *start = at;
  code_operand(LABEL, op, 0);
  return peek(start);
}

// ---- Instructions ----

// Asks of each of the latest locals in turn whether it is the one. Returns its place among them.
static uint32_t code_local(uint32_t op) {
  enum { NEAR = 40 };
  uint32_t index = peek(at), place = 0, top = below(0) & OPCODE_MASK;
  for (; place < NEAR; place++) {
    uint32_t candidate = latest[place], step = candidate - *latest;
    const local *it = &locals[candidate];
    uint32_t state = hash(op, it->state), made = hash(it->maker, top);
    uint32_t habit =
        hash(state, 2 * (within(step, -2, 2) ? step : 3) + (locals[*latest].follower == candidate));
    uint32_t recency = hash(hash(state, place < 12 ? place : 9 + place / 4), opcodes[2]);
    if (op == LOCAL_GET)
      expect(READ, hash(hash(state, it->user), made),
             hash(hash(it->maker, it->user), hash(opcodes[1], place < 3 ? place : 3)), recency,
             habit);
    else
      expect(WRITE, hash(state, made), hash(hash(habit, it->user), opcodes[0]), recency,
             hash(hash(candidate, function), top));
    if (code_bit(candidate == index)) break;
  }
  if (place == NEAR) {
    expect(FAR_LOCAL, op, hash(op, function), hash(function, *latest), hash(function, opcodes[0]));
    uint32_t high = code_small(index >> 8);
    index = (high << 8 | code_byte(index)) % MOST_LOCALS;
    while (latest[place] != index) place++;
  }
  index = latest[place];
  put(index);
  locals[*latest].follower = index;
  for (uint32_t k = place; k; k--) latest[k] = latest[k - 1];
  *latest = index;

  local *it = &locals[index];
  if (op == LOCAL_GET)
    it->state += it->state % 8 < 4;
  else
    *it = (local){top, 0, 8 * op, last_operand, it->follower};
  return place;
}

static uint32_t code_opcode(void) {
  uint32_t op = *at == SIMD_PREFIX ? SIMD + peek(at + 1) : *at, rank = 0;
  while (packing && rank < COMMON_COUNT && COMMON[rank] != op) rank++;
  bool after_local = within(opcodes[0], LOCAL_GET, LOCAL_TEE);
  uint32_t makers = hash(below(0) & OPCODE_MASK, below(1) & OPCODE_MASK);
  expect(OPCODE, hash(hash(makers, opcodes[0]), height < 3 ? height : 3),
         hash(hash(function, opcodes[0]), after_local ? *latest : last_operand),
         hash(hash(below(0), opcodes[0]), after_local ? locals[*latest].user : 0), opcodes[3]);
  rank = code_small(rank < COMMON_COUNT ? rank : rank + op);
  op = rank < COMMON_COUNT ? COMMON[rank] : rank - COMMON_COUNT;
  if (op >= SIMD) {
    *at++ = SIMD_PREFIX;
    put(op - SIMD);
  } else {
    *at++ = (uint8_t)op;
  }
  if (after_local) locals[*latest].user = op;
  return op;
}

static bool has_lane(uint32_t op) {
  return within(op, SIMD + 21, SIMD + 34) || within(op, SIMD + 84, SIMD + 91);
}

static bool stores(uint32_t op) {
  return within(op, FIRST_STORE, MEMORY_SIZE - 1) || op == V128_STORE ||
         within(op, SIMD + 88, SIMD + 91);
}

static bool has_address(uint32_t op) {
  return within(op, FIRST_LOAD, MEMORY_SIZE - 1) || within(op, SIMD, V128_STORE) ||
         within(op, SIMD + 84, SIMD + 93);
}

// Returns the one that says most about the instruction.
static uint32_t code_operands(uint32_t op) {
  if (within(op, LOCAL_GET, LOCAL_TEE)) return code_local(op);
  if (op == I32_CONST || op == I64_CONST) return code_operand(INTEGER, op, 0);
  if (op == F32_CONST || op == F64_CONST) return code_operand(OTHER, op, op == F32_CONST ? 4 : 8);
  if (op == V128_CONST || op == SHUFFLE) return code_operand(OTHER, op, 16);
  if (op == CALL) return code_operand(CALLEE, op, 0);
  if (within(op, BLOCK, IF) || op == BR || op == BR_IF || op == GLOBAL_GET || op == GLOBAL_SET ||
      op == MEMORY_SIZE || op == MEMORY_GROW)
    return code_count(op);

  uint32_t first = 0, more = has_lane(op);
  if (has_address(op)) {
    expect(LABEL, op, op, op, op);
    put(code_small(*at)); // the alignment
    first = code_operand(OFFSET, op, 0);
  } else if (op == BR_TABLE || op == CALL_INDIRECT || op == BULK_PREFIX) {
    first = code_count(op);
    // After the prefix, 10 is memory.copy and 11 is memory.fill.
    more = op == BR_TABLE ? first + 1 : op == CALL_INDIRECT ? 1 : first == 10 ? 2 : first == 11;
  }
  while (more--) code_count(op + DECLARATION);
  return first;
}

static bool is_unary(uint32_t op) {
  return op == 0x45 || within(op, 0x8b, 0x91) || within(op, 0x99, 0x9f) ||
         within(op, 0xa7, SIMD - 1) || within(op, SIMD + 15, SIMD + 31) ||
         within(op, SIMD + 224, SIMD + 227);
}

static int values_taken(uint32_t op) {
  if (op == LOCAL_GET || op == GLOBAL_GET || within(op, I32_CONST, F64_CONST) || op == V128_CONST)
    return 0;
  if (op == SELECT || op == BITSELECT) return 3;
  if (op < DROP && op != IF && op != BR_IF) return height;
  if (has_address(op)) return 1 + (stores(op) || has_lane(op));
  return op <= GLOBAL_SET || is_unary(op) ? 1 : 2;
}

static void remember(uint32_t op, uint32_t operand) {
  int taken = values_taken(op);
  height = (uint8_t)(taken < height ? height - taken : 0);
  uint32_t maker = op | operand << OPERAND_SHIFT;
  if (op == LOCAL_GET || op == LOCAL_TEE) maker = locals[*latest].maker | op << OPERAND_SHIFT;
  if (op == CALL || (op > DROP && op != LOCAL_SET && op != GLOBAL_SET && !stores(op)))
    stack[++height] = maker;
  for (int k = 3; k; k--) opcodes[k] = hash(opcodes[k - 1], op);
  opcodes[0] = op;
}

// ---- The module ----

static void code_function(const uint8_t *limit) {
  uint8_t *size = at;
  at += SIZE_BYTES;
  function++;
  for (uint32_t k = 0; k < MOST_LOCALS; k++) latest[k] = k;
  __builtin_memset(locals, 0, sizeof locals);
  for (uint32_t groups = code_count(DECLARATION); groups && at < limit; groups--) {
    code_count(DECLARATION + 1);
    code_operand(OTHER, DECLARATION, 1);
  }
  for (int depth = 1; depth && at < limit;) {
    uint32_t op = code_opcode();
    remember(op, code_operands(op));
    depth += within(op, BLOCK, IF) - (op == END);
  }
  long length = at - size - SIZE_BYTES;
  for (int k = 0; k < SIZE_BYTES; k++)
    size[k] = (uint8_t)((length >> 7 * k & 127) | (k < SIZE_BYTES - 1) << 7);
}

static void code_text(const uint8_t *limit) {
  for (uint32_t last = 0; at < limit; at++) {
    expect(TEXT, last & 0xff, last & 0xffff, last & 0xffffff, last >> 24);
    *at = (uint8_t)code_byte(*at);
    last = last << 8 | *at;
  }
}

EXPORT("module") void *module_address(void) { return module; }
EXPORT("packed") void *packed_address(void) { return &packed; }

// These make one of those from the other, once for each instance.
EXPORT("start") void start(bool to_pack) {
  packing = to_pack;
  start_coder(packed.stream);
  at = module;
  code_text(module + packed.functions_start);
}

// Returns the end of the result, or NULL while there is more to do.
EXPORT("advance") uint8_t *advance(void) {
  const uint8_t *pause = at + SLICE, *limit = module + packed.functions_end;
  while (at < limit) {
    if (at > pause) return NULL;
    code_function(limit);
  }
  code_text(module + packed.size);
  return packing ? finish_coder() : at;
}
