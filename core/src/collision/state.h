// What is known of things that touch, or nearly. This layer finds them, and contacts/ parts them.
//
//   obstacles.c    rigid polygons, and their poses
//   colliders.c    turns every thing into points and edges
//   surfaces.h     their friction and restitution
//   broad_phase.c  pairs the colliders that are near
//   nearest.c      where and when a point meets an edge
//   one_way.c      whether a one-way obstacle lets it through
//   manifold.c     keeps each pair's contacts
#ifndef JG_COLLISION_STATE_H
#define JG_COLLISION_STATE_H

#include "bodies/bodies.h"
#include "collision/hits.h"
#include "collision/obstacles.h"
#include "storage/solids.h"
#include "storage/spatial_hash.h"

enum { JG_NONE = -1 };

// An overlap of this share of the distance to keep is left alone, so that what rests lies still.
#define JG_SLOP 0.004F

// ---- Colliders: a loose particle, a body, a pool, an obstacle or the walls ----

// From JG_SOFT_RING on they are closed, and from JG_RIGID_RING on they are scenery.
typedef enum jg_collider_type {
  JG_NO_COLLIDER,
  JG_MERE_POINTS, // a particle with no radius, or a plain cloth: it meets only scenery
  JG_DISC,
  JG_THREADS, // a rope or a solid cloth
  JG_POOL,    // of drops, which meet things in their own way (liquids/state.h)
  JG_SOFT_RING,
  JG_SOLID_RING,
  JG_RIGID_RING,
  JG_WALLS,
} jg_collider_type;

// The walls are collider 0, so elsewhere 0 can stand for none.
typedef struct jg_collider {
  uint8_t type; // a jg_collider_type
  bool loose;
  bool fixed; // nothing can move it, so it joins no islands: scenery, or what is pinned and still
  bool self_contact; // for now: a jelly that is being untangled has to pass through itself,
  bool passing;      // and at worst through all but scenery
  bool folds;        // its outline may be inside out
  bool anchored;     // it rides on a solid, and meets nothing
  bool one_way;      // an obstacle that stops only what comes from one side
  bool awake, watched, refitted;
  bool has_restitution; // of its own
  float friction, restitution;
  int first, count; // of its particles; or `first` is the index of its obstacle, solid or pool
  int first_vertex, vertex_count;
  int group;
  uint32_t generation;
  float radius;
  float size;      // a disc's diameter, a body's cell or link, or a solid's thickness
  float skin;      // how far it keeps from others if neither has a radius
  int first_link;  // to its pairs; if it is vacant, the next vacant collider
  uint32_t seen;   // by that search of the broad phase
  float leeway[4]; // of a body: its box less the one round its nodes, at the start of the tick

  // Each of these is a reading of the contacts' clock.
  int64_t cohort;  // its cohort began a tick
  int64_t located; // its vertices were
  int64_t stirred; // a contact of its changed,
  int64_t jolted;  // or changed so much that its other contacts must be solved again

  // In this substep every point of it moves by `step`, give or take `spread`.
  float step_x, step_y, spread;
  float pushed_out; // the furthest that any has been since it was last tracked
} jg_collider;

// A corner of an outline or a node of a thread, with the edge that starts there. The vertices of
// one curve are numbered in a row. A closed curve has its inside on the left.
typedef struct jg_vertex {
  int nodes[4], node_count; // the particles that it rides on; what is rigid has none
  float weights[4];
  int before, after;          // or JG_NONE at an open end
  int curve_first, curve_end; // of the vertices
  float arc, length;          // at rest: the way along its curve, and of its edge
  bool repeats;               // a node that is a vertex of another thread too
  int first_contact;          // scratch for listing
  float seepage[2];           // on its edge (liquids/seepage.c)
  jg_vec place, step;         // when it was last located; only scenery has a step
  jg_box tree;                // a node of the collider's tree of boxes (colliders.h)
} jg_vertex;

// ---- Pairs: two colliders that are near, or one that may touch itself ----

// Forces are in newtons, so that they outlast a change of substep.
typedef struct jg_disc_pair {
  float force[2], mean[2]; // on the second disc; up to date unless it has a lane
  int lane;                // its place in the batches, counting from 1, or 0
} jg_disc_pair;

// The odometer is a bound on how far the two have moved against each other since their contacts
// were listed. Each contact, and the list itself, is good up to some reading of it.
typedef struct jg_manifold {
  int first, count; // of its contacts
  float odometer, listed_until, refresh_at, examine_at;
  float force[2];    // on the second: its bounces in this tick so far, and then the whole mean
  uint16_t landing;  // of a jelly that is to bounce, counting from 1, or 0
  bool through;      // a jelly is part of the way through a one-way obstacle
  bool fresh;        // they have just met, so one may be inside the other
  bool placed;       // and one was put where it is, rather than travelled there
  bool tangled;      // their edges may cross, or one be inside the other
  bool made_crossed; // two threads that have been crossed since they were put there
} jg_manifold;

typedef enum jg_pair_kind {
  JG_OF_EDGES,
  JG_OF_DISCS,
  JG_OF_SOLIDS, // a solid, and a solid, a disc or scenery: its contacts are in solids/state.h
  JG_OF_POOL,   // a pool, and anything else
  JG_TIED, // by a joint or as an anchor: they share an island however far apart, and never meet
} jg_pair_kind;

// In `touched`. A pair that is meeting pressed only as the last tick ended, and its hit is to come.
enum { JG_EVERY_SIDE = 15, JG_MEETING };

// A link to end k of pair p is 2 p + k. Pair 0 stands for none.
typedef struct jg_collider_pair {
  int colliders[2]; // scenery is second
  jg_links links[2];
  int next;        // in its cohort, or among the vacant
  uint8_t kind;    // a jg_pair_kind
  uint8_t touched; // since their last hit, and they have not parted: a bit for each wall, or one
  float early;     // the impulse that it had by then, if it is meeting
  union {
    jg_disc_pair discs;
    jg_manifold edges;
  };
} jg_collider_pair;

// ---- Contacts: a point of one collider, near an edge of the other ----

// Points are a collider's vertices, and then its particles.
typedef struct jg_contact {
  int pair, point, edge;
  int next;                // of the same point, in a ring; counted from the pair's first
  int constraint;          // in this tick, counting from 1, or 0
  uint32_t examined;       // the clock, when it last was
  float due;               // the reading of the odometer at which to look at it again
  float force[2], mean[2]; // along the normal and to its right; up to date unless it is active
  float load[2];           // its mean force on the point in the last tick, in x and y
  float normal[2];         // towards the point
  float depth;             // of an exit, beyond what its normal measures
  uint8_t end;             // of the pair, whose point it is
  int8_t side;    // of the edge that the point belongs on: 1 its right, -1 its left, 0 unknown
  bool active;    // it touches, or nearly, and is being solved
  bool exit;      // it leads the point out along a fixed normal (crossings.c)
  bool curl;      // it keeps the two edges of a tip from passing through each other
  bool sunk;      // its point has penetrated
  bool pressed;   // at some time in the tick
  bool confirmed; // scratch for crossings.c
} jg_contact;

// ---- Constraints: a contact made linear, for the solver ----

// A solver body is a row: its step in this substep, and where that began, from the tick's start.
// A particle is one, and so is the rim of a disc that rolls.
enum { JG_STEP_X, JG_STEP_Y, JG_FROM_X, JG_FROM_Y };

// A solid is two: its centre, and then a rotor. That holds its turn in this substep, how far it has
// been turned by push-outs since the substep began, and the (cos, sin) of its angle then.
enum { JG_TURN, JG_COS, JG_TURNED_OUT, JG_SIN };

// How one row moves a contact. A particle has a weight in the point, less that in the edge's place
// under it, and a weight in the edge's span. A rotor has a lever about the normal
// and one about the tangent.
typedef struct jg_term {
  int row;
  float inverse_mass;
  float weights[2];
} jg_term;

typedef struct jg_constraint {
  int first_term;
  uint8_t term_count, rotor_count; // rotors follow the others; none while it is not active
  int8_t beyond;                   // as in jg_nearest
  int8_t sign; // 1 if the normal is right of the edge or away from its end; 0 if fixed
  int pair, colliders[2];
  int link[2]; // particles by which to find a chain that it presses on, or JG_NONE

  jg_row offset, edge;         // from the edge to the point, and its span, if every row were zero
  float along, slid;           // where that offset begins, and how far the point has slid, in edges
  float normal[2], tangent[2]; // towards the point, and to the right of that
  float lever, couple[2];      // how far off the edge friction acts, and so how it turns the edge
  float gap;                   // less the offset along the normal
  float surface[2]; // the kinematic side's part in the step, along the normal and the tangent
  float mass, sliding_mass;

  float impulse, friction;
  jg_row on_point, on_edge; // what the rows have been given of those
  float given[2];           // the sum of `on_point` in this tick so far
  float mu;                 // Coulomb's coefficient
  float slop, share, most_push_out, violent;
  float parting, slipping; // that a chain has settled on in this substep,
  float grip;              // and the friction that it has taken beyond Coulomb's limit
  bool loaded;             // when this substep began
  bool restless;           // it has changed since it was last relaxed
  bool stale;              // the point has slid off its edge, or on to it
  bool exit, pressed;
} jg_constraint;

// A supply of items, with part of it kept for scenery, so that scenery holds in any crowd.
typedef struct jg_room {
  int all, yielding;
} jg_room;

typedef struct jg_contacts {
  jg_collider *colliders;
  int collider_count, first_vacant_collider;
  int *collider_of; // each particle
  bool *on_outline; // whether each is a vertex itself
  jg_vertex *vertices;
  int vertex_count, vertex_room;
  int64_t clock; // it only counts up
  uint32_t searches;

  jg_spatial_hash hash; // of the colliders' fattened boxes
  int wanted_buckets;
  jg_field anchor; // of each loose particle: the middle of its box,
  float *margin;   // and how far it may stray from there
  int *watched;    // colliders whose boxes were fitted to some speed
  int watched_count;
  jg_collider_pair *pairs;
  int pair_count, live_pairs, yielding_pairs, first_vacant_pair;
  jg_room pair_room;
  bool regrouped; // the islands must be found again
  int homeless;   // pairs that have been made since they were, and are in no cohort
  int admitted;   // pairs that a cohort has taken in since the loose particles were last pruned,
  int unpruned;   // and the ticks since then

  jg_contact *list; // pair by pair, with gaps
  int count, live;
  jg_room room;
  int *first_contact; // scratch for listing, for each particle

  // For the cohort that is being stepped. Those with scenery fill `constraints` from its far end.
  jg_constraint *constraints;
  jg_term *terms;
  jg_room constraint_room, term_room;
  jg_row *rows; // the particles, then their rims, then the ground and the solids
  int first_rim, first_solid;
  jg_field pushed;   // how far all its contacts together moved each particle in the last substep
  float *rim_pushed; // and its rim

  struct jg_disc_batch *batches; // discs.h
  int batch_count, batch_room;
  uint32_t *colours_used; // by each particle, as bits

  struct jg_impact *impacts; // impacts.h
  int *impact_queue;
  int64_t bounces; // disc against disc, so far

  bool crowded; // the last tick had more contacts than room for them
} jg_contacts;

// The contacts of a cohort, which is some islands that are stepped together.
typedef struct jg_contact_set {
  int first_pair;       // of those with edges
  int first_batch;      // of discs, counting from 1
  int first_solid_pair; // of all the rest
  float restitution;    // none of its pairs has more
} jg_contact_set;

// When the solids take their turn: before the substeps, and twice in each.
typedef enum jg_solid_pass { JG_WARM_SOLIDS, JG_SOLVE_SOLIDS, JG_RELAX_SOLIDS } jg_solid_pass;

// What the contacts are handed for a cohort's tick, and what they note in it.
typedef struct jg_contact_step {
  jg_contacts *contacts;
  jg_particles *particles;
  const jg_obstacles *obstacles;
  const jg_world_def *options;
  int64_t tick, cohort; // the clock, as the tick began and as this cohort did
  jg_contact_set set;
  const int *bodies; // their colliders
  int body_count;
  bool any_loose;
  float least_radius; // of its discs; infinite if it has none
  bool scenery_moves; // near it
  bool lags;          // whether the solver fills `lag`
  int substeps, substep;
  float h;

  int yielding_count, scenery_count, term_count; // of constraints
  double foresight;  // of the pair that is being listed: how far apart its contacts are active
  int64_t began;     // the clock, as this substep did
  int64_t refreshed; // and as the last did in which contacts were refreshed
  bool escaped;      // something has come near what has yet to be stepped, or what sleeps

  jg_hits *hits;
  void (*note_bounce)(const struct jg_contact_step *step, int pair, jg_vec centre,
                      jg_vec normal); // or NULL

  jg_solids *solids;
  struct jg_solid_step *solid_step;
  void (*pass_solids)(struct jg_solid_step *step, jg_solid_pass pass); // NULL if there are none
  void (*offset_anchors)(struct jg_solid_step *step); // before the chains, if any ends on one
} jg_contact_step;

static inline jg_vec load_pair(const float *pair) { return vec(pair[0], pair[1]); }

static inline void store_pair(float *pair, jg_vec v) {
  pair[0] = (float)v.x;
  pair[1] = (float)v.y;
}

static inline bool is_closed(const jg_collider *it) { return it->type >= JG_SOFT_RING; }
static inline bool is_scenery(const jg_collider *it) { return it->type >= JG_RIGID_RING; }

static inline jg_collider *collider_at(const jg_contacts *contacts, int pair, int end) {
  return &contacts->colliders[contacts->pairs[pair].colliders[end]];
}

static inline bool is_solid(const jg_collider *it) {
  return JG_WITH_SOLIDS && it->type == JG_SOLID_RING;
}

static inline bool is_pool(const jg_collider *it) { return JG_WITH_LIQUIDS && it->type == JG_POOL; }

// A jelly, a rope or a cloth.
static inline bool is_soft(const jg_collider *it) { return it->count > 0 && !it->loose; }

static inline bool has_moving_solid(const jg_contacts *contacts, int pair) {
  const jg_collider *a = collider_at(contacts, pair, 0), *b = collider_at(contacts, pair, 1);
  return (is_solid(a) && !a->fixed) || (is_solid(b) && !b->fixed);
}

static inline jg_vec normal_at_first(const jg_contact *contact) {
  return vec_scale(load_pair(contact->normal), contact->end ? -1 : 1);
}

// Its rotor is the next.
static inline int row_of_solid(const jg_contacts *contacts, int slot) {
  return contacts->first_solid + 2 * slot;
}

static inline bool is_of_discs(const jg_contacts *contacts, int pair) {
  return contacts->pairs[pair].kind == JG_OF_DISCS;
}

static inline void note_restitution(jg_contact_set *set, const jg_collider *it) {
  if (it->restitution > set->restitution) set->restitution = it->restitution;
}

// For any pair but one of discs.
static inline void add_to_set(const jg_contacts *contacts, jg_contact_set *set, int pair) {
  int *first =
      contacts->pairs[pair].kind == JG_OF_EDGES ? &set->first_pair : &set->first_solid_pair;
  contacts->pairs[pair].next = *first;
  *first = pair;
}

// Whether a collider's rows are being stepped, or stand still.
static inline bool takes_part(const jg_contact_step *step, const jg_collider *it) {
  return it->fixed || it->cohort == step->cohort;
}

// The smaller of two sizes, where 0 is none.
static inline double pair_size(const jg_collider *a, const jg_collider *b) {
  return a->size > 0 && b->size > 0 ? lesser(a->size, b->size) : greater(a->size, b->size);
}

static inline bool is_rope(const jg_collider *it) {
  return it->type == JG_THREADS && it->vertex_count == it->count;
}

// Notes an impulse that scenery has given the first collider of a pair.
static inline void load_scenery(const jg_contacts *contacts, int pair, jg_vec impulse) {
  contacts->pairs[pair].edges.force[0] -= (float)impulse.x;
  contacts->pairs[pair].edges.force[1] -= (float)impulse.y;
}

// Each link of a collider. A pair with itself is listed once.
#define EACH_PAIR_OF(link, contacts, collider)                                                     \
  for (int(link) = (contacts)->colliders[collider].first_link; link;                               \
       (link) = (contacts)->pairs[(link) / 2].links[(link) % 2].after)

static inline int partner_at(const jg_contacts *contacts, int link) {
  return contacts->pairs[link / 2].colliders[1 - link % 2];
}

#define EACH_CONTACT(contact, contacts, pair)                                                      \
  for (jg_contact * (contact) = (contacts)->list + (contacts)->pairs[pair].edges.first,            \
                    *contact##_end = (contact) + (contacts)->pairs[pair].edges.count;              \
       (contact) < contact##_end; (contact)++)

#endif
