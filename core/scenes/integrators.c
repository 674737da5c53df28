// The five force solvers from one start, on a spring or in orbit, against the exact motion.
// Both systems trace a closed curve in a plane: the orbit in (x, y), the spring in (x, v / ω).
#include "base/elementary.h"
#include "figure/history.h"
#include "oscillator.h"

#include <string.h>

enum { DT, SYSTEM };
enum { FREE, HOLDING_MASS, HOLDING_START };

static const double GM = 4;             // m³/s²
static const double STAR_RADIUS = 1e-6; // m; nearer than this, it pulls no harder
static const double ECCENTRICITY = 0.3; // of the orbit, which starts at its farthest
static const double EDGE = 2.1;         // m from the middle of a panel to its side
static const double RAIL = 2.5;         // m: the height at which the spring is drawn
static const double WALL = -1.95;       // m: where its far end is drawn
static const double SPAN = 10;          // s of energy in the plot

typedef struct run_state {
  jg_vec start;
  double start_time, start_energy;
  jg_history trails[JG_FORCE_SOLVERS]; // up to the step before this one
  jg_history energies[JG_FORCE_SOLVERS];
  int32_t hand, unused;
} run_state;

static bool in_orbit(const jg_figure *figure) { return figure->params[SYSTEM] != 0; }

static jg_vec point_in_plane(const jg_figure *figure, int solver) {
  const jg_world *panel = figure->panels[solver];
  jg_vec position = jg_position(panel, 0);
  return in_orbit(figure) ? position : vec(position.x, jg_velocity(panel, 0).x / JG_OMEGA);
}

// F = -GM m x / |x|³, from a star at the origin.
static bool attract(const jg_force_input *input, float *forces, void *context) {
  (void)context;
  for (int k = 0; k < 2 * input->count; k += 2) {
    jg_vec x = {input->positions[k], input->positions[k + 1]};
    double r = greater(vec_length(x), STAR_RADIUS);
    double pull = GM * input->masses[k / 2] / (r * r * r);
    forces[k] -= (float)(pull * x.x);
    forces[k + 1] -= (float)(pull * x.y);
  }
  return true;
}

// With the potential of that force, -GM m / |x|.
static double energy(const jg_figure *figure, int solver) {
  const jg_world *panel = figure->panels[solver];
  double total = 0;
  jg_world_measure(panel, "energy", &total, NULL);
  double r = greater(vec_length(jg_position(panel, 0)), STAR_RADIUS);
  return in_orbit(figure) ? total - GM * jg_mass(panel, 0) / r : total;
}

// ---- The exact motion ----

// In orbit, Kepler's third law: ω² a³ = GM.
static double omega(const jg_figure *figure) {
  double a = vec_length(((const run_state *)figure->state)->start) / (1 + ECCENTRICITY);
  return in_orbit(figure) ? sqrt(GM / (a * a * a)) : JG_OMEGA;
}

// Kepler's equation, counted from the far end of the ellipse: E + e sin E = ω t.
static jg_vec exact_point(const jg_figure *figure, double t) {
  jg_vec start = ((const run_state *)figure->state)->start;
  if (!in_orbit(figure)) return jg_exact_phase(start, t);
  double e = ECCENTRICITY;
  double mean = omega(figure) * t;
  jg_vec turn = vec(1, 0);
  for (int i = 0; i < 8; i++) turn = jg_direction(mean - e * turn.y);
  return vec_rotate(vec(turn.x + e, sqrt(1 - e * e) * turn.y), vec_scale(start, 1 / (1 + e)));
}

// ---- Running ----

static void sample_energies(jg_figure *figure) {
  run_state *run = figure->state;
  if (run->start_energy == 0) return; // its spring was cut, and a share of nothing has no value
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    if (jg_world_diverged(figure->panels[i])) continue;
    double gain = (energy(figure, i) - run->start_energy) / fabs(run->start_energy);
    jg_sample(&run->energies[i], SPAN, figure->time, 100 * gain);
  }
}

static void start_from(jg_figure *figure, jg_vec point, int hand) {
  run_state *run = figure->state;
  memset(run, 0, sizeof *run);
  bool orbit = in_orbit(figure);
  double radius = clamp(vec_length(point), orbit ? 0.8 : 0.3, 1.6);
  jg_vec out = vec_unit(point);
  run->start = point = vec_scale(out, radius);
  run->start_time = figure->time;
  run->hand = hand;
  if (orbit) {
    double speed = sqrt(GM * (1 - ECCENTRICITY) / radius);
    jg_launch_oscillators(figure, point, vec_scale(vec_right(out), -speed));
  } else {
    jg_launch_oscillators(figure, vec(point.x, 0), vec(point.y * JG_OMEGA, 0));
  }
  run->start_energy = energy(figure, 0);
  sample_energies(figure);
}

static void build(jg_figure *figure, jg_error *error) {
  jg_build_oscillators(figure, !in_orbit(figure), error);
  if (jg_failed(error)) return;
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    if (in_orbit(figure) && jg_world_add_force(figure->panels[i], attract, NULL, NULL, error))
      return;
    // Euler only ever gains, so it can stop at the edge. The others swing wide but stay bounded
    // as ωΔt nears 2, and must not be stopped for that.
    jg_tuning_of(figure->panels[i])->speed_limit = JG_OMEGA * EDGE * (i == JG_EULER ? 1 : 20);
  }
  jg_pace_oscillators(figure, figure->params[DT]);
  start_from(figure, vec(in_orbit(figure) ? 1.3 : 0.9, 0), FREE);
}

static void tick(jg_figure *figure) {
  run_state *run = figure->state;
  if (run->hand != FREE) {
    start_from(figure, run->start, run->hand);
    return;
  }
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    jg_world *panel = figure->panels[i];
    if (jg_world_diverged(panel)) continue;
    jg_record(&run->trails[i], point_in_plane(figure, i));
    jg_tick_panel(panel);
    // A planet that is flung out slows down, so no speed limit would catch it.
    if (in_orbit(figure) && vec_length(jg_position(panel, 0)) > 1.5 * EDGE)
      jg_set_diverged(panel, true);
  }
  sample_energies(figure);
}

static double measure(const jg_figure *figure, int which) {
  double turn = omega(figure) * figure->params[DT];
  double total = 0;
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) total += energy(figure, i);
  const double values[] = {turn, omega(figure), 1 + turn * turn, total};
  return values[which];
}

// ---- Choosing the start ----

static void drag(jg_figure *figure, jg_vec point) {
  int hand = ((run_state *)figure->state)->hand;
  if (hand != FREE) start_from(figure, hand == HOLDING_MASS ? vec(point.x, 0) : point, hand);
}

static bool grab(jg_figure *figure, jg_vec point) {
  static const double REACH = 0.8;
  run_state *run = figure->state;
  bool near = vec_length(vec_sub(point, run->start)) < REACH;
  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    jg_vec body = point_in_plane(figure, i);
    if (vec_length(vec_sub(point, body)) < REACH) near = true;
    if (!in_orbit(figure) && vec_length(vec_sub(point, vec(body.x, RAIL))) < REACH) {
      run->hand = HOLDING_MASS;
    }
  }
  if (near && run->hand == FREE) run->hand = HOLDING_START;
  return run->hand != FREE;
}

static void release(jg_figure *figure) { ((run_state *)figure->state)->hand = FREE; }

// ---- Drawing ----

static void draw_spring(jg_drawing *drawing, const char *name, jg_vec point, jg_vec exact) {
  jg_draw_line(drawing, NULL, JG_FAINT, vec(-1.8, 0), vec(1.8, 0));
  jg_draw_line(drawing, NULL, JG_FAINT, vec(0, -1.8), vec(0, 1.8));
  jg_draw_label(drawing, "x", "position", JG_BELOW, vec(1.75, 0));
  jg_draw_label(drawing, "v", "velocity", JG_RIGHT, vec(-0.15, 1.65));
  jg_vec mass = vec(point.x, RAIL);
  jg_draw_line(drawing, name, JG_FAINT | JG_DASHED, mass, point);
  jg_draw_line(drawing, NULL, JG_BOLD | JG_FAINT, vec(WALL, RAIL - 0.35), vec(WALL, RAIL + 0.35));
  jg_draw_between(drawing, JG_MARK_COILS, NULL, JG_FAINT, vec(WALL, RAIL), mass);
  jg_draw_ring(drawing, "exact", 0, vec(exact.x, RAIL), 0.32);
  jg_draw_disc(drawing, name, 0, mass, 0.24);
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  enum { PIECES = 40 };
  const run_state *run = figure->state;
  double dt = jg_option(figure->panels[0], "dt");
  jg_vec exact =
      exact_point(figure, greater(figure->time - run->start_time - (1 - drawing->blend) * dt, 0));
  jg_vec loop[PIECES];
  for (int k = 0; k < PIECES; k++)
    loop[k] = exact_point(figure, 2 * JG_PI / omega(figure) * k / PIECES);
  if (in_orbit(figure)) drawing->view = (jg_box){-1.75, -2.5, 2.5, 2.5};

  for (int i = 0; i < JG_FORCE_SOLVERS; i++) {
    const char *name = jg_solver_names[i];
    const jg_history *trail = &run->trails[i];
    jg_vec point = point_in_plane(figure, i);
    if (trail->count > 0 && !jg_world_diverged(figure->panels[i])) {
      point = vec_move(point, vec_sub(jg_recall(trail, 0), point), 1 - drawing->blend);
    }
    drawing->panel = i;
    if (in_orbit(figure)) {
      jg_draw_disc(drawing, NULL, 0, vec(0, 0), 0.16);
    } else {
      draw_spring(drawing, name, point, exact);
    }
    jg_mark_begin(drawing, JG_MARK_POLYGON, "exact", JG_DASHED);
    for (int k = 0; k < PIECES; k++) jg_put_point(drawing, loop[k]);
    jg_mark_begin(drawing, JG_MARK_PATH, name, 0);
    jg_put_trail(drawing, trail, (int)((i == JG_EULER ? SPAN : 1.2) / dt) + 8);
    jg_put_point(drawing, point);
    jg_draw_handle(drawing, NULL, JG_HIDDEN, run->start);
    jg_draw_ring(drawing, "exact", 0, exact, 0.2);
    jg_draw_disc(drawing, name, 0, point, 0.12);
    jg_draw_series(drawing, 0, name, name, i == JG_VELOCITY_VERLET ? JG_DASHED : 0);
    jg_put_samples(drawing, &run->energies[i], SPAN, figure->time);
  }
}

const jg_scene jg_integrators_scene = {
    .name = "integrators",
    .view = {-2.1, -2.1, 2.1, 3},
    .panels = (const char *const[]){"euler", "symplectic-euler", "verlet", "velocity-verlet", "rk4",
                                    NULL},
    .params =
        (const jg_param[]){
            {"dt", 0.03, 0.01, 0.75, "s", "time", JG_LOG | JG_REBUILDS, NULL},
            {"system", 0, 0, 0, "", NULL, JG_REBUILDS,
             (const char *const[]){"spring", "orbit", NULL}},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"omegaDt", "", "time", false},
            {"omega", "rad/s", NULL, false},
            {"growth", "", "energy", false},
            {"energy", "J", NULL, false}, // every world has it, but this one counts the star's
            {0},
        },
    .plots =
        (const jg_plot[]){
            {"energy", {"time", "s", -10, 0, false}, {"energy-gained", "%", -50, 100, false}},
            {0},
        },
    .state_size = sizeof(run_state),
    .build = build,
    .tick = tick,
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = release,
    .draw = draw,
};
