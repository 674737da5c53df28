// The solids of the random mixtures.
#include "mixtures.h"
#include "shaped.h"
#include "stones.h"

// All that is in a plot starts turned and moving as one piece.
typedef struct plot {
  jg_world *world;
  jg_vec centre, v;
  double angle, mass;
  uint64_t *seed;
} plot;

static double between(const plot *p, double low, double high) {
  return random_between(p->seed, low, high);
}

static bool by_chance(const plot *p, double chance) { return jg_random(p->seed) < chance; }

static jg_vec in_plot(const plot *p, double x, double y) {
  return vec_add(p->centre, vec_rotate(vec(x, y), jg_direction(p->angle)));
}

// The parts' origin goes to (x, y) in the plot.
static jg_body add_parts(const plot *p, const jg_solid_part *parts, int count, double x, double y) {
  jg_solid_def def = jg_default_solid();
  def.parts = parts;
  def.part_count = count;
  def.surface.has_friction = by_chance(p, 0.5);
  def.surface.friction = between(p, 0.05, 1);
  def.surface.has_restitution = by_chance(p, 0.5);
  def.surface.restitution = between(p, 0, 0.8);
  jg_body solid = {0};
  assert_int_equal(jg_world_add_solid(p->world, &def, &solid, NULL), JG_OK);
  jg_body_state made = state_of_body(p->world, solid);
  if (p->mass > 0) set_material(p->world, solid, "density", def.density * p->mass / made.mass);
  jg_vec at = in_plot(p, x + made.centre.x, y + made.centre.y);
  move_stone(p->world, solid, (jg_placement){at.x, at.y, p->angle, p->v.x, p->v.y});
  return solid;
}

static jg_body add_part(const plot *p, jg_solid_part part, double x, double y) {
  return add_parts(p, &part, 1, x, y);
}

static jg_body add_slab(const plot *p, double least, double most, double x, double y) {
  double width = between(p, least, most);
  return add_part(p, slab(width, between(p, 0.05, most)), x, y);
}

// ---- By themselves ----

static void add_box(const plot *p) { add_slab(p, 0.1, 0.53, 0, 0); }

static void add_circle_or_ring(const plot *p) {
  double radius = between(p, 0.08, 0.35), bore = radius * between(p, 0.3, 0.8);
  add_part(p, wheel(radius, by_chance(p, 0.5) ? bore : 0), 0, 0);
}

static void add_pebbles(const plot *p) {
  for (int k = 0; k < 4; k++) {
    jg_vec room[8];
    int corners = (int)between(p, 3, 9);
    add_part(p, regular(room, corners, between(p, 0.05, 0.15)), k % 2 ? 0.16 : -0.16,
             k / 2 ? 0.16 : -0.16);
  }
}

static void add_outline(const plot *p) {
  outline *shape = fitted(by_chance(p, 0.5) ? name_outline((named_outline)between(p, 0, NAMED))
                                            : random_outline(p->seed),
                          0.37);
  add_part(p,
           (jg_solid_part){{JG_POLYGON, .polygon = shape->rings[0]},
                           .holes = shape->rings + 1,
                           .hole_count = shape->ring_count - 1},
           0, 0);
}

static void add_hammer(const plot *p) {
  jg_solid_part parts[] = {slab(0.6, 0.06), {{JG_BOX, .box = {0.2, -0.14, 0.33, 0.14}}}};
  if (by_chance(p, 0.5)) parts[1].shape = (jg_shape){JG_CIRCLE, {0.24, 0, 0.12}};
  parts[1].density = between(p, 10, 80);
  add_parts(p, parts, 2, 0, 0);
}

void add_any_solids(jg_world *world, jg_vec centre, jg_vec v, double mass, uint64_t *seed) {
  static void (*const KINDS[])(const plot *) = {
      add_box, add_box, add_circle_or_ring, add_pebbles, add_outline, add_outline, add_hammer};
  const int count = sizeof KINDS / sizeof *KINDS;
  plot p = {world, centre, v, random_between(seed, 0, 7), mass, seed};
  KINDS[(int)between(&p, 0, count)](&p);
}
