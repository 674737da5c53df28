// What pressed on a body in the last tick, read from the contacts.
#include "world/materials.h"
#include "world/things.h"

// Contacts with one thing make one touch if the cosine between their normals is above this.
static const double ALIKE = 0.7;

enum { MOST_TOUCHES = 8 }; // with one thing; so many such normals leave no room for another

jg_thing jg_thing_of_collider(const jg_simulation *simulation, const jg_collider *it) {
  if (it->type == JG_WALLS) return (jg_thing){JG_THING_WALL};
  if (is_pool(it)) return (jg_thing){JG_THING_NONE};
  jg_obstacle obstacle = {it->generation};
  if (is_scenery(it))
    return (jg_thing){jg_find_obstacle(simulation, obstacle) ? JG_THING_OBSTACLE : JG_THING_NONE,
                      .obstacle = obstacle};
  if (is_solid(it)) {
    const jg_solid *solid = solid_of_collider(simulation, it);
    return (jg_thing){solid->shape && solid->generation == it->generation ? JG_THING_BODY
                                                                          : JG_THING_NONE,
                      .body = {it->first, 0, it->generation}};
  }
  if (simulation->particles.changes.kinds[it->first] & JG_REPLACED)
    return (jg_thing){JG_THING_NONE};
  if (it->loose) return (jg_thing){JG_THING_PARTICLE, it->first};
  return (jg_thing){JG_THING_BODY, .body = jg_handle_of(mesh_of_collider(simulation, it))};
}

// The touches with one thing, whose normals are sums as yet.
typedef struct touch_list {
  jg_vec firsts[MOST_TOUCHES], normals[MOST_TOUCHES], forces[MOST_TOUCHES];
  int count;
} touch_list;

static void add_touch(touch_list *list, const float *given_normal, const float *force, bool flip) {
  jg_vec normal = vec_scale(load_pair(given_normal), flip ? -1 : 1);
  int k = 0;
  while (k < list->count && vec_dot(normal, list->firsts[k]) <= ALIKE) k++;
  if (k == MOST_TOUCHES) return;
  if (k == list->count) list->firsts[list->count++] = normal;
  list->normals[k] = vec_add(list->normals[k], normal);
  list->forces[k] = vec_move(list->forces[k], load_pair(force), flip ? -1 : 1);
}

// With `touches` NULL it only counts.
static int gather(const jg_simulation *simulation, int collider, jg_touch *touches) {
  const jg_contacts *contacts = &simulation->contacts;
  int count = 0;
  EACH_PAIR_OF (link, contacts, collider) {
    jg_thing other =
        jg_thing_of_collider(simulation, &contacts->colliders[partner_at(contacts, link)]);
    if (partner_at(contacts, link) == collider || other.kind == JG_THING_NONE) continue;
    touch_list list = {0};
    if (contacts->pairs[link / 2].kind == JG_OF_SOLIDS) {
      EACH_PATCH (patch, &simulation->solid_contacts, contacts, link / 2) {
        if (patch->pressed) add_touch(&list, patch->normal, patch->force, link % 2);
      }
    } else if (contacts->pairs[link / 2].edges.count > 0) {
      EACH_CONTACT (contact, contacts, link / 2) {
        if (contact->pressed)
          add_touch(&list, contact->normal, contact->load, contact->end != link % 2);
      }
    }
    for (int k = 0; k < list.count; k++, count++) {
      if (touches) touches[count] = (jg_touch){other, vec_unit(list.normals[k]), list.forces[k]};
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
