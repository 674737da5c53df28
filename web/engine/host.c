#include "host.h"

#include <math.h>
#include <stdarg.h>

jg_error jg_call_error;

// The status of the call that has just returned. Asking clears it, but not its message.
EXPORT("failure") jg_status jg_js_failure(void) {
  jg_status status = jg_call_error.status;
  jg_call_error.status = JG_OK;
  return status;
}

EXPORT("message") const char *jg_js_message(void) { return jg_call_error.message; }

IMPORT("format") int jg_format(char *text, size_t size, const char *format, va_list values);

#ifdef __wasm__
// JS can print numbers already, and the C library's printf would add kilobytes to the download.
int vsnprintf(char *text, size_t size, const char *format, va_list values) {
  return jg_format(text, size, format, values);
}
#endif

int jg_take_int(const char *name, int min, int max) {
  double value = jg_take(0);
  if (fabs(value) <= INT32_MAX && value == floor(value)) return (int)value;
  jg_check_whole(ERROR, name, value, min, max);
  return 0;
}

void jg_give_names(const char *const *names) {
  jg_open_list();
  while (names && *names) jg_give_text(*names++);
  jg_close_list();
}

jg_box jg_take_box(void) {
  jg_box box;
  box.xmin = jg_take(0);
  box.ymin = jg_take(0);
  box.xmax = jg_take(0);
  box.ymax = jg_take(0);
  return box;
}

void jg_give_box(jg_box box) {
  jg_open_list();
  jg_give(box.xmin);
  jg_give(box.ymin);
  jg_give(box.xmax);
  jg_give(box.ymax);
  jg_close_list();
}

jg_vec jg_take_vec(void) {
  double x = jg_take(0);
  return (jg_vec){x, jg_take(0)};
}

void jg_give_vec(jg_vec v) {
  jg_open_list();
  jg_give(v.x + 0.0); // adding zero turns -0 into 0
  jg_give(v.y + 0.0);
  jg_close_list();
}

int jg_take_points(jg_vec *points, const char *what, int used, int limit) {
  double count = jg_take(0);
  if (!jg_check_limit(ERROR, what, used + count, limit)) return 0;
  for (int i = 0; i < count; i++) points[used + i] = jg_take_vec();
  return (int)count;
}

jg_polygon jg_take_polygon(jg_vec *vertices) {
  return (jg_polygon){vertices,
                      jg_take_points(vertices, "vertices in a polygon", 0, JG_MAX_VERTICES)};
}
