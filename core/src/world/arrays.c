#include "world/arrays.h"

#include "base/colour.h"
#include "base/memory.h"
#include "bodies/jelly.h"
#include "bodies/stays.h"
#include "contacts/disc_contacts.h"
#include "contacts/impacts.h"
#include "contacts/warm_start.h"
#include "geometry/grid.h"
#include "springs/batch.h"

#include <string.h>

// The arrays come in groups that grow together.
typedef enum group {
  PARTICLES,
  FORCE_SOLVER,
  POINTS,
  VERTICES,
  EDGES,
  SHAPES,
  CIRCLES,
  MEMOS,
  YIELDING,
  UNYIELDING,
  DISCS,
  DISC_PAIRS,
  DISC_BATCHES,
  SPRINGS,
  SPRING_BATCHES,
  STAY_BATCHES,
  LINKS,
  LINK_ENTRIES,
  SUPPORTS,
  CHAIN_NODES,
  CHAIN_PARTICLES,
  MESHES,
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
    ARRAY(PARTICLES, particles.rim_inverse_mass, float),
    ARRAY(PARTICLES, particles.turn, float),
    ARRAY(PARTICLES, particles.group, int),
    ARRAY(PARTICLES, particles.placed, bool),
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
    ARRAY(CHAIN_PARTICLES, chains.sharers, float),
    ARRAY(SUPPORTS, chains.supports, jg_support),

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

    ARRAY(OBSTACLES, obstacles.list, jg_rigid_polygon),
    ARRAY(CORNERS, obstacles.corners, jg_vec),

    ARRAY(POINTS, contacts.surface.points, jg_point),
    ARRAY(VERTICES, contacts.surface.vertices, jg_vertex),
    ARRAY(EDGES, contacts.surface.edges, jg_edge),
    ARRAY(SHAPES, contacts.surface.shapes, jg_surface_shape),
    FIELD(POINTS, contacts.neighbours.anchor),
    ARRAY(POINTS, contacts.neighbours.margin, float),
    ARRAY(POINTS, contacts.neighbours.sunk_in, int),
    ARRAY(POINTS, contacts.neighbours.nearest, float),
    ARRAY(POINTS, contacts.neighbours.behind, int),
    ARRAY(CIRCLES, contacts.neighbours.circles, jg_disc),
    ARRAY(CIRCLES, contacts.neighbours.candidates, jg_pair),
    {offsetof(jg_simulation, contacts.neighbours.grid), GRID_SCRATCH, CIRCLES},
    ARRAY(MEMOS, contacts.warm.memos, jg_memo),
    ARRAY(MEMOS, contacts.warm.buckets, int),
    ARRAY(MEMOS, contacts.first_of_touch, int),
    FIELD(POINTS, contacts.warm.push),
    ARRAY(POINTS, contacts.warm.rim_push, float),
    ARRAY(DISC_PAIRS, contacts.discs.found, jg_pair),
    ARRAY(DISC_PAIRS, contacts.discs.colours, uint8_t),
    ARRAY(DISC_BATCHES, contacts.discs.batches, jg_disc_batch),
    ARRAY(DISC_BATCHES, contacts.discs.rolling, jg_rolling_batch),
    ARRAY(DISC_BATCHES, contacts.discs.links, jg_links),
    ARRAY(DISCS, contacts.discs.colours_used, uint32_t),
    ARRAY(DISCS, contacts.discs.first_link, int),
    ARRAY(YIELDING, contacts.lists[JG_YIELDING].items, jg_contact),
    ARRAY(UNYIELDING, contacts.lists[JG_UNYIELDING].items, jg_contact),
    ARRAY(POINTS, contacts.lists[JG_YIELDING].first, int),
    ARRAY(POINTS, contacts.lists[JG_UNYIELDING].first, int),
    ARRAY(POINTS, contacts.rows, jg_row),
    ARRAY(POINTS, contacts.rim_step, float),
    ARRAY(POINTS, contacts.impacts, jg_impact),
    ARRAY(POINTS, contacts.impact_queue, int),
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

// Contacts share their room, so these are averages, with plenty to spare for margins and crowds.
// Equal discs touch three others each, and a point lies beside one or two edges.
static int contact_room_after(const jg_simulation *simulation, jg_growth more, group of) {
  enum { SPARE = 512 };
  int particles = simulation->particles.count + more.particles + JG_PARTICLE_PADDING;
  int discs = simulation->contacts.surface.disc_count + more.discs;
  int edges = simulation->contacts.surface.body_edge_count + more.edges;
  int corners = simulation->obstacles.corner_count + more.corners;
  int shapes =
      simulation->bodies.count + more.meshes + simulation->obstacles.count + more.obstacles + 1;
  bool walls = more.walls || simulation->options.has_bounds;
  if (!walls && corners == 0 && edges == 0 && discs < 2) return 0;

  int points = particles + edges + corners;
  double every_pair = (double)discs * (discs - 1) / 2;
  int disc_pairs = (int)lesser(every_pair, 8 * discs + SPARE);
  int yielding = edges ? 8 * edges + 4 * discs + SPARE : 0;
  int solids = discs + edges;
  int unyielding = (walls ? points + solids : 0) + (corners ? 2 * (points + solids) : 0) +
                   (edges ? solids : 0) + (walls || corners || edges ? SPARE : 0);
  switch (of) {
  case POINTS: return points;
  case VERTICES: return edges;
  case EDGES: return edges + corners + JG_WALLS;
  case SHAPES: return shapes;
  case CIRCLES: return points + (int)greater(edges + corners, shapes);
  case MEMOS: return disc_pairs + yielding + unyielding;
  case YIELDING: return yielding;
  case UNYIELDING: return unyielding;
  case DISCS: return discs > 1 ? particles : 0;
  case DISC_PAIRS: return disc_pairs;
  default: return (int)lesser(disc_pairs, JG_COLOURS + 64 + (10 * discs + SPARE) / 4.0);
  }
}

// How many items of a group a step may use. It depends only on what the simulation holds, never on
// how its arrays happened to grow, so equal worlds get crowded alike.
static int room_after(const jg_simulation *simulation, jg_growth more, group of) {
  int particles = simulation->particles.count + more.particles;
  int springs = simulation->springs.count + more.springs;
  int links = (int)lesser(simulation->springs.chainable + more.chainable, JG_MOST_LINKS);
  int meshes = simulation->bodies.count + more.meshes;
  int corners = simulation->obstacles.corner_count + more.corners;
  bool forces = more.force_solver || !jg_projects(simulation->options.solver);
  switch (of) {
  case PARTICLES: return particles ? particles + JG_PARTICLE_PADDING : 0;
  case FORCE_SOLVER: return particles && forces ? particles + JG_PARTICLE_PADDING : 0;
  case USER_FORCES: return simulation->forces.count + more.forces;
  case USER_FORCE_PARTICLES: return simulation->forces.count + more.forces ? particles : 0;
  case SPRINGS: return springs;
  case SPRING_BATCHES:
    return jg_most_spring_batches(springs, simulation->springs.hub_ends + more.hub_ends);
  case STAY_BATCHES: return jg_most_stay_batches(simulation->springs.threads + more.threads);
  case LINKS: return links;
  case SUPPORTS: return links ? jg_most_supports(links) : 0;
  case LINK_ENTRIES: return links ? JG_ENTRIES_PER_LINK * links + 1 : 0;
  case CHAIN_NODES: return links ? (int)lesser(particles, 2 * links) + 1 : 0;
  case CHAIN_PARTICLES: return links ? particles : 0;
  case MESHES: return meshes;
  case OBSTACLES: return simulation->obstacles.count + more.obstacles;
  case CORNERS: return corners;
  default: return contact_room_after(simulation, more, of);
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

void jg_grow_arrays(jg_simulation *simulation, jg_growth more, jg_error *error) {
  check_limits(simulation, more, error);
  for (int of = 0; of < GROUP_COUNT && !jg_failed(error); of++) {
    int needed = room_after(simulation, more, of);
    int capacity = simulation->capacity[of];
    if (needed > capacity) grow(simulation, of, (int)greater(needed, 1.3 * capacity), error);
  }
}

bool jg_reserve(jg_simulation *simulation, jg_growth more, jg_error *error) {
  if (jg_failed(error)) return false;
  more = claim_slots(simulation, more);
  jg_grow_arrays(simulation, more, error);
  if (jg_failed(error)) return false;
  jg_contacts *contacts = &simulation->contacts;
  contacts->discs.room = room_after(simulation, more, DISC_PAIRS);
  contacts->discs.batch_room = room_after(simulation, more, DISC_BATCHES);
  contacts->lists[JG_YIELDING].room = room_after(simulation, more, YIELDING);
  contacts->lists[JG_UNYIELDING].room = room_after(simulation, more, UNYIELDING);
  contacts->surface.disc_count += more.discs;
  contacts->surface.body_edge_count += more.edges;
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
