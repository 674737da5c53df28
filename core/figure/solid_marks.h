// The marks of solids and joints, which only a plain world can hold, and what they share with those
// of world_marks.c.
#ifndef JG_SOLID_MARKS_H
#define JG_SOLID_MARKS_H

#include "figure/marks.h"

enum { JG_MOST_HANDLES = 24 }; // the keyboard visits no more loose particles, or solids, than this

// Starts the mark of a body, an obstacle or a joint.
void jg_begin_thing(jg_drawing *drawing, jg_mark_kind kind, const char *quantity, int style,
                    uint32_t generation);

void jg_draw_solids(jg_drawing *drawing, const jg_world *world);

// Joints, anchors, and the line from a solid to the pointer. They lie over everything.
void jg_draw_fittings(jg_drawing *drawing, const jg_world *world);

#endif
