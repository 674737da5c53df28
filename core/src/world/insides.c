#include "world/insides.h"

#include "bodies/jelly.h"
#include "contacts/neighbours.h"
#include "world/arrays.h"
#include "world/things.h"

static const jg_particles *particles_of(const jg_world *world) {
  return &world->simulation.particles;
}

static jg_mesh *nth_mesh(const jg_world *world, int body) {
  return &world->simulation.bodies.meshes[body];
}

// ---- The world ----

jg_tuning *jg_tuning_of(jg_world *world) { return &world->simulation.tuning; }

int jg_substeps_asked_for(const jg_world *world) { return world->simulation.options.substeps; }

void jg_set_diverged(jg_world *world, bool diverged) { world->simulation.diverged = diverged; }

// ---- Particles ----

double jg_radius(const jg_world *world, int particle) {
  return particles_of(world)->radius[particle];
}

void jg_set_position(jg_world *world, int particle, jg_vec position) {
  jg_put_position(&world->simulation.particles, particle, position);
}

jg_vec jg_blended_position(const jg_world *world, int particle, double blend) {
  const jg_particles *particles = particles_of(world);
  double back = world->simulation.diverged ? 0 : blend - 1;
  return vec_move(position_of(particles, particle), field_get(particles->shift, particle), back);
}

// ---- Springs ----

int jg_spring_count(const jg_world *world) { return world->simulation.springs.count; }

jg_spring_view jg_view_spring(const jg_world *world, int spring) {
  const jg_spring *it = &world->simulation.springs.list[spring];
  return (jg_spring_view){it->a,
                          it->b,
                          it->rest,
                          jg_spring_stretch(it, particles_of(world)),
                          it->owner != JG_OF_USER,
                          is_whole(it)};
}

double jg_pull_at(const jg_world *world, int spring, double stretch) {
  return jg_spring_pull(&world->simulation.springs.list[spring], stretch);
}

void jg_set_spring_law(jg_world *world, int spring, double stiffness, double cubic,
                       double damping) {
  jg_spring *it = &world->simulation.springs.list[spring];
  it->stiffness = it->compression = (float)stiffness;
  it->cubic = (float)cubic;
  it->damping = (float)damping;
  world->simulation.retuned = true;
}

// ---- Cloths and jellies ----

jg_body jg_nth_body(const jg_world *world, int body) { return jg_handle_of(nth_mesh(world, body)); }

const jg_jelly_def *jg_def_of(const jg_world *world, int jelly) {
  return &nth_mesh(world, jelly)->jelly;
}

double jg_diagonal_ratio(const jg_world *world, int jelly) {
  return nth_mesh(world, jelly)->diagonal_ratio;
}

void jg_set_diagonal_ratio(jg_world *world, int jelly, double ratio) {
  jg_simulation *simulation = &world->simulation;
  nth_mesh(world, jelly)->diagonal_ratio = ratio;
  jg_apply_jelly_material(nth_mesh(world, jelly), &simulation->particles, &simulation->springs);
  simulation->retuned = true;
}

jg_mesh_measures jg_measure_body(const jg_world *world, int body) {
  return jg_measure_mesh(particles_of(world), nth_mesh(world, body));
}

jg_mesh_measures jg_body_motion(const jg_world *world, int body) {
  return jg_measure_motion(particles_of(world), nth_mesh(world, body));
}

int jg_outline_length(const jg_world *world, int jelly) {
  return jg_outline_count(nth_mesh(world, jelly));
}

int jg_outline_particle(const jg_world *world, int jelly, int k) {
  return jg_outline_node(nth_mesh(world, jelly), k);
}

int jg_triangles_in(const jg_world *world, int body) {
  return jg_triangle_count(nth_mesh(world, body));
}

jg_triangle jg_nth_triangle(const jg_world *world, int body, int triangle) {
  return jg_mesh_triangle(nth_mesh(world, body), triangle);
}

jg_stress jg_stress_in(const jg_world *world, int jelly, int triangle) {
  return jg_element_stress(particles_of(world), nth_mesh(world, jelly), triangle);
}

// ---- Obstacles ----

int jg_corner_count(const jg_world *world, int obstacle) {
  return world->simulation.obstacles.list[obstacle].count;
}

jg_vec jg_nth_corner(const jg_world *world, int obstacle, int corner) {
  const jg_obstacles *obstacles = &world->simulation.obstacles;
  return jg_corner_position(obstacles, &obstacles->list[obstacle], corner, 0);
}

// ---- Contacts ----

int jg_contact_count(const jg_world *world) {
  return world->simulation.contacts.lists[JG_YIELDING].count;
}

static jg_vec surface_position(const jg_world *world, int point) {
  jg_vertex under = jg_nodes_under(&world->simulation.contacts.surface, point);
  jg_vec at = {0, 0};
  for (int k = 0; k < 4; k++)
    at = vec_move(at, position_of(particles_of(world), under.node[k]), under.weight[k]);
  return at;
}

jg_contact_view jg_view_contact(const jg_world *world, int contact) {
  const jg_surface *surface = &world->simulation.contacts.surface;
  const jg_contact *it = &world->simulation.contacts.lists[JG_YIELDING].items[contact];
  const jg_edge *edge = &surface->edges[it->edge];
  double h = world->simulation.substeps.h;
  return (jg_contact_view){surface->points[it->point].shape,
                           surface->points[edge->a].shape,
                           surface_position(world, it->point),
                           {surface_position(world, edge->a), surface_position(world, edge->b)},
                           {it->memory.normal_x, it->memory.normal_y},
                           it->memory.push / (h * h)};
}

// ---- The pointer ----

jg_pointer_view jg_view_pointer(const jg_world *world) {
  const jg_pointer *pointer = &world->simulation.pointer;
  return (jg_pointer_view){pointer->held, pointer->count, pointer->target, pointer->grip};
}

void jg_set_pointer_strength(jg_world *world, double strength) {
  world->simulation.pointer.strength = strength;
}

// ---- Discs ----

int64_t *jg_bounce_counter(jg_world *world) { return &world->simulation.contacts.bounces; }

jg_search_view jg_view_latest_search(const jg_world *world) {
  const jg_contacts *contacts = &world->simulation.contacts;
  return (jg_search_view){contacts->neighbours.circles, contacts->neighbours.tests};
}

void jg_search_again(jg_world *world, bool at_once) {
  world->simulation.contacts.neighbours.stale = true;
  if (!at_once) return;
  jg_contact_context context = jg_prepare(&world->simulation);
  jg_track_particles(&context, false);
}

void jg_expect_discs(jg_world *world, int count, jg_error *error) {
  jg_grow_arrays(&world->simulation, (jg_growth){.particles = count, .discs = count}, error);
}
