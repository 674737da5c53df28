// Saves liquids, their drops and their pools.
#include "world/liquids.h"
#include "world/saved.h"
#include "world/shared_fields.h"

#define FAR -JG_FURTHEST_SAVED, JG_FURTHEST_SAVED
#define ANY -JG_LARGEST_SAVED, JG_LARGEST_SAVED

// clang-format off
#define DEF jg_saved_drop
const jg_field_def jg_drop_fields[] = {
    {"x",           AT(x, DOUBLE),               REQUIRED, 0, FAR},
    {"y",           AT(y, DOUBLE),               REQUIRED, 0, FAR},
    {"vx",          AT(drop.velocity[0], FLOAT), 0,        0, FAR},
    {"vy",          AT(drop.velocity[1], FLOAT), 0,        0, FAR},
    {"liquid",      AT(liquid, INT),             0,        0, 0, JG_MAX_LIQUIDS - 1},
    {"pool",        AT(pool, INT),               0,        0, 0, JG_MOST_POOLS},
    {"compression", AT(drop.compression, FLOAT), 0,        0, 0, JG_LARGEST_SAVED},
    {"lasting",     AT(drop.lasting, FLOAT),     0,        0, ANY},
    {"pressure",    AT(drop.pressure, FLOAT),    0,        0, ANY},
    {"pinched",     AT(drop.pinched, BOOL),      0,        0, EITHER},
    {0}};
#undef DEF

#define DEF jg_pool
const jg_field_def jg_pool_fields[] = {
    {"still",  AT(still, FLOAT),  0, 0, 0, JG_LARGEST_SAVED},
    {"unrest", AT(unrest, FLOAT), 0, 0, 0, JG_LARGEST_SAVED},
    {"haste",  AT(haste, FLOAT),  0, 0, 0, JG_MOST_HASTE},
    {"modulus", AT(modulus, DOUBLE), 0, 0, 0, 1e60},
    {0}};
#undef DEF
// clang-format on

static double value_of(const jg_field_def *field, const jg_drop *drop) {
  jg_saved_drop saved = {*drop, drop->position.x, drop->position.y, drop->liquid, drop->pool};
  return clamp(jg_get_field(field, &saved), field->min, field->max);
}

// A value that all drops have is written once; but `x` is always a list, which counts them.
static void put_column(const jg_output *in, const jg_field_def *field, const jg_liquids *liquids) {
  bool alike = field != jg_drop_fields;
  double first = value_of(field, liquids->drops);
  for (int k = 1; alike && k < liquids->drop_count; k++)
    alike = value_of(field, &liquids->drops[k]) == first;
  if (alike) {
    jg_out_as(in, field->name, field, first);
    return;
  }
  jg_output list = jg_out_list(in, field->name);
  EACH_DROP (drop, liquids) jg_out_as(&list, NULL, field, value_of(field, drop));
}

// In the order of the obstacles, which unlike that of the pairs is the same in a copy.
static void put_loads(const jg_output *in, const jg_simulation *simulation, int pool) {
  const jg_contacts *contacts = &simulation->contacts;
  for (int o = 0; pool && !simulation->diverged && o < simulation->obstacles.count; o++) {
    int obstacle = simulation->obstacles.list[o].collider;
    if (obstacle == JG_NONE) continue;
    EACH_PAIR_OF (link, contacts, obstacle) {
      const float *force = contacts->pairs[link / 2].edges.force;
      if (partner_at(contacts, link) == pool && (force[0] != 0 || force[1] != 0))
        OUT_ROW(in, NULL, o, jg_shortest(force[0]), jg_shortest(force[1]));
    }
  }
}

void jg_save_liquids(const jg_output *in, const jg_simulation *simulation) {
  const jg_liquids *liquids = &simulation->liquids;
  jg_output part = jg_out_list(in, "liquids");
  for (int k = 0; k < liquids->count; k++) {
    jg_output liquid = jg_out_object(&part, NULL);
    jg_out_fields(&liquid, jg_liquid_fields, &liquids->list[k].def, 0);
  }
  if (!liquids->drop_count) return;
  part = jg_out_object(in, "drops");
  for (const jg_field_def *field = jg_drop_fields; field->name; field++)
    put_column(&part, field, liquids);

  // As particles are, a pool is written awake if the next tick might wake anything.
  part = jg_out_list(in, "pools");
  for (int k = 0; k < liquids->pool_count; k++) {
    jg_pool kept = liquids->pools[k];
    if (jg_has_changes(simulation)) kept.still = 0;
    jg_output pool = jg_out_object(&part, NULL);
    jg_out_fields(&pool, jg_pool_fields, &kept, 0);
    jg_output loads = jg_out_list(&pool, "loads");
    put_loads(&loads, simulation, kept.collider);
  }
}
