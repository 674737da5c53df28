// The bounces of jellies, ropes and cloth. Contacts only stop them; at the end of the tick, a pair
// with a restitution e is then given what it lacks of parting at e times the speed at which it met.
//
// A thread or a point of a cloth bounces at once, by itself. A jelly is left to squash and spring
// back, and gets the rest as a whole when it has done so.
#include "collision/nearest.h"
#include "collision/surfaces.h"
#include "step/events.h"

static const double ALIKE = 0.7; // a cosine: contacts of a jelly that face one way bounce as one

// In shares of the speed at which it came. A jelly has sprung back once it closes more slowly than
// the first, and gains less than the second in a tick.
static const double STOPPED = 0.1, SPENT = 0.02;

// One of the two, at the place of contact. It is some nodes, or else it moves as a rigid body.
typedef struct side {
  const jg_collider *collider;
  int nodes[2], node_count;
  double weights[2];
  jg_vec centre;
  double inverse_mass, inverse_inertia;
  jg_vec before, after; // its velocity there, as the tick began and now
  double spin;          // as the tick began
  jg_vec way;           // that it has gone in the tick
  double gravity_scale;
} side;

typedef struct meeting {
  const jg_simulation *simulation;
  const jg_contact_step *step;
  int pair;
  jg_contact *contact;  // that stands for it
  jg_vec point, normal; // towards the first side
  side sides[2];
  double closing, parting; // as the tick began, and now
  double yield;            // the inverse of the mass that they have along the normal
  double fallen;           // what gravity alone would have added to closing²
} meeting;

static jg_vec swung(jg_vec velocity, double spin, jg_vec arm) {
  return vec_move(velocity, vec_right(arm), -spin);
}

// ---- Sides ----

static void add_node(const meeting *m, side *it, int node, double weight) {
  const jg_particles *p = m->step->particles;
  it->nodes[it->node_count] = node;
  it->weights[it->node_count++] = weight;
  it->inverse_mass += weight * weight * p->inverse_mass[node];
  const jg_particles *began = is_pinned(p, node) ? p : &m->simulation->particles;
  it->before = vec_move(it->before, velocity_of(began, node), weight);
  it->after = vec_move(it->after, velocity_of(p, node), weight);
  it->way = vec_move(it->way, field_get(p->shift, node), weight);
  it->gravity_scale += is_pinned(p, node) ? 0 : weight * p->gravity_scale[node];
}

static void measure_jelly(const meeting *m, side *it) {
  const jg_particles *p = m->step->particles;
  int first = it->collider->first, end = first + it->collider->count;
  jg_mesh_measures was =
      jg_measure_motion(&m->simulation->particles, mesh_of_collider(m->simulation, it->collider));
  for (int i = first; i < end; i++) {
    it->way = vec_move(it->way, field_get(p->shift, i), p->mass[i] / was.mass);
    it->after = vec_move(it->after, velocity_of(p, i), p->mass[i] / was.mass);
    it->gravity_scale += is_pinned(p, i) ? 0 : p->gravity_scale[i] * p->mass[i] / was.mass;
  }
  it->centre = vec_add(was.centre, it->way);
  double inertia = 0, moment = 0;
  for (int i = first; i < end; i++) {
    jg_vec arm = vec_sub(current_position(p, i), it->centre);
    inertia += p->mass[i] * vec_dot(arm, arm);
    moment += p->mass[i] * vec_cross(arm, velocity_of(p, i));
  }
  if (!(inertia > 0 && was.inertia > 0)) inertia = was.inertia = INFINITY;
  it->inverse_mass = 1 / was.mass;
  it->inverse_inertia = 1 / inertia;
  jg_vec arm = vec_sub(m->point, it->centre);
  it->spin = was.angular_momentum / was.inertia;
  it->before = swung(was.velocity, it->spin, arm);
  it->after = swung(it->after, moment / inertia, arm);
}

static jg_mover *mover_of(const meeting *m, const side *it) {
  return &m->simulation->solid_contacts.movers[it->collider->first];
}

static void measure_solid(const meeting *m, side *it) {
  const jg_solid *solid = solid_of_collider(m->simulation, it->collider);
  const jg_mover *mover = mover_of(m, it);
  it->way = load_pair(mover->shift);
  it->centre = vec_add(solid->centre, it->way);
  it->inverse_mass = solid->inverse_mass;
  it->inverse_inertia = solid->inverse_inertia;
  jg_vec arm = vec_sub(m->point, it->centre);
  it->spin = solid->spin;
  it->before = swung(solid->velocity, it->spin, arm);
  it->after = vec_scale(swung(load_pair(mover->last), mover->last[2], arm), 1.0 / m->step->h);
  it->gravity_scale = solid->def.pinned ? 0 : given_scale(solid->def.gravity_scale);
}

static side side_at(const meeting *m, int end, double along) {
  const jg_contact_step *step = m->step;
  const jg_collider *collider = collider_at(step->contacts, m->pair, end);
  side it = {collider};
  if (collider->fixed && !is_scenery(collider)) return it;
  if (collider->type == JG_SOFT_RING || is_solid(collider)) {
    (is_solid(collider) ? measure_solid : measure_jelly)(m, &it);
    return it;
  }
  bool has_point = end == m->contact->end;
  for (int k = 0, point = has_point ? m->contact->point : m->contact->edge; k < 2 - has_point;
       k++) {
    double weight = has_point ? 1 : k ? along : 1 - along;
    if (point >= collider->vertex_count) {
      add_node(m, &it, collider->first + point - collider->vertex_count, weight);
      break;
    }
    const jg_vertex *vertex = &vertices_of(step->contacts, collider)[point];
    if (!is_scenery(collider)) add_node(m, &it, vertex->nodes[0], weight);
    if (is_scenery(collider)) {
      it.before = it.after = vec_move(it.after, vertex->step, weight / step->h);
      it.way = vec_scale(it.after, step->options->dt);
    }
    point = vertex->after;
  }
  return it;
}

static jg_vec point_of(const jg_contact_step *step, const jg_contact *contact) {
  return jg_motion_of(step, collider_at(step->contacts, contact->pair, contact->end),
                      contact->point)
      .from;
}

static void measure(meeting *m) {
  const jg_contact_step *step = m->step;
  jg_encounter encounter =
      jg_encounter_of(step, (jg_motion){point_of(step, m->contact)},
                      collider_at(step->contacts, m->pair, !m->contact->end), m->contact->edge);
  double along = jg_nearest_at(&encounter, 0, 0).along, sunk = 0, pull = 0;
  m->yield = m->closing = m->parting = 0;
  for (int end = 0; end < 2; end++) {
    side it = m->sides[end] = side_at(m, end, along);
    jg_vec normal = vec_scale(m->normal, end ? -1 : 1);
    double lever = vec_cross(vec_sub(m->point, it.centre), normal);
    m->yield += it.inverse_mass + it.inverse_inertia * lever * lever;
    m->closing -= vec_dot(it.before, normal);
    m->parting += vec_dot(it.after, normal);
    sunk -= vec_dot(it.way, normal);
    pull += step->options->gravity * it.gravity_scale * normal.y;
  }
  m->fallen = 2 * pull * sunk;
}

// ---- Parting ----

static void give_impulse(const meeting *m, const side *it, jg_vec impulse) {
  const jg_particles *p = m->step->particles;
  const jg_collider *collider = it->collider;
  jg_vec gained = vec_scale(impulse, it->inverse_mass);
  double spun = vec_cross(vec_sub(m->point, it->centre), impulse) * it->inverse_inertia;
  for (int k = 0; k < it->node_count; k++)
    field_move(p->velocity, it->nodes[k], impulse, it->weights[k] * p->inverse_mass[it->nodes[k]]);
  for (int k = 0; collider->type == JG_SOFT_RING && k < collider->count; k++) {
    int i = collider->first + k;
    field_move(p->velocity, i, swung(gained, spun, vec_sub(current_position(p, i), it->centre)), 1);
  }
  if (!is_solid(collider) || collider->fixed) return;
  const double more[] = {gained.x, gained.y, spun};
  for (int k = 0; k < 3; k++) mover_of(m, it)->last[k] += (float)(more[k] * m->step->h);
}

// A rebound that gravity would undo within a tick is left out, so that things come to rest.
static double least_rebound(const meeting *m) {
  double scale = greater(fabs(m->sides[0].gravity_scale), fabs(m->sides[1].gravity_scale));
  return fabs(m->step->options->gravity) * scale * m->step->options->dt;
}

static void part_at(const meeting *m, double speed) {
  if (!(speed > greater(m->parting, least_rebound(m)) && m->yield > 0)) return;
  jg_vec impulse = vec_scale(m->normal, (speed - m->parting) / m->yield);
  give_impulse(m, &m->sides[0], impulse);
  give_impulse(m, &m->sides[1], vec_scale(impulse, -1));
  jg_vec force = vec_scale(impulse, 1 / m->step->options->dt);
  float *load = m->contact->load, *on_second = m->step->contacts->pairs[m->pair].edges.force;
  store_pair(load, vec_move(load_pair(load), force, m->contact->end ? -1 : 1));
  store_pair(on_second, vec_sub(load_pair(on_second), force));
}

// ---- Pairs ----

static bool presses(const jg_contact *contact) { return contact->pressed && !contact->exit; }

// It bore no load as the tick began.
static bool is_new(const jg_contact *contact) { return presses(contact) && contact->mean[0] == 0; }

static double load_along(const jg_contact *contact) {
  return vec_dot(load_pair(contact->load), load_pair(contact->normal));
}

static double speed_after(double closing, double fallen) {
  return closing > 0 ? sqrt(greater(closing * closing + fallen, 0)) : 0;
}

static void bounce_threads(meeting blank, double e) {
  EACH_CONTACT (contact, blank.step->contacts, blank.pair) {
    if (!is_new(contact)) continue;
    meeting m = blank;
    m.contact = contact;
    m.point = point_of(m.step, contact);
    m.normal = normal_at_first(contact);
    measure(&m);
    // What its springs took from it on the way, they give back themselves.
    double stopped = load_along(contact) * m.step->options->dt * m.yield - m.parting;
    if (m.closing > 0) part_at(&m, e * lesser(speed_after(m.closing, m.fallen), stopped));
  }
}

// Some contacts, taken as one.
typedef struct gathering {
  double force;
  bool is_old;  // one bore a load before this tick
  bool pushing; // one does now
} gathering;

// Those that face that way, each by its load.
static gathering gather(meeting *m, jg_vec facing) {
  gathering all = {0};
  EACH_CONTACT (contact, m->step->contacts, m->pair) {
    double load = load_along(contact);
    if (!presses(contact) || !(load > 0) || vec_dot(normal_at_first(contact), facing) < ALIKE)
      continue;
    m->contact = contact;
    m->point = vec_move(m->point, point_of(m->step, contact), load);
    m->normal = vec_move(m->normal, normal_at_first(contact), load);
    all.force += load;
    all.is_old |= !is_new(contact);
    all.pushing |= contact->active && contact->force[0] > 0;
  }
  if (!m->contact) return all;
  m->point = vec_scale(m->point, 1 / all.force);
  m->normal = vec_unit(m->normal);
  measure(m);
  return all;
}

// How far the place of contact is off the jelly's centre.
static double lever_of(const meeting *m) {
  const side *jelly = &m->sides[m->sides[0].collider->type != JG_SOFT_RING];
  return vec_cross(vec_sub(m->point, jelly->centre), m->normal);
}

// The pair's landing. A new one is looked for by way of the new contact that bore most.
static jg_landing *find_landing(meeting m) {
  jg_hits *hits = m.step->hits;
  uint16_t *link = &m.step->contacts->pairs[m.pair].edges.landing;
  if (*link && hits->landings[*link - 1].pair == m.pair) return &hits->landings[*link - 1];
  jg_vec facing = {0, 0};
  double most = 0;
  EACH_CONTACT (contact, m.step->contacts, m.pair) {
    if (!is_new(contact) || load_along(contact) <= most) continue;
    most = load_along(contact);
    facing = normal_at_first(contact);
  }
  if (!hits->landing_room || most == 0 || gather(&m, facing).is_old || !m.contact ||
      !(m.closing > least_rebound(&m)))
    return NULL;
  hits->last_landing = hits->last_landing % hits->landing_room + 1;
  *link = (uint16_t)hits->last_landing;
  double turning = m.sides[1].spin - m.sides[0].spin;
  jg_landing *landing = &hits->landings[*link - 1];
  *landing = (jg_landing){m.pair,
                          {(float)m.normal.x, (float)m.normal.y},
                          (float)(m.closing - turning * lever_of(&m)),
                          (float)turning};
  return landing;
}

// It may land on one corner and leave by another, so it bounces on the line of their mean force.
static void bounce_jelly(meeting m, double e) {
  jg_landing *landing = find_landing(m);
  if (!landing) return;
  gathering now = gather(&m, load_pair(landing->normal));
  if (m.contact) {
    jg_vec sum =
        vec_move(vec_scale(m.normal, now.force), load_pair(landing->normal), landing->force);
    store_pair(landing->normal, vec_unit(sum));
    landing->force += (float)now.force;
    landing->moment += (float)(now.force * lever_of(&m));
  }
  m.normal = load_pair(landing->normal);
  // It may have left just as the last tick ended.
  EACH_CONTACT (contact, m.step->contacts, m.pair) {
    if (m.contact || vec_dot(normal_at_first(contact), m.normal) < ALIKE) continue;
    m.contact = contact;
    m.point = point_of(m.step, contact);
    measure(&m);
  }
  double speed = 0;
  if (m.contact && landing->force > 0) {
    double lever = landing->moment / landing->force;
    m.point = vec_move(m.point, vec_right(m.normal), lever - lever_of(&m));
    measure(&m);
    landing->fallen += (float)m.fallen;
    speed = speed_after(landing->closing + landing->turning * lever, landing->fallen);
  }
  bool stopped = m.parting >= -STOPPED * speed;
  if (now.pushing && speed > 0 && !(stopped && m.parting + m.closing < SPENT * speed)) return;
  m.step->contacts->pairs[m.pair].edges.landing = 0;
  if (stopped) part_at(&m, e * speed);
}

void jg_rebound(const jg_simulation *simulation, const jg_contact_step *step) {
  const jg_contacts *contacts = step->contacts;
  for (int pair = step->set.first_pair; pair; pair = contacts->pairs[pair].next) {
    const jg_collider *a = collider_at(contacts, pair, 0), *b = collider_at(contacts, pair, 1);
    double e = pair_restitution(a, b);
    if (e == 0 || a == b || (!is_soft(a) && !is_soft(b))) continue;
    bool of_threads = (is_soft(a) && !is_closed(a)) || (is_soft(b) && !is_closed(b));
    (of_threads ? bounce_threads : bounce_jelly)((meeting){simulation, step, pair}, e);
  }
}
