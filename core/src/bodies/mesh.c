#include "bodies/mesh.h"

jg_vec jg_cell_size(const jg_mesh *mesh) {
  if (mesh->kind == JG_ROPE) return vec(mesh->rope.spacing, mesh->rope.spacing);
  if (mesh->kind == JG_CLOTH) return vec(mesh->cloth.spacing, mesh->cloth.spacing);
  return vec(mesh->jelly.width / (mesh->columns - 1), mesh->jelly.height / (mesh->rows - 1));
}

double jg_shortest_side(const jg_mesh *mesh) {
  jg_vec cell = jg_cell_size(mesh);
  return lesser(cell.x, cell.y);
}

// Cells are split along alternate diagonals, like a chessboard, so that no direction is favoured.
// Each triangle starts at its right angle.
jg_triangle jg_mesh_triangle(const jg_mesh *mesh, int index) {
  int column = index / 2 % (mesh->columns - 1);
  int row = index / 2 / (mesh->columns - 1);
  int bottom = jg_node(mesh, column, mesh->kind == JG_CLOTH ? row + 1 : row);
  int top = jg_node(mesh, column, mesh->kind == JG_CLOTH ? row : row + 1);
  int corners[] = {bottom, bottom + 1, top + 1, top};
  int k = 2 * (index % 2) + (column + row) % 2;
  return (jg_triangle){corners[k], corners[(k + 1) % 4], corners[(k + 3) % 4]};
}

jg_vec jg_rest_position(const jg_mesh *mesh, int particle) {
  jg_vec cell = jg_cell_size(mesh);
  int column = (particle - mesh->first) % mesh->columns;
  int row = (particle - mesh->first) / mesh->columns;
  return vec(column * cell.x - mesh->jelly.width / 2, row * cell.y - mesh->jelly.height / 2);
}

double jg_perimeter(const jg_particles *particles, const jg_mesh *mesh) {
  double perimeter = 0;
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    perimeter += vec_length(vec_sub(position_of(particles, jg_outline_node(mesh, k + 1)),
                                    position_of(particles, jg_outline_node(mesh, k))));
  }
  return perimeter;
}

jg_mesh_measures jg_measure_motion(const jg_particles *particles, const jg_mesh *mesh) {
  jg_mesh_measures is = {0};
  int end = mesh->first + jg_node_count(mesh);
  for (int i = mesh->first; i < end; i++) {
    is.mass += particles->mass[i];
    is.centre = vec_move(is.centre, position_of(particles, i), particles->mass[i]);
    is.velocity = vec_move(is.velocity, velocity_of(particles, i), particles->mass[i]);
  }
  is.centre = vec_scale(is.centre, 1 / is.mass);
  is.velocity = vec_scale(is.velocity, 1 / is.mass);
  for (int i = mesh->first; i < end; i++) {
    jg_vec arm = vec_sub(position_of(particles, i), is.centre);
    is.angular_momentum += particles->mass[i] * vec_cross(arm, velocity_of(particles, i));
    is.inertia += particles->mass[i] * vec_dot(arm, arm);
  }
  return is;
}

void jg_set_spin(jg_particles *particles, const jg_mesh *mesh, double angular_momentum) {
  jg_mesh_measures is = jg_measure_motion(particles, mesh);
  if (is.inertia == 0) return;
  double lacking = (angular_momentum - is.angular_momentum) / is.inertia;
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    field_move(particles->velocity, i, vec_right(vec_sub(is.centre, position_of(particles, i))),
               lacking);
  }
}

jg_mesh_measures jg_measure_mesh(const jg_particles *particles, const jg_mesh *mesh) {
  jg_mesh_measures is = jg_measure_motion(particles, mesh);
  is.perimeter = jg_perimeter(particles, mesh);
  is.box = box_around(is.centre);
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    jg_vec was = jg_rest_position(mesh, i);
    jg_vec now = vec_sub(position_of(particles, i), is.centre);
    is.turn = vec_move(is.turn, vec(vec_dot(was, now), vec_cross(was, now)), particles->mass[i]);
    is.box = box_including(is.box, position_of(particles, i));
  }
  is.turn = vec_unit(is.turn);
  for (int t = 0; t < jg_triangle_count(mesh); t++) {
    jg_triangle triangle = jg_mesh_triangle(mesh, t);
    double area =
        jg_signed_area(position_of(particles, triangle.a), position_of(particles, triangle.b),
                       position_of(particles, triangle.c));
    is.area += area;
    is.inverted += area < 0;
  }
  return is;
}
