// The wasm side of queries.js.
#include "world.h"

#include "base/memory.h"
#include "step/events.h"

// From when this module is linked, ticks note their hits.
__attribute__((constructor)) static void link_events(void) { jg_events = &jg_stages_for_events; }

// What has been removed since the step has no handle left to give.
static bool is_there(const jg_world *world, const jg_thing *thing) {
  switch (thing->kind) {
  case JG_THING_PARTICLE:
    return jg_world_get_particle(world, thing->index, &(jg_particle_state){0}, NULL) == JG_OK;
  case JG_THING_BODY:
    return jg_world_get_material(world, thing->body, "friction", &(double){0}, NULL) == JG_OK;
  case JG_THING_OBSTACLE: return jg_world_obstacle_points(world, thing->obstacle, NULL, 0) > 0;
  default: return true;
  }
}

EXPORT("hits") void jg_js_hits(const jg_world *world) {
  int count = jg_world_hits(world, NULL, 0);
  jg_hit *hits = jg_allocate(count, sizeof *hits, ERROR);
  if (hits) jg_world_hits(world, hits, count);
  for (int k = 0; hits && k < count; k++) {
    if (!is_there(world, &hits[k].a) || !is_there(world, &hits[k].b)) continue;
    jg_open_list();
    jg_give_thing(&hits[k].a);
    jg_give_thing(&hits[k].b);
    jg_give_vec(hits[k].point);
    jg_give_vec(hits[k].normal);
    jg_give(hits[k].impulse);
    jg_close_list();
  }
  jg_release(hits);
}
EXPORT("cast") void jg_js_cast(const jg_world *world) {
  jg_cast_def def;
  def.from = jg_take_vec();
  def.to = jg_take_vec();
  def.radius = jg_take(0);
  def.ignore_count = (int)jg_take(0);
  jg_thing *ignore = jg_allocate(def.ignore_count, sizeof *ignore, ERROR);
  for (int k = 0; ignore && k < def.ignore_count; k++) ignore[k] = jg_take_thing();
  def.ignore = ignore;
  jg_cast cast;
  if (all_well() && jg_world_cast(world, &def, &cast, ERROR) == JG_OK && cast.thing.kind) {
    jg_give_thing(&cast.thing);
    jg_give_vec(cast.point);
    jg_give_vec(cast.normal);
    jg_give(cast.fraction);
  }
  jg_release(ignore);
}

EXPORT("within") void jg_js_within(const jg_world *world) {
  enum { FEW = 1024 }; // are found in one search
  jg_vec vertices[JG_MAX_VERTICES];
  jg_shape shape = jg_take_shape((jg_shape_kind)jg_take(0), vertices);
  jg_thing few[FEW];
  int count = 0;
  if (!all_well() || jg_world_within(world, &shape, few, FEW, &count, ERROR) != JG_OK) return;
  jg_thing *many = count > FEW ? jg_allocate(count, sizeof *many, ERROR) : NULL;
  if (many) jg_world_within(world, &shape, many, count, &count, ERROR);
  for (int k = 0; k < count && all_well(); k++) jg_give_thing(many ? &many[k] : &few[k]);
  jg_release(many);
}
