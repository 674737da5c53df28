// A curtain of horizontal and vertical springs, hard to stretch and easy to compress.
#include "jellies.h"

#include "base/elementary.h"

enum { STIFFNESS, COMPRESSION, WIND };
enum { UNPIN, CUT };
enum { COLUMNS = 25, ROWS = 15, NODES = COLUMNS * ROWS, PINS = 5, PIN_EVERY = 6, STREAKS = 12 };

static const jg_box ROOM = {-1.8, 0, 1.8, 4}; // its walls are in view
static const double SPACING = 0.1;            // m
static const double NODE_MASS = 0.01;         // kg
static const double LOSS = 0.04;     // viscosity over √(k m), as in a cloth that is given none
static const double GATHERED = 0.86; // the distance between pins, over the cloth between them
static const double SHELTER = 0.8;   // m: this near the floor or a wall, the wind starts to drop
static const double FLOOR = 0.18;    // m of the picture that the floor's depth takes up
static const double FLOOR_RATE = 40; // rad/s: how firmly it carries the cloth, and holds it still
static const double FULL_STRAIN = 0.015; // where the colour of stretching saturates
static const double FULL_SQUEEZE = 0.3;  // and that of compression

typedef struct weather {
  double drag;       // 1/s
  jg_vec air[NODES]; // its velocity at each node, in this tick
} weather;

// F = m c (air - v). The world's damping is the second term, so this adds the first.
static void blow(const jg_force_input *input, float *forces, const weather *now) {
  for (int i = 0; i < NODES; i++) {
    forces[2 * i] += (float)(input->masses[i] * now->drag * now->air[i].x);
    forces[2 * i + 1] += (float)(input->masses[i] * now->drag * now->air[i].y);
  }
}

// The floor is seen a little from above, and each row comes down further back on it than the row
// below. Edge on, fallen cloth would be a hairline.
static void carry(const jg_force_input *input, float *forces) {
  for (int i = 0; i < NODES; i++) {
    int rows_below = ROWS - 1 - i / COLUMNS;
    double sunk = FLOOR * rows_below / ROWS - input->positions[2 * i + 1];
    if (sunk <= 0) continue;
    double grip = input->masses[i] * FLOOR_RATE;
    forces[2 * i] -= (float)(grip * input->velocities[2 * i]);
    forces[2 * i + 1] +=
        (float)(grip * greater(FLOOR_RATE * sunk - input->velocities[2 * i + 1], 0));
  }
}

static bool push(const jg_force_input *input, float *forces, void *figure) {
  blow(input, forces, ((const jg_figure *)figure)->state);
  carry(input, forces);
  return true;
}

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_room(ROOM, 0.8);
  def.damping = 1.2;
  jg_world *room = jg_add_panel(figure, &def, error);
  jg_cloth_def cloth = {.x = -SPACING * (COLUMNS - 1) / 2,
                        .y = 2,
                        .columns = COLUMNS,
                        .rows = ROWS,
                        .spacing = SPACING,
                        .mass = NODE_MASS,
                        .pin = JG_PIN_NONE};
  if (!room || jg_world_add_cloth(room, &cloth, NULL, error) ||
      jg_world_add_force(room, push, figure, NULL, error))
    return;
  for (int i = 0; i < NODES; i++) {
    jg_vec flat = jg_position(room, i);
    jg_set_position(room, i, vec(GATHERED * flat.x, flat.y));
    jg_set_pinned(room, i, i < COLUMNS && i % PIN_EVERY == 0);
  }
}

static void tune(jg_figure *figure) {
  jg_world *room = figure->panels[0];
  jg_set_material(room, 0, "stiffness", figure->params[STIFFNESS]);
  jg_set_material(room, 0, "compression", figure->params[COMPRESSION]);
  jg_set_material(room, 0, "viscosity", LOSS * sqrt(figure->params[STIFFNESS] * NODE_MASS));
}

// The share of the wind that blows at a place. Air stands still at the floor and the walls, so it
// cannot sweep fallen cloth into a corner.
static double exposure(jg_vec at) {
  double share = clamp(lesser(at.y - FLOOR, ROOM.xmax - fabs(at.x)) / SHELTER, 0, 1);
  return share * share;
}

// The cloth is dragged towards the speed of the air, which comes in gusts and carries eddies.
static void tick(jg_figure *figure) {
  jg_world *room = figure->panels[0];
  double wind = figure->params[WIND];
  double t = figure->time;
  jg_set_pointer_strength(room, 12); // m/s²: enough to lift the cloth, but not to stretch it far
  weather *now = figure->state;
  now->drag = jg_option(room, "damping");
  jg_vec gust = {wind * (1 + 0.3 * jg_direction(1.3 * t).y), 0};
  for (int i = 0; i < NODES; i++) {
    jg_vec at = jg_position(room, i);
    jg_vec eddy = wind == 0 ? gust : jg_direction(5 * at.x + 3 * at.y - (wind > 0 ? 7 : -7) * t);
    now->air[i] = vec_scale(vec_move(gust, eddy, 0.8 * wind), exposure(at));
  }
  jg_tick_panel(room);
}

// Pins come out one at a time, the corners last. With none left, the cloth is hung up again.
static bool act(jg_figure *figure, int action, const double *values, int count) {
  (void)count;
  jg_world *room = figure->panels[0];
  if (action == CUT) {
    // Strokes overlap a little, or a moving thread could slip between one and the next.
    jg_vec from = {values[0], values[1]};
    jg_vec to = {values[2], values[3]};
    jg_vec overlap = vec_limit(vec_sub(to, from), SPACING / 2);
    jg_world_cut(room, &(jg_polyline){(jg_vec[]){vec_sub(from, overlap), to}, 2}, NULL, NULL);
    return false;
  }
  static const uint8_t ORDER[PINS] = {3, 1, 2, 4, 0};
  for (int k = 0; k < PINS; k++) {
    int i = ORDER[k] * PIN_EVERY;
    if (!jg_is_pinned(room, i)) continue;
    jg_set_pinned(room, i, false);
    return false;
  }
  return true;
}

static double strain(const jg_world *room, int spring) {
  return jg_view_spring(room, spring).stretch / SPACING;
}

static double measure(const jg_figure *figure, int which) {
  const jg_world *room = figure->panels[0];
  double most = 0;
  double least = 0;
  for (int s = 0; s < jg_spring_count(room); s++) {
    if (!jg_view_spring(room, s).whole) continue;
    most = greater(most, strain(room, s));
    least = lesser(least, strain(room, s));
  }
  const double values[] = {100 * most, 100 * fabs(least)};
  return values[which];
}

// A wash over each run of cells, down a column, that still have all their springs.
static void draw_fabric(jg_drawing *drawing, const jg_world *room) {
  enum { ACROSS = 1, DOWN = 2 };
  uint8_t joined[NODES] = {0};
  for (int s = 0; s < jg_spring_count(room); s++) {
    jg_spring_view spring = jg_view_spring(room, s);
    if (!spring.whole) continue;
    if (!spring.in_body || spring.a >= NODES) continue; // added through the API
    joined[spring.a] |= spring.b == spring.a + 1 ? ACROSS : DOWN;
  }
  for (int column = 0; column + 1 < COLUMNS; column++) {
    int top = column;
    for (int i = top; i < NODES; i += COLUMNS) {
      bool whole = joined[i] == (ACROSS | DOWN) && joined[i + 1] & DOWN;
      if (whole && joined[i + COLUMNS] & ACROSS) continue;
      jg_mark_begin(drawing, JG_MARK_POLYGON, "exact", JG_FILLED | JG_FAINT);
      for (int k = top; i > top && k <= i; k += COLUMNS) jg_put_particle(drawing, room, k);
      for (int k = i; i > top && k >= top; k -= COLUMNS) jg_put_particle(drawing, room, k + 1);
      top = i + COLUMNS;
    }
  }
}

static void draw_wind(const jg_figure *figure, jg_drawing *drawing) {
  double wind = figure->params[WIND];
  for (int k = 0; wind != 0 && k < STREAKS; k++) {
    double laps = 0.618 * k + wind / 6 * figure->time;
    jg_vec at = {6 * (laps - floor(laps)) - 3, 0.66 + 0.12 * k};
    double length = 0.08 * wind * exposure(at);
    if (fabs(length) < SPACING / 2) continue; // too short to have a head
    jg_draw_arrow(drawing, "velocity", JG_FAINT, at, vec(at.x + length, at.y));
  }
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const jg_world *room = figure->panels[0];
  jg_mark_begin(drawing, JG_MARK_OBSTACLE, NULL, 0);
  for (int k = 0; k < 4; k++) {
    jg_put_point(drawing, vec(k % 3 ? ROOM.xmax : ROOM.xmin, k < 2 ? 0 : FLOOR));
  }
  jg_draw_scenery(drawing, room);
  draw_wind(figure, drawing);
  draw_fabric(drawing, room);
  jg_mark_begin(drawing, JG_MARK_SEGMENTS, "stretch", JG_HEAT);
  for (int s = 0; s < jg_spring_count(room); s++) {
    if (!jg_view_spring(room, s).whole) continue;
    double amount = strain(room, s);
    jg_put_particle(drawing, room, jg_view_spring(room, s).a);
    jg_put_particle(drawing, room, jg_view_spring(room, s).b);
    jg_put(drawing, clamp(amount / (amount > 0 ? FULL_STRAIN : FULL_SQUEEZE), -1, 1));
  }
  jg_mark_begin(drawing, JG_MARK_PINS, NULL, 0);
  for (int i = 0; i < COLUMNS; i++) {
    if (jg_is_pinned(room, i)) jg_put_particle(drawing, room, i);
  }
  jg_mark_begin(drawing, JG_MARK_HANDLES, NULL, JG_HIDDEN);
  for (int k = 0; k < 3; k++) jg_put_particle(drawing, room, NODES - 1 - k * (COLUMNS / 2));
  jg_draw_pointer(drawing, room);
}

const jg_scene jg_cloth_scene = {
    .name = "cloth",
    .view = {-1.85, -0.08, 1.85, 2.3},
    .params =
        (const jg_param[]){
            {"stiffness", 2000, 30, 3000, "N/m", "stiffness", JG_LOG | JG_SECONDARY},
            {"compression", 0.5, 0.1, 3000, "N/m", "stiffness", JG_LOG},
            {"wind", 0, -6, 6, "m/s", "velocity"},
            {0},
        },
    .actions = (const jg_action[]){{"unpin", JG_BUTTON}, {"cut", JG_STROKE}, {0}},
    .measures =
        (const jg_measure[]){
            {"stretched", "%", "stress", false},
            {"compressed", "%", "stretch", false},

            {0},
        },
    .state_size = sizeof(weather),
    .build = build,
    .tune = tune,
    .tick = tick,
    .act = act,
    .measure = measure,

    .draw = draw,
};
