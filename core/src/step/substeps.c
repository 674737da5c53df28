// Chooses how many substeps an island needs. Each thing in it asks for a rate, 1/h, below which it
// would be unstable or softer than it was told to be, and the highest rate wins.
#include "bodies/stays.h"
#include "step/simulation.h"

// Projection cannot blow up, so past MOST_FOR_ACCURACY it is left to be soft rather than slow.
enum { FEWEST = 8, MOST_FOR_ACCURACY = 128, MOST_FOR_BLOWS = 64 };

static const double LEAST_GAIN_BY_STAYS = 2; // in stiffness

int jg_count_substeps(const jg_world_def *options, double accuracy, double stability) {
  if (options->substeps != JG_AUTO) return options->substeps;
  double count =
      greater(lesser(accuracy * options->dt, MOST_FOR_ACCURACY), stability * options->dt);
  return (int)ceil(clamp(count * (1 - 1e-6), FEWEST, JG_MAX_SUBSTEPS));
}

// ---- Materials ----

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

// A rope is chained, and needs none of its own.
static int substeps_of_mesh(const jg_simulation *simulation, const jg_mesh *mesh) {
  jg_world_def felt = simulation->options;
  const jg_world_def *options = &felt;
  felt.gravity *= pull_on(&simulation->particles, mesh->first);
  if (is_jelly(mesh))
    return jg_count_substeps(options, jg_jelly_accuracy_rate(mesh, options),
                             jg_jelly_stability_rate(mesh));
  bool rigid =
      mesh->kind == JG_CLOTH && greater(mesh->cloth.stiffness, mesh->cloth.compression) == INFINITY;
  double depth = greater(mesh->rows, mesh->columns) - 1;
  if (has_stays(mesh)) depth = depth_with_stays(&simulation->particles, mesh, depth);
  return jg_count_substeps(
      options, rigid ? jg_rigid_rate(options->gravity, depth, mesh->cloth.spacing) : 0, 0);
}

double jg_choose_springs(const jg_simulation *simulation, jg_chains *chains) {
  const jg_world_def *options = &simulation->options;
  const jg_springs *springs = &simulation->springs;
  double longest = options->dt / jg_count_substeps(options, 0, 0),
         shortest = options->dt / jg_count_substeps(options, INFINITY, 0);
  if (!simulation->tuning.sweeps_only)
    jg_plan_chains(chains, springs, &simulation->particles, options->solver, longest);
  for (int m = 0; m < simulation->bodies.count; m++) {
    jg_mesh *mesh = &simulation->bodies.meshes[m];
    if (!is_jelly(mesh) || !(mesh->retuned || simulation->retuned)) continue;
    jg_prepare_jelly(mesh, &simulation->particles, springs, options->solver,
                     (float)(options->dt / substeps_of_mesh(simulation, mesh)));
  }
  jg_choose_methods(springs, &simulation->particles, options->solver, shortest);
  return jg_survey_springs(springs, &simulation->particles, options,
                           MOST_FOR_ACCURACY / options->dt);
}

int jg_substeps_needed(const jg_simulation *simulation, int first, int count) {
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, &simulation->particles, first);
  double rate = 0;
  for (int i = first; i < first + count; i++) rate = greater(rate, simulation->springs.rate[i]);
  return (int)greater(jg_count_substeps(&simulation->options, 0, rate),
                      mesh ? substeps_of_mesh(simulation, mesh) : 0);
}

// ---- Discs ----

// A contact is no stiffer than its lighter side can follow in one substep: about m / h². So when a
// heavy disc lands on a light one, it sinks by M g h² / m until the impulse has built up.
static const double SINKING = 0.005; // of the lighter disc's radius

int jg_substeps_for_discs(const jg_simulation *simulation, jg_weights weights) {
  // A user's force may stand in for gravity.
  double g = greater(fabs(simulation->options.gravity), simulation->forces.count ? 9.81 : 0);
  return jg_count_substeps(&simulation->options,
                           sqrt(weights.heaviest * weights.frailest * g / SINKING), 0);
}

// ---- Blows and loads ----

// A blow that carries a point far into a cell in one substep crushes the cell before it can push
// back: the CFL limit. It holds only while something fast is near a jelly, and then dies away.
static const double DEEPEST_STEP = 0.15; // of a cell
static const double WIDEST_SWING = 0.5;  // of a solid's thickness
static const double LASTING = 0.9;       // the share of the rate that is left a tick later

jg_box jg_velocities_of(const jg_simulation *simulation, const jg_collider *it) {
  if (it->type == JG_RIGID_RING) {
    const jg_rigid_polygon *obstacle = &simulation->obstacles.list[it->first];
    jg_vec way = {obstacle->target.x - obstacle->pose.x, obstacle->target.y - obstacle->pose.y};
    return box_around(vec_scale(way, 1 / simulation->options.dt));
  }
  if (it->type == JG_WALLS) return box_around(vec(0, 0));
  if (is_solid(it)) {
    const jg_solid *solid = solid_of_collider(simulation, it);
    return box_widened(box_around(solid->velocity), fabs(solid->spin) * solid->shape->reach);
  }
  return it->loose ? box_around(velocity_of(&simulation->particles, it->first))
                   : mesh_of_collider(simulation, it)->velocities;
}

static double mass_of(const jg_simulation *simulation, const jg_collider *it) {
  if (it->fixed) return 0;
  if (is_solid(it)) return solid_of_collider(simulation, it)->mass;
  if (it->type != JG_SOFT_RING) return (double)simulation->particles.mass[it->first] * it->count;
  const jg_mesh *jelly = mesh_of_collider(simulation, it);
  return jg_cell_mass(jelly) * jelly->shape.cell_count;
}

static bool is_pressed(const jg_contacts *contacts, int pair) {
  bool any = false;
  EACH_CONTACT (contact, contacts, pair) any |= contact->pressed;
  return any;
}

// How many other things are close to it.
static int count_close(const jg_contacts *contacts, int collider) {
  int count = 0;
  EACH_PAIR_OF (link, contacts, collider)
    count += partner_at(contacts, link) != collider && contacts->pairs[link / 2].edges.count > 0;
  return count;
}

// A mass M that strikes a node of m at a speed v sinks by v h √(M / m) before the impulse has built
// up. That must be less than a jelly's cell, or a thread's radius, if something else is behind it.
static double rate_for_blows(const jg_simulation *simulation, const jg_mesh *mesh) {
  const jg_contacts *contacts = &simulation->contacts;
  int collider = contacts->collider_of[mesh->first];
  const jg_collider *it = &contacts->colliders[collider];
  if (it->vertex_count == 0) return 0;
  double depth = is_jelly(mesh) ? it->size : it->radius, node = mass_of(simulation, it) / it->count;
  double least_ratio = is_jelly(mesh) ? 1 / (DEEPEST_STEP * DEEPEST_STEP) : 0, worst = 0;
  int close = count_close(contacts, collider);
  EACH_PAIR_OF (link, contacts, collider) {
    const jg_collider *partner = &contacts->colliders[partner_at(contacts, link)];
    if (is_pool(partner)) continue;
    if (partner == it && (is_jelly(mesh) || !is_pressed(contacts, link / 2))) continue;
    jg_box own = mesh->velocities, other = jg_velocities_of(simulation, partner);
    jg_vec most = {greater(own.xmax - other.xmin, other.xmax - own.xmin),
                   greater(own.ymax - other.ymin, other.ymax - own.ymin)};
    bool is_backed = close > (partner != it && contacts->pairs[link / 2].edges.count > 0);
    double ratio = is_backed ? mass_of(simulation, partner) / node : 0;
    // A blow may set a solid's corners swinging as fast, and their paths are taken as straight.
    double swing =
        is_solid(partner) && !partner->fixed ? depth / (WIDEST_SWING * partner->size) : 0;
    ratio = greater(ratio, swing * swing);
    worst = greater(worst, vec_dot(most, most) * greater(ratio, least_ratio));
  }
  return lesser(sqrt(worst) / greater(depth, it->skin), MOST_FOR_BLOWS / simulation->options.dt);
}

int jg_substeps_for_now(jg_simulation *simulation, const jg_cohort *cohort, int mesh_count,
                        double for_pools) {
  jg_schedule *schedule = &simulation->schedule;
  double rate = 0;
  for (int k = 0; k < mesh_count; k++) {
    jg_mesh *mesh = schedule->meshes[k];
    mesh->blow_rate = greater(LASTING * mesh->blow_rate, rate_for_blows(simulation, mesh));
    rate = greater(rate, greater(mesh->blow_rate, mesh->squeeze.rate));
  }
  int count =
      (int)greater(cohort->substeps, jg_count_substeps(&simulation->options, rate, for_pools));
  if (count > schedule->most_needed && count > schedule->most_taken) schedule->most_taken = count;
  return count;
}

// ---- The world ----

static bool is_rewired(const jg_simulation *simulation) {
  const jg_changes *changes = &simulation->particles.changes;
  for (int k = 0; k < changes->count; k++) {
    int i = changes->particles[k];
    if (changes->kinds[i] & JG_RETUNED && simulation->springs.degree[i] > 0) return true;
  }
  return simulation->retuned || simulation->springs.changes.count > 0;
}

int jg_substeps_in_force(const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  int most =
      (int)greater(jg_count_substeps(&simulation->options, 0, 0),
                   simulation->options.substeps == JG_AUTO ? simulation->schedule.most_taken : 0);
  // A jelly bears its load in its sleep too.
  for (int m = 0; m < simulation->bodies.count; m++) {
    double rate = simulation->bodies.meshes[m].squeeze.rate;
    most = (int)greater(most, jg_count_substeps(&simulation->options, rate, 0));
  }
  if (!is_rewired(simulation)) return (int)greater(most, simulation->schedule.most_needed);
  // The next tick lays the chains out again, so their arrays may be used.
  jg_chains scratch = simulation->chains;
  jg_choose_springs(simulation, &scratch);
  for (int i = 0, count; i < particles->count; i += count) {
    const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, particles, i);
    count = mesh ? jg_node_count(mesh) : 1;
    most = (int)greater(most, jg_substeps_needed(simulation, i, count));
  }
  return most;
}
