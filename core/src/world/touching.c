// What pressed on a body in the last tick, read from the contacts.
#include "world/things.h"

// Contacts with one thing make one touch if the cosine between their normals is above this.
static const double ALIKE = 0.7;

// What a point or an edge's a was part of in the last tick; JG_THING_NONE if that has gone since.
static jg_thing owner_of(const jg_simulation *simulation, int point) {
  const jg_surface *surface = &simulation->contacts.surface;
  int index = surface->points[point].shape;
  jg_thing thing = {JG_THING_NONE};
  if (index == JG_NONE) {
    bool is_there =
        simulation->particles.role[point] == JG_LOOSE && simulation->particles.radius[point] > 0;
    if (is_there) thing = (jg_thing){JG_THING_PARTICLE, point};
    return thing;
  }
  const jg_surface_shape *shape = &surface->shapes[index];
  if (shape->type == JG_BOUNDS) return (jg_thing){JG_THING_WALL};
  jg_obstacle obstacle = {shape->generation};
  if (shape->type == JG_RIGID_RING && jg_find_obstacle(simulation, obstacle)) {
    return (jg_thing){JG_THING_OBSTACLE, .obstacle = obstacle};
  }
  // Removing a body moves the later ones down.
  const jg_bodies *bodies = &simulation->bodies;
  int m = (int)lesser(index, bodies->count - 1);
  while (m >= 0 && bodies->meshes[m].generation > shape->generation) m--;
  if (m < 0 || bodies->meshes[m].generation != shape->generation) return thing;
  return (jg_thing){JG_THING_BODY, .body = jg_handle_of(&bodies->meshes[m])};
}

static bool is_of(const jg_surface *surface, int point, uint32_t generation) {
  int shape = surface->points[point].shape;
  return shape != JG_NONE && surface->shapes[shape].generation == generation;
}

// A contact as one of its two bodies sees it.
typedef struct side {
  int other; // a point; JG_NONE if the contact did not press on that body from outside
  jg_vec normal;
} side;

// Contacts are numbered through both lists.
static side side_of(const jg_contacts *contacts, int number, uint32_t generation) {
  int yielding = contacts->lists[JG_YIELDING].count;
  const jg_contact *contact = number < yielding
                                  ? &contacts->lists[JG_YIELDING].items[number]
                                  : &contacts->lists[JG_UNYIELDING].items[number - yielding];
  int a = contacts->surface.edges[contact->edge].a;
  bool has_point = is_of(&contacts->surface, contact->point, generation);
  if (!contact->memory.pressed || has_point == is_of(&contacts->surface, a, generation))
    return (side){JG_NONE};
  jg_vec normal = {contact->memory.normal_x, contact->memory.normal_y};
  return has_point ? (side){a, normal} : (side){contact->point, vec_scale(normal, -1)};
}

static bool are_alike(const jg_surface *surface, side a, side b) {
  int shape = surface->points[a.other].shape;
  bool same = shape == JG_NONE ? a.other == b.other : shape == surface->points[b.other].shape;
  return same && vec_dot(a.normal, b.normal) > ALIKE;
}

// With `touches` NULL it only counts. Each normal is left as the sum of its contacts'.
static int gather(const jg_simulation *simulation, uint32_t generation, jg_touch *touches) {
  const jg_contacts *contacts = &simulation->contacts;
  int *firsts = contacts->first_of_touch;
  int count = 0;
  for (int c = 0; c < contacts->lists[JG_YIELDING].count + contacts->lists[JG_UNYIELDING].count;
       c++) {
    side seen = side_of(contacts, c, generation);
    jg_thing other =
        seen.other == JG_NONE ? (jg_thing){JG_THING_NONE} : owner_of(simulation, seen.other);
    if (other.kind == JG_THING_NONE) continue;
    int k = 0;
    while (k < count &&
           !are_alike(&contacts->surface, seen, side_of(contacts, firsts[k], generation)))
      k++;
    if (touches)
      touches[k] =
          (jg_touch){other, k < count ? vec_add(touches[k].normal, seen.normal) : seen.normal};
    if (k == count) firsts[count++] = c;
  }
  return count;
}

int jg_read_touches(const jg_simulation *simulation, const jg_mesh *mesh, jg_touch *touches,
                    int capacity) {
  if (simulation->diverged) return 0;
  int count = gather(simulation, mesh->generation, NULL);
  if (!touches || capacity < count) return count;
  gather(simulation, mesh->generation, touches);
  for (int k = 0; k < count; k++) touches[k].normal = vec_unit(touches[k].normal);
  return count;
}
