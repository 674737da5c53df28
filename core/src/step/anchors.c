// An anchor is a particle that the solver steps like any other. What it gains is then handed to its
// solid as an impulse, and it is put back where it belongs.
//
// A point of a solid gives way by 1/m + (r × n)²/I along n, but a particle gives way alike in all
// directions. So an anchor takes the most that its point can give, times the number of anchors that
// pull at once. The solver then never asks too much of the solid. Forces are exact so, and
// solid_chains.c makes stiff links exact too.
#include "step/anchors.h"

#include "solids/movers.h"

#define EACH_STEPPED(it, step)                                                                     \
  for (jg_stepped_anchor * (it) = (step)->state->stepped_anchors;                                  \
       (it) && (it) < (step)->state->stepped_anchors + (step)->anchor_count; (it)++)

// ---- Between ticks ----

void jg_weigh_anchor(jg_particles *particles, const jg_solid *solid, const jg_anchor *anchor,
                     int sharers) {
  double most =
      solid->inverse_mass + vec_dot(anchor->place, anchor->place) * solid->inverse_inertia;
  particles->mass[anchor->particle] = (float)solid->mass;
  particles->inverse_mass[anchor->particle] = (float)lesser(sharers * most, 1e30);
  particles->gravity_scale[anchor->particle] = (float)given_scale(solid->def.gravity_scale);
}

void jg_weigh_anchors(jg_simulation *simulation, const jg_solid *solid) {
  const int *degree = simulation->springs.degree;
  int tied = 0;
  EACH_ANCHOR (anchor, &simulation->solids, solid) tied += degree[anchor->particle] > 0;
  EACH_ANCHOR (anchor, &simulation->solids, solid)
    jg_weigh_anchor(&simulation->particles, solid, anchor, degree[anchor->particle] ? tied : 1);
}

void jg_review_anchors(jg_simulation *simulation) {
  const jg_solids *solids = &simulation->solids;
  if (simulation->springs.changes.count == 0 && !simulation->retuned) return;
  for (int k = 0; k < solids->anchor_slot_count; k++) {
    const jg_anchor *it = &solids->anchors[k];
    if (it->solid && !it->previous) jg_weigh_anchors(simulation, solid_at(solids, it->solid));
  }
}

void jg_carry_anchor(jg_simulation *simulation, const jg_solid *solid, const jg_anchor *anchor) {
  jg_particles *particles = &simulation->particles;
  int i = anchor->particle;
  jg_vec arm = vec_rotate(anchor->place, solid->turn),
         arm_before = vec_rotate(arm, jg_direction(-solid->travel.angle));
  field_set(particles->position, i, vec_add(solid->centre, arm));
  field_set(particles->velocity, i, velocity_at(solid->velocity, solid->spin, arm));
  field_set(particles->travel, i,
            vec_add(vec(solid->travel.x, solid->travel.y), vec_sub(arm, arm_before)));
  field_set(particles->remainder, i, vec(0, 0));
  field_set(particles->shift, i, vec(0, 0));
}

void jg_carry_anchors(jg_simulation *simulation, const jg_solid *solid) {
  EACH_ANCHOR (anchor, &simulation->solids, solid) jg_carry_anchor(simulation, solid, anchor);
}

// ---- In a tick ----

jg_chain_step jg_chain_step_of(const jg_solid_step *step) {
  const jg_contact_step *of = step->contacts;
  return (jg_chain_step){&step->simulation->chains,
                         &step->simulation->springs,
                         of->particles,
                         of->h,
                         of->options->gravity,
                         of->substeps,
                         JG_NONE,
                         true};
}

// Starts an anchor on a substep, where its solid now is. Drag and gravity are foreseen as the
// solver works them out, to the last bit, so that an anchor on which nothing pulls leaves its solid
// alone.
static void set_off(const jg_solid_step *step, jg_stepped_anchor *it, jg_vec velocity,
                    double spin) {
  const jg_contact_step *of = step->contacts;
  const jg_mover *mover = &step->state->movers[it->slot];
  jg_particles *particles = of->particles;
  int i = it->particle;
  it->arm = vec_rotate(it->place, mover->turn);
  jg_vec to_centre = vec_sub(of->solids->list[it->slot].centre, position_of(particles, i));
  field_set(particles->shift, i, vec_add(vec_add(to_centre, load_pair(mover->shift)), it->arm));
  field_set(particles->velocity, i, velocity_at(velocity, spin, it->arm));
  float vx = particles->velocity.x[i], vy = particles->velocity.y[i];
  float fall = (float)of->options->gravity * of->h * particles->gravity_scale[i];
  it->velocity = vec(vx - vx * it->drag, vy - vy * it->drag - fall);
}

static void gather_anchors(jg_solid_step *step, int slot, int island, float drag) {
  const jg_simulation *simulation = step->simulation;
  const jg_solid *solid = &simulation->solids.list[slot];
  jg_chain_step chains = jg_chain_step_of(step);
  EACH_ANCHOR (anchor, &simulation->solids, solid) {
    int i = anchor->particle;
    const jg_link *link = jg_link_at(&chains, i, JG_NONE);
    jg_stepped_anchor *it = &step->state->stepped_anchors[step->anchor_count++];
    *it =
        (jg_stepped_anchor){anchor->place, .drag = drag,     .particle = i,
                            .slot = slot,  .island = island, .chain = link ? link->chain : JG_NONE};
    set_off(step, it, solid->velocity, solid->spin);
  }
}

// Of the anchors on one chain, the last is to try it.
static void share_out_chains(const jg_solid_step *step) {
  jg_chain *chains = step->simulation->chains.list;
  EACH_STEPPED (it, step) {
    if (it->chain < 0) continue;
    chains[it->chain].last_anchor = it->particle;
    step->contacts->offset_anchors = jg_offset_anchors;
  }
  EACH_STEPPED (it, step)
    it->tries_chain = it->chain >= 0 && chains[it->chain].last_anchor == it->particle;
}

void jg_begin_anchors(jg_simulation *simulation, const jg_cohort *cohort, jg_solid_step *step) {
  if (simulation->solids.anchor_count == 0 || step->solid_count == 0) return;
  double damping = simulation->options.damping;
  float drag = damping > 0 ? 1 - (float)jg_exp(-damping * step->contacts->h / 2) : 0;
  EACH_ISLAND (island, &simulation->schedule, cohort) {
    for (int k = island->first; k < island->end; k++) {
      const jg_collider *it = &simulation->contacts.colliders[simulation->schedule.order[k]];
      if (is_solid(it)) gather_anchors(step, it->first, island->first, drag);
    }
  }
  share_out_chains(step);
}

void jg_feel_anchors(jg_solid_step *step) {
  const jg_particles *particles = step->contacts->particles;
  EACH_STEPPED (it, step) {
    if (is_pinned(particles, it->particle)) continue;
    jg_vec velocity = velocity_of(particles, it->particle);
    double scale = step->contacts->h / (double)particles->inverse_mass[it->particle];
    jg_strike_solid(step, it->slot, vec_scale(vec_sub(velocity, it->velocity), scale), it->arm);
    it->velocity = velocity;
  }
}

void jg_lead_anchors(jg_solid_step *step) {
  EACH_STEPPED (it, step) {
    const jg_mover *mover = &step->state->movers[it->slot];
    double per_step = sqrt((double)mover->kept) / step->contacts->h;
    set_off(step, it, vec_scale(load_pair(mover->last), per_step), mover->last[2] * per_step);
  }
}
