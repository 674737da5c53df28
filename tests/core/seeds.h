// Which cases a random test tries. JIGGLE_SEEDS=17 or JIGGLE_SEEDS=10-19 picks some, to replay
// them.
#ifndef JG_TEST_SEEDS_H
#define JG_TEST_SEEDS_H

#include "support.h"

#define EACH_SEED(seed, few, all)                                                                  \
  for (int(seed) = first_seed(); (seed) <= last_seed(few, all); (seed)++)

static inline int first_seed(void) {
  const char *picked = getenv("JIGGLE_SEEDS");
  return picked ? (int)strtol(picked, NULL, 10) : 0;
}

static inline int last_seed(int few, int all) {
  const char *picked = getenv("JIGGLE_SEEDS");
  if (!picked) return case_count(few, all) - 1;
  const char *dash = strchr(picked, '-');
  return (int)strtol(dash ? dash + 1 : picked, NULL, 10);
}

#endif
