// Boxes of any sizes, kept so that moving one, or asking what meets one, costs only what is near.
//
// A box is filed under the one cell that holds its bottom left corner, in the finest grid whose
// cells it would fit in. The grids' cells double in size from level to level, and share one hash
// table. Each layer has grids of its own, so that a query can leave some kinds of thing out.
#ifndef JG_SPATIAL_HASH_H
#define JG_SPATIAL_HASH_H

#include "base/vec.h"

enum { JG_LAYERS = 4, JG_LEVELS = 64 };
enum { JG_FINEST = -20 }; // the cells of level 0 are 2 to this power across, in m

// Links are an index plus 1, or 0 for none.
typedef struct jg_links {
  int before, after;
} jg_links;

typedef struct jg_proxy {
  jg_box box;
  int column, row;
  jg_links in_bucket, in_grid;
  uint8_t layer, level;
  bool filed;
} jg_proxy;

typedef struct jg_hash_grid {
  int first, count;
  float widest; // of the boxes that it has held since it was last empty
} jg_hash_grid;

typedef struct jg_spatial_hash {
  jg_proxy *proxies;
  int *buckets;
  int bucket_count;           // in use: a power of two
  uint64_t levels[JG_LAYERS]; // a bit for each grid that holds something
  jg_hash_grid grids[JG_LAYERS][JG_LEVELS];
} jg_spatial_hash;

// How many buckets that many boxes need.
int jg_bucket_count(int proxies);

// Spreads the boxes over that many buckets, which must have been reserved.
void jg_rehash(jg_spatial_hash *hash, int bucket_count);

// Adds a box, or moves it. Its cell is at least that wide.
void jg_file_proxy(jg_spatial_hash *hash, int proxy, int layer, jg_box box, double least_cell);
void jg_unfile_proxy(jg_spatial_hash *hash, int proxy);

// Calls `visit` for each box of a layer that meets this one, until it returns false.
typedef bool jg_proxy_visitor(void *context, int proxy);
bool jg_query_proxies(const jg_spatial_hash *hash, int layer, jg_box box, jg_proxy_visitor *visit,
                      void *context);

// The same, in one of its grids.
bool jg_query_grid(const jg_spatial_hash *hash, int layer, int level, jg_box box,
                   jg_proxy_visitor *visit, void *context);

#endif
