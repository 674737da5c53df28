// The contacts' part in a tick.
#include "contacts/contacts.h"

#include "contacts/disc_contacts.h"
#include "contacts/edge_contacts.h"
#include "contacts/impacts.h"
#include "contacts/neighbours.h"
#include "contacts/overlaps.h"
#include "contacts/warm_start.h"

enum { MOST_SWEEPS = 4 }; // in a substep; more than one only after a violent blow

// Two points close by up to twice the longest step, and a push may add as much again as one step.
static const float CLOSING_PER_STEP = 3;

static bool meets_itself(const jg_mesh *mesh) {
  if (!is_jelly(mesh)) return mesh->kind == JG_ROPE && mesh->rope.self_contact;
  int asked = mesh->jelly.self_contact;
  return asked == JG_AUTO ? mesh->jelly.model != JG_MODEL_SPRINGS : asked;
}

static bool may_touch(const jg_contact_context *context, const jg_bodies *bodies) {
  int solids = context->contacts->surface.disc_count;
  for (int m = 0; m < bodies->count; m++) {
    solids += (jg_count_edges(&bodies->meshes[m]) > 0) + meets_itself(&bodies->meshes[m]);
  }
  return solids > 1 || context->options->has_bounds || context->obstacles->count > 0;
}

void jg_prepare_contacts(const jg_contact_context *context, const jg_springs *springs,
                         const jg_bodies *bodies, float old_h) {
  jg_contacts *contacts = context->contacts;
  float longer = old_h > 0 ? context->h / old_h : 1;
  jg_memorise_contacts(contacts, longer * longer); // the same force
  jg_surface *surface = &contacts->surface;
  jg_count_surface(surface, context->particles, bodies);
  contacts->active = may_touch(context, bodies) && context->particles->count > 0;
  if (!contacts->active) return;
  jg_build_surface(surface, context->particles, springs, bodies, context->obstacles);
  for (int i = 0; i < surface->point_count; i++) {
    contacts->neighbours.sunk_in[i] = JG_NONE;
    contacts->neighbours.margin[i] = INFINITY;
    contacts->rows[i] = (jg_row){0};
    field_set(contacts->neighbours.anchor, i, vec(0, 0));
  }
  for (int o = 0; o < context->obstacles->count; o++) {
    const jg_rigid_polygon *obstacle = &context->obstacles->list[o];
    for (int k = 0; k < obstacle->count; k++) {
      field_set(contacts->neighbours.anchor, surface->first_corner + obstacle->first + k,
                jg_corner_position(context->obstacles, obstacle, k, 0));
    }
  }
  jg_move_corners(context, 0, true);
  contacts->neighbours.stale = true;
}

void jg_confine(jg_contacts *contacts, jg_particles *particles, const jg_world_def *options) {
  if (!options->has_bounds) return;
  jg_box walls = options->bounds;
  double furthest = 0;
  EACH_WIDE (i, particles->count) {
    wide r = load(particles->radius + i);
    wide_vec x = field_load(particles->position, i);
    wide_vec inside = {wide_clamp(x.x, (float)walls.xmin + r, (float)walls.xmax - r),
                       wide_clamp(x.y, (float)walls.ymin + r, (float)walls.ymax - r)};
    wide_mask outside = wide_differ(x, inside) & (load(particles->inverse_mass + i) > 0);
    for (int lane = 0; wide_any(outside) && lane < JG_LANES; lane++) {
      if (!wide_lane(outside, lane) || particles->role[i + lane] == JG_GHOST_NODE) continue;
      jg_vec place = {wide_lane(inside.x, lane), wide_lane(inside.y, lane)};
      furthest = greater(furthest, vec_length(vec_sub(place, position_of(particles, i + lane))));
      field_set(particles->position, i + lane, place);
    }
  }
  contacts->odometer += (float)(2 * furthest);
}

// A jelly that is being untangled has to pass through itself, and at worst through others.
static void follow_tangles(jg_contacts *contacts, const jg_bodies *bodies) {
  for (int m = 0; m < bodies->count; m++) {
    bool self_contact = meets_itself(&bodies->meshes[m]) && !bodies->meshes[m].knotted;
    jg_surface_shape *shape = &contacts->surface.shapes[m];
    bool passing = jg_is_snagged(&bodies->meshes[m]);
    contacts->neighbours.stale |= self_contact != shape->self_contact || passing || shape->passing;
    shape->placed |= shape->passing && !passing; // it may have come out inside something
    shape->self_contact = self_contact;
    shape->passing = passing;
  }
}

// Some solvers end a substep with a velocity that is ahead of the step that they took. For a
// particle on a floor, that is speed which the floor is about to cancel. Between ticks it shows
// the velocity of its step instead, and gets the rest back as the next tick begins.
static void hide_velocities(const jg_contact_context *context) {
  jg_contacts *contacts = context->contacts;
  jg_particles *particles = context->particles;
  for (int i = 0; i < particles->count; i++) {
    if (contacts->warm.push.x[i] == 0 && contacts->warm.push.y[i] == 0) continue;
    if (contacts->bounced && contacts->impacts[i].since > 0) continue;
    jg_vec shown = vec_scale(substep_shift(particles, i), 1.0 / context->h);
    field_set(particles->hidden_velocity, i, vec_sub(velocity_of(particles, i), shown));
    field_set(particles->velocity, i, shown);
    contacts->hiding = true;
  }
}

static void reveal_velocities(jg_particles *particles) {
  for (int i = 0; i < particles->count; i++) {
    jg_put_velocity(particles, i,
                    vec_add(velocity_of(particles, i), field_get(particles->hidden_velocity, i)));
  }
}

void jg_begin_contacts(const jg_contact_context *context, jg_bodies *bodies) {
  jg_contacts *contacts = context->contacts;
  if (contacts->hiding) reveal_velocities(context->particles);
  contacts->crowded = contacts->hiding = false;
  if (!contacts->active) return;
  bool scenery_moved = contacts->scenery_moves;
  contacts->scenery_moves = false;
  for (int o = 0; o < context->obstacles->count; o++) {
    context->obstacles->list[o].force = vec(0, 0);
    contacts->scenery_moves |= is_moving(&context->obstacles->list[o]);
  }
  if (scenery_moved) jg_move_corners(context, 0, true); // some may have stopped

  // The odometer starts again, or it would lose its digits.
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    for (int c = 0; c < contacts->lists[l].count; c++) {
      contacts->lists[l].items[c].skip_until -= contacts->odometer;
      contacts->lists[l].items[c].memory.pressed = false;
    }
  }
  contacts->odometer = 0;
  contacts->neighbours.stale |= contacts->neighbours.doubtful;
  follow_tangles(contacts, bodies);
  jg_find_overlaps(context, bodies);
  if (!contacts->neighbours.stale) jg_sum_pushes(context); // afresh, or rounding would build up
}

static void load_obstacles(const jg_contact_context *context) {
  const jg_contact_list *list = &context->contacts->lists[JG_UNYIELDING];
  for (int c = 0; c < list->count; c++) {
    const jg_contact *contact = &list->items[c];
    if (!is_pushing(&contact->memory)) continue;
    jg_vec push = {contact->memory.push, -contact->memory.friction};
    jg_load_obstacle(context, contact, vec_rotate(push, normal_of(&contact->memory)));
  }
}

bool jg_resolve_contacts(const jg_contact_context *context, int substep) {
  jg_contacts *contacts = context->contacts;
  if (!contacts->active) return false;
  if (contacts->scenery_moves) jg_move_corners(context, substep, false);
  double hertz = JG_CONTACT_HERTZ_PER_RATE / context->h;
  jg_contact_law of_discs = soft_law(hertz, JG_DISC_DAMPING_RATIO, context->options, context->h);
  jg_contact_law of_edges = soft_law(hertz, JG_EDGE_DAMPING_RATIO, context->options, context->h);
  bool moved = false, violent = true;
  for (int sweep = 0; sweep < MOST_SWEEPS && violent; sweep++) {
    float longest_step = jg_track_particles(context, sweep == 0);
    contacts->odometer += CLOSING_PER_STEP * longest_step;
    if (sweep == 0) {
      moved = contacts->bounced = jg_may_bounce(context, longest_step) && jg_bounce(context);
      if (moved) contacts->odometer += CLOSING_PER_STEP * longest_step; // it may speed things up
    }
    int listed = contacts->discs.batch_count;
    for (int l = 0; l < JG_LIST_COUNT; l++) listed += contacts->lists[l].count;
    if (listed == 0) break;

    jg_fill_rows(context, sweep == 0);
    jg_press_discs(contacts, of_discs);
    violent = jg_press_edges(context, of_edges, sweep == 0);
    moved |= jg_apply_rows(context, sweep == 0);
  }
  if (context->obstacles->count > 0) load_obstacles(context);
  return moved;
}

void jg_end_contacts(const jg_contact_context *context) {
  jg_solver solver = context->options->solver;
  bool runs_ahead = solver != JG_SYMPLECTIC_EULER && solver != JG_PBD && solver != JG_XPBD;
  if (runs_ahead && context->contacts->active) hide_velocities(context);
  for (int o = 0; o < context->obstacles->count; o++) {
    jg_rigid_polygon *obstacle = &context->obstacles->list[o];
    obstacle->force = vec_scale(obstacle->force, 1.0 / context->substeps);
    obstacle->pose = obstacle->target;
  }
}
