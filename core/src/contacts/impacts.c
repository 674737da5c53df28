// Within a substep every particle moves along a straight line. Each pass finds what each loose
// particle would hit first, and bounces the pairs that agree. A bounce moves `previous_shift` up to
// the point of impact, so that it and `shift` go on describing the rest of the way.
#include "contacts/impacts.h"

#include "collision/one_way.h"
#include "collision/surfaces.h"
#include "contacts/bounce.h"
#include "contacts/discs.h"
#include "contacts/law.h"
#include "contacts/motion.h"

enum { MOST_PASSES = 64 }; // what is left after them is pressed apart instead

static const double IMMOVABLE = 1e100;   // the mass of scenery or a pin, in kg
static const double SETTLING = 8;        // in substeps of free fall: slower than that is resting
static const double SAFE_CLOSING = 0.25; // of two radii: pressing copes with such a step
static const float NEVER = 2;

typedef struct hit {
  double time;   // above 1 if there is none
  jg_vec normal; // towards the particle
  jg_vec step;   // of the surface that is hit
  int pair;
} hit;

static jg_motion path_of(const jg_contact_step *step, int i) {
  const jg_particles *particles = step->particles;
  const jg_impact *impact = &step->contacts->impacts[i];
  jg_vec by = impact->since > 0 ? vec(impact->step_x, impact->step_y) : substep_shift(particles, i);
  jg_vec at = vec_add(position_of(particles, i), field_get(particles->previous_shift, i));
  return (jg_motion){vec_move(at, by, -impact->since), by};
}

// How much further free fall goes in each substep than in the one before.
static double fall_of(const jg_contact_step *step) {
  return step->options->gravity * step->h * step->h;
}

// The line is the chord of a parabola. Bouncing at the chord's velocity would leak energy.
static jg_vec true_step(const jg_contact_step *step, int i, double time) {
  double fall =
      is_pinned(step->particles, i) ? 0 : fall_of(step) * step->particles->gravity_scale[i];
  return vec_add(path_of(step, i).step, vec(0, -fall * (time - 0.5)));
}

// An impact is left to the resting contacts if its rebound would be too small to see, which makes
// restitution continuous down to 0. Things that lie on each other close a little in every substep,
// and restitution below 1 can lead to an endless rattle; `resting` says that this may be either.
static bool rebounds(double e, double fall, double closing, bool resting) {
  double least = fabs(fall) * (resting ? SETTLING : 1 - e);
  return closing > 0 && e * closing >= least && (e > 0 || !resting);
}

static bool has_bounced(const jg_contact_step *step, const jg_collider *it) {
  return it->loose && step->contacts->impacts[it->first].since > 0;
}

// The first of the pair is a particle.
static bool pair_rebounds(const jg_contact_step *step, int pair, double closing, bool pressed) {
  const jg_collider *a = collider_at(step->contacts, pair, 0),
                    *b = collider_at(step->contacts, pair, 1);
  double e = pair_restitution(a, b);
  double pull = greater(pull_on(step->particles, a->first),
                        pull_on(step->particles, (b->loose ? b : a)->first));
  bool rattles = e < 1 && (has_bounced(step, a) || has_bounced(step, b));
  return rebounds(e, pull * fall_of(step), closing, pressed || rattles);
}

static bool may_bounce(const jg_contact_step *step, float longest_step) {
  return longest_step > SAFE_CLOSING * step->least_radius ||
         rebounds(step->set.restitution, fall_of(step),
                  step->scenery_moves ? JG_MAX_MAGNITUDE : 2 * longest_step, false);
}

// Discs that press on each other bounce only if their steps differ by more than this.
static float least_blow(const jg_contact_step *step) {
  double e = step->set.restitution;
  double rebounding = e > 0 ? fabs(fall_of(step)) * (SETTLING / e - 1) : INFINITY;
  return (float)(0.99 *
                 lesser(SAFE_CLOSING * step->least_radius - fabs(fall_of(step)), rebounding));
}

// ---- Finding impacts ----

static void propose(jg_impact *impacts, int *first, int self, int slot, double time) {
  jg_impact *impact = &impacts[self];
  if (impact->listed && (float)time >= impact->time) return;
  if (!impact->listed) {
    impact->next = *first;
    *first = self;
  }
  impact->listed = true;
  impact->time = (float)time;
  impact->slot = slot;
}

// A particle's path, on its way past the edges of some scenery.
typedef struct cast {
  const jg_contact_step *step;
  int particle, pair;
  jg_motion path;
  jg_vec floor; // the normal of something that it rests on, or zero
  hit first;
} cast;

// What a particle rests on will carry it along, so its path is taken to run along that too.
// Otherwise it would sag, and hit the next tile of a floor.
static void slide(cast *it, int pair) {
  const jg_contacts *contacts = it->step->contacts;
  EACH_CONTACT (contact, contacts, pair) {
    const jg_constraint *c =
        contact->active ? &contacts->constraints[contact->constraint - 1] : NULL;
    if (!c || c->impulse == 0 || contact->end != 0) continue;
    jg_vec normal = {contact->normal[0], contact->normal[1]};
    double closing = -vec_dot(it->path.step, normal) - c->surface[0];
    if (pair_rebounds(it->step, pair, closing, true)) continue;
    jg_vec more = vec_scale(normal, greater(closing, 0));
    it->path = (jg_motion){vec_move(it->path.from, more, -contacts->impacts[it->particle].since),
                           vec_add(it->path.step, more)};
    it->floor = normal;
  }
}

static void cast_at_edge(void *given, int edge) {
  cast *it = given;
  const jg_contact_step *step = it->step;
  const jg_collider *owner = collider_at(step->contacts, it->pair, 1);
  double radius = jg_distance_to_keep(collider_at(step->contacts, it->pair, 0), owner);
  jg_encounter encounter = jg_encounter_of(step, it->path, owner, edge);
  jg_nearest near = jg_nearest_at(&encounter, step->contacts->impacts[it->particle].since, 0);
  int side = 0;
  if (!jg_find_touch(&encounter, radius, &near, &side) || near.time >= it->first.time) return;
  if (near.distance - radius >= closing_speed(&encounter, &near) * (1 - near.time)) return;
  jg_vec surface_step =
      vec_sub(it->path.step, vec_move(encounter.point.step, encounter.edge.step, -near.along));
  double closing =
      vec_dot(vec_sub(surface_step, true_step(step, it->particle, near.time)), near.normal);
  if (pair_rebounds(step, it->pair, closing, vec_dot(it->floor, near.normal) > 0.9) &&
      !jg_lets_through(step, it->pair, 0, &near))
    it->first = (hit){near.time, near.normal, surface_step, it->pair};
}

static hit hit_scenery(const jg_contact_step *step, int i) {
  const jg_contacts *contacts = step->contacts;
  cast it = {step, i, .path = path_of(step, i), .first = {NEVER}};
  for (int round = 0; round < 2; round++) {
    EACH_PAIR_OF (link, contacts, contacts->collider_of[i]) {
      jg_collider *other = &contacts->colliders[partner_at(contacts, link)];
      if (!is_scenery(other)) continue;
      if (round == 0) {
        slide(&it, link / 2);
        continue;
      }
      it.pair = link / 2;
      jg_locate(step, other);
      double reach = step->particles->radius[i] + other->skin + fabsf(other->step_x) +
                     fabsf(other->step_y) + other->spread;
      jg_box box = box_including(box_around(it.path.from), motion_at(it.path, 1));
      jg_visit_edges(contacts, other, box_widened(box, reach), cast_at_edge, &it);
    }
  }
  return it.first;
}

static void look_at_scenery(const jg_contact_step *step, int *first, int i) {
  const jg_contacts *contacts = step->contacts;
  if (is_pinned(step->particles, i)) return;
  double time = hit_scenery(step, i).time;
  if (time <= 1) propose(contacts->impacts, first, i, JG_NONE, time);
}

// The normal points at b.
static hit hit_disc(const jg_contact_step *step, int a, int b) {
  const jg_impact *impacts = step->contacts->impacts;
  double since = greater(impacts[a].since, impacts[b].since);
  double radius = (double)step->particles->radius[a] + step->particles->radius[b];
  jg_motion path = motion_between(path_of(step, a), path_of(step, b));
  jg_vec from = motion_at(path, since);
  double wait = wait_to_touch(from, path.step, radius);
  if (wait == INFINITY) return (hit){NEVER};
  return (hit){since + wait, vec_unit(vec_move(from, path.step, wait))};
}

static void look_at_pair(const jg_contact_step *step, int *first, const jg_disc_batch *pairs,
                         int lane) {
  int a = pairs->a[lane], b = pairs->b[lane];
  hit found = hit_disc(step, a, b);
  if (found.time > 1) return;
  jg_vec by = vec_sub(true_step(step, a, found.time), true_step(step, b, found.time));
  double closing = vec_dot(by, found.normal);
  bool pressed = pairs->impulse_x[lane] != 0 || pairs->impulse_y[lane] != 0;
  if (closing <= SAFE_CLOSING * pairs->radius[lane] &&
      !pair_rebounds(step, pairs->pair[lane], closing, pressed))
    return;
  int slot = (int)(pairs - step->contacts->batches) * JG_BATCH + lane;
  propose(step->contacts->impacts, first, a, slot, found.time);
  propose(step->contacts->impacts, first, b, slot, found.time);
}

// A quick, generous test of four pairs at once spares most of them the exact one.
static void look_at_pairs(const jg_contact_step *step, int *first, float longest_step) {
  const jg_contacts *contacts = step->contacts;
  float least = (float)greater(least_blow(step), 0);
  jg_fill_rows(step, false);
  EACH_DISC_BATCH (pairs, step) {
    EACH_LANE (lane) {
      wide_mask is_idle =
          (load(pairs->impulse_x + lane) == 0) & (load(pairs->impulse_y + lane) == 0);
      if (2 * longest_step < least && !wide_any(is_idle)) continue;
      jg_approach b = approach_of(contacts->rows, pairs, lane);
      wide when = -wide_dot(b.from, b.step) / wide_squared(b.step);
      wide_vec nearest = wide_move(b.from, b.step, wide_min(when, wide_of(1)));
      wide radius = 1.001F * load(pairs->radius + lane);
      wide_mask may_hit = (when > 0) & (wide_dot(nearest, nearest) < radius * radius) &
                          (is_idle | (wide_dot(b.step, b.step) >= least * least));
      if (!wide_any(may_hit)) continue;
      for (int j = 0; j < JG_LANES; j++) {
        if (wide_lane(may_hit, j)) look_at_pair(step, first, pairs, lane + j);
      }
    }
  }
}

static void look_at_neighbours(const jg_contact_step *step, int *first, int i) {
  const jg_contacts *contacts = step->contacts;
  EACH_PAIR_OF (link, contacts, contacts->collider_of[i]) {
    const jg_collider *other = &contacts->colliders[partner_at(contacts, link)];
    int slot = is_of_discs(contacts, link / 2) ? contacts->pairs[link / 2].discs.lane - 1 : JG_NONE;
    if (slot == JG_NONE || !takes_part(step, other)) continue;
    const jg_disc_batch *pairs = &contacts->batches[slot / JG_BATCH];
    if (pairs->radius[slot % JG_BATCH] > 0) look_at_pair(step, first, pairs, slot % JG_BATCH);
  }
}

// Walls are convex, so whatever ends its step clear of them cannot have hit one.
static bool is_clear_of(const jg_contact_step *step, int i, const jg_collider *scenery) {
  double reach = 1.001 * step->particles->radius[i];
  jg_vec end = vec_add(position_of(step->particles, i), field_get(step->particles->shift, i));
  return scenery->type == JG_WALLS &&
         box_contains(step->options->bounds, box_widened(box_around(end), reach));
}

// Each of these two returns the head of a list of the particles that will hit something.
static int look_everywhere(const jg_contact_step *step, float longest_step) {
  const jg_contacts *contacts = step->contacts;
  int first = JG_NONE;
  for (int pair = step->set.first_pair; pair; pair = contacts->pairs[pair].next) {
    const jg_collider *it = collider_at(contacts, pair, 0);
    const jg_collider *other = collider_at(contacts, pair, 1);
    if (it->loose && is_scenery(other) && !is_clear_of(step, it->first, other))
      look_at_scenery(step, &first, it->first);
  }
  if (step->least_radius < INFINITY) look_at_pairs(step, &first, longest_step);
  return first;
}

// Only what was about to hit something can have anything new ahead of it.
static int look_again(jg_contact_step *step, int listed) {
  const jg_contacts *contacts = step->contacts;
  jg_impact *impacts = contacts->impacts;
  int *queue = contacts->impact_queue;
  int count = 0, first = JG_NONE;
  for (int i = listed; i != JG_NONE; i = impacts[i].next) {
    jg_track_particle(step, i);
    queue[count++] = i;
    impacts[i].listed = false;
  }
  for (int k = 0; k < count; k++) {
    if (contacts->colliders[contacts->collider_of[queue[k]]].fixed) continue;
    look_at_scenery(step, &first, queue[k]);
    look_at_neighbours(step, &first, queue[k]);
  }
  return first;
}

// ---- Carrying them out ----

// One side of a bounce.
typedef struct party {
  double mass;
  jg_vec step;
  double rim_step, rim_inverse_mass; // 0 unless it rolls
} party;

static party party_of(const jg_contact_step *step, int i, double time) {
  const jg_particles *particles = step->particles;
  return (party){is_pinned(particles, i) ? IMMOVABLE : particles->mass[i], true_step(step, i, time),
                 (double)particles->spin[i] * particles->radius[i] * step->h,
                 particles->rim_inverse_mass[i]};
}

// Bounces particle i, which is `self`. The normal points at it. Returns the push on it.
static jg_vec bounce_off(const jg_contact_step *step, int i, party self, party other, hit found) {
  const jg_collider *a = collider_at(step->contacts, found.pair, 0),
                    *b = collider_at(step->contacts, found.pair, 1);
  jg_vec normal = found.normal;
  double time = found.time;
  jg_particles *particles = step->particles;
  jg_vec tangent = vec_right(normal);
  double push = self.mass * jg_bounce_change(self.mass, other.mass, vec_dot(self.step, normal),
                                             vec_dot(other.step, normal), pair_restitution(a, b));
  double slip = vec_dot(vec_sub(self.step, other.step), tangent) + self.rim_step + other.rim_step;
  double yield = 1 / self.mass + 1 / other.mass + self.rim_inverse_mass + other.rim_inverse_mass;
  wide rubbing =
      friction_push(pair_friction(a, b), wide_of((float)(-slip / yield)), wide_of((float)push));
  double friction = wide_lane(rubbing, 0);
  jg_vec total = vec_move(vec_scale(normal, push), tangent, friction);
  if (self.rim_inverse_mass > 0) {
    particles->spin[i] +=
        (float)(friction * self.rim_inverse_mass / ((double)particles->radius[i] * step->h));
  }
  if (step->note_bounce && i == a->first) {
    step->note_bounce(step, found.pair, motion_at(path_of(step, i), time), normal);
  }
  if (is_pinned(particles, i)) return total;

  jg_impact *impact = &step->contacts->impacts[i];
  jg_vec by = path_of(step, i).step, change = vec_scale(total, 1 / self.mass);
  field_move(particles->previous_shift, i, by, time - impact->since);
  field_move(particles->shift, i, change, 1 - time);
  field_move(particles->velocity, i, change, 1.0 / step->h);
  impact->step_x = (float)(by.x + change.x);
  impact->step_y = (float)(by.y + change.y);
  impact->since = (float)time;
  return total;
}

static void carry_out(const jg_contact_step *step, int a) {
  jg_contacts *contacts = step->contacts;
  int slot = contacts->impacts[a].slot;
  if (slot == JG_NONE) {
    hit found = hit_scenery(step, a);
    if (found.time > 1) return;
    party scenery = {IMMOVABLE, found.step};
    load_scenery(contacts, found.pair,
                 bounce_off(step, a, party_of(step, a, found.time), scenery, found));
    return;
  }
  jg_disc_batch *pairs = &contacts->batches[slot / JG_BATCH];
  int lane = slot % JG_BATCH, b = pairs->a[lane] + pairs->b[lane] - a;
  if (a > b || contacts->impacts[b].slot != slot) return;
  hit found = hit_disc(step, a, b);
  found.pair = pairs->pair[lane];
  party first = party_of(step, a, found.time), second = party_of(step, b, found.time);
  pairs->given[lane] +=
      (float)vec_dot(bounce_off(step, b, second, first, found), found.normal) / pairs->mass[lane];
  found.normal = vec_scale(found.normal, -1);
  bounce_off(step, a, first, second, found);
  contacts->bounces++;
}

bool jg_bounce(jg_contact_step *step) {
  float longest_step = jg_track_particles(step);
  if (!may_bounce(step, longest_step)) return false;
  jg_impact *impacts = step->contacts->impacts;
  int first = look_everywhere(step, longest_step);
  if (first == JG_NONE) return false;
  for (int pass = 0; pass < MOST_PASSES && first != JG_NONE; pass++) {
    for (int i = first; i != JG_NONE; i = impacts[i].next) carry_out(step, i);
    first = look_again(step, first);
  }
  for (int i = first; i != JG_NONE; i = impacts[i].next) impacts[i].listed = false;
  EACH_RUN (run, step->particles->active) {
    for (int i = run->first; i < run->end; i++) impacts[i].since = 0;
  }
  return true;
}
