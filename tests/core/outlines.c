#include "outlines.h"

#include <stdlib.h>

static outline made;

static void begin_ring(outline *shape) {
  shape->rings[shape->ring_count++] = (jg_polygon){shape->points + shape->point_count, 0};
}

static outline *begin(void) {
  made.ring_count = made.point_count = 0;
  begin_ring(&made);
  return &made;
}

static void add(outline *shape, jg_vec point) {
  shape->points[shape->point_count++] = point;
  shape->rings[shape->ring_count - 1].count++;
}

// Leaves out the end.
static void add_arc(outline *shape, jg_vec centre, double radius, double from, double to,
                    int count) {
  for (int i = 0; i < count; i++) {
    add(shape, vec_move(centre, jg_direction(from + (to - from) * i / count), radius));
  }
}

static double between(uint64_t *seed, double low, double high) {
  return low + (high - low) * jg_random(seed);
}

outline *outline_through(const jg_vec *points, int count) {
  outline *shape = begin();
  for (int i = 0; i < count; i++) add(shape, points[i]);
  return shape;
}

outline *box_outline(double width, double height) {
  double x = width / 2, y = height / 2;
  return outline_through((jg_vec[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4);
}

outline *circle_outline(double radius, int count) {
  add_arc(begin(), vec(0, 0), radius, 0, 2 * JG_PI, count);
  return &made;
}

void add_round_hole(outline *shape, jg_vec centre, double radius, int count) {
  begin_ring(shape);
  add_arc(shape, centre, radius, 0, 2 * JG_PI, count);
}

outline *shaky_outline(int count, double shake, uint64_t *seed) {
  outline *shape = begin();
  for (int i = 0; i < count; i++) {
    double angle = 2 * JG_PI * i / count;
    double radius = 0.42 + 0.08 * sin(3 * angle) + between(seed, -shake, shake);
    add(shape, vec_scale(jg_direction(angle), radius));
  }
  return shape;
}

// The gap is off the middle, so that it lies within one column of cells.
outline *u_outline(double gap) {
  double left = 0.04 - gap / 2, right = 0.04 + gap / 2;
  jg_vec points[] = {{-0.5, -0.5},   {0.5, -0.5},   {0.5, 0.5},  {right, 0.5},
                     {right, -0.25}, {left, -0.25}, {left, 0.5}, {-0.5, 0.5}};
  return outline_through(points, 8);
}

static outline *star(int tips, double inner) {
  outline *shape = begin();
  for (int i = 0; i < 2 * tips; i++) {
    add(shape, vec_scale(jg_direction(JG_PI / 2 + JG_PI * i / tips), i % 2 ? inner : 0.5));
  }
  return shape;
}

static outline *crescent(void) {
  outline *shape = begin();
  add_arc(shape, vec(0, 0), 0.5, JG_PI / 3, 5 * JG_PI / 3, 40);
  add_arc(shape, vec(0.25, 0), sqrt(3) / 4, 3 * JG_PI / 2, JG_PI / 2, 30);
  return shape;
}

static outline *letter_s(void) {
  outline *shape = begin();
  for (int side = 1; side >= -1; side -= 2) {
    double half = side > 0 ? 0 : JG_PI;
    add_arc(shape, vec(0, 0.21 * side), 0.29, half + 0.3, half + 3 * JG_PI / 2, 30);
    add_arc(shape, vec(0, -0.21 * side), 0.13, half + JG_PI / 2, half - JG_PI + 0.3, 20);
  }
  return shape;
}

outline *name_outline(named_outline name) {
  switch (name) {
  case STAR: return star(5, 0.2);
  case LETTER_U: return u_outline(0.4);
  case CRESCENT: return crescent();
  case LETTER_S: return letter_s();
  default: add_round_hole(circle_outline(0.5, 48), vec(0, 0), 0.27, 32); return &made;
  }
}

// Its radius is never under 0.25, which leaves room for the holes.
static outline *blob(uint64_t *seed) {
  outline *shape = begin();
  int count = (int)between(seed, 12, 200), lobes = (int)between(seed, 2, 7);
  double depth = between(seed, 0, 0.1), shake = between(seed, 0, 0.3) / count;
  for (int i = 0; i < count; i++) {
    double angle = 2 * JG_PI * i / count;
    double radius = 0.4 + depth * sin(lobes * angle) + between(seed, -shake, shake);
    add(shape, vec_scale(jg_direction(angle), radius));
  }
  int holes = (int)between(seed, 0, MOST_HOLES + 1);
  for (int h = 0; h < holes; h++) {
    jg_vec centre = vec_scale(jg_direction(2.1 * h), holes > 1 ? 0.13 : 0);
    double radius = between(seed, 0.01, holes > 1 ? 0.1 : 0.23);
    add_round_hole(shape, centre, radius, (int)between(seed, 3, 24));
  }
  return shape;
}

static outline *bent_stroke(uint64_t *seed) {
  outline *shape = begin();
  double sweep = between(seed, 1.5, 6.2), inner = between(seed, 0.1, 0.4);
  add_arc(shape, vec(0, 0), 0.5, 0, sweep, 40);
  add(shape, vec_scale(jg_direction(sweep), 0.5));
  add_arc(shape, vec(0, 0), inner, sweep, 0, 30);
  return shape;
}

static outline *comb(uint64_t *seed) {
  outline *shape = outline_through((jg_vec[]){{0.5, -0.35}, {0.5, 0.2}}, 2);
  int gaps = (int)between(seed, 1, 5);
  for (int g = gaps; g > 0; g--) {
    double x = (double)g / (gaps + 1) - 0.5, half = between(seed, 0.002, 0.05);
    double foot = between(seed, -0.2, 0), top = between(seed, 0.1, 0.35);
    jg_vec gap[] = {{x + half, top}, {x + half, foot}, {x - half, foot}, {x - half, top}};
    for (int k = 0; k < 4; k++) add(shape, gap[k]);
  }
  add(shape, vec(-0.5, 0.2));
  add(shape, vec(-0.5, -0.35));
  return shape;
}

outline *random_outline(uint64_t *seed) {
  int kind = (int)between(seed, 0, 5);
  if (kind == 0) {
    int tips = (int)between(seed, 3, 9);
    star(tips, between(seed, 0.12, 0.4));
  } else if (kind == 1) {
    bent_stroke(seed);
  } else if (kind == 2) {
    comb(seed);
  } else {
    blob(seed);
  }
  return placed(&made, between(seed, 0, 2 * JG_PI), vec(0, 0));
}

outline *placed(outline *shape, double angle, jg_vec offset) {
  for (int i = 0; i < shape->point_count; i++) {
    jg_vec turned = angle ? vec_rotate(shape->points[i], jg_direction(angle)) : shape->points[i];
    shape->points[i] = vec_add(turned, offset);
  }
  return shape;
}

double outline_area(const outline *shape) {
  double area = 0;
  for (int r = 0; r < shape->ring_count; r++) {
    jg_polygon ring = shape->rings[r];
    double doubled = 0;
    for (int i = 0; i < ring.count; i++) {
      doubled += vec_cross(ring.vertices[i], ring.vertices[(i + 1) % ring.count]);
    }
    area += (r ? -0.5 : 0.5) * fabs(doubled);
  }
  return area;
}
