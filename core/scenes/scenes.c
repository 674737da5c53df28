// The table of scenes. Each is defined in the file of its name.
#include "figure/scene.h"

#include <stddef.h>

// In the article's order.
// clang-format off
#define EACH_SCENE(SCENE) \
  /* Opening */ \
  SCENE(playground) \
  /* Time, integration and springs */ \
  SCENE(clock) \
  SCENE(euler) \
  SCENE(integrators) \
  SCENE(convergence) \
  SCENE(spring) \
  /* Collisions */ \
  SCENE(collision) \
  SCENE(gas) \
  SCENE(aabb) \
  SCENE(circles) \
  SCENE(sat) \
  SCENE(grid) \
  /* Soft bodies */ \
  SCENE(cloth) \
  SCENE(jelly) \
  SCENE(squeeze) \
  SCENE(material) \
  SCENE(drop) \
  /* Beyond forces */ \
  SCENE(pbd) \
  SCENE(fem) \
  /* Finale */ \
  SCENE(platformer)
// clang-format on

#define DECLARE(name) extern const jg_scene jg_##name##_scene;
#define ADDRESS(name) &jg_##name##_scene,

EACH_SCENE(DECLARE)

const jg_scene *const jg_scenes[] = {EACH_SCENE(ADDRESS) NULL};
