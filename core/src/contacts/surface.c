#include "contacts/surface.h"

#include <stddef.h>

static const double SKIN = 0.005;           // of a cell or a link
static const double OBSTACLE_SKIN = 0.0005; // of its thickness
static const double CLOTH_RADIUS = 0.1;     // of its spacing

// Keys with the top bit set are no particle's index.
static uint32_t key_of(uint32_t generation, int number) {
  return (generation * 0x9E3779B1U + (uint32_t)number) | 0x80000000U;
}

jg_vertex jg_nodes_under(const jg_surface *surface, int point) {
  if (is_vertex(surface, point)) return surface->vertices[point - surface->first_vertex];
  return (jg_vertex){{point, point, point, point}, {1}};
}

static float coupling(const jg_surface *surface, int a, int b) {
  jg_vertex under_a = jg_nodes_under(surface, a), under_b = jg_nodes_under(surface, b);
  float sum = 0;
  for (int k = 0; k < 16; k++) {
    int node = under_a.node[k / 4];
    if (node != under_b.node[k % 4]) continue;
    sum += under_a.weight[k / 4] * under_b.weight[k % 4] * surface->points[node].inverse_mass;
  }
  return sum;
}

int jg_count_edges(const jg_mesh *mesh) {
  if (is_jelly(mesh)) return mesh->shape.point_count;
  if (mesh->kind == JG_CLOTH && !mesh->cloth.solid) return 0;
  return 2 * jg_node_count(mesh) - mesh->columns - mesh->rows;
}

void jg_count_surface(jg_surface *surface, const jg_particles *particles, const jg_bodies *bodies) {
  surface->disc_count = surface->body_edge_count = 0;
  for (int i = 0; i < particles->count; i++) surface->disc_count += particles->radius[i] > 0;
  for (int m = 0; m < bodies->count; m++) {
    surface->body_edge_count += jg_count_edges(&bodies->meshes[m]);
  }
}

// ---- Shapes and edges ----

static int add_shape(jg_surface *surface, jg_shape_type type, uint32_t generation) {
  surface->shapes[surface->shape_count] =
      (jg_surface_shape){type, surface->edge_count, 0, generation};
  return surface->shape_count++;
}

// To the latest shape. It starts as a line on its own.
static jg_edge *add_edge(jg_surface *surface, int a, int b, int number) {
  jg_surface_shape *shape = &surface->shapes[surface->shape_count - 1];
  if (shape->type != JG_NET && shape->type != JG_BOUNDS)
    surface->points[a].edge = surface->edge_count;
  shape->edge_count++;
  surface->edges[surface->edge_count] =
      (jg_edge){a, b, JG_NONE, true, 0, key_of(shape->generation, number)};
  return &surface->edges[surface->edge_count++];
}

static void join(const jg_surface *surface, jg_edge *edge, jg_edge *next) {
  edge->b = next->a;
  edge->ends_line = false;
  edge->coupling = coupling(surface, edge->a, edge->b);
  next->before = edge->a;
}

// Joins the edges from `first` on, each to the next and the last to the first.
static void close_ring(const jg_surface *surface, int first) {
  for (int e = first; e < surface->edge_count; e++) {
    join(surface, &surface->edges[e], &surface->edges[e + 1 < surface->edge_count ? e + 1 : first]);
  }
}

// ---- Bodies ----

static void add_threads(jg_surface *surface, const jg_springs *springs, const jg_mesh *mesh) {
  bool is_rope = mesh->kind == JG_ROPE;
  if (!is_rope && !mesh->cloth.solid) return;
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    jg_point *point = &surface->points[i];
    point->radius = (float)(is_rope ? mesh->rope.radius : CLOTH_RADIUS * mesh->cloth.spacing);
    point->solidity = JG_MEETS_ALL;
  }
  jg_edge *last = NULL;
  for (int s = 0; s < mesh->spring_count; s++) {
    const jg_spring *spring = &springs->list[mesh->first_spring + s];
    jg_edge *edge = is_whole(spring) ? add_edge(surface, spring->a, spring->b, s) : NULL;
    if (is_rope && last && edge) join(surface, last, edge);
    last = edge;
  }
}

// A point of an outline that lies on a node is that particle.
static int add_outline_point(jg_surface *surface, const jg_mesh *mesh, int number) {
  jg_outline_point at = mesh->shape.points[number];
  jg_vertex vertex;
  for (int k = 0; k < 4; k++) {
    vertex.node[k] = mesh->first + mesh->shape.cells[at.cell].nodes[k];
    vertex.weight[k] = (float)jg_corner_weight(at.u, at.v, k);
    vertex.yield[k] = vertex.weight[k] * surface->points[vertex.node[k]].inverse_mass;
    if (vertex.weight[k] == 1 && surface->points[vertex.node[k]].edge == JG_NONE)
      return vertex.node[k];
  }
  int point = surface->point_count++;
  surface->first_corner = surface->point_count;
  surface->vertices[point - surface->first_vertex] = vertex;
  surface->points[point] = surface->points[vertex.node[0]];
  surface->points[point].key = key_of(mesh->generation, number);
  surface->points[point].inverse_mass = coupling(surface, point, point);
  for (int k = 0; k < 4; k++) surface->points[vertex.node[k]].carries_vertex = true;
  return point;
}

static void add_outline(jg_surface *surface, const jg_mesh *mesh) {
  for (int k = 0, ring = surface->edge_count; k < mesh->shape.point_count; k++) {
    int point = add_outline_point(surface, mesh, k);
    surface->points[point].solidity = JG_MEETS_ALL;
    add_edge(surface, point, point, k);
    if (!mesh->shape.points[k].ends_ring) continue;
    close_ring(surface, ring);
    ring = surface->edge_count;
  }
}

static void add_body(jg_surface *surface, const jg_springs *springs, const jg_mesh *mesh) {
  static const jg_shape_type TYPES[] = {
      [JG_JELLY] = JG_SOFT_RING, [JG_ROPE] = JG_LINE, [JG_CLOTH] = JG_NET};
  int shape = add_shape(surface, TYPES[mesh->kind], mesh->generation);
  surface->shapes[shape].parting = mesh->parting;
  double cell = mesh->kind == JG_ROPE ? 0 : jg_shortest_side(mesh);
  for (int s = 0; mesh->kind == JG_ROPE && s < mesh->spring_count; s++) {
    cell += (double)springs->list[mesh->first_spring + s].rest / mesh->spring_count;
  }
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    jg_point *point = &surface->points[i];
    point->shape = shape;
    point->group = group_of(mesh);
    point->size = (float)(cell / 2);
    point->skin = (float)(SKIN * cell);
  }
  if (is_jelly(mesh)) {
    add_outline(surface, mesh);
  } else {
    add_threads(surface, springs, mesh);
  }
}

// ---- The rest ----

static void add_particles(jg_surface *surface, const jg_particles *particles) {
  surface->least_radius = INFINITY;
  surface->any_loose = false;
  for (int i = 0; i < surface->first_vertex; i++) {
    jg_point *point = &surface->points[i];
    *point = (jg_point){.shape = JG_NONE, .edge = JG_NONE, .key = (uint32_t)i};
    if (i >= particles->count || is_removed(particles, i)) continue;
    point->radius = point->size = particles->radius[i];
    point->inverse_mass = particles->inverse_mass[i];
    point->group = particles->group[i];
    if (particles->role[i] != JG_GHOST_NODE) point->solidity = JG_MEETS_SCENERY;
    surface->any_loose |= particles->role[i] == JG_LOOSE;
    if (point->radius == 0) continue;
    point->solidity = JG_MEETS_ALL;
    surface->least_radius = (float)lesser(surface->least_radius, point->radius);
  }
}

static void add_obstacle(jg_surface *surface, const jg_rigid_polygon *obstacle) {
  int shape = add_shape(surface, JG_RIGID_RING, obstacle->generation);
  surface->shapes[shape].placed = obstacle->placed;
  for (int k = 0; k < obstacle->count; k++) {
    int point = surface->point_count++;
    surface->points[point] = (jg_point){.skin = (float)(OBSTACLE_SKIN * obstacle->thickness),
                                        .shape = shape,
                                        .key = key_of(obstacle->generation, k),
                                        .solidity = JG_MEETS_ALL};
    add_edge(surface, point, point, k);
  }
  close_ring(surface, surface->shapes[shape].first_edge);
}

static void add_walls(jg_surface *surface) {
  int point = surface->point_count++;
  surface->points[point] = (jg_point){.shape = add_shape(surface, JG_BOUNDS, 0), .edge = JG_NONE};
  for (int wall = 0; wall < JG_WALLS; wall++) add_edge(surface, point, point, wall);
}

void jg_build_surface(jg_surface *surface, const jg_particles *particles, const jg_springs *springs,
                      const jg_bodies *bodies, const jg_obstacles *obstacles) {
  // Kernels work on whole batches of particles.
  surface->first_vertex = (particles->count + JG_BATCH - 1) / JG_BATCH * JG_BATCH;
  surface->first_corner = surface->point_count = surface->first_vertex;
  surface->edge_count = surface->shape_count = 0;
  surface->rolling = particles->any_rolls;
  add_particles(surface, particles);
  for (int m = 0; m < bodies->count; m++) add_body(surface, springs, &bodies->meshes[m]);
  surface->first_obstacle = surface->shape_count;
  for (int o = 0; o < obstacles->count; o++) add_obstacle(surface, &obstacles->list[o]);
  add_walls(surface);
}
