#include "contacts/chain_contacts.h"

#include "contacts/law.h"
#include "contacts/motion.h"
#include "contacts/narrow_phase.h"
#include "contacts/sweep.h"

// A contact's other side must give way by less than this share of what a rope's nodes do. One that
// is lighter gains nothing from a support.
static const float MOST_YIELD = 0.25F;

#define EACH_TERM(k, c) for (int(k) = 0; (k) < (c)->term_count + (c)->rotor_count; (k)++)

static inline jg_link *link_under(const jg_chain_step *chains, const jg_constraint *c) {
  return c->term_count && c->link[0] != JG_NONE ? jg_link_at(chains, c->link[0], c->link[1]) : NULL;
}

static bool is_own(const jg_constraint *c, int row) {
  return row == c->link[0] || row == c->link[1];
}

// Each support on a particle gets its share of that particle's mass, or together they would push it
// too far.
static float *sharers_of(const jg_chain_step *chains, int row) {
  return &chains->chains->sharers[row];
}

static void make_support(const jg_contact_step *step, const jg_chain_step *chains,
                         jg_support *support) {
  const jg_contacts *contacts = step->contacts;
  jg_constraint *c = &contacts->constraints[support->constraint];
  jg_link *link = link_under(chains, c);
  *support = (jg_support){
      link->first_support, support->constraint,
      .normal = {.motion = c->surface[0], .old_push = c->impulse, .push = c->impulse},
      .tangent = {.motion = c->surface[1], .old_push = c->friction, .push = c->friction},
      .friction = c->mu};
  link->first_support = (int)(support - chains->chains->supports);
  EACH_TERM (k, c) {
    jg_gradient term = jg_gradient_of(contacts, c, k);
    if (is_own(c, term.row)) {
      support->normal.own[link->ends[1] == term.row] = term.normal;
      support->tangent.own[link->ends[1] == term.row] = term.tangent;
      support->slip += vec_dot(term.tangent, substep_shift(step->particles, term.row));
      continue;
    }
    jg_vec by = load_pair(contacts->rows[term.row].part);
    double shared = *sharers_of(chains, term.row) * term.inverse_mass;
    support->normal.motion += vec_dot(term.normal, by);
    support->tangent.motion += vec_dot(term.tangent, by);
    support->normal.yield += shared * vec_length(term.normal);
    support->tangent.yield += shared * vec_length(term.tangent);
  }
  support->slip += support->tangent.motion;

  jg_stance is = jg_stance_of(contacts, c);
  support->least_motion = wide_lane(least_parting(wide_of(is.gap), wide_of(c->impulse) > 0), 0);
  support->pressing = c->impulse > 0 || is.parting < support->least_motion;
}

// A loose particle that hangs from a chain must be left free to bounce, and knows nothing there of
// rolling. Nor can a chain support itself.
static bool is_supported(const jg_contact_step *step, const jg_chain_step *chains,
                         const jg_constraint *c) {
  const jg_link *link = link_under(chains, c);
  if (!link) return false;
  if (step->particles->role[c->link[0]] == JG_LOOSE)
    return c->impulse > 0 && step->particles->rim_inverse_mass[c->link[0]] == 0;
  float yields[2] = {0, 0}; // of the other side, and its own
  EACH_TERM (k, c) {
    jg_term term = step->contacts->terms[c->first_term + k];
    const jg_link *tied = is_own(c, term.row) ? NULL : jg_link_at(chains, term.row, JG_NONE);
    if (tied && tied->chain == link->chain) return false;
    yields[is_own(c, term.row)] +=
        term.inverse_mass * fabsf(term.weights[0] * (k < c->term_count ? 1 : term.weights[0]));
  }
  return yields[0] <= MOST_YIELD * yields[1];
}

// Returns the end of the supports, which start at 1.
static int gather(jg_contact_step *step, const jg_chain_step *chains) {
  const jg_contacts *contacts = step->contacts;
  jg_support *supports = chains->chains->supports;
  int end = 1, room = jg_most_supports(chains->chains->link_count);
  jg_fill_rows(step, true);
  jg_refresh_contacts(step);
  EACH_CONSTRAINT (k, step) {
    jg_constraint *c = &contacts->constraints[k];
    if (c->sign) jg_give_impulses(contacts, c, vec(c->impulse, c->friction)); // as it has turned
    c->parting = c->slipping = c->grip = 0;
    if (end < room && is_supported(step, chains, c)) supports[end++].constraint = k;
  }
  for (int round = 0; round < 2; round++) {
    for (int s = 1; s < end; s++) {
      const jg_constraint *c = &contacts->constraints[supports[s].constraint];
      EACH_TERM (k, c) {
        jg_gradient term = jg_gradient_of(contacts, c, k);
        float *sharers = sharers_of(chains, term.row);
        *sharers =
            round == 0
                ? 0
                : *sharers + (float)greater(vec_length(term.normal),
                                            k < c->term_count ? 0 : vec_length(term.tangent));
      }
    }
  }
  for (int s = 1; s < end; s++) make_support(step, chains, &supports[s]);
  for (int s = 1; s < end; s++)
    jg_give_impulses(contacts, &contacts->constraints[supports[s].constraint], vec(0, 0));
  jg_empty_rows(step, false);
  return end;
}

// Moves the chains' nodes by that share of their warm start.
static void push_nodes(const jg_contact_step *step, const jg_chain_step *chains, double share) {
  EACH_CHAIN (k, chains) {
    const jg_chain *chain = &chains->chains->list[k];
    for (int j = chain->first_node; j < chain->end_node; j++) {
      int i = chains->chains->nodes[j].particle;
      jg_vec push = field_get(step->contacts->pushed, i);
      field_move(step->particles->shift, i, push, share);
      field_move(step->particles->velocity, i, push, share / step->h);
    }
  }
}

// The supports' impulses become the warm start. A support gives a little, and the sweep must allow
// it as much, or it would kick the light nodes.
static void hand_back(const jg_contact_step *step, const jg_support *supports, int end) {
  const jg_contacts *contacts = step->contacts;
  jg_fill_rows(step, true);
  for (const jg_support *support = supports + 1; support < supports + end; support++) {
    jg_constraint *c = &contacts->constraints[support->constraint];
    double impulse = support->normal.push, friction = support->tangent.push;
    jg_give_impulses(contacts, c, vec(impulse, friction));
    c->grip = (float)greater(fabs(friction) - c->mu * greater(impulse, 0), 0);
    c->parting = (float)(-impulse * support->softness);
    c->slipping = impulse > 0 ? (float)support->slip : 0;
  }
  jg_empty_rows(step, false);
}

void jg_project_supported_chains(jg_contact_step *step, const jg_chain_step *chains) {
  if (chains->first < 0) return;
  int end = step->yielding_count + step->scenery_count > 0 ? gather(step, chains) : 1;
  push_nodes(step, chains, 1);
  if (JG_WITH_SOLIDS && step->offset_anchors) step->offset_anchors(step->solid_step);
  jg_project_chains(chains);
  if (end > 1) hand_back(step, chains->chains->supports, end);
  push_nodes(step, chains, -1);
}

void jg_settle_chains(const jg_contact_step *step, const jg_chain_step *chains) {
  if (step->yielding_count + step->scenery_count == 0) return;
  const jg_contacts *contacts = step->contacts;
  EACH_CHAIN (k, chains) {
    const jg_chain *chain = &chains->chains->list[k];
    float moved = (float)jg_pass_on_pushes(chains, k);
    for (int j = chain->first_node; j < chain->end_node; j++) {
      jg_collider *it =
          &contacts->colliders[contacts->collider_of[chains->chains->nodes[j].particle]];
      if (moved > it->pushed_out) it->pushed_out = moved;
    }
  }
}
