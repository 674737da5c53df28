// An anchor is a particle that the solver steps like any other. What it gains is then handed to its
// solid as an impulse, and it is put back where it belongs.
//
// A point of a solid gives way by 1/m + (r × n)²/I along n, but a particle gives way alike in all
// directions. So an anchor takes the most that its point can give, times the number of anchors that
// pull at once. The solver then never asks too much of the solid, and a rigid link makes up in the
// next substep what it has asked too little.
#include "step/anchors.h"

#include "solids/movers.h"

static const double STRETCH = 0.002; // that a rigid link may be left with, of the solid's reach

#define EACH_STEPPED(it, step)                                                                     \
  for (jg_stepped_anchor * (it) = (step)->state->stepped_anchors;                                  \
       (it) < (step)->state->stepped_anchors + (step)->anchor_count; (it)++)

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
  for (const jg_anchor *it = solids->anchors; it < solids->anchors + solids->anchor_slot_count;
       it++) {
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

// Starts an anchor on a substep, where its solid now is.
static void set_off(const jg_solid_step *step, jg_stepped_anchor *it, jg_vec velocity,
                    double spin) {
  const jg_solid *solid = &step->contacts->solids->list[it->slot];
  const jg_mover *mover = &step->state->movers[it->slot];
  jg_particles *particles = step->contacts->particles;
  int i = it->particle;
  it->arm = vec_rotate(it->place, mover->turn);
  jg_vec to_centre =
      vec_add(vec_sub(solid->centre, position_of(particles, i)), load_pair(mover->shift));
  field_set(particles->shift, i, vec_add(to_centre, it->arm));
  field_set(particles->velocity, i, velocity_at(velocity, spin, it->arm));
  it->velocity = velocity_of(particles, i);
}

static bool is_pulled(const jg_simulation *simulation, const jg_solid *solid) {
  EACH_ANCHOR (anchor, &simulation->solids, solid) {
    if (simulation->forces.count > 0 || simulation->springs.degree[anchor->particle] > 0)
      return true;
  }
  return false;
}

// A solid that flies starts with half a substep of gravity. What pulls on it gives a whole one, so
// then gravity must too, or a solid that is hung in balance would be set moving.
void jg_begin_anchors(jg_simulation *simulation, const jg_cohort *cohort, jg_solid_step *step) {
  (void)cohort;
  if (simulation->solids.anchor_count == 0) return;
  const jg_chains *chains = &simulation->chains;
  EACH_MOVER (slot, step) {
    const jg_solid *solid = &simulation->solids.list[slot];
    if (solid->flies && is_pulled(simulation, solid))
      jg_nudge_solid(step, slot, vec(0, -step->state->movers[slot].fall / 2.0), 0);
    EACH_ANCHOR (anchor, &simulation->solids, solid) {
      int i = anchor->particle;
      jg_stepped_anchor *it = &step->state->stepped_anchors[step->anchor_count++];
      *it =
          (jg_stepped_anchor){anchor->place, .particle = i, .slot = slot,
                              .chained = i < chains->particle_count && chains->first_link[i] >= 0};
      set_off(step, it, solid->velocity, solid->spin);
    }
  }
}

// Drag and gravity act on the solid anyway. They are worked out here as the solver does, to the
// last bit, so that an anchor on which nothing pulls leaves its solid alone.
void jg_feel_anchors(jg_solid_step *step) {
  const jg_contact_step *of = step->contacts;
  const jg_particles *particles = of->particles;
  if (step->anchor_count == 0) return;
  double damping = of->options->damping;
  float lost = damping > 0 ? 1 - (float)jg_exp(-damping * of->h / 2) : 0;
  EACH_STEPPED(it, step) {
    int i = it->particle;
    if (is_pinned(particles, i)) continue;
    float vx = (float)it->velocity.x, vy = (float)it->velocity.y;
    float fall = (float)of->options->gravity * of->h * particles->gravity_scale[i];
    jg_vec gained = vec_sub(velocity_of(particles, i), vec(vx - vx * lost, vy - vy * lost - fall));
    jg_strike_solid(step, it->slot, vec_scale(gained, of->h / (double)particles->inverse_mass[i]),
                    it->arm);
    it->gained = vec_add(it->gained, gained);
  }
}

// A rigid link is left longer by the way that it pulls its anchor in a substep, a h². In more than
// 8 substeps it is mended more slowly (chains/links.c), which makes that a h dt / 8.
static void ask_for_substeps(const jg_solid_step *step, const jg_stepped_anchor *it) {
  jg_solid *solid = &step->contacts->solids->list[it->slot];
  double rate = vec_length(it->gained) / (8 * STRETCH * solid->shape->reach);
  solid->rate = (float)greater(solid->rate, lesser(rate, 1e30));
}

void jg_lead_anchors(jg_solid_step *step) {
  const jg_contact_step *of = step->contacts;
  EACH_STEPPED(it, step) {
    const jg_mover *mover = &step->state->movers[it->slot];
    double per_step = sqrt((double)mover->kept) / of->h;
    set_off(step, it, vec_scale(load_pair(mover->last), per_step), mover->last[2] * per_step);
    if (it->chained && of->substep == of->substeps) ask_for_substeps(step, it);
  }
}
