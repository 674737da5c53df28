// A crowd on the engine's own grid, and a close-up of the cells around one disc.
#include "geometry/grid.h"
#include "contacts/discs.h"
#include "crowd.h"
#include "figure/two_shapes.h"

#include <stddef.h>

enum { COUNT, CELL, METHOD };
enum { MOST_COLUMNS = 64 }; // to draw; more would only be a blur

static const jg_box BOX = {0, 0, 5, 5};
static const jg_box LENS = {5.25, 1.375, 8.125, 4.25};
static const double LENS_CELLS = 5; // across

typedef struct watch {
  int32_t disc, held;
} watch;

// ---- Running ----

// The engine would keep a list of pairs for as long as it holds. Here every step makes its own.
static void tick(jg_world *world) {
  world->panels->discs.stale = true;
  jg_tick(world->panels);
}

static void tune(jg_world *world) {
  jg_panel *panel = world->panels;
  panel->cell_size = world->params[CELL] * 2 * panel->radius[0];
  panel->all_pairs = world->params[METHOD] != 0;
  panel->discs.stale = true;
  jg_track_discs(panel); // so that a paused figure shows the new count
}

static void watch_nearest(jg_world *world, jg_vec point) {
  double least = INFINITY;
  for (int i = 0; i < world->panels->particle_count; i++) {
    double distance = vec_length(vec_sub(jg_position(world->panels, i), point));
    if (distance >= least) continue;
    least = distance;
    ((watch *)world->state)->disc = i;
  }
}

// Discs shrink as they multiply, and slow down to match, so each always has the same work to do.
static void build(jg_world *world, jg_error *error) {
  double count = world->params[COUNT];
  jg_add_crowd(world->panels, BOX, (int)count, 0.15, 5 / sqrt(count), error);
  world->panels->options.substeps = 1;
  watch_nearest(world, vec(2.5, 2.5));
}

// ---- The latest search ----

typedef struct search {
  const jg_panel *panel;
  int watched;
  double side; // of a cell
  jg_vec home; // the watched disc's column and row
} search;

static jg_vec cell_of(const search *s, int disc) {
  jg_field anchor = s->panel->discs.anchor;
  return vec((int32_t)jg_cell_number(anchor.x[disc], 1 / s->side),
             (int32_t)jg_cell_number(anchor.y[disc], 1 / s->side));
}

static search latest_search(const jg_world *world) {
  const jg_panel *panel = world->panels;
  search s = {panel, ((const watch *)world->state)->disc};
  for (int i = 0; i < panel->particle_count; i++) {
    double reach = panel->radius[i] + panel->discs.margin[i];
    if (reach > s.side) s.side = reach;
  }
  s.side = jg_cell_side(s.side, panel->cell_size);
  s.home = cell_of(&s, s.watched);
  return s;
}

// The first disc from `from` on that lies within `cells` of the watched one, or -1.
static int next_near(const search *s, int from, double cells) {
  jg_field at = s->panel->discs.anchor;
  double reach = cells * s->side;
  for (int i = from; i < s->panel->particle_count; i++) {
    if (fabsf(at.y[i] - at.y[s->watched]) < reach && fabsf(at.x[i] - at.x[s->watched]) < reach) {
      return i;
    }
  }
  return -1;
}

// Likewise, the first that the watched disc was tested against.
static int next_candidate(const search *s, int from) {
  bool all = s->panel->all_pairs;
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

static double measure(const jg_world *world, int which) {
  enum { TESTS, ALL_PAIRS };
  double n = world->panels->particle_count;
  if (which == TESTS) return (double)world->panels->pair_tests;
  if (which == ALL_PAIRS) return n * (n - 1) / 2;
  search s = latest_search(world);
  return count_candidates(&s);
}

// ---- Choosing the disc to watch ----

static void drag(jg_world *world, jg_vec point) {
  if (((watch *)world->state)->held) watch_nearest(world, point);
}

// Only the ring or a disc itself is caught, so that a finger elsewhere still scrolls the page.
static bool grab(jg_world *world, jg_vec point) {
  watch *w = world->state;
  jg_panel *panel = world->panels;
  panel->reach = 0;
  w->held = vec_length(vec_sub(point, jg_position(panel, w->disc))) < 0.5 || jg_grab(panel, point);
  jg_let_go(panel);
  drag(world, point);
  return w->held;
}

static void release(jg_world *world) { ((watch *)world->state)->held = false; }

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
  jg_put(drawing, lesser(w->zoom * s->panel->radius[disc], room));
}

// A line for each test that is made of the watched disc, thinned out if there are thousands.
static void draw_tests(jg_drawing *drawing, const search *s, const window *w) {
  enum { MOST_LINES = 500 };
  int stride = s->panel->all_pairs ? (s->panel->particle_count - 1) / MOST_LINES + 1 : 1;
  jg_mark_begin(drawing, JG_MARK_SEGMENTS, "other", JG_FAINT);
  for (int i = 0; (i = next_candidate(s, i)) >= 0; i += stride) {
    put_framed(drawing, w, jg_shown_position(drawing, s->panel, s->watched));
    put_framed(drawing, w, jg_shown_position(drawing, s->panel, i));
    jg_put(drawing, 0);
  }
}

static void draw_window(jg_drawing *drawing, const search *s, const window *w) {
  bool all = s->panel->all_pairs;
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

static void draw(const jg_world *world, jg_drawing *drawing) {
  search s = latest_search(world);
  jg_vec watched = jg_shown_position(drawing, s.panel, s.watched);
  jg_vec middle = vec((LENS.xmin + LENS.xmax) / 2, (LENS.ymin + LENS.ymax) / 2);
  double span = lesser(LENS_CELLS * s.side, BOX.xmax);
  double zoom = (LENS.xmax - LENS.xmin) / span;
  window whole = {BOX, {0, 0}, 1, BOX.xmax / s.side};
  window lens = {LENS, vec_move(middle, jg_keep_inside(BOX, watched, span / 2), -zoom), zoom,
                 LENS_CELLS + 1};
  draw_tests(drawing, &s, s.panel->all_pairs ? &whole : &lens);
  draw_window(drawing, &s, &whole);
  draw_window(drawing, &s, &lens);
  jg_draw_ring(drawing, "self", JG_BOLD, watched, s.panel->radius[0] + 0.16);
  jg_draw_handle(drawing, "self", JG_HIDDEN, watched);

  jg_draw_label(drawing, "closeUp", "self", JG_BOLD | JG_ABOVE, vec(middle.x, LENS.ymax));
  jg_draw_label(drawing, "testedAgainst", NULL, 0, vec(middle.x, 1));
  jg_draw_label(drawing, "someOf", "other", JG_BOLD | JG_BELOW, vec(middle.x, 0.875));
  jg_put(drawing, count_candidates(&s));
  jg_put(drawing, s.panel->particle_count - 1);
}

const jg_scene jg_grid_scene = {
    .name = "grid",
    .view = {-0.15, -0.15, 8.3, 5.15},
    .params =
        (const jg_param[]){
            {"count", 500, 20, 20000, "", NULL, JG_LOG | JG_WHOLE | JG_REBUILDS},
            {"cell", 2.5, 2, 12, "", "cell", JG_LOG},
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
    .tune = tune,
    .tick = tick,
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = release,
    .draw = draw,
};
