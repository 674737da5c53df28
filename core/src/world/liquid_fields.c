// The fields of a liquid, as kinds.c has those of other things.
#include "world/liquids.h"
#include "world/shared_fields.h"

// clang-format off
#define DEF jg_liquid_def
const jg_field_def jg_liquid_fields[] = {
    {"spacing",   AT(spacing, DOUBLE),   LIVE | JG_FIELD_FIXED, 0.05, 1e-6, 1e6},
    {"density",   AT(density, DOUBLE),   LIVE,                  20,   POSITIVE},
    {"viscosity", AT(viscosity, DOUBLE), LIVE,                  0,    0, 1e6},
    {"tension",   AT(tension, DOUBLE),   LIVE,                  0,    0, 1e6},
    {"label",     AT(label, LABEL),      OPTIONAL,              0,    ANY_INT},
    {0}};
#undef DEF
// clang-format on

jg_liquid_def jg_default_liquid(void) {
  jg_liquid_def def = {0};
  jg_default_fields(jg_liquid_fields, &def);
  return def;
}
