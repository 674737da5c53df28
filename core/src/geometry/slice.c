// Slices a region one slit at a time. A slit between two places on one ring splits that ring in
// two; a slit between two rings joins them into one; a loop that meets none makes a piece and a
// hole.
#include "base/memory.h"
#include "geometry/region.h"

static jg_vec point_on_edge(jg_polygon ring, int edge, double fraction) {
  jg_vec from = ring.vertices[edge], to = ring.vertices[jg_next_in_ring(edge, ring.count)];
  double length = vec_length(vec_sub(to, from));
  if (lesser(fraction, 1 - fraction) * length < 2 * JG_GRAZE) return fraction < 0.5 ? from : to;
  return vec_move(from, vec_sub(to, from), fraction);
}

bool jg_next_meeting(const jg_region *region, const jg_vec *inset, jg_polyline blade, double after,
                     bool enters, jg_meeting *found) {
  *found = (jg_meeting){.along_blade = INFINITY};
  for (int s = (int)greater(after, 0); s + 1 < blade.count && s < found->along_blade; s++) {
    for (int r = 0; r < region->ring_count; r++) {
      jg_polygon ring = jg_ring(region, r);
      const jg_vec *v = inset + region->starts[r];
      for (int i = 0; i < ring.count; i++) {
        jg_crossing crossing;
        if (!jg_find_crossing(blade.points[s], blade.points[s + 1], v[i],
                              v[jg_next_in_ring(i, ring.count)], &crossing)) {
          continue;
        }
        double along = s + crossing.along_segment;
        if (crossing.enters != enters || along <= after || along >= found->along_blade) continue;
        *found = (jg_meeting){along, r, i, crossing.along_edge,
                              point_on_edge(ring, i, crossing.along_edge)};
      }
    }
  }
  return found->along_blade < INFINITY;
}

// The segment of a path, other than its last, that a step on to `next` meets first, or -1. None is
// longer than `longest`, so those that start far away are passed over many at a time.
static int find_loop(const jg_vec *path, int count, jg_vec next, double longest, double rounding,
                     jg_vec *knot) {
  int found = -1;
  double first = 2;
  for (int k = 0; k + 2 < count; k++) {
    double clear = vec_length(vec_sub(path[k], next)) / longest - 2;
    if (clear > 0) {
      k += (int)lesser(clear, count);
      continue;
    }
    jg_crossing at = {1, segment_fraction(path[k], path[k + 1], next)};
    bool crosses = jg_find_crossing(path[count - 1], next, path[k], path[k + 1], &at);
    jg_vec point = vec_move(path[k], vec_sub(path[k + 1], path[k]), at.along_edge);
    if (at.along_segment >= first || (!crosses && vec_length(vec_sub(point, next)) > rounding))
      continue;
    first = at.along_segment;
    found = k;
    *knot = point;
  }
  return found;
}

int jg_each_stroke(jg_polyline blade, jg_box box, jg_stroke_function *cut, void *context,
                   jg_error *error) {
  jg_vec *path = jg_allocate(blade.count, 3 * sizeof *path, error), knot;
  if (!path) return 0;
  int count = 0, sum = 0;
  double rounding = 1e-6 * (box.xmax - box.xmin), longest = rounding;
  for (const jg_vec *next = blade.points; next < blade.points + blade.count; next++) {
    // Where it goes back the way that it came, it has cut what it can, and that stretch is dropped.
    while (count > 1) {
      jg_vec in = vec_sub(path[count - 1], path[count - 2]), out = vec_sub(*next, path[count - 1]);
      if (vec_dot(in, out) >= 0 || fabs(vec_cross(vec_unit(in), out)) > rounding) break;
      sum += cut(context, (jg_polyline){path, count}, count, error);
      count--;
    }
    if (count) longest = greater(longest, vec_length(vec_sub(*next, path[count - 1])) + rounding);
    while (count && boxes_meet(box, box_including(box_around(path[count - 1]), *next))) {
      int k = find_loop(path, count, *next, longest, rounding, &knot);
      if (k < 0) break;
      int lap = count - k;
      jg_vec *loop = path + count;
      for (int i = 0; i <= 2 * lap; i++) loop[i] = i % lap ? path[k + i % lap] : knot;
      sum += cut(context, (jg_polyline){loop, 2 * lap + 1}, lap, error);
      path[k + 1] = knot;
      count = k + 2;
    }
    path[count++] = *next;
  }
  sum += cut(context, (jg_polyline){path, count}, count, error);
  jg_release(path);
  return sum;
}

// Follows a ring from one meeting round to another, or all the way round to the same.
static void add_arc(jg_region *sliced, const jg_region *region, jg_meeting from, jg_meeting to) {
  jg_polygon ring = jg_ring(region, from.ring);
  int steps = (to.edge - from.edge + ring.count) % ring.count;
  bool ahead = to.along_edge == from.along_edge ? to.along_blade > from.along_blade
                                                : to.along_edge > from.along_edge;
  if (steps == 0 && !ahead) steps = ring.count;
  for (int k = 1; k <= steps; k++)
    jg_add_point(sliced, ring.vertices[(from.edge + k) % ring.count]);
}

static void add_ring(jg_region *region, jg_polygon ring) {
  for (int i = 0; i < ring.count; i++) jg_add_point(region, ring.vertices[i]);
  jg_close_ring(region);
}

void jg_slit_region(jg_region *sliced, const jg_region *region, jg_meeting in, jg_meeting out,
                    jg_polyline between) {
  bool splits = in.ring == out.ring;
  for (int side = 0; side < 2; side++) {
    jg_meeting from = side ? out : in, to = side ? in : out;
    jg_add_point(sliced, from.point);
    for (int k = 0; k < between.count; k++)
      jg_add_point(sliced, between.points[side ? between.count - 1 - k : k]);
    jg_add_point(sliced, to.point);
    if (to.ring >= 0) add_arc(sliced, region, to, splits ? from : to);
    if (splits || side) jg_close_ring(sliced);
  }
  for (int r = 0; r < region->ring_count; r++) {
    if (r != in.ring && r != out.ring) add_ring(sliced, jg_ring(region, r));
  }
}

// The smallest outline that is round a hole and larger than it.
static int outline_of(const jg_region *region, int hole) {
  const jg_vec *v = jg_ring(region, hole).vertices;
  jg_vec edge = vec_sub(v[1], v[0]);
  jg_vec flesh = vec_move(vec_move(v[0], edge, 0.5), vec_right(edge), -1e-6);
  int found = -1;
  double least = INFINITY;
  for (int r = 0; r < region->ring_count; r++) {
    double area = jg_ring_area(jg_ring(region, r));
    if (area <= 0 || area >= least || !jg_ring_winding(jg_ring(region, r), flesh)) continue;
    least = area;
    found = r;
  }
  return found;
}

void jg_copy_piece(jg_region *piece, const jg_region *region, int outline) {
  jg_add_simplified_ring(piece, jg_ring(region, outline), JG_STRAIGHT);
  for (int r = 0; r < region->ring_count; r++) {
    jg_polygon ring = jg_ring(region, r);
    if (jg_ring_area(ring) < 0 && outline_of(region, r) == outline) {
      jg_add_simplified_ring(piece, ring, JG_STRAIGHT);
    }
  }
}

// Of the two rings that a slit has just made from one: a hole stays a hole, and the rest are
// pieces.
static bool leaves_crumb(const jg_region *sliced, const jg_region *region, int ring, double least) {
  if (sliced->ring_count == region->ring_count) return true;
  int holes = 0;
  for (int r = 0; r < 2; r++) {
    double area = jg_ring_area(jg_ring(sliced, r));
    holes += area < 0;
    if (area >= 0 && area < least) return true;
  }
  return holes != (jg_ring_area(jg_ring(region, ring)) < 0);
}

typedef struct slicer {
  jg_region *region;
  double least_area;
} slicer;

static int slice_along(void *context, jg_polyline blade, int lap, jg_error *error) {
  const slicer *it = context;
  jg_region *region = it->region;
  int slits = 0;
  jg_meeting in, out = {.along_blade = -1};
  for (bool more = true; more;) {
    int points = jg_point_count(region);
    jg_region sliced, inset = *region;
    inset.points = jg_allocate(points, sizeof(jg_vec), error);
    more = jg_allocate_region(&sliced, points + 2 * blade.count + 4, error);
    if (more) jg_inset(region, JG_GRAZE, inset.points);
    bool meets = more && jg_next_meeting(region, inset.points, blade, out.along_blade, true, &in);
    bool punches =
        more && !meets && out.along_blade < 0 && lap < blade.count &&
        fabs(jg_ring_area((jg_polygon){blade.points, lap})) > it->least_area + JG_GRAZE &&
        jg_winding_number(&inset, blade.points[0]);
    more = meets && in.along_blade < lap &&
           jg_next_meeting(region, inset.points, blade, in.along_blade, false, &out);
    // A neck that is thinner than a graze is left before it is entered, so that way in leads
    // nowhere.
    jg_meeting later;
    while (more && jg_next_meeting(region, inset.points, blade, in.along_blade, true, &later) &&
           later.along_blade < out.along_blade)
      in = later;
    if (punches) {
      in = out = (jg_meeting){0, -1, .point = blade.points[0]};
      out.along_blade = lap;
    }
    if (more || punches) {
      int first = (int)in.along_blade + 1;
      jg_slit_region(&sliced, region, in, out,
                     (jg_polyline){blade.points + first, (int)ceil(out.along_blade) - first});
      if (punches || in.ring != out.ring ||
          !leaves_crumb(&sliced, region, in.ring, it->least_area)) {
        jg_region whole = *region;
        *region = sliced;
        sliced = whole;
        slits++;
      }
    }
    jg_free_region(&sliced);
    jg_release(inset.points);
  }
  return slits;
}

int jg_slice_region(jg_region *region, jg_polyline blade, double least_area, jg_error *error) {
  if (jg_failed(error)) return 0;
  return jg_each_stroke(blade, jg_box_of(region->points, jg_point_count(region)), slice_along,
                        &(slicer){region, least_area}, error);
}
