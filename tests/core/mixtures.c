#include "mixtures.h"

#include "seeds.h"
#include "shaped.h"

enum { COLUMNS = 4, ROWS = 3 };

static const double PLOT = 0.8; // m: each thing starts in a square of its own
static const jg_box BOX = {0, 0, COLUMNS * 0.8, ROWS * 0.8 + 0.8};

jg_vec random_velocity(uint64_t *seed, double fastest) {
  double speed = random_between(seed, 0, fastest);
  return vec_scale(jg_direction(random_between(seed, 0, 7)), speed);
}

static void add_discs(jg_world *world, jg_vec centre, uint64_t *seed) {
  for (int k = 0; k < 4; k++) {
    jg_vec at = vec_move(centre, jg_direction(JG_PI / 4 + k * JG_PI / 2), 0.27);
    jg_vec v = random_velocity(seed, 20);
    add_particle(world, (jg_particle_def){at.x, at.y, v.x, v.y, random_between(seed, 0.2, 2),
                                          random_between(seed, 0.04, 0.17),
                                          .rolls = jg_random(seed) < 0.5});
  }
}

outline *fitted(outline *shape, double reach) {
  double far = 0;
  for (int k = 0; k < shape->point_count; k++) far = greater(far, vec_length(shape->points[k]));
  for (int k = 0; k < shape->point_count; k++)
    shape->points[k] = vec_scale(shape->points[k], reach / far);
  return shape;
}

void make_heavy(jg_world *world, jg_body jelly, double mass) {
  set_material(world, jelly, "density", mass / area_now(world, jelly));
  set_material(world, jelly, "stiffness", 4000);
  set_material(world, jelly, "young", 20000);
  set_material(world, jelly, "viscosity", 100);
}

jg_body add_any_jelly(jg_world *world, jg_vec centre, uint64_t *seed) {
  jg_model model = jg_random(seed) < 0.5 ? JG_MODEL_AREA : JG_MODEL_FEM;
  double side = random_between(seed, 0.3, 0.65);
  jg_jelly_def def =
      square_jelly(centre.x - side / 2, centre.y - side / 2, side, 4 + (int)(4 * jg_random(seed)));
  def.model = model;
  if (jg_random(seed) < 0.5) {
    outline *shape = fitted(name_outline((named_outline)(jg_random(seed) * NAMED)), 0.37);
    def = shaped_jelly(placed(shape, random_between(seed, 0, 7), centre), model);
  }
  return add_jelly(world, def);
}

static jg_body add_zigzag_rope(jg_world *world, jg_vec centre, uint64_t *seed) {
  jg_vec path[4];
  for (int k = 0; k < 4; k++) path[k] = vec_add(centre, vec(k % 2 ? 0.33 : -0.33, 0.2 * k - 0.3));
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){path, 2 + (int)(3 * jg_random(seed))};
  def.pin = JG_ROPE_PIN_NONE;
  def.bending = jg_random(seed) < 0.3 ? 0.01 : 0;
  jg_body rope = {0};
  assert_int_equal(jg_world_add_rope(world, &def, &rope, NULL), JG_OK);
  return rope;
}

static jg_body add_solid_cloth(jg_world *world, jg_vec centre) {
  jg_cloth_def def = jg_default_cloth();
  def.x = centre.x - 0.25;
  def.y = centre.y + 0.1;
  def.columns = 6;
  def.rows = 3;
  def.mass = 0.1;
  def.stiffness = 300; // any stiffer, and its substeps would make every contact easy
  def.pin = JG_PIN_NONE;
  def.solid = true;
  return add_cloth(world, def);
}

static void add_any_obstacle(jg_world *world, jg_vec centre, uint64_t *seed) {
  jg_vec corners[8];
  double turn = random_between(seed, 0, 7), outer = random_between(seed, 0.05, 0.3);
  double inner = outer * random_between(seed, 0.4, 1); // concave if much less
  for (int k = 0; k < 8; k++)
    corners[k] = vec_move(centre, jg_direction(turn + k * JG_PI / 4), k % 2 ? inner : outer);
  add_obstacle(world, corners, 8);
}

jg_world *empty_box(jg_box bounds) {
  jg_world_def def = walled(jg_default_world(), bounds);
  def.damping = 0.1;
  def.never_sleeps = true;
  return make_world(def);
}

static jg_vec centre_of(int plot) {
  int row = plot / COLUMNS;
  return vec((plot % COLUMNS + 0.5) * PLOT, (row + 0.5) * PLOT);
}

static void add_light_things(jg_world *world, jg_vec centre, uint64_t *seed) {
  double pick = jg_random(seed);
  if (pick < 0.2) {
    add_discs(world, centre, seed);
  } else if (pick < 0.3) {
    add_any_obstacle(world, centre, seed);
  } else if (pick < 0.9) {
    jg_body body = pick < 0.6   ? add_any_jelly(world, centre, seed)
                   : pick < 0.8 ? add_zigzag_rope(world, centre, seed)
                                : add_solid_cloth(world, centre);
    throw_body(world, body, random_velocity(seed, 20));
  }
}

static void add_light_solids(jg_world *world, jg_vec centre, uint64_t *seed) {
  add_any_solids(world, centre, random_velocity(seed, 20), 0, seed);
}

static double random_mass(uint64_t *seed) { return jg_exp(jg_log(100) * jg_random(seed)); }

static void add_heavy_thing(jg_world *world, jg_vec centre, uint64_t *seed) {
  jg_vec v = random_velocity(seed, 3);
  double mass = random_mass(seed), pick = jg_random(seed);
  if (pick < 0.35) {
    double radius = random_between(seed, 0.1, 0.35);
    add_particle(world, (jg_particle_def){centre.x, centre.y, v.x, v.y, mass, radius,
                                          .rolls = jg_random(seed) < 0.5});
  } else if (pick < 0.6) {
    jg_body rope = add_zigzag_rope(world, centre, seed);
    set_material(world, rope, "mass", mass / rope.count);
    throw_body(world, rope, v);
  } else {
    jg_body jelly = add_any_jelly(world, centre, seed);
    make_heavy(world, jelly, mass);
    throw_body(world, jelly, v);
  }
}

static void add_heavy_solids(jg_world *world, jg_vec centre, uint64_t *seed) {
  jg_vec v = random_velocity(seed, 3);
  add_any_solids(world, centre, v, random_mass(seed), seed);
}

typedef void plot_filler(jg_world *world, jg_vec centre, uint64_t *seed);

// Anything from a fifth of the plots to all of them go to `chosen`, unless that is NULL.
static jg_world *filled_box(uint64_t seed, plot_filler *others, plot_filler *chosen) {
  jg_world *world = empty_box(BOX);
  double share = chosen ? random_between(&seed, 0.2, 1) : 0;
  for (int plot = 0; plot < COLUMNS * ROWS; plot++) {
    (chosen && jg_random(&seed) < share ? chosen : others)(world, centre_of(plot), &seed);
  }
  return world;
}

jg_world *mixture(uint64_t seed) { return filled_box(seed, add_light_things, NULL); }
jg_world *heap(uint64_t seed) { return filled_box(seed, add_heavy_thing, NULL); }

jg_world *mixture_with_solids(uint64_t seed) {
  return filled_box(seed, add_light_things, add_light_solids);
}

jg_world *heap_with_solids(uint64_t seed) {
  return filled_box(seed, add_heavy_thing, add_heavy_solids);
}

static void add_light_matter(jg_world *world, jg_vec centre, uint64_t *seed) {
  if (jg_random(seed) < 0.3)
    add_light_solids(world, centre, seed);
  else
    add_any_matter(world, centre, random_velocity(seed, 10), 0, seed);
}

static void add_heavy_matter(jg_world *world, jg_vec centre, uint64_t *seed) {
  jg_vec v = random_velocity(seed, 3);
  if (jg_random(seed) < 0.3)
    add_heavy_solids(world, centre, seed);
  else
    add_any_matter(world, centre, v, random_mass(seed), seed);
}

jg_world *mixture_with_liquids(uint64_t seed) {
  return filled_box(seed, add_light_things, add_light_matter);
}
jg_world *heap_with_liquids(uint64_t seed) {
  return filled_box(seed, add_heavy_thing, add_heavy_matter);
}

// ---- Judging ----

// A contact is soft, so in a blow at 40 m/s a point may be this far inside for a moment, in m.
static const double FLEETING = 0.05;
static const double LASTING = 0.002;

static bool is_outside(const jg_world *world, jg_vec point, double margin) {
  return !boxes_meet(box_around(point), box_widened(jg_part(world, 0)->options.bounds, margin));
}

// A shaped jelly has nodes outside its outline, which touch nothing. Its outline is judged instead,
// and may be `allowed` metres out.
static bool has_escaped(const jg_world *world, double allowed) {
  const jg_particles *particles = &jg_part(world, 0)->particles;
  for (int i = 0; i < particles->count; i++) {
    if (particles->mass[i] > 0 && particles->role[i] != JG_GHOST_NODE && !is_anchor(particles, i) &&
        is_outside(world, place(world, i), 1e-5 - particles->radius[i]))
      return true;
  }
  jg_body bodies[MOST_BODIES];
  for (int b = jg_world_bodies(world, bodies, MOST_BODIES); b-- > 0;) {
    jg_polygon ring;
    for (int r = 0; (ring = ring_now(world, bodies[b], r)).count; r++) {
      for (int k = 0; k < ring.count; k++) {
        if (is_outside(world, ring.vertices[k], allowed)) return true;
      }
    }
  }
  return false;
}

static const char *run_one_tick(jg_world *world, int tick, double most_energy) {
  run_ticks(world, 1);
  if (jg_world_diverged(world) || has_escaped(world, FLEETING)) return "something escaped";
  if (reading(world, "crowded") > 0) return "it was crowded";
  if (reading(world, "energy") > most_energy) return "it gained energy";
  if ((tick < 120 || tick % 30 == 0) && deepest_intrusion(world) > FLEETING)
    return "something went inside";
  return NULL;
}

const char *run_to_rest(jg_world *world) {
  double energy = reading(world, "energy");
  for (int tick = 0, still = 0; still < 30; tick++) {
    const char *fault = run_one_tick(world, tick, energy);
    if (fault) return fault;
    still = rms_speed(world) < 0.01 ? still + 1 : 0;
    if (tick == 120 * 60) return "it did not come to rest";
  }
  if (deepest_intrusion(world) > LASTING || has_escaped(world, LASTING))
    return "something stayed inside";
  return count_crossings(world) > 0 ? "edges stayed crossed" : NULL;
}

static const char *run_for_a_while(jg_world *world) {
  double energy =
      1.001 * reading(world, "energy"); // drops push a little as they leave their lattice
  for (int tick = 0; tick < 4 * 60; tick++) {
    const char *fault = run_one_tick(world, tick, energy);
    if (fault) return fault;
    if (tick % 30 == 0 && deepest_drop(world) > FLEETING) return "a drop went inside";
  }
  return deepest_drop(world) > LASTING ? "a drop stayed inside" : NULL;
}

static void expect_of_each(const char *name, world_maker *build, const char *(*run)(jg_world *),
                           int few, int all) {
  int faults = 0, tried = 0;
  double seconds = 0;
  EACH_SEED(seed, few, all) {
    jg_world *world = build(1000 + (uint64_t)seed);
    const char *fault = run(world);
    if (fault) print_error("%s %d, at %.2f s: %s\n", name, seed, jg_world_time(world), fault);
    faults += fault != NULL;
    tried++;
    seconds += jg_world_time(world);
    jg_world_free(world);
  }
  print_message("%d of %d went well, for %.1f s on average\n", tried - faults, tried,
                seconds / tried);
  assert_int_equal(faults, 0);
}

void expect_rest(const char *name, world_maker *build, int few, int all) {
  expect_of_each(name, build, run_to_rest, few, all);
}

void expect_soundness(const char *name, world_maker *build, int few, int all) {
  expect_of_each(name, build, run_for_a_while, few, all);
}
