// One jelly, a slider for each of its properties, and a press to squash it with.
#include "jellies.h"

#include "figure/history.h"

enum { MESH = JG_SLIDERS };

static const jg_box ROOM = {-1.4, 0, 1.4, 1.45};
static const double SIDE = 0.8;        // m
static const double SQUASHED = 0.6;    // of the jelly's height
static const double PRESS_SPEED = 1.8; // m/s while it touches the jelly; four times that while not
static const double PRESS_HOLDS = 0.2; // s
static const double SPAN = 2.5;        // seconds of height that the trace shows
static const double PEN = -0.5;        // where it starts

typedef struct bench {
  jg_history heights;
  double lowest;  // where the press is going, or 0 if it is going back up
  double holding; // seconds left there
} bench;

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_room(ROOM, 0.6);
  jg_world *panel = jg_add_panel(figure, &def, error);
  jg_jelly_def cube = jg_cube(vec(0, 0.12), SIDE, 9);
  if (panel) jg_world_add_jelly(panel, &cube, NULL, error);
}

// The engine chooses its substeps for a jelly's own weight, and the press is far heavier than that.
static void tick_under_press(jg_world *panel) {
  int substeps = jg_substeps_asked_for(panel);
  jg_set_option(panel, "substeps", lesser(3 * jg_option(panel, "substeps"), JG_MAX_SUBSTEPS));
  jg_tick_panel(panel);
  jg_set_option(panel, "substeps", substeps);
}

// The press is the ceiling.
static void tick(jg_figure *figure) {
  jg_world *panel = figure->panels[0];
  bench *state = figure->state;
  double dt = jg_option(panel, "dt");
  jg_box room = ROOM;
  bool walled = jg_world_get_bounds(panel, &room);
  double *press = &room.ymax;
  double top = jg_measure_body(panel, 0).box.ymax;
  jg_sample(&state->heights, SPAN, figure->time, top);
  double stride = PRESS_SPEED * dt;
  if (state->lowest == 0) {
    *press = lesser(*press + (*press > top + stride ? 4 : 1) * stride, ROOM.ymax);
  } else if (*press > state->lowest) {
    *press = greater(*press - 4 * stride, lesser(*press, top) - stride);
    *press = greater(*press, state->lowest);
  } else {
    state->holding -= dt;
    if (state->holding <= 0) state->lowest = 0;
  }
  if (walled) jg_world_set_bounds(panel, &room, NULL);
  (*press < SIDE ? tick_under_press : jg_tick_panel)(panel);
}

static double height(const jg_world *panel) {
  jg_box box = jg_measure_body(panel, 0).box;
  return box.ymax - box.ymin;
}

static bool act(jg_figure *figure, int action, const double *values, int count) {
  (void)action, (void)values, (void)count;
  bench *state = figure->state;
  state->lowest = SQUASHED * clamp(height(figure->panels[0]), 0.6 * SIDE, SIDE);
  state->holding = PRESS_HOLDS;
  return false;
}

static double measure(const jg_figure *figure, int which) {
  const jg_world *panel = figure->panels[0];
  jg_mesh_measures is = jg_measure_body(panel, 0);
  const double values[] = {jg_area_kept(panel), 100 * height(panel) / SIDE, is.mass, is.inverted};
  return values[which];
}

static void draw_slab(jg_drawing *drawing, double half_width, double bottom, double top) {
  jg_mark_begin(drawing, JG_MARK_OBSTACLE, NULL, 0);
  for (int k = 0; k < 4; k++) {
    jg_put_point(drawing, vec(k % 3 ? half_width : -half_width, k < 2 ? bottom : top));
  }
}

// The height of its top, scrolling away to the left like the paper of a seismograph.
static void draw_trace(jg_drawing *drawing, const jg_history *heights, double now) {
  if (heights->count == 0) return;
  jg_draw_disc(drawing, "position", 0, vec(PEN, jg_recall(heights, 0).y), 0.02);
  jg_mark_begin(drawing, JG_MARK_PATH, "position", 0);
  for (int age = 0; age < heights->count; age++) {
    jg_vec sample = jg_recall(heights, age);
    double along = age ? lesser((now - sample.x) / SPAN, 1) : 0;
    // A level stretch needs only its ends, so the trace of a jelly at rest stands still.
    bool is_end = age == 0 || age + 1 == heights->count || along == 1;
    if (is_end || jg_recall(heights, age - 1).y != sample.y ||
        jg_recall(heights, age + 1).y != sample.y)
      jg_put_point(drawing, vec(PEN + (ROOM.xmin - PEN) * along, sample.y));
    if (along == 1) break;
  }
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const jg_world *panel = figure->panels[0];
  const bench *state = figure->state;
  jg_draw_between(drawing, JG_MARK_WALLS, NULL, 0, vec(ROOM.xmin, 0), vec(ROOM.xmax, 9));
  jg_box room = ROOM;
  jg_world_get_bounds(panel, &room);
  double press = room.ymax;
  draw_slab(drawing, ROOM.xmax, press, press + 0.06);
  draw_slab(drawing, 0.07, press, 9);
  jg_draw_things(drawing, panel, (const char *const[]){"jelly", NULL});
  if (figure->params[MESH] != 0) jg_draw_lattice(drawing, panel);
  draw_trace(drawing, &state->heights, figure->time);
}

// A preset puts gravity back too, or it would be lit while the jelly behaved as another.
#define GRAVITY 9.81
#define PRESET(name, stiffness, viscosity, tension, density, damping)                              \
  {                                                                                                \
    name, (const jg_setting[]) {                                                                   \
      {"stiffness", stiffness}, {"viscosity", viscosity}, {"tension", tension},                    \
          {"density", density}, {"damping", damping}, {"gravity", GRAVITY}, {0},                   \
    }                                                                                              \
  }

const jg_scene jg_material_scene = {
    .name = "material",
    .view = {-1.4, -0.08, 1.4, 1.58},
    .params =
        (const jg_param[]){
            {"stiffness", 150, 10, 1000, "N/m", "stiffness", JG_LOG | JG_SECONDARY},
            {"viscosity", 1.5, 0.2, 20, "N·s/m", "viscosity", JG_LOG},
            {"tension", 2, 0, 20, "N", "tension", JG_SECONDARY},
            {"density", 8, 4, 32, "kg/m²", "density", JG_LOG | JG_SECONDARY},
            {"damping", 0.5, 0, 5, "1/s", "damping"},
            {"gravity", GRAVITY, 0, 20, "m/s²", "gravity", JG_SECONDARY},
            {"mesh", .flags = JG_SECONDARY, .options = jg_off_on},
            {0},
        },
    .presets =
        (const jg_preset[]){
            PRESET("gelatin", 150, 1.5, 2, 8, 0.5),
            PRESET("tofu", 300, 12, 0, 12, 0.5),
            PRESET("slime", 10, 8, 5, 12, 0.5),
            PRESET("rubber", 1000, 3, 0, 10, 0.5),
            {0},
        },
    .actions = (const jg_action[]){{"squash", JG_BUTTON}, {0}},
    .measures =
        (const jg_measure[]){
            {"area", "%", "area", false},
            {"height", "%", "position", false},
            {"mass", "kg", "density", false},
            {"inverted", "", "error", false},
            {0},
        },
    .state_size = sizeof(bench),
    .build = build,
    .tune = jg_tune_material,
    .tick = tick,
    .act = act,
    .measure = measure,
    .draw = draw,
};
