// A crowd, searched for pairs afresh in every tick by the grid behind jg_find_pairs, and a close-up
// of the cells around one disc.
#include "crowd.h"

#include "base/memory.h"
#include "figure/two_shapes.h"

#include <stddef.h>

enum { COUNT, CELL, METHOD };
enum { MOST_COLUMNS = 64 }; // to draw; more would only be a blur

static const jg_box BOX = {0, 0, 5, 5};
static const jg_box LENS = {5.25, 1.375, 8.125, 4.25};
static const double LENS_CELLS = 5; // across

typedef struct watch {
  int32_t disc, held;
  int64_t tests; // made by the latest search
} watch;

// ---- Running ----

static double least_cell(const jg_figure *figure) {
  return figure->params[CELL] * 2 * jg_radius(figure->panels[0], 0);
}

// The figure's scratch holds the discs, and then what the grid needs.
static void search_for_pairs(jg_figure *figure) {
  const jg_world *panel = figure->panels[0];
  jg_disc *discs = figure->scratch;
  int count = (int)figure->params[COUNT];
  for (int i = 0; i < count; i++) {
    jg_vec at = jg_blended_position(panel, i, 1);
    discs[i] = (jg_disc){(float)at.x, (float)at.y, (float)jg_radius(panel, i)};
  }
  jg_pair_search search = {discs, count, least_cell(figure), discs + count, .capacity = INT32_MAX};
  (figure->params[METHOD] != 0 ? jg_all_pairs : jg_grid_pairs)(&search);
  ((watch *)figure->state)->tests = search.tests;
}

static void tick(jg_figure *figure) {
  jg_tick_panel(figure->panels[0]);
  search_for_pairs(figure);
}

static void watch_nearest(jg_figure *figure, jg_vec point) {
  double least = INFINITY;
  for (int i = 0; i < figure->params[COUNT]; i++) {
    double distance = vec_length(vec_sub(jg_position(figure->panels[0], i), point));
    if (distance >= least) continue;
    least = distance;
    ((watch *)figure->state)->disc = i;
  }
}

// Discs shrink as they multiply, and slow down to match, so each always has the same work to do.
static void build(jg_figure *figure, jg_error *error) {
  double count = figure->params[COUNT];
  jg_add_crowd(figure, 1, BOX, (int)count, 0.15, 5 / sqrt(count), error);
  figure->scratch_size = (size_t)count * sizeof(jg_disc) + jg_grid_scratch_size((int)count);
  figure->scratch = jg_allocate(1, figure->scratch_size, error);
  if (!jg_failed(error)) watch_nearest(figure, vec(2.5, 2.5));
}

// ---- The latest search ----

typedef struct search {
  const jg_world *panel;
  const jg_disc *discs; // as they were searched for
  int count, watched;
  bool all_pairs;
  double side; // of a cell
  jg_vec home; // the watched disc's column and row
} search;

static jg_vec cell_of(const search *s, int disc) {
  return vec((int32_t)jg_cell_number(s->discs[disc].x, 1 / s->side),
             (int32_t)jg_cell_number(s->discs[disc].y, 1 / s->side));
}

static search latest_search(const jg_figure *figure) {
  jg_world *panel = figure->panels[0];
  search s = {panel,
              figure->scratch,
              (int)figure->params[COUNT],
              ((const watch *)figure->state)->disc,
              figure->params[METHOD] != 0,
              jg_cell_side(jg_radius(panel, 0), least_cell(figure))};
  s.home = cell_of(&s, s.watched);
  return s;
}

// The first disc from `from` on that lies within `cells` of the watched one, or -1.
static int next_near(const search *s, int from, double cells) {
  const jg_disc *at = s->discs;
  double reach = cells * s->side;
  for (int i = from; i < s->count; i++) {
    if (fabsf(at[i].y - at[s->watched].y) < reach && fabsf(at[i].x - at[s->watched].x) < reach) {
      return i;
    }
  }
  return -1;
}

// Likewise, the first that the watched disc was tested against.
static int next_candidate(const search *s, int from) {
  bool all = s->all_pairs;
  for (int i = from; (i = next_near(s, i, all ? INFINITY : 3)) >= 0; i++) {
    jg_vec apart = vec_sub(cell_of(s, i), s->home);
    if (i != s->watched && (all || (fabs(apart.x) <= 1 && fabs(apart.y) <= 1))) return i;
  }
  return -1;
}

static int count_candidates(const search *s) {
  int count = 0;
  for (int i = 0; (i = next_candidate(s, i)) >= 0; i++) count++;
  return count;
}

static double measure(const jg_figure *figure, int which) {
  enum { TESTS, ALL_PAIRS };
  double n = figure->params[COUNT];
  if (which == TESTS) return (double)((const watch *)figure->state)->tests;
  if (which == ALL_PAIRS) return n * (n - 1) / 2;
  search s = latest_search(figure);
  return count_candidates(&s);
}

// ---- Choosing the disc to watch ----

static void drag(jg_figure *figure, jg_vec point) {
  if (((watch *)figure->state)->held) watch_nearest(figure, point);
}

// Only the ring or a disc itself is caught, so that a finger elsewhere still scrolls the page.
static bool grab(jg_figure *figure, jg_vec point) {
  watch *w = figure->state;
  jg_world *panel = figure->panels[0];
  jg_tuning_of(panel)->grab_radius = 0;
  w->held = vec_length(vec_sub(point, jg_position(panel, w->disc))) < 0.5 ||
            jg_grab_panels(figure, point);
  jg_world_release(panel);
  drag(figure, point);
  return w->held;
}

static void release(jg_figure *figure) { ((watch *)figure->state)->held = false; }

// ---- Drawing ----

// A point p of the box is drawn at origin + zoom p, if that is within the frame.
typedef struct window {
  jg_box frame;
  jg_vec origin;
  double zoom;
  double reach; // in cells from the watched disc: nothing further off can show
} window;

static void put_framed(jg_drawing *drawing, const window *w, jg_vec point) {
  jg_put_point(drawing, jg_keep_inside(w->frame, vec_move(w->origin, point, w->zoom), 0));
}

// Puts the square of a cell and the `ring`s of cells around it.
static void put_cells(jg_drawing *drawing, const search *s, const window *w, jg_vec cell,
                      double ring) {
  put_framed(drawing, w, vec((cell.x - ring) * s->side, (cell.y - ring) * s->side));
  put_framed(drawing, w, vec((cell.x + ring + 1) * s->side, (cell.y + ring + 1) * s->side));
}

static void draw_occupied_cells(jg_drawing *drawing, const search *s, const window *w, int style) {
  uint64_t drawn[MOST_COLUMNS] = {0}; // a bit for each cell
  jg_mark_begin(drawing, JG_MARK_BOXES, "cell", style | JG_FAINT);
  for (int i = 0; (i = next_near(s, i, w->reach)) >= 0; i++) {
    jg_vec cell = cell_of(s, i);
    uint64_t *row = &drawn[(int)cell.y & (MOST_COLUMNS - 1)];
    uint64_t bit = UINT64_C(1) << ((int)cell.x & (MOST_COLUMNS - 1));
    if (!(*row & bit)) put_cells(drawing, s, w, cell, 0);
    *row |= bit;
  }
}

// A disc shrinks away as it leaves the frame.
static void put_disc(jg_drawing *drawing, const search *s, const window *w, int disc) {
  jg_vec at = vec_move(w->origin, jg_shown_position(drawing, s->panel, disc), w->zoom);
  double room = lesser(lesser(at.x - w->frame.xmin, w->frame.xmax - at.x),
                       lesser(at.y - w->frame.ymin, w->frame.ymax - at.y));
  if (room <= 0) return;
  jg_put_point(drawing, at);
  jg_put(drawing, lesser(w->zoom * jg_radius(s->panel, disc), room));
}

// A line for each test that is made of the watched disc, thinned out if there are thousands.
static void draw_tests(jg_drawing *drawing, const search *s, const window *w) {
  enum { MOST_LINES = 500 };
  int stride = s->all_pairs ? (s->count - 1) / MOST_LINES + 1 : 1;
  jg_mark_begin(drawing, JG_MARK_SEGMENTS, "other", JG_FAINT);
  for (int i = 0; (i = next_candidate(s, i)) >= 0; i += stride) {
    put_framed(drawing, w, jg_shown_position(drawing, s->panel, s->watched));
    put_framed(drawing, w, jg_shown_position(drawing, s->panel, i));
    jg_put(drawing, 0);
  }
}

static void draw_window(jg_drawing *drawing, const search *s, const window *w) {
  bool all = s->all_pairs;
  if (!all) {
    if (w->reach <= MOST_COLUMNS) draw_occupied_cells(drawing, s, w, JG_FILLED);
    if (w->frame.xmin == LENS.xmin) draw_occupied_cells(drawing, s, w, 0);
    jg_mark_begin(drawing, JG_MARK_BOXES, "cell", JG_BOLD);
    put_cells(drawing, s, w, s->home, 1);
  }
  jg_mark_begin(drawing, JG_MARK_DISCS, all ? "other" : NULL, 0);
  for (int i = 0; (i = next_near(s, i, w->reach)) >= 0; i++) put_disc(drawing, s, w, i);
  jg_mark_begin(drawing, JG_MARK_DISCS, "other", 0);
  for (int i = 0; !all && (i = next_candidate(s, i)) >= 0; i++) put_disc(drawing, s, w, i);
  jg_mark_begin(drawing, JG_MARK_DISCS, "self", 0);
  put_disc(drawing, s, w, s->watched);
  jg_draw_between(drawing, JG_MARK_BOXES, NULL, JG_FAINT, vec(w->frame.xmin, w->frame.ymin),
                  vec(w->frame.xmax, w->frame.ymax));
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  search s = latest_search(figure);
  jg_vec watched = jg_shown_position(drawing, s.panel, s.watched);
  jg_vec middle = vec((LENS.xmin + LENS.xmax) / 2, (LENS.ymin + LENS.ymax) / 2);
  double span = lesser(LENS_CELLS * s.side, BOX.xmax);
  double zoom = (LENS.xmax - LENS.xmin) / span;
  window whole = {BOX, {0, 0}, 1, BOX.xmax / s.side};
  window lens = {LENS, vec_move(middle, jg_keep_inside(BOX, watched, span / 2), -zoom), zoom,
                 LENS_CELLS + 1};
  draw_tests(drawing, &s, s.all_pairs ? &whole : &lens);
  draw_window(drawing, &s, &whole);
  draw_window(drawing, &s, &lens);
  jg_draw_ring(drawing, "self", JG_BOLD, watched, jg_radius(s.panel, 0) + 0.16);
  jg_draw_handle(drawing, "self", JG_HIDDEN, watched);

  jg_draw_label(drawing, "closeUp", "self", JG_BOLD | JG_ABOVE, vec(middle.x, LENS.ymax));
  jg_draw_label(drawing, "testedAgainst", NULL, 0, vec(middle.x, 1));
  jg_draw_label(drawing, "someOf", "other", JG_BOLD | JG_BELOW, vec(middle.x, 0.875));
  jg_put(drawing, count_candidates(&s));
  jg_put(drawing, s.count - 1);
}

const jg_scene jg_grid_scene = {
    .name = "grid",
    .view = {-0.15, -0.15, 8.3, 5.15},
    .params =
        (const jg_param[]){
            {"count", 500, 20, 20000, "", NULL, JG_LOG | JG_WHOLE | JG_REBUILDS},
            {"cell", 2.5, 2, 12, "", "cell", JG_LOG | JG_SECONDARY},
            {"method", 0, 0, 0, "", NULL, 0, (const char *const[]){"grid", "all-pairs", NULL}},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"tests", "", "other", true},
            {"allPairs", "", NULL, true},

            {"candidates", "", "other"},
            {0},
        },
    .state_size = sizeof(watch),
    .build = build,
    .tune = search_for_pairs, // so that a paused figure shows the new count
    .tick = tick,
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = release,
    .draw = draw,
};
