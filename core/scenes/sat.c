// The separating axis test. One axis is drawn beside the polygons, and all of them in a list.
#include "base/elementary.h"
#include "figure/two_shapes.h"

#include <stddef.h>

enum { X, Y, ANGLE, SIDES, PER_POLYGON };
enum { MOST_SIDES = 6 };

static const jg_param params[] = {
    {"a-x", 1.75, 0.5, 5, "m", "self", JG_SECONDARY},
    {"a-y", 2.85, 0.5, 5, "m", "self", JG_SECONDARY},
    {"a-angle", 160, 0, 360, "°", "self", JG_SECONDARY},
    {"a-sides", 5, 3, MOST_SIDES, "", "self", JG_WHOLE},
    {"b-x", 3.6, 0.5, 5, "m", "other", JG_SECONDARY},
    {"b-y", 3.55, 0.5, 5, "m", "other", JG_SECONDARY},
    {"b-angle", 50, 0, 360, "°", "other", JG_SECONDARY},
    {"b-sides", 3, 3, MOST_SIDES, "", "other", JG_WHOLE},
    {0},
};

static const jg_measure measures[] = {
    {"axes", "", "axis", true},
    {"separating", "", "no", true},
    {"leastOverlap", "m", "depth", true},
    {"depth", "m", "depth"}, // the same, or minus the widest gap while they are apart
    {0},
};

typedef struct sat_state {
  jg_grip grip;
  double picked_row; // counted from 1; 0 follows the axis that decides
} sat_state;

static const double RADIUS = 1.05; // from a polygon's middle to its corners
static const jg_box ARENA = {0.1, 0.1, 5.5, 5.1};
static const jg_box LIST = {5.75, 0.1, 7.9, 5.05};

// Both polygons, and what each candidate axis says of them.
typedef struct survey {
  jg_vec corners[2][MOST_SIDES];
  jg_polygon polygons[2];
  jg_holdable shapes[2];
  int axes, separating;
  int decisive; // the widest gap, or else the least overlap
  double depth; // on that axis
} survey;

static void take_survey(const jg_figure *figure, survey *s) {
  *s = (survey){.depth = INFINITY};
  for (int i = 0; i < 2; i++) {
    const double *p = &figure->params[i * PER_POLYGON];
    for (int k = 0; k < p[SIDES]; k++) {
      jg_vec outward = jg_direction(2 * JG_PI * (p[ANGLE] / 360 + k / p[SIDES]));
      s->corners[i][k] = vec_move(vec(p[X], p[Y]), outward, RADIUS);
    }
    s->polygons[i] = (jg_polygon){s->corners[i], (int)p[SIDES]};
    s->shapes[i] = (jg_holdable){{p[X], p[Y]}, s->corners[i][0]};
    s->axes += (int)p[SIDES];
  }
  for (int i = 0; i < s->axes; i++) {
    jg_vec axis = jg_candidate_axis(s->polygons[0], s->polygons[1], i);
    jg_overlap push = jg_compare_shadows(jg_cast_shadow(s->polygons[0], axis),
                                         jg_cast_shadow(s->polygons[1], axis), axis);
    s->separating += !push.found;
    if (push.depth > s->depth - 1e-9) continue; // parallel edges tie, and must not flicker
    s->depth = push.depth;
    s->decisive = i;
  }
}

static double measure(const jg_figure *figure, int which) {
  survey s;
  take_survey(figure, &s);
  return (double[]){s.axes, s.separating, greater(s.depth, 0), s.depth}[which];
}

static double row_height(const survey *s) { return (LIST.ymax - LIST.ymin) / s->axes; }

// ---- Handling ----

static bool grab(jg_figure *figure, jg_vec point) {
  sat_state *state = figure->state;
  survey s;
  take_survey(figure, &s);
  bool inside[2];
  for (int i = 0; i < 2; i++) {
    inside[i] = jg_collide_polygon_circle(s.polygons[i], (jg_circle){point.x, point.y, 0}).found;
  }
  if (jg_take_hold(figure, point, s.shapes, inside)) {
    state->picked_row = 0;
    return true;
  }
  double row = floor((LIST.ymax - point.y) / row_height(&s)) + 1;
  if (point.x < LIST.xmin || point.x > LIST.xmax || row < 1 || row > s.axes) return false;
  state->picked_row = row;
  return true;
}

// Each round turns by the sine of the angle that is left, which soon leaves none.
static double degrees_towards(jg_vec target) {
  jg_vec unit = vec_unit(target);
  double angle = unit.y < 0 ? 1.5 * JG_PI : 0.5 * JG_PI;
  for (int i = 0; i < 5; i++) angle += vec_cross(jg_direction(angle), unit);
  return angle * 180 / JG_PI;
}

static void drag(jg_figure *figure, jg_vec point) {
  const jg_grip *grip = figure->state;
  int first = grip->shape * PER_POLYGON;
  jg_vec to = vec_add(point, grip->offset);
  if (grip->part == JG_KNOB) {
    jg_vec middle = vec(figure->params[first + X], figure->params[first + Y]);
    jg_steer(figure, first + ANGLE, degrees_towards(vec_sub(to, middle)));
  } else if (grip->part == JG_BODY) {
    to = jg_keep_inside(ARENA, to, RADIUS);
    jg_steer(figure, first + X, to.x);
    jg_steer(figure, first + Y, to.y);
  }
}

// ---- Drawing ----

// Where shadows are laid: the value t is drawn at origin + t along.
typedef struct ruler {
  jg_vec origin, along;
} ruler;

static jg_vec mark_on(ruler r, double t) { return vec_move(r.origin, r.along, t); }

// The two shadows side by side. Across them goes the gap, or with `push` how far B's must slide.
static void draw_shadows(jg_drawing *drawing, const survey *s, jg_vec axis, ruler r, bool push) {
  const double half_width = 0.055;
  jg_shadow shadows[2];
  for (int i = 0; i < 2; i++) {
    shadows[i] = jg_cast_shadow(s->polygons[i], axis);
    ruler lane = {vec_move(r.origin, vec_right(vec_unit(r.along)), i ? half_width : -half_width),
                  r.along};
    jg_draw_bar(drawing, jg_roles[i], 0, mark_on(lane, shadows[i].min),
                mark_on(lane, shadows[i].max), half_width);
  }
  jg_overlap overlap = jg_compare_shadows(shadows[0], shadows[1], axis);
  if (overlap.found && !push) return;
  bool forwards = vec_dot(overlap.normal, axis) > 0;
  jg_draw_bar(drawing, overlap.found ? "depth" : "no", overlap.found ? JG_FILLED : 0,
              mark_on(r, shadows[!forwards].max), mark_on(r, shadows[forwards].min),
              2.6 * half_width);
}

static void draw_list(jg_drawing *drawing, const survey *s, int shown) {
  double height = row_height(s);
  jg_vec between = vec_scale(vec_add(s->shapes[0].middle, s->shapes[1].middle), 0.5);
  double span = vec_length(vec_sub(s->shapes[0].middle, s->shapes[1].middle)) + 2 * RADIUS;
  double scale = 1.45 / greater(span, 4);
  jg_draw_between(drawing, JG_MARK_WALLS, NULL, 0, vec(-99, -99), vec(LIST.xmin - 0.1, 99));
  jg_draw_between(drawing, JG_MARK_BOXES, NULL, JG_HIDDEN, vec(LIST.xmin, LIST.ymin),
                  vec(LIST.xmax, LIST.ymax));
  jg_draw_label(drawing, "candidates", "axis", JG_BOLD, vec((LIST.xmin + LIST.xmax) / 2, 5.3));
  for (int i = 0; i < s->axes; i++) {
    jg_vec axis = jg_candidate_axis(s->polygons[0], s->polygons[1], i);
    jg_vec dial = vec(LIST.xmin + 0.3, LIST.ymax - (i + 0.5) * height);
    if (i == shown) {
      jg_draw_bar(drawing, "axis", JG_FILLED | JG_FAINT, vec(LIST.xmin, dial.y),
                  vec(LIST.xmax, dial.y), height / 2);
    }
    jg_draw_arrow(drawing, "axis", 0, vec_move(dial, axis, -0.18), vec_move(dial, axis, 0.18));
    draw_shadows(drawing, s, axis,
                 (ruler){{dial.x + 1.05 - scale * vec_dot(between, axis), dial.y}, {scale, 0}},
                 i == shown);
    jg_draw_handle(drawing, "axis", JG_HIDDEN, dial);
  }
}

// The axis itself, clear of both polygons on the roomier side, with rays that cast the shadows.
static void draw_axis(jg_drawing *drawing, const survey *s, jg_vec axis) {
  jg_vec across = vec_right(axis);
  jg_vec centre = vec((ARENA.xmin + ARENA.xmax) / 2, (ARENA.ymin + ARENA.ymax) / 2);
  jg_shadow a = jg_cast_shadow(s->polygons[0], across);
  jg_shadow b = jg_cast_shadow(s->polygons[1], across);
  double middle = vec_dot(centre, across);
  double before = lesser(a.min, b.min) - 0.45 - middle;
  double beyond = greater(a.max, b.max) + 0.45 - middle;
  double offset = clamp(beyond < -before ? beyond : before, -2.2, 2.2);
  ruler r = {vec_scale(across, middle + offset), axis};

  jg_shadow both = {INFINITY, -INFINITY};
  jg_shadow inner = {-INFINITY, INFINITY};
  for (int i = 0; i < 2; i++) {
    jg_shadow shadow = jg_cast_shadow(s->polygons[i], axis);
    both = (jg_shadow){lesser(both.min, shadow.min), greater(both.max, shadow.max)};
    inner = (jg_shadow){greater(inner.min, shadow.min), lesser(inner.max, shadow.max)};
    for (int k = 0; k < s->polygons[i].count; k++) {
      double t = vec_dot(s->corners[i][k], axis);
      if (t != shadow.min && t != shadow.max) continue;
      jg_draw_line(drawing, jg_roles[i], JG_FAINT | JG_DASHED, s->corners[i][k], mark_on(r, t));
    }
  }
  jg_draw_arrow(drawing, "axis", 0, mark_on(r, both.min - 0.2), mark_on(r, both.max + 0.4));
  draw_shadows(drawing, s, axis, r, true);
  if (inner.min < inner.max) return;
  // Light passes between the polygons.
  jg_vec gap = mark_on(r, (inner.min + inner.max) / 2);
  jg_draw_bar(drawing, "no", JG_FILLED | JG_FAINT, vec_move(gap, across, -9),
              vec_move(gap, across, 9), (inner.min - inner.max) / 2);
}

static void draw_polygon(jg_drawing *drawing, jg_polygon polygon, const char *quantity, int style,
                         jg_vec shift) {
  jg_mark_begin(drawing, JG_MARK_POLYGON, quantity, style);
  for (int k = 0; k < polygon.count; k++)
    jg_put_point(drawing, vec_add(polygon.vertices[k], shift));
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const sat_state *state = figure->state;
  survey s;
  take_survey(figure, &s);
  bool picked = state->picked_row >= 1 && state->picked_row <= s.axes;
  int shown = picked ? (int)state->picked_row - 1 : s.decisive;
  draw_axis(drawing, &s, jg_candidate_axis(s.polygons[0], s.polygons[1], shown));
  for (int i = 0; i < 2; i++)
    draw_polygon(drawing, s.polygons[i], jg_roles[i], JG_FILLED, vec(0, 0));

  int owner = shown >= s.polygons[0].count; // of the edge that the axis is normal to
  int edge = shown - owner * s.polygons[0].count;
  jg_draw_line(drawing, "axis", JG_BOLD, s.corners[owner][edge],
               s.corners[owner][(edge + 1) % s.polygons[owner].count]);

  jg_overlap overlap = jg_collide_polygons(s.polygons[0], s.polygons[1]);
  if (overlap.found) {
    jg_vec push = vec_scale(overlap.normal, overlap.depth);
    draw_polygon(drawing, s.polygons[1], "other", JG_DASHED | JG_FAINT, push);
    jg_draw_arrow(drawing, "depth", JG_BOLD, s.shapes[1].middle, vec_add(s.shapes[1].middle, push));
  }
  for (int i = 0; i < 2; i++) {
    jg_holdable shape = s.shapes[i];
    jg_draw_holdable(drawing, i, shape,
                     vec_move(shape.middle, vec_sub(shape.knob, shape.middle), 0.5));
  }
  draw_list(drawing, &s, shown);
  jg_draw_verdict(drawing, overlap.found, vec(2.8, 5.3));
}

const jg_scene jg_sat_scene = {
    .name = "sat",
    .view = {0, 0, 8, 5.6},
    .still = true,
    .params = params,
    .measures = measures,
    .state_size = sizeof(sat_state),
    .measure = measure,
    .grab = grab,
    .drag = drag,
    .release = jg_drop_hold,
    .draw = draw,
};
