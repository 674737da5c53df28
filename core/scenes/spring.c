// A mass on a spring, above the curve of its force: F = -k Δx - b Δx³.
#include "figure/history.h"
#include "figure/scene.h"

#include <stddef.h>

enum { STIFFNESS, CUBIC, MASS, DAMPING };
enum { BOB, WALL };

static const double REST = 1.1;   // m; the mass rests at x = 0
static const double TRAVEL = 0.7; // m either way
static const double CURVE = -0.8; // m: the height of the force curve's origin
static const double REACH = 0.48; // m that the curve may rise or fall

// A swing is timed from one turning point to the next.
typedef struct swing_state {
  double amplitude, period;
  double turned_at;   // negative when the swing under way cannot be timed
  jg_history timings; // (amplitude, relative period) of each swing under these settings
  int32_t held, unused;
} swing_state;

static double stretch(const jg_world *panel) { return jg_position(panel, BOB).x; }

static double force(const jg_world *panel, double x) { return -jg_pull_at(panel, 0, x); }

static double linear_period(const jg_figure *figure) {
  return 2 * JG_PI * sqrt(figure->params[MASS] / figure->params[STIFFNESS]);
}

// The true period over the linear one: an elliptic integral, by the arithmetic-geometric mean.
static double exact_period_ratio(const jg_figure *figure, double amplitude) {
  double hardening = figure->params[CUBIC] * amplitude * amplitude / figure->params[STIFFNESS];
  jg_vec means = vec(sqrt(1 + hardening), sqrt(1 + hardening / 2));
  for (int i = 0; i < 3; i++) means = vec((means.x + means.y) / 2, sqrt(means.x * means.y));
  return 1 / means.x;
}

static void hold_at(jg_figure *figure, double x) {
  swing_state *swing = figure->state;
  jg_set_position(figure->panels[0], BOB, vec(x, 0));
  jg_set_velocity(figure->panels[0], BOB, vec(0, 0));
  swing->amplitude = fabs(x);
  swing->turned_at = figure->time;
}

// New settings keep the amplitude, so that periods can be compared and the mass misses the wall.
static void keep_amplitude(jg_world *panel, double amplitude) {
  double x = fabs(stretch(panel));
  // Simpson's rule is exact for a cubic.
  double work = (x - amplitude) / 6 *
                (force(panel, x) + 4 * force(panel, (x + amplitude) / 2) + force(panel, amplitude));
  double speed = sqrt(2 * greater(work, 0) / jg_mass(panel, BOB));
  jg_set_velocity(panel, BOB, vec(jg_velocity(panel, BOB).x < 0 ? -speed : speed, 0));
}

static void tune(jg_figure *figure) {
  swing_state *swing = figure->state;
  jg_world *panel = figure->panels[0];
  const double *p = figure->params;
  jg_set_spring_law(panel, 0, p[STIFFNESS], p[CUBIC], p[DAMPING]);
  jg_set_mass(panel, BOB, figure->params[MASS]);
  swing->timings.count = 0;
  // Until a swing has been timed under the new law, theory stands in.
  swing->period = linear_period(figure) * exact_period_ratio(figure, swing->amplitude);
  if (swing->turned_at == figure->time) return; // at rest, and about to be timed
  keep_amplitude(panel, swing->amplitude);
  swing->turned_at = -1;
}

// Notes a turning point that came `ago` seconds before the end of the tick.
static void turn(jg_figure *figure, double ago) {
  swing_state *swing = figure->state;
  double now = figure->time - ago;
  double amplitude =
      fabs(stretch(figure->panels[0]) - jg_velocity(figure->panels[0], BOB).x * ago / 2);
  if (swing->turned_at >= 0 && amplitude > 1e-4) { // anything less is mostly rounding
    swing->period = 2 * (now - swing->turned_at);
    jg_record(&swing->timings,
              vec((swing->amplitude + amplitude) / 2, 100 * swing->period / linear_period(figure)));
  }
  swing->amplitude = amplitude;
  swing->turned_at = now;
}

static void tick(jg_figure *figure) {
  jg_world *panel = figure->panels[0];
  if (((swing_state *)figure->state)->held) {
    hold_at(figure, stretch(panel));
    return;
  }
  double before = jg_velocity(panel, BOB).x;
  jg_tick_panel(panel);
  double after = jg_velocity(panel, BOB).x;
  if (before != 0 && before * after <= 0)
    turn(figure, jg_option(panel, "dt") * after / (after - before));
}

static void build(jg_figure *figure, jg_error *error) {
  swing_state *swing = figure->state;
  jg_world_def def = jg_default_world();
  def.gravity = 0;
  def.solver = JG_VELOCITY_VERLET;
  def.substeps = 16;
  jg_world *panel = jg_add_panel(figure, &def, error);
  jg_particle_def bob = {.mass = 1}, wall = {.x = -REST, .mass = 1, .pinned = true};
  jg_spring_def spring = {.a = BOB, .b = WALL, .rest = REST};
  if (!panel || jg_world_add_particle(panel, &bob, NULL, error) ||
      jg_world_add_particle(panel, &wall, NULL, error) ||
      jg_world_add_spring(panel, &spring, NULL, error)) {
    return;
  }

  // One swing is timed beforehand, so that there is a period to show from the start.
  hold_at(figure, 0.5);
  tune(figure);
  while (swing->turned_at == 0) {
    figure->time += jg_option(panel, "dt");
    tick(figure);
  }
  figure->time = 0;
  hold_at(figure, 0.5);
}

static double measure(const jg_figure *figure, int which) {
  const swing_state *swing = figure->state;
  const jg_world *panel = figure->panels[0];
  const double values[] = {
      swing->amplitude,
      swing->period,
      linear_period(figure),
      stretch(panel),
      force(panel, stretch(panel)),
  };
  return values[which];
}

// ---- Pulling ----

// A moving mass is hard to catch, so its spring will do too.
static bool grab(jg_figure *figure, jg_vec point) {
  swing_state *swing = figure->state;
  swing->held =
      point.x > -REST && point.x < stretch(figure->panels[0]) + 0.35 && fabs(point.y) < 0.3;
  if (swing->held) hold_at(figure, stretch(figure->panels[0]));
  return swing->held;
}

static void drag(jg_figure *figure, jg_vec point) {
  if (((swing_state *)figure->state)->held) hold_at(figure, clamp(point.x, -TRAVEL, TRAVEL));
}

static void release(jg_figure *figure) { ((swing_state *)figure->state)->held = false; }

// ---- Drawing ----

enum { PIECES = 32 }; // in a curve

// `scale` is in metres of picture per newton.
static void draw_force_curve(const jg_figure *figure, jg_drawing *drawing, double x, double scale) {
  const jg_world *panel = figure->panels[0];
  double end = TRAVEL + 0.1;
  jg_draw_line(drawing, NULL, JG_FAINT, vec(-end, CURVE), vec(end, CURVE));
  jg_draw_line(drawing, NULL, JG_FAINT, vec(0, CURVE - REACH), vec(0, CURVE + REACH));
  jg_draw_label(drawing, "stretch-axis", "stretch", JG_RIGHT | JG_ABOVE, vec(end, CURVE));
  jg_draw_label(drawing, "force-axis", "force", JG_RIGHT, vec(-0.05, CURVE + REACH));
  jg_draw_line(drawing, NULL, JG_FAINT, vec(0, CURVE + REACH), vec(0.03, CURVE + REACH));
  jg_draw_label(drawing, "newtons", NULL, JG_LEFT | JG_FAINT, vec(0.05, CURVE + REACH));
  jg_put(drawing, REACH / scale);

  double slope = -figure->params[STIFFNESS] * scale;
  jg_draw_line(drawing, "stiffness", JG_DASHED, vec(-TRAVEL, CURVE - slope * TRAVEL),
               vec(TRAVEL, CURVE + slope * TRAVEL));
  jg_draw_label(drawing, "linear-term", "stiffness", JG_LEFT,
                vec(TRAVEL + 0.05, CURVE + lesser(slope * TRAVEL, -0.07)));
  jg_mark_begin(drawing, JG_MARK_PATH, "force", 0);
  for (int i = 0; i <= PIECES; i++) {
    double at = TRAVEL * (2.0 * i / PIECES - 1);
    jg_put_point(drawing, vec(at, CURVE + scale * force(panel, at)));
  }
  if (figure->params[CUBIC] > 0) {
    double tip = greater(scale * force(panel, -TRAVEL), 0.1);
    jg_draw_label(drawing, "both-terms", "cubic", JG_ABOVE, vec(-TRAVEL, CURVE + tip));
  }

  // The force now, as its two terms stacked.
  jg_vec linear = vec(x, CURVE + slope * x);
  jg_vec whole = vec(x, CURVE + scale * force(panel, x));
  jg_draw_line(drawing, NULL, JG_FAINT | JG_DASHED, vec(x, 0), whole);
  jg_draw_line(drawing, "stretch", JG_BOLD, vec(0, CURVE), vec(x, CURVE));
  jg_draw_line(drawing, "stiffness", JG_BOLD, vec(x, CURVE), linear);
  jg_draw_line(drawing, "cubic", JG_BOLD, linear, whole);
  jg_draw_disc(drawing, "force", 0, whole, 0.028);
}

static void plot_periods(const jg_figure *figure, jg_drawing *drawing) {
  jg_draw_series(drawing, 0, "theory", "exact", JG_DASHED);
  for (int i = 0; i <= PIECES; i++) {
    double amplitude = TRAVEL * i / PIECES;
    jg_put_point(drawing, vec(amplitude, 100 * exact_period_ratio(figure, amplitude)));
  }
  jg_draw_series(drawing, 0, "timed", "time", JG_POINTS);
  jg_put_trail(drawing, &((const swing_state *)figure->state)->timings, JG_HISTORY_LENGTH);
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const jg_world *panel = figure->panels[0];
  double x = jg_shown_position(drawing, panel, BOB).x;
  double radius = 0.07 + 0.04 * sqrt(figure->params[MASS]);
  double scale = REACH / greater(25, force(panel, -TRAVEL));
  draw_force_curve(figure, drawing, x, scale);
  plot_periods(figure, drawing);

  jg_draw_line(drawing, NULL, JG_BOLD | JG_FAINT, vec(-REST, -0.18), vec(-REST, 0.18));
  jg_draw_between(drawing, JG_MARK_COILS, "stiffness", 0, vec(-REST, 0), vec(x - radius, 0));
  jg_draw_disc(drawing, "mass", 0, vec(x, 0), radius);
  jg_draw_arrow(drawing, "force", JG_BOLD, vec(x, 0.22),
                vec(x + 2 * scale * force(panel, x), 0.22));
  jg_draw_handle(drawing, "mass", JG_HIDDEN, vec(x, 0));
}

const jg_scene jg_spring_scene = {
    .name = "spring",
    .view = {-1.2, -1.35, 1.2, 0.33},
    .params =
        (const jg_param[]){
            {"stiffness", 10, 2, 40, "N/m", "stiffness", JG_LOG, NULL},
            {"cubic", 40, 0, 100, "N/m³", "cubic", 0, NULL},
            {"mass", 1, 0.25, 4, "kg", "mass", JG_LOG | JG_SECONDARY, NULL},
            {"damping", 0, 0, 1, "N·s/m", "viscosity", JG_SECONDARY, NULL},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"amplitude", "m", "stretch", true},
            {"period", "s", "time", true},
            {"linearPeriod", "s", "stiffness", true},
            {"stretch", "m", "stretch", false},
            {"force", "N", "force", false},
            {0},
        },
    .plots =
        (const jg_plot[]){
            {"periods",
             {"amplitude", "m", 0, 0.72, false},
             {"relative-period", "%", 0, 120, false}},
            {0},
        },
    .state_size = sizeof(swing_state),
    .build = build,
    .tune = tune,
    .tick = tick,
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = release,
    .draw = draw,
};
