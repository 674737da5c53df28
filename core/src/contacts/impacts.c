// Within a substep every particle moves along a straight line. Each pass finds what each would hit
// first, and bounces the pairs that agree. A bounce swings the whole line about the point of
// impact, so `start` and `shift` go on describing the rest of the way.
#include "contacts/impacts.h"

#include "contacts/bounce.h"
#include "contacts/discs.h"
#include "contacts/scenery.h"

enum { MOST_PASSES = 64 }; // what is left after them is pressed apart instead

static const double IMMOVABLE = 1e100;   // the mass of a wall or a pin, in kg
static const double SETTLING = 8;        // in substeps of free fall: slower than that is resting
static const double SAFE_CLOSING = 0.25; // of the reach: pressing copes with such a step
static const float NEVER = 2;

jg_path jg_path_of(const jg_contact_context *context, int particle) {
  return (jg_path){vec_add(position_of(context->particles, particle),
                           field_get(context->particles->previous_shift, particle)),
                   substep_shift(context->particles, particle),
                   context->contacts->swept ? context->contacts->impacts[particle].since : 0};
}

// The line is the chord of a parabola. Bouncing at the chord's velocity would leak energy.
static jg_vec true_step(const jg_contact_context *context, int i, double time) {
  if (i == JG_SCENERY || is_pinned(context->particles, i)) return vec(0, 0);
  double fall = context->options->gravity * context->h * context->h;
  return vec_add(substep_shift(context->particles, i), vec(0, -fall * (time - 0.5)));
}

// Things that lie on each other close a little in every substep, and that is no bounce.
static double settling_step(const jg_contact_context *context) {
  return SETTLING * fabs(context->options->gravity) * context->h * context->h;
}

// Nor is the endless rattle of ever smaller bounces that restitution below 1 can lead to.
static bool is_rattling(const jg_contact_context *context, int i) {
  return context->options->restitution < 1 && context->contacts->impacts[i].since > 0;
}

// ---- Finding impacts ----

static void propose(const jg_contact_context *context, int *first, int self, int other,
                    double time) {
  jg_impact *impact = &context->contacts->impacts[self];
  if (impact->time == NEVER) {
    impact->next = *first;
    *first = self;
  }
  if ((float)time >= impact->time) return;
  impact->time = (float)time;
  impact->other = other;
}

static jg_hit hit_scenery(const jg_contact_context *context, int i) {
  jg_path path = jg_path_of(context, i);
  jg_hit hit = jg_hit_walls(context, i, path);
  if (context->contacts->obstacle_count == 0) return hit;
  jg_hit obstacle = jg_hit_obstacles(context, i, path);
  return obstacle.time < hit.time ? obstacle : hit;
}

static void look_at_scenery(const jg_contact_context *context, int *first, int i) {
  if (context->particles->role[i] != JG_LOOSE || is_pinned(context->particles, i)) return;
  jg_hit hit = hit_scenery(context, i);
  if (hit.time > 1) return;
  bool supported = has_disc_pairs(context) &&
                   vec_dot(field_get(context->contacts->discs.support, i), hit.normal) > 0;
  double least = supported || is_rattling(context, i) ? settling_step(context) : 0;
  if (-vec_dot(true_step(context, i, hit.time), hit.normal) <= least) return;
  propose(context, first, i, JG_SCENERY, hit.time);
}

// Solves |from + t step| = reach for its first root.
static jg_hit hit_disc(const jg_contact_context *context, int a, int b) {
  jg_path path_a = jg_path_of(context, a), path_b = jg_path_of(context, b);
  double since = greater(path_a.since, path_b.since);
  double reach = (double)context->particles->radius[a] + context->particles->radius[b];
  jg_vec step = vec_sub(path_b.step, path_a.step);
  jg_vec from = vec_move(vec_sub(path_b.from, path_a.from), step, since);
  double closing = -vec_dot(from, step);
  double excess = greater(vec_dot(from, from) - reach * reach, 0);
  double discriminant = closing * closing - vec_dot(step, step) * excess;
  if (!(closing > 0 && discriminant > 0)) return JG_NO_HIT;
  double wait = excess / (closing + sqrt(discriminant));
  return (jg_hit){since + wait, 0, vec_unit(vec_move(from, step, wait))};
}

static void look_at_pair(const jg_contact_context *context, int *first,
                         const jg_contact_batch *pairs, int lane) {
  int a = pairs->a[lane], b = pairs->b[lane];
  jg_hit hit = hit_disc(context, a, b);
  if (hit.time > 1) return;
  bool pressed = pairs->push_x[lane] != 0 || pairs->push_y[lane] != 0;
  double least = 0;
  if (pressed || is_rattling(context, a) || is_rattling(context, b)) least = settling_step(context);
  if (context->options->restitution == 0) least = SAFE_CLOSING * pairs->reach[lane];
  jg_vec closing = vec_sub(true_step(context, a, hit.time), true_step(context, b, hit.time));
  if (vec_dot(closing, hit.normal) <= least) return;
  propose(context, first, a, b, hit.time);
  propose(context, first, b, a, hit.time);
}

// A quick, generous test of four pairs at once spares most of them the exact one.
static void look_at_pairs(const jg_contact_context *context, int *first) {
  const jg_disc_set *discs = &context->contacts->discs;
  jg_fill_rows(context, false);
  for (int k = 0; k < discs->batch_count; k++) {
    const jg_contact_batch *pairs = &discs->batches[k];
    EACH_LANE (lane) {
      jg_approach b = approach_of(discs->rows, pairs, lane);
      wide when = -wide_dot(b.from, b.step) / wide_squared(b.step);
      wide_vec nearest = wide_move(b.from, b.step, wide_min(when, wide_of(1)));
      wide reach = 1.001F * load(pairs->reach + lane);
      wide_mask may_hit = (when > 0) & (wide_dot(nearest, nearest) < reach * reach);
      if (!wide_any(may_hit)) continue;
      for (int j = 0; j < JG_LANES; j++) {
        if (wide_lane(may_hit, j)) look_at_pair(context, first, pairs, lane + j);
      }
    }
  }
}

static void look_at_neighbours(const jg_contact_context *context, int *first, int i) {
  const jg_disc_set *discs = &context->contacts->discs;
  jg_link_pairs(context);
  for (int slot = discs->first_link[i]; slot >= 0;) {
    int batch = slot / JG_BATCH, lane = slot % JG_BATCH;
    look_at_pair(context, first, &discs->batches[batch], lane);
    const jg_links *links = &discs->links[batch];
    slot = discs->batches[batch].a[lane] == i ? links->after_a[lane] : links->after_b[lane];
  }
}

// Each of these two returns the head of a list of the particles that will hit something.
static int look_everywhere(const jg_contact_context *context) {
  int first = -1;
  for (int i = 0; i < context->particles->count; i++)
    context->contacts->impacts[i] = (jg_impact){.time = NEVER};
  EACH_WIDE (i, context->particles->count) {
    wide_mask near = jg_beyond_walls(context, i) | jg_near_obstacles(context, i);
    for (int lane = 0; wide_any(near) && lane < JG_LANES; lane++) {
      if (wide_lane(near, lane)) look_at_scenery(context, &first, i + lane);
    }
  }
  if (has_disc_pairs(context)) look_at_pairs(context, &first);
  return first;
}

// Only what was about to hit something can have anything new ahead of it.
static int look_again(const jg_contact_context *context, int listed) {
  jg_impact *impacts = context->contacts->impacts;
  for (int i = listed; i >= 0 && has_disc_pairs(context); i = impacts[i].next)
    jg_track_disc(context, i);
  int count = 0, first = -1;
  for (int i = listed; i >= 0; i = impacts[i].next) {
    context->contacts->impact_queue[count++] = i;
    impacts[i].time = NEVER;
  }
  for (int k = 0; k < count; k++) {
    look_at_scenery(context, &first, context->contacts->impact_queue[k]);
    if (has_disc_pairs(context))
      look_at_neighbours(context, &first, context->contacts->impact_queue[k]);
  }
  return first;
}

// ---- Carrying them out ----

static double mass_of(const jg_contact_context *context, int i) {
  return i == JG_SCENERY || is_pinned(context->particles, i) ? IMMOVABLE
                                                             : context->particles->mass[i];
}

// `normal` points from `other` to `self`. Friction takes its share of the bounce from the sliding.
static jg_vec change_of(const jg_contact_context *context, int self, int other, jg_vec normal,
                        double time) {
  double m_self = mass_of(context, self), m_other = mass_of(context, other);
  jg_vec v_self = true_step(context, self, time), v_other = true_step(context, other, time);
  double push = jg_bounce_change(m_self, m_other, vec_dot(v_self, normal), vec_dot(v_other, normal),
                                 context->options->restitution);
  jg_vec sliding = vec_scale(vec_sub(v_self, v_other), m_other / (m_self + m_other));
  return push_with_friction(context, normal, push, sliding);
}

static void swing(const jg_contact_context *context, int i, jg_vec change, double time) {
  if (is_pinned(context->particles, i)) return;
  field_move(context->particles->shift, i, change, 1 - time);
  field_move(context->particles->previous_shift, i, change, -time);
  field_move(context->particles->velocity, i, change, 1.0 / context->h);
  context->contacts->impacts[i].since = (float)time;
  context->contacts->disturbed = true;
}

static void carry_out(const jg_contact_context *context, int a) {
  int b = context->contacts->impacts[a].other;
  if (b == JG_SCENERY) {
    jg_hit hit = hit_scenery(context, a);
    swing(context, a, change_of(context, a, b, hit.normal, hit.time), hit.time);
  } else if (a < b && context->contacts->impacts[b].other == a) {
    jg_hit hit = hit_disc(context, a, b);
    jg_vec change_a = change_of(context, a, b, vec_scale(hit.normal, -1), hit.time);
    jg_vec change_b = change_of(context, b, a, hit.normal, hit.time);
    swing(context, a, change_a, hit.time);
    swing(context, b, change_b, hit.time);
    context->contacts->bounces++;
  }
}

void jg_bounce(const jg_contact_context *context) {
  int first = look_everywhere(context);
  for (int pass = 0; pass < MOST_PASSES && first >= 0; pass++) {
    for (int i = first; i >= 0; i = context->contacts->impacts[i].next) carry_out(context, i);
    first = look_again(context, first);
  }
}
