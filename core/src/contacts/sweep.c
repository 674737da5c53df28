#include "contacts/sweep.h"

#include "contacts/law.h"

// An impulse that changes by more than this share of itself is not at rest.
static const float RESTLESS = 0.05F;

// An exit pushes out at this share of the usual rate. It lasts long enough to squeeze a jelly,
// which then springs away at up to twice the speed.
static const float EXIT_RATE = 0.4F;

static const jg_row OF_STEP = {{1, 1, 0, 0}}, OF_START = {{0, 0, 1, 1}};

// Gives it these impulses in place of those that the rows have had, and a push-out.
JG_INLINE void apply(const jg_contacts *contacts, jg_constraint *c, wide impulse, wide friction,
                     wide pushed_out) {
  const jg_term *first = contacts->terms + c->first_term, *rotors = first + c->term_count;
  for (const jg_term *term = rotors; JG_RARELY(term < rotors + c->rotor_count); term++) {
    wide more =
        term->weights[0] * (impulse - c->impulse) + term->weights[1] * (friction - c->friction);
    float *rotor = contacts->rows[term->row].part;
    rotor[JG_TURN] += term->inverse_mass * wide_lane(more, 0);
    rotor[JG_TURNED_OUT] += term->inverse_mass * term->weights[0] * wide_lane(pushed_out, 0);
  }
  c->impulse = wide_lane(impulse, 0);
  c->friction = wide_lane(friction, 0);
  EACH_LANE (lane) {
    wide normal = load_twice(c->normal, lane), of_step = load(OF_STEP.part + lane);
    wide on_point = (normal * impulse + load_twice(c->tangent, lane) * friction) * of_step;
    wide on_edge = load_twice(c->couple, lane) * friction * of_step - c->slid * on_point;
    wide out = normal * pushed_out * load(OF_START.part + lane);
    wide to_point = on_point - load(c->on_point.part + lane) + out;
    wide to_edge = on_edge - load(c->on_edge.part + lane) - c->slid * out;
    store(c->on_point.part + lane, on_point);
    store(c->on_edge.part + lane, on_edge);
    for (const jg_term *term = first; term < rotors; term++) {
      float *row = contacts->rows[term->row].part + lane;
      wide sum = to_point * term->weights[0] + to_edge * term->weights[1];
      store(row, load(row) + sum * term->inverse_mass);
    }
  }
}

void jg_give_impulses(const jg_contacts *contacts, jg_constraint *c, jg_vec impulses) {
  apply(contacts, c, wide_of((float)impulses.x), wide_of((float)impulses.y), wide_of(0));
}

JG_INLINE jg_stance stance_of(const jg_contacts *contacts, const jg_constraint *c, jg_sums it) {
  jg_row along, across;
  EACH_LANE (lane) {
    wide edge = load(it.edge.part + lane), way = load(it.offset.part + lane) - c->slid * edge;
    store(along.part + lane, way * load_twice(c->normal, lane));
    store(across.part + lane,
          way * load_twice(c->tangent, lane) + edge * load_twice(c->couple, lane));
  }
  jg_stance is = {along.part[JG_STEP_X] + along.part[JG_STEP_Y] + c->surface[0],
                  across.part[JG_STEP_X] + across.part[JG_STEP_Y] + c->surface[1],
                  along.part[JG_FROM_X] + along.part[JG_FROM_Y] + c->gap};
  const jg_term *rotors = contacts->terms + c->first_term + c->term_count;
  for (const jg_term *term = rotors; JG_RARELY(term < rotors + c->rotor_count); term++) {
    const float *rotor = contacts->rows[term->row].part;
    is.parting += term->weights[0] * rotor[JG_TURN];
    is.slip += term->weights[1] * rotor[JG_TURN];
    is.gap += term->weights[0] * rotor[JG_TURNED_OUT];
  }
  return is;
}

jg_stance jg_stance_of(const jg_contacts *contacts, const jg_constraint *constraint) {
  return stance_of(contacts, constraint, sums_of(contacts, constraint));
}

// Follows the sides as they slide and turn. A load that kept its direction for a few substeps would
// be a spring that answers late, and that feeds any tremor.
JG_INLINE void turn(const jg_contacts *contacts, jg_constraint *c, jg_sums it) {
  float x = it.offset.part[JG_FROM_X], y = it.offset.part[JG_FROM_Y];
  float edge_x = it.edge.part[JG_FROM_X], edge_y = it.edge.part[JG_FROM_Y];
  float per_square = 1 / (edge_x * edge_x + edge_y * edge_y + JG_TINY_SQUARE);
  float slid = (x * edge_x + y * edge_y) * per_square, along = c->along + slid;
  if (JG_RARELY((along > 1) - (along < 0) != c->beyond)) {
    c->stale = true;
    contacts->pairs[c->pair].edges.refresh_at = -1;
    return;
  }
  c->couple[0] = -c->lever * per_square * edge_y;
  c->couple[1] = c->lever * per_square * edge_x;
  if (c->beyond) {
    per_square = 1 / (x * x + y * y + JG_TINY_SQUARE);
  } else {
    c->slid = slid;
    x = edge_y;
    y = -edge_x;
  }
  float scale = (float)c->sign * sqrtf(per_square);
  c->normal[0] = x * scale;
  c->tangent[0] = c->normal[1] = y * scale;
  c->tangent[1] = -c->normal[0];
}

void jg_turn_constraints(const jg_contact_step *step) {
  EACH_CONSTRAINT (k, step) {
    jg_constraint *c = &step->contacts->constraints[k];
    if (c->sign && c->impulse > 0) turn(step->contacts, c, sums_of(step->contacts, c));
  }
}

JG_INLINED jg_gradient jg_gradient_of(const jg_contacts *contacts, const jg_constraint *c, int k) {
  jg_term term = contacts->terms[c->first_term + k];
  const float *weights = term.weights;
  if (k >= c->term_count)
    return (jg_gradient){term.row, term.inverse_mass, {weights[0], 0}, {weights[1], 0}};
  jg_vec normal = vec_scale(vec(c->normal[0], c->normal[1]), weights[0] - c->slid * weights[1]);
  return (jg_gradient){term.row, term.inverse_mass, normal,
                       vec_move(vec_right(normal), vec(c->couple[0], c->couple[1]), weights[1])};
}

static inline void note_upset(const jg_contacts *contacts, const jg_constraint *c, bool violent,
                              float pushed_out) {
  for (int k = 0; k < 2; k++) {
    jg_collider *it = &contacts->colliders[c->colliders[k]];
    if (it->fixed) continue;
    it->stirred = contacts->clock;
    if (violent) it->jolted = contacts->clock;
    if (pushed_out > it->pushed_out) it->pushed_out = pushed_out;
  }
}

JG_OUT_OF_LINE void solve(const jg_contacts *contacts, jg_constraint *c, bool pushes_out) {
  jg_stance is = stance_of(contacts, c, sums_of(contacts, c));
  wide least = least_parting(wide_of(is.gap), wide_of(c->loaded) > 0) + c->parting;
  if (c->impulse == 0 && is.parting >= wide_lane(least, 0) && is.gap >= -c->slop) {
    c->restless = false;
    return;
  }
  wide impulse = normal_impulse(wide_of(c->impulse), (least - is.parting) * c->mass);
  wide friction = friction_push(1, wide_of(c->friction - (is.slip - c->slipping) * c->sliding_mass),
                                c->mu * impulse + c->grip);
  wide out = wide_of(0);
  if (pushes_out && JG_RARELY(is.gap < -c->slop)) {
    // What a blow drives in is pushed out as fast.
    float most = c->exit ? EXIT_RATE * c->most_push_out : c->most_push_out + fabsf(is.parting);
    out = push_out(wide_of(is.gap), wide_of(c->slop), wide_of(c->share), wide_of(most));
  }
  float change = wide_lane(wide_abs(impulse - c->impulse) + wide_abs(friction - c->friction), 0);
  apply(contacts, c, impulse, friction, out * c->mass);

  c->pressed |= c->impulse > 0;
  c->restless = change > RESTLESS * c->impulse;
  if (JG_RARELY(c->restless || wide_lane(out, 0) > 0 || change > c->violent))
    note_upset(contacts, c, change > c->violent, wide_lane(out, 0));
}

void jg_solve_constraint(const jg_contact_step *step, jg_constraint *constraint) {
  solve(step->contacts, constraint, true);
}

void jg_solve_constraints(const jg_contact_step *step) {
  const jg_contacts *contacts = step->contacts;
  EACH_CONSTRAINT (k, step) {
    jg_constraint *c = &contacts->constraints[k];
    c->loaded = c->impulse > 0;
    if (c->term_count) solve(contacts, c, true);
  }
}

// Scenery goes last again, and answers to any change, so that it is hard.
void jg_relax_constraints(const jg_contact_step *step, int64_t since) {
  const jg_contacts *contacts = step->contacts;
  const jg_collider *colliders = contacts->colliders;
  for (int k = 0; k < step->yielding_count + step->scenery_count; k++) {
    bool yields = k < step->yielding_count;
    int reversed = yields ? step->yielding_count - 1 - k
                          : 2 * step->yielding_count + step->scenery_count - 1 - k;
    jg_constraint *c = &contacts->constraints[constraint_index(step, reversed)];
    const jg_collider *a = &colliders[c->colliders[0]], *b = &colliders[c->colliders[1]];
    bool wanted =
        yields ? (c->restless && since == step->began) || a->jolted >= since || b->jolted >= since
               : a->stirred >= since;
    if (wanted && c->term_count) solve(contacts, c, false);
  }
}
