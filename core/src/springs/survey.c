// Finds the particle that its springs shake fastest, which decides how short a substep must be.
#include "springs/springs.h"

#include <string.h>

static const double LARGEST_TERM = 1e30; // keeps a sum within a float

jg_spring_survey jg_survey_springs(const jg_springs *springs, const jg_particles *particles,
                                   jg_solver solver) {
  jg_spring_survey most = {0};
  if (springs->count == 0) return most;
  float *stiffness = springs->stiffness_sum, *damping = springs->damping_sum;
  memset(stiffness, 0, (size_t)particles->count * sizeof *stiffness);
  memset(damping, 0, (size_t)particles->count * sizeof *damping);
  for (int s = 0; s < springs->count; s++) {
    const jg_spring *spring = &springs->list[s];
    if (spring->owner == JG_OF_JELLY && solver == JG_XPBD) continue; // its jelly speaks for it
    bool batched = jg_is_batched(spring, solver);
    double k = batched ? jg_typical_stiffness(spring) : 0;
    if (k == INFINITY && spring->owner <= JG_OF_ROPE) {
      most.rigid_count++;
      most.rigid_length += spring->rest;
    }
    if (k == INFINITY) k = 0;
    // A zigzag of a rope has ω² = 16 EI / (m l³), as if each link had a stiffness of 4 EI / l³.
    if (!jg_projects(solver) && has_joint(spring)) {
      double l = lesser(spring->rest, spring[-1].rest);
      k += 4 * spring->bending / (l * l * l);
    }
    for (int end = 0; end < 2; end++) {
      int i = end ? spring->b : spring->a;
      stiffness[i] += (float)lesser(k, LARGEST_TERM);
      if (batched) damping[i] += (float)lesser(spring->damping, LARGEST_TERM);
    }
  }
  for (int i = 0; i < particles->count; i++) {
    most.stiffness = greater(most.stiffness, (double)stiffness[i] * particles->inverse_mass[i]);
    most.damping = greater(most.damping, (double)damping[i] * particles->inverse_mass[i]);
  }
  return most;
}
