// What a tick asks of the contacts. They run after the solver, whichever it is.
#ifndef JG_CONTACTS_H
#define JG_CONTACTS_H

#include "pointer/pointer.h"

// A fixed convex polygon, anticlockwise: `count` of the `corners` from `first`.
typedef struct jg_convex_obstacle {
  int first, count;
  jg_box box;
  uint32_t generation;
} jg_convex_obstacle;

typedef struct jg_corner {
  jg_vec point;
  jg_vec normal; // outward, of the edge to the next corner
} jg_corner;

// Pairs of discs that are near enough to touch soon (discs.h).
typedef struct jg_disc_set {
  int count;
  float least_radius;
  bool stale; // search again even if no disc has left its margin
  bool full;  // the latest search found more pairs than fit
  struct jg_contact_batch *batches;
  int batch_count;
  int pair_room, batch_room;
  jg_field anchor;  // where each disc was at the latest search
  float *margin;    // how far it may stray from there
  jg_field carry;   // how far other discs pushed it in the last substep
  jg_field support; // how far everything else did

  // Scratch.
  struct jg_row *rows;
  struct jg_disc *circles;
  int *first_memo;
  void *grid;
  struct jg_pair *pairs;
  uint8_t *colours;
  uint32_t *colours_used;
  struct jg_memo *memos;
  struct jg_links *links; // beside `batches`: chains together the pairs of each disc
  int *first_link;
  bool linked;
} jg_disc_set;

// Points that are near a jelly's outline in this tick (outlines.h).
typedef struct jg_outline_set {
  int node_count; // on the outlines of all jellies
  struct jg_edge_contact *contacts;
  int count;
  int contact_room, pair_room;

  // Scratch, for finding jellies near each other.
  struct jg_disc *circles;
  void *grid;
  struct jg_pair *pairs;
} jg_outline_set;

typedef struct jg_contacts {
  int obstacle_count, corner_count;
  jg_convex_obstacle *obstacles;
  jg_corner *corners;
  jg_disc_set discs;
  jg_outline_set outlines;

  jg_field unpressed;        // `shift` before this substep's resting contacts
  bool withholding;          // whether any particle has a hidden velocity
  struct jg_impact *impacts; // impacts.h
  int *impact_queue;         // the particles to look at again after a bounce
  bool swept;                // `impacts` describes this substep
  bool disturbed;            // this substep's contacts moved something

  int64_t pair_tests; // made by the latest search for disc pairs
  int64_t bounces;    // disc against disc, so far
  bool crowded;       // the last tick had more contacts than room for them
} jg_contacts;

// What the contacts are handed for a tick.
typedef struct jg_contact_context {
  jg_contacts *contacts;
  jg_particles *particles;
  jg_bodies *bodies;
  const jg_pointer *pointer;
  const jg_world_def *options;
  int substeps;
  float h;          // seconds per substep
  bool all_pairs;   // find disc pairs without the grid
  double cell_size; // the grid's least cell, in m
} jg_contact_context;

// Fills reserved room with a clean polygon, and returns its index.
int jg_place_obstacle(jg_contacts *contacts, const jg_vec *clean, int count);

// After anything is added or retuned.
void jg_prepare_contacts(const jg_contact_context *context, bool substep_changed);

// Between ticks: puts whatever is outside the walls back inside, without giving it any speed.
void jg_confine(const jg_contact_context *context);

// Whether anything could touch anything in this tick.
bool jg_has_contacts(const jg_contact_context *context);

// Before a tick's substeps, in each of them, and after them.
void jg_begin_contacts(const jg_contact_context *context);
bool jg_resolve_contacts(const jg_contact_context *context); // returns whether it moved anything
void jg_end_contacts(const jg_contact_context *context);

// ---- Shared by the kinds of contact ----

// Overlap that is already there is pushed out no faster than this, in m/s, so nothing is shot away.
#define JG_PUSH_OUT_SPEED 1.0

// A particle keeps at least this far from an obstacle or a jelly, in m, so it knows which side
// it is on.
#define JG_SKIN 5e-4

static inline double skin_of(const jg_contact_context *context, int i) {
  return greater(context->particles->radius[i], JG_SKIN);
}

// Discs meet each other only if there are two.
static inline bool has_disc_pairs(const jg_contact_context *context) {
  return context->contacts->discs.count > 1;
}

// A push along the normal, with Coulomb's friction: as much of `motion` along the surface is
// undone as the push can pay for.
static inline jg_vec push_with_friction(const jg_contact_context *context, jg_vec normal,
                                        double push, jg_vec motion) {
  jg_vec tangent = vec_right(normal);
  double grip = context->options->friction * push;
  return vec_move(vec_scale(normal, push), tangent, -clamp(vec_dot(motion, tangent), -grip, grip));
}

#endif
