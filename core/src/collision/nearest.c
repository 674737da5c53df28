#include "collision/nearest.h"

enum { MOST_ADVANCES = 16 };

static const double NEAR_ENOUGH = 1e-7; // of the distance to keep, and of the step

// Two bodies keep this many skins apart, so that their contacts have room to give.
static const double BODY_SKINS = 4;

// Parts of a rope nearer than this along it would overlap in a tight bend, in radii.
static const double ROPE_BEND = 3.2;

JG_INLINED jg_encounter jg_encounter_of(const jg_contact_step *step, jg_motion point,
                                        const jg_collider *owner, int edge) {
  jg_motion start = jg_motion_of(step, owner, edge);
  jg_motion end = jg_motion_of(step, owner, vertices_of(step->contacts, owner)[edge].after);
  return (jg_encounter){step, owner, edge, motion_between(start, point),
                        motion_between(start, end)};
}

jg_nearest jg_nearest_at(const jg_encounter *encounter, double time, int side) {
  jg_vec point = motion_at(encounter->point, time), edge = motion_at(encounter->edge, time);
  double per_length = 1 / sqrt(vec_dot(edge, edge) + 1e-60);
  double along = vec_dot(point, edge) * per_length * per_length;
  jg_vec right = vec_scale(vec_right(edge), per_length);
  jg_nearest near = {time, clamp(along, 0, 1), vec_dot(point, right), .edge = edge,
                     .beyond = per_length > 1e25 || along < 0 ? -1 : along > 1};
  if (encounter->owner->type == JG_WALLS) { // which have no ends, and no back
    near.beyond = 0;
    side = 1;
  }
  jg_vec away = vec_move(point, edge, -near.along);
  if (near.beyond == 0 || (away.x == 0 && away.y == 0)) {
    double sign = side ? side : near.height < 0 ? -1 : 1;
    near.normal = vec_scale(right, sign);
    near.distance = sign * near.height;
  } else {
    near.distance = vec_length(away);
    near.normal = vec_scale(away, 1 / near.distance);
  }
  return near;
}

int jg_answering_edge(const jg_encounter *encounter, const jg_nearest *near, int *side) {
  const jg_vertex *vertices = vertices_of(encounter->step->contacts, encounter->owner);
  const jg_vertex *start = &vertices[encounter->start];
  *side = near->beyond ? 0 : near->height < 0 ? -1 : 1;
  if (near->beyond > 0 && vertices[start->after].after != JG_NONE) return start->after;
  if (near->beyond >= 0 || start->before == JG_NONE) return encounter->start;
  jg_vec before =
      motion_at(motion_between(jg_motion_of(encounter->step, encounter->owner, start->before),
                               jg_motion_of(encounter->step, encounter->owner, encounter->start)),
                near->time);
  if (vec_dot(before, near->normal) < 0) return start->before;
  jg_vec between = vec_add(vec_unit(before), vec_unit(near->edge));
  *side = vec_dot(vec_right(between), near->normal) < 0 ? -1 : 1;
  return encounter->start;
}

// Conservative advancement: along a line, the distance to a segment is a convex function. So
// Newton's method closes in on the first touch from before it, and never steps over it.
bool jg_find_touch(const jg_encounter *encounter, double radius, jg_nearest *near, int *side) {
  for (int k = 0; k < MOST_ADVANCES; k++) {
    double gap = near->distance - radius;
    double closing = closing_speed(encounter, near);
    if (gap <= 0) break;
    if (!(gap < closing * (1 - near->time))) return false;
    if (gap <= NEAR_ENOUGH * (radius + closing)) break;
    int kept_side = near->beyond ? 0 : near->height < 0 ? -1 : 1;
    *near = jg_nearest_at(encounter, near->time + gap / closing, kept_side);
  }
  // What only grazes a vertex, as on a seam in a floor, has not touched it.
  if (near->beyond && near->distance > (1 - JG_SLOP) * radius) {
    jg_vec path = vec_unit(vec_move(encounter->point.step, encounter->edge.step, -near->along));
    if (fabs(vec_cross(path, near->normal)) > 1 - JG_SLOP / 16) return false;
  }
  if (jg_answering_edge(encounter, near, side) != encounter->start) return false;
  if (near->beyond == 0) *side = vec_dot(near->normal, vec_right(near->edge)) < 0 ? -1 : 1;
  return *side > 0 || !is_closed(encounter->owner);
}

JG_INLINED double jg_distance_to_keep(const jg_collider *of_point, const jg_collider *of_edge) {
  double radius = (double)of_point->radius + of_edge->radius;
  if (radius > 0 || of_edge->type == JG_WALLS) return radius;
  // A corner has half a skin, so that a jelly glides over the seam between two obstacles.
  if (is_scenery(of_point)) return of_edge->skin / 2;
  if (is_scenery(of_edge)) return of_point->skin > 0 ? of_point->skin : of_edge->skin;
  return BODY_SKINS * lesser(of_point->skin, of_edge->skin);
}

static bool share_a_node(const jg_vertex *a, const jg_vertex *b) {
  for (int j = 0; j < a->node_count; j++) {
    for (int k = 0; k < b->node_count; k++) {
      if (a->nodes[j] == b->nodes[k]) return true;
    }
  }
  return false;
}

bool jg_may_meet_itself(const jg_contacts *contacts, const jg_collider *it, int point, int edge) {
  const jg_vertex *vertices = vertices_of(contacts, it), *own = &vertices[point];
  const jg_vertex *a = &vertices[edge], *b = &vertices[a->after];
  if (it->type != JG_THREADS) return !share_a_node(own, a) && !share_a_node(own, b);
  return (point < edge ? edge - point : point - edge - (point > edge)) * it->size >
         ROPE_BEND * it->radius;
}
