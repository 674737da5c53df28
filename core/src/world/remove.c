// Taking things out of a world. It frees slots for later things, and never allocates.
#include "bodies/jelly.h"
#include "world/solid_calls.h"

#include <string.h>

void jg_close_gap(void *list, size_t item_size, int *count, int first, int length) {
  char *gap = (char *)list + (size_t)first * item_size;
  *count -= length;
  memmove(gap, gap + (size_t)length * item_size, (size_t)(*count - first) * item_size);
}

// With whatever holds on to them: springs, broken ones too, and the pointer.
static void remove_particles(jg_simulation *simulation, int first, int count) {
  jg_springs *springs = &simulation->springs;
  for (int i = first; i < first + count; i++) {
    while (springs->first_tie[i]) jg_vacate_spring(springs, (springs->first_tie[i] - 1) / 2);
    jg_vacate_particle(&simulation->particles, i);
    simulation->schedule.still[i] = 0;
  }
  jg_pointer *pointer = &simulation->pointer;
  if (pointer->count > 0 && is_removed(&simulation->particles, pointer->held[0]))
    pointer->count = 0;
}

// Makes the neighbours of a body in the order of creation point at these two.
static void link_neighbours(jg_bodies *bodies, const jg_mesh *mesh, int after_earlier,
                            int before_later) {
  *(mesh->earlier ? &body_at(bodies, mesh->earlier)->later : &bodies->oldest) = after_earlier;
  *(mesh->later ? &body_at(bodies, mesh->later)->earlier : &bodies->newest) = before_later;
}

void jg_remove_body(jg_simulation *simulation, int index) {
  jg_bodies *bodies = &simulation->bodies;
  jg_mesh *mesh = &bodies->meshes[index];
  if (runs_solids(simulation)) simulation->solid_calls->drop_joints(simulation, mesh);
  for (int k = 0; k < mesh->spring_count; k++)
    jg_vacate_spring(&simulation->springs, mesh->first_spring + k);
  remove_particles(simulation, mesh->first, jg_node_count(mesh));
  bodies->vertex_count -= jg_count_vertices(mesh);
  jg_free_jelly_arrays(mesh);
  link_neighbours(bodies, mesh, mesh->later, mesh->earlier);
  if (index == --bodies->count) return;
  *mesh = bodies->meshes[bodies->count];
  link_neighbours(bodies, mesh, index + 1, index + 1);
  for (int k = 0; k < jg_node_count(mesh); k++)
    simulation->particles.body[mesh->first + k] = (int16_t)index;
}

bool jg_check_not_kept(jg_error *error, bool kept) {
  if (kept) jg_fail(error, JG_BAD_VALUE, "what a built-in scene has made cannot be taken away");
  return !kept;
}

void jg_remove_particle(jg_simulation *simulation, int index) {
  if (is_anchor(&simulation->particles, index))
    simulation->solid_calls->forget_anchor(simulation, index);
  remove_particles(simulation, index, 1);
}

void jg_remove_spring(jg_simulation *simulation, int index) {
  jg_vacate_spring(&simulation->springs, index);
}
