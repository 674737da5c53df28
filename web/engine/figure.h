// What figure.c shares with plain_figure.c.
#ifndef JG_ENGINE_FIGURE_H
#define JG_ENGINE_FIGURE_H

#include "host.h"

#include "figure/marks.h"

// Takes the arguments of drawWorld in figure.js, and gives its results.
void jg_give_drawing(const jg_world *world, jg_drawer *draw);

#endif
