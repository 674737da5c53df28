// A box of equal, perfectly elastic discs, which the `gas` and `grid` figures share.
#ifndef JG_CROWD_H
#define JG_CROWD_H

#include "figure/scene.h"

// Spreads `count` discs over the box so that they cover the share `cover` of it, at most 0.3.
// All move at `speed`, each in a direction of its own.
// Adds a panel for them, which takes `substeps` in a tick.
void jg_add_crowd(jg_figure *figure, int substeps, jg_box box, int count, double cover,
                  double speed, jg_error *error);

#endif
