#include "geometry/shapes.h"

#include "base/vec.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

// A dent this shallow, as a share of the polygon's size, is a straight edge whose vertices were
// rounded, perhaps to single precision.
#define FORGIVEN_DENT 1e-6

typedef struct tolerance {
  double rounding, dent; // in metres
} tolerance;

// Checks one number of a shape, and names it only if it is at fault.
static bool check_part(jg_error *error, const char *name, const char *part, double value,
                       double min) {
  if (value >= min && value <= JG_MAX_MAGNITUDE) return !jg_failed(error);
  char label[96];
  (void)snprintf(label, sizeof label, "%s %s", name, part);
  return jg_check_range(error, label, value, min, JG_MAX_MAGNITUDE);
}

static bool check_coordinate(jg_error *error, const char *name, const char *part, double value) {
  return check_part(error, name, part, value, -JG_MAX_MAGNITUDE);
}

bool jg_check_box(jg_error *error, const char *name, const jg_box *box) {
  if (!jg_check_given(error, name, box)) return false;
  check_coordinate(error, name, "xmin", box->xmin);
  check_coordinate(error, name, "ymin", box->ymin);
  check_coordinate(error, name, "xmax", box->xmax);
  check_coordinate(error, name, "ymax", box->ymax);
  if (box->xmin > box->xmax || box->ymin > box->ymax) {
    char axis = box->xmin > box->xmax ? 'x' : 'y';
    jg_fail(error, JG_BAD_SHAPE,
            "%s is inside out: %cmin is above %cmax; the order is xmin, ymin, xmax, ymax", name,
            axis, axis);
  }
  return !jg_failed(error);
}

bool jg_check_circle(jg_error *error, const char *name, const jg_circle *circle) {
  check_coordinate(error, name, "x", circle->x);
  check_coordinate(error, name, "y", circle->y);
  if (circle->radius < 0) {
    jg_fail(error, JG_BAD_VALUE, "%s has a negative radius, %.9g; it must be 0 or more", name,
            circle->radius);
  }
  return check_part(error, name, "radius", circle->radius, 0);
}

static bool check_vertices(jg_error *error, const char *name, const jg_polygon *polygon) {
  if (!jg_check_given(error, name, polygon)) return false;
  if (polygon->count < 3) {
    jg_fail(error, JG_BAD_SHAPE, "%s has zero area: it needs at least 3 vertices, not %d", name,
            polygon->count);
  }
  jg_check_limit(error, "polygon vertices", polygon->count, JG_MAX_VERTICES);
  if (!jg_check_given(error, "vertices", polygon->vertices)) return false;
  for (int i = 0; i < polygon->count; i++) {
    jg_vec v = polygon->vertices[i];
    if (fabs(v.x) <= JG_MAX_MAGNITUDE && fabs(v.y) <= JG_MAX_MAGNITUDE) continue;
    char part[24];
    (void)snprintf(part, sizeof part, "vertex %d", i);
    return check_coordinate(error, name, part, v.x) && check_coordinate(error, name, part, v.y);
  }
  return true;
}

double jg_rounding_near(jg_polygon polygon) {
  double magnitude = 0;
  for (int i = 0; i < polygon.count; i++) {
    magnitude = greater(magnitude, fabs(polygon.vertices[i].x) + fabs(polygon.vertices[i].y));
  }
  return 4 * DBL_EPSILON * magnitude;
}

// Twice the signed area of a triangle: positive if the path a, b, c turns left.
static double turn(jg_vec a, jg_vec b, jg_vec c) { return vec_cross(vec_sub(b, a), vec_sub(c, a)); }

static double distance_to_segment(jg_vec p, jg_vec from, jg_vec to) {
  return vec_length(vec_move(vec_sub(from, p), vec_sub(to, from), segment_fraction(from, to, p)));
}

// Whether the outline would be the same going straight from a to c.
static bool is_needless(jg_vec a, jg_vec b, jg_vec c, tolerance within) {
  return distance_to_segment(b, a, c) <= (turn(a, b, c) > 0 ? within.rounding : within.dent);
}

// Copies the vertices that are real corners, and returns how many there are.
static int keep_corners(jg_polygon polygon, bool backwards, tolerance within, jg_vec *kept) {
  int end = 0;
  for (int i = 0; i < polygon.count; i++) {
    jg_vec next = polygon.vertices[backwards ? polygon.count - 1 - i : i];
    while (end >= 2 && is_needless(kept[end - 2], kept[end - 1], next, within)) end--;
    kept[end++] = next;
  }
  int first = 0;
  while (end - first >= 3) { // where the ring closes
    if (is_needless(kept[end - 2], kept[end - 1], kept[first], within)) {
      end--;
    } else if (is_needless(kept[end - 1], kept[first], kept[first + 1], within)) {
      first++;
    } else {
      break;
    }
  }
  memmove(kept, kept + first, (size_t)(end - first) * sizeof *kept);
  return end - first;
}

// Left turns are not enough: a pentagram has only those, but goes round twice.
static bool is_convex(const jg_vec *v, int count) {
  int laps = 0;
  for (int i = 0; i < count; i++) {
    jg_vec a = v[i];
    jg_vec b = v[(i + 1) % count];
    jg_vec c = v[(i + 2) % count];
    if (turn(a, b, c) <= 0) return false;
    laps += b.y <= a.y && c.y > b.y;
  }
  return laps == 1;
}

static bool straddles(jg_vec from, jg_vec to, jg_vec p, jg_vec q) {
  return turn(from, to, p) * turn(from, to, q) < 0;
}

// Whether some edge crosses another, or runs into a vertex that is not one of its own.
static bool crosses_itself(const jg_vec *v, int count, double rounding) {
  for (int i = 0; i < count; i++) {
    jg_vec a = v[i];
    jg_vec b = v[(i + 1) % count];
    for (int j = i + 2; j < i + count; j++) {
      jg_vec p = v[j % count];
      jg_vec q = v[(j + 1) % count];
      if (straddles(a, b, p, q) && straddles(p, q, a, b)) return true;
      if (distance_to_segment(p, a, b) <= rounding) return true;
    }
  }
  return false;
}

int jg_clean_polygon(const char *name, const jg_polygon *polygon, jg_vec *clean, jg_error *error) {
  if (!check_vertices(error, name, polygon)) return 0;
  const jg_vec *v = polygon->vertices;
  double size = 0;
  double area = 0;          // both doubled
  double unsigned_area = 0; // a bow tie's halves cancel in `area`, but not here
  for (int i = 1; i < polygon->count; i++) {
    double slice = turn(v[0], v[i - 1], v[i]);
    area += slice;
    unsigned_area += fabs(slice);
    size = greater(size, vec_length(vec_sub(v[i], v[0])));
  }
  double rounding = jg_rounding_near(*polygon);
  tolerance within = {rounding, rounding + FORGIVEN_DENT * size};
  int count = keep_corners(*polygon, area < 0, within, clean);

  if (count < 3 || unsigned_area <= rounding * size * polygon->count) {
    jg_fail(error, JG_BAD_SHAPE, "%s has zero area: its outline encloses nothing", name);
  } else if (is_convex(clean, count)) {
    return count;
  } else if (crosses_itself(clean, count, rounding)) {
    jg_fail(error, JG_BAD_SHAPE,
            "%s is self-crossing; list its vertices in order round the outline", name);
  } else {
    jg_fail(error, JG_BAD_SHAPE, "%s is concave; split it into convex polygons", name);
  }
  return 0;
}

jg_polygon jg_outline_of(const char *name, const jg_shape *shape, jg_vec *corners,
                         jg_error *error) {
  jg_polygon outline = {corners, 0};
  if (!jg_check_given(error, name, shape)) return outline;
  if (shape->kind == JG_CIRCLE) {
    jg_check_circle(error, name, &shape->circle);
  } else if (shape->kind == JG_POLYGON) {
    outline.count = jg_clean_polygon(name, &shape->polygon, corners, error);
  } else if (shape->kind != JG_BOX) {
    jg_fail(error, JG_BAD_VALUE, "%s must be a JG_CIRCLE, JG_BOX or JG_POLYGON", name);
  } else if (jg_check_box(error, name, &shape->box)) {
    jg_box box = shape->box;
    corners[outline.count++] = vec(box.xmin, box.ymin);
    corners[outline.count++] = vec(box.xmax, box.ymin);
    corners[outline.count++] = vec(box.xmax, box.ymax);
    corners[outline.count++] = vec(box.xmin, box.ymax);
  }
  return outline;
}
