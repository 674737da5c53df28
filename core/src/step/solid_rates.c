// The substeps that solids need. Until its impulse has built up, a contact is a spring of stiffness
// m / h², where m is the mass that its sides have there. These rates keep that spring stiff enough.
#include "solids/batches.h"
#include "step/solids.h"

static const double SINKING = 0.01;     // under a load, of the thinner side's thickness
static const double DEEPEST_STEP = 0.5; // in a blow, likewise
static const double WIDEST_TURN = 0.1;  // radians in a substep, near anything
static const double MOST_SWAY = 0.2;    // of a tower, which would buckle at about 1.3
static const double LASTING = 0.95;     // the share of a rate that is left a tick later
static const double SLOW = 0.02;        // thicknesses in a tick: no blow to speak of

enum { MOST_FOR_BLOWS = 64 };

// ---- Loads ----

// JG_NONE unless it is a solid that gives way.
static int slot_of_side(const jg_solid_step *step, const jg_patch_batch *batch, int lane, int side) {
  int row = (side ? batch->b : batch->a)[lane] - step->contacts->contacts->first_solid;
  return row >= 0 && batch->inverse_mass[side][lane] > 0 ? row / 2 : JG_NONE;
}

// A force F squeezes the spring by F h² / m. Also finds what bears most of each solid.
static void weigh_patches(const jg_solid_step *step) {
  const jg_contact_step *of = step->contacts;
  float up = of->options->gravity < 0 ? -1 : 1, harmless = (float)SINKING * 64 / (float)(of->substeps * of->substeps);
  EACH_PATCH_BATCH (batch, step) {
    for (int lane = 0; lane < batch->count; lane++) {
      float lift = up * batch->given[1][lane];
      int upper = slot_of_side(step, batch, lane, lift > 0), lower = slot_of_side(step, batch, lane, !(lift > 0));
      if (upper != JG_NONE) {
        jg_storey *storey = &step->state->movers[upper].storey;
        storey->borne += fabsf(lift);
        if (fabsf(lift) > storey->most) *storey = (jg_storey){lower, storey->borne, fabsf(lift)};
      }
      float squeeze = (batch->impulses[0][lane] + batch->impulses[1][lane]) *
                      (batch->inverse_mass[0][lane] + batch->inverse_mass[1][lane]);
      if (squeeze <= harmless * batch->size[lane] || (upper == JG_NONE && lower == JG_NONE)) continue;
      // A blow is over before its mean has built up.
      const float *means = patch_at(step->state, batch->patch[lane])->means;
      squeeze = (float)lesser(squeeze, (means[0] + means[1]) * of->h * of->h * (batch->inverse_mass[0][lane] + batch->inverse_mass[1][lane]));
      jg_solid *solid = &of->solids->list[upper == JG_NONE ? lower : upper];
      solid->rate = (float)greater(solid->rate, sqrt(squeeze / (SINKING * batch->size[lane])) / of->h);
    }
  }
}

// A tower of such springs buckles under its own weight when Σ F C Δy nears 1, where F is the load
// at each height and C = h² Σ 1 / I is how easily all below it bends. What rests on several things
// is braced, and takes over only a share.
static void stack(const jg_solid_step *step, int slot) {
  const jg_contact_step *of = step->contacts;
  jg_solid *solid = &of->solids->list[slot];
  jg_storey *own = &step->state->movers[slot].storey;
  own->bending = solid->inverse_inertia;
  if (own->below == JG_NONE) return;
  const jg_solid *support = &of->solids->list[own->below];
  const jg_storey *below = &step->state->movers[own->below].storey;
  float share = own->most / own->borne;
  share *= share;
  own->bending += support->inverse_inertia + share * below->bending;
  own->sway = share * (below->sway + own->most * own->bending * (float)fabs(solid->centre.y - support->centre.y));
  if (own->sway > MOST_SWAY * 64 / (of->substeps * of->substeps) && below->below != JG_NONE)
    solid->rate = (float)greater(solid->rate, sqrt(own->sway / MOST_SWAY) / of->h);
}

void jg_note_loads(const jg_solid_step *step) {
  jg_mover *movers = step->state->movers;
  EACH_MOVER (slot, step) movers[slot].storey = (jg_storey){JG_NONE};
  weigh_patches(step);
  // Down to what has been done, and back up.
  EACH_MOVER (slot, step) {
    int top = JG_NONE;
    for (int at = slot; at != JG_NONE && !movers[at].storey.visited; at = movers[at].storey.below) {
      movers[at].storey.visited = true;
      movers[at].storey.above = top;
      top = at;
    }
    for (int at = top; at != JG_NONE; at = movers[at].storey.above) stack(step, at);
  }
}

// ---- Blows ----

static jg_vec velocity_of_partner(const jg_simulation *simulation, const jg_collider *it) {
  if (is_solid(it)) return solid_of_collider(simulation, it)->velocity;
  return it->loose ? velocity_of(&simulation->particles, it->first) : vec(0, 0);
}

// A mass M that strikes m at a speed v sinks by v h √(M / m), if something is behind that. One that
// has just been put there has yet to show its load, so its weight is taken.
static double rate_for_blows(const jg_simulation *simulation, const jg_solid *solid) {
  const jg_contacts *contacts = &simulation->contacts;
  double dt = simulation->options.dt, whirl = fabs(solid->spin) * swing_of(solid->shape);
  double way = (fabs(solid->velocity.x) + fabs(solid->velocity.y) + whirl) * dt;
  if (way < SLOW * solid->shape->thickness && !solid->changes) return 0;
  double blow = 0, squeeze = 0; // squared, and over the size
  EACH_PAIR_OF (link, contacts, solid->collider) {
    const jg_collider *other = &contacts->colliders[partner_at(contacts, link)];
    if (contacts->pairs[link / 2].kind != JG_OF_SOLIDS) continue;
    jg_vec closing = vec_sub(solid->velocity, velocity_of_partner(simulation, other));
    double size = pair_size(&contacts->colliders[solid->collider], other);
    double lightness = is_solid(other) ? solid_of_collider(simulation, other)->inverse_mass
                       : other->loose  ? simulation->particles.inverse_mass[other->first] : 0;
    double ratio = solid->def.pinned ? 1 : greater(solid->mass * lightness, 1);
    blow = greater(blow, (vec_dot(closing, closing) + whirl * whirl) * ratio / (size * size));
    if (solid->changes) squeeze = greater(squeeze, ratio / size);
  }
  double for_spin = whirl > 0 && blow > 0 ? fabs(solid->spin) / WIDEST_TURN : 0;
  return greater(lesser(greater(sqrt(blow) / DEEPEST_STEP, for_spin), MOST_FOR_BLOWS / dt),
                 sqrt(squeeze * fabs(simulation->options.gravity) / SINKING));
}

// Islands are sorted again whenever a count changes, so counts go up in steps: 8, 12, 16, 24...
static int round_up(int count) {
  int power = 8;
  while (2 * power < count) power *= 2;
  return count <= power ? power : count <= 3 * power / 2 ? 3 * power / 2 : 2 * power;
}

void jg_ask_for_substeps(jg_simulation *simulation, int collider) {
  const jg_collider *it = &simulation->contacts.colliders[collider];
  const jg_world_def *options = &simulation->options;
  jg_schedule *schedule = &simulation->schedule;
  double rate =
      simulation->joints.count > 0 && !it->loose ? jg_rate_for_joints(simulation, collider) : 0;
  if (is_solid(it)) {
    jg_solid *solid = solid_of_collider(simulation, it);
    rate = greater(rate, greater(solid->rate, rate_for_blows(simulation, solid)));
    solid->rate = (float)(rate > 1 ? LASTING * rate : 0);
  }
  int count = jg_count_substeps(options, rate, 0);
  if (options->substeps == JG_AUTO) count = round_up(count);
  simulation->contacts.regrouped |= count != schedule->members[collider].substeps;
  schedule->members[collider].substeps = (uint16_t)count;
}
