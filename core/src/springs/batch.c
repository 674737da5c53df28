// Sorts springs into batches, in linear time, whatever order they were made in.
#include "springs/batch.h"

#include <string.h>

// Stands in for an infinite stiffness, and keeps products of stiffnesses finite.
static const float RIGID = 1e20F;

enum { BATCHED = -1 }; // in `order`, in place of a spring that has its batch

static int low_end(const jg_spring *spring) {
  return spring->a < spring->b ? spring->a : spring->b;
}

static int offset_of(const jg_spring *spring) {
  return spring->a + spring->b - 2 * low_end(spring);
}

// A stable counting sort of the springs to be batched, by a key below the particle count.
static void sort_springs(const jg_springs *springs, int particle_count, int count,
                         int key(const jg_spring *), const int *from, int *to) {
  uint32_t *next = springs->sorting.bucket;
  memset(next, 0, (size_t)(particle_count + 1) * sizeof *next);
  for (int k = 0; k < count; k++) next[key(&springs->list[from[k]]) + 1]++;
  for (int k = 0; k < particle_count; k++) next[k + 1] += next[k];
  for (int k = 0; k < count; k++) to[next[key(&springs->list[from[k]])]++] = from[k];
}

// Tries to make a batch that starts with order[first], from the springs that follow it.
static void try_window(jg_springs *springs, int first, int stride) {
  int *order = springs->sorting.order;
  int a = low_end(&springs->list[order[first]]);
  int offset = offset_of(&springs->list[order[first]]);
  int found[JG_BATCH] = {-1, -1, -1, -1};
  int count = 0;
  for (int k = first; k < springs->sorting.end && k < first + JG_BATCH * stride; k++) {
    if (order[k] == BATCHED) continue;
    const jg_spring *spring = &springs->list[order[k]];
    int ahead = low_end(spring) - a;
    if (offset_of(spring) != offset || ahead >= JG_BATCH * stride) break;
    if (ahead % stride != 0 || found[ahead / stride] >= 0) continue;
    found[ahead / stride] = k;
    count++;
  }
  if (count < JG_FEWEST_IN_WINDOW) return;

  jg_spring_extras *batch = &springs->extras[springs->batch_count++];
  for (int lane = 0; lane < JG_BATCH; lane++) {
    batch->a[lane] = a + lane * stride;
    batch->b[lane] = batch->a[lane] + offset;
    batch->spring[lane] = found[lane] < 0 ? -1 : order[found[lane]];
    if (found[lane] >= 0) order[found[lane]] = BATCHED;
  }
}

// Every other link of each chain comes first and the rest after, so that a batch never has to
// wait for the results of the one before it.
static void make_windows(jg_springs *springs, jg_layout layout) {
  const int *order = springs->sorting.order;
  for (int parity = 0; parity < 2; parity++) {
    for (int k = springs->sorting.first; k < springs->sorting.end; k++) {
      if (order[k] == BATCHED) continue;
      const jg_spring *spring = &springs->list[order[k]];
      int offset = offset_of(spring);
      bool suits = layout == JG_RUN ? offset >= JG_BATCH : offset == 1;
      if (!suits || springs->sorting.parity[order[k]] != parity) continue;
      try_window(springs, k, layout == JG_RUN ? 1 : 2);
    }
  }
}

// Notes whether each spring is an odd or an even link of its chain: the springs
// of one offset that follow on from each other.
static void number_links(jg_springs *springs, int particle_count, int count) {
  const int *order = springs->sorting.order;
  uint32_t *last_link = springs->sorting.last_link;
  memset(last_link, 0, (size_t)particle_count * sizeof *last_link);
  for (int k = 0; k < count; k++) {
    const jg_spring *spring = &springs->list[order[k]];
    uint32_t offset = (uint32_t)offset_of(spring);
    uint32_t parity = last_link[low_end(spring)] == 2 * offset;
    last_link[(uint32_t)low_end(spring) + offset] = 2 * offset + parity;
    springs->sorting.parity[order[k]] = (uint8_t)parity;
  }
}

static void batch_the_rest(jg_springs *springs) {
  const int *order = springs->sorting.order;
  uint8_t *colours = springs->sorting.colour;
  uint32_t *used = springs->sorting.colours_used;
  jg_palette palette = {0};
  for (int k = springs->sorting.first; k < springs->sorting.end; k++) {
    if (order[k] == BATCHED) continue;
    const jg_spring *spring = &springs->list[order[k]];
    colours[k] = (uint8_t)take_colour(used, spring->a, spring->b);
    palette.next[colours[k]]++;
  }

  int end = lay_out_colours(&palette, springs->batch_count);
  while (springs->batch_count < end) {
    springs->extras[springs->batch_count++] = (jg_spring_extras){.spring = {-1, -1, -1, -1}};
  }
  for (int k = springs->sorting.first; k < springs->sorting.end; k++) {
    if (order[k] == BATCHED) continue;
    int slot = take_slot(&palette, colours[k]);
    jg_spring_extras *batch = &springs->extras[slot / JG_BATCH];
    batch->spring[slot % JG_BATCH] = order[k];
    batch->a[slot % JG_BATCH] = springs->list[order[k]].a;
    batch->b[slot % JG_BATCH] = springs->list[order[k]].b;
    used[batch->a[slot % JG_BATCH]] = used[batch->b[slot % JG_BATCH]] = 0; // for the next set
  }
}

// The stiffest that a spring can be as a force. Between two pins there is nothing for it to move.
static float stable_stiffness(const jg_springs *springs, const jg_particles *particles,
                              const jg_spring *spring, double h) {
  double w = (double)springs->degree[spring->a] * particles->inverse_mass[spring->a] +
             (double)springs->degree[spring->b] * particles->inverse_mass[spring->b];
  return w > 0 ? (float)lesser(2 / (w * h * h), RIGID) : 0;
}

static void fill_lane(jg_springs *springs, jg_spring_set *set, int place, const jg_spring *spring,
                      float stiffest) {
  jg_spring_batch *batch = &springs->batches[place / JG_BATCH];
  jg_spring_extras *extras = &springs->extras[place / JG_BATCH];
  int lane = place % JG_BATCH;
  batch->a = extras->a[0];
  batch->b = extras->b[0];
  batch->rest[lane] = spring->rest;
  batch->pull_sum[lane] = spring->tension;
  batch->stiffness[lane] = (float)lesser(spring->stiffness, stiffest);
  extras->compression[lane] = spring->slack ? 0 : (float)lesser(spring->compression, stiffest);
  extras->cubic[lane] = (float)lesser(spring->cubic, RIGID);
  extras->damping[lane] = (float)lesser(spring->damping, RIGID);
  extras->least_stretch[lane] = spring->slack ? 0 : -INFINITY;
  extras->strength[lane] = spring->strength > 0 ? spring->strength : INFINITY;
  extras->stiffest[lane] = stiffest;
  set->nonlinear |= spring->cubic != 0 || extras->compression[lane] != batch->stiffness[lane];
  set->elastic |= spring->stiffness != 0 || set->nonlinear;
  set->damped |= spring->damping != 0;
  set->user_damped |= spring->damping != 0 && spring->owner == JG_OF_USER;
  set->breakable |= extras->strength[lane] < INFINITY;
  set->watched |= set->breakable || spring->owner == JG_OF_USER;
}

// A rigid spring that has to be a force is as stiff as is stable, and a solver that must never blow
// up holds a cubic one to that too.
static float stiffest_for(const jg_springs *springs, const jg_particles *particles,
                          const jg_spring *spring, jg_solver solver, double h) {
  bool rigid = spring->stiffness == INFINITY || spring->compression == INFINITY;
  float stable = stable_stiffness(springs, particles, spring, h);
  if (stable == 0) return rigid ? 0 : RIGID;
  return spring->method == JG_AS_FORCE && (rigid || jg_projects(solver)) ? stable : RIGID;
}

int jg_unbatch_springs(jg_springs *springs, const jg_particles *particles) {
  jg_spring_sorting *sorting = &springs->sorting;
  int count = 0;
  springs->breakable = false;
  for (int s = 0; s < springs->count; s++) {
    jg_spring *spring = &springs->list[s];
    if (spring->lane > 0) spring->tension = (float)jg_spring_tension(springs, particles, s);
    spring->lane = spring->stay = 0;
    springs->breakable |= spring->strength > 0 && spring->strength < INFINITY;
    if (is_batched(spring)) sorting->order[count++] = s;
  }
  springs->batch_count = 0;
  if (count == 0) return 0;
  sort_springs(springs, particles->count, count, low_end, sorting->order, sorting->by_low_end);
  sort_springs(springs, particles->count, count, offset_of, sorting->by_low_end, sorting->order);
  number_links(springs, particles->count, count);
  return count;
}

jg_spring_set jg_batch_springs(jg_springs *springs, const jg_particles *particles, int first,
                               int end, jg_solver solver, double h) {
  static const jg_spring EMPTY = {.owner = JG_OF_JELLY};
  if (first == end) return (jg_spring_set){0};
  jg_spring_set set = {springs->batch_count};
  springs->sorting.first = first;
  springs->sorting.end = end;
  make_windows(springs, JG_RUN);
  set.runs_end = springs->batch_count;
  make_windows(springs, JG_ALTERNATE);
  set.alternates_end = springs->batch_count;
  batch_the_rest(springs);
  set.end = springs->batch_count;
  for (int place = set.first * JG_BATCH; place < set.end * JG_BATCH; place++) {
    int s = springs->extras[place / JG_BATCH].spring[place % JG_BATCH];
    const jg_spring *spring = s < 0 ? &EMPTY : &springs->list[s];
    fill_lane(springs, &set, place, spring, stiffest_for(springs, particles, spring, solver, h));
    if (s >= 0) springs->list[s].lane = place + 1;
  }
  return set;
}
