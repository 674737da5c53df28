#include "storage/particles.h"

int jg_place_particle(jg_particles *particles, const jg_particle_def *def, jg_role role) {
  int i = take_claimed_slot(&particles->slots, &particles->count);
  particles->body[i] = JG_IN_NO_BODY;
  particles->role[i] = (uint8_t)role;
  particles->radius[i] = (float)def->radius;
  particles->mass[i] = (float)def->mass;
  jg_put_surface(particles, i, &def->surface, given_scale(def->gravity_scale));
  particles->group[i] = def->group;
  particles->spin[i] = (float)def->spin;
  particles->rim_inverse_mass[i] = def->rolls ? 2 / particles->mass[i] : 0;
  particles->any_rolls |= def->rolls;
  jg_put_pin(particles, i, def->pinned);
  jg_put_position(particles, i, vec(def->x, def->y));
  jg_put_velocity(particles, i, vec(def->vx, def->vy));
  particles->loose += role == JG_LOOSE;
  particles->discs += particles->radius[i] > 0;
  note_change(&particles->changes, i, JG_REPLACED);
  return i;
}

void jg_vacate_particle(jg_particles *particles, int i) {
  particles->loose -= particles->role[i] == JG_LOOSE;
  particles->discs -= particles->radius[i] > 0;
  for (int column = 2; column < JG_PARTICLE_COLUMNS; column++)
    jg_particle_column(particles, column)[i] = 0;
  jg_put_pin(particles, i, true);
  jg_put_position(particles, i, position_of(particles, i));
  particles->rim_inverse_mass[i] = particles->angle_remainder[i] = 0;
  particles->role[i] = JG_REMOVED;
  particles->body[i] = JG_IN_NO_BODY;
  note_change(&particles->changes, i, JG_REPLACED);
  vacate_slot(&particles->slots, i);
}

float *jg_particle_column(const jg_particles *particles, int column) {
  float *const columns[JG_PARTICLE_COLUMNS] = {
      particles->position.x, particles->position.y, particles->velocity.x, particles->velocity.y,
      particles->mass,       particles->radius,     particles->angle,      particles->spin};
  return columns[column];
}

void jg_put_position(jg_particles *particles, int i, jg_vec position) {
  field_set(particles->position, i, position);
  field_set(particles->remainder, i, vec(0, 0));
  field_set(particles->travel, i, vec(0, 0));
  note_change(&particles->changes, i, JG_PLACED);
}

void jg_send_pin(jg_particles *particles, int i, jg_vec position, double reach) {
  jg_vec start = vec_add(position_of(particles, i), field_get(particles->remainder, i));
  field_set(particles->position, i, position);
  jg_vec back = vec_sub(start, position_of(particles, i));
  // The allowance is for rounding.
  if (vec_length(back) > 1.0001 * reach) {
    jg_put_position(particles, i, position);
    return;
  }
  field_set(particles->remainder, i, back);
  note_change(&particles->changes, i, JG_DISTURBED);
}

void jg_put_velocity(jg_particles *particles, int i, jg_vec velocity) {
  jg_vec was = velocity_of(particles, i);
  field_set(particles->velocity, i, is_pinned(particles, i) ? vec(0, 0) : velocity);
  if (was.x != particles->velocity.x[i] || was.y != particles->velocity.y[i]) {
    note_change(&particles->changes, i, JG_DISTURBED);
  }
}

void jg_put_mass(jg_particles *particles, int i, double mass) {
  if (particles->mass[i] == (float)mass) return;
  particles->mass[i] = (float)mass;
  if (particles->rim_inverse_mass[i] > 0) particles->rim_inverse_mass[i] = 2 / particles->mass[i];
  note_change(&particles->changes, i, JG_RETUNED);
  jg_put_pin(particles, i, is_pinned(particles, i));
}

void jg_put_surface(jg_particles *particles, int i, const jg_surface *surface,
                    double gravity_scale) {
  float friction = surface->has_friction ? (float)surface->friction : -1;
  float restitution = surface->has_restitution ? (float)surface->restitution : -1;
  if (friction != particles->friction[i] || restitution != particles->restitution[i] ||
      (float)gravity_scale != particles->gravity_scale[i])
    note_change(&particles->changes, i, JG_RETUNED);
  particles->friction[i] = friction;
  particles->restitution[i] = restitution;
  particles->gravity_scale[i] = (float)gravity_scale;
}

void jg_put_pin(jg_particles *particles, int i, bool pinned) {
  float inverse_mass = pinned ? 0 : 1 / particles->mass[i];
  if (inverse_mass == particles->inverse_mass[i]) return;
  particles->inverse_mass[i] = inverse_mass;
  if (pinned) jg_put_velocity(particles, i, vec(0, 0));
  if (pinned) field_set(particles->remainder, i, vec(0, 0));
  note_change(&particles->changes, i, JG_RETUNED);
}
