#include "figure/two_shapes.h"

static const double REACH = 0.45; // a fingertip, when a view 8 m wide fills a phone

const char *const jg_roles[2] = {"self", "other"};

bool jg_take_hold(jg_figure *figure, jg_vec point, const jg_holdable shapes[2],
                  const bool inside[2]) {
  jg_grip *grip = figure->state;
  double nearest = INFINITY;
  for (int i = 0; i < 4; i++) {
    int shape = i / 2;
    bool knob = i % 2;
    jg_vec offset = vec_sub(knob ? shapes[shape].knob : shapes[shape].middle, point);
    double distance = vec_length(offset);
    if (distance > nearest || (distance > REACH && (knob || !inside[shape]))) continue;
    nearest = distance;
    *grip = (jg_grip){offset, shape, knob ? JG_KNOB : JG_BODY};
  }
  return grip->part != JG_NOTHING;
}

void jg_drop_hold(jg_figure *figure) { *(jg_grip *)figure->state = (jg_grip){.part = JG_NOTHING}; }

void jg_steer(jg_figure *figure, int param, double value) {
  const jg_param *range = &figure->scene->params[param];
  figure->params[param] = clamp(floor(100 * value + 0.5) / 100, range->min, range->max);
}

jg_vec jg_keep_inside(jg_box box, jg_vec point, double margin) {
  return vec(clamp(point.x, box.xmin + margin, box.xmax - margin),
             clamp(point.y, box.ymin + margin, box.ymax - margin));
}

void jg_draw_holdable(jg_drawing *drawing, int shape, jg_holdable holdable, jg_vec letter) {
  jg_draw_label(drawing, shape ? "shapeB" : "shapeA", jg_roles[shape], JG_BOLD, letter);
  jg_draw_handle(drawing, jg_roles[shape], JG_HIDDEN, holdable.middle);
  jg_draw_handle(drawing, jg_roles[shape], 0, holdable.knob);
}

void jg_draw_bar(jg_drawing *drawing, const char *quantity, int style, jg_vec from, jg_vec to,
                 double half_width) {
  jg_vec side = vec_scale(vec_right(vec_unit(vec_sub(to, from))), half_width);
  jg_mark_begin(drawing, style & JG_FILLED ? JG_MARK_POLYGON : JG_MARK_OBSTACLE, quantity, style);
  jg_put_point(drawing, vec_add(from, side));
  jg_put_point(drawing, vec_add(to, side));
  jg_put_point(drawing, vec_sub(to, side));
  jg_put_point(drawing, vec_sub(from, side));
}

void jg_draw_verdict(jg_drawing *drawing, bool overlap, jg_vec at) {
  jg_draw_label(drawing, overlap ? "overlap" : "apart", overlap ? "yes" : "no", JG_BOLD, at);
}
