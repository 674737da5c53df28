#include "chains/links.h"

// A support is this many times as stiff as its chain's inertia.
static const double FIRMNESS = 1000;

// Supports that hold nearly the same place, as at a corner, can take the load from each other for
// ever. So each time that one takes hold or lets go within a solve, it keeps this share of that.
static const double YIELDING = 0.01;

// Before it slides, a support gives along the surface by this share of a link's length.
static const double STICKING = 1e-3;

// An overlap, or a pull, of less than this share of a link's length is not worth an iteration.
static const double NEGLIGIBLE = 1e-5;

// Nor is a change in the limit of friction by less than this share of the push.
static const double PUSH_TOLERANCE = 0.01;

#define EACH_SUPPORT(support, solve, link)                                                         \
  for (jg_support *all = (solve)->step.chains->supports, *(support) = all + (link)->first_support; \
       (support) != all; (support) = all + (support)->next)

static double own_motion(const jg_support_axis *axis, const jg_vec *steps) {
  return vec_dot(axis->own[0], steps[0]) + vec_dot(axis->own[1], steps[1]);
}

// The push is to be `held` - k · motion, while the other side yields to any change in it.
static void set_law(jg_support_axis *axis, double held, double k) {
  double share = 1 / (1 + k * axis->yield);
  axis->stiffness = share * k;
  axis->unmoved_push = share * (held - k * (axis->motion - axis->yield * axis->old_push));
}

static void set_normal_law(jg_support *support, double k) {
  support->softness = 1 / k;
  set_law(&support->normal, k * support->least_motion, k);
}

// Friction is a spring that slides once it pulls with μ times the push. Scaling the spring down to
// that limit, in place of applying the limit as a force, means that it can never drive the motion.
static void set_friction_law(const jg_link *link, jg_support *support) {
  double limit = support->pressing ? support->friction * greater(support->normal.push, 0) : 0;
  double k = limit / (STICKING * greater(link->scale, JG_MIN_MAGNITUDE));
  double held = clamp(support->tangent.old_push, -limit, limit);
  double wanted = fabs(held - k * support->slip);
  double share = wanted > limit ? limit / wanted : 1;
  set_law(&support->tangent, share * held, share * k);
}

// Adds stiffness · g gᵀ to the matrix, and push · g to the forces.
static void assemble_axis(const jg_chain_solve *solve, const jg_link *link,
                          const jg_support_axis *axis, const jg_vec *steps) {
  jg_sparse system = solve->step.chains->system;
  double push = axis->unmoved_push - axis->stiffness * own_motion(axis, steps);
  int later = link->nodes[1] > link->nodes[0];
  for (int k = 0; k < 3; k++) {
    jg_vec row = axis->own[k < 2 ? k : later], across = axis->own[k < 2 ? k : !later];
    jg_block *block = &system.entries[link->entry].block;
    if (k < 2) {
      jg_column *column = &system.columns[link->nodes[k]];
      column->value = vec_move(column->value, row, push);
      block = &column->diagonal;
    }
    block_add(block, (jg_block){vec_scale(row, across.x), vec_scale(row, across.y)},
              axis->stiffness);
  }
}

void jg_start_supports(const jg_chain_solve *solve, const jg_link *link) {
  EACH_SUPPORT(support, solve, link) {
    support->normal.push = support->normal.old_push;
    set_normal_law(support, FIRMNESS * solve->chain->mass);
  }
}

void jg_assemble_supports(const jg_chain_solve *solve, const jg_link *link) {
  const jg_vec steps[] = {jg_step_of(solve, link, 0), jg_step_of(solve, link, 1)};
  EACH_SUPPORT(support, solve, link) {
    set_friction_law(link, support);
    if (!support->pressing) continue;
    assemble_axis(solve, link, &support->normal, steps);
    assemble_axis(solve, link, &support->tangent, steps);
  }
}

bool jg_update_supports(const jg_chain_solve *solve, const jg_link *link) {
  const jg_vec steps[] = {jg_step_of(solve, link, 0), jg_step_of(solve, link, 1)};
  double negligible = NEGLIGIBLE * link->scale;
  double mass = solve->step.particles->mass[link->ends[0]];
  bool settled = true;
  EACH_SUPPORT(support, solve, link) {
    jg_support_axis *normal = &support->normal, *tangent = &support->tangent;
    double push = normal->unmoved_push - normal->stiffness * own_motion(normal, steps);
    double own_slip = own_motion(tangent, steps), was_pushing = normal->push;
    normal->push = support->pressing ? push : 0;
    tangent->push = tangent->unmoved_push - tangent->stiffness * own_slip;
    support->slip =
        own_slip + tangent->motion + tangent->yield * (tangent->push - tangent->old_push);

    bool pressing = push > negligible * (support->pressing ? -mass : normal->stiffness);
    settled &= pressing == support->pressing;
    if (pressing != support->pressing) set_normal_law(support, YIELDING / support->softness);
    support->pressing = pressing;

    // Friction was limited by the push before this one.
    double change = support->friction * fabs(normal->push - was_pushing);
    settled &= change <= PUSH_TOLERANCE * fabs(normal->push) + negligible * mass;
  }
  return settled;
}
