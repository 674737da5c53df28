// Things of every kind with a surface of their own, handled alike.
#ifndef JG_TEST_SURFACES_H
#define JG_TEST_SURFACES_H

#include "intrusion.h"

#define ROUGH(mu) ((jg_surface){.has_friction = true, .friction = (mu)})
#define BOUNCY(e) ((jg_surface){.has_restitution = true, .restitution = (e)})

typedef enum sample_kind { A_POINT, A_DISC, A_JELLY, A_ROPE, A_CLOTH, A_SOLID } sample_kind;

#define EACH_SAMPLE(kind, first, last) for (sample_kind kind = (first); (kind) <= (last); (kind)++)

// It is `size` wide. A rope is flat, a cloth is solid, and neither has a pin.
typedef struct sample_def {
  sample_kind kind;
  jg_vec foot; // the middle of its underside
  double size; // 0.4 if it is 0
  double mass; // 1 if it is 0
  jg_surface surface;
  jg_gravity_scale gravity_scale;
  int group;
} sample_def;

jg_thing add_sample(jg_world *world, sample_def def);
void throw_sample(jg_world *world, jg_thing it, jg_vec velocity);

// Its mass, centre and velocity.
jg_body_state state_of_sample(const jg_world *world, jg_thing it);

jg_obstacle add_shelf(jg_world *world, jg_box box, jg_obstacle_def def);
jg_body add_solid_of(jg_world *world, jg_shape shape, jg_solid_def def);

// The sum over its touches with things of that kind.
jg_vec force_from(const jg_world *world, jg_body body, jg_thing_kind kind);

#endif
