// What the files that make calls share. call_kinds.c lists every kind.
#ifndef JG_CALL_KINDS_H
#define JG_CALL_KINDS_H

#include "calls.h"
#include "world/world.h"

#define ROLL_NAME(d, table, row) roll_name(d, table, sizeof *(table), row)

// A zeroed array with no room to spare.
void *exactly(int count, size_t size);

int particle_count(const jg_world *world);

jg_simulation *last_part(const jg_world *world);

// One of the world's first few, or now and then one that is a little wrong.
enum { MOST_LISTED = 64 };
jg_body roll_body(call_context *c);
jg_joint roll_joint(call_context *c);
jg_liquid roll_liquid(call_context *c);
jg_thing roll_thing(call_context *c);

// Mostly that of a drop, if there is one.
jg_vec roll_wet_place(call_context *c);

// Whether it is something that can be touched, and is still in the world.
bool is_alive(const jg_world *world, jg_thing thing);

typedef jg_status call_maker(call_context *c);

// call_filling.c
call_maker call_add_particle, call_add_crowd, call_set_particle, call_add_spring, call_add_polygon,
    call_add_obstacle, call_add_rope, call_add_cloth, call_add_jelly, call_add_shape;

// call_things.c
call_maker call_material, call_push, call_read_body, call_set_spring, call_move_obstacle,
    call_obstacle_material, call_add_force, call_cut, call_strain, call_pick_and_remove,
    call_remove_thing, call_restore_jelly;

// call_solids.c
call_maker call_add_solid, call_place, call_anchor, call_add_joint, call_joint_option,
    call_read_joint;

// call_liquids.c
call_maker call_add_liquid, call_add_drop, call_drain, call_melt, call_liquid_option,
    call_read_drops, call_probe_liquid, call_trace_liquid;

// call_queries.c
call_maker call_hits, call_torn, call_cast, call_within;

#endif
