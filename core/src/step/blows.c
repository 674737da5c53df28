// A blow that carries a particle far into a cell in one substep crushes the cell before it can push
// back. So while something fast might hit a jelly, a simulation takes shorter substeps.
#include "step/simulation.h"

static const double DEEPEST_STEP = 0.2; // of the smallest cell
enum { MOST_FOR_BLOWS = 40 };           // substeps

// The rate overshoots on the way up, and waits on the way down, so that it seldom changes.
static const double HEADROOM = 1.3;
enum { TICKS_TO_FALL = 15 };

static double top_speed(const jg_particles *particles) {
  wide most = wide_of(0);
  EACH_WIDE (i, particles->count) {
    wide_vec v = field_load(particles->velocity, i);
    most = wide_max(most, wide_dot(v, v));
  }
  return sqrt((double)wide_greatest(most));
}

static double wanted_rate(const jg_simulation *simulation) {
  const jg_bodies *bodies = &simulation->bodies;
  bool is_alone =
      bodies->count + simulation->obstacles.count + simulation->contacts.surface.disc_count < 2;
  if (is_alone && !simulation->options.has_bounds) return 0;
  double cell = INFINITY;
  for (int m = 0; m < bodies->count; m++) {
    if (is_jelly(&bodies->meshes[m])) cell = lesser(cell, jg_shortest_side(&bodies->meshes[m]));
  }
  if (cell == INFINITY) return 0;
  return lesser(top_speed(&simulation->particles) / (DEEPEST_STEP * cell),
                MOST_FOR_BLOWS / simulation->options.dt);
}

bool jg_foresee_blows(jg_simulation *simulation) {
  if (simulation->options.substeps != JG_AUTO) return false;
  jg_blows *blows = &simulation->blows;
  double wanted = wanted_rate(simulation);
  bool rises =
      wanted > blows->rate && (is_stale(simulation) || wanted * simulation->substeps.h > 1);
  blows->calm_ticks = blows->rate > 0 && wanted < blows->rate / 2 ? blows->calm_ticks + 1 : 0;
  if (!rises && blows->calm_ticks < TICKS_TO_FALL) return false;
  double rate = lesser(HEADROOM * wanted, MOST_FOR_BLOWS / simulation->options.dt);
  *blows = (jg_blows){wanted * simulation->options.dt > JG_FEWEST_SUBSTEPS ? rate : 0};
  return true;
}
