// The pointer pulls a solid by the point at which it was caught, as pointer.c pulls a jelly.
#include "solids/movers.h"
#include "step/solids.h"

static const double RATE = 40;     // ω of its spring, in 1/s
static const double STEADYING = 3; // drag on the solid's spin, in 1/s, as fingers have

enum { MOST_TIES = 200 }; // one after another

// Of all the solids and jellies that are tied to a collider, directly or through others.
static double tied_mass(jg_simulation *simulation, int collider, int depth) {
  jg_contacts *contacts = &simulation->contacts;
  jg_collider *it = &contacts->colliders[collider];
  if (it->seen == contacts->searches || it->fixed || it->loose || depth == MOST_TIES) return 0;
  it->seen = contacts->searches;
  double mass = is_solid(it) ? solid_of_collider(simulation, it)->mass : 0;
  for (int i = it->first; i < it->first + it->count; i++) mass += simulation->particles.mass[i];
  EACH_PAIR_OF (link, contacts, collider) {
    if (contacts->pairs[link / 2].kind == JG_TIED)
      mass += tied_mass(simulation, partner_at(contacts, link), depth + 1);
  }
  return mass;
}

double jg_pointer_load(const jg_solid_step *step) {
  jg_simulation *simulation = step->simulation;
  const jg_solid *held = solid_at(&simulation->solids, simulation->solids.held);
  if (!held || held->def.pinned ||
      simulation->contacts.colliders[held->collider].cohort != step->contacts->cohort)
    return 0;
  simulation->contacts.searches++;
  return tied_mass(simulation, held->collider, 0) / held->mass;
}

void jg_pull_solid(const jg_solid_step *step) {
  const jg_simulation *simulation = step->simulation;
  const jg_world_def *options = &simulation->options;
  const jg_pointer *pointer = &simulation->pointer;
  int slot = simulation->solids.held - 1;
  const jg_solid *solid = &simulation->solids.list[slot];
  const jg_mover *mover = &step->state->movers[slot];
  const jg_row *rows = rows_of_solid(&simulation->contacts, slot);
  double h = step->contacts->h, load = step->pointer_load;
  jg_vec arm = vec_rotate(simulation->solids.grip, mover->turn), across = vec(-arm.y, arm.x);
  jg_vec goal = pointer->target;
  if (options->has_bounds)
    goal = vec(clamp(goal.x, options->bounds.xmin, options->bounds.xmax),
               clamp(goal.y, options->bounds.ymin, options->bounds.ymax));
  jg_vec way =
      vec_sub(goal, vec_add(vec_add(solid->centre, load_pair(rows->part + JG_FROM_X)), arm));
  double stoppable =
      lesser(sqrt(2 * pointer->strength * vec_length(way)), pointer->top_speed); // v² = 2 a d
  jg_vec wanted = vec_scale(vec_limit(vec_scale(way, RATE / (2 + RATE * h)), stoppable), h);
  jg_vec lacking = vec_sub(wanted, vec_move(load_pair(rows->part), across, rows[1].part[JG_TURN]));

  // Along `across` the point has less mass, since there the solid turns as well.
  double resistance = load * h * RATE * (2 + RATE * h),
         yield = solid->inverse_mass * (1 + 1 / resistance);
  double turning = solid->inverse_inertia / (yield + solid->inverse_inertia * vec_dot(arm, arm));
  jg_vec impulse =
      vec_scale(vec_move(lacking, across, -turning * vec_dot(lacking, across)), 1 / yield);
  double most = load * solid->mass * (pointer->strength + fabs(options->gravity)) * h * h;
  jg_strike_solid(step, slot, vec_limit(impulse, most), arm);
  if (!solid->def.upright)
    jg_nudge_solid(step, slot, vec(0, 0), -rows[1].part[JG_TURN] * lesser(STEADYING * h, 1));
}
