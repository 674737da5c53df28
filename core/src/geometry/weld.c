// Where rings touch, the shape narrows to a point. A dot of material there makes it one piece, with
// rings that are clear of each other, which is all that meshing, contacts and cutting need to know.
#include "base/memory.h"
#include "geometry/sweep.h"

static const double MOST_OF_EDGE = 0.05; // that a dot covers

// Each try shrinks the dots, in case one of them reached some other edge.
enum { TRIES = 8, SHRINKING = 8 };

// The ring goes round the dot, from the edge that comes to the one that goes.
static void add_dot(jg_region *welded, const jg_corner *corners, int c, double radius) {
  jg_vec at = corners[c].point;
  jg_vec in = vec_sub(at, corners[corners[c].before].point);
  jg_vec out = vec_sub(corners[corners[c].next].point, at);
  radius = lesser(radius, MOST_OF_EDGE * lesser(vec_length(in), vec_length(out)));
  in = vec_unit(in);
  out = vec_unit(out);
  jg_add_point(welded, vec_move(at, in, -radius));
  jg_add_point(welded, vec_move(at, vec_unit(vec_right(vec_add(in, out))), radius));
  jg_add_point(welded, vec_move(at, out, radius));
}

static void trace_rings(jg_region *welded, const jg_sweep *sweep, double radius, int mark) {
  jg_corner *corners = sweep->corners;
  welded->ring_count = welded->starts[1] = 0;
  for (int i = -1; i < sweep->corner_count; i++) {
    for (int c = i < 0 ? sweep->outer : i; corners[c].stop != mark; c = corners[c].next) {
      corners[c].stop = mark;
      if (corners[c].touches) {
        add_dot(welded, corners, c, radius);
      } else {
        jg_add_point(welded, corners[c].point);
      }
    }
    jg_close_ring(welded);
  }
}

bool jg_weld_region(jg_region *region, double radius, jg_error *error) {
  jg_sweep sweep = jg_sweep_region(region, error);
  if (sweep.touch_count) {
    jg_free_region(region);
    jg_allocate_region(region, 3 * sweep.corner_count, error);
    for (int tries = 1; tries <= TRIES && !jg_failed(error); tries++) {
      trace_rings(region, &sweep, radius, -tries);
      if (jg_is_simple(region, error)) break;
      radius /= SHRINKING;
    }
  }
  jg_release(sweep.corners);
  return !jg_failed(error);
}
