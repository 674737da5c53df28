// The panels of a figure, run and handled together.
#include "figure/figure.h"

#include "world/director.h"

jg_world *jg_add_panel(jg_figure *figure, const jg_world_def *def, jg_error *error) {
  jg_world **panel = &figure->panels[figure->panel_count];
  if (jg_failed(error) || jg_world_create(def, panel, error) != JG_OK) return NULL;
  jg_number_part(*panel, figure->panel_count++);
  return *panel;
}

void jg_tick_panels(jg_figure *figure) {
  for (int i = 0; i < figure->panel_count; i++) jg_tick_panel(figure->panels[i]);
}

static bool grab(jg_world *panel, jg_vec point) {
  bool caught = false;
  jg_world_grab(panel, point.x, point.y, &caught, NULL);
  return caught;
}

// Panels drift apart, so one with nothing under the pointer takes hold of what its neighbour did.
static void grab_likewise(jg_world *panel, const jg_world *leader, jg_vec point) {
  if (jg_view_pointer(panel).count > 0 || jg_view_pointer(leader).count == 0 ||
      jg_particle_count(panel) != jg_particle_count(leader))
    return;
  int held = jg_view_pointer(leader).held[0];
  jg_vec apart = vec_sub(jg_position(panel, held), jg_position(leader, held));
  if (grab(panel, vec_add(point, apart))) jg_world_drag(panel, point.x, point.y, NULL);
}

bool jg_grab_panels(jg_figure *figure, jg_vec point) {
  const jg_world *leader = NULL;
  for (int i = 0; i < figure->panel_count; i++) {
    if (grab(figure->panels[i], point)) leader = figure->panels[i];
  }
  for (int i = 0; leader && i < figure->panel_count; i++) {
    grab_likewise(figure->panels[i], leader, point);
  }
  return leader != NULL;
}

void jg_drag_panels(jg_figure *figure, jg_vec point) {
  for (int i = 0; i < figure->panel_count; i++) {
    jg_world_drag(figure->panels[i], point.x, point.y, NULL);
  }
}
