// Friction and restitution: those of a collider, and those of a pair.
#ifndef JG_SURFACES_H
#define JG_SURFACES_H

#include "collision/state.h"

static inline const jg_surface *surface_of(const jg_mesh *mesh) {
  return is_jelly(mesh)          ? &mesh->jelly.surface
         : mesh->kind == JG_ROPE ? &mesh->rope.surface
                                 : &mesh->cloth.surface;
}

static inline const jg_gravity_scale *gravity_of(const jg_mesh *mesh) {
  return is_jelly(mesh)          ? &mesh->jelly.gravity_scale
         : mesh->kind == JG_ROPE ? &mesh->rope.gravity_scale
                                 : &mesh->cloth.gravity_scale;
}

// Call it again whenever the surface or the world's options change.
static inline void give_surface(jg_collider *it, const jg_surface *surface,
                                const jg_world_def *options) {
  it->friction = (float)(surface->has_friction ? surface->friction : options->friction);
  it->restitution = (float)(surface->has_restitution ? surface->restitution : options->restitution);
  it->has_restitution = surface->has_restitution;
}

// The geometric mean, which is exact if they are equal.
static inline float pair_friction(const jg_collider *a, const jg_collider *b) {
  return (float)sqrt((double)a->friction * b->friction);
}

// The greater. The world's does not count in a pair with a jelly, a rope or a cloth.
static inline float pair_restitution(const jg_collider *a, const jg_collider *b) {
  bool hard = !is_soft(a) && !is_soft(b);
  float of_a = hard || a->has_restitution ? a->restitution : 0;
  float of_b = hard || b->has_restitution ? b->restitution : 0;
  return of_a > of_b ? of_a : of_b;
}

#endif
