// The first thing that a ray, or a moving disc, meets. Each piece is tried in the frame of the way,
// in which that runs from the origin along the x axis.
#include "geometry/region.h"
#include "world/panels.h"
#include "world/query_index.h"
#include "world/query_pieces.h"

typedef struct meeting {
  double distance; // along the way. If they overlap at its start, it is minus the depth
  jg_vec point, normal;
  bool from_behind; // an edge, at a corner that is grazed or in a jelly that is inside out
} meeting;

static const meeting NO_MEETING = {INFINITY};
#define ORIGIN vec(0, 0)
#define BACKWARDS vec(-1, 0)

typedef struct caster {
  jg_probe probe;
  jg_way way;
  const jg_cast_def *def;
  panel panel;

  double rounding; // m, at the piece that is being tried
  int winding;     // round the start, of the region so far
  meeting way_out; // of that region, if it holds the start

  meeting met;        // of the thing that is being tried
  bool starts_inside; // it

  meeting first;
  jg_thing thing;
  double horizon;
} caster;

static jg_vec in_frame(const caster *c, jg_vec point) {
  return vec_rotate(vec_sub(point, c->way.from), vec(c->way.direction.x, -c->way.direction.y));
}

static void set_rounding(caster *c, jg_vec p, jg_vec q, double radius) {
  c->rounding = JG_ROUNDING * (magnitude_of(c->way.from) + magnitude_of(p) + magnitude_of(q) +
                               radius + c->way.radius);
}

// At a corner, it meets the edge that faces it most squarely.
static void offer(caster *c, meeting m) {
  if (m.distance > c->way.length + c->rounding) return;
  const meeting *met = &c->met;
  bool ties = fabs(m.distance - met->distance) <= c->rounding;
  if (ties ? m.normal.x + m.from_behind < met->normal.x + met->from_behind
           : m.distance < met->distance)
    c->met = m;
}

static void offer_at(caster *c, double distance, jg_vec normal) {
  distance = greater(distance, 0);
  offer(c, (meeting){distance, vec_move(vec(distance, 0), normal, -c->way.radius), normal});
}

// The start lies `gap` outside a surface, whose nearest point has that normal.
static void try_start(caster *c, double gap, jg_vec normal) {
  if (gap < c->way.radius - c->rounding) {
    c->starts_inside |= gap < -c->rounding;
    offer(c, (meeting){gap - c->way.radius, vec_scale(normal, -greater(gap, 0)), normal});
  } else if (c->way.radius == 0 && gap <= c->rounding &&
             (c->way.length == 0 || normal.x <= JG_ROUNDING)) {
    offer_at(c, 0, normal);
  }
}

// ---- Pieces ----

static jg_vec away_from(jg_vec point, jg_vec otherwise, double rounding) {
  double distance = vec_length(point);
  return distance > rounding ? vec_scale(point, -1 / distance) : otherwise;
}

// (x - c.x)² + c.y² = r², where the way enters that circle. Only a ray is stopped by grazing it.
static void try_circle(caster *c, jg_vec centre, double radius) {
  double r = radius + c->way.radius, y = fabs(centre.y);
  if (centre.x <= 0 || y > r + (c->way.radius > 0 ? -c->rounding : c->rounding)) return;
  double half_chord = sqrt(greater((r - y) * (r + y), 0));
  offer_at(c, centre.x - half_chord, away_from(vec(half_chord, centre.y), BACKWARDS, 0));
}

// Where the way comes within a distance of a segment's line, between its ends.
static void try_side(caster *c, jg_vec p, jg_vec q, double radius) {
  jg_vec span = vec_sub(q, p), normal = vec_unit(vec_right(span));
  if (vec_dot(normal, p) > 0) normal = vec_scale(normal, -1);
  double gap = -vec_dot(normal, p) - radius - c->way.radius;
  if (gap < -c->rounding || -normal.x * c->way.length <= c->rounding) return;
  double distance = gap / -normal.x, along = vec_dot(vec_sub(vec(distance, 0), p), span);
  if (along >= 0 && along <= vec_dot(span, span)) offer_at(c, distance, normal);
}

// A ray and a segment that has no thickness. Both edges at a corner judge it by the same number, so
// no ray slips between them.
static void try_crossing(caster *c, jg_vec p, jg_vec q, double gap, bool is_edge) {
  jg_vec normal = vec_unit(vec_right(vec_sub(q, p)));
  bool along = greater(fabs(p.y), fabs(q.y)) <= c->rounding;
  if (gap <= c->rounding) {
    if (along || c->way.length == 0 || (is_edge && normal.x < 0)) offer_at(c, 0, normal);
    return;
  }
  if (lesser(p.y, q.y) > c->rounding || greater(p.y, q.y) < -c->rounding || (along && is_edge))
    return;
  double x = along ? lesser(p.x, q.x) : p.x + (q.x - p.x) * clamp(p.y / (p.y - q.y), 0, 1);
  jg_vec facing = along ? BACKWARDS : vec_scale(normal, normal.x > 0 ? -1 : 1);
  if (x > 0) offer(c, (meeting){x, vec(x, 0), facing, is_edge && normal.x > 0});
}

// Returns its nearest point to the start.
static jg_vec try_segment(caster *c, jg_vec p, jg_vec q, double radius, bool is_edge) {
  set_rounding(c, p, q, radius);
  jg_vec span = vec_sub(q, p), foot = vec_move(p, span, segment_fraction(p, q, ORIGIN));
  bool has_length = span.x != 0 || span.y != 0;
  if (radius + c->way.radius == 0) {
    if (has_length) try_crossing(c, p, q, vec_length(foot), is_edge);
    return foot;
  }
  jg_vec outward = has_length ? vec_unit(vec_right(span)) : BACKWARDS;
  try_start(c, vec_length(foot) - radius, away_from(foot, outward, c->rounding));
  try_circle(c, p, radius);
  if (has_length) try_side(c, p, q, radius);
  if (has_length && !is_edge) try_circle(c, q, radius);
  return foot;
}

static void try_capsule(jg_probe *probe, jg_vec from, jg_vec to, double radius) {
  caster *c = (caster *)probe;
  try_segment(c, in_frame(c, from), in_frame(c, to), radius, false);
}

static void try_annulus(jg_probe *probe, jg_vec centre, double radius, double bore) {
  caster *c = (caster *)probe;
  jg_vec at = in_frame(c, centre);
  double out = vec_length(at);
  if (bore == 0 || 2 * out >= radius + bore) {
    try_segment(c, at, at, radius, false);
    return;
  }
  set_rounding(c, at, at, radius);
  try_start(c, bore - out, vec_scale(away_from(at, vec(1, 0), 0), -1));
  double r = bore - c->way.radius, y = fabs(at.y);
  double half_chord = sqrt(greater((r - y) * (r + y), 0));
  if (c->way.length > 0)
    offer_at(c, at.x + half_chord, away_from(vec(half_chord, -at.y), BACKWARDS, 0));
}

static void try_edge(jg_probe *probe, jg_vec from, jg_vec to) {
  caster *c = (caster *)probe;
  jg_vec p = in_frame(c, from), q = in_frame(c, to), foot = try_segment(c, p, q, 0, true);
  double depth = vec_length(foot);
  c->winding += jg_edge_winding(p, q, ORIGIN);
  if (depth < c->way_out.distance)
    c->way_out = (meeting){depth > c->rounding ? depth : 0, .normal = vec_unit(foot)};
}

static void close_region(jg_probe *probe, int beyond) {
  caster *c = (caster *)probe;
  if (c->winding + beyond != 0 && c->way_out.distance > 0) {
    c->starts_inside = true;
    offer(c, (meeting){-c->way_out.distance - c->way.radius, ORIGIN, c->way_out.normal});
  }
  c->winding = 0;
  c->way_out = NO_MEETING;
}

static bool reaches(const jg_probe *probe, jg_box box) {
  return jg_way_to_box(&((const caster *)probe)->way, box) < INFINITY;
}

// ---- Things ----

// A body's own particles count as the body.
static bool names(const jg_thing *given, const jg_thing *thing) {
  const jg_body *body = &thing->body;
  if (given->kind == JG_THING_PARTICLE && thing->kind == JG_THING_BODY)
    return given->index >= body->first && given->index < body->first + body->count;
  if (given->kind != thing->kind) return false;
  switch (given->kind) {
  case JG_THING_PARTICLE: return given->index == thing->index;
  case JG_THING_OBSTACLE: return given->obstacle.generation == thing->obstacle.generation;
  case JG_THING_BODY:
    // A tear renumbers a jelly, and leaves its generation.
    if (given->body.generation) return given->body.generation == body->generation;
    return given->body.first == body->first && given->body.count == body->count;
  default: return true;
  }
}

// A one-way obstacle is passed altogether unless it is first met on its own side.
static bool lets_through(const caster *c, jg_obstacle handle) {
  const jg_rigid_polygon *it = jg_find_obstacle(c->panel.simulation, handle);
  if (vec_length(it->def.one_way) == 0) return false;
  jg_vec side = one_way_of(it, jg_obstacle_transform(it, 0));
  bool leaves = c->way.length > 0 && c->met.normal.x > JG_ROUNDING;
  return c->starts_inside || leaves ||
         vec_dot(vec_rotate(c->met.normal, c->way.direction), side) <= JG_LEAST_FACING;
}

static void try_thing(void *context, jg_thing own) {
  caster *c = context;
  jg_thing thing = own;
  show_thing(&c->panel, &thing);
  for (int k = 0; k < c->def->ignore_count; k++) {
    if (names(&c->def->ignore[k], &thing)) return;
  }
  c->met = NO_MEETING;
  c->starts_inside = false;
  jg_probe_thing(c->panel.simulation, &own, &c->probe);
  double distance = c->met.distance;
  if (distance == INFINITY || distance > c->first.distance ||
      (distance == c->first.distance && rank_of(&thing) > rank_of(&c->thing)) ||
      (thing.kind == JG_THING_OBSTACLE && lets_through(c, thing.obstacle)))
    return;
  c->first = c->met;
  c->thing = thing;
  c->horizon = greater(distance, 0);
}

static bool check_cast(jg_error *error, const jg_cast_def *def) {
  jg_check_signed(error, "x in from", def->from.x);
  jg_check_signed(error, "y in from", def->from.y);
  jg_check_signed(error, "x in to", def->to.x);
  jg_check_signed(error, "y in to", def->to.y);
  jg_check_range(error, "radius", def->radius, 0, JG_MAX_MAGNITUDE);
  jg_check_limit(error, "things to ignore", def->ignore_count, JG_MAX_PARTICLES);
  jg_check_whole(error, "ignore_count", def->ignore_count, 0, JG_MAX_PARTICLES);
  if (def->ignore_count > 0) jg_check_given(error, "ignore", def->ignore);
  return !jg_failed(error);
}

jg_status jg_world_cast(const jg_world *world, const jg_cast_def *def, jg_cast *cast,
                        jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "def", def) ||
      !jg_check_given(error, "cast", cast) || !check_cast(error, def))
    return error->status;
  jg_vec span = vec_sub(def->to, def->from);
  double length = vec_length(span);
  caster c = {{reaches, try_capsule, try_annulus, try_edge, close_region},
              {def->from, length > 0 ? vec_unit(span) : vec(0, -1), length, def->radius},
              def,
              .way_out = NO_MEETING,
              .first = NO_MEETING,
              .horizon = length};
  EACH_PANEL (p, world) {
    if (!jg_update_index(p.simulation, error)) return error->status;
    c.panel = p;
    if (p.simulation->options.has_bounds) try_thing(&c, (jg_thing){JG_THING_WALL});
    jg_search_way(p.simulation, &c.way, &c.horizon, try_thing, &c);
  }
  *cast = (jg_cast){c.thing};
  if (c.thing.kind == JG_THING_NONE) return JG_OK;
  // Adding 0 turns -0 into 0.
  cast->point = vec_add(vec_add(def->from, vec_rotate(c.first.point, c.way.direction)), ORIGIN);
  cast->normal = vec_add(vec_rotate(c.first.normal, c.way.direction), ORIGIN);
  cast->fraction = length > 0 ? clamp(c.first.distance / length, 0, 1) : 0;
  return JG_OK;
}
