#include "contacts/contacts.h"

#include "contacts/discs.h"
#include "contacts/impacts.h"
#include "contacts/outlines.h"
#include "contacts/scenery.h"

void jg_prepare_contacts(const jg_contact_context *context, bool substep_changed) {
  context->contacts->discs.stale = true;
  if (!substep_changed || !has_disc_pairs(context)) return;
  // What the contacts remember is measured per substep.
  context->contacts->discs.batch_count = 0;
  jg_field_clear(context->contacts->discs.support, context->particles->count);
}

bool jg_has_contacts(const jg_contact_context *context) {
  return context->options->has_bounds || context->contacts->obstacle_count > 0 ||
         context->contacts->outlines.count > 0 || has_disc_pairs(context);
}

// Pressing only moves particles. Each push is an impulse too: Δv = push / h.
static void turn_pushes_into_velocity(const jg_contact_context *context) {
  const jg_disc_set *discs = &context->contacts->discs;
  bool remembers = has_disc_pairs(context);
  wide per_second = wide_of(1 / context->h);
  wide_mask pushed = {0};
  EACH_WIDE (i, context->particles->count) {
    wide_vec before = field_load(context->contacts->unpressed, i),
             after = field_load(context->particles->shift, i);
    wide_vec v =
        wide_move(field_load(context->particles->velocity, i), wide_sub(after, before), per_second);
    field_store(context->particles->velocity, i, v);
    pushed |= wide_differ(before, after);
    if (!remembers) continue;
    field_store(discs->support, i, wide_sub(after, wide_add(before, field_load(discs->carry, i))));
  }
  if (wide_any(pushed)) context->contacts->disturbed = true;
}

// What must not give way comes last.
bool jg_resolve_contacts(const jg_contact_context *context) {
  if (!jg_has_contacts(context)) return false;
  context->contacts->disturbed = false;
  bool fast = has_disc_pairs(context) && jg_track_discs(context);
  context->contacts->swept = fast || context->options->restitution > 0;
  if (context->contacts->swept) jg_bounce(context);

  jg_field_copy(context->contacts->unpressed, context->particles->shift, context->particles->count);
  if (has_disc_pairs(context)) jg_press_discs(context);
  jg_press_edges(context);
  jg_press_walls(context);
  if (jg_press_obstacles(context)) jg_press_walls(context);
  turn_pushes_into_velocity(context);
  return context->contacts->disturbed;
}

// Most solvers end a substep with a velocity that is ahead of the step that they took. For a
// particle on a floor, that is speed which the floor is about to cancel. Between ticks it shows
// the velocity of its step instead, and gets the rest back as the next tick begins.
void jg_end_contacts(const jg_contact_context *context) {
  if (!jg_has_contacts(context)) return;
  wide per_second = wide_of(1 / context->h);
  EACH_WIDE (i, context->particles->count) {
    wide_vec shift = field_load(context->particles->shift, i);
    wide_mask pressed = wide_differ(shift, field_load(context->contacts->unpressed, i));
    wide_vec shown =
        wide_scale(wide_sub(shift, field_load(context->particles->previous_shift, i)), per_second);
    field_store_where(pressed, context->particles->hidden_velocity, i,
                      wide_sub(field_load(context->particles->velocity, i), shown));
    field_store_where(pressed, context->particles->velocity, i, shown);
  }
  context->contacts->withholding = true;
}

void jg_begin_contacts(const jg_contact_context *context) {
  if (context->contacts->withholding) {
    EACH_WIDE (i, context->particles->count) {
      wide_vec v = wide_add(field_load(context->particles->velocity, i),
                            field_load(context->particles->hidden_velocity, i));
      field_store(context->particles->velocity, i, v);
    }
    jg_field_clear(context->particles->hidden_velocity, context->particles->count);
  }
  context->contacts->withholding = context->contacts->crowded = false;
  jg_find_edge_contacts(context);
  if (has_disc_pairs(context)) jg_sum_carry(context);
}
