// All that is known of panels. A figure's world shows several plain worlds as one, and a plain
// world is its own only panel. Only these files include this. Each of their calls finds the panel
// that it is about, makes indices local to it, and hands over to plain.h.
//
//   panels.c        setting up, and what applies to every panel
//   panel_lists.c   lists, which run through the panels in order
//   panel_things.c  adding, reading, changing and removing one thing
//   solid_panels.c  the calls that only solids have
//   joint_panels.c  the calls about joints
//   liquid_panels.c the calls about liquids, but for liquid_melt.c
#ifndef JG_PANELS_H
#define JG_PANELS_H

#include "world/things.h"

// Each panel counts its generations in a range of its own, so that no two share a handle.
enum { GENERATION_BITS = 28 };

// A panel, and how many particles and springs those before it have.
typedef struct panel {
  jg_simulation *simulation; // NULL past the last, and after a refusal
  int number, particles, springs;
} panel;

static inline panel first_panel(const jg_world *world) {
  return (panel){world ? jg_part(world, 0) : NULL};
}

static inline bool is_last(const jg_world *world, const panel *p) {
  return p->number + 1 == world->part_count;
}

static inline void advance(const jg_world *world, panel *p) {
  p->particles += p->simulation->particles.count;
  p->springs += p->simulation->springs.count;
  p->simulation = is_last(world, p) ? NULL : jg_part(world, ++p->number);
}

#define EACH_PANEL(p, world)                                                                       \
  for (panel p = first_panel(world); (p).simulation; advance(world, &(p)))

// The panel that has that particle, or else the last.
static inline panel panel_at(const jg_world *world, int particle) {
  panel p = first_panel(world);
  while (!is_last(world, &p) && particle >= p.particles + p.simulation->particles.count)
    advance(world, &p);
  return p;
}

static inline panel last_panel(const jg_world *world) { return panel_at(world, INT32_MAX); }

static inline int particle_count(const jg_world *world) {
  int count = 0;
  EACH_PANEL (p, world) count += p.simulation->particles.count;
  return count;
}

// The panel that gave out a generation, or else the last.
panel jg_panel_of_generation(const jg_world *world, uint32_t generation);

// What a body's handle stands for. After a refusal it is neither.
typedef struct located_body {
  panel panel;
  jg_mesh *mesh;
  jg_solid *solid;
} located_body;

located_body jg_locate_body(const jg_world *world, jg_body body, jg_error *error);

// Turns a panel's own indices into the world's.
static inline void show_thing(const panel *p, jg_thing *thing) {
  if (thing->kind == JG_THING_PARTICLE) thing->index += p->particles;
  if (thing->kind == JG_THING_SPRING) thing->index += p->springs;
  if (thing->kind == JG_THING_BODY && thing->body.count) thing->body.first += p->particles;
}

static inline void show_body(const panel *p, const jg_mesh *mesh, jg_body *body) {
  if (!mesh || !body) return;
  *body = jg_handle_of(mesh);
  body->first += p->particles;
}

#endif
