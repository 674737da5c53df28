// Finds the chains, and numbers their nodes so that elimination adds few entries to the matrix.
// The order is that of a breadth-first search from one end, reversed (Cuthill and McKee). It takes
// leaves before their parents, so a chain or a tree gains no entry at all.
#include "chains/chains.h"

#include <stddef.h>

// Bounds on h² k (1/m_a + 1/m_b), which is about the share by which a sweep leaves a spring too
// soft. Above the first a spring is worth chaining; above the second, so is a thick chain,
// since not even the most substeps would do.
static const double STIFF = 0.01, VERY_STIFF = 5;

// The (ωh)² above which a force would need more than four times the substeps to keep its energy.
static const double TOO_FAST = 0.8;

enum { THIN_ENTRIES_PER_LINK = 2 };
enum { LONGEST_COLUMN = 64 }; // eliminating one costs the square of its length
enum { UNSEEN = -1 };         // in `node_of`

typedef struct planner {
  jg_chains *chains;
  const jg_springs *all;
  jg_spring *springs;
  const jg_particles *particles;
  double h;
  int entry_count;
} planner;

static int next_link(const jg_link *link, int particle) {
  return link->next[link->ends[0] == particle ? 0 : link->ends[1] == particle ? 1 : 2];
}

#define EACH_LINK_AT(l, chains, particle)                                                          \
  for (int(l) = (chains)->first_link[particle]; (l) >= 0;                                          \
       (l) = next_link(&(chains)->links[l], particle))

static double stiffness_ratio(const planner *p, const jg_spring *spring) {
  if (spring->owner == JG_OF_ROPE || spring->stiffness == INFINITY) return INFINITY;
  const float *w = p->particles->inverse_mass;
  return p->h * p->h * jg_typical_stiffness(spring) * (w[spring->a] + w[spring->b]);
}

// A compliant solver chains what is stiff. PBD is meant to show its softness, and velocity Verlet
// to apply forces, so they chain only what they could not run otherwise.
static bool wants_chaining(const planner *p, const jg_spring *spring, jg_traits traits) {
  if (!is_whole(spring) || !traits.chains_rigid) return false;
  if (spring->stiffness == INFINITY || (spring->owner == JG_OF_ROPE && traits.projects))
    return true;
  if (!traits.keeps_energy) return traits.compliant && stiffness_ratio(p, spring) > STIFF;
  return p->h * p->h * jg_spring_frequency(p->all, p->particles, spring) > TOO_FAST;
}

// Lists the particles connected to `root` as nodes from `first` on, nearest first. Returns the end.
static int search(jg_chains *chains, int root, int first) {
  int end = first;
  chains->node_of[root] = end;
  chains->nodes[end++].particle = root;
  for (int j = first; j < end; j++) {
    int particle = chains->nodes[j].particle;
    EACH_LINK_AT(l, chains, particle) {
      for (int k = 0; k < 3; k++) {
        int other = chains->links[l].ends[k];
        if (other < 0 || chains->node_of[other] != UNSEEN) continue;
        chains->node_of[other] = end;
        chains->nodes[end++].particle = other;
      }
    }
  }
  return end;
}

// The last particle that a first search finds is at one end of the chain.
static int number_nodes(jg_chains *chains, int particle, int first) {
  jg_chain_node *nodes = chains->nodes;
  int end = search(chains, particle, first);
  for (int j = first; j < end; j++) chains->node_of[nodes[j].particle] = UNSEEN;
  search(chains, nodes[end - 1].particle, first);
  for (int j = first, k = end - 1; j <= k; j++, k--) {
    int near = nodes[j].particle, far = nodes[k].particle;
    nodes[j] = (jg_chain_node){far};
    nodes[k] = (jg_chain_node){near};
    chains->node_of[far] = j;
    chains->node_of[near] = k;
  }
  return end;
}

// Gives the chain the links that end last at each of its nodes. Returns how many entries its
// matrix may have.
static int gather_links(const planner *p, jg_chain *chain) {
  jg_chains *chains = p->chains;
  int entries_per_link = THIN_ENTRIES_PER_LINK;
  for (int j = chain->first_node; j < chain->end_node; j++) {
    int particle = chains->nodes[j].particle;
    chain->mass += chains->nodes[j].mass = 1 / p->particles->inverse_mass[particle];
    EACH_LINK_AT(l, chains, particle) {
      jg_link *link = &chains->links[l];
      bool ends_here = true;
      for (int k = 0; k < 3; k++) {
        link->nodes[k] = link->ends[k] < 0 ? JG_GROUND : chains->node_of[link->ends[k]];
        ends_here &= link->nodes[k] <= j;
      }
      if (!ends_here) continue;
      chains->order[chain->end_link++] = l;
      const jg_spring *spring = &p->springs[link->spring];
      chain->mean_rest += spring->rest;
      if (stiffness_ratio(p, spring) > VERY_STIFF) entries_per_link = JG_ENTRIES_PER_LINK;
    }
  }
  int links = chain->end_link - chain->first_link;
  chain->mean_rest /= links;
  return entries_per_link * links;
}

// Gives column j an entry in that row, unless it has one. Past `limit` it only counts.
static void add_entry(jg_chains *chains, int j, int row, int limit) {
  if (row <= j || chains->nodes[row].last_column == j) return;
  chains->nodes[row].last_column = j;
  jg_column *column = &chains->system.columns[j];
  jg_entry *entries = chains->system.entries;
  int e = column->end++;
  if (e >= limit) return;
  entries[e] = (jg_entry){0};
  for (; e > column->first && entries[e - 1].row > row; e--) entries[e].row = entries[e - 1].row;
  entries[e].row = row;
}

// A column has a row for each later node that a link joins it to. Eliminating it joins those nodes
// to each other, so the first of them, its parent, inherits the rest.
static bool lay_out_matrix(planner *p, const jg_chain *chain, int limit) {
  jg_chains *chains = p->chains;
  jg_column *columns = chains->system.columns;
  const jg_entry *entries = chains->system.entries;
  int count = p->entry_count;
  for (int j = chain->first_node; j < chain->end_node; j++) {
    jg_chain_node *node = &chains->nodes[j];
    columns[j].first = columns[j].end = count;
    EACH_LINK_AT(l, chains, node->particle) {
      for (int k = 0; k < 3; k++) add_entry(chains, j, chains->links[l].nodes[k], limit);
    }
    for (int c = node->first_child; c != JG_GROUND; c = chains->nodes[c].next_sibling) {
      for (int e = columns[c].first; e < columns[c].end; e++) {
        add_entry(chains, j, entries[e].row, limit);
      }
    }
    if (columns[j].end > limit || columns[j].end - count > LONGEST_COLUMN) return false;
    if (columns[j].end > count) {
      jg_chain_node *parent = &chains->nodes[entries[count].row];
      node->next_sibling = parent->first_child;
      parent->first_child = j;
    }
    count = columns[j].end;
  }
  p->entry_count = count;
  return true;
}

// Entry 0 is the ground's: like its column, it is written and never read.
static void adopt_links(const planner *p, const jg_chain *chain) {
  jg_sparse system = p->chains->system;
  for (int k = chain->first_link; k < chain->end_link; k++) {
    jg_link *link = &p->chains->links[p->chains->order[k]];
    p->springs[link->spring].method = JG_CHAINED;
    link->chain = p->chains->count;
    if (link->nodes[0] == JG_GROUND || link->nodes[1] == JG_GROUND) continue;
    jg_entry *entry = (jg_entry *)jg_sparse_block(system, link->nodes[0], link->nodes[1]);
    link->entry = (int)(entry - system.entries);
  }
}

// What a link remembers starts from the last tick's tension and the velocities.
static void add_link(const planner *p, int l, int s, bool bends) {
  jg_chains *chains = p->chains;
  const jg_spring *spring = &p->springs[s];
  const jg_particles *particles = p->particles;
  jg_vec span = vec_sub(position_of(particles, spring->b), position_of(particles, spring->a));
  jg_vec velocity = vec_sub(velocity_of(particles, spring->b), velocity_of(particles, spring->a));
  jg_link *link = &chains->links[l];
  *link = (jg_link){.spring = s,
                    .ends = {spring->a, spring->b, bends ? spring[-1].a : -1},
                    .tension = spring->tension,
                    .swing = vec_dot(velocity, vec_right(vec_unit(span))),
                    .stretching = vec_dot(velocity, vec_unit(span))};
  for (int k = 0; k < 2 + bends; k++) {
    link->next[k] = chains->first_link[link->ends[k]];
    chains->first_link[link->ends[k]] = l;
  }
}

void jg_plan_chains(jg_chains *chains, const jg_springs *springs, const jg_particles *particles,
                    jg_solver solver, double h) {
  planner p = {chains, springs, springs->list, particles, h, .entry_count = 1};
  jg_traits traits = jg_solver_traits[solver];
  chains->count = chains->link_count = 0;
  chains->particle_count = springs->chainable ? particles->count : 0;
  if (springs->chainable == 0) return;
  for (int i = 0; i < particles->count; i++) {
    chains->first_link[i] = -1;
    chains->node_of[i] = is_pinned(particles, i) ? JG_GROUND : UNSEEN;
  }
  for (int s = 0; s < springs->count; s++) {
    jg_spring *spring = &springs->list[s];
    if (spring->owner > JG_OF_ROPE) continue;
    bool wanted = chains->link_count < JG_MOST_LINKS && wants_chaining(&p, spring, traits);
    // Between two pins it may belong to no chain, and then has nothing to do.
    bool is_idle = wanted && is_pinned(particles, spring->a) && is_pinned(particles, spring->b);
    spring->method = is_idle ? JG_CHAINED : JG_SWEPT;
    if (is_idle) spring->tension = 0;
    if (wanted) add_link(&p, chains->link_count++, s, traits.projects && resists_bending(spring));
  }

  jg_chain last = {.end_node = JG_GROUND + 1};
  for (int i = 0; i < particles->count; i++) {
    if (chains->node_of[i] != UNSEEN || chains->first_link[i] < 0) continue;
    jg_chain chain = {last.end_node, number_nodes(chains, i, last.end_node), last.end_link,
                      last.end_link};
    int allowed = gather_links(&p, &chain);
    if (!lay_out_matrix(&p, &chain, p.entry_count + allowed)) continue;
    adopt_links(&p, &chain);
    chains->list[chains->count++] = last = chain;
  }
}

int jg_chain_starting_at(const jg_chains *chains, int particle) {
  if (particle >= chains->particle_count || chains->first_link[particle] < 0) return -1;
  int chain = chains->links[chains->first_link[particle]].chain;
  bool starts =
      chain < chains->count && chains->nodes[chains->list[chain].first_node].particle == particle;
  return starts ? chain : -1;
}

jg_link *jg_link_at(const jg_chain_step *step, int a, int b) {
  const jg_chains *chains = step->chains;
  if (a >= chains->particle_count) return NULL;
  if (chains->node_of[a] == JG_GROUND && (b < 0 || chains->node_of[b] == JG_GROUND)) return NULL;
  EACH_LINK_AT(l, chains, a) {
    jg_link *link = &chains->links[l];
    bool fits = b < 0 ? link->ends[2] != a : link->ends[0] == a && link->ends[1] == b;
    if (fits && step->springs->list[link->spring].method == JG_CHAINED) return link;
  }
  return NULL;
}
