// A substep of each chain, by Newton's method: make the links linear about the present estimate
// of the nodes' steps, solve, and repeat until the links are as long as the solve expected.
// SHAKE is Ryckaert, Ciccotti and Berendsen's method, and RATTLE is Andersen's form of it.
#include "chains/links.h"

#include <stddef.h>

// A rigid link stretches by this share under its chain's whole weight. In a chain with several
// loops, lengths that disagree in their last digit would make links that stiff fight each other.
static const double RIGID_STRAIN = 1e-7, BRACED_STRAIN = 1e-5;

static const double SWING_SMOOTHING = 0.25,
                    STRETCH_SMOOTHING = 0.5; // the weight of the latest substep

// Of a link's length. No contact sees this motion coming, so it must be far less than a radius.
static const double MOST_PASSED_ON = 0.02;

static const struct limits {
  int iterations;
  float tolerance; // of a link's length, as a share of it
  float turn;      // radians in one iteration: SHAKE gives up at this, and the others stop short
} LIMITS[] = {
    [JG_SHAKE] = {4, 4e-6F, 0.2F},
    [JG_IMPLICIT] = {12, 1e-4F, 0.5F},
    [JG_VELOCITIES] = {4, 1, INFINITY},
};

#define EACH_NODE(j, chain) for (int(j) = (chain)->first_node; (j) < (chain)->end_node; (j)++)
#define EACH_LINK(k, chain) for (int(k) = (chain)->first_link; (k) < (chain)->end_link; (k)++)

static inline jg_link *link_at(const jg_chain_solve *solve, int k) {
  return &solve->step.chains->links[solve->step.chains->order[k]];
}

static inline jg_spring *spring_of(const jg_chain_solve *solve, const jg_link *link) {
  return &solve->step.springs->list[link->spring];
}

// How the latest solve would change a link's span.
static inline jg_vec correction_of(const jg_chain_solve *solve, const jg_link *link) {
  const jg_column *columns = solve->step.chains->system.columns;
  return vec_sub(columns[link->nodes[1]].value, columns[link->nodes[0]].value);
}

// Leaves a correction to each node's step in its column. Returns the most that it turns a link.
static double solve_linear(const jg_chain_solve *solve, bool first_iteration) {
  const jg_chains *chains = solve->step.chains;
  const jg_chain *chain = solve->chain;
  jg_column *columns = chains->system.columns;
  EACH_NODE(j, chain) {
    const jg_chain_node *node = &chains->nodes[j];
    double m = node->mass;
    columns[j].diagonal = (jg_block){{m, 0}, {0, m}};
    columns[j].value = vec_scale(vec_sub(node->free_step, node->step), m);
  }
  EACH_LINK(k, chain) jg_assemble_link(solve, link_at(solve, k), first_iteration);
  jg_sparse_solve(chains->system, chain->first_node, chain->end_node);
  columns[JG_GROUND].value = vec(0, 0);

  double turn = 0;
  EACH_LINK(k, chain) {
    const jg_link *link = link_at(solve, k);
    double sideways = fabs(vec_cross(correction_of(solve, link), link->direction));
    if (sideways > turn * link->scale && link->rest > 0) turn = sideways / link->scale;
  }
  return turn;
}

// Takes a share of the correction. Returns whether the link came out as the solve expected.
static bool correct_link(const jg_chain_solve *solve, jg_link *link, double share) {
  jg_vec correction = correction_of(solve, link);
  double expected = link->length + vec_dot(correction, link->direction);
  link->moved = vec_move(link->moved, correction, share);
  link->length = vec_length(vec_add(link->span, link->moved));
  if (link->rest == 0) expected = link->length;
  link->pull = link->loose ? 0 : link->stiffness * (expected - link->rest);

  bool was_loose = link->loose;
  link->loose = spring_of(solve, link)->slack && expected < link->rest;
  if (solve->method == JG_VELOCITIES) link->loose |= was_loose;
  bool supported = !link->first_support || jg_update_supports(solve, link);
  double error = fabs(link->length - expected);
  return supported && link->loose == was_loose &&
         error <= LIMITS[solve->method].tolerance * link->scale;
}

static void start(jg_chain_solve *solve, jg_chain_method method) {
  const jg_chains *chains = solve->step.chains;
  const jg_chain *chain = solve->chain;
  solve->method = method;
  EACH_NODE(j, chain) {
    jg_chain_node *node = &chains->nodes[j];
    node->step = vec(0, 0);
    node->free_step = jg_free_step(solve, node->particle);
    if (JG_WITH_SOLIDS) node->free_step = vec_sub(node->free_step, node->setback);
  }
  EACH_LINK(k, chain) jg_start_link(solve, link_at(solve, k));
}

static bool converge(jg_chain_solve *solve, jg_chain_method method) {
  const jg_chains *chains = solve->step.chains;
  const jg_chain *chain = solve->chain;
  struct limits limits = LIMITS[method];
  start(solve, method);
  for (int iteration = 0; iteration < limits.iterations; iteration++) {
    double turn = solve_linear(solve, iteration == 0);
    bool settled = turn <= limits.turn;
    if (!settled && method == JG_SHAKE) return false;
    double share = settled ? 1 : limits.turn / turn;
    EACH_NODE(j, chain) {
      jg_chain_node *node = &chains->nodes[j];
      node->step = vec_move(node->step, chains->system.columns[j].value, share);
    }
    EACH_LINK(k, chain) settled &= correct_link(solve, link_at(solve, k), share);
    if (settled) return true;
  }
  return false;
}

// What a link's pull in this substep adds to its mean over the tick.
static double tension_of(const jg_chain_solve *solve, const jg_link *link) {
  return link->pull / (solve->step.h * solve->step.h * solve->step.substeps);
}

// Only the weakest link snaps, since that may relieve the others.
static bool snap_weakest(const jg_chain_solve *solve) {
  if (!solve->step.springs->breakable) return false;
  const jg_link *weakest = NULL;
  double worst = 1;
  EACH_LINK(k, solve->chain) {
    const jg_link *link = link_at(solve, k);
    const jg_spring *spring = spring_of(solve, link);
    double tension = spring->tension + tension_of(solve, link);
    if (!is_whole(spring) || spring->strength == 0 || tension <= worst * spring->strength) continue;
    worst = tension / spring->strength;
    weakest = link;
  }
  if (weakest) jg_break_spring(solve->step.springs, weakest->spring);
  return weakest != NULL;
}

static void finish(const jg_chain_solve *solve) {
  jg_particles *particles = solve->step.particles;
  double per_second = 1 / solve->step.h;
  bool moves = solve->method != JG_VELOCITIES;
  EACH_LINK(k, solve->chain) {
    jg_link *link = link_at(solve, k);
    link->first_support = 0;
    spring_of(solve, link)->tension += (float)tension_of(solve, link);
    link->tension = link->pull * per_second * per_second + (moves ? 0 : link->tension);
    double swing = vec_dot(link->moved, vec_right(link->direction)) * per_second;
    if (!moves) continue;
    link->swing += SWING_SMOOTHING * (swing - link->swing);
    double stretching = (link->length - link->start_length) * per_second;
    link->stretching += STRETCH_SMOOTHING * (stretching - link->stretching);
  }
  EACH_NODE(j, solve->chain) {
    jg_chain_node *node = &solve->step.chains->nodes[j];
    int i = node->particle;
    jg_vec gained = vec_scale(vec_sub(node->step, node->free_step), per_second);
    field_set(particles->velocity, i, vec_add(velocity_of(particles, i), gained));
    if (!moves) continue;
    node->solved = vec_add(field_get(solve->origin, i), node->step);
    field_set(particles->shift, i, node->solved);
  }
}

static jg_chain_solve begin_chain(const jg_chain_step *step, int index, jg_field origin) {
  const jg_chain *chain = &step->chains->list[index];
  int loops = chain->end_link - chain->first_link - (chain->end_node - chain->first_node);
  double weight = chain->mass * greater(fabs(step->gravity), 9.81);
  double rigidity = step->h * step->h * weight / (loops > 1 ? BRACED_STRAIN : RIGID_STRAIN);
  return (jg_chain_solve){*step, chain, .origin = origin, .rigidity = rigidity};
}

void jg_begin_chains(const jg_chain_step *step) {
  const jg_chains *chains = step->chains;
  EACH_CHAIN (i, step) {
    EACH_LINK(k, &chains->list[i])
    step->springs->list[chains->links[chains->order[k]].spring].tension = 0;
  }
}

bool jg_try_chain(const jg_chain_step *step, int index, bool linear) {
  jg_chain_solve solve = begin_chain(step, index, step->particles->previous_shift);
  if (!linear) return converge(&solve, JG_SHAKE);
  start(&solve, JG_SHAKE);
  solve_linear(&solve, true);
  return true;
}

void jg_project_chains(const jg_chain_step *step) {
  EACH_CHAIN (i, step) {
    jg_chain_solve solve = begin_chain(step, i, step->particles->previous_shift);
    do {
      if (!converge(&solve, JG_SHAKE)) converge(&solve, JG_IMPLICIT);
    } while (snap_weakest(&solve));
    finish(&solve);
  }
}

// How far a node has been moved since its chain was solved.
static inline jg_vec push_on(const jg_chain_step *step, int j) {
  const jg_chain_node *node = &step->chains->nodes[j];
  if (j == JG_GROUND) return vec(0, 0);
  return vec_sub(field_get(step->particles->shift, node->particle), node->solved);
}

// (M + K) correction = -K push, where K is the links' stiffness along themselves.
double jg_pass_on_pushes(const jg_chain_step *step, int index) {
  const jg_chain *chain = &step->chains->list[index];
  const jg_chain_node *nodes = step->chains->nodes;
  jg_chain_solve solve = {*step, chain};
  jg_sparse system = step->chains->system;
  EACH_NODE(j, chain) {
    double m = nodes[j].mass;
    system.columns[j].diagonal = (jg_block){{m, 0}, {0, m}};
    system.columns[j].value = vec(0, 0);
  }
  EACH_LINK(k, chain) {
    const jg_link *link = link_at(&solve, k);
    jg_vec n = link->direction, kn = vec_scale(n, link->loose ? 0 : link->stiffness);
    jg_vec pushed = vec_sub(push_on(step, link->nodes[1]), push_on(step, link->nodes[0]));
    jg_add_pull(system, link, vec_scale(kn, vec_dot(pushed, n)),
                (jg_block){vec_scale(kn, n.x), vec_scale(kn, n.y)});
  }
  jg_sparse_solve(system, chain->first_node, chain->end_node);
  double longest = 0, most = MOST_PASSED_ON * chain->mean_rest;
  EACH_NODE(j, chain)
  longest = greater(longest, vec_dot(system.columns[j].value, system.columns[j].value));
  longest = sqrt(longest);
  double share = longest > most ? most / longest : 1;
  EACH_NODE(j, chain)
  field_move(step->particles->shift, nodes[j].particle, system.columns[j].value, share);
  return share * longest;
}

void jg_project_chain_velocities(const jg_chain_step *step) {
  EACH_CHAIN (i, step) {
    jg_chain_solve solve = begin_chain(step, i, step->particles->shift);
    do converge(&solve, JG_VELOCITIES);
    while (snap_weakest(&solve));
    finish(&solve);
  }
}
