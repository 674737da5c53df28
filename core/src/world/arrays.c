#include "world/arrays.h"

#include "base/memory.h"
#include "bodies/jelly.h"
#include "bodies/stays.h"
#include "contacts/discs.h"
#include "contacts/impacts.h"
#include "contacts/outlines.h"
#include "geometry/grid.h"
#include "springs/batch.h"

#include <string.h>

// The arrays come in groups that grow together.
typedef enum group {
  PARTICLES,
  FORCE_SOLVER,
  DISCS,
  DISC_PAIRS,
  CONTACT_BATCHES,
  SPRINGS,
  SPRING_BATCHES,
  STAY_BATCHES,
  LINKS,
  LINK_ENTRIES,
  CHAIN_NODES,
  CHAIN_PARTICLES,
  MESHES,
  MESH_PAIRS,
  EDGE_CONTACTS,
  OBSTACLES,
  CORNERS,
  USER_FORCES,
  USER_FORCE_PARTICLES,
  GROUP_COUNT,
} group;

_Static_assert((int)GROUP_COUNT <= (int)JG_MAX_ARRAY_GROUPS, "each group needs a capacity");

enum { GRID_SCRATCH = 0 }; // in place of an item size: the grid says how much it needs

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
    FIELD(PARTICLES, particles.shift),
    FIELD(PARTICLES, particles.previous_shift),
    FIELD(PARTICLES, particles.remainder),
    FIELD(PARTICLES, particles.velocity),
    FIELD(PARTICLES, particles.hidden_velocity),
    ARRAY(PARTICLES, particles.mass, float),
    ARRAY(PARTICLES, particles.inverse_mass, float),
    ARRAY(PARTICLES, particles.radius, float),
    ARRAY(PARTICLES, particles.role, uint8_t),
    ARRAY(PARTICLES, particles.body, int16_t),
    ARRAY(PARTICLES, particles.angle, float),
    ARRAY(PARTICLES, particles.spin, float),

    ARRAY(SPRINGS, springs.list, jg_spring),
    ARRAY(SPRINGS, springs.sorting.by_low_end, int),
    ARRAY(SPRINGS, springs.sorting.order, int),
    ARRAY(SPRINGS, springs.sorting.parity, uint8_t),
    ARRAY(SPRINGS, springs.sorting.colour, uint8_t),
    ARRAY(PARTICLES, springs.degree, int),
    ARRAY(PARTICLES, springs.tied, bool),
    ARRAY(PARTICLES, springs.sorting.bucket, uint32_t),
    ARRAY(PARTICLES, springs.sorting.last_link, uint32_t),
    ARRAY(PARTICLES, springs.sorting.colours_used, uint32_t),
    ARRAY(PARTICLES, springs.stiffness_sum, float),
    ARRAY(PARTICLES, springs.damping_sum, float),
    ARRAY(SPRING_BATCHES, springs.batches.list, jg_spring_batch),
    ARRAY(SPRING_BATCHES, springs.batches.extras, jg_spring_extras),
    ARRAY(STAY_BATCHES, springs.stays.list, jg_spring_batch),
    ARRAY(STAY_BATCHES, springs.stays.extras, jg_spring_extras),

    ARRAY(LINKS, chains.links, jg_link),
    ARRAY(LINKS, chains.order, int),
    ARRAY(LINKS, chains.islands, jg_island),
    ARRAY(LINK_ENTRIES, chains.system.entries, jg_entry),
    ARRAY(CHAIN_NODES, chains.system.columns, jg_column),
    ARRAY(CHAIN_NODES, chains.nodes, jg_chain_node),
    ARRAY(CHAIN_PARTICLES, chains.first_link, int),
    ARRAY(CHAIN_PARTICLES, chains.node_of, int),

    ARRAY(MESHES, bodies.meshes, jg_mesh),

    FIELD(PARTICLES, solver.force),
    FIELD(PARTICLES, solver.acceleration),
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

    FIELD(PARTICLES, contacts.unpressed),
    ARRAY(PARTICLES, contacts.impacts, jg_impact),
    ARRAY(PARTICLES, contacts.impact_queue, int),
    FIELD(DISCS, contacts.discs.anchor),
    FIELD(DISCS, contacts.discs.carry),
    FIELD(DISCS, contacts.discs.support),
    ARRAY(DISCS, contacts.discs.margin, float),
    ARRAY(DISCS, contacts.discs.rows, jg_row),
    ARRAY(DISCS, contacts.discs.circles, jg_disc),
    ARRAY(DISCS, contacts.discs.first_memo, int),
    ARRAY(DISCS, contacts.discs.first_link, int),
    ARRAY(DISCS, contacts.discs.colours_used, uint32_t),
    {offsetof(jg_simulation, contacts.discs.grid), GRID_SCRATCH, DISCS},
    ARRAY(DISC_PAIRS, contacts.discs.pairs, jg_pair),
    ARRAY(DISC_PAIRS, contacts.discs.colours, uint8_t),
    ARRAY(DISC_PAIRS, contacts.discs.memos, jg_memo),
    ARRAY(CONTACT_BATCHES, contacts.discs.batches, jg_contact_batch),
    ARRAY(CONTACT_BATCHES, contacts.discs.links, jg_links),
    ARRAY(MESHES, contacts.outlines.circles, jg_disc),
    {offsetof(jg_simulation, contacts.outlines.grid), GRID_SCRATCH, MESHES},
    ARRAY(MESH_PAIRS, contacts.outlines.pairs, jg_pair),
    ARRAY(EDGE_CONTACTS, contacts.outlines.contacts, jg_edge_contact),
    ARRAY(OBSTACLES, contacts.obstacles, jg_convex_obstacle),
    ARRAY(CORNERS, contacts.corners, jg_corner),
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

static size_t bytes_of(array a, int capacity) {
  if (capacity == 0) return 0;
  return a.item_size == GRID_SCRATCH ? jg_grid_scratch_size(capacity)
                                     : (size_t)capacity * a.item_size;
}

// Equal discs touch three others each, on average; the rest is for margins and crowds.
static int pair_room(int count, int each) {
  return (int)lesser((double)count * (count - 1) / 2, (double)each * count + 512);
}

// How many items of a group a step may use. It depends only on what the simulation holds, never on
// how its arrays happened to grow, so equal worlds get crowded alike.
static int room_after(const jg_simulation *simulation, jg_growth more, group of) {
  int particles = simulation->particles.count + more.particles;
  int discs = simulation->contacts.discs.count + more.discs;
  int springs = simulation->springs.count + more.springs;
  int links = (int)lesser(simulation->springs.chainable + more.chainable, JG_MOST_LINKS);
  int meshes = simulation->bodies.count + more.meshes;
  int corners = simulation->contacts.corner_count + more.corners;
  int outline = simulation->contacts.outlines.node_count + more.outline_nodes;
  bool forces = more.force_solver || !jg_projects(simulation->options.solver);
  switch (of) {
  case PARTICLES: return particles ? particles + JG_PARTICLE_PADDING : 0;
  case FORCE_SOLVER: return particles && forces ? particles + JG_PARTICLE_PADDING : 0;
  case DISCS: return discs > 1 ? particles + JG_PARTICLE_PADDING : 0;
  case DISC_PAIRS: return pair_room(discs, 8);
  case CONTACT_BATCHES:
    return (int)lesser(pair_room(discs, 8), JG_COLOURS + 64 + pair_room(discs, 10) / 4.0);
  case USER_FORCES: return simulation->forces.count + more.forces;
  case USER_FORCE_PARTICLES: return simulation->forces.count + more.forces ? particles : 0;
  case SPRINGS: return springs;
  case SPRING_BATCHES:
    return jg_most_spring_batches(springs, simulation->springs.hub_ends + more.hub_ends);
  case STAY_BATCHES: return jg_most_stay_batches(simulation->springs.threads + more.threads);
  case LINKS: return links;
  case LINK_ENTRIES: return links ? JG_ENTRIES_PER_LINK * links + 1 : 0;
  case CHAIN_NODES: return links ? (int)lesser(particles, 2 * links) + 1 : 0;
  case CHAIN_PARTICLES: return links ? particles : 0;
  case MESHES: return meshes;
  case MESH_PAIRS: return pair_room(meshes, 32);
  case EDGE_CONTACTS: return outline ? (int)lesser(meshes, 6) * (outline + discs + corners) : 0;
  case OBSTACLES: return simulation->contacts.obstacle_count + more.obstacles;
  default: return corners;
  }
}

// Moves one array at a time, so growing needs little more memory than the result. If that fails
// part way, some arrays are merely larger than `capacity` says.
static void grow(jg_simulation *simulation, group of, int capacity, jg_error *error) {
  for (int i = 0; i < ARRAY_COUNT; i++) {
    if (ARRAYS[i].group != of) continue;
    void *larger = jg_allocate(bytes_of(ARRAYS[i], capacity), 1, error);
    if (!larger) return;
    void *old = pointer_of(simulation, ARRAYS[i]);
    if (old) memcpy(larger, old, bytes_of(ARRAYS[i], simulation->capacity[of]));
    jg_release(old);
    set_pointer(simulation, ARRAYS[i], larger);
  }
  simulation->capacity[of] = capacity;
}

static bool check_limits(const jg_simulation *simulation, jg_growth more, jg_error *error) {
  jg_check_limit(error, "forces", simulation->forces.count + more.forces, JG_MAX_FORCES);
  jg_check_limit(error, "particles", simulation->particles.count + more.particles,
                 JG_MAX_PARTICLES);
  jg_check_limit(error, "springs", simulation->springs.count + more.springs, JG_MAX_SPRINGS);
  jg_check_limit(error, "bodies", simulation->bodies.count + more.meshes, JG_MAX_BODIES);
  return jg_check_limit(error, "polygons", simulation->contacts.obstacle_count + more.obstacles,
                        JG_MAX_OBSTACLES);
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

bool jg_reserve(jg_simulation *simulation, jg_growth more, jg_error *error) {
  if (jg_failed(error)) return false;
  more = claim_slots(simulation, more);
  check_limits(simulation, more, error);
  for (int of = 0; of < GROUP_COUNT && !jg_failed(error); of++) {
    int needed = room_after(simulation, more, of);
    int capacity = simulation->capacity[of];
    if (needed > capacity) grow(simulation, of, (int)greater(needed, 1.3 * capacity), error);
  }
  if (jg_failed(error)) return false;
  jg_contacts *contacts = &simulation->contacts;
  contacts->discs.pair_room = room_after(simulation, more, DISC_PAIRS);
  contacts->discs.batch_room = room_after(simulation, more, CONTACT_BATCHES);
  contacts->outlines.pair_room = room_after(simulation, more, MESH_PAIRS);
  contacts->outlines.contact_room = room_after(simulation, more, EDGE_CONTACTS);
  return true;
}

void jg_free_arrays(jg_simulation *simulation) {
  for (int m = 0; m < simulation->bodies.count; m++)
    jg_free_jelly_arrays(&simulation->bodies.meshes[m]);
  for (int i = 0; i < ARRAY_COUNT; i++) jg_release(pointer_of(simulation, ARRAYS[i]));
}

void jg_copy_simulation(jg_simulation *copy, const jg_simulation *simulation, jg_error *error) {
  *copy = *simulation;
  for (int i = 0; i < ARRAY_COUNT; i++) {
    size_t bytes = bytes_of(ARRAYS[i], simulation->capacity[ARRAYS[i].group]);
    void *twin = bytes ? jg_allocate(bytes, 1, error) : NULL;
    if (twin) memcpy(twin, pointer_of(simulation, ARRAYS[i]), bytes);
    set_pointer(copy, ARRAYS[i], twin);
  }
  if (!copy->bodies.meshes) copy->bodies.count = 0;
  for (int m = 0; m < copy->bodies.count; m++) jg_own_jelly_arrays(&copy->bodies.meshes[m], error);
}

double jg_array_bytes(const jg_simulation *simulation) {
  double bytes = 0;
  for (int i = 0; i < ARRAY_COUNT; i++) {
    bytes += (double)bytes_of(ARRAYS[i], simulation->capacity[ARRAYS[i].group]);
  }
  for (int m = 0; m < simulation->bodies.count; m++)
    bytes += jg_jelly_bytes(&simulation->bodies.meshes[m]);
  return bytes;
}
