// What a jelly asks of the substeps, as rates 1/h.
#include "bodies/bodies.h"

static const double SPRING_PHASE = 0.232;  // h √(k/m) of a full cell
static const double TYPICAL_STRAIN = 0.25; // where a cubic spring's stiffness is judged
static const double AREA_LOSS = 0.005;     // of cells that carry their own weight
static const double FEM_PHASE = 1.4;       // ωh of the fastest mode; stability ends at 2

// Flattened cells lose area more easily, by about this factor, and a soft jelly flattens more.
static const double LEAST_SLUMPED = 1.3, MOST_SLUMPED = 3.5;

double jg_jelly_accuracy_rate(const jg_mesh *mesh, const jg_world_def *options) {
  double side = jg_shortest_side(mesh), rate = 0;
  if (options->solver == JG_XPBD) {
    double stretch = TYPICAL_STRAIN * vec_length(mesh->shape.cell_size);
    double k = jg_spring_stiffness(mesh) + 3 * jg_spring_cubic(mesh) * stretch * stretch;
    rate = sqrt(k / jg_cell_mass(mesh)) / SPRING_PHASE;
  }
  if (mesh->jelly.model != JG_MODEL_AREA) return rate;
  // A sweep there and back leaves a stack of n cells short of its area by n g h² / (2.5 side).
  double depth = greater(mesh->rows, mesh->columns) - 1;
  // What is not a full rectangle presses on itself about as hard as a square of as many cells.
  if (!jg_is_rectangle(mesh)) depth = lesser(depth, sqrt(mesh->shape.cell_count));
  double g = greater(fabs(options->gravity), 9.81);
  double sag = mesh->jelly.density * g * depth * side / (mesh->jelly.stiffness + JG_MIN_MAGNITUDE);
  double slumped = lesser(LEAST_SLUMPED + 2 * sag, MOST_SLUMPED);
  return greater(rate, sqrt(slumped * depth * g / (2.5 * AREA_LOSS * side)));
}

double jg_jelly_stability_rate(const jg_mesh *mesh) {
  // A taut outline is a string, with a sideways stiffness of tension / edge; edges may shorten.
  double mass = lesser(mesh->lightest_point, 0.25) * jg_cell_mass(mesh);
  double rate = sqrt(2 * mesh->jelly.tension / (jg_shortest_taut_edge(mesh) * mass));
  if (mesh->jelly.model != JG_MODEL_FEM) return rate;
  return greater(rate, jg_fastest_element_mode(mesh) / FEM_PHASE);
}
