// A jelly that cracks is meshed afresh and replaced, as by a cut, but its largest piece takes its
// generation and its place in the list. All is allocated first, so a tear that cannot be paid for
// changes nothing, and is tried again after the next tick.
#include "world/tearing.h"

#include "base/memory.h"
#include "bodies/cracks.h"
#include "bodies/pieces.h"
#include "collision/broad_phase.h"
#include "world/cut.h"
#include "world/panels.h"

// ---- The pieces ----

static double fill_of(const jg_piece *piece) {
  double sum = 0;
  for (int c = 0; c < piece->mesh.shape.cell_count; c++) sum += piece->mesh.shape.cells[c].fill;
  return sum;
}

// A crack leaves one piece or two.
static jg_piece *largest_first(jg_piece *pieces) {
  jg_piece *other = pieces->next;
  if (!other || fill_of(other) <= fill_of(pieces)) return pieces;
  pieces->next = other->next;
  other->next = pieces;
  return other;
}

// It is the same flesh under the same load, so it goes on with the same substeps.
static void carry_on(jg_mesh *piece, const jg_mesh *whole, int64_t run) {
  piece->squeeze = whole->squeeze;
  piece->blow_rate = whole->blow_rate;
  piece->tear.calm = jg_unloading_time(whole);
  piece->tear.run = run;
  piece->tear.is_new = true;
}

// Its nodes keep the way that they have come, so that a picture between two ticks does not jump.
static jg_mesh *insert(jg_simulation *simulation, const jg_piece *piece, int *heirs) {
  jg_mesh *mesh = jg_insert_piece(simulation, piece, heirs);
  jg_field travel = simulation->particles.travel;
  for (int k = 0; k < mesh->shape.node_count; k++) {
    jg_node_source source = piece->sources[k];
    field_set(travel, mesh->first + k,
              source.particle < 0 ? vec_scale(source.velocity, simulation->options.dt)
                                  : field_get(travel, source.particle));
  }
  return mesh;
}

// Moves the newest body, in the order of creation, to just after the one at `index`.
static void move_after(jg_bodies *bodies, int index) {
  int link = bodies->newest;
  jg_mesh *moved = body_at(bodies, link), *before = &bodies->meshes[index];
  if (before->later == link) return;
  bodies->newest = moved->earlier;
  body_at(bodies, moved->earlier)->later = 0;
  moved->earlier = index + 1;
  moved->later = before->later;
  before->later = body_at(bodies, moved->later)->earlier = link;
}

static double held_mass(const jg_pointer *pointer, const jg_particles *particles) {
  double mass = 0;
  for (int k = 0; k < pointer->count; k++) mass += particles->mass[pointer->held[k]];
  return mass;
}

// A fresh hold in each tick of a crack's run would creep. So the pointer keeps the nodes that it
// had, if they are all on the piece that it has gone on with.
static void keep_hold(jg_simulation *simulation, jg_pointer was, const int *heirs) {
  jg_pointer *pointer = &simulation->pointer;
  const jg_particles *particles = &simulation->particles;
  if (pointer->count == 0) return;
  for (int k = 0; k < was.count; k++) {
    int heir = was.held[k] = heirs[was.held[k]] - 1;
    if (heir < 0 || particles->body[heir] != particles->body[pointer->held[0]]) return;
  }
  was.load = pointer->load * held_mass(pointer, particles) / held_mass(&was, particles);
  *pointer = was;
}

// The pieces have come to where they are by themselves, so what they go on touching is no hit.
static void keep_touching(jg_simulation *simulation, const jg_mesh *whole, int first_piece) {
  jg_contacts *contacts = &simulation->contacts;
  jg_changes *changes = &simulation->particles.changes;
  jg_update_colliders(simulation);
  for (int k = 0; k < changes->count; k++) changes->kinds[changes->particles[k]] = JG_RETUNED;
  int collider = contacts->collider_of[whole->first];
  EACH_PAIR_OF (link, contacts, collider) {
    int partner = partner_at(contacts, link), sides = contacts->pairs[link / 2].touched;
    for (int m = first_piece; sides && partner != collider && m < simulation->bodies.count; m++) {
      int own = contacts->collider_of[simulation->bodies.meshes[m].first];
      int pair = jg_require_pair(contacts, own, partner);
      if (pair) contacts->pairs[pair].touched = (uint8_t)(sides & JG_EVERY_SIDE);
    }
  }
}

static void replace(jg_simulation *simulation, int index, const jg_piece *pieces, int *heirs) {
  jg_bodies *bodies = &simulation->bodies;
  jg_mesh *whole = &bodies->meshes[index];
  int first_piece = bodies->count;
  jg_mesh *heir = insert(simulation, pieces, heirs);
  uint32_t spare = heir->generation;
  bool again = whole->tear.run == bodies->run;
  heir->generation = whole->generation;
  heir->parent = whole->parent;
  heir->tear.is_new = again && whole->tear.is_new;
  heir->tear.shed = pieces->next || (again && whole->tear.shed);
  move_after(bodies, index);
  for (const jg_piece *piece = pieces->next; piece; piece = piece->next)
    insert(simulation, piece, heirs);

  jg_pointer was = simulation->pointer;
  jg_hand_down(simulation, pieces, first_piece, heirs);
  keep_hold(simulation, was, heirs);
  keep_touching(simulation, whole, first_piece);
  whole->generation = spare; // or the heir's joints would go with it
  jg_remove_body(simulation, index);
  bodies->tears++;
}

static void tear(jg_simulation *simulation, int index) {
  const jg_mesh *whole = &simulation->bodies.meshes[index];
  jg_error error = {JG_OK};
  jg_crack crack;
  jg_region cracked = {0};
  jg_piece *pieces = NULL;
  if (jg_find_crack(whole, &simulation->particles, &crack) &&
      jg_open_crack(&cracked, &whole->shape, &crack, &error))
    pieces = jg_make_pieces(whole, &simulation->particles, &cracked, &error);
  jg_free_region(&cracked);

  jg_growth growth = {0};
  for (jg_piece *piece = pieces; piece; piece = piece->next) {
    piece->parent = index;
    carry_on(&piece->mesh, whole, simulation->bodies.run);
    jg_add_jelly_growth(&growth, &piece->mesh);
  }
  int *heirs = jg_allocate(simulation->particles.count + growth.particles, sizeof *heirs, &error);
  if (pieces && jg_reserve(simulation, growth, &error)) {
    pieces = largest_first(pieces);
    replace(simulation, index, pieces, heirs);
  } else {
    for (jg_piece *piece = pieces; piece; piece = piece->next) jg_free_jelly_arrays(&piece->mesh);
  }
  jg_release(heirs);
  jg_free_pieces(pieces);
}

// ---- After a tick ----

// Marks those that are due, and returns how many they are. None sleeps while a tear may be to come.
static int mark_jellies(jg_simulation *simulation) {
  jg_schedule *schedule = &simulation->schedule;
  int64_t visit = 0;
  int count = 0;
  for (int k = 0; simulation->bodies.count > 0 && k < schedule->awake_count; k++) {
    int collider = schedule->awake[k];
    const jg_collider *it = &simulation->contacts.colliders[collider];
    if (it->type != JG_SOFT_RING) continue;
    jg_mesh *mesh = mesh_of_collider(simulation, it);
    if (mesh->jelly.tear_strain == INFINITY || mesh->generation <= simulation->kept.generation)
      continue;
    if (!visit) visit = ++simulation->contacts.clock;
    if (schedule->members[collider].visit == visit) continue;
    schedule->members[collider].visit = visit;
    bool unloads = mesh->tear.calm > 0;
    mesh->tear.calm = greater(mesh->tear.calm - simulation->options.dt, 0);
    jg_crack crack;
    mesh->tear.due = jg_find_crack(mesh, &simulation->particles, &crack);
    count += mesh->tear.due;
    if (mesh->tear.due || unloads) jg_wake(simulation, collider);
  }
  return count;
}

// They tear in order of creation, which a saved world keeps.
void jg_tear_jellies(jg_simulation *simulation) {
  jg_bodies *bodies = &simulation->bodies;
  for (int count = simulation->diverged ? 0 : mark_jellies(simulation); count > 0; count--) {
    jg_mesh *mesh = body_at(bodies, bodies->oldest);
    while (!mesh->tear.due) mesh = body_at(bodies, mesh->later);
    mesh->tear.due = false;
    tear(simulation, (int)(mesh - bodies->meshes));
  }
}

// ---- What tore. Only the last panel has jellies that are not a scene's. ----

int jg_tear_count(const jg_world *world) { return last_panel(world).simulation->bodies.tears; }

jg_body jg_renumbered(const jg_world *world, uint32_t generation) {
  panel p = last_panel(world);
  jg_body body = {0};
  EACH_BODY (mesh, &p.simulation->bodies) {
    if (mesh->generation == generation && is_jelly(mesh)) show_body(&p, mesh, &body);
  }
  return body;
}

// With `tears` NULL it only counts.
static int list_tears(const jg_world *world, jg_tear *tears) {
  panel p = last_panel(world);
  const jg_bodies *bodies = &p.simulation->bodies;
  int count = 0;
  EACH_BODY (mesh, bodies) {
    if (mesh->tear.run != bodies->run || (mesh->tear.shed && !mesh->tear.is_new)) continue;
    jg_tear it = {0};
    show_body(&p, mesh, mesh->tear.is_new ? &it.piece : &it.body);
    if (mesh->tear.is_new) it.body = jg_renumbered(world, mesh->parent);
    if (tears && it.body.count) tears[count] = it;
    count += it.body.count > 0;
  }
  return count;
}

int jg_world_torn(const jg_world *world, jg_tear *tears, int capacity) {
  int count = world && jg_tear_count(world) ? list_tears(world, NULL) : 0;
  return tears && count && count <= capacity ? list_tears(world, tears) : count;
}
