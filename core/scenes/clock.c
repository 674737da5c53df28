// One game under three frame loops, racing on a display whose rate the reader picks.
// A tick of this world is one refresh of that display.
#include "base/accumulator.h"
#include "figure/history.h"
#include "figure/scene.h"

#include <string.h>

enum { RATE };
enum { FRAME_TIME, TICKS, BANKED };
enum { PER_FRAME, VARIABLE_STEP, FIXED_STEP, LANES };

static const double STEP = 1.0 / 60;   // s: what the game was tuned for
static const double TRACK = 7;         // m
static const jg_vec TAKE_OFF = {2, 6}; // m/s
static const double GRAVITY = 30;      // m/s²: games like a quick hop
static const double STALL = 0.2;       // s
static const double LONGEST_STALL = 1; // s, with a finger on the race
static const double INTERVAL = 1.2;    // s between races
static const double LANE_PITCH = 1.6;  // m

static const char *const LANE_NAMES[LANES] = {"per-frame", "variable-step", "fixed-step"};

typedef struct race_state {
  double start, last_frame, stall_end; // on the world's clock
  double banked;
  double finish[LANES]; // seconds taken, or 0 while running
  double rested;        // seconds since the last runner finished
  jg_history trails[LANES];
} race_state;

typedef struct clock_state {
  race_state race;
  jg_history intended; // the path at 60 Hz
  double frame_time;
  int32_t ticks, held;
} clock_state;

// ---- The game: a ball that runs to the right, and hops whenever it lands ----

static void simulate(jg_world *game, double dt) {
  jg_set_option(game, "dt", clamp(dt, JG_MIN_DT, JG_MAX_DT));
  jg_tick_panel(game);
  jg_vec at = jg_position(game, 0);
  if (at.y > 0) return;
  jg_set_position(game, 0, vec(at.x, 0));
  jg_set_velocity(game, 0, TAKE_OFF);
}

// ---- The three loops ----

static void move_per_frame(jg_world *game) {
  simulate(game, STEP); // and hope that a frame lasts that long
}

static void move_by_elapsed(jg_world *game, double elapsed) {
  simulate(game, elapsed); // however long that was
}

static int move_in_steps(jg_world *game, double *bank, double elapsed) {
  int ticks = jg_ticks_due(bank, elapsed, STEP);
  for (int i = 0; i < ticks; i++) simulate(game, STEP);
  return ticks;
}

// ---- The race ----

// The first panel is empty, and only keeps the display's time.
static jg_world *game_in(jg_figure *figure, int lane) { return figure->panels[1 + lane]; }

// Adds the ball's place to its trail, and returns whether it has finished.
static bool track(jg_history *trail, const jg_world *game) {
  jg_vec at = jg_position(game, 0);
  jg_sample(trail, TRACK, lesser(at.x, TRACK), at.y);
  return at.x >= TRACK - 1e-3; // rounding must not cost a frame
}

static void start_race(jg_figure *figure) {
  race_state *race = &((clock_state *)figure->state)->race;
  memset(race, 0, sizeof *race);
  race->start = race->last_frame = figure->time;
  for (int lane = 0; lane < LANES; lane++) {
    jg_set_position(game_in(figure, lane), 0, vec(0, 0));
    jg_set_velocity(game_in(figure, lane), 0, TAKE_OFF);
    track(&race->trails[lane], game_in(figure, lane));
  }
}

static void build(jg_figure *figure, jg_error *error) {
  clock_state *state = figure->state;
  jg_world_def def = jg_default_world();
  jg_add_panel(figure, &def, error);
  def.solver = JG_EULER;
  def.substeps = 1;
  def.gravity = GRAVITY;
  jg_particle_def ball = jg_default_particle();
  for (int lane = 0; lane < LANES; lane++) {
    jg_world *game = jg_add_panel(figure, &def, error);
    if (!game || jg_world_add_particle(game, &ball, NULL, error)) return;
  }
  start_race(figure);
  while (!track(&state->intended, game_in(figure, 0))) simulate(game_in(figure, 0), STEP);
}

static void tune(jg_figure *figure) {
  static const double HERTZ[] = {30, 60, 144};
  jg_set_option(figure->panels[0], "dt", 1 / HERTZ[(int)figure->params[RATE]]);
  start_race(figure);
}

static void tick(jg_figure *figure) {
  clock_state *state = figure->state;
  race_state *race = &state->race;
  double elapsed = figure->time - race->last_frame;
  if (figure->time < race->stall_end || (state->held && elapsed < LONGEST_STALL)) return;
  race->last_frame = figure->time;
  state->frame_time = elapsed;

  bool running = false;
  for (int lane = 0; lane < LANES; lane++) {
    if (race->finish[lane] > 0) continue;
    jg_world *game = game_in(figure, lane);
    if (lane == PER_FRAME) move_per_frame(game);
    if (lane == VARIABLE_STEP) move_by_elapsed(game, elapsed);
    if (lane == FIXED_STEP) state->ticks = move_in_steps(game, &race->banked, elapsed);
    if (track(&race->trails[lane], game)) race->finish[lane] = figure->time - race->start;
    running = true;
  }
  if (!running) race->rested += elapsed;
  if (race->rested > INTERVAL) start_race(figure);
}

static bool stall(jg_figure *figure, int action, const double *values, int count) {
  (void)action, (void)values, (void)count;
  race_state *race = &((clock_state *)figure->state)->race;
  if (race->finish[FIXED_STEP] > 0) start_race(figure); // or there would be nothing to see
  race->stall_end = figure->time + STALL - 1e-6;        // rounding must not add a frame
  return false;
}

static double measure(const jg_figure *figure, int which) {
  const clock_state *state = figure->state;
  return which == FRAME_TIME ? 1000 * state->frame_time
         : which == TICKS    ? state->ticks
                             : state->race.banked;
}

// Where a ball that kept true time would be.
static double pace(const jg_figure *figure) {
  const clock_state *state = figure->state;
  return lesser((figure->time - state->race.start) * TAKE_OFF.x, TRACK);
}

// A finger on the line of true time holds the display up.
static bool grab(jg_figure *figure, jg_vec point) {
  clock_state *state = figure->state;
  state->held = fabs(point.x - pace(figure)) < 0.6;
  return state->held;
}

static void release(jg_figure *figure) { ((clock_state *)figure->state)->held = false; }

// ---- Drawing ----

static void draw_trail(jg_drawing *drawing, const jg_history *trail, const char *quantity,
                       int style, double lift) {
  jg_mark_begin(drawing, JG_MARK_PATH, quantity, style);
  for (int age = trail->count - 1; age >= 0; age--) {
    jg_put_point(drawing, vec_add(jg_recall(trail, age), vec(0, lift)));
  }
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  static const double RADIUS = 0.15;
  const clock_state *state = figure->state;
  const race_state *race = &state->race;
  jg_vec knob = vec(pace(figure), 4.45);
  bool stalled = race->last_frame < figure->time;
  jg_draw_line(drawing, "time", stalled ? JG_BOLD : JG_FAINT, vec(knob.x, 0), knob);
  jg_draw_handle(drawing, "time", 0, knob);
  jg_draw_label(drawing, stalled ? "stalled" : "true-time", "time",
                knob.x < TRACK / 2 ? JG_LEFT : JG_RIGHT,
                vec(knob.x + (knob.x < TRACK / 2 ? 0.4 : -0.4), knob.y));
  for (int lane = 0; lane < LANES; lane++) {
    const char *name = LANE_NAMES[lane];
    double ground = (LANES - 1 - lane) * LANE_PITCH;
    jg_vec ball = jg_position(figure->panels[1 + lane], 0);
    jg_draw_line(drawing, name, JG_FAINT, vec(-RADIUS, ground), vec(TRACK + RADIUS, ground));
    draw_trail(drawing, &state->intended, "exact", JG_DASHED | JG_FAINT, ground + RADIUS);
    draw_trail(drawing, &race->trails[lane], name, 0, ground + RADIUS);
    jg_draw_disc(drawing, name, 0, vec(lesser(ball.x, TRACK), ground + RADIUS + ball.y), RADIUS);
    jg_draw_label(drawing, name, name, JG_LEFT | JG_BELOW, vec(-RADIUS, ground));
    if (race->finish[lane] == 0) continue;
    jg_draw_label(drawing, "finish", name, JG_RIGHT | JG_BELOW, vec(TRACK + RADIUS, ground));
    jg_put(drawing, race->finish[lane]);
  }
}

const jg_scene jg_clock_scene = {
    .name = "clock",
    .view = {-0.5, -0.7, 7.5, 4.9},
    .params =
        (const jg_param[]){
            {"rate", 2, 0, 0, "Hz", "time", 0, (const char *const[]){"30", "60", "144", NULL}},
            {0},
        },
    .actions = (const jg_action[]){{"stall", JG_BUTTON, NULL, 0}, {0}},
    .measures =
        (const jg_measure[]){
            {"frameTime", "ms", "time", false},
            {"ticks", "", "fixed-step", false},
            {"banked", "s", "fixed-step", false},
            {0},
        },
    .state_size = sizeof(clock_state),
    .build = build,
    .tune = tune,
    .tick = tick,
    .act = stall,
    .measure = measure,
    .grab = grab,
    .release = release,
    .draw = draw,
};
