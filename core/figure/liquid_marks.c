// A liquid is one mark: the rings of its surface, and then the parts of things that are under it.
// It is painted over them, so they are seen through it. Its indices give each point a `stroke`, and
// its mesh has x, y and a radius for each drop.
#include "figure/solid_marks.h"

#include "base/elementary.h"
#include "world/insides.h"

// How a point is reached from the one before. After each ring comes the mark's first point again,
// so that all its points also make one polygon with the same inside.
typedef enum stroke { JUMP, FREE, WETTING } stroke;

#define SPRAY 16 // drops; a ring with less area than they have covers nothing that it touches

// ---- Shores, from the marks of what the liquid may wet ----

static jg_vec point_at(const float *numbers) { return vec(numbers[0], numbers[1]); }

// Each thing that moves is an owner, counting from 1. The others have 0.
static int gather_shores(const jg_drawing *drawing, jg_shores *shores) {
  int owners = 0;
  uint32_t thing = 0;
  for (const jg_mark *mark = drawing->marks; mark < drawing->marks + drawing->mark_count; mark++) {
    const float *n = drawing->numbers + mark->first;
    jg_mark_kind kind = mark->kind;
    bool is_ring = kind == JG_MARK_OBSTACLE || kind == JG_MARK_JELLY || kind == JG_MARK_SOLID;
    if (mark->thing && mark->thing != thing) {
      shores->owner = kind == JG_MARK_OBSTACLE || mark->style & JG_FIXED ? 0 : ++owners;
      thing = mark->thing;
    }
    for (int k = 0; (is_ring || kind == JG_MARK_HOLE) && k < mark->count; k += 2)
      jg_add_shore(shores, point_at(n + k), point_at(n + (k + 2) % mark->count), 0);
    for (int k = 0; kind == JG_MARK_WALLS && k < 4; k++) {
      jg_add_shore(shores, vec(n[k & 2], n[1 + ((k + 1) & 2)]),
                   vec(n[(k + 1) & 2], n[1 + ((k + 2) & 2)]), 0);
    }
    if (kind == JG_MARK_WHEEL) {
      jg_add_shore(shores, point_at(n), point_at(n), n[2]);
      if (n[4] > 0) jg_add_shore(shores, point_at(n), point_at(n), -n[4]);
    }
    int size = kind == JG_MARK_ROPE ? 5 : 3;
    for (int k = 0; (kind == JG_MARK_ROPE || kind == JG_MARK_DISCS) && k < mark->count; k += size) {
      shores->owner = ++owners;
      jg_add_capsule_shores(shores, point_at(n + k), point_at(n + k + size - 3), n[k + size - 1]);
    }
  }
  return owners;
}

// ---- Rings ----

typedef struct pen {
  jg_drawing *drawing;
  jg_list strokes;     // of int
  jg_vec first, start; // of the mark, and of the ring
  bool is_down;
} pen;

static void put(pen *p, jg_vec at, int how) {
  jg_put_point(p->drawing, at);
  jg_append(&p->strokes, &how, sizeof how, &p->drawing->error);
}

static void go_to(pen *p, jg_vec at, stroke how) {
  if (!p->strokes.count) p->first = at;
  if (!p->is_down) p->start = at;
  put(p, at, p->is_down ? (int)how : JUMP);
  p->is_down = true;
}

static void close_ring(pen *p, stroke how) {
  put(p, p->start, (int)how);
  put(p, p->first, JUMP);
  p->is_down = false;
}

// ---- What is under water ----

// How one ring wets one thing.
typedef struct wetting {
  const jg_surface_point *ring;
  double displaced; // ∮ x dy along what is wet; negative where the thing holds the liquid
  double bottom, left, right;
  jg_vec tops[2]; // of what is wet from the left, and from the right
  bool is_wet[2];
  bool leans; // on something else, which may keep one side or its foot dry
} wetting;

typedef struct bather {
  jg_box box;
  wetting latest, best; // that which it displaces most is the one that it is in
} bather;

static void end_wetting(bather *thing) {
  const wetting *it = &thing->latest;
  double width = thing->box.xmax - thing->box.xmin, height = thing->box.ymax - thing->box.ymin;
  // A stream that only runs over it gets neither across it nor under it.
  bool is_round =
      it->is_wet[0] && it->is_wet[1] &&
      (it->right - it->left > 0.8 * width || it->bottom < thing->box.ymin + height / 10);
  if (it->displaced > thing->best.displaced && (it->leans || is_round)) thing->best = *it;
  jg_vec top = {thing->box.xmin, thing->box.ymax};
  thing->latest = (wetting){.bottom = INFINITY, INFINITY, -INFINITY, {top, top}};
}

static wetting *wetting_by(bather *thing, const jg_surface_point *ring) {
  if (thing->latest.ring != ring) end_wetting(thing);
  thing->latest.ring = ring;
  return &thing->latest;
}

static void note_wetting(wetting *it, jg_box box, jg_vec from, jg_vec to) {
  // The second term tips the balance for a thing that is wet only on top.
  it->displaced += (from.x + to.x - box.xmin - box.xmax) / 2 * (from.y - to.y) +
                   (box.ymax - box.ymin) / 20 * (to.x - from.x);
  it->left = lesser(it->left, to.x);
  it->right = greater(it->right, to.x);
  if (from.y == to.y) return;
  int side = to.y < from.y;
  jg_vec top = side ? from : to;
  it->bottom = lesser(it->bottom, lesser(from.y, to.y));
  if (!it->is_wet[side] || top.y > it->tops[side].y) it->tops[side] = top;
  it->is_wet[side] = true;
}

// From one side's top to the other's. If that is steep, the higher is only a splash.
static double waterline(const wetting *it, double x) {
  jg_vec left = it->tops[!it->is_wet[0]], right = it->tops[it->is_wet[1]];
  double span = right.x - left.x, low = lesser(left.y, right.y);
  if (span <= 0 || it->leans) return greater(left.y, right.y);
  return lesser(left.y + (right.y - left.y) * clamp((x - left.x) / span, 0, 1), low + span / 3);
}

// No drop may reach the inside of a sunk heap, so what a sunk thing lies on is under water too.
static void cover(bather *things, int owners, const bather *upper, double margin) {
  jg_box over = upper->box;
  if (upper->best.displaced <= 0 || waterline(&upper->best, over.xmin) < over.ymax - margin) return;
  for (bather *it = things + 1; it <= things + owners; it++) {
    jg_box box = it->box;
    if (it->best.displaced > 0 || box.xmax < over.xmin + margin || box.xmin > over.xmax - margin ||
        box.ymax < over.ymin - margin || box.ymin + box.ymax > 2 * over.ymin)
      continue;
    jg_vec top = {box.xmin, box.ymax};
    it->best = (wetting){.displaced = 1, box.ymin, .tops = {top, top}};
    cover(things, owners, it, margin);
  }
}

// An edge of a thing, pressed flat where it is above the waterline or below what is wet.
static void draw_wet_edge(pen *p, const wetting *it, jg_vec from, jg_vec to) {
  double above[] = {from.y - waterline(it, from.x), to.y - waterline(it, to.x)};
  double top = above[0] / (above[0] - above[1]), bottom = (it->bottom - from.y) / (to.y - from.y);
  const double parts[] = {0, lesser(top, bottom), greater(top, bottom), 1};
  for (int k = 0; k < 4; k++) {
    if (!(parts[k] >= 0 && parts[k] <= 1)) continue;
    jg_vec at = vec_move(from, vec_sub(to, from), parts[k]);
    go_to(p, vec(at.x, clamp(at.y, it->bottom, waterline(it, at.x))), WETTING);
  }
}

static void draw_wet_shore(pen *p, const wetting *it, const jg_shore *shore) {
  enum { SIDES = 32 };
  jg_vec spoke = {1.005 * shore->radius, 0};
  for (int k = 0; shore->radius != 0 && k < SIDES; k++) {
    jg_vec next = vec_rotate(spoke, jg_direction((shore->radius > 0 ? 2 : -2) * JG_PI / SIDES));
    draw_wet_edge(p, it, vec_add(shore->from, spoke), vec_add(shore->from, next));
    spoke = next;
  }
  if (shore->radius == 0) draw_wet_edge(p, it, shore->from, shore->to);
}

static void draw_wet_things(pen *p, const jg_shore *shores, int count, const bather *things) {
  for (int k = 0, first = 0; k < count; k++) {
    const jg_shore *shore = &shores[k];
    if (!shore->owner || things[shore->owner].best.displaced <= 0) continue;
    if (!p->is_down) first = k;
    draw_wet_shore(p, &things[shore->owner].best, shore);
    bool is_round = shore->to.x == shores[first].from.x && shore->to.y == shores[first].from.y;
    if (is_round || k + 1 == count || shore[1].owner != shore->owner) close_ring(p, WETTING);
  }
}

// ---- The surface ----

static void draw_ring(pen *p, const jg_surface_point *ring, int count, const jg_shore *shores,
                      bather *things, double least_area) {
  double area = 0;
  for (int k = 2; k < count; k++) area += jg_signed_area(ring[0].at, ring[k - 1].at, ring[k].at);
  // It starts between two points, where a painter's curve needs no rounding.
  go_to(p, vec_scale(vec_add(ring[count - 1].at, ring[0].at), 0.5), JUMP);
  for (int k = 0; k <= count; k++) {
    const jg_surface_point *from = &ring[(k + count - 1) % count], *to = &ring[k % count];
    stroke how = !shores || from->shore < 0 || to->shore < 0 ? FREE : WETTING;
    if (k == count) {
      close_ring(p, how);
      return;
    }
    if (how == WETTING && (area < 0 || area > least_area)) {
      bather *last = &things[shores[from->shore].owner], *thing = &things[shores[to->shore].owner];
      note_wetting(wetting_by(thing, ring), thing->box, from->at, to->at);
      if (last != thing) wetting_by(last, ring)->leans = thing->latest.leans = true;
    }
    bool is_on_the_way = how == WETTING && shores[to->shore].radius == 0 &&
                         from->shore == to->shore && to->shore == ring[(k + 1) % count].shore;
    if (!is_on_the_way) go_to(p, to->at, how);
  }
}

static void draw_liquid(jg_drawing *drawing, const jg_liquids *liquids, int slot, double back,
                        const jg_shores *all, int owners) {
  const jg_shore *shores = all->list.items;
  jg_list surface = jg_trace_surface(liquids, slot, back, all);
  const jg_surface_point *points = surface.items;
  bather *things = jg_allocate((size_t)owners + 1, sizeof *things, &drawing->error);
  double margin = 0.7 * liquids->list[slot].def.spacing; // of a thing, that drops may not reach
  pen p = {drawing};
  jg_begin_thing(drawing, JG_MARK_LIQUID, NULL, 0, liquids->list[slot].generation);
  if (things) {
    for (int k = 0; k < all->list.count; k++) {
      const jg_shore *it = &shores[k];
      jg_box box = box_widened(box_including(box_around(it->from), it->to), fabs(it->radius));
      bool is_first = k == 0 || it->owner != it[-1].owner;
      things[it->owner].box = is_first ? box : box_union(things[it->owner].box, box);
    }
    for (int first = 0, end; first < surface.count; first = end) {
      end = end_of_surface_ring(points, first);
      draw_ring(&p, points + first, end - first, shores, things,
                SPRAY * area_of_drop(&liquids->list[slot].def));
    }
    for (int k = 0; k <= owners; k++) {
      end_wetting(&things[k]);
      wetting *it = &things[k].best;
      it->bottom = it->leans ? things[k].box.ymin : it->bottom - margin;
    }
    for (int k = 1; k <= owners; k++) cover(things, owners, &things[k], margin);
    draw_wet_things(&p, shores, all->list.count, things);
  }
  jg_mark_begin(drawing, JG_MARK_INDICES, NULL, 0);
  for (int k = 0; k < p.strokes.count; k++) jg_put(drawing, ((int *)p.strokes.items)[k]);
  jg_release(p.strokes.items);
  jg_release(things);
  jg_release(surface.items);
}

// The keyboard takes hold of the drop that is nearest to the middle, or of the middle if it is wet.
static void draw_drops(jg_drawing *drawing, const jg_liquids *liquids, int slot, double back) {
  const jg_held_liquid *liquid = &liquids->list[slot];
  jg_vec middle = {0}, nearest = {INFINITY, 0};
  if (drawing->detailed) jg_mark_begin(drawing, JG_MARK_MESH, NULL, 0);
  EACH_DROP (drop, liquids) {
    if (drop->liquid != slot) continue;
    middle = vec_move(middle, drop->position, 1.0 / liquid->count);
    if (!drawing->detailed) continue;
    jg_put_point(drawing, vec_move(drop->position, vec(drop->travel[0], drop->travel[1]), back));
    jg_put(drawing, liquid->def.spacing / 4);
  }
  EACH_DROP (drop, liquids) {
    jg_vec off = vec_sub(drop->position, middle);
    if (drop->liquid == slot && vec_dot(off, off) < vec_dot(nearest, nearest)) nearest = off;
  }
  if (liquid->count == 0) return;
  bool is_wet = vec_length(nearest) < 0.6 * liquid->def.spacing;
  jg_draw_handle(drawing, NULL, JG_HIDDEN, is_wet ? middle : vec_add(middle, nearest));
}

void jg_draw_liquids(jg_drawing *drawing, const jg_world *world) {
  const jg_liquids *liquids = jg_liquids_of(world);
  if (liquids->count == 0 || jg_failed(&drawing->error)) return;
  jg_shores shores = {.error = &drawing->error};
  int owners = drawing->mark_count ? gather_shores(drawing, &shores) : 0;
  double back = jg_way_back(world, drawing->blend);
  for (int slot = 0; slot < liquids->count; slot++) {
    draw_liquid(drawing, liquids, slot, back, &shores, owners);
    draw_drops(drawing, liquids, slot, back);
  }
  jg_release(shores.list.items);
}
