#include "contacts/scenery.h"

typedef struct limits {
  wide_vec low, high;
} limits;

// Where the centres of particles of these radii may be.
JG_INLINE limits limits_for(jg_box walls, wide r) {
  return (limits){{(float)walls.xmin + r, (float)walls.ymin + r},
                  {(float)walls.xmax - r, (float)walls.ymax - r}};
}

JG_INLINE wide_vec held_within(limits room, wide_vec p) {
  return (wide_vec){wide_clamp(p.x, room.low.x, room.high.x),
                    wide_clamp(p.y, room.low.y, room.high.y)};
}

void jg_confine(const jg_contact_context *context) {
  if (!context->options->has_bounds) return;
  jg_box walls = context->options->bounds;
  EACH_WIDE (i, context->particles->count) {
    wide_vec x = field_load(context->particles->position, i);
    wide_vec inside = held_within(limits_for(walls, load(context->particles->radius + i)), x);
    field_store_where(load(context->particles->inverse_mass + i) > 0, context->particles->position,
                      i, inside);
  }
}

// The same limits, on the shifts of the wide of particles from `i`.
JG_INLINE limits room_to_shift(const jg_contact_context *context, jg_box walls, int i) {
  wide_vec x = field_load(context->particles->position, i);
  limits room = limits_for(walls, load(context->particles->radius + i));
  return (limits){wide_sub(room.low, x), wide_sub(room.high, x)};
}

JG_INLINE wide_mask beyond(const jg_contact_context *context, limits room, int i) {
  wide_vec shift = field_load(context->particles->shift, i);
  return wide_differ(held_within(room, shift), shift) &
         (load(context->particles->inverse_mass + i) > 0);
}

wide_mask jg_beyond_walls(const jg_contact_context *context, int i) {
  wide_mask none = {0};
  if (!context->options->has_bounds) return none;
  return beyond(context, room_to_shift(context, context->options->bounds, i), i);
}

void jg_press_walls(const jg_contact_context *context) {
  if (!context->options->has_bounds) return;
  jg_box walls = context->options->bounds;
  jg_field shift = context->particles->shift;
  float friction = (float)context->options->friction;
  EACH_WIDE (i, context->particles->count) {
    limits room = room_to_shift(context, walls, i);
    wide_mask touching = beyond(context, room, i);
    if (!wide_any(touching)) continue;

    wide_vec wanted = field_load(shift, i);
    wide_vec allowed = held_within(room, wanted);
    // The push of a floor pays for friction along x, and that of a side wall along y.
    wide_vec start = field_load(context->particles->previous_shift, i);
    wide_vec grip = {friction * wide_abs(allowed.y - wanted.y),
                     friction * wide_abs(allowed.x - wanted.x)};
    limits slowed = {wide_sub(wanted, grip), wide_add(wanted, grip)};
    field_store_where(touching, shift, i, held_within(room, held_within(slowed, start)));
  }
}

jg_hit jg_hit_walls(const jg_contact_context *context, int particle, jg_path path) {
  jg_hit hit = JG_NO_HIT;
  if (!context->options->has_bounds) return hit;
  limits room = limits_for(context->options->bounds, wide_of(context->particles->radius[particle]));
  for (int axis = 0; axis < 2; axis++) {
    double from = axis ? path.from.y : path.from.x;
    double step = axis ? path.step.y : path.step.x;
    double low = wide_lane(axis ? room.low.y : room.low.x, 0);
    double high = wide_lane(axis ? room.high.y : room.high.x, 0);
    bool crosses = step < 0 ? from + step < low : step > 0 && from + step > high;
    if (!crosses || low >= high) continue;
    double time = greater(path.since, ((step < 0 ? low : high) - from) / step);
    double inward = step < 0 ? 1 : -1;
    if (time < hit.time) hit = (jg_hit){time, 0, axis ? vec(0, inward) : vec(inward, 0)};
  }
  return hit;
}
