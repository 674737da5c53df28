// The fields of a solid, which kinds.c leaves out so that the main wasm module need not hold them.
#include "world/shared_fields.h"
#include "world/solids.h"

// clang-format off
#define DEF jg_solid_def
const jg_field_def jg_solid_fields[] = {
    {"density", AT(density, DOUBLE), LIVE, 10,    POSITIVE},
    {"upright", AT(upright, BOOL),   LIVE, false, EITHER},
    {"pinned",  AT(pinned, BOOL),    LIVE, false, EITHER},
    OF_EVERY_BODY,
    {0}};
#undef DEF

#define DEF jg_placement
const jg_field_def jg_placement_fields[] = {
    {"x",     AT(x, DOUBLE),     LIVE, 0, SIGNED},
    {"y",     AT(y, DOUBLE),     LIVE, 0, SIGNED},
    {"angle", AT(angle, DOUBLE), LIVE, 0, SIGNED},
    {"vx",    AT(vx, DOUBLE),    LIVE, 0, SIGNED},
    {"vy",    AT(vy, DOUBLE),    LIVE, 0, SIGNED},
    {"spin",  AT(spin, DOUBLE),  LIVE, 0, SIGNED},
    {0}};
#undef DEF
// clang-format on

jg_solid_def jg_default_solid(void) {
  jg_solid_def def = {0};
  jg_default_fields(jg_solid_fields, &def);
  return def;
}
