// Drops are sorted into pools by cutting: wherever a level or an upright band is empty, what lies
// on its two sides is parted, and each part is cut again. So no two pools can meet within a tick.
#include "step/pools.h"

#include "collision/broad_phase.h"

#include <string.h>

enum { BANDS = 64, DEEPEST_CUT = 24 };

static const double APART = 2.5;       // spacings round each drop that a cut must leave
static const double STRAY_SPEED = 400; // spacings in a second, and as many below everything

typedef struct cutter {
  jg_liquids *liquids;
  const jg_world_def *options;
  jg_ticket *tickets;
  int promised; // pools, with the parts that have yet to be cut
} cutter;

// Round its way through the tick.
JG_INLINE jg_box box_of_drop(const cutter *c, const jg_drop *drop) {
  jg_vec to = vec_move(drop->position, load_pair(drop->velocity), c->options->dt);
  return box_widened(box_including(box_around(drop->position), to),
                     APART * material_of(c->liquids, drop)->spacing);
}

JG_INLINE int band_of(double place, double from, double per_metre) {
  return (int)lesser((place - from) * per_metre, BANDS - 1);
}

JG_INLINE uint64_t bands_of(double low, double high, double from, double per_metre) {
  return (2ULL << band_of(high, from, per_metre)) - (1ULL << band_of(low, from, per_metre));
}

// Numbers the runs of bands that are taken, and returns how many there are.
static int number_runs(uint64_t taken, int most, uint8_t *run_of) {
  int count = 0;
  for (int band = 0; band < BANDS; band++) {
    count += count < most && (taken & ~(taken << 1)) >> band & 1;
    run_of[band] = (uint8_t)(count - 1);
  }
  return count;
}

static void cut(cutter *c, jg_pool part, int depth) {
  jg_liquids *liquids = c->liquids;
  jg_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  EACH_DROP_IN (drop, liquids, &part) {
    jg_box own = box_of_drop(c, drop);
    box = (jg_box){lesser(box.xmin, own.xmin), lesser(box.ymin, own.ymin),
                   greater(box.xmax, own.xmax), greater(box.ymax, own.ymax)};
  }
  jg_vec scale = {BANDS / (box.xmax - box.xmin + 1e-300), BANDS / (box.ymax - box.ymin + 1e-300)};
  uint64_t columns = 0, rows = 0;
  EACH_DROP_IN (drop, liquids, &part) {
    jg_box own = box_of_drop(c, drop);
    columns |= bands_of(own.xmin, own.xmax, box.xmin, scale.x);
    rows |= bands_of(own.ymin, own.ymax, box.ymin, scale.y);
  }
  bool is_level = ~rows != 0;
  uint8_t run_of[BANDS];
  int runs = number_runs(is_level ? rows : columns,
                         depth < DEEPEST_CUT ? 1 + JG_MOST_POOLS - c->promised : 1, run_of);
  if (runs <= 1) {
    part.box = box;
    liquids->pools[liquids->pool_count++] = part;
    return;
  }

  int starts[BANDS / 2 + 2] = {0}, *order = liquids->order + part.first;
  for (int k = 0; k < part.count; k++) {
    jg_vec at = liquids->drops[order[k]].position;
    int run =
        run_of[is_level ? band_of(at.y, box.ymin, scale.y) : band_of(at.x, box.xmin, scale.x)];
    c->tickets[k] = (jg_ticket){(uint32_t)run, order[k]};
    starts[run + 1]++;
  }
  for (int run = 1; run < runs; run++) starts[run] += starts[run - 1];
  for (int k = 0; k < part.count; k++) order[starts[c->tickets[k].key]++] = c->tickets[k].drop;
  c->promised += runs - 1;
  for (int run = 0, first = 0; run < runs; first = starts[run++])
    cut(c, (jg_pool){part.first + first, starts[run] - first}, depth + 1);
}

// ---- Strays ----

// The lowest that anything reaches which is not falling as fast.
static double find_bottom(const jg_simulation *simulation, double speed) {
  const jg_contacts *contacts = &simulation->contacts;
  double bottom = INFINITY;
  for (int c = 1; c < contacts->collider_count; c++) {
    const jg_collider *it = &contacts->colliders[c];
    if (it->type != JG_NO_COLLIDER && !is_pool(it) &&
        jg_velocities_of(simulation, it).ymax > -speed / 2)
      bottom = lesser(bottom, contacts->hash.proxies[c].box.ymin);
  }
  return bottom;
}

// A drop that has fallen past everything would go ever faster, and its pool would need ever more
// substeps. It falls on alone. Lists the others in `order`, and returns how many they are.
static int shed_strays(jg_simulation *simulation) {
  jg_liquids *liquids = &simulation->liquids;
  const jg_world_def *options = &simulation->options;
  bool may_stray = !options->has_bounds && options->gravity > 0;
  double bottom = NAN, dt = options->dt;
  int count = 0;
  EACH_DROP (drop, liquids) {
    double spacing = material_of(liquids, drop)->spacing;
    bool is_fast = may_stray && -drop->velocity[1] > STRAY_SPEED * spacing;
    if (is_fast && isnan(bottom)) bottom = find_bottom(simulation, STRAY_SPEED * spacing);
    if (!is_fast || drop->position.y > bottom - STRAY_SPEED * spacing || bottom == INFINITY) {
      liquids->order[count++] = (int)(drop - liquids->drops);
      continue;
    }
    jg_vec before = load_pair(drop->velocity);
    jg_vec after =
        vec_scale(vec(before.x, before.y - options->gravity * dt), 1 / (1 + options->damping * dt));
    jg_vec travel = vec_scale(vec_add(before, after), dt / 2);
    *drop = (jg_drop){vec_add(drop->position, travel), .liquid = drop->liquid};
    store_pair(drop->velocity, after);
    store_pair(drop->travel, travel);
  }
  simulation->awake += liquids->drop_count - count;
  return count;
}

// ---- From the pools of the last tick to these ----

// Drops in one place, or in one line, would never know which way to part.
static void set_aside(const jg_liquids *liquids, jg_drop *drop, uint64_t *seed) {
  double hair = 0.001 * material_of(liquids, drop)->spacing;
  drop->position.x += hair * (jg_random(seed) - 0.5);
  drop->position.y += hair * (jg_random(seed) - 0.5);
  drop->pinched = true;
}

// It goes on from the largest pool that its drops were in. It is still for only as long as that was
// if it is the very same.
static void inherit(jg_liquids *liquids, jg_pool *pool, jg_pool *before) {
  jg_pool *parent = NULL;
  bool is_same = true;
  uint64_t seed = (uint64_t)pool->count;
  EACH_DROP_IN (drop, liquids, pool) {
    jg_pool *own = drop->pool ? &before[drop->pool - 1] : NULL;
    is_same &= own && (!parent || own == parent);
    if (own && (!parent || own->count > parent->count)) parent = own;
    if (!own) set_aside(liquids, drop, &seed);
    drop->pool = (uint16_t)(pool - liquids->pools + 1);
  }
  if (!parent || 2 * pool->count <= parent->count) return;
  pool->collider = parent->collider;
  pool->modulus = parent->modulus;
  pool->unrest = parent->unrest;
  pool->haste = parent->haste;
  pool->still = is_same && pool->count == parent->count ? parent->still : 0;
  parent->collider = 0;
}

static void fit_pool(jg_simulation *simulation, jg_pool *pool) {
  jg_contacts *contacts = &simulation->contacts;
  const jg_liquids *liquids = &simulation->liquids;
  const jg_world_def *options = &simulation->options;
  double spacing = 0;
  EACH_DROP_IN (drop, liquids, pool)
    spacing = greater(spacing, material_of(liquids, drop)->spacing);
  if (!pool->collider) {
    jg_things things = things_of(simulation);
    pool->collider = jg_add_collider(contacts, &things, (jg_collider){JG_POOL, .friction = 1});
  }
  jg_collider *it = &contacts->colliders[pool->collider];
  it->first = (int)(pool - liquids->pools);
  it->size = (float)spacing;
  jg_box needed = box_widened(pool->box, (JG_POOL_MARGIN - APART) * spacing +
                                             fabs(options->gravity) * options->dt * options->dt);
  const jg_proxy *proxy = &contacts->hash.proxies[pool->collider];
  if (!proxy->filed || simulation->retuned || !box_contains(proxy->box, needed) ||
      !box_contains(box_widened(needed, 2 * spacing), proxy->box))
    jg_refit(contacts, options, pool->collider, box_widened(needed, spacing / 2));
  if (pool->still != JG_ASLEEP && !it->awake) jg_wake(simulation, pool->collider);
}

// Returns whether any pool is awake.
static bool disturb_pools(jg_simulation *simulation) {
  jg_liquids *liquids = &simulation->liquids;
  jg_stirring hand = liquids->stirring;
  bool any = false,
       moves = hand.liquid && (hand.at.x != hand.target.x || hand.at.y != hand.target.y);
  for (jg_pool *pool = liquids->pools; pool && pool < liquids->pools + liquids->pool_count;
       pool++) {
    if ((simulation->retuned && !simulation->resumed) || simulation->options.never_sleeps ||
        (moves && boxes_meet(pool->box, box_including(box_around(hand.at), hand.target))))
      pool->still = 0;
    any |= pool->still != JG_ASLEEP;
  }
  return any;
}

// Whatever is outside the walls is put back inside, as particles are.
static void confine(jg_liquids *liquids, jg_box walls, bool all) {
  EACH_DROP (drop, liquids) {
    if ((drop->pool && !all) || box_contains(walls, box_around(drop->position))) continue;
    double spread = (double)((drop - liquids->drops) % 97 + 1) / 97;
    double inset = lesser(material_of(liquids, drop)->spacing,
                          lesser(walls.xmax - walls.xmin, walls.ymax - walls.ymin)) *
                   spread / 2;
    drop->position = vec(clamp(drop->position.x, walls.xmin + inset, walls.xmax - inset),
                         clamp(drop->position.y, walls.ymin + inset, walls.ymax - inset));
  }
}

void jg_find_pools(jg_simulation *simulation) {
  jg_liquids *liquids = &simulation->liquids;
  bool is_changed = liquids->changed || simulation->retuned;
  if (!disturb_pools(simulation) && !is_changed && !liquids->has_strays) return;
  if (is_changed && simulation->options.has_bounds)
    confine(liquids, simulation->options.bounds, simulation->retuned);
  jg_pool before[JG_MOST_POOLS];
  int count = liquids->pool_count;
  if (count) memcpy(before, liquids->pools, (size_t)count * sizeof *before);

  int pooled = shed_strays(simulation);
  liquids->pool_count = 0;
  liquids->changed = false;
  liquids->has_strays = pooled < liquids->drop_count;
  cutter c = {liquids, &simulation->options, simulation->flow.tickets, 1};
  if (pooled) cut(&c, (jg_pool){0, pooled}, 0);
  for (int k = 0; k < liquids->pool_count; k++) inherit(liquids, &liquids->pools[k], before);
  for (int k = 0; k < count; k++) {
    if (before[k].collider) jg_retire_collider(simulation, before[k].collider);
  }
  for (int k = 0; k < liquids->pool_count; k++) fit_pool(simulation, &liquids->pools[k]);
}
