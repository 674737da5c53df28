#include "chains/links.h"

// Stiffness times inverse mass, beyond which a double would lose the mass in the sum of the two.
static const double MOST_STIFFNESS = 1e11;

// The h² T / (m l) at which a taut rope's fastest sideways wave is steadied by half. It would be
// unstable from 2.
static const double STEADYING_KNEE = 0.25;

static const double MENDING_PER_TICK = 8;

JG_INLINED jg_vec jg_free_step(const jg_chain_solve *solve, int particle) {
  const jg_particles *particles = solve->step.particles;
  if (solve->method != JG_VELOCITIES) return substep_shift(particles, particle);
  return vec_scale(velocity_of(particles, particle), solve->step.h);
}

static inline jg_vec start_span(const jg_chain_solve *solve, int a, int b) {
  const jg_particles *particles = solve->step.particles;
  return vec_add(vec_sub(position_of(particles, b), position_of(particles, a)),
                 vec_sub(field_get(solve->origin, b), field_get(solve->origin, a)));
}

jg_vec jg_step_of(const jg_chain_solve *solve, const jg_link *link, int end) {
  if (link->nodes[end] == JG_GROUND) return jg_free_step(solve, link->ends[end]);
  return solve->step.chains->nodes[link->nodes[end]].step;
}

static double inverse_mass_of(const jg_chain_solve *solve, const jg_link *link) {
  const float *w = solve->step.particles->inverse_mass;
  return (double)w[link->ends[0]] + w[link->ends[1]];
}

// T = k x + b x³ + c (x - x₀) / h at a stretch of x, taken along its tangent at the present x₀.
void jg_start_link(const jg_chain_solve *solve, jg_link *link) {
  const jg_spring *spring = &solve->step.springs->list[link->spring];
  double h = solve->step.h;
  link->span = start_span(solve, link->ends[0], link->ends[1]);
  link->moved = vec_sub(jg_step_of(solve, link, 1), jg_step_of(solve, link, 0));
  link->start_length = vec_length(link->span);
  link->direction =
      link->start_length > 0 ? vec_scale(link->span, 1 / link->start_length) : vec(1, 0);
  link->length = link->start_length;
  link->scale = greater(link->start_length, solve->chain->mean_rest);
  link->pull = h * h * link->tension;
  link->rest = solve->method == JG_VELOCITIES ? link->start_length : spring->rest;

  double stiffness = solve->rigidity / spring->rest;
  if (spring->stiffness == INFINITY) {
    // A wrong length is mended no faster in short substeps, or the jerk would grow with their
    // count.
    double wrong = link->start_length - link->rest;
    if (wrong > 0 || !spring->slack)
      link->rest += wrong * greater(1 - MENDING_PER_TICK / solve->step.substeps, 0);
  } else {
    double x = link->start_length - spring->rest;
    if (spring->slack) x = greater(x, 0);
    double cubic = h * h * spring->cubic * x * x, damping = h * spring->damping;
    stiffness = h * h * spring->stiffness + 3 * cubic + damping;
    // Taking the pull at the end of the substep damps it. To keep energy, only a departure from the
    // link's recent stretching is taken there, which a slow vibration hardly has.
    double ahead =
        solve->step.keeps_energy && !(spring->slack && x == 0) ? h * link->stretching : 0;
    if (stiffness > 0) {
      link->rest += (x * (2 * cubic + damping) + ahead * (stiffness - damping)) / stiffness;
    }
  }
  double w = inverse_mass_of(solve, link);
  if (stiffness * w > MOST_STIFFNESS) stiffness = MOST_STIFFNESS / w;
  link->stiffness = is_whole(spring) && w > 0 ? stiffness : 0;
  if (link->first_support) jg_start_supports(solve, link);
}

// The joint's energy is ½ k |bend|², and its bend is a weighted sum of three positions.
static void assemble_joint(const jg_chain_solve *solve, const jg_link *link, jg_vec span) {
  const jg_spring *spring = &solve->step.springs->list[link->spring];
  if (!resists_bending(spring)) return;
  jg_sparse system = solve->step.chains->system;
  jg_vec before = vec_add(start_span(solve, link->ends[2], link->ends[0]),
                          vec_sub(jg_step_of(solve, link, 0), jg_step_of(solve, link, 2)));
  jg_bend joint = jg_bend_of(spring, before, span);
  double k = solve->step.h * solve->step.h * joint.stiffness;
  k = lesser(k,
             MOST_STIFFNESS / (inverse_mass_of(solve, link) * joint.weights[0] * joint.weights[0]));
  for (int i = 0; i < 3; i++) {
    jg_column *column = &system.columns[link->nodes[i]];
    column->value = vec_move(column->value, joint.bend, -k * joint.weights[i]);
    for (int j = 0; j <= i; j++) {
      if (link->nodes[i] == JG_GROUND || link->nodes[j] == JG_GROUND) continue;
      block_add(jg_sparse_block(system, link->nodes[i], link->nodes[j]), (jg_block){{1, 0}, {0, 1}},
                k * joint.weights[i] * joint.weights[j]);
    }
  }
}

// A taut link resists sideways motion with a stiffness of T / l. SHAKE takes that explicitly, so
// light nodes under a heavy load would shake apart. This much of it is therefore taken implicitly,
// against departures from the link's recent swing alone, which a slow swing hardly feels.
static double steadying(const jg_chain_solve *solve, const jg_link *link) {
  double stiffness = solve->step.h * solve->step.h * greater(link->tension, 0) / link->scale;
  double ratio = stiffness * inverse_mass_of(solve, link);
  return stiffness * ratio * ratio / (ratio * ratio + STEADYING_KNEE * STEADYING_KNEE);
}

// Moving sideways by s lengthens a link by s² / 2l. Taking s from free flight saves an iteration.
static double foreseen_length(const jg_chain_solve *solve, const jg_link *link, jg_vec span) {
  const jg_chain_node *nodes = solve->step.chains->nodes;
  const jg_chain_node *a = &nodes[link->nodes[0]], *b = &nodes[link->nodes[1]];
  jg_vec flown = vec_sub(b->free_step, a->free_step);
  if (JG_WITH_SOLIDS) flown = vec_add(flown, vec_sub(b->setback, a->setback));
  double s = vec_cross(link->direction, vec_add(flown, link->moved));
  return vec_dot(span, link->direction) + s * s / (2 * link->scale);
}

void jg_assemble_link(const jg_chain_solve *solve, jg_link *link, bool first_iteration) {
  jg_vec span = vec_add(link->span, link->moved);
  double along = link->loose ? 0 : link->stiffness, across = 0, sideways = 0;
  if (solve->method == JG_IMPLICIT) {
    link->length = vec_length(span);
    link->direction = vec_unit(span);
  }
  jg_vec n = link->direction, side = vec_right(n);

  if (link->rest == 0) { // it has no direction to keep: F = -k · span
    link->length = vec_dot(span, n);
    across = along;
    sideways = across * vec_dot(span, side);
  } else if (solve->method == JG_SHAKE) {
    across = steadying(solve, link);
    sideways = across * (vec_dot(link->moved, side) - link->swing * solve->step.h);
    if (first_iteration) link->length = foreseen_length(solve, link, span);
  } else if (solve->method == JG_IMPLICIT) {
    across = lesser(greater(link->pull, 0) / greater(link->length, link->rest / 2), along);
  } else {
    link->length = vec_dot(span, n);
  }

  // The block is along · n nᵀ + across · (I - n nᵀ).
  jg_vec pull = vec_move(vec_scale(n, along * (link->length - link->rest)), side, sideways);
  jg_block block = {vec_move(vec(across, 0), n, (along - across) * n.x),
                    vec_move(vec(0, across), n, (along - across) * n.y)};
  jg_add_pull(solve->step.chains->system, link, pull, block);
  if (link->ends[2] >= 0) assemble_joint(solve, link, span);
  if (link->first_support) jg_assemble_supports(solve, link);
}
