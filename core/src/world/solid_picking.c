// Finding the solid that is nearest to a point, and taking hold of it.
#include "geometry/region.h"
#include "world/solids.h"

static double distance_to_part(const jg_solid_shape *shape, const jg_shape_part *part,
                               jg_vec place) {
  if (part->radius > 0) {
    double out = vec_length(vec_sub(place, part->centre));
    return greater(greater(out - part->radius, part->bore - out), 0);
  }
  jg_boundary boundary = {INFINITY, 0};
  for (const jg_corner *it = shape->corners + part->first; it < shape->corners + part->end; it++)
    jg_add_edge(&boundary, it->place, shape->corners[it->after].place, place);
  return boundary.winding ? 0 : boundary.distance;
}

double jg_distance_to_solid(const jg_solid *solid, jg_vec point) {
  const jg_solid_shape *shape = solid->shape;
  jg_vec place = place_in_shape(solid, point);
  double least = INFINITY;
  for (int k = 0; k < shape->part_count; k++)
    least = lesser(least, distance_to_part(shape, &parts_of(shape)[k], place));
  return least;
}

// The last of those that are nearest, if it is within `reach`, which it lowers to its distance.
static jg_solid *nearest(const jg_solids *solids, jg_solid *first, jg_vec point, double *reach,
                         bool only_free) {
  jg_solid *found = NULL;
  for (jg_solid *solid = first; solid; solid = solid_at(solids, solid->later)) {
    if (only_free && solid->def.pinned) continue;
    if (vec_length(vec_sub(point, solid->centre)) > *reach + 2 * solid->shape->reach) continue;
    double distance = jg_distance_to_solid(solid, point);
    if (distance > *reach) continue;
    *reach = distance;
    found = solid;
  }
  return found;
}

jg_solid *jg_nearest_solid_from(const jg_solids *solids, jg_solid *first, jg_vec point) {
  return nearest(solids, first, point, &(double){INFINITY}, false);
}

void jg_pick_solid(const jg_simulation *simulation, jg_search *search) {
  const jg_solids *solids = &simulation->solids;
  const jg_solid *solid =
      nearest(solids, solid_at(solids, solids->oldest), search->point, &search->distance, false);
  if (solid) search->nearest = (jg_thing){JG_THING_BODY, .body = handle_of_solid(solids, solid)};
}

// How far the point is from what the pointer has caught among the particles.
static double distance_to_held(const jg_simulation *simulation, jg_vec point) {
  const jg_particles *particles = &simulation->particles;
  if (simulation->pointer.count == 0) return INFINITY;
  int i = simulation->pointer.held[0];
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, particles, i);
  return mesh ? jg_distance_to_mesh(simulation, mesh, point)
              : vec_length(vec_sub(position_of(particles, i), point)) - particles->radius[i];
}

bool jg_grab_solid(jg_simulation *simulation, jg_vec point) {
  jg_solids *solids = &simulation->solids;
  double scale = jg_pointer_scale(simulation->options.gravity);
  double reach =
      lesser(scale * simulation->tuning.grab_radius, distance_to_held(simulation, point));
  jg_solid *solid = nearest(solids, solid_at(solids, solids->oldest), point, &reach, true);
  if (!solid) return false;
  simulation->pointer.count = 0;
  jg_aim_pointer(&simulation->pointer, point, scale, solid->shape->thickness, true);
  solids->held = link_to_solid(solids, solid);
  solids->grip = place_in_shape(solid, point);
  return true;
}
