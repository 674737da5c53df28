#include "collision/one_way.h"

static const double LEAST_FACING = 0.05; // a cosine: a face that is steeper than that is a side

jg_vec jg_stopping_side(const jg_contact_step *step, const jg_collider *obstacle) {
  const jg_rigid_polygon *it = &step->obstacles->list[obstacle->first];
  return one_way_of(it, jg_obstacle_transform(it, 0));
}

bool jg_lets_through(const jg_contact_step *step, int pair, int end, const jg_nearest *near) {
  const jg_collider *it = collider_at(step->contacts, pair, 0),
                    *obstacle = collider_at(step->contacts, pair, 1);
  if (!obstacle->one_way) return false;
  double facing = vec_dot(near->normal, jg_stopping_side(step, obstacle));
  // A disc must be clear of the face, and of anything else only the points.
  double least = (it->loose ? it->radius : 0) - JG_ONE_WAY_DEPTH * it->size - obstacle->skin;
  return step->contacts->pairs[pair].edges.through || near->distance < least ||
         (end ? -facing : facing) < LEAST_FACING;
}

void jg_note_passage(const jg_listing *listing, bool crosses) {
  jg_contacts *contacts = listing->step->contacts;
  jg_manifold *manifold = &contacts->pairs[listing->pair].edges;
  bool through = crosses && is_closed(listing->ends[0]);
  for (int k = listing->first; k < contacts->count; k++) through &= !contacts->list[k].active;
  manifold->through = manifold->tangled = through;
}
