// Keeps the signed area of each cell. Doing so for each triangle would lock the mesh: there are
// two triangles to a node, and a node has only two ways to move.
//
// A constraint is measured where the corners are now, but pushes along its gradient at the start of
// the substep, as in SHAKE. The pushes then have no torque there, so angular momentum is kept.
#include "bodies/cells.h"

// A cell of the right area can still be a dart or a bow tie, so no corner may close below this.
static const float CORNER_FLOOR = 0.2F; // of its area at rest

// A cell far from its shape is mended over several substeps rather than flung there.
static const float MOST_ERROR = 0.25F; // of its area at rest

// A cell goes a little past its area, since its neighbours will take some of it back.
static const float OVER_RELAXATION = 1.3F;

// A cell that is all but empty holds its area only in proportion, below this share of the fullest
// cell's fill. Its outer nodes weigh next to nothing, and would be flung about.
static const float FIRM_FILL = 0.15F;

// Half the cross product of the diagonals, which is the sum of the cell's two triangles.
JG_INLINE wide cell_area(const wide_vec p[4]) {
  wide_vec u = wide_sub(p[2], p[0]);
  wide_vec w = wide_sub(p[3], p[1]);
  return (u.x * w.y - u.y * w.x) / 2;
}

// λ = -C / Σ w |∇C|². The bounds on both matter only for a cell that has been crushed or torn.
JG_INLINE wide bounded_error(wide C, wide rest_area) {
  wide most = MOST_ERROR * rest_area;
  return wide_clamp(C, 0 - most, most);
}

JG_INLINE wide bounded_resistance(wide resistance, wide rest_area, wide weight) {
  return wide_max(resistance, 0.1F * rest_area * weight) + 1e-36F;
}

// The gradient of the area at each corner is half the other diagonal, turned to point outward:
// to the right at the right-hand corner k, and to the left at the one opposite.
JG_INLINE wide_vec other_diagonal(const jg_cell_batch *cells, int lane, int k) {
  return link_span(cells, lane, k == JG_BOTTOM_RIGHT ? JG_RISING_BRACE : JG_FALLING_BRACE);
}

static void find_yields(const jg_mesh *mesh) {
  float ratio = (float)(mesh->tuned_for / mesh->squeeze.h), most = OVER_RELAXATION * ratio * ratio;
  float per_fill = most / (FIRM_FILL * mesh->fullest);
  EACH_CELL_BATCH (cells, mesh) {
    EACH_LANE (lane) {
      wide resistance = wide_of(0), weight = wide_of(0);
      JG_UNROLLED for (int k = JG_BOTTOM_RIGHT; k <= JG_TOP_RIGHT; k++) {
        wide w = load(cells->weight[k] + lane) + load(cells->weight[k ^ 2] + lane);
        wide_vec diagonal = other_diagonal(cells, lane, k);
        resistance += w * wide_dot(diagonal, diagonal);
        weight += w;
      }
      resistance = bounded_resistance(resistance / 4, load(cells->rest_area + lane), weight);
      wide firmness = wide_min(load(cells->fill + lane) * per_fill, wide_of(most));
      store(cells->yield + lane, firmness / (2 * resistance));
    }
  }
}

// C = area - rest area
JG_INLINE void keep_area(const jg_cell_batch *cells, int lane, jg_window shifts) {
  wide_vec shift[4], p[4];
  load_corners(shifts, lane, shift);
  place_corners(cells, lane, shift, p);
  wide rest_area = load(cells->rest_area + lane);
  wide lambda = bounded_error(rest_area - cell_area(p), rest_area) * load(cells->yield + lane);
  JG_UNROLLED for (int k = JG_BOTTOM_RIGHT; k <= JG_TOP_RIGHT; k++) {
    wide_vec push = wide_scale(other_diagonal(cells, lane, k), lambda);
    wide_vec here = wide_scale(push, load(cells->weight[k] + lane));
    wide_vec there = wide_scale(push, load(cells->weight[k ^ 2] + lane));
    shift[k] = (wide_vec){shift[k].x + here.y, shift[k].y - here.x};
    shift[k ^ 2] = (wide_vec){shift[k ^ 2].x - there.y, shift[k ^ 2].y + there.x};
  }
  store_corners(shifts, lane, shift);
}

// C = corner area - floor ≥ 0, for each corner in turn, in the cells that are `pinched`.
JG_COLD JG_OUT_OF_LINE void open_corners(const jg_cell_batch *cells, int lane, jg_window shifts,
                                         wide_mask pinched) {
  wide_vec p[4], move[4] = {0};
  const wide_vec start[4] = {[JG_BOTTOM_RIGHT] = link_span(cells, lane, JG_BOTTOM_SIDE),
                             [JG_TOP_RIGHT] = link_span(cells, lane, JG_RISING_BRACE),
                             [JG_TOP_LEFT] = link_span(cells, lane, JG_LEFT_SIDE)};
  load_corners(shifts, lane, p);
  place_corners(cells, lane, p, p);
  wide rest_area = load(cells->rest_area + lane);
  for (int k = 0; k < 4; k++) {
    wide C = wide_min(corner_area(p, k) - CORNER_FLOOR * rest_area, wide_of(0));
    int corner[] = {(k + 3) % 4, k, (k + 1) % 4};
    wide_vec push[3];
    wide resistance = wide_of(0), weight = wide_of(0);
    for (int j = 0; j < 3; j++) {
      wide_vec opposite = wide_sub(start[corner[(j + 1) % 3]], start[corner[(j + 2) % 3]]);
      wide_vec gradient = wide_right(opposite);
      wide w = load(cells->weight[corner[j]] + lane);
      push[j] = wide_scale(gradient, w);
      resistance += wide_dot(push[j], gradient);
      weight += w;
    }
    wide lambda = -bounded_error(C, rest_area) / bounded_resistance(resistance, rest_area, weight);
    lambda = wide_select(pinched, lambda, wide_of(0));
    for (int j = 0; j < 3; j++) {
      p[corner[j]] = wide_move(p[corner[j]], push[j], lambda);
      move[corner[j]] = wide_move(move[corner[j]], push[j], lambda);
    }
  }
  add_at_corners(shifts, lane, move);
}

// Returns whether any corner had closed too far.
JG_INLINE bool keep_corners(const jg_cell_batch *cells, int lane, jg_window shifts) {
  wide_vec p[4];
  load_corners(shifts, lane, p);
  place_corners(cells, lane, p, p);
  wide rest_area = load(cells->rest_area + lane);
  wide_mask pinched = (least_corner_area(p) < CORNER_FLOOR * rest_area) & (rest_area > 0);
  if (!JG_RARELY(wide_any(pinched))) return false;
  open_corners(cells, lane, shifts, pinched);
  return true;
}

bool jg_project_corners(const jg_mesh *mesh, const jg_particles *particles) {
  jg_window_copy copy;
  bool any = false;
  EACH_CELL_BATCH (cells, mesh) {
    jg_window shifts = open_window(mesh, cells, particles->shift, &copy);
    bool opened = false;
    EACH_LANE (lane) opened |= keep_corners(cells, lane, shifts);
    if (opened) close_window(mesh, cells, particles->shift, &copy);
    any |= opened;
  }
  return any;
}

JG_INLINE void sweep_there(const jg_mesh *mesh, const jg_cell_batch *cells,
                           const jg_particles *particles) {
  jg_window_copy copy;
  jg_window shifts = open_window(mesh, cells, particles->shift, &copy);
  EACH_LANE (lane) {
    keep_corners(cells, lane, shifts);
    keep_area(cells, lane, shifts);
  }
  close_window(mesh, cells, particles->shift, &copy);
}

JG_INLINE void sweep_back(const jg_mesh *mesh, const jg_cell_batch *cells,
                          const jg_particles *particles) {
  jg_window_copy copy;
  jg_window shifts = open_window(mesh, cells, particles->shift, &copy);
  EACH_LANE (lane) keep_area(cells, lane, shifts);
  close_window(mesh, cells, particles->shift, &copy);
}

// A sweep one way only treats the cells unequally, and in a sheared mesh that bias feeds on itself
// through the velocities, and makes energy from nothing.
void jg_project_areas(const jg_team *team, const jg_particles *particles) {
  for (int m = 0; m < team->count; m++) find_yields(team->meshes[m]);
  sweep_team(team, false, sweep_there, particles);
  sweep_team(team, true, sweep_back, particles);
}

double jg_area_error(const jg_mesh *mesh) {
  float areas[JG_BATCH] = {0}, rest_areas[JG_BATCH] = {0};
  EACH_CELL_BATCH (cells, mesh) {
    EACH_LANE (lane) {
      wide_vec p[4];
      EACH_OF_FOUR(k) p[k] = (wide_vec){load(cells->x[k] + lane), load(cells->y[k] + lane)};
      wide fill = load(cells->fill + lane);
      store(areas + lane, load(areas + lane) + fill * cell_area(p));
      store(rest_areas + lane, load(rest_areas + lane) + fill * load(cells->rest_area + lane));
    }
  }
  double area = 0, rest_area = 0;
  for (int lane = 0; lane < JG_BATCH; lane++) {
    area += areas[lane];
    rest_area += rest_areas[lane];
  }
  return fabs(area / rest_area - 1);
}
