#include "surfaces.h"

jg_body add_solid_of(jg_world *world, jg_shape shape, jg_solid_def def) {
  jg_body body;
  def.parts = &(jg_solid_part){shape};
  def.part_count = 1;
  assert_int_equal(jg_world_add_solid(world, &def, &body, NULL), JG_OK);
  return body;
}

#define SHARE(to, from)                                                                            \
  (to).surface = (from).surface, (to).gravity_scale = (from).gravity_scale,                        \
  (to).group = (from).group

static jg_body add_sample_body(jg_world *world, sample_def def) {
  double size = def.size, left = def.foot.x - size / 2, y = def.foot.y;
  if (def.kind == A_JELLY) {
    jg_jelly_def jelly = square_jelly(left, y, size, 5);
    jelly.density = def.mass / (size * size);
    jelly.stiffness *= def.mass;
    jelly.viscosity *= def.mass;
    SHARE(jelly, def);
    return add_jelly(world, jelly);
  }
  if (def.kind == A_CLOTH) {
    jg_cloth_def cloth = jg_default_cloth();
    cloth.x = left;
    cloth.y = y + 1.1 * size / 8;
    cloth.columns = 9;
    cloth.rows = 2;
    cloth.spacing = size / 8;
    cloth.mass = def.mass / 18;
    cloth.pin = JG_PIN_NONE;
    cloth.solid = true;
    SHARE(cloth, def);
    return add_cloth(world, cloth);
  }
  if (def.kind == A_SOLID) {
    jg_solid_def solid = {.density = def.mass / (size * size)};
    SHARE(solid, def);
    return add_solid_of(world, (jg_shape){JG_BOX, .box = {left, y, left + size, y + size}}, solid);
  }
  jg_rope_def rope = jg_default_rope();
  rope.radius = size / 20;
  rope.path = (jg_polyline){(jg_vec[]){{left, y + rope.radius}, {left + size, y + rope.radius}}, 2};
  rope.spacing = size / 4;
  rope.mass = def.mass / 5;
  rope.pin = JG_ROPE_PIN_NONE;
  SHARE(rope, def);
  jg_body body;
  assert_int_equal(jg_world_add_rope(world, &rope, &body, NULL), JG_OK);
  return body;
}

jg_thing add_sample(jg_world *world, sample_def def) {
  if (def.size == 0) def.size = 0.4;
  if (def.mass == 0) def.mass = 1;
  if (def.kind > A_DISC) return (jg_thing){JG_THING_BODY, .body = add_sample_body(world, def)};
  double radius = def.kind == A_DISC ? def.size / 2 : 0;
  jg_particle_def particle = {def.foot.x, def.foot.y + radius, .mass = def.mass, .radius = radius};
  SHARE(particle, def);
  return (jg_thing){JG_THING_PARTICLE, add_particle(world, particle)};
}

jg_body_state state_of_sample(const jg_world *world, jg_thing it) {
  if (it.kind == JG_THING_BODY) return state_of_body(world, it.body);
  jg_particle_state is;
  assert_int_equal(jg_world_get_particle(world, it.index, &is, NULL), JG_OK);
  return (jg_body_state){.mass = is.mass, .centre = {is.x, is.y}, .velocity = {is.vx, is.vy}};
}

void throw_sample(jg_world *world, jg_thing it, jg_vec velocity) {
  jg_body_state is = state_of_sample(world, it);
  jg_vec impulse = vec_scale(vec_sub(velocity, is.velocity), is.mass);
  if (it.kind == JG_THING_BODY) {
    assert_int_equal(jg_world_push(world, it.body, impulse.x, impulse.y, 0, NULL), JG_OK);
    return;
  }
  jg_particle_state particle;
  jg_world_get_particle(world, it.index, &particle, NULL);
  particle.vx = velocity.x;
  particle.vy = velocity.y;
  assert_int_equal(jg_world_set_particle(world, it.index, &particle, NULL), JG_OK);
}

jg_obstacle add_shelf(jg_world *world, jg_box box, jg_obstacle_def def) {
  const jg_vec corners[] = {
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  jg_obstacle obstacle;
  def.polygon = (jg_polygon){corners, 4};
  assert_int_equal(jg_world_add_obstacle_with(world, &def, &obstacle, NULL), JG_OK);
  return obstacle;
}

jg_vec force_from(const jg_world *world, jg_body body, jg_thing_kind kind) {
  jg_touch touches[64];
  jg_vec sum = {0, 0};
  int count = jg_world_touching(world, body, touches, 64);
  assert_at_most(count, 64);
  for (int k = 0; k < count; k++) {
    if (touches[k].other.kind == kind) sum = vec_add(sum, touches[k].force);
  }
  return sum;
}
