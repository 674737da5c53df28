// A jelly's springs as forces, a cell at a time.
//
// One sweep of projection leaves a lattice softer than asked unless the substeps are very short,
// and slows it as it spins. A force has neither fault, and is stable in substeps three times as
// long.
#include "bodies/cells.h"

// k dt² (w₁ + w₂) of a spring. A lattice of such springs is stable however it is crushed.
static const float MOST_STIFFNESS = 0.44F;

static float ratio_of(const jg_mesh *mesh, int link) {
  return link < JG_SIDES ? 1 : (float)mesh->diagonal_ratio;
}

// Of the nth of a batch's links, counting lane by lane: its share of the material, and w₁ + w₂.
static double share_of(const jg_mesh *mesh, const jg_cell_batch *cells, int n) {
  return (double)cells->share[n / JG_BATCH][n % JG_BATCH] * ratio_of(mesh, n / JG_BATCH);
}

static double weight_of(const jg_cell_batch *cells, int n) {
  const uint8_t *ends = JG_LINK_ENDS[n / JG_BATCH];
  return cells->weight[ends[0]][n % JG_BATCH] + cells->weight[ends[1]][n % JG_BATCH];
}

bool jg_are_cell_springs_stable(const jg_mesh *mesh, float dt) {
  double most = 0;
  EACH_CELL_BATCH (cells, mesh) {
    for (int n = 0; n < JG_LINKS * JG_BATCH; n++) {
      most = greater(most, share_of(mesh, cells, n) * weight_of(cells, n));
    }
  }
  return most * jg_spring_stiffness(mesh) * dt * dt <= MOST_STIFFNESS;
}

// A dashpot's force is taken at the velocity that it would leave, so it cannot overshoot. Taking
// the spring's own force at the end of the substep, as projection does, adds k dt to its damping.
void jg_tune_dashpots(const jg_mesh *mesh, float dt, bool implicit) {
  double viscosity = mesh->jelly.viscosity + (implicit ? jg_spring_stiffness(mesh) * dt : 0);
  EACH_CELL_BATCH (cells, mesh) {
    for (int n = 0; n < JG_LINKS * JG_BATCH; n++) {
      double c = share_of(mesh, cells, n) * viscosity * dt, w = weight_of(cells, n);
      cells->damping[n / JG_BATCH][n % JG_BATCH] = w > 0 ? (float)(c / (1 + c * w)) : 0;
    }
  }
}

typedef struct law {
  float rest, stiffness, cubic;
} law;

// The stiffness b Δx² that the cubic term adds, which levels off short of what would be unstable.
static wide stiffening(wide cubic, wide stretch, wide w, float dt) {
  wide k = wide_min(cubic * stretch * stretch, wide_of(1e20F));
  wide load = wide_min(k * w * (dt * dt / MOST_STIFFNESS), wide_of(1e15F));
  return k / wide_sqrt(1 + load * load);
}

void jg_apply_cell_springs(const jg_mesh *mesh, const jg_particles *particles, jg_field force,
                           float dt) {
  law laws[JG_LINKS];
  for (int link = 0; link < JG_LINKS; link++) {
    laws[link] = (law){(float)jg_link_length(mesh->shape.cell_size, link),
                       (float)jg_spring_stiffness(mesh) * ratio_of(mesh, link),
                       (float)jg_spring_cubic(mesh) * ratio_of(mesh, link)};
  }
  bool nonlinear = laws[0].cubic > 0, elastic = nonlinear || laws[0].stiffness > 0;
  jg_field shift = nodes_of(mesh, particles->shift), velocity = nodes_of(mesh, particles->velocity);
  force = nodes_of(mesh, force);
  EACH_CELL_BATCH (cells, mesh) {
    EACH_LANE (lane) {
      wide_vec p[4], before[4], v[4], f[4] = {0};
      place_corners(cells, lane, shift, p);
      load_corners(cells, lane, velocity, before);
      EACH_OF_FOUR(k) v[k] = before[k];
      JG_UNROLLED for (int link = 0; link < JG_LINKS; link++) {
        if (!(cells->links >> link & 1)) continue;
        int a = JG_LINK_ENDS[link][0], b = JG_LINK_ENDS[link][1];
        wide w_a = load(cells->weight[a] + lane), w_b = load(cells->weight[b] + lane);
        wide_vec span = wide_sub(p[b], p[a]);
        wide squared = wide_squared(span), per_square = 1 / squared;

        // F = -k Δx - b Δx³
        if (elastic) {
          wide length = wide_sqrt(squared), stretch = length - laws[link].rest;
          wide share = load(cells->share[link] + lane);
          wide k = share * laws[link].stiffness;
          if (JG_RARELY(nonlinear))
            k += stiffening(share * laws[link].cubic, stretch, w_a + w_b, dt);
          wide_vec pull = wide_scale(span, k * stretch * (length * per_square));
          f[a] = wide_add(f[a], pull);
          f[b] = wide_sub(f[b], pull);
        }

        // F = -c d(Δx)/dt
        wide damping = load(cells->damping[link] + lane);
        wide_vec per_speed = wide_scale(wide_scale(span, per_square), damping);
        wide_vec impulse = wide_scale(per_speed, wide_dot(wide_sub(v[b], v[a]), span));
        v[a] = wide_add(v[a], wide_scale(impulse, w_a));
        v[b] = wide_sub(v[b], wide_scale(impulse, w_b));
      }
      EACH_OF_FOUR(k) v[k] = wide_sub(v[k], before[k]);
      add_at_corners(cells, lane, velocity, v);
      if (elastic) add_at_corners(cells, lane, force, f);
    }
  }
}
