// Cutting solids. Every piece's shape is made, and its room reserved, before anything changes.
#include "base/memory.h"
#include "world/joint_hooks.h"
#include "world/solid_fragments.h"
#include "world/solids.h"

// Pieces that would lose or gain more than this share of the mass are not made.
static const double MOST_LOST = 1e-4;

typedef struct piece {
  jg_solid_shape *shape; // whose origin is a place in its parent's shape
  int parent;            // a link
  struct piece *next;
} piece;

static void free_pieces(piece *list) {
  for (piece *next; list; list = next) {
    next = list->next;
    jg_release(list->shape);
    jg_release(list);
  }
}

// ---- Planning ----

// Turns the fragment's points back into metres. `rings` is given its outline and its holes.
static jg_solid_part part_of(const jg_solid *solid, const jg_fragment *fragment, double unit,
                             jg_polygon *rings) {
  const jg_shape_part *was = &parts_of(solid->shape)[fragment->part];
  jg_solid_part part = {.density = was->weight == 1 ? 0 : was->weight * solid->def.density};
  if (fragment->whole && was->radius > 0) {
    part.shape = (jg_shape){JG_CIRCLE, {was->centre.x, was->centre.y, was->radius}};
    part.bore = was->bore;
    return part;
  }
  const jg_region *region = &fragment->region;
  for (int k = 0; k < jg_point_count(region); k++)
    region->points[k] = vec_scale(region->points[k], unit);
  for (int r = 0; r < region->ring_count; r++) rings[r] = jg_ring(region, r);
  part.shape = (jg_shape){JG_POLYGON, .polygon = rings[0]};
  part.holes = rings + 1;
  part.hole_count = region->ring_count - 1;
  return part;
}

// A piece passes the checks that any new solid does, so that it can be saved and restored.
static piece *shape_pieces(const jg_solids *solids, const jg_solid *solid, const jg_fragments *all,
                           jg_error *error) {
  int ring_count = 0;
  for (int k = 0; k < all->count; k++) ring_count += all->list[k].region.ring_count;
  jg_solid_part *parts = jg_allocate((size_t)all->count, sizeof *parts, error);
  jg_polygon *rings = jg_allocate((size_t)ring_count, sizeof *rings, error);
  piece *list = NULL, **end = &list;
  for (int n = 0; n < all->piece_count && (*end = jg_allocate(1, sizeof **end, error)); n++) {
    jg_solid_def def = {parts, .density = solid->def.density};
    for (int k = 0, used = 0; k < all->count; k++) {
      if (all->list[k].piece != n) continue;
      parts[def.part_count++] = part_of(solid, &all->list[k], all->unit, rings + used);
      used += all->list[k].region.ring_count;
    }
    **end = (piece){jg_shape_of_parts(&(jg_solids){0}, &def, error), link_to_solid(solids, solid)};
    end = &(*end)->next;
  }
  jg_release(parts);
  jg_release(rings);
  return list;
}

// NULL if the solid stays whole, as it does when a piece would be too thin to be a solid.
static piece *pieces_of(const jg_solids *solids, const jg_solid *solid, jg_polyline line,
                        jg_error *error) {
  jg_error own = {JG_OK};
  jg_fragments all = jg_fragment_solid(solid, line, &own);
  piece *list = all.piece_count > 1 ? shape_pieces(solids, solid, &all, &own) : NULL;
  jg_free_fragments(&all);
  if (own.status == JG_NO_MEMORY || own.status == JG_OVER_LIMIT) *error = own;
  double area = 0;
  for (const piece *it = list; it && !jg_failed(&own); it = it->next) area += it->shape->area;
  if (fabs(area / solid->shape->area - 1) <= MOST_LOST) return list;
  free_pieces(list);
  return NULL;
}

// ---- Replacing ----

// It moves as that part of its parent did.
static jg_solid *insert_piece(jg_simulation *simulation, const jg_solid *parent, piece *it) {
  jg_vec arm = vec_rotate(it->shape->origin, parent->turn);
  it->shape->origin = vec_add(parent->shape->origin, it->shape->origin);
  jg_solid *solid = jg_insert_solid(simulation, &parent->def, it->shape);
  it->shape = NULL;
  solid->centre = vec_add(parent->centre, arm);
  solid->angle = parent->angle;
  solid->turn = parent->turn;
  solid->velocity = velocity_at(parent->velocity, parent->spin, arm);
  solid->spin = parent->spin;
  solid->flies = parent->flies;
  solid->parent = parent->generation;
  return solid;
}

// Turns a place in a parent's shape into one in the shape of the nearest piece, which it returns.
static jg_solid *heir_of(const jg_solids *solids, const jg_solid *parent, jg_solid *first_piece,
                         jg_vec *place) {
  jg_vec point = place_on_solid(parent, *place);
  jg_solid *heir = jg_nearest_solid_from(solids, first_piece, point);
  *place = place_in_shape(heir, point);
  return heir;
}

static void hand_down(jg_simulation *simulation, jg_solid *parent, jg_solid *first_piece) {
  jg_solids *solids = &simulation->solids;
  jg_hand_down_solid_joints(simulation, parent, first_piece);
  while (parent->first_anchor) {
    jg_anchor anchor = *anchor_at(solids, parent->first_anchor);
    jg_forget_anchor(simulation, anchor.particle);
    jg_solid *heir = heir_of(solids, parent, first_piece, &anchor.place);
    jg_attach_anchor(simulation, heir, anchor.particle, anchor.place);
  }
  for (const jg_solid *it = first_piece; it; it = solid_at(solids, it->later))
    jg_refresh_anchors(simulation, it, JG_RETUNED);
  if (solid_at(solids, solids->held) == parent)
    solids->held = link_to_solid(solids, heir_of(solids, parent, first_piece, &solids->grip));
}

static void replace_by_pieces(jg_simulation *simulation, piece *list) {
  jg_solid *first_piece = NULL;
  for (piece *it = list; it; it = it->next) {
    jg_solid *parent = solid_at(&simulation->solids, it->parent),
             *solid = insert_piece(simulation, parent, it);
    if (!first_piece) first_piece = solid;
    if (it->next && it->next->parent == it->parent) continue;
    hand_down(simulation, parent, first_piece);
    jg_remove_solid(simulation, parent);
    first_piece = NULL;
  }
}

int jg_cut_solids(jg_simulation *simulation, jg_polyline line, jg_growth others, jg_error *error) {
  const jg_solids *solids = &simulation->solids;
  jg_growth growth = others;
  piece *list = NULL, **end = &list;
  int parents = 0, their_corners = 0;
  EACH_SOLID (solid, solids) {
    if (!jg_failed(error)) *end = pieces_of(solids, solid, line, error);
    if (!*end) continue;
    jg_check_not_kept(error, solid->generation <= simulation->kept.generation);
    parents++;
    their_corners += solid->shape->corner_count;
    for (; *end; end = &(*end)->next) {
      growth.solids++;
      growth.solid_corners += (*end)->shape->corner_count;
    }
    jg_check_solid_limits(error, solids, growth.solids - parents,
                          growth.solid_corners - their_corners);
  }
  if (list && jg_reserve(simulation, growth, error)) replace_by_pieces(simulation, list);
  free_pieces(list);
  return growth.solids;
}
