#include "storage/spatial_hash.h"

#include <stddef.h>
#include <string.h>

static double cells_per_metre(int level) {
  uint64_t bits = (uint64_t)(1023 - JG_FINEST - level) << 52;
  double power;
  memcpy(&power, &bits, sizeof power);
  return power;
}

static int level_for(double side) {
  uint64_t bits;
  memcpy(&bits, &side, sizeof bits);
  return (int)clamp((int)(bits >> 52 & 0x7FF) - 1022 - JG_FINEST, 0, JG_LEVELS - 1);
}

// Far out, all share the last cell. That costs tests, and never a wrong answer.
static int cell_at(double coordinate, double scale) {
  return (int)(clamp(coordinate * scale, -0x1p29, 0x1p29) + 0x1p30) - (1 << 30);
}

// Cells side by side get buckets side by side.
static int *bucket_of(const jg_spatial_hash *hash, int level, int column, int row) {
  uint32_t mixed = ((uint32_t)row * JG_LEVELS + (uint32_t)level) * 0x9E3779B1U;
  return &hash->buckets[((mixed >> 8) + (uint32_t)column) & (uint32_t)(hash->bucket_count - 1)];
}

// `list` is the offset of the links within a proxy.
static jg_links *links_of(const jg_spatial_hash *hash, int link, size_t list) {
  return (jg_links *)((char *)&hash->proxies[link - 1] + list);
}

static void push_front(const jg_spatial_hash *hash, int *first, int proxy, size_t list) {
  *links_of(hash, proxy + 1, list) = (jg_links){0, *first};
  if (*first) links_of(hash, *first, list)->before = proxy + 1;
  *first = proxy + 1;
}

static void take_out(const jg_spatial_hash *hash, int *first, int proxy, size_t list) {
  jg_links it = *links_of(hash, proxy + 1, list);
  *(it.before ? &links_of(hash, it.before, list)->after : first) = it.after;
  if (it.after) links_of(hash, it.after, list)->before = it.before;
}

static inline void add_to_bucket(const jg_spatial_hash *hash, int proxy) {
  const jg_proxy *it = &hash->proxies[proxy];
  push_front(hash, bucket_of(hash, it->level, it->column, it->row), proxy,
             offsetof(jg_proxy, in_bucket));
}

int jg_bucket_count(int proxies) {
  int count = 16;
  while (count < 2 * proxies) count *= 2;
  return count;
}

// From the oldest on, so that the boxes of one cell keep their order.
void jg_rehash(jg_spatial_hash *hash, int bucket_count) {
  hash->bucket_count = bucket_count;
  memset(hash->buckets, 0, (size_t)bucket_count * sizeof *hash->buckets);
  for (int g = 0; g < JG_LAYERS * JG_LEVELS; g++) {
    int link = hash->grids[g / JG_LEVELS][g % JG_LEVELS].first;
    while (link && hash->proxies[link - 1].in_grid.after)
      link = hash->proxies[link - 1].in_grid.after;
    for (; link; link = hash->proxies[link - 1].in_grid.before) add_to_bucket(hash, link - 1);
  }
}

void jg_unfile_proxy(jg_spatial_hash *hash, int proxy) {
  jg_proxy *it = &hash->proxies[proxy];
  if (!it->filed) return;
  jg_hash_grid *grid = &hash->grids[it->layer][it->level];
  take_out(hash, bucket_of(hash, it->level, it->column, it->row), proxy,
           offsetof(jg_proxy, in_bucket));
  take_out(hash, &grid->first, proxy, offsetof(jg_proxy, in_grid));
  it->filed = false;
  if (--grid->count > 0) return;
  grid->widest = 0;
  hash->levels[it->layer] &= ~(UINT64_C(1) << it->level);
}

void jg_file_proxy(jg_spatial_hash *hash, int proxy, int layer, jg_box box, double least_cell) {
  double side = clamp(greater(box.xmax - box.xmin, box.ymax - box.ymin), 0, 1e30);
  int level = level_for(greater(side, least_cell));
  double scale = cells_per_metre(level);
  jg_unfile_proxy(hash, proxy);
  hash->proxies[proxy] = (jg_proxy){box,
                                    cell_at(box.xmin, scale),
                                    cell_at(box.ymin, scale),
                                    .layer = (uint8_t)layer,
                                    .level = (uint8_t)level,
                                    .filed = true};
  jg_hash_grid *grid = &hash->grids[layer][level];
  add_to_bucket(hash, proxy);
  push_front(hash, &grid->first, proxy, offsetof(jg_proxy, in_grid));
  grid->count++;
  grid->widest = (float)greater(grid->widest, 1.001 * side);
  hash->levels[layer] |= UINT64_C(1) << level;
}

bool jg_query_grid(const jg_spatial_hash *hash, int layer, int level, jg_box box,
                   jg_proxy_visitor *visit, void *context) {
  const jg_hash_grid *grid = &hash->grids[layer][level];
  const jg_proxy *proxies = hash->proxies;
  double scale = cells_per_metre(level);
  int left = cell_at(box.xmin - grid->widest, scale), right = cell_at(box.xmax, scale);
  int bottom = cell_at(box.ymin - grid->widest, scale), top = cell_at(box.ymax, scale);
  // With more cells to look at than boxes, it is quicker to try every box.
  if ((right - left + 1.0) * (top - bottom + 1.0) > grid->count) {
    for (int link = grid->first; link; link = proxies[link - 1].in_grid.after) {
      if (boxes_meet(box, proxies[link - 1].box) && !visit(context, link - 1)) return false;
    }
    return true;
  }
  for (int row = bottom; row <= top; row++) {
    for (int column = left; column <= right; column++) {
      for (int link = *bucket_of(hash, level, column, row); link;
           link = proxies[link - 1].in_bucket.after) {
        const jg_proxy *it = &proxies[link - 1];
        // One branch, as no part of this can be foreseen.
        bool meets = (it->column == column) & (it->row == row) & (it->level == level) &
                     (it->layer == layer) & (box.xmin <= it->box.xmax) &
                     (it->box.xmin <= box.xmax) & (box.ymin <= it->box.ymax) &
                     (it->box.ymin <= box.ymax);
        if (meets && !visit(context, link - 1)) return false;
      }
    }
  }
  return true;
}

bool jg_query_proxies(const jg_spatial_hash *hash, int layer, jg_box box, jg_proxy_visitor *visit,
                      void *context) {
  int level = 0;
  for (uint64_t levels = hash->levels[layer]; levels; levels >>= 1, level++) {
    for (; !(levels & 0xFF); levels >>= 8) level += 8;
    if (levels & 1 && !jg_query_grid(hash, layer, level, box, visit, context)) return false;
  }
  return true;
}
