// The wasm side of save.js: a jg_writer that hands each value to JS.
#include "host.h"

// A node is its depth, since values come in the order of the text.
static bool write_value(void *parent, jg_value *value, void *context) {
  (void)context;
  uintptr_t depth = (uintptr_t)parent;
  value->node = (void *)(depth + 1); // NOLINT(performance-no-int-to-ptr)
  jg_call_back(depth, value->kind, value->number, (uintptr_t)value->name, (uintptr_t)value->text);
  return true;
}

EXPORT("save") void jg_js_save(const jg_world *world) {
  jg_world_save(world, write_value, NULL, ERROR);
}
