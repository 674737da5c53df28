#include "crowd.h"

#include "base/elementary.h"

void jg_add_crowd(jg_figure *figure, int substeps, jg_box box, int count, double cover,
                  double speed, jg_error *error) {
  jg_world_def def = jg_default_world();
  def.gravity = def.friction = 0;
  def.restitution = 1;
  def.substeps = substeps;
  def.has_bounds = true;
  def.bounds = box;
  jg_world *panel = jg_add_panel(figure, &def, error);
  if (panel) jg_expect_discs(panel, count, error);

  // Each disc lies somewhere in a plot of its own, so that none start overlapping.
  jg_vec size = vec(box.xmax - box.xmin, box.ymax - box.ymin);
  double radius = sqrt(cover * size.x * size.y / (JG_PI * count));
  int columns = (int)ceil(sqrt(count * size.x / size.y));
  int rows = (count + columns - 1) / columns;
  jg_vec plot = vec(size.x / columns, size.y / rows);
  uint64_t seed = 1;
  for (int i = 0; i < count && !jg_failed(error); i++) {
    int place = i * columns * rows / count;
    int row = place / columns;
    jg_particle_def disc = {.mass = 1, .radius = radius};
    disc.x =
        box.xmin + place % columns * plot.x + radius + jg_random(&seed) * (plot.x - 2 * radius);
    disc.y = box.ymin + row * plot.y + radius + jg_random(&seed) * (plot.y - 2 * radius);
    jg_vec heading = jg_direction(2 * JG_PI * jg_random(&seed));
    disc.vx = speed * heading.x;
    disc.vy = speed * heading.y;
    jg_world_add_particle(panel, &disc, NULL, error);
  }
}
