// Two cantilevers sagging under their own weight, of springs and of finite elements, beside what
// beam theory says of them.
#include "jellies.h"

enum { RESOLUTION, YOUNG, POISSON };
enum { SPRINGS, ELEMENTS, BEAMS, THEORY = BEAMS };
enum { SLENDERNESS = 6, CURVE_POINTS = 24 };

static const double LENGTH = 1.8; // m
static const double DEPTH = 0.3;  // m: LENGTH / SLENDERNESS
static const double DENSITY = 10; // kg/m²

static void build(jg_figure *figure, jg_error *error) {
  int cells = (int)figure->params[RESOLUTION];
  jg_world_def def = jg_default_world();
  // Forces, unlike projection, settle at exactly the stiffness that they are given.
  def.solver = JG_SYMPLECTIC_EULER;
  def.damping = 4;
  for (int p = 0; p < BEAMS; p++) {
    jg_world *panel = jg_add_panel(figure, &def, error);
    jg_jelly_def beam = {.y = -DEPTH / 2,
                         .width = LENGTH,
                         .height = DEPTH,
                         .columns = SLENDERNESS * cells + 1,
                         .rows = cells + 1,
                         .model = p == SPRINGS ? JG_MODEL_SPRINGS : JG_MODEL_FEM,
                         .density = DENSITY,
                         .young = 1};
    if (!panel || jg_world_add_jelly(panel, &beam, NULL, error)) return;
    for (int row = 0; row <= cells; row++) jg_set_pinned(panel, row * beam.columns, true);
  }
}

// An endless lattice whose diagonals have d times the stiffness k has E = k (1 + 2d) / (1 + d).
// That gives the springs their best k. No k will give them a Poisson's ratio of our choosing.
static double matching_stiffness(const jg_figure *figure) {
  double d = jg_diagonal_ratio(figure->panels[SPRINGS], 0);
  return figure->params[YOUNG] * (1 + d) / (1 + 2 * d);
}

static void tune(jg_figure *figure) {
  for (int p = 0; p < BEAMS; p++) {
    jg_set_material(figure->panels[p], 0, "stiffness", matching_stiffness(figure));
    jg_set_material(figure->panels[p], 0, "young", figure->params[YOUNG]);
    jg_set_material(figure->panels[p], 0, "poisson", figure->params[POISSON]);
  }
}

// Euler and Bernoulli's beam: δ = q L⁴ / (8 E I), with the load q = ρ g H and I = H³ / 12.
static double sag_in_theory(const jg_figure *figure) {
  double load = DENSITY * jg_option(figure->panels[0], "gravity") * DEPTH;
  double I = DEPTH * DEPTH * DEPTH / 12;
  return load * LENGTH * LENGTH * LENGTH * LENGTH / (8 * figure->params[YOUNG] * I);
}

// The middle of a beam's free end.
static jg_vec tip_of(const jg_world *panel, double blend) {
  const jg_jelly_def *beam = jg_def_of(panel, 0);
  jg_vec bottom = jg_blended_position(panel, beam->columns - 1, blend);
  jg_vec top = jg_blended_position(panel, beam->columns * beam->rows - 1, blend);
  return vec_scale(vec_add(bottom, top), 0.5);
}

static double sag(const jg_world *panel) { return -tip_of(panel, 1).y; }

static double side_length(const jg_world *panel, int a, int b) {
  return vec_length(vec_sub(jg_position(panel, b), jg_position(panel, a)));
}

// How much the cells narrow for their stretch: the ν that best fits ε_across = -ν ε_along.
// The wall keeps the first cells from narrowing, so they are left out.
static double measured_poisson(const jg_world *panel) {
  const jg_jelly_def *beam = jg_def_of(panel, 0);
  double rest = 2 * DEPTH / (beam->rows - 1); // of two opposite sides
  double products = 0;
  double squares = 1e-9; // so that a straight beam gives 0
  for (int i = 0, above = beam->columns; above < jg_particle_count(panel); i++, above++) {
    if (i % beam->columns < beam->rows || (i + 1) % beam->columns == 0) continue;
    double along = (side_length(panel, i, i + 1) + side_length(panel, above, above + 1)) / rest - 1;
    double across =
        (side_length(panel, i, above) + side_length(panel, i + 1, above + 1)) / rest - 1;
    products -= along * across;
    squares += along * along;
  }
  return products / squares;
}

static double measure(const jg_figure *figure, int which) {
  if (which == THEORY) return sag_in_theory(figure);
  if (which < BEAMS) return sag(figure->panels[which]);
  return measured_poisson(figure->panels[which - THEORY - 1]);
}

// A pointer that could fling the whole beam would fold it up.
static bool grab(jg_figure *figure, jg_vec point) {
  bool caught = jg_grab_panels(figure, point);
  for (int p = 0; p < BEAMS; p++) jg_set_pointer_strength(figure->panels[p], 1);
  return caught;
}

static void draw_stress(jg_drawing *drawing, const jg_world *panel, double full_stress) {
  jg_mark_begin(drawing, JG_MARK_TRIANGLES, "stress", JG_HEAT);
  for (int t = 0; t < jg_triangles_in(panel, 0); t++) {
    jg_put_triangle(drawing, panel, jg_nth_triangle(panel, 0, t));
    jg_put(drawing, clamp(jg_stress_in(panel, 0, t).xx / full_stress, -1, 1));
  }
}

// At the share s of the way along, theory has the beam δ s² (6 - 4s + s²) / 3 down.
static void draw_theory(jg_drawing *drawing, double tip) {
  jg_mark_begin(drawing, JG_MARK_PATH, "exact", JG_DASHED | JG_BOLD);
  for (int k = 0; k <= CURVE_POINTS; k++) {
    double s = (double)k / CURVE_POINTS;
    jg_put_point(drawing, vec(s * LENGTH, -tip * s * s * (6 - 4 * s + s * s) / 3));
  }
  jg_put_point(drawing, vec(LENGTH + 0.1, -tip));
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  // Colours saturate at half of the greatest stress in theory, which is 3 ρ g L² / H.
  double full_stress = 1.5 * DENSITY * 9.81 * LENGTH * SLENDERNESS;
  double theory = sag_in_theory(figure);
  for (int p = 0; p < BEAMS; p++) {
    const jg_world *panel = figure->panels[p];
    drawing->panel = p;
    jg_draw_between(drawing, JG_MARK_WALLS, NULL, 0, vec(0, -9), vec(9, 9));
    if (p == SPRINGS) {
      jg_draw_springs(drawing, panel, "stress", 0, full_stress / figure->params[YOUNG]);
    } else {
      draw_stress(drawing, panel, full_stress);
    }
    draw_theory(drawing, theory);
    jg_vec tip = tip_of(panel, drawing->blend);
    jg_draw_handle(drawing, NULL, 0, tip);
    jg_draw_pointer(drawing, panel);
    if (figure->params[RESOLUTION] == 1) continue; // one row of cells bends without stretching
    jg_draw_label(drawing, "narrowing", NULL, JG_LEFT, vec(0.0625, -0.4375));
    jg_put(drawing, measured_poisson(panel));
  }
}

const jg_scene jg_fem_scene = {
    .name = "fem",
    .view = {-0.08, -0.55, 2.05, 0.22},
    .panels = (const char *const[]){"springs", "elements", NULL},
    .params =
        (const jg_param[]){
            {"resolution", 5, 1, 8, "", NULL, JG_WHOLE | JG_REBUILDS},
            {"young", 70000, 50000, 200000, "N/m", "stiffness", JG_LOG | JG_SECONDARY},
            {"poisson", 0.3, 0, 0.49, ""},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"sagSprings", "m", "stiffness", true},
            {"sagFem", "m", "stress", true},
            {"sagTheory", "m", "exact", true},
            {"poissonSprings", "", "stiffness", false},
            {"poissonFem", "", "stress", false},

            {0},
        },
    .build = build,
    .tune = tune,
    .measure = measure,
    .grab = grab,
    .draw = draw,
};
