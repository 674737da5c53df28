// The handles of bodies.
#include "world/things.h"

void jg_admit_mesh(jg_simulation *simulation) {
  int index = simulation->bodies.count - 1;
  jg_mesh *mesh = &simulation->bodies.meshes[index];
  mesh->generation = ++simulation->generation;
  for (int k = 0; k < jg_node_count(mesh); k++) {
    simulation->particles.body[mesh->first + k] = (int16_t)index;
  }
  // A rope is straight at rest, in whichever direction makes its angle 0 as it was laid.
  mesh->direction = vec(1, 0);
  if (mesh->kind == JG_ROPE) mesh->direction = jg_best_turn(&simulation->particles, mesh);
}

void jg_admit_body(jg_world *world, jg_body *body) {
  jg_bodies *bodies = &last_part(world)->bodies;
  jg_admit_mesh(last_part(world));
  if (body) *body = jg_handle_of(world, world->part_count - 1, &bodies->meshes[bodies->count - 1]);
}

jg_body jg_handle_of(const jg_world *world, int part, const jg_mesh *mesh) {
  return (jg_body){jg_particles_before(world, part) + mesh->first, jg_node_count(mesh),
                   mesh->generation};
}

void jg_refuse_handle(jg_error *error, const char *what) {
  jg_fail(error, JG_BAD_VALUE, "%s has been removed, or is not of this world", what);
}

jg_found_body jg_find_body(const jg_world *world, jg_body body, jg_error *error) {
  if (!jg_check_world(error, world)) return (jg_found_body){0};
  for (int p = 0, first = body.first; p < world->part_count && first >= 0; p++) {
    jg_simulation *simulation = jg_part(world, p);
    jg_mesh *mesh = first < simulation->particles.count
                        ? jg_mesh_of(&simulation->bodies, &simulation->particles, first)
                        : NULL;
    if (mesh && mesh->first == first && jg_node_count(mesh) == body.count &&
        (body.generation == 0 || body.generation == mesh->generation)) {
      return (jg_found_body){mesh, simulation};
    }
    first -= simulation->particles.count;
  }
  jg_refuse_handle(error, "body");
  return (jg_found_body){0};
}

int jg_world_bodies(const jg_world *world, jg_body *bodies, int capacity) {
  int count = 0;
  for (int p = 0; p < part_count(world); p++) count += jg_part(world, p)->bodies.count;
  for (int p = 0; bodies && capacity >= count && p < part_count(world); p++) {
    const jg_bodies *own = &jg_part(world, p)->bodies;
    for (int m = 0; m < own->count; m++) *bodies++ = jg_handle_of(world, p, &own->meshes[m]);
  }
  return count;
}
