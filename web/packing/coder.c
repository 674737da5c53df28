// Each context remembers a history of the bits that followed it. Each history has a weight, their
// sum is the log-odds of a 1, and the weights are learnt by gradient descent.
#include "coder.h"

// ---- Histories ----

// A history is the counts of 0s and of 1s, and the last bit. Only about 175 can be reached.
static uint8_t after[256][2];

// Weights, their rates of learning and chances are in fixed point, which is quicker here.
enum { POINT = 16, ONE = 1 << POINT, FIRST_RATE = ONE / 20, LAST_RATE = ONE / 150 };

typedef struct weight {
  int value, rate;
} weight;

static weight weights[KINDS][CONTEXTS][256];

static void list_histories(void) {
  static uint8_t counts[256][2], numbers[32][32][2];
  for (int history = 0, known = 1; history < known; history++) {
    for (int bit = 0; bit < 2; bit++) {
      int n[2] = {counts[history][0], counts[history][1]};
      if (n[!bit] > 3) n[!bit] = n[!bit] / 2 + 2; // a surprise dims the past
      if ((n[bit] + 1) * (n[!bit] + 1) <= 28)
        n[bit]++;
      else if (n[!bit] > 1)
        n[!bit]--;
      uint8_t *number = &numbers[n[0]][n[1]][bit];
      if (!*number) {
        counts[known][0] = (uint8_t)n[0];
        counts[known][1] = (uint8_t)n[1];
        *number = (uint8_t)known++;
      }
      after[history][bit] = *number;
    }
    float guess = (__builtin_sqrtf(counts[history][1]) - __builtin_sqrtf(counts[history][0])) / 2;
    for (int k = 0; k < KINDS * CONTEXTS; k++)
      weights[k / CONTEXTS][k % CONTEXTS][history] = (weight){(int)(guess * ONE), FIRST_RATE};
  }
}

// ---- Contexts ----

// A slot is a byte of its context's hash, then the histories of a binary tree four bits deep.
enum { SLOT = 16, SLOT_BITS = 19 };
static _Alignas(2 * SLOT) uint8_t slots[1 << SLOT_BITS][SLOT];

static uint32_t contexts[CONTEXTS], node;
static uint8_t *slot_of[CONTEXTS];
static weight (*weights_now)[256];

// Of two places, a new context takes the one that has seen less.
static uint8_t *find_slot(uint32_t context) {
  uint32_t place = context >> (32 - SLOT_BITS);
  uint8_t *slot = slots[place], *other = slots[place ^ 1], check = (uint8_t)context;
  if (*slot == check) return slot;
  if (*other == check) return other;
  if (other[1] < slot[1]) slot = other;
  ((uint64_t *)slot)[0] = check; // memset is a slow call in wasm
  ((uint64_t *)slot)[1] = 0;
  return slot;
}

static void find_slots(uint32_t path) {
  for (int k = 0; k < CONTEXTS; k++)
    slot_of[k] = find_slot(contexts[k] = hash(contexts[k], path + k));
  node = 1;
}

void expect(kind what, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  contexts[0] = a;
  contexts[1] = b;
  contexts[2] = c;
  contexts[3] = d;
  weights_now = weights[what];
  find_slots(CONTEXTS * (SLOT * 2 + what));
}

// ---- Coding ----

// The logistic function, from -REACH to REACH in STEPS to the unit.
enum { REACH = 10, STEPS = 32 };
static uint16_t logistic[2 * REACH * STEPS + 1];

bool packing;
static uint8_t *next;
static uint32_t low, high = UINT32_MAX, window;

void start_coder(uint8_t *stream) {
  list_histories();
  float odds = 4.54e-5F; // e^-REACH
  for (int k = 0; k <= 2 * REACH * STEPS; k++) {
    logistic[k] = (uint16_t)(ONE * odds / (1 + odds));
    odds *= 1.0317434F; // e^(1 / STEPS)
  }
  next = stream;
  for (int k = 0; k < 4 && !packing; k++) window = window << 8 | *next++;
}

uint8_t *finish_coder(void) {
  for (int k = 0; k < 4; k++, low <<= 8) *next++ = (uint8_t)(low >> 24);
  return next;
}

// Narrows the range to the bit's share of it.
static bool narrow(bool bit, int chance) {
  uint32_t middle = low + (uint32_t)((uint64_t)(high - low) * (uint32_t)chance >> POINT);
  if (!packing) bit = window <= middle;
  high = bit ? middle : high;
  low = bit ? low : middle + 1;
  for (; (low ^ high) >> 24 == 0; low <<= 8, high = high << 8 | 255) {
    if (packing) *next = (uint8_t)(low >> 24);
    window = window << 8 | *next++;
  }
  return bit;
}

bool code_bit(bool bit) {
  if (node >= SLOT) find_slots(CONTEXTS * node);
  uint8_t *history[CONTEXTS];
  weight *used[CONTEXTS];
  int sum = REACH * ONE + ONE / STEPS / 2;
  for (int k = 0; k < CONTEXTS; k++) {
    history[k] = slot_of[k] + node;
    used[k] = &weights_now[k][*history[k]];
    sum += used[k]->value;
  }
  if ((uint32_t)sum > 2 * REACH * ONE) sum = sum < 0 ? 0 : 2 * REACH * ONE;
  int chance = logistic[(uint32_t)sum / (ONE / STEPS)];
  bit = narrow(bit, chance);
  for (int k = 0; k < CONTEXTS; k++) {
    used[k]->value += ((bit * ONE - chance) * used[k]->rate + ONE / 2) >> POINT;
    used[k]->rate -= used[k]->rate > LAST_RATE;
    *history[k] = after[*history[k]][bit];
  }
  node += node + bit;
  return bit;
}

// Appends the lowest `count` bits of `number` to `start`.
static uint32_t code_bits(uint32_t start, uint32_t number, int count) {
  while (count--) start += start + code_bit(number >> count & 1);
  return start;
}

uint32_t code_byte(uint32_t byte) { return code_bits(0, byte, 8); }

uint32_t code_small(uint32_t number) {
  int count = 0;
  while (count < 15 && code_bit((number + 1) >> (count + 1))) count++;
  return code_bits(1, number + 1, count) - 1;
}
