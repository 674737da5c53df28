// Finds the connected parts of a shape in each square of a grid.
//
// Grid lines cut the rings into arcs, and the rings cut grid lines into spans that lie inside the
// shape. Within one square, arcs and spans that meet end to end bound one part, which is a cell.
// The two cells on either side of a span share the nodes of that side.
#include "base/memory.h"
#include "geometry/embedding.h"
#include "geometry/sort.h"

static const double INSET = 1e-4;      // cells; keeps an edge on a grid line out of the next square
static const double ON_OUTLINE = 2e-3; // cells; a node this near the outline counts as on it

// A contact cannot hold a point that is much lighter than what presses on it, so a barely filled
// cell counts for more. A corner of a rectangle is a quarter as heavy as an inner node.
static const double LIGHTEST_POINT = 1.0 / 16; // of an inner node
static const double LEAST_FILL = 0.005;

enum { MOST_OUTLINE_POINTS = 100000 };

// Some of a cell's boundary: an arc, or a corner of its square that is inside the shape.
// Index 0 stands for none, here and in `crossing`.
typedef struct fragment {
  int parent;  // in a union-find forest; 0 for a corner that is outside
  int next;    // in the same square
  int cell;    // plus 1, at a root
  int corners; // a bit for each that it touches
  float area;  // its part of the integral of x dy round the cell
  float gap;   // of a ring that lies within one square, to its parent; and 0 of any other
} fragment;

// Where a ring passes over a grid line.
typedef struct crossing {
  double along; // the line
  int square;   // along the line
  int arcs[2];  // on the line's low side and its high side
  int *list;    // of those that cross this line the same way
  int next;     // in that list
} crossing;

typedef struct mesher {
  jg_embedding *mesh;
  int size[2];         // columns and rows of squares
  fragment *fragments; // from 1: four corners for each square, then the arcs
  int fragment_count, first_arc;
  jg_vec *samples; // a point on each arc
  crossing *crossings;
  int crossing_count;
  int *
      lines; // for each axis and grid line: the first crossing that opens a span, and that ends one
  int *node_parents; // a union-find forest of the cells' corners
} mesher;

static double coordinate(jg_vec p, int axis) { return axis ? p.y : p.x; }

// The corner that is `x` across and `y` up.
static int corner_at(int x, int y) { return y ? 3 - x : x; }

static int first_corner(const mesher *m, const int square[2]) {
  return 1 + 4 * (square[1] * m->size[0] + square[0]);
}

static int *span_ends(const mesher *m, int axis, int line) {
  return m->lines + 4 * line + 2 * axis;
}

static int root_fragment(const mesher *m, int f) {
  fragment *all = m->fragments;
  while (all[f].parent != f) f = all[f].parent = all[all[f].parent].parent;
  return f;
}

static int root_node(int *parents, int n) {
  while (parents[n] != n) n = parents[n] = parents[parents[n]];
  return n;
}

static int cell_of(const mesher *m, int f) { return m->fragments[root_fragment(m, f)].cell - 1; }

// ---- Rings into arcs ----

// Long edges are divided into parts of about a cell, so that they can bend with the mesh.
static double parts_of_edge(jg_vec edge) { return greater(floor(vec_length(edge) + 0.6), 1); }

static bool divide_edges(jg_region *divided, const jg_region *region, jg_error *error) {
  double count = 0;
  for (int writes = 0; writes < 2; writes++) {
    if (writes) {
      jg_check_limit(error, "cells along the outline", count, MOST_OUTLINE_POINTS);
      if (jg_failed(error) || !jg_allocate_region(divided, (int)count, error)) return false;
    }
    for (int r = 0; r < region->ring_count; r++) {
      jg_polygon ring = jg_ring(region, r);
      for (int i = 0; i < ring.count; i++) {
        jg_vec edge = vec_sub(ring.vertices[jg_next_in_ring(i, ring.count)], ring.vertices[i]);
        double parts = parts_of_edge(edge);
        count += parts;
        for (int k = 0; writes && k < parts; k++) {
          jg_add_point(divided, vec_move(ring.vertices[i], edge, k / parts));
        }
      }
      if (writes) jg_close_ring(divided);
    }
  }
  return true;
}

static void find_square(const mesher *m, jg_vec p, int square[2]) {
  for (int axis = 0; axis < 2; axis++) {
    square[axis] = (int)clamp(coordinate(p, axis), 0, m->size[axis] - 1);
  }
}

static int begin_arc(mesher *m, const int square[2]) {
  int arc = m->fragment_count++;
  fragment *last_corner = &m->fragments[first_corner(m, square) + 3];
  m->fragments[arc] = (fragment){.parent = arc, .next = last_corner->next};
  last_corner->next = arc;
  return arc;
}

static void extend_arc(mesher *m, int arc, const int square[2], jg_vec from, jg_vec to) {
  fragment *f = &m->fragments[arc];
  jg_vec middle = vec_scale(vec_add(from, to), 0.5);
  f->area += (float)((middle.x - square[0]) * (to.y - from.y));
  m->samples[arc - m->first_arc] = middle;
  jg_vec end = vec(to.x - square[0] - 0.5, to.y - square[1] - 0.5);
  if (lesser(fabs(end.x), fabs(end.y)) > 0.5 - ON_OUTLINE) {
    f->corners |= 1 << corner_at(end.x > 0, end.y > 0);
  }
  // A hole that lies within one square is in the same part as the arc that is nearest to it.
  for (int h = f->next; h && f->gap == 0; h = m->fragments[h].next) {
    jg_vec hole = m->samples[h - m->first_arc];
    jg_vec nearest = vec_move(from, vec_sub(to, from), segment_fraction(from, to, hole));
    float gap = (float)vec_length(vec_sub(nearest, hole));
    if (gap >= m->fragments[h].gap) continue;
    m->fragments[h].gap = gap;
    m->fragments[h].parent = arc;
  }
}

// The axis along which an edge next leaves a square, and at what fraction of the edge.
static int next_axis(jg_vec from, jg_vec edge, const int square[2], const int goal[2],
                     double *fraction) {
  double when[2];
  for (int axis = 0; axis < 2; axis++) {
    double way = square[axis] + (goal[axis] > square[axis]) - coordinate(from, axis);
    when[axis] = square[axis] == goal[axis] ? INFINITY : way / coordinate(edge, axis);
  }
  *fraction = lesser(when[0], when[1]);
  return when[1] < when[0];
}

// Walks from square to square along an edge. Returns the arc that it ends in.
static int trace_edge(mesher *m, int arc, jg_vec from, jg_vec to) {
  int square[2], goal[2];
  find_square(m, from, square);
  find_square(m, to, goal);
  jg_vec edge = vec_sub(to, from), reached = from;
  while (square[0] != goal[0] || square[1] != goal[1]) {
    double fraction;
    int axis = next_axis(from, edge, square, goal, &fraction);
    int rises = goal[axis] > square[axis], other = square[!axis];
    jg_vec at = vec_move(from, edge, fraction);
    extend_arc(m, arc, square, reached, at);
    crossing here = {clamp(coordinate(at, !axis), other, other + 1 - 1e-9), other};
    here.list = span_ends(m, axis, square[axis] + rises) + (rises == axis);
    here.arcs[!rises] = arc;
    square[axis] += rises ? 1 : -1;
    here.arcs[rises] = arc = begin_arc(m, square);
    extend_arc(m, arc, square, at, at);
    m->crossings[++m->crossing_count] = here;
    reached = at;
  }
  extend_arc(m, arc, square, reached, to);
  return arc;
}

static void join_fragments(mesher *m, int a, int b) {
  m->fragments[root_fragment(m, a)].parent = root_fragment(m, b);
}

// Only if it lies within one square, or only if it does not. Until the cells are known, each
// point's `cell` holds its arc.
static void trace_ring(mesher *m, const jg_vec *points, int first, int end, bool within) {
  int square[2];
  find_square(m, points[first], square);
  jg_box box = {square[0], square[1], square[0] + 1, square[1] + 1};
  if (box_contains(box, jg_box_of(points + first, end - first)) != within) return;
  int start = begin_arc(m, square), arc = start;
  m->fragments[arc].gap = 2 * within;
  for (int i = first; i < end; i++) {
    m->mesh->points[i] = (jg_outline_point){.cell = arc, .ends_ring = i + 1 == end};
    arc = trace_edge(m, arc, points[i], points[i + 1 < end ? i + 1 : first]);
  }
  join_fragments(m, arc, start);
}

// ---- The size of the mesh, before it is made ----

static int quarter_turns(int from, int to) { return from == to ? 0 : 2 - (from + to) % 2; }

// One ring's share of the nodes. Each is a grid point inside the shape, or lies beyond a crossing,
// or is a corner that the ring turns round between two crossings. Along a slope or an inner corner
// some are counted twice. There are at most four springs to each, so their limit holds as well.
static double most_nodes(const mesher *m, const jg_vec *points, int count) {
  double nodes = 0;
  int square[2], goal[2], first = -1, last = -1; // ways of crossing, in quarter turns
  find_square(m, points[0], square);
  for (int i = 0; i < count; i++) {
    jg_vec to = points[jg_next_in_ring(i, count)];
    find_square(m, to, goal);
    while (square[0] != goal[0] || square[1] != goal[1]) {
      double fraction;
      int axis = next_axis(points[i], vec_sub(to, points[i]), square, goal, &fraction);
      int step = goal[axis] > square[axis] ? 1 : -1, way = axis + 1 - step;
      if (axis == 0) nodes -= step * square[1]; // the grid points below, taken away or added
      if (first < 0) first = last = way;
      nodes += 1 + quarter_turns(last, way);
      last = way;
      square[axis] += step;
    }
  }
  return nodes + quarter_turns(last, first);
}

// ---- Spans ----

static void list_crossings(mesher *m, jg_error *error) {
  jg_keyed *order = jg_allocate(m->crossing_count, sizeof *order, error);
  if (!order) return;
  for (int i = 1; i <= m->crossing_count; i++) order[i - 1] = (jg_keyed){-m->crossings[i].along, i};
  jg_sort_keyed(order, m->crossing_count);
  for (int i = 0; i < m->crossing_count; i++) {
    crossing *here = &m->crossings[order[i].index];
    here->next = *here->list;
    *here->list = order[i].index;
  }
  jg_release(order);
}

// The part of a span along one square: the fragments at its two ends, on each side of the line.
static void link_span(mesher *m, int axis, int line, int along, const crossing *ends[2]) {
  int fragments[2][2], corners[2][2];
  for (int side = 0; side < 2; side++) {
    int square[2];
    square[axis] = line - 1 + side;
    square[!axis] = along;
    for (int end = 0; end < 2; end++) {
      int k = corners[side][end] = axis ? corner_at(end, !side) : corner_at(!side, end);
      int f = first_corner(m, square) + k;
      if (ends[end]->square == along) {
        f = ends[end]->arcs[side];
      } else if (!m->fragments[f].parent) {
        m->fragments[f].parent = f;
        m->fragments[f].corners = 1 << k;
      }
      fragments[side][end] = f;
    }
    join_fragments(m, fragments[side][0], fragments[side][1]);
  }
  if (m->node_parents) {
    for (int end = 0; end < 2; end++) {
      int low = root_node(m->node_parents, 4 * cell_of(m, fragments[0][0]) + corners[0][end]);
      int high = root_node(m->node_parents, 4 * cell_of(m, fragments[1][0]) + corners[1][end]);
      m->node_parents[high] = low;
    }
  } else if (axis == 0) {
    double length = lesser(ends[1]->along, along + 1) - greater(ends[0]->along, along);
    m->fragments[fragments[0][0]].area += (float)length;
  }
}

// The nth crossing into the shape pairs with the nth out of it, which no tie in their order can
// upset. It runs once to join fragments into cells, and again to join the cells' nodes.
static void link_spans(mesher *m) {
  for (int axis = 0; axis < 2; axis++) {
    for (int line = 1; line < m->size[axis]; line++) {
      const int *first = span_ends(m, axis, line);
      for (int in = first[0], out = first[1]; in && out;) {
        const crossing *ends[] = {&m->crossings[in], &m->crossings[out]};
        for (int along = ends[0]->square; along <= ends[1]->square; along++) {
          link_span(m, axis, line, along, ends);
        }
        in = ends[0]->next;
        out = ends[1]->next;
      }
    }
  }
}

// ---- Cells and nodes ----

static void gather_cells(mesher *m, jg_vec *samples) {
  jg_embedding *mesh = m->mesh;
  for (int s = 0; s < m->size[0] * m->size[1]; s++) {
    int first = mesh->cell_count;
    // A hole in a square that no ring passes through is an arc on its own, and comes last.
    for (int holes = 0; holes < 2; holes++) {
      for (int f = 4 * s + 1; f; f = f < 4 * s + 4 ? f + 1 : m->fragments[f].next) {
        const fragment *part = &m->fragments[f];
        if (!part->parent) continue;
        fragment *root = &m->fragments[root_fragment(m, f)];
        if ((!root->cell && part->area < 0 && !holes) || part->corners < 0) continue;
        if (!root->cell && !(holes && mesh->cell_count > first)) {
          mesh->cells[mesh->cell_count++] =
              (jg_cell){s % m->size[0], s / m->size[0], .outside = 15};
        }
        if (!root->cell) root->cell = mesh->cell_count;
        jg_cell *cell = &mesh->cells[root->cell - 1];
        cell->fill += part->area;
        cell->outside &= ~part->corners;
        if (samples && f >= m->first_arc) samples[root->cell - 1] = m->samples[f - m->first_arc];
        m->fragments[f].corners = -1; // counted
      }
    }
  }
}

// Neighbours along a row get consecutive numbers, so that kernels can load them together.
static void number_nodes(mesher *m) {
  jg_embedding *mesh = m->mesh;
  int count = 4 * mesh->cell_count;
  int *roots = m->node_parents, *left = roots + count, *right = left + count,
      *number = right + count;
  for (int n = 0; n < count; n++) {
    roots[n] = root_node(roots, n);
    left[n] = right[n] = number[n] = -1;
  }
  for (int n = 0; n < count; n++) {
    if (n % 4 != JG_BOTTOM_LEFT && n % 4 != JG_TOP_LEFT) continue;
    int a = roots[n], b = roots[n ^ 1];
    if (right[a] >= 0 || left[b] >= 0) continue;
    right[a] = b;
    left[b] = a;
  }
  for (int n = 0; n < count; n++) {
    int node = roots[n];
    if (number[node] < 0) {
      while (left[node] >= 0) node = left[node];
      for (; node >= 0; node = right[node]) number[node] = mesh->node_count++;
    }
    mesh->cells[n / 4].nodes[n % 4] = number[roots[n]];
  }
}

static void place_points(const mesher *m, const jg_vec *points) {
  for (int i = 0; i < m->mesh->point_count; i++) {
    jg_outline_point *point = &m->mesh->points[i];
    point->cell = cell_of(m, point->cell);
    const jg_cell *cell = &m->mesh->cells[point->cell];
    point->u = (float)clamp(points[i].x - cell->column, 0, 1);
    point->v = (float)clamp(points[i].y - cell->row, 0, 1);
  }
}

static void add_fill(jg_cell *cell, float *masses, double fill) {
  cell->fill += (float)fill;
  for (int k = 0; k < 4; k++) masses[cell->nodes[k]] += (float)fill / 4;
}

// A point with weights w on nodes of mass m has an inverse mass of Σ w² / m.
static void pad_light_cells(jg_embedding *mesh, float *masses) {
  for (jg_cell *cell = mesh->cells; cell < mesh->cells + mesh->cell_count; cell++) {
    double fill = clamp(cell->fill, LEAST_FILL, 1);
    cell->fill = 0;
    add_fill(cell, masses, fill);
  }
  for (int i = 0; i < mesh->point_count;) {
    jg_outline_point point = mesh->points[i];
    jg_cell *cell = &mesh->cells[point.cell];
    double inverse_mass = 0;
    for (int k = 0; k < 4; k++) {
      double weight = jg_corner_weight(point.u, point.v, k);
      inverse_mass += weight * weight / masses[cell->nodes[k]];
    }
    if (inverse_mass * LIGHTEST_POINT > 1) {
      add_fill(cell, masses, cell->fill / 4);
    } else {
      i++;
    }
  }
}

static void embed(mesher *m, const jg_region *rings, const jg_vec *inset, jg_vec **samples,
                  jg_error *error) {
  jg_embedding *mesh = m->mesh;
  int points = mesh->point_count = jg_point_count(rings);
  int most_arcs = 5 * points; // an edge of under two cells crosses four grid lines at most
  int squares = m->size[0] * m->size[1];
  m->fragment_count = m->first_arc = 1 + 4 * squares;
  m->fragments = jg_allocate(m->first_arc + most_arcs, sizeof(fragment), error);
  m->samples = jg_allocate(most_arcs, sizeof(jg_vec), error);
  m->crossings = jg_allocate(most_arcs, sizeof(crossing), error);
  m->lines = jg_allocate(m->size[0] + m->size[1], 4 * sizeof(int), error);
  mesh->points = jg_allocate(points, sizeof(jg_outline_point), error);
  if (jg_failed(error)) return;

  for (int n = 0; n < 2 * rings->ring_count; n++) {
    int r = n % rings->ring_count;
    trace_ring(m, inset, rings->starts[r], rings->starts[r + 1], n == r);
  }
  list_crossings(m, error);
  link_spans(m);

  int most_cells = 0;
  for (int f = 1; f < m->fragment_count; f++) most_cells += m->fragments[f].parent == f;
  mesh->cells = jg_allocate(most_cells, sizeof(jg_cell), error);
  m->node_parents = jg_allocate(most_cells, 16 * sizeof(int), error);
  float *masses = jg_allocate(most_cells, 4 * sizeof(float), error);
  if (samples) *samples = jg_allocate(most_cells, sizeof(jg_vec), error);
  if (!jg_failed(error)) {
    gather_cells(m, samples ? *samples : NULL);
    for (int n = 0; n < 4 * mesh->cell_count; n++) m->node_parents[n] = n;
    link_spans(m);
    number_nodes(m);
    place_points(m, rings->points);
    pad_light_cells(mesh, masses);
  }
  jg_release(masses);
}

bool jg_embed_region(jg_embedding *mesh, const jg_region *region, jg_vec **samples,
                     jg_error *error) {
  *mesh = (jg_embedding){0};
  jg_box box = jg_box_of(region->points, jg_point_count(region));
  double columns = greater(ceil(box.xmax), 1), rows = greater(ceil(box.ymax), 1);
  jg_check_limit(error, "cells in the box round the outline", columns * rows, JG_MAX_PARTICLES);
  jg_region rings = {0};
  int points = divide_edges(&rings, region, error) ? jg_point_count(&rings) : 0;
  jg_vec *inset = points ? jg_allocate(points, sizeof *inset, error) : NULL;
  if (inset) {
    jg_inset(&rings, lesser(INSET, jg_region_area(&rings) / points / 16), inset);
    mesher m = {mesh, {(int)columns, (int)rows}};
    double nodes = 0;
    for (int r = 0; r < rings.ring_count; r++) {
      nodes += most_nodes(&m, inset + rings.starts[r], jg_ring(&rings, r).count);
    }
    if (jg_check_limit(error, "particles in the outline's cells", nodes, JG_MAX_PARTICLES)) {
      embed(&m, &rings, inset, samples, error);
    }
    void *scratch[] = {m.fragments, m.samples, m.crossings, m.lines, m.node_parents};
    for (int i = 0; i < 5; i++) jg_release(scratch[i]);
  }
  jg_release(inset);
  jg_free_region(&rings);
  return !jg_failed(error);
}
