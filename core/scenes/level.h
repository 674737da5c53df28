// The platformer's level: what stands where, and how it is drawn.
#ifndef JG_LEVEL_H
#define JG_LEVEL_H

#include "figure/marks.h"

enum { JG_STARS = 3, JG_CHECKPOINTS = 3 };

typedef struct jg_level {
  jg_box walls;
  double abyss;                       // a jelly below this has fallen
  jg_vec checkpoints[JG_CHECKPOINTS]; // on the ground, from left to right; the first is the start
  jg_vec stars[JG_STARS];
  jg_vec gap;  // where its roof comes lowest
  jg_vec goal; // the foot of the flag
} jg_level;

extern const jg_level jg_the_level;

void jg_build_level(jg_world *panel, jg_error *error);

// `taken` has a bit for each star. The flag is raised from 0 to 1.
void jg_draw_level(jg_drawing *drawing, const jg_world *panel, int taken, double raised,
                   double time);

void jg_draw_star(jg_drawing *drawing, bool solid, jg_vec at, double radius, double turn);

#endif
