// A point p against an edge from a to b, whose nearest place is t of the way along:
//
//   C = (p - (1 - t) a - t b) · n - radius ≥ 0
//
// so a push along n on p is one of 1 - t against it on a, and one of t on b.
#include "contacts/edge_contacts.h"

#include "contacts/nearest.h"

// A push that changes by more than this share of a contact's size may have upset its neighbours.
static const double VIOLENT = 0.02;
enum { MOST_REPEATS = 8 };

// A point that bears on a pin would need an endless push at the edge's other end. So an edge is
// taken to yield by at least this share of what its ends do.
static const double LEAST_YIELD = 0.05;

static const double NA8OWEST_WEDGE = 0.01; // the square of the sine of its angle

// The directions in which one kind of push acts on the edge's two ends.
typedef struct gradient {
  jg_vec a, b;
} gradient;

// How far a unit push of one kind moves the edge, as measured by another kind.
JG_INLINE double edge_yield(const jg_surface *surface, const jg_edge *edge, gradient u,
                            gradient v) {
  return vec_dot(u.a, v.a) * surface->points[edge->a].inverse_mass +
         vec_dot(u.b, v.b) * surface->points[edge->b].inverse_mass +
         (vec_dot(u.a, v.b) + vec_dot(u.b, v.a)) * edge->coupling;
}

// How far a unit push on a rolling disc's rim turns it; 0 for any other point.
JG_INLINE float rim_yield(const jg_contact_context *context, int point) {
  bool may_roll = context->contacts->surface.rolling && point < context->particles->count;
  return may_roll ? context->particles->rim_inverse_mass[point] : 0;
}

// Gives the rows the difference between a contact's old pushes and these, which it then remembers.
static void change_pushes(const jg_contact_context *context, jg_contact *contact, jg_vec on_point,
                          jg_vec on_b, float friction) {
  const jg_contacts *contacts = context->contacts;
  const jg_edge *edge = &contacts->surface.edges[contact->edge];
  jg_contact_memory old = contact->memory, *now = &contact->memory;
  now->push_x = (float)on_point.x;
  now->push_y = (float)on_point.y;
  now->on_b_x = (float)on_b.x;
  now->on_b_y = (float)on_b.y;
  now->friction = friction;
  on_point = vec(now->push_x - old.push_x, now->push_y - old.push_y);
  on_b = vec(now->on_b_x - old.on_b_x, now->on_b_y - old.on_b_y);
  push_point(contacts, contact->point, on_point);
  float turning = rim_yield(context, contact->point);
  if (turning != 0) contacts->rim_step[contact->point] += turning * (friction - old.friction);
  if (edge->a >= contacts->surface.first_corner) return;
  push_point(contacts, edge->b, on_b);
  push_point(contacts, edge->a, vec_scale(vec_add(on_point, on_b), -1));
}

static void scale_pushes(const jg_contact_context *context, jg_contact *contact,
                         jg_contact_memory of, float share) {
  if (!is_pushing(&of)) return;
  change_pushes(context, contact, vec(share * of.push_x, share * of.push_y),
                vec(share * of.on_b_x, share * of.on_b_y), share * of.friction);
}

void jg_repeat_edge_pushes(const jg_contact_context *context) {
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    const jg_contact_list *list = &context->contacts->lists[l];
    for (jg_contact *contact = list->items; contact < list->items + list->count; contact++) {
      jg_contact_memory *memory = &contact->memory, last = *memory;
      memory->push_x = memory->push_y = memory->on_b_x = memory->on_b_y = memory->friction = 0;
      scale_pushes(context, contact, last, 1);
    }
  }
}

static void add_push(const jg_contact_context *context, jg_contact *contact, double push) {
  const jg_contact_memory *is = &contact->memory;
  jg_vec more = vec_scale(vec(is->normal_x, is->normal_y), push);
  change_pushes(context, contact, vec_add(vec(is->push_x, is->push_y), more),
                vec_move(vec(is->on_b_x, is->on_b_y), more, -is->along), is->friction);
}

// The two sides of a wedge in the scenery would each undo most of the other's push, sweep after
// sweep. So after a `change` in one's push the two are solved together: the point slides along this
// side until it just touches that one again, or until one of them lets go.
static void resolve_wedge(const jg_contact_context *context, jg_contact *contact, jg_vec change) {
  const jg_contact_list *list = &context->contacts->lists[JG_UNYIELDING];
  jg_contact *items = list->items;
  for (int c = list->first[contact->point]; c != JG_NONE; c = items[c].next) {
    const jg_contact_memory *other = &items[c].memory;
    jg_vec normal = {other->normal_x, other->normal_y};
    double facing = -vec_dot(normal, vec(contact->memory.normal_x, contact->memory.normal_y));
    if (!is_pushing(other) || facing <= 0) continue;
    double lacking = -vec_dot(change, normal);
    double there =
        greater(lacking / greater(1 - facing * facing, NA8OWEST_WEDGE), -normal_part(other));
    double here = greater(facing * there, -normal_part(&contact->memory));
    add_push(context, contact, here);
    add_push(context, &items[c], greater(lacking + facing * here, -normal_part(other)));
    return;
  }
}

// Returns whether the change was violent.
static bool press(const jg_contact_context *context, jg_contact *contact, jg_contact_law law) {
  const jg_contacts *contacts = context->contacts;
  const jg_surface *surface = &contacts->surface;
  jg_contact_memory *memory = &contact->memory;
  jg_encounter encounter =
      encounter_of(context, motion_of(contacts, contact->point), contact->edge);
  jg_nearest near;
  if (!jg_find_touch(context, contact, &encounter, 0, &near)) {
    scale_pushes(context, contact, *memory, 0);
    memory->on_face = false;
    memory->mean_friction = 0;
    contact->idle = contacts->odometer + (float)(fabs(near.distance) - memory->radius);
    return false;
  }
  const jg_point *point = &surface->points[contact->point];
  const jg_edge *edge = &surface->edges[contact->edge];
  const jg_point *a = &surface->points[edge->a];
  jg_vec n = near.normal, tangent = vec_right(n), step = relative_step(&encounter, &near);
  double t = near.along;

  // Friction acts where the surfaces meet, off the edge's own line, so it also turns the edge.
  // That keeps angular momentum, unless the point is a disc that cannot roll.
  double lever = near.distance - (is_disc(point) ? point->radius : 0);
  jg_vec turn = vec_scale(vec_right(near.edge), -lever / (vec_dot(near.edge, near.edge) + 1e-60));
  gradient pushing = {vec_scale(n, t - 1), vec_scale(n, -t)};
  gradient rubbing = {vec_sub(vec_scale(tangent, t - 1), turn), vec_move(turn, tangent, -t)};
  double least = LEAST_YIELD * (a->inverse_mass + surface->points[edge->b].inverse_mass);
  double turning = rim_yield(context, contact->point);
  double yield = point->inverse_mass + greater(edge_yield(surface, edge, pushing, pushing), least);
  double sliding_yield =
      point->inverse_mass + turning + greater(edge_yield(surface, edge, rubbing, rubbing), least);

  // The gap at the start, had the point been coming along this normal all the way.
  double closing = -vec_dot(step, n);
  double gap = near.distance - memory->radius + near.time * closing;
  // jg_confine, not a push, brings a loose particle back inside the walls.
  if (gap < 0 && point->shape == JG_NONE && contact->edge >= first_wall(surface)) gap = 0;
  double size = 2 * (point->size > 0 && a->size > 0 ? lesser(point->size, a->size)
                                                    : greater(point->size, a->size));
  if (size == 0) size = law.least_size;

  jg_vec old = {memory->push_x, memory->push_y};
  double old_push = vec_dot(old, n);
  wide parted = normal_push(law, wide_of((float)(old_push * yield)), wide_of((float)gap),
                            wide_of((float)closing), wide_of((float)size), wide_of(law.bias));
  double push = wide_lane(parted, 0) / yield;

  double slip = vec_dot(step, tangent) + vec_dot(turn, encounter.edge.step) +
                (push - old_push) * edge_yield(surface, edge, pushing, rubbing);
  if (turning != 0) slip += contacts->rim_step[contact->point];
  wide wanted = wide_of((float)(vec_dot(old, tangent) - slip / sliding_yield));
  float friction = wide_lane(friction_push(law.friction, wanted, wide_of((float)push)), 0);

  change_pushes(context, contact, vec_move(vec_scale(n, push), tangent, friction),
                vec_move(vec_scale(pushing.b, push), rubbing.b, friction), friction);
  memory->normal_x = (float)n.x;
  memory->normal_y = (float)n.y;
  memory->along = (float)t;
  memory->on_face = push > 0 && near.abreast;
  memory->pressed |= push > 0;
  bool is_scenery = edge->a >= surface->first_corner;
  if (is_scenery)
    resolve_wedge(context, contact, vec_sub(vec(memory->push_x, memory->push_y), old));

  // A mere point has no size to spare, if it has another contact to be pushed through.
  const jg_contact_list *list = &contacts->lists[JG_UNYIELDING];
  bool cornered =
      point->size == 0 && is_scenery && list->items[list->first[contact->point]].next != JG_NONE;
  return fabs(push - old_push) * yield > (cornered ? memory->radius : VIOLENT * size);
}

// Friction leaks towards its own recent mean and not towards 0, or things would creep.
static void leak(const jg_contact_context *context, jg_contact *contact, jg_contact_law law) {
  jg_contact_memory *is = &contact->memory;
  is->mean_friction += law.bias / 2 * (is->friction - is->mean_friction);
  float friction = is->friction + law.leak * (is->mean_friction - is->friction);
  double kept = fabsf(friction) < 2 * fabsf(is->friction) ? friction / is->friction : 1;
  jg_vec more = vec_scale(vec(is->normal_x, is->normal_y), (law.kept - kept) * normal_part(is));
  change_pushes(context, contact, vec_move(more, vec(is->push_x, is->push_y), kept),
                vec_move(vec_scale(more, -is->along), vec(is->on_b_x, is->on_b_y), kept), (float)(kept * is->friction));
}

// What has an edge either gives way by itself or must not, so these contacts are solved as rigid
// ones. Their softness is in the warm start: each lets go of some of its push first, which leaves a
// lone contact exact, and keeps a cluster from ringing. What does not give way comes last.
bool jg_press_edges(const jg_contact_context *context, jg_contact_law law, bool first_sweep) {
  const jg_contacts *contacts = context->contacts;
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    jg_contact *first = contacts->lists[l].items, *end = first + contacts->lists[l].count;
    for (jg_contact *contact = first; contact < end; contact++) {
      contact->was_pushing = is_pushing(&contact->memory);
      if (first_sweep && contact->was_pushing) leak(context, contact, law);
    }
  }
  law.kept = 1;
  bool violent = false;
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    jg_contact *first = contacts->lists[l].items, *end = first + contacts->lists[l].count;
    // Those that bear a load go first. Until they have, a point that slides along a floor seems to
    // be sinking into it, and would trip over the next seam.
    bool unsettled = false;
    for (int loaded = 1; loaded >= 0; loaded--) {
      for (jg_contact *contact = first; contact < end; contact++) {
        if (contact->was_pushing != loaded) continue;
        contact->unsettled = contact->idle <= contacts->odometer && press(context, contact, law);
        unsettled |= contact->unsettled;
      }
    }
    violent |= unsettled;
    // The few that took a blow are solved again among themselves, which is cheap.
    for (int repeat = 0; unsettled && repeat < MOST_REPEATS; repeat++) {
      unsettled = false;
      for (jg_contact *contact = first; contact < end; contact++) {
        if (contact->unsettled) unsettled |= press(context, contact, law);
      }
    }
  }
  return violent;
}

void jg_load_obstacle(const jg_contact_context *context, const jg_contact *contact, jg_vec push) {
  const jg_surface *surface = &context->contacts->surface;
  bool is_corner = contact->point >= surface->first_corner;
  int shape =
      is_corner ? surface->points[contact->point].shape : shape_of_edge(surface, contact->edge);
  if (surface->shapes[shape].type != JG_RIGID_RING) return;
  jg_vec *force = &context->obstacles->list[shape - surface->first_obstacle].force;
  *force = vec_move(*force, push, (is_corner ? 1 : -1) / ((double)context->h * context->h));
}
