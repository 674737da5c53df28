// The calls about one thing. New things go into the last panel.
#include "world/liquid_calls.h"
#include "world/materials.h"
#include "world/panels.h"
#include "world/solid_calls.h"

// ---- Finding the panel ----

// Where a new thing goes. Its definition is the argument `name`.
static panel panel_for(const jg_world *world, const char *name, const void *def, jg_error *error) {
  bool good = jg_check_world(error, world) && jg_check_given(error, name, def);
  return good ? last_panel(world) : (panel){0};
}

static panel panel_of_particle(const jg_world *world, const char *name, int index,
                               jg_error *error) {
  if (!jg_check_world(error, world)) return (panel){0};
  int count = particle_count(world);
  if (count == 0) jg_fail(error, JG_BAD_VALUE, "%s must be a particle, but there are none", name);
  if (!jg_check_whole(error, name, index, 0, count - 1)) return (panel){0};
  panel p = panel_at(world, index);
  if (!is_removed(&p.simulation->particles, index - p.particles)) return p;
  jg_fail(error, JG_BAD_VALUE, "%s must be a particle, but %d has been removed", name, index);
  return (panel){0};
}

static panel panel_of_spring(const jg_world *world, int index, jg_error *error) {
  if (!jg_check_world(error, world)) return (panel){0};
  EACH_PANEL (p, world) {
    const jg_springs *springs = &p.simulation->springs;
    if (index < p.springs || index - p.springs >= springs->count) continue;
    if (springs->list[index - p.springs].state != JG_VACANT) return p;
  }
  jg_fail(error, JG_BAD_VALUE, "index must be that of a spring that has not been removed, not %d",
          index);
  return (panel){0};
}

panel jg_panel_of_generation(const jg_world *world, uint32_t generation) {
  panel p = first_panel(world);
  while (!is_last(world, &p) && p.number < (int)(generation >> GENERATION_BITS)) advance(world, &p);
  return p;
}

located_body jg_locate_body(const jg_world *world, jg_body body, jg_error *error) {
  located_body it = {0};
  if (!jg_check_world(error, world)) return it;
  it.panel =
      body.count ? panel_at(world, body.first) : jg_panel_of_generation(world, body.generation);
  it.solid = find_solid(&it.panel.simulation->solids, body);
  if (body.count) body.first -= it.panel.particles;
  it.mesh = jg_find_body(it.panel.simulation, body);
  if (!it.mesh && !it.solid) jg_refuse_handle(error, "body");
  return it;
}

static jg_simulation *owner_of(const jg_world *world, jg_obstacle obstacle) {
  return jg_panel_of_generation(world, obstacle.generation).simulation;
}

static jg_rigid_polygon *find_obstacle(const jg_world *world, jg_obstacle obstacle,
                                       jg_error *error) {
  if (!jg_check_world(error, world)) return NULL;
  jg_rigid_polygon *found = jg_find_obstacle(owner_of(world, obstacle), obstacle);
  if (!found) jg_refuse_handle(error, "obstacle");
  return found;
}

// ---- Particles and springs ----

jg_status jg_world_add_particle(jg_world *world, const jg_particle_def *def, int *index,
                                jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  int added = p.simulation ? jg_add_particle(p.simulation, def, error) : -1;
  if (index && added >= 0) *index = p.particles + added;
  return error->status;
}

jg_status jg_world_get_particle(const jg_world *world, int index, jg_particle_state *state,
                                jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_of_particle(world, "index", index, error);
  if (jg_check_given(error, "state", state))
    *state = jg_get_particle(p.simulation, index - p.particles);
  return error->status;
}

jg_status jg_world_set_particle(jg_world *world, int index, const jg_particle_state *state,
                                jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_of_particle(world, "index", index, error);
  if (jg_check_given(error, "state", state))
    jg_set_particle(p.simulation, index - p.particles, state, error);
  return error->status;
}

jg_status jg_world_add_spring(jg_world *world, const jg_spring_def *def, int *index,
                              jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "def", def)) return error->status;
  panel p = panel_of_particle(world, "a", def->a, error);
  if (panel_of_particle(world, "b", def->b, error).simulation != p.simulation) {
    jg_fail(error, JG_BAD_VALUE, "a and b must be particles of the same panel");
  }
  if (jg_failed(error)) return error->status;
  jg_spring_def local = *def;
  local.a -= p.particles;
  local.b -= p.particles;
  int added = jg_add_spring(p.simulation, &local, error);
  if (index && added >= 0) *index = p.springs + added;
  return error->status;
}

jg_status jg_world_get_spring(const jg_world *world, int index, jg_spring_state *state,
                              jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_of_spring(world, index, error);
  if (jg_check_given(error, "state", state))
    *state = jg_get_spring(p.simulation, index - p.springs);
  return error->status;
}

jg_status jg_world_set_spring(jg_world *world, int index, const jg_spring_state *state,
                              jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_of_spring(world, index, error);
  if (jg_check_given(error, "state", state))
    jg_set_spring(p.simulation, index - p.springs, state, error);
  return error->status;
}

// ---- Bodies ----

jg_status jg_world_add_rope(jg_world *world, const jg_rope_def *def, jg_body *body,
                            jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  if (p.simulation) show_body(&p, jg_add_rope(p.simulation, def, error), body);
  return error->status;
}

jg_status jg_world_add_cloth(jg_world *world, const jg_cloth_def *def, jg_body *body,
                             jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  if (p.simulation) show_body(&p, jg_add_cloth(p.simulation, def, error), body);
  return error->status;
}

jg_status jg_world_add_jelly(jg_world *world, const jg_jelly_def *def, jg_body *body,
                             jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  if (p.simulation) show_body(&p, jg_add_jelly(p.simulation, def, error), body);
  return error->status;
}

jg_status jg_world_set_material(jg_world *world, jg_body body, const char *name, double value,
                                jg_error *error) {
  JG_BEGIN(error);
  located_body it = jg_locate_body(world, body, error);
  jg_simulation *simulation = it.panel.simulation;
  if (it.mesh) jg_write_material(simulation, it.mesh, name, value, error);
  if (it.solid) simulation->solid_calls->write_material(simulation, it.solid, name, value, error);
  return error->status;
}

jg_status jg_world_get_material(const jg_world *world, jg_body body, const char *name,
                                double *value, jg_error *error) {
  JG_BEGIN(error);
  located_body it = jg_locate_body(world, body, error);
  jg_simulation *simulation = it.panel.simulation;
  if (!jg_check_given(error, "value", value)) return error->status;
  if (it.mesh) jg_get_material(simulation, it.mesh, name, value, error);
  if (it.solid) simulation->solid_calls->read_material(simulation, it.solid, name, value, error);
  return error->status;
}

jg_status jg_world_get_body(const jg_world *world, jg_body body, jg_body_state *state,
                            jg_error *error) {
  JG_BEGIN(error);
  located_body it = jg_locate_body(world, body, error);
  jg_simulation *simulation = it.panel.simulation;
  if (!jg_check_given(error, "state", state)) return error->status;
  if (it.mesh) {
    *state = jg_get_body(simulation, it.mesh);
    state->first += it.panel.particles;
  }
  if (it.solid) *state = simulation->solid_calls->get_body(simulation, it.solid);
  return error->status;
}

jg_status jg_world_push(jg_world *world, jg_body body, double jx, double jy, double angular,
                        jg_error *error) {
  JG_BEGIN(error);
  located_body it = jg_locate_body(world, body, error);
  jg_simulation *simulation = it.panel.simulation;
  if (it.mesh) jg_give_impulse(simulation, it.mesh, vec(jx, jy), angular, error);
  if (it.solid)
    simulation->solid_calls->give_impulse(simulation, it.solid, vec(jx, jy), angular, error);
  return error->status;
}

jg_status jg_world_nearest(const jg_world *world, jg_body body, double x, double y, int *index,
                           jg_error *error) {
  JG_BEGIN(error);
  located_body it = jg_locate_body(world, body, error);
  jg_simulation *simulation = it.panel.simulation;
  if (it.solid) simulation->solid_calls->refuse_nearest(error);
  jg_check_signed(error, "x", x);
  jg_check_signed(error, "y", y);
  if (it.mesh && jg_check_given(error, "index", index))
    *index = it.panel.particles + it.mesh->first + jg_nearest_node(simulation, it.mesh, vec(x, y));
  return error->status;
}

int jg_world_outline(const jg_world *world, jg_body body, int ring, float *xy, int capacity) {
  located_body it = jg_locate_body(world, body, &(jg_error){JG_OK});
  jg_simulation *simulation = it.panel.simulation;
  if (it.solid) return simulation->solid_calls->read_outline(it.solid, ring, xy, capacity);
  return it.mesh ? jg_read_outline(simulation, it.mesh, ring, xy, capacity) : 0;
}

int jg_world_touching(const jg_world *world, jg_body body, jg_touch *touches, int capacity) {
  located_body it = jg_locate_body(world, body, &(jg_error){JG_OK});
  jg_simulation *simulation = it.panel.simulation;
  int count = it.mesh ? jg_read_touches(simulation, it.mesh, touches, capacity) : 0;
  if (it.solid && !(it.solid->changes & JG_REPLACED))
    count = jg_read_touches_of(simulation, it.solid->collider, touches, capacity);
  for (int k = 0; touches && capacity >= count && k < count; k++)
    show_thing(&it.panel, &touches[k].other);
  return count;
}

// ---- Obstacles ----

jg_status jg_world_add_obstacle_with(jg_world *world, const jg_obstacle_def *def,
                                     jg_obstacle *obstacle, jg_error *error) {
  JG_BEGIN(error);
  panel p = panel_for(world, "def", def, error);
  const jg_rigid_polygon *it = p.simulation ? jg_add_obstacle_with(p.simulation, def, error) : NULL;
  if (it && obstacle) obstacle->generation = it->generation;
  return error->status;
}

jg_status jg_world_add_obstacle(jg_world *world, const jg_polygon *polygon, jg_obstacle *obstacle,
                                jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "polygon", polygon))
    return error->status;
  return jg_world_add_obstacle_with(world, &(jg_obstacle_def){*polygon}, obstacle, error);
}

jg_status jg_world_add_polygon(jg_world *world, const jg_polygon *polygon, jg_error *error) {
  return jg_world_add_obstacle(world, polygon, NULL, error);
}

jg_status jg_world_set_obstacle_material(jg_world *world, jg_obstacle obstacle, const char *name,
                                         double value, jg_error *error) {
  JG_BEGIN(error);
  jg_rigid_polygon *it = find_obstacle(world, obstacle, error);
  if (it) jg_set_obstacle_material(it, name, value, error);
  return error->status;
}

jg_status jg_world_get_obstacle_material(const jg_world *world, jg_obstacle obstacle,
                                         const char *name, double *value, jg_error *error) {
  JG_BEGIN(error);
  const jg_rigid_polygon *it = find_obstacle(world, obstacle, error);
  if (it && jg_check_given(error, "value", value))
    jg_get_obstacle_material(owner_of(world, obstacle), it, name, value, error);
  return error->status;
}

jg_status jg_world_move_obstacle(jg_world *world, jg_obstacle obstacle, const jg_pose *pose,
                                 jg_error *error) {
  JG_BEGIN(error);
  jg_rigid_polygon *it = find_obstacle(world, obstacle, error);
  if (it && jg_check_given(error, "pose", pose)) jg_move_obstacle(it, pose, error);
  return error->status;
}

jg_status jg_world_get_obstacle(const jg_world *world, jg_obstacle obstacle,
                                jg_obstacle_state *state, jg_error *error) {
  JG_BEGIN(error);
  const jg_rigid_polygon *it = find_obstacle(world, obstacle, error);
  if (it && jg_check_given(error, "state", state))
    *state = (jg_obstacle_state){it->pose, it->target,
                                 jg_obstacle_force(owner_of(world, obstacle), it), it->def.label};
  return error->status;
}

int jg_world_obstacle_points(const jg_world *world, jg_obstacle obstacle, jg_vec *points,
                             int capacity) {
  if (!world) return 0;
  const jg_simulation *simulation = owner_of(world, obstacle);
  const jg_rigid_polygon *it = jg_find_obstacle(simulation, obstacle);
  return it ? jg_read_corners(simulation, it, points, capacity) : 0;
}

// ---- Removing. What a panel held when its scene was built stays. ----

static bool check_loose(jg_error *error, bool loose, const char *what, int index) {
  if (!loose) {
    jg_fail(error, JG_BAD_VALUE, "%s %d belongs to a body; remove the body, or cut it", what,
            index);
  }
  return loose;
}

static void remove_particle(jg_world *world, int index, jg_error *error) {
  panel p = panel_of_particle(world, "particle", index, error);
  if (!p.simulation) return;
  int own = index - p.particles;
  if (jg_check_not_kept(error, own < p.simulation->kept.particles) &&
      check_loose(error, p.simulation->particles.role[own] == JG_LOOSE, "particle", index)) {
    jg_remove_particle(p.simulation, own);
  }
}

static void remove_spring(jg_world *world, int index, jg_error *error) {
  panel p = panel_of_spring(world, index, error);
  if (!p.simulation) return;
  int own = index - p.springs;
  if (jg_check_not_kept(error, own < p.simulation->kept.springs) &&
      check_loose(error, p.simulation->springs.list[own].owner == JG_OF_USER, "spring", index)) {
    jg_remove_spring(p.simulation, own);
  }
}

static void remove_body(jg_world *world, jg_body body, jg_error *error) {
  located_body it = jg_locate_body(world, body, error);
  jg_simulation *simulation = it.panel.simulation;
  if (!it.mesh && !it.solid) return;
  uint32_t generation = it.mesh ? it.mesh->generation : body.generation;
  if (!jg_check_not_kept(error, generation <= simulation->kept.generation)) return;
  if (it.mesh) jg_remove_body(simulation, (int)(it.mesh - simulation->bodies.meshes));
  if (it.solid) simulation->solid_calls->remove_solid(simulation, it.solid);
}

static void remove_joint(jg_world *world, jg_joint joint, jg_error *error) {
  jg_simulation *simulation = jg_panel_of_generation(world, joint.generation).simulation;
  if (runs_solids(simulation)) {
    simulation->solid_calls->remove_joint(simulation, joint, error);
  } else {
    jg_refuse_handle(error, "joint");
  }
}

static void remove_liquid(jg_world *world, jg_liquid liquid, jg_error *error) {
  jg_simulation *simulation = last_panel(world).simulation;
  if (runs_liquids(simulation)) {
    simulation->liquid_calls->remove(simulation, liquid, error);
  } else {
    jg_refuse_handle(error, "liquid");
  }
}

static void remove_obstacle(jg_world *world, jg_obstacle obstacle, jg_error *error) {
  const jg_rigid_polygon *it = find_obstacle(world, obstacle, error);
  jg_simulation *simulation = owner_of(world, obstacle);
  if (it && jg_check_not_kept(error, it->generation <= simulation->kept.generation))
    jg_remove_obstacle(simulation, it);
}

static void remove_force(jg_world *world, jg_force force, jg_error *error) {
  bool found = false;
  EACH_PANEL (p, world) found |= jg_find_force(p.simulation, force) >= 0;
  if (!found) jg_refuse_handle(error, "force");
  uint32_t kept = last_panel(world).simulation->kept.generation;
  if (!found || !jg_check_not_kept(error, force.generation <= kept)) return;
  EACH_PANEL (p, world) jg_remove_force(p.simulation, force);
}

jg_status jg_world_remove(jg_world *world, const jg_thing *thing, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "thing", thing)) return error->status;
  switch (thing->kind) {
  case JG_THING_PARTICLE: remove_particle(world, thing->index, error); break;
  case JG_THING_SPRING: remove_spring(world, thing->index, error); break;
  case JG_THING_BODY: remove_body(world, thing->body, error); break;
  case JG_THING_OBSTACLE: remove_obstacle(world, thing->obstacle, error); break;
  case JG_THING_FORCE: remove_force(world, thing->force, error); break;
  case JG_THING_JOINT: remove_joint(world, thing->joint, error); break;
  case JG_THING_LIQUID: remove_liquid(world, thing->liquid, error); break;
  default:
    jg_fail(error, JG_BAD_VALUE,
            "thing must be a particle, spring, body, joint, liquid, obstacle or force");
  }
  return error->status;
}
