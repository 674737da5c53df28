// The test problem of the integration figures: 1 kg on a linear spring, under each force solver.
#ifndef JG_OSCILLATOR_H
#define JG_OSCILLATOR_H

#include "figure/scene.h"

enum { JG_FORCE_SOLVERS = JG_RK4 + 1 };

#define JG_OMEGA 3.0 // rad/s

// Gives the figure a weightless panel for each force solver, in their order, stepped once a tick.
// Particle 0 is the mass. If `sprung`, it is tied to the origin, so its position is its stretch.
void jg_build_oscillators(jg_figure *figure, bool sprung, jg_error *error);

// Sets every panel's time step.
void jg_pace_oscillators(jg_figure *figure, double dt);

// Starts every mass afresh, even one that had blown up.
void jg_launch_oscillators(jg_figure *figure, jg_vec position, jg_vec velocity);

// The exact motion. In the plane of (x, v / ω) it is a steady clockwise turn.
jg_vec jg_exact_phase(jg_vec start, double t);

#endif
