// Discs that start at one speed share their energy out, until the speeds follow Maxwell's curve.
#include "base/elementary.h"
#include "crowd.h"

#include <stddef.h>

enum { COUNT, SPEED, RESTITUTION, START };
enum { SCATTERED, MARCHING };
enum { BINS = 20 };

static const double BINS_PER_RMS = 6.5; // puts the starting speed in the middle of a bin

// Slower than the starting speed, about as fast, and faster; and the bin at which each begins.
static const char *const BANDS[] = {"slow", "velocity", "fast"};
static const int BAND_START[] = {0, 6, 7, BINS};

typedef struct gas {
  double shares[BINS]; // of the discs in each bin, averaged over the recent past
  double since;        // when all last had one speed
} gas;

static double rms_speed(const jg_world *panel) {
  return sqrt(2 * jg_measure_energy(panel).kinetic / jg_particle_count(panel));
}

static int bin_of(const jg_world *panel, int disc, double rms) {
  return (int)clamp(vec_length(jg_velocity(panel, disc)) / rms * BINS_PER_RMS, 0, BINS - 1);
}

// In two dimensions the share of discs slower than v is 1 - exp(-v² / v_rms²).
static double maxwell_below(double bin) {
  double v = bin / BINS_PER_RMS;
  return 1 - jg_exp(-v * v);
}

// Moves the histogram the fraction `weight` of the way to the speeds of this moment.
static void count_speeds(jg_figure *figure, double weight) {
  gas *g = figure->state;
  const jg_world *panel = figure->panels[0];
  double rms = rms_speed(panel);
  for (int bin = 0; bin < BINS; bin++) g->shares[bin] *= 1 - weight;
  for (int i = 0; i < jg_particle_count(panel); i++) {
    g->shares[bin_of(panel, i, rms)] += weight / jg_particle_count(panel);
  }
}

// Gives every disc the same speed, and keeps the energy.
static void equalise(jg_figure *figure) {
  jg_world *panel = figure->panels[0];
  double rms = rms_speed(panel);
  for (int i = 0; i < jg_particle_count(panel); i++) {
    jg_vec heading = figure->params[START] == MARCHING ? vec(1, 0) : jg_velocity(panel, i);
    jg_set_velocity(panel, i, vec_scale(vec_unit(heading), rms));
  }
  ((gas *)figure->state)->since = figure->time;
  *jg_bounce_counter(panel) = 0;
  count_speeds(figure, 1);
}

static void build(jg_figure *figure, jg_error *error) {
  const double *p = figure->params;
  jg_add_crowd(figure, 2, (jg_box){0, 0, 8, 4}, (int)p[COUNT], 0.06, p[SPEED], error);
  if (jg_failed(error)) return;
  jg_tuning_of(figure->panels[0])->grab_radius = 0.08;
  equalise(figure);
}

static void tune(jg_figure *figure) {
  jg_set_option(figure->panels[0], "restitution", figure->params[RESTITUTION]);
}

// The average reaches further back as the gas settles: quick to follow at first, then steady.
static void tick(jg_figure *figure) {
  double dt = jg_option(figure->panels[0], "dt");
  double memory = lesser((figure->time - ((gas *)figure->state)->since) / 6, 3);
  jg_tick_panel(figure->panels[0]);
  count_speeds(figure, dt / (dt + memory));
}

static bool act(jg_figure *figure, int action, const double *values, int count) {
  (void)action, (void)values, (void)count;
  equalise(figure);
  return false;
}

static double measure(const jg_figure *figure, int which) {
  const gas *g = figure->state;
  const jg_world *panel = figure->panels[0];
  double below = 0;
  double gap = 0; // the widest between the two cumulative distributions
  for (int bin = 0; bin < BINS; bin++) {
    below += g->shares[bin];
    gap = greater(gap, fabs(below - maxwell_below(bin + 1)));
  }
  double bounces = 2 * (double)*jg_bounce_counter(figure->panels[0]) / jg_particle_count(panel);
  return (double[]){jg_measure_energy(panel).kinetic, bounces, 100 * gap, rms_speed(panel)}[which];
}

static bool in_band(int bin, int band) {
  return bin >= BAND_START[band] && bin < BAND_START[band + 1];
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const gas *g = figure->state;
  const jg_world *panel = figure->panels[0];
  double rms = rms_speed(panel);
  jg_draw_scenery(drawing, panel);
  for (int band = 0; band < 3; band++) {
    jg_mark_begin(drawing, JG_MARK_DISCS, BANDS[band], 0);
    for (int i = 0; i < jg_particle_count(panel); i++) {
      if (!in_band(bin_of(panel, i, rms), band)) continue;
      jg_put_particle(drawing, panel, i);
      jg_put(drawing, jg_radius(panel, i));
    }
    jg_draw_series(drawing, 0, BANDS[band], BANDS[band], JG_FILLED);
    for (int bin = 0; bin < BINS; bin++) {
      double share = in_band(bin, band) ? g->shares[bin] : 0;
      jg_put_point(drawing, vec((bin + 0.5) * rms / BINS_PER_RMS, 100 * share));
    }
  }
  jg_draw_series(drawing, 0, "maxwell", "exact", JG_BOLD);
  for (int i = 0; i <= 2 * BINS; i++) {
    double v = i / (2 * BINS_PER_RMS); // in units of v_rms; the density is 2v exp(-v²)
    jg_put_point(drawing, vec(v * rms, 100 * 2 * v * jg_exp(-v * v) / BINS_PER_RMS));
  }
  jg_draw_pointer(drawing, panel);
  jg_draw_handle(drawing, NULL, JG_HIDDEN,
                 jg_shown_position(drawing, panel, jg_particle_count(panel) / 2));
}

const jg_scene jg_gas_scene = {
    .name = "gas",
    .view = {-0.1, -0.1, 8.1, 4.1},
    .params =
        (const jg_param[]){
            {"count", 400, 50, 2000, "", NULL, JG_LOG | JG_WHOLE | JG_REBUILDS},
            {"speed", 0.4, 0.2, 3, "m/s", "velocity", JG_LOG | JG_REBUILDS | JG_SECONDARY},
            {"restitution", 1, 0.5, 1, "", "energy", JG_SECONDARY},
            {"start", SCATTERED, 0, 0, "", NULL, JG_REBUILDS | JG_SECONDARY,
             (const char *const[]){"scattered", "marching", NULL}},
            {0},
        },
    .actions = (const jg_action[]){{"equalise", JG_BUTTON}, {0}},
    .measures =
        (const jg_measure[]){
            {"energy", "J", "energy", true},
            {"bounces", "", NULL, true},
            {"gap", "%", "exact", true},
            {"rmsSpeed", "m/s", "velocity"},
            {0},
        },
    .plots = (const jg_plot[]){{"speeds", {"speed", "m/s"}, {"share", "%", 0, 25}}, {0}},
    .state_size = sizeof(gas),
    .build = build,
    .tune = tune,
    .tick = tick,
    .act = act,
    .measure = measure,
    .draw = draw,
};
