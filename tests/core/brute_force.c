#include "brute_force.h"

#include "bodies/threads.h"
#include "geometry/region.h"
#include "world/things.h"

int list_things(const jg_world *world, jg_thing things[MOST_LISTED]) {
  const jg_simulation *simulation = &world->simulation;
  int count = 0;
  for (int i = 0; i < simulation->particles.count; i++) {
    if (simulation->particles.role[i] == JG_LOOSE && !is_anchor(&simulation->particles, i))
      things[count++] = (jg_thing){JG_THING_PARTICLE, i};
  }
  jg_body bodies[MOST_LISTED];
  for (int k = 0, n = jg_world_bodies(world, bodies, MOST_LISTED); k < n; k++)
    things[count++] = (jg_thing){JG_THING_BODY, .body = bodies[k]};
  jg_obstacle obstacles[MOST_LISTED];
  for (int k = 0, n = jg_world_obstacles(world, obstacles, MOST_LISTED); k < n; k++)
    things[count++] = (jg_thing){JG_THING_OBSTACLE, .obstacle = obstacles[k]};
  if (simulation->options.has_bounds) things[count++] = (jg_thing){JG_THING_WALL};
  return count;
}

bool is_same_thing(jg_thing a, jg_thing b) {
  return a.kind == b.kind && a.index == b.index && a.body.first == b.body.first &&
         a.body.count == b.body.count && a.body.generation == b.body.generation &&
         a.obstacle.generation == b.obstacle.generation;
}

typedef struct survey {
  jg_vec from, to;
  jg_polygon polygon;
  double gap;
  bool has_point;
} survey;

static double to_segment(jg_vec point, jg_vec a, jg_vec b) {
  return vec_length(vec_sub(point, vec_move(a, vec_sub(b, a), segment_fraction(a, b, point))));
}

static void add_link(survey *s, jg_vec a, jg_vec b, double radius) {
  bool cross = jg_signed_area(s->from, s->to, a) * jg_signed_area(s->from, s->to, b) < 0 &&
               jg_signed_area(a, b, s->from) * jg_signed_area(a, b, s->to) < 0;
  double apart = lesser(lesser(to_segment(a, s->from, s->to), to_segment(b, s->from, s->to)),
                        lesser(to_segment(s->from, a, b), to_segment(s->to, a, b)));
  s->gap = lesser(s->gap, cross ? 0 : greater(apart - radius, 0));
  s->has_point |= jg_ring_winding(s->polygon, a) != 0;
}

// Returns its winding round the segment's start.
static int add_edge(survey *s, jg_vec a, jg_vec b) {
  add_link(s, a, b, 0);
  return jg_edge_winding(a, b, s->from);
}

static void add_region(survey *s, const jg_vec *points, int count, bool is_hollow) {
  int winding = 0;
  for (int k = 0; k < count; k++) winding += add_edge(s, points[k], points[(k + 1) % count]);
  if ((winding != 0) != is_hollow) s->gap = 0;
}

static void add_solid(survey *s, const jg_solid *solid) {
  const jg_corner *corners = solid->shape->corners;
  for (int n = 0; n < solid->shape->part_count; n++) {
    jg_shape_part part = parts_of(solid->shape)[n];
    jg_vec centre = place_on_solid(solid, part.centre);
    if (part.radius > 0) {
      double nearest = to_segment(centre, s->from, s->to);
      double furthest =
          greater(vec_length(vec_sub(s->from, centre)), vec_length(vec_sub(s->to, centre)));
      s->gap = lesser(s->gap, greater(greater(nearest - part.radius, part.bore - furthest), 0));
      s->has_point |= jg_ring_winding(s->polygon, vec_add(centre, vec(part.radius, 0))) != 0;
      continue;
    }
    int winding = 0;
    for (int k = part.first; k < part.end; k++) {
      winding += add_edge(s, place_on_solid(solid, corners[k].place),
                          place_on_solid(solid, corners[corners[k].after].place));
    }
    if (winding) s->gap = 0;
  }
}

static void add_mesh(survey *s, const jg_world *world, const jg_mesh *mesh) {
  const jg_simulation *simulation = &world->simulation;
  if (is_jelly(mesh)) {
    int winding = 0;
    for (int k = 0, first = 0; k < mesh->shape.point_count; k++) {
      int next = mesh->shape.points[k].ends_ring ? first : k + 1;
      winding += add_edge(s, jg_value_on_outline(mesh, simulation->particles.position, k),
                          jg_value_on_outline(mesh, simulation->particles.position, next));
      if (next == first) first = k + 1;
    }
    if (winding) s->gap = 0;
    return;
  }
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++)
    add_link(s, place(world, i), place(world, i), mesh->rope.radius);
  for (int k = 0; k < mesh->spring_count; k++) {
    const jg_spring *it = &simulation->springs.list[mesh->first_spring + k];
    if (is_whole(it)) add_link(s, place(world, it->a), place(world, it->b), mesh->rope.radius);
  }
  for (int k = 0; k < jg_triangle_count(mesh); k++) {
    jg_triangle t = jg_mesh_triangle(mesh, k);
    if (jg_is_triangle_whole(mesh, &simulation->springs, t))
      add_region(s, (jg_vec[]){place(world, t.a), place(world, t.b), place(world, t.c)}, 3, false);
  }
}

static survey take(const jg_world *world, jg_thing thing, survey s) {
  const jg_simulation *simulation = &world->simulation;
  if (thing.kind == JG_THING_PARTICLE) {
    jg_vec at = place(world, thing.index);
    add_link(&s, at, at, simulation->particles.radius[thing.index]);
  } else if (thing.kind == JG_THING_OBSTACLE) {
    jg_vec points[64];
    add_region(&s, points, jg_world_obstacle_points(world, thing.obstacle, points, 64), false);
  } else if (thing.kind == JG_THING_WALL) {
    jg_box b = simulation->options.bounds;
    add_region(&s,
               (jg_vec[]){{b.xmin, b.ymin}, {b.xmax, b.ymin}, {b.xmax, b.ymax}, {b.xmin, b.ymax}},
               4, true);
  } else if (thing.body.count == 0) {
    add_solid(&s, find_solid(&simulation->solids, thing.body));
  } else {
    add_mesh(&s, world, jg_find_body(simulation, thing.body));
  }
  return s;
}

double gap_to_thing(const jg_world *world, jg_thing thing, jg_vec from, jg_vec to) {
  return take(world, thing, (survey){from, to, .gap = INFINITY}).gap;
}

bool has_point_in(const jg_world *world, jg_thing thing, jg_polygon polygon) {
  return take(world, thing, (survey){.polygon = polygon}).has_point;
}
