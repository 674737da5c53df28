// Running a world and handling it, by way of its scene if it has one.
#include "figure/scene.h"

#include <stddef.h>

// ---- Time ----

// In ticks. Without it, rounding would give frames of exactly one tick now 0 ticks, now 2.
static const double SLACK = 1e-9;

int jg_ticks_due(double *banked, double elapsed, double dt) {
  double most = greater(JG_MAX_CATCH_UP, dt); // a longer backlog is dropped
  *banked += lesser(elapsed, most);
  double ticks = floor(*banked / dt + SLACK);
  *banked = greater(*banked - ticks * dt, 0);
  return (int)lesser(ticks, most / dt + SLACK);
}

void jg_tick_panels(jg_world *world) {
  for (int i = 0; i < world->panel_count; i++) jg_tick(&world->panels[i]);
}

static void run_ticks(jg_world *world, int ticks) {
  void (*tick)(jg_world *) =
      world->scene && world->scene->tick ? world->scene->tick : jg_tick_panels;
  for (int i = 0; i < ticks; i++) {
    world->time += world->panels[0].options.dt;
    tick(world);
  }
}

jg_status jg_world_step(jg_world *world, int ticks, jg_error *error) {
  JG_BEGIN(error);
  if (jg_check_given(error, "world", world) &&
      jg_check_limit(error, "ticks in one call", ticks, JG_MAX_TICKS) &&
      jg_check_whole(error, "ticks", ticks, 0, JG_MAX_TICKS)) {
    run_ticks(world, ticks);
  }
  return error->status;
}

jg_status jg_world_advance(jg_world *world, double seconds, int *ticks, jg_error *error) {
  JG_BEGIN(error);
  int due = 0;
  if (jg_check_given(error, "world", world) && jg_check_amount(error, "seconds", seconds)) {
    due = jg_ticks_due(&world->banked, seconds, world->panels[0].options.dt);
    run_ticks(world, due);
  }
  if (ticks) *ticks = due;
  return error->status;
}

// ---- The pointer ----

// Panels drift apart, so one with nothing under the pointer takes hold of what its neighbour did.
static void grab_likewise(jg_panel *panel, const jg_panel *leader, jg_vec point) {
  if (panel->hand.count > 0 || panel->particle_count != leader->particle_count) return;
  int held = leader->hand.held[0];
  jg_vec apart = vec_sub(jg_position(panel, held), jg_position(leader, held));
  if (jg_grab(panel, vec_add(point, apart))) jg_drag(panel, point);
}

bool jg_grab_panels(jg_world *world, jg_vec point) {
  const jg_panel *leader = NULL;
  for (int i = 0; i < world->panel_count; i++) {
    if (jg_grab(&world->panels[i], point)) leader = &world->panels[i];
  }
  for (int i = 0; leader && i < world->panel_count; i++) {
    grab_likewise(&world->panels[i], leader, point);
  }
  return leader != NULL;
}

void jg_drag_panels(jg_world *world, jg_vec point) {
  for (int i = 0; i < world->panel_count; i++) jg_drag(&world->panels[i], point);
}

static bool check_point(jg_error *error, const jg_world *world, double x, double y) {
  return jg_check_given(error, "world", world) && jg_check_signed(error, "x", x) &&
         jg_check_signed(error, "y", y);
}

jg_status jg_world_grab(jg_world *world, double x, double y, bool *caught, jg_error *error) {
  JG_BEGIN(error);
  bool holding = false;
  if (check_point(error, world, x, y)) {
    jg_world_release(world);
    const jg_scene *scene = world->scene;
    holding = (scene && scene->grab ? scene->grab : jg_grab_panels)(world, vec(x, y));
  }
  if (caught) *caught = holding;
  return error->status;
}

jg_status jg_world_drag(jg_world *world, double x, double y, jg_error *error) {
  JG_BEGIN(error);
  if (check_point(error, world, x, y)) {
    const jg_scene *scene = world->scene;
    (scene && scene->drag ? scene->drag : jg_drag_panels)(world, vec(x, y));
  }
  return error->status;
}

void jg_world_release(jg_world *world) {
  if (!world) return;
  if (world->scene && world->scene->release) world->scene->release(world);
  for (int i = 0; i < world->panel_count; i++) jg_let_go(&world->panels[i]);
}
