// Lists, which run through the panels in order.
#include "world/panels.h"
#include "world/solid_calls.h"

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
  EACH_PANEL (p, world) count += p.simulation->bodies.count + p.simulation->solids.count;
  if (!bodies || capacity < count) return count;
  EACH_PANEL (p, world) {
    jg_body *first = bodies;
    EACH_BODY (mesh, &p.simulation->bodies) show_body(&p, mesh, bodies++);
    if (runs_solids(p.simulation)) p.simulation->solid_calls->merge_bodies(p.simulation, first);
    bodies += p.simulation->solids.count;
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
