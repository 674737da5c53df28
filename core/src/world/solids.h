// What the files behind the calls on solids share. The main wasm module names none of this.
#ifndef JG_WORLD_SOLIDS_H
#define JG_WORLD_SOLIDS_H

#include "solids/shape.h"
#include "world/solid_calls.h"

// ---- solid_fields.c ----

extern const jg_field_def jg_solid_fields[];     // of jg_solid_def, but for its parts
extern const jg_field_def jg_placement_fields[]; // of jg_placement

// ---- solid_parts.c ----

// Checks a definition's parts, and that `solids` may have them. What it gives is to be released,
// even after a failure.
jg_solid_shape *jg_shape_of_parts(const jg_solids *solids, const jg_solid_def *def,
                                  jg_error *error);

// Two of its steps. Messages call the part by its index, unless that is -1.
void jg_plan_circle(jg_part_plan *plan, const jg_solid_part *part, int index, jg_error *error);
void jg_check_solid_shape(jg_error *error, const jg_solid_shape *shape, double density);

// ---- solids.c ----

// `what` is "a solid" or "a joint".
bool jg_check_runs_solids(jg_error *error, jg_solver solver, const char *what);

// Refuses that many more solids and corners, if they would pass a limit.
bool jg_check_solid_limits(jg_error *error, const jg_solids *solids, int count, double corners);

bool jg_check_solid_mass(jg_error *error, const jg_solid_shape *shape, double density);

// Gives the solid, or NULL.
jg_solid *jg_add_solid(jg_simulation *simulation, const jg_solid_def *def, jg_error *error);

// Fills reserved room with a solid at rest where its shape was made. It takes the shape over.
jg_solid *jg_insert_solid(jg_simulation *simulation, const jg_solid_def *def,
                          jg_solid_shape *shape);

// With its anchors and its joints.
void jg_remove_solid(jg_simulation *simulation, jg_solid *solid);

void jg_write_solid_material(jg_simulation *simulation, jg_solid *solid, const char *name,
                             double value, jg_error *error);
void jg_read_solid_material(const jg_simulation *simulation, const jg_solid *solid,
                            const char *name, double *value, jg_error *error);

void jg_place_solid(jg_simulation *simulation, jg_solid *solid, const jg_placement *placement,
                    jg_error *error);
void jg_push_solid(jg_simulation *simulation, jg_solid *solid, jg_vec impulse, double angular,
                   jg_error *error);

// ---- solid_readings.c ----

jg_body_state jg_get_solid(const jg_simulation *simulation, const jg_solid *solid);
int jg_read_solid_outline(const jg_solid *solid, int ring, float *xy, int capacity);
void jg_merge_solids(const jg_simulation *simulation, jg_body *bodies);
void jg_add_solids_energy(const jg_simulation *simulation, jg_energy *energy);
jg_vec jg_solids_momentum(const jg_simulation *simulation);
uint64_t jg_hash_solids(uint64_t hash, const jg_simulation *simulation);

// ---- solid_picking.c ----

// 0 inside it. Circles are truly round.
double jg_distance_to_solid(const jg_solid *solid, jg_vec point);

// The nearest to a point, of `first` and the solids that were made after it.
jg_solid *jg_nearest_solid_from(const jg_solids *solids, jg_solid *first, jg_vec point);

void jg_pick_solid(const jg_simulation *simulation, jg_search *search);
bool jg_grab_solid(jg_simulation *simulation, jg_vec point);

// ---- solid_anchors.c ----

// `place` is in the solid's shape. Gives the particle, or -1.
int jg_add_anchor(jg_simulation *simulation, jg_solid *solid, jg_vec place, jg_error *error);

// Makes an anchor of a loose particle, in reserved room.
void jg_attach_anchor(jg_simulation *simulation, jg_solid *solid, int particle, jg_vec place);

// Brings a solid's anchors into line with it, and logs that change for each.
void jg_refresh_anchors(jg_simulation *simulation, const jg_solid *solid, int change);

void jg_forget_anchor(jg_simulation *simulation, int particle);

// ---- solid_cut.c ----

int jg_cut_solids(jg_simulation *simulation, jg_polyline line, jg_growth others, jg_error *error);

#endif
