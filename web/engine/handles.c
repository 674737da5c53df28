// The wasm side of handles.js, and of the world's methods that take or give things.
#include "world.h"

#include "base/memory.h"

jg_thing jg_take_thing(void) {
  jg_thing_kind kind = (jg_thing_kind)jg_take(0);
  bool has_index = kind <= JG_THING_SPRING;
  uint32_t number = has_index ? (uint32_t)jg_take_index("the index") : (uint32_t)jg_take(0);
  int first = (int)jg_take(0);
  return (jg_thing){kind,     (int)number, {first, (int)jg_take(0), number}, {number}, {number},
                    {number}, {number}};
}

void jg_give_thing(const jg_thing *thing) {
  jg_body body = thing->kind == JG_THING_BODY ? thing->body : (jg_body){0};
  const uint32_t numbers[JG_THING_LIQUID + 1] = {[JG_THING_PARTICLE] = (uint32_t)thing->index,
                                                 [JG_THING_SPRING] = (uint32_t)thing->index,
                                                 [JG_THING_BODY] = body.generation,
                                                 [JG_THING_OBSTACLE] = thing->obstacle.generation,
                                                 [JG_THING_FORCE] = thing->force.generation,
                                                 [JG_THING_JOINT] = thing->joint.generation,
                                                 [JG_THING_LIQUID] = thing->liquid.generation};
  jg_open_list();
  jg_give(thing->kind);
  jg_give(numbers[thing->kind]);
  jg_give(body.first);
  jg_give(body.count);
  jg_close_list();
}

void jg_give_body(jg_body body) { jg_give_thing(&(jg_thing){JG_THING_BODY, .body = body}); }

// ---- The world ----

EXPORT("bodies") void jg_js_bodies(const jg_world *world) {
  int count = jg_world_bodies(world, NULL, 0);
  jg_body *bodies = jg_allocate(count, sizeof *bodies, ERROR);
  jg_world_bodies(world, bodies, count);
  for (int k = 0; bodies && k < count; k++) jg_give_body(bodies[k]);
  jg_release(bodies);
}

EXPORT("obstacles") void jg_js_obstacles(const jg_world *world) {
  int count = jg_world_obstacles(world, NULL, 0);
  jg_obstacle *obstacles = jg_allocate(count, sizeof *obstacles, ERROR);
  jg_world_obstacles(world, obstacles, count);
  for (int k = 0; obstacles && k < count; k++) {
    jg_give_thing(&(jg_thing){JG_THING_OBSTACLE, .obstacle = obstacles[k]});
  }
  jg_release(obstacles);
}

EXPORT("pick") void jg_js_pick(const jg_world *world) {
  jg_vec point = jg_take_vec();
  jg_thing thing = {0};
  jg_world_pick(world, point.x, point.y, jg_take(0), &thing, ERROR);
  jg_give_thing(&thing);
}

EXPORT("remove") void jg_js_remove(jg_world *world) {
  jg_thing thing = jg_take_thing();
  if (all_well()) jg_world_remove(world, &thing, ERROR);
}

EXPORT("cut") void jg_js_cut(jg_world *world) {
  jg_vec points[JG_MAX_POINTS];
  jg_polyline line = {points, jg_take_points(points, "points", 0, JG_MAX_POINTS)};
  int pieces = 0;
  if (all_well()) jg_world_cut(world, &line, &pieces, ERROR);
  jg_give(pieces);
}

// ---- Bodies ----

EXPORT("body") void jg_js_body(const jg_world *world) {
  jg_body_state state = {0};
  jg_world_get_body(world, jg_take_thing().body, &state, ERROR);
  jg_give(state.kind);
  jg_give(state.label);
  jg_give(state.mass);
  jg_give_vec(state.centre);
  jg_give_vec(state.velocity);
  jg_give(state.angle);
  jg_give(state.spin);
  jg_give(state.asleep);
  jg_give(state.inertia);
}

EXPORT("setMaterial") void jg_js_set_material(jg_world *world) {
  jg_thing thing = jg_take_thing();
  jg_name name;
  take_name(&name);
  double value = jg_take(0);
  if (thing.kind == JG_THING_BODY) {
    jg_world_set_material(world, thing.body, name.text, value, ERROR);
  } else {
    jg_world_set_obstacle_material(world, thing.obstacle, name.text, value, ERROR);
  }
}

EXPORT("getMaterial") void jg_js_get_material(const jg_world *world) {
  jg_thing thing = jg_take_thing();
  jg_name name;
  take_name(&name);
  double value = 0;
  if (thing.kind == JG_THING_BODY) {
    jg_world_get_material(world, thing.body, name.text, &value, ERROR);
  } else {
    jg_world_get_obstacle_material(world, thing.obstacle, name.text, &value, ERROR);
  }
  jg_give(value);
}

EXPORT("push") void jg_js_push(jg_world *world) {
  jg_body body = jg_take_thing().body;
  jg_vec impulse = jg_take_vec();
  jg_world_push(world, body, impulse.x, impulse.y, jg_take(0), ERROR);
}

EXPORT("nearest") void jg_js_nearest(const jg_world *world) {
  jg_body body = jg_take_thing().body;
  jg_vec point = jg_take_vec();
  int index = 0;
  jg_world_nearest(world, body, point.x, point.y, &index, ERROR);
  jg_give(index);
}

EXPORT("outlines") void jg_js_outlines(const jg_world *world) {
  jg_body body = jg_take_thing().body;
  jg_body_state state = {0};
  jg_world_get_body(world, body, &state, ERROR);
  for (int ring = 0; ring < state.rings; ring++) {
    int count = jg_world_outline(world, body, ring, NULL, 0);
    float *xy = jg_allocate(count, sizeof *xy, ERROR);
    if (xy) jg_give_words(xy, jg_world_outline(world, body, ring, xy, count));
    jg_release(xy);
  }
}

EXPORT("touching") void jg_js_touching(const jg_world *world) {
  jg_body body = jg_take_thing().body;
  int count = jg_world_touching(world, body, NULL, 0);
  jg_touch *touches = jg_allocate(count, sizeof *touches, ERROR);
  jg_world_touching(world, body, touches, count);
  for (int k = 0; touches && k < count; k++) {
    jg_open_list();
    jg_give_thing(&touches[k].other);
    jg_give_vec(touches[k].normal);
    jg_give_vec(touches[k].force);
    jg_close_list();
  }
  jg_release(touches);
}

// ---- Obstacles ----

EXPORT("points") void jg_js_points(const jg_world *world) {
  jg_vec points[JG_MAX_VERTICES];
  int count = jg_world_obstacle_points(world, jg_take_thing().obstacle, points, JG_MAX_VERTICES);
  for (int k = 0; k < count; k++) jg_give_vec(points[k]);
}

EXPORT("obstacle") void jg_js_obstacle(const jg_world *world) {
  jg_obstacle_state state = {0};
  jg_world_get_obstacle(world, jg_take_thing().obstacle, &state, ERROR);
  jg_give_vec(state.force);
  jg_open_list();
  jg_give(state.pose.x);
  jg_give(state.pose.y);
  jg_give(state.pose.angle);
  jg_close_list();
}

EXPORT("moveTo") void jg_js_move_to(jg_world *world) {
  jg_obstacle obstacle = jg_take_thing().obstacle;
  jg_obstacle_state state = {0};
  jg_world_get_obstacle(world, obstacle, &state, ERROR);
  if (jg_take_form(JG_POSE_FORM, &state.target, NULL, NULL))
    jg_world_move_obstacle(world, obstacle, &state.target, ERROR);
}
