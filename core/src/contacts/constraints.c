// A point p against an edge from a to b, whose nearest place is t of the way along:
//
//   C = (p - (1 - t) a - t b) · n - radius ≥ 0
#include "contacts/constraints.h"

#include "base/assertion.h"
#include "contacts/law.h"

// An impulse that changes by more than this share of itself is not at rest. One whose change moves
// the sides by more than this share of their size may have upset their other contacts.
static const float RESTLESS = 0.05F, VIOLENT = 0.01F;

// An exit pushes out at this share of the usual rate. It lasts long enough to squeeze a jelly,
// which then springs away at up to twice the speed.
static const float EXIT_RATE = 0.4F;

static const double POINT_SIZE = 200; // what a mere point counts as, in skins

// A point that bears on a pin would need an endless impulse at the edge's other end. So a side is
// taken to give way by at least this share of what its rows do.
static const double LEAST_YIELD = 0.01;

static const float TINY = 1e-36F; // m², so that an edge of no length has a normal of none

// ---- Impulses ----

static const jg_row OF_STEP = {{1, 1, 0, 0}}, OF_START = {{0, 0, 1, 1}};

// Gives it these impulses in place of those that the rows have had, and a push-out.
JG_INLINE void apply(const jg_contacts *contacts, jg_constraint *c, wide impulse, wide friction,
                     wide pushed_out) {
  const jg_term *first = contacts->terms + c->first_term, *rotors = first + c->term_count;
  for (const jg_term *term = rotors; JG_RARELY(term < rotors + c->rotor_count); term++) {
    wide more =
        term->weights[0] * (impulse - c->impulse) + term->weights[1] * (friction - c->friction);
    contacts->rows[term->row].part[JG_STEP_X] += term->inverse_mass * wide_lane(more, 0);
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

// The rows of the offset and of the edge.
typedef struct sums {
  jg_row offset, edge;
} sums;

JG_INLINE sums sums_of(const jg_contacts *contacts, const jg_constraint *c) {
  sums it;
  EACH_LANE (lane) {
    wide offset = load(c->offset.part + lane), edge = load(c->edge.part + lane);
    const jg_term *term = contacts->terms + c->first_term;
    for (const jg_term *end = term + c->term_count; term < end; term++) {
      wide row = load(contacts->rows[term->row].part + lane);
      offset += row * term->weights[0];
      edge += row * term->weights[1];
    }
    store(it.offset.part + lane, offset);
    store(it.edge.part + lane, edge);
  }
  return it;
}

JG_INLINE jg_stance stance_of(const jg_contacts *contacts, const jg_constraint *c, sums it) {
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
    is.parting += term->weights[0] * contacts->rows[term->row].part[JG_STEP_X];
    is.slip += term->weights[1] * contacts->rows[term->row].part[JG_STEP_X];
  }
  return is;
}

jg_stance jg_stance_of(const jg_contacts *contacts, const jg_constraint *constraint) {
  return stance_of(contacts, constraint, sums_of(contacts, constraint));
}

// Follows the sides as they slide and turn. A load that kept its direction for a few substeps would
// be a spring that answers late, and that feeds any tremor.
JG_INLINE void turn(const jg_contacts *contacts, jg_constraint *c, sums it) {
  float x = it.offset.part[JG_FROM_X], y = it.offset.part[JG_FROM_Y];
  float edge_x = it.edge.part[JG_FROM_X], edge_y = it.edge.part[JG_FROM_Y];
  float per_square = 1 / (edge_x * edge_x + edge_y * edge_y + TINY);
  float slid = (x * edge_x + y * edge_y) * per_square, along = c->along + slid;
  if (JG_RARELY((along > 1) - (along < 0) != c->beyond)) {
    c->stale = true;
    contacts->pairs[c->pair].edges.refresh_at = -1;
    return;
  }
  c->couple[0] = -c->lever * per_square * edge_y;
  c->couple[1] = c->lever * per_square * edge_x;
  if (c->beyond) {
    per_square = 1 / (x * x + y * y + TINY);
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
    if (c->sign && c->term_count) turn(step->contacts, c, sums_of(step->contacts, c));
  }
}

jg_gradient jg_gradient_of(const jg_contacts *contacts, const jg_constraint *c, int k) {
  jg_term term = contacts->terms[c->first_term + k];
  const float *weights = term.weights;
  if (k >= c->term_count)
    return (jg_gradient){term.row, term.inverse_mass, {weights[0], 0}, {weights[1], 0}};
  jg_vec normal = vec_scale(vec(c->normal[0], c->normal[1]), weights[0] - c->slid * weights[1]);
  return (jg_gradient){term.row, term.inverse_mass, normal,
                       vec_move(vec_right(normal), vec(c->couple[0], c->couple[1]), weights[1])};
}

static void note_upset(const jg_contacts *contacts, const jg_constraint *c, bool violent,
                       float pushed_out) {
  for (int k = 0; k < 2; k++) {
    jg_collider *it = &contacts->colliders[c->colliders[k]];
    if (it->fixed) continue;
    it->stirred = contacts->clock;
    if (violent) it->jolted = contacts->clock;
    if (pushed_out > it->pushed_out) it->pushed_out = pushed_out;
  }
}

JG_INLINE void solve(const jg_contacts *contacts, jg_constraint *c, bool pushes_out) {
  jg_stance is = stance_of(contacts, c, sums_of(contacts, c));
  wide least = least_parting(wide_of(is.gap), wide_of(c->loaded) > 0) + c->parting;
  wide impulse = normal_impulse(wide_of(c->impulse), (least - is.parting) * c->mass);
  wide friction = friction_push(
      c->mu, wide_of(c->friction - (is.slip - c->slipping) * c->sliding_mass), impulse);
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

// ---- Sides ----

typedef struct builder {
  const jg_contact_step *step;
  jg_constraint *constraint;
  jg_term *terms;
  jg_vec surface; // the kinematic side's part in the step
} builder;

static void add_term(builder *b, int row, float in_offset, float in_edge) {
  int k = 0;
  while (k < b->constraint->term_count && b->terms[k].row != row) k++;
  if (k == b->constraint->term_count)
    b->terms[b->constraint->term_count++] = (jg_term){row, b->step->particles->inverse_mass[row]};
  b->terms[k].weights[0] += in_offset;
  b->terms[k].weights[1] += in_edge;
}

static void add_point(builder *b, const jg_collider *it, int point, float in_offset,
                      float in_edge) {
  if (point >= it->vertex_count) {
    add_term(b, it->first + point - it->vertex_count, in_offset, in_edge);
    return;
  }
  const jg_vertex *vertex = &vertices_of(b->step->contacts, it)[point];
  b->surface = vec_move(b->surface, vertex->step, in_offset);
  for (int k = 0; k < vertex->node_count; k++)
    add_term(b, vertex->nodes[k], in_offset * vertex->weights[k], in_edge * vertex->weights[k]);
}

// Friction acts where the surfaces meet, off the edge's own line, so it also turns the edge. That
// keeps angular momentum. But it makes a taut rope zigzag, so it is left out where angular momentum
// is lost anyway: against a peg, or a disc that cannot roll.
static void add_sides(builder *b, const jg_contact *contact, const jg_collider *it,
                      const jg_collider *owner, const jg_nearest *near) {
  jg_constraint *c = b->constraint;
  c->term_count = 0;
  c->along = (float)near->along;
  add_point(b, it, contact->point, 1, 0);
  add_point(b, owner, contact->edge, c->along - 1, -1);
  add_point(b, owner, vertices_of(b->step->contacts, owner)[contact->edge].after, -c->along, 1);
  float rim = it->loose ? b->step->particles->rim_inverse_mass[it->first] : 0;
  c->rotor_count = rim > 0;
  if (rim > 0)
    b->terms[c->term_count] = (jg_term){b->step->contacts->first_rim + it->first, rim, {0, 1}};

  bool slides = it->fixed || (it->loose && rim == 0) || contact->exit;
  c->lever = slides ? 0 : (float)(near->distance - (it->loose ? it->radius : 0));
  jg_vec couple =
      vec_scale(vec_right(near->edge), -c->lever / (vec_dot(near->edge, near->edge) + TINY));
  store_pair(c->couple, couple);
  store_pair(c->normal, near->normal);
  store_pair(c->tangent, vec_right(near->normal));
  c->slid = 0;
  store_pair(c->surface,
             vec(vec_dot(b->surface, near->normal), vec_dot(b->surface, vec_right(near->normal))));
}

// Returns whether any row can move.
static bool find_masses(const jg_contacts *contacts, jg_constraint *c) {
  double along = 0, across = 0, mass = 0;
  for (int k = 0; k < c->term_count + c->rotor_count; k++) {
    jg_gradient it = jg_gradient_of(contacts, c, k);
    along += it.inverse_mass * vec_dot(it.normal, it.normal);
    across += it.inverse_mass * vec_dot(it.tangent, it.tangent);
    if (it.inverse_mass > 0) mass += 1 / it.inverse_mass;
  }
  if (!(along > 0)) return false;
  c->mass = (float)(1 / greater(along, LEAST_YIELD / mass));
  c->sliding_mass = (float)(1 / greater(across, LEAST_YIELD / mass));
  return true;
}

// `gap` is as this substep began. An exit and a face of scenery keep their normal, so they have no
// sign.
static void place_sides(const jg_contacts *contacts, jg_constraint *c, const jg_contact *contact,
                        const jg_encounter *encounter, const jg_nearest *near, double gap) {
  jg_vec offset = vec_move(encounter->point.from, encounter->edge.from, -near->along);
  jg_vec outward = near->beyond ? offset : vec_right(near->edge);
  c->sign = vec_dot(outward, near->normal) < 0 ? -1 : 1;
  if (contact->exit || (is_scenery(encounter->owner) && !near->beyond)) c->sign = 0;
  c->beyond = (int8_t)near->beyond;
  c->exit = contact->exit;
  c->stale = false;
  c->gap = (float)(gap - vec_dot(offset, near->normal));
  c->offset = c->edge = (jg_row){{0}};
  sums moved = sums_of(contacts, c);
  store_pair(c->offset.part + JG_FROM_X, vec_sub(offset, load_pair(moved.offset.part + JG_FROM_X)));
  store_pair(c->edge.part + JG_FROM_X,
             vec_sub(encounter->edge.from, load_pair(moved.edge.part + JG_FROM_X)));
}

// ---- Constraints ----

static int most_terms(const jg_collider *it, bool of_edge) {
  int each = it->type == JG_SOFT_RING ? 4 : is_scenery(it) ? 0 : 1;
  return of_edge || it->loose ? 2 * each : each;
}

// What depends only on the two colliders is set here, once a tick.
static jg_constraint *new_constraint(jg_contact_step *step, jg_contact *contact,
                                     const jg_collider *it, const jg_collider *owner) {
  jg_contacts *contacts = step->contacts;
  bool yields = !it->fixed && !owner->fixed;
  int terms = most_terms(it, false) + most_terms(owner, true);
  if (step->yielding_count + step->scenery_count >= contacts->constraint_room.all ||
      (yields && step->yielding_count >= contacts->constraint_room.yielding) ||
      step->term_count + terms >
          (yields ? contacts->term_room.yielding : contacts->term_room.all)) {
    contacts->crowded = true;
    return NULL;
  }
  contact->constraint =
      yields ? ++step->yielding_count : contacts->constraint_room.all - step->scenery_count++;
  const int *both = contacts->pairs[contact->pair].colliders;
  bool flip = collider_at(contacts, contact->pair, 0)->fixed;
  double radius = jg_distance_to_keep(it, owner), h = step->h;
  double size = pair_size(it, owner);
  double fall = fabs(step->options->gravity) * JG_FALL_TIME * JG_FALL_TIME;
  bool has_radius = it->radius + owner->radius > 0;
  jg_constraint *c = &contacts->constraints[contact->constraint - 1];
  *c = (jg_constraint){
      step->term_count,
      .pair = contact->pair,
      .colliders = {both[flip], both[!flip]},
      .of_first = contact->end == flip,
      .impulse = (float)(contact->force[0] * h * h),
      .friction = (float)(contact->force[1] * h * h),
      .mu = (float)step->options->friction,
      .slop = (float)(radius * (has_radius ? JG_SLOP : 0.5)),
      .share = yields ? JG_PUSH_OUT_SHARE : 1,
      .most_push_out =
          (float)(JG_PUSH_OUT_RATE * h * greater(size > 0 ? size : POINT_SIZE * radius, fall))};
  step->term_count += terms;
  return c;
}

// A rope's edge, or else a particle, which may be a node of some chain.
static void note_link(const jg_contacts *contacts, jg_constraint *c, const jg_contact *contact,
                      const jg_collider *it, const jg_collider *owner) {
  bool on_rope = is_rope(owner), of_rope = is_rope(it);
  c->link[0] = c->link[1] = JG_NONE;
  if (on_rope && !of_rope) {
    c->link[0] = vertices_of(contacts, owner)[contact->edge].nodes[0];
    c->link[1] = c->link[0] + 1;
  } else if (!on_rope && (of_rope || it->loose)) {
    c->link[0] = it->first + contact->point;
  }
}

jg_constraint *jg_linearise(jg_contact_step *step, jg_contact *contact,
                            const jg_encounter *encounter, const jg_nearest *near) {
  const jg_contacts *contacts = step->contacts;
  const jg_collider *it = collider_at(contacts, contact->pair, contact->end),
                    *owner = encounter->owner;
  jg_constraint *c = contact->constraint ? &contacts->constraints[contact->constraint - 1]
                                         : new_constraint(step, contact, it, owner);
  jg_vec impulses = c ? vec(c->impulse, c->friction) : vec(0, 0);
  if (c) {
    jg_give_impulses(contacts, c, vec(0, 0));
    add_sides(&(builder){step, c, contacts->terms + c->first_term}, contact, it, owner, near);
    JG_ASSERT(c->term_count + c->rotor_count <= most_terms(it, false) + most_terms(owner, true));
  }
  if (!c || !find_masses(contacts, c)) {
    if (c) c->term_count = c->rotor_count = 0;
    jg_release_contact(step, contact);
    return NULL;
  }
  // At the start of the substep, had the point been coming along this normal all the way.
  double radius = jg_distance_to_keep(it, owner);
  double gap =
      near->distance - radius + (near->time > 0 ? near->time * closing_speed(encounter, near) : 0);
  place_sides(contacts, c, contact, encounter, near, gap);
  double size = pair_size(it, owner);
  c->violent = (float)((size > 0 ? VIOLENT * size : radius) * c->mass);
  store_pair(contact->normal, near->normal);
  note_link(contacts, c, contact, it, owner);
  contact->active = true;
  contact->sunk = near->distance < 0;
  jg_give_impulses(contacts, c, impulses);
  return c;
}

void jg_release_contact(const jg_contact_step *step, jg_contact *contact) {
  if (contact->constraint) {
    jg_constraint *c = &step->contacts->constraints[contact->constraint - 1];
    jg_give_impulses(step->contacts, c, vec(0, 0));
    c->term_count = c->rotor_count = 0;
    c->loaded = false;
  }
  contact->force[0] = contact->force[1] = contact->mean[0] = contact->mean[1] = 0;
  contact->active = contact->exit = contact->curl = contact->sunk = false;
  contact->side = 0;
  contact->due = -1;
}
