// Running a world and handling it, by way of its director if it has one.
#include "base/accumulator.h"
#include "world/liquid_calls.h"
#include "world/solid_calls.h"
#include "world/strains.h"

// ---- Time ----

static double tick_length(const jg_world *world) {
  return jg_leading_simulation(world)->options.dt;
}

// Returns how many ran, which is fewer if a force function failed.
static int run_ticks(jg_world *world, int ticks, jg_error *error) {
  for (int k = 0; k < world->part_count && !world->simulation.hits.of_panel; k++) {
    jg_hits *hits = &jg_part(world, k)->hits;
    hits->count = 0;
    hits->of_panel = world->director;
    if (JG_WITH_STRAINS) jg_part(world, k)->bodies.run++;
  }
  int done = 0;
  for (; done < ticks && !jg_failed(error); done++) {
    world->simulation.forces.time = world->time;
    world->time += tick_length(world);
    jg_run_tick(world, error);
    if (JG_WITH_STRAINS && jg_strains) jg_strains->tear(&world->simulation);
  }
  return done;
}

jg_status jg_world_step(jg_world *world, int ticks, jg_error *error) {
  JG_BEGIN(error);
  if (jg_check_world(error, world) &&
      jg_check_limit(error, "ticks in one call", ticks, JG_MAX_TICKS) &&
      jg_check_whole(error, "ticks", ticks, 0, JG_MAX_TICKS)) {
    run_ticks(world, ticks, error);
  }
  return error->status;
}

jg_status jg_world_advance(jg_world *world, double seconds, int *ticks, jg_error *error) {
  JG_BEGIN(error);
  int done = 0;
  if (jg_check_world(error, world) && jg_check_amount(error, "seconds", seconds)) {
    done = run_ticks(world, jg_ticks_due(&world->banked, seconds, tick_length(world)), error);
  }
  if (ticks) *ticks = done;
  return error->status;
}

// ---- The pointer ----

static bool check_point(jg_error *error, const jg_world *world, double x, double y) {
  return jg_check_world(error, world) && jg_check_signed(error, "x", x) &&
         jg_check_signed(error, "y", y);
}

static bool grab(jg_simulation *simulation, jg_vec point) {
  if (simulation->diverged) return false;
  bool caught = jg_grab(&simulation->pointer, &simulation->particles, &simulation->springs,
                        &simulation->bodies, point, simulation->tuning.grab_radius,
                        simulation->options.gravity);
  caught |= runs_solids(simulation) && simulation->solid_calls->grab(simulation, point);
  return caught || (runs_liquids(simulation) && simulation->liquid_calls->grab(simulation, point));
}

jg_status jg_world_grab(jg_world *world, double x, double y, bool *caught, jg_error *error) {
  JG_BEGIN(error);
  bool holding = false;
  if (check_point(error, world, x, y)) {
    jg_world_release(world);
    holding = world->director ? world->director->grab(world, vec(x, y))
                              : grab(&world->simulation, vec(x, y));
  }
  if (caught) *caught = holding;
  return error->status;
}

jg_status jg_world_drag(jg_world *world, double x, double y, jg_error *error) {
  JG_BEGIN(error);
  if (!check_point(error, world, x, y)) return error->status;
  if (world->director) {
    world->director->drag(world, vec(x, y));
  } else {
    world->simulation.pointer.target = vec(x, y);
    if (runs_liquids(&world->simulation)) world->simulation.liquids.stirring.target = vec(x, y);
  }
  return JG_OK;
}
