// A game: run and jump a jelly to the flag. The controls only add velocity, and the material does
// the rest.
#include "jellies.h"
#include "level.h"

#include "base/elementary.h"

enum { LEFT, RIGHT, JUMP, BUTTONS };
enum { NODES = 7, OUTLINE_POINTS = 4 * (NODES - 1), MOST_TOUCHES = 32 };

static const double SIDE = 0.8;         // m
static const double RUN_SPEED = 3.6;    // m/s
static const double RUN_FORCE = 60;     // N
static const double JUMP_ENERGY = 36;   // J
static const double FORGIVENESS = 0.12; // s by which a jump may be pressed early, or late
static const double PATIENCE = 0.25;    // s of hanging still, after which it may jump

typedef struct game {
  jg_body player;
  bool held[BUTTONS];
  bool carried; // by the pointer, at some time
  int checkpoint;
  int stars;             // a bit for each that has been taken
  double jump_wanted;    // seconds for which a press still counts
  double footing;        // seconds for which the ground still does
  double leaping;        // seconds until the ground counts again
  double hanging;        // seconds for which it has touched something, and neither risen nor sunk
  double stuck;          // seconds spent pushing at the gap
  double started, won;   // times, or 0
  jg_vec camera, panned; // its centre, and how far that moved in this tick
  jg_vec gaze;
} game;

static jg_body_state read_player(const jg_figure *figure) {
  jg_body_state body = {0};
  jg_world_get_body(figure->panels[0], ((const game *)figure->state)->player, &body, NULL);
  return body;
}

static jg_box player_box(const jg_figure *figure) {
  float xy[2 * OUTLINE_POINTS] = {0};
  jg_world_outline(figure->panels[0], ((const game *)figure->state)->player, 0, xy,
                   2 * OUTLINE_POINTS);
  jg_box box = box_around(vec(xy[0], xy[1]));
  for (int k = 2; k < 2 * OUTLINE_POINTS; k += 2) box = box_including(box, vec(xy[k], xy[k + 1]));
  return box;
}

// A floor, or anything else that has held it up for a while, such as the corner of a cliff.
static bool has_footing(const jg_figure *figure) {
  const game *state = figure->state;
  jg_touch touches[MOST_TOUCHES];
  int count = jg_world_touching(figure->panels[0], state->player, touches, MOST_TOUCHES);
  for (int k = 0; count <= MOST_TOUCHES && k < count; k++) {
    if (touches[k].normal.y > 0.6) return true;
  }
  return state->hanging > PATIENCE;
}

// Running is a limited force towards the speed wanted. A jump is a fixed amount of energy, so a
// denser jelly is slower off the mark and does not get as high.
static jg_vec push_from_controls(jg_body_state body, int direction, bool jumps, double dt) {
  double most = RUN_FORCE / body.mass * dt;
  jg_vec push = {clamp(direction * RUN_SPEED - body.velocity.x, -most, most), 0};
  if (jumps) push.y = greater(sqrt(2 * JUMP_ENERGY / body.mass) - body.velocity.y, 0);
  return push;
}

// A spin towards whichever side is nearest to being down, so that it lands flat like a cat.
static double righting_impulse(const jg_body_state *body, double dt) {
  double tilt = jg_direction(4 * body->angle).y / 4;
  double inertia = body->mass * SIDE * SIDE / 6; // of a square
  return -inertia * (14 * tilt + body->spin) * lesser(20 * dt, 1);
}

// The head of a jump leads and its feet trail, which adds no momentum but sets off a wobble.
static void stretch(jg_world *panel, jg_body player, jg_vec centre, double rate) {
  for (int i = player.first; i < player.first + player.count; i++) {
    jg_vec arm = vec_sub(jg_position(panel, i), centre);
    jg_set_velocity(panel, i, vec_move(jg_velocity(panel, i), vec(-arm.x, arm.y), rate));
  }
}

static void steer(jg_figure *figure, const jg_body_state *body) {
  jg_world *panel = figure->panels[0];
  game *state = figure->state;
  double dt = jg_option(panel, "dt");
  bool hangs = jg_world_touching(panel, state->player, NULL, 0) > 0 && fabs(body->velocity.y) < 0.2;
  state->hanging = hangs ? state->hanging + dt : 0;
  if (state->leaping <= 0 && has_footing(figure)) state->footing = FORGIVENESS;
  bool jumps = state->jump_wanted > 0 && state->footing > 0;
  if (jumps) {
    state->jump_wanted = state->footing = 0;
    state->leaping = 2 * FORGIVENESS;
    stretch(panel, state->player, body->centre, 7);
  }
  int direction = state->held[RIGHT] - state->held[LEFT];
  jg_vec impulse = vec_scale(push_from_controls(*body, direction, jumps, dt), body->mass);
  jg_world_push(panel, state->player, impulse.x, impulse.y, righting_impulse(body, dt), NULL);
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
  for (int k = 0; k < state->player.count; k++) {
    int row = k / NODES;
    jg_vec at =
        vec_move(vec_sub(middle, vec(SIDE / 2, SIDE / 2)), vec(k % NODES, row), SIDE / (NODES - 1));
    jg_world_set_particle(panel, state->player.first + k, &(jg_particle_state){at.x, at.y}, NULL);
  }
  jg_world_release(panel);
  state->camera = camera_goal(figure, middle, 0);
}

static void keep_score(jg_figure *figure, const jg_body_state *body) {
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
  if (state->won == 0 && player_box(figure).xmax > level->goal.x) state->won = figure->time;
}

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_room(jg_the_level.walls, 0.12);
  jg_world *panel = jg_add_panel(figure, &def, error);
  jg_build_level(panel, error);
  jg_jelly_def player = jg_cube(vec(0, 0), SIDE, NODES);
  game *state = figure->state;
  if (jg_failed(error) || jg_world_add_jelly(panel, &player, &state->player, error)) return;
  return_to_checkpoint(figure);
}

static void tick(jg_figure *figure) {
  jg_world *panel = figure->panels[0];
  game *state = figure->state;
  jg_body_state body = read_player(figure);
  state->panned = vec(0, 0);
  if (jg_view_pointer(panel).count) {
    state->carried = true;
    state->footing = 0;
  } else {
    steer(figure, &body);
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
  jg_vec centre = read_player(figure).centre;
  int stars = 0;
  for (int s = 0; s < JG_STARS; s++) stars += state->stars >> s & 1;
  const double values[] = {centre.x,       centre.y, has_footing(figure),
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
  jg_draw_things(drawing, panel, (const char *const[]){"jelly", NULL});
  jg_box box = player_box(figure);
  double squeeze = 1 - (box.ymax - box.ymin) / SIDE;
  jg_draw_face(drawing, panel, 0, -0.12 * state->gaze.x, state->gaze,
               read_player(figure).centre.y < 0 ? -1 : 1.4 - 8 * squeeze);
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
