// Jellies touch things along the edges of their outlines. Each contact is between one jelly and
// one point: a node of another jelly, a disc, or the corner of an obstacle.
#ifndef JG_OUTLINES_H
#define JG_OUTLINES_H

#include "bodies/mesh.h"
#include "contacts/contacts.h"

typedef struct jg_edge_contact {
  int mesh;
  int edge;      // the nearest so far; edge k runs from outline node k to k + 1
  int particle;  // the point, or -1 for a corner
  int corner;    // its index
  jg_vec facing; // the outward normal of the point's own body; zero for a disc
} jg_edge_contact;

// How a point stands to one edge.
typedef struct jg_nearness {
  int edge, a, b;
  bool behind;     // on the inner side of the edge's line
  double along;    // 0 at a, 1 at b
  double distance; // never negative
  double rank;     // the distance, or more if the edge turns its back on the point
} jg_nearness;

// ---- edges.c ----

jg_nearness jg_near_edge(const jg_contact_context *context, const jg_mesh *mesh, int edge,
                         jg_vec point, jg_vec facing);

// The distance, negative if the point is inside. `normal` is the way out.
double jg_edge_gap(const jg_contact_context *context, const jg_mesh *mesh, jg_nearness near,
                   jg_vec point, jg_vec *normal);

// In each substep.
void jg_press_edges(const jg_contact_context *context);

// ---- outlines.c ----

// At the start of each tick: lists the points that may touch a jelly during it.
void jg_find_edge_contacts(const jg_contact_context *context);

#endif
