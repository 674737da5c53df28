// Leaves each scene, or each one that is named, running for an hour of simulated time.
// Everything must stay finite. Every panel but one under Euler's method must also stay bounded.
#include "figure/scene.h"
#include "world/world.h"

#include <stdio.h>

enum { SECONDS = 3600, SETTLING_SECONDS = 60 };

// In widths or heights of the view, from its middle: half is its edge.
static const double FARTHEST = 1.5;

// A later speed may be this many times the fastest of the first minute, or of 1 m/s.
static const double SPEED_GROWTH = 3;

typedef struct extremes {
  double distance, speed;
} extremes;

static bool is_unstable(const jg_simulation *simulation) {
  return simulation->options.solver == JG_EULER;
}

static const char *check_panel(const jg_simulation *simulation, jg_box view, extremes *seen) {
  if (simulation->diverged && !is_unstable(simulation)) return "a stable solver diverged";
  for (int i = 0; i < simulation->particles.count; i++) {
    jg_vec at = position_of(&simulation->particles, i);
    double speed = vec_length(velocity_of(&simulation->particles, i));
    if (!isfinite(at.x + at.y + speed)) return "a particle is not finite";
    if (is_unstable(simulation)) continue;
    double across = fabs((at.x - view.xmin) / (view.xmax - view.xmin) - 0.5);
    double up = fabs((at.y - view.ymin) / (view.ymax - view.ymin) - 0.5);
    seen->distance = greater(seen->distance, greater(across, up));
    seen->speed = greater(seen->speed, speed);
  }
  return seen->distance > FARTHEST ? "a particle is far out of view" : NULL;
}

// Says what is wrong, or gives NULL.
static const char *check_world(const jg_world *world, jg_drawing *drawing, extremes *seen) {
  if (jg_world_draw(world, 1, drawing) != JG_OK) return drawing->error.message;
  for (int i = 0; i < drawing->number_count; i++) {
    if (!isfinite(drawing->numbers[i])) return "the drawing is not finite";
  }
  for (int i = 0;
       jg_figure_of(world)->scene->measures && jg_figure_of(world)->scene->measures[i].name; i++) {
    if (!isfinite(jg_figure_of(world)->scene->measure(jg_figure_of(world), i)))
      return "a measure is not finite";
  }
  const char *fault = NULL;
  for (int p = 0; p < world->part_count && !fault; p++) {
    fault = check_panel(jg_part(world, p), drawing->view, seen);
  }
  return fault;
}

static bool soak(const char *name) {
  jg_world *world = NULL;
  jg_error error;
  if (jg_scene_create(name, NULL, 0, &world, &error) != JG_OK) {
    (void)puts(error.message);
    return false;
  }
  jg_drawing drawing = {0};
  extremes early = {0};
  extremes late = {0};
  const char *fault = NULL;
  double elapsed = 0;
  while (elapsed < SECONDS && !fault) {
    double dt = jg_part(world, 0)->options.dt;
    int ticks = (int)ceil(0.5 / dt);
    jg_world_step(world, ticks, NULL);
    elapsed += ticks * dt;
    fault = check_world(world, &drawing, elapsed <= SETTLING_SECONDS ? &early : &late);
    if (late.speed > SPEED_GROWTH * greater(early.speed, 1)) fault = "it keeps gaining speed";
  }
  (void)printf("%-12s %4.0f s; fastest %6.3f m/s in the first minute, %6.3f later: %s\n", name,
               elapsed, early.speed, late.speed, fault ? fault : "ok");
  (void)fflush(stdout);
  jg_drawing_free(&drawing);
  jg_world_free(world);
  return !fault;
}

int main(int count, char **words) {
  int failures = 0;
  for (int i = 1; i < count; i++) failures += !soak(words[i]);
  for (int i = 0; count == 1 && jg_scene_name(i); i++) failures += !soak(jg_scene_name(i));
  return failures > 0;
}
