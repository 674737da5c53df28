#include "collision/one_way.h"

// What is no deeper in than this share of its size is lying on it.
static const double DEPTH = 0.1;

static jg_vec stopping_side(const jg_contact_step *step, const jg_collider *obstacle) {
  const jg_rigid_polygon *it = &step->obstacles->list[obstacle->first];
  return one_way_of(it, jg_obstacle_transform(it, 0));
}

bool jg_lets_through(const jg_contact_step *step, int pair, int end, const jg_nearest *near) {
  const jg_collider *it = collider_at(step->contacts, pair, 0),
                    *obstacle = collider_at(step->contacts, pair, 1);
  if (!obstacle->one_way) return false;
  double facing = vec_dot(near->normal, stopping_side(step, obstacle));
  // A disc must be clear of the face, and of anything else only the points.
  double least = (it->loose ? it->radius : 0) - DEPTH * it->size - obstacle->skin;
  return step->contacts->pairs[pair].edges.through || near->distance < least ||
         (end ? -facing : facing) < JG_LEAST_FACING;
}

jg_vec jg_lift_of(const jg_listing *listing) {
  return vec_scale(stopping_side(listing->step, listing->ends[1]), DEPTH * listing->ends[0]->size);
}

void jg_note_passage(const jg_listing *listing, bool crosses) {
  jg_contacts *contacts = listing->step->contacts;
  jg_manifold *manifold = &contacts->pairs[listing->pair].edges;
  const jg_collider *it = listing->ends[0];
  jg_vec corner = vec_sub(vertices_of(contacts, listing->ends[1])->place, jg_lift_of(listing));
  bool through = is_closed(it) && (crosses || jg_winding_round(contacts, it, corner));
  for (int k = listing->first; k < contacts->count; k++) through &= !contacts->list[k].active;
  manifold->through = manifold->tangled = through;
}
