#include "bodies/material.h"

// Each cell of a jelly shares its mass among its four corners, so a finer mesh weighs the same.
double jg_node_mass(const jg_mesh *mesh, int column, int row) {
  jg_vec cell = jg_cell_size(mesh);
  if (column == 0 || column == mesh->columns - 1) cell.x /= 2;
  if (row == 0 || row == mesh->rows - 1) cell.y /= 2;
  return mesh->jelly.density * cell.x * cell.y;
}

void jg_follow_material(jg_spring *spring, const jg_mesh *mesh) {
  double share = spring->diagonal ? mesh->diagonal_ratio : 1;
  spring->damping = (float)(share * mesh->jelly.viscosity);
  if (mesh->jelly.model == JG_MODEL_FEM) return; // its springs are only there for the viscosity
  spring->stiffness = spring->compression = (float)(share * mesh->jelly.stiffness);
  spring->cubic = (float)(share * mesh->jelly.cubic);
}

void jg_apply_materials(const jg_bodies *bodies, jg_particles *particles, jg_springs *springs) {
  for (int m = 0; m < bodies->count; m++) {
    const jg_mesh *mesh = &bodies->meshes[m];
    if (!is_jelly(mesh)) continue;
    for (int k = 0; k < jg_node_count(mesh); k++) {
      jg_put_mass(particles, mesh->first + k,
                  jg_node_mass(mesh, k % mesh->columns, k / mesh->columns));
    }
    for (int k = 0; k < mesh->spring_count; k++) {
      jg_follow_material(&springs->list[mesh->first_spring + k], mesh);
    }
  }
}
