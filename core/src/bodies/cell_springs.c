// A jelly's springs as forces, a cell at a time.
//
// One sweep of projection leaves a lattice softer than asked unless the substeps are very short,
// and slows it as it spins. A force has neither fault, and is stable in substeps three times as
// long.
#include "bodies/cell_springs.h"

JG_COLD bool jg_are_cell_springs_stable(const jg_mesh *mesh, float dt) {
  wide most = wide_of(0);
  for (int link = 0; link < JG_LINKS; link++) {
    EACH_CELL_BATCH (cells, mesh) {
      EACH_LANE (lane) {
        wide share = load(cells->share[link] + lane) * ratio_of(mesh, link);
        most = wide_max(most, share * weight_of(cells, lane, link));
      }
    }
  }
  return wide_greatest(most) * jg_spring_stiffness(mesh) * dt * dt <= JG_MOST_STIFFNESS;
}

// A dashpot's force is taken at the mean of the speed that it finds and the speed that it leaves,
// which is second order in dt, but it does no more than stop its ends. An implicit one takes the
// speed that it leaves, and its spring's force at the end of the substep too, which adds k dt.
void jg_tune_dashpots(const jg_mesh *mesh, float dt, bool implicit) {
  double viscosity = mesh->jelly.viscosity + (implicit ? jg_spring_stiffness(mesh) * dt : 0);
  for (int link = 0; link < JG_LINKS; link++) {
    float c_dt = (float)(viscosity * dt * ratio_of(mesh, link));
    EACH_CELL_BATCH (cells, mesh) {
      EACH_LANE (lane) {
        wide c = load(cells->share[link] + lane) * c_dt, w = weight_of(cells, lane, link);
        wide divisor = wide_max(1 + c * w * (implicit ? 1 : 0.5F), c * w);
        store(cells->damping[link] + lane, wide_select(w > 0, c / divisor, wide_of(0)));
      }
    }
  }
}

// F = -c d(Δx)/dt
JG_INLINE void damp_batch(const jg_mesh *mesh, const jg_cell_batch *cells,
                          const jg_particles *particles) {
  jg_window_copy copy;
  jg_window velocities = open_window(mesh, cells, particles->velocity, &copy);
  EACH_LANE (lane) {
    wide_vec v[4];
    load_corners(velocities, lane, v);
    EACH_SPRING_OF (link, cells) {
      int a = JG_LINK_ENDS[link][0], b = JG_LINK_ENDS[link][1];
      wide_vec span = link_span(cells, lane, link);
      wide parting = wide_dot(wide_sub(v[b], v[a]), span) * (1 / wide_squared(span));
      wide_vec impulse = wide_scale(span, parting * load(cells->damping[link] + lane));
      v[a] = wide_add(v[a], wide_scale(impulse, load(cells->weight[a] + lane)));
      v[b] = wide_sub(v[b], wide_scale(impulse, load(cells->weight[b] + lane)));
    }
    store_corners(velocities, lane, v);
  }
  close_window(mesh, cells, particles->velocity, &copy);
}

void jg_apply_dashpots(const jg_team *team, const jg_particles *particles) {
  sweep_team(team, false, damp_batch, particles);
}

typedef struct law {
  float rest, stiffness, cubic;
} law;

// F = -k Δx - b Δx³
void jg_add_cell_spring_forces(const jg_mesh *mesh, jg_field force, float dt) {
  law laws[JG_LINKS];
  JG_UNROLLED for (int link = 0; link < JG_LINKS; link++) {
    laws[link] = (law){(float)jg_link_length(mesh->shape.cell_size, link),
                       (float)jg_spring_stiffness(mesh) * ratio_of(mesh, link),
                       (float)jg_spring_cubic(mesh) * ratio_of(mesh, link)};
  }
  bool nonlinear = laws[0].cubic > 0;
  jg_window_copy copy;
  EACH_CELL_BATCH (cells, mesh) {
    jg_window forces = open_window(mesh, cells, force, &copy);
    EACH_LANE (lane) {
      wide_vec f[4] = {0};
      EACH_SPRING_OF (link, cells) {
        int a = JG_LINK_ENDS[link][0], b = JG_LINK_ENDS[link][1];
        wide_vec span = link_span(cells, lane, link);
        wide length = wide_length(span), stretch = length - laws[link].rest;
        wide share = load(cells->share[link] + lane), k = share * laws[link].stiffness;
        if (JG_RARELY(nonlinear))
          k += stiffening(share * laws[link].cubic, stretch, weight_of(cells, lane, link), dt);
        wide_vec pull = wide_scale(span, k * stretch / length);
        f[a] = wide_add(f[a], pull);
        f[b] = wide_sub(f[b], pull);
      }
      add_at_corners(forces, lane, f);
    }
    close_window(mesh, cells, force, &copy);
  }
}
