// How stiff a pool must be, and so how many substeps it needs. Sound must not cross much more than
// a spacing in a substep, so the speed of sound is kept as low as the pool's load allows.
#include "base/elementary.h"
#include "liquids/kernel.h"
#include "step/pools.h"

#define LOSS 0.006 // of volume, in the mean

// In spacings: how far sound may go in a substep, and how far a drop or a bank.
#define SOUND_STEP 1.45
#define LONGEST_STEP 0.5

#define MOST_SPREAD 0.11 // ν h / spacing²
#define MOST_SOUND 1.8
#define MOST_RIPPLE 0.05 // σ h² / (ρ spacing³)
#define SMOOTHING 0.0015 // the least viscosity, over the speed of sound and the spacing
#define UNPACKING 2      // 1/s

enum { MOST_FOR_SPEED = 64, MOST_FOR_DEPTH = 256 }; // substeps

static const double RISING = 2,
                    FALLING = 0.3; // how fast the speed of sound follows the load, in 1/s

typedef struct census {
  double area, mass, height, lasting; // the last two are sums over the area
  double fastest;                     // squared
  double finest, lightest, spread, ripple;
  jg_vec moment;
  bool cohesive;
} census;

static void count_liquid(census *of, const jg_liquid_def *def) {
  double area = area_of_drop(def);
  of->finest = lesser(of->finest, def->spacing);
  of->lightest = lesser(of->lightest, def->density);
  of->cohesive |= def->tension > 0;
  of->spread = greater(of->spread, def->viscosity / (MOST_SPREAD * area));
  of->ripple = greater(of->ripple, def->tension / (MOST_RIPPLE * mass_of_drop(def) * def->spacing));
}

// The speed of sound that a pool's depth asks for at once, and its load by degrees. Spray is no
// depth, so that is never taken for more than its area allows.
static void follow_load(jg_pool *pool, const census *own, double bottom,
                        const jg_world_def *options) {
  double height = own->height / own->area - bottom;
  double weight = fabs(options->gravity) * lesser(height, sqrt(own->area)) * own->mass / own->area;
  double per_pressure = 1 / (own->lightest * LOSS * (1 - JG_GIVING));
  double for_load = pool->sound * sqrt(own->lasting / own->area / LOSS);
  double least = greater(sqrt(weight * per_pressure), 300 * own->finest), sound = pool->sound;
  if (for_load > 1.25 * sound && sound < SOUND_STEP * own->finest * MOST_FOR_DEPTH / options->dt)
    sound *= 1 + RISING * options->dt;
  if (greater(for_load, least) < 0.8 * sound) sound /= 1 + FALLING * options->dt;
  pool->sound = (float)(least > 1.05 * sound ? least : sound);
}

static double speed_of(const jg_simulation *simulation, const jg_collider *it) {
  jg_box v = jg_velocities_of(simulation, it);
  return it->type == JG_MERE_POINTS
             ? 0
             : vec_length(vec(greater(v.xmax, -v.xmin), greater(v.ymax, -v.ymin)));
}

double jg_rate_for_pools(jg_simulation *simulation, const jg_cohort *cohort, jg_liquid_step *step) {
  jg_liquids *liquids = step->liquids = &simulation->liquids;
  const jg_world_def *options = &simulation->options;
  step->flow = &simulation->flow;
  step->pool_count = step->count = 0;
  step->sound = step->length = step->unrest = 0;
  EACH_ISLAND (island, &simulation->schedule, cohort) {
    for (int k = island->first; k < island->end; k++) {
      const jg_collider *it = &simulation->contacts.colliders[simulation->schedule.order[k]];
      if (is_pool(it)) step->pools[step->pool_count++] = it->first;
    }
  }
  census all = {.finest = INFINITY, .lightest = INFINITY};
  double haste = 1;
  int kind = JG_NONE, kinds = 0;
  EACH_POOL(pool, step) {
    census own = {.finest = INFINITY, .lightest = INFINITY};
    double bottom = INFINITY;
    int last = JG_NONE;
    EACH_DROP_IN(drop, liquids, pool) {
      const jg_liquid_def *def = material_of(liquids, drop);
      double area = area_of_drop(def),
             speed = vec_dot(load_pair(drop->velocity), load_pair(drop->velocity));
      double height = options->gravity < 0 ? -drop->position.y : drop->position.y;
      if (drop->liquid != last) {
        count_liquid(&own, def);
        kinds += drop->liquid != kind;
        kind = last = drop->liquid;
      }
      own.area += area;
      own.mass += area * def->density;
      own.height += area * height;
      own.lasting += area * drop->lasting;
      own.fastest = greater(own.fastest, speed);
      all.moment = vec_add(all.moment, drop->position);
      bottom = lesser(bottom, height - def->spacing / 2);
    }
    follow_load(pool, &own, bottom, options);
    pool->unrest = (float)greater(sqrt(own.fastest), pool->unrest / (1 + 0.8 * options->dt));
    step->unrest = greater(step->unrest, pool->unrest);
    all.fastest = greater(all.fastest, own.fastest);
    all.finest = lesser(all.finest, own.finest);
    all.lightest = lesser(all.lightest, own.lightest);
    all.cohesive |= own.cohesive;
    all.spread = greater(all.spread, own.spread);
    all.ripple = greater(all.ripple, own.ripple);
    step->count += pool->count;
    haste = greater(haste, pool->haste);
    step->sound = greater(step->sound, pool->sound);
    step->length = greater(step->length, simulation->contacts.colliders[pool->collider].size);
  }
  step->origin = vec_scale(all.moment, 1.0 / step->count);
  step->density = all.lightest;
  step->finest = all.finest;
  step->plain = kinds == 1 && !all.cohesive;
  step->range = all.cohesive ? JG_COHESION_REACH : JG_REACH;

  double speed = sqrt(all.fastest);
  EACH_SHORE(link, step) {
    speed = greater(
        speed, speed_of(simulation,
                        &simulation->contacts.colliders[partner_at(&simulation->contacts, link)]));
  }
  double for_speed = lesser(speed / (LONGEST_STEP * all.finest), MOST_FOR_SPEED / options->dt);
  double for_sound = haste * step->sound / (SOUND_STEP * all.finest);
  double swing = step->sound / (MOST_SOUND * all.finest);
  double together = all.spread / 2 + sqrt(all.spread * all.spread / 4 + swing * swing + all.ripple);
  return lesser(greater(greater(for_speed, for_sound), together), MOST_FOR_DEPTH / options->dt);
}

// If the substeps are too few, the liquid is as stiff and as thick as they allow.
void jg_scale_liquids(jg_liquid_step *step) {
  const jg_world_def *options = step->contacts->options;
  double h = step->contacts->h, length = step->length, finest = step->finest / length;
  double sound = lesser(step->sound * h / length, SOUND_STEP * finest);
  step->stiffness = (float)(sound * sound);
  double calm = 0.0016 * step->sound / (step->unrest + 1e-30);
  step->smoothing =
      (float)lesser(SMOOTHING * sound * greater(calm * calm, 1), MOST_SPREAD * finest);
  // Sound rings with a period of 4 depths over its speed, and c² = g depth / (2 LOSS).
  step->settling = (float)lesser(1 * JG_PI * greater(fabs(options->gravity), 9.81) * h * h /
                                     (4 * LOSS * (1 - JG_GIVING) * sound * length),
                                 0.5);
  step->unpacking = (float)(UNPACKING * h);
  step->fall = (float)(options->gravity * h * h / length);
  step->kept = options->damping > 0 ? (float)jg_exp(-options->damping * h) : 1;
  for (int k = 0; k < step->liquids->count; k++) {
    const jg_liquid_def *def = &step->liquids->list[k].def;
    double spacing = def->spacing / length, density = def->density / step->density;
    double viscosity = greater(def->viscosity * h / (length * length), step->smoothing * spacing);
    double tension = def->tension * h * h / (step->density * length * length * length);
    step->materials[k] = (jg_row){
        {(float)spacing, (float)density,
         (float)lesser(viscosity, MOST_SPREAD * (spacing * spacing -
                                                 sound * sound / (MOST_SOUND * MOST_SOUND))),
         (float)lesser(tension, MOST_RIPPLE * density * spacing * spacing * spacing)}};
  }
}
