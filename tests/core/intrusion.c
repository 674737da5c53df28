#include "intrusion.h"

enum { MOST = 8192 };

jg_obstacle add_obstacle(jg_world *world, const jg_vec *vertices, int count) {
  jg_obstacle obstacle = {0};
  assert_int_equal(jg_world_add_obstacle(world, &(jg_polygon){vertices, count}, &obstacle, NULL),
                   JG_OK);
  return obstacle;
}

jg_obstacle add_box_obstacle(jg_world *world, jg_box box) {
  jg_vec corners[] = {
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  return add_obstacle(world, corners, 4);
}

void move_obstacle(jg_world *world, jg_obstacle obstacle, jg_pose pose) {
  assert_int_equal(jg_world_move_obstacle(world, obstacle, &pose, NULL), JG_OK);
}

jg_vec force_on(const jg_world *world, jg_obstacle obstacle) {
  jg_obstacle_state state = {0};
  assert_int_equal(jg_world_get_obstacle(world, obstacle, &state, NULL), JG_OK);
  return state.force;
}

jg_body_state state_of_body(const jg_world *world, jg_body body) {
  jg_body_state state = {0};
  assert_int_equal(jg_world_get_body(world, body, &state, NULL), JG_OK);
  return state;
}

static jg_particle_state state_of(const jg_world *world, int particle) {
  jg_particle_state state = {0};
  assert_int_equal(jg_world_get_particle(world, particle, &state, NULL), JG_OK);
  return state;
}

double spin_of(const jg_world *world, int particle) { return state_of(world, particle).spin; }

void throw_body(jg_world *world, jg_body body, jg_vec v) {
  for (int i = body.first; i < body.first + body.count; i++) put(world, i, place(world, i), v);
}

double angular_momentum(const jg_world *world) {
  static float radii[MOST];
  double sum = 0;
  for (int i = jg_world_radii(world, radii, MOST); i-- > 0;) {
    jg_particle_state is = state_of(world, i);
    sum += is.mass * (is.x * is.vy - is.y * is.vx + radii[i] * radii[i] * is.spin / 2);
  }
  return sum;
}

// A solid counts as much as a small jelly, or one that trembled would be lost among their nodes.
enum { NODES_IN_A_SOLID = 16 };

double rms_speed(const jg_world *world) {
  static float v[2 * MOST];
  int count = jg_world_velocities(world, v, 2 * MOST);
  double sum = 0;
  for (int k = 0; k < count; k++) sum += v[k] * v[k];
  jg_body bodies[MOST_BODIES];
  int body_count = jg_world_bodies(world, bodies, MOST_BODIES);
  for (int b = 0; b < body_count && body_count <= MOST_BODIES; b++) {
    if (bodies[b].count > 0) continue;
    jg_body_state is = state_of_body(world, bodies[b]);
    sum += NODES_IN_A_SOLID *
           (vec_dot(is.velocity, is.velocity) + is.inertia / is.mass * is.spin * is.spin);
    count += 2 * NODES_IN_A_SOLID;
  }
  return sqrt(2 * sum / count);
}

// ---- Everything solid, as one list of segments. A disc is a segment with no length. ----

typedef enum sort { DISC, CLOTH, ROPE, JELLY, SOLID, OBSTACLE } sort;

typedef struct segment {
  jg_vec a, b;
  int owner, first_node, second_node;
  sort sort;
} segment;

static segment segments[MOST];
static int segment_count;

// For each body, as bits, those that it is joined to and so passes through.
static uint64_t joined[MOST_BODIES];

static bool may_meet(const segment *s, const segment *t) {
  if (s->sort == OBSTACLE && t->sort == OBSTACLE) return false;
  if (s->owner == t->owner) return s->sort != SOLID;
  return s->owner >= MOST_BODIES || t->owner >= MOST_BODIES || !(joined[s->owner] >> t->owner & 1);
}

static uint64_t joined_to(const jg_world *world, const jg_body *bodies, int count, jg_body body) {
  uint64_t others = 0;
  jg_joint joints[MOST_BODIES];
  for (int j = jg_world_joints(world, joints, MOST_BODIES); j-- > 0;) {
    jg_joint_state is;
    assert_int_equal(jg_world_get_joint(world, joints[j], &is, NULL), JG_OK);
    if (is.broken || (is.a.generation != body.generation && is.b.generation != body.generation))
      continue;
    uint32_t other = is.a.generation ^ is.b.generation ^ body.generation;
    for (int b = 0; b < count; b++) others |= (uint64_t)(bodies[b].generation == other) << b;
  }
  return others;
}

static void add_ring(const jg_vec *points, int count, int owner, sort of) {
  for (int k = 0; k < count; k++) {
    segments[segment_count++] = (segment){points[k], points[(k + 1) % count], owner, -1, -1, of};
  }
}

static void add_body_rings(const jg_world *world, jg_body body, int owner) {
  static float xy[2 * MOST];
  static jg_vec points[MOST];
  for (int ring = 0, count; (count = jg_world_outline(world, body, ring, xy, 2 * MOST) / 2);
       ring++) {
    for (int k = 0; k < count; k++) points[k] = vec(xy[2 * k], xy[2 * k + 1]);
    add_ring(points, count, owner, body.count ? JELLY : SOLID);
  }
}

static void add_obstacle_ring(const jg_world *world, jg_obstacle obstacle, int owner) {
  static jg_vec points[JG_MAX_VERTICES];
  add_ring(points, jg_world_obstacle_points(world, obstacle, points, JG_MAX_VERTICES), owner,
           OBSTACLE);
}

static void list_segments(const jg_world *world) {
  static uint32_t ends[4 * MOST];
  static float radii[MOST];
  jg_body bodies[MOST_BODIES];
  jg_obstacle obstacles[MOST_BODIES];
  int owner = segment_count = 0;
  int end_count = jg_world_springs(world, ends, 4 * MOST);
  for (int count = jg_world_bodies(world, bodies, MOST_BODIES); owner < count; owner++) {
    jg_body body = bodies[owner];
    jg_body_kind kind = state_of_body(world, body).kind;
    add_body_rings(world, body, owner);
    joined[owner] = joined_to(world, bodies, count, body);
    for (int k = 0; kind != JG_JELLY && k < end_count; k += 2) {
      int a = (int)ends[k], b = (int)ends[k + 1];
      if (lesser(a, b) < body.first || greater(a, b) >= body.first + body.count) continue;
      segments[segment_count++] =
          (segment){place(world, a), place(world, b), owner, a, b, kind == JG_ROPE ? ROPE : CLOTH};
    }
  }
  for (int o = jg_world_obstacles(world, obstacles, MOST_BODIES); o-- > 0;) {
    add_obstacle_ring(world, obstacles[o], owner++);
  }
  for (int i = jg_world_radii(world, radii, MOST); i-- > 0;) {
    if (radii[i] > 0)
      segments[segment_count++] = (segment){place(world, i), place(world, i), owner++, i, i, DISC};
  }
}

// The parts of a solid may overlap.
static bool is_inside(const segment *first, const segment *end, jg_vec p) {
  int winding = 0;
  for (const segment *s = first; s < end; s++) {
    if ((s->a.y > p.y) == (s->b.y > p.y)) continue;
    if (p.x < s->a.x + (p.y - s->a.y) / (s->b.y - s->a.y) * (s->b.x - s->a.x))
      winding += s->b.y > s->a.y ? 1 : -1;
  }
  return first->sort == SOLID ? winding != 0 : winding % 2 != 0;
}

static double depth_in(const segment *first, const segment *end, jg_vec p) {
  double nearest = INFINITY;
  for (const segment *s = first; s < end; s++) {
    jg_vec foot = vec_move(s->a, vec_sub(s->b, s->a), segment_fraction(s->a, s->b, p));
    nearest = lesser(nearest, vec_length(vec_sub(p, foot)));
  }
  return is_inside(first, end, p) ? nearest : -nearest;
}

double depth_in_jelly(const jg_world *world, jg_body jelly, jg_vec point) {
  segment_count = 0;
  add_body_rings(world, jelly, 0);
  return depth_in(segments, segments + segment_count, point);
}

double depth_in_obstacle(const jg_world *world, jg_obstacle obstacle, jg_vec point) {
  segment_count = 0;
  add_obstacle_ring(world, obstacle, 0);
  return depth_in(segments, segments + segment_count, point);
}

double deepest_intrusion(const jg_world *world) {
  list_segments(world);
  double deepest = 0;
  const segment *last = segments + segment_count;
  for (const segment *first = segments, *end = first; first < last; first = end) {
    jg_box box = box_around(first->a);
    for (; end < last && end->owner == first->owner; end++) box = box_including(box, end->a);
    for (const segment *s = segments; first->sort >= JELLY && s < last; s++) {
      if (s->owner == first->owner || !may_meet(s, first)) continue;
      for (int k = 0; k < (s->sort == ROPE || s->sort == CLOTH ? 2 : 1); k++) {
        jg_vec p = k ? s->b : s->a;
        if (!boxes_meet(box, box_around(p)) || !is_inside(first, end, p)) continue;
        deepest = greater(deepest, depth_in(first, end, p));
      }
    }
  }
  return deepest;
}

// How far the nearer end of `t` lies from the line of `s`, if its ends are on either side; else 0.
static double straddle(const segment *s, const segment *t) {
  double a = jg_signed_area(s->a, s->b, t->a), b = jg_signed_area(s->a, s->b, t->b);
  return a * b < 0 ? 2 * lesser(fabs(a), fabs(b)) / vec_length(vec_sub(s->b, s->a)) : 0;
}

int count_crossings(const jg_world *world) {
  list_segments(world);
  int count = 0;
  for (const segment *s = segments; s < segments + segment_count; s++) {
    for (const segment *t = segments; t < s; t++) {
      if ((s->sort == CLOTH && t->sort == CLOTH) || !may_meet(s, t)) continue;
      double allowed = s->sort == ROPE || t->sort == ROPE ? 0 : TOUCHING_DEPTH;
      count += straddle(s, t) > allowed && straddle(t, s) > allowed;
    }
  }
  return count;
}
