#include "level.h"

#include "base/elementary.h"

#include <stddef.h>

const jg_level jg_the_level = {
    .walls = {0, -6, 32, 7},
    .abyss = -2.5,
    .checkpoints = {{1.2, 0}, {7.2, 1.4}, {15.3, 0}},
    .stars = {{4.6, 2.2}, {9.4, 3}, {27.4, 3}},
    .goal = {30.4, 0.7},
    .gap = {17.6, 0.6},
};

// In decimetres: from left to right, the top at each end and the underside at each end.
static const struct block {
  int16_t left, right, top_left, top_right, under_left, under_right;
} BLOCKS[] = {
    {-40, 40, 0, 0, -70, -70},    // the start
    {40, 62, 7, 7, -70, -70},     // a ledge
    {62, 86, 14, 14, -70, -70},   // and another
    {102, 116, 14, 14, -70, -70}, // beyond the pit
    {116, 146, 14, 0, -70, -70},  // the slope
    {146, 210, 0, 0, -70, -70},   // the floor of the gap
    {162, 176, 90, 90, 11, 6},    // its mouth
    {176, 188, 90, 90, 6, 6},     // its roof
    {220, 238, 6, 6, 3, 3},       // a ledge in the air
    {250, 268, 12, 12, 9, 9},     // and a higher one
    {282, 360, 7, 7, -70, -70},   // the goal
};

void jg_build_level(jg_world *panel, jg_error *error) {
  for (size_t b = 0; b < sizeof BLOCKS / sizeof *BLOCKS && !jg_failed(error); b++) {
    struct block is = BLOCKS[b];
    jg_vec corners[] = {{is.left, is.under_left},
                        {is.right, is.under_right},
                        {is.right, is.top_right},
                        {is.left, is.top_left}};
    for (int k = 0; k < 4; k++) corners[k] = vec_scale(corners[k], 0.1);
    jg_world_add_polygon(panel, &(jg_polygon){corners, 4}, error);
  }
}

void jg_draw_star(jg_drawing *drawing, bool solid, jg_vec at, double radius, double turn) {
  jg_mark_begin(drawing, solid ? JG_MARK_OBSTACLE : JG_MARK_POLYGON, "energy", 0);
  for (int k = 0; k < 10; k++) {
    jg_vec spoke = jg_direction(turn + JG_PI / 2 + k * JG_PI / 5);
    jg_put_point(drawing, vec_move(at, spoke, k % 2 ? radius / 2 : radius));
  }
}

static void draw_flag(jg_drawing *drawing, double raised, double time) {
  jg_vec foot = jg_the_level.goal;
  double y = foot.y + 1.1 + 0.6 * raised;
  jg_mark_begin(drawing, JG_MARK_OBSTACLE, "yes", 0);
  jg_put_point(drawing, vec(foot.x, y + 0.25));
  jg_put_point(drawing, vec(foot.x, y - 0.25));
  jg_put_point(drawing, vec(foot.x + 0.75, y + 0.06 * jg_direction(5 * time).y));
  jg_draw_line(drawing, NULL, JG_BOLD, foot, vec(foot.x, foot.y + 2));
}

// They keep up with the view at half its speed, which makes them look far away.
static void draw_hills(jg_drawing *drawing) {
  double left = drawing->view.xmin;
  jg_mark_begin(drawing, JG_MARK_POLYGON, NULL, JG_FILLED | JG_FAINT);
  for (int k = 0; k <= 160; k++) {
    double x = 0.2 * k - 4;
    double height = 1.3 + 0.5 * jg_direction(1.1 * x).y + 0.25 * jg_direction(2.3 * x).x;
    jg_put_point(drawing, vec(x + left / 2, k % 160 ? height : -9));
  }
}

// On every side that faces up. Each block has four corners.
static void draw_grass(jg_drawing *drawing, const jg_world *panel) {
  for (int k = 0; k < 4 * (int)(sizeof BLOCKS / sizeof *BLOCKS); k++) {
    jg_vec from = jg_nth_corner(panel, k / 4, k % 4), to = jg_nth_corner(panel, k / 4, (k + 1) % 4);
    if (vec_unit(vec_sub(from, to)).x >= 0.5) jg_draw_line(drawing, "yes", JG_BOLD, from, to);
  }
}

void jg_draw_level(jg_drawing *drawing, const jg_world *panel, int taken, double raised,
                   double time) {
  draw_hills(drawing);
  draw_flag(drawing, raised, time);
  jg_draw_scenery(drawing, panel);
  draw_grass(drawing, panel);
  for (int s = 0; s < JG_STARS; s++) {
    if (taken >> s & 1) continue;
    jg_draw_star(drawing, true, jg_the_level.stars[s], 0.24, 0.25 * jg_direction(3 * time).y);
  }
}
