// The wasm side of queries.js.
#include "world.h"

#include "base/memory.h"
#include "step/events.h"

// From when this module is linked, ticks note their hits.
__attribute__((constructor)) static void link_events(void) { jg_events = &jg_stages_for_events; }

EXPORT("hits") void jg_js_hits(const jg_world *world) {
  int count = jg_world_hits(world, NULL, 0);
  jg_hit *hits = jg_allocate(count, sizeof *hits, ERROR);
  if (hits) jg_world_hits(world, hits, count);
  for (int k = 0; hits && k < count; k++) {
    jg_open_list();
    jg_give_thing(&hits[k].a);
    jg_give_thing(&hits[k].b);
    jg_give_vec(hits[k].point);
    jg_give_vec(hits[k].normal);
    jg_give(hits[k].impulse);
    jg_close_list();
  }
  jg_release(hits);
}
