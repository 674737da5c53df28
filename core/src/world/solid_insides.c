// The part of insides.h that built-in figures do not download.
#include "world/insides.h"

#include "base/elementary.h"
#include "world/world.h"

// ---- Solids ----

static jg_solid_view view_solid(const jg_world *world, const jg_solid *solid, double blend) {
  const jg_solids *solids = &world->simulation.solids;
  double back = world->simulation.diverged ? 0 : blend - 1;
  jg_pose travel = solid->travel;
  return (jg_solid_view){solid->later,
                         solid->generation,
                         solid->parent,
                         solid->shape,
                         vec_move(solid->centre, vec(travel.x, travel.y), back),
                         vec_rotate(solid->turn, jg_direction(back * travel.angle)),
                         solid->def.pinned,
                         solid == solid_at(solids, solids->held),
                         solids->grip};
}

bool jg_next_solid(const jg_world *world, jg_solid_view *view, double blend) {
  const jg_solids *solids = &world->simulation.solids;
  const jg_solid *solid = solid_at(solids, view->generation ? view->later : solids->oldest);
  if (solid) *view = view_solid(world, solid, blend);
  return solid;
}
