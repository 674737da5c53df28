// A body as a whole: how it moves, and pushing it.
#include "base/elementary.h"
#include "world/things.h"

// From any fixed point.
static jg_vec place_at_rest(const jg_mesh *mesh, int node) {
  if (is_jelly(mesh)) return jg_rest_position(mesh, mesh->first + node);
  int row = node / mesh->columns;
  return vec_rotate(vec(node % mesh->columns, -row), mesh->direction);
}

// The angle that minimises Σ m |R was - now|² is that of Σ m (was · now, was × now).
jg_vec jg_best_turn(const jg_particles *particles, const jg_mesh *mesh) {
  jg_vec centre = jg_measure_motion(particles, mesh).centre;
  jg_vec sum = {0, 0};
  for (int k = 0; k < jg_node_count(mesh); k++) {
    jg_vec was = place_at_rest(mesh, k);
    jg_vec now = vec_sub(position_of(particles, mesh->first + k), centre);
    sum = vec_move(sum, vec(vec_dot(was, now), vec_cross(was, now)),
                   particles->mass[mesh->first + k]);
  }
  return vec_unit(sum);
}

// A body that has been crushed to a point cannot turn.
static double per_inertia(const jg_mesh_measures *motion, double angular_momentum) {
  return motion->inertia > 0 ? angular_momentum / motion->inertia : 0;
}

jg_status jg_world_get_body(const jg_world *world, jg_body body, jg_body_state *state,
                            jg_error *error) {
  JG_BEGIN(error);
  jg_found_body found = jg_find_body(world, body, error);
  if (!found.mesh || !jg_check_given(error, "state", state)) return error->status;
  const jg_mesh *mesh = found.mesh;
  jg_mesh_measures motion = jg_measure_motion(&found.simulation->particles, mesh);
  const int labels[] = {
      [JG_JELLY] = mesh->jelly.label, [JG_ROPE] = mesh->rope.label, [JG_CLOTH] = mesh->cloth.label};
  *state = (jg_body_state){.kind = mesh->kind,
                           .label = labels[mesh->kind],
                           .mass = motion.mass,
                           .centre = motion.centre,
                           .velocity = motion.velocity,
                           .angle = jg_angle_of(jg_best_turn(&found.simulation->particles, mesh)),
                           .spin = per_inertia(&motion, motion.angular_momentum)};
  for (int k = 0; k < mesh->shape.point_count; k++) state->rings += mesh->shape.points[k].ends_ring;
  return JG_OK;
}

// Δv = J / M + (L / I) × r, which deforms nothing.
jg_status jg_world_push(jg_world *world, jg_body body, double jx, double jy, double angular,
                        jg_error *error) {
  JG_BEGIN(error);
  jg_found_body found = jg_find_body(world, body, error);
  if (!found.mesh) return error->status;
  jg_particles *particles = &found.simulation->particles;
  jg_mesh_measures motion = jg_measure_motion(particles, found.mesh);
  jg_vec velocity = vec(jx / motion.mass, jy / motion.mass);
  double spin = per_inertia(&motion, angular);
  jg_check_signed(error, "jx", jx);
  jg_check_signed(error, "jy", jy);
  jg_check_signed(error, "angular", angular);
  jg_check_signed(error, "the speed that a push gives", vec_length(velocity));
  if (!jg_check_signed(error, "the spin that a push gives", spin)) return error->status;
  for (int i = found.mesh->first; i < found.mesh->first + body.count; i++) {
    jg_vec around = vec_right(vec_sub(motion.centre, position_of(particles, i)));
    if (is_pinned(particles, i) || found.simulation->diverged) continue;
    field_move(particles->velocity, i, vec_move(velocity, around, spin), 1);
  }
  return JG_OK;
}

// A sliver may have all its nodes outside its outline; then the nearest of those will do.
jg_status jg_world_nearest(const jg_world *world, jg_body body, double x, double y, int *index,
                           jg_error *error) {
  JG_BEGIN(error);
  jg_found_body found = jg_find_body(world, body, error);
  jg_check_signed(error, "x", x);
  jg_check_signed(error, "y", y);
  if (!jg_check_given(error, "index", index) || !found.mesh) return error->status;
  const jg_mesh *mesh = found.mesh;
  double least[2] = {INFINITY, INFINITY}; // of the nodes inside, and of those outside
  int nearest[2] = {-1, -1};
  for (int k = 0; k < body.count; k++) {
    bool outside = is_jelly(mesh) && mesh->nodes[k].outside;
    jg_vec at = position_of(&found.simulation->particles, mesh->first + k);
    double distance = vec_length(vec_sub(at, vec(x, y)));
    if (distance >= least[outside]) continue;
    least[outside] = distance;
    nearest[outside] = k;
  }
  *index = body.first + nearest[nearest[0] < 0];
  return JG_OK;
}
