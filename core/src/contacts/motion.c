#include "contacts/motion.h"

#include "collision/broad_phase.h"
#include "contacts/discs.h"

// ---- Rows ----

JG_INLINE wide_vec free_step(const jg_particles *p, int i, bool lags) {
  wide_vec step = wide_sub(field_load(p->shift, i), field_load(p->previous_shift, i));
  return lags ? wide_add(step, field_load(p->lag, i)) : step;
}

void jg_fill_rows(const jg_contact_step *step, bool warm) {
  const jg_particles p = *step->particles;
  jg_field pushed = step->contacts->pushed;
  jg_row *rows = step->contacts->rows;
  bool lags = step->lags && warm;
  EACH_WIDE_IN (i, p.active) {
    wide_vec from = field_load(p.previous_shift, i), by = free_step(&p, i, lags);
    if (warm) by = wide_add(by, field_load(pushed, i));
    store_rows(rows + i, (wide[]){by.x, by.y, from.x, from.y});
  }
  if (!p.any_rolls || !warm) return;
  EACH_WIDE_IN (i, p.active) {
    wide by =
        load(p.spin + i) * load(p.radius + i) * step->h + load(step->contacts->rim_pushed + i);
    store_rows(rows + step->contacts->first_rim + i,
               (wide[]){by, wide_of(0), wide_of(0), wide_of(0)});
  }
}

static void empty_rims(const jg_contact_step *step, bool applied) {
  const jg_particles *p = step->particles;
  EACH_WIDE_IN (i, p->active) {
    wide parts[4], spin = load(p->spin + i), radius = load(p->radius + i);
    load_rows(step->contacts->rows + step->contacts->first_rim + i, parts);
    wide push = parts[JG_STEP_X] - spin * radius * step->h;
    store(step->contacts->rim_pushed + i, push);
    if (applied) store(p->spin + i, spin + push / (wide_max(radius, wide_of(1e-20F)) * step->h));
  }
}

void jg_empty_rows(const jg_contact_step *step, bool applied) {
  const jg_particles p = *step->particles;
  jg_field pushed = step->contacts->pushed;
  const jg_row *rows = step->contacts->rows;
  wide per_second = wide_of(1 / step->h);
  bool lags = step->lags;
  EACH_WIDE_IN (i, p.active) {
    wide parts[4];
    load_rows(rows + i, parts);
    wide_vec push =
        wide_sub((wide_vec){parts[JG_STEP_X], parts[JG_STEP_Y]}, free_step(&p, i, lags));
    field_store(pushed, i, push);
    if (!applied) continue;
    wide_vec pushed_out =
        wide_sub((wide_vec){parts[JG_FROM_X], parts[JG_FROM_Y]}, field_load(p.previous_shift, i));
    // Contacts have stopped a velocity. Along their push, the step must keep up with it.
    wide share = wide_of(1);
    if (lags) share += wide_dot(field_load(p.lag, i), push) / wide_squared(push);
    field_store(p.shift, i,
                wide_add(field_load(p.shift, i),
                         wide_move(pushed_out, push, wide_clamp(share, wide_of(0), wide_of(1)))));
    field_store(p.velocity, i, wide_move(field_load(p.velocity, i), push, per_second));
  }
  if (p.any_rolls) empty_rims(step, applied);
}

// ---- Leaving a box ----

void jg_admit_pairs(jg_contact_step *step, int first) {
  jg_contacts *contacts = step->contacts;
  for (int pair = first, next; pair; pair = next) {
    next = contacts->pairs[pair].next;
    const jg_collider *a = collider_at(contacts, pair, 0), *b = collider_at(contacts, pair, 1);
    if (!takes_part(step, a) || !takes_part(step, b)) {
      step->escaped |= (takes_part(step, a) ? b : a)->cohort < step->tick;
      continue;
    }
    contacts->homeless--;
    contacts->admitted++;
    note_restitution(&step->set, a);
    note_restitution(&step->set, b);
    if (is_of_discs(contacts, pair)) {
      jg_append_discs(step, pair);
    } else {
      add_to_set(contacts, &step->set, pair);
    }
  }
}

static void track_loose(jg_contact_step *step, int i, jg_vec from, jg_vec by) {
  jg_contacts *contacts = step->contacts;
  from = vec_add(position_of(step->particles, i), from);
  jg_vec stray = vec_sub(vec_add(from, by), field_get(contacts->anchor, i));
  int collider = contacts->collider_of[i];
  if (!(vec_dot(stray, stray) > (double)contacts->margin[i] * contacts->margin[i])) return;
  if (contacts->colliders[collider].cohort != step->cohort) return;
  jg_admit_pairs(step, jg_refit_loose(contacts, step->options, collider, from, by,
                                      vec_length(by) * step->substeps));
}

JG_INLINED void jg_track_particle(jg_contact_step *step, int i) {
  track_loose(step, i, field_get(step->particles->previous_shift, i),
              substep_shift(step->particles, i));
}

float jg_track_particles(jg_contact_step *step) {
  const jg_particles p = *step->particles;
  jg_field anchor = step->contacts->anchor;
  const float *margins = step->contacts->margin;
  wide longest = wide_of(0);
  EACH_WIDE_IN (i, p.active) {
    wide_vec now = field_load(p.shift, i), by = free_step(&p, i, false);
    wide_vec stray = wide_add(wide_sub(field_load(p.position, i), field_load(anchor, i)), now);
    wide margin = load(margins + i);
    longest = wide_max(longest, wide_dot(by, by));
    wide_mask strayed = wide_dot(stray, stray) > margin * margin;
    if (!JG_RARELY(wide_any(strayed))) continue;
    for (int lane = 0; lane < JG_LANES; lane++) {
      if (wide_lane(strayed, lane)) jg_track_particle(step, i + lane);
    }
  }
  return sqrtf(wide_greatest(longest));
}

bool jg_are_bodies_boxed(const jg_contact_step *step) {
  for (int k = 0; k < step->body_count; k++) {
    const jg_collider *it = &step->contacts->colliders[step->bodies[k]];
    jg_box moved = jg_field_bounds(step->particles->shift, it->first, it->count);
    const float *leeway = it->leeway;
    if (!box_contains((jg_box){-leeway[0], -leeway[1], leeway[2], leeway[3]}, moved)) return false;
  }
  return true;
}

// The least and the greatest of each part of a body's rows.
static void track_body(jg_contact_step *step, int collider) {
  jg_contacts *contacts = step->contacts;
  jg_collider *it = &contacts->colliders[collider];
  jg_row least, most;
  EACH_LANE (lane) {
    const jg_row *row = contacts->rows + it->first, *last = row + it->count - 1;
    wide low = load(row->part + lane), high = low;
    for (; row < last; row += 2) {
      wide a = load(row[1].part + lane), b = load((row + 1 < last ? row + 2 : last)->part + lane);
      low = wide_min(low, wide_min(a, b));
      high = wide_max(high, wide_max(a, b));
    }
    store(least.part + lane, low);
    store(most.part + lane, high);
  }
  float width = most.part[JG_STEP_X] - least.part[JG_STEP_X],
        height = most.part[JG_STEP_Y] - least.part[JG_STEP_Y];
  it->step_x = least.part[JG_STEP_X] + width / 2;
  it->step_y = least.part[JG_STEP_Y] + height / 2;
  it->spread = sqrtf(width * width + height * height) / 2 + it->pushed_out;
  it->pushed_out = 0;

  jg_box box = contacts->hash.proxies[collider].box;
  double *sides[] = {&box.xmin, &box.ymin, &box.xmax, &box.ymax};
  bool strayed = false;
  for (int k = 0; k < 4; k++) {
    const float *part = k < 2 ? least.part : most.part;
    float sign = k < 2 ? -1 : 1, by = sign * part[JG_STEP_X + k % 2];
    float beyond = sign * part[JG_FROM_X + k % 2] + by - it->leeway[k];
    if (!JG_RARELY(beyond > 0)) continue;
    float more = beyond + 0.25F * it->size + fabsf(by) * (float)(step->substeps - step->substep);
    it->leeway[k] += more;
    *sides[k] += sign * more;
    strayed = true;
  }
  if (strayed) jg_admit_pairs(step, jg_refit(contacts, step->options, collider, box));
}

void jg_track_colliders(jg_contact_step *step, int64_t since) {
  jg_contacts *contacts = step->contacts;
  for (int k = 0; k < step->body_count; k++) {
    if (since == step->began || contacts->colliders[step->bodies[k]].jolted >= since)
      track_body(step, step->bodies[k]);
  }
  // Pairs that are found meanwhile join the front of the list.
  for (int done = 0, first; step->any_loose && done != (first = step->set.first_pair);
       done = first) {
    for (int pair = first; pair != done; pair = contacts->pairs[pair].next) {
      for (int end = 0; end < 2; end++) {
        jg_collider *it = collider_at(contacts, pair, end);
        if (!it->loose || it->fixed) continue;
        const float *row = contacts->rows[it->first].part;
        jg_vec by = {row[JG_STEP_X], row[JG_STEP_Y]}, from = {row[JG_FROM_X], row[JG_FROM_Y]};
        jg_vec pushed_out = vec_sub(from, field_get(step->particles->previous_shift, it->first));
        it->step_x = (float)by.x;
        it->step_y = (float)by.y;
        it->spread = (float)(fabs(pushed_out.x) + fabs(pushed_out.y));
        if (it->stirred >= since) track_loose(step, it->first, from, by);
      }
    }
  }
}
