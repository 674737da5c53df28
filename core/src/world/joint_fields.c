// The fields of a joint, as kinds.c has those of other things.
#include "world/joints.h"

#include <float.h>

enum {
  LIVE = JG_FIELD_LIVE,
  LIMIT = JG_FIELD_LIVE | JG_FIELD_OPTIONAL,
  ENDLESS = JG_FIELD_LIVE | JG_FIELD_INFINITE,
  REQUIRED = JG_FIELD_REQUIRED,
};

#define SIGNED -JG_MAX_MAGNITUDE, JG_MAX_MAGNITUDE
#define FAR -1e6 * JG_MAX_MAGNITUDE, 1e6 * JG_MAX_MAGNITUDE
#define FORCE -1e60, 1e60
#define AT(member, type) offsetof(DEF, member), JG_AS_##type

// In wasm a jg_vec is no struct, so offsetof cannot look inside one.
#define X_OF(vector) AT(vector, DOUBLE)
#define Y_OF(vector) (offsetof(DEF, vector) + sizeof(double)), JG_AS_DOUBLE

// clang-format off
#define DEF jg_joint_def
const jg_field_def jg_joint_fields[] = {
    {"turns",     AT(turns, BOOL),       0,       false,     0, 1},
    {"min",       AT(min, DOUBLE),       LIMIT,   -INFINITY, -INFINITY, JG_MAX_MAGNITUDE},
    {"max",       AT(max, DOUBLE),       LIMIT,   INFINITY,  -JG_MAX_MAGNITUDE, INFINITY},
    {"speed",     AT(speed, DOUBLE),     LIVE,    0,         SIGNED},
    {"effort",    AT(effort, DOUBLE),    ENDLESS, 0,         0, FLT_MAX},
    {"stiffness", AT(stiffness, DOUBLE), LIVE,    0,         0, FLT_MAX},
    {"damping",   AT(damping, DOUBLE),   LIVE,    0,         0, FLT_MAX},
    {"strength",  AT(strength, DOUBLE),  ENDLESS | JG_FIELD_OPTIONAL, 0, JG_MIN_MAGNITUDE, FLT_MAX},
    {0}};
#undef DEF

#define DEF jg_joint_end
const jg_field_def jg_joint_end_fields[] = {
    {"x",    X_OF(place),  REQUIRED, 0, FAR},
    {"y",    Y_OF(place),  REQUIRED, 0, FAR},
    {"cos",  X_OF(facing), 0,        1, -2, 2},
    {"sin",  Y_OF(facing), 0,        0, -2, 2},
    {"cell", AT(cell, INT),        0,        0, 0, JG_MAX_PARTICLES},
    {"forceX",  AT(given.x, DOUBLE),     0, 0, FORCE},
    {"forceY",  AT(given.y, DOUBLE),     0, 0, FORCE},
    {"torque",  AT(given.angle, DOUBLE), 0, 0, FORCE},
    {"lag",     AT(lag, DOUBLE),         0, 0, FAR},
    {"tension", AT(tension, DOUBLE),     0, 0, 0, 1e60},
    {0}};
#undef DEF

#define DEF jg_held_joint
const jg_field_def jg_running_joint_fields[] = {
    {"axisX",  X_OF(def.axis),     0, 1,     SIGNED},
    {"axisY",  Y_OF(def.axis),     0, 0,     SIGNED},
    {"broken", AT(broken, BOOL),           0, false, 0, 1},
    {"angle",  AT(angle, DOUBLE),          0, 0,     FAR},
    {"ahead",  AT(ahead, DOUBLE),          0, 0,     FAR},
    {"rate",   AT(speed, DOUBLE),          0, 0,     FAR},
    {"loadX",  X_OF(load),         0, 0,     FORCE},
    {"loadY",  Y_OF(load),         0, 0,     FORCE},
    {"along",  AT(effort.rows[0], DOUBLE), 0, 0,     FORCE},
    {"across", AT(effort.rows[1], DOUBLE), 0, 0,     FORCE},
    {"torque", AT(effort.rows[2], DOUBLE), 0, 0,     FORCE},
    {"motor",  AT(effort.motor, DOUBLE),   0, 0,     FORCE},
    {"limit",  AT(effort.limit, DOUBLE),   0, 0,     FORCE},
    {0}};
#undef DEF
// clang-format on

jg_joint_def jg_default_joint(void) {
  jg_joint_def def = {0};
  jg_default_fields(jg_joint_fields, &def);
  return def;
}
