// Links yielding and tearing to the main module.
#include "world/strains.h"

__attribute__((constructor)) static void link_strains(void) { jg_strains = &jg_calls_for_strains; }
