// The wasm side of restore.js. A world starts as vacant slots; each thing is then added as usual,
// with the search for room aimed at the slots that it had.
#include "world.h"

#include "base/memory.h"
#include "world/arrays.h"
#include "world/things.h"

// A world that has run may hold larger numbers than a call would take, and a sliver smaller masses.
static const double LARGEST = 1e30, LIGHTEST = 1e-30;

static double take_within(const char *name, double min, double max) {
  double value = jg_take(0);
  return jg_check_range(ERROR, name, value, min, max) ? value : min;
}

static double take_signed(const char *name) { return take_within(name, -LARGEST, LARGEST); }

static jg_vec take_vector(const char *name) {
  double x = take_signed(name);
  return vec(x, take_signed(name));
}

static int take_whole(const char *name, int min, int max) {
  double value = jg_take(0);
  return jg_check_whole(ERROR, name, value, min, max) ? (int)value : min;
}

static void check_place(const char *name, int wanted, int got) {
  if (got != wanted) jg_fail(ERROR, JG_BAD_VALUE, "%s is %d, a place that is taken", name, wanted);
}

// ---- Making room ----

EXPORT("beginRestore") void jg_js_begin_restore(jg_world *world) {
  jg_growth all = {0};
  all.particles = (int)jg_take(0);
  all.springs = (int)jg_take(0);
  all.meshes = (int)jg_take(0);
  all.obstacles = (int)jg_take(0);
  if (!jg_reserve(&world->simulation, all, ERROR)) return;
  jg_particles *particles = &world->simulation.particles;
  for (int i = 0; i < all.particles; i++) {
    jg_vacate_particle(particles, jg_place_particle(particles, &(jg_particle_def){.mass = 1}, 0));
  }
}

static void aim_springs(jg_simulation *simulation, int first) {
  jg_springs *springs = &simulation->springs;
  springs->slots.search_from = springs->count;
  jg_growth gap = {.springs = first - springs->count};
  if (gap.springs > 0 && !jg_reserve(simulation, gap, ERROR)) return;
  for (; springs->count < first; springs->slots.vacant++) {
    springs->list[springs->count++].state = JG_VACANT;
  }
  springs->slots.search_from = first;
}

EXPORT("endRestore") void jg_js_end_restore(jg_world *world) {
  jg_simulation *simulation = &world->simulation;
  simulation->particles.slots.search_from = simulation->springs.slots.search_from = 0;
  world->time = take_within("time", 0, LARGEST);
  world->banked = take_within("banked", -JG_MIN_DT, JG_MAX_DT);
  take_flag(&simulation->diverged);
}

// ---- Bodies ----

static jg_mesh *newest_body(const jg_world *world) {
  return &world->simulation.bodies.meshes[world->simulation.bodies.count - 1];
}

EXPORT("aimBody") void jg_js_aim_body(jg_world *world) {
  jg_particles *particles = &world->simulation.particles;
  particles->slots.search_from = take_whole("first", 0, particles->count - 1);
  take_whole("count", 1, particles->count - particles->slots.search_from);
  aim_springs(&world->simulation, take_whole("firstSpring", 0, JG_MAX_SPRINGS - 1));
}

EXPORT("settleBody") void jg_js_settle_body(jg_world *world) {
  const jg_mesh *mesh = newest_body(world);
  check_place("first", (int)jg_take(0), mesh->first);
  take_whole("count", jg_node_count(mesh), jg_node_count(mesh));
  check_place("firstSpring", (int)jg_take(0), mesh->first_spring);
  jg_springs *springs = &world->simulation.springs;
  while (jg_has_argument()) {
    if (is_jelly(mesh)) jg_fail(ERROR, JG_BAD_VALUE, "a jelly has no broken springs");
    int s = mesh->first_spring + take_whole("each of broken", 0, mesh->spring_count - 1);
    if (all_well() && is_whole(&springs->list[s])) jg_break_spring(springs, s);
  }
}

// The rope has been added, as a straight one.
EXPORT("restoreRope") void jg_js_restore_rope(jg_world *world) {
  jg_mesh *rope = newest_body(world);
  take(&rope->rope.spacing);
  take_whole("the number of links", rope->spring_count, rope->spring_count);
  rope->direction = take_vector("direction");
  for (int k = 0; k < rope->spring_count && all_well(); k++) {
    double rest = take_within("each of links", LIGHTEST, LARGEST);
    world->simulation.springs.list[rope->first_spring + k].rest = (float)rest;
  }
}

static void take_cell(jg_cell *cell) {
  cell->column = jg_take_index("a cell's column");
  cell->row = jg_take_index("a cell's row");
  for (int k = 0; k < 4; k++) cell->nodes[k] = jg_take_index("a cell's node");
  cell->fill = (float)jg_take(0);
  cell->outside = jg_take_index("a cell's outside");
}

static void take_outline_point(jg_outline_point *point) {
  point->cell = jg_take_index("a point's cell");
  point->u = (float)jg_take(0);
  point->v = (float)jg_take(0);
  take_flag(&point->ends_ring);
}

EXPORT("restoreJelly") void jg_js_restore_jelly(jg_world *world) {
  jg_embedding shape;
  shape.node_count = (int)jg_take(0);
  shape.cell_count = (int)jg_take(0);
  shape.point_count = (int)jg_take(0);
  shape.cell_size = jg_take_vec();
  shape.cells = jg_allocate(shape.cell_count, sizeof *shape.cells, ERROR);
  shape.points = jg_allocate(shape.point_count, sizeof *shape.points, ERROR);
  for (int k = 0; k < shape.cell_count && all_well(); k++) take_cell(&shape.cells[k]);
  for (int k = 0; k < shape.point_count && all_well(); k++) take_outline_point(&shape.points[k]);
  jg_jelly_def def = jg_default_jelly();
  if (all_well()) jg_take_jelly_material(world, &def);
  jg_mesh *mesh = all_well() ? jg_add_meshed_jelly(&world->simulation, &def, &shape, ERROR) : NULL;
  if (mesh) jg_give_body(jg_handle_of(mesh));
  jg_free_embedding(&shape);
}

// ---- Particles, springs and obstacles ----

// One that has a mass, and that no body has taken, is added here.
EXPORT("restoreParticle") void jg_js_restore_particle(jg_world *world) {
  jg_particles *particles = &world->simulation.particles;
  int i = (int)jg_take(0);
  jg_vec position = take_vector("position");
  jg_vec velocity = take_vector("velocity");
  double angle = take_signed("angle");
  double spin = take_signed("spin");
  double mass = jg_take(0);
  jg_particle_def def = jg_default_particle();
  take(&def.radius);
  def.group = jg_take_group();
  take_flag(&def.pinned);
  take_flag(&def.rolls);
  bool lives = mass != 0 || !is_removed(particles, i);
  if (lives) jg_check_range(ERROR, "mass", mass, LIGHTEST, LARGEST);
  particles->slots.search_from = i;
  if (all_well() && lives && is_removed(particles, i)) {
    jg_world_add_particle(world, &def, NULL, ERROR);
  }
  if (!all_well()) return;
  jg_put_position(particles, i, position);
  if (!lives) return;
  jg_put_mass(particles, i, mass);
  jg_put_pin(particles, i, def.pinned);
  jg_put_velocity(particles, i, velocity);
  if (particles->rim_inverse_mass[i] == 0) return;
  particles->angle[i] = (float)angle;
  particles->spin[i] = (float)spin;
}

EXPORT("restoreTravel") void jg_js_restore_travel(jg_world *world) {
  jg_particles *particles = &world->simulation.particles;
  int i = take_whole("index", 0, particles->count - 1);
  jg_vec back = jg_take_vec();
  if (!all_well()) return;
  if (!is_pinned(particles, i) || !(vec_length(back) < 1.001 * particles->radius[i])) {
    jg_fail(ERROR, JG_BAD_VALUE, "only a pinned disc can travel, by up to its radius");
    return;
  }
  field_set(particles->remainder, i, back);
  particles->any_travels = true;
}

EXPORT("restoreSpring") void jg_js_restore_spring(jg_world *world) {
  int wanted = take_whole("index", 0, JG_MAX_SPRINGS - 1);
  bool broken = jg_take(0) != 0;
  jg_spring_def def = jg_take_spring(world);
  aim_springs(&world->simulation, wanted);
  int index = 0;
  if (!all_well() || jg_world_add_spring(world, &def, &index, ERROR) != JG_OK) return;
  check_place("index", wanted, index);
  if (broken) jg_break_spring(&world->simulation.springs, index);
}

EXPORT("restoreObstacle") void jg_js_restore_obstacle(jg_world *world) {
  jg_vec vertices[JG_MAX_VERTICES];
  jg_polygon polygon = jg_take_polygon(vertices);
  jg_obstacle obstacle;
  if (!all_well() || jg_world_add_obstacle(world, &polygon, &obstacle, ERROR) != JG_OK) return;
  jg_pose pose = jg_take_pose((jg_pose){0});
  jg_pose target = jg_take_pose((jg_pose){0});
  if (jg_world_move_obstacle(world, obstacle, &pose, ERROR) != JG_OK) return;
  world->simulation.obstacles.list[world->simulation.obstacles.count - 1].pose = pose;
  jg_world_move_obstacle(world, obstacle, &target, ERROR);
}
