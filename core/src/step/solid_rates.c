// The substeps that solids need. Until its impulse has built up, a contact is a spring of stiffness
// m / h², where m is the mass that its sides have there. These rates keep that spring stiff enough.
#include "solids/batches.h"
#include "step/solids.h"

static const double SINKING = 0.01;     // under a load, of the thinner side's thickness
static const double DEEPEST_STEP = 0.5; // in a blow, likewise
static const double WIDEST_TURN = 0.1;  // radians in a substep, near anything
static const double LASTING = 0.95;     // the share of a rate that is left a tick later
static const double SLOW = 0.02;        // thicknesses in a tick: no blow to speak of

enum { MOST_FOR_BLOWS = 64 };

// A force F squeezes that spring by F h² / m.
void jg_note_loads(const jg_solid_step *step) {
  const jg_contact_step *of = step->contacts;
  double per_step = 1 / (SINKING * of->h * of->h * of->substeps);
  float least = (float)(64 / (of->options->dt * of->options->dt) / per_step);
  EACH_PATCH_BATCH (batch, step) {
    for (int lane = 0; lane < batch->count; lane++) {
      float squeeze = (batch->impulses[0][lane] + batch->impulses[1][lane]) * (float)of->substeps *
                      (batch->inverse_mass[0][lane] + batch->inverse_mass[1][lane]);
      if (squeeze <= least * batch->size[lane]) continue;
      int row = batch->a[lane] >= of->contacts->first_solid && batch->inverse_mass[0][lane] > 0
                    ? batch->a[lane]
                    : batch->b[lane];
      int slot = (row - of->contacts->first_solid) / 2;
      if (row < of->contacts->first_solid || slot >= of->solids->slot_count) continue;
      jg_solid *solid = &of->solids->list[slot];
      solid->rate = (float)greater(solid->rate, sqrt(squeeze * per_step / batch->size[lane]));
    }
  }
}

static jg_vec velocity_of_partner(const jg_simulation *simulation, const jg_collider *it) {
  if (is_solid(it)) return solid_of_collider(simulation, it)->velocity;
  return it->loose ? velocity_of(&simulation->particles, it->first) : vec(0, 0);
}

// A mass M that strikes m at a speed v sinks by v h √(M / m), if something is behind that.
static double rate_for_blows(const jg_simulation *simulation, const jg_solid *solid) {
  const jg_contacts *contacts = &simulation->contacts;
  double dt = simulation->options.dt, whirl = fabs(solid->spin) * swing_of(solid->shape), worst = 0;
  if ((fabs(solid->velocity.x) + fabs(solid->velocity.y) + whirl) * dt <
      SLOW * solid->shape->thickness)
    return 0;
  EACH_PAIR_OF (link, contacts, solid->collider) {
    const jg_collider *other = &contacts->colliders[partner_at(contacts, link)];
    if (contacts->pairs[link / 2].kind != JG_OF_SOLIDS) continue;
    jg_vec closing = vec_sub(solid->velocity, velocity_of_partner(simulation, other));
    double size = pair_size(&contacts->colliders[solid->collider], other);
    double lightness = is_solid(other) ? solid_of_collider(simulation, other)->inverse_mass
                       : other->loose  ? simulation->particles.inverse_mass[other->first]
                                       : 0;
    double ratio = solid->def.pinned ? 1 : greater(solid->mass * lightness, 1);
    worst = greater(worst, (vec_dot(closing, closing) + whirl * whirl) * ratio / (size * size));
  }
  if (worst == 0) return 0;
  double for_spin = whirl > 0 ? fabs(solid->spin) / WIDEST_TURN : 0;
  return lesser(greater(sqrt(worst) / DEEPEST_STEP, for_spin), MOST_FOR_BLOWS / dt);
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
