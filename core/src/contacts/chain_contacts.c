#include "contacts/chain_contacts.h"

#include "contacts/constraints.h"
#include "contacts/law.h"
#include "contacts/motion.h"
#include "contacts/narrow_phase.h"

// Pushing a light node out would only stretch its links, so the chain mends this share of an
// overlap.
static const float MENDED = 0.1F;

#define EACH_TERM(term, contacts, c)                                                               \
  for (const jg_term *(term) = (contacts)->terms + (c)->first_term,                                \
                     *term##_end = (term) + (c)->term_count;                                       \
       (term) < term##_end; (term)++)

static jg_vec as_vec(const float *pair) { return vec(pair[0], pair[1]); }

static jg_link *link_under(const jg_chain_step *chains, const jg_constraint *c) {
  return c->term_count && c->link[0] != JG_NONE ? jg_link_at(chains, c->link[0], c->link[1]) : NULL;
}

static bool is_own(const jg_constraint *c, const jg_term *term) {
  return term->row == c->link[0] || term->row == c->link[1];
}

// Adds to the warm start of the chain's side of a constraint, or of the other.
static void add_to_warm_start(const jg_contacts *contacts, const jg_constraint *c, bool own,
                              double impulse, double friction) {
  EACH_TERM (term, contacts, c) {
    if (is_own(c, term) != own) continue;
    jg_vec sum =
        vec_move(vec_scale(as_vec(term->normal), impulse), as_vec(term->tangent), friction);
    if (term->row < contacts->first_rim) {
      field_move(contacts->pushed, term->row, sum, term->inverse_mass);
    } else {
      contacts->rim_pushed[term->row - contacts->first_rim] += (float)(sum.x * term->inverse_mass);
    }
  }
}

// Each support on a particle gets its share of that particle's mass, or together they would push it
// too far.
static float *sharers_of(const jg_contacts *contacts, const jg_chain_step *chains,
                         const jg_term *term) {
  return &chains->chains->sharers[term->row % contacts->first_rim];
}

static void make_support(const jg_contact_step *step, const jg_chain_step *chains,
                         jg_support *support) {
  const jg_contacts *contacts = step->contacts;
  jg_constraint *c = &contacts->constraints[support->constraint];
  jg_link *link = link_under(chains, c);
  jg_stance is = jg_stance_of(contacts, c);
  c->parting = wide_lane(
      push_out(wide_of(is.gap), wide_of(c->slop), wide_of(MENDED), wide_of(c->most_push_out)), 0);
  double least = wide_lane(least_parting(wide_of(is.gap), wide_of(c->impulse) > 0), 0) + c->parting;
  *support = (jg_support){
      link->first_support,
      support->constraint,
      .normal = {.motion = c->surface[0], .old_push = c->impulse, .push = c->impulse},
      .tangent = {.motion = c->surface[1], .old_push = c->friction, .push = c->friction},
      .least_motion = least,
      .friction = step->options->friction,
      .pressing = c->impulse > 0 || is.parting < least};
  link->first_support = (int)(support - chains->chains->supports);
  EACH_TERM (term, contacts, c) {
    if (is_own(c, term)) {
      support->normal.own[link->ends[1] == term->row] = as_vec(term->normal);
      support->tangent.own[link->ends[1] == term->row] = as_vec(term->tangent);
      support->slip += vec_dot(as_vec(term->tangent), substep_shift(step->particles, term->row));
      continue;
    }
    jg_vec by = as_vec(contacts->rows[term->row].part);
    double shared = *sharers_of(contacts, chains, term) * term->inverse_mass;
    support->normal.motion += vec_dot(as_vec(term->normal), by);
    support->tangent.motion += vec_dot(as_vec(term->tangent), by);
    support->normal.yield += shared * vec_length(as_vec(term->normal));
    support->tangent.yield += shared * vec_length(as_vec(term->tangent));
  }
  support->slip += support->tangent.motion;
  add_to_warm_start(contacts, c, true, -c->impulse, -c->friction);
}

// A loose particle that hangs from a chain must be left free to bounce, and knows nothing there of
// rolling. Nor can a chain support itself.
static bool is_supported(const jg_contact_step *step, const jg_chain_step *chains,
                         const jg_constraint *c) {
  const jg_link *link = link_under(chains, c);
  if (!link) return false;
  if (step->particles->role[c->link[0]] == JG_LOOSE)
    return c->impulse > 0 && step->particles->rim_inverse_mass[c->link[0]] == 0;
  EACH_TERM (term, step->contacts, c) {
    const jg_link *tied = is_own(c, term) ? NULL : jg_link_at(chains, term->row, JG_NONE);
    if (tied && tied->chain == link->chain) return false;
  }
  return true;
}

// Returns the end of the supports, which start at 1.
static int gather(jg_contact_step *step, const jg_chain_step *chains) {
  const jg_contacts *contacts = step->contacts;
  jg_support *supports = chains->chains->supports;
  int end = 1, room = jg_most_supports(chains->chains->link_count);
  jg_fill_rows(step, true);
  jg_refresh_contacts(step);
  jg_empty_rows(step, false);
  EACH_CONSTRAINT (k, step) {
    contacts->constraints[k].parting = 0;
    contacts->constraints[k].mu = (float)step->options->friction;
    if (end < room && is_supported(step, chains, &contacts->constraints[k]))
      supports[end++].constraint = k;
  }
  for (int round = 0; round < 2; round++) {
    for (int s = 1; s < end; s++) {
      EACH_TERM (term, contacts, &contacts->constraints[supports[s].constraint]) {
        float *sharers = sharers_of(contacts, chains, term);
        *sharers = round == 0 ? 0 : *sharers + (float)vec_length(as_vec(term->normal));
      }
    }
  }
  for (int s = 1; s < end; s++) make_support(step, chains, &supports[s]);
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

void jg_project_supported_chains(jg_contact_step *step, const jg_chain_step *chains) {
  if (chains->first < 0) return;
  int end = step->yielding_count + step->scenery_count > 0 ? gather(step, chains) : 1;
  push_nodes(step, chains, 1);
  jg_project_chains(chains);
  for (const jg_support *support = chains->chains->supports + 1;
       support < chains->chains->supports + end; support++) {
    jg_constraint *c = &step->contacts->constraints[support->constraint];
    float impulse = (float)support->normal.push, friction = (float)support->tangent.push;
    add_to_warm_start(step->contacts, c, true, impulse, friction);
    add_to_warm_start(step->contacts, c, false, impulse - c->impulse, friction - c->friction);
    c->impulse = impulse;
    c->friction = friction;
    c->mu = (float)greater(step->options->friction, impulse > 0 ? fabsf(friction) / impulse : 0);
  }
  push_nodes(step, chains, -1);
}
