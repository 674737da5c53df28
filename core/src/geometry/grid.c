// A disc can only reach discs in its own cell and the eight around it, if no disc is wider than a
// cell. One giant would make those cells far too coarse for the rest, so discs are taken in size
// classes, largest first. Each class gets a grid of its own, which all smaller discs then visit.
#include "geometry/grid.h"

#include "base/wide.h"
#include "geometry/overlap.h"

#include <string.h>

#define CLASS_RATIO 4.0f // of the largest radius in a class to the smallest

typedef struct member {
  jg_disc disc;
  uint32_t index; // in the search's discs
  uint32_t cell;
} member;

// Cells are numbered row by row and wrap round at the end of the table, so the plane has no edge.
// Far-apart cells may share a number; that costs a few tests, and never a wrong answer.
typedef struct grid {
  member *members; // sorted by cell
  uint32_t *start; // cell c holds the members from start[c] up to start[c + 1]
  uint32_t count;
  uint32_t cells;  // a power of two above 2 width + 2, so that nine neighbours are nine cells
  uint32_t width;  // from a cell to the one above it
  uint32_t origin; // makes the bottom left cell the first
  double cells_per_metre;
  jg_box centres; // around the members' centres
} grid;

typedef struct tally {
  jg_pair *pairs;
  int64_t room, found, tests;
  jg_pair_search *search;
} tally;

// The least that is so large, from 64 on.
static uint32_t power_of_two(double least) {
  uint32_t power = 64;
  while (power < least) power *= 2;
  return power;
}

// ---- Testing pairs ----

static bool is_sound(jg_disc disc) {
  return isfinite(disc.x) && isfinite(disc.y) && isfinite(disc.radius) && disc.radius >= 0;
}

static inline bool discs_overlap(jg_disc a, jg_disc b) {
  return jg_circles_overlap((jg_circle){a.x, a.y, a.radius}, (jg_circle){b.x, b.y, b.radius});
}

// Writes every pair and keeps only the hits, because a processor cannot predict which they are.
static inline void record(tally *seen, uint32_t a, uint32_t b, bool hit) {
  if (seen->found < seen->room) seen->pairs[seen->found] = (jg_pair){a < b ? a : b, a < b ? b : a};
  seen->found += hit;
}

static tally open_tally(jg_pair_search *search) {
  return (tally){
      .pairs = search->pairs, .room = search->pairs ? search->capacity : 0, .search = search};
}

static void close_tally(jg_pair_search *search, tally seen) {
  search->overflow = seen.found > search->capacity;
  search->found = search->overflow ? search->capacity : (int)seen.found;
  search->tests = seen.tests;
}

// ---- All pairs ----

// Most pairs are so far apart that a glance will do, at centres that are rounded to whole steps.
// Those fit in 16 bits, so a vector holds twice as many.
enum { TILE = 3840, GLANCE = 48, STEPS = 16000 };

typedef struct tile {
  uint16_t x[TILE], y[TILE];
  float largest;  // radius
  int first, end; // of the search's discs
  jg_vec origin;
  double steps_per_metre; // at most STEPS span all the search's centres
} tile;

static void choose_steps(tile *t, const jg_pair_search *search) {
  jg_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (const jg_disc *disc = search->discs; disc < search->discs + search->count; disc++) {
    if (is_sound(*disc)) box = box_including(box, vec(disc->x, disc->y));
  }
  t->origin = vec(box.xmin, box.ymin);
  t->steps_per_metre = STEPS / greater(greater(box.xmax - box.xmin, box.ymax - box.ymin), 1e-30);
}

static inline uint16_t in_steps(const tile *t, double metres) {
  return (uint16_t)lesser(metres * t->steps_per_metre, STEPS);
}

static void fill_tile(tile *t, const jg_pair_search *search, int first) {
  t->first = first;
  t->end = search->count < first + TILE ? search->count : first + TILE;
  t->largest = 0;
  for (int k = 0; first + k < t->end; k++) {
    jg_disc disc = search->discs[first + k];
    if (!is_sound(disc)) continue;
    t->x[k] = in_steps(t, disc.x - t->origin.x);
    t->y[k] = in_steps(t, disc.y - t->origin.y);
    if (disc.radius > t->largest) t->largest = disc.radius;
  }
}

// Its side is a power of two. So an offset from its corner is inside if x | y is less than that;
// one that is negative wraps round, and is far more.
typedef struct square {
  uint16_t left, bottom, side;
} square;

// It holds the centre of whatever may touch that disc. Two spare steps absorb rounding.
static inline square square_around(const tile *t, jg_disc one) {
  int reach = in_steps(t, (double)one.radius + t->largest) + 2;
  return (square){(uint16_t)(in_steps(t, one.x - t->origin.x) - reach),
                  (uint16_t)(in_steps(t, one.y - t->origin.y) - reach),
                  (uint16_t)power_of_two(2 * reach + 1)};
}

// Whether any of the next few is in the square.
static inline bool glance(const tile *t, int from, square near) {
  const narrow *x = (const narrow *)&t->x[from - t->first];
  const narrow *y = (const narrow *)&t->y[from - t->first];
  narrow least = (narrow){0} + near.side;
  JG_UNROLLED for (size_t k = 0; k < GLANCE * sizeof *t->x / sizeof *x; k++) {
    narrow offset = (x[k] - near.left) | (y[k] - near.bottom);
    least = narrow_min(least, offset);
  }
  return wide_any((wide_mask)(least ^ near.side) != 0);
}

// Tests disc i against the tile's discs from `next` on. A browser optimises a function only between
// calls, so inlined into one long loop this would run several times slower the first time.
JG_OUT_OF_LINE void test_tile(tally *seen, const tile *t, int i, int next) {
  if (seen->found > seen->search->capacity) return;
  const jg_disc *discs = seen->search->discs, one = discs[i];
  seen->tests += t->end - next;
  if (!is_sound(one)) return;
  square near = square_around(t, one);
  for (int from = next / GLANCE * GLANCE; from < t->end; from += GLANCE) {
    if (!glance(t, from, near)) continue;
    for (int j = from < next ? next : from; j < from + GLANCE && j < t->end; j++) {
      record(seen, (uint32_t)i, (uint32_t)j, is_sound(discs[j]) && discs_overlap(one, discs[j]));
    }
  }
}

void jg_all_pairs(jg_pair_search *search) {
  tally seen = open_tally(search);
  tile t = {0};
  choose_steps(&t, search);
  for (int first = 0; first < search->count; first += TILE) {
    fill_tile(&t, search, first);
    for (int i = 0; i < first; i++) test_tile(&seen, &t, i, first);
    for (int i = first; i < t.end; i++) test_tile(&seen, &t, i, i + 1);
  }
  close_tally(search, seen);
}

// ---- Numbering cells ----

// The spare 1% absorbs rounding, and keeps evenly spaced discs from falling in step with the wrap.
double jg_cell_side(double radius, double least) { return greater(2.02 * radius, least); }

uint32_t jg_cell_number(float coordinate, double cells_per_metre) {
  double cells = coordinate * cells_per_metre;
  if (fabs(cells) < 0x1p29) return (uint32_t)(int32_t)(cells + 0x1p30) - (1U << 30); // floor
  // Out here one float is many cells from the next, so only equal coordinates need to meet.
  uint32_t bits;
  memcpy(&bits, &coordinate, sizeof bits);
  return (uint32_t)(bits * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static inline uint32_t cell_at(const grid *g, float x, float y) {
  uint32_t column = jg_cell_number(x, g->cells_per_metre);
  uint32_t row = jg_cell_number(y, g->cells_per_metre);
  return (column + row * g->width - g->origin) & (g->cells - 1);
}

static uint32_t most_cells(double discs) { return power_of_two(4 * discs); }

// Whether steps of `width` round the table stay well spread, however many are taken. They bunch
// up only if width / cells is very near a simple fraction: a large quotient in Euclid's algorithm.
static bool spreads_evenly(uint32_t cells, uint32_t width) {
  return width == 0 || (cells / width <= 5 && spreads_evenly(width, cells % width));
}

static uint32_t scattering_width(uint32_t cells) {
  uint32_t width = (uint32_t)(0.382 * cells) | 1; // the golden section spreads best
  while (!spreads_evenly(cells, width)) width -= 2;
  return width;
}

// Gives every cell a number of its own if the table has room, and scatters the rows if not.
static void lay_out(grid *g, double side) {
  double columns = floor((g->centres.xmax - g->centres.xmin) / side) + 4;
  double rows = floor((g->centres.ymax - g->centres.ymin) / side) + 3;
  bool fits = columns * rows <= most_cells(g->count);
  g->cells = power_of_two(fits ? columns * rows : 2.0 * g->count);
  g->width = fits ? (uint32_t)columns : scattering_width(g->cells);
  g->cells_per_metre = 1 / side;
  g->origin = 0;
  g->origin = cell_at(g, (float)g->centres.xmin, (float)g->centres.ymin);
}

// ---- Building a grid ----

// Counting sort: count each cell's discs, add up the counts to find where each cell ends, then
// deal the discs into place from the back.
static void sort_into_cells(grid *g, const jg_disc *discs, const uint32_t *chosen, uint32_t *home) {
  memset(g->start, 0, (g->cells + 1) * sizeof *g->start);
  for (uint32_t i = 0; i < g->count; i++) {
    home[i] = cell_at(g, discs[chosen[i]].x, discs[chosen[i]].y);
    g->start[home[i]]++;
  }
  for (uint32_t cell = 0, total = 0; cell <= g->cells; cell++) {
    total += g->start[cell];
    g->start[cell] = total;
  }
  for (uint32_t i = g->count; i-- > 0;) {
    g->members[--g->start[home[i]]] = (member){discs[chosen[i]], chosen[i], home[i]};
  }
}

// Moves the discs of the largest class to the front of `waiting`, and counts and bounds them.
// Returns the largest radius among the rest.
static float choose_class(grid *g, const jg_disc *discs, uint32_t *waiting, uint32_t count,
                          float largest) {
  jg_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  uint32_t chosen = 0;
  float next = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t index = waiting[i];
    jg_disc disc = discs[index];
    if (disc.radius * CLASS_RATIO < largest) {
      if (disc.radius > next) next = disc.radius;
      continue;
    }
    waiting[i] = waiting[chosen];
    waiting[chosen++] = index;
    box = (jg_box){lesser(box.xmin, disc.x), lesser(box.ymin, disc.y), greater(box.xmax, disc.x),
                   greater(box.ymax, disc.y)};
  }
  g->count = chosen;
  g->centres = box;
  return next;
}

// ---- Searching it ----

static inline void test_members(tally *seen, const grid *g, member one, uint32_t from,
                                uint32_t to) {
  for (const member *other = g->members + from; other < g->members + to; other++) {
    record(seen, one.index, other->index, discs_overlap(one.disc, other->disc));
  }
  seen->tests += to - from;
}

// Tests a disc against the members from `from` to the end of the cell before `stop`. Cells side by
// side lie side by side in memory, so that is one run, unless it passes the end of the table.
static inline void test_run(tally *seen, const grid *g, member one, uint32_t from, uint32_t stop) {
  if (stop > g->cells) {
    test_members(seen, g, one, from, g->count);
    from = 0;
    stop -= g->cells;
  }
  test_members(seen, g, one, from, g->start[stop]);
}

// A cell, and those to its left and right.
static inline void test_three_cells(tally *seen, const grid *g, member one, uint32_t middle) {
  uint32_t left = (middle - 1) & (g->cells - 1);
  test_run(seen, g, one, g->start[left], left + 3);
}

// Each member looks only ahead: at the rest of its cell, the next cell and the three above. The
// other neighbours look at it, so every pair is tested once.
static tally pair_members(tally seen, const grid *g, int capacity) {
  for (uint32_t i = 0; i < g->count && seen.found <= capacity; i++) {
    member one = g->members[i];
    test_run(&seen, g, one, i + 1, one.cell + 2);
    test_three_cells(&seen, g, one, one.cell + g->width);
  }
  return seen;
}

// A smaller disc is in no cell, so nothing looks at it and it must look all round.
static tally pair_visitor(tally seen, const grid *g, jg_disc disc, uint32_t index) {
  double dx = greater(g->centres.xmin - disc.x, disc.x - g->centres.xmax);
  double dy = greater(g->centres.ymin - disc.y, disc.y - g->centres.ymax);
  if (greater(dx, dy) * g->cells_per_metre > 1) return seen;
  member one = {disc, index, cell_at(g, disc.x, disc.y)};
  for (uint32_t row = 0; row < 3; row++) {
    test_three_cells(&seen, g, one, one.cell + (row - 1) * g->width);
  }
  return seen;
}

size_t jg_grid_scratch_size(int count) {
  return (size_t)count * (sizeof(member) + 2 * sizeof(uint32_t)) +
         (most_cells(count) + 1) * sizeof(uint32_t);
}

void jg_grid_pairs(jg_pair_search *search) {
  const jg_disc *discs = search->discs;
  tally seen = open_tally(search);
  if (search->count < 2) {
    close_tally(search, seen);
    return;
  }
  grid g = {.members = search->scratch};
  uint32_t *waiting = (uint32_t *)(g.members + search->count);
  uint32_t *home = waiting + search->count;
  g.start = home + search->count;

  uint32_t count = 0;
  float largest = 0;
  for (int i = 0; i < search->count; i++) {
    if (!is_sound(discs[i])) continue;
    waiting[count++] = (uint32_t)i;
    if (discs[i].radius > largest) largest = discs[i].radius;
  }
  // Points cannot overlap each other, so they are only ever visitors.
  while (largest > 0 && seen.found <= search->capacity) {
    double side = jg_cell_side(largest, search->cell);
    largest = choose_class(&g, discs, waiting, count, largest);
    lay_out(&g, side);
    sort_into_cells(&g, discs, waiting, home);
    seen = pair_members(seen, &g, search->capacity);
    waiting += g.count;
    count -= g.count;
    for (uint32_t i = 0; i < count && seen.found <= search->capacity; i++) {
      seen = pair_visitor(seen, &g, discs[waiting[i]], waiting[i]);
    }
  }
  close_tally(search, seen);
}
