// Cutting. Every piece is made and its room reserved before anything changes, so a cut that is
// refused leaves the world as it was.
#include "base/memory.h"
#include "bodies/jelly.h"
#include "world/things.h"

// Lists the pieces of all the jellies that the blade would cut, jelly by jelly.
static jg_piece *find_pieces(const jg_world *world, jg_polyline blade, jg_error *error) {
  jg_piece *pieces = NULL, **end = &pieces;
  for (int p = 0; p < world->part_count; p++) {
    const jg_simulation *simulation = jg_part(world, p);
    for (int m = 0; m < simulation->bodies.count && !jg_failed(error); m++) {
      const jg_mesh *mesh = &simulation->bodies.meshes[m];
      if (is_jelly(mesh)) *end = jg_cut_jelly(mesh, &simulation->particles, blade, error);
      if (*end) jg_check_not_kept(error, mesh->generation <= simulation->kept.generation);
      for (; *end; end = &(*end)->next) (*end)->parent = m;
    }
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

// `heirs` holds a particle plus 1 for each of those that are to go.
static void insert_piece(jg_world *world, const jg_piece *piece, int *heirs) {
  jg_simulation *simulation = last_part(world);
  jg_particles *particles = &simulation->particles;
  const jg_mesh *mesh = jg_insert_jelly(world, piece->mesh, vec(0, 0), NULL);
  const jg_mesh *parent = &simulation->bodies.meshes[piece->parent];
  for (int k = 0; k < jg_node_count(mesh); k++) {
    jg_node_source source = piece->sources[k];
    int i = mesh->first + k, old = source.particle;
    jg_put_position(particles, i, source.position);
    jg_put_velocity(particles, i, source.velocity);
    if (old < 0) continue;
    float usual = (float)(jg_cell_mass(parent) * parent->nodes[old - parent->first].share);
    jg_put_mass(particles, i, particles->mass[i] * ((double)particles->mass[old] / usual));
    if (!heirs[old] || has_better_claim(particles, i, heirs[old] - 1)) heirs[old] = i + 1;
  }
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

static void replace_by_pieces(jg_world *world, const jg_piece *pieces, int *heirs) {
  jg_simulation *simulation = last_part(world);
  int old_count = simulation->particles.count;
  for (const jg_piece *piece = pieces; piece; piece = piece->next)
    insert_piece(world, piece, heirs);
  for (int i = 0; i < old_count; i++) {
    if (heirs[i] && is_pinned(&simulation->particles, i)) {
      jg_put_pin(&simulation->particles, heirs[i] - 1, true);
    }
  }
  hand_down_ties(&simulation->springs, heirs);
  int removed = 0;
  for (const jg_piece *piece = pieces; piece; piece = piece->next) {
    if (piece->next && piece->next->parent == piece->parent) continue;
    jg_remove_body(simulation, piece->parent - removed++);
  }
}

jg_status jg_world_cut(jg_world *world, const jg_polyline *line, int *pieces, jg_error *error) {
  JG_BEGIN(error);
  if (pieces) *pieces = 0;
  if (!jg_check_world(error, world) || !jg_check_given(error, "line", line) ||
      !jg_check_polyline(error, "points in a cut", *line)) {
    return error->status;
  }
  jg_piece *list = find_pieces(world, *line, error);
  jg_growth growth = {0};
  for (jg_piece *piece = list; piece; piece = piece->next)
    jg_add_jelly_growth(&growth, &piece->mesh);
  int *heirs = list ? jg_allocate(last_part(world)->particles.count, sizeof *heirs, error) : NULL;
  if (heirs && jg_reserve(last_part(world), growth, error)) {
    replace_by_pieces(world, list, heirs);
    if (pieces) *pieces = growth.meshes;
  } else {
    for (jg_piece *piece = list; piece; piece = piece->next) jg_free_jelly_arrays(&piece->mesh);
  }
  jg_release(heirs);
  jg_free_pieces(list);
  for (int p = 0; p < world->part_count && !jg_failed(error); p++) {
    jg_simulation *simulation = jg_part(world, p);
    for (const jg_vec *from = line->points; from + 1 < line->points + line->count; from++) {
      jg_sever_springs(&simulation->springs, &simulation->particles, from[0], from[1]);
    }
  }
  return error->status;
}
