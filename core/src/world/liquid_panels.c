// The calls about liquids, which all go into the last panel.
#include "world/liquids.h"
#include "world/panels.h"

jg_status jg_world_add_liquid(jg_world *world, const jg_liquid_def *def, jg_liquid *liquid,
                              jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "def", def)) return error->status;
  const jg_held_liquid *added = jg_add_liquid(last_panel(world).simulation, def, error);
  if (added && liquid) liquid->generation = added->generation;
  return error->status;
}

jg_located_liquid jg_locate_liquid(const jg_world *world, jg_liquid liquid, jg_error *error) {
  if (!jg_check_world(error, world)) return (jg_located_liquid){0};
  jg_simulation *simulation = last_panel(world).simulation;
  return (jg_located_liquid){simulation, jg_find_liquid(&simulation->liquids, liquid, error)};
}

int jg_world_liquids(const jg_world *world, jg_liquid *liquids, int capacity) {
  if (!world) return 0;
  const jg_liquids *all = &last_panel(world).simulation->liquids;
  for (int k = 0; liquids && capacity >= all->count && k < all->count; k++)
    liquids[k].generation = all->list[k].generation;
  return all->count;
}

jg_status jg_world_get_liquid(const jg_world *world, jg_liquid liquid, jg_liquid_state *state,
                              jg_error *error) {
  JG_BEGIN(error);
  jg_located_liquid it = jg_locate_liquid(world, liquid, error);
  if (!it.liquid || !jg_check_given(error, "state", state)) return error->status;
  *state = (jg_liquid_state){it.liquid->def.label, it.liquid->count,
                             it.liquid->count * mass_of_drop(&it.liquid->def),
                             jg_is_liquid_asleep(it.simulation, it.liquid)};
  return JG_OK;
}

jg_status jg_world_set_liquid_option(jg_world *world, jg_liquid liquid, const char *name,
                                     double value, jg_error *error) {
  JG_BEGIN(error);
  jg_located_liquid it = jg_locate_liquid(world, liquid, error);
  if (it.liquid) jg_write_liquid_option(&it.simulation->liquids, it.liquid, name, value, error);
  return error->status;
}

jg_status jg_world_get_liquid_option(const jg_world *world, jg_liquid liquid, const char *name,
                                     double *value, jg_error *error) {
  JG_BEGIN(error);
  jg_located_liquid it = jg_locate_liquid(world, liquid, error);
  if (!it.liquid || !jg_check_given(error, "value", value)) return error->status;
  const jg_field_def *field = jg_find_live_field(jg_liquid_fields, name, error);
  if (field) *value = jg_get_field(field, &it.liquid->def);
  return error->status;
}

// ---- Drops ----

jg_status jg_world_add_drop(jg_world *world, jg_liquid liquid, jg_vec position, jg_vec velocity,
                            jg_error *error) {
  JG_BEGIN(error);
  jg_located_liquid it = jg_locate_liquid(world, liquid, error);
  jg_check_signed(error, "x", position.x);
  jg_check_signed(error, "y", position.y);
  jg_check_signed(error, "vx", velocity.x);
  jg_check_signed(error, "vy", velocity.y);
  if (it.liquid && jg_reserve_drops(it.simulation, 0, 1, it.liquid->def.spacing, error))
    jg_insert_drop(&it.simulation->liquids, it.liquid, position, velocity);
  return error->status;
}

jg_status jg_world_drain(jg_world *world, jg_liquid liquid, const jg_shape *shape, int *count,
                         jg_error *error) {
  JG_BEGIN(error);
  jg_located_liquid it = jg_locate_liquid(world, liquid, error);
  int drained = it.liquid ? jg_drain(&it.simulation->liquids, it.liquid, shape, error) : 0;
  if (count) *count = drained;
  return error->status;
}

static int read_drops(const jg_world *world, jg_liquid liquid, bool velocities, float *xy,
                      int capacity) {
  jg_located_liquid it = jg_locate_liquid(world, liquid, &(jg_error){JG_OK});
  if (!it.liquid) return 0;
  const jg_liquids *liquids = &it.simulation->liquids;
  int count = 2 * it.liquid->count, slot = slot_of_liquid(liquids, it.liquid);
  if (!xy || capacity < count) return count;
  EACH_DROP (drop, liquids) {
    if (drop->liquid != slot) continue;
    *xy++ = velocities ? drop->velocity[0] : (float)drop->position.x;
    *xy++ = velocities ? drop->velocity[1] : (float)drop->position.y;
  }
  return count;
}

int jg_world_drop_positions(const jg_world *world, jg_liquid liquid, float *xy, int capacity) {
  return read_drops(world, liquid, false, xy, capacity);
}

int jg_world_drop_velocities(const jg_world *world, jg_liquid liquid, float *xy, int capacity) {
  return read_drops(world, liquid, true, xy, capacity);
}
