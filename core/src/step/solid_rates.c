// The substeps that solids need. Until its impulse has built up, a contact is a spring of stiffness
// m / h², where m is the mass that its sides have there. These rates keep that spring stiff enough.
#include "solids/batches.h"
#include "step/solids.h"

static const double SINKING = 0.01;       // under a weight, of the thinner side's thickness
static const double CRUSHING = 0.1;       // under the load of a pile, likewise
static const double DEEPEST_STEP = 1;     // in a blow, likewise
static const double CRUSHING_BLOW = 0.25; // the same, for what is caught against scenery
static const double HEAVIER = 4;          // by something this many times its mass
static const double WIDEST_TURN = 0.1;    // radians in a substep, near anything
static const double MOST_SWAY = 0.2;      // of a tower, which would buckle at about 1.3
static const float LEANING = 0.15F;       // the most of its load that is sideways
static const double LASTING = 0.95;       // the share of a rate that is left a tick later
static const double SLOW = 0.02;          // thicknesses in a tick: no blow to speak of

enum { FEWEST = 8, MOST_FOR_BLOWS = 64 };
enum { LOWEST_TOWER = 4, TOP_HEAVY = 16 }; // storeys; or else times the mass below

// Its inverse mass; or more, if it gives way at its far end more than a box does, as a hammer will.
static double lightness_of(const jg_solid *solid) {
  double swing = swing_of(solid->shape);
  return greater(solid->inverse_mass,
                 (solid->inverse_mass + swing * swing * solid->inverse_inertia) / 4);
}

// ---- Loads ----

// JG_NONE unless it is a solid that gives way.
static int slot_of_side(const jg_solid_step *step, const jg_patch_batch *batch, int lane,
                        int side) {
  int row = (side ? batch->b : batch->a)[lane] - step->contacts->contacts->first_solid;
  return row >= 0 && batch->inverse_mass[side][lane] > 0 ? row / 2 : JG_NONE;
}

// A force F squeezes the spring by F h² / m. The weight of the upper side must hardly do so, or it
// would rock. The load of a whole pile may do more, since a pile is braced.
static void weigh_patch(const jg_solid_step *step, const jg_patch_batch *batch, int lane, int upper,
                        int slot) {
  const jg_contact_step *of = step->contacts;
  int lower = slot_of_side(step, batch, lane, !upper);
  float above = batch->inverse_mass[upper][lane];
  float both = above + (lower == JG_NONE ? batch->inverse_mass[!upper][lane]
                                         : step->state->movers[lower].storey.lightness);
  float load = batch->impulses[0][lane] + batch->impulses[1][lane], h2 = of->h * of->h;
  float weight = above > 0 ? fabsf((float)of->options->gravity) * h2 / above : 0;
  float squeeze = both * (float)greater(lesser(load, weight) / SINKING, load / CRUSHING);
  if (squeeze * (float)(of->substeps * of->substeps) <= FEWEST * FEWEST * batch->size[lane]) return;
  // A blow is over before its mean has built up.
  const float *means = step->state->patches[batch->patch[lane] - 1].means;
  squeeze = both * (float)greater(lesser(load, weight) / SINKING,
                                  lesser(load, (means[0] + means[1]) * h2) / CRUSHING);
  jg_solid *solid = &of->solids->list[slot];
  solid->rate = (float)greater(solid->rate, sqrtf(squeeze / (batch->size[lane] * h2)));
}

// Also finds the face that bears most of each solid.
static void weigh_patches(const jg_solid_step *step) {
  jg_mover *movers = step->state->movers;
  float up = step->contacts->options->gravity < 0 ? -1 : 1;
  EACH_PATCH_BATCH (batch, step) {
    for (int lane = 0; lane < batch->count; lane++) {
      float first = batch->impulses[0][lane], second = batch->impulses[1][lane],
            load = first + second;
      if (load == 0) continue;
      int side = up * batch->given[1][lane] > 0;
      int upper = slot_of_side(step, batch, lane, side),
          lower = slot_of_side(step, batch, lane, !side);
      if (lower != JG_NONE) movers[lower].storey.pressed += load;
      if (upper != JG_NONE) {
        jg_storey *storey = &movers[upper].storey;
        storey->pressed += load;
        bool stands = first > 0 && second > 0 && fabsf(batch->given[0][lane]) < LEANING * load;
        if (stands && load > storey->borne)
          *storey = (jg_storey){lower, storey->pressed, load, storey->lightness};
      }
      if (upper != JG_NONE || lower != JG_NONE)
        weigh_patch(step, batch, lane, side, upper == JG_NONE ? lower : upper);
    }
  }
}

// A tower of such springs buckles under its own weight when Σ F C Δy nears 1, where F is the load
// at each height and C = h² Σ 1 / I is how easily all below it bends. What is pressed by more than
// one thing below and one above is braced, and takes over only a share.
static void stack(const jg_solid_step *step, int slot) {
  const jg_contact_step *of = step->contacts;
  jg_solid *solid = &of->solids->list[slot];
  jg_storey *own = &step->state->movers[slot].storey;
  own->bending = solid->inverse_inertia;
  if (own->below == JG_NONE) return;
  const jg_solid *support = &of->solids->list[own->below];
  const jg_storey *below = &step->state->movers[own->below].storey;
  float share = (float)lesser(2 * own->borne / own->pressed, 1);
  share *= share;
  own->height = 1 + share * below->height;
  own->bending += support->inverse_inertia + share * below->bending;
  own->sway = share * (below->sway + own->borne * own->bending *
                                         (float)fabs(solid->centre.y - support->centre.y));
  bool is_top_heavy = solid->mass > TOP_HEAVY * support->mass;
  if (is_top_heavy || own->height >= LOWEST_TOWER)
    solid->rate =
        (float)greater(solid->rate, sqrt(own->sway / MOST_SWAY * (is_top_heavy ? 4 : 1)) / of->h);
}

void jg_note_loads(const jg_solid_step *step) {
  jg_mover *movers = step->state->movers;
  EACH_MOVER (slot, step)
    movers[slot].storey =
        (jg_storey){JG_NONE, .lightness = (float)lightness_of(&step->contacts->solids->list[slot])};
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

static bool is_near_scenery(const jg_contacts *contacts, int collider) {
  EACH_PAIR_OF (link, contacts, collider) {
    if (contacts->colliders[partner_at(contacts, link)].fixed) return true;
  }
  return false;
}

// A mass M that strikes m at a speed v sinks by v h √(M / m), if something is behind that. Scenery
// stops m dead, even if the two are falling together, and what sinks then is slow to come out. One
// that has just been put there has yet to show its load, so its weight is taken.
static double rate_for_blows(const jg_simulation *simulation, const jg_solid *solid) {
  const jg_contacts *contacts = &simulation->contacts;
  double dt = simulation->options.dt, whirl = fabs(solid->spin) * swing_of(solid->shape);
  double way = (fabs(solid->velocity.x) + fabs(solid->velocity.y) + whirl) * dt;
  bool is_new = solid->changes & (simulation->retuned ? JG_PLACED : JG_PLACED | JG_RETUNED);
  if (way < SLOW * solid->shape->thickness && !is_new) return 0;
  double blow = 0, squeeze = 0; // squared, and over the size
  EACH_PAIR_OF (link, contacts, solid->collider) {
    const jg_collider *other = &contacts->colliders[partner_at(contacts, link)];
    if (contacts->pairs[link / 2].kind != JG_OF_SOLIDS) continue;
    jg_vec closing = vec_sub(solid->velocity, velocity_of_partner(simulation, other));
    double size = pair_size(&contacts->colliders[solid->collider], other);
    double lightness = is_solid(other) ? lightness_of(solid_of_collider(simulation, other))
                       : other->loose  ? simulation->particles.inverse_mass[other->first]
                                       : 0;
    double ratio = solid->def.pinned ? 1 : greater(solid->mass * lightness, 1);
    double speed = vec_dot(closing, closing);
    if (ratio > HEAVIER && is_near_scenery(contacts, partner_at(contacts, link))) {
      speed = greater(speed, vec_dot(solid->velocity, solid->velocity)) /
              (CRUSHING_BLOW * CRUSHING_BLOW);
    }
    blow = greater(blow, (speed + whirl * whirl) * ratio / (size * size));
    if (is_new) squeeze = greater(squeeze, ratio / size);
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
