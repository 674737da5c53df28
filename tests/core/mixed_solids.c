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

static jg_body add_small_jelly(const plot *p, double x, double y) {
  outline *square = placed(box_outline(0.24, 0.24), p->angle, in_plot(p, x, y));
  jg_jelly_def def = shaped_jelly(square, by_chance(p, 0.5) ? JG_MODEL_AREA : JG_MODEL_FEM);
  def.cell = 0.08;
  jg_body jelly = add_jelly(p->world, def);
  if (p->mass > 0) make_heavy(p->world, jelly, lesser(p->mass, 20));
  throw_body(p->world, jelly, p->v);
  return jelly;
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

// ---- Tied ----

static int add_anchor(const plot *p, jg_body solid, double x, double y) {
  jg_vec at = in_plot(p, x, y);
  int anchor = -1;
  assert_int_equal(jg_world_anchor(p->world, solid, at.x, at.y, &anchor, NULL), JG_OK);
  return anchor;
}

// A box and another, a disc or a jelly, by a rod, a string or a spring.
static void add_tied_pair(const plot *p) {
  jg_spring_def tie = jg_default_spring();
  tie.a = add_anchor(p, add_slab(p, 0.1, 0.24, -0.2, 0), -0.16, 0.02);
  double pick = jg_random(p->seed);
  jg_vec at = in_plot(p, 0.2, 0);
  if (pick < 0.4) {
    tie.b = add_anchor(p, add_slab(p, 0.1, 0.24, 0.2, 0), 0.16, 0);
  } else if (pick < 0.7) {
    tie.b = add_particle(
        p->world, (jg_particle_def){at.x, at.y, p->v.x, p->v.y, p->mass, 0.1, .rolls = true});
  } else {
    tie.b = node_near(p->world, add_small_jelly(p, 0.2, 0), at);
  }
  tie.stiffness = by_chance(p, 0.5) ? INFINITY : 200 * greater(p->mass, 0.3);
  tie.damping = 2 * greater(p->mass, 0.3);
  tie.slack = by_chance(p, 0.5);
  add_spring(p->world, tie);
}

// ---- Joined ----
static jg_joint_def joint_of(const plot *p, jg_body a, jg_body b, double x, double y) {
  jg_joint_def def = jg_default_joint();
  def.a = a;
  def.b = b;
  def.at = in_plot(p, x, y);
  def.damping = state_of_body(p->world, a).inertia; // or what swings freely would take minutes
  return def;
}

static void add_hinge(const plot *p, jg_joint_def def) {
  assert_int_equal(jg_world_add_hinge(p->world, &def, NULL, NULL), JG_OK);
}

static void add_chain(const plot *p) {
  jg_body before = add_part(p, slab(0.24, 0.07), -0.24, 0);
  for (int k = 0; k < 2; k++) {
    jg_body link = add_part(p, slab(0.24, 0.07), 0.24 * k, 0);
    jg_joint_def def = joint_of(p, link, before, 0.24 * k - 0.12, 0);
    if (by_chance(p, 0.5)) def.min = -(def.max = between(p, 0, 1.5));
    add_hinge(p, def);
    before = link;
  }
}

// One wheel is on a hinge, and the other is sprung.
static void add_cart(const plot *p) {
  jg_body body = add_part(p, slab(0.55, 0.14), 0, 0.08);
  add_hinge(p, joint_of(p, add_part(p, wheel(0.1, 0), -0.2, -0.08), body, -0.2, -0.08));
  jg_joint_def def = joint_of(p, add_part(p, wheel(0.1, 0), 0.2, -0.08), body, 0.2, -0.08);
  double mass = state_of_body(p->world, body).mass;
  def.axis = vec_sub(in_plot(p, 0, 1), p->centre);
  def.turns = true;
  def.min = -(def.max = 0.06);
  def.stiffness = 300 * mass;
  def.damping = 10 * mass;
  assert_int_equal(jg_world_add_slider(p->world, &def, NULL, NULL), JG_OK);
}

static void add_see_saw(const plot *p) {
  plot still = *p;
  still.v = vec(0, 0);
  add_hinge(p, joint_of(p, add_part(&still, slab(0.7, 0.06), 0, 0), (jg_body){0},
                        between(p, -0.05, 0.05), 0));
}

static void add_jelly_on_a_stick(const plot *p) {
  jg_body stick = add_part(p, slab(0.5, 0.06), -0.1, 0);
  add_hinge(p, joint_of(p, stick, add_small_jelly(p, 0.15, 0), 0.12, 0));
}

void add_any_solids(jg_world *world, jg_vec centre, jg_vec v, double mass, uint64_t *seed) {
  static void (*const KINDS[])(const plot *) = {add_box,     add_box,       add_circle_or_ring,
                                                add_pebbles, add_outline,   add_outline,
                                                add_hammer,  add_tied_pair, add_chain,
                                                add_cart,    add_see_saw,   add_jelly_on_a_stick};
  const int count = sizeof KINDS / sizeof *KINDS;
  plot p = {world, centre, v, random_between(seed, 0, 7), mass, seed};
  KINDS[(int)between(&p, 0, count)](&p);
}
