// Contacts run after the solver in each substep, whichever solver it is. Every contact is a point
// with a radius against an edge or another point, and all go the same way:
//
//   surface.c        turns every solid thing into points and edges
//   neighbours.c     finds those that are near, and again whenever something strays too far
//   edge_listing.c,  make contacts of them, with the pushes that warm_start.c has kept
//   disc_batches.c
//   overlaps.c       adds a way out for whatever is inside something
//   impacts.c        bounces loose particles, at the exact time of touching
//   motion.c         copies each point's step into a row of four floats, and back afterwards
//   disc_contacts.c, push the rows apart by the one law in law.h; nearest.c and linear.c first
//   edge_contacts.c  work out where a point meets its edge
#ifndef JG_CONTACTS_H
#define JG_CONTACTS_H

#include "contacts/surface.h"

// A push is an impulse times the substep, in kg·m: it moves a particle by push / mass.
typedef struct jg_contact_memory {
  float push, friction;      // on the point in the last substep: along the normal, and to its right
  float slid;                // how far the point is from where friction holds it, in m
  float normal_x, normal_y;  // towards the point
  float along;               // where on the edge: 0 at a, 1 at b
  float couple_x, couple_y;  // on b, and against it on a, for each unit of friction
  float held, held_friction; // push and friction that a chain gave instead (chain_contacts.h)
  float radius;              // the distance to keep
  int8_t side;  // where the point belongs: 1 on the edge's right, -1 on its left, 0 unknown
  bool sunk;    // it has crossed the edge, and must go back
  bool behind;  // it is at the back of a closed shape's edge, without having crossed it
  bool on_face; // it last touched the edge itself, and not one of its ends
  bool pressed; // at some time in this tick
} jg_contact_memory;

static inline bool is_pushing(const jg_contact_memory *memory) {
  return memory->push > 0 || memory->friction != 0;
}

static inline jg_vec normal_of(const jg_contact_memory *memory) {
  return vec(memory->normal_x, memory->normal_y);
}

// What holds of a contact while its two sides stay about where they were (linear.c).
typedef struct jg_linear_contact {
  float point_x, point_y, edge_x, edge_y; // where that was, as relative_rows gives it
  float trust;                            // the square of how far they may move from there
  float clearance;                        // if they did not touch there, by how much; else 0
  float time;                             // at which they touch, from 0 to 1 through the substep
  float gap;                              // when they were there
  float yield, mass;                      // how far a unit push parts them, and 1 over that
  float sliding_mass;                     // likewise, to friction
  float slid; // how far they had slid from there when they were last solved
  float size;
  bool confined; // jg_confine, and not a push, brings it back inside this wall
  bool cornered; // the edge is scenery, and the point is near another such
} jg_linear_contact;

typedef struct jg_contact {
  int point, edge;
  float skip_until;   // it cannot touch until the odometer reads this much
  float leaked;       // the push that it let go of in this substep, until it is next solved
  bool was_pushing;   // when this substep began
  bool unsettled;     // its push changed much in this sweep
  int changed_before; // the last contact before it whose push changed in this sweep, or JG_NONE
  jg_contact_memory memory;
  int a, b;        // the edge's ends
  int next;        // of the same point in the same list, or JG_NONE
  float rim_yield; // how far a unit of friction turns the point's rim, if it rolls
  jg_linear_contact model;
} jg_contact;

// Contacts in which both sides give way, and those in which one does not.
enum { JG_YIELDING, JG_UNYIELDING, JG_LIST_COUNT };

typedef struct jg_contact_list {
  jg_contact *items;
  int count, room;
  int *first; // of each point, or JG_NONE
} jg_contact_list;

// Contacts between discs are the commonest, so they are laid out four at a time (disc_contacts.h).
typedef struct jg_disc_pairs {
  struct jg_pair *found;
  int count, room;
  struct jg_disc_batch *batches;
  struct jg_rolling_batch *rolling; // beside `batches`
  int batch_count, batch_room;
  uint8_t *colours;       // of each pair found
  uint32_t *colours_used; // by each particle, as bits
  struct jg_links *links; // beside `batches`: chains together the pairs of each disc
  int *first_link;
  bool linked;
} jg_disc_pairs;

typedef struct jg_neighbours {
  jg_field anchor; // where each point was at the latest search
  float *margin;   // how far it may stray from there
  int *sunk_in;    // the shape that each point is inside, or JG_NONE
  float *nearest;  // each point's distance from the nearest edge, during a search
  int *behind;     // the closed shape of that edge, if the point is behind it; or JG_NONE
  bool stale;      // search again even if nothing has strayed
  bool doubtful;   // a point may be inside something unseen: search again in the next tick
  bool buried;     // a point is sunk too deep for the search to find its edge
  bool full;       // the latest search found more contacts than fit
  int64_t tests;   // made by the latest search

  // For the grid.
  struct jg_disc *circles;
  struct jg_pair *candidates;
  void *grid;
} jg_neighbours;

typedef struct jg_warm_start {
  struct jg_memo *memos; // what the contacts remembered before the latest search
  int *buckets;
  int count;
  bool saved;      // the memos are filled and the lists empty
  jg_field push;   // how far all its contacts together moved each particle in the last substep
  float *rim_push; // and how far they turned a rolling disc's rim
} jg_warm_start;

typedef struct jg_contacts {
  bool active; // whether anything could touch anything
  jg_surface surface;
  jg_neighbours neighbours;
  jg_warm_start warm;
  jg_disc_pairs discs;
  jg_contact_list lists[JG_LIST_COUNT];

  struct jg_row *rows; // each point's motion in this substep, while it is being solved (motion.h)
  float *rim_step;     // likewise, of a rolling disc's rim
  float odometer;      // no two points have closed by more than this in this tick, in m
  bool scenery_moves;  // in this tick

  struct jg_impact *impacts; // impacts.c
  int *impact_queue;
  bool bounced;    // something did in the latest substep
  int64_t bounces; // disc against disc, so far

  int *first_of_touch; // scratch for jg_world_touching

  bool hiding;  // some particle has a hidden velocity
  bool crowded; // the last tick had more contacts than room for them
} jg_contacts;

// What the contacts are handed for a tick.
typedef struct jg_contact_context {
  jg_contacts *contacts;
  jg_particles *particles;
  jg_obstacles *obstacles;
  const jg_world_def *options;
  int substeps;
  float h;          // seconds per substep
  bool all_pairs;   // search without the grid
  double cell_size; // the grid's least cell, in m
} jg_contact_context;

// The substeps a second that keep the heaviest disc from sinking into the lightest.
double jg_contact_rate(const jg_particles *particles, double gravity);

// After anything is added or retuned. `old_h` is the substep that the contacts remember.
void jg_prepare_contacts(const jg_contact_context *context, const jg_springs *springs,
                         const jg_bodies *bodies, float old_h);

// Between ticks: puts whatever is outside the walls back inside, without giving it any speed.
void jg_confine(jg_contacts *contacts, jg_particles *particles, const jg_world_def *options);

// Before a tick's substeps, in each of them, and after them. A substep returns whether it changed
// any particle's motion.
void jg_begin_contacts(const jg_contact_context *context, jg_bodies *bodies);
bool jg_resolve_contacts(const jg_contact_context *context, int substep);
void jg_end_contacts(const jg_contact_context *context);

#endif
