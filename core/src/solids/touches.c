#include "solids/touches.h"

#include "collision/surfaces.h"

// Points whose normals have a greater cosine may share a patch.
static const double PARALLEL = 0.9995;

// Towards the pair's first collider.
static jg_vec towards_first(const jg_touch_point *point) {
  return vec_scale(point->normal, point->reference ? 1 : -1);
}

// ---- The points that matter ----

static bool lie_in_a_row(const jg_collision *it, const jg_touch_point *a, const jg_touch_point *b) {
  if (a->curve || b->curve || a->radius != b->radius ||
      (a->radius > 0 && a->reference != b->reference))
    return false;
  jg_vec between = vec_sub(b->place, a->place);
  return vec_dot(towards_first(a), towards_first(b)) > PARALLEL &&
         fabs(vec_dot(between, a->normal)) <=
             it->margin + it->size + 0.03 * fabs(vec_cross(between, a->normal));
}

// A move of either side changes the gaps of a row of points as a straight line. So one that is no
// nearer than the line between two others never touches first: only their lower hull matters.
// Returns how many points of `row` are left, in order.
static int keep_hull(const jg_collision *it, jg_touch_point *row, int count) {
  jg_vec normal = row->normal, origin = row->place;
  double along[JG_MOST_POINTS], hair = JG_SLOP / 8 * it->size;
  for (int k = 0; k < count; k++) { // an insertion sort
    jg_touch_point point = row[k];
    double own = vec_cross(vec_sub(point.place, origin), normal);
    int j = k;
    for (; j > 0 && along[j - 1] > own; j--) {
      row[j] = row[j - 1];
      along[j] = along[j - 1];
    }
    row[j] = point;
    along[j] = own;
  }
  int kept = 0;
  for (int k = 0; k < count; k++) {
    for (; kept >= 2; kept--) {
      double span = along[k] - along[kept - 2], part = along[kept - 1] - along[kept - 2];
      if ((row[kept - 1].gap - row[kept - 2].gap + hair) * span <
          (row[k].gap - row[kept - 2].gap) * part)
        break;
    }
    if (kept > 0 && along[k] - along[kept - 1] <= hair) {
      if (row[k].gap >= row[kept - 1].gap) continue;
      kept--;
    }
    row[kept] = row[k];
    along[kept++] = along[k];
  }
  return kept;
}

// Sorts the points into rows, and pairs those of each from its ends inward.
static void make_patches(jg_collision *it) {
  jg_touch_point *points = it->points;
  it->patch_count = 0;
  for (int first = 0, end; first < it->count; first = end) {
    end = first + 1;
    for (int k = end; k < it->count; k++) {
      if (!lie_in_a_row(it, &points[first], &points[k])) continue;
      jg_touch_point point = points[k];
      points[k] = points[end];
      points[end++] = point;
    }
    int kept = first + (end - first > 2 ? keep_hull(it, points + first, end - first) : end - first);
    for (; end > kept; end--) points[end - 1] = points[--it->count];
    for (int low = first, high = end - 1; low <= high && it->patch_count < JG_MOST_PATCHES;
         low++, high--) {
      it->patches[it->patch_count][0] = low;
      it->patches[it->patch_count++][1] = high > low ? high : JG_NONE;
    }
  }
}

// Leaves at most that many, and no more than it may move before one of the rest would touch.
static void drop_furthest(jg_collision *it, int most) {
  while (it->count > most) {
    int furthest = 0;
    for (int k = 1; k < it->count; k++) {
      if (it->points[k].gap > it->points[furthest].gap) furthest = k;
    }
    it->leeway = lesser(it->leeway, greater(it->points[furthest].gap, JG_GRAZING * it->size));
    it->points[furthest] = it->points[--it->count];
  }
}

void jg_add_touch(jg_collision *it, jg_touch_point point) {
  if (it->count == JG_MOST_POINTS) {
    make_patches(it);
    drop_furthest(it, JG_MOST_POINTS * 3 / 4);
  }
  it->points[it->count++] = point;
}

// ---- What is inside something ----

static double deepest_gap(const jg_collision *it) {
  double least = INFINITY;
  for (int k = 0; k < it->count; k++) least = lesser(least, it->points[k].gap);
  return least;
}

// The smaller side's centre is the point, and it has that far to go.
static void take_exit(jg_collision *it, jg_vec way) {
  it->points[0] = (jg_touch_point){it->bearings[it->small].centre, vec_unit(way),
                                   .gap = -vec_length(way), .reference = !it->small};
  it->count = 1;
  it->exit = true;
  it->leeway = lesser(it->leeway, JG_TRUSTED * it->size);
}

// What a load has pressed in is left to its contacts, for as long as they are pushing it out.
static void lead_out(jg_collision *it, jg_vec exit) {
  double depth = -deepest_gap(it), left = vec_length(exit);
  if (it->loaded_count > 0 && depth > 2 * JG_GRAZING * it->size) return;
  if (!(it->fresh || it->suspect || left > 0 || depth > it->size / 2) ||
      !jg_would_overlap(it, vec(0, 0)))
    return;
  if (left > JG_GRAZING * it->size && !jg_would_overlap(it, exit)) {
    take_exit(it, exit);
    return;
  }
  jg_vec way = jg_way_out(it);
  if (depth < JG_SLOP * it->size || vec_length(way) > it->size / 2) take_exit(it, way);
}

// A blow so fast that it spins a side right round within a substep cannot be held by its corners
// alone. Then its core is held too.
static void hold_core(jg_collision *it) {
  const jg_side *small = &it->sides[it->small];
  const jg_touch_point *first = NULL;
  for (const jg_touch_point *point = it->points; point < it->points + it->count; point++) {
    if (point->reference != it->small && !point->curve && (!first || point->gap < first->gap))
      first = point;
  }
  if (!first || it->exit || small->swing == 0 || it->margin < small->reach) return;
  jg_vec centre = it->bearings[it->small].centre;
  double height =
      first->gap + first->radius + vec_dot(vec_sub(centre, first->place), first->normal);
  double core = lesser(small->size / 2, height - first->gap);
  if (core > 0)
    jg_add_touch(it, (jg_touch_point){centre, first->normal, .radius = core, .gap = height - core,
                                      .reference = first->reference});
}

// What has come through from the other side overlaps, and is let be until it is clear.
static void keep_one_way(jg_collision *it) {
  const jg_rigid_polygon *shelf = &it->step->obstacles->list[it->sides[1].collider->first];
  jg_vec way = one_way_of(
      shelf, jg_obstacle_transform(shelf, (double)it->step->substep / it->step->substeps));
  int kept = 0;
  for (int k = 0; k < it->count; k++) {
    if (vec_dot(towards_first(&it->points[k]), way) > JG_LEAST_FACING)
      it->points[kept++] = it->points[k];
  }
  it->count = kept;
  if (it->loaded_count > 0 || deepest_gap(it) > -JG_GRAZING * it->size) return;
  it->leeway = lesser(it->leeway, -deepest_gap(it));
  it->count = 0;
}

void jg_find_touches(jg_collision *it, jg_vec exit) {
  const jg_collider *other = it->sides[1].collider;
  bool is_one_way = other->one_way;
  it->count = 0;
  it->suspect = it->exit = false;
  if (other->type == JG_WALLS) {
    jg_meet_walls(it);
  } else if (!jg_meet_convex(it)) {
    jg_meet_features(it);
    if (!is_one_way) lead_out(it, exit);
  }
  if (is_one_way) keep_one_way(it);
  hold_core(it);
  make_patches(it);
  if (it->patch_count < JG_MOST_PATCHES) return;
  drop_furthest(it, JG_MOST_PATCHES);
  make_patches(it);
}
