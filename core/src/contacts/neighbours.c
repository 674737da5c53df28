#include "base/elementary.h"
#include "contacts/discs.h"
#include "geometry/grid.h"

#include <string.h>

// A wider margin means more pairs in each substep, and a narrower one more searches.
static const float RESTING_MARGIN = 0.2F; // of the radius
static const float MOVING_MARGIN = 0.8F;  // at most this much more, for a tick's travel

static const float FAST_STEP = 0.5F;     // of the least radius
static const float BOUNCE_SLACK = 0.25F; // likewise

static double mean_travel(const jg_contact_context *context) {
  double sum = 0;
  for (int i = 0; i < context->particles->count; i++)
    sum += vec_length(substep_shift(context->particles, i));
  return sum / context->particles->count;
}

// Each disc, widened to cover its step and a margin, or a `share` of that.
static void widen_discs(const jg_contact_context *context, float share) {
  jg_disc_set *discs = &context->contacts->discs;
  double if_hit = 2 * mean_travel(context); // in a fast crowd, a slow disc will soon be fast too
  for (int i = 0; i < context->particles->count; i++) {
    float r = context->particles->radius[i];
    jg_vec step = substep_shift(context->particles, i);
    float travel = (float)vec_length(step);
    float ahead = (float)lesser(MOVING_MARGIN * r, greater(travel, if_hit) * context->substeps);
    field_set(discs->anchor, i, vec_move(current_position(context->particles, i), step, -0.5));
    discs->margin[i] = share * (RESTING_MARGIN * r + ahead + travel / 2);
    float reach = r > 0 ? r + discs->margin[i] : -1;
    discs->circles[i] = (jg_disc){discs->anchor.x[i], discs->anchor.y[i], reach};
  }
}

// If the pairs do not fit, narrower margins may make them.
static int find_pairs(const jg_contact_context *context) {
  static const float shares[] = {1, 0.25F, 0};
  jg_disc_set *discs = &context->contacts->discs;
  jg_pair_search search = {.discs = discs->circles,
                           .count = context->particles->count,
                           .cell = context->cell_size,
                           .scratch = discs->grid,
                           .pairs = discs->pairs,
                           .capacity = discs->pair_room,
                           .overflow = true};
  for (int attempt = 0; attempt < 3 && search.overflow; attempt++) {
    widen_discs(context, shares[attempt]);
    (context->all_pairs ? jg_all_pairs : jg_grid_pairs)(&search);
  }
  context->contacts->pair_tests = search.tests;
  discs->full = search.overflow;
  return search.found;
}

static void remember_pushes(const jg_contact_context *context) {
  jg_disc_set *discs = &context->contacts->discs;
  memset(discs->first_memo, 0, (size_t)context->particles->count * sizeof *discs->first_memo);
  int count = 0;
  for (int k = 0; k < discs->batch_count; k++) {
    const jg_contact_batch *pairs = &discs->batches[k];
    for (int lane = 0; lane < JG_BATCH; lane++) {
      if (pairs->reach[lane] == 0) continue; // an empty lane, which a blow-up may fill with NaN
      if (pairs->push_x[lane] == 0 && pairs->push_y[lane] == 0) continue;
      int *first = &discs->first_memo[pairs->a[lane]];
      discs->memos[count] =
          (jg_memo){pairs->b[lane], *first, pairs->push_x[lane], pairs->push_y[lane]};
      *first = ++count;
    }
  }
}

static void place_pair(const jg_contact_context *context, int slot, int a, int b) {
  jg_disc_set *discs = &context->contacts->discs;
  jg_contact_batch *pairs = &discs->batches[slot / JG_BATCH];
  int lane = slot % JG_BATCH;
  float reach = context->particles->radius[a] + context->particles->radius[b];
  float weight = context->particles->inverse_mass[a] + context->particles->inverse_mass[b];
  jg_vec span = vec_sub(field_get(discs->anchor, b), field_get(discs->anchor, a));
  // Two discs with one centre have no normal, so each such pair is lent one of its own.
  if (span.x == 0 && span.y == 0) span = vec_scale(jg_direction(slot), 1e-4 * reach);
  pairs->a[lane] = a;
  pairs->b[lane] = b;
  pairs->span_x[lane] = (float)span.x;
  pairs->span_y[lane] = (float)span.y;
  if (weight == 0) return;
  pairs->reach[lane] = reach;
  pairs->share_a[lane] = context->particles->inverse_mass[a] / weight;
  pairs->share_b[lane] = context->particles->inverse_mass[b] / weight;

  int next = discs->first_memo[a];
  while (next && discs->memos[next - 1].b != b) next = discs->memos[next - 1].next;
  if (!next) return;
  pairs->push_x[lane] = discs->memos[next - 1].push_x;
  pairs->push_y[lane] = discs->memos[next - 1].push_y;
}

static void list_pairs(const jg_contact_context *context) {
  jg_disc_set *discs = &context->contacts->discs;
  remember_pushes(context);
  int count = find_pairs(context);

  jg_palette palette = {0};
  memset(discs->colours_used, 0, (size_t)context->particles->count * sizeof *discs->colours_used);
  for (int k = 0; k < count; k++) {
    int colour = take_colour(discs->colours_used, (int)discs->pairs[k].a, (int)discs->pairs[k].b);
    discs->colours[k] = (uint8_t)colour;
    palette.next[colour]++;
  }
  int needed = lay_out_colours(&palette, 0);
  discs->batch_count = (int)lesser(needed, discs->batch_room);
  discs->full |= discs->batch_count < needed;

  memset(discs->batches, 0, (size_t)discs->batch_count * sizeof *discs->batches);
  for (int k = 0; k < count; k++) {
    int slot = take_slot(&palette, discs->colours[k]);
    if (slot / JG_BATCH >= discs->batch_count) continue;
    place_pair(context, slot, (int)discs->pairs[k].a, (int)discs->pairs[k].b);
  }
  jg_sum_carry(context);
  discs->stale = discs->linked = false;
  context->contacts->crowded |= discs->full;
}

bool jg_track_discs(const jg_contact_context *context) {
  const jg_disc_set *discs = &context->contacts->discs;
  float fast_step = FAST_STEP * discs->least_radius;
  wide_mask strayed = {0}, fast = {0};
  EACH_WIDE (i, context->particles->count) {
    wide_mask is_disc = load(context->particles->radius + i) > 0;
    wide_vec shift = field_load(context->particles->shift, i);
    wide_vec step = wide_sub(shift, field_load(context->particles->previous_shift, i));
    wide_vec x =
        wide_sub(field_load(context->particles->position, i), field_load(discs->anchor, i));
    wide_vec stray = wide_add(x, shift);
    wide margin = load(discs->margin + i);
    strayed |= is_disc & (wide_dot(stray, stray) > margin * margin);
    fast |= is_disc & (wide_dot(step, step) > fast_step * fast_step);
  }
  // A list that overflowed is as good as stale.
  if (wide_any(strayed) || discs->stale || discs->full) list_pairs(context);
  return wide_any(fast);
}

void jg_track_disc(const jg_contact_context *context, int particle) {
  const jg_disc_set *discs = &context->contacts->discs;
  if (context->particles->radius[particle] == 0 || discs->full) return;
  double stray = vec_length(
      vec_sub(current_position(context->particles, particle), field_get(discs->anchor, particle)));
  if (stray > discs->margin[particle] + BOUNCE_SLACK * discs->least_radius) list_pairs(context);
}

void jg_link_pairs(const jg_contact_context *context) {
  jg_disc_set *discs = &context->contacts->discs;
  if (discs->linked) return;
  int *first = discs->first_link;
  memset(first, -1, (size_t)context->particles->count * sizeof *first);
  for (int slot = 0; slot < discs->batch_count * JG_BATCH; slot++) {
    const jg_contact_batch *pairs = &discs->batches[slot / JG_BATCH];
    int lane = slot % JG_BATCH;
    if (pairs->reach[lane] == 0) continue;
    discs->links[slot / JG_BATCH].after_a[lane] = first[pairs->a[lane]];
    discs->links[slot / JG_BATCH].after_b[lane] = first[pairs->b[lane]];
    first[pairs->a[lane]] = first[pairs->b[lane]] = slot;
  }
  discs->linked = true;
}
