// One braced lattice twice: with springs alone, and with each cell keeping its signed area.
#include "jellies.h"

#include "figure/history.h"

enum { STIFFNESS, CUBIC, DIAGONALS, GRAVITY };
enum { SPRINGS, AREA, PANELS };

static const double SPAN = 10; // seconds in the plot
static const char *const QUANTITIES[PANELS] = {"stretch", "area"};
static const char *const TITLES[] = {"springs", "area", NULL};

typedef struct comparison {
  jg_history areas[PANELS];
  double diagonal_ratio; // with the diagonals on
} comparison;

static void build(jg_figure *figure, jg_error *error) {
  comparison *state = figure->state;
  jg_world_def def = jg_room((jg_box){-0.82, 0, 0.82, 1.4}, 0.6);
  def.damping = 0.7;
  for (int p = 0; p < PANELS; p++) {
    jg_world *panel = jg_add_panel(figure, &def, error);
    jg_jelly_def cube = jg_cube(vec(0, 0.1), 0.9, 9);
    cube.model = p == AREA ? JG_MODEL_AREA : JG_MODEL_SPRINGS;
    cube.viscosity = 0.2;
    cube.density = 8;
    if (!panel || jg_world_add_jelly(panel, &cube, NULL, error)) return;
    jg_push_body(panel, 0, vec(0, 0), -0.4); // nothing real lands square
    state->diagonal_ratio = jg_diagonal_ratio(panel, 0);
  }
}

static void tune(jg_figure *figure) {
  const comparison *state = figure->state;
  for (int p = 0; p < PANELS; p++) {
    jg_world *panel = figure->panels[p];
    jg_set_material(panel, 0, "stiffness", figure->params[STIFFNESS]);
    jg_set_material(panel, 0, "cubic", figure->params[CUBIC]);
    jg_set_diagonal_ratio(panel, 0, figure->params[DIAGONALS] * state->diagonal_ratio);
    jg_set_option(panel, "gravity", figure->params[GRAVITY]);
  }
}

static void tick(jg_figure *figure) {
  comparison *state = figure->state;
  jg_tick_panels(figure);
  for (int p = 0; p < PANELS; p++) {
    jg_sample(&state->areas[p], SPAN, figure->time, jg_area_kept(figure->panels[p]));
  }
}

static double measure(const jg_figure *figure, int which) {
  if (which < PANELS) return jg_area_kept(figure->panels[which]);
  return jg_measure_body(figure->panels[SPRINGS], 0).inverted;
}

static void draw_inverted(jg_drawing *drawing, const jg_world *panel) {
  jg_mark_begin(drawing, JG_MARK_TRIANGLES, "error", 0);
  for (int t = 0; t < jg_triangles_in(panel, 0); t++) {
    jg_triangle is = jg_nth_triangle(panel, 0, t);
    jg_vec a = jg_position(panel, is.a);
    if (jg_signed_area(a, jg_position(panel, is.b), jg_position(panel, is.c)) >= 0) continue;
    jg_put_triangle(drawing, panel, is);
    jg_put(drawing, 0);
  }
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const comparison *state = figure->state;
  for (int p = 0; p < PANELS; p++) {
    const jg_world *panel = figure->panels[p];
    drawing->panel = p;
    jg_draw_world(drawing, panel, (const char *const[]){QUANTITIES[p], NULL});
    draw_inverted(drawing, panel);
    jg_draw_lattice(drawing, panel);
    jg_draw_series(drawing, 0, TITLES[p], QUANTITIES[p], p == SPRINGS ? JG_DASHED : 0);
    jg_put_samples(drawing, &state->areas[p], SPAN, figure->time);
  }
}

const jg_scene jg_jelly_scene = {
    .name = "jelly",
    .view = {-0.82, -0.08, 0.82, 1.4},
    .panels = TITLES,
    .params =
        (const jg_param[]){
            {"stiffness", 300, 30, 3000, "N/m", "stiffness", JG_LOG},
            {"cubic", 0, 0, 100000, "N/m³", "cubic"},
            {"diagonals", 1, .flags = JG_REBUILDS | JG_SECONDARY, .options = jg_off_on},
            {"gravity", 9.81, 0, 20, "m/s²", "gravity", JG_SECONDARY},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"areaSprings", "%", "stretch", true},
            {"areaKept", "%", "area", true},
            {"inverted", "", "error", true},
            {0},
        },
    .plots = (const jg_plot[]){{"areas", {"time", "s", -10, 0}, {"share", "%", 0, 110}}, {0}},
    .state_size = sizeof(comparison),
    .build = build,
    .tune = tune,
    .tick = tick,
    .measure = measure,
    .draw = draw,
};
