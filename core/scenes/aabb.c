// Two boxes overlap only while all four inequalities hold. One that fails is a clear strip.
#include "figure/two_shapes.h"

#include <stddef.h>

enum { X, Y, WIDTH, HEIGHT, PER_BOX };

static const jg_param params[] = {
    {"a-x", 1.5, 0.5, 7.5, "m", "self", JG_SECONDARY},
    {"a-y", 1.1, 0.5, 4, "m", "self", JG_SECONDARY},
    {"a-width", 2.4, 0.4, 7, "m", "self", JG_SECONDARY},
    {"a-height", 1.7, 0.4, 4, "m", "self", JG_SECONDARY},
    {"b-x", 4.7, 0.5, 7.5, "m", "other", JG_SECONDARY},
    {"b-y", 2.1, 0.5, 4, "m", "other", JG_SECONDARY},
    {"b-width", 2, 0.4, 7, "m", "other", JG_SECONDARY},
    {"b-height", 1.7, 0.4, 4, "m", "other", JG_SECONDARY},
    {0},
};

#define BOXES(ax, ay, aw, ah, bx, by, bw, bh)                                                      \
  (const jg_setting[]) {                                                                           \
    {"a-x", ax}, {"a-y", ay}, {"a-width", aw}, {"a-height", ah}, {"b-x", bx}, {"b-y", by},         \
        {"b-width", bw}, {"b-height", bh}, {0},                                                    \
  }

static const jg_preset presets[] = {
    {"touching", BOXES(1.6, 1.1, 2.4, 1.7, 4, 2.1, 2, 1.7)},
    {"crossed", BOXES(2, 2, 4.4, 1, 3.6, 1, 1.2, 3)},
    {"nested", BOXES(2, 1, 4.4, 3, 4.4, 1.6, 1.4, 1.2)},
    {0},
};

enum { HOLDING = 8 };

static const jg_measure measures[] = {
    {"aLeft", "m", "self"},   {"aBottom", "m", "self"},
    {"aRight", "m", "self"},  {"aTop", "m", "self"},
    {"bLeft", "m", "other"},  {"bBottom", "m", "other"},
    {"bRight", "m", "other"}, {"bTop", "m", "other"},
    {"holding", "", "yes"},   {0},
};

static const jg_box ARENA = {0.7, 0.7, 7.8, 4.4};
static const double AXIS = 0.3; // where each axis crosses the other

// Rounded, so that edges which read the same are the same.
static double far_edge(double near, double size) { return floor((near + size) * 1e6 + 0.5) / 1e6; }

static jg_box box_of(const jg_figure *figure, int shape) {
  const double *p = &figure->params[shape * PER_BOX];
  return (jg_box){p[X], p[Y], far_edge(p[X], p[WIDTH]), far_edge(p[Y], p[HEIGHT])};
}

static jg_holdable holdable(jg_box box) {
  return (jg_holdable){{(box.xmin + box.xmax) / 2, (box.ymin + box.ymax) / 2},
                       {box.xmax, box.ymax}};
}

static double measure(const jg_figure *figure, int which) {
  if (which == HOLDING) {
    bool holds[4];
    jg_boxes_overlap(box_of(figure, 0), box_of(figure, 1), holds);
    return holds[0] + holds[1] + holds[2] + holds[3];
  }
  jg_box box = box_of(figure, which / 4);
  return (double[]){box.xmin, box.ymin, box.xmax, box.ymax}[which % 4];
}

static bool grab(jg_figure *figure, jg_vec point) {
  jg_holdable shapes[2];
  bool inside[2];
  bool holds[4];
  for (int i = 0; i < 2; i++) {
    shapes[i] = holdable(box_of(figure, i));
    inside[i] =
        jg_boxes_overlap(box_of(figure, i), (jg_box){point.x, point.y, point.x, point.y}, holds);
  }
  return jg_take_hold(figure, point, shapes, inside);
}

static void drag(jg_figure *figure, jg_vec point) {
  const jg_grip *grip = figure->state;
  int first = grip->shape * PER_BOX;
  const double *p = &figure->params[first];
  jg_vec to = jg_keep_inside(ARENA, vec_add(point, grip->offset), 0);
  if (grip->part == JG_KNOB) {
    jg_steer(figure, first + WIDTH, to.x - p[X]);
    jg_steer(figure, first + HEIGHT, to.y - p[Y]);
  } else if (grip->part == JG_BODY) {
    jg_steer(figure, first + X, clamp(to.x - p[WIDTH] / 2, ARENA.xmin, ARENA.xmax - p[WIDTH]));
    jg_steer(figure, first + Y, clamp(to.y - p[HEIGHT] / 2, ARENA.ymin, ARENA.ymax - p[HEIGHT]));
  }
}

// Turns a point from the frame in which `axis` is x into the figure's.
static jg_vec on_axis(int axis, double along, double across) {
  return axis == 0 ? vec(along, across) : vec(across, along);
}

static jg_shadow shadow_on(int axis, jg_box box) {
  return axis == 0 ? (jg_shadow){box.xmin, box.xmax} : (jg_shadow){box.ymin, box.ymax};
}

// One axis: its two inequalities, both shadows, and the strip between them if there is one.
static void draw_axis(jg_drawing *drawing, int axis, const jg_box boxes[2], const bool holds[2]) {
  static const char *const TESTS[][2] = {{"leftNo", "leftYes"},
                                         {"rightNo", "rightYes"},
                                         {"bottomNo", "bottomYes"},
                                         {"topNo", "topYes"}};
  double end = shadow_on(axis, ARENA).max;
  jg_draw_arrow(drawing, NULL, JG_FAINT, vec(AXIS, AXIS), on_axis(axis, end, AXIS));
  jg_draw_label(drawing, axis ? "y" : "x", NULL, JG_FAINT, on_axis(axis, end - 0.1, AXIS + 0.25));
  for (int i = 0; i < 2; i++) {
    jg_shadow shadow = shadow_on(axis, boxes[i]);
    double base = shadow_on(!axis, boxes[i]).min;
    double lane = AXIS + (i ? -0.07 : 0.07);
    for (int k = 0; k < 2; k++) {
      double edge = k ? shadow.max : shadow.min;
      jg_draw_line(drawing, jg_roles[i], JG_FAINT | JG_DASHED, on_axis(axis, edge, base),
                   on_axis(axis, edge, lane));
    }
    jg_draw_bar(drawing, jg_roles[i], 0, on_axis(axis, shadow.min, lane),
                on_axis(axis, shadow.max, lane), 0.07);
    jg_draw_label(drawing, TESTS[2 * axis + i][holds[i]], holds[i] ? "yes" : "no",
                  (axis ? JG_RIGHT : JG_LEFT) | (holds[i] ? 0 : JG_BOLD),
                  vec(axis ? 7.8 : 0.2, 5.3 - 0.45 * i));
    if (holds[i]) continue;
    jg_draw_between(drawing, JG_MARK_BOXES, "no", JG_FILLED | JG_FAINT,
                    on_axis(axis, shadow_on(axis, boxes[!i]).max, AXIS),
                    on_axis(axis, shadow.min, shadow_on(!axis, ARENA).max));
  }
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  jg_box boxes[2] = {box_of(figure, 0), box_of(figure, 1)};
  bool holds[4];
  bool overlap = jg_boxes_overlap(boxes[0], boxes[1], holds);
  for (int axis = 0; axis < 2; axis++) draw_axis(drawing, axis, boxes, &holds[2 * axis]);
  for (int i = 0; i < 2; i++) {
    jg_draw_between(drawing, JG_MARK_BOXES, jg_roles[i], JG_FILLED,
                    vec(boxes[i].xmin, boxes[i].ymin), vec(boxes[i].xmax, boxes[i].ymax));
  }
  if (overlap) {
    jg_draw_between(drawing, JG_MARK_BOXES, "yes", JG_FILLED | JG_BOLD,
                    jg_keep_inside(boxes[0], vec(boxes[1].xmin, boxes[1].ymin), 0),
                    jg_keep_inside(boxes[0], vec(boxes[1].xmax, boxes[1].ymax), 0));
  }
  for (int i = 0; i < 2; i++) {
    // In different corners, so that boxes with one middle can both be read.
    jg_vec letter = i ? vec(boxes[i].xmax - 0.22, boxes[i].ymin + 0.22)
                      : vec(boxes[i].xmin + 0.22, boxes[i].ymax - 0.22);
    jg_draw_holdable(drawing, i, holdable(boxes[i]), letter);
  }
  jg_draw_verdict(drawing, overlap, vec(3.85, 5.08));
}

const jg_scene jg_aabb_scene = {
    .name = "aabb",
    .view = {0, 0, 8, 5.6},
    .still = true,
    .params = params,
    .presets = presets,
    .measures = measures,
    .state_size = sizeof(jg_grip),
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = jg_drop_hold,
    .draw = draw,
};
