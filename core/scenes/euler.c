// A projectile stepped by Euler's method, beside the parabola that it should follow.
#include "base/elementary.h"
#include "figure/history.h"
#include "figure/scene.h"

#include <stddef.h>

enum { DT, SPEED, ANGLE };
enum { ELAPSED, HEIGHT_ERROR };

static const jg_param PARAMS[] = {
    {"dt", 0.5, 0.02, 0.6, "s", "time", JG_LOG, NULL},
    {"speed", 19, 10, 20, "m/s", "velocity", JG_SECONDARY, NULL},
    {"angle", 52, 20, 75, "°", "velocity", JG_SECONDARY, NULL},
    {0},
};

static const double DEGREE = JG_PI / 180;
static const double AIM = 1.25;   // s: the handle is where the launch velocity leads in this time
static const double LINGER = 1.5; // s between flights

// The whole flight is worked out at once, so that it follows the reader's hand.
typedef struct flight_state {
  jg_history positions; // at each step, down to the first one underground
  double lingered;      // seconds at the last step
  int32_t step, last;   // the last is the one before the true flight lands
  int32_t aiming, unused;
} flight_state;

static jg_vec at_step(const flight_state *flight, int step) {
  return jg_recall(&flight->positions, flight->positions.count - 1 - step);
}

static jg_vec launch_velocity(const jg_figure *figure) {
  return vec_scale(jg_direction(figure->params[ANGLE] * DEGREE), figure->params[SPEED]);
}

// x = v t + ½ a t²
static jg_vec exact_position(const jg_figure *figure, double t) {
  return vec_move(vec_scale(launch_velocity(figure), t),
                  vec(0, -jg_option(figure->panels[0], "gravity")), t * t / 2);
}

static void fly_to(jg_figure *figure, int step) {
  jg_set_position(figure->panels[0], 0, vec(0, 0));
  jg_set_velocity(figure->panels[0], 0, launch_velocity(figure));
  for (int i = 0; i < step; i++) jg_tick_panel(figure->panels[0]);
}

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_default_world();
  def.solver = JG_EULER;
  def.substeps = 1;
  jg_world *panel = jg_add_panel(figure, &def, error);
  jg_particle_def ball = jg_default_particle();
  if (panel) jg_world_add_particle(panel, &ball, NULL, error);
}

static void tune(jg_figure *figure) {
  flight_state *flight = figure->state;
  jg_world *panel = figure->panels[0];
  double dt = figure->params[DT];
  jg_set_option(panel, "dt", dt);
  fly_to(figure, 0);
  flight->positions.count = 0;
  flight->last = 1;
  for (int step = 0; step < JG_HISTORY_LENGTH; step++) {
    jg_record(&flight->positions, jg_position(panel, 0));
    if (jg_position(panel, 0).y < 0) break;
    if (exact_position(figure, step * dt).y > 0) flight->last = step;
    jg_tick_panel(panel);
  }
  // A reader who is changing the flight sees where it ends.
  flight->step = flight->step ? flight->last : 1;
  flight->lingered = figure->time > 0 ? JG_MIN_DT : 0;
  fly_to(figure, flight->step);
}

static void tick(jg_figure *figure) {
  flight_state *flight = figure->state;
  if (flight->step < flight->last) {
    flight->step++;
    jg_tick_panel(figure->panels[0]);
  } else if (flight->lingered < LINGER || flight->aiming) {
    flight->lingered += figure->params[DT];
  } else {
    flight->lingered = 0;
    flight->step = 1;
    fly_to(figure, 1);
  }
}

static double measure(const jg_figure *figure, int which) {
  const flight_state *flight = figure->state;
  double elapsed = flight->step * figure->params[DT];
  if (which == ELAPSED) return elapsed;
  return at_step(flight, flight->step).y - exact_position(figure, elapsed).y;
}

// ---- Aiming ----

static bool grab(jg_figure *figure, jg_vec point) {
  flight_state *flight = figure->state;
  jg_vec handle = vec_scale(launch_velocity(figure), AIM);
  jg_vec nearest = vec_scale(handle, segment_fraction(vec(0, 0), handle, point));
  flight->aiming = vec_length(vec_sub(point, nearest)) < 4;
  return flight->aiming;
}

static void drag(jg_figure *figure, jg_vec point) {
  if (!((flight_state *)figure->state)->aiming) return;
  // Whole degrees need no arctangent: turn until the pointer is less than half a degree away.
  int angle = (int)PARAMS[ANGLE].min;
  while (angle < PARAMS[ANGLE].max && vec_cross(jg_direction((angle + 0.5) * DEGREE), point) > 0) {
    angle++;
  }
  figure->params[ANGLE] = angle;
  figure->params[SPEED] =
      clamp(floor(10 * vec_length(point) / AIM + 0.5) / 10, PARAMS[SPEED].min, PARAMS[SPEED].max);
  tune(figure);
}

static void release(jg_figure *figure) { ((flight_state *)figure->state)->aiming = false; }

// ---- Drawing ----

static void draw_parabola(const jg_figure *figure, jg_drawing *drawing) {
  enum { PIECES = 48 };
  double duration =
      2 * launch_velocity(figure).y / greater(jg_option(figure->panels[0], "gravity"), 1);
  jg_mark_begin(drawing, JG_MARK_PATH, "exact", JG_DASHED);
  for (int i = 0; i <= PIECES; i++) {
    jg_put_point(drawing, exact_position(figure, duration * i / PIECES));
  }
  jg_draw_label(drawing, "exact", "exact", JG_BELOW | JG_RIGHT, exact_position(figure, duration));
}

// Each step is the velocity at its start times Δt. Short ones have no room for heads and dots.
static void draw_steps(const flight_state *flight, jg_drawing *drawing, bool roomy) {
  for (int step = 1; step < flight->positions.count; step++) {
    jg_vec from = at_step(flight, step - 1);
    jg_vec to = at_step(flight, step);
    bool lands = to.y < 0;
    if (lands) {
      to = vec_move(from, vec_sub(to, from), from.y / (from.y - to.y));
      jg_draw_label(drawing, "euler", "velocity", JG_BELOW | JG_LEFT, vec(to.x + 0.8, 0));
    }
    jg_draw_between(drawing, roomy && !lands ? JG_MARK_ARROWS : JG_MARK_PATH, "velocity",
                    step > flight->step ? JG_FAINT : 0, from, to);
    if (roomy) jg_draw_disc(drawing, "position", 0, from, 0);
  }
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const flight_state *flight = figure->state;
  double dt = figure->params[DT];
  double blend = flight->lingered > 0 ? 1 : drawing->blend;
  jg_vec handle = vec_scale(launch_velocity(figure), AIM);
  jg_draw_line(drawing, NULL, JG_FAINT, vec(-2, 0), vec(50, 0));
  jg_draw_line(drawing, NULL, JG_FAINT | JG_DASHED, vec(0, 0), handle);
  draw_parabola(figure, drawing);
  draw_steps(flight, drawing, dt > 0.12);
  jg_draw_label(drawing, "step", "velocity", JG_RIGHT | JG_ABOVE,
                vec_scale(launch_velocity(figure), dt / 2));

  // Gravity bends each step away from the one before by a Δt².
  jg_vec to = at_step(flight, flight->step);
  if (flight->step > 1) {
    jg_vec from = at_step(flight, flight->step - 1);
    jg_vec onward = vec_add(from, vec_sub(from, at_step(flight, flight->step - 2)));
    jg_draw_line(drawing, "velocity", JG_DASHED | JG_FAINT, from, onward);
    jg_draw_arrow(drawing, "acceleration", 0, onward, to);
    if (dt > 0.3)
      jg_draw_label(drawing, "bend", "acceleration", JG_LEFT, vec(to.x + 0.9, onward.y));
  }

  jg_vec ball = jg_blended_position(figure->panels[0], 0, blend);
  jg_vec exact = exact_position(figure, (flight->step - 1 + blend) * dt);
  jg_draw_line(drawing, "error", 0, exact, ball);
  jg_draw_ring(drawing, "exact", JG_FILLED, exact, 0.7);
  jg_draw_disc(drawing, "position", 0, ball, 0.7);
  jg_draw_handle(drawing, "velocity", 0, handle);
}

const jg_scene jg_euler_scene = {
    .name = "euler",
    .view = {-4, -4.5, 52, 27},
    .params = PARAMS,
    .measures =
        (const jg_measure[]){
            {"elapsed", "s", "time", true},
            {"error", "m", "error", true},
            {0},
        },
    .state_size = sizeof(flight_state),
    .build = build,
    .tune = tune,
    .tick = tick,
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = release,
    .draw = draw,
};
