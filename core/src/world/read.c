// Copies a world's state out.
#include "bodies/threads.h"
#include "world/world.h"

double jg_world_time(const jg_world *world) { return world ? world->time : 0; }

bool jg_world_diverged(const jg_world *world) {
  for (int p = 0; p < part_count(world); p++) {
    if (jg_part(world, p)->diverged) return true;
  }
  return false;
}

// Copies `width` of the particles' columns, from `first`, a particle at a time.
static int read_columns(const jg_world *world, int first, int width, float *numbers, int capacity) {
  int count = width * jg_particles_before(world, part_count(world));
  for (int p = 0; numbers && capacity >= count && p < part_count(world); p++) {
    const jg_particles *particles = &jg_part(world, p)->particles;
    for (int k = 0; k < width; k++) {
      const float *column = jg_particle_column(particles, first + k);
      // Adding zero turns -0 into 0.
      for (int i = 0; i < particles->count; i++) numbers[width * i + k] = column[i] + 0.0F;
    }
    numbers += width * particles->count;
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

// With `ends` NULL it only counts.
static int list_springs(const jg_world *world, uint32_t *ends) {
  int count = 0;
  for (int p = 0; p < part_count(world); p++) {
    const jg_springs *springs = &jg_part(world, p)->springs;
    int first = jg_particles_before(world, p);
    for (int s = 0; s < springs->count; s++) {
      if (!is_whole(&springs->list[s])) continue;
      count += 2;
      if (!ends) continue;
      *ends++ = (uint32_t)(first + springs->list[s].a);
      *ends++ = (uint32_t)(first + springs->list[s].b);
    }
  }
  return count;
}

int jg_world_springs(const jg_world *world, uint32_t *ends, int capacity) {
  int count = list_springs(world, NULL);
  return !ends || capacity < count ? count : list_springs(world, ends);
}

// With `corners` NULL it only counts.
static int list_triangles(const jg_world *world, uint32_t *corners) {
  int count = 0;
  for (int p = 0; p < part_count(world); p++) {
    const jg_bodies *bodies = &jg_part(world, p)->bodies;
    int first = jg_particles_before(world, p);
    for (int m = 0; m < bodies->count; m++) {
      const jg_mesh *mesh = &bodies->meshes[m];
      for (int t = 0; t < jg_triangle_count(mesh); t++) {
        jg_triangle triangle = jg_mesh_triangle(mesh, t);
        if (!jg_is_triangle_whole(mesh, &jg_part(world, p)->springs, triangle)) continue;
        count += 3;
        if (!corners) continue;
        *corners++ = (uint32_t)(first + triangle.a);
        *corners++ = (uint32_t)(first + triangle.b);
        *corners++ = (uint32_t)(first + triangle.c);
      }
    }
  }
  return count;
}

int jg_world_triangles(const jg_world *world, uint32_t *corners, int capacity) {
  int count = list_triangles(world, NULL);
  return capacity < count ? count : list_triangles(world, corners);
}
