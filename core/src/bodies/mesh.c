#include "bodies/mesh.h"

jg_vec jg_cell_size(const jg_mesh *mesh) {
  if (mesh->kind == JG_ROPE) return vec(mesh->rope.spacing, mesh->rope.spacing);
  if (mesh->kind == JG_CLOTH) return vec(mesh->cloth.spacing, mesh->cloth.spacing);
  return mesh->shape.cell_size;
}

double jg_shortest_side(const jg_mesh *mesh) {
  jg_vec cell = jg_cell_size(mesh);
  return lesser(cell.x, cell.y);
}

double jg_cell_mass(const jg_mesh *mesh) {
  return mesh->jelly.density * mesh->shape.cell_size.x * mesh->shape.cell_size.y;
}

static jg_cell cloth_cell(const jg_mesh *mesh, int index) {
  int column = index % (mesh->columns - 1), row = index / (mesh->columns - 1);
  int top = row * mesh->columns + column, bottom = top + mesh->columns;
  return (jg_cell){column, row, {bottom, bottom + 1, top + 1, top}};
}

// Cells are split along alternate diagonals, like a chessboard, so that no direction is favoured.
// Each triangle starts at its right angle.
jg_triangle jg_mesh_triangle(const jg_mesh *mesh, int index) {
  jg_cell cell = is_jelly(mesh) ? mesh->shape.cells[index / 2] : cloth_cell(mesh, index / 2);
  int k = 2 * (index % 2) + (cell.column + cell.row) % 2;
  return (jg_triangle){mesh->first + cell.nodes[k], mesh->first + cell.nodes[(k + 1) % 4],
                       mesh->first + cell.nodes[(k + 3) % 4]};
}

jg_vec jg_rest_position(const jg_mesh *mesh, int particle) {
  jg_jelly_node node = mesh->nodes[particle - mesh->first];
  jg_vec cell = jg_cell_size(mesh);
  return vec((node.column - mesh->middle.x) * cell.x, (node.row - mesh->middle.y) * cell.y);
}

jg_vec jg_value_in_cell(const jg_mesh *mesh, jg_field field, int cell, double u, double v) {
  const int *nodes = mesh->shape.cells[cell].nodes;
  jg_vec sum = {0, 0};
  EACH_OF_FOUR(k) {
    sum = vec_move(sum, field_get(field, mesh->first + nodes[k]), jg_corner_weight(u, v, k));
  }
  return sum;
}

jg_vec jg_value_on_outline(const jg_mesh *mesh, jg_field field, int point) {
  jg_outline_point at = mesh->shape.points[point];
  return jg_value_in_cell(mesh, field, at.cell, at.u, at.v);
}

// Walks round the outline and the holes, for their length and for their winding about a point.
static double walk_outline(const jg_particles *particles, const jg_mesh *mesh, jg_vec point,
                           int *winding) {
  double length = 0;
  for (int first = 0, end; first < mesh->shape.point_count; first = end) {
    end = jg_ring_end(&mesh->shape, first);
    jg_vec from = jg_value_on_outline(mesh, particles->position, end - 1);
    for (int i = first; i < end; i++) {
      jg_vec to = jg_value_on_outline(mesh, particles->position, i);
      length += vec_length(vec_sub(to, from));
      *winding += jg_edge_winding(from, to, point);
      from = to;
    }
  }
  return length;
}

double jg_perimeter(const jg_particles *particles, const jg_mesh *mesh) {
  return walk_outline(particles, mesh, vec(0, 0), &(int){0});
}

bool jg_jelly_covers(const jg_particles *particles, const jg_mesh *mesh, jg_vec point) {
  int winding = 0;
  walk_outline(particles, mesh, point, &winding);
  return winding != 0;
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

jg_mesh_measures jg_measure_mesh(const jg_particles *particles, const jg_mesh *mesh) {
  jg_mesh_measures is = jg_measure_motion(particles, mesh);
  is.perimeter = jg_perimeter(particles, mesh);
  is.box = box_around(is.centre);
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    jg_vec was = is_jelly(mesh) ? jg_rest_position(mesh, i) : vec(0, 0);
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
    is.area += area * (is_jelly(mesh) ? mesh->shape.cells[t / 2].fill : 1);
    is.inverted += area < 0;
  }
  return is;
}
