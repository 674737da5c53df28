// Adding and removing anchors, and keeping them in line with their solids between ticks.
#include "step/solids.h"
#include "world/solids.h"

void jg_attach_anchor(jg_simulation *simulation, jg_solid *solid, int particle, jg_vec place) {
  jg_solids *solids = &simulation->solids;
  int vacant = solids->first_vacant_anchor, link = vacant ? vacant : ++solids->anchor_slot_count;
  if (vacant) solids->first_vacant_anchor = anchor_at(solids, vacant)->next;
  *anchor_at(solids, link) =
      (jg_anchor){particle, link_to_solid(solids, solid), solid->first_anchor, place};
  if (solid->first_anchor) anchor_at(solids, solid->first_anchor)->previous = link;
  solid->first_anchor = link;
  solids->anchor_count++;
  solids->retied = true;
  simulation->particles.body[particle] = JG_ANCHORED;
  simulation->particles.group[particle] = link;
  note_solid_change(solids, solid, JG_RETUNED);
}

int jg_add_anchor(jg_simulation *simulation, jg_solid *solid, jg_vec place, jg_error *error) {
  if (!jg_reserve(simulation, (jg_growth){.particles = 1, .loose = 1, .anchors = 1}, error))
    return -1;
  int particle = jg_place_particle(&simulation->particles, &(jg_particle_def){.mass = 1}, JG_LOOSE);
  jg_attach_anchor(simulation, solid, particle, place);
  jg_refresh_anchors(simulation, solid, JG_RETUNED);
  return particle;
}

void jg_forget_anchor(jg_simulation *simulation, int particle) {
  jg_solids *solids = &simulation->solids;
  int link = simulation->particles.group[particle];
  jg_anchor *anchor = anchor_at(solids, link);
  jg_solid *solid = solid_at(solids, anchor->solid);
  *(anchor->previous ? &anchor_at(solids, anchor->previous)->next : &solid->first_anchor) =
      anchor->next;
  if (anchor->next) anchor_at(solids, anchor->next)->previous = anchor->previous;
  *anchor = (jg_anchor){.next = solids->first_vacant_anchor};
  solids->first_vacant_anchor = link;
  solids->anchor_count--;
  solids->retied = true;
  note_solid_change(solids, solid, JG_RETUNED);
  jg_refresh_anchors(simulation, solid, JG_RETUNED);
}

void jg_refresh_anchors(jg_simulation *simulation, const jg_solid *solid, int change) {
  jg_particles *particles = &simulation->particles;
  int count = 0;
  EACH_ANCHOR (anchor, &simulation->solids, solid) count++;
  EACH_ANCHOR (anchor, &simulation->solids, solid) {
    int i = anchor->particle;
    double r2 = vec_dot(anchor->place, anchor->place);
    particles->mass[i] = (float)solid->mass;
    particles->inverse_mass[i] =
        (float)(count * (solid->inverse_mass + r2 * solid->inverse_inertia));
    particles->gravity_scale[i] = (float)given_scale(solid->def.gravity_scale);
    jg_vec at = place_on_solid(solid, anchor->place);
    field_set(particles->position, i, at);
    field_set(particles->velocity, i,
              vec_move(solid->velocity, vec_right(vec_sub(solid->centre, at)), solid->spin));
    note_change(&particles->changes, i, change);
  }
}
