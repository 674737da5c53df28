// Finds the pairs that begin to touch. A pair does when it first presses, and has parted only once
// it no longer presses and there is a gap. So a load that comes and goes is no hit.
#include "collision/nearest.h"
#include "contacts/discs.h"
#include "solids/patches.h"
#include "step/events.h"

// That gap is this share of the smaller's size, or as far as a thing falls in a tick or so.
static const double PARTED = 0.01;

enum { WALL_COUNT = 4 };

static double gap_to_part(const jg_contact_step *step, double size) {
  return greater(PARTED * size,
                 fabs(step->options->gravity) * step->options->dt * step->options->dt / 2);
}

// The walls are one collider, but each is hit by itself.
static int face_of(const jg_contacts *contacts, int pair, jg_vec normal) {
  if (contacts->pairs[pair].colliders[1] != 0) return 0;
  return fabs(normal.x) > fabs(normal.y) ? normal.x > 0 : 2 + (normal.y > 0);
}

// ---- The list ----

static jg_party party_of(const jg_collider *it) {
  jg_thing_kind kind = it->type == JG_WALLS ? JG_THING_WALL
                       : is_scenery(it)     ? JG_THING_OBSTACLE
                       : it->loose          ? JG_THING_PARTICLE
                                            : JG_THING_BODY;
  return (jg_party){kind, {it->first, it->count, it->generation}};
}

static bool has_touched(const jg_contacts *contacts, int pair, jg_vec normal) {
  return contacts->pairs[pair].touched >> face_of(contacts, pair, normal) & 1;
}

// Gives NULL if there is no room.
static jg_noted_hit *add_hit(const jg_contact_step *step, int pair, jg_vec point, jg_vec normal) {
  jg_hits *hits = step->hits;
  step->contacts->pairs[pair].touched |= 1 << face_of(step->contacts, pair, normal);
  if (hits->count + hits->pending >= hits->room) return NULL;
  jg_noted_hit *hit = &hits->list[hits->count + hits->pending++];
  *hit = (jg_noted_hit){pair,
                        {party_of(collider_at(step->contacts, pair, 0)),
                         party_of(collider_at(step->contacts, pair, 1))}};
  store_pair(hit->point, point);
  store_pair(hit->normal, normal);
  return hit;
}

// A contact starts to press in the substep before they touch, and stops them in the next. If that
// is in the next tick, the hit waits for it. `last` is the impulse of the last substep. Returns
// whether the hit was added.
static bool add_blow(const jg_contact_step *step, int pair, jg_vec point, jg_vec normal,
                     double impulse, double last) {
  jg_collider_pair *it = &step->contacts->pairs[pair];
  bool was_meeting = it->touched & JG_MEETING;
  if (!was_meeting && impulse <= 1.001 * last) {
    it->touched |= JG_MEETING;
    it->early = (float)impulse;
    return false;
  }
  jg_noted_hit *hit = add_hit(step, pair, point, normal);
  if (hit) hit->impulse = (float)(impulse + (was_meeting ? it->early : 0));
  it->touched &= JG_EVERY_SIDE;
  return true;
}

// They will be far apart by the end of the tick, so the place is noted at once.
static void note_bounce(const jg_contact_step *step, int pair, jg_vec centre, jg_vec normal) {
  if (has_touched(step->contacts, pair, normal)) return;
  add_hit(step, pair, vec_move(centre, normal, -collider_at(step->contacts, pair, 0)->radius),
          normal);
}

static double impulse_in_lane(const jg_contact_step *step, const jg_disc_batch *pairs, int lane) {
  return (double)pairs->given[lane] * pairs->mass[lane] / step->h;
}

// Gives the bounces their impulses, or takes them back.
static void end_bounces(const jg_contact_step *step, bool kept) {
  jg_contacts *contacts = step->contacts;
  jg_hits *hits = step->hits;
  for (int k = hits->count; k < hits->count + hits->pending; k++) {
    jg_noted_hit *hit = &hits->list[k];
    jg_collider_pair *pair = &contacts->pairs[hit->pair];
    jg_vec normal = load_pair(hit->normal);
    int slot = pair->discs.lane - 1;
    if (!kept) pair->touched &= (uint8_t) ~(1 << face_of(contacts, hit->pair, normal));
    hit->impulse =
        (float)(pair->kind == JG_OF_DISCS
                    ? impulse_in_lane(step, &contacts->batches[slot / JG_BATCH], slot % JG_BATCH)
                    : greater(-vec_dot(load_pair(pair->edges.force), normal), 0) *
                          step->options->dt);
  }
  if (!kept) hits->pending = 0;
}

// ---- Two discs ----

// Where their ways from the start of the tick first met; or, if they were knocked off those, now.
static void add_discs(const jg_simulation *simulation, const jg_contact_step *step,
                      const jg_disc_batch *pairs, int lane) {
  const jg_particles *began = &simulation->particles;
  int a = pairs->a[lane], b = pairs->b[lane];
  jg_vec from = vec_sub(position_of(began, a), position_of(began, b)),
         velocity = vec_sub(velocity_of(began, a), velocity_of(began, b));
  double wait = wait_to_touch(from, velocity, pairs->radius[lane]);
  jg_vec centre = current_position(step->particles, a),
         normal = vec_sub(centre, current_position(step->particles, b));
  if (wait <= step->options->dt) {
    centre = vec_move(position_of(began, a), velocity_of(began, a), wait);
    normal = vec_move(from, velocity, wait);
  }
  normal = vec_length(normal) > 0 ? vec_unit(normal) : vec(0, 1);
  double last = vec_length(vec(pairs->impulse_x[lane], pairs->impulse_y[lane]));
  add_blow(step, pairs->pair[lane], vec_move(centre, normal, -began->radius[a]), normal,
           impulse_in_lane(step, pairs, lane), last * pairs->mass[lane] / step->h);
}

// Lanes are passed over four at a time, unless one has met, or was apart as the tick began.
static void follow_discs(const jg_simulation *simulation, const jg_contact_step *step) {
  jg_contacts *contacts = step->contacts;
  float least = (float)gap_to_part(step, 0);
  EACH_DISC_BATCH (pairs, step) {
    EACH_LANE (lane) {
      wide touched = load(pairs->touched + lane);
      wide_mask meets = ((load(pairs->given + lane) > 0) & (touched == 0)) | (touched > 1);
      wide_mask idles = (load(pairs->impulse_x + lane) == 0) &
                        (load(pairs->impulse_y + lane) == 0) & (meets | (touched > 0));
      wide radius = load(pairs->radius + lane);
      wide apart = radius + wide_max((float)PARTED * radius, wide_of(least));
      wide_vec span = {load(pairs->span_x + lane), load(pairs->span_y + lane)};
      if (!wide_any(meets | (idles & (wide_squared(span) > apart * apart)))) continue;
      jg_approach b = approach_of(contacts->rows, pairs, lane);
      wide_mask parts = idles & (wide_squared(wide_add(b.from, b.step)) > apart * apart) &
                        (meets | (wide_squared(span) > apart * apart));
      for (int k = lane; wide_any(meets | parts) && k < lane + JG_LANES; k++) {
        if (!wide_lane(meets | parts, k - lane)) continue;
        jg_collider_pair *pair = &contacts->pairs[pairs->pair[k]];
        if (pairs->given[k] > 0 && !(pair->touched & 1)) {
          add_discs(simulation, step, pairs, k);
        } else {
          pair->touched &= 1;
        }
        if (wide_lane(parts, k - lane)) pair->touched = 0;
        pairs->touched[k] = pair->touched;
      }
    }
  }
}

// ---- Other pairs ----

// What pressed on one face in the tick, summed by force.
typedef struct pressure {
  jg_vec point, normal, total;
  double force, last; // along their own normals: the mean, and that of the last substep
} pressure;

// The normal and the force are those at the pair's first collider.
static void add_pressure(pressure *faces, const jg_contacts *contacts, int pair, jg_vec point,
                         jg_vec normal, jg_vec force, double last) {
  pressure *it = &faces[face_of(contacts, pair, normal)];
  double along = greater(vec_dot(force, normal), 0);
  it->point = vec_move(it->point, point, along);
  it->normal = vec_move(it->normal, normal, along);
  it->total = vec_add(it->total, force);
  it->force += along;
  it->last += last;
}

// Returns what is to stay in `touched` for that: a bit for each face that was pressed.
static int add_hits(const jg_contact_step *step, int pair, const pressure *faces) {
  int pressed = 0;
  for (int k = 0; k < WALL_COUNT; k++) {
    const pressure *it = &faces[k];
    if (!(it->force > 0)) continue;
    // Opposite normals, as in a slot, may cancel.
    jg_vec normal = vec_length(it->normal) > 0 ? vec_unit(it->normal) : vec(0, 1);
    bool touches =
        step->contacts->pairs[pair].touched >> k & 1 ||
        add_blow(step, pair, vec_scale(it->point, 1 / it->force), normal,
                 greater(vec_dot(it->total, normal), 0) * step->options->dt, it->last * step->h);
    pressed |= touches ? 1 << k : JG_MEETING;
  }
  return pressed;
}

// Most pairs go on as they were, and this is the quick way to tell.
static bool may_have_changed(const jg_collider_pair *pair) {
  bool presses = pair->edges.force[0] != 0 || pair->edges.force[1] != 0;
  return pair->colliders[0] != pair->colliders[1] &&
         (presses != pair->touched || (presses && pair->colliders[1] == 0));
}

// Where the point and the edge are as the tick ends.
static jg_nearest measure_contact(const jg_contact_step *step, const jg_contact *contact,
                                  jg_vec *point) {
  const jg_collider *it = collider_at(step->contacts, contact->pair, contact->end),
                    *owner = collider_at(step->contacts, contact->pair, !contact->end);
  jg_motion motion = jg_motion_of(step, it, contact->point);
  jg_encounter encounter = jg_encounter_of(step, motion, owner, contact->edge);
  jg_nearest near = jg_nearest_at(&encounter, 1, 0);
  *point = vec_move(motion_at(motion, 1), near.normal, owner->radius - near.distance);
  near.distance -= jg_distance_to_keep(it, owner);
  return near;
}

static void follow_edges(const jg_contact_step *step, int pair) {
  jg_contacts *contacts = step->contacts;
  pressure faces[WALL_COUNT] = {{{0}}};
  jg_vec point;
  EACH_CONTACT (contact, contacts, pair) {
    if (!contact->pressed) continue;
    jg_vec normal = normal_at_first(contact);
    point = vec(0, 0);
    if (!has_touched(contacts, pair, normal)) measure_contact(step, contact, &point);
    add_pressure(faces, contacts, pair, point, normal,
                 vec_scale(load_pair(contact->load), contact->end ? -1 : 1), contact->force[0]);
  }
  int near = add_hits(step, pair, faces);
  double gap =
      gap_to_part(step, pair_size(collider_at(contacts, pair, 0), collider_at(contacts, pair, 1)));
  EACH_CONTACT (contact, contacts, pair) {
    if (!(contacts->pairs[pair].touched & ~near)) break;
    jg_nearest it = measure_contact(step, contact, &point);
    if (it.distance <= gap || contact->exit) near |= 1 << face_of(contacts, pair, it.normal);
  }
  contacts->pairs[pair].touched &= (uint8_t)near;
}

static void follow_patches(const jg_contact_step *step, int pair) {
  jg_contacts *contacts = step->contacts;
  const jg_solid_contacts *state = step->solid_step->state;
  pressure faces[WALL_COUNT] = {{{0}}};
  EACH_PATCH (patch, state, contacts, pair) {
    if (patch->pressed)
      add_pressure(faces, contacts, pair, patch->point, load_pair(patch->normal),
                   load_pair(patch->force), patch->forces[0] + patch->forces[1]);
  }
  int near = add_hits(step, pair, faces);
  double gap =
      gap_to_part(step, pair_size(collider_at(contacts, pair, 0), collider_at(contacts, pair, 1)));
  EACH_PATCH (patch, state, contacts, pair) {
    if (!(contacts->pairs[pair].touched & ~near)) break;
    if (patch->count == 0) continue;
    jg_spot it = jg_lowest_spot(step->solid_step, patch);
    if (it.gap <= gap) near |= 1 << face_of(contacts, pair, it.normal);
  }
  contacts->pairs[pair].touched &= (uint8_t)near;
}

// ---- Stages ----

static void end_substeps(const jg_simulation *simulation, const jg_contact_step *step, bool kept) {
  end_bounces(step, kept);
  if (!kept) return;
  if (step->set.restitution > 0 && step->body_count > 0) jg_rebound(simulation, step);
  follow_discs(simulation, step);
  for (int pair = step->set.first_pair; pair; pair = step->contacts->pairs[pair].next) {
    if (may_have_changed(&step->contacts->pairs[pair])) follow_edges(step, pair);
  }
}

static void end_tick(const jg_contact_step *step) {
  const jg_collider_pair *pairs = step->contacts->pairs;
  for (int pair = step->solid_step ? step->set.first_solid_pair : 0; pair;
       pair = pairs[pair].next) {
    if (pairs[pair].kind == JG_OF_SOLIDS && may_have_changed(&pairs[pair]))
      follow_patches(step, pair);
  }
  step->hits->count += step->hits->pending;
  step->hits->pending = 0;
}

const jg_event_stages jg_stages_for_events = {note_bounce, end_substeps, end_tick};
