// A game: run and jump a jelly to the flag. The controls only add velocity, and the material does
// the rest.
#include "jellies.h"
#include "level.h"

enum { LEFT, RIGHT, JUMP, BUTTONS };

static const double SIDE = 0.8;         // m
static const double RUN_SPEED = 3.6;    // m/s
static const double RUN_FORCE = 60;     // N
static const double JUMP_ENERGY = 36;   // J
static const double FORGIVENESS = 0.12; // s by which a jump may be pressed early, or late

typedef struct game {
  bool held[BUTTONS];
  bool carried; // by the pointer, at some time
  int checkpoint;
  int stars;             // a bit for each that has been taken
  double jump_wanted;    // seconds for which a press still counts
  double footing;        // seconds for which the ground still does
  double leaping;        // seconds until the ground counts again
  double stuck;          // seconds spent pushing at the gap
  double started, won;   // times, or 0
  jg_vec camera, panned; // its centre, and how far that moved in this tick
  jg_vec gaze;
} game;

static bool touches_ground(const jg_world *panel) {
  enum { MOST = 16 };
  jg_touch touches[MOST];
  int count = jg_world_touching(panel, jg_nth_body(panel, 0), touches, MOST);
  for (int k = 0; count <= MOST && k < count; k++) {
    if (touches[k].normal.y > 0.6) return true;
  }
  return false;
}

// Running is a limited force towards the speed wanted. A jump is a fixed amount of energy, so a
// denser jelly is slower off the mark and does not get as high.
static jg_vec push_from_controls(jg_mesh_measures body, int direction, bool jumps, double dt) {
  double most = RUN_FORCE / body.mass * dt;
  jg_vec push = {clamp(direction * RUN_SPEED - body.velocity.x, -most, most), 0};
  if (jumps) push.y = greater(sqrt(2 * JUMP_ENERGY / body.mass) - body.velocity.y, 0);
  return push;
}

// A spin towards whichever side is nearest to being down, so that it lands flat like a cat.
static double righting_spin(const jg_mesh_measures *body, double dt) {
  jg_vec twice = vec_rotate(body->turn, body->turn);
  double tilt = twice.x * twice.y / 2; // sin(4θ) / 4
  return -(14 * tilt + body->angular_momentum / body->inertia) * lesser(20 * dt, 1);
}

// The head of a jump leads and its feet trail, which adds no momentum but sets off a wobble.
static void stretch(jg_world *panel, jg_vec centre, double rate) {
  for (int i = 0; i < jg_particle_count(panel); i++) {
    jg_vec arm = vec_sub(jg_position(panel, i), centre);
    jg_set_velocity(panel, i, vec_move(jg_velocity(panel, i), vec(-arm.x, arm.y), rate));
  }
}

static void steer(jg_world *panel, game *state, const jg_mesh_measures *body) {
  double dt = jg_option(panel, "dt");
  if (state->leaping <= 0 && touches_ground(panel)) state->footing = FORGIVENESS;
  bool jumps = state->jump_wanted > 0 && state->footing > 0;
  if (jumps) {
    state->jump_wanted = state->footing = 0;
    state->leaping = 2 * FORGIVENESS;
    stretch(panel, body->centre, 7);
  }
  int direction = state->held[RIGHT] - state->held[LEFT];
  jg_push_body(panel, 0, push_from_controls(*body, direction, jumps, dt), righting_spin(body, dt));
  state->jump_wanted -= dt;
  state->footing -= dt;
  state->leaping -= dt;
}

// Ahead of the jelly, and never past the ends of the level or down a pit.
static jg_vec camera_goal(const jg_figure *figure, jg_vec centre, double heading) {
  jg_box walls = jg_the_level.walls;
  double half = figure->scene->view.xmax / 2;
  double rise = greater(0.4 * (centre.y - SIDE), centre.y - 2.6);
  return vec(clamp(centre.x + 0.7 + heading, walls.xmin + half, walls.xmax - half),
             1.4 + greater(rise, 0));
}

static void return_to_checkpoint(jg_figure *figure) {
  jg_world *panel = figure->panels[0];
  game *state = figure->state;
  jg_vec middle = vec_add(jg_the_level.checkpoints[state->checkpoint], vec(0, SIDE / 2));
  for (int i = 0; i < jg_particle_count(panel); i++) {
    jg_set_position(panel, i, vec_add(middle, jg_node_at_rest(panel, 0, i)));
    jg_set_velocity(panel, i, vec(0, 0));
  }
  jg_world_release(panel);
  state->camera = camera_goal(figure, middle, 0);
}

static void keep_score(jg_figure *figure, const jg_mesh_measures *body) {
  const jg_level *level = &jg_the_level;
  game *state = figure->state;
  for (int s = 0; s < JG_STARS; s++) {
    if (vec_length(vec_sub(level->stars[s], body->centre)) < 0.8 * SIDE) state->stars |= 1 << s;
  }
  bool pushing = state->held[RIGHT] && fabs(body->centre.x - level->gap.x) < 1.2;
  state->stuck = pushing ? state->stuck + jg_option(figure->panels[0], "dt") : 0;
  int next = state->checkpoint + 1;
  if (next < JG_CHECKPOINTS && body->centre.x > level->checkpoints[next].x)
    state->checkpoint = next;
  if (body->centre.y < level->abyss) return_to_checkpoint(figure);
  if (state->won == 0 && body->box.xmax > level->goal.x) state->won = figure->time;
}

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_room(jg_the_level.walls, 0.12);
  jg_world *panel = jg_add_panel(figure, &def, error);
  jg_build_level(panel, error);
  jg_jelly_def player = jg_cube(vec(0, 0), SIDE, 7);
  if (jg_failed(error) || jg_world_add_jelly(panel, &player, NULL, error)) return;
  return_to_checkpoint(figure);
}

static void tick(jg_figure *figure) {
  jg_world *panel = figure->panels[0];
  game *state = figure->state;
  jg_mesh_measures body = jg_measure_body(panel, 0);
  state->panned = vec(0, 0);
  if (jg_view_pointer(panel).count) {
    state->carried = true;
    state->footing = 0;
  } else {
    steer(panel, state, &body);
    state->panned =
        vec_scale(vec_sub(camera_goal(figure, body.centre, state->gaze.x), state->camera), 0.08);
  }
  state->camera = vec_add(state->camera, state->panned);
  jg_vec heading = {state->held[RIGHT] - state->held[LEFT], body.velocity.y / 5};
  state->gaze = vec_move(state->gaze, vec_sub(heading, state->gaze), 0.2);
  keep_score(figure, &body);
  jg_tick_panel(panel);
}

static bool may_replay(const jg_figure *figure) {
  const game *state = figure->state;
  return state->won > 0 && figure->time > state->won + 2;
}

static bool act(jg_figure *figure, int action, const double *values, int count) {
  (void)count;
  game *state = figure->state;
  bool down = values[0] != 0;
  if (down && action == JUMP && may_replay(figure)) return true;
  state->held[action] = down;
  if (down && action == JUMP) state->jump_wanted = FORGIVENESS;
  if (down && state->started == 0)
    state->started = figure->time + jg_option(figure->panels[0], "dt");
  return false;
}

static double seconds_played(const jg_figure *figure) {
  const game *state = figure->state;
  double now = state->won > 0 ? state->won : figure->time;
  return state->started > 0 ? greater(now - state->started, 0) : 0;
}

static double measure(const jg_figure *figure, int which) {
  const game *state = figure->state;
  jg_vec centre = jg_measure_body(figure->panels[0], 0).centre;
  int stars = 0;
  for (int s = 0; s < JG_STARS; s++) stars += state->stars >> s & 1;
  const double values[] = {centre.x,       centre.y, touches_ground(figure->panels[0]),
                           state->won > 0, stars,    seconds_played(figure)};
  return values[which];
}

static void draw_score(const jg_figure *figure, jg_drawing *drawing, jg_vec middle) {
  const game *state = figure->state;
  jg_vec corner = {drawing->view.xmin + 0.35, drawing->view.ymax - 0.35};
  for (int s = 0; s < JG_STARS; s++) {
    jg_draw_star(drawing, state->stars >> s & 1, vec(corner.x + 0.38 * s, corner.y), 0.17, 0);
  }
  jg_draw_label(drawing, "clock", NULL, JG_LEFT, vec(corner.x + 1.1, corner.y));
  jg_put(drawing, seconds_played(figure));
  jg_vec banner = {middle.x - 0.6, middle.y + 0.4};
  if (state->stuck > 2) jg_draw_label(drawing, "stuck", NULL, JG_BOLD, banner);
  if (state->won == 0) return;
  jg_draw_label(drawing, state->carried ? "carried" : "won", "yes", JG_BOLD | JG_ABOVE, banner);
  if (may_replay(figure)) jg_draw_label(drawing, "again", NULL, JG_BELOW, banner);
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const jg_world *panel = figure->panels[0];
  const game *state = figure->state;
  jg_vec middle = vec_move(state->camera, state->panned, drawing->blend - 1);
  jg_box view = drawing->view;
  jg_vec half = {(view.xmax - view.xmin) / 2, (view.ymax - view.ymin) / 2};
  drawing->view =
      (jg_box){middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};

  double raised = state->won > 0 ? lesser(2 * (figure->time - state->won), 1) : 0;
  jg_draw_level(drawing, panel, state->stars, raised, figure->time);
  jg_draw_jelly(drawing, panel, 0, "jelly");
  jg_mesh_measures body = jg_measure_body(panel, 0);
  double squeeze = 1 - (body.box.ymax - body.box.ymin) / SIDE;
  jg_draw_face(drawing, panel, 0, -0.12 * state->gaze.x, state->gaze,
               body.centre.y < 0 ? -1 : 1.4 - 8 * squeeze);
  jg_draw_pointer(drawing, panel);
  draw_score(figure, drawing, middle);
}

const jg_scene jg_platformer_scene = {
    .name = "platformer",
    .view = {0, -0.7, 6.8, 3.5},
    .params =
        (const jg_param[]){
            {"stiffness", 100, 15, 1500, "N/m", "stiffness", JG_LOG},
            {"viscosity", 3, 0.5, 20, "N·s/m", "viscosity", JG_LOG | JG_SECONDARY},
            {"tension", 8, 0, 20, "N", "tension", JG_SECONDARY},
            {"density", 4, 2, 8, "kg/m²", "density", JG_LOG},
            {"damping", 0, 0, 2, "1/s", "damping", JG_SECONDARY},
            {"gravity", 9.81, 2, 20, "m/s²", "gravity", JG_SECONDARY},
            {0},
        },
    .actions =
        (const jg_action[]){
            {"left", JG_HOLD, "ArrowLeft KeyA"},
            {"right", JG_HOLD, "ArrowRight KeyD"},
            {"jump", JG_HOLD, "Space ArrowUp KeyW"},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"x", "m", "position"},
            {"y", "m", "position"},
            {"grounded", ""},
            {"won", ""},
            {"stars", ""},
            {"seconds", "s", "time"},
            {0},
        },
    .state_size = sizeof(game),
    .build = build,
    .tune = jg_tune_material,
    .tick = tick,
    .act = act,
    .measure = measure,
    .draw = draw,
};
