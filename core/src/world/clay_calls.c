#include "world/strains.h"

const jg_strain_calls jg_calls_for_strains = {0};
