// A point p against an edge from a to b, whose nearest place is t of the way along:
//
//   C = (p - (1 - t) a - t b) · n - radius ≥ 0
#include "contacts/constraints.h"

#include "base/assertion.h"
#include "contacts/law.h"

// An impulse that changes by more than this share of itself is not at rest. One whose change moves
// the sides by more than this share of their size may have upset their other contacts.
static const float RESTLESS = 0.05F, VIOLENT = 0.01F;

static const double POINT_SIZE = 200; // what a mere point counts as, in skins

// A point that bears on a pin would need an endless impulse at the edge's other end. So a side is
// taken to give way by at least this share of what its rows do.
static const double LEAST_INVERSE_MASS = 0.01;

// ---- Impulses ----

JG_INLINE void apply(const jg_contacts *contacts, const jg_constraint *c, float impulse,
                     float friction, float pushed_out) {
  const jg_row along = {{impulse, impulse, pushed_out, pushed_out}},
               across = {{friction, friction}};
  const jg_term *term = contacts->terms + c->first_term;
  for (const jg_term *end = term + c->term_count; term < end; term++) {
    float *row = contacts->rows[term->row].part;
    EACH_LANE (lane) {
      wide sum = load_twice(term->normal, lane) * load(along.part + lane) +
                 load_twice(term->tangent, lane) * load(across.part + lane);
      store(row + lane, load(row + lane) + sum * term->inverse_mass);
    }
  }
}

JG_INLINE jg_stance stance_of(const jg_contacts *contacts, const jg_constraint *c) {
  jg_row along, across;
  EACH_LANE (lane) {
    wide sum_along = wide_of(0), sum_across = wide_of(0);
    const jg_term *term = contacts->terms + c->first_term;
    for (const jg_term *end = term + c->term_count; term < end; term++) {
      wide row = load(contacts->rows[term->row].part + lane);
      sum_along += row * load_twice(term->normal, lane);
      sum_across += row * load_twice(term->tangent, lane);
    }
    store(along.part + lane, sum_along);
    store(across.part + lane, sum_across);
  }
  return (jg_stance){along.part[JG_STEP_X] + along.part[JG_STEP_Y] + c->surface[0],
                     across.part[JG_STEP_X] + across.part[JG_STEP_Y] + c->surface[1],
                     along.part[JG_FROM_X] + along.part[JG_FROM_Y] + c->gap};
}

jg_stance jg_stance_of(const jg_contacts *contacts, const jg_constraint *constraint) {
  return stance_of(contacts, constraint);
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
  jg_stance is = stance_of(contacts, c);
  wide least = least_parting(wide_of(is.gap), wide_of(c->loaded) > 0) + c->parting;
  wide impulse = normal_impulse(wide_of(c->impulse), (least - is.parting) * c->mass);
  wide friction = friction_push(c->mu, wide_of(c->friction - is.slip * c->sliding_mass), impulse);
  float out = 0;
  if (pushes_out && JG_RARELY(is.gap < -c->slop) && c->parting == 0) {
    wide most = wide_of(c->most_push_out + fabsf(is.parting));
    out = wide_lane(push_out(wide_of(is.gap), wide_of(c->slop), wide_of(c->share), most), 0);
  }
  float more = wide_lane(impulse, 0) - c->impulse,
        more_friction = wide_lane(friction, 0) - c->friction;
  c->impulse = wide_lane(impulse, 0);
  c->friction = wide_lane(friction, 0);
  c->pressed |= c->impulse > 0;
  apply(contacts, c, more, more_friction, out * c->mass);

  float change = fabsf(more) + fabsf(more_friction);
  c->restless = change > RESTLESS * c->impulse;
  if (JG_RARELY(c->restless || out > 0 || change > c->violent))
    note_upset(contacts, c, change > c->violent, out);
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
} builder;

static void add_term(builder *b, int row, float inverse_mass, jg_vec normal, jg_vec tangent) {
  int k = 0;
  while (k < b->constraint->term_count && b->terms[k].row != row) k++;
  if (k == b->constraint->term_count)
    b->terms[b->constraint->term_count++] = (jg_term){row, inverse_mass};
  jg_term *term = &b->terms[k];
  term->normal[0] += (float)normal.x;
  term->normal[1] += (float)normal.y;
  term->tangent[0] += (float)tangent.x;
  term->tangent[1] += (float)tangent.y;
}

// Adds a point that moves the contact by `normal` and `tangent` times its own motion.
static void add_point(builder *b, const jg_collider *it, int point, jg_vec normal, jg_vec tangent) {
  const jg_particles *particles = b->step->particles;
  if (point >= it->vertex_count) {
    int i = it->first + point - it->vertex_count;
    add_term(b, i, particles->inverse_mass[i], normal, tangent);
    float rim = particles->rim_inverse_mass[i];
    if (rim > 0) add_term(b, b->step->contacts->first_rim + i, rim, vec(0, 0), vec(1, 0));
    return;
  }
  const jg_vertex *vertex = &vertices_of(b->step->contacts, it)[point];
  b->constraint->surface[0] += (float)vec_dot(vertex->step, normal);
  b->constraint->surface[1] += (float)vec_dot(vertex->step, tangent);
  for (int k = 0; k < vertex->node_count; k++) {
    add_term(b, vertex->nodes[k], particles->inverse_mass[vertex->nodes[k]],
             vec_scale(normal, vertex->weights[k]), vec_scale(tangent, vertex->weights[k]));
  }
}

// Friction acts where the surfaces meet, off the edge's own line, so it also turns the edge. That
// keeps angular momentum. But it makes a taut rope zigzag, so it is left out where angular momentum
// is lost anyway: against a peg, or a disc that cannot roll.
static void add_sides(builder *b, const jg_contact *contact, const jg_collider *it,
                      const jg_collider *owner, const jg_nearest *near) {
  jg_vec n = near->normal, t = vec_right(n);
  add_point(b, it, contact->point, n, t);
  bool slides = it->fixed || (it->loose && b->constraint->term_count == 1);
  double lever = slides || contact->exit ? 0 : near->distance - (it->loose ? it->radius : 0);
  jg_vec couple =
      vec_scale(vec_right(near->edge), -lever / (vec_dot(near->edge, near->edge) + 1e-30));
  int end = vertices_of(b->step->contacts, owner)[contact->edge].after;
  add_point(b, owner, contact->edge, vec_scale(n, near->along - 1),
            vec_sub(vec_scale(t, near->along - 1), couple));
  add_point(b, owner, end, vec_scale(n, -near->along), vec_move(couple, t, -near->along));
}

// Returns whether any row can move.
static bool find_masses(jg_constraint *c, const jg_term *terms) {
  float along = 0, across = 0, all = 0;
  for (const jg_term *term = terms; term < terms + c->term_count; term++) {
    along += term->inverse_mass *
             (term->normal[0] * term->normal[0] + term->normal[1] * term->normal[1]);
    across += term->inverse_mass *
              (term->tangent[0] * term->tangent[0] + term->tangent[1] * term->tangent[1]);
    bool is_pin = term->inverse_mass == 0;
    all += is_pin ? 0 : 1 / term->inverse_mass;
  }
  if (!(along > 0)) return false;
  float least = (float)LEAST_INVERSE_MASS / all;
  c->mass = 1 / (along > least ? along : least);
  c->sliding_mass = 1 / (across > least ? across : least);
  return true;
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
  if (c) {
    apply(contacts, c, -c->impulse, -c->friction, 0);
    c->term_count = 0;
    c->surface[0] = c->surface[1] = c->gap = 0;
    add_sides(&(builder){step, c, contacts->terms + c->first_term}, contact, it, owner, near);
    JG_ASSERT(c->term_count <= most_terms(it, false) + most_terms(owner, true));
  }
  if (!c || !find_masses(c, contacts->terms + c->first_term)) {
    if (c) c->term_count = 0;
    jg_release_contact(step, contact);
    return NULL;
  }
  // At the start of the substep, had the point been coming along this normal all the way.
  double radius = jg_distance_to_keep(it, owner);
  double gap =
      near->distance - radius + (near->time > 0 ? near->time * closing_speed(encounter, near) : 0);
  c->gap = (float)(gap - stance_of(contacts, c).gap);
  double size = pair_size(it, owner);
  c->violent = (float)((size > 0 ? VIOLENT * size : radius) * c->mass);
  contact->normal[0] = (float)near->normal.x;
  contact->normal[1] = (float)near->normal.y;
  float towards_first = it == &contacts->colliders[c->colliders[0]] ? 1 : -1;
  for (int k = 0; k < 2; k++) c->normal[k] = towards_first * contact->normal[k];
  note_link(contacts, c, contact, it, owner);
  contact->active = true;
  contact->sunk = near->distance < 0;
  apply(contacts, c, c->impulse, c->friction, 0);
  return c;
}

void jg_release_contact(const jg_contact_step *step, jg_contact *contact) {
  if (contact->constraint) {
    jg_constraint *c = &step->contacts->constraints[contact->constraint - 1];
    apply(step->contacts, c, -c->impulse, -c->friction, 0);
    c->term_count = 0;
    c->impulse = c->friction = 0;
    c->loaded = false;
  }
  contact->force[0] = contact->force[1] = contact->mean[0] = contact->mean[1] = 0;
  contact->active = contact->exit = contact->sunk = false;
  contact->due = -1;
}
