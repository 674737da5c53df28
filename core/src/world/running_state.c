// What the step remembers from tick to tick, and a saved world keeps, so that what rests stays at
// rest. A file may lack any of it.
#include "bodies/threads.h"
#include "collision/broad_phase.h"
#include "collision/colliders.h"
#include "collision/nearest.h"
#include "contacts/discs.h"
#include "world/saved.h"

const jg_saved_column jg_particle_state_columns[] = {
    {"still", offsetof(jg_simulation, schedule.still), 1}, {0}};

const jg_field_def jg_body_state_fields[] = {
    {"loadRate", offsetof(jg_mesh, squeeze.rate), JG_AS_DOUBLE, .max = JG_LARGEST_SAVED},
    {"blowRate", offsetof(jg_mesh, blow_rate), JG_AS_DOUBLE, .max = JG_LARGEST_SAVED},
    {0}};

const jg_field_def jg_spring_state_fields[] = {{"tension", offsetof(jg_spring, tension),
                                                JG_AS_FLOAT, .min = -JG_LARGEST_SAVED,
                                                .max = JG_LARGEST_SAVED},
                                               {0}};

static void forget(jg_changes *changes) {
  while (changes->count > 0) changes->kinds[changes->particles[--changes->count]] = 0;
}

// From here on, the logs hold only what is done to the world after it has been restored.
void jg_begin_running_state(jg_simulation *simulation) {
  jg_update_colliders(simulation);
  forget(&simulation->particles.changes);
  forget(&simulation->springs.changes);
  for (int m = 0; m < simulation->bodies.count; m++) simulation->bodies.meshes[m].placed = false;
  simulation->retuned = simulation->resumed = true;
  simulation->restored = simulation->generation;
}

// ---- Contacts ----

// The columns of a row. A thing is its first particle, or -1 for the walls, or -2 - n for obstacle
// n. Two discs have an edge of -1, and the force on the first in place of its two parts.
enum { OF_POINT, POINT, OF_EDGE, EDGE, FORCE, FRICTION, NORMAL_X, NORMAL_Y };
_Static_assert(NORMAL_Y + 1 == JG_CONTACT_WIDTH, "a row has every column");

// Returns false if the thing has gone, or been put somewhere else, since its contacts were made.
static bool name_collider(const jg_simulation *simulation, const jg_collider *it, double *name) {
  jg_thing thing = jg_thing_of_collider(simulation, it);
  *name = it->type == JG_WALLS ? -1 : it->first;
  if (thing.kind == JG_THING_OBSTACLE)
    *name =
        -2.0 - (double)(jg_find_obstacle(simulation, thing.obstacle) - simulation->obstacles.list);
  if (it->type == JG_WALLS) return simulation->options.has_bounds;
  return thing.kind != JG_THING_NONE &&
         (is_scenery(it) || !(simulation->particles.changes.kinds[it->first] & JG_PLACED));
}

static bool save_discs(const jg_contacts *contacts, int pair, const double *names, double *row) {
  jg_disc_pair kept = jg_read_disc_pair(contacts, pair);
  bool flip = names[1] < names[0];
  float sign = flip ? 1 : -1;
  const double values[JG_CONTACT_WIDTH] = {
      names[flip], 0, names[!flip], JG_NONE, sign * kept.force[0], sign * kept.force[1]};
  for (int k = 0; k < JG_CONTACT_WIDTH; k++) row[k] = values[k];
  return kept.force[0] != 0 || kept.force[1] != 0;
}

// The colliders learn of a cut only in the next tick.
static bool has_lost_edge(const jg_simulation *simulation, const jg_contact *it) {
  const jg_collider *owner = collider_at(&simulation->contacts, it->pair, !it->end);
  if (owner->type != JG_THREADS) return false;
  const jg_mesh *mesh = mesh_of_collider(simulation, owner);
  const jg_springs *springs = &simulation->springs;
  if (mesh->kind == JG_ROPE) return !is_whole(&springs->list[mesh->first_spring + it->edge]);
  const jg_vertex *from = &vertices_of(&simulation->contacts, owner)[it->edge];
  return !is_whole(jg_thread_between(mesh, springs, from[0].nodes[0], from[1].nodes[0]));
}

static bool save_edge(const jg_simulation *simulation, const jg_contact *it, const double *names,
                      double *row) {
  const double values[] = {names[it->end], it->point,    names[!it->end], it->edge,
                           it->force[0],   it->force[1], it->normal[0],   it->normal[1]};
  for (int k = 0; k < JG_CONTACT_WIDTH; k++) row[k] = values[k];
  return it->active && !it->exit && !it->curl && it->force[0] > 0 && !has_lost_edge(simulation, it);
}

bool jg_save_contact(const jg_simulation *simulation, int cursor[2], double *row) {
  const jg_contacts *contacts = &simulation->contacts;
  for (; cursor[0] < contacts->pair_count && !simulation->diverged; cursor[0]++, cursor[1] = 0) {
    int pair = cursor[0] + 1;
    double names[2];
    if (!name_collider(simulation, collider_at(contacts, pair, 0), &names[0]) ||
        !name_collider(simulation, collider_at(contacts, pair, 1), &names[1])) {
      continue;
    }
    const jg_manifold *manifold = &contacts->pairs[pair].edges;
    bool of_discs = is_of_discs(contacts, pair);
    while (cursor[1] < (of_discs ? 1 : manifold->count)) {
      int k = cursor[1]++;
      bool pushes = of_discs
                        ? save_discs(contacts, pair, names, row)
                        : save_edge(simulation, &contacts->list[manifold->first + k], names, row);
      if (pushes && fabs(row[FORCE]) + fabs(row[FRICTION]) < JG_LARGEST_SAVED) return true;
    }
  }
  return false;
}

static int find_collider(const jg_simulation *simulation, double name, jg_error *error) {
  if (!jg_check_whole(error, "a thing", name, -1 - simulation->obstacles.count,
                      simulation->particles.count - 1))
    return 0;
  if (name < -1) return simulation->obstacles.list[(int)(-2 - name)].collider;
  bool is_there = name < 0
                      ? simulation->options.has_bounds && simulation->contacts.collider_count > 0
                      : !is_removed(&simulation->particles, (int)name);
  if (!is_there) jg_fail(error, JG_BAD_VALUE, "there is no thing %d", (int)name);
  return name < 0 ? 0 : simulation->contacts.collider_of[(int)name];
}

static bool can_touch(const jg_contacts *contacts, const jg_collider *it, const jg_collider *owner,
                      const double *row, jg_error *error) {
  bool of_discs = it->type == JG_DISC && owner->type == JG_DISC;
  jg_check_whole(error, "point", row[POINT], 0, it->vertex_count + it->count - 1);
  jg_check_whole(error, "edge", row[EDGE], -of_discs, owner->vertex_count - 1);
  for (int k = FORCE; k <= NORMAL_Y; k++) {
    double most = k <= FRICTION ? JG_LARGEST_SAVED : 1.001;
    jg_check_range(error, k <= FRICTION ? "a force" : "a normal", row[k],
                   k == FORCE && !of_discs ? 0 : -most, most);
  }
  if (jg_failed(error)) return false;
  bool may_meet =
      it->type != JG_WALLS && (is_scenery(owner) ? !is_scenery(it) : it->type != JG_MERE_POINTS);
  if (!may_meet || (it == owner && (of_discs || row[POINT] >= it->vertex_count)))
    jg_fail(error, JG_BAD_VALUE, "those two cannot touch");
  // A thread may have been cut since.
  return !jg_failed(error) &&
         (of_discs ||
          (vertices_of(contacts, owner)[(int)row[EDGE]].after != JG_NONE &&
           (it != owner || jg_may_meet_itself(contacts, it, (int)row[POINT], (int)row[EDGE]))));
}

// A pair's rows follow each other. Any that there is no room for only start from nothing.
void jg_restore_contact(jg_simulation *simulation, const double *row, jg_error *error) {
  jg_contacts *contacts = &simulation->contacts;
  int a = find_collider(simulation, row[OF_POINT], error),
      b = find_collider(simulation, row[OF_EDGE], error);
  if (jg_failed(error) ||
      !can_touch(contacts, &contacts->colliders[a], &contacts->colliders[b], row, error))
    return;
  int pair = is_scenery(&contacts->colliders[a]) ? jg_require_pair(contacts, b, a)
                                                 : jg_require_pair(contacts, a, b);
  if (!pair) return;
  uint8_t end = contacts->pairs[pair].colliders[0] != a;
  float force = (float)row[FORCE], friction = (float)row[FRICTION];
  if (row[EDGE] == JG_NONE) {
    float sign = end ? 1 : -1;
    contacts->pairs[pair].discs =
        (jg_disc_pair){{sign * force, sign * friction}, {sign * force, sign * friction}};
    return;
  }
  jg_manifold *manifold = &contacts->pairs[pair].edges;
  if (manifold->count == 0) manifold->first = contacts->count;
  if (manifold->first + manifold->count != contacts->count ||
      2 * contacts->count >= contacts->room.all)
    return;
  contacts->live++;
  contacts->list[contacts->count++] =
      (jg_contact){pair,
                   (int)row[POINT],
                   (int)row[EDGE],
                   manifold->count++,
                   .force = {force, friction},
                   .mean = {force, friction},
                   .normal = {(float)row[NORMAL_X], (float)row[NORMAL_Y]},
                   .end = end,
                   .active = true,
                   .pressed = true};
  jg_vec on_point = vec_rotate(vec(force, -friction), vec(row[NORMAL_X], row[NORMAL_Y]));
  load_scenery(contacts, pair, vec_scale(on_point, end ? -1 : 1));
}
