// Chooses how many substeps a tick needs. Each thing in a simulation asks for a rate, 1/h, below
// which it would be unstable or softer than it was told to be, and the highest rate wins.
#include "bodies/stays.h"
#include "step/simulation.h"

// Projection cannot blow up, so past MOST_FOR_ACCURACY it is left to be soft rather than slow.
enum { MOST_FOR_ACCURACY = 128 };

static const double SPRING_TOLERANCE = 0.05; // h² Σk / m on any particle
static const double RIGID_STRAIN = 0.005;    // of a rigid chain, under gravity
static const double LEAST_GAIN_BY_STAYS = 2; // in stiffness

// One sweep leaves the top of a chain of n links stretched by about n g h².
static double chain_rate(double gravity, double links, double link_length) {
  double g = greater(fabs(gravity), 9.81);
  return sqrt(links * g / (RIGID_STRAIN * greater(link_length, JG_MIN_MAGNITUDE)));
}

static int count_pins(const jg_particles *particles, const jg_mesh *mesh) {
  int pins = 0;
  for (int k = 0; k < jg_node_count(mesh); k++) pins += is_pinned(particles, mesh->first + k);
  return pins;
}

// Stays carry most of a load while their threads are straight. Where a few pins hold a whole cloth
// the threads curve, and there the stays do little.
static double depth_with_stays(const jg_particles *particles, const jg_mesh *cloth, double depth) {
  int pins = count_pins(particles, cloth);
  double per_pin = (jg_node_count(cloth) - pins) / greater(pins, 1);
  return lesser(greater(per_pin, depth) / (JG_STAY_SPAN + 1), depth / LEAST_GAIN_BY_STAYS);
}

static double mesh_accuracy_rate(const jg_world_def *options, const jg_particles *particles,
                                 const jg_mesh *mesh) {
  if (is_jelly(mesh)) return jg_jelly_accuracy_rate(mesh, options);
  if (mesh->kind == JG_ROPE) return 0; // it is chained
  double depth = greater(mesh->rows, mesh->columns) - 1;
  if (has_stays(mesh)) depth = depth_with_stays(particles, mesh, depth);
  bool rigid = greater(mesh->cloth.stiffness, mesh->cloth.compression) == INFINITY;
  return rigid ? chain_rate(options->gravity, depth, mesh->cloth.spacing) : 0;
}

static int choose(const jg_simulation *simulation, jg_spring_survey springs) {
  const jg_world_def *options = &simulation->options;
  const jg_bodies *bodies = &simulation->bodies;
  if (options->substeps != JG_AUTO) return options->substeps;
  double accuracy = sqrt(springs.stiffness / SPRING_TOLERANCE);
  accuracy = greater(accuracy, jg_contact_rate(&simulation->particles, options->gravity));
  accuracy = greater(accuracy, simulation->blows.rate);
  double stability = 0;
  if (!jg_projects(options->solver)) {
    stability = sqrt(springs.stiffness) + 2 * springs.damping;
  }
  if (springs.rigid_count) {
    double link_length = springs.rigid_length / springs.rigid_count;
    accuracy = greater(accuracy, chain_rate(options->gravity, springs.rigid_count, link_length));
  }
  for (int m = 0; m < bodies->count; m++) {
    const jg_mesh *mesh = &bodies->meshes[m];
    accuracy = greater(accuracy, mesh_accuracy_rate(options, &simulation->particles, mesh));
    if (is_jelly(mesh)) stability = greater(stability, jg_jelly_stability_rate(mesh));
  }
  double dt = options->dt;
  double count = greater(lesser(accuracy * dt, MOST_FOR_ACCURACY), stability * dt);
  return (int)ceil(clamp(count, JG_FEWEST_SUBSTEPS, JG_MAX_SUBSTEPS));
}

jg_substep_plan jg_plan_substeps(const jg_simulation *simulation, jg_chains *chains) {
  const jg_world_def *options = &simulation->options;
  if (!simulation->tuning.sweeps_only) {
    double longest =
        options->dt / (options->substeps == JG_AUTO ? JG_FEWEST_SUBSTEPS : options->substeps);
    jg_plan_chains(chains, &simulation->springs, &simulation->particles, options->solver, longest);
  }
  jg_spring_survey springs =
      jg_survey_springs(&simulation->springs, &simulation->particles, options->solver);
  jg_substep_plan plan = {.count = choose(simulation, springs)};
  double h = options->dt / plan.count;
  plan.h = (float)h;

  // Walls keep a blow-up finite. Call it one when springs near their limit fling a particle a
  // quarter of the way across the box in one substep.
  plan.runaway_speed = INFINITY;
  jg_solver solver = options->solver;
  double limit = solver == JG_EULER ? 0 : 2;
  if (options->has_bounds && !jg_projects(solver) && springs.stiffness * h * h > limit) {
    jg_box box = options->bounds;
    plan.runaway_speed = lesser(box.xmax - box.xmin, box.ymax - box.ymin) / (4 * h);
  }
  return plan;
}

// A stale simulation lays its chains out again before its next tick, so their arrays may be used.
int jg_substeps_in_force(const jg_simulation *simulation) {
  jg_chains scratch = simulation->chains;
  return (is_stale(simulation) ? jg_plan_substeps(simulation, &scratch) : simulation->substeps)
      .count;
}
