// Everything that can touch, as points with a radius and edges between them. Contacts see only
// this, so they need not know a rope from a jelly. It is made afresh after the world has changed.
//
// Points are numbered in three runs: the particles; the vertices of outlines, each of which rides
// on the particles of its cell; and the corners of obstacles, with one last point for the walls.
#ifndef JG_SURFACE_H
#define JG_SURFACE_H

#include "bodies/bodies.h"
#include "contacts/obstacles.h"

enum { JG_NONE = -1, JG_WALLS = 4 };

// Scenery is the walls and the obstacles.
typedef enum jg_solidity { JG_MEETS_NOTHING, JG_MEETS_SCENERY, JG_MEETS_ALL } jg_solidity;

typedef struct jg_point {
  float radius;
  float size;         // a disc's radius, half a body's cell or link; 0 for a mere point
  float skin;         // how far it keeps from others if neither has a radius, to know its side
  float inverse_mass; // to a push on the point itself
  int shape;          // that it belongs to, or JG_NONE
  int edge;           // that starts here, or JG_NONE
  int group;
  uint32_t key;     // names it even when the points are numbered afresh
  uint8_t solidity; // a jg_solidity
  bool placed;      // it was put where it is, and did not travel there
  bool carries_vertex;
} jg_point;

typedef struct jg_vertex {
  int node[4];
  float weight[4];
  float yield[4]; // each node's weight over its mass
} jg_vertex;

// A closed shape has its inside on the left, so its edges are solid from the right alone.
typedef struct jg_edge {
  int a, b;
  int before;     // the point before a, or JG_NONE at a loose end
  bool ends_line; // no edge goes on from b
  float coupling; // how far b moves for a push on a, since they may ride on the same particles
  uint32_t key;
} jg_edge;

typedef enum jg_shape_type {
  JG_LINE,
  JG_NET,
  JG_SOFT_RING,
  JG_RIGID_RING,
  JG_BOUNDS
} jg_shape_type;

// The bodies in their order, then the obstacles, then the walls.
typedef struct jg_surface_shape {
  jg_shape_type type; // a rope, a cloth, a jelly, an obstacle or the walls
  int first_edge, edge_count;
  uint32_t generation;
  bool self_contact;
  bool placed;  // some of its points were
  bool parting; // see overlaps.c
  bool passing; // for a moment it meets only scenery, to get out of a knot
} jg_surface_shape;

typedef struct jg_surface {
  int first_vertex, first_corner, point_count;
  int edge_count, shape_count, first_obstacle;
  int disc_count;
  int body_edge_count; // at most; adding raises it at once, so that room can be reserved
  float least_radius;  // of a disc
  bool rolling;        // whether any disc does
  bool any_loose;      // whether any particle is in no body
  jg_point *points;
  jg_vertex *vertices; // from point `first_vertex` on
  jg_edge *edges;      // the last four are the walls: bottom, right, top and left
  jg_surface_shape *shapes;
} jg_surface;

static inline int group_of(const jg_mesh *mesh) {
  return is_jelly(mesh)          ? mesh->jelly.group
         : mesh->kind == JG_ROPE ? mesh->rope.group
                                 : mesh->cloth.group;
}

static inline bool is_closed(const jg_surface_shape *shape) { return shape->type >= JG_SOFT_RING; }

static inline bool is_disc(const jg_point *point) {
  return point->shape == JG_NONE && point->radius > 0;
}

static inline bool is_vertex(const jg_surface *surface, int point) {
  return point >= surface->first_vertex && point < surface->first_corner;
}

static inline int first_wall(const jg_surface *surface) { return surface->edge_count - JG_WALLS; }

static inline int shape_of_edge(const jg_surface *surface, int edge) {
  return surface->points[surface->edges[edge].a].shape;
}

// The particles that a particle or a vertex rides on.
jg_vertex jg_nodes_under(const jg_surface *surface, int point);

// The most edges that a body can have.
int jg_count_edges(const jg_mesh *mesh);

// Counts the discs and the bodies' edges, which decide how much room contacts get.
void jg_count_surface(jg_surface *surface, const jg_particles *particles, const jg_bodies *bodies);

void jg_build_surface(jg_surface *surface, const jg_particles *particles, const jg_springs *springs,
                      const jg_bodies *bodies, const jg_obstacles *obstacles);

#endif
