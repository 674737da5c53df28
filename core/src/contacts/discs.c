// C = |b - a| - radius ≥ 0
#include "contacts/discs.h"

#include "contacts/law.h"

// Discs have no give but their contacts', so they are calmed in a way that leaves those ¾ as stiff.
static const float YIELDING = 0.08F, FOLLOWING = 0.24F;

// A pair that bears a load is a spring, and is squeezed by 4/3 of its impulse. A little more
// overlap than that is left alone, up to a share of the two radii. Pushing it out would take a deep
// pile many seconds, in which it would creep and slip.
static const float GIVE = 1.4F, MOST_GIVE = 0.028F;

JG_INLINE wide_vec impulse_of(const jg_disc_batch *pairs, int lane) {
  return (wide_vec){load(pairs->impulse_x + lane), load(pairs->impulse_y + lane)};
}

JG_INLINE wide_mask is_nonzero(wide_vec a) { return (a.x != 0) | (a.y != 0); }

JG_INLINE void part(jg_row *rows, const jg_disc_batch *pairs, int lane, wide_vec impulse,
                    wide_vec pushed_out) {
  wide parts[] = {impulse.x, impulse.y, pushed_out.x, pushed_out.y};
  part_rows(rows, pairs->a + lane, pairs->b + lane, pairs->share_a + lane, pairs->share_b + lane,
            parts);
}

// ---- Discs that roll. Friction turns both the same way. ----

// A rim's row holds nothing unless its disc rolls.
JG_INLINE wide rim_steps(const jg_row *rims, const int *disc, wide turn) {
  int at[JG_LANES];
  JG_UNROLLED for (int k = 0; k < JG_LANES; k++) at[k] = 4 * disc[k] + JG_STEP_X;
  return wide_select(turn > 0, load_scattered((const float *)rims, at), wide_of(0));
}

// The slip that friction has to take from the discs' centres, given that between them.
JG_INLINE wide slip_at_rims(const jg_row *rims, const jg_disc_batch *pairs, int lane, wide slip) {
  wide turn_a = load(pairs->turn_a + lane), turn_b = load(pairs->turn_b + lane);
  slip += rim_steps(rims, pairs->a + lane, turn_a) + rim_steps(rims, pairs->b + lane, turn_b);
  return slip / (1 + turn_a + turn_b);
}

JG_INLINE void turn_rims(jg_row *rims, jg_disc_batch *pairs, int lane, wide friction) {
  wide more = friction - load(pairs->friction + lane);
  store(pairs->friction + lane, friction);
  wide of_a = more * load(pairs->turn_a + lane), of_b = more * load(pairs->turn_b + lane);
  JG_UNROLLED for (int k = 0; k < JG_LANES; k++) {
    rims[pairs->a[lane + k]].part[JG_STEP_X] += wide_lane(of_a, k);
    rims[pairs->b[lane + k]].part[JG_STEP_X] += wide_lane(of_b, k);
  }
}

// ---- All discs ----

JG_INLINE wide calmed(float *impulse, float *mean, float scale) {
  wide is = load(impulse) * scale, was = wide_select(is != 0, load(mean) * scale, wide_of(0));
  calm_by(&is, &was, YIELDING, FOLLOWING);
  store(impulse, is);
  store(mean, was);
  return is;
}

void jg_warm_discs(const jg_contact_step *step) {
  jg_row *rows = step->contacts->rows, *rims = rows + step->contacts->first_rim;
  jg_field position = step->particles->position;
  EACH_DISC_BATCH (pairs, step) {
    float scale = pairs->h > 0 ? step->h * step->h / (pairs->h * pairs->h) : 0;
    pairs->h = step->h;
    EACH_LANE (lane) {
      const int *a = pairs->a + lane, *b = pairs->b + lane;
      wide_vec span = {load_scattered(position.x, b) - load_scattered(position.x, a),
                       load_scattered(position.y, b) - load_scattered(position.y, a)};
      wide radius = load(pairs->radius + lane);
      // Two discs with one centre have no normal, so they are lent one.
      wide lent = wide_select(is_nonzero(span), wide_of(0), 1e-4F * radius);
      store(pairs->span_x + lane, span.x + lent);
      store(pairs->span_y + lane, span.y + lent * ((float)(pairs->next % 7) - 3));
      wide_vec impulse = {calmed(pairs->impulse_x + lane, pairs->mean_x + lane, scale),
                          calmed(pairs->impulse_y + lane, pairs->mean_y + lane, scale)};
      store(pairs->slop + lane,
            wide_clamp(GIVE * wide_length(impulse), JG_SLOP * radius, MOST_GIVE * radius));
      store(pairs->friction + lane, wide_of(0));
      store(pairs->given + lane, wide_of(0));
      if (!wide_any(is_nonzero(impulse))) continue;
      part(rows, pairs, lane, impulse, (wide_vec){wide_of(0), wide_of(0)});
      if (step->particles->any_rolls)
        turn_rims(rims, pairs, lane, wide_dot(impulse, wide_right(span)) / wide_length(span));
    }
  }
}

JG_SPECIALISED void solve_batches(const jg_contact_step *step, bool any_rolls) {
  jg_row *rows = step->contacts->rows, *rims = rows + step->contacts->first_rim;
  float push_out_rate = (float)JG_PUSH_OUT_RATE * step->h;
  wide least_size = wide_of((float)(fabs(step->options->gravity) * JG_FALL_TIME * JG_FALL_TIME));
  EACH_DISC_BATCH (pairs, step) {
    EACH_LANE (lane) {
      jg_approach b = approach_of(rows, pairs, lane);
      wide_vec to = wide_add(b.from, b.step), old = impulse_of(pairs, lane);
      wide radius = load(pairs->radius + lane), squared = wide_squared(to);
      wide_mask loaded = is_nonzero(old), touching = (squared < radius * radius) | loaded;
      if (!wide_any(touching)) continue;

      wide_vec normal = wide_scale(to, wide_select(touching, 1 / wide_sqrt(squared), wide_of(0)));
      wide_vec tangent = wide_right(normal);
      wide gap = wide_dot(b.from, normal) - radius, parting = wide_dot(b.step, normal);
      wide impulse = normal_impulse(wide_dot(old, normal), least_parting(gap, loaded) - parting);
      wide slip = wide_dot(b.step, tangent);
      if (any_rolls) slip = slip_at_rims(rims, pairs, lane, slip);
      wide friction =
          friction_push(1, wide_dot(old, tangent) - slip, load(pairs->mu + lane) * impulse);
      if (any_rolls) turn_rims(rims, pairs, lane, friction);
      wide most = push_out_rate * wide_max(radius, least_size) + wide_abs(parting);
      wide out = push_out(gap, load(pairs->slop + lane), wide_of(JG_PUSH_OUT_SHARE), most);

      wide_vec total = wide_move(wide_scale(normal, impulse), tangent, friction);
      store(pairs->given + lane, load(pairs->given + lane) + impulse);
      store(pairs->impulse_x + lane, total.x);
      store(pairs->impulse_y + lane, total.y);
      part(rows, pairs, lane, wide_sub(total, old), wide_scale(normal, out));
    }
  }
}

void jg_solve_discs(const jg_contact_step *step) {
  if (step->particles->any_rolls) {
    solve_batches(step, true);
  } else {
    solve_batches(step, false);
  }
}
