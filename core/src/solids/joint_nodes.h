// Between a linkage's nodes and the rows that the contacts work on.
#ifndef JG_JOINT_NODES_H
#define JG_JOINT_NODES_H

#include "solids/state.h"

// Up to half a radian: (cos - 1, sin - angle).
static inline jg_vec bend_of(double angle) {
  double s = angle * angle;
  return vec(-s * (0.5 - s * (1.0 / 24 - s * (1.0 / 720 - s * (1.0 / 40320)))),
             -s * angle * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040))));
}

// As a tick begins: gives a node its mass, and its turn in the last substep. Returns its reach.
double jg_weigh_node(const jg_solid_step *step, jg_joint_node *node);

// Reads where each node is as the substep begins, with the push-outs so far.
void jg_place_nodes(const jg_solid_step *step, const jg_linkage *linkage);

// Reads their steps, and returns whether any has changed since it was written.
bool jg_read_steps(const jg_solid_step *step, const jg_linkage *linkage);
void jg_write_steps(const jg_solid_step *step, const jg_linkage *linkage);

// Moves each by that share of its `value`, and gives it no speed.
void jg_push_nodes_out(const jg_solid_step *step, const jg_linkage *linkage, double share);

#endif
