// A figure is a scene that is running: its panels, its parameters and its own state.
#ifndef JG_FIGURE_H
#define JG_FIGURE_H

#include "base/error.h"
#include "figure/panel.h"
#include "world/insides.h"

enum { JG_MAX_PANELS = 5, JG_MAX_PARAMS = 16 };

typedef struct jg_figure {
  const struct jg_scene *scene;
  jg_world *panels[JG_MAX_PANELS]; // the first one's `dt` is the figure's tick
  int panel_count;
  double time;
  double params[JG_MAX_PARAMS]; // in the order of the scene's table; an option is its index
  void *state;                  // the scene's own: `state_size` bytes with no pointers in them
  void
      *scratch; // that `build` may allocate. It is copied and freed with the figure, but not hashed
  size_t scratch_size;
} jg_figure;

// The figure behind a world that jg_scene_create made; NULL for a plain world.
jg_figure *jg_figure_of(const jg_world *world);

// Gives NULL if it fails, or if `error` has failed already.
jg_world *jg_add_panel(jg_figure *figure, const jg_world_def *def, jg_error *error);

// What a figure does when its scene does not step in.
void jg_tick_panels(jg_figure *figure);
bool jg_grab_panels(jg_figure *figure, jg_vec point);
void jg_drag_panels(jg_figure *figure, jg_vec point);

#endif
