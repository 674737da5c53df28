// Single springs: adding, cutting and reading them.
#include "springs/batch.h"

static const double TYPICAL_STRAIN = 0.25; // where a cubic spring's stiffness is judged

static int new_hub_ends_at(const jg_springs *springs, int particle) {
  int degree = springs->degree[particle] + 1;
  if (degree <= JG_HUB_DEGREE) return 0;
  return degree == JG_HUB_DEGREE + 1 ? degree : 1;
}

int jg_new_hub_ends(const jg_springs *springs, int a, int b) {
  return new_hub_ends_at(springs, a) + new_hub_ends_at(springs, b);
}

static int *first_tie_at(const jg_springs *springs, int tie) {
  const jg_spring *spring = &springs->list[tie / 2];
  return &springs->first_tie[tie % 2 ? spring->b : spring->a];
}

static void list_ties(jg_springs *springs, int s) {
  for (int tie = 2 * s; tie < 2 * s + 2; tie++) {
    int *first = first_tie_at(springs, tie);
    springs->ties[tie] = (jg_tie){-1, *first};
    if (*first) springs->ties[*first - 1].before = tie + 1;
    *first = tie + 1;
  }
}

static void unlist_ties(jg_springs *springs, int s) {
  for (int tie = 2 * s; tie < 2 * s + 2 && springs->ties[tie].before; tie++) {
    jg_tie it = springs->ties[tie];
    *(it.before > 0 ? &springs->ties[it.before - 1].after : first_tie_at(springs, tie)) = it.after;
    if (it.after) springs->ties[it.after - 1].before = it.before;
    springs->ties[tie].before = 0;
  }
}

double jg_shortest_tie(const jg_springs *springs, int particle) {
  double shortest = INFINITY;
  for (int tie = springs->first_tie[particle]; tie; tie = springs->ties[tie - 1].after) {
    const jg_spring *spring = &springs->list[(tie - 1) / 2];
    if (is_whole(spring)) shortest = lesser(shortest, spring->rest);
  }
  return shortest;
}

void jg_retune_spring(jg_springs *springs, int s) {
  note_change(&springs->changes, springs->list[s].a, JG_RETUNED);
  note_change(&springs->changes, springs->list[s].b, JG_RETUNED);
}

void jg_tune_spring(jg_springs *springs, int s, jg_spring tuned) {
  jg_spring *it = &springs->list[s];
  if (it->stiffness == tuned.stiffness && it->compression == tuned.compression &&
      it->cubic == tuned.cubic && it->damping == tuned.damping && it->rest == tuned.rest) {
    return;
  }
  *it = tuned;
  jg_retune_spring(springs, s);
}

void jg_put_spring(jg_springs *springs, int s, jg_spring spring) {
  unlist_ties(springs, s);
  springs->hub_ends += jg_new_hub_ends(springs, spring.a, spring.b);
  springs->degree[spring.a]++;
  springs->degree[spring.b]++;
  springs->chainable += spring.owner <= JG_OF_ROPE;
  springs->threads += spring.owner == JG_OF_CLOTH;
  springs->list[s] = spring;
  if (spring.owner == JG_OF_USER) list_ties(springs, s);
  jg_retune_spring(springs, s);
}

int jg_place_spring(jg_springs *springs, jg_spring spring) {
  int s = take_claimed_slot(&springs->slots, &springs->count);
  jg_put_spring(springs, s, spring);
  return s;
}

void jg_break_spring(jg_springs *springs, int s) {
  jg_spring *spring = &springs->list[s];
  spring->state = JG_BROKEN;
  springs->degree[spring->a]--;
  springs->degree[spring->b]--;
  springs->hub_ends -= jg_new_hub_ends(springs, spring->a, spring->b);
  springs->threads -= spring->owner == JG_OF_CLOTH;
  springs->chainable -= spring->owner <= JG_OF_ROPE;
  jg_retune_spring(springs, s);
}

void jg_vacate_spring(jg_springs *springs, int s) {
  if (is_whole(&springs->list[s])) jg_break_spring(springs, s);
  unlist_ties(springs, s);
  springs->list[s].state = JG_VACANT;
  vacate_slot(&springs->slots, s);
}

// Whether p and q lie on different sides of the line through a and b.
static bool straddle(jg_vec a, jg_vec b, jg_vec p, jg_vec q) {
  jg_vec line = vec_sub(b, a);
  return (vec_cross(line, vec_sub(p, a)) > 0) != (vec_cross(line, vec_sub(q, a)) > 0);
}

int jg_sever_springs(jg_springs *springs, const jg_particles *particles, jg_vec from, jg_vec to) {
  int severed = 0;
  for (int s = 0; s < springs->count; s++) {
    const jg_spring *spring = &springs->list[s];
    if (!is_whole(spring) || spring->owner == JG_OF_JELLY) continue;
    jg_vec a = position_of(particles, spring->a);
    jg_vec b = position_of(particles, spring->b);
    if (!straddle(from, to, a, b) || !straddle(a, b, from, to)) continue;
    jg_break_spring(springs, s);
    severed++;
  }
  return severed;
}

static double mean_pull(const jg_springs *springs, int lane) {
  return lane ? springs->batches[(lane - 1) / JG_BATCH].pull_sum[(lane - 1) % JG_BATCH] : 0;
}

// Outside the batches, a jelly's spring gives its pull as it stands.
double jg_spring_tension(const jg_springs *springs, const jg_particles *particles, int s) {
  const jg_spring *spring = &springs->list[s];
  if (!is_whole(spring)) return 0;
  if (spring->lane > 0) return mean_pull(springs, spring->lane) + mean_pull(springs, spring->stay);
  if (spring->owner != JG_OF_JELLY) return spring->tension;
  return jg_spring_pull(spring, jg_spring_stretch(spring, particles));
}

double jg_typical_stiffness(const jg_spring *spring) {
  double stretch = TYPICAL_STRAIN * spring->rest;
  return greater(spring->stiffness, spring->compression) + 3 * spring->cubic * stretch * stretch;
}

double jg_spring_stretch(const jg_spring *spring, const jg_particles *particles) {
  jg_vec span = vec_sub(position_of(particles, spring->b), position_of(particles, spring->a));
  return vec_length(span) - spring->rest;
}

double jg_spring_pull(const jg_spring *spring, double stretch) {
  if (spring->slack && stretch < 0) return 0;
  double k = stretch < 0 ? spring->compression : spring->stiffness;
  return k * stretch + spring->cubic * stretch * stretch * stretch;
}

double jg_spring_energy(const jg_spring *spring, double stretch) {
  if (spring->slack && stretch < 0) return 0;
  double k = stretch < 0 ? spring->compression : spring->stiffness;
  double squared = stretch * stretch;
  return k == INFINITY ? 0 : k * squared / 2 + spring->cubic * squared * squared / 4;
}
