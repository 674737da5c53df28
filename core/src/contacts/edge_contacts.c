// Solves the contacts of points with edges, each as the straight-line model that linear.c makes.
#include "contacts/edge_contacts.h"

#include "contacts/motion.h"

// A push that changes by more than this share of a contact's size may have upset its neighbours.
static const float VIOLENT = 0.02F;
enum { MOST_REPEATS = 8 };

// One that changes by more than this share of itself is not at rest.
static const float RESTLESS = 0.05F;

typedef enum change { STEADY, CHANGED, VIOLENTLY } change;

// How far from its place friction may hold a point, over how far the most friction would move it.
static const float STICKING = 3;

// A point that has crossed its edge shows, so each substep brings it this much of the way back.
static const float SUNK_BIAS = 0.3F;

static const float NARROWEST_WEDGE = 0.01F; // the square of the sine of its angle

// Gives the rows that much more push and friction. The caller notes it in the contact's memory.
JG_INLINE void apply(const jg_contacts *contacts, const jg_contact *contact, float push,
                     float friction) {
  const jg_contact_memory *is = &contact->memory;
  float x = is->normal_x * push + is->normal_y * friction;
  float y = is->normal_y * push - is->normal_x * friction;
  push_point(contacts, contact->point, x, y);
  if (contact->rim_yield != 0) contacts->rim_step[contact->point] += contact->rim_yield * friction;
  if (contact->a >= contacts->surface.first_corner) return;
  float on_b_x = is->couple_x * friction - is->along * x;
  float on_b_y = is->couple_y * friction - is->along * y;
  push_point(contacts, contact->b, on_b_x, on_b_y);
  push_point(contacts, contact->a, -x - on_b_x, -y - on_b_y);
}

void jg_apply_push(const jg_contacts *contacts, const jg_contact *contact, float share) {
  const jg_contact_memory *is = &contact->memory;
  if (is_pushing(is)) apply(contacts, contact, share * is->push, share * is->friction);
}

static void add_push(const jg_contacts *contacts, jg_contact *contact, float push, float friction) {
  apply(contacts, contact, push, friction);
  contact->memory.push += push;
  contact->memory.friction += friction;
}

void jg_repeat_edge_pushes(const jg_contacts *contacts) {
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    const jg_contact_list *list = &contacts->lists[l];
    for (int c = 0; c < list->count; c++) jg_apply_push(contacts, &list->items[c], 1);
  }
}

// The two sides of a wedge in the scenery would each undo most of the other's push, sweep after
// sweep. So after a change in one's push the two are solved together: the point slides along this
// side until it just touches that one again, or until one of them lets go.
static void resolve_wedge(const jg_contacts *contacts, jg_contact *contact, float more_push,
                          float more_friction) {
  const jg_contact_list *list = &contacts->lists[JG_UNYIELDING];
  for (int c = list->first[contact->point]; c != JG_NONE; c = list->items[c].next) {
    const jg_contact_memory *other = &list->items[c].memory;
    jg_vec normal = normal_of(&contact->memory);
    double facing = -vec_dot(normal_of(other), normal);
    if (!is_pushing(other) || facing <= 0) continue;
    double lacking =
        facing * more_push - vec_dot(normal_of(other), vec_right(normal)) * more_friction;
    double there = greater(lacking / greater(1 - facing * facing, NARROWEST_WEDGE), -other->push);
    double here = greater(facing * there, -contact->memory.push);
    add_push(contacts, contact, (float)here, 0);
    add_push(contacts, &list->items[c], (float)greater(lacking + facing * here, -other->push), 0);
    return;
  }
}

JG_INLINE float dot(float x, float y, const float *other) { return x * other[0] + y * other[1]; }

// How a contact's two sides stand now.
typedef struct stance {
  jg_row point, edge; // as relative_rows gives them
  float moved[4];     // the same two, since the model was made
} stance;

JG_INLINE stance stance_of(const jg_contacts *contacts, const jg_contact *contact) {
  const jg_linear_contact *model = &contact->model;
  stance now;
  relative_rows(contacts, contact, &now.point, &now.edge);
  now.moved[0] = now.point.part[JG_FROM_X] - model->point_x;
  now.moved[1] = now.point.part[JG_FROM_Y] - model->point_y;
  now.moved[2] = now.edge.part[JG_FROM_X] - model->edge_x;
  now.moved[3] = now.edge.part[JG_FROM_Y] - model->edge_y;
  return now;
}

JG_INLINE float squared(const float *pair) { return dot(pair[0], pair[1], pair); }

// Returns how much the push changed, beyond making up for its leak.
static change solve(const jg_contacts *contacts, jg_contact *contact, const jg_contact_law *law,
                    const stance *now) {
  jg_contact_memory *is = &contact->memory;
  const jg_linear_contact *model = &contact->model;
  float gap = model->gap + dot(is->normal_x, is->normal_y, now->moved);
  float closing = -dot(is->normal_x, is->normal_y, now->point.part);
  // An overlap is left to jg_confine, or to the chain, if one of them is seeing to it.
  if ((model->confined || is->held > 0) && gap < 0) gap = 0;
  // Under a load, a gap closes as gently as an overlap opens, or the contact would chatter.
  if (contact->was_pushing && gap > 0) gap *= law->bias;
  wide parted = normal_push(*law, wide_of(is->push * model->yield), wide_of(gap), wide_of(closing),
                            wide_of(model->size), wide_of(is->sunk ? SUNK_BIAS : law->bias));
  float push = wide_lane(parted, 0) * model->mass;
  float more_push = push - is->push;

  float slip = dot(is->normal_y, -is->normal_x, now->point.part) +
               dot(is->couple_x, is->couple_y, now->edge.part);
  if (contact->rim_yield != 0) slip += contacts->rim_step[contact->point];
  // Friction holds a place, as the normal push does. The place follows a point that slides.
  float slack = STICKING * law->friction * push / model->sliding_mass;
  is->slid = is->slid > slack ? slack : is->slid < -slack ? -slack : is->slid;
  slip += law->bias * is->slid;
  wide wanted = wide_of(is->friction - slip * model->sliding_mass);
  float friction = wide_lane(friction_push(law->friction, wanted, wide_of(push)), 0);
  float more_friction = friction - is->friction;

  apply(contacts, contact, more_push, more_friction);
  is->push = push;
  is->friction = friction;
  is->pressed |= push > 0;
  if (model->cornered) resolve_wedge(contacts, contact, more_push, more_friction);

  // A point with no radius can be pushed right through the other side of a corner, so for it any
  // change beyond its skin counts.
  bool exposed = model->cornered && contacts->surface.points[contact->point].size == 0;
  float surprise = fabsf(more_push - contact->leaked);
  contact->leaked = 0;
  if (surprise * model->yield > (exposed ? is->radius : VIOLENT * model->size)) return VIOLENTLY;
  return surprise > RESTLESS * push ? CHANGED : STEADY;
}

static change solve_afresh(const jg_contacts *contacts, jg_contact *contact,
                           const jg_contact_law *law) {
  stance now = stance_of(contacts, contact);
  return solve(contacts, contact, law, &now);
}

// What a point meets first may turn it away from the rest. Taken in any other order, one that lands
// beside a seam in the floor would trip on it. Returns whether any came earlier.
static bool press_earlier(const jg_contact_context *context, const jg_contact *contact,
                          const jg_contact_law *law) {
  const jg_contact_list *list = &context->contacts->lists[JG_UNYIELDING];
  bool any = false;
  for (int c = list->first[contact->point]; c != JG_NONE; c = list->items[c].next) {
    jg_contact *other = &list->items[c];
    if (other == contact || is_pushing(&other->memory)) continue;
    if (!jg_linearise(context, other, law->least_size)) continue;
    if (other->model.time >= contact->model.time) continue;
    solve_afresh(context->contacts, other, law);
    any = true;
  }
  return any;
}

// Solves a contact, with a new model if it has outrun the old one.
static change press(const jg_contact_context *context, jg_contact *contact,
                    const jg_contact_law *law) {
  const jg_contacts *contacts = context->contacts;
  jg_contact_memory *is = &contact->memory;
  jg_linear_contact *model = &contact->model;
  stance now = stance_of(contacts, contact);
  float strayed = squared(now.moved) + squared(now.moved + 2);
  bool pushing = is_pushing(is);
  if (pushing && model->yield > 0) {
    float slid = dot(is->normal_y, -is->normal_x, now.moved) +
                 dot(is->couple_x, is->couple_y, now.moved + 2);
    is->slid += slid - model->slid;
    model->slid = slid;
    if (strayed < model->trust) return solve(contacts, contact, law, &now);
  }
  if (!pushing) {
    // (a + b + c + d)² ≤ 4 (a² + b² + c² + d²)
    float closed = 2 * sqrtf(strayed + squared(now.point.part) + squared(now.edge.part));
    contact->skip_until = contacts->odometer + (model->clearance - closed);
    if (closed < model->clearance) return STEADY;
  }
  if (!jg_linearise(context, contact, law->least_size)) return STEADY;
  if (!pushing && model->cornered && model->time > 0 && press_earlier(context, contact, law) &&
      !jg_linearise(context, contact, law->least_size)) {
    return STEADY;
  }
  return solve_afresh(contacts, contact, law);
}

static void leak(const jg_contact_context *context, jg_contact *contact, float share) {
  const jg_particles *particles = context->particles;
  jg_contact_memory *is = &contact->memory;
  // A rim that turned in the last substep did not slide. A new model has not seen that substep.
  if (contact->rim_yield != 0 && contact->model.yield > 0)
    is->slid += particles->spin[contact->point] * particles->radius[contact->point] * context->h;
  contact->leaked = share * is->push;
  if (share > 0) add_push(context->contacts, contact, -contact->leaked, -share * is->friction);
}

static bool press_list(const jg_contact_context *context, const jg_contact_list *list,
                       const jg_contact_law *law) {
  jg_contact *end = list->items + list->count;
  float odometer = context->contacts->odometer;
  // Those that bear a load go first. Until they have, a point that slides along a floor seems to
  // be sinking into it, and would trip over the next seam.
  bool violent = false;
  bool yielding = list == &context->contacts->lists[JG_YIELDING];
  int last_changed = JG_NONE;
  for (int loaded = 1; loaded >= 0; loaded--) {
    for (jg_contact *contact = list->items; contact < end; contact++) {
      if (contact->was_pushing != loaded || contact->skip_until > odometer) continue;
      change by = press(context, contact, law);
      if (by == STEADY || (by == CHANGED && !yielding)) continue;
      contact->unsettled = by == VIOLENTLY;
      violent |= contact->unsettled;
      contact->changed_before = last_changed;
      last_changed = (int)(contact - list->items);
    }
  }
  // A sweep one way favours those that come first, and that bias feeds a tremor wherever several
  // things rest on one light node. So those that changed are solved again, in the opposite order.
  // The few that took a blow go on among themselves, which is cheap.
  bool unsettled = true;
  for (int repeat = 0; unsettled && repeat < MOST_REPEATS; repeat++) {
    unsettled = false;
    for (int c = last_changed; c != JG_NONE; c = list->items[c].changed_before) {
      jg_contact *contact = &list->items[c];
      if (repeat == 0 || contact->unsettled) unsettled |= press(context, contact, law) == VIOLENTLY;
    }
  }
  return violent;
}

static bool is_thread(const jg_surface *surface, int point) {
  int shape = surface->points[point].shape;
  return shape != JG_NONE && !is_closed(&surface->shapes[shape]);
}

// Bodies are elastic already and scenery must be hard, so these contacts are solved as rigid ones.
// Between two things that give way, all let go of some of their push first, which leaves a lone
// contact exact, and keeps a cluster from ringing. What does not give way comes last, and keeps its
// push: making up a leak lifts the neighbours a little, and that would rock a round jelly for ever.
// A rope or a cloth lets go even there, or it would chatter between the floor and its load.
bool jg_press_edges(const jg_contact_context *context, jg_contact_law law, bool first_sweep) {
  const jg_contacts *contacts = context->contacts;
  for (int l = 0; first_sweep && l < JG_LIST_COUNT; l++) {
    for (int c = 0; c < contacts->lists[l].count; c++) {
      jg_contact *contact = &contacts->lists[l].items[c];
      contact->was_pushing = is_pushing(&contact->memory);
      if (!contact->was_pushing) continue;
      bool leaks = l == JG_YIELDING || is_thread(&contacts->surface, contact->point);
      leak(context, contact, leaks ? law.leak : 0);
    }
  }
  law.kept = 1;
  bool violent = false;
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    if (contacts->lists[l].count > 0) violent |= press_list(context, &contacts->lists[l], &law);
  }
  return violent;
}

void jg_load_obstacle(const jg_contact_context *context, const jg_contact *contact, jg_vec push) {
  const jg_surface *surface = &context->contacts->surface;
  bool is_corner = contact->point >= surface->first_corner;
  int shape = surface->points[is_corner ? contact->point : contact->a].shape;
  if (surface->shapes[shape].type != JG_RIGID_RING) return;
  jg_vec *force = &context->obstacles->list[shape - surface->first_obstacle].force;
  *force = vec_move(*force, push, (is_corner ? 1 : -1) / ((double)context->h * context->h));
}
