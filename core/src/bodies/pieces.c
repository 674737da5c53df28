// Cuts a jelly. The blade is traced back onto the jelly's rest shape, which is sliced there,
// however the jelly is bent. Each piece is embedded in the same grid, so that each of its cells is
// a copy of one of the jelly's: it takes a part of that cell's fill, and the motion of its corners.
#include "bodies/pieces.h"

#include "base/memory.h"
#include "bodies/clay.h"

// In cells. A cut that would leave a smaller piece is not made.
static const double LEAST_PIECE = 0.3;

// In cells: how closely the blade is traced.
static const double SHORTEST_STEP = 0.1, TRACE_TOLERANCE = 0.02;

static const double KERF = 2e-4; // cells: how far a piece's outline stays from the blade

typedef struct cutter {
  const jg_mesh *mesh;
  const jg_particles *particles;
  jg_region sliced;
  jg_region rest; // the outline's points at rest, in cells
  jg_vec *inset;  // the same points in the world, a hair inward
  jg_vec *trace;  // one passage of the blade, at rest
  int trace_count, trace_room;
} cutter;

// ---- Tracing the blade ----

// Solves for the place (u, v) in a cell that is now at `point`, by Newton's method.
static bool locate_in_cell(const cutter *cut, const jg_cell *cell, jg_vec point, jg_vec *place) {
  jg_vec p[4];
  int beyond = 0; // a bit for each side of the point on which there is a corner
  for (int k = 0; k < 4; k++) {
    p[k] = vec_sub(position_of(cut->particles, cut->mesh->first + cell->nodes[k]), point);
    beyond |= (p[k].x >= 0) | (p[k].x <= 0) << 1 | (p[k].y >= 0) << 2 | (p[k].y <= 0) << 3;
  }
  if (beyond != 15) return false;
  jg_vec across = vec_sub(p[1], p[0]), up = vec_sub(p[3], p[0]);
  jg_vec twist = vec_sub(vec_sub(p[2], p[3]), across), at = {0.5, 0.5};
  for (int i = 0; i < 4; i++) {
    jg_vec du = vec_move(across, twist, at.y), dv = vec_move(up, twist, at.x);
    jg_vec miss = vec_move(vec_move(p[0], du, at.x), up, at.y);
    at = vec_move(at, vec(vec_cross(miss, dv), vec_cross(du, miss)), -1 / vec_cross(du, dv));
  }
  *place = vec_add(at, jg_corner_place(cell, 0));
  return fabs(at.x - 0.5) < 0.501 && fabs(at.y - 0.5) < 0.501;
}

// Where cells overlap, the trace stays with the one that is nearest to where it was.
static void trace_point(cutter *cut, jg_vec point) {
  const jg_embedding *shape = &cut->mesh->shape;
  jg_vec *last = &cut->trace[cut->trace_count - 1];
  double least = INFINITY;
  for (int c = 0; c < shape->cell_count && cut->trace_count + 1 < cut->trace_room; c++) {
    jg_vec place;
    if (!locate_in_cell(cut, &shape->cells[c], point, &place)) continue;
    double step = vec_length(vec_sub(place, *last));
    if (step >= least || !jg_winding_number(&cut->rest, place)) continue;
    least = step;
    last[1] = place;
  }
  cut->trace_count += least >= SHORTEST_STEP && least < INFINITY;
}

static jg_vec point_on_blade(jg_polyline blade, double along) {
  int s = (int)lesser(along, blade.count - 2);
  return vec_move(blade.points[s], vec_sub(blade.points[s + 1], blade.points[s]), along - s);
}

// Visits each corner of the blade between two meetings, and a point in about every cell.
static int slit_between(cutter *cut, jg_polyline blade, jg_meeting in, jg_meeting out,
                        jg_error *error) {
  cut->trace[0] = in.point;
  cut->trace_count = 1;
  for (double from = in.along_blade; from < out.along_blade;) {
    double to = lesser(floor(from) + 1, out.along_blade);
    jg_vec start = point_on_blade(blade, from), way = vec_sub(point_on_blade(blade, to), start);
    int steps =
        1 + (int)lesser(vec_length(way) / jg_shortest_side(cut->mesh), cut->trace_room / 4.0);
    for (int k = 1; k <= steps - (to == out.along_blade); k++) {
      trace_point(cut, vec_move(start, way, (double)k / steps));
    }
    from = to;
  }
  cut->trace[cut->trace_count++] = out.point;
  int count = jg_simplify_line(cut->trace, cut->trace_count, TRACE_TOLERANCE);
  return jg_slice_region(&cut->sliced, (jg_polyline){cut->trace, count}, LEAST_PIECE, error);
}

// Parts of a jelly may overlap a little, so the nth way in is paired with the nth way out.
static int slit_along(void *context, jg_polyline blade, int lap, jg_error *error) {
  cutter *cut = context;
  int slits = 0;
  jg_meeting in = {.along_blade = -1}, out = in;
  while (jg_next_meeting(&cut->rest, cut->inset, blade, in.along_blade, true, &in) &&
         in.along_blade < lap &&
         jg_next_meeting(&cut->rest, cut->inset, blade, greater(in.along_blade, out.along_blade),
                         false, &out)) {
    slits += slit_between(cut, blade, in, out, error);
  }
  if (out.along_blade >= 0 || lap == blade.count) return slits;
  // A loop that meets no edge is all inside, or all outside.
  cut->trace[0] = vec(-1, -1);
  cut->trace_count = 1;
  trace_point(cut, blade.points[0]);
  in = out = (jg_meeting){.point = cut->trace[1]};
  out.along_blade = lap;
  return cut->trace_count > 1 ? slit_between(cut, blade, in, out, error) : 0;
}

// ---- Making the pieces ----

static int shared_nodes(const jg_cell *a, const jg_cell *b) {
  int count = 0;
  for (int n = 0; n < 16; n++) count += a->nodes[n / 4] == b->nodes[n % 4];
  return count;
}

// The cells at the two ends of the edge that is nearest to a place in the jelly, and faces it.
static void find_nearest_edge(const jg_embedding *shape, jg_vec place, int cells[2]) {
  double least = INFINITY;
  for (int i = 0, first = 0; i < shape->point_count; i++) {
    int next = shape->points[i].ends_ring ? first : i + 1;
    if (next == first) first = i + 1;
    jg_vec from = jg_point_place(shape, i), edge = vec_sub(jg_point_place(shape, next), from);
    jg_vec offset = vec_sub(place, from);
    double along = segment_fraction(vec(0, 0), edge, offset);
    double gap = vec_length(vec_move(offset, edge, -along)) + (vec_cross(edge, offset) < 0);
    if (gap >= least) continue;
    least = gap;
    cells[0] = shape->points[i].cell;
    cells[1] = shape->points[next].cell;
  }
}

// The jelly's cell that a piece's cell was cut from. `first` is the first that is not before it in
// the grid. Of doubled cells, it is the one that covers the same corner, or else that is joined to
// the nearest part of the outline.
static int find_parent(const jg_embedding *whole, const jg_cell *cell, jg_vec sample, int first) {
  const jg_cell *cells = whole->cells;
  int end = first;
  while (end < whole->cell_count && jg_cell_order(&cells[end]) == jg_cell_order(cell)) end++;
  if (end == first + 1) return first;
  int near[2] = {0, 0};
  find_nearest_edge(whole, sample, near);
  int parent = near[0], most = -1;
  for (int c = first; c < end; c++) {
    int shared =
        shared_nodes(&cells[c], &cells[near[0]]) + shared_nodes(&cells[c], &cells[near[1]]);
    if (~(cell->outside | cells[c].outside) & 15) shared += 16;
    if (shared <= most) continue;
    most = shared;
    parent = c;
  }
  return parent;
}

// Until its jelly is made, a piece holds a bare embedding, and the parent of each of its cells.
typedef struct draft {
  jg_embedding shape;
  int *parents;
} draft;

static void draft_piece(const jg_mesh *mesh, draft *piece, const jg_region *sliced, int ring,
                        float *claimed, jg_error *error) {
  const jg_embedding *whole = &mesh->shape;
  jg_region region;
  jg_vec *samples = NULL;
  if (jg_allocate_region(&region, jg_point_count(sliced), error)) {
    jg_copy_piece(&region, sliced, ring);
    if (region.ring_count) jg_embed_region(&piece->shape, &region, &samples, error);
  }
  piece->shape.cell_size = mesh->made.cell_size;
  piece->parents = jg_allocate(piece->shape.cell_count, sizeof(int), error);
  for (int c = 0, first = 0; samples && piece->parents && c < piece->shape.cell_count; c++) {
    const jg_cell *cell = &piece->shape.cells[c];
    while (first < whole->cell_count && jg_cell_order(&whole->cells[first]) < jg_cell_order(cell)) {
      first++;
    }
    piece->parents[c] = find_parent(whole, cell, samples[c], first);
    claimed[piece->parents[c]] += cell->fill;
  }
  jg_free_region(&region);
  jg_release(samples);
}

// Beside a small hole, the cells of a doubled square may all have been traced to one parent. They
// then inherit the fill of the others too, which comes to claiming less of their own.
static void adopt_unclaimed(const jg_embedding *whole, float *claimed) {
  const jg_cell *cells = whole->cells;
  for (int first = 0, end; first < whole->cell_count; first = end) {
    float all = 0, taken = 0;
    for (end = first; end < whole->cell_count; end++) {
      if (jg_cell_order(&cells[end]) != jg_cell_order(&cells[first])) break;
      all += cells[end].fill;
      if (claimed[end] > 0) taken += cells[end].fill;
    }
    for (int c = first; c < end; c++) claimed[c] *= taken / all;
  }
}

// What is on a line of the grid stays on it, and nothing comes so near to one as to empty a cell.
static float give_way(float share, double by) {
  static const double NEAREST = 0.01;
  if (share == 0 || share == 1) return share;
  return (float)clamp(share + by, lesser(share, NEAREST), greater(share, 1 - NEAREST));
}

// Outlines that lay on each other would cross or miss as rounding chose, and the pieces would part
// at random. So each point gives way a little.
static void leave_kerf(jg_embedding *shape) {
  for (int first = 0, end; first < shape->point_count; first = end) {
    end = jg_ring_end(shape, first);
    jg_vec start = jg_point_place(shape, first), before = jg_point_place(shape, end - 1);
    for (int k = first; k < end; k++) {
      jg_vec at = jg_point_place(shape, k);
      jg_vec after = k + 1 < end ? jg_point_place(shape, k + 1) : start;
      jg_vec in = vec_sub(at, before), out = vec_sub(after, at);
      double kerf = lesser(KERF, lesser(vec_length(in), vec_length(out)) / 4);
      jg_vec inward = vec_scale(vec_right(vec_add(vec_unit(in), vec_unit(out))), -kerf / 2);
      jg_outline_point *it = &shape->points[k];
      it->u = give_way(it->u, inward.x);
      it->v = give_way(it->v, inward.y);
      before = at;
    }
  }
}

// The cells that were cut from one share out its fill.
static jg_piece *finish_piece(const jg_mesh *whole, const jg_particles *particles, draft *from,
                              const float *claimed, jg_piece *next, jg_error *error) {
  jg_piece *piece = jg_allocate(1, sizeof *piece, error);
  if (!piece) return next;
  piece->next = next;
  piece->sources = jg_allocate(from->shape.node_count, sizeof *piece->sources, error);
  for (int c = 0; piece->sources && c < from->shape.cell_count; c++) {
    jg_cell *cell = &from->shape.cells[c];
    int p = from->parents[c];
    const jg_cell *parent = &whole->shape.cells[p];
    cell->fill = (float)greater(parent->fill * (cell->fill / claimed[p]), JG_MIN_FILL);
    for (int k = 0; k < 4; k++) {
      jg_node_source *source = &piece->sources[cell->nodes[k]];
      bool copies = jg_cell_order(parent) == jg_cell_order(cell);
      int copied = copies ? whole->first + parent->nodes[k] : -1;
      if (source->particle > 0 && (!copies || source->particle == copied)) continue;
      jg_vec at = vec_sub(jg_corner_place(cell, k), jg_corner_place(parent, 0));
      source->position = jg_value_in_cell(whole, particles->position, p, at.x, at.y);
      source->velocity = jg_value_in_cell(whole, particles->velocity, p, at.x, at.y);
      source->particle = copied;
    }
  }
  leave_kerf(&from->shape);
  jg_jelly_def def = whole->jelly;
  def.columns = def.rows = 0;
  piece->mesh = jg_make_jelly(&def, &from->shape, whole->made.origin, error);
  if (is_clay(whole)) whole->clay->make(&piece->mesh, whole->dents, from->parents, error);
  piece->mesh.parent = whole->generation;
  piece->mesh.diagonal_ratio = whole->diagonal_ratio;
  return piece;
}

jg_piece *jg_make_pieces(const jg_mesh *mesh, const jg_particles *particles,
                         const jg_region *sliced, jg_error *error) {
  draft *drafts = jg_allocate(sliced->ring_count, sizeof *drafts, error);
  float *claimed = jg_allocate(mesh->shape.cell_count, sizeof *claimed, error);
  for (int r = 0; r < sliced->ring_count && !jg_failed(error); r++) {
    if (jg_ring_area(jg_ring(sliced, r)) > 0)
      draft_piece(mesh, &drafts[r], sliced, r, claimed, error);
  }
  if (!jg_failed(error)) adopt_unclaimed(&mesh->shape, claimed);
  jg_piece *pieces = NULL;
  for (int r = 0; drafts && r < sliced->ring_count; r++) {
    if (drafts[r].shape.cell_count)
      pieces = finish_piece(mesh, particles, &drafts[r], claimed, pieces, error);
    jg_free_embedding(&drafts[r].shape);
    jg_release(drafts[r].parents);
  }
  jg_release(drafts);
  jg_release(claimed);
  return pieces;
}

jg_piece *jg_cut_jelly(const jg_mesh *mesh, const jg_particles *particles, jg_polyline blade,
                       jg_error *error) {
  jg_box box = box_around(position_of(particles, mesh->first));
  for (int i = 1; i < jg_node_count(mesh); i++) {
    box = box_including(box, position_of(particles, mesh->first + i));
  }
  if (!boxes_meet(box, jg_box_of(blade.points, blade.count))) return NULL;
  int points = mesh->shape.point_count;
  cutter cut = {mesh, particles, .trace_room = 8 * points + blade.count};
  jg_allocate_region(&cut.sliced, points, error);
  jg_allocate_region(&cut.rest, points, error);
  jg_vec *now = jg_allocate(2 * points + cut.trace_room, sizeof *now, error);
  jg_piece *pieces = NULL;
  if (now) {
    cut.inset = now + points;
    cut.trace = cut.inset + points;
    for (int i = 0; i < points; i++) {
      now[i] = jg_value_on_outline(mesh, particles->position, i);
      cut.rest.points[i] = jg_point_place(&mesh->shape, i);
      if (mesh->shape.points[i].ends_ring) cut.rest.starts[++cut.rest.ring_count] = i + 1;
    }
    jg_region outline = {now, cut.rest.starts, cut.rest.ring_count};
    jg_inset(&outline, JG_GRAZE * jg_shortest_side(mesh), cut.inset);
    for (int r = 0; r < cut.rest.ring_count; r++) {
      jg_add_simplified_ring(&cut.sliced, jg_ring(&cut.rest, r), JG_STRAIGHT);
    }
    if (jg_each_stroke(blade, box, slit_along, &cut, error))
      pieces = jg_make_pieces(mesh, particles, &cut.sliced, error);
  }
  jg_free_region(&cut.sliced);
  jg_free_region(&cut.rest);
  jg_release(now);
  return pieces;
}

void jg_free_pieces(jg_piece *pieces) {
  for (jg_piece *next; pieces; pieces = next) {
    next = pieces->next;
    jg_release(pieces->sources);
    jg_release(pieces);
  }
}
