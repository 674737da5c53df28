// The wasm side of looksOf in figure.js, for the painter of plain worlds.
#include "host.h"

#include "base/memory.h"
#include "world/insides.h"
#include "world/world.h"

EXPORT("looks") void jg_js_looks(const jg_world *world) {
  const jg_particles *particles = &world->simulation.particles;
  const jg_springs *springs = &world->simulation.springs;
  uint32_t *flags = jg_allocate((size_t)particles->count + springs->count, sizeof *flags, ERROR);
  if (!flags) return;
  int count = 0;
  for (int i = 0; i < particles->count; i++) {
    bool pinned = is_pinned(particles, i) && !is_removed(particles, i);
    flags[count++] = pinned + 2 * (particles->rim_inverse_mass[i] > 0);
  }
  for (int s = 0; s < springs->count; s++) {
    const jg_spring *it = &springs->list[s];
    if (!is_whole(it)) continue;
    flags[count++] = (it->owner != JG_OF_USER) + 2 * (it->stiffness == INFINITY) + 4 * it->slack;
  }
  jg_give(particles->count);
  jg_give_words(flags, count);
  jg_release(flags);

  jg_pointer_view pointer = jg_view_pointer(world);
  if (pointer.count == 0) return;
  jg_vec gripped = vec_scale(pointer.grip, -1);
  for (int k = 0; k < pointer.count; k++) {
    gripped = vec_move(gripped, position_of(particles, pointer.held[k]), 1.0 / pointer.count);
  }
  jg_give_box((jg_box){gripped.x, gripped.y, pointer.target.x, pointer.target.y});
}
