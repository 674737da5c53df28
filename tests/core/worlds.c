#include "worlds.h"

static jg_error latest;

static void succeed(jg_status status) {
  if (status != JG_OK) fail_msg("refused: %s", latest.message);
}

jg_world_def weightless(jg_solver solver) {
  jg_world_def def = jg_default_world();
  def.gravity = def.friction = 0;
  def.solver = solver;
  return def;
}

jg_world_def walled(jg_world_def def, jg_box bounds) {
  def.has_bounds = true;
  def.bounds = bounds;
  return def;
}

jg_world *make_world(jg_world_def def) {
  jg_world *world = NULL;
  succeed(jg_world_create(&def, &world, &latest));
  return world;
}

int add_particle(jg_world *world, jg_particle_def def) {
  int index = -1;
  if (def.mass == 0) def.mass = 1;
  succeed(jg_world_add_particle(world, &def, &index, &latest));
  return index;
}

void add_spring(jg_world *world, jg_spring_def def) {
  succeed(jg_world_add_spring(world, &def, NULL, &latest));
}

void add_polygon(jg_world *world, const jg_vec *vertices, int count) {
  succeed(jg_world_add_polygon(world, &(jg_polygon){vertices, count}, &latest));
}

void add_block(jg_world *world, jg_box box) {
  jg_vec corners[] = {
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  add_polygon(world, corners, 4);
}

jg_body add_cloth(jg_world *world, jg_cloth_def def) {
  jg_body body = {0};
  succeed(jg_world_add_cloth(world, &def, &body, &latest));
  return body;
}

jg_body add_jelly(jg_world *world, jg_jelly_def def) {
  jg_body body = {0};
  succeed(jg_world_add_jelly(world, &def, &body, &latest));
  return body;
}

jg_jelly_def square_jelly(double x, double y, double side, int nodes) {
  jg_jelly_def def = jg_default_jelly();
  def.x = x;
  def.y = y;
  def.width = def.height = side;
  def.columns = def.rows = nodes;
  return def;
}

int add_oscillator(jg_world *world, jg_spring_def spring, double stretch, double speed) {
  spring.a = add_particle(world, (jg_particle_def){.pinned = true});
  spring.b = add_particle(world, (jg_particle_def){.x = REST_LENGTH + stretch, .vx = speed});
  spring.rest = REST_LENGTH;
  add_spring(world, spring);
  return spring.b;
}

void run_ticks(jg_world *world, int ticks) { succeed(jg_world_step(world, ticks, &latest)); }

void set_material(jg_world *world, jg_body body, const char *name, double value) {
  succeed(jg_world_set_material(world, body, name, value, &latest));
}

static jg_particle_state state_of(const jg_world *world, int particle) {
  jg_particle_state state = {0};
  succeed(jg_world_get_particle(world, particle, &state, &latest));
  return state;
}

jg_vec place(const jg_world *world, int particle) {
  jg_particle_state state = state_of(world, particle);
  return vec(state.x, state.y);
}

jg_vec velocity(const jg_world *world, int particle) {
  jg_particle_state state = state_of(world, particle);
  return vec(state.vx, state.vy);
}

void put(jg_world *world, int particle, jg_vec place, jg_vec velocity) {
  jg_particle_state state = {place.x, place.y, velocity.x, velocity.y};
  succeed(jg_world_set_particle(world, particle, &state, &latest));
}

void pin(jg_world *world, int particle) {
  jg_particle_state state = state_of(world, particle);
  state.pinned = true;
  succeed(jg_world_set_particle(world, particle, &state, &latest));
}

jg_mesh_measures body_measures(const jg_world *world, int body) {
  EACH_BODY (mesh, &jg_part(world, 0)->bodies) {
    if (body-- == 0) return jg_measure_mesh(&jg_part(world, 0)->particles, mesh);
  }
  fail_msg("there is no such body");
  return (jg_mesh_measures){0};
}

bool is_finite(const jg_world *world) {
  double sum = 0;
  for (int i = 0; i < jg_part(world, 0)->particles.count; i++) {
    sum += vec_length(place(world, i)) + vec_length(velocity(world, i));
  }
  return isfinite(sum);
}

double top_speed(const jg_world *world) {
  double fastest = 0;
  for (int i = 0; i < jg_part(world, 0)->particles.count; i++) {
    fastest = greater(fastest, vec_length(velocity(world, i)));
  }
  return fastest;
}

double random_between(uint64_t *seed, double low, double high) {
  return low + (high - low) * jg_random(seed);
}

void assert_refused(jg_status status, const jg_error *error, jg_status expected,
                    const char *words) {
  assert_int_equal(status, expected);
  assert_int_equal(error->status, expected);
  if (!strstr(error->message, words)) fail_msg("\"%s\" lacks \"%s\"", error->message, words);
}
