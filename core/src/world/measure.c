// Energy and momentum.
#include "bodies/clay.h"
#include "world/insides.h"
#include "world/liquid_calls.h"
#include "world/solid_calls.h"

enum { ENERGY, MOMENTUM_X, MOMENTUM_Y, CROWDED, AWAKE };
const char *const jg_measure_names[] = {"energy",  "momentumX", "momentumY",
                                        "crowded", "awake",     NULL};

static jg_energy energy_of(const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  jg_energy energy = {0};
  for (int i = 0; i < particles->count; i++) {
    double rim_speed = (double)particles->spin[i] * particles->radius[i];
    energy.kinetic += particles->mass[i] * rim_speed * rim_speed / 4; // I = ½ m r²
    if (is_pinned(particles, i) || is_anchor(particles, i)) continue;
    double m = particles->mass[i];
    jg_vec x = position_of(particles, i);
    jg_vec v = velocity_of(particles, i);
    energy.kinetic += m * vec_dot(v, v) / 2;
    energy.gravity += m * simulation->options.gravity * particles->gravity_scale[i] * x.y;
  }
  for (int s = 0; s < simulation->springs.count; s++) {
    const jg_spring *spring = &simulation->springs.list[s];
    if (!is_whole(spring)) continue;
    energy.elastic += jg_spring_energy(spring, jg_spring_stretch(spring, particles));
    energy.elastic += jg_bending_energy(spring, particles);
  }
  for (int m = 0; m < simulation->bodies.count; m++) {
    const jg_mesh *mesh = &simulation->bodies.meshes[m];
    if (!is_jelly(mesh)) continue;
    energy.elastic += mesh->jelly.tension * jg_perimeter(particles, mesh);
    if (is_clay(mesh)) {
      energy.elastic += mesh->clay->energy(mesh, particles, &simulation->springs);
    } else if (mesh->jelly.model == JG_MODEL_FEM) {
      energy.elastic += jg_element_energy(particles, mesh);
    }
  }
  if (runs_solids(simulation)) simulation->solid_calls->add_energy(simulation, &energy);
  if (runs_liquids(simulation)) simulation->liquid_calls->add_energy(simulation, &energy);
  return energy;
}

jg_energy jg_measure_energy(const jg_world *world) { return energy_of(&world->simulation); }

static jg_vec momentum_of(const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  jg_vec momentum =
      runs_solids(simulation) ? simulation->solid_calls->momentum(simulation) : vec(0, 0);
  for (int i = 0; i < particles->count; i++) {
    if (is_anchor(particles, i)) continue;
    momentum = vec_move(momentum, velocity_of(particles, i), particles->mass[i]);
  }
  if (runs_liquids(simulation))
    momentum = vec_add(momentum, simulation->liquid_calls->momentum(simulation));
  return momentum;
}

double jg_read_measure(const jg_simulation *simulation, int which) {
  if (which == CROWDED) return simulation->contacts.crowded;
  if (which == AWAKE) return simulation->awake;
  if (which == MOMENTUM_X) return momentum_of(simulation).x;
  if (which == MOMENTUM_Y) return momentum_of(simulation).y;
  jg_energy energy = energy_of(simulation);
  return energy.kinetic + energy.gravity + energy.elastic;
}

jg_status jg_world_measure(const jg_world *world, const char *name, double *value,
                           jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "value", value)) {
    return error->status;
  }
  jg_name_list list = {0};
  if (world->director) world->director->list_measures(world, &list);
  int own = list.count;
  jg_add_names(&list, jg_measure_names, sizeof(char *));
  int index = jg_find_name(error, "measure", name, list.names);
  if (index < 0) return error->status;
  *value = world->director && index < own
               ? world->director->measure(world, index)
               : jg_total_measure(world, jg_index_of(jg_measure_names, name));
  return JG_OK;
}
