// What pressed on a body in the last tick, read from the contacts.
#include "world/materials.h"
#include "world/things.h"

// Contacts with one thing make one touch if the cosine between their normals is above this.
static const double ALIKE = 0.7;

enum { MOST_TOUCHES = 8 }; // with one thing; so many such normals leave no room for another

jg_thing jg_thing_of_collider(const jg_simulation *simulation, const jg_collider *it) {
  if (it->type == JG_WALLS) return (jg_thing){JG_THING_WALL};
  jg_obstacle obstacle = {it->generation};
  if (is_scenery(it))
    return (jg_thing){jg_find_obstacle(simulation, obstacle) ? JG_THING_OBSTACLE : JG_THING_NONE,
                      .obstacle = obstacle};
  if (simulation->particles.changes.kinds[it->first] & JG_REPLACED)
    return (jg_thing){JG_THING_NONE};
  if (it->loose) return (jg_thing){JG_THING_PARTICLE, it->first};
  return (jg_thing){JG_THING_BODY, .body = jg_handle_of(mesh_of_collider(simulation, it))};
}

// Sums the normals of a pair's contacts, as they point at one end of it. Returns how many sums.
static int gather_normals(const jg_contacts *contacts, int link, jg_vec *sums) {
  jg_vec firsts[MOST_TOUCHES];
  int count = 0;
  EACH_CONTACT (contact, contacts, link / 2) {
    if (!contact->pressed) continue;
    jg_vec normal =
        vec_scale(vec(contact->normal[0], contact->normal[1]), contact->end == link % 2 ? 1 : -1);
    int k = 0;
    while (k < count && vec_dot(normal, firsts[k]) <= ALIKE) k++;
    if (k < count) sums[k] = vec_add(sums[k], normal);
    if (k == count && count < MOST_TOUCHES) sums[count++] = firsts[k] = normal;
  }
  return count;
}

// With `touches` NULL it only counts.
static int gather(const jg_simulation *simulation, int collider, jg_touch *touches) {
  const jg_contacts *contacts = &simulation->contacts;
  int count = 0;
  EACH_PAIR_OF (link, contacts, collider) {
    jg_thing other =
        jg_thing_of_collider(simulation, &contacts->colliders[partner_at(contacts, link)]);
    if (partner_at(contacts, link) == collider || other.kind == JG_THING_NONE) continue;
    jg_vec sums[MOST_TOUCHES];
    for (int k = 0, found = gather_normals(contacts, link, sums); k < found; k++, count++) {
      if (touches) touches[count] = (jg_touch){other, vec_unit(sums[k])};
    }
  }
  return count;
}

int jg_read_touches_of(const jg_simulation *simulation, int collider, jg_touch *touches,
                       int capacity) {
  int count = simulation->diverged ? 0 : gather(simulation, collider, NULL);
  return count && touches && capacity >= count ? gather(simulation, collider, touches) : count;
}

int jg_read_touches(const jg_simulation *simulation, const jg_mesh *mesh, jg_touch *touches,
                    int capacity) {
  if (simulation->particles.changes.kinds[mesh->first] & JG_REPLACED) return 0;
  return jg_read_touches_of(simulation, simulation->contacts.collider_of[mesh->first], touches,
                            capacity);
}
