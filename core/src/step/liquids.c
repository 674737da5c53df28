// What a tick does for liquids, stage by stage. The table is at the bottom.
#include "step/simulation.h"

const jg_liquid_stages jg_stages_for_liquids = {0};
