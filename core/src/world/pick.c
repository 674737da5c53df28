// Finding the thing that is nearest to a point.
#include "bodies/threads.h"
#include "geometry/region.h"
#include "world/liquid_calls.h"
#include "world/solid_calls.h"

void jg_offer(jg_search *s, double distance, jg_thing thing) {
  if (distance > s->distance) return;
  s->distance = greater(distance, 0);
  s->nearest = thing;
}

static double distance_to_segment(jg_vec from, jg_vec to, jg_vec point) {
  jg_vec foot = vec_move(from, vec_sub(to, from), segment_fraction(from, to, point));
  return vec_length(vec_sub(point, foot));
}

static double distance_to_spring(const jg_simulation *simulation, int s, jg_vec point) {
  const jg_spring *spring = &simulation->springs.list[s];
  if (!is_whole(spring)) return INFINITY;
  return distance_to_segment(position_of(&simulation->particles, spring->a),
                             position_of(&simulation->particles, spring->b), point);
}

void jg_add_edge(jg_boundary *b, jg_vec from, jg_vec to, jg_vec point) {
  b->distance = lesser(b->distance, distance_to_segment(from, to, point));
  b->winding += jg_edge_winding(from, to, point);
}

static double distance_to_polygon(const jg_vec *corners, int count, jg_vec point) {
  jg_boundary b = {INFINITY, 0};
  for (int k = 0; k < count; k++) jg_add_edge(&b, corners[k], corners[(k + 1) % count], point);
  return b.winding ? 0 : b.distance;
}

static double distance_to_jelly(const jg_particles *particles, const jg_mesh *mesh, jg_vec point) {
  jg_boundary b = {INFINITY, 0};
  for (int k = 0, ring_start = 0; k < mesh->shape.point_count; k++) {
    bool closes = mesh->shape.points[k].ends_ring;
    jg_add_edge(&b, jg_value_on_outline(mesh, particles->position, k),
                jg_value_on_outline(mesh, particles->position, closes ? ring_start : k + 1), point);
    if (closes) ring_start = k + 1;
  }
  return b.winding ? 0 : b.distance;
}

// A rope or a cloth is its nodes, its whole springs and its whole triangles.
static double distance_to_threads(const jg_simulation *simulation, const jg_mesh *mesh,
                                  jg_vec point) {
  const jg_particles *particles = &simulation->particles;
  double least = INFINITY;
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    least = lesser(least, vec_length(vec_sub(position_of(particles, i), point)));
  }
  for (int k = 0; k < mesh->spring_count; k++) {
    least = lesser(least, distance_to_spring(simulation, mesh->first_spring + k, point));
  }
  for (int k = 0; k < jg_triangle_count(mesh); k++) {
    jg_triangle t = jg_mesh_triangle(mesh, k);
    if (!jg_is_triangle_whole(mesh, &simulation->springs, t)) continue;
    jg_vec corners[] = {position_of(particles, t.a), position_of(particles, t.b),
                        position_of(particles, t.c)};
    least = lesser(least, distance_to_polygon(corners, 3, point));
  }
  return least - mesh->rope.radius;
}

double jg_distance_to_mesh(const jg_simulation *simulation, const jg_mesh *mesh, jg_vec point) {
  return is_jelly(mesh) ? distance_to_jelly(&simulation->particles, mesh, point)
                        : distance_to_threads(simulation, mesh, point);
}

static void search_all(jg_search *s, const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  for (int o = 0; o < simulation->obstacles.count; o++) {
    jg_vec corners[JG_MAX_VERTICES];
    const jg_rigid_polygon *it = &simulation->obstacles.list[o];
    int count = jg_read_corners(simulation, it, corners, JG_MAX_VERTICES);
    jg_offer(s, distance_to_polygon(corners, count, s->point),
             (jg_thing){JG_THING_OBSTACLE, .obstacle = {it->generation}});
  }
  EACH_BODY (mesh, &simulation->bodies) {
    jg_offer(s, jg_distance_to_mesh(simulation, mesh, s->point),
             (jg_thing){JG_THING_BODY, .body = jg_handle_of(mesh)});
  }
  if (runs_solids(simulation)) simulation->solid_calls->pick(simulation, s);
  for (int k = 0; k < simulation->springs.count; k++) {
    if (simulation->springs.list[k].owner != JG_OF_USER) continue;
    jg_offer(s, distance_to_spring(simulation, k, s->point), (jg_thing){JG_THING_SPRING, k});
  }
  for (int i = 0; i < particles->count; i++) {
    if (particles->role[i] != JG_LOOSE) continue;
    jg_offer(s, vec_length(vec_sub(position_of(particles, i), s->point)) - particles->radius[i],
             (jg_thing){JG_THING_PARTICLE, i});
  }
}

jg_thing jg_pick(const jg_simulation *simulation, jg_vec point, double *reach) {
  jg_search s = {point, *reach};
  search_all(&s, simulation);
  if (runs_liquids(simulation)) simulation->liquid_calls->pick(simulation, &s);
  *reach = s.distance;
  return s.nearest;
}
