// Makes chains (chains/chains.h) exact where they end on anchors.
//
// A chain takes an anchor for a particle, which an impulse J moves by w J. In truth the anchors of
// a solid move by W J, which is less by D J = (w - W) J. So their free steps are first set back by
// that much, for the J that the chains will then give: J = trial(D J). Conjugate gradients solve
// this, in the inner product of D. Each island is solved by itself, and takes about one trial for
// each link that ends on an anchor.
#include "solids/movers.h"
#include "step/anchors.h"

enum { MOST_ITERATIONS = 24 };

static const double TOLERANCE = 1e-4; // of the impulses

// This share of D is left in. Otherwise links that disagree in their last digit would fight.
static const double GIVE = 1e-3;

typedef struct island {
  const jg_solid_step *step;
  const jg_chain_step *chains;
  jg_stepped_anchor *first, *end;
} island;

#define EACH_CHAINED(it, from, to)                                                                 \
  for (jg_stepped_anchor * (it) = (from); (it) < (to); (it)++)                                     \
    if ((it)->chain >= 0)

static double inverse_mass_of(const island *in, const jg_stepped_anchor *it) {
  return in->chains->particles->inverse_mass[it->particle];
}

// Sets each `excess` to D J, and each `turn`, for one of the sets of impulses, and returns J · D J.
static double find_excess(const island *in, jg_pull which) {
  double product = 0;
  for (jg_stepped_anchor *first = in->first, *end; first < in->end; first = end) {
    for (end = first; end < in->end && end->slot == first->slot;) end++;
    const jg_solid *solid = &in->step->contacts->solids->list[first->slot];
    jg_vec step = {0, 0};
    double turn = 0;
    EACH_CHAINED(it, first, end) {
      step = vec_move(step, it->pulls[which], solid->inverse_mass);
      turn += vec_cross(it->arm, it->pulls[which]) * solid->inverse_inertia;
    }
    EACH_CHAINED(it, first, end) {
      jg_vec as_particle = vec_scale(it->pulls[which], inverse_mass_of(in, it));
      it->excess = vec_scale(vec_sub(as_particle, velocity_at(step, turn, it->arm)), 1 - GIVE);
      it->turn = turn;
      product += vec_dot(it->pulls[which], it->excess);
    }
  }
  return product;
}

static void set_back(const island *in, jg_pull which) {
  const jg_chains *chains = in->chains->chains;
  find_excess(in, which);
  EACH_CHAINED(it, in->first, in->end) {
    chains->nodes[chains->node_of[it->particle]].setback = it->excess;
  }
}

// Replaces the tried impulses by how far the chains' answer to them differs from them.
static void try_chains(const island *in) {
  const jg_chains *chains = in->chains->chains;
  set_back(in, JG_TRIED_PULL);
  EACH_CHAINED(it, in->first, in->end) {
    if (it->tries_chain) jg_try_chain(in->chains, it->chain, true);
  }
  EACH_CHAINED(it, in->first, in->end) {
    int j = chains->node_of[it->particle];
    jg_vec answer = vec_scale(vec_sub(chains->system.columns[j].value, chains->nodes[j].free_step),
                              chains->nodes[j].mass);
    it->pulls[JG_TRIED_PULL] = vec_sub(answer, it->pulls[JG_TRIED_PULL]);
  }
}

// Moves along the direction of search. Returns the square of the residual that is left, or 0 if
// the chains' answer was lost in rounding.
static double descend(const island *in, double residual) {
  EACH_CHAINED(it, in->first, in->end) {
    it->pulls[JG_TRIED_PULL] = vec_add(it->pulls[JG_BEST_PULL], it->pulls[JG_SEARCHED_PULL]);
  }
  try_chains(in);
  find_excess(in, JG_SEARCHED_PULL);
  double curvature = 0;
  EACH_CHAINED(it, in->first, in->end) {
    it->pulls[JG_TRIED_PULL] = vec_sub(it->pulls[JG_TRIED_PULL], it->pulls[JG_LACKING_PULL]);
    curvature -= vec_dot(it->pulls[JG_TRIED_PULL], it->excess);
  }
  if (!(curvature > GIVE * residual / 2)) return 0;
  double length = residual / curvature;
  EACH_CHAINED(it, in->first, in->end) {
    jg_vec *pulls = it->pulls;
    pulls[JG_BEST_PULL] = vec_move(pulls[JG_BEST_PULL], pulls[JG_SEARCHED_PULL], length);
    pulls[JG_LACKING_PULL] = vec_move(pulls[JG_LACKING_PULL], pulls[JG_TRIED_PULL], length);
  }
  return find_excess(in, JG_LACKING_PULL);
}

// Puts each anchor where it would be without the chains. A turn carries it along an arc, which
// curves by as much as the best impulses turn it too.
static void place_freely(const island *in) {
  jg_particles *particles = in->chains->particles;
  find_excess(in, JG_BEST_PULL);
  EACH_CHAINED(it, in->first, in->end) {
    const float *free = in->step->state->movers[it->slot].free;
    jg_vec swung = vec_sub(vec_rotate(it->arm, jg_direction(free[2] + it->turn)), it->arm);
    jg_vec start = field_get(particles->previous_shift, it->particle);
    field_set(particles->shift, it->particle,
              vec_add(vec_add(start, swung), velocity_at(load_pair(free), -it->turn, it->arm)));
  }
}

// Returns the square of the residual.
static double try_best(const island *in) {
  EACH_CHAINED(it, in->first, in->end) { it->pulls[JG_TRIED_PULL] = it->pulls[JG_BEST_PULL]; }
  try_chains(in);
  EACH_CHAINED(it, in->first, in->end) { it->pulls[JG_LACKING_PULL] = it->pulls[JG_TRIED_PULL]; }
  return find_excess(in, JG_LACKING_PULL);
}

static void converge(const island *in, double residual, double enough) {
  double last = INFINITY;
  for (int k = 0; k < MOST_ITERATIONS && residual > enough; k++) {
    EACH_CHAINED(it, in->first, in->end) {
      it->pulls[JG_SEARCHED_PULL] =
          vec_move(it->pulls[JG_LACKING_PULL], it->pulls[JG_SEARCHED_PULL], residual / last);
    }
    last = residual;
    residual = descend(in, residual);
  }
}

// The second round allows for the arcs.
static void solve_island(const island *in) {
  EACH_CHAINED(it, in->first, in->end) {
    it->pulls[JG_BEST_PULL] = it->pulls[JG_SEARCHED_PULL] = vec(0, 0);
  }
  place_freely(in);
  set_back(in, JG_BEST_PULL);
  EACH_CHAINED(it, in->first, in->end) {
    if (it->tries_chain && !jg_try_chain(in->chains, it->chain, false)) return; // too violent
  }
  double residual = try_best(in), enough = TOLERANCE * TOLERANCE * residual;
  converge(in, residual, enough);
  place_freely(in);
  converge(in, try_best(in), enough);
  set_back(in, JG_BEST_PULL);
}

// A link carries its recent stretching forward, so as to keep energy. At an anchor that reading
// misses what contacts and joints then do to the solid, and would feed on itself.
static void forget_stretching(const jg_chains *chains, int particle) {
  for (int l = chains->first_link[particle]; l >= 0;) {
    jg_link *link = &chains->links[l];
    link->stretching = 0;
    l = link->next[link->ends[0] != particle];
  }
}

void jg_offset_anchors(jg_solid_step *step) {
  const jg_chain_step own = jg_chain_step_of(step), *chains = &own;
  island in = {step, chains, step->state->stepped_anchors, step->state->stepped_anchors};
  jg_feel_anchors(step);
  for (int k = 0; k < step->anchor_count; k++) {
    const jg_stepped_anchor *it = in.end++;
    if (it->chain >= 0) forget_stretching(chains->chains, it->particle);
    if (k + 1 < step->anchor_count && it[1].island == it->island) continue;
    solve_island(&in);
    in.first = in.end;
  }
}
