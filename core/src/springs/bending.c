// Ropes that resist bending. A beam stores ½ EI κ² per metre, and at a joint between links of
// length l the curvature κ is the change of direction over l. Taking a link's direction as its span
// over its rest length makes that change a weighted sum of three positions, so the force is linear.
#include "springs/springs.h"

#include <stddef.h>

jg_bend jg_bend_of(const jg_spring *spring, jg_vec before, jg_vec after) {
  double per_before = 1.0 / spring[-1].rest, per_after = 1.0 / spring->rest;
  return (jg_bend){.stiffness = 2.0 * spring->bending / ((double)spring[-1].rest + spring->rest),
                   .bend = vec_move(vec_scale(after, per_after), before, -per_before),
                   .weights = {-per_before - per_after, per_after, per_before}};
}

static jg_bend joint_now(const jg_spring *spring, const jg_particles *particles,
                         const jg_field *shift) {
  jg_vec at[3];
  for (int k = 0; k < 3; k++) {
    int i = spring[-1].a + k; // a rope's nodes are in order
    at[k] = position_of(particles, i);
    if (shift) at[k] = vec_add(at[k], field_get(*shift, i));
  }
  return jg_bend_of(spring, vec_sub(at[1], at[0]), vec_sub(at[2], at[1]));
}

double jg_bending_energy(const jg_spring *spring, const jg_particles *particles) {
  if (!resists_bending(spring)) return 0;
  jg_bend joint = joint_now(spring, particles, NULL);
  return joint.stiffness * vec_dot(joint.bend, joint.bend) / 2;
}

void jg_add_bending_forces(const jg_spring *links, int count, const jg_particles *particles,
                           jg_field shift, jg_field force) {
  for (const jg_spring *spring = links; spring < links + count; spring++) {
    if (!resists_bending(spring)) continue;
    jg_bend joint = joint_now(spring, particles, &shift);
    const int ends[] = {spring->a, spring->b, spring[-1].a};
    for (int k = 0; k < 3; k++) {
      field_move(force, ends[k], joint.bend, -joint.stiffness * joint.weights[k]);
    }
  }
}
