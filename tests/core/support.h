// What every C test includes.
#ifndef JG_SUPPORT_H
#define JG_SUPPORT_H

#include "jiggle.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// These print the value when they fail, and NaN always fails.
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
  check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_at_most(value, most) assert_between(value, -INFINITY, most)
#define assert_at_least(value, least) assert_between(value, least, INFINITY)

static inline void check_between(double value, double low, double high, const char *text,
                                 const char *file, int line) {
  if (value >= low && value <= high) return;
  print_error("%s is %.9g, not between %.9g and %.9g\n", text, value, low, high);
  _fail(file, line);
}

static inline void check_near(double value, double expected, double tolerance, const char *text,
                              const char *file, int line) {
  check_between(value, expected - tolerance, expected + tolerance, text, file, line);
}

// How many random cases a test tries: `few`, or `all` if JIGGLE_THOROUGH is set.
static inline int case_count(int few, int all) { return getenv("JIGGLE_THOROUGH") ? all : few; }

#endif
