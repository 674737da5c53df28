// Checks the parts that a caller gives, and makes a solid's shape of them.
#include "base/memory.h"
#include "geometry/shapes.h"
#include "solids/shape.h"
#include "world/solids.h"

#include <stdio.h>

// A vertex this near the line between its neighbours, as a share of the outline's size, is dropped.
static const double STRAIGHT = 1e-9;

// What messages call a part's shape, or one of its numbers. An only part goes unnumbered.
typedef struct part_name {
  char text[32];
} part_name;

static part_name name_in(int part, const char *what) {
  part_name name;
  (void)snprintf(name.text, sizeof name.text, part < 0 ? "%s" : "%s of part %d", what, part);
  return name;
}

static double count_points(const jg_solid_part *part) {
  double points = part->shape.kind == JG_BOX ? 4 : greater(part->shape.polygon.count, 0);
  for (int h = 0; part->holes && h < lesser(part->hole_count, JG_MAX_POINTS); h++)
    points += greater(part->holes[h].count, 0);
  return points;
}

// Before anything is allocated.
static bool check_size(jg_error *error, const jg_solids *solids, const jg_solid_def *def) {
  jg_check_limit(error, "parts in a solid", def->part_count, JG_MAX_PARTS);
  if (def->part_count < 1)
    jg_fail(error, JG_BAD_SHAPE, "a solid needs a box, a circle, an outline or parts");
  if (!jg_check_given(error, "parts", def->parts)) return false;
  double points = 0, on_circles = 0;
  for (const jg_solid_part *part = def->parts; part < def->parts + def->part_count; part++) {
    if (part->shape.kind == JG_CIRCLE) {
      on_circles += JG_CIRCLE_CORNERS * (1 + (part->bore > 0));
    } else {
      points += count_points(part);
    }
  }
  jg_check_limit(error, "points in a solid's outlines and holes", points, JG_MAX_POINTS);
  return jg_check_solid_limits(error, solids, 1, points + on_circles);
}

void jg_plan_circle(jg_part_plan *plan, const jg_solid_part *part, int index, jg_error *error) {
  part_name name = name_in(index, "circle"), bore = name_in(index, "bore");
  double radius = part->shape.circle.radius;
  jg_check_circle(error, name.text, &part->shape.circle);
  if (radius == 0) jg_fail(error, JG_BAD_SHAPE, "%s has zero area: its radius is 0", name.text);
  if (part->bore != 0) jg_check_positive(error, bore.text, part->bore);
  if (part->bore >= radius) {
    jg_fail(error, JG_BAD_SHAPE, "%s must be below the circle's radius, %.9g, not %.9g", bore.text,
            radius, part->bore);
  }
  if (part->hole_count) jg_fail(error, JG_BAD_SHAPE, "%s cannot have holes; use bore", name.text);
  plan->circle = part->shape.circle;
  plan->bore = part->bore;
}

static void plan_region(jg_part_plan *plan, const jg_solid_part *part, int index, jg_error *error) {
  bool is_box = part->shape.kind == JG_BOX;
  part_name name = name_in(index, is_box ? "box" : "outline");
  jg_box box = part->shape.box;
  if (is_box && jg_check_box(error, name.text, &box) &&
      (box.xmin == box.xmax || box.ymin == box.ymax)) {
    jg_fail(error, JG_BAD_SHAPE, "%s has zero area: it needs a width and a height", name.text);
  }
  double width = box.xmax - box.xmin, height = box.ymax - box.ymin;
  if (is_box && lesser(width, height) <= 2 * STRAIGHT * (width + height))
    jg_fail(error, JG_BAD_SHAPE, "%s is too thin for its length", name.text);
  if (part->bore != 0) jg_fail(error, JG_BAD_SHAPE, "%s cannot have a bore; use holes", name.text);
  const jg_vec corners[] = {
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  jg_polygon outline = is_box ? (jg_polygon){corners, 4} : part->shape.polygon;
  jg_region given;
  if (jg_make_region(&given, name.text, &outline, part->holes, part->hole_count, error) &&
      jg_allocate_region(&plan->region, jg_point_count(&given), error)) {
    for (int r = 0; r < given.ring_count; r++) {
      jg_polygon ring = jg_ring(&given, r);
      jg_box around = jg_box_of(ring.vertices, ring.count);
      double size = around.xmax - around.xmin + around.ymax - around.ymin;
      jg_add_simplified_ring(&plan->region, ring, STRAIGHT * size);
    }
    if (plan->region.ring_count < given.ring_count)
      jg_fail(error, JG_BAD_SHAPE, "%s, or a hole in it, is too thin for its length", name.text);
  }
  jg_free_region(&given);
}

static void plan_part(jg_part_plan *plan, const jg_solid_def *def, int k, jg_error *error) {
  const jg_solid_part *part = &def->parts[k];
  int index = def->part_count > 1 ? k : -1;
  if (part->density != 0) jg_check_positive(error, name_in(index, "density").text, part->density);
  if (!jg_check_whole(error, name_in(index, "kind").text, part->shape.kind, JG_CIRCLE, JG_POLYGON))
    return;
  plan->weight = part->density != 0 ? part->density / def->density : 1;
  (part->shape.kind == JG_CIRCLE ? jg_plan_circle : plan_region)(plan, part, index, error);
}

void jg_check_solid_shape(jg_error *error, const jg_solid_shape *shape, double density) {
  jg_check_positive(error, "a solid's thickness", shape->thickness);
  jg_check_solid_mass(error, shape, density);
  for (int k = 0; k < shape->corner_count; k++) {
    if (shape->corners[k].length > 0) continue;
    jg_fail(error, JG_BAD_SHAPE, "a part is too small for its distance from the solid's centre");
  }
}

jg_solid_shape *jg_shape_of_parts(const jg_solids *solids, const jg_solid_def *def,
                                  jg_error *error) {
  if (!check_size(error, solids, def)) return NULL;
  jg_part_plan *plans = jg_allocate((size_t)def->part_count, sizeof *plans, error);
  if (!plans) return NULL;
  for (int k = 0; k < def->part_count; k++) plan_part(&plans[k], def, k, error);
  jg_solid_shape *shape =
      jg_failed(error) ? NULL
                       : jg_make_solid_shape(plans, def->part_count,
                                             jg_centre_of_parts(plans, def->part_count), error);
  for (int k = 0; k < def->part_count; k++) jg_free_region(&plans[k].region);
  jg_release(plans);
  if (shape) jg_check_solid_shape(error, shape, def->density);
  return shape;
}
