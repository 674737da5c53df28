// Two discs meet, again and again, above the accounts of their momentum and energy.
#include "figure/two_shapes.h"

#include <stddef.h>

enum { MASS_A, MASS_B, SPEED_A, SPEED_B, OFFSET, RESTITUTION, SELF, ROW };
enum { A, B, TOTAL, MOST_DISCS = 5 };
enum { BEFORE, AFTER };
enum { ROUND = 180 }; // ticks

static const double RUN_UP = 0.9; // s from the start of a round to the impact
static const double GAP = 0.01;   // m between the discs of a row
static const double ARROW = 0.45; // m for each m/s
static const double EDGE = -1.7;  // of the table; the accounts are below it

static const jg_param params[] = {
    {"mass-a", 1, 0.2, 10, "kg", "mass", JG_LOG | JG_REBUILDS | JG_SECONDARY},
    {"mass-b", 3, 0.2, 10, "kg", "mass", JG_LOG | JG_REBUILDS},
    {"speed-a", 2, 0, 3, "m/s", "velocity", JG_SECONDARY},
    {"speed-b", -1, -3, 3, "m/s", "velocity", JG_SECONDARY},
    {"offset", 0, -0.9, 0.9, "", "normal", JG_SECONDARY},
    {"restitution", 1, 0, 1, "", "energy"},
    {"self", A, 0, 0, "", "self", JG_SECONDARY, (const char *const[]){"a", "b", NULL}},
    {"row", 1, 1, MOST_DISCS - 1, "", NULL, JG_WHOLE | JG_REBUILDS | JG_SECONDARY},
    {0},
};

#define SHOT(mass_b, speed_b, offset, restitution, row)                                            \
  (const jg_setting[]) {                                                                           \
    {"mass-a", 1}, {"mass-b", mass_b}, {"speed-a", 2}, {"speed-b", speed_b}, {"offset", offset},   \
        {"restitution", restitution}, {"row", row}, {0},                                           \
  }

static const jg_preset presets[] = {
    {"equal", SHOT(1, 0, 0, 1, 1)},      {"heavy", SHOT(10, 0, 0, 1, 1)},
    {"glancing", SHOT(1, 0, 0.6, 1, 1)}, {"sticky", SHOT(1, 0, 0, 0, 1)},
    {"cradle", SHOT(1, 0, 0, 1, 4)},     {0},
};

static const jg_measure measures[] = {
    {"momentumBefore", "kg·m/s", "momentum", false},
    {"momentumAfter", "kg·m/s", "momentum", false},
    {"energyBefore", "J", "energy", false},
    {"energyAfter", "J", "energy", false},
    {"massSelf", "kg", "self"},
    {"massOther", "kg", "other"},
    {"velocitySelf", "m/s", "self"}, // these three along the normal
    {"velocityOther", "m/s", "other"},
    {"velocityAfter", "m/s", "self"},
    {"share", "", "mass"},
    {"meets", ""}, // 0 if A never catches B
    {0},
};

// What A has, what B and the rest of its row have, and the sum.
typedef struct account {
  double momentum[3], energy[3];
} account;

typedef struct table {
  jg_grip grip;
  jg_vec normal;
  jg_vec start[2], impact[2], leaving[2]; // of A and B; `leaving` is a velocity
  account accounts[2];                    // BEFORE and AFTER
  double ticks;                           // into this round
} table;

static bool they_meet(const jg_figure *figure) {
  return figure->params[SPEED_A] > figure->params[SPEED_B];
}

// ---- Running ----

static int disc_count(const jg_figure *figure) { return (int)figure->params[ROW] + 1; }

static account take_account(const jg_world *panel) {
  account sums = {0};
  for (int i = 0; i < jg_particle_count(panel); i++) {
    jg_vec v = jg_velocity(panel, i);
    for (int k = 0; k < 2; k++) {
      int entry = k ? TOTAL : i != A;
      sums.momentum[entry] += jg_mass(panel, i) * v.x;
      sums.energy[entry] += jg_mass(panel, i) * vec_dot(v, v) / 2;
    }
  }
  return sums;
}

static void start_round(jg_figure *figure) {
  table *t = figure->state;
  jg_world *panel = figure->panels[0];
  for (int i = 0; i < disc_count(figure); i++) {
    int side = i != A;
    double behind = (i - side) * (2 * jg_radius(panel, B) + GAP);
    jg_set_position(panel, i, vec_add(t->start[side], vec(behind, 0)));
    jg_set_velocity(panel, i, vec(figure->params[SPEED_A + side], 0));
  }
  t->ticks = 0;
}

static void end_round(jg_figure *figure) {
  table *t = figure->state;
  t->accounts[AFTER] = take_account(figure->panels[0]);
  for (int i = A; i <= B; i++) t->leaving[i] = jg_velocity(figure->panels[0], i);
  start_round(figure);
}

// Works back from the impact to the start, then plays one round unseen to learn how it ends.
static void tune(jg_figure *figure) {
  table *t = figure->state;
  jg_world *panel = figure->panels[0];
  const double *p = figure->params;
  jg_set_option(panel, "restitution", p[RESTITUTION]);
  t->normal = vec(sqrt(1 - p[OFFSET] * p[OFFSET]), -p[OFFSET]);
  for (int i = A; i <= B; i++) {
    jg_vec touch = vec(0.25 * (1 - p[ROW]), 0);
    t->impact[i] = vec_move(touch, t->normal, i == A ? -jg_radius(panel, A) : jg_radius(panel, B));
    t->start[i] = vec_move(t->impact[i], vec(p[SPEED_A + i], 0), -RUN_UP);
  }
  if (!they_meet(figure))
    t->start[B].x = t->start[A].x + jg_radius(panel, A) + jg_radius(panel, B) + 0.2;

  start_round(figure);
  t->accounts[BEFORE] = take_account(panel);
  // Whatever a caller has added to the table must not run ahead, and may be slow to.
  if (jg_particle_count(panel) + jg_spring_count(panel) + jg_obstacle_count(panel) >
      disc_count(figure))
    return;
  for (int i = 0; i < ROUND; i++) jg_tick_panel(panel);
  end_round(figure);
}

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_default_world();
  def.gravity = def.friction = 0;
  jg_world *panel = jg_add_panel(figure, &def, error);
  for (int i = 0; i < disc_count(figure) && !jg_failed(error); i++) {
    double mass = figure->params[MASS_A + (i != A)];
    double radius = (0.42 - 0.03 * figure->params[ROW]) * sqrt(sqrt(mass));
    jg_world_add_particle(panel, &(jg_particle_def){.mass = mass, .radius = radius}, NULL, error);
  }
}

static void tick(jg_figure *figure) {
  table *t = figure->state;
  if (t->grip.part != JG_NOTHING) return;
  jg_tick_panel(figure->panels[0]);
  if (++t->ticks == ROUND) end_round(figure);
}

static bool swap(jg_figure *figure, int action, const double *values, int count) {
  (void)action, (void)values, (void)count;
  figure->params[SELF] = 1 - figure->params[SELF];
  return false;
}

static double speed_along_normal(const jg_figure *figure, int disc) {
  return figure->params[SPEED_A + disc] * ((const table *)figure->state)->normal.x;
}

static double change_to_self(const jg_figure *figure) {
  const double *p = figure->params;
  int self = (int)p[SELF];
  if (!they_meet(figure)) return 0;
  return jg_bounce_change(p[MASS_A + self], p[MASS_B - self], speed_along_normal(figure, self),
                          speed_along_normal(figure, !self), p[RESTITUTION]);
}

// Drops a float's rounding, so that a total of zero does not read as 3e-8.
static double tidy(double total) { return floor(total * 1e4 + 0.5) / 1e4; }

static double measure(const jg_figure *figure, int which) {
  const account *accounts = ((const table *)figure->state)->accounts;
  const double *p = figure->params;
  int self = (int)p[SELF];
  return (double[]){
      tidy(accounts[BEFORE].momentum[TOTAL]),
      tidy(accounts[AFTER].momentum[TOTAL]),
      tidy(accounts[BEFORE].energy[TOTAL]),
      tidy(accounts[AFTER].energy[TOTAL]),
      p[MASS_A + self],
      p[MASS_B - self],
      speed_along_normal(figure, self),
      speed_along_normal(figure, !self),
      speed_along_normal(figure, self) + change_to_self(figure),
      jg_bounce_change(p[MASS_A + self], p[MASS_B - self], 0, 1, p[RESTITUTION]),
      they_meet(figure),
  }[which];
}

// ---- Aiming: the further back a disc starts, the faster it must go to arrive on time ----

static bool grab(jg_figure *figure, jg_vec point) {
  table *t = figure->state;
  jg_holdable discs[2];
  bool inside[2];
  for (int i = A; i <= B; i++) {
    discs[i] = (jg_holdable){jg_position(figure->panels[0], i), t->start[i]};
    inside[i] = vec_length(vec_sub(point, discs[i].middle)) < jg_radius(figure->panels[0], i);
  }
  if (!jg_take_hold(figure, point, discs, inside)) return false;
  start_round(figure);
  return true;
}

static void drag(jg_figure *figure, jg_vec point) {
  const table *t = figure->state;
  if (t->grip.part == JG_NOTHING) return;
  int held = t->grip.shape;
  jg_vec to = vec_add(point, t->grip.offset);
  double offset =
      to.y / (held == A ? jg_radius(figure->panels[0], A) : -jg_radius(figure->panels[0], B));
  jg_steer(figure, OFFSET, fabs(offset) < 0.15 ? 0 : offset); // head on is easy to find
  jg_steer(figure, SPEED_A + held, (t->impact[held].x - to.x) / RUN_UP);
  tune(figure);
}

// ---- Drawing ----

static const char *role_of(const jg_figure *figure, int disc) {
  return jg_roles[(disc != A) != (figure->params[SELF] == B)];
}

// Momenta are arrows, head to tail, since they have a sign. Both rows end on the dashed line.
static void draw_accounts(const jg_figure *figure, jg_drawing *drawing) {
  const account *accounts = ((const table *)figure->state)->accounts;
  double low = lesser(0, accounts->momentum[TOTAL]);
  double high = greater(1e-6, accounts->momentum[TOTAL]);
  for (int when = BEFORE; when <= AFTER; when++) {
    low = lesser(low, accounts[when].momentum[A]);
    high = greater(high, accounts[when].momentum[A]);
  }
  double per_momentum = 2.9 / (high - low);
  double per_joule = 2.9 / greater(accounts->energy[TOTAL], 1e-6);
  const double zeros[2] = {-2.6 - low * per_momentum, 0.8};
  const double totals[2] = {accounts->momentum[TOTAL] * per_momentum,
                            accounts->energy[TOTAL] * per_joule};

  jg_draw_between(drawing, JG_MARK_WALLS, NULL, 0, vec(-99, EDGE), vec(99, 99));
  for (int k = 0; k < 2; k++) {
    const char *quantity = k ? "energy" : "momentum";
    double end = zeros[k] + totals[k];
    double middle = k ? 2.25 : -1.15;
    jg_draw_label(drawing, k ? "energy" : "momentumAlong", quantity, JG_BOLD,
                  vec(middle, EDGE - 0.29));
    jg_draw_line(drawing, NULL, JG_FAINT, vec(zeros[k], EDGE - 0.5), vec(zeros[k], EDGE - 1.65));
    jg_draw_line(drawing, quantity, JG_DASHED, vec(end, EDGE - 0.5), vec(end, EDGE - 1.65));
    jg_draw_label(drawing, k ? "joules" : "momenta", quantity, 0, vec(middle, EDGE - 1.85));
    for (int when = BEFORE; when <= AFTER; when++) {
      jg_put(drawing, (k ? accounts[when].energy : accounts[when].momentum)[TOTAL]);
    }
  }
  for (int when = BEFORE; when <= AFTER; when++) {
    double y = EDGE - 0.78 - 0.58 * when;
    double p = zeros[0];
    double e = zeros[1];
    jg_draw_label(drawing, when ? "after" : "before", NULL, JG_LEFT, vec(-3.85, y));
    for (int i = A; i <= B; i++) {
      double lane = y + 0.09 - 0.18 * i;
      double next_p = p + accounts[when].momentum[i] * per_momentum;
      double next_e = e + accounts[when].energy[i] * per_joule;
      jg_draw_arrow(drawing, role_of(figure, i), JG_BOLD, vec(p, lane), vec(next_p, lane));
      if (next_e > e + 0.01)
        jg_draw_bar(drawing, role_of(figure, i), 0, vec(e, y), vec(next_e, y), 0.17);
      p = next_p;
      e = next_e;
    }
    double end = zeros[1] + totals[1];
    if (end - e > 0.8) jg_draw_label(drawing, "lost", "energy", 0, vec((e + end) / 2, y));
  }
}

// The paths in and out, and the moment of impact.
static void draw_plan(const jg_figure *figure, jg_drawing *drawing) {
  const table *t = figure->state;
  for (int i = A; i <= B; i++) {
    const char *role = role_of(figure, i);
    jg_vec end = vec_move(t->impact[i], t->leaving[i], 2);
    jg_draw_line(drawing, role, JG_FAINT, t->start[i], t->impact[i]);
    jg_draw_line(drawing, role, JG_FAINT | JG_DASHED, t->impact[i], end);
    jg_draw_ring(drawing, role, JG_FAINT | JG_DASHED, t->impact[i],
                 jg_radius(figure->panels[0], i));
  }
  jg_draw_line(drawing, "normal", JG_FAINT, vec_move(t->impact[A], t->normal, -1),
               vec_move(t->impact[B], t->normal, 1));
}

// What the formula adds to self's velocity, beside the place where it does so.
static void draw_change(const jg_figure *figure, jg_drawing *drawing) {
  const table *t = figure->state;
  int self = (int)figure->params[SELF];
  double change = change_to_self(figure);
  double aside = (t->impact[self].y < 0 ? -1 : 1) * (jg_radius(figure->panels[0], self) + 0.25);
  jg_vec from = vec_move(t->impact[self], vec_right(t->normal), aside);
  jg_draw_line(drawing, "normal", JG_FAINT | JG_DASHED, t->impact[self], from);
  jg_draw_arrow(drawing, "normal", JG_BOLD, from, vec_move(from, t->normal, change * ARROW));
  jg_draw_label(drawing, "change", "normal", JG_LEFT | JG_BOLD, vec(-3.85, EDGE + 0.3));
  jg_put(drawing, change);
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const table *t = figure->state;
  const jg_world *panel = figure->panels[0];
  if (they_meet(figure)) draw_plan(figure, drawing);
  for (int i = A; i <= B; i++) jg_draw_handle(drawing, role_of(figure, i), 0, t->start[i]);
  for (int i = 0; i < jg_particle_count(panel); i++) {
    jg_draw_particles(drawing, panel, role_of(figure, i), i, 1);
  }
  for (int i = 0; i < jg_particle_count(panel); i++) {
    jg_vec at = jg_shown_position(drawing, panel, i);
    jg_vec v = jg_velocity(panel, i);
    jg_vec rim = vec_move(at, vec_unit(v), jg_radius(panel, i));
    jg_draw_arrow(drawing, "velocity", JG_BOLD, rim, vec_move(rim, v, ARROW));
    if (i > B || fabs(at.x) > 4 || fabs(at.y) > -EDGE) continue;
    const char *role = role_of(figure, i);
    jg_draw_label(drawing, i == A ? "shapeA" : "shapeB", NULL, JG_BOLD, at);
    jg_draw_label(drawing, role, role, (i == A ? JG_ABOVE : JG_BELOW) | JG_BOLD,
                  vec(at.x, at.y + (i == A ? 1 : -1) * jg_radius(panel, i)));
  }
  if (they_meet(figure)) {
    draw_change(figure, drawing);
  } else {
    jg_draw_label(drawing, "neverMeet", NULL, JG_LEFT, vec(-3.85, EDGE + 0.3));
  }
  draw_accounts(figure, drawing);
}

const jg_scene jg_collision_scene = {
    .name = "collision",
    .view = {-4, -3.8, 4, 1.7},
    .params = params,
    .presets = presets,
    .actions = (const jg_action[]){{"swap", JG_BUTTON}, {0}},
    .measures = measures,
    .state_size = sizeof(table),
    .build = build,
    .tune = tune,
    .tick = tick,
    .act = swap,
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = jg_drop_hold,
    .draw = draw,
};
