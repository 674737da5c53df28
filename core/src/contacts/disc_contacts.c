// C = |b - a| - radius ≥ 0
#include "contacts/disc_contacts.h"

#include <stddef.h>

// Discs that have just bounced touch to within rounding, and must not count as overlapping.
static const float NEARLY = 1 - 1e-5F;

// Successive over-relaxation: stiffer, at no cost in damping. A lone pair is stable up to 4/3.
static const float OVER_RELAXATION = 1.2F;

// Like real balls, the few pairs that bear most of a load grow stiffer as they flatten, until they
// overlap by this share. That costs damping, which a heavy disc on a light one cannot spare, so it
// is only for discs that are alike.
static const float HARDEST_AT = 0.1F;

JG_INLINE wide_vec push_of(const jg_disc_batch *pairs, int lane) {
  return (wide_vec){load(pairs->push_x + lane), load(pairs->push_y + lane)};
}

JG_INLINE wide_mask is_nonzero(wide_vec a) { return (a.x != 0) | (a.y != 0); }

JG_INLINE void push_apart(jg_row *rows, const jg_disc_batch *pairs, int lane, wide_vec push) {
  wide share_a = -load(pairs->share_a + lane);
  wide share_b = load(pairs->share_b + lane);
  add_to_rows(rows, pairs->a + lane, push.x * share_a, push.y * share_a);
  add_to_rows(rows, pairs->b + lane, push.x * share_b, push.y * share_b);
}

// Friction turns both discs the same way.
static void turn_rims(const jg_contacts *contacts, int batch, int lane, wide friction) {
  const jg_disc_batch *pairs = &contacts->discs.batches[batch];
  const jg_rolling_batch *rolling = &contacts->discs.rolling[batch];
  add_scattered(contacts->rim_step, pairs->a + lane, friction * load(rolling->share_a + lane));
  add_scattered(contacts->rim_step, pairs->b + lane, friction * load(rolling->share_b + lane));
}

void jg_repeat_disc_pushes(const jg_contacts *contacts) {
  const jg_disc_pairs *discs = &contacts->discs;
  for (int k = 0; k < discs->batch_count; k++) {
    EACH_LANE (lane) {
      wide_vec push = push_of(&discs->batches[k], lane);
      if (!wide_any(is_nonzero(push))) continue;
      push_apart(contacts->rows, &discs->batches[k], lane, push);
      if (contacts->surface.rolling)
        turn_rims(contacts, k, lane, load(discs->rolling[k].friction + lane));
    }
  }
}

void jg_press_discs(const jg_contacts *contacts, jg_contact_law law) {
  law.relaxation = OVER_RELAXATION;
  jg_row *rows = contacts->rows;
  bool any_rolls = contacts->surface.rolling;
  jg_disc_batch *pairs = contacts->discs.batches;
  for (int k = 0, count = contacts->discs.batch_count; k < count; k++, pairs++) {
    EACH_LANE (lane) {
      jg_approach b = approach_of(rows, pairs, lane);
      wide_vec end = wide_add(b.from, b.step);
      wide_vec old = push_of(pairs, lane);
      wide radius = load(pairs->radius + lane);
      wide_mask touching = (wide_squared(end) < radius * radius) | is_nonzero(old);
      if (!wide_any(touching)) continue;

      wide per_metre = 1 / wide_length(end);
      wide_vec normal = wide_scale(end, per_metre);
      wide_vec tangent = wide_right(normal);
      wide gap = wide_dot(b.from, normal) - NEARLY * radius;
      wide alike = 4 * load(pairs->share_a + lane) * load(pairs->share_b + lane);
      wide bias = law.bias + alike * wide_min(-gap * per_metre, wide_of(HARDEST_AT));
      wide push =
          normal_push(law, wide_dot(old, normal), gap, -wide_dot(b.step, normal), radius, bias);
      push = wide_select(touching, push, wide_of(0));

      wide slip = wide_dot(b.step, tangent);
      jg_rolling_batch *rolling = any_rolls ? &contacts->discs.rolling[k] : NULL;
      if (JG_RARELY(any_rolls)) {
        slip += load_scattered(contacts->rim_step, pairs->a + lane) +
                load_scattered(contacts->rim_step, pairs->b + lane);
        slip /= 1 + load(rolling->share_a + lane) + load(rolling->share_b + lane);
      }
      wide friction = friction_push(law.friction, wide_dot(old, tangent) - slip, push);
      if (JG_RARELY(any_rolls)) {
        turn_rims(contacts, k, lane, friction - load(rolling->friction + lane));
        store(rolling->friction + lane, friction);
      }

      wide_vec total = wide_move(wide_scale(normal, push), tangent, friction);
      store(pairs->push_x + lane, total.x);
      store(pairs->push_y + lane, total.y);
      push_apart(rows, pairs, lane, wide_sub(total, old));
    }
  }
}
