// Restores liquids, their drops and their pools.
#include "world/liquids.h"
#include "world/restore.h"

void jg_restore_liquid(jg_simulation *simulation, jg_record *liquid) {
  jg_liquid_def def = jg_default_liquid();
  jg_read_fields(liquid, jg_liquid_fields, &def, 0);
  jg_add_liquid(simulation, &def, liquid->source->error);
}

void jg_restore_pool(jg_simulation *simulation, jg_record *pool) {
  jg_liquids *liquids = &simulation->liquids;
  jg_read_fields(pool, jg_pool_fields, &liquids->pools[liquids->pool_count++], 0);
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
