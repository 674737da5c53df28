// What a tick keeps for solids. Against jellies and threads a solid is a side of the contacts of
// contacts/. Against other solids, discs and scenery it has *patches*, which obey the same law four
// at a time. The files, each of which uses only those above it:
//
//   shape.c     a solid's corners, mass and inertia
//   movers.c    moves the solids' rows through the substeps, and keeps them in their boxes
//   outline.c   the edges and circles of one side of a pair (sides.h)
//   convex.c    where two convex polygons touch
//   features.c  where any other shapes do
//   escape.c    leads out what is inside something
//   touches.c   chooses among those, and keeps the points that matter
//   batches.c   lays patches out in lanes
//   sweep.c     the solver; bounce.c is restitution
//   patches.c   keeps a pair's patches, and their forces
//   watches.c   has them found again when the pair has moved
//
// joint_state.h lists those of the joints.
#ifndef JG_SOLID_STATE_H
#define JG_SOLID_STATE_H

#include "base/colour.h"
#include "collision/state.h"
#include "solids/joint_state.h"

// ---- Patches ----

// What the reference side of a patch is like there.
typedef enum jg_curve { JG_HOLLOW = -1, JG_FLAT, JG_ROUND } jg_curve;

// One or two points of the *incident* side, against a face or a circle of the *reference* side.
// Links count from 1. A pair's `edges.first` links to its first patch, which may have no points.
typedef struct jg_patch {
  int pair, next;
  int lane; // its place in the batches, counting from 1, or 0
  uint8_t count;
  uint8_t reference; // an end of the pair
  int8_t curve;      // a jg_curve
  bool exit;         // it leads one out of the other (escape.c)
  bool marked;       // scratch, for finding those that are no longer used

  // Each in the frame of its side, which for a side that stands still is the world's.
  jg_vec face; // its normal, or the centre of its circle
  jg_vec points[2];
  double offsets[2]; // a point's gap is its height along the normal, less this
  float radius;      // of the points

  // In newtons: along the normal at each point, and then friction. Up to date unless it has a lane.
  float forces[3], means[3];

  // As the last tick ended, or as it was found since.
  bool pressed, was_pressed; // at some time in the tick; and in the one before
  float normal[2];           // towards the pair's first collider
  float force[2]; // on that collider: its impulses in this tick so far, and then their mean force
  jg_vec point;   // where the force acted in the tick in which it began to

  // A pair's first patch also says how the two stood when they were last looked at, and how far
  // they may move from there.
  uint8_t stillness; // a bit for each end that stood still
  float leeway;
  jg_vec seen_place, seen_turn;
} jg_patch;

// A lane is to be relaxed; or it has just been filled, and the rows have yet to get its impulses.
enum { JG_RESTLESS = 1, JG_UNWARMED };

// Four patches that share no row that can move. An empty lane is all zeros. a is the reference side
// and b the incident one, and impulses are on b.
typedef struct jg_patch_batch {
  int a[JG_BATCH], b[JG_BATCH], rotor_a[JG_BATCH], rotor_b[JG_BATCH];
  float span[2][JG_BATCH]; // from a to b, if their rows were zero
  float face[2][JG_BATCH], points[2][2][JG_BATCH], offsets[2][JG_BATCH];
  float radius[JG_BATCH], curve[JG_BATCH];
  float inverse_mass[2][JG_BATCH], inverse_inertia[2][JG_BATCH];
  float per_rim[JG_BATCH],
      rim[JG_BATCH]; // b's rotor counts radians times this: 1, or a disc's radius
  float mu[JG_BATCH], size[JG_BATCH];

  float impulses[3][JG_BATCH]; // as a patch's forces
  float given[4][JG_BATCH];  // what the rows have had of those: x, y, and the torques about a and b
  float sum[2][JG_BATCH];    // of x and y over the substeps
  float loaded[2][JG_BATCH]; // each point's impulse as this substep began
  float restless[JG_BATCH];  // 0, JG_RESTLESS or JG_UNWARMED

  float share[JG_BATCH], most_push_out[JG_BATCH];
  float restitution[JG_BATCH], fall[JG_BATCH], bounced[JG_BATCH];
  int patch[JG_BATCH];
  int next, count; // of its colour, counting from 1; and of its lanes that have been handed out
} jg_patch_batch;

enum { JG_PATCHES_PER_BATCH = 4 }; // of room

// Four watches. Each follows how far one side of a pair has moved, as the other sees it.
typedef struct jg_watch_batch {
  int rows[2][JG_BATCH], rotors[2][JG_BATCH];
  float span[2][JG_BATCH], seen_place[2][JG_BATCH], seen_turn[2][JG_BATCH];
  float swing[JG_BATCH], leeway[JG_BATCH];
  float due[JG_BATCH]; // how far it moves in this substep, if it is to be looked at again
  int pair[JG_BATCH];
  int next_driver[JG_BATCH]; // of the watches that each move one obstacle's rows, counting from 1
} jg_watch_batch;

// ---- Solids ----

// How a solid stands in a tower (step/solid_rates.c).
typedef struct jg_storey {
  int below;            // the slot of what bears most of it, or JG_NONE if that cannot give way
  float pressed, borne; // the impulses on it: all of them, and that one's
  float lightness;
  float height, bending, sway;
  int above;
  bool visited;
} jg_storey;

// What a cohort's tick keeps for each of its solids, by slot.
typedef struct jg_mover {
  float free[3]; // its step in x, y and angle, had no contact or joint acted in this substep
  float last[3]; // and the step that it took in the last
  jg_vec turn;
  float fall; // how much further gravity takes it in each substep than in the one before
  float kept; // the share of its step that drag leaves
  float shift[2], turned; // since the tick began, as this substep did
  float swing;            // how far its box may grow for each radian of that
  float reach, strayed;   // how far the last substep took it beyond what its collider said
  uint32_t colours;       // of its patches, as bits
  bool wet;               // a liquid has pushed it in this tick
  jg_storey storey;
} jg_mover;

// Impulses of chains on an anchor, times the substep: the best estimate and its residual, the
// direction of search, and a trial.
typedef enum jg_pull { JG_BEST_PULL, JG_LACKING_PULL, JG_SEARCHED_PULL, JG_TRIED_PULL } jg_pull;

enum { JG_PULLS = JG_TRIED_PULL + 1 };

typedef struct jg_stepped_anchor {
  jg_vec place, arm; // in its solid's shape; and from the centre, as this substep began
  jg_vec velocity;   // that it has, but for what its solid has yet to be given
  float drag;        // the share of that which half a substep takes
  int particle, slot, island;

  int chain; // or JG_NONE (step/solid_chains.c)
  bool tries_chain;
  jg_vec excess;
  double turn;
  jg_vec pulls[JG_PULLS];
} jg_stepped_anchor;

typedef struct jg_solid_contacts {
  jg_patch *patches;
  int patch_count, patch_room, first_vacant_patch;
  int until_collection; // how many more may be added before those that are unused are looked for
  int first_row;        // of the solids, when they were last filled

  // For the cohort that is being stepped.
  jg_patch_batch *batches;
  jg_watch_batch *watches;
  jg_mover *movers;
  int *colliders;
  jg_stepped_anchor *stepped_anchors;
} jg_solid_contacts;

// What the solids and the joints are handed for a cohort's tick.
typedef struct jg_solid_step {
  jg_contact_step *contacts;
  struct jg_simulation *simulation;
  jg_solid_contacts *state;
  jg_joints *joints;
  const jg_bodies *bodies;
  const int *colliders; // of the cohort's solids, and then of its jellies that have joints
  int collider_count, solid_count;
  int anchor_count;
  int joint_count, first_joint;
  bool folded;        // a linkage that has just been solved presses on itself
  float pointer_load; // the mass that the pointer carries over that which it holds, or 0

  int batch_count;
  uint64_t colours; // a bit for each that has batches
  int first_batch[JG_COLOURS + 1], last_batch[JG_COLOURS + 1];
  bool bouncy; // some patch has restitution
  bool jolted; // some impulse has just changed violently

  int watch_count, first_driver;
  int watched_pairs; // the head of the list of pairs, when it was last read
  bool unbounded;    // something is watched that is no solid, and so has no part in `longest`
  float longest;     // step of any solid, in this substep
  float slack;       // no pair is due until the solids have gone this much further
} jg_solid_step;

static inline jg_patch *patch_at(const jg_solid_contacts *state, int link) {
  return link ? state->patches + link - 1 : NULL;
}

// Of a pair that is JG_OF_SOLIDS.
#define EACH_PATCH(patch, state, contacts, pair)                                                   \
  for (jg_patch * (patch) = patch_at(state, (contacts)->pairs[pair].edges.first); patch;           \
       (patch) = patch_at(state, (patch)->next))

// The ground's rotor is the next.
static inline int row_of_ground(const jg_contacts *contacts) { return contacts->first_solid - 2; }

#endif
