// Single springs: adding, cutting and reading them.
#include "springs/batch.h"

static int new_hub_ends_at(const jg_springs *springs, int particle) {
  int degree = springs->degree[particle] + 1;
  if (degree <= JG_HUB_DEGREE) return 0;
  return degree == JG_HUB_DEGREE + 1 ? degree : 1;
}

int jg_new_hub_ends(const jg_springs *springs, int a, int b) {
  return new_hub_ends_at(springs, a) + new_hub_ends_at(springs, b);
}

int jg_place_spring(jg_springs *springs, jg_spring spring) {
  springs->hub_ends += jg_new_hub_ends(springs, spring.a, spring.b);
  springs->degree[spring.a]++;
  springs->degree[spring.b]++;
  springs->list[springs->count] = spring;
  springs->rewired = true;
  return springs->count++;
}

// Whether p and q lie on different sides of the line through a and b.
static bool straddle(jg_vec a, jg_vec b, jg_vec p, jg_vec q) {
  jg_vec line = vec_sub(b, a);
  return (vec_cross(line, vec_sub(p, a)) > 0) != (vec_cross(line, vec_sub(q, a)) > 0);
}

int jg_remove_crossed_springs(jg_springs *springs, const jg_particles *particles, jg_vec from,
                              jg_vec to) {
  int count = springs->count;
  bool rewired = springs->rewired;
  springs->count = springs->hub_ends = 0;
  for (int i = 0; i < particles->count; i++) springs->degree[i] = 0;
  for (int s = 0; s < count; s++) {
    jg_spring spring = springs->list[s];
    jg_vec a = position_of(particles, spring.a);
    jg_vec b = position_of(particles, spring.b);
    if (!straddle(from, to, a, b) || !straddle(a, b, from, to)) jg_place_spring(springs, spring);
  }
  springs->rewired = rewired || springs->count != count;
  return count - springs->count;
}

double jg_spring_stretch(const jg_spring *spring, const jg_particles *particles) {
  jg_vec span = vec_sub(position_of(particles, spring->b), position_of(particles, spring->a));
  return vec_length(span) - spring->rest;
}

double jg_spring_pull(const jg_spring *spring, double stretch) {
  double k = stretch < 0 ? spring->compression : spring->stiffness;
  return k * stretch + spring->cubic * stretch * stretch * stretch;
}

double jg_spring_energy(const jg_spring *spring, double stretch) {
  double k = stretch < 0 ? spring->compression : spring->stiffness;
  double squared = stretch * stretch;
  return k == INFINITY ? 0 : k * squared / 2 + spring->cubic * squared * squared / 4;
}
