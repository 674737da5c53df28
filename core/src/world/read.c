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

static int interleave(const jg_world *world, bool velocities, float *xy, int capacity) {
  int count = 2 * jg_particles_before(world, part_count(world));
  if (!xy || capacity < count) return count;
  for (int p = 0; p < part_count(world); p++) {
    const jg_particles *particles = &jg_part(world, p)->particles;
    jg_field field = velocities ? particles->velocity : particles->position;
    for (int i = 0; i < particles->count; i++) {
      *xy++ = field.x[i] + 0.0F; // adding zero turns -0 into 0
      *xy++ = field.y[i] + 0.0F;
    }
  }
  return count;
}

int jg_world_positions(const jg_world *world, float *xy, int capacity) {
  return interleave(world, false, xy, capacity);
}

int jg_world_velocities(const jg_world *world, float *xy, int capacity) {
  return interleave(world, true, xy, capacity);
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
