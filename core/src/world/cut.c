// Cutting. Every piece is made and its room reserved before anything changes, so a cut that is
// refused leaves the world as it was.
#include "world/cut.h"

#include "base/memory.h"
#include "world/solid_calls.h"

// Lists the pieces of all the jellies that the blade would cut, jelly by jelly.
static jg_piece *find_pieces(const jg_simulation *simulation, jg_polyline blade, jg_error *error) {
  jg_piece *pieces = NULL, **end = &pieces;
  EACH_BODY (mesh, &simulation->bodies) {
    if (is_jelly(mesh) && !jg_failed(error))
      *end = jg_cut_jelly(mesh, &simulation->particles, blade, error);
    if (*end) jg_check_not_kept(error, mesh->generation <= simulation->kept.generation);
    for (; *end; end = &(*end)->next) (*end)->parent = (int)(mesh - simulation->bodies.meshes);
  }
  return pieces;
}

// A node near the cut is copied into several pieces. Its heir, which takes its pin and its ties, is
// the copy that is inside its outline, or else the heaviest.
static bool has_better_claim(const jg_particles *particles, int i, int other) {
  bool outside = particles->role[i] == JG_GHOST_NODE;
  if (outside != (particles->role[other] == JG_GHOST_NODE)) return !outside;
  return particles->mass[i] > particles->mass[other];
}

jg_mesh *jg_insert_piece(jg_simulation *simulation, const jg_piece *piece, int *heirs) {
  jg_particles *particles = &simulation->particles;
  jg_mesh *mesh = jg_insert_jelly(simulation, piece->mesh);
  const jg_mesh *parent = &simulation->bodies.meshes[piece->parent];
  for (int k = 0; k < jg_node_count(mesh); k++) {
    jg_node_source source = piece->sources[k];
    int i = mesh->first + k, old = source.particle;
    jg_put_position(particles, i, source.position);
    jg_put_velocity(particles, i, source.velocity);
    if (old < 0) continue;
    jg_put_mass(particles, i, particles->mass[i] * jg_extra_weight(parent, particles, old));
    if (!heirs[old] || has_better_claim(particles, i, heirs[old] - 1)) heirs[old] = i + 1;
  }
  return mesh;
}

static void hand_down_ties(jg_springs *springs, const int *heirs) {
  for (int s = 0; s < springs->count; s++) {
    jg_spring spring = springs->list[s];
    if (spring.owner != JG_OF_USER || spring.state == JG_VACANT) continue;
    if (!heirs[spring.a] && !heirs[spring.b]) continue;
    bool whole = is_whole(&spring);
    if (whole) jg_break_spring(springs, s);
    if (heirs[spring.a]) spring.a = heirs[spring.a] - 1;
    if (heirs[spring.b]) spring.b = heirs[spring.b] - 1;
    jg_put_spring(springs, s, spring);
    if (!whole) jg_break_spring(springs, s);
  }
}

// The pointer goes on with the piece that has the point in its hand, or else with an heir of what
// it held. The pieces are the bodies from `first_piece` on, in the order of the list.
static void hand_down_grip(jg_simulation *simulation, const jg_piece *pieces, int first_piece,
                           const int *heirs) {
  jg_pointer *pointer = &simulation->pointer;
  const jg_particles *particles = &simulation->particles;
  const jg_bodies *bodies = &simulation->bodies;
  if (pointer->count == 0) return;
  const jg_mesh *held = jg_mesh_of(bodies, particles, pointer->held[0]), *heir = NULL;
  for (int k = 0; k < pointer->count && !heir; k++) {
    if (heirs[pointer->held[k]]) heir = jg_mesh_of(bodies, particles, heirs[pointer->held[k]] - 1);
  }
  jg_vec point = jg_point_in_hand(pointer, particles);
  const jg_mesh *mesh = &bodies->meshes[first_piece];
  for (const jg_piece *piece = pieces; piece; piece = piece->next, mesh++) {
    if (&bodies->meshes[piece->parent] != held) continue;
    if (!heir || jg_jelly_covers(particles, mesh, point)) heir = mesh;
  }
  if (!heir) return;
  jg_shift_grip(pointer, particles, &simulation->springs, heir, point, simulation->options.gravity);
}

void jg_hand_down(jg_simulation *simulation, const jg_piece *pieces, int first_piece,
                  const int *heirs) {
  for (int i = 0; i < simulation->particles.count; i++) {
    if (heirs[i] && is_pinned(&simulation->particles, i)) {
      jg_put_pin(&simulation->particles, heirs[i] - 1, true);
    }
  }
  hand_down_ties(&simulation->springs, heirs);
  hand_down_grip(simulation, pieces, first_piece, heirs);
  if (runs_solids(simulation))
    simulation->solid_calls->hand_down_joints(simulation, pieces, first_piece);
}

static void replace_by_pieces(jg_simulation *simulation, const jg_piece *pieces, int *heirs) {
  int first_piece = simulation->bodies.count;
  for (const jg_piece *piece = pieces; piece; piece = piece->next)
    jg_insert_piece(simulation, piece, heirs);
  jg_hand_down(simulation, pieces, first_piece, heirs);
  // A piece fills each gap, so the other parents stay where they are.
  for (const jg_piece *piece = pieces; piece; piece = piece->next) {
    if (piece->next && piece->next->parent == piece->parent) continue;
    jg_remove_body(simulation, piece->parent);
  }
}

int jg_cut_bodies(jg_simulation *simulation, jg_polyline line, jg_error *error) {
  jg_piece *list = find_pieces(simulation, line, error);
  jg_growth growth = {0};
  for (jg_piece *piece = list; piece; piece = piece->next)
    jg_add_jelly_growth(&growth, &piece->mesh);
  int *heirs =
      list ? jg_allocate(simulation->particles.count + growth.particles, sizeof *heirs, error)
           : NULL;
  int solids =
      runs_solids(simulation) ? simulation->solid_calls->cut(simulation, line, growth, error) : 0;
  if (heirs && jg_reserve(simulation, growth, error)) {
    replace_by_pieces(simulation, list, heirs);
  } else {
    for (jg_piece *piece = list; piece; piece = piece->next) jg_free_jelly_arrays(&piece->mesh);
  }
  jg_release(heirs);
  jg_free_pieces(list);
  return jg_failed(error) ? 0 : growth.meshes + solids;
}

void jg_cut_springs(jg_simulation *simulation, jg_polyline line) {
  for (const jg_vec *from = line.points; from + 1 < line.points + line.count; from++) {
    jg_sever_springs(&simulation->springs, &simulation->particles, from[0], from[1]);
  }
}
