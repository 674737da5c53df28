// Douglas and Peucker's simplification: keep the point farthest from a chord, and split there.
#include "geometry/region.h"

static const double AREA_TOLERANCE = 0.0075;

// Each try halves the tolerance, and the last keeps every corner.
enum { TRIES = 8 };

// The point between `first` and `last` that is farthest from their chord, or -1 if none is beyond
// the tolerance.
static int farthest(const jg_vec *points, int first, int last, double tolerance) {
  int found = -1;
  double most = tolerance * tolerance;
  jg_vec a = points[first], chord = vec_sub(points[last], a);
  for (int i = first + 1; i < last; i++) {
    jg_vec gap =
        vec_move(vec_sub(a, points[i]), chord, segment_fraction(a, points[last], points[i]));
    if (vec_dot(gap, gap) <= most) continue;
    most = vec_dot(gap, gap);
    found = i;
  }
  return found;
}

// Ends of the chords that wait their turn. When it is full the oldest is forgotten, and found
// again by a longer chord.
enum { STACK = 32 };

// A comb or a spiral splits off one point at a time, which is quadratic. So after this many looks
// at each point, no chord spans more than this many.
enum { LOOKS = 100 };

int jg_simplify_line(jg_vec *points, int count, double tolerance) {
  int waiting[STACK];
  int kept = count > 0, top = 0, depth = 0;
  double looks = 0;
  for (int first = 0; first < count - 1;) {
    int last = depth ? waiting[top % STACK] : count - 1;
    bool hurries = looks > (double)LOOKS * count && last - first > LOOKS;
    int split = farthest(points, first, hurries ? first + LOOKS : last, tolerance);
    if (hurries && split < 0) split = first + LOOKS;
    looks += last - first;
    if (split >= 0) {
      waiting[++top % STACK] = split;
      depth += depth < STACK;
    } else {
      points[kept++] = points[last];
      first = last;
      top -= depth > 0;
      depth -= depth > 0;
    }
  }
  return kept;
}

// As a line from its lowest leftmost point, which is sure to be a corner, round to the same.
void jg_add_simplified_ring(jg_region *region, jg_polygon ring, double tolerance) {
  const jg_vec *v = ring.vertices;
  int start = 0;
  for (int i = 1; i < ring.count; i++) {
    if (v[i].x + v[i].y / JG_PI < v[start].x + v[start].y / JG_PI) start = i;
  }
  int *open = region->starts + region->ring_count;
  jg_vec *line = region->points + open[0];
  for (int i = 0; i <= ring.count; i++) line[i] = v[(start + i) % ring.count];
  open[1] += jg_simplify_line(line, ring.count + 1, tolerance);
  jg_close_ring(region);
}

bool jg_simplify_region(jg_region *simple, const jg_region *region, double tolerance,
                        jg_error *error) {
  if (!jg_allocate_region(simple, jg_point_count(region), error)) return false;
  double area = jg_region_area(region);
  for (int tries = 1; tries <= TRIES; tries++) {
    simple->ring_count = simple->starts[1] = 0;
    for (int r = 0; r < region->ring_count; r++) {
      jg_polygon ring = jg_ring(region, r);
      jg_box box = jg_box_of(ring.vertices, ring.count);
      double thickness = fabs(jg_ring_area(ring)) / (box.xmax - box.xmin + box.ymax - box.ymin);
      jg_add_simplified_ring(simple, ring, tries < TRIES ? lesser(tolerance, thickness / 4) : 0);
    }
    if (simple->ring_count == region->ring_count &&
        fabs(jg_region_area(simple) - area) <= AREA_TOLERANCE * area &&
        (jg_point_count(simple) == jg_point_count(region) || jg_is_simple(simple, error))) {
      break;
    }
    tolerance /= 2;
  }
  return !jg_failed(error);
}
