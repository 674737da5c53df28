#include "contacts/motion.h"

void jg_fill_rows(const jg_contact_context *context, bool warm) {
  const jg_contacts *contacts = context->contacts;
  const jg_particles *particles = context->particles;
  jg_field position = particles->position, shift = particles->shift;
  jg_field previous = particles->previous_shift;
  jg_field anchor = contacts->neighbours.anchor, push = contacts->warm.push;
  jg_row *rows = contacts->rows;
  EACH_WIDE (i, particles->count) {
    wide_vec start = field_load(previous, i);
    wide_vec step = wide_sub(field_load(shift, i), start);
    wide_vec from = wide_add(wide_sub(field_load(position, i), field_load(anchor, i)), start);
    if (warm) step = wide_add(step, field_load(push, i));
    wide parts[] = {step.x, step.y, from.x, from.y};
    store_rows(rows + i, parts);
  }
  if (!contacts->surface.rolling) return;
  EACH_WIDE (i, particles->count) {
    wide step = load(particles->spin + i) * load(particles->radius + i) * context->h;
    if (warm) step += load(contacts->warm.rim_push + i);
    store(contacts->rim_step + i, step);
  }
}

static void apply_rim_steps(const jg_contact_context *context, bool warm) {
  const jg_contacts *contacts = context->contacts;
  const jg_particles *particles = context->particles;
  float *total = contacts->warm.rim_push;
  EACH_WIDE (i, particles->count) {
    wide spin = load(particles->spin + i), radius = load(particles->radius + i);
    wide push = load(contacts->rim_step + i) - spin * radius * context->h;
    if (warm) store(total + i, wide_of(0));
    store(total + i, load(total + i) + push);
    store(particles->spin + i, spin + push / (wide_max(radius, wide_of(1e-20F)) * context->h));
  }
}

// Each push is an impulse too: Δv = Δx / h.
bool jg_apply_rows(const jg_contact_context *context, bool warm) {
  const jg_contacts *contacts = context->contacts;
  const jg_particles *particles = context->particles;
  jg_field shift = particles->shift, previous = particles->previous_shift;
  jg_field velocity = particles->velocity, total = contacts->warm.push;
  const jg_row *rows = contacts->rows;
  wide per_second = wide_of(1 / context->h);
  wide_mask moved = {0};
  EACH_WIDE (i, particles->count) {
    wide parts[4];
    load_rows(rows + i, parts);
    wide_vec before = field_load(shift, i);
    wide_vec unpushed = wide_sub(before, field_load(previous, i));
    wide_vec push = wide_sub((wide_vec){parts[JG_STEP_X], parts[JG_STEP_Y]}, unpushed);
    field_store(total, i, warm ? push : wide_add(push, field_load(total, i)));
    field_store(shift, i, wide_add(before, push));
    field_store(velocity, i, wide_move(field_load(velocity, i), push, per_second));
    moved |= (push.x != 0) | (push.y != 0);
  }
  if (contacts->surface.rolling) apply_rim_steps(context, warm);
  return wide_any(moved);
}

void jg_move_corners(const jg_contact_context *context, int substep, bool all) {
  jg_contacts *contacts = context->contacts;
  const jg_obstacles *obstacles = context->obstacles;
  double progress = (double)substep / context->substeps;
  double next = (substep + 1.0) / context->substeps;
  double longest = 0;
  for (int o = 0; o < obstacles->count; o++) {
    const jg_rigid_polygon *obstacle = &obstacles->list[o];
    for (int k = 0; k < obstacle->count && (all || is_moving(obstacle)); k++) {
      int point = contacts->surface.first_corner + obstacle->first + k;
      jg_vec at = jg_corner_position(obstacles, obstacle, k, progress);
      jg_vec step = vec_sub(jg_corner_position(obstacles, obstacle, k, next), at);
      jg_vec from = vec_sub(at, field_get(contacts->neighbours.anchor, point));
      contacts->rows[point] = (jg_row){{step.x, step.y, from.x, from.y}};
      longest = greater(longest, vec_length(step));
      contacts->neighbours.stale |=
          !all && vec_length(vec_add(from, step)) > contacts->neighbours.margin[point];
    }
  }
  contacts->odometer += (float)(2 * longest);
}
