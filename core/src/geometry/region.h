// Polygons with holes: checking, measuring, simplifying and slicing them.
#ifndef JG_REGION_H
#define JG_REGION_H

#include "base/error.h"
#include "base/vec.h"

// Closed rings with the inside on their left: outlines run anticlockwise, and holes clockwise.
// Ring r is the points from starts[r] up to starts[r + 1].
typedef struct jg_region {
  jg_vec *points;
  int *starts;
  int ring_count;
  bool needs_weld; // jg_make_region found rings that touch
} jg_region;

static inline int jg_point_count(const jg_region *region) {
  return region->starts[region->ring_count];
}

static inline jg_polygon jg_ring(const jg_region *region, int ring) {
  int first = region->starts[ring];
  return (jg_polygon){region->points + first, region->starts[ring + 1] - first};
}

// The index after `i` round a ring of `count` points.
static inline int jg_next_in_ring(int i, int count) { return i + 1 < count ? i + 1 : 0; }

// ---- Building. A region that failed to be made is still safe to free. ----

// An empty region with room for that many points.
bool jg_allocate_region(jg_region *region, int points, jg_error *error);
void jg_free_region(jg_region *region);

// Add to the open ring, and close it. Repeats are dropped, and so is a ring of under 3 points.
void jg_add_point(jg_region *region, jg_vec point);
void jg_close_ring(jg_region *region);

// From a caller's polygons, in either winding. Refuses an outline, called `name`, and holes that
// cross, overlap or share a stretch of edge, and a hole that is outside. They may touch at points.
bool jg_make_region(jg_region *region, const char *name, const jg_polygon *outline,
                    const jg_polygon *holes, int hole_count, jg_error *error);

// Whether an outline and the holes that follow it would pass that check, and touch nowhere.
bool jg_is_simple(const jg_region *region, jg_error *error);

// Makes a region that passed the check simple, by filling it in round each point where rings touch,
// out to `radius` at most (weld.c). Whatever is then enclosed is a hole.
bool jg_weld_region(jg_region *region, double radius, jg_error *error);

// ---- Measuring ----

double jg_ring_area(jg_polygon ring); // positive if it runs anticlockwise
double jg_region_area(const jg_region *region);
jg_box jg_box_of(const jg_vec *points, int count);

// How many times a ring, or all the rings, go anticlockwise round a point; and one edge's part of
// it.
int jg_edge_winding(jg_vec from, jg_vec to, jg_vec point);
int jg_ring_winding(jg_polygon ring, jg_vec point);
int jg_winding_number(const jg_region *region, jg_vec point);

// Where the segment from a to b crosses an edge from p to q, as fractions of each. An end that lies
// on the other's line counts as right of it, so a path through a vertex crosses just one edge.
typedef struct jg_crossing {
  double along_segment, along_edge;
  bool enters; // from the edge's right to its left
} jg_crossing;

bool jg_find_crossing(jg_vec a, jg_vec b, jg_vec p, jg_vec q, jg_crossing *crossing);

// Writes each point as it would be with every edge moved a hair inward. What lay exactly along an
// edge, such as a grid line, a blade or the other side of a slit, is then clearly outside.
void jg_inset(const jg_region *region, double distance, jg_vec *inset);

// ---- Simplifying (simplify.c) ----

// Drops, in place, the points within `tolerance` of the line that is left. Returns how many stay.
int jg_simplify_line(jg_vec *points, int count, double tolerance);

// Adds a simplified copy of a ring to a region.
void jg_add_simplified_ring(jg_region *region, jg_polygon ring, double tolerance);

// A copy with fewer points, within `tolerance` of the original, still simple and of the same area
// within 0.75%.
bool jg_simplify_region(jg_region *simple, const jg_region *region, double tolerance,
                        jg_error *error);

// ---- Slicing (slice.c). Lengths are in cells of a mesh. ----

// A blade this near an edge runs outside it, and a slit that ends this near a corner ends on it.
#define JG_GRAZE 0.005

// A point this near a line is on it but for rounding. To drop it leaves the sides of a slit
// agreeing.
#define JG_STRAIGHT 1e-5

// Where a blade crosses a ring.
typedef struct jg_meeting {
  double along_blade; // the index of the blade's segment, plus the fraction of it
  int ring, edge;
  double along_edge;
  jg_vec point;
} jg_meeting;

// The first place beyond `after` at which a blade enters the rings, or leaves them, with their
// points taken to be at `inset`. The meeting's `point` is the same place on the region itself.
bool jg_next_meeting(const jg_region *region, const jg_vec *inset, jg_polyline blade, double after,
                     bool enters, jg_meeting *found);

// A stroke never crosses itself. A closed one has `lap` segments and goes round twice, so that each
// passage through a shape is there in one piece. In an open one, `lap` is its count of points.
typedef int jg_stroke_function(void *context, jg_polyline stroke, int lap, jg_error *error);

// Takes a blade apart into the loops that it makes within a box, and what is left of it. Returns
// the sum of what `cut` does for them.
int jg_each_stroke(jg_polyline blade, jg_box box, jg_stroke_function *cut, void *context,
                   jg_error *error);

// Copies a region into an empty one, with a slit from one meeting, by way of some points, to
// another. If their ring is -1, the slit is a loop.
void jg_slit_region(jg_region *sliced, const jg_region *region, jg_meeting in, jg_meeting out,
                    jg_polyline between);

// Slits the region wherever the blade runs through it from one edge to another or round a loop,
// unless that would cut off less than `least_area`. It may then have several outlines. Returns the
// number of slits.
int jg_slice_region(jg_region *region, jg_polyline blade, double least_area, jg_error *error);

// Copies ring `outline` of a sliced region, and the holes in it, into an empty region.
void jg_copy_piece(jg_region *piece, const jg_region *region, int outline);

#endif
