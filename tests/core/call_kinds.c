// Each function of the C API, with rolled arguments. Every roll is a statement of its own, so that
// all compilers read the same bytes as the same call. Arrays are exactly as long as the call is
// told, so that ASan sees any step beyond them.
#include "call_kinds.h"

#include "allocator.h"
#include "bodies/mesh.h"
#include "figure/scene.h"
#include "world/world.h"

#include <stdlib.h>

// Particles, springs and pairs, times substeps and ticks, in a usual call and in a rare one.
static const double USUAL_WORK = 2000, MOST_WORK = 30000;
static const double EDGE_WORK = 8;  // the contacts of an edge cost about as much as so many springs
static const double SOLID_WORK = 4; // or of a joint
static const double DROP_WORK = 10; // in a tick

enum { MOST_SETTINGS = 3, MOST_VALUES = 4, MOST_CIRCLES = 40 };

void *exactly(int count, size_t size) { return calloc(count > 0 ? count * size : 1, 1); }

int particle_count(const jg_world *world) { return jg_world_positions(world, NULL, 0) / 2; }

// ---- Making worlds ----

static jg_status adopt(call_context *c, jg_status status, jg_world *made) {
  require((status == JG_OK) == (made != NULL), "a world is made exactly when the call succeeds");
  if (made) {
    jg_world_free(c->world);
    c->world = made;
  }
  return status;
}

static jg_status call_create(call_context *c) {
  dice *d = c->dice;
  jg_world_def def = jg_default_world();
  ROLL_NUMBER(d, def.gravity, -4, 28);
  if (roll(d, 2)) ROLL_NUMBER(d, def.damping, 0, 4);
  if (roll(d, 2)) ROLL_WHOLE(d, def.solver, JG_EULER, JG_XPBD);
  if (roll(d, 2)) ROLL_NUMBER(d, def.dt, 0.001, 0.1);
  if (roll(d, 2)) ROLL_WHOLE(d, def.substeps, 1, 8);
  def.has_bounds = roll(d, 2);
  if (def.has_bounds) def.bounds = roll_box(d);
  if (roll(d, 2)) ROLL_NUMBER(d, def.restitution, 0, 1);
  ROLL_NUMBER(d, def.friction, 0, 1);
  jg_world *made = NULL;
  jg_world **result = OR_NULL(d, &made);
  jg_status status = jg_world_create(OR_NULL(d, &def), result, c->error);
  return adopt(c, status, made);
}

static jg_setting roll_setting(dice *d, const jg_param *params) {
  int row = -1;
  jg_setting setting = {ROLL_NAME(d, params, &row), 0, NULL};
  if (!params || row < 0) return setting;
  const jg_param *param = &params[row];
  if (param->options || roll_odd(d)) {
    setting.choice = ROLL_NAME(d, param->options, NULL);
  } else if (param->flags & JG_WHOLE) {
    double most = roll(d, 8) < 7 ? lesser(param->max, param->min + 200) : param->max;
    ROLL_WHOLE(d, setting.value, (int)param->min, (int)most);
  } else {
    ROLL_NUMBER(d, setting.value, param->min, param->max);
  }
  return setting;
}

static jg_status call_create_scene(call_context *c) {
  dice *d = c->dice;
  const char *names[JG_MAX_ROWS] = {0};
  for (int i = 0; jg_scene_name(i); i++) names[i] = jg_scene_name(i);
  int row = -1;
  const char *name = ROLL_NAME(d, names, &row);
  int count = roll_count(d, 0, MOST_SETTINGS, INT32_MAX);
  jg_setting *settings = exactly(count, sizeof *settings);
  for (int i = 0; row >= 0 && i < count; i++) settings[i] = roll_setting(d, jg_scenes[row]->params);
  jg_world *made = NULL;
  jg_world **result = OR_NULL(d, &made);
  jg_status status = jg_scene_create(name, OR_NULL(d, settings), count, result, c->error);
  free(settings);
  return adopt(c, status, made);
}

static jg_status call_copy(call_context *c) {
  jg_world *made = NULL;
  jg_status status = jg_world_copy(c->world, &made, c->error);
  return adopt(c, status, made);
}

// ---- Tuning ----

static jg_status call_set_option(call_context *c) {
  dice *d = c->dice;
  const char *name = ROLL_NAME(d, jg_world_fields, NULL);
  double value = roll_number(d, "value", 0, roll(d, 2) ? 1 : 32);
  return jg_world_set(c->given, name, value, c->error);
}

static jg_status call_set_solver(call_context *c) {
  const char *solver = ROLL_NAME(c->dice, jg_solver_names, NULL);
  return jg_world_set_choice(c->given, "solver", solver, c->error);
}

static jg_status call_set_bounds(call_context *c) {
  jg_box box = roll_box(c->dice);
  return jg_world_set_bounds(c->given, OR_NULL(c->dice, &box), c->error);
}

static const jg_scene *scene_of(const call_context *c) {
  static const jg_scene NONE = {0};
  return jg_figure_of(c->world) ? jg_figure_of(c->world)->scene : &NONE;
}

static jg_status call_set_param(call_context *c) {
  jg_setting setting = roll_setting(c->dice, scene_of(c)->params);
  if (setting.choice) return jg_world_set_choice(c->given, setting.name, setting.choice, c->error);
  return jg_world_set(c->given, setting.name, setting.value, c->error);
}

// ---- Running and handling ----

// Zero if even one tick would hold up the test.
static int affordable_ticks(const call_context *c) {
  const jg_world *world = c->world;
  double work = 200; // a scene may do work of its own
  for (int p = 0; p < world->part_count; p++) {
    const jg_simulation *simulation = jg_part(world, p);
    double discs = simulation->particles.discs;
    double pairs = discs * discs / 4; // they may all be driven into one corner
    double edges =
        EDGE_WORK * (simulation->bodies.vertex_count + simulation->obstacles.corner_count);
    double solids = SOLID_WORK * (simulation->solids.count + jg_world_joints(world, NULL, 0));
    work += (simulation->particles.count + simulation->springs.count + pairs + edges + solids) *
            jg_substeps_in_force(simulation);
    work += DROP_WORK * simulation->liquids.drop_count;
  }
  // Nothing tears, and no pool forms, in a world that is too dear to step.
  bool is_rare = roll(c->dice, 12) >= (c->mood == OF_LIQUIDS_AND_CLAY ? 6 : 11);
  return (int)((is_rare ? MOST_WORK : USUAL_WORK) / work);
}

static jg_status call_step(call_context *c) {
  int most = affordable_ticks(c);
  int ticks = roll_count(c->dice, most > 0, most, JG_MAX_TICKS);
  return jg_world_step(c->given, ticks, c->error);
}

static jg_status call_advance(call_context *c) {
  double dt = jg_part(c->world, 0)->options.dt;
  double most = dt * affordable_ticks(c);
  double seconds = roll_number(c->dice, "seconds", 0, 3 * dt);
  if (seconds > most && most < greater(JG_MAX_CATCH_UP, dt)) seconds = most;
  return jg_world_advance(c->given, seconds, OR_NULL(c->dice, &(int){0}), c->error);
}

static jg_vec roll_place(call_context *c) {
  jg_box view =
      jg_figure_of(c->world) ? jg_figure_of(c->world)->scene->view : (jg_box){-2, -1, 2, 3};
  jg_vec at;
  ROLL_NUMBER(c->dice, at.x, view.xmin, view.xmax);
  ROLL_NUMBER(c->dice, at.y, view.ymin, view.ymax);
  return at;
}

static jg_status call_grab(call_context *c) {
  jg_vec at = roll_place(c);
  jg_particle_state near;
  int index = roll_whole(c->dice, "or at particle", -1, particle_count(c->world) - 1);
  if (jg_world_get_particle(c->world, index, &near, NULL) == JG_OK) at = vec(near.x, near.y);
  jg_body_state body;
  if (index < 0 && !jg_world_get_body(c->world, roll_body(c), &body, NULL)) at = body.centre;
  if (c->mood == OF_LIQUIDS_AND_CLAY && roll(c->dice, 2)) at = roll_wet_place(c);
  return jg_world_grab(c->given, at.x, at.y, OR_NULL(c->dice, &(bool){false}), c->error);
}

static jg_status call_drag(call_context *c) {
  jg_vec at = roll_place(c);
  return jg_world_drag(c->given, at.x, at.y, c->error);
}

static jg_status call_release(call_context *c) {
  jg_world_release(c->given);
  return JG_OK;
}

static jg_status call_act(call_context *c) {
  dice *d = c->dice;
  const jg_action *actions = scene_of(c)->actions;
  int row = -1;
  const char *name = ROLL_NAME(d, actions, &row);
  bool stroke = actions && row >= 0 && actions[row].trigger == JG_STROKE;
  int count = roll_count(d, stroke ? MOST_VALUES : 0, stroke ? MOST_VALUES : 1, INT32_MAX);
  double *values = exactly(count, sizeof *values);
  for (int i = 0; i < count; i++) ROLL_NUMBER(d, values[i], -4, 4);
  allocator.refused = 0; // an action has no way to report that a cut found no memory
  jg_status status = jg_world_act(c->given, name, OR_NULL(d, values), count, c->error);
  free(values);
  return status;
}

// ---- Reading ----

static jg_status call_read_arrays(call_context *c) {
  int short_by = roll(c->dice, 2);
  int (*const readers[])(const jg_world *, float *, int) = {jg_world_positions, jg_world_velocities,
                                                            jg_world_masses,    jg_world_radii,
                                                            jg_world_angles,    jg_world_spins};
  for (int which = 0; which < 2; which++) {
    int (*floats)(const jg_world *, float *, int) = readers[roll(c->dice, COUNT_OF(readers))];
    int (*words)(const jg_world *, uint32_t *, int) = which ? jg_world_triangles : jg_world_springs;
    int count = floats(c->given, NULL, 0);
    float *xy = exactly(count - short_by, sizeof *xy);
    require(floats(c->given, xy, count - short_by) == count, "an array has one length");
    free(xy);
    count = words(c->given, NULL, 0);
    uint32_t *indices = exactly(count - short_by, sizeof *indices);
    words(c->given, indices, count - short_by);
    uint32_t particles = (uint32_t)particle_count(c->given);
    for (int i = 0; i < count - short_by; i++) require(indices[i] < particles, "indices are real");
    free(indices);
  }
  jg_world_get_bounds(c->given, OR_NULL(c->dice, &(jg_box){0}));
  return JG_OK;
}

static jg_status call_get(call_context *c) {
  dice *d = c->dice;
  const char *name =
      roll(d, 2) ? ROLL_NAME(d, scene_of(c)->params, NULL) : ROLL_NAME(d, jg_world_fields, NULL);
  if (roll(d, 2)) return jg_world_get(c->given, name, OR_NULL(d, &(double){0}), c->error);
  if (roll(d, 2)) name = "solver";
  return jg_world_get_choice(c->given, name, OR_NULL(d, &(const char *){NULL}), c->error);
}

static jg_status call_measure(call_context *c) {
  dice *d = c->dice;
  bool common = !jg_figure_of(c->world) || roll(d, 2);
  const char *name =
      common ? ROLL_NAME(d, jg_measure_names, NULL) : ROLL_NAME(d, scene_of(c)->measures, NULL);
  double value = 0;
  jg_status status = jg_world_measure(c->given, name, OR_NULL(d, &value), c->error);
  require(isfinite(value), "a measure is finite");
  return status;
}

static jg_status call_draw(call_context *c) {
  jg_drawing drawing = {.detailed = true};
  jg_status status = jg_world_draw(c->world, roll(c->dice, 5) / 4.0, &drawing);
  if (c->error) *c->error = drawing.error;
  for (int i = 0; status == JG_OK && i < drawing.number_count; i++) {
    require(!isnan(drawing.numbers[i]), "a drawing holds no NaN");
  }
  jg_drawing_free(&drawing);
  return status;
}

// ---- Geometry ----

static jg_status call_collide(call_context *c) {
  dice *d = c->dice;
  jg_vec a_vertices[MOST_VERTICES];
  jg_vec b_vertices[MOST_VERTICES];
  jg_shape a = roll_shape(d, a_vertices);
  jg_shape b = roll_shape(d, b_vertices);
  jg_overlap overlap = {0};
  const jg_shape *first = OR_NULL(d, &a);
  const jg_shape *second = OR_NULL(d, &b);
  jg_status status = jg_collide(first, second, OR_NULL(d, &overlap), c->error);
  if (status == JG_OK && overlap.found) {
    require(overlap.depth > 0 && isfinite(overlap.depth), "an overlap has a depth");
    require(fabs(vec_length(overlap.normal) - 1) < 1e-6, "a normal has length 1");
  }
  return status;
}

static jg_status call_find_pairs(call_context *c) {
  dice *d = c->dice;
  int count = roll_count(d, 0, roll(d, 4) ? 6 : MOST_CIRCLES, INT32_MAX);
  float *circles = exactly(count, 3 * sizeof *circles);
  for (int i = 0; i < count; i++) {
    for (int k = 0; k < 3; k++) ROLL_NUMBER(d, circles[3 * i + k], k < 2 ? -4 : 0, k < 2 ? 4 : 1);
  }
  jg_pairs pairs = {0};
  const float *given = OR_NULL(d, circles);
  jg_status status = jg_find_pairs(given, count, OR_NULL(d, &pairs), c->error);
  for (int i = 0; i < pairs.count; i++) {
    const uint32_t *pair = &pairs.indices[2 * i];
    require(pair[0] < pair[1] && pair[1] < (uint32_t)count, "a pair is i < j");
  }
  jg_pairs_free(&pairs);
  free(circles);
  return status;
}

#define KIND(call, effect, ...)                                                                    \
  {                                                                                                \
#call, call_##call, effect, { __VA_ARGS__ }                                                    \
  }

const call_kind CALL_KINDS[] = {
    KIND(step, CALL_STEPS, 29, 48, 56),
    KIND(advance, CALL_STEPS, 4, 2, 3),
    KIND(create, CALL_CHANGES, 3, 0, 0),
    KIND(create_scene, CALL_CHANGES, 8, 1, 1),
    KIND(copy, CALL_READS, 4, 4, 5),
    KIND(add_particle, CALL_CHANGES, 14, 8, 5),
    KIND(add_crowd, CALL_CHANGES, 2, 1, 0),
    KIND(set_particle, CALL_CHANGES, 8, 3, 6),
    KIND(add_spring, CALL_CHANGES, 12, 14, 6),
    KIND(add_polygon, CALL_CHANGES, 3, 1, 0),
    KIND(add_obstacle, CALL_CHANGES, 3, 5, 4),
    KIND(add_solid, CALL_CHANGES, 3, 18, 5),
    KIND(anchor, CALL_CHANGES, 1, 10, 0),
    KIND(add_joint, CALL_CHANGES, 1, 18, 3),
    KIND(add_cloth, CALL_CHANGES, 5, 2, 2),
    KIND(add_jelly, CALL_CHANGES, 6, 5, 8),
    KIND(add_shape, CALL_CHANGES, 7, 2, 6),
    KIND(add_rope, CALL_CHANGES, 7, 3, 2),
    KIND(add_force, CALL_CHANGES, 4, 2, 1),
    KIND(restore_jelly, CALL_CHANGES, 5, 2, 2),
    KIND(material, CALL_CHANGES, 6, 8, 4),
    KIND(push, CALL_CHANGES, 3, 4, 9),
    KIND(set_spring, CALL_CHANGES, 11, 2, 0),
    KIND(move_obstacle, CALL_CHANGES, 5, 2, 2),
    KIND(obstacle_material, CALL_CHANGES, 1, 3, 0),
    KIND(place, CALL_CHANGES, 0, 8, 2),
    KIND(joint_option, CALL_CHANGES, 0, 9, 0),
    KIND(read_joint, CALL_READS, 0, 7, 0),
    KIND(cut, CALL_CHANGES, 8, 10, 8),
    KIND(pick_and_remove, CALL_RUNS, 6, 4, 3),
    KIND(remove_thing, CALL_RUNS, 6, 6, 5),
    KIND(read_body, CALL_READS, 5, 5, 4),
    KIND(set_option, CALL_CHANGES, 6, 3, 3),
    KIND(set_solver, CALL_CHANGES, 5, 1, 2),
    KIND(set_bounds, CALL_CHANGES, 5, 4, 5),
    KIND(set_param, CALL_CHANGES, 7, 0, 0),
    KIND(grab, CALL_CHANGES, 6, 5, 7),
    KIND(drag, CALL_CHANGES, 6, 5, 8),
    KIND(release, CALL_CHANGES, 3, 2, 2),
    KIND(act, CALL_CHANGES, 12, 0, 0),
    KIND(read_arrays, CALL_READS, 4, 1, 1),
    KIND(get, CALL_READS, 4, 0, 0),
    KIND(measure, CALL_READS, 4, 3, 3),
    KIND(draw, CALL_READS, 4, 3, 3),
    KIND(hits, CALL_READS, 1, 4, 2),
    KIND(cast, CALL_READS, 1, 4, 2),
    KIND(within, CALL_READS, 1, 4, 3),
    KIND(collide, CALL_READS, 4, 0, 0),
    KIND(find_pairs, CALL_READS, 3, 0, 0),
    KIND(add_liquid, CALL_CHANGES, 0, 0, 7),
    KIND(add_drop, CALL_CHANGES, 0, 0, 8),
    KIND(drain, CALL_CHANGES, 0, 0, 5),
    KIND(melt, CALL_CHANGES, 0, 0, 5),
    KIND(liquid_option, CALL_CHANGES, 0, 0, 6),
    KIND(strain, CALL_CHANGES, 0, 0, 7),
    KIND(read_drops, CALL_READS, 0, 0, 4),
    KIND(probe_liquid, CALL_READS, 0, 0, 5),
    KIND(trace_liquid, CALL_READS, 0, 0, 4),
    KIND(torn, CALL_READS, 0, 0, 6),
    {0},
};
