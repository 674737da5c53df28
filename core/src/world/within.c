// The things that overlap a convex shape. As in jg_collide, those that merely touch it do not.
#include "base/memory.h"
#include "geometry/region.h"
#include "geometry/shapes.h"
#include "geometry/sort.h"
#include "world/liquids.h"
#include "world/panels.h"
#include "world/query_index.h"
#include "world/query_pieces.h"

#include <string.h>

typedef struct finder {
  jg_probe probe;
  jg_polygon core; // the shape is all within `radius` of it; a circle's is one point
  double radius;
  const jg_vec *normals; // of its edges; one of no length takes that of the one before
  jg_box core_box;
  jg_vec middle;
  double magnitude;
  panel panel;
  jg_error *error;

  int winding;   // round the middle, of the region so far
  bool overlaps; // the thing that is being tried

  jg_thing *found;
  int count, room;
} finder;

// ---- Pieces ----

static double rounding_at(const finder *f, jg_vec p, jg_vec q, double radius) {
  return JG_ROUNDING * (f->magnitude + magnitude_of(p) + magnitude_of(q) + radius);
}

static double distance_to_segment(jg_vec point, jg_vec p, jg_vec q) {
  return vec_length(vec_sub(point, vec_move(p, vec_sub(q, p), segment_fraction(p, q, point))));
}

// The widest gap between the shadows of the core and a segment, which is negative if they overlap.
// The box gives the axes that a core with no area lacks.
static double separation(const finder *f, jg_vec p, jg_vec q) {
  jg_box a = f->core_box, b = box_including(box_around(p), q);
  double widest =
      greater(greater(b.xmin - a.xmax, a.xmin - b.xmax), greater(b.ymin - a.ymax, a.ymin - b.ymax));
  jg_vec across = vec_unit(vec_right(vec_sub(q, p)));
  double least = INFINITY, most = -INFINITY;
  for (int k = 0; k < f->core.count; k++) {
    jg_vec to_p = vec_sub(p, f->core.vertices[k]), to_q = vec_sub(q, f->core.vertices[k]);
    widest = greater(widest, lesser(vec_dot(to_p, f->normals[k]), vec_dot(to_q, f->normals[k])));
    least = lesser(least, vec_dot(to_p, across));
    most = greater(most, vec_dot(to_p, across));
  }
  return greater(widest, greater(least, -most));
}

// Of two convex shapes that are apart, one is nearest at a vertex.
static double distance_to_core(const finder *f, jg_vec p, jg_vec q) {
  double least = INFINITY;
  for (int k = 0; k < f->core.count; k++) {
    jg_vec a = f->core.vertices[k], b = f->core.vertices[jg_next_in_ring(k, f->core.count)];
    least = lesser(least, lesser(distance_to_segment(p, a, b), distance_to_segment(q, a, b)));
    least = lesser(least, distance_to_segment(a, p, q));
  }
  return least;
}

static bool meets_capsule(const finder *f, jg_vec p, jg_vec q, double radius) {
  double reach = radius + f->radius - rounding_at(f, p, q, radius);
  if (!boxes_meet(f->core_box, box_widened(box_including(box_around(p), q), radius + f->radius)))
    return false;
  double gap = separation(f, p, q);
  return gap < reach && (gap <= 0 || distance_to_core(f, p, q) < reach);
}

static void try_capsule(jg_probe *probe, jg_vec from, jg_vec to, double radius) {
  finder *f = (finder *)probe;
  f->overlaps = f->overlaps || meets_capsule(f, from, to, radius);
}

// The shape must also reach out of the bore.
static void try_annulus(jg_probe *probe, jg_vec centre, double radius, double bore) {
  const finder *f = (finder *)probe;
  double furthest = 0;
  for (int k = 0; k < f->core.count; k++)
    furthest = greater(furthest, vec_length(vec_sub(f->core.vertices[k], centre)));
  if (bore == 0 || furthest + f->radius > bore + rounding_at(f, centre, centre, radius))
    try_capsule(probe, centre, centre, radius);
}

// If no edge of a region enters the shape, that is wholly inside it or wholly outside.
static void try_edge(jg_probe *probe, jg_vec from, jg_vec to) {
  finder *f = (finder *)probe;
  try_capsule(probe, from, to, 0);
  f->winding += jg_edge_winding(from, to, f->middle);
}

static void close_region(jg_probe *probe, int beyond) {
  finder *f = (finder *)probe;
  f->overlaps |= f->winding + beyond != 0;
  f->winding = 0;
}

static bool reaches(const jg_probe *probe, jg_box box) {
  const finder *f = (const finder *)probe;
  return !f->overlaps && boxes_meet(box_widened(f->core_box, f->radius), box);
}

// ---- Things ----

static void keep(finder *f, jg_thing thing) {
  if (f->count == f->room) {
    jg_thing *larger = jg_allocate(2 * (size_t)f->room + 16, sizeof *larger, f->error);
    if (!larger) return;
    if (f->count > 0) memcpy(larger, f->found, (size_t)f->count * sizeof *larger);
    jg_release(f->found);
    f->found = larger;
    f->room = 2 * f->room + 16;
  }
  show_thing(&f->panel, &thing);
  f->found[f->count++] = thing;
}

static void try_thing(void *context, jg_thing thing) {
  finder *f = context;
  f->overlaps = false;
  jg_probe_thing(f->panel.simulation, &thing, &f->probe);
  if (f->overlaps) keep(f, thing);
}

static void try_liquids(finder *f, const jg_liquids *liquids) {
  jg_box around = box_widened(f->core_box, f->radius);
  bool met[JG_MAX_LIQUIDS] = {0};
  EACH_DROP (drop, liquids) {
    const jg_held_liquid *liquid = &liquids->list[drop->liquid];
    double wet = JG_WET * liquid->def.spacing;
    if (met[drop->liquid] || !boxes_meet(around, box_widened(box_around(drop->position), wet)) ||
        !meets_capsule(f, drop->position, drop->position, wet))
      continue;
    met[drop->liquid] = true;
    keep(f, (jg_thing){JG_THING_LIQUID, .liquid = {liquid->generation}});
  }
}

static void find_all(finder *f, const jg_world *world) {
  bool walled = false;
  EACH_PANEL (p, world) {
    if (!jg_update_index(p.simulation, f->error)) return;
    f->panel = p;
    jg_search_box(p.simulation, box_widened(f->core_box, f->radius), try_thing, f);
    try_liquids(f, &p.simulation->liquids);
    if (walled || !p.simulation->options.has_bounds) continue;
    try_thing(f, (jg_thing){JG_THING_WALL});
    walled = f->overlaps;
  }
}

static void write_in_order(const finder *f, jg_thing *things) {
  jg_keyed *order = jg_allocate((size_t)f->count, sizeof *order, f->error);
  if (!order) return;
  for (int k = 0; k < f->count; k++) order[k] = (jg_keyed){rank_of(&f->found[k]), k};
  jg_sort_keyed(order, f->count);
  for (int k = 0; k < f->count; k++) things[k] = f->found[order[k].index];
  jg_release(order);
}

jg_status jg_world_within(const jg_world *world, const jg_shape *shape, jg_thing *things,
                          int capacity, int *count, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world)) return error->status;
  jg_vec corners[JG_MAX_VERTICES], normals[JG_MAX_VERTICES];
  finder f = {{reaches, try_capsule, try_annulus, try_edge, close_region},
              jg_outline_of("shape", shape, corners, error),
              .normals = normals,
              .error = error};
  if (!jg_check_given(error, "count", count)) return error->status;
  if (shape->kind == JG_CIRCLE) {
    corners[f.core.count++] = vec(shape->circle.x, shape->circle.y);
    f.radius = shape->circle.radius;
  }
  for (int k = 0; k < f.core.count; k++) {
    jg_vec edge = vec_sub(corners[jg_next_in_ring(k, f.core.count)], corners[k]);
    normals[k] = k > 0 && vec_length(edge) == 0 ? normals[k - 1] : vec_unit(vec_right(edge));
    f.middle = vec_move(f.middle, corners[k], 1.0 / f.core.count);
    f.magnitude = greater(f.magnitude, magnitude_of(corners[k]) + f.radius);
  }
  f.core_box = jg_box_of(corners, f.core.count);

  find_all(&f, world);
  if (things && f.count > 0 && capacity >= f.count) write_in_order(&f, things);
  jg_release(f.found);
  if (!jg_failed(error)) *count = f.count;
  return error->status;
}
