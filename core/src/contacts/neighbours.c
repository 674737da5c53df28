#include "contacts/neighbours.h"

#include "contacts/disc_contacts.h"
#include "contacts/edge_contacts.h"
#include "contacts/overlaps.h"
#include "contacts/warm_start.h"

// A wider margin means more contacts to look at, and a narrower one more searches.
static const double RESTING_MARGIN = 0.2; // of a point's size
static const double MOVING_MARGIN = 0.8;  // at most this much more, for a tick's travel

static const double BOUNCE_SLACK = 0.25; // of the least radius: how far a bounce may stray unseen

// A search gives up after this many near pairs for each circle, and the world counts as crowded.
enum { MOST_CANDIDATES = 256 };

// ---- Margins ----

static double mean_step(const jg_contact_context *context) {
  double sum = 0, count = 0;
  for (int i = 0; i < context->particles->count; i++) {
    sum += vec_length(substep_shift(context->particles, i));
    count += !is_removed(context->particles, i);
  }
  return sum / greater(count, 1);
}

// Anchors each point in the middle of its step, with a margin that covers the step and some more;
// or with a `share` of that.
static void set_margins(const jg_contact_context *context, double share) {
  const jg_surface *surface = &context->contacts->surface;
  const jg_neighbours *neighbours = &context->contacts->neighbours;
  double if_hit = 2 * mean_step(context); // in a fast crowd, what is slow will soon be fast too
  bool has_scenery = context->options->has_bounds || context->obstacles->count > 0;
  double fall = fabs(context->options->gravity) * context->options->dt * context->options->dt;
  for (int i = 0; i < context->particles->count; i++) {
    const jg_point *point = &surface->points[i];
    jg_vec step = substep_shift(context->particles, i);
    double length = vec_length(step);
    double ahead = greater(length, if_hit) * context->substeps;
    // What meets only scenery has few neighbours however wide its margin is.
    bool crowds = point->solidity == JG_MEETS_ALL || point->carries_vertex;
    ahead = crowds ? lesser(ahead, MOVING_MARGIN * point->size) : 2 * (ahead + fall);
    if (!crowds && !(point->solidity && has_scenery)) length = INFINITY; // it meets nothing
    field_set(neighbours->anchor, i, vec_move(current_position(context->particles, i), step, -0.5));
    neighbours->margin[i] = (float)(share * (RESTING_MARGIN * point->size + ahead) + length / 2);
  }
  for (int i = surface->first_vertex; i < surface->first_corner; i++) {
    jg_vertex under = jg_nodes_under(surface, i);
    jg_vec anchor = {0, 0};
    neighbours->margin[i] = 0;
    for (int k = 0; k < 4; k++) {
      anchor = vec_move(anchor, field_get(neighbours->anchor, under.node[k]), under.weight[k]);
      neighbours->margin[i] += under.weight[k] * neighbours->margin[under.node[k]];
    }
    field_set(neighbours->anchor, i, anchor);
  }
  for (int i = surface->first_corner; i < surface->point_count; i++) {
    jg_motion corner = motion_of(context->contacts, i);
    field_set(neighbours->anchor, i, motion_at(corner, 0.5));
    jg_vec from = vec_sub(corner.from, field_get(neighbours->anchor, i));
    context->contacts->rows[i].part[JG_FROM_X] = (float)from.x;
    context->contacts->rows[i].part[JG_FROM_Y] = (float)from.y;
    neighbours->margin[i] = (float)(vec_length(corner.step) * (share * context->substeps + 0.51));
  }
}

// ---- Circles for the grid: one for each point with the edge that starts there, and then one for
// each edge, of which only a cloth's are used. ----

static int edge_in_circle(const jg_surface *surface, int circle) {
  return circle < surface->point_count ? surface->points[circle].edge
                                       : circle - surface->point_count;
}

static jg_disc circle_round(const jg_contacts *contacts, int a, int b, double more) {
  const jg_neighbours *neighbours = &contacts->neighbours;
  const jg_point *point = &contacts->surface.points[a];
  jg_vec from = field_get(neighbours->anchor, a), to = field_get(neighbours->anchor, b);
  double margin = greater(neighbours->margin[a], neighbours->margin[b]);
  double radius = point->radius + point->skin + margin + more;
  if (a != b) radius += vec_length(vec_sub(to, from)) / 2;
  return (jg_disc){(float)((from.x + to.x) / 2), (float)((from.y + to.y) / 2), (float)radius};
}

// Points that meet only scenery are given no radius, which keeps them from finding each other.
// The obstacles are widened by their margin instead. Returns how many circles there are.
static int make_circles(const jg_contact_context *context) {
  const jg_contacts *contacts = context->contacts;
  const jg_surface *surface = &contacts->surface;
  jg_disc *circles = contacts->neighbours.circles;
  double widest = 0;
  for (int i = 0; i < surface->point_count; i++) {
    const jg_point *point = &surface->points[i];
    int end = point->edge == JG_NONE ? i : surface->edges[point->edge].b;
    circles[i] = circle_round(contacts, i, end, i >= surface->first_corner ? widest : 0);
    if (point->solidity == JG_MEETS_ALL) continue;
    bool needed = point->solidity == JG_MEETS_SCENERY && context->obstacles->count > 0;
    if (needed) widest = greater(widest, circles[i].radius);
    circles[i].radius = needed ? 0 : -1;
  }
  for (int e = 0; e < first_wall(surface); e++) {
    const jg_edge *edge = &surface->edges[e];
    jg_disc *circle = &circles[surface->point_count + e];
    circle->radius = -1;
    if (surface->points[edge->a].edge == e) continue;
    *circle = circle_round(contacts, edge->a, edge->b, 0);
  }
  int count = surface->point_count + first_wall(surface);
  while (count > 0 && circles[count - 1].radius < 0) count--;
  return count;
}

// ---- Searching ----

static void consider_discs(jg_contacts *contacts, jg_pair pair) {
  const jg_point *a = &contacts->surface.points[pair.a], *b = &contacts->surface.points[pair.b];
  jg_disc_pairs *discs = &contacts->discs;
  if ((a->group != 0 && a->group == b->group) || a->inverse_mass + b->inverse_mass == 0) return;
  if (discs->count < discs->room) {
    discs->found[discs->count++] = pair;
  } else {
    contacts->neighbours.full = true;
  }
}

static void consider_pairs(const void *given, const jg_pair *pairs, int count) {
  const jg_contact_context *context = given;
  const jg_surface *surface = &context->contacts->surface;
  for (const jg_pair *pair = pairs; pair < pairs + count; pair++) {
    int a = (int)pair->a, b = (int)pair->b;
    if (b < surface->first_vertex && is_disc(&surface->points[a]) && is_disc(&surface->points[b])) {
      consider_discs(context->contacts, *pair);
      continue;
    }
    int edge_a = edge_in_circle(surface, a), edge_b = edge_in_circle(surface, b);
    if (a < surface->point_count && edge_b != JG_NONE) jg_consider_edge(context, a, edge_b);
    if (b < surface->point_count && edge_a != JG_NONE) jg_consider_edge(context, b, edge_a);
  }
}

bool jg_search_circles(const jg_contact_context *context, int count, jg_pair_consumer *consume) {
  jg_neighbours *neighbours = &context->contacts->neighbours;
  jg_pair_search search = {.discs = neighbours->circles,
                           .count = count,
                           .cell = context->cell_size,
                           .scratch = neighbours->grid,
                           .pairs = neighbours->candidates,
                           .capacity = count,
                           .consume = consume,
                           .consumer = context,
                           .most_consumed = (int64_t)MOST_CANDIDATES * count};
  (context->all_pairs ? jg_all_pairs : jg_grid_pairs)(&search);
  neighbours->tests = search.tests;
  return !search.overflow;
}

static void list_walls(const jg_contact_context *context) {
  const jg_surface *surface = &context->contacts->surface;
  const jg_neighbours *neighbours = &context->contacts->neighbours;
  jg_box box = context->options->bounds;
  for (int i = 0; i < surface->first_corner; i++) {
    double within = surface->points[i].radius + neighbours->margin[i];
    jg_vec at = field_get(neighbours->anchor, i);
    double room[JG_WALLS] = {at.y - box.ymin, box.xmax - at.x, box.ymax - at.y, at.x - box.xmin};
    if (lesser(lesser(room[0], room[1]), lesser(room[2], room[3])) > within) continue;
    for (int wall = 0; wall < JG_WALLS; wall++) {
      if (room[wall] <= within) jg_consider_edge(context, i, first_wall(surface) + wall);
    }
  }
}

// If the contacts do not fit, narrower margins may make them.
static void search(const jg_contact_context *context) {
  static const double SHARES[] = {1, 0.25, 0};
  jg_contacts *contacts = context->contacts;
  jg_neighbours *neighbours = &contacts->neighbours;
  jg_memorise_contacts(contacts, 1);
  neighbours->full = true;
  for (int attempt = 0; attempt < 3 && neighbours->full; attempt++) {
    neighbours->full = false;
    contacts->discs.count = 0;
    jg_clear_edge_contacts(contacts);
    set_margins(context, SHARES[attempt]);
    jg_fill_rows(context, false);
    if (context->options->has_bounds) list_walls(context);
    neighbours->full |= !jg_search_circles(context, make_circles(context), consider_pairs);
  }
  jg_batch_discs(context);
  jg_find_ways_out(context);
  jg_sum_pushes(context);
  jg_forget_placing(context);
  contacts->warm.saved = neighbours->stale = neighbours->doubtful = false;
  contacts->crowded |= neighbours->full;
}

float jg_track_particles(const jg_contact_context *context, bool warm) {
  jg_contacts *contacts = context->contacts;
  const jg_particles *particles = context->particles;
  jg_field position = particles->position, shift = particles->shift;
  jg_field previous = particles->previous_shift, anchor = contacts->neighbours.anchor;
  jg_field push = contacts->warm.push;
  const float *margins = contacts->neighbours.margin;
  wide_mask strayed = {0};
  wide longest = wide_of(0);
  EACH_WIDE (i, particles->count) {
    wide_vec now = field_load(shift, i);
    wide_vec step = wide_sub(now, field_load(previous, i));
    wide_vec stray = wide_add(wide_sub(field_load(position, i), field_load(anchor, i)), now);
    wide margin = load(margins + i);
    strayed |= wide_dot(stray, stray) > margin * margin;
    if (warm) step = wide_add(step, field_load(push, i));
    longest = wide_max(longest, wide_dot(step, step));
  }
  // A list that overflowed is as good as stale.
  if (wide_any(strayed) || contacts->neighbours.stale || contacts->neighbours.full) search(context);
  return sqrtf(wide_greatest(longest));
}

void jg_track_particle(const jg_contact_context *context, int particle) {
  const jg_contacts *contacts = context->contacts;
  const jg_neighbours *neighbours = &contacts->neighbours;
  jg_vec at = current_position(context->particles, particle);
  double stray = vec_length(vec_sub(at, field_get(neighbours->anchor, particle)));
  double slack =
      context->particles->radius[particle] > 0 ? BOUNCE_SLACK * contacts->surface.least_radius : 0;
  if (!neighbours->full && stray > neighbours->margin[particle] + slack) search(context);
}
