// The wasm side of restore.js: a jg_reader that asks JS for each value.
#include "host.h"

// A node is a number that JS gave. `context` has room for a name and a text.
static void read_value(void *parent, int index, jg_value *value, void *context) {
  jg_name *texts = context;
  jg_call_back((uintptr_t)parent, index, 0, 0, 0);
  value->kind = (jg_value_kind)jg_take(0);
  if (value->kind == JG_VALUE_TEXT) {
    value->text = take_name(&texts[1]);
  } else if (value->kind < JG_VALUE_LIST) {
    value->number = jg_take(0);
  } else {
    value->count = (int)jg_take(0);
    value->node = (void *)(uintptr_t)jg_take(0); // NOLINT(performance-no-int-to-ptr)
  }
  if (jg_has_argument()) value->name = take_name(&texts[0]);
}

EXPORT("restore") void jg_js_restore(void) {
  jg_name texts[2];
  jg_world *world = NULL;
  jg_world_restore(read_value, texts, &world, ERROR);
  jg_give((uintptr_t)world);
}
