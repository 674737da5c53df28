#include "solids/shape.h"

#include "base/elementary.h"
#include "base/memory.h"

static int count_corners(const jg_part_plan *part) {
  if (part->circle.radius == 0) return jg_point_count(&part->region);
  return JG_CIRCLE_CORNERS * (1 + (part->bore > 0));
}

// ---- Rings ----

// Joins the corners from `first` up to the last, whose places are set.
static void close_ring(jg_solid_shape *shape, int first) {
  for (int k = first, end = shape->corner_count; k < end; k++) {
    jg_corner *corner = &shape->corners[k];
    corner->before = k > first ? k - 1 : end - 1;
    corner->after = k + 1 < end ? k + 1 : first;
    jg_vec edge = vec_sub(shape->corners[corner->after].place, corner->place);
    corner->length = vec_length(edge);
    corner->normal = vec_unit(vec_right(edge));
  }
}

static void add_ring(jg_solid_shape *shape, jg_polygon ring) {
  int first = shape->corner_count;
  for (int k = 0; k < ring.count; k++)
    shape->corners[shape->corner_count++].place = vec_sub(ring.vertices[k], shape->origin);
  close_ring(shape, first);
}

// Its corners stand as far outside the circle as the middles of its edges do inside. A `winding` of
// -1 makes a hole.
static void add_circle(jg_solid_shape *shape, jg_vec centre, double radius, int winding) {
  int first = shape->corner_count;
  double angle = 2 * JG_PI / JG_CIRCLE_CORNERS, out = 2 * radius / (1 + jg_direction(angle / 2).x);
  for (int k = 0; k < JG_CIRCLE_CORNERS; k++) {
    shape->corners[shape->corner_count++] = (jg_corner){
        vec_move(centre, jg_direction(winding * (k + 0.5) * angle), out), .round = true};
  }
  close_ring(shape, first);
}

// ---- Mass ----

// ∫ dA, ∫ x dA and ∫ |x|² dA, with x from some point, and the length of the boundary.
typedef struct integrals {
  double area;
  jg_vec first;
  double second, perimeter;
} integrals;

static integrals integrate(const jg_part_plan *part, jg_vec from) {
  double r = part->circle.radius, b = part->bore;
  if (r > 0) {
    jg_vec centre = vec_sub(vec(part->circle.x, part->circle.y), from);
    double area = JG_PI * (r - b) * (r + b);
    return (integrals){area, vec_scale(centre, area),
                       area * ((r * r + b * b) / 2 + vec_dot(centre, centre)), 2 * JG_PI * (r + b)};
  }
  // Each edge makes a triangle with that point, whose area has a sign.
  integrals sum = {0};
  for (int n = 0; n < part->region.ring_count; n++) {
    jg_polygon ring = jg_ring(&part->region, n);
    for (int k = 0; k < ring.count; k++) {
      jg_vec p = vec_sub(ring.vertices[k], from),
             q = vec_sub(ring.vertices[jg_next_in_ring(k, ring.count)], from);
      double area = vec_cross(p, q) / 2;
      sum.area += area;
      sum.first = vec_move(sum.first, vec_add(p, q), area / 3);
      sum.second += area * (vec_dot(p, p) + vec_dot(p, q) + vec_dot(q, q)) / 6;
      sum.perimeter += vec_length(vec_sub(q, p));
    }
  }
  return sum;
}

// Measuring from a point of the shape keeps the digits of one that lies far out.
jg_vec jg_centre_of_parts(const jg_part_plan *parts, int count) {
  jg_vec from = parts->circle.radius > 0 ? vec(parts->circle.x, parts->circle.y)
                                         : parts->region.points[0],
         moment = {0, 0};
  double mass = 0;
  for (const jg_part_plan *part = parts; part < parts + count; part++) {
    integrals it = integrate(part, from);
    mass += part->weight * it.area;
    moment = vec_move(moment, it.first, part->weight);
  }
  return vec_move(from, moment, 1 / mass);
}

static jg_shape_part add_part(jg_solid_shape *shape, const jg_part_plan *plan) {
  jg_shape_part part = {shape->corner_count, .radius = plan->circle.radius, .bore = plan->bore,
                        .weight = plan->weight};
  if (part.radius > 0) {
    part.centre = vec_sub(vec(plan->circle.x, plan->circle.y), shape->origin);
    add_circle(shape, part.centre, part.radius, 1);
    if (part.bore > 0) add_circle(shape, part.centre, part.bore, -1);
    shape->circle_count++;
  }
  for (int n = 0; n < plan->region.ring_count; n++) add_ring(shape, jg_ring(&plan->region, n));
  part.end = shape->corner_count;

  integrals it = integrate(plan, shape->origin);
  shape->area += part.weight * it.area;
  shape->moment += part.weight * it.second;
  shape->thickness = lesser(shape->thickness, 2 * it.area / it.perimeter);
  return part;
}

static double overall_thickness(const jg_part_plan *parts, int count, jg_vec origin) {
  double area = 0, perimeter = 0;
  for (const jg_part_plan *part = parts; part < parts + count; part++) {
    integrals it = integrate(part, origin);
    area += it.area;
    perimeter += it.perimeter;
  }
  return 2 * area / perimeter;
}

// A crumb among the parts, as a cut may leave, must not make the whole solid count as thin.
jg_solid_shape *jg_make_solid_shape(const jg_part_plan *parts, int count, jg_vec origin,
                                    jg_error *error) {
  int corners = 0;
  for (int k = 0; k < count; k++) corners += count_corners(&parts[k]);
  size_t bytes = sizeof(jg_solid_shape) + (size_t)corners * sizeof(jg_corner) +
                 (size_t)count * sizeof(jg_shape_part);
  jg_solid_shape *shape = jg_allocate(1, bytes, error);
  if (!shape) return NULL;
  shape->bytes = (int)bytes;
  shape->part_count = count;
  shape->origin = origin;
  shape->thickness = INFINITY;
  jg_shape_part *made = (jg_shape_part *)(shape->corners + corners);
  for (int k = 0; k < count; k++) made[k] = add_part(shape, &parts[k]);

  shape->thickness = greater(shape->thickness, overall_thickness(parts, count, origin) / 4);
  shape->convex = count == 1 && parts->region.ring_count == 1;
  for (const jg_corner *it = shape->corners; it < shape->corners + corners; it++) {
    shape->reach = greater(shape->reach, vec_length(it->place));
    shape->convex &= vec_cross(it->normal, shape->corners[it->after].normal) >= 0;
  }
  return shape;
}

void jg_weigh_solid(jg_solid *solid) {
  solid->mass = solid->def.density * solid->shape->area;
  solid->inertia = solid->def.density * solid->shape->moment;
  solid->inverse_mass = solid->def.pinned ? 0 : (float)(1 / solid->mass);
  solid->inverse_inertia =
      solid->def.pinned || solid->def.upright ? 0 : (float)(1 / solid->inertia);
}
