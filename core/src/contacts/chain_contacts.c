#include "contacts/chain_contacts.h"

#include "contacts/edge_contacts.h"
#include "contacts/nearest.h"
#include "contacts/neighbours.h"

#include <stddef.h>

// A chain may pull a node further than it would have flown, so a rope's contacts are handed over
// while they are still this share of their size apart.
static const double FORESIGHT = 0.25;

// The points of a contact. A push on the first is balanced by pushes on the other two.
enum { POINT, EDGE_A, EDGE_B, POINTS };

static bool is_rope(const jg_surface *surface, int point) {
  int shape = surface->points[point].shape;
  return shape != JG_NONE && surface->shapes[shape].type == JG_LINE;
}

// Adds to a field how far a push moves the particles under a point.
static void spread(const jg_contact_context *context, jg_field field, int point, jg_vec push) {
  const jg_surface *surface = &context->contacts->surface;
  if (point == JG_NONE || point >= surface->first_corner) return;
  jg_vertex under = jg_nodes_under(surface, point);
  for (int k = 0; k < 4; k++) {
    int i = under.node[k];
    field_move(field, i, push, (double)under.weight[k] * context->particles->inverse_mass[i]);
  }
}

static jg_vec push_on_other(const jg_support *support, int k) {
  return vec_move(vec_scale(support->normal.other[k], support->normal.push),
                  support->tangent.other[k], support->tangent.push);
}

// What the usual pass last gave this contact becomes the support's to give.
static void take_over(const jg_contact_context *context, jg_contact *contact, const int *points) {
  const jg_contacts *contacts = context->contacts;
  jg_contact_memory *memory = &contact->memory;
  if (!is_pushing(memory)) return;
  jg_vec on_point = vec_rotate(vec(memory->push, -memory->friction), normal_of(memory));
  jg_vec on_b = vec_move(vec_scale(vec(memory->couple_x, memory->couple_y), memory->friction),
                         on_point, -memory->along);
  const jg_vec undone[] = {vec_scale(on_point, -1), vec_add(on_point, on_b), vec_scale(on_b, -1)};
  for (int k = 0; k < POINTS; k++) spread(context, contacts->warm.push, points[k], undone[k]);
  if (contact->rim_yield != 0) {
    contacts->warm.rim_push[contact->point] -= contact->rim_yield * memory->friction;
  }
  memory->push = memory->friction = memory->slid = 0;
}

// Whether this edge is the one to answer for the point, however far apart they are. A contact that
// is pushing counts as touching, so this one is made to push for a moment.
static bool faces(const jg_contact_context *context, jg_contact *contact,
                  const jg_encounter *encounter, jg_nearest *near) {
  float push = contact->memory.push;
  contact->memory.push = 1;
  bool answers = jg_find_touch(context, contact, encounter, 0, near);
  contact->memory.push = push;
  return answers;
}

// Makes a contact into a support, if one side is a chain and it may press in this substep.
static bool hand_over(const jg_contact_context *context, const jg_chain_step *step,
                      jg_contact *contact, jg_contact_law law, jg_support *support) {
  jg_contacts *contacts = context->contacts;
  const jg_surface *surface = &contacts->surface;
  const jg_edge *edge = &surface->edges[contact->edge];
  const int points[] = {contact->point, edge->a, edge->b};
  jg_contact_memory *memory = &contact->memory;
  bool on_edge = is_rope(surface, edge->a), pushing = memory->held > 0 || is_pushing(memory);
  // Between ropes neither side is the heavy one. A loose particle must be left free to bounce.
  if (is_rope(surface, contact->point) ? on_edge : !on_edge && !pushing) return false;
  if (!on_edge && contact->rim_yield != 0) return false; // a chain knows nothing of rolling
  jg_link *link =
      on_edge ? jg_link_at(step, edge->a, edge->b) : jg_link_at(step, contact->point, JG_NONE);
  const jg_link *tied = on_edge ? jg_link_at(step, contact->point, JG_NONE) : NULL;
  if (!link || (tied && tied->island == link->island)) return false;

  jg_encounter encounter =
      encounter_of(context, motion_of(contacts, contact->point), contact->edge);
  jg_nearest near;
  if (!faces(context, contact, &encounter, &near)) return false;
  jg_vec n = near.normal, tangent = vec_right(n), free_step = relative_step(&encounter, &near);
  double gap = near.distance - memory->radius, size = step->springs->list[link->spring].rest;
  if (!pushing && gap + lesser(vec_dot(free_step, n), 0) > FORESIGHT * size) return false;

  double least =
      gap > 0 ? -gap : lesser(-gap * law.bias, law.push_out * greater(size, law.least_size));
  *support =
      (jg_support){.next = link->first_support,
                   .contact = contact,
                   .others = {on_edge ? contact->point : edge->a, on_edge ? JG_NONE : edge->b},
                   .normal.old_push = memory->held + memory->push,
                   .tangent.old_push = memory->held_friction + memory->friction,
                   .least_motion = least,
                   .softness = law.leak,
                   .friction = law.friction,
                   .slip = vec_dot(free_step, tangent),
                   .pressing = pushing || vec_dot(free_step, n) < least};
  link->first_support = (int)(support - step->chains->supports);

  double t = near.along;
  // Friction acts where the surfaces meet, so it also turns the edge. That keeps angular momentum,
  // but makes a taut rope zigzag, so it is left out where angular momentum is lost anyway.
  const jg_point *point = &surface->points[contact->point];
  double lever = near.distance - (is_disc(point) ? point->radius : 0);
  bool is_slider = point->inverse_mass == 0 || (is_disc(point) && contact->rim_yield == 0);
  if (on_edge && is_slider) lever = 0;
  jg_vec turn = vec_scale(vec_right(near.edge), -lever / (vec_dot(near.edge, near.edge) + 1e-30));
  const jg_vec gradients[][POINTS] = {
      {n, vec_scale(n, t - 1), vec_scale(n, -t)},
      {tangent, vec_sub(vec_scale(tangent, t - 1), turn), vec_move(turn, tangent, -t)}};
  for (int a = 0; a < 2; a++) {
    jg_support_axis *axis = a ? &support->tangent : &support->normal;
    jg_vec *of_edge = on_edge ? axis->own : axis->other;
    of_edge[0] = gradients[a][EDGE_A];
    of_edge[1] = gradients[a][EDGE_B];
    *(on_edge ? axis->other : &axis->own[link->ends[1] == contact->point]) = gradients[a][POINT];
    axis->push = axis->old_push;
  }
  take_over(context, contact, points);
  memory->normal_x = (float)n.x;
  memory->normal_y = (float)n.y;
  memory->along = (float)t;
  contact->model.clearance = 0; // it was measured from another place
  return true;
}

// Each support on a particle gets its share of that particle's mass, or together they would push it
// too far. This counts them, and returns the yield of the support's other side.
static double share_mass(const jg_contact_context *context, const jg_support *support,
                         float *sharers, float change) {
  const jg_surface *surface = &context->contacts->surface;
  double yield = 0;
  for (int p = 0; p < 2; p++) {
    int point = support->others[p];
    if (point == JG_NONE || point >= surface->first_corner) continue;
    jg_vertex under = jg_nodes_under(surface, point);
    float part = (float)vec_length(support->normal.other[p]);
    for (int k = 0; k < 4; k++) {
      float weight = part * fabsf(under.weight[k]);
      sharers[under.node[k]] += change * weight;
      yield +=
          (double)weight * sharers[under.node[k]] * context->particles->inverse_mass[under.node[k]];
    }
  }
  return yield;
}

// Moves a support's other side by these pushes along its two axes.
static void push_other_side(const jg_contact_context *context, const jg_support *support,
                            double push, double friction) {
  const jg_particles *particles = context->particles;
  for (int k = 0; k < 2; k++) {
    jg_vec sum =
        vec_move(vec_scale(support->normal.other[k], push), support->tangent.other[k], friction);
    spread(context, particles->shift, support->others[k], sum);
    spread(context, particles->velocity, support->others[k], vec_scale(sum, 1.0 / context->h));
  }
  int point = support->others[0];
  float turning = support->contact->rim_yield;
  if (turning != 0)
    particles->spin[point] += (float)(turning * friction / (particles->radius[point] * context->h));
}

// How the other side moves and yields, once it has had all the pushes of the last substep.
static void measure_other_side(const jg_contact_context *context, jg_support *support,
                               float *sharers) {
  const jg_contacts *contacts = context->contacts;
  for (int k = 0; k < 2 && support->contact->edge < first_wall(&contacts->surface); k++) {
    if (support->others[k] == JG_NONE) continue;
    jg_vec step = motion_of(contacts, support->others[k]).step;
    support->normal.motion += vec_dot(support->normal.other[k], step);
    support->tangent.motion += vec_dot(support->tangent.other[k], step);
  }
  support->normal.yield = support->tangent.yield = share_mass(context, support, sharers, 0);
  support->softness *= support->normal.yield;
  float turning = support->contact->rim_yield;
  if (turning == 0) return;
  support->tangent.motion += contacts->rim_step[support->others[0]];
  support->tangent.yield += (double)turning * sharers[support->others[0]];
}

// Returns the end of the supports, which start at 1.
static int gather(const jg_contact_context *context, const jg_chain_step *step) {
  jg_contacts *contacts = context->contacts;
  const jg_chains *chains = step->chains;
  jg_contact_law law = soft_law(JG_CONTACT_HERTZ_PER_RATE / context->h, JG_EDGE_DAMPING_RATIO,
                                context->options, context->h);
  int end = 1, room = jg_most_supports(chains->link_count);
  jg_fill_rows(context, true);
  for (int l = 0; l < JG_LIST_COUNT; l++) {
    for (int c = 0; c < contacts->lists[l].count; c++) {
      jg_contact *contact = &contacts->lists[l].items[c];
      jg_support *support = &chains->supports[end];
      bool taken = end < room && hand_over(context, step, contact, law, support);
      contact->memory.held = contact->memory.held_friction = 0;
      end += taken;
    }
  }
  if (end == 1) return end;
  for (int i = 0; i < context->particles->count; i++) chains->sharers[i] = 0;
  for (jg_support *support = chains->supports + 1; support < chains->supports + end; support++) {
    share_mass(context, support, chains->sharers, 1);
    push_other_side(context, support, support->normal.old_push, support->tangent.old_push);
  }
  jg_fill_rows(context, true);
  for (int s = 1; s < end; s++) measure_other_side(context, &chains->supports[s], chains->sharers);
  return end;
}

static void hand_back(const jg_contact_context *context, const jg_support *support) {
  const jg_support_axis *normal = &support->normal, *tangent = &support->tangent;
  push_other_side(context, support, normal->push - normal->old_push,
                  tangent->push - tangent->old_push);
  jg_contact *contact = support->contact;
  contact->memory.held = (float)greater(normal->push, 0);
  contact->memory.held_friction = (float)tangent->push;
  contact->memory.pressed |= normal->push > 0;
  jg_vec on_other = vec_add(push_on_other(support, 0), push_on_other(support, 1));
  jg_load_obstacle(context, contact,
                   vec_scale(on_other, support->others[0] == contact->point ? 1 : -1));
}

void jg_project_supported_chains(const jg_contact_context *context, const jg_chain_step *step,
                                 int substep) {
  if (step->chains->island_count == 0) return;
  int end = 1;
  if (context->contacts->active) {
    if (context->contacts->scenery_moves) jg_move_corners(context, substep, false);
    jg_track_particles(context, true);
    end = gather(context, step);
  }
  jg_project_chains(step);
  for (int s = 1; s < end; s++) hand_back(context, &step->chains->supports[s]);
}
