#include "bodies/threads.h"

// Where a path doubles back, two nodes may fall on one spot. Their link is this share of the
// spacing.
static const double SHORTEST_LINK = 0.25;

void jg_tune_threads(const jg_mesh *mesh, jg_springs *springs) {
  bool is_rope = mesh->kind == JG_ROPE;
  double strength = is_rope ? mesh->rope.strength : mesh->cloth.strength;
  for (int k = 0; k < mesh->spring_count; k++) {
    jg_spring *spring = &springs->list[mesh->first_spring + k];
    spring->stiffness = (float)(is_rope ? mesh->rope.stiffness : mesh->cloth.stiffness);
    spring->compression = is_rope ? spring->stiffness : (float)mesh->cloth.compression;
    spring->bending = is_rope && k > 0 ? (float)mesh->rope.bending : 0;
    spring->strength = (float)strength;
    spring->damping = (float)(is_rope ? mesh->rope.viscosity : mesh->cloth.viscosity);
    jg_retune_spring(springs, mesh->first_spring + k);
  }
}

// Enough that it settles as soon as it would if its springs were projected, which damps them.
double jg_default_viscosity(const jg_mesh *mesh, const jg_world_def *options) {
  double k = mesh->kind == JG_ROPE ? mesh->rope.stiffness : mesh->cloth.stiffness;
  double mass = mesh->kind == JG_ROPE ? mesh->rope.mass : mesh->cloth.mass;
  return k < INFINITY && jg_solver_traits[options->solver].keeps_energy
             ? lesser(0.04 * sqrt(k * mass), k / 480)
             : 0;
}

// ---- Ropes ----

static double segment_length(jg_polyline path, int k) {
  return vec_length(vec_sub(path.points[k + 1], path.points[k]));
}

double jg_path_length(jg_polyline path) {
  double length = 0;
  for (int k = 0; k + 1 < path.count; k++) length += segment_length(path, k);
  return length;
}

// Nodes are evenly spaced along the path, so a link cuts any corner that it spans.
void jg_place_rope(const jg_mesh *rope, jg_particles *particles, jg_springs *springs,
                   jg_polyline path) {
  const jg_rope_def *def = &rope->rope;
  int segment = 0, last = rope->columns - 1;
  double behind = 0; // the length of the path before that segment
  for (int k = 0; k <= last; k++) {
    double along = k * def->spacing - behind, length = segment_length(path, segment);
    while (along >= length && segment + 2 < path.count) {
      behind += length;
      along -= length;
      length = segment_length(path, ++segment);
    }
    jg_vec from = path.points[segment], to = path.points[segment + 1];
    jg_vec at = k < last && along < length ? vec_move(from, vec_sub(to, from), along / length)
                                           : path.points[path.count - 1];
    bool pinned = k == 0 ? def->pin != JG_ROPE_PIN_NONE : k == last && def->pin == JG_ROPE_PIN_ENDS;
    jg_particle_def node = {.x = at.x, .y = at.y, .mass = def->mass, .pinned = pinned};
    int i = jg_place_particle(particles, &node, JG_ROPE_NODE);
    if (k == 0) continue;
    jg_spring link = {i - 1, i, .owner = JG_OF_ROPE};
    link.rest = (float)greater(jg_spring_stretch(&link, particles), SHORTEST_LINK * def->spacing);
    jg_place_spring(springs, link);
  }
  jg_tune_threads(rope, springs);
}

// ---- Cloths. Each node is followed by its spring to the right, and then its spring down. ----

void jg_place_cloth(const jg_mesh *cloth, jg_particles *particles, jg_springs *springs) {
  const jg_cloth_def *def = &cloth->cloth;
  for (int row = 0; row < def->rows; row++) {
    for (int column = 0; column < def->columns; column++) {
      bool last = column == def->columns - 1;
      bool held = def->pin == JG_PIN_TOP || (def->pin == JG_PIN_CORNERS && (column == 0 || last));
      jg_particle_def node = {.x = def->x + column * def->spacing,
                              .y = def->y - row * def->spacing,
                              .mass = def->mass,
                              .pinned = row == 0 && held};
      int i = jg_place_particle(particles, &node, JG_CLOTH_NODE);
      jg_spring thread = {i, i + 1, (float)def->spacing, .owner = JG_OF_CLOTH};
      if (!last) jg_place_spring(springs, thread);
      thread.b = i + def->columns;
      if (row + 1 < def->rows) jg_place_spring(springs, thread);
    }
  }
  jg_tune_threads(cloth, springs);
}

jg_spring *jg_thread_between(const jg_mesh *cloth, const jg_springs *springs, int a, int b) {
  int node = (a < b ? a : b) - cloth->first;
  int row = node / cloth->columns, column = node % cloth->columns;
  int before = row * (2 * cloth->columns - 1) + column * (row + 1 < cloth->rows ? 2 : 1);
  jg_spring *spring = &springs->list[cloth->first_spring + before];
  return spring->b == (a < b ? b : a) ? spring : spring + 1;
}

bool jg_is_triangle_whole(const jg_mesh *mesh, const jg_springs *springs, jg_triangle triangle) {
  return is_jelly(mesh) || (is_whole(jg_thread_between(mesh, springs, triangle.a, triangle.b)) &&
                            is_whole(jg_thread_between(mesh, springs, triangle.a, triangle.c)));
}
