// Supports: contacts that are solved with the chain that they touch.
//
// By itself a contact feels only the mass of the nodes that it touches, so it could never hold up
// the heavy load that hangs from a light rope. A support is the same contact, made linear for one
// substep and added to the chain's matrix. The contacts make them (contacts/chain_contacts.c).
#ifndef JG_SUPPORTS_H
#define JG_SUPPORTS_H

#include "base/vec.h"

// One direction in which a support pushes. Its motion is how far the two sides part that way.
typedef struct jg_support_axis {
  jg_vec own[2];   // the gradient of the motion at the link's a and b
  double motion;   // the other side's part in it, if the push stays as it was
  double yield;    // how far the other side gives way to each unit of push
  double old_push; // in the last substep

  // The estimate so far: push = unmoved_push - stiffness · (the link's part in the motion)
  double push, unmoved_push, stiffness;
} jg_support_axis;

typedef struct jg_support {
  int next;       // on the same link, or 0
  int constraint; // where it came from
  jg_support_axis normal, tangent;
  double least_motion; // along the normal: minus the gap
  double softness;     // how far short of that it falls for each unit of push
  double friction;     // Coulomb's coefficient
  double slip;         // the motion along the tangent, as estimated so far
  bool pressing;
} jg_support;

#endif
