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

jg_body_state jg_get_body(const jg_simulation *simulation, const jg_mesh *mesh) {
  jg_mesh_measures motion = jg_measure_motion(&simulation->particles, mesh);
  const int labels[] = {
      [JG_JELLY] = mesh->jelly.label, [JG_ROPE] = mesh->rope.label, [JG_CLOTH] = mesh->cloth.label};
  jg_body_state state = {.kind = mesh->kind,
                         .label = labels[mesh->kind],
                         .mass = motion.mass,
                         .centre = motion.centre,
                         .velocity = motion.velocity,
                         .angle = jg_angle_of(jg_best_turn(&simulation->particles, mesh)),
                         .spin = per_inertia(&motion, motion.angular_momentum),
                         .asleep = jg_is_asleep(simulation, mesh->first),
                         .inertia = motion.inertia,
                         .first = mesh->first,
                         .count = jg_node_count(mesh)};
  for (int k = 0; k < mesh->shape.point_count; k++) state.rings += mesh->shape.points[k].ends_ring;
  return state;
}

bool jg_check_push(jg_error *error, jg_vec impulse, double angular, jg_vec velocity, double spin) {
  jg_check_signed(error, "jx", impulse.x);
  jg_check_signed(error, "jy", impulse.y);
  jg_check_signed(error, "angular", angular);
  jg_check_signed(error, "the speed that a push gives", vec_length(velocity));
  return jg_check_signed(error, "the spin that a push gives", spin);
}

// Δv = J / M + (L / I) × r, which deforms nothing.
void jg_give_impulse(jg_simulation *simulation, const jg_mesh *mesh, jg_vec impulse, double angular,
                     jg_error *error) {
  jg_particles *particles = &simulation->particles;
  jg_mesh_measures motion = jg_measure_motion(particles, mesh);
  jg_vec velocity = vec(impulse.x / motion.mass, impulse.y / motion.mass);
  double spin = per_inertia(&motion, angular);
  if (!jg_check_push(error, impulse, angular, velocity, spin)) return;
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    jg_vec around = vec_right(vec_sub(motion.centre, position_of(particles, i)));
    if (is_pinned(particles, i) || simulation->diverged) continue;
    jg_put_velocity(particles, i,
                    vec_add(velocity_of(particles, i), vec_move(velocity, around, spin)));
  }
}

// A sliver may have all its nodes outside its outline; then the nearest of those will do.
int jg_nearest_node(const jg_simulation *simulation, const jg_mesh *mesh, jg_vec point) {
  double least[2] = {INFINITY, INFINITY}; // of the nodes inside, and of those outside
  int nearest[2] = {-1, -1};
  for (int k = 0; k < jg_node_count(mesh); k++) {
    bool outside = is_jelly(mesh) && mesh->nodes[k].outside;
    jg_vec at = position_of(&simulation->particles, mesh->first + k);
    double distance = vec_length(vec_sub(at, point));
    if (distance >= least[outside]) continue;
    least[outside] = distance;
    nearest[outside] = k;
  }
  return nearest[nearest[0] < 0];
}
