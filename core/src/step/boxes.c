// Keeps the broad phase's boxes round the way that things are about to go. Within a tick, contacts
// widen those that turn out too small (contacts/motion.c).
#include "collision/broad_phase.h"
#include "collision/colliders.h"
#include "collision/surfaces.h"
#include "step/simulation.h"

static const double BODY_MARGIN = 0.3; // of a cell or a link

// A body that may bounce is also given this share of its way on every side, up to so many cells.
static const double REBOUND = 0.5, MOST_REBOUND = 4;

enum { MOST_UNPRUNED = 16 };        // ticks
static const double MOST_NEW = 0.3; // of all pairs

static bool meets_itself(const jg_mesh *mesh) {
  if (!is_jelly(mesh)) return mesh->kind == JG_ROPE && mesh->rope.self_contact;
  int asked = mesh->jelly.self_contact;
  return !mesh->knotted && (asked == JG_AUTO ? mesh->jelly.model != JG_MODEL_SPRINGS : asked);
}

static void follow_knots(jg_contacts *contacts, int collider, const jg_mesh *mesh) {
  jg_collider *it = &contacts->colliders[collider];
  bool self_contact = meets_itself(mesh), passing = jg_is_snagged(mesh);
  it->folds = is_jelly(mesh) && (mesh->jelly.model == JG_MODEL_SPRINGS || mesh->ticks_tangled > 0);
  // The nodes of a tangled jelly may have jumped.
  if (self_contact == it->self_contact && !mesh->ticks_tangled) return;
  it->self_contact = self_contact;
  it->passing = passing;
  if (self_contact) jg_require_pair(contacts, collider, collider);
  EACH_PAIR_OF (link, contacts, collider) {
    contacts->pairs[link / 2].edges.tangled = true;
    EACH_CONTACT (contact, contacts, link / 2) {
      int other = partner_at(contacts, link);
      contact->active &=
          other == collider ? self_contact : !passing || is_scenery(&contacts->colliders[other]);
    }
  }
}

// A node outside its jelly's outline weighs next to nothing, so however it is flung, that is no
// blow. If it were, it would add substeps, and be flung again by their change.
static const double NO_BLOW = 0.01; // of a cell in a tick

static jg_box velocities_within(const jg_particles *particles, const jg_collider *it, jg_box all) {
  jg_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (int i = it->first; i < it->first + it->count; i++) {
    if (particles->role[i] != JG_GHOST_NODE) box = box_including(box, velocity_of(particles, i));
  }
  return box.xmin <= box.xmax ? box : all;
}

void jg_fit_body(jg_simulation *simulation, int collider) {
  jg_contacts *contacts = &simulation->contacts;
  jg_collider *it = &contacts->colliders[collider];
  jg_mesh *mesh = mesh_of_collider(simulation, it);
  follow_knots(contacts, collider, mesh);
  double dt = simulation->options.dt, fall = fabs(simulation->options.gravity) * dt * dt;
  jg_box now = box_widened(jg_field_bounds(simulation->particles.position, it->first, it->count),
                           (double)it->radius + it->skin);
  jg_box v = mesh->velocities =
      jg_field_bounds(simulation->particles.velocity, it->first, it->count);
  jg_box swept = box_union(now, (jg_box){now.xmin + v.xmin * dt, now.ymin + v.ymin * dt,
                                         now.xmax + v.xmax * dt, now.ymax + v.ymax * dt});
  double way = greater(greater(-v.xmin, v.xmax), greater(-v.ymin, v.ymax)) * dt;
  if (is_jelly(mesh) && !jg_is_rectangle(mesh) && way > NO_BLOW * it->size)
    mesh->velocities = velocities_within(&simulation->particles, it, v);
  double margin = BODY_MARGIN * it->size + fall + lesser(REBOUND * way, MOST_REBOUND * it->size);
  const jg_proxy *proxy = &contacts->hash.proxies[collider];
  if (!proxy->filed || simulation->retuned ||
      !box_contains(proxy->box, box_widened(swept, margin / 2)) ||
      !box_contains(box_widened(swept, 2 * margin), proxy->box)) {
    jg_refit(contacts, &simulation->options, collider, box_widened(swept, margin));
  }
  const double leeway[] = {now.xmin - proxy->box.xmin, now.ymin - proxy->box.ymin,
                           proxy->box.xmax - now.xmax, proxy->box.ymax - now.ymax};
  for (int k = 0; k < 4; k++) it->leeway[k] = (float)leeway[k];
}

static jg_vec way_of(const jg_simulation *simulation, const jg_collider *it) {
  return vec_scale(velocity_of(&simulation->particles, it->first), simulation->options.dt);
}

void jg_fit_loose(jg_simulation *simulation, int collider) {
  const jg_particles *particles = &simulation->particles;
  const jg_collider *it = &simulation->contacts.colliders[collider];
  jg_vec from =
      vec_add(position_of(particles, it->first), field_get(particles->remainder, it->first));
  jg_refit_loose(&simulation->contacts, &simulation->options, collider, from, vec(0, 0),
                 vec_length(way_of(simulation, it)));
}

// A corner that turns bulges from its chord by up to half of it.
static jg_box sweep_obstacle(const jg_obstacles *obstacles, const jg_rigid_polygon *obstacle) {
  jg_transform from = jg_obstacle_transform(obstacle, 0), to = jg_obstacle_transform(obstacle, 1);
  const jg_vec *corners = obstacles->corners + obstacle->first;
  jg_box box = box_around(jg_transformed(from, corners[0]));
  double reach = 0;
  for (int k = 0; k < obstacle->count; k++) {
    box = box_including(box_including(box, jg_transformed(from, corners[k])),
                        jg_transformed(to, corners[k]));
    reach = greater(reach, vec_length(vec_sub(corners[k], obstacle->centroid)));
  }
  return box_widened(box,
                     reach * (1 - vec_dot(from.turn, to.turn)) / 2 + 0.001 * obstacle->thickness);
}

void jg_fit_obstacles(jg_simulation *simulation) {
  jg_contacts *contacts = &simulation->contacts;
  for (int o = 0; o < simulation->obstacles.count; o++) {
    jg_rigid_polygon *it = &simulation->obstacles.list[o];
    bool is_new = !it->fitted;
    if (is_new || it->retuned || simulation->retuned)
      give_surface(&contacts->colliders[it->collider], &it->def.surface, &simulation->options);
    if (!is_new && !is_moving(it) && !it->moved && !it->retuned) continue;
    contacts->colliders[it->collider].located = 0;
    int pair = jg_refit(contacts, &simulation->options, it->collider,
                        sweep_obstacle(&simulation->obstacles, it));
    for (; is_new && pair; pair = contacts->pairs[pair].next)
      contacts->pairs[pair].edges.placed = true;
    if (!is_new || it->generation > simulation->restored || is_moving(it) || it->retuned)
      jg_wake_partners(simulation, it->collider);
    contacts->regrouped |= it->retuned;
    it->fitted = true;
    it->retuned = false;
    it->moved = is_moving(it);
  }
}

// Returns whether it is still fast enough to need watching.
static bool prune_loose(jg_simulation *simulation, int collider) {
  jg_contacts *contacts = &simulation->contacts;
  const jg_collider *it = &contacts->colliders[collider];
  jg_vec at = position_of(&simulation->particles, it->first);
  double ahead = vec_length(way_of(simulation, it)), margin = contacts->margin[it->first];
  double least = jg_loose_margin(it, &simulation->options, 0) + 1e-6 * (fabs(at.x) + fabs(at.y));
  if (margin > 1.3 * (jg_loose_margin(it, &simulation->options, 2 * ahead) + ahead) + least / 5)
    jg_fit_loose(simulation, collider);
  if (it->refitted) jg_prune_pairs(contacts, &simulation->options, collider);
  return contacts->margin[it->first] > 1.6 * least;
}

// A disc that outruns its own box would otherwise meet a body only in the middle of a tick, which
// would have to be run again.
static void look_ahead(jg_simulation *simulation, int collider) {
  jg_contacts *contacts = &simulation->contacts;
  const jg_collider *it = &contacts->colliders[collider];
  jg_vec at = position_of(&simulation->particles, it->first), way = way_of(simulation, it);
  double margin = contacts->margin[it->first];
  if (it->radius == 0 || vec_length(way) <= margin / 2) return;
  jg_foresee(contacts, collider,
             box_widened(box_including(box_around(at), vec_add(at, way)), it->radius + margin));
}

// Dropping a pair means finding the islands again, which costs as much as the tick of a pile. So
// loose particles keep their pairs until that is due anyway, or many are new, or for a while.
static bool is_time_to_prune(jg_contacts *contacts) {
  if (!contacts->regrouped && !contacts->homeless && ++contacts->unpruned < MOST_UNPRUNED &&
      contacts->admitted <= MOST_NEW * contacts->live_pairs)
    return false;
  contacts->regrouped |= contacts->admitted > 0;
  contacts->admitted = contacts->unpruned = 0;
  return true;
}

void jg_review_boxes(jg_simulation *simulation) {
  jg_contacts *contacts = &simulation->contacts;
  bool prunes = is_time_to_prune(contacts);
  int kept = 0;
  for (int k = 0; k < contacts->watched_count; k++) {
    int collider = contacts->watched[k];
    jg_collider *it = &contacts->colliders[collider];
    bool is_fast = false;
    if (it->loose && !it->fixed) {
      is_fast = !prunes || prune_loose(simulation, collider);
      is_fast |= it->refitted;
    } else if (it->type != JG_NO_COLLIDER) {
      jg_prune_pairs(contacts, &simulation->options, collider);
    }
    it->watched = is_fast;
    if (is_fast) contacts->watched[kept++] = collider;
  }
  contacts->watched_count = kept;
  // Only now, or a body would drop the pairs that this adds.
  for (int k = 0; k < kept && contacts->hash.levels[JG_BODY_LAYER]; k++)
    look_ahead(simulation, contacts->watched[k]);
}

void jg_confine(jg_particles *particles, const jg_world_def *options, jg_run run) {
  jg_box walls = options->bounds;
  for (int i = run.first; options->has_bounds && i < run.end; i += JG_LANES) {
    wide r = load(particles->radius + i);
    wide_vec x = field_load(particles->position, i);
    wide_vec inside = {wide_clamp(x.x, (float)walls.xmin + r, (float)walls.xmax - r),
                       wide_clamp(x.y, (float)walls.ymin + r, (float)walls.ymax - r)};
    wide_mask outside = ((x.x != inside.x) | (x.y != inside.y)) &
                        (load(particles->inverse_mass + i) > 0) & wide_first(run.end - i);
    for (int lane = 0; wide_any(outside) && lane < JG_LANES; lane++) {
      if (!wide_lane(outside, lane) || particles->role[i + lane] == JG_GHOST_NODE ||
          is_anchor(particles, i + lane))
        continue;
      field_set(particles->position, i + lane,
                vec(wide_lane(inside.x, lane), wide_lane(inside.y, lane)));
    }
  }
}
