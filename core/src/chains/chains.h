// Chains: stiff springs that are solved all together, where a sweep takes them one at a time.
//
// A sweep passes a load on by one spring, so a light rope under a heavy weight stretches however
// stiff it is. Here each chain, a set of connected springs, is one sparse linear system, which is
// solved exactly. A chain may be a rope, a tree, a ring or a truss; the cost is in proportion to
// its springs so long as it is thin.
#ifndef JG_CHAINS_H
#define JG_CHAINS_H

#include "chains/sparse.h"
#include "chains/supports.h"
#include "springs/springs.h"

enum {
  JG_MOST_LINKS = 1 << 18, // springs beyond these are swept
  JG_ENTRIES_PER_LINK = 8, // a chain whose elimination would fill more is swept
  JG_GROUND = 0,           // the node of every pin: it takes what is added to it, and never moves
};

// A spring of a chain. Forces are multiplied by h², which makes them mass times distance.
typedef struct jg_link {
  int spring;
  int ends[3];  // particles: a, b, and the one before a if the rope resists bending at a, else -1
  int nodes[3]; // the node of each
  int next[3];  // the next link at each, or -1
  int entry;    // of the matrix, between a and b
  int chain;
  int first_support; // in this substep, or 0

  // Kept from one substep to the next.
  double tension;    // N
  double swing;      // m/s: how fast b moves sideways of a, smoothed
  double stretching; // m/s: how fast it lengthens, likewise
  bool loose;        // a slack spring that does not pull

  // Set as a substep begins.
  jg_vec span; // from a to b
  double start_length;
  double scale;           // the length that errors are measured against
  double stiffness, rest; // of its law, made linear: pull = stiffness · (length - rest)

  // The estimate so far.
  jg_vec moved;     // the change in the span
  jg_vec direction; // of the pull
  double length, pull;
} jg_link;

// A free particle of a chain, and a column of its matrix.
typedef struct jg_chain_node {
  int particle;
  float mass;
  int first_child, next_sibling; // in the elimination tree
  int last_column;               // the latest in which it was given an entry
  jg_vec step;                   // how far it moves in this substep, as estimated so far
  jg_vec free_step;              // how far it would move without its links
  jg_vec setback;                // of that, at an anchor (step/solid_chains.c)
  jg_vec solved;                 // the shift at which the chain left it
} jg_chain_node;

typedef struct jg_chain {
  int first_node, end_node;
  int first_link, end_link; // in `order`
  int next;                 // of those that are stepped with it, or -1
  int last_anchor;          // scratch, for step/anchors.c
  double mass, mean_rest;
} jg_chain;

typedef struct jg_chains {
  int count, link_count;
  jg_chain *list;
  jg_link *links; // in the order of their springs
  int *order;     // of links, chain by chain
  jg_chain_node *nodes;
  jg_sparse system;
  int particle_count;        // when they were laid out
  int *first_link, *node_of; // for each particle
  jg_support *supports;      // from 1 on
  float *sharers;            // how many supports push on each particle
} jg_chains;

// Contacts beyond these are left to the usual pass.
static inline int jg_most_supports(int links) {
  return (links < 4096 ? 3 * links : links + 8192) + 16;
}

// After anything is added or retuned: makes the springs that need it JG_CHAINED, and lays out their
// chains. A spring needs it if the solver could not otherwise run it well in substeps of `h`.
void jg_plan_chains(jg_chains *chains, const jg_springs *springs, const jg_particles *particles,
                    jg_solver solver, double h);

// What a substep of the chains works on.
typedef struct jg_chain_step {
  const jg_chains *chains;
  jg_springs *springs;
  jg_particles *particles;
  double h, gravity;
  int substeps;      // in the tick
  int first;         // of the chains to step, or -1
  bool keeps_energy; // of the slow vibrations of links that are not rigid
} jg_chain_step;

#define EACH_CHAIN(chain, step)                                                                    \
  for (int(chain) = (step)->first; (chain) >= 0; (chain) = (step)->chains->list[chain].next)

// The chain whose first node a particle is, or -1.
int jg_chain_starting_at(const jg_chains *chains, int particle);

// The chained link from particle `a` to `b`, or with a `b` of -1 any at `a`. NULL if there is none,
// or if what was asked for is pinned.
jg_link *jg_link_at(const jg_chain_step *step, int a, int b);

// At the start of each tick.
void jg_begin_chains(const jg_chain_step *step);

// Moves nothing. Finds which of one chain's links pull, and returns whether SHAKE can solve it; or,
// if `linear`, leaves in each node's column the step that its first iteration gives.
bool jg_try_chain(const jg_chain_step *step, int index, bool linear);

// Once the particles have flown freely: moves them back onto their links, with their velocities.
void jg_project_chains(const jg_chain_step *step);

// Once contacts have pushed some nodes of a chain: moves the others after them, at no speed, and
// returns the furthest. Left to the next substep, the stretch would come back to the contacts as
// speed, and a heap of rope would never stop trembling.
double jg_pass_on_pushes(const jg_chain_step *step, int index);

// Takes from the velocities whatever would stretch a link: the second half of RATTLE.
void jg_project_chain_velocities(const jg_chain_step *step);

#endif
