#include "base/traits.h"

const jg_traits jg_solver_traits[] = {
    [JG_EULER] = {.runs_ahead = true},
    [JG_SYMPLECTIC_EULER] = {.stable_up_to = 2},
    [JG_VERLET] = {.runs_ahead = true, .stable_up_to = 2},
    [JG_VELOCITY_VERLET] = {.chains_rigid = true, .runs_ahead = true, .stable_up_to = 2},
    [JG_RK4] = {.runs_ahead = true, .stable_up_to = 2},
    [JG_PBD] = {.projects = true, .chains_rigid = true},
    [JG_XPBD] = {.projects = true, .chains_rigid = true, .compliant = true},
    [JG_AUTO_SOLVER] = {.projects = true,
                        .chains_rigid = true,
                        .compliant = true,
                        .keeps_energy = true,
                        .runs_solids = true,
                        .runs_ahead = true},
};
