// Errors are sticky: the first failure is kept, and later checks and builders do nothing.
// So a function lists its checks one after another and looks at the outcome once.
#ifndef JG_ERROR_H
#define JG_ERROR_H

#include "jiggle.h"

#include <stddef.h>

// Opens a public call: clears the caller's error, or lends a spare if the caller passed NULL.
#define JG_BEGIN(error)                                                                            \
  jg_error spare_error;                                                                            \
  (error) = jg_error_clear((error) ? (error) : &spare_error)

jg_error *jg_error_clear(jg_error *error);

static inline bool jg_failed(const jg_error *error) { return error->status != JG_OK; }

// Records a printf-style message unless one is there already. Returns the status in force.
jg_status jg_fail(jg_error *error, jg_status status, const char *format, ...);

// Each check returns whether all is still well.
bool jg_check_given(jg_error *error, const char *name, const void *pointer);
bool jg_check_range(jg_error *error, const char *name, double value, double min, double max);
bool jg_check_whole(jg_error *error, const char *name, double value, int min, int max);
bool jg_check_signed(jg_error *error, const char *name, double value);   // ±JG_MAX_MAGNITUDE
bool jg_check_positive(jg_error *error, const char *name, double value); // a mass or a size
bool jg_check_amount(jg_error *error, const char *name, double value);   // 0 to the largest float
bool jg_check_limit(jg_error *error, const char *what, double wanted, int limit);

// The index of `word` in a NULL-terminated list. If it is not there: -1, and an error that
// says "unknown <what> "<word>"; use one of a, b, c".
int jg_find_name(jg_error *error, const char *what, const char *word, const char *const *names);

#endif
