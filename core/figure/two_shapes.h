// What the figures of two draggable shapes share. Such a scene's state starts with a jg_grip, and
// the shapes live in its parameters, so that a link brings them back.
#ifndef JG_TWO_SHAPES_H
#define JG_TWO_SHAPES_H

#include "figure/scene.h"

typedef enum jg_part { JG_NOTHING, JG_BODY, JG_KNOB } jg_part;

typedef struct jg_grip {
  jg_vec offset; // from the pointer to the held shape's middle, or to its knob
  int shape;     // 0 or 1
  jg_part part;
} jg_grip;

// A shape is moved by its body, and resized or turned by its knob.
typedef struct jg_holdable {
  jg_vec middle, knob;
} jg_holdable;

// The quantity of each shape: "self" and "other".
extern const char *const jg_roles[2];

// Takes the nearest knob within reach, or the nearer body if `inside` says the point is on it.
bool jg_take_hold(jg_figure *figure, jg_vec point, const jg_holdable shapes[2],
                  const bool inside[2]);
void jg_drop_hold(jg_figure *figure);

// Sets a parameter to the nearest hundredth within its range.
void jg_steer(jg_figure *figure, int param, double value);

// The point of `box` nearest to `point` that is at least `margin` from its sides.
jg_vec jg_keep_inside(jg_box box, jg_vec point, double margin);

// A shape's handles, and its letter at `letter`.
void jg_draw_holdable(jg_drawing *drawing, int shape, jg_holdable holdable, jg_vec letter);

// A rectangle that reaches `half_width` to each side of a segment: solid, or with JG_FILLED a wash.
void jg_draw_bar(jg_drawing *drawing, const char *quantity, int style, jg_vec from, jg_vec to,
                 double half_width);

// "overlap" or "apart".
void jg_draw_verdict(jg_drawing *drawing, bool overlap, jg_vec at);

#endif
