// What the step remembers from tick to tick, and a saved world keeps, so that what rests stays at
// rest. A file may lack any of it.
#include "bodies/threads.h"
#include "collision/colliders.h"
#include "contacts/discs.h"
#include "step/events.h"
#include "world/saved.h"

const jg_saved_column jg_particle_state_columns[] = {
    {"still", offsetof(jg_simulation, schedule.still), 1}, {0}};

const jg_field_def jg_body_state_fields[] = {
    {"loadRate", offsetof(jg_mesh, squeeze.rate), JG_AS_DOUBLE, .max = JG_LARGEST_SAVED},
    {"blowRate", offsetof(jg_mesh, blow_rate), JG_AS_DOUBLE, .max = JG_LARGEST_SAVED},
    {"calm", offsetof(jg_mesh, tear.calm), JG_AS_DOUBLE, .max = 1},
    {0}};

const jg_field_def jg_spring_state_fields[] = {{"tension", offsetof(jg_spring, tension),
                                                JG_AS_FLOAT, .min = -JG_LARGEST_SAVED,
                                                .max = JG_LARGEST_SAVED},
                                               {0}};

// ---- Contacts. Which of a pair comes first in a row does not depend on its colliders. ----

// Returns false if the thing has gone, or been put somewhere else, since its contacts were made.
static bool name_collider(const jg_simulation *simulation, const jg_collider *it, double *name) {
  jg_thing thing = jg_thing_of_collider(simulation, it);
  *name = it->type == JG_WALLS ? -1 : it->first + (is_solid(it) ? simulation->particles.count : 0);
  if (thing.kind == JG_THING_OBSTACLE)
    *name =
        -2.0 - (double)(jg_find_obstacle(simulation, thing.obstacle) - simulation->obstacles.list);
  if (it->type == JG_WALLS) return simulation->options.has_bounds;
  if (thing.kind == JG_THING_NONE || is_scenery(it)) return thing.kind != JG_THING_NONE;
  return !(JG_PLACED & (is_solid(it) ? solid_of_collider(simulation, it)->changes
                                     : simulation->particles.changes.kinds[it->first]));
}

static void save_floats(const jg_output *in, jg_saved_row row, int width) {
  for (int k = 0; k < width; k++) row.numbers[k] = jg_shortest(row.numbers[k]);
  jg_out_row(in, NULL, row.numbers, width);
}

// Returns false, and writes nothing, if the force has blown up.
static bool save_contact(const jg_output *in, jg_contact_row contact) {
  bool is_sane = fabs(contact.force) + fabs(contact.friction) < JG_LARGEST_SAVED;
  if (is_sane) save_floats(in, (jg_saved_row){contact}, JG_CONTACT_WIDTH);
  return is_sane;
}

static bool save_discs(const jg_output *in, const jg_contacts *contacts, int pair,
                       const double *names) {
  jg_disc_pair kept = jg_read_disc_pair(contacts, pair);
  bool flip = names[1] < names[0];
  float sign = flip ? 1 : -1;
  return (kept.force[0] != 0 || kept.force[1] != 0) &&
         save_contact(in, (jg_contact_row){names[flip], 0, names[!flip], JG_NONE,
                                           sign * kept.force[0], sign * kept.force[1]});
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

static bool save_edges(const jg_output *in, const jg_simulation *simulation, int pair,
                       const double *names) {
  bool any = false;
  EACH_CONTACT (it, &simulation->contacts, pair) {
    if (!it->active || it->exit || it->curl || !(it->force[0] > 0) || has_lost_edge(simulation, it))
      continue;
    any |= save_contact(in,
                        (jg_contact_row){names[it->end], it->point, names[!it->end], it->edge,
                                         it->force[0], it->force[1], it->normal[0], it->normal[1]});
  }
  return any;
}

// Another pair may have taken its place.
static const jg_landing *landing_of(const jg_simulation *simulation, int pair) {
  const jg_collider_pair *it = &simulation->contacts.pairs[pair];
  if (it->kind != JG_OF_EDGES || !it->edges.landing) return NULL;
  const jg_landing *landing = &simulation->hits.landings[it->edges.landing - 1];
  return landing->pair == pair ? landing : NULL;
}

// A pair that pushes counts as having touched, so a row is needed only to say otherwise.
static void save_pair(const jg_output *in, const jg_simulation *simulation, int pair,
                      const double *names, bool pushes) {
  const jg_collider_pair *it = &simulation->contacts.pairs[pair];
  const jg_landing *lands = landing_of(simulation, pair);
  int sides = it->colliders[1] == 0 ? JG_EVERY_SIDE : 1, touched = it->touched & sides;
  if (!jg_events || names[0] == names[1] || (!lands && touched == pushes * sides)) return;
  bool flip = names[0] < names[1];
  float sign = flip ? -1 : 1;
  jg_landing landing = lands ? *lands : (jg_landing){0};
  jg_saved_row row = {.pair = {names[flip], names[!flip], touched, sign * landing.normal[0],
                               sign * landing.normal[1], landing.closing, sign * landing.turning,
                               landing.fallen, landing.force, sign * landing.moment}};
  save_floats(in, row, lands ? JG_LANDING_WIDTH : JG_PAIR_WIDTH);
}

void jg_save_contacts(const jg_output *in, const jg_simulation *simulation) {
  const jg_contacts *contacts = &simulation->contacts;
  for (int pair = 1; pair <= contacts->pair_count && !simulation->diverged; pair++) {
    double names[2];
    int kind = contacts->pairs[pair].kind;
    if (kind == JG_TIED || !name_collider(simulation, collider_at(contacts, pair, 0), &names[0]) ||
        !name_collider(simulation, collider_at(contacts, pair, 1), &names[1]))
      continue;
    bool pushes = kind == JG_OF_DISCS ? save_discs(in, contacts, pair, names)
                  : kind == JG_OF_EDGES
                      ? save_edges(in, simulation, pair, names)
                      : simulation->solid_calls->saving->patches(in, simulation, pair, names);
    save_pair(in, simulation, pair, names, pushes);
  }
}
