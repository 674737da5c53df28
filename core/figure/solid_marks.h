// The marks of solids, joints, clay and liquids, which only a plain world shows, and what they
// share with those of world_marks.c.
#ifndef JG_SOLID_MARKS_H
#define JG_SOLID_MARKS_H

#include "figure/marks.h"

enum { JG_MOST_HANDLES = 24 }; // the keyboard visits no more loose particles, or solids, than this

// Styles that follow those of marks.h.
enum {
  JG_PART = 1 << 13, // a solid has other parts
  JG_WELDED = 1 << 14,
  JG_SPRUNG = 1 << 15,
  JG_DRIVEN = 1 << 16,  // by a motor, which holds still unless it has one of the next two
  JG_FORWARD = 1 << 17, // anticlockwise, or towards the last end of the rail
  JG_BACKWARD = 1 << 18,
  JG_STOPS_FIRST = 1 << 19, // that end of the rail is a limit
  JG_STOPS_LAST = 1 << 20,
  JG_CLAY = 1 << 21, // a jelly yields
};

// Starts the mark of a body, an obstacle or a joint.
void jg_begin_thing(jg_drawing *drawing, jg_mark_kind kind, const char *quantity, int style,
                    uint32_t generation);

jg_drawer jg_draw_solids, jg_draw_joints, jg_draw_anchors;
jg_drawer jg_draw_grip;    // from a solid that is held to the pointer
jg_drawer jg_draw_shelves; // marks those of the obstacles just drawn that are one way
jg_drawer jg_draw_clay;    // marks those of the jellies just drawn that yield
jg_drawer jg_draw_liquids; // up to the edges of all that has been drawn

#endif
