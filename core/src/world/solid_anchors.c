// Adding and removing anchors. step/anchors.c moves them.
#include "step/anchors.h"
#include "world/solids.h"

void jg_attach_anchor(jg_simulation *simulation, jg_solid *solid, int particle, jg_vec place) {
  jg_solids *solids = &simulation->solids;
  int vacant = solids->first_vacant_anchor, link = vacant ? vacant : ++solids->anchor_slot_count;
  jg_anchor *anchor = anchor_at(solids, link);
  if (vacant) solids->first_vacant_anchor = anchor->next;
  *anchor = (jg_anchor){particle, link_to_solid(solids, solid), solid->first_anchor, place};
  if (anchor->next) anchor_at(solids, anchor->next)->previous = link;
  solid->first_anchor = link;
  solids->anchor_count++;
  solids->retied = true;
  simulation->particles.body[particle] = JG_ANCHORED;
  simulation->particles.group[particle] = link;
  jg_weigh_anchor(&simulation->particles, solid, anchor, 1);
  jg_carry_anchor(simulation, solid, anchor);
  note_solid_change(solids, solid, JG_RETUNED);
}

int jg_add_anchor(jg_simulation *simulation, jg_solid *solid, jg_vec place, jg_error *error) {
  if (!jg_reserve(simulation, (jg_growth){.particles = 1, .loose = 1, .anchors = 1}, error))
    return -1;
  int particle = jg_place_particle(&simulation->particles, &(jg_particle_def){.mass = 1}, JG_LOOSE);
  jg_attach_anchor(simulation, solid, particle, place);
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
}

void jg_refresh_anchors(jg_simulation *simulation, const jg_solid *solid, int change) {
  if (change & JG_RETUNED) jg_weigh_anchors(simulation, solid);
  EACH_ANCHOR (anchor, &simulation->solids, solid) {
    jg_carry_anchor(simulation, solid, anchor);
    note_change(&simulation->particles.changes, anchor->particle, change);
  }
}
