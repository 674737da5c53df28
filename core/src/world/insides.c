#include "world/insides.h"

#include "bodies/jelly.h"
#include "bodies/threads.h"
#include "collision/colliders.h"
#include "world/arrays.h"
#include "world/things.h"

static const jg_particles *particles_of(const jg_world *world) {
  return &world->simulation.particles;
}

static jg_mesh *nth_mesh(const jg_world *world, int body) {
  return &world->simulation.bodies.meshes[body];
}

// ---- The world ----

double jg_way_back(const jg_world *world, double blend) {
  return world->simulation.diverged ? 0 : blend - 1;
}

jg_tuning *jg_tuning_of(jg_world *world) { return &world->simulation.tuning; }

int jg_substeps_asked_for(const jg_world *world) { return world->simulation.options.substeps; }

void jg_set_diverged(jg_world *world, bool diverged) { world->simulation.diverged = diverged; }

// ---- Particles ----

jg_particle_view jg_view_particle(const jg_world *world, int particle, double blend) {
  const jg_particles *all = particles_of(world);
  double unturned = (1 - blend) * world->simulation.options.dt * all->spin[particle];
  return (jg_particle_view){!is_removed(all, particle), all->body[particle] >= 0,
                            is_pinned(all, particle),   all->rim_inverse_mass[particle] > 0,
                            all->radius[particle],      all->angle[particle] - unturned};
}

int jg_next_loose_or_pinned(const jg_world *world, int particle) {
  const jg_particles *all = particles_of(world);
  for (int i = particle + 1; i < all->count; i++) {
    if (is_anchor(all, i)) continue;
    if (all->body[i] < 0 ? !is_removed(all, i) : is_pinned(all, i)) return i;
  }
  return -1;
}

double jg_radius(const jg_world *world, int particle) {
  return particles_of(world)->radius[particle];
}

void jg_set_position(jg_world *world, int particle, jg_vec position) {
  jg_put_position(&world->simulation.particles, particle, position);
}

jg_vec jg_blended_position(const jg_world *world, int particle, double blend) {
  const jg_particles *particles = particles_of(world);
  return vec_move(position_of(particles, particle), field_get(particles->travel, particle),
                  jg_way_back(world, blend));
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
                          is_whole(it),
                          it->stiffness == INFINITY,
                          it->slack};
}

int jg_next_tie(const jg_world *world, int spring) {
  const jg_springs *all = &world->simulation.springs;
  for (int s = spring + 1; s < all->count; s++) {
    if (all->list[s].owner == JG_OF_USER && is_whole(&all->list[s])) return s;
  }
  return -1;
}

double jg_pull_at(const jg_world *world, int spring, double stretch) {
  return jg_spring_pull(&world->simulation.springs.list[spring], stretch);
}

void jg_set_spring_law(jg_world *world, int spring, double stiffness, double cubic,
                       double damping) {
  jg_spring tuned = world->simulation.springs.list[spring];
  tuned.stiffness = tuned.compression = (float)stiffness;
  tuned.cubic = (float)cubic;
  tuned.damping = (float)damping;
  jg_tune_spring(&world->simulation.springs, spring, tuned);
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
  if (nth_mesh(world, jelly)->diagonal_ratio == ratio) return;
  nth_mesh(world, jelly)->diagonal_ratio = ratio;
  jg_tune_jelly(nth_mesh(world, jelly), &simulation->springs);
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

// ---- The shape of any body ----

bool jg_next_body(const jg_world *world, jg_body_view *view) {
  const jg_bodies *bodies = &world->simulation.bodies;
  const jg_mesh *mesh = body_at(bodies, view->handle.count ? view->later : bodies->oldest);
  if (!mesh) return false;
  *view = (jg_body_view){(int)(mesh - bodies->meshes),
                         mesh->later,
                         jg_handle_of(mesh),
                         mesh->kind,
                         mesh->parent,
                         mesh->first_spring,
                         mesh->spring_count,
                         mesh->shape.point_count,
                         jg_is_rectangle(mesh),
                         mesh->rope.radius};
  return true;
}

int jg_middle_node(const jg_world *world, int body) {
  const jg_mesh *mesh = nth_mesh(world, body);
  if (!is_jelly(mesh)) return jg_node(mesh, mesh->columns / 2, mesh->rows / 2);
  int nearest = 0;
  double least = INFINITY;
  for (int k = 0; k < jg_node_count(mesh); k++) {
    jg_vec arm = vec_sub(vec(mesh->nodes[k].column, mesh->nodes[k].row), mesh->middle);
    if (mesh->nodes[k].outside || vec_dot(arm, arm) >= least) continue;
    least = vec_dot(arm, arm);
    nearest = k;
  }
  return mesh->first + nearest;
}

jg_vec jg_blended_outline_point(const jg_world *world, int jelly, int point, double blend) {
  const jg_mesh *mesh = nth_mesh(world, jelly);
  const jg_particles *particles = particles_of(world);
  return vec_move(jg_value_on_outline(mesh, particles->position, point),
                  jg_value_on_outline(mesh, particles->travel, point), jg_way_back(world, blend));
}

bool jg_ends_ring(const jg_world *world, int jelly, int point) {
  return nth_mesh(world, jelly)->shape.points[point].ends_ring;
}

bool jg_is_whole(const jg_world *world, int body, jg_triangle triangle) {
  return jg_is_triangle_whole(nth_mesh(world, body), &world->simulation.springs, triangle);
}

jg_vec jg_made_position(const jg_world *world, int body, int particle) {
  const jg_mesh *mesh = nth_mesh(world, body);
  int node = particle - mesh->first;
  if (is_jelly(mesh)) return jg_made_node(mesh, node);
  int column = node % mesh->columns, row = node / mesh->columns;
  return vec_move(vec(mesh->cloth.x, mesh->cloth.y), vec(column, -row), mesh->cloth.spacing);
}

jg_box jg_made_box(const jg_world *world, int body) {
  const jg_mesh *mesh = nth_mesh(world, body);
  if (!is_jelly(mesh)) {
    return box_including(box_around(jg_made_position(world, body, mesh->first)),
                         jg_made_position(world, body, mesh->first + jg_node_count(mesh) - 1));
  }
  jg_box box = box_around(jg_made_point(mesh, 0));
  for (int i = 1; i < mesh->shape.point_count; i++)
    box = box_including(box, jg_made_point(mesh, i));
  return box;
}

// ---- Obstacles ----

jg_obstacle jg_nth_obstacle(const jg_world *world, int obstacle) {
  return (jg_obstacle){world->simulation.obstacles.list[obstacle].generation};
}

jg_vec jg_made_corner(const jg_world *world, int obstacle, int corner) {
  const jg_obstacles *obstacles = &world->simulation.obstacles;
  return obstacles->corners[obstacles->list[obstacle].first + corner];
}

jg_vec jg_carried_point(const jg_world *world, int obstacle, jg_vec made, double blend) {
  jg_rigid_polygon back = world->simulation.obstacles.list[obstacle];
  back.target = (jg_pose){back.pose.x - back.travel.x, back.pose.y - back.travel.y,
                          back.pose.angle - back.travel.angle};
  return jg_transformed(jg_obstacle_transform(&back, -jg_way_back(world, blend)), made);
}

int jg_corner_count(const jg_world *world, int obstacle) {
  return world->simulation.obstacles.list[obstacle].count;
}

jg_vec jg_nth_corner(const jg_world *world, int obstacle, int corner) {
  const jg_obstacles *obstacles = &world->simulation.obstacles;
  return jg_corner_position(obstacles, &obstacles->list[obstacle], corner);
}

// ---- Contacts ----

bool jg_next_contact(const jg_world *world, jg_contact_view *view) {
  const jg_contacts *contacts = &world->simulation.contacts;
  const jg_particles *particles = particles_of(world);
  for (; view->pair <= contacts->pair_count; view->pair++, view->index = 0) {
    if (view->pair == 0 || is_of_discs(contacts, view->pair)) continue;
    const jg_manifold *manifold = &contacts->pairs[view->pair].edges;
    while (view->index < manifold->count) {
      const jg_contact *contact = &contacts->list[manifold->first + view->index++];
      const jg_collider *it = collider_at(contacts, view->pair, contact->end),
                        *owner = collider_at(contacts, view->pair, !contact->end);
      if (!contact->active || !(contact->force[0] > 0) || it->loose || is_scenery(it) ||
          is_scenery(owner))
        continue;
      view->within = it == owner;
      view->point = jg_position_of_point(contacts, particles, it, contact->point);
      view->edge[0] = jg_position_of_point(contacts, particles, owner, contact->edge);
      view->edge[1] = jg_position_of_point(contacts, particles, owner,
                                           vertices_of(contacts, owner)[contact->edge].after);
      view->normal = vec(contact->normal[0], contact->normal[1]);
      view->force = contact->force[0];
      return true;
    }
  }
  return false;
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

void jg_expect_discs(jg_world *world, int count, jg_error *error) {
  jg_grow_arrays(&world->simulation,
                 (jg_growth){.particles = count, .loose = count, .discs = count}, error);
}
