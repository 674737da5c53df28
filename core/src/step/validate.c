// What should hold between ticks. A debug build checks it after each.
#include "base/assertion.h"
#include "collision/colliders.h"
#include "step/simulation.h"

static void validate_particles(const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  int loose = 0;
  for (int i = 0; i < particles->count; i++) {
    int collider = simulation->contacts.collider_of[i];
    JG_ASSERT((collider == 0) == is_removed(particles, i));
    if (collider == 0) continue;
    const jg_collider *it = &simulation->contacts.colliders[collider];
    JG_ASSERT(it->first <= i && i < it->first + it->count);
    JG_ASSERT(it->loose == (particles->role[i] == JG_LOOSE));
    JG_ASSERT(isfinite(particles->position.x[i] + particles->position.y[i]));
    JG_ASSERT(it->awake || (particles->velocity.x[i] == 0 && particles->velocity.y[i] == 0));
    JG_ASSERT(simulation->contacts.hash.proxies[collider].filed);
    loose += it->loose;
  }
  JG_ASSERT(loose == particles->loose);
}

static void validate_contacts(const jg_contacts *contacts, int pair) {
  const jg_manifold *manifold = &contacts->pairs[pair].edges;
  if (manifold->count == 0) return;
  JG_ASSERT(manifold->first + manifold->count <= contacts->count);
  EACH_CONTACT (contact, contacts, pair) {
    const jg_collider *it = collider_at(contacts, pair, contact->end),
                      *owner = collider_at(contacts, pair, !contact->end);
    JG_ASSERT(contact->pair == pair && contact->constraint == 0);
    JG_ASSERT(contact->point < it->vertex_count + it->count && contact->edge < owner->vertex_count);
    JG_ASSERT(contacts->list[manifold->first + contact->next].point == contact->point);
    JG_ASSERT(!(contact->force[0] < 0)); // it never pulls
  }
}

// Every pair is reached once from its first collider.
static void validate_pairs(const jg_contacts *contacts) {
  int pairs = 0, live = 0;
  for (int c = 0; c < contacts->collider_count; c++) {
    int before = 0;
    if (contacts->colliders[c].type == JG_NO_COLLIDER) continue;
    EACH_PAIR_OF (link, contacts, c) {
      const jg_collider_pair *pair = &contacts->pairs[link / 2];
      JG_ASSERT(pair->colliders[link % 2] == c && pair->links[link % 2].before == before);
      before = link;
      if (link % 2) continue;
      JG_ASSERT(!is_scenery(&contacts->colliders[c]));
      pairs++;
      if (is_of_discs(contacts, link / 2)) continue;
      validate_contacts(contacts, link / 2);
      live += pair->edges.count;
    }
  }
  JG_ASSERT(pairs == contacts->live_pairs && live == contacts->live);
}

void jg_validate(const jg_simulation *simulation) {
  validate_particles(simulation);
  validate_pairs(&simulation->contacts);
  for (int m = 0; m < simulation->bodies.count; m++) {
    JG_ASSERT(simulation->particles.body[simulation->bodies.meshes[m].first] == m);
  }
}
