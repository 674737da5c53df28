#include "bodies/bodies.h"

#include "bodies/clay.h"

#include <stddef.h>

static bool has_model(const jg_mesh *mesh, jg_model model) {
  return is_jelly(mesh) && mesh->jelly.model == model;
}

static bool uses_cells(const jg_mesh *jelly) {
  return jelly->springs_in_cells || jelly->jelly.model != JG_MODEL_SPRINGS;
}

jg_mesh *jg_mesh_of(const jg_bodies *bodies, const jg_particles *particles, int particle) {
  int index = particles->body[particle];
  return index < 0 ? NULL : &bodies->meshes[index];
}

void jg_prepare_jelly(jg_mesh *mesh, const jg_particles *particles, const jg_springs *springs,
                      jg_solver solver, float h) {
  jg_weigh_cells(mesh, particles);
  mesh->tuned_for = 0;
  mesh->springs_in_cells =
      is_clay(mesh) || (jg_solver_traits[solver].compliant && jg_are_cell_springs_stable(mesh, h));
  for (int k = 0; k < mesh->spring_count; k++) {
    springs->list[mesh->first_spring + k].method = mesh->springs_in_cells ? JG_IN_CELL : JG_SWEPT;
  }
}

void jg_anchor_jelly(jg_mesh *mesh, const jg_particles *particles, jg_solver solver, float h) {
  if (mesh->springs_in_cells && mesh->tuned_for != h) {
    jg_tune_dashpots(mesh, h, !jg_solver_traits[solver].keeps_energy);
  }
  mesh->tuned_for = h;
  if (uses_cells(mesh)) jg_anchor_cells(mesh, particles);
  jg_firm_up(mesh, h);
}

// ---- Forces and constraints ----

static jg_vec outline_place(const jg_particles *particles, const jg_mesh *mesh, jg_field shift,
                            int point) {
  return vec_add(jg_value_on_outline(mesh, particles->position, point),
                 jg_value_on_outline(mesh, shift, point));
}

static void push_outline(const jg_mesh *mesh, jg_field force, int point, jg_vec push) {
  jg_outline_point at = mesh->shape.points[point];
  const int *nodes = mesh->shape.cells[at.cell].nodes;
  for (int k = 0; k < 4; k++) {
    double weight = jg_corner_weight(at.u, at.v, k);
    if (weight > 0) field_move(force, mesh->first + nodes[k], push, weight);
  }
}

// E = γ · perimeter, so every edge of the outline pulls with the same force γ, however long it is.
// An edge that has almost vanished has no direction to pull in, and lets go.
static void add_tension(const jg_particles *particles, const jg_mesh *mesh, jg_field shift,
                        jg_field force) {
  double gamma = mesh->jelly.tension;
  double shortest = jg_shortest_taut_edge(mesh);
  for (int first = 0, end; first < mesh->shape.point_count; first = end) {
    end = jg_ring_end(&mesh->shape, first);
    jg_vec from = outline_place(particles, mesh, shift, end - 1), pull_before = {0, 0};
    for (int i = first, before = end - 1; i < end; before = i++) {
      jg_vec to = outline_place(particles, mesh, shift, i), edge = vec_sub(to, from);
      jg_vec pull = vec_scale(edge, gamma / greater(vec_length(edge), shortest));
      push_outline(mesh, force, before, vec_sub(pull, pull_before));
      from = to;
      pull_before = pull;
    }
    push_outline(mesh, force, end - 1, vec_scale(pull_before, -1));
  }
}

// Returns whether the team is now full.
static bool join(jg_team *team, const jg_mesh *mesh) {
  if (team->count == JG_TEAM) team->count = team->most_batches = 0;
  team->meshes[team->count++] = mesh;
  if (mesh->batch_count > team->most_batches) team->most_batches = mesh->batch_count;
  return team->count == JG_TEAM;
}

void jg_add_jelly_forces(jg_mesh *const *meshes, int count, const jg_particles *particles,
                         jg_field shift, jg_field force, float stable_dt) {
  jg_team team = {0};
  for (int m = 0; m < count; m++) {
    const jg_mesh *mesh = meshes[m];
    if (!is_jelly(mesh)) continue;
    if (uses_cells(mesh)) jg_measure_cells(mesh, shift);
    if (is_clay(mesh)) {
      mesh->clay->add_forces(mesh, force, stable_dt);
    } else if (mesh->jelly.model == JG_MODEL_FEM) {
      jg_add_element_forces(mesh, force, stable_dt);
    } else if (mesh->springs_in_cells) {
      jg_add_cell_spring_forces(mesh, force, stable_dt);
    }
    if (mesh->jelly.tension > 0) add_tension(particles, mesh, shift, force);
    if (mesh->springs_in_cells && join(&team, mesh)) jg_apply_dashpots(&team, particles);
  }
  if (team.count < JG_TEAM) jg_apply_dashpots(&team, particles);
}

bool jg_project_jellies(jg_mesh *const *meshes, int count, const jg_particles *particles) {
  jg_team team = {0};
  bool any = false;
  for (int m = 0; m < count; m++) {
    const jg_mesh *mesh = meshes[m];
    if (has_model(mesh, JG_MODEL_FEM)) any |= jg_project_corners(mesh, particles);
    if (has_model(mesh, JG_MODEL_AREA) && join(&team, mesh)) jg_project_areas(&team, particles);
  }
  if (team.count < JG_TEAM) jg_project_areas(&team, particles);
  return any || team.count > 0;
}
