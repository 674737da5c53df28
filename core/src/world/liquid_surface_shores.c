// A contour of drops wavers along a wall and rounds off a corner. So each of its points that faces
// a shore from close by is moved on to it.
#include "world/liquid_surface.h"

#include "storage/spatial_hash.h"

#define NEAR 0.7    // spacings
#define FACING 0.35 // the least cosine between the way out of the liquid and the way into a thing

void jg_add_shore(jg_shores *shores, jg_vec from, jg_vec to, double radius) {
  jg_append(&shores->list, &(jg_shore){from, to, radius, shores->owner}, sizeof(jg_shore), shores->error);
}

void jg_add_capsule_shores(jg_shores *shores, jg_vec from, jg_vec to, double radius) {
  jg_vec along = vec_sub(to, from), side = vec_scale(vec_right(vec_unit(along)), radius);
  if (vec_dot(along, along) > 0) {
    jg_add_shore(shores, vec_add(from, side), vec_add(to, side), 0);
    jg_add_shore(shores, vec_sub(to, side), vec_sub(from, side), 0);
  } else if (radius > 0) {
    jg_add_shore(shores, from, to, radius);
  }
}

typedef struct landing {
  jg_vec at, inward; // of the thing
  int shore;
} landing;

typedef struct approach {
  const jg_shore *shores;
  jg_vec from, outward;
  double distance; // to `nearest`, or the reach
  landing nearest;
} approach;

static bool try_shore(void *context, int index) {
  approach *a = context;
  const jg_shore *shore = &a->shores[index];
  jg_vec along = vec_sub(shore->to, shore->from);
  landing it = {vec_move(shore->from, along, segment_fraction(shore->from, shore->to, a->from)),
                vec_unit(vec(-along.y, along.x)), index};
  if (shore->radius != 0) {
    it.inward = vec_unit(vec_scale(vec_sub(shore->from, a->from), shore->radius));
    it.at = vec_move(shore->from, it.inward, -shore->radius);
  }
  double distance = vec_length(vec_sub(it.at, a->from));
  if (distance < a->distance && vec_dot(it.inward, a->outward) > FACING) {
    a->distance = distance;
    a->nearest = it;
  }
  return true;
}

static void add_point(jg_list *points, jg_vec at, int shore, bool ends_ring, jg_error *error) {
  jg_append(points, &(jg_surface_point){at, shore, ends_ring}, sizeof(jg_surface_point), error);
}

// Between landings on two shores lies the corner where their tangents meet.
static void add_corner(jg_list *points, landing a, landing b, double reach, jg_error *error) {
  double sine = vec_cross(b.inward, a.inward), gap = vec_dot(vec_sub(b.at, a.at), b.inward);
  if (a.shore < 0 || b.shore < 0 || a.shore == b.shore || !(fabs(gap) < reach * fabs(sine))) return;
  add_point(points, vec_move(a.at, vec_right(a.inward), gap / sine), a.shore, false, error);
}

static void fit_ring(jg_list *points, const jg_surface_point *ring, int count,
                     const jg_shores *shores, const jg_spatial_hash *hash, double reach) {
  landing last = {.shore = -1};
  for (int k = count - 1; k < 2 * count; k++) {
    jg_vec at = ring[k % count].at;
    jg_vec along = vec_sub(ring[(k + 1) % count].at, ring[(k + count - 1) % count].at);
    approach a = {shores->list.items, at, vec_right(vec_unit(along)), reach, {at, .shore = -1}};
    jg_query_proxies(hash, 0, box_widened(box_around(at), reach), try_shore, &a);
    if (k >= count) {
      add_corner(points, last, a.nearest, 3 * reach, shores->error);
      add_point(points, a.nearest.at, a.nearest.shore, k == 2 * count - 1, shores->error);
    }
    last = a.nearest;
  }
}

jg_list jg_trace_surface(const jg_liquids *liquids, int slot, double back,
                         const jg_shores *shores) {
  jg_error *error = shores->error;
  jg_list contour = jg_contour_of_drops(liquids, slot, back, error), points = {0};
  const jg_surface_point *raw = contour.items;
  double reach = NEAR * liquids->list[slot].def.spacing;

  jg_spatial_hash hash = {.bucket_count = jg_bucket_count(shores->list.count)};
  hash.proxies = jg_allocate((size_t)shores->list.count, sizeof *hash.proxies, error);
  hash.buckets = jg_allocate((size_t)hash.bucket_count, sizeof *hash.buckets, error);
  for (int k = 0; hash.buckets && k < shores->list.count; k++) {
    const jg_shore *it = (jg_shore *)shores->list.items + k;
    jg_box box = box_widened(box_including(box_around(it->from), it->to), fabs(it->radius));
    jg_file_proxy(&hash, k, 0, box, 8 * reach);
  }
  for (int first = 0, end; hash.buckets && first < contour.count; first = end) {
    end = end_of_surface_ring(raw, first);
    fit_ring(&points, raw + first, end - first, shores, &hash, reach);
  }
  jg_release(hash.proxies);
  jg_release(hash.buckets);
  jg_release(contour.items);
  if (jg_failed(error)) points.count = 0;
  return points;
}
