// Turns bytes, from a seeded generator or from libFuzzer, into arguments: mostly ordinary ones,
// and now and then one that is extreme or wrong.
#ifndef JG_DICE_H
#define JG_DICE_H

#include "jiggle.h"

#include <stddef.h>

typedef struct dice {
  const uint8_t *bytes;
  size_t left;  // once none are left, every roll is 0
  int wildness; // how many arguments in 256 are odd
  bool tracing; // prints each argument
} dice;

// From 0 to sides - 1; at most 256 sides.
int roll(dice *d, int sides);

// Whether the next argument should be odd.
bool roll_odd(dice *d);

double roll_number(dice *d, const char *label, double low, double high);
int roll_whole(dice *d, const char *label, int low, int high);

// A count may be negative or past `limit`, but never overstates an array of `high` items.
int roll_count(dice *d, int low, int high, int limit);

enum { MOST_VERTICES = 8 };

jg_vec roll_point(dice *d);
jg_box roll_box(dice *d);
jg_polygon roll_polygon(dice *d, jg_vec vertices[MOST_VERTICES]);
jg_polyline roll_polyline(dice *d, jg_vec points[MOST_VERTICES]);
jg_shape roll_shape(dice *d, jg_vec vertices[MOST_VERTICES]);

// Mostly zeroed, which is the default.
jg_surface roll_surface(dice *d);
jg_gravity_scale roll_gravity_scale(dice *d);

// Each is the outline made smaller, which may or may not fit. Returns how many it says there are.
enum { MOST_ROLLED_HOLES = 2 };
typedef struct rolled_holes {
  jg_polygon list[MOST_ROLLED_HOLES];
  jg_vec vertices[MOST_ROLLED_HOLES][MOST_VERTICES];
} rolled_holes;
int roll_holes(dice *d, jg_polygon outline, rolled_holes *holes);

// One of a table's names, or a name that is none. Each row starts with its name, and the last is
// zeroed. `row`, unless NULL, is given the row's index, or -1.
const char *roll_name(dice *d, const void *table, size_t row_size, int *row);

// `pointer`, or now and then NULL.
void *or_null(dice *d, const char *label, void *pointer);

#define ROLL_NUMBER(d, field, low, high) ((field) = roll_number(d, #field, low, high))
#define ROLL_WHOLE(d, field, low, high) ((field) = roll_whole(d, #field, low, high))
#define OR_NULL(d, pointer) or_null(d, #pointer, pointer)
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

#endif
