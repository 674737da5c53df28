// The fields of each kind of thing. A new option is a member in jiggle.h, a row here, and the code
// that uses it; tests then ask for its line in the manual and in jiggle.d.ts.
#include "world/insides.h"
#include "world/shared_fields.h"

#include <math.h>

const char *const jg_solver_names[] = {
    "euler", "symplectic-euler", "verlet", "velocity-verlet", "rk4", "pbd", "xpbd", "auto", NULL};
static const char *const MODELS[] = {"springs", "area", "fem", NULL};
static const char *const ROPE_PINS[] = {"first", "ends", "none", NULL};
static const char *const CLOTH_PINS[] = {"top", "corners", "none", NULL};

enum {
  RECTANGLE = JG_FIELD_REQUIRED | JG_FIELD_RECTANGLE,
  OUTLINE = JG_FIELD_OUTLINE | JG_FIELD_UNSAVED,
};

#define PARTICLE 0, JG_MAX_PARTICLES - 1
#define SIDE 2, JG_MAX_PARTICLES
#define ONE_OF(names) 0, (int)(sizeof(names) / sizeof *(names)) - 2, (names)

// clang-format off
#define DEF jg_world_def
const jg_field_def jg_world_fields[] = {
    {"gravity",     AT(gravity, DOUBLE),     0,        9.81,     SIGNED},
    {"damping",     AT(damping, DOUBLE),     0,        0,        AMOUNT},
    {"solver",      AT(solver, CHOICE),      0,        JG_AUTO_SOLVER,  ONE_OF(jg_solver_names)},
    {"dt",          AT(dt, DOUBLE),          0,        1.0 / 60, JG_MIN_DT, JG_MAX_DT},
    {"substeps",    AT(substeps, INT),       OPTIONAL, JG_AUTO,  1, JG_MAX_SUBSTEPS},
    {"restitution", AT(restitution, DOUBLE), 0,        0,        0, 1},
    {"friction",    AT(friction, DOUBLE),    0,        0.3,      UNSIGNED},
    {"sleep",       AT(never_sleeps, BOOL),  JG_FIELD_OPPOSITE, true, EITHER},
    {"bounds",      AT(bounds, BOX),         GIVEN_IF(has_bounds)},
    {0}};
#undef DEF

#define DEF jg_particle_def
const jg_field_def jg_particle_fields[] = {
    {"x",      AT(x, DOUBLE),      REQUIRED | LIVE, 0,     SIGNED},
    {"y",      AT(y, DOUBLE),      REQUIRED | LIVE, 0,     SIGNED},
    {"vx",     AT(vx, DOUBLE),     LIVE,            0,     SIGNED},
    {"vy",     AT(vy, DOUBLE),     LIVE,            0,     SIGNED},
    {"mass",   AT(mass, DOUBLE),   LIVE,            1,     POSITIVE},
    {"radius", AT(radius, DOUBLE), LIVE,            0,     UNSIGNED},
    {"pinned", AT(pinned, BOOL),   LIVE,            false, EITHER},
    {"rolls",  AT(rolls, BOOL),    0,               false, EITHER},
    {"spin",   AT(spin, DOUBLE),   LIVE,            0,     SIGNED},
    {"group",  AT(group, INT),     0,               0,     ANY_INT},
    OF_WHAT_FALLS,
    {0}};
#undef DEF

#define DEF jg_spring_def
const jg_field_def jg_spring_fields[] = {
    {"a",         AT(a, INT),            REQUIRED,        0,       PARTICLE},
    {"b",         AT(b, INT),            REQUIRED,        0,       PARTICLE},
    {"stiffness", AT(stiffness, DOUBLE), LIVE | RIGID,    100,     AMOUNT},
    {"cubic",     AT(cubic, DOUBLE),     0,               0,       AMOUNT},
    {"damping",   AT(damping, DOUBLE),   LIVE,            0,       AMOUNT},
    {"rest",      AT(rest, DOUBLE),      LIVE | OPTIONAL, JG_AUTO, UNSIGNED},
    {"strength",  AT(strength, DOUBLE),  UNBREAKABLE,     0,       STRENGTH},
    {"slack",     AT(slack, BOOL),       0,               false,   EITHER},
    {0}};
#undef DEF

#define DEF jg_pose
const jg_field_def jg_obstacle_fields[] = {
    {"x",     AT(x, DOUBLE),     LIVE, 0, SIGNED},
    {"y",     AT(y, DOUBLE),     LIVE, 0, SIGNED},
    {"angle", AT(angle, DOUBLE), LIVE, 0, SIGNED},
    {0}};
#undef DEF

#define DEF jg_obstacle_def
const jg_field_def jg_obstacle_def_fields[] = {
    GROUP_AND_LABEL,
    OF_A_SURFACE,
    {0}};
#undef DEF

#define DEF jg_jelly_def
static const jg_field_def JELLY_FIELDS[] = {
    {"x",           AT(x, DOUBLE),            RECTANGLE | UNSAVED,  0,       SIGNED},
    {"y",           AT(y, DOUBLE),            RECTANGLE | UNSAVED,  0,       SIGNED},
    {"width",       AT(width, DOUBLE),        RECTANGLE,            0,       POSITIVE},
    {"height",      AT(height, DOUBLE),       RECTANGLE,            0,       POSITIVE},
    {"columns",     AT(columns, INT),         RECTANGLE,            0,       SIDE},
    {"rows",        AT(rows, INT),            RECTANGLE,            0,       SIDE},
    {"outline",     AT(outline, POINTS),      UNSAVED},
    {"holes",       AT(holes, HOLES),         OUTLINE},
    {"cell",        AT(cell, DOUBLE),         OUTLINE | OPTIONAL,   0,       POSITIVE},
    {"model",       AT(model, CHOICE),        0,              JG_MODEL_AREA, ONE_OF(MODELS)},
    {"stiffness",   AT(stiffness, DOUBLE),    LIVE,                 400,     AMOUNT},
    {"cubic",       AT(cubic, DOUBLE),        LIVE,                 0,       AMOUNT},
    {"viscosity",   AT(viscosity, DOUBLE),    LIVE,                 10,      AMOUNT},
    {"tension",     AT(tension, DOUBLE),      LIVE,                 0,       UNSIGNED},
    {"density",     AT(density, DOUBLE),      LIVE,                 10,      POSITIVE},
    {"young",       AT(young, DOUBLE),        LIVE,                 2000,    POSITIVE},
    {"poisson",     AT(poisson, DOUBLE),      LIVE | JG_FIELD_OPEN, 0.3,     -1, 0.5},
    {"scale",       AT(scale, DOUBLE),        LIVE,                 1, JG_MIN_SCALE, JG_MAX_SCALE},
    {"selfContact", AT(self_contact, SWITCH), OPTIONAL,             JG_AUTO, EITHER},
    {"yieldStrain", AT(yield_strain, DOUBLE), LIVE | UNBREAKABLE,   INFINITY, POSITIVE},
    {"tearStrain",  AT(tear_strain, DOUBLE),  LIVE | UNBREAKABLE,   INFINITY, POSITIVE},
    OF_EVERY_BODY,
    {0}};
#undef DEF

#define DEF jg_rope_def
static const jg_field_def ROPE_FIELDS[] = {
    {"points",      AT(path, POINTS),       REQUIRED | UNSAVED},
    {"spacing",     AT(spacing, DOUBLE),    0,                     0.1,      POSITIVE},
    {"radius",      AT(radius, DOUBLE),     LIVE | JG_FIELD_FIXED, 0.02,     UNSIGNED},
    {"mass",        AT(mass, DOUBLE),       LIVE,                  0.1,      POSITIVE},
    {"stiffness",   AT(stiffness, DOUBLE),  LIVE | RIGID,          INFINITY, AMOUNT},
    {"bending",     AT(bending, DOUBLE),    LIVE,                  0,        AMOUNT},
    {"viscosity",   AT(viscosity, DOUBLE),  LIVE,       0, AMOUNT, GIVEN_IF(has_viscosity)},
    {"strength",    AT(strength, DOUBLE),   LIVE | UNBREAKABLE,    0,        STRENGTH},
    {"pin",         AT(pin, CHOICE),        UNSAVED,      JG_ROPE_PIN_FIRST, ONE_OF(ROPE_PINS)},
    {"selfContact", AT(self_contact, BOOL), 0,                     true,     EITHER},
    OF_EVERY_BODY,
    {0}};
#undef DEF

#define DEF jg_cloth_def
static const jg_field_def CLOTH_FIELDS[] = {
    {"x",           AT(x, DOUBLE),           REQUIRED | UNSAVED, 0,          SIGNED},
    {"y",           AT(y, DOUBLE),           REQUIRED | UNSAVED, 0,          SIGNED},
    {"columns",     AT(columns, INT),        REQUIRED,           0,          SIDE},
    {"rows",        AT(rows, INT),           REQUIRED,           0,          SIDE},
    {"spacing",     AT(spacing, DOUBLE),     0,                  0.1,        POSITIVE},
    {"mass",        AT(mass, DOUBLE),        LIVE,               1,          POSITIVE},
    {"stiffness",   AT(stiffness, DOUBLE),   LIVE | RIGID,       100000,     AMOUNT},
    {"compression", AT(compression, DOUBLE), LIVE | RIGID,       100,        AMOUNT},
    {"viscosity",   AT(viscosity, DOUBLE),   LIVE,      0, AMOUNT, GIVEN_IF(has_viscosity)},
    {"strength",    AT(strength, DOUBLE),    LIVE | UNBREAKABLE, 0,          STRENGTH},
    {"pin",         AT(pin, CHOICE),         UNSAVED,            JG_PIN_TOP, ONE_OF(CLOTH_PINS)},
    {"solid",       AT(solid, BOOL),         0,                  false,      EITHER},
    OF_EVERY_BODY,
    {0}};
#undef DEF
// clang-format on

const jg_field_def *const jg_body_fields[] = {
    [JG_JELLY] = JELLY_FIELDS, [JG_ROPE] = ROPE_FIELDS, [JG_CLOTH] = CLOTH_FIELDS};

// ---- Defaults ----

#define RETURN_DEFAULT(type, table)                                                                \
  type def = {0};                                                                                  \
  jg_default_fields(table, &def);                                                                  \
  return def

jg_world_def jg_default_world(void) { RETURN_DEFAULT(jg_world_def, jg_world_fields); }
jg_particle_def jg_default_particle(void) { RETURN_DEFAULT(jg_particle_def, jg_particle_fields); }
jg_spring_def jg_default_spring(void) { RETURN_DEFAULT(jg_spring_def, jg_spring_fields); }
jg_jelly_def jg_default_jelly(void) { RETURN_DEFAULT(jg_jelly_def, JELLY_FIELDS); }
jg_rope_def jg_default_rope(void) { RETURN_DEFAULT(jg_rope_def, ROPE_FIELDS); }
jg_cloth_def jg_default_cloth(void) { RETURN_DEFAULT(jg_cloth_def, CLOTH_FIELDS); }
