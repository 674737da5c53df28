// What a tick keeps for solids, beside the solids themselves.
#ifndef JG_SOLID_STATE_H
#define JG_SOLID_STATE_H

#include "collision/state.h"
#include "solids/joint_state.h"

typedef struct jg_patch {
  int next;
} jg_patch;

enum { JG_PATCHES_PER_BATCH = 4 };

typedef struct jg_patch_batch {
  int next;
} jg_patch_batch;

// A solid of the cohort that is being stepped.
typedef struct jg_mover {
  jg_solid *solid;
} jg_mover;

typedef struct jg_watch {
  int pair;
} jg_watch;

typedef struct jg_stepped_anchor {
  int anchor;
} jg_stepped_anchor;

typedef struct jg_solid_contacts {
  jg_patch *patches;
  int patch_count, patch_room;
  jg_patch_batch *batches;
  jg_mover *movers;
  int *colliders;
  jg_watch *watches;
  jg_stepped_anchor *stepped_anchors;
} jg_solid_contacts;

// What the solids and the joints are handed for a cohort's tick.
typedef struct jg_solid_step {
  jg_contact_step *contacts;
  jg_solid_contacts *state;
  jg_joints *joints;
  const jg_bodies *bodies;
  const int *colliders; // of the cohort's solids, and of its jellies that have joints
  int collider_count;
} jg_solid_step;

#endif
