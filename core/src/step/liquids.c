// What a tick does for liquids, stage by stage. The table is at the bottom.
#include "collision/broad_phase.h"
#include "contacts/motion.h"
#include "liquids/seepage.h"
#include "step/pools.h"

#include <string.h>

// Neighbours and banks are listed again once a drop or a bank has gone this many spacings.
static const double MOST_STRAYED = 1;

static const double MOST_GIVEN = 0.03; // compression

static const double SPOON = 3;       // the radius that the pointer stirs, in spacings
static const double STIRRING = 60;   // 1/s, at its middle
static const double TOP_SPEED = 160; // spacings in a second

static const double STILL = 0.02;        // spacings in a second, for its fastest drop
static const double ADRIFT = 0.01;       // what has no weight must be this much slower again
static const float LEAST_SPEED = 1e-18F; // left alone, a decaying speed ends as a subnormal float

// ---- Before ----

static void load_drops(jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  double to_step = step->contacts->h / step->length;
  int k = 0;
  step->any_pinched = false;
  step->longest_step = step->most_given = 0;
  for (int p = 0; p < step->pool_count; p++) {
    EACH_DROP_IN (drop, step->liquids, pool_at(step, p)) {
      float *row = flow->rows[k].part;
      jg_vec velocity = vec_scale(load_pair(drop->velocity), to_step);
      store_pair(row, to_flow(step, drop->position));
      store_pair(row + JG_VX, velocity);
      flow->ids[k] = (int)(drop - step->liquids->drops);
      flow->kinds[k] = drop->liquid;
      flow->compression[k] = drop->compression;
      flow->lasting[k++] = drop->lasting;
      step->any_pinched |= drop->pinched;
      step->longest_step = (float)greater(step->longest_step, fabs(velocity.x) + fabs(velocity.y));
    }
  }
  for (; k < step->count + 2 * JG_BATCH; k++) {
    flow->kinds[k] = flow->kinds[0];
    flow->compression[k] = flow->lasting[k] = 0;
  }
  float *cleared[] = {flow->pressure, flow->density,        flow->densifying,
                      flow->give,     flow->acceleration.x, flow->acceleration.y,
                      flow->banked.x, flow->banked.y,       flow->virial};
  for (size_t a = 0; a < sizeof cleared / sizeof *cleared; a++)
    memset(cleared[a], 0, (size_t)k * sizeof(float));
}

static void begin(jg_liquid_step *step) {
  jg_contacts *contacts = step->contacts->contacts;
  jg_scale_liquids(step);
  load_drops(step);
  jg_find_neighbours(step);
  if (jg_expel_drops(step)) jg_find_neighbours(step);
  for (int k = 0; step->any_pinched && k < step->count; k++)
    step->liquids->drops[step->flow->ids[k]].pinched = false;
  jg_find_banks(step);
  EACH_SHORE (link, step) contacts->pairs[link / 2].edges = (jg_manifold){0};
}

// ---- The substeps ----

// Drops near the pointer take on its velocity.
static void stir(const jg_liquid_step *step) {
  const jg_contact_step *of = step->contacts;
  jg_stirring hand = step->liquids->stirring;
  double spacing = step->liquids->list[hand.liquid - 1].def.spacing,
         radius = SPOON * spacing / step->length;
  jg_vec way = vec_scale(vec_sub(hand.target, hand.at), 1.0 / of->substeps);
  jg_vec at = to_flow(step, vec_move(hand.at, way, of->substep));
  jg_vec velocity =
      vec_limit(vec_scale(way, 1 / step->length), TOP_SPEED * spacing * of->h / step->length);
  for (int k = 0; k < step->count; k++) {
    const float *row = step->flow->rows[k].part;
    jg_vec off = vec_sub(load_pair(row), at);
    double near = 1 - vec_dot(off, off) / (radius * radius);
    if (near > 0)
      field_move(step->flow->acceleration, k, vec_sub(velocity, load_pair(row + JG_VX)),
                 near * lesser(STIRRING * of->h, 0.5));
  }
}

static void push(jg_liquid_step *step) {
  if (step->liquids->stirring.liquid) stir(step);
  jg_wet_banks(step);
  jg_find_pressures(step);
  if (step->has_new_banks) {
    jg_find_seepage(step);
    jg_forget_dry_banks(step);
  }
  jg_press_banks(step);
  jg_move_drops(step);
}

// A drop that a blow has flung may come near something new.
static void widen_boxes(const jg_liquid_step *step) {
  jg_contact_step *of = step->contacts;
  double margin = (JG_POOL_MARGIN - 1) * step->length;
  for (int k = 0; k < step->count; k++) {
    const float *row = step->flow->rows[k].part;
    int pool =
        step->pool_count > 1 ? step->liquids->drops[step->flow->ids[k]].pool - 1 : step->pools[0];
    int collider = step->liquids->pools[pool].collider;
    jg_box box = of->contacts->hash.proxies[collider].box;
    jg_vec at = from_flow(step, load_pair(row));
    if (box_contains(box, box_widened(box_around(at), margin)) || !isfinite(at.x + at.y)) continue;
    jg_vec to = vec_move(at, load_pair(row + JG_VX), step->length * (of->substeps - of->substep));
    box = box_union(box, box_widened(box_including(box_around(at), to), margin + step->length));
    jg_admit_pairs(of, jg_refit(of->contacts, of->options, collider, box));
  }
}

static void advance(jg_liquid_step *step) {
  const jg_contact_step *of = step->contacts;
  jg_stop_at_banks(step);
  bool has_strayed = step->strayed > MOST_STRAYED;
  if (of->substep == of->substeps) return;
  if (has_strayed) {
    widen_boxes(step);
    jg_find_neighbours(step);
  }
  if (has_strayed || step->banks_gone > MOST_STRAYED ||
      step->newest_pair != of->set.first_solid_pair)
    jg_find_banks(step);
}

// ---- After ----

static float unless_tiny(double value) { return fabs(value) < LEAST_SPEED ? 0 : (float)value; }

// Written so that NaN fails.
static bool are_drops_sane(const jg_liquid_step *step, double speed_limit) {
  double most = speed_limit * step->contacts->h / step->length;
  for (int k = 0; k < step->count; k++) {
    const float *row = step->flow->rows[k].part;
    if (!(fabsf(row[JG_VX]) + fabsf(row[JG_VY]) <= 2 * most &&
          fabsf(row[JG_X]) + fabsf(row[JG_Y]) < 1e30F))
      return false;
  }
  return true;
}

// Drops give way to a thing that is too light for the substep (liquids/wetting.c). If it bears a
// load they would give way altogether, so the substeps are then shortened.
static void hasten(const jg_liquid_step *step, jg_pool *pool) {
  double strain = step->most_given / MOST_GIVEN, haste = greater(pool->haste, 1);
  if (strain > 1) haste *= lesser(sqrt(strain) + 0.1, 2);
  if (strain < 0.5) haste /= 1 + step->contacts->options->dt / 2;
  pool->haste = (float)clamp(haste, 1, JG_MOST_HASTE);
}

static void commit(const jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  const jg_world_def *options = step->contacts->options;
  double to_speed = step->length / step->contacts->h, to_pressure = unit_of_pressure(step);
  jg_box walls = options->bounds;
  double still = STILL * step->finest * (options->gravity == 0 ? ADRIFT : 1);
  for (int k = 0; k < step->count; k++) {
    jg_drop *drop = &step->liquids->drops[flow->ids[k]];
    const float *row = flow->rows[k].part;
    jg_vec from = to_flow(step, drop->position),
           velocity = vec_scale(load_pair(row + JG_VX), to_speed);
    jg_vec travel =
        vec_scale(vec(row[JG_X] - (float)from.x, row[JG_Y] - (float)from.y), step->length);
    drop->position = vec_add(drop->position, travel);
    if (options->has_bounds) // in case a crowd left no room to list them as banks
      drop->position = vec(clamp(drop->position.x, walls.xmin, walls.xmax),
                           clamp(drop->position.y, walls.ymin, walls.ymax));
    store_pair(drop->travel, travel);
    drop->velocity[0] = unless_tiny(velocity.x);
    drop->velocity[1] = unless_tiny(velocity.y);
    drop->compression = flow->compression[k];
    drop->lasting = unless_tiny(flow->lasting[k]);
    drop->pressure = (float)(flow->reading[k] * to_pressure);
    if (vec_dot(velocity, velocity) > still * still) step->liquids->pools[drop->pool - 1].still = 0;
  }
}

static bool end(jg_simulation *simulation, jg_liquid_step *step, bool kept) {
  simulation->diverged |= !are_drops_sane(step, simulation->tuning.speed_limit);
  if (!kept || simulation->diverged) {
    // The drops that were moved out of things are back inside.
    EACH_SHORE (link, step) simulation->contacts.pairs[link / 2].edges.fresh = true;
    return false;
  }
  for (int k = 0; k < step->pool_count; k++) {
    pool_at(step, k)->still += (float)simulation->options.dt;
    hasten(step, pool_at(step, k));
  }
  commit(step);
  simulation->awake += step->count;
  return true;
}

static void stop(jg_liquids *liquids, const jg_pool *pool) {
  EACH_DROP_IN (drop, liquids, pool)
    drop->velocity[0] = drop->velocity[1] = drop->travel[0] = drop->travel[1] = 0;
}

const jg_liquid_stages jg_stages_for_liquids = {
    jg_find_pools, jg_rate_for_pools, begin, push, advance, end, stop};
