// How the exported functions talk to host.js. A function takes its arguments in the order that
// JS listed them and gives its results in turn, so JS need not know how a struct is laid out.
#ifndef JG_HOST_H
#define JG_HOST_H

#include "base/error.h"

#include <stddef.h>

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#define EXPORT(name) __attribute__((used, export_name(name)))
#else // only the linter sees this
#define IMPORT(name)
#define EXPORT(name)
#endif

// The next argument, or `otherwise` if it is undefined.
IMPORT("take") double jg_take(double otherwise);
// Whether the next argument is defined. If it is not, it is skipped.
IMPORT("has") bool jg_has_argument(void);
IMPORT("takeText") void jg_take_text(char *text, size_t size);
IMPORT("takeFloats") void jg_take_floats(float *floats);

IMPORT("give") void jg_give(double number);
IMPORT("giveText") void jg_give_text(const char *constant);           // NULL is null
IMPORT("giveWords") void jg_give_words(const void *words, int count); // copies 4 bytes each
// What is given between these two forms one array.
IMPORT("open") void jg_open_list(void);
IMPORT("close") void jg_close_list(void);

// Calls the function that JS gave with this call. What that returns is the arguments from then on.
IMPORT("callBack") void jg_call_back(uintptr_t a, int b, double c, uintptr_t d, uintptr_t e);

// The current call's error, which JS throws when the call returns.
extern jg_error jg_call_error;
#define ERROR (&jg_call_error)

static inline bool all_well(void) { return !jg_failed(ERROR); }

// Longer than every name, so that no text is cut down to a valid one.
typedef struct jg_name {
  char text[64];
} jg_name;

static inline const char *take_name(jg_name *name) {
  jg_take_text(name->text, sizeof name->text);
  return name->text;
}

// Refuses what an int cannot hold, and JG_AUTO, as lying outside `min` to `max`.
// Any other whole number is left for the core to judge.
int jg_take_int(const char *name, int min, int max);

// Gives a NULL-terminated list, or NULL, as one array.
void jg_give_names(const char *const *names);

jg_box jg_take_box(void);
void jg_give_box(jg_box box);

jg_vec jg_take_vec(void);
void jg_give_vec(jg_vec v);

// Takes a count and that many points, to follow the `used` that are there. Returns the count.
// Past the limit it refuses them as too many `what`, and no further argument can be taken.
int jg_take_points(jg_vec *points, const char *what, int used, int limit);

// `vertices` has room for JG_MAX_VERTICES.
jg_polygon jg_take_polygon(jg_vec *vertices);

#endif
