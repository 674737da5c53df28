#include "base/error.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *jg_status_message(jg_status status) {
  switch (status) {
  case JG_OK: return "no error";
  case JG_BAD_VALUE: return "a value is missing or out of range";
  case JG_BAD_NAME: return "a name is unknown";
  case JG_BAD_SHAPE: return "a shape cannot be used";
  case JG_UNSUPPORTED: return "the solver cannot run that";
  case JG_OVER_LIMIT: return "a limit would be passed";
  case JG_NO_MEMORY: return "out of memory";
  case JG_FORCE_FAILED: return "a force function failed";
  case JG_BAD_FORMAT: return "a saved world is not in the format";
  }
  return "unknown status";
}

jg_error *jg_error_clear(jg_error *error) {
  error->status = JG_OK;
  error->message[0] = '\0';
  return error;
}

jg_status jg_fail(jg_error *error, jg_status status, const char *format, ...) {
  if (jg_failed(error)) return error->status;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  error->status = status;
  return status;
}

bool jg_check_given(jg_error *error, const char *name, const void *pointer) {
  if (!pointer) jg_fail(error, JG_BAD_VALUE, "%s must not be NULL", name);
  return !jg_failed(error);
}

bool jg_check_range(jg_error *error, const char *name, double value, double min, double max) {
  if (!(value >= min && value <= max)) {
    jg_fail(error, JG_BAD_VALUE, "%s must be a number from %g to %g, not %.9g", name, min, max,
            value);
  }
  return !jg_failed(error);
}

bool jg_check_whole(jg_error *error, const char *name, double value, int min, int max) {
  if (!(value >= min && value <= max && value == floor(value))) {
    jg_fail(error, JG_BAD_VALUE, "%s must be a whole number from %d to %d, not %.10g", name, min,
            max, value);
  }
  return !jg_failed(error);
}

bool jg_check_signed(jg_error *error, const char *name, double value) {
  return jg_check_range(error, name, value, -JG_MAX_MAGNITUDE, JG_MAX_MAGNITUDE);
}

bool jg_check_positive(jg_error *error, const char *name, double value) {
  return jg_check_range(error, name, value, JG_MIN_MAGNITUDE, JG_MAX_MAGNITUDE);
}

bool jg_check_amount(jg_error *error, const char *name, double value) {
  return jg_check_range(error, name, value, 0, FLT_MAX);
}

bool jg_check_limit(jg_error *error, const char *what, double wanted, int limit) {
  if (wanted > limit) {
    jg_fail(error, JG_OVER_LIMIT, "too many %s: %.15g is past the limit of %d", what, wanted,
            limit);
  }
  return !jg_failed(error);
}

int jg_find_name(jg_error *error, const char *what, const char *word, const char *const *names) {
  if (!jg_check_given(error, what, word)) return -1;
  for (int i = 0; names[i]; i++) {
    if (strcmp(names[i], word) == 0) return i;
  }
  jg_fail(error, JG_BAD_NAME, "unknown %s \"%.40s\"; %s", what, word,
          names[0] ? "use one of " : "there are none");
  for (int i = 0; names[i]; i++) {
    size_t used = strlen(error->message);
    (void)snprintf(error->message + used, sizeof error->message - used, "%s%s", i ? ", " : "",
                   names[i]);
  }
  return -1;
}
