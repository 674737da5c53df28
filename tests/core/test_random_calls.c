// 100,000 seeded calls of the C API, valid and not. calls.c checks the promises after each.
#include "support.h"

#include "calls.h"

enum { CALLS = 100000, BYTES_PER_WORLD = 800 };

// SplitMix64
static uint8_t next_byte(uint64_t *state) {
  uint64_t z = *state += 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return (uint8_t)(z >> 56);
}

static void random_calls_keep_every_promise(void **state) {
  (void)state;
  call_tally tally = {0};
  for (uint64_t seed = 1; tally.calls < CALLS;) {
    uint8_t bytes[BYTES_PER_WORLD];
    for (int i = 0; i < BYTES_PER_WORLD; i++) bytes[i] = next_byte(&seed);
    play_calls(bytes, sizeof bytes, &tally);
  }
  // The calls must have got past the checks often enough, and have met every refusal.
  for (int kind = 0; CALL_KINDS[kind].name; kind++) {
    if (tally.accepted[kind] < 100)
      fail_msg("%s was accepted %ld times", CALL_KINDS[kind].name, tally.accepted[kind]);
  }
  for (int status = JG_OK; status <= JG_FORCE_FAILED; status++) {
    print_message("status %d: %d times\n", status, (int)tally.statuses[status]);
    assert_at_least(tally.statuses[status], 100);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(random_calls_keep_every_promise)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
