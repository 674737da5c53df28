// A piston presses a round jelly against a U-shaped one. Every contact is drawn: its point, the
// edge that the point meets, and the push between them.
#include "jellies.h"

#include "base/elementary.h"
#include "figure/two_shapes.h"

enum { PRESS, CONTACT, SELF_CONTACT };
enum { U, BALL, JELLIES };
enum { BETWEEN, WITHIN, PUSH };
enum { ARC_POINTS = 9, BALL_POINTS = 20, MOST_POINTS = 128 };

static const jg_box ROOM = {0, 0, 3.4, 1.5};
static const double OPEN = 2.15;         // m: where the piston's face starts
static const double STROKE = 0.75;       // m that it can travel
static const double PISTON_SPEED = 0.8;  // m/s
static const double PISTON_WIDTH = 0.14; // m
static const double LONGEST_ARROW = 0.3; // m
static const double HALF_ARROW = 15;     // N: the push that gets half of that

static const char *const QUANTITIES[] = {"self", "other", NULL};

typedef struct vice {
  jg_obstacle piston;
  double travelled; // m
} vice;

// Adds half a circle, from the angle `from`, anticlockwise if `turn` is 1 and clockwise if -1.
static jg_vec *add_arc(jg_vec *points, jg_vec centre, double radius, double from, double turn) {
  for (int k = 0; k < ARC_POINTS; k++) {
    *points++ = vec_move(centre, jg_direction(from + turn * JG_PI * k / (ARC_POINTS - 1)), radius);
  }
  return points;
}

static void add_jelly(jg_figure *figure, jg_polygon outline, jg_error *error) {
  jg_jelly_def jelly = jg_default_jelly();
  jelly.outline = outline;
  jelly.cell = 0.13;
  jelly.stiffness = 900;
  jelly.density = 6;
  jelly.self_contact = (int)figure->params[SELF_CONTACT];
  jelly.group = figure->params[CONTACT] == 0;
  jg_world_add_jelly(figure->panels[0], &jelly, NULL, error);
}

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_room(ROOM, 0.05);
  def.damping = 2;
  jg_world *panel = jg_add_panel(figure, &def, error);
  if (!panel) return;

  jg_vec points[MOST_POINTS] = {{0.03, 0.01}, {1.03, 0.01}};
  jg_vec *end = add_arc(points + 2, vec(0.87, 0.95), 0.16, 0, 1);
  end = add_arc(end, vec(0.53, 0.45), 0.18, 0, -1);
  end = add_arc(end, vec(0.19, 0.95), 0.16, 0, 1);
  add_jelly(figure, (jg_polygon){points, (int)(end - points)}, error);
  if (jg_failed(error)) return;

  for (int k = 0; k < BALL_POINTS; k++) {
    points[k] = vec_move(vec(1.6, 0.53), jg_direction(2 * JG_PI * k / BALL_POINTS), 0.52);
  }
  add_jelly(figure, (jg_polygon){points, BALL_POINTS}, error);
  if (jg_failed(error)) return;

  double back = OPEN + PISTON_WIDTH;
  jg_vec plate[] = {{OPEN, -1}, {back, -1}, {back, 2.5}, {OPEN, 2.5}};
  jg_world_add_obstacle(panel, &(jg_polygon){plate, 4}, &((vice *)figure->state)->piston, error);
}

static void tick(jg_figure *figure) {
  vice *state = figure->state;
  jg_world *panel = figure->panels[0];
  double stride = PISTON_SPEED * jg_option(panel, "dt");
  double wanted = STROKE * figure->params[PRESS] / 100;
  state->travelled += clamp(wanted - state->travelled, -stride, stride);
  jg_world_move_obstacle(panel, state->piston, &(jg_pose){.x = -state->travelled}, NULL);
  jg_tick_panel(panel);
}

static double measure(const jg_figure *figure, int which) {
  const jg_world *panel = figure->panels[0];
  double totals[3] = {0};
  for (jg_contact_view contact = {0}; jg_next_contact(panel, &contact);) {
    totals[contact.within ? WITHIN : BETWEEN]++;
    if (!contact.within) totals[PUSH] += contact.force;
  }
  return totals[which];
}

static void draw_contacts(jg_drawing *drawing, const jg_world *panel) {
  for (jg_contact_view contact = {0}; jg_next_contact(panel, &contact);) {
    double length = LONGEST_ARROW * contact.force / (contact.force + HALF_ARROW);
    jg_draw_line(drawing, "normal", JG_BOLD, contact.edge[0], contact.edge[1]);
    jg_draw_arrow(drawing, "force", 0, contact.point,
                  vec_move(contact.point, contact.normal, length));
    jg_draw_disc(drawing, NULL, 0, contact.point, 0.016);
  }
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const jg_world *panel = figure->panels[0];
  double rod = OPEN + PISTON_WIDTH - ((const vice *)figure->state)->travelled;
  jg_draw_world(drawing, panel, QUANTITIES);
  jg_draw_bar(drawing, NULL, 0, vec(rod, 0.75), vec(9, 0.75), 0.06);
  draw_contacts(drawing, panel);
}

const jg_scene jg_squeeze_scene = {
    .name = "squeeze",
    .view = {-0.06, -0.07, 2.34, 1.55},
    .params =
        (const jg_param[]){
            {"press", 85, 0, 100, "%", "force"},
            {"contact", 1, .flags = JG_REBUILDS | JG_SECONDARY, .options = jg_off_on},
            {"self-contact", 1, .flags = JG_REBUILDS | JG_SECONDARY, .options = jg_off_on},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"contacts", "", "normal", true},
            {"selfContacts", "", "self", true},
            {"push", "N", "force", true},
            {0},
        },
    .state_size = sizeof(vice),
    .build = build,
    .tick = tick,
    .measure = measure,
    .draw = draw,
};
