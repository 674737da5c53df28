// A contour of drops wavers along a wall and rounds off a corner. So each of its points that faces
// a shore from close by is moved on to it, and so is each that is inside a thing.
#include "world/liquid_surface.h"

#include "storage/spatial_hash.h"

#define NEAR 0.7    // spacings
#define FACING 0.35 // the least cosine between the way out of the liquid and the way into a thing

void jg_add_shore(jg_shores *shores, jg_vec from, jg_vec to, double radius) {
  jg_append(&shores->list, &(jg_shore){from, to, radius, shores->owner}, sizeof(jg_shore),
            shores->error);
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
  double reach;
  double distance;  // to `nearest`, or the reach
  landing nearest;  // of those that it faces
  double clearance; // to any shore
  landing way_out;  // if it is inside a thing
  double lift;
} approach;

static jg_vec nearest_on_line(const jg_shore *shore, jg_vec point) {
  return vec_move(shore->from, vec_sub(shore->to, shore->from),
                  segment_fraction(shore->from, shore->to, point));
}

static bool try_shore(void *context, int index) {
  approach *a = context;
  const jg_shore *shore = &a->shores[index];
  landing it = {nearest_on_line(shore, a->from),
                vec_unit(vec_right(vec_sub(shore->from, shore->to))), index};
  if (shore->radius != 0) {
    it.inward = vec_unit(vec_scale(vec_sub(shore->from, a->from), shore->radius));
    it.at = vec_move(shore->from, it.inward, -shore->radius);
  }
  double distance = vec_length(vec_sub(it.at, a->from)), facing = vec_dot(it.inward, a->outward);
  if (distance < a->distance && facing > FACING) {
    a->distance = distance;
    a->nearest = it;
  }
  // Of two shores in one place, as on a thread, it is outside.
  bool is_behind = vec_dot(vec_sub(a->from, it.at), it.inward) > 0.999 * distance;
  if (distance * (is_behind ? 1.001 : 1) < a->clearance) {
    a->clearance = distance;
    a->way_out = is_behind ? it : (landing){a->from, .shore = -1};
  }
  // No drops lie beyond a shore, so beside one the contour sags by about this much.
  double nearness = clamp(1 - distance / (2 * a->reach), 0, 0.65);
  double abreast = clamp(lesser(1 + 2 * facing, 2 - 3 * facing), 0, 1);
  a->lift = greater(a->lift, a->reach * nearness * nearness * abreast);
  return true;
}

static landing land(const jg_shore *shores, const jg_spatial_hash *hash, jg_vec at, jg_vec outward,
                    double reach) {
  approach a;
  for (int pass = 0; pass == 0 || (pass == 1 && a.lift > 0); pass++) {
    if (pass) at = vec_move(at, outward, a.lift);
    a = (approach){shores,           at, outward, reach, reach, {at, .shore = -1}, 2 * reach,
                   {at, .shore = -1}};
    jg_query_proxies(hash, 0, box_widened(box_around(at), 2 * reach), try_shore, &a);
  }
  return a.nearest.shore < 0 ? a.way_out : a.nearest;
}

static void add_point(jg_list *points, jg_vec at, int shore, bool ends_ring, jg_error *error) {
  jg_append(points, &(jg_surface_point){at, shore, ends_ring}, sizeof(jg_surface_point), error);
}

// Between landings on two shores lies the corner where their tangents meet. If that is far off, it
// is the end of a crevice that is too thin for drops, and both shores must run all the way there.
static void add_corner(jg_list *points, landing a, landing b, const jg_shores *shores,
                       double reach) {
  double sine = vec_cross(b.inward, a.inward);
  if (a.shore < 0 || b.shore < 0 || a.shore == b.shore || sine == 0) return;
  double way = vec_dot(vec_sub(b.at, a.at), b.inward) / sine;
  jg_vec corner = vec_move(a.at, vec_right(a.inward), way);
  for (int k = 0; k < 2 && fabs(way) > 4 * reach; k++) {
    const jg_shore *shore = (jg_shore *)shores->list.items + (k ? a : b).shore;
    if (!(vec_length(vec_sub(nearest_on_line(shore, corner), corner)) < reach)) return;
  }
  add_point(points, corner, a.shore, false, shores->error);
}

static void fit_ring(jg_list *points, const jg_surface_point *ring, int count,
                     const jg_shores *shores, const jg_spatial_hash *hash, double reach) {
  landing last = {.shore = -1};
  for (int k = count - 1; k < 2 * count; k++) {
    jg_vec along = vec_sub(ring[(k + 1) % count].at, ring[(k + count - 1) % count].at);
    landing it =
        land(shores->list.items, hash, ring[k % count].at, vec_right(vec_unit(along)), reach);
    if (k >= count) {
      add_corner(points, last, it, shores, reach);
      add_point(points, it.at, it.shore, k == 2 * count - 1, shores->error);
    }
    last = it;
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
