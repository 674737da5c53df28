// What the tables of fields are written with (kinds.c), and the rows that several kinds share.
#ifndef JG_SHARED_FIELDS_H
#define JG_SHARED_FIELDS_H

#include "world/fields.h"

#include <float.h>
#include <stddef.h>

enum {
  REQUIRED = JG_FIELD_REQUIRED,
  OPTIONAL = JG_FIELD_OPTIONAL,
  LIVE = JG_FIELD_LIVE,
  UNSAVED = JG_FIELD_UNSAVED,
  RIGID = JG_FIELD_INFINITE,
  UNBREAKABLE = JG_FIELD_OPTIONAL | JG_FIELD_INFINITE,
};

// Ranges.
#define SIGNED -JG_MAX_MAGNITUDE, JG_MAX_MAGNITUDE
#define UNSIGNED 0, JG_MAX_MAGNITUDE
#define POSITIVE JG_MIN_MAGNITUDE, JG_MAX_MAGNITUDE
#define AMOUNT 0, FLT_MAX
#define STRENGTH JG_MIN_MAGNITUDE, FLT_MAX
#define ANY_INT INT32_MIN, INT32_MAX
#define EITHER 0, 1

// A row is: name, member and type, flags, default, range. DEF names the struct.
#define AT(member, type) offsetof(DEF, member), JG_AS_##type
#define GIVEN_IF(member) .given = offsetof(DEF, member)

// clang-format off
#define OF_A_SURFACE                                                                               \
    {"friction",    AT(surface.friction, DOUBLE),    LIVE, 0, UNSIGNED,                            \
     GIVEN_IF(surface.has_friction)},                                                              \
    {"restitution", AT(surface.restitution, DOUBLE), LIVE | JG_FIELD_REBOUNDS, 0, 0, 1,            \
     GIVEN_IF(surface.has_restitution)}

#define OF_WHAT_FALLS                                                                              \
    OF_A_SURFACE,                                                                                  \
    {"gravityScale", AT(gravity_scale.value, DOUBLE), LIVE, 1, SIGNED, GIVEN_IF(gravity_scale.given)}

#define GROUP_AND_LABEL                                                                            \
    {"group", AT(group, INT),   0,        0, ANY_INT},                                             \
    {"label", AT(label, LABEL), OPTIONAL, 0, ANY_INT}

#define OF_EVERY_BODY GROUP_AND_LABEL, OF_WHAT_FALLS
// clang-format on

#endif
