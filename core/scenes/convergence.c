// How each force solver's error shrinks with the time step. Every point on the chart is a run:
// one second of a spring, scored by its greatest distance from the exact motion.
#include "base/elementary.h"
#include "figure/history.h"
#include "oscillator.h"

#include <string.h>

enum { DT };
enum { SAMPLES = 25 }; // along each curve, three to a doubling of Δt

static const jg_param PARAMS[] = {{"dt", 0.1, 0.001, 0.25, "s", "time", JG_LOG, NULL}, {0}};

static const double DURATION = 1;         // s
static const jg_vec START = {0.96, 0.28}; // (x, v / ω): stretched and moving, so no error cancels

// Where the two pictures lie in the view.
static const jg_box CHART = {1.3, 1.1, 9.6, 6.3};
static const jg_box MOTION = {1.3, 6.7, 9.6, 8.6};
static const double LEAST_ERROR = 1e-8;

typedef struct study_state {
  double curves[SAMPLES][JG_FORCE_SOLVERS]; // errors, from the least Δt to the greatest
  double errors[JG_FORCE_SOLVERS];          // at the chosen Δt
  jg_history motions[JG_FORCE_SOLVERS];     // likewise: (t, x)
  int32_t dragging, unused;
} study_state;

// The Δt that lies `fraction` of the way along the logarithmic axis, and the reverse.
static double dt_at(double fraction) {
  return PARAMS[DT].min * jg_exp(fraction * jg_log(PARAMS[DT].max / PARAMS[DT].min));
}

static double fraction_at(double dt) {
  return jg_log(dt / PARAMS[DT].min) / jg_log(PARAMS[DT].max / PARAMS[DT].min);
}

static void run(jg_figure *figure, double dt, double *errors) {
  study_state *study = figure->state;
  memset(study->motions, 0, sizeof study->motions);
  memset(errors, 0, sizeof study->errors);
  jg_pace_oscillators(figure, dt);
  jg_launch_oscillators(figure, vec(START.x, 0), vec(START.y * JG_OMEGA, 0));
  for (double t = 0;;) {
    double exact = jg_exact_phase(START, t).x;
    for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
      double x = jg_position(figure->panels[i], 0).x;
      errors[i] = greater(errors[i], fabs(x - exact));
      jg_sample(&study->motions[i], DURATION, t, x);
    }
    if (DURATION - t < JG_MIN_DT) break;
    // A short last step ends every run at the same instant, which keeps the curves smooth.
    if (DURATION - t < dt) jg_pace_oscillators(figure, DURATION - t);
    t += jg_option(figure->panels[0], "dt");
    jg_tick_panels(figure);
  }
  jg_pace_oscillators(figure, dt);
}

static void build(jg_figure *figure, jg_error *error) {
  study_state *study = figure->state;
  jg_build_oscillators(figure, true, error);
  for (int k = 0; k < SAMPLES && !jg_failed(error); k++) {
    run(figure, dt_at(k / (SAMPLES - 1.0)), study->curves[k]);
  }
}

static void tune(jg_figure *figure) {
  run(figure, figure->params[DT], ((study_state *)figure->state)->errors);
}

// The runs are over already; passing time only replays the chosen one.
static void tick(jg_figure *figure) { (void)figure; }

// The five errors, then the slopes of the five curves from the chosen Δt down to half of it.
static double measure(const jg_figure *figure, int which) {
  const study_state *study = figure->state;
  if (which < JG_FORCE_SOLVERS) return study->errors[which];
  int solver = which - JG_FORCE_SOLVERS;
  int k = (int)clamp(fraction_at(figure->params[DT]) * (SAMPLES - 1) - 2.5, 0, SAMPLES - 4);
  return jg_log(study->curves[k + 3][solver] / study->curves[k][solver]) /
         jg_log(dt_at(3.0 / (SAMPLES - 1)) / PARAMS[DT].min);
}

// ---- The chart ----

static jg_vec within(jg_box box, double across, double up) {
  return vec(box.xmin + across * (box.xmax - box.xmin), box.ymin + up * (box.ymax - box.ymin));
}

static jg_vec on_chart(double dt, double error) {
  double up = 1 - jg_log(greater(error, LEAST_ERROR)) / jg_log(LEAST_ERROR);
  return within(CHART, fraction_at(dt), up);
}

static jg_vec on_curve(const study_state *study, int solver, int sample) {
  return on_chart(dt_at(sample / (SAMPLES - 1.0)), study->curves[sample][solver]);
}

static void drag(jg_figure *figure, jg_vec point) {
  if (!((study_state *)figure->state)->dragging) return;
  double fraction = clamp((point.x - CHART.xmin) / (CHART.xmax - CHART.xmin), 0, 1);
  figure->params[DT] = clamp(dt_at(fraction), PARAMS[DT].min, PARAMS[DT].max);
  tune(figure);
}

static bool grab(jg_figure *figure, jg_vec point) {
  study_state *study = figure->state;
  study->dragging = fabs(point.x - on_chart(figure->params[DT], 1).x) < 0.7 && point.y < CHART.ymax;
  return study->dragging;
}

static void release(jg_figure *figure) { ((study_state *)figure->state)->dragging = false; }

static int stroke(int solver) {
  return solver == JG_SYMPLECTIC_EULER || solver == JG_VELOCITY_VERLET ? JG_DASHED : 0;
}

static void draw_axes(jg_drawing *drawing) {
  static const char *const POWERS[] = {"1", "1e-2", "1e-4", "1e-6", "1e-8"};
  static const char *const STEPS[] = {"1ms", "10ms", "100ms"};
  // A float near 1 moves in steps of about 1e-7, and a run rounds hundreds of times.
  jg_draw_between(drawing, JG_MARK_BOXES, "exact", JG_FILLED | JG_FAINT, within(CHART, 0, 0),
                  on_chart(PARAMS[DT].max, 1e-6));
  jg_draw_label(drawing, "floor", "exact", JG_LEFT, within(CHART, 0.02, 0.05));
  for (int i = 0; i < 5; i++) {
    jg_vec left = within(CHART, 0, 1 - i / 4.0);
    jg_draw_line(drawing, NULL, JG_FAINT, left, vec(left.x - 0.12, left.y));
    jg_draw_label(drawing, POWERS[i], NULL, JG_RIGHT | JG_FAINT, vec(left.x - 0.2, left.y));
  }
  double dt = PARAMS[DT].min;
  for (int i = 0; i < 3; i++) {
    jg_vec foot = on_chart(dt, 0);
    jg_draw_line(drawing, NULL, JG_FAINT, foot, vec(foot.x, foot.y - 0.12));
    jg_draw_label(drawing, STEPS[i], NULL, JG_BELOW | JG_FAINT, vec(foot.x, foot.y - 0.15));

    dt *= 10;
  }
  jg_draw_line(drawing, NULL, JG_FAINT, within(CHART, 0, 0), within(CHART, 0, 1));
  jg_draw_label(drawing, "error-axis", NULL, JG_LEFT, within(CHART, 0.02, 1));
}

static jg_vec in_motion(jg_vec sample) {
  return within(MOTION, sample.x / DURATION, (sample.y + 1.5) / 2.5);
}

// The chosen run, replayed in slow motion.
static void draw_motions(const jg_figure *figure, jg_drawing *drawing) {
  enum { PIECES = 32 };
  const study_state *study = figure->state;
  double laps = greater(figure->time - (1 - drawing->blend) * figure->params[DT], 0) / 4;
  double now = (laps - floor(laps)) * DURATION;
  jg_mark_begin(drawing, JG_MARK_PATH, "exact", JG_BOLD | JG_FAINT);
  for (int k = 0; k <= PIECES; k++) {
    double t = DURATION * k / PIECES;
    jg_put_point(drawing, in_motion(vec(t, jg_exact_phase(START, t).x)));
  }
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    const jg_history *motion = &study->motions[i];
    jg_vec reached = jg_recall(motion, motion->count - 1);
    jg_mark_begin(drawing, JG_MARK_PATH, jg_solver_names[i], stroke(i));
    for (int age = motion->count - 1; age >= 0; age--) {
      jg_vec sample = jg_recall(motion, age);
      jg_put_point(drawing, in_motion(sample));
      if (sample.x <= now) reached = sample;
    }
    jg_draw_disc(drawing, jg_solver_names[i], 0, in_motion(reached), 0);
  }
  jg_draw_label(drawing, "motion", NULL, JG_LEFT, within(MOTION, 0, 0.3));
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  // Where each curve is named, and on which side.
  static const int NAMED_AT[][2] = {
      {7, JG_ABOVE | JG_RIGHT}, {1, JG_BELOW | JG_LEFT},  {12, JG_BELOW | JG_LEFT},
      {7, JG_BELOW | JG_LEFT},  {17, JG_BELOW | JG_LEFT},
  };
  const study_state *study = figure->state;
  jg_vec foot = on_chart(figure->params[DT], 0);
  draw_axes(drawing);
  draw_motions(figure, drawing);
  jg_draw_line(drawing, "time", JG_FAINT | JG_BOLD, foot, vec(foot.x, CHART.ymax));
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    const char *name = jg_solver_names[i];
    jg_mark_begin(drawing, JG_MARK_PATH, name, stroke(i));
    for (int k = 0; k < SAMPLES; k++) jg_put_point(drawing, on_curve(study, i, k));
    jg_draw_disc(drawing, name, 0, on_chart(figure->params[DT], study->errors[i]), 0.11);
    jg_draw_label(drawing, name, name, NAMED_AT[i][1], on_curve(study, i, NAMED_AT[i][0]));
  }
  jg_draw_handle(drawing, "time", 0, foot);
}

const jg_scene jg_convergence_scene = {
    .name = "convergence",
    .view = {0, 0.2, 10, 9},
    .params = PARAMS,
    .measures =
        (const jg_measure[]){
            {"errorEuler", "m", "euler", true},
            {"errorSymplecticEuler", "m", "symplectic-euler", false},
            {"errorVerlet", "m", "verlet", true},
            {"errorVelocityVerlet", "m", "velocity-verlet", false},
            {"errorRk4", "m", "rk4", true},
            {"slopeEuler", "", "euler", false},
            {"slopeSymplecticEuler", "", "symplectic-euler", false},
            {"slopeVerlet", "", "verlet", false},
            {"slopeVelocityVerlet", "", "velocity-verlet", false},
            {"slopeRk4", "", "rk4", false},
            {0},
        },
    .state_size = sizeof(study_state),
    .build = build,
    .tune = tune,
    .tick = tick,
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = release,
    .draw = draw,
};
