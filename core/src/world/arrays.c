#include "world/arrays.h"

#include "base/memory.h"
#include "bodies/jelly.h"
#include "contacts/discs.h"
#include "contacts/impacts.h"
#include "springs/batch.h"
#include "world/rooms.h"

#include <string.h>

typedef struct array {
  uint16_t offset; // of its pointer within jg_simulation
  uint16_t item_size;
  uint8_t group;
} array;

#define ARRAY(group, name, type)                                                                   \
  { offsetof(jg_simulation, name), sizeof(type), group }
#define FIELD(group, name)                                                                         \
  ARRAY(group, name, float), { offsetof(jg_simulation, name) + offsetof(jg_field, y), 4, group }

static const array ARRAYS[] = {
    FIELD(PARTICLES, particles.position),
    FIELD(PARTICLES, particles.remainder),
    FIELD(PARTICLES, particles.travel),
    FIELD(PARTICLES, particles.velocity),
    FIELD(PARTICLES, particles.shift),
    FIELD(PARTICLES, particles.previous_shift),
    FIELD(PARTICLES, particles.lag),
    ARRAY(PARTICLES, particles.mass, float),
    ARRAY(PARTICLES, particles.inverse_mass, float),
    ARRAY(PARTICLES, particles.radius, float),
    ARRAY(PARTICLES, particles.gravity_scale, float),
    ARRAY(PARTICLES, particles.friction, float),
    ARRAY(PARTICLES, particles.restitution, float),
    ARRAY(PARTICLES, particles.rim_inverse_mass, float),
    ARRAY(PARTICLES, particles.turn, float),
    ARRAY(PARTICLES, particles.group, int),
    ARRAY(PARTICLES, particles.role, uint8_t),
    ARRAY(PARTICLES, particles.body, int16_t),
    ARRAY(PARTICLES, particles.angle, float),
    ARRAY(PARTICLES, particles.angle_remainder, float),
    ARRAY(PARTICLES, particles.spin, float),
    ARRAY(PARTICLES, particles.changes.kinds, uint8_t),
    ARRAY(PARTICLES, particles.changes.particles, int),

    ARRAY(SPRINGS, springs.list, jg_spring),
    ARRAY(SPRINGS, springs.sorting.by_low_end, int),
    ARRAY(SPRINGS, springs.sorting.order, int),
    ARRAY(SPRINGS, springs.sorting.parity, uint8_t),
    ARRAY(SPRINGS, springs.sorting.colour, uint8_t),
    ARRAY(PARTICLES, springs.degree, int),
    ARRAY(SPRINGS, springs.ties, jg_tie[2]),
    ARRAY(PARTICLES, springs.first_tie, int),
    ARRAY(PARTICLES, springs.changes.kinds, uint8_t),
    ARRAY(PARTICLES, springs.changes.particles, int),
    ARRAY(PARTICLES, springs.sorting.bucket, uint32_t),
    ARRAY(PARTICLES, springs.sorting.last_link, uint32_t),
    ARRAY(PARTICLES, springs.sorting.colours_used, uint32_t),
    ARRAY(PARTICLES, springs.stiffness_sum, float),
    ARRAY(PARTICLES, springs.damping_sum, float),
    ARRAY(PARTICLES, springs.rate, float),
    ARRAY(SPRING_BATCHES, springs.batches, jg_spring_batch),
    ARRAY(SPRING_BATCHES, springs.extras, jg_spring_extras),

    ARRAY(LINKS, chains.links, jg_link),
    ARRAY(LINKS, chains.order, int),
    ARRAY(LINKS, chains.list, jg_chain),
    ARRAY(LINK_ENTRIES, chains.system.entries, jg_entry),
    ARRAY(CHAIN_NODES, chains.system.columns, jg_column),
    ARRAY(CHAIN_NODES, chains.nodes, jg_chain_node),
    ARRAY(CHAIN_PARTICLES, chains.first_link, int),
    ARRAY(CHAIN_PARTICLES, chains.node_of, int),
    ARRAY(CHAIN_ROWS, chains.sharers, float),
    ARRAY(SUPPORTS, chains.supports, jg_support),

    ARRAY(MESHES, bodies.meshes, jg_mesh),

    FIELD(PARTICLES, solver.force),
    ARRAY(PARTICLES, solver.lead, float),
    FIELD(FORCE_SOLVER, solver.acceleration),
    FIELD(FORCE_SOLVER, solver.verlet.previous),
    FIELD(FORCE_SOLVER, solver.velocity_verlet.last_acceleration),
    FIELD(FORCE_SOLVER, solver.velocity_verlet.predicted_velocity),
    FIELD(FORCE_SOLVER, solver.rk4.trial_shift),
    FIELD(FORCE_SOLVER, solver.rk4.trial_velocity),
    FIELD(FORCE_SOLVER, solver.rk4.velocity_sum),
    FIELD(FORCE_SOLVER, solver.rk4.acceleration_sum),
    ARRAY(USER_FORCES, forces.list, jg_user_force),
    ARRAY(USER_FORCE_PARTICLES, forces.positions, float[2]),
    ARRAY(USER_FORCE_PARTICLES, forces.velocities, float[2]),
    ARRAY(USER_FORCE_PARTICLES, forces.forces, float[2]),

    ARRAY(OBSTACLES, obstacles.list, jg_rigid_polygon),
    ARRAY(CORNERS, obstacles.corners, jg_vec),

    ARRAY(COLLIDERS, contacts.colliders, jg_collider),
    ARRAY(COLLIDERS, contacts.hash.proxies, jg_proxy),
    ARRAY(COLLIDERS, contacts.watched, int),
    ARRAY(BUCKETS, contacts.hash.buckets, int),
    ARRAY(VERTICES, contacts.vertices, jg_vertex),
    ARRAY(PAIRS, contacts.pairs, jg_collider_pair),
    ARRAY(CONTACTS, contacts.list, jg_contact),
    ARRAY(CONSTRAINTS, contacts.constraints, jg_constraint),
    ARRAY(TERMS, contacts.terms, jg_term),
    ARRAY(DISC_BATCHES, contacts.batches, jg_disc_batch),
    ARRAY(PARTICLES, contacts.collider_of, int),
    ARRAY(PARTICLES, contacts.on_outline, bool),
    FIELD(PARTICLES, contacts.anchor),
    ARRAY(PARTICLES, contacts.margin, float),
    ARRAY(PARTICLES, contacts.first_contact, int),
    ARRAY(ROWS, contacts.rows, jg_row),
    FIELD(PARTICLES, contacts.pushed),
    ARRAY(PARTICLES, contacts.rim_pushed, float),
    ARRAY(PARTICLES, contacts.colours_used, uint32_t),
    ARRAY(PARTICLES, contacts.impacts, jg_impact),
    ARRAY(PARTICLES, contacts.impact_queue, int),
    ARRAY(HITS, hits.list, jg_noted_hit),
    ARRAY(LANDINGS, hits.landings, jg_landing),

    ARRAY(SOLIDS, solids.list, jg_solid),
    ARRAY(ANCHORS, solids.anchors, jg_anchor),
    ARRAY(ANCHORS, solid_contacts.stepped_anchors, jg_stepped_anchor),
    ARRAY(MOVERS, solid_contacts.movers, jg_mover),
    ARRAY(MOVERS, solid_contacts.colliders, int),
    ARRAY(PATCHES, solid_contacts.patches, jg_patch),
    ARRAY(PATCH_BATCHES, solid_contacts.watches, jg_watch_batch),
    ARRAY(PATCH_BATCHES, solid_contacts.batches, jg_patch_batch),
    ARRAY(JOINTS, joints.list, jg_held_joint),
    ARRAY(JOINTS, joints.nodes, jg_joint_node[JG_NODES_PER_JOINT]),
    ARRAY(JOINTS, joints.entries, jg_joint_entry[JG_ENTRIES_PER_JOINT]),
    ARRAY(JOINTS, joints.links, jg_joint_link),
    ARRAY(JOINTS, joints.linkages, jg_linkage),
    ARRAY(COLLIDERS, joints.first_linkage, int),

#if JG_WITH_LIQUIDS
    ARRAY(LIQUIDS, liquids.list, jg_held_liquid),
    ARRAY(DROPS, liquids.drops, jg_drop),
    ARRAY(DROPS, liquids.order, int),
    ARRAY(POOLS, liquids.pools, jg_pool),
    ARRAY(FLOW, flow.rows, jg_row),
    ARRAY(FLOW, flow.spare_rows, jg_row),
    ARRAY(FLOW, flow.ids, int),
    ARRAY(FLOW, flow.kinds, int),
    ARRAY(FLOW, flow.compression, float),
    ARRAY(FLOW, flow.lasting, float),
    ARRAY(FLOW, flow.pressure, float),
    FIELD(FLOW, flow.searched_at),
    ARRAY(FLOW, flow.tickets, jg_ticket),
    ARRAY(FLOW, flow.spare_tickets, jg_ticket),
    ARRAY(FLOW, flow.density, float),
    ARRAY(FLOW, flow.densifying, float),
    ARRAY(FLOW, flow.give, float),
    FIELD(FLOW, flow.acceleration),
    FIELD(FLOW, flow.banked),
    ARRAY(FLOW, flow.virial, float),
    ARRAY(FLOW, flow.reading, float),
    ARRAY(FLOW, flow.neighbour_ends, int),
    ARRAY(NEIGHBOURS, flow.neighbours, jg_neighbours),
    ARRAY(SOAKS, flow.soaks, jg_soak),
    ARRAY(BANKS, flow.banks, jg_bank),
    ARRAY(WETTINGS, flow.wettings, jg_wetting),
#endif

    ARRAY(COLLIDERS, schedule.members, jg_membership),
    ARRAY(COLLIDERS, schedule.changed, int),
    ARRAY(COLLIDERS, schedule.awake, int[3]),
    ARRAY(COLLIDERS, schedule.order, int),
    ARRAY(COLLIDERS, schedule.islands, jg_island),
    ARRAY(COLLIDERS, schedule.runs, jg_run[2]),
    ARRAY(COHORTS, schedule.cohorts, jg_cohort),
    ARRAY(ASSEMBLIES, schedule.assemblies, jg_assembly),
    ARRAY(ASSEMBLIES, schedule.stepped, jg_assembly *),
    ARRAY(MESHES, schedule.bodies, int),
    ARRAY(MESHES, schedule.meshes, jg_mesh *),
    ARRAY(MARKS, schedule.marks, uint32_t),
    FIELD(PARTICLES, schedule.drift),
    ARRAY(PARTICLES, schedule.still, float),
    ARRAY(PARTICLES, schedule.size, float),
    FIELD(PARTICLES, schedule.velocity),
    ARRAY(PARTICLES, schedule.spin, float),
};

enum { ARRAY_COUNT = sizeof ARRAYS / sizeof *ARRAYS };

static void *pointer_of(const jg_simulation *simulation, array a) {
  void *pointer = NULL;
  memcpy(&pointer, (const char *)simulation + a.offset, sizeof pointer);
  return pointer;
}

static void set_pointer(jg_simulation *simulation, array a, void *pointer) {
  memcpy((char *)simulation + a.offset, &pointer, sizeof pointer);
}

static size_t bytes_of(array a, int capacity) { return (size_t)capacity * a.item_size; }

// The contacts' pools are mostly spare room, and an item is written as it is handed out. So the
// rest is neither cleared nor copied, and the system never has to supply those pages.
static int items_in_use(const jg_simulation *simulation, group of, int capacity) {
  const jg_contacts *contacts = &simulation->contacts;
  switch (of) {
  case PAIRS: return contacts->pair_count + 1;
  case CONTACTS: return contacts->count;
  case HITS: return simulation->hits.count;
  case DISC_BATCHES: return contacts->batch_count;
  case PATCHES: return simulation->solid_contacts.patch_count;
  case PATCH_BATCHES:
  case FLOW:
  case NEIGHBOURS:
  case BANKS:
  case WETTINGS:
  case CONSTRAINTS:
  case TERMS: return 0; // they last for a tick
  default: return capacity;
  }
}

// A copy of an array, with room for `capacity` items.
static void *copy_array(const jg_simulation *simulation, array a, int capacity, jg_error *error) {
  char *copy = jg_allocate_uncleared(bytes_of(a, capacity), error);
  if (!copy) return NULL;
  size_t used = bytes_of(a, items_in_use(simulation, a.group, capacity));
  size_t held = bytes_of(a, simulation->capacity[a.group]), kept = used < held ? used : held;
  if (kept) memcpy(copy, pointer_of(simulation, a), kept);
  memset(copy + kept, 0, used - kept);
  return copy;
}

// Moves one array at a time, so growing needs little more memory than the result. If that fails
// part way, some arrays are merely larger than `capacity` says.
static void grow(jg_simulation *simulation, group of, int capacity, jg_error *error) {
  for (int i = 0; i < ARRAY_COUNT; i++) {
    if (ARRAYS[i].group != of) continue;
    void *larger = copy_array(simulation, ARRAYS[i], capacity, error);
    if (!larger) return;
    jg_release(pointer_of(simulation, ARRAYS[i]));
    set_pointer(simulation, ARRAYS[i], larger);
  }
  simulation->capacity[of] = capacity;
}

static bool check_limits(const jg_simulation *simulation, jg_growth more, jg_error *error) {
  jg_check_limit(error, "forces", simulation->forces.count + more.forces, JG_MAX_FORCES);
  jg_check_limit(error, "particles", simulation->particles.count + more.particles,
                 JG_MAX_PARTICLES);
  jg_check_limit(error, "springs", simulation->springs.count + more.springs, JG_MAX_SPRINGS);
  return jg_check_limit(error, "bodies", simulation->bodies.count + more.meshes, JG_MAX_BODIES);
}

bool jg_check_growth(const jg_simulation *simulation, jg_growth more, jg_error *error) {
  more.particles -= simulation->particles.slots.vacant;
  more.springs -= simulation->springs.slots.vacant;
  return check_limits(simulation, more, error);
}

// Vacant slots are used first, so only what reaches past the last slot needs room.
static jg_growth claim_slots(jg_simulation *simulation, jg_growth more) {
  jg_particles *particles = &simulation->particles;
  jg_springs *springs = &simulation->springs;
  const uint8_t *states = springs->list ? &springs->list->state : NULL;
  more.particles = jg_claim_slots(&particles->slots, particles->count, more.particles,
                                  particles->role, 1, JG_REMOVED);
  more.springs = jg_claim_slots(&springs->slots, springs->count, more.springs, states,
                                sizeof(jg_spring), JG_VACANT);
  return more;
}

static void grow_to_rooms(jg_simulation *simulation, jg_growth more, jg_room *rooms,
                          jg_error *error) {
  if (!check_limits(simulation, more, error)) return;
  jg_plan_rooms(simulation, more, rooms);
  // Room for more particles than a world may have is of no use, and wasm has none to spare for it.
  double most =
      more.loose ? (double)JG_MAX_PARTICLES / (simulation->particles.count + 1) : INFINITY;
  for (int of = 0; of < GROUP_COUNT; of++) {
    int needed = rooms[of].all, capacity = simulation->capacity[of];
    double factor = lesser(capacity < 1 << 18 ? 1.3 : 1.2, most + 0.001);
    if (needed > capacity) grow(simulation, of, (int)greater(needed, factor * capacity), error);
  }
}

void jg_grow_arrays(jg_simulation *simulation, jg_growth more, jg_error *error) {
  grow_to_rooms(simulation, more, (jg_room[GROUP_COUNT]){{0}}, error);
}

bool jg_reserve(jg_simulation *simulation, jg_growth more, jg_error *error) {
  if (jg_failed(error)) return false;
  jg_room rooms[GROUP_COUNT] = {{0}};
  grow_to_rooms(simulation, claim_slots(simulation, more), rooms, error);
  if (jg_failed(error)) return false;
  jg_contacts *contacts = &simulation->contacts;
  contacts->pair_room = (jg_room){rooms[PAIRS].all - 1, rooms[PAIRS].yielding};
  contacts->room = rooms[CONTACTS];
  contacts->constraint_room = rooms[CONSTRAINTS];
  contacts->term_room = rooms[TERMS];
  contacts->batch_room = rooms[DISC_BATCHES].all;
  simulation->hits.room = rooms[HITS].all;
  simulation->hits.landing_room = rooms[LANDINGS].all;
  contacts->vertex_room = rooms[VERTICES].all;
  contacts->wanted_buckets = rooms[BUCKETS].all;
  contacts->first_rim = rooms[PARTICLES].all;
  contacts->first_solid = 2 * contacts->first_rim + 2;
  simulation->solid_contacts.patch_room = rooms[PATCHES].all;
  if (!JG_WITH_LIQUIDS) return true;
  simulation->flow.neighbour_room = rooms[NEIGHBOURS].all;
  simulation->flow.bank_room = rooms[BANKS].all;
  simulation->flow.wetting_room = rooms[WETTINGS].all;
  return true;
}

void jg_free_arrays(jg_simulation *simulation) {
  jg_release(simulation->particles.changes.listener);
  for (int m = 0; m < simulation->bodies.count; m++)
    jg_free_jelly_arrays(&simulation->bodies.meshes[m]);
  for (int s = 0; JG_WITH_SOLIDS && s < simulation->solids.slot_count; s++)
    jg_release(simulation->solids.list[s].shape);
  for (int i = 0; i < ARRAY_COUNT; i++) jg_release(pointer_of(simulation, ARRAYS[i]));
}

void jg_copy_simulation(jg_simulation *copy, const jg_simulation *simulation, jg_error *error) {
  *copy = *simulation;
  copy->particles.changes.listener = copy->solids.listener = NULL;
  for (int i = 0; i < ARRAY_COUNT; i++) {
    int capacity = simulation->capacity[ARRAYS[i].group];
    set_pointer(copy, ARRAYS[i],
                capacity ? copy_array(simulation, ARRAYS[i], capacity, error) : NULL);
  }
  if (!copy->bodies.meshes) copy->bodies.count = 0;
  for (int m = 0; m < copy->bodies.count; m++) jg_own_jelly_arrays(&copy->bodies.meshes[m], error);
  if (!copy->solids.list) copy->solids.slot_count = 0;
  for (int s = 0; JG_WITH_SOLIDS && s < copy->solids.slot_count; s++) {
    jg_solid *solid = &copy->solids.list[s];
    const jg_solid_shape *shape = solid->shape;
    if (shape && (solid->shape = jg_allocate_uncleared((size_t)shape->bytes, error)))
      memcpy(solid->shape, shape, (size_t)shape->bytes);
  }
}

double jg_array_bytes(const jg_simulation *simulation) {
  double bytes = 0;
  for (int i = 0; i < ARRAY_COUNT; i++) {
    bytes += (double)bytes_of(ARRAYS[i], simulation->capacity[ARRAYS[i].group]);
  }
  for (int m = 0; m < simulation->bodies.count; m++)
    bytes += jg_jelly_bytes(&simulation->bodies.meshes[m]);
  EACH_SOLID (solid, &simulation->solids) bytes += solid->shape->bytes;
  return bytes;
}
