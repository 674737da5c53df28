// How fast springs shake their particles, which decides how they are run and in what substeps.
#include "springs/springs.h"

#include <string.h>

static const double LARGEST_TERM = 1e30; // keeps a sum within a float

// Limits on h² Σk / m. At the first, a sweep is as stiff as asked and a force keeps its energy to
// about 1%. The second is for a cloth, whose fastest vibrations need only be stable.
static const double ACCURATE = 0.05, STABLE = 0.5;

static const double DAMPER_TOLERANCE = 0.2; // h Σc / m
static const double RIGID_STRAIN = 0.005;   // of a rigid chain, under gravity

double jg_rigid_rate(double gravity, double links, double link_length) {
  double g = greater(fabs(gravity), 9.81);
  return sqrt(links * g / (RIGID_STRAIN * greater(link_length, JG_MIN_MAGNITUDE)));
}

double jg_spring_frequency(const jg_springs *springs, const jg_particles *particles,
                           const jg_spring *spring) {
  double k = jg_typical_stiffness(spring);
  if (k == INFINITY) return k;
  return k * ((double)springs->degree[spring->a] * particles->inverse_mass[spring->a] +
              (double)springs->degree[spring->b] * particles->inverse_mass[spring->b]);
}

void jg_choose_methods(const jg_springs *springs, const jg_particles *particles, jg_solver solver,
                       double shortest_h) {
  jg_traits traits = jg_solver_traits[solver];
  for (int s = 0; s < springs->count; s++) {
    jg_spring *spring = &springs->list[s];
    if (!is_batched(spring)) continue;
    bool is_stable =
        traits.keeps_energy && spring->owner != JG_OF_JELLY &&
        jg_spring_frequency(springs, particles, spring) * shortest_h * shortest_h <= 2 * STABLE;
    spring->method = is_stable || !traits.projects ? JG_AS_FORCE : JG_SWEPT;
  }
}

// What a spring adds to Σk at each of its ends, for a tolerance of ACCURATE.
static double stiffness_of(const jg_particles *particles, const jg_spring *spring,
                           jg_traits traits) {
  double k = is_batched(spring) ? jg_typical_stiffness(spring) : 0;
  if (k == INFINITY) k = 0;
  // A zigzag of a rope has ω² = 16 EI / (m l³), as if each link had a stiffness of 4 EI / l³.
  if (!traits.projects && resists_bending(spring)) {
    double l = lesser(spring->rest, spring[-1].rest);
    k += 4 * spring->bending / (l * l * l);
  }
  if (!traits.keeps_energy || spring->method != JG_AS_FORCE) return k;
  if (spring->owner == JG_OF_CLOTH) return k * ACCURATE / STABLE;
  // Between two free ends it vibrates faster.
  return is_pinned(particles, spring->a) || is_pinned(particles, spring->b) ? k : 2 * k;
}

double jg_survey_springs(const jg_springs *springs, const jg_particles *particles,
                         const jg_world_def *options, double most_for_accuracy) {
  if (particles->count == 0) return 0;
  jg_traits traits = jg_solver_traits[options->solver];
  float *stiffness = springs->stiffness_sum, *damping = springs->damping_sum, *rate = springs->rate;
  memset(stiffness, 0, (size_t)particles->count * sizeof *stiffness);
  memset(damping, 0, (size_t)particles->count * sizeof *damping);
  memset(rate, 0, (size_t)particles->count * sizeof *rate);
  double rigid_count = 0, rigid_length = 0, stiffest = 0;
  for (int s = 0; s < springs->count; s++) {
    const jg_spring *spring = &springs->list[s];
    if (spring->owner == JG_OF_JELLY && traits.compliant) continue; // its jelly speaks for it
    if (!is_whole(spring)) continue;
    bool is_swept_rod =
        is_batched(spring) && spring->stiffness == INFINITY && spring->owner <= JG_OF_ROPE;
    rigid_count += is_swept_rod;
    rigid_length += is_swept_rod ? spring->rest : 0;
    bool is_damper = is_batched(spring) && (!traits.projects || spring->owner == JG_OF_USER);
    for (int end = 0; end < 2; end++) {
      int i = end ? spring->b : spring->a;
      stiffness[i] += (float)lesser(stiffness_of(particles, spring, traits), LARGEST_TERM);
      if (is_damper) damping[i] += (float)lesser(spring->damping, LARGEST_TERM);
      if (is_swept_rod) rate[i] = 1;
    }
  }
  double for_rods =
      jg_rigid_rate(options->gravity, rigid_count, rigid_length / greater(rigid_count, 1));
  for (int i = 0; i < particles->count; i++) {
    double k = (double)stiffness[i] * particles->inverse_mass[i];
    double c = (double)damping[i] * particles->inverse_mass[i];
    double accuracy = greater(sqrt(k / ACCURATE), rate[i] * for_rods);
    if (traits.keeps_energy)
      accuracy = greater(accuracy, lesser(c / DAMPER_TOLERANCE, most_for_accuracy / 4));
    double stability = traits.projects ? 0 : sqrt(k) + 2 * c;
    rate[i] = (float)lesser(greater(lesser(accuracy, most_for_accuracy), stability), LARGEST_TERM);
    stiffest = greater(stiffest, k);
  }
  return stiffest;
}
