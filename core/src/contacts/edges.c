#include "contacts/outlines.h"

enum { LONGEST_WALK = 8 }; // edges that a point may slide past in one substep

static const double TURNED_AWAY = 0.2; // the cosine between two normals that do not face each other

static int wrapped(const jg_mesh *mesh, int edge) {
  int lap = jg_outline_count(mesh);
  if (edge < 0) return edge + lap;
  return edge >= lap ? edge - lap : edge;
}

// When one box sits squarely on another, its corner is as near the other's side as its top.
// Ranking the side lower keeps a corner that has sunk in from slipping out that way.
jg_nearness jg_near_edge(const jg_contact_context *context, const jg_mesh *mesh, int edge,
                         jg_vec point, jg_vec facing) {
  jg_nearness near = {wrapped(mesh, edge), jg_outline_node(mesh, edge),
                      jg_outline_node(mesh, edge + 1)};
  jg_vec a = current_position(context->particles, near.a),
         b = current_position(context->particles, near.b);
  jg_vec side = vec_sub(b, a);
  near.along = segment_fraction(a, b, point);
  near.rank = near.distance = vec_length(vec_sub(point, vec_move(a, side, near.along)));
  double agreement = vec_dot(vec_right(side), facing);
  near.behind = vec_cross(side, vec_sub(point, a)) > 0;
  if (near.behind && agreement > 0)
    near.rank += greater(agreement - TURNED_AWAY * vec_length(side), 0);
  return near;
}

double jg_edge_gap(const jg_contact_context *context, const jg_mesh *mesh, jg_nearness near,
                   jg_vec point, jg_vec *normal) {
  jg_vec a = current_position(context->particles, near.a),
         b = current_position(context->particles, near.b);
  *normal = vec_unit(vec_right(vec_sub(b, a)));
  if ((near.along > 0 && near.along < 1) || near.distance == 0) {
    return vec_dot(vec_sub(point, a), *normal);
  }
  // Nearest to a node. That is outside if the outline bulges there; in a dent it may be inside.
  int k = near.along == 0 ? near.edge : near.edge + 1;
  jg_vec node = near.along == 0 ? a : b;
  jg_vec before =
      vec_unit(vec_sub(node, current_position(context->particles, jg_outline_node(mesh, k - 1))));
  jg_vec after =
      vec_unit(vec_sub(current_position(context->particles, jg_outline_node(mesh, k + 1)), node));
  jg_vec away = vec_sub(point, node);
  bool inside =
      vec_cross(before, after) <= 0 && vec_dot(away, vec_right(vec_add(before, after))) < 0;
  *normal = vec_scale(vec_unit(away), inside ? -1 : 1);
  return inside ? -near.distance : near.distance;
}

static jg_vec point_of(const jg_contact_context *context, const jg_edge_contact *contact) {
  return contact->particle < 0 ? context->contacts->corners[contact->corner].point
                               : current_position(context->particles, contact->particle);
}

// C = (point - the edge's nearest point) · normal - radius ≥ 0
static void press(const jg_contact_context *context, int particle, jg_nearness near, jg_vec normal,
                  double C) {
  double share_a = 1 - near.along, share_b = near.along;
  jg_vec motion = particle < 0 ? vec(0, 0) : substep_shift(context->particles, particle);
  motion = vec_move(motion, substep_shift(context->particles, near.a), -share_a);
  motion = vec_move(motion, substep_shift(context->particles, near.b), -share_b);
  double push = lesser(-C, JG_PUSH_OUT_SPEED * context->h - vec_dot(motion, normal));

  double w = particle < 0 ? 0 : context->particles->inverse_mass[particle];
  double w_a = share_a * context->particles->inverse_mass[near.a],
         w_b = share_b * context->particles->inverse_mass[near.b];
  double resistance = w + share_a * w_a + share_b * w_b;
  // A point that bears on a pin would need an endless push at the edge's other end.
  if (push <= 0 || resistance <= 0.05 * (w_a + w_b)) return;
  jg_vec total = push_with_friction(context, normal, push, motion);
  if (w > 0) field_move(context->particles->shift, particle, total, w / resistance);
  field_move(context->particles->shift, near.a, total, -w_a / resistance);
  field_move(context->particles->shift, near.b, total, -w_b / resistance);
}

// Follows the outline for as long as that leads nearer to the point.
static jg_nearness walk(const jg_contact_context *context, const jg_mesh *mesh,
                        const jg_edge_contact *contact, jg_vec point) {
  jg_nearness near = jg_near_edge(context, mesh, contact->edge, point, contact->facing);
  int way = near.along < 0.5 ? -1 : 1;
  for (int k = 0; k < LONGEST_WALK; k++) {
    bool settled = near.along > 0.1 && near.along < 0.9 && near.rank == near.distance;
    if (settled) break;
    jg_nearness next = jg_near_edge(context, mesh, near.edge + way, point, contact->facing);
    if (!(next.rank < near.rank)) break;
    near = next;
  }
  return near;
}

// A jelly wraps round a disc, so the edges on each side of the nearest may touch it too.
static void press_around(const jg_contact_context *context, const jg_mesh *mesh, int disc, int edge,
                         int way) {
  double radius = context->particles->radius[disc];
  for (int k = 0; k < jg_outline_count(mesh) / 2; k++) {
    jg_vec centre = current_position(context->particles, disc), normal;
    jg_nearness near = jg_near_edge(context, mesh, edge + way, centre, vec(0, 0));
    if (!(near.distance < 1.25 * radius)) return;
    edge = near.edge;
    double gap = jg_edge_gap(context, mesh, near, centre, &normal);
    if (gap > 0 && gap < radius) press(context, disc, near, normal, gap - radius);
  }
}

void jg_press_edges(const jg_contact_context *context) {
  for (int c = 0; c < context->contacts->outlines.count; c++) {
    jg_edge_contact *contact = &context->contacts->outlines.contacts[c];
    const jg_mesh *mesh = &context->bodies->meshes[contact->mesh];
    int particle = contact->particle;
    jg_vec point = point_of(context, contact), normal;
    jg_nearness near = walk(context, mesh, contact, point);
    contact->edge = near.edge;

    // A corner has half a skin, so that a jelly glides over the seam between two obstacles.
    double radius = particle < 0 ? JG_SKIN / 2 : skin_of(context, particle);
    double gap = jg_edge_gap(context, mesh, near, point, &normal);
    if (gap < radius) press(context, particle, near, normal, gap - radius);
    if (radius > JG_SKIN && gap > 0) {
      press_around(context, mesh, particle, near.edge, -1);
      press_around(context, mesh, particle, near.edge, 1);
    }
  }
}
