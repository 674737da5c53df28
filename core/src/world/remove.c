// Taking things out of a world. It frees slots for later things, and never allocates.
#include "bodies/jelly.h"
#include "world/things.h"

#include <string.h>

void jg_close_gap(void *list, size_t item_size, int *count, int first, int length) {
  char *gap = (char *)list + (size_t)first * item_size;
  *count -= length;
  memmove(gap, gap + (size_t)length * item_size, (size_t)(*count - first) * item_size);
}

static void vacate_spring(jg_springs *springs, int s) {
  jg_spring *spring = &springs->list[s];
  if (is_whole(spring)) jg_break_spring(springs, s);
  spring->state = JG_VACANT;
  vacate_slot(&springs->slots, s);
}

// With whatever holds on to them: springs, broken ones too, and the pointer.
static void remove_particles(jg_simulation *simulation, int first, int count) {
  jg_particles *particles = &simulation->particles;
  bool tied = false;
  for (int i = first; i < first + count; i++) {
    tied |= simulation->springs.tied[i];
    simulation->springs.tied[i] = false;
    jg_vacate_particle(particles, i);
  }
  for (int s = 0; tied && s < simulation->springs.count; s++) {
    const jg_spring *spring = &simulation->springs.list[s];
    if (spring->state == JG_VACANT) continue;
    if (is_removed(particles, spring->a) || is_removed(particles, spring->b)) {
      vacate_spring(&simulation->springs, s);
    }
  }
  jg_pointer *pointer = &simulation->pointer;
  if (pointer->count > 0 && is_removed(particles, pointer->held[0])) pointer->count = 0;
}

void jg_remove_body(jg_simulation *simulation, int index) {
  jg_bodies *bodies = &simulation->bodies;
  jg_mesh *mesh = &bodies->meshes[index];
  for (int k = 0; k < mesh->spring_count; k++) {
    vacate_spring(&simulation->springs, mesh->first_spring + k);
  }
  remove_particles(simulation, mesh->first, jg_node_count(mesh));
  jg_free_jelly_arrays(mesh);
  jg_close_gap(bodies->meshes, sizeof *mesh, &bodies->count, index, 1);
  int16_t *body_of = simulation->particles.body;
  for (int i = 0, n = index < bodies->count ? simulation->particles.count : 0; i < n; i++) {
    body_of[i] = (int16_t)(body_of[i] - (body_of[i] > index));
  }
}

bool jg_check_not_kept(jg_error *error, bool kept) {
  if (kept) jg_fail(error, JG_BAD_VALUE, "what a built-in scene has made cannot be taken away");
  return !kept;
}

void jg_remove_particle(jg_simulation *simulation, int index) {
  remove_particles(simulation, index, 1);
}

void jg_remove_spring(jg_simulation *simulation, int index) {
  vacate_spring(&simulation->springs, index);
}
