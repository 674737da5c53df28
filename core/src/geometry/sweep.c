// Shamos and Hoey's sweep. A line passes over the region, stops at each corner, and keeps the edges
// that it cuts in order. Two edges are neighbours in that order before they can cross.
#include "geometry/sweep.h"

#include "base/memory.h"
#include "geometry/sort.h"

#include <float.h>
#include <string.h>

typedef struct sweeper {
  jg_sweep found;
  double rounding; // points this near are the same
  int stop;
  int *cut, cut_count; // the edges that the line cuts, from below
  jg_keyed *rays;      // the edges at this stop, anticlockwise: those ahead, then those behind
} sweeper;

// The line is aslant, so that no likely edge lies along it.
static double progress(jg_vec p) { return p.x + p.y / JG_PI; }

static bool are_within(jg_vec a, jg_vec b, double distance) {
  return vec_length(vec_sub(a, b)) <= distance;
}

static void blame(sweeper *s, jg_ring_fault fault, int a, int b, jg_vec near) {
  if (fault <= s->found.fault) return;
  int first = s->found.corners[a].ring, second = s->found.corners[b].ring;
  s->found.fault = fault;
  s->found.rings[first > second] = first;
  s->found.rings[first <= second] = second;
  s->found.near = near;
}

// ---- Corners ----

// Leaves out a point that repeats the one before, but for rounding.
static void link_ring(sweeper *s, jg_polygon ring, int number) {
  jg_corner *c = s->found.corners;
  int first = s->found.corner_count, end = first;
  for (int i = 0; i < ring.count; i++) {
    if (end > first && are_within(ring.vertices[i], c[end - 1].point, 3 * s->rounding)) continue;
    c[end] = (jg_corner){ring.vertices[i], end - 1, end + 1, number};
    end++;
  }
  while (end > first && are_within(c[first].point, c[end - 1].point, 3 * s->rounding)) end--;
  if (end == first) return;
  c[first].before = end - 1;
  c[end - 1].next = first;
  s->found.corner_count = end;
}

// Moves the corners that are at the same point as the first to the front. Returns how many.
static int gather_corners(sweeper *s, jg_keyed *waiting, int count) {
  jg_corner *c = s->found.corners;
  jg_vec here = c[waiting[0].index].point;
  int gathered = 0;
  for (int i = 0; i < count && waiting[i].key <= waiting[0].key + 2 * s->rounding; i++) {
    jg_keyed item = waiting[i];
    if (!are_within(c[item.index].point, here, s->rounding)) continue;
    c[item.index].point = here;
    c[item.index].stop = s->stop;
    memmove(waiting + gathered + 1, waiting + gathered, (i - gathered) * sizeof *waiting);
    waiting[gathered++] = item;
  }
  return gathered;
}

// ---- Edges ----

static bool starts_here(const sweeper *s, int edge) {
  return s->found.corners[edge].stop == s->stop;
}

static bool has_end_here(const sweeper *s, int edge) {
  return starts_here(s, edge) || starts_here(s, s->found.corners[edge].next);
}

static jg_vec span_of(const sweeper *s, int edge) {
  const jg_corner *c = s->found.corners;
  return vec_sub(c[c[edge].next].point, c[edge].point);
}

// 1 on its left, -1 on its right, and 0 on its line.
static int side_of(const sweeper *s, int edge, jg_vec point) {
  jg_vec span = span_of(s, edge);
  double side = vec_cross(span, vec_sub(point, s->found.corners[edge].point));
  double doubt = s->rounding * vec_length(span);
  return (side > doubt) - (side < -doubt);
}

// Of an edge that the line cuts: whether it runs the way that the line moves.
static bool runs_forward(const sweeper *s, int edge) {
  return s->found.corners[edge].stop && !starts_here(s, edge);
}

static bool straddles(const sweeper *s, int edge, int other) {
  const jg_corner *c = s->found.corners;
  return side_of(s, other, c[edge].point) * side_of(s, other, c[c[edge].next].point) < 0;
}

// Of the cut edge at `place` and the one below it.
static void check_neighbours(sweeper *s, int place) {
  if (place == 0 || place >= s->cut_count) return;
  int a = s->cut[place - 1], b = s->cut[place];
  if (!straddles(s, a, b) || !straddles(s, b, a)) return;
  jg_vec from = s->found.corners[a].point, along = span_of(s, a), other = span_of(s, b);
  double way = vec_cross(vec_sub(s->found.corners[b].point, from), other);
  blame(s, JG_EDGES_CLASH, a, b, vec_move(from, along, way / vec_cross(along, other)));
}

// ---- One stop ----

static jg_vec ray_of(const sweeper *s, int edge) {
  return vec_scale(span_of(s, edge), starts_here(s, edge) ? 1 : -1);
}

// Lists a corner's edges that lie ahead of the line, each with a key that rises with its angle.
static int list_rays_ahead(sweeper *s, int corner, int count) {
  const jg_corner *c = s->found.corners;
  for (int out = 0; out < 2; out++) {
    if (c[out ? c[corner].next : c[corner].before].stop) continue;
    int edge = out ? corner : c[corner].before;
    jg_vec ray = ray_of(s, edge);
    s->rays[count++] = (jg_keyed){ray.y / (fabs(ray.y) + fabs(progress(ray))), edge};
  }
  return count;
}

// The place of the first cut edge that is not below a point.
static int place_of(const sweeper *s, jg_vec point) {
  int low = 0;
  for (int high = s->cut_count; low < high;) {
    int middle = (low + high) / 2, edge = s->cut[middle];
    if (side_of(s, edge, point) == (runs_forward(s, edge) ? 1 : -1)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Gives the cut edge at `place` a corner, which it returns. What stays in its place lies behind.
static int split_edge(sweeper *s, int place, jg_vec point) {
  jg_corner *c = s->found.corners;
  int edge = s->cut[place], corner = s->found.corner_count++;
  if (!runs_forward(s, edge)) s->cut[place] = corner;
  c[corner] = (jg_corner){point, edge, c[edge].next, c[edge].ring, s->stop};
  c[c[edge].next].before = corner;
  c[edge].next = corner;
  return corner;
}

// Round a touch, edges come and go in turn, and the outside lies after each one that comes.
static void link_touch(sweeper *s, int count, jg_vec here) {
  jg_corner *c = s->found.corners;
  s->found.touch_count++;
  for (int i = 0; i < count; i++) {
    int a = s->rays[i].index, b = s->rays[jg_next_in_ring(i, count)].index;
    if (starts_here(s, a) == starts_here(s, b)) {
      blame(s, JG_RINGS_PASS_THROUGH, a, b, here);
    }
  }
  for (int i = 0; i < count && s->found.fault == JG_RINGS_SOUND; i++) {
    int in = s->rays[i].index, out = s->rays[jg_next_in_ring(i, count)].index;
    if (starts_here(s, in)) continue;
    c[in].next = out;
    c[out].before = in;
    c[out].touches = true;
  }
}

// Replaces `behind` cut edges, from `low` on, by the first `ahead` rays.
static void replace_edges(sweeper *s, int low, int behind, int ahead, jg_vec here) {
  int *cut = s->cut + low;
  memmove(cut + ahead, cut + behind, (s->cut_count - low - behind) * sizeof *cut);
  s->cut_count += ahead - behind;
  for (int i = 0; i < ahead; i++) {
    int edge = cut[i] = s->rays[i].index;
    // From below, the edges lead into the shape and out of it in turn.
    if (starts_here(s, edge) != ((low + i) % 2 == 0)) blame(s, JG_RING_MISPLACED, edge, edge, here);
    if (i == 0) continue;
    jg_vec a = ray_of(s, cut[i - 1]), b = ray_of(s, edge);
    double doubt = s->rounding * greater(vec_length(a), vec_length(b));
    if (vec_dot(a, b) > 0 && vec_cross(a, b) <= doubt) {
      blame(s, JG_EDGES_CLASH, cut[i - 1], edge, here);
    }
  }
  check_neighbours(s, low);
  check_neighbours(s, low + ahead);
}

static void stop_at(sweeper *s, const jg_keyed *corners, int count) {
  jg_vec here = s->found.corners[corners[0].index].point;
  int ahead = 0, low = place_of(s, here), high = low;
  for (int i = 0; i < count; i++) ahead = list_rays_ahead(s, corners[i].index, ahead);
  int passing = -1, passes = count;
  for (; high < s->cut_count && side_of(s, s->cut[high], here) == 0; high++) {
    if (has_end_here(s, s->cut[high])) continue;
    if (passing >= 0) {
      blame(s, JG_EDGES_CLASH, passing, s->cut[high], here);
      return;
    }
    passing = s->cut[high];
    ahead = list_rays_ahead(s, split_edge(s, high, here), ahead);
    passes++;
  }
  // An edge that ends here is out of order only if it has crossed another, by a hair.
  if (ahead + high - low != 2 * passes) {
    blame(s, JG_EDGES_CLASH, corners[0].index, corners[count - 1].index, here);
    return;
  }
  jg_sort_keyed(s->rays, ahead);
  for (int i = low; i < high; i++) s->rays[ahead + high - 1 - i].index = s->cut[i];
  if (s->stop == 1) s->found.outer = s->rays[0].index;
  replace_edges(s, low, high - low, ahead, here);
  if (passes > 1) link_touch(s, 2 * passes, here);
}

jg_sweep jg_sweep_region(const jg_region *region, jg_error *error) {
  int points = jg_point_count(region);
  jg_box box = jg_box_of(region->points, points);
  double size = box.xmax - box.xmin + box.ymax - box.ymin;
  sweeper s = {.rounding = 1e-9 * size + 16 * DBL_EPSILON * (fabs(box.xmin) + fabs(box.ymin))};
  s.found.corners = jg_allocate(points, 2 * sizeof(jg_corner), error); // a stop splits one edge
  s.cut = jg_allocate(points, sizeof *s.cut, error);
  jg_keyed *order = jg_allocate(3 * points + 2, sizeof *order, error);
  if (order) {
    s.rays = order + points;
    for (int r = 0; r < region->ring_count; r++) link_ring(&s, jg_ring(region, r), r);
    int count = s.found.corner_count;
    for (int i = 0; i < count; i++) order[i] = (jg_keyed){progress(s.found.corners[i].point), i};
    jg_sort_keyed(order, count);
    for (int i = 0, gathered; i < count && s.found.fault < JG_EDGES_CLASH; i += gathered) {
      s.stop++;
      gathered = gather_corners(&s, order + i, count - i);
      stop_at(&s, order + i, gathered);
    }
  }
  jg_release(s.cut);
  jg_release(order);
  return s.found;
}
