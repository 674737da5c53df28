// The part of a rope's or a cloth's viscosity that resists bending and shear.
#include "bodies/threads.h"

// A dashpot on the angle at `middle` between its links to two other nodes. Its impulses have no sum
// and no torque, and are taken at the velocities that they leave, so they cannot overshoot.
static void damp_angle(jg_particles *particles, int middle, int first, int second, double c_dt) {
  jg_vec a = vec_sub(position_of(particles, first), position_of(particles, middle));
  jg_vec b = vec_sub(position_of(particles, second), position_of(particles, middle));
  double lengths = sqrt(vec_dot(a, a) * vec_dot(b, b));
  if (!(lengths > 0)) return;
  const int nodes[] = {first, second, middle};
  jg_vec gradients[3] = {vec_scale(vec_right(a), 1 / vec_dot(a, a)),
                         vec_scale(vec_right(b), -1 / vec_dot(b, b))};
  gradients[2] = vec_scale(vec_add(gradients[0], gradients[1]), -1);
  double rate = 0, w = 0;
  for (int k = 0; k < 3; k++) {
    rate += vec_dot(gradients[k], velocity_of(particles, nodes[k]));
    w += vec_dot(gradients[k], gradients[k]) * particles->inverse_mass[nodes[k]];
  }
  double impulse = -rate * c_dt * lengths / (1 + c_dt * lengths * w);
  for (int k = 0; k < 3; k++)
    field_move(particles->velocity, nodes[k], gradients[k],
               impulse * particles->inverse_mass[nodes[k]]);
}

void jg_damp_angles(const jg_mesh *mesh, jg_particles *particles, const jg_springs *springs,
                    double dt) {
  double c_dt = JG_SIDEWAYS_VISCOSITY * dt *
                (mesh->kind == JG_ROPE ? mesh->rope.viscosity : mesh->cloth.viscosity);
  if (c_dt == 0) return;
  const jg_spring *links = springs->list + mesh->first_spring;
  for (int k = 1; k < mesh->spring_count; k++) {
    // A cloth's node is followed by its spring to the right, and then its spring down.
    bool adjoin = links[k].a == (mesh->kind == JG_ROPE ? links[k - 1].b : links[k - 1].a);
    if (!adjoin || !is_whole(&links[k]) || !is_whole(&links[k - 1])) continue;
    damp_angle(particles, links[k].a, links[k - 1].a + links[k - 1].b - links[k].a, links[k].b,
               c_dt);
  }
}
