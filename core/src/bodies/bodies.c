#include "bodies/bodies.h"

#include "bodies/cells.h"

#include <stddef.h>

static bool has_model(const jg_mesh *mesh, jg_model model) {
  return is_jelly(mesh) && mesh->jelly.model == model;
}

jg_mesh *jg_mesh_of(const jg_bodies *bodies, const jg_particles *particles, int particle) {
  if (particles->role[particle] == JG_LOOSE) return NULL;
  int low = 0;
  for (int high = bodies->count; high - low > 1;) {
    int middle = (low + high) / 2;
    *(bodies->meshes[middle].first <= particle ? &low : &high) = middle;
  }
  return &bodies->meshes[low];
}

void jg_prepare_bodies(jg_bodies *bodies, const jg_particles *particles,
                       const jg_springs *springs) {
  if (bodies->count == 0) return;
  for (int m = 0; m < bodies->count; m++) {
    jg_mesh *mesh = &bodies->meshes[m];
    jg_fill_cells(bodies, particles, mesh);
    mesh->tethered = false;
    for (int k = 0; k < jg_node_count(mesh); k++) {
      mesh->tethered |= is_pinned(particles, mesh->first + k);
    }
  }
  for (int s = 0; s < springs->count; s++) {
    const jg_spring *spring = &springs->list[s];
    for (int end = 0; spring->owner == JG_OF_USER && is_whole(spring) && end < 2; end++) {
      jg_mesh *mesh = jg_mesh_of(bodies, particles, end ? spring->a : spring->b);
      if (mesh) mesh->tethered = true;
    }
  }
}

// ---- Spin. Projection cuts the corner of every arc, which would slow a spinning jelly by about
// ω²h each second. While nothing can touch it, its angular momentum is put back. ----

void jg_begin_bodies(jg_bodies *bodies, const jg_particles *particles, bool keeps_spin) {
  for (int m = 0; m < bodies->count; m++) {
    jg_mesh *mesh = &bodies->meshes[m];
    jg_anchor_cells(bodies, particles, mesh);
    mesh->flying &= keeps_spin;
    if (mesh->flying) mesh->spin = jg_measure_motion(particles, mesh).angular_momentum;
  }
}

void jg_end_bodies(const jg_bodies *bodies, jg_particles *particles, double kept_by_drag) {
  for (int m = 0; m < bodies->count; m++) {
    const jg_mesh *mesh = &bodies->meshes[m];
    if (!mesh->flying) continue;
    jg_set_spin(particles, mesh, mesh->spin * kept_by_drag);
  }
}

// ---- Forces and constraints ----

// E = γ · perimeter, so every edge of the outline pulls with the same force γ, however long it is.
// An edge that has almost vanished has no direction to pull in, and lets go.
static void add_tension(const jg_particles *particles, const jg_mesh *mesh, jg_field shift,
                        jg_field force) {
  double gamma = mesh->jelly.tension;
  double shortest = jg_shortest_taut_edge(mesh);
  int a = jg_outline_node(mesh, -1);
  for (int k = 0; k < jg_outline_count(mesh); k++) {
    int b = jg_outline_node(mesh, k);
    jg_vec edge = vec_add(vec_sub(position_of(particles, b), position_of(particles, a)),
                          vec_sub(field_get(shift, b), field_get(shift, a)));
    double pull = gamma / greater(vec_length(edge), shortest);
    field_move(force, a, edge, pull);
    field_move(force, b, edge, -pull);
    a = b;
  }
}

bool jg_has_body_forces(const jg_bodies *bodies) {
  for (int m = 0; m < bodies->count; m++) {
    if (has_model(&bodies->meshes[m], JG_MODEL_FEM) || bodies->meshes[m].jelly.tension > 0) {
      return true;
    }
  }
  return false;
}

void jg_add_body_forces(const jg_bodies *bodies, const jg_particles *particles, jg_field shift,
                        jg_field force, float stable_dt) {
  for (int m = 0; m < bodies->count; m++) {
    const jg_mesh *mesh = &bodies->meshes[m];
    if (has_model(mesh, JG_MODEL_FEM)) jg_add_element_forces(bodies, mesh, shift, force, stable_dt);
    if (mesh->jelly.tension > 0) add_tension(particles, mesh, shift, force);
  }
}

void jg_project_bodies(const jg_bodies *bodies, jg_particles *particles) {
  for (int m = 0; m < bodies->count; m++) {
    const jg_mesh *mesh = &bodies->meshes[m];
    if (has_model(mesh, JG_MODEL_AREA)) jg_project_areas(bodies, mesh, particles->shift);
  }
}
