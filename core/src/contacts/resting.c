// Discs that press on each other. One sweep cannot carry the weight of a deep pile to the floor,
// so each contact starts from the push that it gave in the last substep, and only corrects it.
#include "contacts/discs.h"

#include <string.h>

// An overlapping pair acts as a stiff, heavily damped spring. Each substep it forgets a little of
// its push and mends a little of its overlap; were it rigid, a pile would ring for ever.
static const float FORGETTING = 0.058F;
static const float MENDING = 0.03F; // above FORGETTING, a pile loses its damping

// Like real balls, the few pairs that bear most of the load grow stiffer as they flatten.
static const float HARDENING = 1; // more mending for each share of overlap
static const float HARDEST_AT = 0.1F;

// Over-relaxation: stiffer, at no cost in damping. A lone pair is stable up to 4/3.
static const float EAGERNESS = 1.2F;

// Discs that have just bounced touch to within rounding, and must not count as overlapping.
static const float NEARLY = 1 - 1e-5F;

void jg_fill_rows(const jg_contact_context *context, bool warm) {
  const jg_disc_set *discs = &context->contacts->discs;
  EACH_WIDE (i, context->particles->count) {
    wide_vec start = field_load(context->particles->previous_shift, i);
    wide_vec step = wide_sub(field_load(context->particles->shift, i), start);
    wide_vec from =
        wide_sub(field_load(context->particles->position, i), field_load(discs->anchor, i));
    if (warm) {
      step = wide_add(wide_add(step, field_load(discs->support, i)), field_load(discs->carry, i));
    }
    wide parts[] = {step.x, step.y, from.x + start.x, from.y + start.y};
    store_rows(discs->rows + i, parts);
  }
}

JG_INLINE void push_apart(jg_row *rows, const jg_contact_batch *pairs, int lane, wide_vec push) {
  wide share_a = -load(pairs->share_a + lane);
  wide share_b = load(pairs->share_b + lane);
  add_to_rows(rows, pairs->a + lane, push.x * share_a, push.y * share_a);
  add_to_rows(rows, pairs->b + lane, push.x * share_b, push.y * share_b);
}

JG_INLINE wide_vec push_of(const jg_contact_batch *pairs, int lane) {
  return (wide_vec){load(pairs->push_x + lane), load(pairs->push_y + lane)};
}

JG_INLINE wide_vec step_in_rows(const jg_row *rows) {
  wide parts[4];
  load_rows(rows, parts);
  return (wide_vec){parts[JG_STEP_X], parts[JG_STEP_Y]};
}

JG_INLINE wide_mask is_nonzero(wide_vec a) { return (a.x != 0) | (a.y != 0); }

void jg_sum_carry(const jg_contact_context *context) {
  jg_disc_set *discs = &context->contacts->discs;
  memset(discs->rows, 0, (size_t)(context->particles->count + JG_BATCH) * sizeof *discs->rows);
  for (int k = 0; k < discs->batch_count; k++) {
    EACH_LANE (lane) {
      wide_vec push = push_of(&discs->batches[k], lane);
      if (wide_any(is_nonzero(push))) push_apart(discs->rows, &discs->batches[k], lane, push);
    }
  }
  EACH_WIDE (i, context->particles->count)
    field_store(discs->carry, i, step_in_rows(discs->rows + i));
}

JG_INLINE void press(jg_row *rows, jg_contact_batch *pairs, int lane, float friction,
                     wide most_mended) {
  const wide zero = wide_of(0);
  jg_approach b = approach_of(rows, pairs, lane);
  wide_vec end = wide_add(b.from, b.step);
  wide_vec old = push_of(pairs, lane);
  wide reach = load(pairs->reach + lane);
  wide_mask engaged = (wide_squared(end) < reach * reach) | is_nonzero(old);
  if (!wide_any(engaged)) return;

  wide per_metre = 1 / wide_length(end);
  wide_vec normal = wide_scale(end, per_metre);
  wide_vec tangent = wide_right(normal);

  // The pair may close by its gap, and no more; if it overlaps, it must part.
  wide gap = wide_dot(b.from, normal) - NEARLY * reach;
  wide mending = MENDING + HARDENING * wide_min(-gap * per_metre, wide_of(HARDEST_AT));
  wide may_close = wide_max(gap, wide_max(mending * wide_min(gap, zero), -most_mended));
  wide lacking = -wide_dot(b.step, normal) - may_close;
  wide push = wide_dot(old, normal);
  push = wide_select(gap < 0, (1 - FORGETTING) * (push + EAGERNESS * lacking), push + lacking);
  push = wide_select(engaged, wide_max(zero, push), zero);

  wide grip = friction * push;
  wide drag = wide_clamp(wide_dot(wide_sub(old, b.step), tangent), -grip, grip);

  wide_vec total = wide_move(wide_scale(normal, push), tangent, drag);
  store(pairs->push_x + lane, total.x);
  store(pairs->push_y + lane, total.y);
  push_apart(rows, pairs, lane, wide_sub(total, old));
}

// Walls and jellies were only assumed to push as before; they have their say after this.
static void take_pushes(const jg_contact_context *context) {
  const jg_disc_set *discs = &context->contacts->discs;
  EACH_WIDE (i, context->particles->count) {
    wide_vec shift = field_load(context->particles->shift, i);
    wide_vec step = wide_sub(shift, field_load(context->particles->previous_shift, i));
    wide_vec unpushed = wide_add(step, field_load(discs->support, i));
    wide_vec carry = wide_sub(step_in_rows(discs->rows + i), unpushed);
    field_store(discs->carry, i, carry);
    field_store(context->particles->shift, i, wide_add(shift, carry));
  }
}

void jg_press_discs(const jg_contact_context *context) {
  jg_fill_rows(context, true);
  jg_row *rows = context->contacts->discs.rows;
  float friction = (float)context->options->friction;
  wide most_mended = wide_of((float)JG_PUSH_OUT_SPEED * context->h);
  jg_contact_batch *pairs = context->contacts->discs.batches;
  for (const jg_contact_batch *end = pairs + context->contacts->discs.batch_count; pairs < end;
       pairs++) {
    EACH_LANE (lane) press(rows, pairs, lane, friction, most_mended);
  }
  take_pushes(context);
}
