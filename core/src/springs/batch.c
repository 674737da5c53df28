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
static void sort_springs(const jg_springs *springs, int particle_count, int key(const jg_spring *),
                         const int *from, int *to) {
  uint32_t *next = springs->sorting.bucket;
  int count = springs->sorting.count;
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
  for (int k = first; k < springs->sorting.count && k < first + JG_BATCH * stride; k++) {
    if (order[k] == BATCHED) continue;
    const jg_spring *spring = &springs->list[order[k]];
    int ahead = low_end(spring) - a;
    if (offset_of(spring) != offset || ahead >= JG_BATCH * stride) break;
    if (ahead % stride != 0 || found[ahead / stride] >= 0) continue;
    found[ahead / stride] = k;
    count++;
  }
  if (count < JG_FEWEST_IN_WINDOW) return;

  jg_spring_extras *batch = &springs->batches.extras[springs->batches.count++];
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
    for (int k = 0; k < springs->sorting.count; k++) {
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
static void number_links(jg_springs *springs, int particle_count) {
  const int *order = springs->sorting.order;
  uint32_t *last_link = springs->sorting.last_link;
  memset(last_link, 0, (size_t)particle_count * sizeof *last_link);
  for (int k = 0; k < springs->sorting.count; k++) {
    const jg_spring *spring = &springs->list[order[k]];
    uint32_t offset = (uint32_t)offset_of(spring);
    uint32_t parity = last_link[low_end(spring)] == 2 * offset;
    last_link[(uint32_t)low_end(spring) + offset] = 2 * offset + parity;
    springs->sorting.parity[order[k]] = (uint8_t)parity;
  }
}

static void batch_the_rest(jg_springs *springs, int particle_count) {
  jg_spring_batches *set = &springs->batches;
  const int *order = springs->sorting.order;
  uint8_t *colours = springs->sorting.colour;
  uint32_t *used = springs->sorting.colours_used;
  jg_palette palette = {0};
  memset(used, 0, (size_t)particle_count * sizeof *used);
  for (int k = 0; k < springs->sorting.count; k++) {
    if (order[k] == BATCHED) continue;
    const jg_spring *spring = &springs->list[order[k]];
    colours[k] = (uint8_t)take_colour(used, spring->a, spring->b);
    palette.next[colours[k]]++;
  }

  int end = lay_out_colours(&palette, set->count);
  while (set->count < end) {
    set->extras[set->count++] = (jg_spring_extras){.spring = {-1, -1, -1, -1}};
  }
  for (int k = 0; k < springs->sorting.count; k++) {
    if (order[k] == BATCHED) continue;
    int slot = take_slot(&palette, colours[k]);
    jg_spring_extras *batch = &set->extras[slot / JG_BATCH];
    batch->spring[slot % JG_BATCH] = order[k];
    batch->a[slot % JG_BATCH] = springs->list[order[k]].a;
    batch->b[slot % JG_BATCH] = springs->list[order[k]].b;
  }
}

static void make_batches(jg_springs *springs, int particle_count) {
  jg_spring_batches *set = &springs->batches;
  const jg_spring_sorting *sorting = &springs->sorting;
  sort_springs(springs, particle_count, low_end, sorting->order, sorting->by_low_end);
  sort_springs(springs, particle_count, offset_of, sorting->by_low_end, sorting->order);
  number_links(springs, particle_count);
  set->count = 0;
  make_windows(springs, JG_RUN);
  set->runs_end = set->count;
  make_windows(springs, JG_ALTERNATE);
  set->alternates_end = set->count;
  batch_the_rest(springs, particle_count);
}

// What stands in for an infinite stiffness. Between two pins there is nothing for it to move, and
// as a force it can only be as stiff as a substep allows.
static float stiffest_for(const jg_springs *springs, const jg_particles *particles,
                          const jg_spring *spring, jg_solver solver, double h) {
  if (spring->stiffness != INFINITY && spring->compression != INFINITY) return RIGID;
  double w = (double)springs->degree[spring->a] * particles->inverse_mass[spring->a] +
             (double)springs->degree[spring->b] * particles->inverse_mass[spring->b];
  if (w == 0) return 0;
  return jg_projects(solver) ? RIGID : (float)lesser(2 / (w * h * h), RIGID);
}

static void fill_batches(jg_springs *springs, const jg_particles *particles, jg_solver solver,
                         double h) {
  jg_spring empty = {0};
  jg_spring_batches *set = &springs->batches;
  set->elastic = set->nonlinear = set->damped = set->user_damped = false;
  for (int k = 0; k < set->count * JG_BATCH; k++) {
    jg_spring_batch *batch = &set->list[k / JG_BATCH];
    jg_spring_extras *extras = &set->extras[k / JG_BATCH];
    int lane = k % JG_BATCH;
    int s = extras->spring[lane];
    jg_spring *spring = s < 0 ? &empty : &springs->list[s];
    float stiffest = stiffest_for(springs, particles, spring, solver, h);
    spring->lane = k + 1;
    batch->a = extras->a[0];
    batch->b = extras->b[0];
    batch->rest[lane] = spring->rest;
    batch->stiffness[lane] = (float)lesser(spring->stiffness, stiffest);
    extras->compression[lane] = spring->slack ? 0 : (float)lesser(spring->compression, stiffest);
    extras->cubic[lane] = (float)lesser(spring->cubic, RIGID);
    extras->damping[lane] = (float)lesser(spring->damping, RIGID);
    extras->least_stretch[lane] = spring->slack ? 0 : -INFINITY;
    extras->strength[lane] = spring->strength > 0 ? spring->strength : INFINITY;
    set->elastic |= spring->stiffness != 0;
    set->nonlinear |= spring->cubic != 0 || extras->compression[lane] != batch->stiffness[lane];
    set->damped |= spring->damping != 0;
    set->user_damped |= spring->damping != 0 && spring->owner == JG_OF_USER;
  }
  set->elastic |= set->nonlinear;
}

void jg_prepare_springs(jg_springs *springs, const jg_particles *particles, jg_solver solver,
                        double h) {
  jg_spring_sorting *sorting = &springs->sorting;
  sorting->count = 0;
  springs->breakable = springs->watched = springs->jointed = false;
  for (int s = 0; s < springs->count; s++) {
    jg_spring *spring = &springs->list[s];
    bool batched = jg_is_batched(spring, solver);
    if (batched) sorting->order[sorting->count++] = s;
    springs->rewired |= batched != (spring->lane > 0);
    bool breakable = spring->strength > 0 && spring->strength < INFINITY;
    springs->breakable |= breakable;
    springs->watched |= batched && (breakable || spring->owner == JG_OF_USER);
    springs->jointed |= spring->bending > 0;
    spring->lane = 0;
  }
  if (springs->rewired) make_batches(springs, particles->count);
  fill_batches(springs, particles, solver, h);
  springs->rewired = false;
}
