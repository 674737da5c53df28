// The surface of a liquid: a contour of its drops (liquid_surface_contour.c), which is then fitted
// to the things that it wets (liquid_surface_shores.c).
#ifndef JG_LIQUID_SURFACE_H
#define JG_LIQUID_SURFACE_H

#include "base/memory.h"
#include "storage/liquids.h"

// An array that grows. Start it zeroed, and release its items.
typedef struct jg_list {
  void *items;
  int count, room;
} jg_list;

// Adds nothing if there is no memory for it.
void jg_append(jg_list *list, const void *item, size_t size, jg_error *error);

// A piece of a thing's edge, with the thing on its left. If it has a radius, it is a whole circle
// about `from`; a negative radius makes that a bore.
typedef struct jg_shore {
  jg_vec from, to;
  double radius;
  int owner; // the caller's own
} jg_shore;

typedef struct jg_shores {
  jg_list list; // of jg_shore
  int owner;    // of those that are added next
  jg_error *error;
} jg_shores;

void jg_add_shore(jg_shores *shores, jg_vec from, jg_vec to, double radius);

// A disc, or the two sides of a link.
void jg_add_capsule_shores(jg_shores *shores, jg_vec from, jg_vec to, double radius);

// Rings follow one another, with the liquid on their left.
typedef struct jg_surface_point {
  jg_vec at;
  int shore; // that it lies on, or -1 on the free surface
  bool ends_ring;
} jg_surface_point;

static inline int end_of_surface_ring(const jg_surface_point *points, int first) {
  while (!points[first].ends_ring) first++;
  return first + 1;
}

// Both give a list of jg_surface_point. `back` is the part of each drop's travel to add.
jg_list jg_contour_of_drops(const jg_liquids *liquids, int slot, double back, jg_error *error);
jg_list jg_trace_surface(const jg_liquids *liquids, int slot, double back, const jg_shores *shores);

#endif
