// Setting panels up, and the calls that apply to all of them.
#include "world/panels.h"

#include "base/hash.h"

#include <float.h>
#include <string.h>

// ---- Setting up ----

void jg_world_direct(jg_world *world, const jg_director *director, void *client,
                     jg_world *const *parts, int part_count) {
  if (world->director) world->director->free(world->client);
  world->director = director;
  world->client = client;
  world->parts = parts;
  world->part_count = director ? part_count : 1;
  world->time = world->banked = 0;
}

void jg_number_part(jg_world *part, int index) {
  part->simulation.generation = (uint32_t)index << GENERATION_BITS;
}

void jg_keep_part(jg_world *part) {
  jg_simulation *simulation = &part->simulation;
  simulation->kept.particles = simulation->particles.count;
  simulation->kept.springs = simulation->springs.count;
  simulation->kept.generation = simulation->generation;
}

// ---- What applies to every panel ----

jg_simulation *jg_part(const jg_world *world, int part) {
  return world->director ? &world->parts[part]->simulation : (jg_simulation *)&world->simulation;
}

bool jg_check_world(jg_error *error, const jg_world *world) {
  EACH_PANEL (p, world) {
    if (!p.simulation->forces.running) continue;
    jg_fail(error, JG_BAD_VALUE, "a force function must not call its world");
  }
  return jg_check_given(error, "world", world);
}

const jg_simulation *jg_leading_simulation(const jg_world *world) { return jg_part(world, 0); }

uint32_t jg_next_generation(const jg_world *world) {
  return last_panel(world).simulation->generation + 1;
}

void jg_change_options(jg_world *world, const jg_world_def *values, size_t offset, size_t size,
                       jg_error *error) {
  for (int pass = 0; pass < 2 && !jg_failed(error); pass++) {
    EACH_PANEL (p, world) {
      jg_world_def options = p.simulation->options;
      memcpy((char *)&options + offset, (const char *)values + offset, size);
      if (pass == 0) jg_allow_options(p.simulation, &options, error);
      if (pass == 1) jg_put_options(p.simulation, &options);
    }
  }
}

double jg_total_measure(const jg_world *world, int which) {
  double sum = 0;
  EACH_PANEL (p, world) sum += jg_read_measure(p.simulation, which);
  return sum;
}

void jg_run_tick(jg_world *world, jg_error *error) {
  EACH_PANEL (p, world) p.simulation->forces.failed = false;
  if (world->director) {
    world->director->tick(world);
  } else {
    jg_tick(&world->simulation);
  }
  EACH_PANEL (p, world) jg_report_forces(p.simulation, p.particles, error);
}

void jg_world_release(jg_world *world) {
  if (world && world->director) world->director->release(world);
  EACH_PANEL (p, world) {
    p.simulation->pointer.count = p.simulation->solids.held = 0;
    if (runs_liquids(p.simulation)) p.simulation->liquids.stirring.liquid = 0;
  }
}

bool jg_world_diverged(const jg_world *world) {
  bool diverged = false;
  EACH_PANEL (p, world) diverged |= p.simulation->diverged;
  return diverged;
}

uint64_t jg_world_hash(const jg_world *world) {
  if (!world) return 0;
  uint64_t hash = hash_number(JG_EMPTY_HASH, world->time);
  EACH_PANEL (p, world) hash = jg_hash_simulation(hash, p.simulation);
  return world->director ? world->director->hash(world, hash) : hash;
}

jg_status jg_world_add_force(jg_world *world, jg_force_function *function, void *context,
                             jg_force *force, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world)) return error->status;
  if (!function) return jg_fail(error, JG_BAD_VALUE, "function must not be NULL");
  uint32_t *generation = &last_panel(world).simulation->generation;
  EACH_PANEL (p, world) jg_reserve(p.simulation, (jg_growth){.forces = 1}, error);
  if (jg_failed(error)) return error->status;
  jg_user_force added = {++*generation, function, context};
  EACH_PANEL (p, world) jg_put_force(p.simulation, added);
  if (force) force->generation = added.generation;
  return JG_OK;
}

// The bodies of the earlier panels are all a scene's, so only the last can have pieces.
jg_status jg_world_cut(jg_world *world, const jg_polyline *line, int *pieces, jg_error *error) {
  JG_BEGIN(error);
  int count = 0;
  if (jg_check_world(error, world) && jg_check_given(error, "line", line) &&
      jg_check_polyline(error, "points in a cut", *line)) {
    EACH_PANEL (p, world) count += jg_cut_bodies(p.simulation, *line, error);
  }
  if (pieces) *pieces = count;
  if (jg_failed(error)) return error->status;
  EACH_PANEL (p, world) jg_cut_springs(p.simulation, *line);
  return JG_OK;
}

jg_status jg_world_pick(const jg_world *world, double x, double y, double reach, jg_thing *thing,
                        jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "thing", thing)) return error->status;
  jg_check_signed(error, "x", x);
  jg_check_signed(error, "y", y);
  if (!jg_check_amount(error, "reach", reach == INFINITY ? 0 : reach)) return error->status;
  reach = lesser(reach, DBL_MAX);
  *thing = (jg_thing){JG_THING_NONE};
  EACH_PANEL (p, world) {
    jg_thing nearer = jg_pick(p.simulation, vec(x, y), &reach);
    show_thing(&p, &nearer);
    if (nearer.kind != JG_THING_NONE) *thing = nearer;
  }
  return JG_OK;
}
