#include "dice.h"

#include "base/vec.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static const double ODD_NUMBERS[] = {
    0,    -0.0,  1,    -1,      0.5,      1e-3, 1e3,       1e-6,       1e6,        1e-12,  -1e-12,
    1e12, -1e12, 1e-9, 1e9,     1e-20,    1e20, FLT_MIN,   FLT_MAX,    1e-45,      5e-324, DBL_MAX,
    1e39, NAN,   10,   JG_AUTO, INFINITY, 1e30, -INFINITY, 0.49999999, -0.9999999,
};

static const int ODD_WHOLES[] = {0, -1, 1, 2, 7, 100, 1001, 65536, 1000001, INT32_MAX, JG_AUTO};

static const char *const ODD_NAMES[] = {
    NULL,       "",
    "%s%n%d",   "Gravity",
    "\xff\xfe", "a-name-that-is-a-good-deal-longer-than-any-message-has-room-to-quote-in-full",
};

int roll(dice *d, int sides) {
  if (d->left == 0) return 0;
  d->left--;
  return *d->bytes++ % sides;
}

bool roll_odd(dice *d) { return 255 - roll(d, 256) < d->wildness; }

// Coarse steps make equal coordinates, and so coincident particles, common.
double roll_number(dice *d, const char *label, double low, double high) {
  double number = roll_odd(d) ? ODD_NUMBERS[roll(d, COUNT_OF(ODD_NUMBERS))]
                              : low + (high - low) * roll(d, 33) / 32;
  if (d->tracing) (void)fprintf(stderr, " %s=%.17g", label, number);
  return number;
}

int roll_whole(dice *d, const char *label, int low, int high) {
  int number = 0;
  if (roll_odd(d)) {
    number = ODD_WHOLES[roll(d, COUNT_OF(ODD_WHOLES))];
  } else if (high - low < 256) {
    number = low + roll(d, high > low ? high - low + 1 : 1);
  } else {
    number = low + (int)((double)(high - low) * roll(d, 256) / 255);
  }
  if (d->tracing) (void)fprintf(stderr, " %s=%d", label, number);
  return number;
}

static const char *name_at(const void *table, size_t row_size, int row) {
  return *(const char *const *)(const void *)((const char *)table + row * row_size);
}

const char *roll_name(dice *d, const void *table, size_t row_size, int *row) {
  int count = 0;
  while (table && name_at(table, row_size, count)) count++;
  int found = roll_odd(d) || count == 0 ? -1 : roll(d, count);
  const char *name =
      found < 0 ? ODD_NAMES[roll(d, COUNT_OF(ODD_NAMES))] : name_at(table, row_size, found);
  if (d->tracing) (void)fprintf(stderr, " \"%s\"", name ? name : "(NULL)");
  if (row) *row = found;
  return name;
}

void *or_null(dice *d, const char *label, void *pointer) {
  if (!roll_odd(d) || roll(d, 4) > 0) return pointer;
  if (d->tracing) (void)fprintf(stderr, " %s=NULL", label);
  return NULL;
}

int roll_count(dice *d, int low, int high, int limit) {
  int count = roll_whole(d, "count", low, high);
  if (count <= high || count > limit) return count;
  if (d->tracing) (void)fprintf(stderr, " (cut to %d)", high);
  return high;
}

jg_vec roll_point(dice *d) {
  jg_vec at;
  ROLL_NUMBER(d, at.x, -2, 2);
  ROLL_NUMBER(d, at.y, -1, 3);
  return at;
}

jg_box roll_box(dice *d) {
  jg_box box;
  ROLL_NUMBER(d, box.xmin, -4, 0);
  ROLL_NUMBER(d, box.ymin, -2, 1);
  ROLL_NUMBER(d, box.xmax, 0, 4);
  ROLL_NUMBER(d, box.ymax, 1, 4);
  return box;
}

// Corners of an octagon, in order unless one strays.
jg_polygon roll_polygon(dice *d, jg_vec vertices[MOST_VERTICES]) {
  static const jg_vec OCTAGON[] = {{2, 1},   {1, 2},   {-1, 2}, {-2, 1},
                                   {-2, -1}, {-1, -2}, {1, -2}, {2, -1}};
  jg_vec centre = roll_point(d);
  double width = roll_number(d, "width", -1, 1);
  double height = roll_number(d, "height", 0.01, 1);
  int count = roll_count(d, 3, MOST_VERTICES, JG_MAX_VERTICES);
  jg_vec *first = vertices + (count > 0 && count < MOST_VERTICES ? MOST_VERTICES - count : 0);
  for (int i = 0; first + i < vertices + MOST_VERTICES; i++) {
    first[i] = vec_add(centre, vec(width * OCTAGON[i].x, height * OCTAGON[i].y));
    if (roll_odd(d)) first[i] = roll_point(d);
  }
  return (jg_polygon){OR_NULL(d, first), count};
}

jg_polyline roll_polyline(dice *d, jg_vec points[MOST_VERTICES]) {
  int count = roll_count(d, 2, 4, JG_MAX_POINTS);
  jg_vec *first = points + MOST_VERTICES - (count > 0 && count <= 4 ? count : 1);
  for (jg_vec *point = first; point < points + MOST_VERTICES; point++) *point = roll_point(d);
  return (jg_polyline){OR_NULL(d, first), count};
}

jg_shape roll_shape(dice *d, jg_vec vertices[MOST_VERTICES]) {
  jg_shape shape = {0};
  ROLL_WHOLE(d, shape.kind, JG_CIRCLE, JG_POLYGON);
  if (shape.kind == JG_BOX) shape.box = roll_box(d);
  if (shape.kind == JG_POLYGON) shape.polygon = roll_polygon(d, vertices);
  if (shape.kind == JG_CIRCLE) {
    jg_vec at = roll_point(d);
    shape.circle = (jg_circle){at.x, at.y, roll_number(d, "radius", 0, 2)};
  }
  return shape;
}

jg_surface roll_surface(dice *d) {
  int own = roll(d, 8);
  jg_surface surface = {own == 5 || own == 7, own >= 6};
  if (surface.has_friction) ROLL_NUMBER(d, surface.friction, 0, 2);
  if (surface.has_restitution) ROLL_NUMBER(d, surface.restitution, 0, 1);
  return surface;
}

jg_gravity_scale roll_gravity_scale(dice *d) {
  jg_gravity_scale scale = {roll(d, 8) == 7};
  if (scale.given) ROLL_NUMBER(d, scale.value, -2, 2);
  return scale;
}

int roll_holes(dice *d, jg_polygon outline, rolled_holes *holes) {
  const jg_vec *outer = outline.vertices;
  int count = outer && outline.count <= MOST_VERTICES ? outline.count : 0;
  int hole_count = count > 2 && roll(d, 2) ? roll_count(d, 1, MOST_ROLLED_HOLES, INT32_MAX) : 0;
  for (int h = 0; h < hole_count; h++) {
    double along = roll_number(d, "along", 0.2, 0.8);
    jg_vec middle = vec_move(outer[0], vec_sub(outer[count / 2 + 1], outer[0]), along);
    for (int k = 0; k < count; k++)
      holes->vertices[h][k] = vec_move(middle, vec_sub(outer[k], middle), 0.3);
    holes->list[h] = (jg_polygon){holes->vertices[h], count};
  }
  return hole_count;
}
