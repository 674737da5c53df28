// Random mixtures of everything, thrown into a box. `make thorough` runs them all.
#include "intrusion.h"
#include "outlines.h"
#include "shaped.h"

#include <stdlib.h>

enum { COLUMNS = 4, ROWS = 3 };

static const double PLOT = 0.8; // m: each thing starts in a square of its own
static const jg_box BOX = {0, 0, COLUMNS * 0.8, ROWS * 0.8 + 0.8};

// A contact is soft, so in a blow at 40 m/s a point may be this far inside for a moment, in m.
static const double FLEETING = 0.05;
static const double LASTING = 0.002;

static jg_vec random_velocity(uint64_t *seed) {
  return vec_scale(jg_direction(random_between(seed, 0, 7)), random_between(seed, 0, 20));
}

static void add_discs(jg_world *world, jg_vec centre, uint64_t *seed) {
  for (int k = 0; k < 4; k++) {
    jg_vec at = vec_move(centre, jg_direction(JG_PI / 4 + k * JG_PI / 2), 0.27);
    jg_vec v = random_velocity(seed);
    add_particle(world, (jg_particle_def){at.x, at.y, v.x, v.y, random_between(seed, 0.2, 2),
                                          random_between(seed, 0.04, 0.17),
                                          .rolls = jg_random(seed) < 0.5});
  }
}

static jg_body add_any_jelly(jg_world *world, jg_vec centre, uint64_t *seed) {
  jg_model model = jg_random(seed) < 0.5 ? JG_MODEL_AREA : JG_MODEL_FEM;
  double side = random_between(seed, 0.3, 0.65);
  jg_jelly_def def =
      square_jelly(centre.x - side / 2, centre.y - side / 2, side, 4 + (int)(4 * jg_random(seed)));
  def.model = model;
  if (jg_random(seed) < 0.5) {
    outline *shape = name_outline((named_outline)(jg_random(seed) * NAMED));
    double far = 0;
    for (int k = 0; k < shape->point_count; k++) far = greater(far, vec_length(shape->points[k]));
    for (int k = 0; k < shape->point_count; k++)
      shape->points[k] = vec_scale(shape->points[k], 0.37 / far);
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

static jg_world *mixture(uint64_t seed) {
  jg_world_def def = walled(jg_default_world(), BOX);
  def.damping = 0.1;
  jg_world *world = make_world(def);
  for (int plot = 0; plot < COLUMNS * ROWS; plot++) {
    int row = plot / COLUMNS;
    jg_vec centre = {(plot % COLUMNS + 0.5) * PLOT, (row + 0.5) * PLOT};
    double pick = jg_random(&seed);
    if (pick < 0.2) {
      add_discs(world, centre, &seed);
    } else if (pick < 0.3) {
      add_any_obstacle(world, centre, &seed);
    } else if (pick < 0.9) {
      jg_body body = pick < 0.6   ? add_any_jelly(world, centre, &seed)
                     : pick < 0.8 ? add_zigzag_rope(world, centre, &seed)
                                  : add_solid_cloth(world, centre);
      throw_body(world, body, random_velocity(&seed));
    }
  }
  return world;
}

// A shaped jelly has nodes outside its outline, which touch nothing; its outline is judged instead.
static bool has_escaped(const jg_world *world) {
  const jg_simulation *simulation = jg_part(world, 0);
  const jg_particles *particles = &simulation->particles;
  for (int i = 0; i < particles->count; i++) {
    jg_box room = box_widened(BOX, 1e-5 - particles->radius[i]);
    if (particles->role[i] != JG_GHOST_NODE && !boxes_meet(box_around(place(world, i)), room))
      return true;
  }
  for (int m = 0; m < simulation->bodies.count; m++) {
    const jg_mesh *mesh = &simulation->bodies.meshes[m];
    for (int k = 0; k < mesh->shape.point_count; k++) {
      jg_vec point = jg_value_on_outline(mesh, particles->position, k);
      if (!boxes_meet(box_around(point), box_widened(BOX, FLEETING))) return true;
    }
  }
  return false;
}

// Returns what went wrong, if anything.
static const char *run_mixture(jg_world *world) {
  double energy = reading(world, "energy");
  for (int tick = 0, still = 0; still < 30; tick++) {
    run_ticks(world, 1);
    still = rms_speed(world) < 0.01 ? still + 1 : 0;
    if (jg_world_diverged(world) || has_escaped(world)) return "something escaped";
    if (reading(world, "crowded") > 0) return "it was crowded";
    if (reading(world, "energy") > energy) return "it gained energy";
    if ((tick < 120 || tick % 30 == 0) && deepest_intrusion(world) > FLEETING)
      return "something went inside";
    if (tick == 120 * 60) return "it did not come to rest";
  }
  if (deepest_intrusion(world) > LASTING) return "something stayed inside";
  return count_crossings(world) > 0 ? "a rope passed through something" : NULL;
}

static void mixtures_stay_apart_and_come_to_rest(void **state) {
  (void)state;
  int faults = 0;
  for (int trial = 0; trial < case_count(3, 200); trial++) {
    jg_world *world = mixture(1000 + (uint64_t)trial);
    const char *fault = run_mixture(world);
    if (fault) print_error("mixture %d, at %.2f s: %s\n", trial, jg_world_time(world), fault);
    faults += fault != NULL;
    jg_world_free(world);
  }
  assert_int_equal(faults, 0);
}

static void a_long_rope_heaps_up_without_crossing_itself(void **state) {
  (void)state;
  jg_world *world = make_world(walled(jg_default_world(), (jg_box){-0.5, 0, 0.5, 20}));
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){(jg_vec[]){{0, 0.2}, {0.05, 4}, {-0.05, 8}, {0, 12}}, 4};
  def.pin = JG_ROPE_PIN_NONE;
  jg_body rope = {0};
  assert_int_equal(jg_world_add_rope(world, &def, &rope, NULL), JG_OK);
  for (int tick = 0; tick < 300; tick++) {
    run_ticks(world, 1);
    assert_int_equal(count_crossings(world), 0);
  }
  // Its own area, 12 m by 4 cm, would fill the box to 0.47 m.
  assert_between(state_of_body(world, rope).centre.y, 0.2, 1);
  assert_at_most(rms_speed(world), 0.01);
  jg_world_free(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mixtures_stay_apart_and_come_to_rest),
      cmocka_unit_test(a_long_rope_heaps_up_without_crossing_itself),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
