// Slices a region one slit at a time. A slit between two places on one ring splits that ring in
// two; a slit between two rings joins them into one.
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

// Writes the blade's path between two meetings, without any loops that it makes.
static int trace_slit(jg_polyline blade, jg_meeting in, jg_meeting out, jg_vec *slit) {
  int count = 0, last = (int)ceil(out.along_blade);
  slit[count++] = in.point;
  for (int s = (int)in.along_blade + 1; s <= last; s++) {
    jg_vec next = s < last ? blade.points[s] : out.point;
    for (int k = 0; k + 2 < count; k++) {
      jg_crossing loop;
      if (!jg_find_crossing(slit[k], slit[k + 1], slit[count - 1], next, &loop)) continue;
      slit[k + 1] = vec_move(slit[k], vec_sub(slit[k + 1], slit[k]), loop.along_segment);
      count = k + 2;
    }
    slit[count++] = next;
  }
  return count;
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

static void splice(jg_region *sliced, const jg_region *region, jg_meeting in, jg_meeting out,
                   const jg_vec *slit, int count) {
  bool splits = in.ring == out.ring;
  for (int k = 0; k < count; k++) jg_add_point(sliced, slit[k]);
  add_arc(sliced, region, out, splits ? in : out);
  if (splits) jg_close_ring(sliced);
  for (int k = count - 1; k >= 0; k--) jg_add_point(sliced, slit[k]);
  add_arc(sliced, region, in, splits ? out : in);
  jg_close_ring(sliced);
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

int jg_slice_region(jg_region *region, jg_polyline blade, double least_area, jg_error *error) {
  int slits = 0;
  jg_meeting in, out = {.along_blade = -1};
  for (bool more = true; more;) {
    int points = jg_point_count(region);
    jg_region sliced;
    jg_vec *inset = jg_allocate(points + blade.count + 2, sizeof *inset, error);
    more = jg_allocate_region(&sliced, points + 2 * blade.count + 4, error);
    if (more) jg_inset(region, JG_GRAZE, inset);
    more = more && jg_next_meeting(region, inset, blade, out.along_blade, true, &in) &&
           jg_next_meeting(region, inset, blade, in.along_blade, false, &out);
    if (more) {
      jg_vec *slit = inset + points;
      splice(&sliced, region, in, out, slit, trace_slit(blade, in, out, slit));
      if (in.ring != out.ring || !leaves_crumb(&sliced, region, in.ring, least_area)) {
        jg_region whole = *region;
        *region = sliced;
        sliced = whole;
        slits++;
      }
    }
    jg_free_region(&sliced);
    jg_release(inset);
  }
  return slits;
}
