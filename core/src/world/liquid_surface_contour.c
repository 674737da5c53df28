// Marching squares. Each drop spreads its area over a grid, and the surface is where the grid is
// half full. The grid is filled one tile at a time, and only where there are drops.
#include "world/liquid_surface.h"

#include "base/wide.h"
#include "storage/spatial_hash.h"

#include <string.h>

enum {
  PER_SPACING = 2,    // cells
  SPREAD = 4,         // cells from a drop, at most, that get a part of it
  TILE = 40,          // cells
  APRON = 2 * SPREAD, // a tile needs the drops that reach it, and the drops that reach those
  MARGIN = APRON + SPREAD - 1,
  SIDE = 64, // nodes
};

#define HALF 0.5F

// ---- Entries that are found by their place on a grid ----

typedef struct entry {
  int64_t column, row;
  int value;
  int next; // in its bucket, plus 1
  bool taken;
} entry;

typedef struct table {
  jg_list list; // of entry
  int *buckets;
  int bucket_count;
} table;

static int *bucket_for(const table *t, const entry *key) {
  uint64_t mixed = ((uint64_t)key->column * 0x9E3779B1U + (uint64_t)key->row) * 0x9E3779B97F4A7C15U;
  return &t->buckets[(mixed >> 32) & (uint64_t)(t->bucket_count - 1)];
}

// Those of one place keep their order.
static bool index_entries(table *t, jg_error *error) {
  t->bucket_count = jg_bucket_count(t->list.count / 2);
  t->buckets = jg_allocate((size_t)t->bucket_count, sizeof(int), error);
  for (int link = t->list.count; t->buckets && link > 0; link--) {
    entry *it = (entry *)t->list.items + link - 1;
    int *bucket = bucket_for(t, it);
    it->next = *bucket;
    *bucket = link;
  }
  return t->buckets;
}

// Takes the next entry of that place, from `link` on; or gives NULL.
static entry *take(const table *t, const entry *key, int link) {
  while (link) {
    entry *it = (entry *)t->list.items + link - 1;
    link = it->next;
    if (it->taken || it->column != key->column || it->row != key->row) continue;
    it->taken = true;
    return it;
  }
  return NULL;
}

// ---- The field ----

// A drop, by its cell in the tile's nodes and its place in that cell.
typedef struct spot {
  int column, row;
  float u, v;
  float extra; // of its weight
} spot;

// The part of the contour that crosses one cell.
typedef struct chord {
  jg_vec from;
  entry to;
} chord;

typedef struct tracer {
  float nodes[SIDE][SIDE];
  int64_t column, row; // of nodes[0][0]
  double cell;         // m
  table sides;         // of cells, each with the chord that starts on it
  jg_list chords;
  jg_error *error;
} tracer;

// The weights are 35/64 (1 - (d / SPREAD)²)³ each way, so a liquid at rest fills the grid to 1.
static void spread(tracer *t, const spot *drop, float weight) {
  static const float OFFSETS[2 * SPREAD] = {-3, -2, -1, 0, 1, 2, 3, 4};
  float along[2][2 * SPREAD];
  for (int axis = 0; axis < 2; axis++) {
    EACH_WIDE (k, 2 * SPREAD) {
      wide d = *(const wide *)&OFFSETS[k] - (axis ? drop->v : drop->u);
      wide rest = 1 - d * d * (1.0F / (SPREAD * SPREAD));
      *(wide *)&along[axis][k] = rest * rest * rest * (axis ? weight * (35 * 35 / 4096.0F) : 1);
    }
  }
  for (int j = 0; j < 2 * SPREAD; j++) {
    float *row = &t->nodes[drop->row + 1 - SPREAD + j][drop->column + 1 - SPREAD];
    EACH_WIDE (k, 2 * SPREAD) *(wide *)&row[k] += *(wide *)&along[0][k] * along[1][j];
  }
}

// Alone, a drop fills the grid to 0.3, and in a row to 0.55. With this much more weight the first
// is a bead of its own area, and the second is a spacing thick.
static float extra_weight(const tracer *t, const spot *drop) {
  const float *below = &t->nodes[drop->row][drop->column],
              *above = &t->nodes[drop->row + 1][drop->column];
  float low = below[0] + drop->u * (below[1] - below[0]),
        high = above[0] + drop->u * (above[1] - above[0]);
  return 4.6F * (0.58F - (float)greater(low + drop->v * (high - low), 0.3));
}

// ---- The contour ----

// A cell's corners run anticlockwise from its bottom left, and side k starts at corner k.
static const int ACROSS[] = {0, 1, 1, 0}, UP[] = {0, 0, 1, 1};

static entry side_of(const tracer *t, int column, int row, int k) {
  return (entry){2 * (t->column + column + (k == 1)) + k % 2, t->row + row + (k == 2),
                 t->chords.count};
}

// A chord runs from a side that leaves the liquid to the next that enters it, so wet corners that
// face each other are joined.
static void cross_cell(tracer *t, int column, int row) {
  float over[4];
  for (int k = 0; k < 4; k++) over[k] = t->nodes[row + UP[k]][column + ACROSS[k]] - HALF;
  for (int k = 0; k < 4; k++) {
    int next = (k + 1) % 4, last = next;
    if (over[k] <= 0 || over[next] > 0) continue;
    while (over[(last + 1) % 4] <= 0) last = (last + 1) % 4;
    double part = over[k] / (over[k] - over[next]);
    jg_vec at = {(double)(t->column + column) + ACROSS[k] + part * (ACROSS[next] - ACROSS[k]),
                 (double)(t->row + row) + UP[k] + part * (UP[next] - UP[k])};
    entry start = side_of(t, column, row, k);
    jg_append(&t->sides.list, &start, sizeof start, t->error);
    jg_append(&t->chords, &(chord){vec_scale(at, t->cell), side_of(t, column, row, last)},
              sizeof(chord), t->error);
  }
}

// Two tiles add the same drops in the same order to the nodes that they share, so they agree there.
static void trace_tile(tracer *t, spot *drops, int count) {
  int low = SIDE, high = 0;
  for (int i = 0; i < count; i++) {
    spread(t, &drops[i], 1);
    if (drops[i].row < low) low = drops[i].row;
    if (drops[i].row > high) high = drops[i].row;
  }
  for (int i = 0; i < count; i++) drops[i].extra = extra_weight(t, &drops[i]);
  for (int i = 0; i < count; i++) {
    if (drops[i].extra > 0) spread(t, &drops[i], drops[i].extra);
  }
  for (int row = (int)greater(low - SPREAD, MARGIN); row <= high + SPREAD && row < MARGIN + TILE;
       row++) {
    const float *below = t->nodes[row], *above = t->nodes[row + 1];
    int left = (below[MARGIN] > HALF) + (above[MARGIN] > HALF);
    for (int column = MARGIN; column < MARGIN + TILE; column++) {
      int right = (below[column + 1] > HALF) + (above[column + 1] > HALF);
      if ((left + right) & 3) cross_cell(t, column, row);
      left = right;
    }
  }
  memset(t->nodes[low + 1 - SPREAD], 0, (size_t)(high - low + 2 * SPREAD) * sizeof t->nodes[0]);
}

static jg_list join_chords(tracer *t) {
  jg_list points = {0};
  if (!index_entries(&t->sides, t->error)) return points;
  for (int first = 0; first < t->sides.list.count; first++) {
    for (entry *it = take(&t->sides, (entry *)t->sides.list.items + first, first + 1); it;) {
      const chord *piece = (chord *)t->chords.items + it->value;
      it = take(&t->sides, &piece->to, *bucket_for(&t->sides, &piece->to));
      jg_append(&points, &(jg_surface_point){piece->from, -1, !it}, sizeof(jg_surface_point),
                t->error);
    }
  }
  return points;
}

// In cells.
static double place_of(double position, float travel, double back, double cell) {
  return clamp((position + back * travel) / cell, -0x1p45, 0x1p45);
}

static int64_t tile_at(double place) { return (int64_t)floor(place / TILE); }

jg_list jg_contour_of_drops(const jg_liquids *liquids, int slot, double back, jg_error *error) {
  tracer t = {.cell = liquids->list[slot].def.spacing / PER_SPACING, .error = error};
  table tiles = {0};
  jg_vec *places = jg_allocate_uncleared((size_t)liquids->list[slot].count * sizeof *places, error);
  spot *spots = jg_allocate_uncleared((size_t)liquids->list[slot].count * sizeof *spots, error);
  int count = 0;
  EACH_DROP (drop, liquids) {
    if (drop->liquid != slot || !spots) continue;
    double x = place_of(drop->position.x, drop->travel[0], back, t.cell),
           y = place_of(drop->position.y, drop->travel[1], back, t.cell);
    int64_t right = tile_at(floor(x) + APRON), top = tile_at(floor(y) + APRON);
    for (int64_t row = tile_at(floor(y) - APRON); row <= top; row++) {
      for (int64_t column = tile_at(floor(x) - APRON); column <= right; column++)
        jg_append(&tiles.list, &(entry){column, row, count}, sizeof(entry), error);
    }
    places[count++] = vec(x, y);
  }

  bool indexed = index_entries(&tiles, error) && spots;
  for (int first = 0; indexed && first < tiles.list.count; first++) {
    const entry *tile = (entry *)tiles.list.items + first;
    if (tile->taken) continue;
    t.column = TILE * tile->column - MARGIN;
    t.row = TILE * tile->row - MARGIN;
    count = 0;
    for (entry *it = take(&tiles, tile, first + 1); it; it = take(&tiles, tile, it->next)) {
      jg_vec at = places[it->value], cell = {floor(at.x), floor(at.y)};
      spots[count++] = (spot){(int)((int64_t)cell.x - t.column), (int)((int64_t)cell.y - t.row),
                              (float)(at.x - cell.x), (float)(at.y - cell.y)};
    }
    trace_tile(&t, spots, count);
  }

  jg_list points = join_chords(&t);
  void *const used[] = {places,          spots,          tiles.list.items,  tiles.buckets,
                        t.sides.buckets, t.chords.items, t.sides.list.items};
  for (size_t k = 0; k < sizeof used / sizeof *used; k++) jg_release(used[k]);
  if (jg_failed(error)) points.count = 0;
  return points;
}

inline void jg_append(jg_list *list, const void *item, size_t size, jg_error *error) {
  if (list->count == list->room) {
    void *larger = jg_allocate_uncleared((size_t)(2 * list->room + 256) * size, error);
    if (!larger) return;
    if (list->items) memcpy(larger, list->items, (size_t)list->count * size);
    jg_release(list->items);
    *list = (jg_list){larger, list->count, 2 * list->room + 256};
  }
  memcpy((char *)list->items + (size_t)list->count++ * size, item, size);
}
