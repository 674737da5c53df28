#include "world/saved.h"

static const char *const KINDS[] = {"jelly", "rope", "cloth", "solid", NULL};

// clang-format off
#define AT(def, member, type) offsetof(def, member), JG_AS_##type, JG_FIELD_REQUIRED, 0

const jg_field_def jg_clock_fields[] = {
    {"time",     AT(jg_world, time, DOUBLE),              0, JG_LARGEST_SAVED},
    {"banked",   AT(jg_world, banked, DOUBLE),            -JG_MIN_DT, JG_MAX_DT},
    {"diverged", AT(jg_world, simulation.diverged, BOOL), 0, 1},
    {0}};

const jg_field_def jg_saved_spring_fields[] = {
    {"index",  AT(jg_saved_spring, index, INT), 0, JG_MAX_SPRINGS - 1},
    {"broken", offsetof(jg_saved_spring, broken), JG_AS_BOOL, .max = 1},
    {0}};

const jg_field_def jg_kind_fields[] = {
    {"kind", AT(jg_saved_body, kind, CHOICE), JG_JELLY, JG_SOLID, KINDS},
    {0}};

const jg_field_def jg_saved_body_fields[] = {
    {"first",       AT(jg_saved_body, first, INT),        0, JG_MAX_PARTICLES - 1},
    {"count",       AT(jg_saved_body, count, INT),        1, JG_MAX_PARTICLES},
    {"firstSpring", AT(jg_saved_body, first_spring, INT), 0, JG_MAX_SPRINGS - 1},
    {0}};

const jg_saved_column jg_saved_columns[] = {
    {"positions",  offsetof(jg_simulation, particles.position), 2},
    {"velocities", offsetof(jg_simulation, particles.velocity), 2},
    {"masses",     offsetof(jg_simulation, particles.mass),     1},
    {"radii",      offsetof(jg_simulation, particles.radius),   1},
    {"angles",     offsetof(jg_simulation, particles.angle),    1},
    {"spins",      offsetof(jg_simulation, particles.spin),     1},
    {0}};
// clang-format on

jg_particle_def jg_own_values(const jg_simulation *simulation, int particle) {
  jg_particle_state state = jg_get_particle(simulation, particle);
  jg_particle_def def = {.gravity_scale = state.gravity_scale};
  if (simulation->particles.role[particle] == JG_LOOSE) def.surface = state.surface;
  return def;
}

_Static_assert(sizeof(jg_world) <= UINT16_MAX, "an offset has 16 bits");
