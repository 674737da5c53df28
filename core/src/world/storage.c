#include "world/storage.h"

#include "base/memory.h"
#include "bodies/cells.h"
#include "contacts/bounce.h"
#include "contacts/discs.h"
#include "contacts/outlines.h"
#include "geometry/grid.h"
#include "springs/batch.h"

// Kernels read whole batches, which may reach this far past the last particle.
enum { PADDING = 12 };

enum { GRID_SCRATCH = 0 }; // in place of an item size: the grid says how much it needs

typedef struct array {
  uint16_t offset; // of its pointer within jg_panel
  uint16_t item_size;
  uint8_t group;
} array;

#define ARRAY(group, name, type)                                                                   \
  { offsetof(jg_panel, name), sizeof(type), group }
#define FIELD(group, name)                                                                         \
  ARRAY(group, name, float), { offsetof(jg_panel, name) + offsetof(jg_field, y), 4, group }

static const array ARRAYS[] = {
    FIELD(JG_PARTICLES, position),
    FIELD(JG_PARTICLES, shift),
    FIELD(JG_PARTICLES, velocity),
    FIELD(JG_PARTICLES, remainder),
    FIELD(JG_PARTICLES, start),
    FIELD(JG_PARTICLES, unpressed),
    FIELD(JG_PARTICLES, withheld),
    FIELD(JG_PARTICLES, acceleration),
    FIELD(JG_PARTICLES, stages[0]),
    FIELD(JG_PARTICLES, stages[1]),
    FIELD(JG_PARTICLES, stages[2]),
    FIELD(JG_PARTICLES, stages[3]),
    ARRAY(JG_PARTICLES, mass, float),
    ARRAY(JG_PARTICLES, inverse_mass, float),
    ARRAY(JG_PARTICLES, radius, float),
    ARRAY(JG_PARTICLES, role, uint8_t),
    ARRAY(JG_PARTICLES, impacts, jg_impact),
    ARRAY(JG_PARTICLES, tally, uint32_t),
    ARRAY(JG_PARTICLES, spring_set.degree, int),
    FIELD(JG_DISCS, discs.anchor),
    FIELD(JG_DISCS, discs.carry),
    FIELD(JG_DISCS, discs.support),
    ARRAY(JG_DISCS, discs.margin, float),
    ARRAY(JG_DISCS, discs.rows, jg_row),
    ARRAY(JG_DISCS, discs.circles, jg_disc),
    ARRAY(JG_DISCS, discs.first_memo, int),
    ARRAY(JG_DISCS, discs.first_link, int),
    {offsetof(jg_panel, discs.grid), GRID_SCRATCH, JG_DISCS},
    ARRAY(JG_DISC_PAIRS, discs.pairs, jg_pair),
    ARRAY(JG_DISC_PAIRS, discs.colours, uint8_t),
    ARRAY(JG_DISC_PAIRS, discs.memos, jg_memo),
    ARRAY(JG_CONTACT_BATCHES, discs.batches, jg_contact_batch),
    ARRAY(JG_CONTACT_BATCHES, discs.links, jg_links),
    ARRAY(JG_SPRINGS, springs, jg_spring),
    ARRAY(JG_SPRINGS, spring_set.order, int),
    ARRAY(JG_SPRINGS, spring_set.spare_order, int),
    ARRAY(JG_SPRING_BATCHES, spring_set.batches, jg_spring_batch),
    ARRAY(JG_SPRING_BATCHES, spring_set.extras, jg_spring_extras),
    ARRAY(JG_MESHES, meshes, jg_mesh),
    ARRAY(JG_MESHES, outlines.circles, jg_disc),
    {offsetof(jg_panel, outlines.grid), GRID_SCRATCH, JG_MESHES},
    ARRAY(JG_MESH_PAIRS, outlines.pairs, jg_pair),
    ARRAY(JG_CELL_BATCHES, cell_batches, jg_cell_batch),
    ARRAY(JG_EDGE_CONTACTS, outlines.contacts, jg_edge_contact),
    ARRAY(JG_OBSTACLES, obstacles, jg_obstacle),
    ARRAY(JG_CORNERS, corners, jg_corner),
};

enum { ARRAY_COUNT = sizeof ARRAYS / sizeof *ARRAYS };

static void *pointer_of(const jg_panel *panel, array a) {
  void *pointer = NULL;
  memcpy(&pointer, (const char *)panel + a.offset, sizeof pointer);
  return pointer;
}

static void set_pointer(jg_panel *panel, array a, void *pointer) {
  memcpy((char *)panel + a.offset, &pointer, sizeof pointer);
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

static int room_after(const jg_panel *panel, jg_growth more, jg_group group) {
  int particles = panel->particle_count + more.particles;
  int discs = panel->discs.count + more.discs;
  int springs = panel->spring_count + more.springs;
  int meshes = panel->mesh_count + more.meshes;
  int corners = panel->corner_count + more.corners;
  int outline = panel->outlines.node_count + more.outline_nodes;
  switch (group) {
  case JG_PARTICLES: return particles ? particles + PADDING : 0;
  case JG_DISCS: return discs > 1 ? particles + PADDING : 0;
  case JG_DISC_PAIRS: return pair_room(discs, 8);
  case JG_CONTACT_BATCHES:
    return (int)lesser(pair_room(discs, 8), JG_COLOURS + 64 + pair_room(discs, 10) / 4.0);
  case JG_SPRINGS: return springs;
  case JG_SPRING_BATCHES:
    return jg_most_spring_batches(springs, panel->spring_set.hub_ends + more.hub_ends);
  case JG_MESHES: return meshes;
  case JG_MESH_PAIRS: return pair_room(meshes, 32);
  case JG_CELL_BATCHES: return panel->cell_batch_count + more.cell_batches;
  case JG_EDGE_CONTACTS: return outline ? (int)lesser(meshes, 6) * (outline + discs + corners) : 0;
  case JG_OBSTACLES: return panel->obstacle_count + more.obstacles;
  default: return corners;
  }
}

int jg_room(const jg_panel *panel, jg_group group) {
  return room_after(panel, (jg_growth){0}, group);
}

// Moves one array at a time, so growing needs little more memory than the result. If that fails
// part way, some arrays are merely larger than `capacity` says.
static void grow(jg_panel *panel, jg_group group, int capacity, jg_error *error) {
  for (int i = 0; i < ARRAY_COUNT; i++) {
    if (ARRAYS[i].group != group) continue;
    void *larger = jg_allocate(bytes_of(ARRAYS[i], capacity), 1, error);
    if (!larger) return;
    void *old = pointer_of(panel, ARRAYS[i]);
    if (old) memcpy(larger, old, bytes_of(ARRAYS[i], panel->capacity[group]));
    jg_release(old);
    set_pointer(panel, ARRAYS[i], larger);
  }
  panel->capacity[group] = capacity;
}

bool jg_reserve(jg_panel *panel, jg_growth more, jg_error *error) {
  jg_check_limit(error, "particles", panel->particle_count + more.particles, JG_MAX_PARTICLES);
  jg_check_limit(error, "springs", panel->spring_count + more.springs, JG_MAX_SPRINGS);
  jg_check_limit(error, "bodies", panel->mesh_count + more.meshes, JG_MAX_BODIES);
  jg_check_limit(error, "polygons", panel->obstacle_count + more.obstacles, JG_MAX_OBSTACLES);
  for (int group = 0; group < JG_GROUP_COUNT && !jg_failed(error); group++) {
    int needed = room_after(panel, more, group);
    int capacity = panel->capacity[group];
    if (needed > capacity) grow(panel, group, (int)greater(needed, 1.3 * capacity), error);
  }
  return !jg_failed(error);
}

jg_panel jg_panel_make(const jg_world_def *def) {
  return (jg_panel){.options = *def,
                    .iterations = 1,
                    .reach = 0.15,
                    .speed_limit = 2 * JG_MAX_MAGNITUDE,
                    .stale = JG_STALE_VALUES};
}

void jg_panel_free(jg_panel *panel) {
  for (int i = 0; i < ARRAY_COUNT; i++) jg_release(pointer_of(panel, ARRAYS[i]));
  *panel = jg_panel_make(&panel->options);
}

bool jg_panel_copy(jg_panel *copy, const jg_panel *panel, jg_error *error) {
  *copy = *panel;
  for (int i = 0; i < ARRAY_COUNT; i++) {
    size_t bytes = bytes_of(ARRAYS[i], panel->capacity[ARRAYS[i].group]);
    void *twin = bytes ? jg_allocate(bytes, 1, error) : NULL;
    if (twin) memcpy(twin, pointer_of(panel, ARRAYS[i]), bytes);
    set_pointer(copy, ARRAYS[i], twin);
  }
  if (jg_failed(error)) jg_panel_free(copy);
  return !jg_failed(error);
}

double jg_panel_bytes(const jg_panel *panel) {
  double bytes = 0;
  for (int i = 0; i < ARRAY_COUNT; i++) {
    bytes += (double)bytes_of(ARRAYS[i], panel->capacity[ARRAYS[i].group]);
  }
  return bytes;
}
