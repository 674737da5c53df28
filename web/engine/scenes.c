// The scenes that the whole engine holds.
#include "host.h"

#include "figure/scene.h"

EXPORT("scenes") void jg_js_scenes(void) {
  for (const jg_scene *const *scene = jg_scenes; *scene; scene++) jg_give((uintptr_t)*scene);
}
