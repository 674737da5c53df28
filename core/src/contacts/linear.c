// A point p against an edge from a to b, whose nearest place is t of the way along:
//
//   C = (p - (1 - t) a - t b) · n - radius ≥ 0
//
// so a push along n on p is one of 1 - t against it on a, and one of t on b. Finding t and n is
// most of a contact's cost, so they are kept for as long as the two hardly move.
#include "contacts/edge_contacts.h"
#include "contacts/nearest.h"

static const double TRUSTED_SHIFT = 0.01; // of the edge's length, or of the distance from its end

static const double POINT_SIZE = 200; // what a mere point counts as, in skins

// A point that bears on a pin would need an endless push at the edge's other end. So an edge is
// taken to yield by at least this share of what its ends do.
static const double LEAST_YIELD = 0.05;

// The directions in which one kind of push acts on the edge's two ends.
typedef struct gradient {
  jg_vec a, b;
} gradient;

// How far a unit push of that kind moves the edge.
JG_INLINE double edge_yield(const jg_surface *surface, const jg_edge *edge, gradient g) {
  return vec_dot(g.a, g.a) * surface->points[edge->a].inverse_mass +
         vec_dot(g.b, g.b) * surface->points[edge->b].inverse_mass +
         2 * vec_dot(g.a, g.b) * edge->coupling;
}

// Turns the contact, and the push that it is giving, to the nearest place on the edge.
static void turn_contact(const jg_contacts *contacts, jg_contact *contact, const jg_nearest *near) {
  const jg_point *point = &contacts->surface.points[contact->point];
  jg_contact_memory *is = &contact->memory;
  // Friction acts where the surfaces meet, off the edge's own line, so it also turns the edge.
  // That keeps angular momentum, unless the point is a disc that cannot roll.
  double lever = near->distance - (is_disc(point) ? point->radius : 0);
  jg_vec couple =
      vec_scale(vec_right(near->edge), -lever / (vec_dot(near->edge, near->edge) + 1e-30));
  jg_apply_push(contacts, contact, -1);
  is->normal_x = (float)near->normal.x;
  is->normal_y = (float)near->normal.y;
  is->couple_x = (float)couple.x;
  is->couple_y = (float)couple.y;
  is->along = (float)near->along;
  jg_apply_push(contacts, contact, 1);
}

static void find_masses(const jg_surface *surface, jg_contact *contact) {
  const jg_edge *edge = &surface->edges[contact->edge];
  const jg_contact_memory *is = &contact->memory;
  jg_vec n = normal_of(is), tangent = vec_right(n), couple = {is->couple_x, is->couple_y};
  double t = is->along;
  gradient pushing = {vec_scale(n, t - 1), vec_scale(n, -t)};
  gradient rubbing = {vec_sub(vec_scale(tangent, t - 1), couple), vec_move(couple, tangent, -t)};
  double own = surface->points[contact->point].inverse_mass;
  double least =
      LEAST_YIELD * (surface->points[edge->a].inverse_mass + surface->points[edge->b].inverse_mass);
  double sliding = own + contact->rim_yield + greater(edge_yield(surface, edge, rubbing), least);
  jg_linear_contact *model = &contact->model;
  model->yield = (float)(own + greater(edge_yield(surface, edge, pushing), least));
  model->mass = 1 / model->yield;
  model->sliding_mass = (float)(1 / sliding);
}

// A point that slides off one edge onto the next takes its push along. To start from nothing at
// each vertex would shake whatever lies there.
static void hand_on(const jg_contacts *contacts, const jg_contact *contact, bool past_b) {
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    const jg_contact_list *list = &contacts->lists[l];
    for (int c = list->first[contact->point]; c != JG_NONE; c = list->items[c].next) {
      jg_contact *next = &list->items[c];
      bool adjoins = past_b ? next->a == contact->b : next->b == contact->a;
      if (!adjoins || next->was_pushing || is_pushing(&next->memory)) continue;
      jg_contact_memory own = next->memory;
      next->memory = contact->memory;
      next->memory.along = past_b ? 0 : 1;
      next->memory.side = own.side;
      next->memory.sunk = next->memory.on_face = false;
      next->leaked = contact->leaked;
      next->skip_until = next->model.trust = 0;
      jg_apply_push(contacts, next, 1);
      return;
    }
  }
}

static void note_place(const jg_contacts *contacts, jg_contact *contact, float clearance) {
  jg_linear_contact *model = &contact->model;
  jg_row point, edge;
  relative_rows(contacts, contact, &point, &edge);
  model->point_x = point.part[JG_FROM_X];
  model->point_y = point.part[JG_FROM_Y];
  model->edge_x = edge.part[JG_FROM_X];
  model->edge_y = edge.part[JG_FROM_Y];
  model->slid = model->trust = 0;
  model->clearance = clearance;
  contact->skip_until = contacts->odometer + clearance;
}

bool jg_linearise(const jg_contact_context *context, jg_contact *contact, float least_size) {
  const jg_contacts *contacts = context->contacts;
  const jg_surface *surface = &contacts->surface;
  jg_contact_memory *is = &contact->memory;
  jg_linear_contact *model = &contact->model;
  jg_encounter encounter =
      encounter_of(context, motion_of(contacts, contact->point), contact->edge);
  jg_nearest near;
  if (!jg_find_touch(context, contact, &encounter, 0, &near)) {
    if (contact->was_pushing && is_pushing(is) && !near.abreast)
      hand_on(contacts, contact, near.along > 0);
    jg_apply_push(contacts, contact, -1);
    is->push = is->friction = is->slid = contact->leaked = 0;
    is->on_face = false;
    note_place(contacts, contact, (float)(fabs(near.distance) - is->radius));
    return false;
  }
  turn_contact(contacts, contact, &near);
  find_masses(surface, contact);
  note_place(contacts, contact, 0);

  // At the start of the substep, had the point been coming along this normal all the way.
  double closing = -vec_dot(relative_step(&encounter, &near), near.normal);
  model->gap = (float)(near.distance - is->radius + near.time * closing);

  bool is_wall = contact->edge >= first_wall(surface);
  double shift = TRUSTED_SHIFT * near.distance;
  // Beside an edge, the model holds only until the point might pass an end. As the edge tilts, the
  // nearest place moves along it by the angle times the distance.
  if (near.abreast) {
    double length = vec_length(near.edge);
    shift = lesser(TRUSTED_SHIFT, lesser(near.along, 1 - near.along)) * length * length /
            (length + 2 * fabs(near.distance));
  }
  model->time = (float)near.time;
  model->trust = is_wall ? INFINITY : near.time > 0 ? 0 : (float)(shift * shift);

  double of_point = surface->points[contact->point].size,
         of_edge = surface->points[contact->a].size;
  double size =
      2 * (of_point > 0 && of_edge > 0 ? lesser(of_point, of_edge) : greater(of_point, of_edge));
  model->size = (float)(size > 0 ? size : greater(least_size, POINT_SIZE * is->radius));
  is->on_face = near.abreast;
  model->confined = is_wall && surface->points[contact->point].shape == JG_NONE;
  const jg_contact_list *list = &contacts->lists[JG_UNYIELDING];
  model->cornered = contact->a >= surface->first_corner &&
                    list->items[list->first[contact->point]].next != JG_NONE;
  return true;
}
