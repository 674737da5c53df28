// Plane geometry, one point at a time.
#ifndef JG_VEC_H
#define JG_VEC_H

#include "jiggle.h"

#include <math.h>

#define JG_PI 3.14159265358979323846

// fmin and fmax may treat signed zeros differently from one machine to the next; these do not.
static inline double lesser(double a, double b) { return b < a ? b : a; }
static inline double greater(double a, double b) { return a < b ? b : a; }
static inline double clamp(double x, double low, double high) {
  return lesser(greater(low, x), high); // NaN gives `low`
}

static inline jg_vec vec(double x, double y) { return (jg_vec){x, y}; }
static inline jg_vec vec_add(jg_vec a, jg_vec b) { return vec(a.x + b.x, a.y + b.y); }
static inline jg_vec vec_sub(jg_vec a, jg_vec b) { return vec(a.x - b.x, a.y - b.y); }
static inline jg_vec vec_scale(jg_vec a, double s) { return vec(a.x * s, a.y * s); }
static inline double vec_dot(jg_vec a, jg_vec b) { return a.x * b.x + a.y * b.y; }
static inline double vec_cross(jg_vec a, jg_vec b) { return a.x * b.y - a.y * b.x; }
static inline double vec_length(jg_vec a) { return sqrt(vec_dot(a, a)); }

// a + s b
static inline jg_vec vec_move(jg_vec a, jg_vec b, double s) { return vec_add(a, vec_scale(b, s)); }

// A quarter turn clockwise: the outward side of an edge on an anticlockwise outline.
static inline jg_vec vec_right(jg_vec a) { return vec(a.y, -a.x); }

// Turns `a` by the angle of the unit vector `turn`.
static inline jg_vec vec_rotate(jg_vec a, jg_vec turn) {
  return vec(turn.x * a.x - turn.y * a.y, turn.y * a.x + turn.x * a.y);
}

// The zero vector has no direction, so it gets (1, 0).
static inline jg_vec vec_unit(jg_vec a) {
  double length = vec_length(a);
  return length > 0 ? vec(a.x / length, a.y / length) : vec(1, 0);
}

// `a`, shortened if it is longer than `most`.
static inline jg_vec vec_limit(jg_vec a, double most) {
  double squared = vec_dot(a, a);
  return squared > most * most ? vec_scale(a, most / sqrt(squared)) : a;
}

// Positive if a, b, c run anticlockwise.
static inline double jg_signed_area(jg_vec a, jg_vec b, jg_vec c) {
  return vec_cross(vec_sub(b, a), vec_sub(c, a)) / 2;
}

// How far along the segment from `from` to `to` (0 to 1) its nearest point to `p` lies.
static inline double segment_fraction(jg_vec from, jg_vec to, jg_vec p) {
  jg_vec along = vec_sub(to, from);
  double squared = vec_dot(along, along);
  return squared > 0 ? clamp(vec_dot(vec_sub(p, from), along) / squared, 0, 1) : 0;
}

static inline jg_box box_around(jg_vec p) { return (jg_box){p.x, p.y, p.x, p.y}; }

static inline jg_box box_including(jg_box box, jg_vec p) {
  return (jg_box){lesser(box.xmin, p.x), lesser(box.ymin, p.y), greater(box.xmax, p.x),
                  greater(box.ymax, p.y)};
}

static inline jg_box box_widened(jg_box box, double by) {
  return (jg_box){box.xmin - by, box.ymin - by, box.xmax + by, box.ymax + by};
}

static inline jg_box box_union(jg_box a, jg_box b) {
  return box_including(box_including(a, vec(b.xmin, b.ymin)), vec(b.xmax, b.ymax));
}

static inline bool box_contains(jg_box outer, jg_box inner) {
  return outer.xmin <= inner.xmin && inner.xmax <= outer.xmax && outer.ymin <= inner.ymin &&
         inner.ymax <= outer.ymax;
}

// Touching counts.
static inline bool boxes_meet(jg_box a, jg_box b) {
  return a.xmin <= b.xmax && b.xmin <= a.xmax && a.ymin <= b.ymax && b.ymin <= a.ymax;
}

#endif
