// The law of the springs in a cell, which jellies and clay share.
#ifndef JG_CELL_SPRINGS_H
#define JG_CELL_SPRINGS_H

#include "bodies/cells.h"

// k dt² (w₁ + w₂) of a spring. A lattice of such springs is stable however it is crushed.
#define JG_MOST_STIFFNESS 0.44F

static inline float ratio_of(const jg_mesh *mesh, int link) {
  return link < JG_SIDES ? 1 : (float)mesh->diagonal_ratio;
}

// w₁ + w₂
JG_INLINE wide weight_of(const jg_cell_batch *cells, int lane, int link) {
  const uint8_t *ends = JG_LINK_ENDS[link];
  return load(cells->weight[ends[0]] + lane) + load(cells->weight[ends[1]] + lane);
}

// The stiffness b Δx² that the cubic term adds, which levels off short of what would be unstable.
static inline wide stiffening(wide cubic, wide stretch, wide w, float dt) {
  wide k = wide_min(cubic * stretch * stretch, wide_of(1e20F));
  wide load = wide_min(k * w * (dt * dt / JG_MOST_STIFFNESS), wide_of(1e15F));
  return k / wide_sqrt(1 + load * load);
}

#endif
