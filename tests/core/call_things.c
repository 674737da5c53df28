// The calls that take or give handles, and those that change a running world.
#include "call_kinds.h"

#include "base/vec.h"
#include "world/things.h"

#include <stdlib.h>

jg_body roll_body(call_context *c) {
  jg_body bodies[MOST_LISTED] = {0};
  int count = jg_world_bodies(c->world, bodies, MOST_LISTED);
  jg_body body = bodies[roll(c->dice, (int)clamp(count, 1, MOST_LISTED))];
  ROLL_WHOLE(c->dice, body.first, body.first, body.first);
  ROLL_WHOLE(c->dice, body.count, body.count, body.count);
  if (roll_odd(c->dice)) body.generation = (uint32_t)roll(c->dice, 8);
  return body;
}

jg_simulation *last_part(const jg_world *world) { return jg_part(world, world->part_count - 1); }

static jg_obstacle roll_obstacle(call_context *c) {
  jg_obstacle obstacles[MOST_LISTED] = {0};
  int count = jg_world_obstacles(c->world, obstacles, MOST_LISTED);
  jg_obstacle obstacle = obstacles[roll(c->dice, (int)clamp(count, 1, MOST_LISTED))];
  if (roll_odd(c->dice)) obstacle.generation = (uint32_t)roll(c->dice, 8);
  return obstacle;
}

// Users' springs tend to come after those of bodies.
static int roll_spring(call_context *c) {
  int last = last_part(c->world)->springs.count - 1;
  return roll_whole(c->dice, "spring", roll(c->dice, 2) && last > 2 ? last - 2 : 0, last);
}

jg_thing roll_thing(call_context *c) {
  dice *d = c->dice;
  jg_thing thing = {0};
  ROLL_WHOLE(d, thing.kind, JG_THING_PARTICLE, JG_THING_LIQUID);
  const jg_user_forces *forces = &last_part(c->world)->forces;
  if (thing.kind == JG_THING_PARTICLE) ROLL_WHOLE(d, thing.index, 0, particle_count(c->world) - 1);
  if (thing.kind == JG_THING_SPRING) thing.index = roll_spring(c);
  if (thing.kind == JG_THING_BODY) thing.body = roll_body(c);
  if (thing.kind == JG_THING_OBSTACLE) thing.obstacle = roll_obstacle(c);
  if (thing.kind == JG_THING_JOINT) thing.joint = roll_joint(c);
  if (thing.kind == JG_THING_LIQUID) thing.liquid = roll_liquid(c);
  if (forces->count > 0) thing.force.generation = forces->list[forces->count - 1].generation;
  return thing;
}

bool is_alive(const jg_world *world, jg_thing thing) {
  switch (thing.kind) {
  case JG_THING_PARTICLE:
    return !jg_world_get_particle(world, thing.index, &(jg_particle_state){0}, NULL);
  case JG_THING_BODY: return !jg_world_get_body(world, thing.body, &(jg_body_state){0}, NULL);
  case JG_THING_OBSTACLE: return jg_world_obstacle_points(world, thing.obstacle, NULL, 0) > 0;
  case JG_THING_SPRING:
    return !jg_world_get_spring(world, thing.index, &(jg_spring_state){0}, NULL);
  case JG_THING_LIQUID:
    return !jg_world_get_liquid(world, thing.liquid, &(jg_liquid_state){0}, NULL);
  default: return thing.kind == JG_THING_WALL;
  }
}

// ---- Bodies ----

static jg_status set_material(call_context *c, jg_body body, const char *name, double value) {
  double now = 0;
  jg_world_get_material(c->given, body, name, OR_NULL(c->dice, &now), NULL);
  jg_status status = jg_world_set_material(c->given, body, name, value, c->error);
  jg_world_get_material(c->given, body, name, &now, NULL);
  require(status != JG_OK || now == value, "a material reads as it was set");
  return status;
}

jg_status call_material(call_context *c) {
  static const char *const NAMES[] = {
      "stiffness", "compression", "mass",     "cubic",       "viscosity",    "tension",
      "density",   "young",       "poisson",  "bending",     "strength",     "stiffness",
      "radius",    "scale",       "friction", "restitution", "gravityScale", NULL};
  static const char *const SOLIDS_NAMES[] = {"density",     "upright",      "pinned", "friction",
                                             "restitution", "gravityScale", NULL};
  dice *d = c->dice;
  jg_body body = roll_body(c);
  const char *name = ROLL_NAME(d, body.count == 0 && roll(d, 8) ? SOLIDS_NAMES : NAMES, NULL);
  double value = roll(d, 3) ? roll_number(d, "value", 0, roll(d, 2) ? 0.5 : 500)
                            : roll_whole(d, "value", 0, 1);
  return set_material(c, body, name, value);
}

jg_status call_strain(call_context *c) {
  jg_body body = roll_body(c);
  const char *name = roll(c->dice, 2) ? "yieldStrain" : "tearStrain";
  return set_material(c, body, name,
                      roll(c->dice, 8) ? roll_number(c->dice, name, 0, 0.2) : INFINITY);
}

jg_status call_push(call_context *c) {
  jg_body body = roll_body(c);
  jg_vec impulse = roll_point(c->dice);
  double angular = roll_number(c->dice, "angular", -1, 1);
  return jg_world_push(c->given, body, impulse.x, impulse.y, angular, c->error);
}

static void read_surface(call_context *c, jg_body body, int rings) {
  int ring = roll_whole(c->dice, "ring", 0, rings);
  int count = jg_world_outline(c->given, body, ring, NULL, 0);
  require((count >= 6) == (ring >= 0 && ring < rings), "a body has the rings that it says");
  float *xy = exactly(count, sizeof *xy);
  jg_world_outline(c->given, body, ring, xy, count);
  for (int k = 0; k < count; k++) require(isfinite(xy[k]), "an outline is finite");
  free(xy);
}

static void read_touches(call_context *c, jg_body body) {
  int count = jg_world_touching(c->given, body, NULL, 0);
  jg_touch *touches = exactly(count, sizeof *touches);
  jg_world_touching(c->given, body, touches, count);
  for (int k = 0; k < count; k++) {
    require(is_alive(c->given, touches[k].other), "a body touches only what lives");
    require(isfinite(vec_length(touches[k].force)), "the force of a touch is finite");
    require(fabs(vec_length(touches[k].normal) - 1) < 1e-5, "a touch has a unit normal");
  }
  free(touches);
}

jg_status call_read_body(call_context *c) {
  jg_body body = roll_body(c);
  jg_body_state state = {0};
  jg_status status = jg_world_get_body(c->given, body, &state, c->error);
  require(isfinite(state.mass + state.centre.x + state.velocity.y + state.angle + state.spin +
                   state.inertia),
          "a body's readings are finite");
  read_surface(c, body, state.rings);
  read_touches(c, body);
  jg_vec at = roll_point(c->dice);
  int index = -1;
  if (jg_world_nearest(c->given, body, at.x, at.y, OR_NULL(c->dice, &index), NULL) == JG_OK) {
    require(index >= state.first && index < state.first + state.count, "the nearest is the body's");
  }
  return status;
}

// ---- Springs and obstacles ----

jg_status call_set_spring(call_context *c) {
  dice *d = c->dice;
  int index = roll_spring(c);
  jg_spring_state state = {0};
  jg_world_get_spring(c->given, index, OR_NULL(d, &state), NULL);
  require(isfinite(state.tension), "a tension is finite");
  if (roll(d, 2)) ROLL_NUMBER(d, state.stiffness, 0, 1000);
  if (roll(d, 2)) ROLL_NUMBER(d, state.damping, 0, 10);
  if (roll(d, 2)) ROLL_NUMBER(d, state.rest, 0, 2);
  return jg_world_set_spring(c->given, index, OR_NULL(d, &state), c->error);
}

jg_status call_move_obstacle(call_context *c) {
  dice *d = c->dice;
  jg_obstacle obstacle = roll_obstacle(c);
  jg_obstacle_state state = {0};
  jg_world_get_obstacle(c->given, obstacle, OR_NULL(d, &state), NULL);
  require(isfinite(state.force.x + state.force.y), "the force on an obstacle is finite");
  jg_pose pose;
  ROLL_NUMBER(d, pose.x, -0.5, 0.5);
  ROLL_NUMBER(d, pose.y, -0.5, 0.5);
  ROLL_NUMBER(d, pose.angle, -1, 1);
  return jg_world_move_obstacle(c->given, obstacle, OR_NULL(d, &pose), c->error);
}

jg_status call_obstacle_material(call_context *c) {
  static const char *const NAMES[] = {"friction", "restitution", NULL};
  jg_obstacle obstacle = roll_obstacle(c);
  const char *name = ROLL_NAME(c->dice, NAMES, NULL);
  double value = roll_number(c->dice, "value", 0, 1), now = 0;
  jg_world_get_obstacle_material(c->given, obstacle, name, OR_NULL(c->dice, &now), NULL);
  jg_status status = jg_world_set_obstacle_material(c->given, obstacle, name, value, c->error);
  jg_world_get_obstacle_material(c->given, obstacle, name, &now, NULL);
  require(status != JG_OK || now == value, "an obstacle's material reads as it was set");
  return status;
}

// ---- Forces ----

// Its context is one of these. It pulls towards the origin; with a stiffness of 0 it gives up.
static const float STIFFNESSES[] = {1, 5, 50, -5, 1, 5, 1e30F, NAN, 0};

static bool pull_in(const jg_force_input *input, float *forces, void *context) {
  float k = *(const float *)context;
  for (int i = 0; i < 2 * input->count; i++) {
    forces[i] -= input->masses[i / 2] * (k * input->positions[i] + input->velocities[i]);
  }
  return k != 0;
}

jg_status call_add_force(call_context *c) {
  const float *k = &STIFFNESSES[roll(c->dice, COUNT_OF(STIFFNESSES))];
  jg_force_function *function = roll_odd(c->dice) ? NULL : pull_in;
  jg_force *force = OR_NULL(c->dice, &(jg_force){0});
  return jg_world_add_force(c->given, function, (void *)k, force, c->error);
}

// ---- Cutting, picking and removing ----

static double total_mass(const jg_world *world) {
  const jg_simulation *simulation = last_part(world);
  const jg_particles *particles = &simulation->particles;
  double sum = 0;
  for (int i = 0; i < particles->count; i++)
    sum += is_anchor(particles, i) ? 0 : particles->mass[i];
  EACH_SOLID (solid, &simulation->solids) sum += solid->mass;
  return sum;
}

// Pieces are weighed from their outlines, so a cut can keep only a mass that agrees with the
// outline. That of a damaged mesh need not, nor that of nodes which were given their own.
static bool weighs_as_outlined(const jg_simulation *simulation, const jg_mesh *mesh) {
  const jg_embedding *shape = &mesh->shape;
  double area = 0;
  for (int k = 0, start = 0; k < shape->point_count; k++) {
    int next = shape->points[k].ends_ring ? start : k + 1;
    area += vec_cross(jg_point_place(shape, k), jg_point_place(shape, next)) / 2;
    if (shape->points[k].ends_ring) start = k + 1;
  }
  double mass = jg_measure_motion(&simulation->particles, mesh).mass;
  return !is_jelly(mesh) || fabs(area * jg_cell_mass(mesh) / mass - 1) < 1e-4;
}

// Round a body's centre. It closes exactly, or crosses itself.
static jg_polyline roll_loop(call_context *c, jg_vec points[MOST_VERTICES]) {
  jg_body_state body = {0};
  jg_world_get_body(c->world, roll_body(c), &body, NULL);
  double reach = roll_number(c->dice, "reach", 0, 0.8), past = roll(c->dice, 2) * reach;
  const jg_vec loop[] = {
      {reach + past, 0}, {0, reach}, {-reach, 0}, {0, -reach}, {reach + past, past}};
  for (int k = 0; k < COUNT_OF(loop); k++) points[k] = vec_add(body.centre, loop[k]);
  return (jg_polyline){points, COUNT_OF(loop)};
}

jg_status call_cut(call_context *c) {
  jg_vec points[MOST_VERTICES];
  jg_polyline line = roll_polyline(c->dice, points);
  if (c->mood == OF_LIQUIDS_AND_CLAY && roll(c->dice, 2)) line = roll_loop(c, points);
  int pieces = 0;
  int *result = OR_NULL(c->dice, &pieces);
  double before = total_mass(c->world);
  const jg_simulation *simulation = last_part(c->world);
  bool is_honest = true;
  for (int m = 0; m < simulation->bodies.count; m++) {
    is_honest &= weighs_as_outlined(simulation, &simulation->bodies.meshes[m]);
  }
  jg_status status = jg_world_cut(c->given, OR_NULL(c->dice, &line), result, c->error);
  require(pieces <= jg_world_bodies(c->world, NULL, 0), "the pieces are bodies");
  require(!is_honest || fabs(total_mass(c->world) - before) <= 0.01 * before,
          "a cut keeps the mass");
  return status;
}

jg_status call_pick_and_remove(call_context *c) {
  jg_vec at = roll_point(c->dice);
  double reach = roll_number(c->dice, "reach", 0, 4);
  jg_thing thing = {0};
  jg_world_pick(c->given, at.x, at.y, reach, OR_NULL(c->dice, &thing), NULL);
  jg_status status = jg_world_remove(c->given, &thing, c->error);
  bool is_plain = !jg_world_client(c->world);
  if (is_plain && thing.kind) require(status == JG_OK, "what was picked can be removed");
  require(jg_world_remove(c->given, &thing, NULL) != JG_OK, "nothing is removed twice");
  return status;
}

jg_status call_remove_thing(call_context *c) {
  jg_thing thing = roll_thing(c);
  return jg_world_remove(c->given, OR_NULL(c->dice, &thing), c->error);
}

// ---- What engine.restore does with a jelly's mesh ----

// Another jelly with the mesh of an existing one, in which a number or two may have been changed.
jg_status call_restore_jelly(call_context *c) {
  dice *d = c->dice;
  jg_error spare;
  jg_error *error = jg_error_clear(c->error ? c->error : &spare);
  if (!jg_check_world(error, c->given)) return error->status;
  const jg_mesh *mesh = jg_find_body(last_part(c->world), roll_body(c));
  if (!mesh) return jg_fail(error, JG_BAD_VALUE, "there is no such body");
  if (!is_jelly(mesh)) return jg_fail(error, JG_BAD_VALUE, "only jellies have meshes");
  jg_jelly_def def = mesh->jelly;
  def.columns = def.rows = 0;
  jg_embedding shape = mesh->shape;
  shape.cell_size = mesh->made.cell_size;
  shape.cells = exactly(shape.cell_count, sizeof *shape.cells);
  shape.points = exactly(shape.point_count, sizeof *shape.points);
  for (int k = 0; k < shape.cell_count; k++) shape.cells[k] = mesh->shape.cells[k];
  for (int k = 0; k < shape.point_count; k++) shape.points[k] = mesh->shape.points[k];
  for (int faults = roll(d, 3); faults > 0; faults--) {
    jg_cell *cell = &shape.cells[roll(d, (int)lesser(shape.cell_count, 256))];
    jg_outline_point *point = &shape.points[roll(d, (int)lesser(shape.point_count, 256))];
    int *wholes[] = {&cell->column,   &cell->row,     &cell->nodes[0], &cell->nodes[2],
                     &cell->nodes[3], &cell->outside, &point->cell,    &shape.node_count};
    float *fractions[] = {&cell->fill, &point->u, &point->v};
    int which = roll(d, COUNT_OF(wholes) + COUNT_OF(fractions) + 2) - 2;
    if (which == -2) point->ends_ring = !point->ends_ring;
    if (which == -1) ROLL_NUMBER(d, shape.cell_size.x, 0, 1);
    if (which >= COUNT_OF(wholes)) {
      *fractions[which - COUNT_OF(wholes)] = (float)clamp(roll_number(d, "part", 0, 1), -9, 9);
    } else if (which >= 0) {
      ROLL_WHOLE(d, *wholes[which], 0, 12);
    }
  }
  if (jg_check_embedding(&shape, error))
    jg_add_meshed_jelly(last_part(c->world), &def, &shape, vec(0, 0), error);
  free(shape.cells);
  free(shape.points);
  return error->status;
}
