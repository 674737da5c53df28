// The one file that knows of panels. A figure's world shows several plain worlds as one, and a
// plain world is its own only panel. Each call here finds the panel that it is about, makes indices
// local to it, and hands over to plain.h. New things go into the last panel.
#include "base/hash.h"
#include "world/things.h"

#include <float.h>
#include <string.h>

// Each panel counts its generations in a range of its own, so that no two share a handle.
enum { GENERATION_BITS = 28 };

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

// ---- Finding the panel ----

jg_simulation *jg_part(const jg_world *world, int part) {
  return world->director ? &world->parts[part]->simulation : (jg_simulation *)&world->simulation;
}

// A panel, and how many particles and springs those before it have.
typedef struct panel {
  jg_simulation *simulation; // NULL past the last, and after a refusal
  int number, particles, springs;
} panel;

static panel first_panel(const jg_world *world) {
  return (panel){world ? jg_part(world, 0) : NULL};
}

static bool is_last(const jg_world *world, const panel *p) {
  return p->number + 1 == world->part_count;
}

static void advance(const jg_world *world, panel *p) {
  p->particles += p->simulation->particles.count;
  p->springs += p->simulation->springs.count;
  p->simulation = is_last(world, p) ? NULL : jg_part(world, ++p->number);
}

#define EACH_PANEL(p, world)                                                                       \
  for (panel p = first_panel(world); (p).simulation; advance(world, &(p)))

bool jg_check_world(jg_error *error, const jg_world *world) {
  EACH_PANEL (p, world) {
    if (!p.simulation->forces.running) continue;
    jg_fail(error, JG_BAD_VALUE, "a force function must not call its world");
  }
  return jg_check_given(error, "world", world);
}

// The panel that has that particle, or else the last.
static panel panel_at(const jg_world *world, int particle) {
  panel p = first_panel(world);
  while (!is_last(world, &p) && particle >= p.particles + p.simulation->particles.count)
    advance(world, &p);
  return p;
}

static panel last_panel(const jg_world *world) { return panel_at(world, INT32_MAX); }

static int particle_count(const jg_world *world) {
  int count = 0;
  EACH_PANEL (p, world) count += p.simulation->particles.count;
  return count;
}

// Where a new thing goes. Its definition is the argument `name`.
static panel panel_for(const jg_world *world, const char *name, const void *def, jg_error *error) {
  bool good = jg_check_world(error, world) && jg_check_given(error, name, def);
  return good ? last_panel(world) : (panel){0};
}

static panel panel_of_particle(const jg_world *world, const char *name, int index,
                               jg_error *error) {
  if (!jg_check_world(error, world)) return (panel){0};
  int count = particle_count(world);
  if (count == 0) jg_fail(error, JG_BAD_VALUE, "%s must be a particle, but there are none", name);
  if (!jg_check_whole(error, name, index, 0, count - 1)) return (panel){0};
  panel p = panel_at(world, index);
  if (!is_removed(&p.simulation->particles, index - p.particles)) return p;
  jg_fail(error, JG_BAD_VALUE, "%s must be a particle, but %d has been removed", name, index);
  return (panel){0};
}

static panel panel_of_spring(const jg_world *world, int index, jg_error *error) {
  if (!jg_check_world(error, world)) return (panel){0};
  EACH_PANEL (p, world) {
    const jg_springs *springs = &p.simulation->springs;
    if (index < p.springs || index - p.springs >= springs->count) continue;
    if (springs->list[index - p.springs].state != JG_VACANT) return p;
  }
  jg_fail(error, JG_BAD_VALUE, "index must be that of a spring that has not been removed, not %d",
          index);
  return (panel){0};
}

static jg_mesh *find_body(const jg_world *world, jg_body body, panel *p, jg_error *error) {
  if (!jg_check_world(error, world)) return NULL;
  *p = panel_at(world, body.first);
  body.first -= p->particles;
  jg_mesh *mesh = jg_find_body(p->simulation, body);
  if (!mesh) jg_refuse_handle(error, "body");
  return mesh;
}

static jg_simulation *owner_of(const jg_world *world, jg_obstacle obstacle) {
  return jg_part(world, (int)lesser(obstacle.generation >> GENERATION_BITS, world->part_count - 1));
}

static jg_rigid_polygon *find_obstacle(const jg_world *world, jg_obstacle obstacle,
                                       jg_error *error) {
  if (!jg_check_world(error, world)) return NULL;
  jg_rigid_polygon *found = jg_find_obstacle(owner_of(world, obstacle), obstacle);
  if (!found) jg_refuse_handle(error, "obstacle");
  return found;
}

// Turns a panel's own indices into the world's.
static void show_thing(const panel *p, jg_thing *thing) {
  if (thing->kind == JG_THING_PARTICLE) thing->index += p->particles;
  if (thing->kind == JG_THING_SPRING) thing->index += p->springs;
  if (thing->kind == JG_THING_BODY) thing->body.first += p->particles;
}

static void show_body(const panel *p, const jg_mesh *mesh, jg_body *body) {
  if (!mesh || !body) return;
  *body = jg_handle_of(mesh);
  body->first += p->particles;
}

// ---- What applies to every panel ----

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
  EACH_PANEL (p, world) p.simulation->pointer.count = 0;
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
  EACH_PANEL (p, world) jg_reserve(p.simulation, (jg_growth){.forces = 1}, error);
  if (jg_failed(error)) return error->status;
  jg_user_force added = {++last_panel(world).simulation->generation, function, context};
  EACH_PANEL (p, world) jg_put_force(p.simulation, added);
  if (force) force->generation = added.generation;
  return JG_OK;
}

// The jellies of the earlier panels are all a scene's, so only the last can have pieces.
jg_status jg_world_cut(jg_world *world, const jg_polyline *line, int *pieces, jg_error *error) {
  JG_BEGIN(error);
  int count = 0;
  if (jg_check_world(error, world) && jg_check_given(error, "line", line) &&
      jg_check_polyline(error, "points in a cut", *line)) {
    EACH_PANEL (p, world) count += jg_cut_jellies(p.simulation, *line, error);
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

// ---- Lists, which run through the panels in order ----

void jg_read_particles(const jg_world *world, int column, int width, int first, int count,
                       float *numbers) {
  panel p = panel_at(world, first);
  jg_read_columns(p.simulation, column, width, first - p.particles, count, numbers);
}

static int read_columns(const jg_world *world, int column, int width, float *numbers,
                        int capacity) {
  int count = width * particle_count(world);
  if (!numbers || capacity < count) return count;
  EACH_PANEL (p, world) {
    jg_read_columns(p.simulation, column, width, 0, p.simulation->particles.count,
                    numbers + width * p.particles);
  }
  return count;
}

int jg_world_positions(const jg_world *world, float *xy, int capacity) {
  return read_columns(world, 0, 2, xy, capacity);
}

int jg_world_velocities(const jg_world *world, float *xy, int capacity) {
  return read_columns(world, 2, 2, xy, capacity);
}

int jg_world_masses(const jg_world *world, float *masses, int capacity) {
  return read_columns(world, 4, 1, masses, capacity);
}

int jg_world_radii(const jg_world *world, float *radii, int capacity) {
  return read_columns(world, 5, 1, radii, capacity);
}

int jg_world_angles(const jg_world *world, float *angles, int capacity) {
  return read_columns(world, 6, 1, angles, capacity);
}

int jg_world_spins(const jg_world *world, float *spins, int capacity) {
  return read_columns(world, 7, 1, spins, capacity);
}

static int read_indices(const jg_world *world, int read(const jg_simulation *, int, uint32_t *),
                        uint32_t *indices, int capacity) {
  int count = 0;
  EACH_PANEL (p, world) count += read(p.simulation, p.particles, NULL);
  if (!indices || capacity < count) return count;
  EACH_PANEL (p, world) indices += read(p.simulation, p.particles, indices);
  return count;
}

int jg_world_springs(const jg_world *world, uint32_t *ends, int capacity) {
  return read_indices(world, jg_read_springs, ends, capacity);
}

int jg_world_triangles(const jg_world *world, uint32_t *corners, int capacity) {
  return read_indices(world, jg_read_triangles, corners, capacity);
}

int jg_world_bodies(const jg_world *world, jg_body *bodies, int capacity) {
  int count = 0;
  EACH_PANEL (p, world) count += p.simulation->bodies.count;
  if (!bodies || capacity < count) return count;
  EACH_PANEL (p, world) {
    EACH_BODY (mesh, &p.simulation->bodies) show_body(&p, mesh, bodies++);
  }
  return count;
}

int jg_world_obstacles(const jg_world *world, jg_obstacle *obstacles, int capacity) {
  int count = 0;
  EACH_PANEL (p, world) count += p.simulation->obstacles.count;
  if (!obstacles || capacity < count) return count;
  EACH_PANEL (p, world) {
    const jg_obstacles *own = &p.simulation->obstacles;
    for (int o = 0; o < own->count; o++) *obstacles++ = (jg_obstacle){own->list[o].generation};
  }
  return count;
}

// ---- Particles and springs ----

jg_status jg_world_add_particle(jg_world *world, const jg_particle_def *def, int *index,
                                jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  int added = p.simulation ? jg_add_particle(p.simulation, def, error) : -1;
  if (index && added >= 0) *index = p.particles + added;
  return error->status;
}

jg_status jg_world_get_particle(const jg_world *world, int index, jg_particle_state *state,
                                jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_of_particle(world, "index", index, error);
  if (jg_check_given(error, "state", state))
    *state = jg_get_particle(p.simulation, index - p.particles);
  return error->status;
}

jg_status jg_world_set_particle(jg_world *world, int index, const jg_particle_state *state,
                                jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_of_particle(world, "index", index, error);
  if (jg_check_given(error, "state", state))
    jg_set_particle(p.simulation, index - p.particles, state, error);
  return error->status;
}

jg_status jg_world_add_spring(jg_world *world, const jg_spring_def *def, int *index,
                              jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "def", def)) return error->status;
  panel p = panel_of_particle(world, "a", def->a, error);
  if (panel_of_particle(world, "b", def->b, error).simulation != p.simulation) {
    jg_fail(error, JG_BAD_VALUE, "a and b must be particles of the same panel");
  }
  if (jg_failed(error)) return error->status;
  jg_spring_def local = *def;
  local.a -= p.particles;
  local.b -= p.particles;
  int added = jg_add_spring(p.simulation, &local, error);
  if (index && added >= 0) *index = p.springs + added;
  return error->status;
}

jg_status jg_world_get_spring(const jg_world *world, int index, jg_spring_state *state,
                              jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_of_spring(world, index, error);
  if (jg_check_given(error, "state", state))
    *state = jg_get_spring(p.simulation, index - p.springs);
  return error->status;
}

jg_status jg_world_set_spring(jg_world *world, int index, const jg_spring_state *state,
                              jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_of_spring(world, index, error);
  if (jg_check_given(error, "state", state))
    jg_set_spring(p.simulation, index - p.springs, state, error);
  return error->status;
}

// ---- Bodies ----

jg_status jg_world_add_rope(jg_world *world, const jg_rope_def *def, jg_body *body,
                            jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  if (p.simulation) show_body(&p, jg_add_rope(p.simulation, def, error), body);
  return error->status;
}

jg_status jg_world_add_cloth(jg_world *world, const jg_cloth_def *def, jg_body *body,
                             jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  if (p.simulation) show_body(&p, jg_add_cloth(p.simulation, def, error), body);
  return error->status;
}

jg_status jg_world_add_jelly(jg_world *world, const jg_jelly_def *def, jg_body *body,
                             jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  if (p.simulation) show_body(&p, jg_add_jelly(p.simulation, def, error), body);
  return error->status;
}

jg_status jg_world_set_material(jg_world *world, jg_body body, const char *name, double value,
                                jg_error *error) {
  JG_BEGIN(error);
  panel p;
  jg_mesh *mesh = find_body(world, body, &p, error);
  if (mesh) jg_write_material(p.simulation, mesh, name, value, error);
  return error->status;
}

jg_status jg_world_get_material(const jg_world *world, jg_body body, const char *name,
                                double *value, jg_error *error) {
  JG_BEGIN(error);
  panel p;
  const jg_mesh *mesh = find_body(world, body, &p, error);
  if (mesh && jg_check_given(error, "value", value)) jg_read_material(mesh, name, value, error);
  return error->status;
}

jg_status jg_world_get_body(const jg_world *world, jg_body body, jg_body_state *state,
                            jg_error *error) {
  JG_BEGIN(error);
  panel p;
  const jg_mesh *mesh = find_body(world, body, &p, error);
  if (mesh && jg_check_given(error, "state", state)) *state = jg_get_body(p.simulation, mesh);
  return error->status;
}

jg_status jg_world_push(jg_world *world, jg_body body, double jx, double jy, double angular,
                        jg_error *error) {
  JG_BEGIN(error);
  panel p;
  const jg_mesh *mesh = find_body(world, body, &p, error);
  if (mesh) jg_give_impulse(p.simulation, mesh, vec(jx, jy), angular, error);
  return error->status;
}

jg_status jg_world_nearest(const jg_world *world, jg_body body, double x, double y, int *index,
                           jg_error *error) {
  JG_BEGIN(error);
  panel p;
  const jg_mesh *mesh = find_body(world, body, &p, error);
  jg_check_signed(error, "x", x);
  jg_check_signed(error, "y", y);
  if (mesh && jg_check_given(error, "index", index))
    *index = body.first + jg_nearest_node(p.simulation, mesh, vec(x, y));
  return error->status;
}

int jg_world_outline(const jg_world *world, jg_body body, int ring, float *xy, int capacity) {
  panel p;
  const jg_mesh *mesh = find_body(world, body, &p, &(jg_error){JG_OK});
  return mesh ? jg_read_outline(p.simulation, mesh, ring, xy, capacity) : 0;
}

int jg_world_touching(const jg_world *world, jg_body body, jg_touch *touches, int capacity) {
  panel p;
  const jg_mesh *mesh = find_body(world, body, &p, &(jg_error){JG_OK});
  int count = mesh ? jg_read_touches(p.simulation, mesh, touches, capacity) : 0;
  for (int k = 0; touches && capacity >= count && k < count; k++) show_thing(&p, &touches[k].other);
  return count;
}

// ---- Obstacles ----

jg_status jg_world_add_obstacle(jg_world *world, const jg_polygon *polygon, jg_obstacle *obstacle,
                                jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "polygon", polygon, error);
  const jg_rigid_polygon *it = p.simulation ? jg_add_obstacle(p.simulation, polygon, error) : NULL;
  if (it && obstacle) obstacle->generation = it->generation;
  return error->status;
}

jg_status jg_world_add_polygon(jg_world *world, const jg_polygon *polygon, jg_error *error) {
  return jg_world_add_obstacle(world, polygon, NULL, error);
}

jg_status jg_world_move_obstacle(jg_world *world, jg_obstacle obstacle, const jg_pose *pose,
                                 jg_error *error) {
  JG_BEGIN(error);
  jg_rigid_polygon *it = find_obstacle(world, obstacle, error);
  if (it && jg_check_given(error, "pose", pose)) jg_move_obstacle(it, pose, error);
  return error->status;
}

jg_status jg_world_get_obstacle(const jg_world *world, jg_obstacle obstacle,
                                jg_obstacle_state *state, jg_error *error) {
  JG_BEGIN(error);
  const jg_rigid_polygon *it = find_obstacle(world, obstacle, error);
  if (it && jg_check_given(error, "state", state))
    *state =
        (jg_obstacle_state){it->pose, it->target, jg_obstacle_force(owner_of(world, obstacle), it)};
  return error->status;
}

int jg_world_obstacle_points(const jg_world *world, jg_obstacle obstacle, jg_vec *points,
                             int capacity) {
  if (!world) return 0;
  const jg_simulation *simulation = owner_of(world, obstacle);
  const jg_rigid_polygon *it = jg_find_obstacle(simulation, obstacle);
  return it ? jg_read_corners(simulation, it, points, capacity) : 0;
}

// ---- Removing. What a panel held when its scene was built stays. ----

static bool check_loose(jg_error *error, bool loose, const char *what, int index) {
  if (!loose) {
    jg_fail(error, JG_BAD_VALUE, "%s %d belongs to a body; remove the body, or cut it", what,
            index);
  }
  return loose;
}

static void remove_particle(jg_world *world, int index, jg_error *error) {
  panel p = panel_of_particle(world, "particle", index, error);
  if (!p.simulation) return;
  int own = index - p.particles;
  if (jg_check_not_kept(error, own < p.simulation->kept.particles) &&
      check_loose(error, p.simulation->particles.role[own] == JG_LOOSE, "particle", index)) {
    jg_remove_particle(p.simulation, own);
  }
}

static void remove_spring(jg_world *world, int index, jg_error *error) {
  panel p = panel_of_spring(world, index, error);
  if (!p.simulation) return;
  int own = index - p.springs;
  if (jg_check_not_kept(error, own < p.simulation->kept.springs) &&
      check_loose(error, p.simulation->springs.list[own].owner == JG_OF_USER, "spring", index)) {
    jg_remove_spring(p.simulation, own);
  }
}

static void remove_body(jg_world *world, jg_body body, jg_error *error) {
  panel p;
  const jg_mesh *mesh = find_body(world, body, &p, error);
  if (mesh && jg_check_not_kept(error, mesh->generation <= p.simulation->kept.generation))
    jg_remove_body(p.simulation, (int)(mesh - p.simulation->bodies.meshes));
}

static void remove_obstacle(jg_world *world, jg_obstacle obstacle, jg_error *error) {
  const jg_rigid_polygon *it = find_obstacle(world, obstacle, error);
  jg_simulation *simulation = owner_of(world, obstacle);
  if (it && jg_check_not_kept(error, it->generation <= simulation->kept.generation))
    jg_remove_obstacle(simulation, it);
}

static void remove_force(jg_world *world, jg_force force, jg_error *error) {
  bool found = false;
  EACH_PANEL (p, world) found |= jg_find_force(p.simulation, force) >= 0;
  if (!found) jg_refuse_handle(error, "force");
  uint32_t kept = last_panel(world).simulation->kept.generation;
  if (!found || !jg_check_not_kept(error, force.generation <= kept)) return;
  EACH_PANEL (p, world) jg_remove_force(p.simulation, force);
}

jg_status jg_world_remove(jg_world *world, const jg_thing *thing, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "thing", thing)) return error->status;
  switch (thing->kind) {
  case JG_THING_PARTICLE: remove_particle(world, thing->index, error); break;
  case JG_THING_SPRING: remove_spring(world, thing->index, error); break;
  case JG_THING_BODY: remove_body(world, thing->body, error); break;
  case JG_THING_OBSTACLE: remove_obstacle(world, thing->obstacle, error); break;
  case JG_THING_FORCE: remove_force(world, thing->force, error); break;
  default:
    jg_fail(error, JG_BAD_VALUE, "thing must be a particle, spring, body, obstacle or force");
  }
  return error->status;
}
