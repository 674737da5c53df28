// Puts the rows of `contacts` back. Any that there is no room for only start from nothing.
#include "collision/broad_phase.h"
#include "collision/colliders.h"
#include "collision/nearest.h"
#include "solids/patches.h"
#include "world/restore.h"

#include <float.h>

static void forget(jg_changes *changes) {
  while (changes->count > 0) changes->kinds[changes->particles[--changes->count]] = 0;
}

// From here on, the logs hold only what is done to the world after it has been restored.
void jg_begin_running_state(jg_simulation *simulation) {
  jg_update_colliders(simulation);
  forget(&simulation->particles.changes);
  forget(&simulation->springs.changes);
  for (int m = 0; m < simulation->bodies.count; m++) simulation->bodies.meshes[m].placed = false;
  for (int s = 0; s < simulation->solids.slot_count; s++) simulation->solids.list[s].changes = 0;
  simulation->solids.first_changed = 0;
  simulation->liquids.changed = false;
  simulation->retuned = simulation->resumed = true;
  simulation->restored = simulation->generation;
}

// ---- Checks ----

static int find_collider(const jg_simulation *simulation, double name, jg_error *error) {
  const jg_particles *particles = &simulation->particles;
  if (!jg_check_whole(error, "a thing", name, -1 - simulation->obstacles.count,
                      particles->count + simulation->solids.slot_count - 1))
    return 0;
  int n = (int)name;
  if (n == -1 && simulation->options.has_bounds && simulation->contacts.collider_count > 0)
    return 0;
  int collider = n < -1                  ? simulation->obstacles.list[-2 - n].collider
                 : n >= particles->count ? simulation->solids.list[n - particles->count].collider
                 : n >= 0                ? simulation->contacts.collider_of[n]
                                         : 0;
  if (!collider) jg_fail(error, JG_BAD_VALUE, "there is no thing %d", n);
  return collider;
}

static bool check_touch(jg_error *error, bool can) {
  if (!can) jg_fail(error, JG_BAD_VALUE, "those two cannot touch");
  return !jg_failed(error);
}

// Two things, and their pair. That is 0 after a failure, and if there is no room.
typedef struct couple {
  const jg_collider *it, *other;
  int pair;
  bool swapped; // `it` is the pair's second
} couple;

static couple find_couple(jg_simulation *simulation, double thing, double other, jg_error *error) {
  jg_contacts *contacts = &simulation->contacts;
  int a = find_collider(simulation, thing, error), b = find_collider(simulation, other, error);
  if (jg_failed(error)) return (couple){0};
  couple c = {&contacts->colliders[a], &contacts->colliders[b]};
  bool has_points = c.it->type == JG_MERE_POINTS || c.other->type == JG_MERE_POINTS;
  int scenery = is_scenery(c.it) + is_scenery(c.other);
  if (!check_touch(error, scenery < 2 && (scenery || !has_points) && !c.it->anchored &&
                              !c.other->anchored && (a != b || is_soft(c.it))))
    return c;
  bool is_hub = is_scenery(c.it) || (is_solid(c.it) && c.other->loose); // it may have many pairs
  c.pair = is_hub ? jg_require_pair(contacts, b, a) : jg_require_pair(contacts, a, b);
  c.swapped = c.pair && contacts->pairs[c.pair].colliders[0] != a;
  return c;
}

static void check_force(jg_error *error, double force, bool pushes) {
  jg_check_range(error, "a force", force, pushes ? 0 : -JG_LARGEST_SAVED, JG_LARGEST_SAVED);
}

static bool check_normal(jg_error *error, double nx, double ny) {
  jg_check_range(error, "a normal", nx, -1.001, 1.001);
  return jg_check_range(error, "a normal", ny, -1.001, 1.001);
}

// ---- Rows ----

static bool check_contact(const jg_contacts *contacts, couple c, const jg_contact_row *row,
                          jg_error *error) {
  bool of_discs = is_of_discs(contacts, c.pair);
  jg_check_whole(error, "point", row->point, 0, c.it->vertex_count + c.it->count - 1);
  jg_check_whole(error, "edge", row->edge, -of_discs, c.other->vertex_count - 1);
  check_force(error, row->force, !of_discs);
  check_force(error, row->friction, false);
  check_normal(error, row->nx, row->ny);
  if (!check_touch(error, contacts->pairs[c.pair].kind != JG_OF_SOLIDS && c.it->type != JG_WALLS &&
                              (c.it != c.other || row->point < c.it->vertex_count)))
    return false;
  // A thread may have been cut since.
  int point = (int)row->point, edge = (int)row->edge;
  return of_discs || (vertices_of(contacts, c.other)[edge].after != JG_NONE &&
                      (c.it != c.other || jg_may_meet_itself(contacts, c.it, point, edge)));
}

// A pair's rows follow each other.
static void restore_contact(jg_simulation *simulation, const jg_contact_row *row, jg_error *error) {
  jg_contacts *contacts = &simulation->contacts;
  couple c = find_couple(simulation, row->thing, row->other, error);
  if (!c.pair || !check_contact(contacts, c, row, error)) return;
  jg_collider_pair *pair = &contacts->pairs[c.pair];
  pair->touched = JG_EVERY_SIDE;
  float force = (float)row->force, friction = (float)row->friction, sign = c.swapped ? 1 : -1;
  if (row->edge == JG_NONE) {
    pair->discs = (jg_disc_pair){{sign * force, sign * friction}, {sign * force, sign * friction}};
    return;
  }
  jg_manifold *manifold = &pair->edges;
  if (manifold->count == 0) manifold->first = contacts->count;
  if (manifold->first + manifold->count != contacts->count ||
      2 * contacts->count >= contacts->room.all)
    return;
  contacts->live++;
  jg_contact *contact = &contacts->list[contacts->count++];
  *contact = (jg_contact){c.pair,
                          (int)row->point,
                          (int)row->edge,
                          manifold->count++,
                          .force = {force, friction},
                          .mean = {force, friction},
                          .normal = {(float)row->nx, (float)row->ny},
                          .end = c.swapped,
                          .active = true,
                          .pressed = true};
  jg_vec on_point = vec_rotate(vec(force, -friction), vec(row->nx, row->ny));
  store_pair(contact->load, on_point);
  load_scenery(contacts, c.pair, vec_scale(on_point, -sign));
}

// It is put back flat, and in the world's frame. The next tick finds the pair's patches afresh, and
// hands each force on to the nearest new point.
static void restore_patch(jg_simulation *simulation, const jg_patch_row *row, jg_error *error) {
  jg_contacts *contacts = &simulation->contacts;
  couple c = find_couple(simulation, row->thing, row->other, error);
  for (int k = 0; k < 2; k++) check_force(error, row->points[k].force, true);
  check_force(error, row->friction, false);
  if (!check_normal(error, row->nx, row->ny) || !c.pair ||
      !check_touch(error, contacts->pairs[c.pair].kind == JG_OF_SOLIDS))
    return;
  jg_patch *patch = jg_add_patch(&simulation->solid_contacts, contacts, c.pair);
  if (!patch) return;
  contacts->pairs[c.pair].touched = JG_EVERY_SIDE;
  patch->count = 1 + (row->points[1].force > 0);
  patch->reference = 1;
  patch->stillness = 1 | 2;
  patch->pressed = true;
  patch->face = vec_scale(vec(row->nx, row->ny), c.swapped ? -1 : 1);
  for (int k = 0; k < 2; k++) {
    patch->points[k] = vec(row->points[k].x, row->points[k].y);
    patch->forces[k] = patch->means[k] = (float)row->points[k].force;
  }
  patch->forces[2] = patch->means[2] = (float)row->friction;
  jg_vec on_first =
      vec_rotate(vec(row->points[0].force + row->points[1].force, -row->friction), patch->face);
  store_pair(patch->normal, patch->face);
  store_pair(patch->force, on_first);
  load_scenery(contacts, c.pair, on_first);
}

static void restore_pair(jg_simulation *simulation, const jg_pair_row *row, bool lands,
                         jg_error *error) {
  couple c = find_couple(simulation, row->thing, row->other, error);
  jg_check_whole(error, "touched", row->touched, 0, JG_EVERY_SIDE);
  jg_check_range(error, "a landing's force", row->force, 0, FLT_MAX);
  if (!check_normal(error, row->nx, row->ny) || !c.pair) return;
  jg_collider_pair *pair = &simulation->contacts.pairs[c.pair];
  jg_hits *hits = &simulation->hits;
  pair->touched = (uint8_t)row->touched;
  if (!lands || !check_touch(error, pair->kind == JG_OF_EDGES) ||
      hits->last_landing == hits->landing_room)
    return;
  double sign = c.swapped ? -1 : 1;
  hits->landings[hits->last_landing++] =
      (jg_landing){c.pair,
                   {(float)(sign * row->nx), (float)(sign * row->ny)},
                   (float)row->closing,
                   (float)(sign * row->turning),
                   (float)row->fallen,
                   (float)row->force,
                   (float)(sign * row->moment)};
  pair->edges.landing = (uint16_t)hits->last_landing;
}

void jg_restore_contact(jg_simulation *simulation, const jg_source *source, jg_value value) {
  jg_saved_row row = {.numbers = {0}};
  int width = value.count;
  if (width != JG_PATCH_WIDTH && width != JG_PAIR_WIDTH && width != JG_LANDING_WIDTH)
    width = JG_CONTACT_WIDTH;
  jg_as_row(source, value, row.numbers, width);
  if (width == JG_CONTACT_WIDTH) {
    restore_contact(simulation, &row.contact, source->error);
  } else if (width == JG_PATCH_WIDTH) {
    restore_patch(simulation, &row.patch, source->error);
  } else {
    restore_pair(simulation, &row.pair, width == JG_LANDING_WIDTH, source->error);
  }
}
