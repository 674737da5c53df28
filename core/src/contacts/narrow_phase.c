#include "contacts/narrow_phase.h"

#include "collision/one_way.h"
#include "contacts/constraints.h"
#include "contacts/law.h"
#include "contacts/listing.h"
#include "contacts/sweep.h"

// A list reaches this far, in sizes, and by up to the second further for the way ahead.
static const double RESTING_REACH = 0.3, MOVING_REACH = 1;

// A constraint holds for this share of the edge's length, or of the distance from its end.
static const double TRUSTED = 0.02;

// A chain may pull a node further than it would have flown, so a rope's contacts are active while
// they are still this share of a link apart.
static const double FORESIGHT = 0.25;

// A point that has changed sides of a thread, but is further off than this share of the distance to
// keep, did not slip through it: the edge turned round.
static const double SLIPPED = 0.9;

static const double OUTWARD = 0.3; // a cosine; at a square corner it is 0.7
static const double SHARP = -0.7;  // the cosine of the turn at a tip

enum { MOST_HOPS = 4 }; // from edge to edge, in a substep

static double foresight_of(const jg_collider *a, const jg_collider *b) {
  return is_rope(a) == is_rope(b) ? 0 : FORESIGHT * (is_rope(a) ? a : b)->size;
}

// An edge that would push a point of an outline outward has got behind it, and would hold it like a
// fish hook. Scenery may, since a jelly can lie on it inside out.
static bool is_hooked(const jg_contact_step *step, const jg_collider *it, int point,
                      const jg_collider *owner, jg_vec normal) {
  if (!is_closed(it) || point >= it->vertex_count || is_scenery(owner)) return false;
  const jg_vertex *vertex = &vertices_of(step->contacts, it)[point];
  jg_vec at = jg_motion_of(step, it, point).from;
  jg_vec in = vec_unit(vec_sub(at, jg_motion_of(step, it, vertex->before).from));
  jg_vec out = vec_unit(vec_sub(jg_motion_of(step, it, vertex->after).from, at));
  // A sharp tip may be a little inside out, but it still points away from its edges.
  jg_vec outward = vec_dot(in, out) < SHARP ? vec_sub(in, out) : vec_right(vec_add(in, out));
  return vec_dot(normal, outward) > OUTWARD * vec_length(outward);
}

static jg_contact *next_of_point(const jg_contacts *contacts, const jg_contact *contact) {
  return &contacts->list[contacts->pairs[contact->pair].edges.first + contact->next];
}

// ---- Contacts that are active ----

// A point that slides on to the next edge takes its impulse along, so its contact trades edges with
// that one's. Returns false if it is not wanted there.
static bool hop(const jg_contact_step *step, jg_contact *contact, int edge) {
  jg_contacts *contacts = step->contacts;
  jg_manifold *manifold = &contacts->pairs[contact->pair].edges;
  const jg_collider *it = collider_at(contacts, contact->pair, 0);
  if (it == collider_at(contacts, contact->pair, 1) &&
      !jg_may_meet_itself(contacts, it, contact->point, edge))
    return false;
  jg_contact *other = next_of_point(contacts, contact);
  while (other != contact && other->edge != edge) other = next_of_point(contacts, other);
  if (other == contact) {
    manifold->listed_until = -1;
  } else if (other->active) {
    return false;
  } else {
    other->edge = contact->edge;
    other->side = 0;
    other->due = manifold->examine_at = -1;
  }
  contact->edge = edge;
  return true;
}

// Whether the corner is, between an edge and the next one in that direction.
static bool is_concave(const jg_encounter *encounter, int direction, int next) {
  jg_vec other =
      jg_encounter_of(encounter->step, encounter->point, encounter->owner, next).edge.from;
  return direction * vec_cross(encounter->edge.from, other) < 0;
}

// Follows the point to the edge that answers for it. It stays on the side on which it began. A
// thread may fold back on itself, so there only the last normal tells which that is.
static bool follow(const jg_contact_step *step, jg_contact *contact, jg_motion point,
                   jg_encounter *encounter, jg_nearest *near) {
  bool closed = is_closed(encounter->owner);
  int side = 0;
  for (int hops = 0;; hops++) {
    *near = jg_nearest_at(encounter, 0, closed);
    int edge = near->beyond ? jg_answering_edge(encounter, near, &side) : contact->edge;
    if (edge == contact->edge) break;
    if (hops < MOST_HOPS && hop(step, contact, edge)) {
      *encounter = jg_encounter_of(step, point, encounter->owner, edge);
      continue;
    }
    if (!closed || !is_concave(encounter, near->beyond, edge)) return false;
    side = -1;
    break;
  }
  if (closed && near->beyond && side < 0) { // in a notch, each edge holds as if it went on
    near->beyond = 0;
    near->distance = near->height;
    near->normal = vec_unit(vec_right(near->edge));
  } else if (!closed && vec_dot(near->normal, load_pair(contact->normal)) < 0) {
    near->distance = -near->distance;
    near->normal = vec_scale(near->normal, -1);
  }
  return true;
}

// Each tick makes its constraints anew, but only one that is due can have been hooked.
static void refresh(jg_contact_step *step, jg_contact *contact) {
  const jg_contacts *contacts = step->contacts;
  jg_manifold *manifold = &contacts->pairs[contact->pair].edges;
  const jg_collider *it = collider_at(contacts, contact->pair, contact->end);
  const jg_collider *owner = collider_at(contacts, contact->pair, !contact->end);
  jg_motion point = jg_motion_of(step, it, contact->point);
  jg_encounter encounter = jg_encounter_of(step, point, owner, contact->edge);
  jg_nearest near;
  bool holds = true, is_due = contact->due < manifold->odometer;
  bool pushes = (contact->constraint ? contacts->constraints[contact->constraint - 1].impulse
                                     : contact->force[0]) > 0;
  if (contact->exit) {
    near = jg_nearest_at(&encounter, 0, 0);
    near.normal = vec(contact->normal[0], contact->normal[1]);
    near.distance = vec_dot(vec_move(encounter.point.from, near.edge, -near.along), near.normal) -
                    contact->depth;
  } else if (contact->curl) {
    near = jg_nearest_at(&encounter, 0, contact->side);
    holds = !near.beyond && (pushes || near.distance <= jg_distance_to_keep(it, owner));
  } else {
    holds = follow(step, contact, point, &encounter, &near);
    holds =
        holds &&
        (pushes || near.distance <= jg_distance_to_keep(it, owner) + foresight_of(it, owner)) &&
        (!is_due || contact->confirmed || !is_hooked(step, it, contact->point, owner, near.normal));
    if (holds && near.distance < 0 && !contact->sunk && owner->type != JG_WALLS)
      manifold->tangled = true;
  }
  if (!holds) jg_release_contact(step, contact);
  if (!holds || !jg_linearise(step, contact, &encounter, &near)) {
    manifold->examine_at = -1;
    return;
  }
  double span = near.beyond ? fabs(near.distance)
                            : lesser(vec_length(near.edge), 5 * greater(it->size, owner->size));
  float due = owner->type == JG_WALLS ? INFINITY : manifold->odometer + (float)(TRUSTED * span);
  if (is_due || due < contact->due) contact->due = due;
}

static bool is_moving_scenery(const jg_contact_step *step, const jg_collider *it) {
  return it->type == JG_RIGID_RING && is_moving(&step->obstacles->list[it->first]);
}

static void refresh_pair(jg_contact_step *step, int pair, bool all) {
  jg_manifold *manifold = &step->contacts->pairs[pair].edges;
  manifold->refresh_at = INFINITY;
  EACH_CONTACT (contact, step->contacts, pair) {
    if (!contact->active) continue;
    bool is_stale =
        !contact->constraint || step->contacts->constraints[contact->constraint - 1].stale;
    if (all || is_stale || contact->due < manifold->odometer) refresh(step, contact);
    if (contact->active && contact->due < manifold->refresh_at) manifold->refresh_at = contact->due;
  }
}

void jg_refresh_contacts(jg_contact_step *step) {
  const jg_contacts *contacts = step->contacts;
  bool has_moved = step->refreshed != step->began;
  if (has_moved) jg_turn_constraints(step);
  for (int pair = step->set.first_pair; pair; pair = contacts->pairs[pair].next) {
    const jg_manifold *manifold = &contacts->pairs[pair].edges;
    jg_collider *other = collider_at(contacts, pair, 1);
    bool moves = has_moved && is_moving_scenery(step, other);
    if (moves || (is_scenery(other) && !other->located)) jg_locate(step, other);
    moves |= has_moved && step->pass_solids && has_moving_solid(contacts, pair);
    if (manifold->count > 0 && (moves || manifold->refresh_at < manifold->odometer))
      refresh_pair(step, pair, moves);
  }
  step->refreshed = step->began;
}

// ---- Contacts that are not ----

// A point that is being drawn back through a thin part must not be stopped by its far side.
static bool is_drawn_back(const jg_contacts *contacts, const jg_contact *contact, jg_vec normal) {
  for (const jg_contact *it = contact; (it = next_of_point(contacts, it)) != contact;) {
    if (it->sunk && vec_dot(vec(it->normal[0], it->normal[1]), normal) < -0.5) return true;
  }
  return false;
}

// Whether a point will touch an edge in this substep, or a rope is about to. Leaves where in
// `near`.
static bool will_touch(const jg_encounter *encounter, double radius, double foresight,
                       jg_nearest *near, int *side) {
  jg_nearest now = *near;
  if (jg_find_touch(encounter, radius, near, side)) return true;
  *near = now;
  return now.distance - greater(closing_speed(encounter, &now), 0) < radius + foresight &&
         foresight > 0 && jg_find_touch(encounter, INFINITY, near, side);
}

// `start` is the odometer as this substep began.
static void examine(jg_contact_step *step, jg_contact *contact, float start) {
  const jg_contacts *contacts = step->contacts;
  const jg_collider *it = collider_at(contacts, contact->pair, contact->end);
  const jg_collider *owner = collider_at(contacts, contact->pair, !contact->end);
  jg_manifold *manifold = &contacts->pairs[contact->pair].edges;
  jg_encounter encounter =
      jg_encounter_of(step, jg_motion_of(step, it, contact->point), owner, contact->edge);
  jg_nearest near = jg_nearest_at(&encounter, 0, 0);
  double radius = jg_distance_to_keep(it, owner), foresight = foresight_of(it, owner);
  int was = (int)contact->side, side = owner->type == JG_WALLS ? 1
                                       : near.beyond           ? 0
                                       : near.height < 0       ? -1
                                                               : 1;
  bool is_behind = is_closed(owner) && side < 0;
  contact->side = (int8_t)side;
  contact->due = start + (float)greater(near.distance - (is_behind ? 0 : radius + foresight),
                                        JG_SLOP * radius);

  // It may have slipped through since it was last looked at. Then the pair is tested for crossings.
  bool has_crossed = was * side < 0 && (was > 0 || !is_closed(owner)) && owner->type != JG_WALLS;
  manifold->tangled |= has_crossed || (is_behind && was == 0);
  // What is behind a one-way face may be lying on it, which only its depth tells.
  if (is_behind && (it->one_way || owner->one_way)) {
    has_crossed = true;
    was = 1;
  }
  if (has_crossed && (is_closed(owner) || near.distance < SLIPPED * radius)) {
    near = jg_nearest_at(&encounter, 0, side = was);
  } else if (is_behind || !will_touch(&encounter, radius, foresight, &near, &side) ||
             is_drawn_back(contacts, contact, near.normal)) {
    return;
  }
  if (is_hooked(step, it, contact->point, owner, near.normal) ||
      jg_lets_through(step, contact->pair, contact->end, &near))
    return;
  contact->confirmed = false;
  jg_constraint *constraint = jg_linearise(step, contact, &encounter, &near);
  contact->due =
      constraint ? (manifold->refresh_at = -1) : start + (float)(TRUSTED * pair_size(it, owner));
  if (constraint) jg_solve_constraint(step, constraint);
}

// No two points of a pair move against each other by more than this in the substep.
static float motion_of_pair(const jg_contact_step *step, const jg_collider *a,
                            const jg_collider *b) {
  float x = a->step_x - b->step_x, y = a->step_y - b->step_y;
  if (!a->loose || b->type != JG_RIGID_RING || b->spread == 0)
    return sqrtf(x * x + y * y) + a->spread + b->spread;
  // A particle that goes round with an obstacle gets no nearer to any of it.
  jg_encounter it = jg_encounter_of(step, jg_motion_of(step, a, 0), b, 0);
  jg_vec span = it.edge.from, turn = {vec_dot(span, it.edge.step), vec_cross(span, it.edge.step)};
  jg_vec carried = vec_scale(vec_rotate(it.point.from, turn), 1 / vec_dot(span, span));
  return (float)vec_length(vec_sub(it.point.step, carried)) + a->spread;
}

static void list_again(jg_contact_step *step, int pair, float motion) {
  const jg_collider *a = collider_at(step->contacts, pair, 0),
                    *b = collider_at(step->contacts, pair, 1);
  double size = pair_size(a, b), ahead = (double)motion * step->substeps;
  step->foresight = foresight_of(a, b);
  jg_list_pair(step, pair,
               RESTING_REACH * size + (size > 0 ? lesser(ahead, MOVING_REACH * size) : ahead) +
                   1.01 * motion);
  // The rest wait, since a chain may be counting on their impulses as they are.
  EACH_CONTACT (contact, step->contacts, pair) {
    bool is_new = !contact->constraint ||
                  step->contacts->constraints[contact->constraint - 1].term_count == 0;
    if (contact->active && (is_new || contact->exit)) refresh(step, contact);
  }
}

// What a point is over goes first. Until that has stopped it, one that lands beside a seam in the
// floor seems to be heading for the next tile's corner.
void jg_discover_contacts(jg_contact_step *step, int64_t since) {
  const jg_contacts *contacts = step->contacts;
  for (int round = 0, any_left = 1; round < 2 && any_left; round++) {
    any_left = 0;
    for (int pair = step->set.first_pair; pair; pair = contacts->pairs[pair].next) {
      jg_manifold *manifold = &contacts->pairs[pair].edges;
      const jg_collider *a = collider_at(contacts, pair, 0), *b = collider_at(contacts, pair, 1);
      if (round == 1 && !(manifold->examine_at < manifold->odometer)) continue;
      if (round == 0 && since != step->began && a->jolted < since && b->jolted < since) continue;
      float motion = motion_of_pair(step, a, b);
      if (round == 0) {
        if (!(manifold->odometer + motion <= manifold->listed_until))
          list_again(step, pair, motion);
        manifold->odometer += motion;
        if (!(manifold->examine_at < manifold->odometer)) continue;
      }
      manifold->examine_at = INFINITY;
      EACH_CONTACT (contact, contacts, pair) {
        if (contact->active) continue;
        bool is_due =
            contact->due < manifold->odometer && contact->examined != (uint32_t)contacts->clock;
        if (is_due && (round == 1 || contact->side != 0)) {
          contact->examined = (uint32_t)contacts->clock;
          examine(step, contact, manifold->odometer - motion);
        } else {
          any_left |= is_due;
        }
        if (!contact->active && contact->due < manifold->examine_at)
          manifold->examine_at = contact->due;
      }
    }
  }
}
