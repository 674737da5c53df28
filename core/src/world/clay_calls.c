#include "bodies/clay.h"
#include "world/strains.h"
#include "world/tearing.h"

const jg_strain_calls jg_calls_for_strains = {.review_clay = jg_review_clay,
                                              .tear = jg_tear_jellies};
