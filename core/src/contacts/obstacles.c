// Particles against fixed convex polygons. The whole path is tested, not just its end, so nothing
// is fast enough to pass through.
#include "contacts/scenery.h"

enum { MOST_NEWTON_STEPS = 40, MOST_SLIDES = 4 };

static const double NEAR_ENOUGH = 1e-7; // of the particle's radius

int jg_place_obstacle(jg_contacts *contacts, const jg_vec *clean, int count) {
  jg_convex_obstacle obstacle = {contacts->corner_count, count, box_around(clean[0])};
  for (int k = 0; k < count; k++) {
    jg_vec edge = vec_sub(clean[(k + 1) % count], clean[k]);
    contacts->corners[contacts->corner_count++] = (jg_corner){clean[k], vec_unit(vec_right(edge))};
    obstacle.box = box_including(obstacle.box, clean[k]);
  }
  contacts->obstacles[contacts->obstacle_count] = obstacle;
  return contacts->obstacle_count++;
}

// The signed distance from an obstacle to a point, and the direction in which it grows.
static jg_hit distance_to(const jg_contact_context *context, const jg_convex_obstacle *obstacle,
                          jg_vec p) {
  const jg_corner *corners = context->contacts->corners + obstacle->first;
  jg_hit nearest = {.gap = -INFINITY};
  int edge = 0;
  for (int k = 0; k < obstacle->count; k++) {
    double gap = vec_dot(vec_sub(p, corners[k].point), corners[k].normal);
    if (gap <= nearest.gap) continue;
    nearest = (jg_hit){.gap = gap, .normal = corners[k].normal};
    edge = k;
  }
  if (nearest.gap <= 0) return nearest;
  jg_vec a = corners[edge].point;
  jg_vec b = corners[edge + 1 < obstacle->count ? edge + 1 : 0].point;
  double along = segment_fraction(a, b, p);
  if (along > 0 && along < 1) return nearest;
  jg_vec away = vec_sub(p, along == 0 ? a : b);
  return (jg_hit){.gap = vec_length(away), .normal = vec_unit(away)};
}

// Along a line, the distance to a convex shape is a convex function. So Newton's method closes in
// on the first touch from before it, and never steps over it.
static jg_hit first_touch(const jg_contact_context *context, const jg_convex_obstacle *obstacle,
                          jg_path path, double radius) {
  double time = path.since;
  for (int k = 0;; k++) {
    jg_hit hit = distance_to(context, obstacle, vec_move(path.from, path.step, time));
    hit.gap -= radius;
    hit.time = time;
    double closing = -vec_dot(path.step, hit.normal);
    if (!(hit.gap < closing * (1 - time))) return JG_NO_HIT;
    if (hit.gap <= NEAR_ENOUGH * radius || k == MOST_NEWTON_STEPS) return hit;
    time += hit.gap / closing;
  }
}

static jg_box swept_box(jg_path path, double radius) {
  jg_box box = box_around(vec_move(path.from, path.step, path.since));
  return box_widened(box_including(box, vec_add(path.from, path.step)), radius);
}

jg_hit jg_hit_obstacles(const jg_contact_context *context, int particle, jg_path path) {
  jg_hit first = JG_NO_HIT;
  double radius = skin_of(context, particle);
  jg_box swept = swept_box(path, radius);
  for (int o = 0; o < context->contacts->obstacle_count; o++) {
    if (!boxes_meet(swept, context->contacts->obstacles[o].box)) continue;
    jg_hit hit = first_touch(context, &context->contacts->obstacles[o], path, radius);
    if (hit.time < first.time && vec_dot(path.step, hit.normal) < 0) first = hit;
  }
  return first;
}

// One round of pushes, against each obstacle in turn. Returns whether any was needed.
static bool push_out(const jg_contact_context *context, int i, jg_vec from, double push_out_by) {
  bool pushed = false;
  double radius = skin_of(context, i);
  for (int o = 0; o < context->contacts->obstacle_count; o++) {
    jg_path path = {from, vec_sub(current_position(context->particles, i), from), 0};
    if (!boxes_meet(swept_box(path, radius), context->contacts->obstacles[o].box)) continue;
    jg_hit hit = first_touch(context, &context->contacts->obstacles[o], path, radius);
    if (hit.time > 1) continue;
    double push = -vec_dot(path.step, hit.normal) * (1 - hit.time) + lesser(-hit.gap, push_out_by);
    if (push <= 1e-4 * JG_SKIN) continue;
    field_move(context->particles->shift, i,
               push_with_friction(context, hit.normal, push, substep_shift(context->particles, i)),
               1);
    pushed = true;
  }
  return pushed;
}

// Sliding off one obstacle may lead into another. What is wedged between them stays where it was.
static bool slide(const jg_contact_context *context, int i) {
  jg_path path = jg_path_of(context, i);
  jg_vec from = vec_move(path.from, path.step, path.since);
  if (!push_out(context, i, from, JG_PUSH_OUT_SPEED * context->h)) return false;
  for (int round = 1; round < MOST_SLIDES; round++) {
    if (!push_out(context, i, from, 0)) return true;
  }
  field_move(context->particles->shift, i, vec_sub(from, current_position(context->particles, i)),
             1);
  return true;
}

wide_mask jg_near_obstacles(const jg_contact_context *context, int i) {
  wide_mask near = {0};
  if (context->contacts->obstacle_count == 0) return near;
  wide_vec x = field_load(context->particles->position, i);
  wide_vec from = wide_add(x, field_load(context->particles->previous_shift, i));
  wide_vec to = wide_add(x, field_load(context->particles->shift, i));
  wide rounding = 1e-6F * (wide_abs(to.x) + wide_abs(to.y));
  wide r = load(context->particles->radius + i) + rounding + (float)(2 * JG_SKIN);
  wide_vec low = {wide_min(from.x, to.x) - r, wide_min(from.y, to.y) - r};
  wide_vec high = {wide_max(from.x, to.x) + r, wide_max(from.y, to.y) + r};
  for (int o = 0; o < context->contacts->obstacle_count; o++) {
    jg_box box = context->contacts->obstacles[o].box;
    near |= (low.x <= (float)box.xmax) & (high.x >= (float)box.xmin) & (low.y <= (float)box.ymax) &
            (high.y >= (float)box.ymin);
  }
  return near & (load(context->particles->inverse_mass + i) > 0);
}

bool jg_press_obstacles(const jg_contact_context *context) {
  bool moved = false;
  if (context->contacts->obstacle_count == 0) return moved;
  EACH_WIDE (i, context->particles->count) {
    wide_mask near = jg_near_obstacles(context, i);
    if (!wide_any(near)) continue;
    for (int lane = 0; lane < JG_LANES; lane++) {
      if (!wide_lane(near, lane) || context->particles->role[i + lane] == JG_INNER_NODE) continue;
      moved |= slide(context, i + lane);
    }
  }
  return moved;
}
