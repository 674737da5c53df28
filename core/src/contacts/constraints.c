// A point p against an edge from a to b, whose nearest place is t of the way along:
//
//   C = (p - (1 - t) a - t b) · n - radius ≥ 0
#include "contacts/constraints.h"

#include "base/assertion.h"
#include "collision/surfaces.h"
#include "contacts/law.h"
#include "contacts/sweep.h"

// A change of impulse that moves the sides by more than this share of their size may have upset
// their other contacts.
static const double VIOLENT = 0.01;

// Where both sides give way, a load takes some substeps to pass from one contact to the next, and
// the next sinks meanwhile, as a spring would. To push that out would be work from nowhere, enough
// to keep a thing rocking for ever. So this share of their size is left alone, up to the second
// share of the distance to keep.
static const double GIVE = 0.03, MOST_GIVE = 0.85;

static const double POINT_SIZE = 200; // what a mere point counts as, in skins

// A point that bears on a pin would need an endless impulse at the edge's other end. So a side is
// taken to give way by at least this share of what its rows do.
static const double LEAST_YIELD = 0.01;

// ---- Sides ----

typedef struct builder {
  const jg_contact_step *step;
  jg_constraint *constraint;
  jg_term *terms;
  const jg_collider *owner; // of the edge
  jg_vec surface;           // the kinematic side's part in the step
} builder;

static inline void add_term(builder *b, int row, float in_offset, float in_edge) {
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

// A solid's centre moves the place of contact as a particle would, and its rotor by the lever
// of `arm`. It is the last of the terms, since its rotor must follow them.
static void add_solid(builder *b, const jg_collider *it, jg_vec arm, jg_vec normal) {
  const jg_solid *solid = &b->step->solids->list[it->first];
  int row = row_of_solid(b->step->contacts, it->first);
  jg_term *term = b->terms + b->constraint->term_count++;
  float sign = it == b->owner ? -1 : 1;
  term[0] = (jg_term){row, solid->inverse_mass, {sign, 0}};
  term[1] = (jg_term){row + 1,
                      solid->inverse_inertia,
                      {sign * (float)vec_cross(arm, normal), -sign * (float)vec_dot(arm, normal)}};
  b->constraint->rotor_count = 1;
}

// Friction acts where the surfaces meet, off the edge's own line, so it also turns the edge. That
// keeps angular momentum. But it makes a taut rope zigzag, so it is left out where angular momentum
// is lost anyway: against a peg, or a disc that cannot roll.
static void add_sides(builder *b, const jg_contact *contact, const jg_collider *it,
                      const jg_nearest *near) {
  jg_constraint *c = b->constraint;
  const jg_collider *owner = b->owner;
  c->term_count = 0;
  c->along = (float)near->along;
  add_point(b, it, contact->point, 1, 0);
  add_point(b, owner, contact->edge, c->along - 1, -1);
  add_point(b, owner, vertices_of(b->step->contacts, owner)[contact->edge].after, -c->along, 1);
  float rim = it->loose ? b->step->particles->rim_inverse_mass[it->first] : 0;
  c->rotor_count = rim > 0;
  if (rim > 0)
    b->terms[c->term_count] = (jg_term){b->step->contacts->first_rim + it->first, rim, {0, 1}};

  // Both sides are pushed at the point, so a solid's edge is turned by its rotor alone.
  if (is_solid(it)) add_solid(b, it, arm_of_solid(b->step, it, contact->point), near->normal);
  if (is_solid(owner)) {
    jg_vec foot = vec_move(arm_of_solid(b->step, owner, contact->edge), near->edge, near->along);
    add_solid(b, owner, vec_move(foot, near->normal, near->distance), near->normal);
  }

  bool slides = it->fixed || (it->loose && rim == 0) || contact->exit || is_solid(owner);
  c->lever = slides ? 0 : (float)(near->distance - (it->loose ? it->radius : 0));
  jg_vec couple = vec_scale(vec_right(near->edge),
                            -c->lever / (vec_dot(near->edge, near->edge) + JG_TINY_SQUARE));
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

// `gap` is as this substep began. An exit and a fixed face keep their normal, and a moving solid's
// constraints are made anew in each substep, so they have no sign.
static void place_sides(const jg_contacts *contacts, jg_constraint *c, const jg_contact *contact,
                        const jg_encounter *encounter, const jg_nearest *near, double gap) {
  jg_vec offset = vec_move(encounter->point.from, encounter->edge.from, -near->along);
  jg_vec outward = near->beyond ? offset : vec_right(near->edge);
  c->sign = vec_dot(outward, near->normal) < 0 ? -1 : 1;
  if (contact->exit || (encounter->owner->fixed && !near->beyond) ||
      has_moving_solid(contacts, c->pair))
    c->sign = 0;
  c->beyond = (int8_t)near->beyond;
  c->exit = contact->exit;
  c->stale = false;
  c->gap = (float)(gap - vec_dot(offset, near->normal));
  c->offset = c->edge = (jg_row){{0}};
  jg_sums moved = sums_of(contacts, c);
  store_pair(c->offset.part + JG_FROM_X, vec_sub(offset, load_pair(moved.offset.part + JG_FROM_X)));
  store_pair(c->edge.part + JG_FROM_X,
             vec_sub(encounter->edge.from, load_pair(moved.edge.part + JG_FROM_X)));
}

// ---- Constraints ----

static int most_terms(const jg_collider *it, bool of_edge) {
  int each = it->type == JG_SOFT_RING ? 4 : is_scenery(it) ? 0 : 1;
  return of_edge || it->loose || is_solid(it) ? 2 * each : each;
}

// What depends only on the two colliders is set here, once a tick. Returns whether there was room.
static bool add_constraint(jg_contact_step *step, jg_contact *contact, const jg_collider *it,
                           const jg_collider *owner) {
  jg_contacts *contacts = step->contacts;
  bool yields = !it->fixed && !owner->fixed;
  int terms = most_terms(it, false) + most_terms(owner, true);
  if (step->yielding_count + step->scenery_count >= contacts->constraint_room.all ||
      (yields && step->yielding_count >= contacts->constraint_room.yielding) ||
      step->term_count + terms >
          (yields ? contacts->term_room.yielding : contacts->term_room.all)) {
    contacts->crowded = true;
    return false;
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
      .mu = pair_friction(it, owner),
      .slop = (float)(yields ? lesser(GIVE * size, MOST_GIVE * radius)
                             : radius * (has_radius ? JG_SLOP : 0.5)),
      .share = yields ? JG_PUSH_OUT_SHARE : 1,
      .most_push_out =
          (float)(JG_PUSH_OUT_RATE * h * greater(size > 0 ? size : POINT_SIZE * radius, fall))};
  // A solid's corners all push the one thing, so those that lie close share the rate.
  if (is_solid(it))
    c->most_push_out *= (float)lesser(vertices_of(contacts, it)[contact->point].length / size, 1);
  step->term_count += terms;
  return true;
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
  if (!contact->constraint && !add_constraint(step, contact, it, owner)) {
    jg_release_contact(step, contact);
    return NULL;
  }
  jg_constraint *c = &contacts->constraints[contact->constraint - 1];
  jg_vec impulses = {c->impulse, c->friction};
  // Against an edge of scenery the terms stay as they are, so the impulses may too.
  if (!is_scenery(owner) || !c->term_count) jg_give_impulses(contacts, c, vec(0, 0));
  add_sides(&(builder){step, c, contacts->terms + c->first_term, owner}, contact, it, near);
  JG_ASSERT(c->term_count + c->rotor_count <= most_terms(it, false) + most_terms(owner, true));
  if (!find_masses(contacts, c)) {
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
