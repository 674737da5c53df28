// The calls for liquids.
#include "call_kinds.h"

#include "allocator.h"

#include <stdlib.h>

// A shape that holds more, but is not plainly past the limit, would take seconds to fill.
static const double MOST_DROPS = 2000;

jg_liquid roll_liquid(call_context *c) {
  jg_liquid liquids[MOST_LISTED] = {0};
  int count = jg_world_liquids(c->world, liquids, MOST_LISTED);
  jg_liquid liquid = liquids[roll(c->dice, (int)clamp(count, 1, MOST_LISTED))];
  if (roll_odd(c->dice)) liquid.generation = (uint32_t)roll(c->dice, 8);
  return liquid;
}

static jg_liquid_state state_of(const jg_world *world, jg_liquid liquid) {
  jg_liquid_state state = {0};
  jg_world_get_liquid(world, liquid, &state, NULL);
  return state;
}

jg_vec roll_wet_place(call_context *c) {
  jg_vec at = roll_point(c->dice);
  const jg_liquids *liquids = &last_part(c->world)->liquids;
  if (liquids->drop_count == 0 || roll(c->dice, 4) == 0) return at;
  return liquids->drops[roll(c->dice, 256) * (liquids->drop_count - 1) / 255].position;
}

static double width_of(const jg_shape *shape) {
  if (shape->kind == JG_CIRCLE) return 2 * shape->circle.radius;
  jg_box box = shape->box;
  const jg_polygon *outline = &shape->polygon;
  if (shape->kind == JG_POLYGON && outline->vertices && outline->count > 0 &&
      outline->count <= MOST_VERTICES)
    box = jg_box_of(outline->vertices, outline->count);
  return greater(box.xmax - box.xmin, box.ymax - box.ymin);
}

jg_status call_add_liquid(call_context *c) {
  dice *d = c->dice;
  jg_vec vertices[MOST_VERTICES];
  rolled_holes holes;
  jg_liquid_def def = jg_default_liquid();
  def.has_shape = roll(d, 8) > 0;
  def.shape = roll_shape(d, vertices);
  def.hole_count = roll_holes(d, def.shape.polygon, &holes);
  def.holes = OR_NULL(d, holes.list);
  ROLL_NUMBER(d, def.spacing, 0.2, 0.6);
  double across = width_of(&def.shape) / def.spacing;
  if (across * across > MOST_DROPS && across < 1e4) def.spacing *= across / 10;
  if (roll(d, 2)) ROLL_NUMBER(d, def.density, 1, 100);
  if (roll(d, 3) == 0) ROLL_NUMBER(d, def.viscosity, 0, 1);
  if (roll(d, 3) == 0) ROLL_NUMBER(d, def.tension, 0, 5);
  ROLL_WHOLE(d, def.label, 0, 9);
  jg_liquid liquid = {0}, *result = OR_NULL(d, &liquid);
  jg_status status = jg_world_add_liquid(c->given, OR_NULL(d, &def), result, c->error);
  jg_liquid_state added = state_of(c->given, liquid);
  if (!status && result)
    require(added.label == def.label && (def.has_shape || !added.count), "a liquid is as asked");
  return status;
}

jg_status call_add_drop(call_context *c) {
  jg_liquid liquid = roll_liquid(c);
  jg_vec at = roll_wet_place(c), velocity;
  ROLL_NUMBER(c->dice, velocity.x, -8, 8);
  ROLL_NUMBER(c->dice, velocity.y, -8, 8);
  int before = state_of(c->world, liquid).count;
  jg_status status = jg_world_add_drop(c->given, liquid, at, velocity, c->error);
  require(state_of(c->world, liquid).count == before + !status, "pouring adds one drop");
  return status;
}

jg_status call_drain(call_context *c) {
  jg_liquid liquid = roll_liquid(c);
  jg_vec vertices[MOST_VERTICES];
  jg_shape shape = roll_shape(c->dice, vertices);
  const jg_shape *given = OR_NULL(c->dice, &shape);
  int before = state_of(c->world, liquid).count, count = 0, *result = OR_NULL(c->dice, &count);
  jg_status status = jg_world_drain(c->given, liquid, given, result, c->error);
  if (status) return status;
  require(!result || state_of(c->world, liquid).count == before - count,
          "a drain counts its drops");
  allocator.refused = 0;
  jg_world_drain(c->given, liquid, given, &count, NULL);
  require(count == 0, "a drain leaves no drop inside");
  return status;
}

jg_status call_melt(call_context *c) {
  jg_body jelly = roll_body(c);
  jg_liquid liquid = roll(c->dice, 4) ? roll_liquid(c) : (jg_liquid){0};
  jg_body_state was = {0};
  jg_world_get_body(c->world, jelly, &was, NULL);
  jg_liquid_def def = jg_default_liquid();
  jg_world_get_liquid_option(c->world, liquid, "density", &def.density, NULL);
  jg_world_get_liquid_option(c->world, liquid, "spacing", &def.spacing, NULL);
  double drops = was.mass / mass_of_drop(&def), before = state_of(c->world, liquid).mass;
  if (drops > MOST_DROPS && drops < 2.0 * JG_MAX_DROPS) jelly.generation = 0;

  jg_status status = jg_world_melt(c->given, jelly, OR_NULL(c->dice, &liquid), c->error);
  if (status) return status;
  require(!is_alive(c->world, (jg_thing){JG_THING_BODY, .body = jelly}), "a melted jelly is gone");
  jg_liquid_state is = state_of(c->world, liquid);
  require(is.count == 0 || fabs(is.mass - before - was.mass) <= is.mass / is.count + 1e-6 * is.mass,
          "melting keeps the mass, to a drop");
  return status;
}

jg_status call_liquid_option(call_context *c) {
  static const char *const NAMES[] = {"density", "viscosity", "tension", "spacing", NULL};
  dice *d = c->dice;
  jg_liquid liquid = roll_liquid(c);
  const char *name = ROLL_NAME(d, NAMES, NULL);
  double value = roll_number(d, "value", 0, roll(d, 2) ? 1 : 50), now = 0;
  jg_world_get_liquid_option(c->given, liquid, name, OR_NULL(d, &now), NULL);
  jg_status status = jg_world_set_liquid_option(c->given, liquid, name, value, c->error);
  jg_world_get_liquid_option(c->given, liquid, name, &now, NULL);
  require(status != JG_OK || now == value, "a liquid's option reads as it was set");
  return status;
}

// ---- Reading ----

jg_status call_read_drops(call_context *c) {
  int short_by = roll(c->dice, 2), count = jg_world_liquids(c->given, NULL, 0);
  jg_liquid *liquids = exactly(count - short_by, sizeof *liquids);
  require(jg_world_liquids(c->given, liquids, count - short_by) == count, "liquids have one count");
  free(liquids);

  jg_liquid liquid = roll_liquid(c);
  int (*read)(const jg_world *, jg_liquid, float *, int) =
      roll(c->dice, 2) ? jg_world_drop_positions : jg_world_drop_velocities;
  count = 2 * state_of(c->given, liquid).count;
  float *xy = exactly(count - short_by, sizeof *xy);
  require(read(c->given, liquid, xy, count - short_by) == count, "a drop has two numbers");
  free(xy);
  return jg_world_get_liquid(c->given, liquid, OR_NULL(c->dice, &(jg_liquid_state){0}), c->error);
}

jg_status call_probe_liquid(call_context *c) {
  jg_liquid liquid = roll_liquid(c);
  jg_vec at = roll_wet_place(c);
  double value = 0, *result = OR_NULL(c->dice, &value);
  if (roll(c->dice, 2)) {
    jg_status status = jg_world_liquid_level(c->given, liquid, at.x, result, c->error);
    require(!isinf(value), "a level is finite, or there is none");
    return status;
  }
  jg_status status = jg_world_liquid_pressure(c->given, liquid, at.x, at.y, result, c->error);
  require(isfinite(value), "a pressure is finite");
  return status;
}

jg_status call_trace_liquid(call_context *c) {
  jg_liquid liquid = roll_liquid(c);
  jg_rings rings = {0};
  jg_status status = jg_world_liquid_outlines(c->given, liquid, OR_NULL(c->dice, &rings), c->error);
  for (int r = 0, k = 0; r < rings.count; r++) {
    require(rings.ends[r] >= k + 3, "a ring has three points");
    for (; k < rings.ends[r]; k++)
      require(isfinite(rings.xy[2 * k] + rings.xy[2 * k + 1]), "a surface is finite");
  }
  jg_rings_free(&rings);
  return status;
}
