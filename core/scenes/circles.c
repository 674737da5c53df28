// Two circles overlap when the distance between their centres is less than their radii together.
#include "figure/two_shapes.h"

#include <stddef.h>

enum { X, Y, RADIUS, PER_CIRCLE };

static const jg_param params[] = {
    {"a-x", 2.9, 0.5, 7.5, "m", "self", JG_SECONDARY},
    {"a-y", 2.9, 1.5, 5, "m", "self", JG_SECONDARY},
    {"a-radius", 1.35, 0.4, 1.8, "m", "radius", JG_SECONDARY},
    {"b-x", 4.5, 0.5, 7.5, "m", "other", JG_SECONDARY},
    {"b-y", 3.6, 1.5, 5, "m", "other", JG_SECONDARY},
    {"b-radius", 1, 0.4, 1.8, "m", "radius", JG_SECONDARY},
    {0},
};

enum { DISTANCE_FLOORED, RADII, OVERLAP_DEPTH, DISTANCE };

static const jg_measure measures[] = {
    // Radii are whole centimetres, so a distance that is rounded down compares as the true one
    // does.
    {"distanceFloored", "m", "distance", true},
    {"radii", "m", "radius", true},
    {"overlapDepth", "m", "depth", true},
    {"distance", "m", "distance"},
    {"depth", "m", "depth"}, // negative while they are apart
    {"radiusA", "m", "radius"},
    {"radiusB", "m", "radius"},
    {0},
};

static const jg_box ARENA = {0.2, 1.3, 7.8, 5.1};

static jg_circle circle_of(const jg_figure *figure, int shape) {
  const double *p = &figure->params[shape * PER_CIRCLE];
  return (jg_circle){p[X], p[Y], p[RADIUS]};
}

// A's knob is on its left, and B's on its right.
static jg_holdable holdable(const jg_figure *figure, int shape) {
  jg_circle c = circle_of(figure, shape);
  return (jg_holdable){{c.x, c.y}, {shape ? c.x + c.radius : c.x - c.radius, c.y}};
}

static double measure(const jg_figure *figure, int which) {
  jg_circle a = circle_of(figure, 0);
  jg_circle b = circle_of(figure, 1);
  double distance = vec_length(vec(b.x - a.x, b.y - a.y));
  double radii = a.radius + b.radius;
  double floored = floor(100 * distance + 1e-9) / 100;
  double depth = radii - distance;
  return (double[]){floored, radii, greater(depth, 0), distance, depth, a.radius, b.radius}[which];
}

static bool grab(jg_figure *figure, jg_vec point) {
  jg_holdable shapes[2];
  bool inside[2];
  for (int i = 0; i < 2; i++) {
    shapes[i] = holdable(figure, i);
    inside[i] = jg_circles_overlap(circle_of(figure, i), (jg_circle){point.x, point.y, 0});
  }
  return jg_take_hold(figure, point, shapes, inside);
}

static void drag(jg_figure *figure, jg_vec point) {
  const jg_grip *grip = figure->state;
  if (grip->part == JG_NOTHING) return;
  int first = grip->shape * PER_CIRCLE;
  jg_vec to = vec_add(point, grip->offset);
  if (grip->part == JG_KNOB) {
    jg_vec centre = holdable(figure, grip->shape).middle;
    jg_steer(figure, first + RADIUS, vec_length(vec_sub(to, centre)));
    to = centre;
  }
  to = jg_keep_inside(ARENA, to, figure->params[first + RADIUS]);
  jg_steer(figure, first + X, to.x);
  jg_steer(figure, first + Y, to.y);
}

// A length along the ruler at the foot of the figure, named in its middle.
static void draw_length(jg_drawing *drawing, const char *text, const char *quantity, double from,
                        double to, double y) {
  const double left = 0.4;
  jg_draw_bar(drawing, quantity, JG_FILLED, vec(left + from, y), vec(left + to, y), 0.19);
  if (to - from > 0.35 && text)
    jg_draw_label(drawing, text, quantity, 0, vec(left + (from + to) / 2, y));
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  jg_circle circles[2] = {circle_of(figure, 0), circle_of(figure, 1)};
  jg_overlap overlap = jg_collide_circles(circles[0], circles[1]);
  jg_vec a = vec(circles[0].x, circles[0].y);
  jg_vec b = vec(circles[1].x, circles[1].y);
  double distance = measure(figure, DISTANCE);
  double radii = measure(figure, RADII);

  if (overlap.found) {
    jg_vec freed = vec_move(b, overlap.normal, overlap.depth);
    jg_draw_ring(drawing, "other", JG_DASHED | JG_FAINT, freed, circles[1].radius);
    jg_vec rim = vec_move(b, overlap.normal, circles[1].radius);
    jg_draw_arrow(drawing, "depth", JG_BOLD, rim, vec_move(rim, overlap.normal, overlap.depth));
    jg_draw_line(drawing, "normal", JG_DASHED | JG_FAINT, b, rim);
    draw_length(drawing, distance < radii - 0.9 ? "depth" : NULL, "depth", distance, radii, 0.42);
  }
  draw_length(drawing, "d", "distance", 0, distance, 0.42);
  jg_draw_line(drawing, "distance", JG_BOLD, a, b);
  jg_vec side = vec_scale(vec_right(vec_unit(vec_sub(b, a))), 0.25);
  jg_draw_label(drawing, "d", "distance", 0, vec_move(side, vec_add(a, b), 0.5));

  for (int i = 0; i < 2; i++) {
    jg_holdable shape = holdable(figure, i);
    const char *name = i ? "rB" : "rA";
    jg_draw_ring(drawing, jg_roles[i], JG_FILLED, shape.middle, circles[i].radius);
    jg_draw_line(drawing, "radius", 0, shape.middle, shape.knob);
    jg_draw_label(drawing, name, "radius", JG_BELOW,
                  vec_scale(vec_add(shape.middle, shape.knob), 0.5));
    jg_draw_disc(drawing, jg_roles[i], 0, shape.middle, 0);
    jg_draw_holdable(drawing, i, shape, vec_add(shape.middle, vec(0, 0.3)));
    draw_length(drawing, name, "radius", i ? circles[0].radius : 0, i ? radii : circles[0].radius,
                0.88);
  }
  jg_draw_label(drawing, overlap.found ? "shorter" : "notShorter", overlap.found ? "yes" : "no",
                JG_LEFT | JG_BOLD, vec(0.65 + radii, 0.88));
  jg_draw_verdict(drawing, overlap.found, vec(4, 5.3));
}

const jg_scene jg_circles_scene = {
    .name = "circles",
    .view = {0, 0, 8, 5.6},
    .still = true,
    .params = params,
    .measures = measures,
    .state_size = sizeof(jg_grip),
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = jg_drop_hold,
    .draw = draw,
};
