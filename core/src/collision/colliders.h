// Turns every thing into a collider, so that the rest need not know a rope from a jelly.
#ifndef JG_COLLIDERS_H
#define JG_COLLIDERS_H

#include "collision/state.h"

// What colliders are made from.
typedef struct jg_things {
  const jg_particles *particles;
  const jg_springs *springs;
  const jg_bodies *bodies;
  const jg_obstacles *obstacles;
  const jg_world_def *options;
  const jg_solids *solids;
} jg_things;

// Each returns the new collider, which has no box and no pairs yet.
int jg_add_collider(jg_contacts *contacts, const jg_things *things, jg_collider it);
int jg_add_particle_collider(jg_contacts *contacts, const jg_things *things, int particle);
int jg_add_obstacle_collider(jg_contacts *contacts, const jg_things *things, int obstacle);

// It must have no pairs left.
void jg_remove_collider(jg_contacts *contacts, int collider);

// Gives a body's collider the size of its cells. Returns whether that has changed.
bool jg_size_collider(jg_collider *it, const jg_mesh *mesh);

// Makes its vertices again: after a thread has broken, a jelly is scaled, or the walls have moved.
void jg_shape_collider(jg_contacts *contacts, const jg_things *things, int collider);

static inline jg_vertex *vertices_of(const jg_contacts *contacts, const jg_collider *it) {
  return contacts->vertices + it->first_vertex;
}

// from + t · step, for t from 0 to 1 through the substep.
typedef struct jg_motion {
  jg_vec from, step;
} jg_motion;

JG_INLINE jg_vec motion_at(jg_motion motion, double t) {
  return vec_move(motion.from, motion.step, t);
}

JG_INLINE jg_motion motion_between(jg_motion a, jg_motion b) {
  return (jg_motion){vec_sub(b.from, a.from), vec_sub(b.step, a.step)};
}

// Of a point, as its rows stand now. Scenery must have been located.
jg_motion jg_motion_of(const jg_contact_step *step, const jg_collider *it, int point);

// From a solid's centre to one of its vertices, as this substep began.
JG_INLINE jg_vec arm_of_solid(const jg_contact_step *step, const jg_collider *it, int point) {
  const float *rotor = step->contacts->rows[row_of_solid(step->contacts, it->first) + 1].part;
  return vec_rotate(step->solids->list[it->first].shape->corners[point].place,
                    vec(rotor[JG_COS], rotor[JG_SIN]));
}

// Between ticks, and not of a solid.
jg_vec jg_position_of_point(const jg_contacts *contacts, const jg_particles *particles,
                            const jg_collider *it, int point);

// ---- The tree of boxes round a collider's edges ----

// A branch holds a range of vertices, and its two halves are branches 2 node + 1 and 2 node + 2.
typedef struct jg_branch {
  int node, first, end;
} jg_branch;

enum { JG_LEAF = 4 }; // vertices, at most

static inline jg_branch root_of(const jg_collider *it) {
  return (jg_branch){0, 0, it->vertex_count};
}
static inline bool is_leaf(jg_branch branch) { return branch.end - branch.first <= JG_LEAF; }

static inline jg_branch half_of(jg_branch branch, int which) {
  int middle = (branch.first + branch.end) / 2;
  return (jg_branch){2 * branch.node + 1 + which, which ? middle : branch.first,
                     which ? branch.end : middle};
}

// Brings the vertices' places and the tree up to date, for the start of this substep.
void jg_locate(const jg_contact_step *step, jg_collider *it);

// At an open end, it is only the vertex.
static inline jg_box box_of_edge(const jg_vertex *vertices, int k) {
  jg_box box = box_around(vertices[k].place);
  return vertices[k].after == JG_NONE ? box : box_including(box, vertices[vertices[k].after].place);
}

// Calls `visit` for each edge of a located collider that may meet a box.
typedef void jg_edge_visitor(void *context, int edge);
void jg_visit_edges(const jg_contacts *contacts, const jg_collider *it, jg_box box,
                    jg_edge_visitor *visit, void *context);

// Of a closed collider that has been located: 1 inside it, 0 outside, and -1 in a part that is
// inside out.
int jg_winding_round(const jg_contacts *contacts, const jg_collider *it, jg_vec point);

#endif
