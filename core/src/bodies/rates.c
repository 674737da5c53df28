// What a jelly asks of the substeps, as rates 1/h.
#include "bodies/bodies.h"
#include "bodies/clay.h"

static const double SPRING_PHASE = 0.656;  // ωh of a spring between its two nodes alone
static const double QUICKEST_SPRING = 8;   // of any jelly: a whole one between two quarter cells
static const double TYPICAL_STRAIN = 0.25; // where a cubic spring's stiffness is judged
static const double AREA_LOSS = 0.005;     // of cells that carry their own weight
static const double AREA_GAIN = 2;         // see below; measured, for a jelly that slumps a little
static const double FEM_PHASE = 1.4;       // ωh of the fastest mode; stability ends at 2

double jg_jelly_accuracy_rate(const jg_mesh *mesh, const jg_world_def *options) {
  double side = jg_shortest_side(mesh), rate = 0;
  jg_traits traits = jg_solver_traits[options->solver];
  if (traits.compliant) {
    // A plain force needs only to be stable. Implicit damping and the levelling of the cubic term
    // both grow with h, so those are given shorter substeps.
    double quickest = traits.keeps_energy ? mesh->quickest_spring : QUICKEST_SPRING;
    double stretch = TYPICAL_STRAIN * vec_length(mesh->shape.cell_size);
    double k = quickest * jg_spring_stiffness(mesh) +
               QUICKEST_SPRING * 3 * jg_spring_cubic(mesh) * stretch * stretch;
    rate = sqrt(k / jg_cell_mass(mesh)) / SPRING_PHASE;
  }
  if (mesh->jelly.model != JG_MODEL_AREA) return rate;
  // A sweep there and back leaves a stack of n cells short of its area by n g h² / (gain · side).
  double depth = greater(mesh->rows, mesh->columns) - 1;
  // What is not a full rectangle presses on itself about as hard as a square of as many cells.
  if (!jg_is_rectangle(mesh)) depth = lesser(depth, sqrt(mesh->shape.cell_count));
  double g = greater(fabs(options->gravity), 9.81);
  return greater(rate, sqrt(depth * g / (AREA_GAIN * AREA_LOSS * side)));
}

// What presses on a jelly cannot be foreseen, so it is felt: the area lost goes as h². The rate
// changes only by a good step, and not for a blow that is over in a moment, so that it holds
// steady.
static const double LEAST_RISE = 1.3, LEAST_FALL = 1.1, MOST_SQUEEZED = 3;
enum { TICKS_TO_RISE = 6, TICKS_TO_FALL = 30 };

void jg_follow_load(jg_mesh *mesh, const jg_world_def *options) {
  double h = mesh->squeeze.h;
  if (h == 0 || mesh->jelly.model != JG_MODEL_AREA) return;
  // Only a load asks for more substeps, and never a dent.
  double allowed = AREA_LOSS * (is_clay(mesh) ? mesh->clay->thinning(mesh) : 1);
  double wanted = sqrt(jg_area_error(mesh) / allowed) / h, *rate = &mesh->squeeze.rate;
  int *ticks = &mesh->squeeze.ticks;
  if (wanted > LEAST_RISE * greater(*rate, 1 / h)) {
    if ((*ticks = (int)greater(*ticks, 0) + 1) < TICKS_TO_RISE) return;
    wanted = lesser(wanted, MOST_SQUEEZED * jg_jelly_accuracy_rate(mesh, options));
  } else if (wanted < *rate / LEAST_FALL) {
    if ((*ticks = (int)lesser(*ticks, 0) - 1) > -TICKS_TO_FALL) return;
    if (wanted < jg_jelly_accuracy_rate(mesh, options)) wanted = 0;
  } else {
    wanted = *rate;
  }
  *rate = wanted;
  *ticks = 0;
}

// Areas are held the more firmly the shorter the substep is. Were that to change at once, a jelly
// that is squeezed would leap. So the substep that they are held for shortens by a share a tick.
static const double FIRMING = 0.5, SQUEEZED = 0.001;

void jg_firm_up(jg_mesh *mesh, double h) {
  double gradual = FIRMING * mesh->squeeze.h;
  if (gradual > h && mesh->jelly.model == JG_MODEL_AREA) {
    h = greater(h, gradual * lesser(jg_area_error(mesh) / SQUEEZED, 1));
  }
  mesh->squeeze.h = h;
}

double jg_jelly_stability_rate(const jg_mesh *mesh) {
  // A taut outline is a string, with a sideways stiffness of tension / edge; edges may shorten.
  double mass = lesser(mesh->lightest_point, 0.25) * jg_cell_mass(mesh);
  double rate = sqrt(2 * mesh->jelly.tension / (jg_shortest_taut_edge(mesh) * mass));
  if (mesh->jelly.model != JG_MODEL_FEM) return rate;
  return greater(rate, jg_fastest_element_mode(mesh) / FEM_PHASE);
}
