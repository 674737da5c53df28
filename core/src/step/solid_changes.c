// Brings the solids' colliders and boxes up to date, before a tick.
#include "collision/broad_phase.h"
#include "collision/manifold.h"
#include "collision/surfaces.h"
#include "solids/movers.h"
#include "step/anchors.h"
#include "step/solids.h"

static const double SKIN = 0.005;  // of its thickness
static const double MARGIN = 0.25; // of its thickness
static const double TICKS_AHEAD = 2;

#define EACH_CHANGED(solid, solids)                                                                \
  for (jg_solid * (solid) = solid_at(solids, (solids)->first_changed); solid;                      \
       (solid) = solid_at(solids, (solid)->next_changed))

// What went goes first, to make room.
void jg_replace_solid_colliders(jg_simulation *simulation) {
  jg_solids *solids = &simulation->solids;
  jg_contacts *contacts = &simulation->contacts;
  jg_things things = things_of(simulation);
  jg_review_anchors(simulation);
  EACH_CHANGED (solid, solids) {
    if (!solid->collider || contacts->colliders[solid->collider].generation == solid->generation)
      continue;
    jg_retire_collider(simulation, solid->collider);
    solid->collider = 0;
  }
  EACH_CHANGED (solid, solids) {
    if (solid->collider || !solid->shape) continue;
    double size = solid->shape->thickness;
    solid->collider =
        jg_add_collider(contacts, &things,
                        (jg_collider){JG_SOLID_RING, .first = (int)(solid - solids->list),
                                      .vertex_count = solid->shape->corner_count,
                                      .group = solid->def.group, .generation = solid->generation,
                                      .size = (float)size, .skin = (float)(SKIN * size)});
    simulation->schedule.members[solid->collider].substeps = 1;
  }
}

// ---- Boxes ----

// From its centre.
static jg_box box_of_shape(const jg_solid *solid) {
  const jg_solid_shape *shape = solid->shape;
  if (swing_of(shape) == 0) return box_widened(box_around(vec(0, 0)), shape->reach);
  jg_box box = box_around(vec_rotate(shape->corners->place, solid->turn));
  for (int k = 1; k < shape->corner_count; k++)
    box = box_including(box, vec_rotate(shape->corners[k].place, solid->turn));
  return shape->circle_count ? box_widened(box, 0.003 * shape->reach) : box;
}

static jg_box swept(jg_box box, jg_vec way, double margin) {
  return box_widened(box_union(box, (jg_box){box.xmin + way.x, box.ymin + way.y, box.xmax + way.x,
                                             box.ymax + way.y}),
                     margin);
}

// What spins fast gets the box of the circle that it sweeps.
static void fit_solid(jg_simulation *simulation, const jg_solid *solid) {
  jg_contacts *contacts = &simulation->contacts;
  jg_collider *it = &contacts->colliders[solid->collider];
  double dt = simulation->options.dt, swing = swing_of(solid->shape),
         swung = fabs(solid->spin) * dt * swing;
  bool whirls = swung > 0.2 * swing;
  jg_box own = whirls ? box_widened(box_around(vec(0, 0)), swing) : box_of_shape(solid);
  jg_box now = box_widened((jg_box){own.xmin + solid->centre.x, own.ymin + solid->centre.y,
                                    own.xmax + solid->centre.x, own.ymax + solid->centre.y},
                           it->skin);
  jg_vec way = vec_scale(solid->velocity, dt);
  double least =
      (whirls ? 0 : swung) + (it->fixed ? 0 : fabs(simulation->options.gravity) * dt * dt);
  double margin = least + MARGIN * it->size, far = fabs(way.x) + fabs(way.y);
  const jg_proxy *proxy = &contacts->hash.proxies[solid->collider];
  if (!proxy->filed || simulation->retuned ||
      !box_contains(proxy->box, swept(now, way, least + (margin - least) / 4)) ||
      !box_contains(box_widened(now, 2 * (margin + TICKS_AHEAD * far)), proxy->box)) {
    double ahead = 1 + lesser(TICKS_AHEAD - 1, it->size / (far + 1e-300));
    jg_refit(contacts, &simulation->options, solid->collider,
             swept(now, vec_scale(way, ahead), margin));
  }
  const double leeway[] = {now.xmin - proxy->box.xmin, now.ymin - proxy->box.ymin,
                           proxy->box.xmax - now.xmax, proxy->box.ymax - now.ymax};
  for (int k = 0; k < 4; k++) it->leeway[k] = (float)leeway[k];
  simulation->solid_contacts.movers[it->first].swing = whirls ? 0 : (float)swing;
}

// ---- Changes ----

static bool is_at_rest(const jg_solid *solid) {
  return solid->velocity.x == 0 && solid->velocity.y == 0 && solid->spin == 0;
}

static void apply_to_solid(jg_simulation *simulation, jg_solid *solid) {
  jg_contacts *contacts = &simulation->contacts;
  jg_collider *it = &contacts->colliders[solid->collider];
  bool fixed = solid->def.pinned && is_at_rest(solid), toggled = fixed != it->fixed;
  bool resumed = solid->changes == JG_RESUMED;
  it->fixed = fixed;
  it->awake &= !fixed;
  it->located = 0;
  contacts->regrouped |= toggled;
  if (fixed || solid->changes & JG_PLACED) solid->travel = (jg_pose){0};
  give_surface(it, &solid->def.surface, &simulation->options);
  jg_rest_rows(contacts, it->first, solid);
  if (!resumed) jg_wake_partners(simulation, solid->collider);
  if (toggled) jg_unfile_proxy(&contacts->hash, solid->collider);
  fit_solid(simulation, solid);
  EACH_PAIR_OF (link, contacts, solid->collider) {
    if (solid->changes & JG_PLACED && !resumed) jg_forget_contacts(contacts, link / 2);
    if (contacts->pairs[link / 2].kind == JG_OF_SOLIDS)
      contacts->pairs[link / 2].edges.listed_until = -1;
  }
  if (resumed && solid->still == JG_ASLEEP && is_at_rest(solid) &&
      !simulation->options.never_sleeps)
    return;
  if (fixed && !resumed) jg_wake_partners(simulation, solid->collider);
  jg_wake(simulation, solid->collider);
}

// The solids' rows follow the particles', and so move when there is room for more of those.
static void fill_rows(jg_simulation *simulation) {
  jg_contacts *contacts = &simulation->contacts;
  if (simulation->solid_contacts.first_row == contacts->first_solid) return;
  simulation->solid_contacts.first_row = contacts->first_solid;
  contacts->rows[row_of_ground(contacts)] = (jg_row){{0}};
  contacts->rows[row_of_ground(contacts) + 1] = (jg_row){{[JG_COS] = 1}};
  EACH_SOLID (solid, &simulation->solids)
    jg_rest_rows(contacts, (int)(solid - simulation->solids.list), solid);
}

void jg_prepare_solids(jg_simulation *simulation) {
  jg_solids *solids = &simulation->solids;
  const jg_schedule *schedule = &simulation->schedule;
  fill_rows(simulation);
  if (solids->held) jg_wake(simulation, solid_at(solids, solids->held)->collider);
  if (simulation->retuned) {
    EACH_SOLID (solid, solids)
      note_solid_change(solids, solid, simulation->resumed ? JG_RESUMED : JG_RETUNED);
  }
  EACH_CHANGED (solid, solids) {
    if (solid->shape) apply_to_solid(simulation, solid);
  }
  if (solids->retied || simulation->retuned) jg_tie_solids(simulation);

  // Those that changed are fitted already. The list of what is awake may name one twice.
  int64_t visit = ++simulation->contacts.clock;
  for (int k = 0; k < schedule->awake_count; k++) {
    int collider = schedule->awake[k];
    const jg_collider *it = &simulation->contacts.colliders[collider];
    if (!it->awake || !schedule->members[collider].substeps ||
        schedule->members[collider].visit == visit)
      continue;
    schedule->members[collider].visit = visit;
    if (is_solid(it) && !solid_of_collider(simulation, it)->changes)
      fit_solid(simulation, solid_of_collider(simulation, it));
    jg_ask_for_substeps(simulation, collider);
    if (simulation->joints.count > 0) jg_keep_motors_awake(simulation, collider);
  }
  EACH_CHANGED (solid, solids) solid->changes = 0;
  solids->first_changed = 0;
}
