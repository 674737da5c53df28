// The pairs that began to touch, as things.
#include "world/panels.h"

static jg_thing thing_of(const panel *p, jg_party party) {
  jg_thing thing = {party.kind};
  if (party.kind == JG_THING_PARTICLE) thing.index = party.handle.first;
  if (party.kind == JG_THING_BODY) thing.body = party.handle;
  if (party.kind == JG_THING_OBSTACLE) thing.obstacle.generation = party.handle.generation;
  show_thing(p, &thing);
  return thing;
}

int jg_world_hits(const jg_world *world, jg_hit *hits, int capacity) {
  int count = 0;
  EACH_PANEL (p, world) count += p.simulation->hits.count;
  if (!hits || capacity < count) return count;
  EACH_PANEL (p, world) {
    for (int k = 0; k < p.simulation->hits.count; k++) {
      const jg_noted_hit *it = &p.simulation->hits.list[k];
      *hits++ = (jg_hit){thing_of(&p, it->parties[0]), thing_of(&p, it->parties[1]),
                         load_pair(it->point), load_pair(it->normal), it->impulse};
    }
  }
  return count;
}
