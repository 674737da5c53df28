// The calls that only solids have.
#include "world/panels.h"
#include "world/solids.h"

jg_status jg_world_add_solid(jg_world *world, const jg_solid_def *def, jg_body *body,
                             jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "def", def)) return error->status;
  jg_simulation *simulation = last_panel(world).simulation;
  const jg_solid *solid = jg_add_solid(simulation, def, error);
  if (solid && body) *body = handle_of_solid(&simulation->solids, solid);
  return error->status;
}

// `instead` says what to do with another kind of body.
static located_body locate_solid(const jg_world *world, jg_body body, const char *instead,
                                 jg_error *error) {
  located_body it = jg_locate_body(world, body, error);
  if (it.mesh) jg_fail(error, JG_BAD_VALUE, "that body is not a solid; %s", instead);
  return it;
}

jg_status jg_world_place(jg_world *world, jg_body solid, const jg_placement *placement,
                         jg_error *error) {
  JG_BEGIN(error);
  located_body it = locate_solid(world, solid, "move its particles instead", error);
  if (jg_check_given(error, "placement", placement))
    jg_place_solid(it.panel.simulation, it.solid, placement, error);
  return error->status;
}

jg_status jg_world_anchor(jg_world *world, jg_body solid, double x, double y, int *index,
                          jg_error *error) {
  JG_BEGIN(error);
  located_body it = locate_solid(world, solid, "tie to its nearest particle instead", error);
  jg_check_signed(error, "x", x);
  if (!jg_check_signed(error, "y", y)) return error->status;
  // A particle in an earlier panel would renumber those of the later ones.
  if (!is_last(world, &it.panel))
    return jg_fail(error, JG_BAD_VALUE, "only a solid of the last panel can be given an anchor");
  int added =
      jg_add_anchor(it.panel.simulation, it.solid, place_in_shape(it.solid, vec(x, y)), error);
  if (index && added >= 0) *index = it.panel.particles + added;
  return error->status;
}
