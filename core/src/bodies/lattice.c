// Builds jellies: a grid of particles, each joined to its neighbours.
#include "bodies/cells.h"
#include "bodies/material.h"

static const double DIAGONAL_RATIO = 0.7; // a brace's share of the stiffness

static jg_role role_of(const jg_mesh *mesh, int column, int row) {
  bool inner = column > 0 && column < mesh->columns - 1 && row > 0 && row < mesh->rows - 1;
  return inner ? JG_INNER_NODE : JG_OUTLINE_NODE;
}

static void place_nodes(jg_particles *particles, const jg_mesh *mesh, jg_vec origin) {
  jg_vec cell = jg_cell_size(mesh);
  for (int row = 0; row < mesh->rows; row++) {
    for (int column = 0; column < mesh->columns; column++) {
      jg_particle_def node = {.x = origin.x + column * cell.x,
                              .y = origin.y + row * cell.y,
                              .mass = jg_node_mass(mesh, column, row)};
      jg_place_particle(particles, &node, role_of(mesh, column, row));
    }
  }
}

static void join(jg_springs *springs, const jg_mesh *mesh, int a, int b, double rest,
                 bool diagonal) {
  jg_spring spring = {
      .a = a, .b = b, .rest = (float)rest, .owner = JG_OF_JELLY, .diagonal = diagonal};
  jg_follow_material(&spring, mesh);
  jg_place_spring(springs, spring);
}

static void place_springs(jg_springs *springs, const jg_mesh *mesh) {
  jg_vec cell = jg_cell_size(mesh);
  int columns = mesh->columns;
  for (int row = 0; row < mesh->rows; row++) {
    for (int column = 0; column < columns; column++) {
      int i = jg_node(mesh, column, row);
      bool has_right = column + 1 < columns;
      bool has_next_row = row + 1 < mesh->rows;
      if (has_right) join(springs, mesh, i, i + 1, cell.x, false);
      if (has_next_row) join(springs, mesh, i, i + columns, cell.y, false);
      if (has_right && has_next_row) {
        join(springs, mesh, i, i + columns + 1, vec_length(cell), true);
        join(springs, mesh, i + 1, i + columns, vec_length(cell), true);
      }
    }
  }
}

int jg_lattice_spring_count(const jg_mesh *mesh) {
  int cells = (mesh->columns - 1) * (mesh->rows - 1);
  int sides = 2 * jg_node_count(mesh) - mesh->columns - mesh->rows;
  return sides + 2 * cells;
}

int jg_place_lattice(jg_bodies *bodies, jg_particles *particles, jg_springs *springs, jg_mesh mesh,
                     jg_vec origin) {
  mesh.first = particles->count;
  mesh.first_spring = springs->count;
  mesh.spring_count = jg_lattice_spring_count(&mesh);
  mesh.diagonal_ratio = DIAGONAL_RATIO;
  mesh.first_cell_batch = bodies->cell_batch_count;
  mesh.cell_batch_count = jg_count_cell_batches(&mesh);
  bodies->cell_batch_count += mesh.cell_batch_count;
  bodies->meshes[bodies->count] = mesh;
  place_nodes(particles, &mesh, origin);
  place_springs(springs, &mesh);
  return bodies->count++;
}
