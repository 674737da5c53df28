#include "contacts/contacts.h"

#include "contacts/discs.h"
#include "contacts/impacts.h"
#include "contacts/law.h"
#include "contacts/motion.h"
#include "contacts/narrow_phase.h"
#include "contacts/sweep.h"

enum { MOST_ROUNDS = 8 }; // in a substep; more than one only after a violent blow

#define EACH_PAIR(pair, step)                                                                      \
  for (int(pair) = (step)->set.first_pair; pair; (pair) = (step)->contacts->pairs[pair].next)

static void pass_solids(const jg_contact_step *step, jg_solid_pass pass) {
  if (JG_WITH_SOLIDS && step->pass_solids) step->pass_solids(step->solid_step, pass);
}

static bool has_pairs(const jg_contact_step *step) {
  return step->set.first_pair || step->set.first_batch || step->pass_solids;
}

static void begin_pair(const jg_contacts *contacts, int pair) {
  jg_manifold *manifold = &contacts->pairs[pair].edges;
  manifold->force[0] = manifold->force[1] = 0;
  manifold->refresh_at = -1;
  if (manifold->tangled) manifold->listed_until = -1;
  EACH_CONTACT (contact, contacts, pair) {
    contact->pressed = false;
    contact->load[0] = contact->load[1] = 0;
    if (!contact->active) continue;
    for (int k = 0; k < 2; k++) {
      wide force = wide_of(contact->force[k]),
           mean = wide_of(contact->force[0] > 0 ? contact->mean[k] : 0);
      calm(&force, &mean);
      contact->force[k] = wide_lane(force, 0);
      contact->mean[k] = wide_lane(mean, 0);
    }
  }
}

// The warm start is summed afresh for each particle, so that one addition starts all its contacts.
void jg_begin_contacts(jg_contact_step *step) {
  jg_contacts *contacts = step->contacts;
  step->began = ++contacts->clock;
  jg_field_clear(contacts->pushed, step->particles->active);
  EACH_WIDE_IN (i, step->particles->active) store(contacts->rim_pushed + i, wide_of(0));
  if (!has_pairs(step)) return;
  jg_fill_rows(step, true);
  jg_warm_discs(step);
  pass_solids(step, JG_WARM_SOLIDS);
  EACH_PAIR (pair, step) begin_pair(contacts, pair);
  jg_refresh_contacts(step);
  jg_empty_rows(step, false);
}

static bool any_jolted(const jg_contact_step *step, int64_t since) {
  EACH_PAIR (pair, step) {
    if (collider_at(step->contacts, pair, 0)->jolted >= since ||
        collider_at(step->contacts, pair, 1)->jolted >= since)
      return true;
  }
  return false;
}

bool jg_resolve_contacts(jg_contact_step *step) {
  jg_contacts *contacts = step->contacts;
  bool bounced = step->any_loose && jg_bounce(step);
  bool any = has_pairs(step) || !jg_are_bodies_boxed(step);
  if (any) {
    jg_fill_rows(step, true); // the warm start
    jg_refresh_contacts(step);
    jg_solve_discs(step);
    pass_solids(step, JG_SOLVE_SOLIDS);
    jg_solve_constraints(step);
    int64_t since = step->began;
    for (int round = 0; round < MOST_ROUNDS && (round == 0 || any_jolted(step, since)); round++) {
      jg_track_colliders(step, since);
      jg_discover_contacts(step, since);
      int64_t next = ++contacts->clock;
      jg_relax_constraints(step, since);
      since = next;
    }
    pass_solids(step, JG_RELAX_SOLIDS);
    any = step->yielding_count + step->scenery_count > 0 || step->least_radius < INFINITY ||
          step->pass_solids;
    if (any) jg_empty_rows(step, true);
  }
  EACH_CONSTRAINT (k, step) {
    jg_constraint *c = &contacts->constraints[k];
    c->given[0] += c->on_point.part[JG_STEP_X];
    c->given[1] += c->on_point.part[JG_STEP_Y];
  }
  step->substep++;
  step->began = ++contacts->clock;
  return any || bounced;
}

void jg_end_contacts(const jg_contact_step *step, bool kept) {
  jg_contacts *contacts = step->contacts;
  float to_newtons = 1 / (step->h * step->h), to_mean = to_newtons / (float)step->substeps;
  EACH_PAIR (pair, step) {
    jg_manifold *manifold = &contacts->pairs[pair].edges;
    for (int k = 0; k < 2; k++) manifold->force[k] = kept ? manifold->force[k] * to_mean : 0;
    if (!kept) manifold->tangled = manifold->fresh = true;
    EACH_CONTACT (contact, contacts, pair) {
      if (!contact->constraint) continue;
      const jg_constraint *c = &contacts->constraints[contact->constraint - 1];
      contact->constraint = 0;
      contact->pressed |= c->pressed;
      for (int k = 0; k < 2 && kept; k++) {
        contact->load[k] = c->given[k] * to_mean;
        manifold->force[k] += contact->end ? contact->load[k] : -contact->load[k];
      }
      if (!kept) {
        contact->active &= contact->force[0] > 0;
        contact->sunk = contact->exit = false;
      } else if (contact->active) {
        contact->force[0] = c->impulse * to_newtons;
        contact->force[1] = c->friction * to_newtons;
      }
    }
  }
}

jg_vec jg_force_on(const jg_contacts *contacts, const jg_rigid_polygon *obstacle) {
  jg_vec sum = {0, 0};
  if (obstacle->collider == JG_NONE) return sum;
  EACH_PAIR_OF (link, contacts, obstacle->collider) {
    const float *force = contacts->pairs[link / 2].edges.force;
    sum = vec_add(sum, vec(force[0], force[1]));
  }
  return sum;
}
