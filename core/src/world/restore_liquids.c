// Restores liquids, their drops and their pools.
#include "collision/broad_phase.h"
#include "world/liquids.h"
#include "world/restore.h"

void jg_restore_liquid(jg_simulation *simulation, jg_record *liquid) {
  jg_liquid_def def = jg_default_liquid();
  jg_read_fields(liquid, jg_liquid_fields, &def, 0);
  jg_add_liquid(simulation, &def, liquid->source->error);
}

// A pool that sleeps on presses on an obstacle as it did. The first tick gives its collider a box.
static void restore_load(jg_simulation *simulation, jg_pool *pool, const jg_source *source,
                         jg_value value) {
  double row[3];
  jg_as_row(source, value, row, 3);
  if (!jg_check_whole(source->error, "an obstacle", row[0], 0, simulation->obstacles.count - 1))
    return;
  jg_contacts *contacts = &simulation->contacts;
  jg_things things = things_of(simulation);
  jg_collider own = {JG_POOL, .first = (int)(pool - simulation->liquids.pools), .friction = 1};
  if (!pool->collider) pool->collider = jg_add_collider(contacts, &things, own);
  int pair =
      jg_require_pair(contacts, pool->collider, simulation->obstacles.list[(int)row[0]].collider);
  if (pair) store_pair(contacts->pairs[pair].edges.force, vec(row[1], row[2]));
}

void jg_restore_pool(jg_simulation *simulation, jg_record *saved) {
  jg_pool *pool = &simulation->liquids.pools[simulation->liquids.pool_count++];
  jg_read_fields(saved, jg_pool_fields, pool, 0);
  jg_value loads = optional_list(saved, "loads");
  loads.name = "each of loads";
  for (int k = 0; k < loads.count && !jg_failed(saved->source->error); k++)
    restore_load(simulation, pool, saved->source, jg_item(saved->source, loads, k));
}

static void restore_drop(jg_liquids *liquids, jg_record *columns, int pool_count) {
  jg_error *error = columns->source->error;
  jg_saved_drop saved = {0};
  jg_read_fields(columns, jg_drop_fields, &saved, 0);
  if (saved.liquid >= liquids->count)
    jg_fail(error, JG_BAD_VALUE, "there is no liquid %d", saved.liquid);
  if (saved.pool > pool_count) jg_fail(error, JG_BAD_VALUE, "there is no pool %d", saved.pool);
  if (jg_failed(error)) return;
  if (saved.pool) liquids->pools[saved.pool - 1].count++;
  saved.drop.position = vec(saved.x, saved.y);
  saved.drop.liquid = (uint8_t)saved.liquid;
  saved.drop.pool = (uint16_t)saved.pool;
  *jg_insert_drop(liquids, &liquids->list[saved.liquid], vec(0, 0), vec(0, 0)) = saved.drop;
}

void jg_restore_drops(jg_simulation *simulation, const jg_source *source, jg_value drops,
                      int pool_count) {
  jg_error *error = source->error;
  if (pool_count > 0 && !simulation->liquids.count)
    jg_fail(error, JG_BAD_VALUE, "there are pools, but no liquids");
  // There is room for a pool to each drop, and a file may have pools whose drops have gone.
  if (!jg_check_limit(error, "pools", pool_count, JG_MOST_POOLS)) return;
  if (pool_count > 0) jg_grow_arrays(simulation, (jg_growth){.drops = pool_count}, error);
  if (is_missing(drops) || jg_failed(error)) return;
  jg_record columns;
  jg_open_record(&columns, source, drops);
  int count = list_in(&columns, "x").count, row = -1;
  jg_check_columns(&columns, count);
  jg_check_limit(error, "drops", count, JG_MAX_DROPS);
  jg_reserve(simulation, (jg_growth){.drops = count}, error);
  while (row + 1 < count && !jg_failed(error)) {
    columns.row = ++row;
    restore_drop(&simulation->liquids, &columns, pool_count);
  }
  if (!jg_failed(error)) row = -1;
  if (count > 0) jg_close_record(&columns);
  jg_place_error(error, "drops", row);
}
