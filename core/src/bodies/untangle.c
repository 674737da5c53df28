// A jelly folded over itself can have every cell the right size and still be knotted, and no
// local rule will undo a knot. So one that stays tangled is eased towards its rest shape.
// This is a repair, not a force: it never touches a jelly that is merely squashed.
#include "bodies/cells.h"

// Ticks to wait, since a hard landing may fold a cell for a moment.
enum { AREA_PATIENCE = 3, FEM_PATIENCE = 30, LONGEST_COUNT = 1000 };

static const double EASING_PER_TICK = 0.02; // added to the share of the way that a tick goes
static const double MOST_EASING = 0.5;

static jg_vec outline_edge(const jg_particles *particles, const jg_mesh *mesh, int k) {
  return vec_sub(position_of(particles, jg_outline_node(mesh, k + 1)),
                 position_of(particles, jg_outline_node(mesh, k)));
}

// How many times someone walking round the outline turns round: once, unless it has a loop.
static int turning_number(const jg_particles *particles, const jg_mesh *mesh) {
  int turns = 0;
  jg_vec before = outline_edge(particles, mesh, -1);
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    jg_vec after = outline_edge(particles, mesh, k);
    if (before.y < 0 && after.y >= 0 && vec_cross(before, after) > 0) turns++;
    if (before.y >= 0 && after.y < 0 && vec_cross(before, after) < 0) turns--;
    before = after;
  }
  return turns;
}

// Towards the rest shape that fits best, and towards moving as one piece.
static void ease(jg_particles *particles, const jg_mesh *mesh, double share) {
  jg_mesh_measures is = jg_measure_mesh(particles, mesh);
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    if (is_pinned(particles, i)) continue;
    jg_vec goal = vec_add(is.centre, vec_rotate(jg_rest_position(mesh, i), is.turn));
    field_move(particles->position, i, vec_sub(goal, position_of(particles, i)), share);
    field_move(particles->velocity, i, vec_sub(is.velocity, velocity_of(particles, i)), 2 * share);
  }
  if (!mesh->tethered) jg_set_spin(particles, mesh, (1 - share) * is.angular_momentum);
}

void jg_untangle_bodies(jg_bodies *bodies, jg_particles *particles) {
  for (int m = 0; m < bodies->count; m++) {
    jg_mesh *mesh = &bodies->meshes[m];
    if (mesh->cell_batch_count == 0) continue;
    bool tangled =
        jg_has_folded_cell(bodies, particles, mesh) || turning_number(particles, mesh) != 1;
    mesh->ticks_tangled = tangled ? (int)lesser(mesh->ticks_tangled + 1, LONGEST_COUNT) : 0;
    int patience = mesh->jelly.model == JG_MODEL_AREA ? AREA_PATIENCE : FEM_PATIENCE;
    if (mesh->ticks_tangled <= patience) continue;
    ease(particles, mesh, lesser((mesh->ticks_tangled - patience) * EASING_PER_TICK, MOST_EASING));
  }
}
