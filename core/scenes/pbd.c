// One rope under forces, PBD and XPBD, each taking a single step per tick.
#include "base/elementary.h"
#include "figure/scene.h"

#include <stddef.h>

enum { STIFFNESS, ITERATIONS };
enum { FORCES, PBD, XPBD, ROPES };
enum { LINKS = 8 }; // particle 0 is the pin, and particle LINKS the free end

static const double LINK = 0.06; // m
static const double BEAD = 0.1;  // kg

static const char *const NAMES[] = {"force", "pbd", "xpbd", NULL};

// By Hooke's law the nth link from the bottom, which carries n beads, stretches by n m g / k.
static double exact_sag(const jg_figure *figure) {
  double weight = BEAD * jg_option(figure->panels[0], "gravity");
  return LINKS * (LINKS + 1) / 2.0 * weight / figure->params[STIFFNESS];
}

// Holds a rope out to one side, ready to swing.
static void hang(jg_world *rope) {
  jg_set_diverged(rope, false);
  for (int i = 1; i <= LINKS; i++) {
    jg_set_position(rope, i, vec_scale(jg_direction(0.35 - JG_PI / 2), i * LINK));
    jg_set_velocity(rope, i, vec(0, 0));
  }
}

static void build(jg_figure *figure, jg_error *error) {
  static const jg_solver SOLVERS[ROPES] = {JG_SYMPLECTIC_EULER, JG_PBD, JG_XPBD};
  for (int r = 0; r < ROPES; r++) {
    jg_world_def def = jg_default_world();
    def.solver = SOLVERS[r];
    def.substeps = 1;
    def.damping = 2.5;
    def.never_sleeps = true; // the iterations change where it rests, and tuning wakes nothing
    jg_world *rope = jg_add_panel(figure, &def, error);
    if (!rope) return;
    jg_tuning_of(rope)->grab_radius = 0.12;
    for (int i = 0; i <= LINKS; i++) {
      jg_particle_def bead = {.mass = BEAD, .pinned = i == 0};
      jg_spring_def link = {.a = i - 1, .b = i, .rest = LINK};
      if (jg_world_add_particle(rope, &bead, NULL, error)) return;
      if (i > 0 && jg_world_add_spring(rope, &link, NULL, error)) return;
    }
    hang(rope);
  }
  jg_tuning_of(figure->panels[FORCES])->speed_limit = 25;
}

static void tune(jg_figure *figure) {
  for (int r = 0; r < ROPES; r++) {
    jg_world *rope = figure->panels[r];
    jg_tuning_of(rope)->sweeps_only = true;
    jg_tuning_of(rope)->sweeps = (int)figure->params[ITERATIONS];
    for (int i = 0; i < LINKS; i++) jg_set_spring_law(rope, i, figure->params[STIFFNESS], 0, 0);
    if (jg_world_diverged(rope)) hang(rope); // the new settings may suit it
  }
}

// The links' stretches added up, which a swing hardly changes.
static double sag(const jg_world *rope) {
  double sum = 0;
  for (int i = 0; i < jg_spring_count(rope); i++) sum += jg_view_spring(rope, i).stretch;
  return sum;
}

static double measure(const jg_figure *figure, int which) {
  if (which < ROPES) return sag(figure->panels[which]);
  double k = figure->params[STIFFNESS];
  double dt = jg_option(figure->panels[0], "dt");
  // The rope's fastest vibration, in which neighbours move in opposite directions.
  double omega = 2 * sqrt(k / BEAD) * jg_direction(JG_PI / (2 * LINKS + 1)).x;
  const double values[] = {exact_sag(figure), omega * dt, 1 / (k * dt * dt)};
  return values[which - ROPES];
}

// A pull much beyond the picture would store enough energy to pass for a blow-up.
static void drag(jg_figure *figure, jg_vec point) {
  jg_drag_panels(figure, vec_limit(point, 0.85));
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  double level = -LINKS * LINK - exact_sag(figure);
  for (int r = 0; r < ROPES; r++) {
    const jg_world *rope = figure->panels[r];
    drawing->panel = r;
    jg_draw_line(drawing, "exact", JG_DASHED, vec(-1, level), vec(1, level));
    if (r == FORCES) { // the one rope that never hangs far below the line
      jg_draw_label(drawing, "hooke", "exact", JG_BELOW, vec(0, level - 0.02));
      jg_put(drawing, 100 * exact_sag(figure));
    }
    jg_draw_springs(drawing, rope, NAMES[r], 0, 0);
    jg_draw_particles(drawing, rope, NULL, 0, 1);
    for (int i = 1; i <= LINKS; i++) {
      jg_draw_disc(drawing, NAMES[r], 0, jg_shown_position(drawing, rope, i), 0.017);
    }
    jg_draw_pointer(drawing, rope);
    if (jg_world_diverged(rope)) continue;
    jg_draw_handle(drawing, NAMES[r], JG_HIDDEN, jg_shown_position(drawing, rope, LINKS));
    jg_draw_label(drawing, "sag", NAMES[r], 0, vec(0, -0.865));
    jg_put(drawing, 100 * sag(rope));
  }
}

const jg_scene jg_pbd_scene = {
    .name = "pbd",
    .view = {-0.24, -0.91, 0.24, 0.04},
    .panels = NAMES,
    .params =
        (const jg_param[]){
            {"stiffness", 200, 150, 3000, "N/m", "stiffness", JG_LOG, NULL},
            {"iterations", 5, 1, 100, "", NULL, JG_LOG | JG_WHOLE, NULL},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"sagForces", "m", "force", false},
            {"sagPbd", "m", "pbd", false},
            {"sagXpbd", "m", "xpbd", false},
            {"sagExact", "m", "exact", false},
            {"omegaDt", "", "force", true},
            {"compliance", "1/kg", "stiffness", false},
            {0},
        },
    .build = build,
    .tune = tune,
    .measure = measure,
    .drag = drag,
    .draw = draw,
};
