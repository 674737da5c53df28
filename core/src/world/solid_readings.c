// Reading solids, one at a time and all together.
#include "base/hash.h"
#include "world/solids.h"

// An outline strays from its circle by 0.03% of the radius, between its points.
enum { POINTS_ON_A_CIRCLE = 128 };

static int count_rings(const jg_solid_shape *shape) {
  int rings = 0;
  for (int k = 0; k < shape->corner_count; k = ring_end(shape, k)) rings++;
  return rings;
}

// A pinned solid that stands still is never stepped.
static bool is_asleep(const jg_simulation *simulation, const jg_solid *solid) {
  bool rests = solid->def.pinned ? vec_length(solid->velocity) == 0 && solid->spin == 0
                                 : solid->still == JG_ASLEEP;
  bool resumed = solid->changes & JG_RESUMED && !(solid->changes & (JG_DISTURBED | JG_RETUNED));
  return rests && (!solid->changes || resumed) && !simulation->options.never_sleeps;
}

jg_body_state jg_get_solid(const jg_simulation *simulation, const jg_solid *solid) {
  return (jg_body_state){.kind = JG_SOLID,
                         .label = solid->def.label,
                         .rings = count_rings(solid->shape),
                         .mass = solid->mass,
                         .centre = solid->centre,
                         .velocity = solid->velocity,
                         .angle = angle_of_solid(solid),
                         .spin = solid->spin,
                         .asleep = is_asleep(simulation, solid),
                         .inertia = solid->inertia};
}

// Point k of the ring that starts at corner `first`.
static jg_vec point_of_ring(const jg_solid_shape *shape, const jg_shape_part *part, int first,
                            int k) {
  if (part->radius == 0) return shape->corners[first + k].place;
  bool is_bore = first != part->first;
  jg_vec direction = jg_direction((is_bore ? -k : k) * 2 * JG_PI / POINTS_ON_A_CIRCLE);
  return vec_move(part->centre, direction, is_bore ? part->bore : part->radius);
}

int jg_read_solid_outline(const jg_solid *solid, int ring, float *xy, int capacity) {
  const jg_solid_shape *shape = solid->shape;
  int first = 0;
  for (int r = 0; r < ring && first < shape->corner_count; r++) first = ring_end(shape, first);
  if (ring < 0 || first == shape->corner_count) return 0;
  const jg_shape_part *part = parts_of(shape);
  while (part->end <= first) part++;
  int count = part->radius > 0 ? POINTS_ON_A_CIRCLE : ring_end(shape, first) - first;
  for (int k = 0; xy && capacity >= 2 * count && k < count; k++) {
    jg_vec at = place_on_solid(solid, point_of_ring(shape, part, first, k));
    *xy++ = (float)at.x;
    *xy++ = (float)at.y;
  }
  return 2 * count;
}

// From the end, where there is room.
void jg_merge_solids(const jg_simulation *simulation, jg_body *bodies) {
  const jg_solids *solids = &simulation->solids;
  int others = simulation->bodies.count, end = others + solids->count;
  for (const jg_solid *solid = solid_at(solids, solids->newest); solid;
       solid = solid_at(solids, solid->earlier)) {
    while (others > 0 && bodies[others - 1].generation > solid->generation)
      bodies[--end] = bodies[--others];
    bodies[--end] = handle_of_solid(solids, solid);
  }
}

// ---- Measures. As with particles, what is pinned counts for nothing. ----

// Height and velocity are taken at the same moment, or their sum would waver.
void jg_add_solids_energy(const jg_simulation *simulation, jg_energy *energy) {
  EACH_SOLID (solid, &simulation->solids) {
    if (solid->def.pinned) continue;
    double m = solid->mass, g = simulation->options.gravity * given_scale(solid->def.gravity_scale);
    energy->kinetic += m * vec_dot(solid->velocity, solid->velocity) / 2;
    energy->kinetic += solid->inertia * solid->spin * solid->spin / 2;
    energy->gravity +=
        m * g * (solid->centre.y - (solid->flies ? 0 : solid->velocity.y * solid->lag));
  }
}

jg_vec jg_solids_momentum(const jg_simulation *simulation) {
  jg_vec momentum = {0, 0};
  EACH_SOLID (solid, &simulation->solids) {
    if (!solid->def.pinned) momentum = vec_move(momentum, solid->velocity, solid->mass);
  }
  return momentum;
}

uint64_t jg_hash_solids(uint64_t hash, const jg_simulation *simulation) {
  EACH_SOLID (solid, &simulation->solids) {
    const double state[] = {solid->centre.x, solid->centre.y,     solid->turn.x,
                            solid->turn.y,   solid->velocity.x,   solid->velocity.y,
                            solid->spin,     solid->inverse_mass, solid->inverse_inertia};
    for (size_t k = 0; k < sizeof state / sizeof *state; k++) hash = hash_number(hash, state[k]);
  }
  return hash;
}
