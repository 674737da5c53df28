// Finite elements: triangles of a corotated linear material, in plane stress.
//
//   Ψ(F) = μ/2 (σ₁ - σ₂)² + K/2 (σ₁ + σ₂ - 2)²
//
// σ₁ and σ₂ are the principal stretches of F, signed, so an inverted triangle pushes back.
#include "bodies/bodies.h"
#include "bodies/cells.h"
#include "bodies/gradient.h"

static const double STABLE_PHASE = 1.8; // ωh of the fastest mode; stability ends at 2

static jg_moduli moduli_of(const jg_mesh *mesh, double share) {
  double young = share * mesh->jelly.young;
  double poisson = mesh->jelly.poisson;
  return (jg_moduli){(float)(young / (2 * (1 + poisson))), (float)(young / (2 * (1 - poisson)))};
}

JG_INLINE wide energy_density(jg_matrix F, jg_moduli m) {
  wide swelling = wide_length(rotation(F)) - 2;
  return m.shear / 2 * wide_dot(distortion(F), distortion(F)) + m.bulk / 2 * swelling * swelling;
}

// P = ∂Ψ/∂F
JG_INLINE jg_matrix stress(jg_matrix F, jg_moduli m) {
  wide size = wide_length(rotation(F));
  wide_vec d = wide_scale(distortion(F), wide_of(m.shear));
  wide_vec r = wide_scale(rotation(F), m.bulk * (size - 2) / size);
  return (jg_matrix){{r.x + d.x, d.y + r.y}, {d.y - r.y, r.x - d.x}};
}

static jg_vec cells_per_metre(const jg_mesh *mesh) {
  jg_vec cell = jg_cell_size(mesh);
  return vec(1 / cell.x, 1 / cell.y);
}

// How hard a triangle pulls on the far ends of its two sides: -area P, over each rest length.
JG_INLINE jg_matrix pulls(wide_vec across, wide_vec up, wide area, jg_vec per_metre, jg_moduli m) {
  jg_matrix P = stress(deformation_gradient(across, up, per_metre), m);
  return (jg_matrix){wide_scale(P.x, -area * (float)per_metre.x),
                     wide_scale(P.y, -area * (float)per_metre.y)};
}

double jg_fastest_element_mode(const jg_mesh *mesh) {
  jg_moduli m = moduli_of(mesh, 1);
  jg_vec per_metre = cells_per_metre(mesh);
  return sqrt(6 * ((double)m.shear + m.bulk) / mesh->jelly.density * vec_dot(per_metre, per_metre));
}

// pbd and xpbd never blow up: given too few substeps, they make a material as stiff as is stable.
jg_moduli jg_moduli_of(const jg_mesh *mesh, float stable_dt) {
  if (stable_dt == 0) return moduli_of(mesh, 1);
  double spare = STABLE_PHASE / (jg_fastest_element_mode(mesh) * stable_dt);
  return moduli_of(mesh, lesser(1, spare * spare));
}

void jg_add_element_forces(const jg_mesh *mesh, jg_field force, float stable_dt) {
  jg_moduli m = jg_moduli_of(mesh, stable_dt);
  jg_vec per_metre = cells_per_metre(mesh);
  jg_window_copy copy;
  EACH_CELL_BATCH (cells, mesh) {
    jg_window forces = open_window(mesh, cells, force, &copy);
    EACH_LANE (lane) {
      wide area = 0.5F * load(cells->rest_area + lane) * load(cells->fill + lane);
      wide_vec bottom = link_span(cells, lane, JG_BOTTOM_SIDE),
               top = link_span(cells, lane, JG_TOP_SIDE);
      wide_vec left = link_span(cells, lane, JG_LEFT_SIDE),
               right = link_span(cells, lane, JG_RIGHT_SIDE);
      jg_matrix lower = pulls(bottom, cells->odd ? right : left, area, per_metre, m);
      jg_matrix upper = pulls(top, cells->odd ? left : right, area, per_metre, m);
      wide_vec on_left = cells->odd ? upper.y : lower.y;
      wide_vec on_right = cells->odd ? lower.y : upper.y;
      wide_vec f[] = {
          [JG_BOTTOM_LEFT] = wide_scale(wide_add(lower.x, on_left), wide_of(-1)),
          [JG_BOTTOM_RIGHT] = wide_sub(lower.x, on_right),
          [JG_TOP_RIGHT] = wide_add(upper.x, on_right),
          [JG_TOP_LEFT] = wide_sub(on_left, upper.x),
      };
      add_at_corners(forces, lane, f);
    }
    close_window(mesh, cells, force, &copy);
  }
}

// ---- One triangle at a time, for measures and figures ----

JG_COLD static jg_matrix triangle_gradient(const jg_particles *particles, const jg_mesh *mesh,
                                           int index) {
  jg_triangle triangle = jg_mesh_triangle(mesh, index);
  wide_vec sides[2] = {0}; // across, then up
  for (int k = 0; k < 2; k++) {
    int end = k ? triangle.b : triangle.c;
    jg_vec side = vec_sub(position_of(particles, end), position_of(particles, triangle.a));
    jg_jelly_node from = mesh->nodes[triangle.a - mesh->first], to = mesh->nodes[end - mesh->first];
    side = vec_scale(side, to.column - from.column + to.row - from.row);
    bool across = to.row == from.row;
    sides[across ? 0 : 1] = (wide_vec){wide_of((float)side.x), wide_of((float)side.y)};
  }
  return deformation_gradient(sides[0], sides[1], cells_per_metre(mesh));
}

JG_COLD double jg_element_energy(const jg_particles *particles, const jg_mesh *mesh) {
  double sum = 0;
  for (int t = 0; t < jg_triangle_count(mesh); t++) {
    wide density = energy_density(triangle_gradient(particles, mesh, t), moduli_of(mesh, 1));
    sum += (double)wide_lane(density, 0) * mesh->shape.cells[t / 2].fill;
  }
  return sum * mesh->shape.cell_size.x * mesh->shape.cell_size.y / 2;
}

static jg_vec first_lane(wide_vec a) { return vec(wide_lane(a.x, 0), wide_lane(a.y, 0)); }

// P, with the triangle's rotation undone.
JG_COLD jg_stress jg_element_stress(const jg_particles *particles, const jg_mesh *mesh,
                                    int triangle) {
  jg_matrix F = triangle_gradient(particles, mesh, triangle);
  jg_matrix P = stress(F, moduli_of(mesh, 1));
  jg_vec turn = vec_unit(first_lane(rotation(F)));
  return (jg_stress){.xx = vec_dot(turn, first_lane(P.x)),
                     .yy = vec_cross(turn, first_lane(P.y)),
                     .xy = vec_cross(turn, first_lane(P.x))};
}
