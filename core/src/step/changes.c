// Brings the colliders, the assemblies and the boxes up to date with the log of changes.
#include "collision/broad_phase.h"
#include "collision/colliders.h"
#include "collision/manifold.h"
#include "collision/surfaces.h"
#include "step/simulation.h"

// ---- What came and went ----

static void drop_pairs(jg_simulation *simulation, int collider) {
  const jg_collider *it = &simulation->contacts.colliders[collider];
  jg_wake_partners(simulation, collider);
  while (it->first_link) jg_drop_pair(&simulation->contacts, it->first_link / 2);
}

void jg_retire_collider(jg_simulation *simulation, int collider) {
  drop_pairs(simulation, collider);
  jg_unfile_proxy(&simulation->contacts.hash, collider);
  jg_remove_collider(&simulation->contacts, collider);
  simulation->schedule.members[collider] = (jg_membership){0};
  simulation->contacts.regrouped = true;
}

// Removing an obstacle moves the later ones down.
static void remove_obstacles(jg_simulation *simulation) {
  jg_contacts *contacts = &simulation->contacts;
  for (int c = 1; c < contacts->collider_count; c++) {
    if (is_scenery(&contacts->colliders[c])) contacts->colliders[c].first = JG_NONE;
  }
  for (int o = 0; o < simulation->obstacles.count; o++) {
    int collider = simulation->obstacles.list[o].collider;
    if (collider != JG_NONE) contacts->colliders[collider].first = o;
  }
  for (int c = 1; c < contacts->collider_count; c++) {
    if (is_scenery(&contacts->colliders[c]) && contacts->colliders[c].first == JG_NONE)
      jg_retire_collider(simulation, c);
  }
}

static void note_sizes(jg_simulation *simulation, const jg_collider *it) {
  for (int i = it->first; i < it->first + it->count; i++) simulation->schedule.size[i] = it->size;
}

static void add_collider(jg_simulation *simulation, const jg_things *things, int particle) {
  int collider = jg_add_particle_collider(&simulation->contacts, things, particle);
  note_sizes(simulation, &simulation->contacts.colliders[collider]);
  simulation->solver.lead[particle] = 0;
}

// What went goes first, to make room.
void jg_update_colliders(jg_simulation *simulation) {
  jg_contacts *contacts = &simulation->contacts;
  jg_obstacles *obstacles = &simulation->obstacles;
  const jg_changes *changes = &simulation->particles.changes;
  jg_things things = things_of(simulation);
  if (contacts->hash.bucket_count != contacts->wanted_buckets)
    jg_rehash(&contacts->hash, contacts->wanted_buckets);
  for (int k = 0; k < changes->count; k++) {
    int i = changes->particles[k];
    if (changes->kinds[i] & JG_REPLACED && contacts->collider_of[i])
      jg_retire_collider(simulation, contacts->collider_of[i]);
  }
  if (obstacles->changed) remove_obstacles(simulation);
  if (runs_solids(simulation)) simulation->solid_stages->replace_colliders(simulation);
  for (int k = 0; k < changes->count; k++) {
    int i = changes->particles[k];
    if (!contacts->collider_of[i] && !is_removed(&simulation->particles, i))
      add_collider(simulation, &things, i);
  }
  for (int o = 0; obstacles->changed && o < obstacles->count; o++) {
    if (obstacles->list[o].collider == JG_NONE)
      obstacles->list[o].collider = jg_add_obstacle_collider(contacts, &things, o);
  }
  obstacles->changed = false;
}

// ---- What changed ----

// Its rows are never filled again, so they are left standing still.
static void fix_in_place(jg_simulation *simulation, int i) {
  jg_particles *particles = &simulation->particles;
  const jg_field fields[] = {
      particles->shift,  particles->previous_shift,     particles->lag,
      particles->travel, simulation->schedule.velocity, simulation->contacts.pushed};
  for (size_t k = 0; k < sizeof fields / sizeof *fields; k++) field_set(fields[k], i, vec(0, 0));
  simulation->schedule.spin[i] = 0;
  simulation->contacts.rows[i] = (jg_row){0};
}

// Returns whether it has changed from fixed to free, or back.
static bool review_pin(jg_simulation *simulation, jg_collider *it) {
  const jg_particles *particles = &simulation->particles;
  int i = it->first;
  bool was_fixed = it->fixed;
  it->fixed = !it->anchored && is_pinned(particles, i) && simulation->springs.degree[i] == 0 &&
              particles->rim_inverse_mass[i] == 0 && particles->remainder.x[i] == 0 &&
              particles->remainder.y[i] == 0;
  it->awake &= !it->fixed;
  if (it->fixed) fix_in_place(simulation, i);
  return it->fixed != was_fixed;
}

// A jelly may have been scaled. A thread may have broken, and left some contacts with no edge.
static void reshape(jg_simulation *simulation, int collider) {
  jg_contacts *contacts = &simulation->contacts;
  jg_things things = things_of(simulation);
  jg_collider *it = &contacts->colliders[collider];
  if (!jg_size_collider(it, mesh_of_collider(simulation, it)) && it->type != JG_THREADS) return;
  note_sizes(simulation, it);
  jg_shape_collider(contacts, &things, collider);
  EACH_PAIR_OF (link, contacts, collider) {
    contacts->pairs[link / 2].edges.listed_until = -1;
    EACH_CONTACT (contact, contacts, link / 2) {
      contact->active &=
          vertices_of(contacts, collider_at(contacts, link / 2, !contact->end))[contact->edge]
              .after != JG_NONE;
    }
  }
}

// A file that was written by hand may give a speed to what it says is asleep.
static bool sleeps_on(const jg_simulation *simulation, const jg_collider *it) {
  const jg_particles *particles = &simulation->particles;
  for (int i = it->first; i < it->first + it->count; i++) {
    bool moves = vec_length(velocity_of(particles, i)) > 0 || particles->spin[i] != 0;
    if (moves || !jg_is_asleep(simulation, i)) return false;
  }
  return true;
}

static void apply_to_collider(jg_simulation *simulation, int collider, int changes) {
  jg_contacts *contacts = &simulation->contacts;
  jg_collider *it = &contacts->colliders[collider];
  bool placed = changes & JG_PLACED, toggled = it->loose && review_pin(simulation, it);
  bool retuned = changes & (JG_RETUNED | JG_RESUMED);
  contacts->regrouped |= toggled || retuned;
  if (placed || simulation->retuned)
    jg_confine(&simulation->particles, &simulation->options,
               (jg_run){it->first, it->first + it->count});
  if (placed) {
    EACH_PAIR_OF (link, contacts, collider) {
      if (!is_of_discs(contacts, link / 2)) jg_forget_contacts(contacts, link / 2);
    }
  }
  jg_mesh *mesh = mesh_of_collider(simulation, it);
  jg_surface own = surface_of_particle(&simulation->particles, it->first);
  give_surface(it, mesh ? surface_of(mesh) : &own, &simulation->options);
  if (it->loose) { // it may have been resized
    it->radius = simulation->particles.radius[it->first];
    simulation->schedule.size[it->first] = it->size = 2 * it->radius;
  }
  if (!it->loose && retuned) reshape(simulation, collider);
  if (it->loose && (placed || toggled || simulation->retuned)) jg_fit_loose(simulation, collider);
  if (mesh) {
    mesh->retuned |= retuned;
    mesh->placed |= placed;
    if (simulation->retuned) jg_fit_body(simulation, collider);
  }
  if (changes == JG_RESUMED && sleeps_on(simulation, it)) return;
  if (changes != JG_RESUMED && (it->fixed || placed)) jg_wake_partners(simulation, collider);
  jg_wake(simulation, collider);
}

static void move_walls(jg_simulation *simulation) {
  jg_contacts *contacts = &simulation->contacts;
  jg_things things = things_of(simulation);
  jg_shape_collider(contacts, &things, 0);
  if (!simulation->options.has_bounds) drop_pairs(simulation, 0);
  EACH_PAIR_OF (link, contacts, 0) contacts->pairs[link / 2].edges.listed_until = -1;
}

// Empties a log into the colliders' own. Returns the end of the list of those that have changed.
static int gather(jg_simulation *simulation, jg_changes *changes, int count) {
  jg_schedule *schedule = &simulation->schedule;
  for (int k = 0; k < changes->count; k++) {
    int i = changes->particles[k], collider = simulation->contacts.collider_of[i];
    if (collider && !schedule->members[collider].changes) schedule->changed[count++] = collider;
    if (collider) schedule->members[collider].changes |= changes->kinds[i];
    changes->kinds[i] = 0;
  }
  changes->count = 0;
  return count;
}

bool jg_has_changes(const jg_simulation *simulation) {
  return simulation->particles.changes.count + simulation->springs.changes.count > 0 ||
         simulation->solids.first_changed || simulation->obstacles.changed ||
         (JG_WITH_LIQUIDS && simulation->liquids.changed) ||
         (simulation->retuned && !simulation->resumed);
}

void jg_apply_changes(jg_simulation *simulation) {
  jg_contacts *contacts = &simulation->contacts;
  jg_schedule *schedule = &simulation->schedule;
  jg_particles *particles = &simulation->particles;
  if (simulation->pointer.count > 0)
    note_change(&particles->changes, simulation->pointer.held[0], JG_DISTURBED);
  for (int i = 0; simulation->retuned && i < particles->count; i++)
    note_change(&particles->changes, i, simulation->resumed ? JG_RESUMED : JG_RETUNED);
  bool rewired = simulation->retuned || simulation->springs.changes.count > 0;
  jg_update_colliders(simulation);
  if (contacts->collider_count > 0)
    give_surface(contacts->colliders, &(jg_surface){0}, &simulation->options); // of the walls
  if (simulation->retuned && contacts->collider_count > 0) move_walls(simulation);

  int count =
      gather(simulation, &simulation->springs.changes, gather(simulation, &particles->changes, 0));
  for (int k = 0; k < count; k++) {
    int collider = schedule->changed[k];
    jg_membership *member = &schedule->members[collider];
    const jg_collider *it = &contacts->colliders[collider];
    rewired |= member->assembly && member->changes & JG_RETUNED;
    if (it->loose && !member->assembly) {
      simulation->solver.lead[it->first] =
          jg_solver_traits[simulation->options.solver].keeps_energy && !it->anchored ? 0.5F : 0;
    }
    apply_to_collider(simulation, collider, member->changes);
    member->changes = 0;
  }
  jg_fit_obstacles(simulation);
  if (rewired) jg_assemble(simulation);
  if (runs_solids(simulation)) simulation->solid_stages->prepare(simulation);
  if (runs_liquids(simulation)) simulation->liquid_stages->prepare(simulation);
  simulation->retuned = simulation->resumed = false;
}
