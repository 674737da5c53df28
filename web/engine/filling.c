// The wasm side of the methods that add things, and that change one particle or spring.
#include "world.h"

#include "world/world.h"

// ---- Particles ----

int jg_take_index(const char *name) { return jg_take_int(name, 0, INT32_MAX); }

static int take_particle(const jg_world *world, const char *name) {
  int count = jg_world_positions(world, NULL, 0) / 2;
  return jg_take_int(name, 0, count ? count - 1 : 0);
}

// Its numbers in each of the world's arrays, for JS to mend its copies with.
EXPORT("particle") void jg_js_particle(const jg_world *world) {
  float numbers[JG_PARTICLE_COLUMNS];
  jg_read_particles(world, 0, JG_PARTICLE_COLUMNS, (int)jg_take(0), 1, numbers);
  for (int k = 0; k < JG_PARTICLE_COLUMNS; k++) jg_give(numbers[k]);
}

EXPORT("addParticle") void jg_js_add_particle(jg_world *world) {
  jg_particle_def def = jg_default_particle();
  int index = 0;
  if (jg_take_form(JG_PARTICLE_FORM, &def, NULL, NULL))
    jg_world_add_particle(world, &def, &index, ERROR);
  jg_give(index);
}

EXPORT("setParticle") void jg_js_set_particle(jg_world *world) {
  int index = take_particle(world, "index");
  jg_particle_state state;
  if (!all_well() || jg_world_get_particle(world, index, &state, ERROR) != JG_OK) return;
  jg_particle_def def = {state.x,
                         state.y,
                         state.vx,
                         state.vy,
                         state.mass,
                         state.radius,
                         state.pinned,
                         .spin = state.spin,
                         .surface = state.surface,
                         .gravity_scale = state.gravity_scale};
  jg_take_form(JG_PARTICLE_CHANGES, &def, NULL, NULL);
  state = (jg_particle_state){def.x,    def.y,       def.vx,
                              def.vy,   def.pinned,  def.mass,
                              def.spin, def.surface, def.gravity_scale,
                              true,     def.radius};
  if (all_well()) jg_world_set_particle(world, index, &state, ERROR);
  jg_give(index);
}

// ---- Springs ----

EXPORT("addSpring") void jg_js_add_spring(jg_world *world) {
  jg_spring_def def = jg_default_spring();
  int index = 0;
  if (jg_take_form(JG_SPRING_FORM, &def, NULL, NULL))
    jg_world_add_spring(world, &def, &index, ERROR);
  jg_give(index);
}

EXPORT("setSpring") void jg_js_set_spring(jg_world *world) {
  int index = jg_take_index("index");
  jg_spring_state state;
  if (!all_well() || jg_world_get_spring(world, index, &state, ERROR) != JG_OK) return;
  jg_spring_def def = {.stiffness = state.stiffness, .damping = state.damping, .rest = state.rest};
  if (!jg_take_form(JG_SPRING_CHANGES, &def, NULL, NULL)) return;
  state = (jg_spring_state){def.stiffness, def.damping, def.rest};
  jg_world_set_spring(world, index, &state, ERROR);
}

EXPORT("tension") void jg_js_tension(const jg_world *world) {
  int index = jg_take_index("index");
  jg_spring_state state;
  if (!all_well() || jg_world_get_spring(world, index, &state, ERROR) != JG_OK) return;
  if (!state.broken) jg_give(state.tension);
}

// ---- Obstacles and forces ----

EXPORT("addPolygon") void jg_js_add_polygon(jg_world *world) {
  jg_vec vertices[JG_MAX_VERTICES];
  jg_obstacle_def def = {jg_take_polygon(vertices)};
  if (!jg_take_form(JG_OBSTACLE_FORM, &def, world, NULL)) return;
  def.one_way = jg_take_vec();
  jg_thing added = {JG_THING_OBSTACLE};
  jg_world_add_obstacle_with(world, &def, &added.obstacle, ERROR);
  jg_give_thing(&added);
}

IMPORT("force")
bool jg_run_force(void *generation, double time, int count, const float *positions,
                  const float *velocities, const float *masses, float *forces);

static bool run_force(const jg_force_input *input, float *forces, void *generation) {
  return jg_run_force(generation, input->time, input->count, input->positions, input->velocities,
                      input->masses, forces);
}

// JS finds its function by the force's generation, which stands in for a context.
EXPORT("addForce") void jg_js_add_force(jg_world *world) {
  void *context = (void *)(uintptr_t)jg_next_generation(world); // NOLINT(performance-no-int-to-ptr)
  jg_thing added = {JG_THING_FORCE};
  jg_world_add_force(world, run_force, context, &added.force, ERROR);
  jg_give_thing(&added);
}

// ---- Bodies ----

EXPORT("addRope") void jg_js_add_rope(jg_world *world) {
  jg_vec points[JG_MAX_POINTS];
  jg_rope_def def = jg_default_rope();
  jg_body body;
  if (jg_take_form(JG_ROPE_FORM, &def, world, &(jg_point_room){"points", 0, points}) &&
      jg_world_add_rope(world, &def, &body, ERROR) == JG_OK) {
    jg_give_body(body);
  }
}

EXPORT("addCloth") void jg_js_add_cloth(jg_world *world) {
  jg_cloth_def def = jg_default_cloth();
  jg_body body;
  if (jg_take_form(JG_CLOTH_FORM, &def, world, NULL) &&
      jg_world_add_cloth(world, &def, &body, ERROR) == JG_OK) {
    jg_give_body(body);
  }
}

EXPORT("addJelly") void jg_js_add_jelly(jg_world *world) {
  jg_vec points[JG_MAX_POINTS];
  jg_polygon holes[JG_MOST_HOLES];
  jg_point_room room = {"points in an outline and its holes", 0, points, holes};
  jg_form form = jg_take(0) ? JG_OUTLINE_FORM : JG_RECTANGLE_FORM;
  jg_jelly_def def = jg_default_jelly();
  jg_body body;
  if (jg_take_form(form, &def, world, &room) &&
      jg_world_add_jelly(world, &def, &body, ERROR) == JG_OK) {
    jg_give_body(body);
  }
}
