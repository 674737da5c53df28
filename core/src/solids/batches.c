#include "solids/batches.h"

#include "collision/surfaces.h"
#include "contacts/law.h"

// An exit pushes out at this share of the usual rate.
static const double EXIT_RATE = 0.5;

static const float FAR_OFF = -1e15F; // the offset of a point that is not there

static uint32_t *colours_of(const jg_solid_step *step, const jg_side *side) {
  int k = side->collider->first;
  return side->shape ? &step->state->movers[k].colours : &step->contacts->contacts->colours_used[k];
}

// Patches against what cannot move take colours from the top, and so have the last word.
static int choose_colour(const jg_solid_step *step, const jg_side *sides) {
  if (can_move(&sides[0]) && can_move(&sides[1])) {
    uint32_t *a = colours_of(step, &sides[0]), *b = colours_of(step, &sides[1]), used[] = {*a, *b};
    int colour = take_colour(used, 0, 1);
    *a = used[0];
    *b = used[1];
    return colour;
  }
  uint32_t *used = colours_of(step, &sides[!can_move(&sides[0])]);
  for (int colour = JG_COLOURS - 1; colour >= 0; colour--) {
    if (*used >> colour & 1) continue;
    *used |= 1U << colour;
    return colour;
  }
  return JG_COLOURS;
}

// Counting from 1. A patch without a colour gets a batch to itself.
static int take_lane(jg_solid_step *step, int colour) {
  jg_patch_batch *batch = patch_batch_at(step, step->last_batch[colour]);
  if (!batch || batch->count == JG_BATCH || colour == JG_COLOURS) {
    if (step->batch_count >= step->state->patch_room / JG_PATCHES_PER_BATCH) {
      step->contacts->contacts->crowded = true;
      return 0;
    }
    *(batch ? &batch->next : &step->first_batch[colour]) = step->last_batch[colour] =
        ++step->batch_count;
    batch = patch_batch_at(step, step->batch_count);
    *batch = (jg_patch_batch){{0}};
    step->colours |= UINT64_C(1) << colour;
  }
  return (step->last_batch[colour] - 1) * JG_BATCH + ++batch->count;
}

// A side that stands still is measured from the other, so that a float is fine enough however large
// or far out it is.
static void place_geometry(jg_patch_batch *batch, int lane, const jg_patch *patch, const jg_side *a,
                           const jg_side *b) {
  jg_vec span = a->still || b->still ? vec(0, 0) : vec_sub(b->origin, a->origin),
         face = patch->face;
  double level = a->still && !patch->curve ? vec_dot(face, b->origin) : 0;
  if (a->still && patch->curve) face = vec_sub(face, b->origin);
  store_vec(batch->span, lane, span);
  store_vec(batch->face, lane, face);
  for (int k = 0; k < 2; k++) {
    jg_vec point = patch->points[k < patch->count ? k : 0];
    if (b->still) point = vec_sub(point, a->origin);
    store_vec(batch->points[k], lane, point);
    batch->offsets[k][lane] = k < patch->count ? (float)(patch->offsets[k] - level) : FAR_OFF;
  }
  batch->radius[lane] = patch->radius;
  batch->curve[lane] = patch->curve;
}

// An exit neither rubs nor bounces.
void jg_place_patch(jg_solid_step *step, jg_patch *patch, const jg_side *sides) {
  if (!patch->lane) patch->lane = take_lane(step, choose_colour(step, sides));
  if (!patch->lane) return;
  const jg_contact_step *of = step->contacts;
  jg_patch_batch *batch = &step->state->batches[(patch->lane - 1) / JG_BATCH];
  int lane = (patch->lane - 1) % JG_BATCH;
  const jg_side *a = &sides[patch->reference], *b = &sides[!patch->reference];
  batch->a[lane] = a->row;
  batch->b[lane] = b->row;
  batch->rotor_a[lane] = a->rotor;
  batch->rotor_b[lane] = b->rotor;
  place_geometry(batch, lane, patch, a, b);
  batch->inverse_mass[0][lane] = a->inverse_mass;
  batch->inverse_mass[1][lane] = b->inverse_mass;
  batch->inverse_inertia[0][lane] = a->inverse_inertia;
  batch->inverse_inertia[1][lane] = b->inverse_inertia;
  batch->rim[lane] = b->rim;
  batch->per_rim[lane] = 1 / b->rim;
  double size = lesser(a->size, b->size),
         least = fabs(of->options->gravity) * JG_FALL_TIME * JG_FALL_TIME;
  batch->size[lane] = (float)size;
  batch->mu[lane] = patch->exit ? 0 : pair_friction(a->collider, b->collider);
  batch->share[lane] = can_move(a) && can_move(b) ? JG_PUSH_OUT_SHARE : 1;
  batch->most_push_out[lane] =
      (float)((patch->exit ? EXIT_RATE : 1) * JG_PUSH_OUT_RATE * of->h * greater(size, least));
  batch->restitution[lane] = patch->exit ? 0 : pair_restitution(a->collider, b->collider);
  step->bouncy |= batch->restitution[lane] > 0;
  batch->fall[lane] = b->fall - a->fall;
  for (int k = 0; k < 3; k++) batch->impulses[k][lane] = patch->forces[k] * of->h * of->h;
  for (int k = 0; k < 2; k++) batch->loaded[k][lane] = patch->forces[k];
  batch->restless[lane] = JG_UNWARMED;
  batch->patch[lane] = (int)(patch - step->state->patches) + 1;
}

void jg_read_patch(const jg_solid_step *step, jg_patch *patch) {
  jg_patch_batch *batch = &step->state->batches[(patch->lane - 1) / JG_BATCH];
  int lane = (patch->lane - 1) % JG_BATCH;
  float to_newtons = 1 / (step->contacts->h * step->contacts->h), sign = patch->reference ? 1 : -1;
  for (int k = 0; k < 3; k++) patch->forces[k] = batch->impulses[k][lane] * to_newtons;
  for (int k = 0; k < 2; k++) {
    patch->force[k] += sign * batch->sum[k][lane];
    patch->pressed |= batch->sum[k][lane] != 0;
    batch->sum[k][lane] = 0;
  }
  patch->pressed |= patch->exit;
}

// Its impulse in this substep was counted, and no longer acts.
void jg_lift_patch(const jg_solid_step *step, jg_patch *patch) {
  jg_patch_batch *batch = &step->state->batches[(patch->lane - 1) / JG_BATCH];
  int lane = (patch->lane - 1) % JG_BATCH;
  jg_row *rows = step->contacts->contacts->rows;
  for (int k = 0; k < 2; k++) {
    rows[batch->a[lane]].part[k] += batch->inverse_mass[0][lane] * batch->given[k][lane];
    rows[batch->b[lane]].part[k] -= batch->inverse_mass[1][lane] * batch->given[k][lane];
    batch->sum[k][lane] -= batch->given[k][lane];
  }
  rows[batch->rotor_a[lane]].part[JG_TURN] +=
      batch->inverse_inertia[0][lane] * batch->given[2][lane];
  rows[batch->rotor_b[lane]].part[JG_TURN] -=
      batch->inverse_inertia[1][lane] * batch->given[3][lane] * batch->rim[lane];
  jg_read_patch(step, patch);
  for (int k = 0; k < 4; k++) batch->given[k][lane] = 0;
  for (int k = 0; k < 3; k++) batch->impulses[k][lane] = 0;
  batch->offsets[0][lane] = batch->offsets[1][lane] = FAR_OFF;
  batch->restless[lane] = 0;
}

JG_COLD void jg_upset_neighbours(jg_solid_step *step, int link) {
  const jg_contacts *contacts = step->contacts->contacts;
  step->jolted = true;
  for (int end = 0; end < 2; end++) {
    int collider = contacts->pairs[patch_at(step->state, link)->pair].colliders[end];
    if (contacts->colliders[collider].fixed) continue;
    contacts->colliders[collider].stirred = contacts->colliders[collider].jolted = contacts->clock;
    EACH_PAIR_OF (near, contacts, collider) {
      if (contacts->pairs[near / 2].kind != JG_OF_SOLIDS) continue;
      EACH_PATCH (patch, step->state, contacts, near / 2) {
        int slot = patch->lane - 1;
        if (patch->lane)
          step->state->batches[slot / JG_BATCH].restless[slot % JG_BATCH] = JG_RESTLESS;
      }
    }
  }
}
