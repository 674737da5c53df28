// Copies a world's state out.
#include "bodies/threads.h"
#include "world/world.h"

double jg_world_time(const jg_world *world) { return world ? world->time : 0; }

void jg_read_columns(const jg_simulation *simulation, int column, int width, int first, int count,
                     float *numbers) {
  for (int k = 0; k < width; k++) {
    const float *values = jg_particle_column(&simulation->particles, column + k);
    // Adding zero turns -0 into 0.
    for (int i = 0; i < count; i++) numbers[width * i + k] = values[first + i] + 0.0F;
  }
}

int jg_read_springs(const jg_simulation *simulation, int first, uint32_t *ends) {
  const jg_springs *springs = &simulation->springs;
  int count = 0;
  for (int s = 0; s < springs->count; s++) {
    if (!is_whole(&springs->list[s])) continue;
    count += 2;
    if (!ends) continue;
    *ends++ = (uint32_t)(first + springs->list[s].a);
    *ends++ = (uint32_t)(first + springs->list[s].b);
  }
  return count;
}

int jg_read_triangles(const jg_simulation *simulation, int first, uint32_t *corners) {
  int count = 0;
  EACH_BODY (mesh, &simulation->bodies) {
    for (int t = 0; t < jg_triangle_count(mesh); t++) {
      jg_triangle triangle = jg_mesh_triangle(mesh, t);
      if (!jg_is_triangle_whole(mesh, &simulation->springs, triangle)) continue;
      count += 3;
      if (!corners) continue;
      *corners++ = (uint32_t)(first + triangle.a);
      *corners++ = (uint32_t)(first + triangle.b);
      *corners++ = (uint32_t)(first + triangle.c);
    }
  }
  return count;
}
