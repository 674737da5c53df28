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

// The gradient of the area at each corner is half the other diagonal, turned to point outward.
JG_INLINE void find_gradients(jg_cell_batch *cells, int lane, jg_field start_shift,
                              float per_fill) {
  wide_vec start[4];
  place_corners(cells, lane, start_shift, start);
  wide resistance = wide_of(0), weight = wide_of(0);
  JG_UNROLLED for (int k = 1; k <= 2; k++) {
    wide_vec gradient = wide_scale(wide_right(wide_sub(start[k + 1], start[k - 1])), wide_of(0.5F));
    wide w = load(cells->weight[k] + lane) + load(cells->weight[k ^ 2] + lane);
    store(cells->gradient_x[k - 1] + lane, gradient.x);
    store(cells->gradient_y[k - 1] + lane, gradient.y);
    resistance += w * wide_dot(gradient, gradient);
    weight += w;
  }
  resistance = bounded_resistance(resistance, load(cells->rest_area + lane), weight);
  wide firmness = wide_min(load(cells->fill + lane) * per_fill, wide_of(OVER_RELAXATION));
  store(cells->yield + lane, firmness / resistance);
}

// C = area - rest area
JG_INLINE void keep_area(const jg_cell_batch *cells, int lane, const wide_vec p[4],
                         jg_field shift) {
  wide rest_area = load(cells->rest_area + lane);
  wide lambda = bounded_error(rest_area - cell_area(p), rest_area) * load(cells->yield + lane);
  wide_vec move[4];
  JG_UNROLLED for (int k = 1; k <= 2; k++) {
    wide_vec gradient = {load(cells->gradient_x[k - 1] + lane),
                         load(cells->gradient_y[k - 1] + lane)};
    move[k] = wide_scale(gradient, lambda * load(cells->weight[k] + lane));
    move[k ^ 2] = wide_scale(gradient, (0 - lambda) * load(cells->weight[k ^ 2] + lane));
  }
  add_at_corners(cells, lane, shift, move);
}

// C = corner area - floor ≥ 0, for each corner in turn, in the cells that are `pinched`.
static void open_corners(const jg_cell_batch *cells, int lane, jg_field shift, jg_field start_shift,
                         wide_mask pinched) {
  wide_vec p[4], start[4];
  wide_vec move[4] = {0};
  place_corners(cells, lane, shift, p);
  place_corners(cells, lane, start_shift, start);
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
  add_at_corners(cells, lane, shift, move);
}

// Places the corners, once those that had closed too far are opened. Returns whether any had.
JG_INLINE bool place_open_corners(const jg_cell_batch *cells, int lane, jg_field shift,
                                  jg_field start_shift, wide_vec p[4]) {
  wide rest_area = load(cells->rest_area + lane);
  place_corners(cells, lane, shift, p);
  wide_mask pinched = (least_corner_area(p) < CORNER_FLOOR * rest_area) & (rest_area > 0);
  if (!JG_RARELY(wide_any(pinched))) return false;
  open_corners(cells, lane, shift, start_shift, pinched);
  place_corners(cells, lane, shift, p);
  return true;
}

bool jg_project_corners(const jg_mesh *mesh, const jg_particles *particles) {
  jg_field shift = nodes_of(mesh, particles->shift);
  jg_field start_shift = nodes_of(mesh, particles->previous_shift);
  bool any = false;
  EACH_CELL_BATCH (cells, mesh) {
    EACH_LANE (lane) {
      wide_vec p[4];
      any |= place_open_corners(cells, lane, shift, start_shift, p);
    }
  }
  return any;
}

// There and back. A sweep one way only treats the cells unequally, and in a sheared mesh that bias
// feeds on itself through the velocities, and makes energy from nothing.
void jg_project_areas(const jg_mesh *mesh, const jg_particles *particles) {
  jg_field shift = nodes_of(mesh, particles->shift);
  jg_field start_shift = nodes_of(mesh, particles->previous_shift);
  float per_fill = OVER_RELAXATION / (FIRM_FILL * mesh->fullest);
  EACH_CELL_BATCH (cells, mesh) {
    EACH_LANE (lane) {
      wide_vec p[4];
      find_gradients(cells, lane, start_shift, per_fill);
      place_open_corners(cells, lane, shift, start_shift, p);
      keep_area(cells, lane, p, shift);
    }
  }
  for (const jg_cell_batch *cells = mesh->batches + mesh->batch_count; cells > mesh->batches;) {
    cells--;
    EACH_LANE (lane) {
      wide_vec p[4];
      place_corners(cells, lane, shift, p);
      keep_area(cells, lane, p, shift);
    }
  }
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
