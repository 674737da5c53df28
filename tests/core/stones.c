#include "stones.h"

jg_world_def wakeful(void) {
  jg_world_def def = jg_default_world();
  def.never_sleeps = true;
  return def;
}

jg_solid_part slab(double width, double height) {
  return (jg_solid_part){{JG_BOX, .box = {-width / 2, -height / 2, width / 2, height / 2}}};
}

jg_solid_part wheel(double radius, double bore) {
  return (jg_solid_part){{JG_CIRCLE, {0, 0, radius}}, bore};
}

jg_solid_part ell(jg_vec *room, double side) {
  const jg_vec corners[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  for (int k = 0; k < 6; k++) room[k] = vec_scale(corners[k], side / 2);
  return (jg_solid_part){{JG_POLYGON, .polygon = {room, 6}}};
}

jg_solid_part regular(jg_vec *room, int corners, double radius) {
  for (int k = 0; k < corners; k++)
    room[k] = vec_scale(jg_direction(2 * JG_PI * k / corners), radius);
  return (jg_solid_part){{JG_POLYGON, .polygon = {room, corners}}};
}

jg_body add_stone_with(jg_world *world, jg_solid_part part, jg_solid_def def, jg_placement at) {
  if (!def.parts) {
    def.parts = &part;
    def.part_count = 1;
  }
  if (def.density == 0) def.density = jg_default_solid().density;
  jg_body body;
  assert_int_equal(jg_world_add_solid(world, &def, &body, NULL), JG_OK);
  move_stone(world, body, at);
  return body;
}

jg_body add_stone(jg_world *world, jg_solid_part part, jg_placement at) {
  return add_stone_with(world, part, (jg_solid_def){0}, at);
}

jg_body_state stone_state(const jg_world *world, jg_body body) {
  jg_body_state state;
  assert_int_equal(jg_world_get_body(world, body, &state, NULL), JG_OK);
  return state;
}

void move_stone(jg_world *world, jg_body body, jg_placement to) {
  assert_int_equal(jg_world_place(world, body, &to, NULL), JG_OK);
}

enum { MOST_FLOATS = 2048 };

jg_box stone_bounds(const jg_world *world, jg_body body) {
  float xy[MOST_FLOATS];
  int count = jg_world_outline(world, body, 0, xy, MOST_FLOATS);
  jg_box box = box_around(vec(xy[0], xy[1]));
  for (int k = 2; k < count; k += 2) box = box_including(box, vec(xy[k], xy[k + 1]));
  return box;
}

jg_world *floored(jg_world_def def, floor_kind kind, double half) {
  jg_world *world =
      make_world(kind == OF_WALLS ? walled(def, (jg_box){-half, 0, half, 10 * half}) : def);
  double depth = half / 20;
  if (kind == OF_OBSTACLE) add_block(world, (jg_box){-half, -depth, half, 0});
  if (kind == OF_NOTCHED_OBSTACLE)
    add_polygon(world,
                (jg_vec[]){{-half, -depth}, {0, -depth / 2}, {half, -depth}, {half, 0}, {-half, 0}},
                5);
  if (kind == OF_PINNED_SOLID)
    add_stone_with(world, slab(2 * half, depth), (jg_solid_def){.pinned = true},
                   (jg_placement){0, -depth / 2});
  return world;
}

// 0 outside it.
static double depth_in(const jg_world *world, jg_body body, jg_vec point) {
  float xy[MOST_FLOATS];
  double nearest = INFINITY;
  int winding = 0;
  for (int ring = 0, count; (count = jg_world_outline(world, body, ring, xy, MOST_FLOATS)) > 0;
       ring++) {
    for (int k = 0; k < count; k += 2) {
      jg_vec a = {xy[k], xy[k + 1]}, b = {xy[(k + 2) % count], xy[(k + 3) % count]};
      nearest = lesser(
          nearest,
          vec_length(vec_sub(point, vec_move(a, vec_sub(b, a), segment_fraction(a, b, point)))));
      if ((a.y <= point.y) != (b.y <= point.y) && (jg_signed_area(a, b, point) > 0) == (b.y > a.y))
        winding += b.y > a.y ? 1 : -1;
    }
  }
  return winding ? nearest : 0;
}

double stone_overlap(const jg_world *world, jg_body a, jg_body b) {
  if (!boxes_meet(stone_bounds(world, a), stone_bounds(world, b))) return 0;
  double deepest = 0;
  float xy[MOST_FLOATS];
  for (int turn = 0; turn < 2; turn++) {
    for (int ring = 0, count;
         (count = jg_world_outline(world, turn ? b : a, ring, xy, MOST_FLOATS)) > 0; ring++) {
      for (int k = 0, samples = count > 40 ? 1 : 8; k < count; k += 2) {
        jg_vec from = {xy[k], xy[k + 1]}, to = {xy[(k + 2) % count], xy[(k + 3) % count]};
        for (int j = 0; j < samples; j++)
          deepest =
              greater(deepest, depth_in(world, turn ? a : b,
                                        vec_move(from, vec_sub(to, from), (double)j / samples)));
      }
    }
  }
  return deepest;
}
