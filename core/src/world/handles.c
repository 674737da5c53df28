// The handles of bodies and obstacles.
#include "world/strains.h"
#include "world/things.h"

jg_mesh *jg_admit_mesh(jg_simulation *simulation) {
  jg_bodies *bodies = &simulation->bodies;
  int index = bodies->count - 1;
  jg_mesh *mesh = &bodies->meshes[index];
  mesh->generation = ++simulation->generation;
  bodies->vertex_count += jg_count_vertices(mesh);
  mesh->retuned = true;
  mesh->earlier = bodies->newest;
  mesh->later = 0;
  *(bodies->newest ? &body_at(bodies, bodies->newest)->later : &bodies->oldest) = index + 1;
  bodies->newest = index + 1;
  for (int k = 0; k < jg_node_count(mesh); k++) {
    simulation->particles.body[mesh->first + k] = (int16_t)index;
  }
  // A rope is straight at rest, in whichever direction makes its angle 0 as it was laid.
  mesh->direction = vec(1, 0);
  if (mesh->kind == JG_ROPE) mesh->direction = jg_best_turn(&simulation->particles, mesh);
  return mesh;
}

jg_body jg_handle_of(const jg_mesh *mesh) {
  return (jg_body){mesh->first, jg_node_count(mesh), mesh->generation};
}

void jg_refuse_handle(jg_error *error, const char *what) {
  jg_fail(error, JG_BAD_VALUE, "%s has been removed, or is not of this world", what);
}

jg_mesh *jg_find_body(const jg_simulation *simulation, jg_body body) {
  const jg_bodies *bodies = &simulation->bodies;
  if (body.first < 0 || body.first >= simulation->particles.count) return NULL;
  jg_mesh *mesh = jg_mesh_of(bodies, &simulation->particles, body.first);
  if (mesh && mesh->first == body.first && jg_node_count(mesh) == body.count &&
      (body.generation == 0 || body.generation == mesh->generation))
    return mesh;
  // A tear has given it other particles since the handle was made.
  for (int m = 0; JG_WITH_STRAINS && bodies->tears && body.count && m < bodies->count; m++) {
    mesh = &bodies->meshes[m];
    if (mesh->generation == body.generation && mesh->tear.run) return mesh;
  }
  return NULL;
}

// Generations rise along the list.
jg_rigid_polygon *jg_find_obstacle(const jg_simulation *simulation, jg_obstacle obstacle) {
  for (int low = 0, high = simulation->obstacles.count; low < high;) {
    int middle = (low + high) / 2;
    jg_rigid_polygon *it = &simulation->obstacles.list[middle];
    if (it->generation == obstacle.generation) return it;
    if (it->generation < obstacle.generation) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return NULL;
}
