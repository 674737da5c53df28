// What is fitted to things: joints, anchors, and the side of an obstacle that is one way.
#include "figure/solid_marks.h"

#include "world/insides.h"

// ---- Joints ----

// `ahead` is 1 if the mark runs the way that the joint's position grows, and otherwise -1.
static int style_of(const jg_joint_view *joint, int ahead) {
  const jg_joint_def *def = joint->def;
  int style = def->b.generation ? 0 : JG_FIXED;
  if (def->min == def->max) return style | JG_WELDED;
  if (def->stiffness > 0) style |= JG_SPRUNG;
  if (def->effort == 0) return style;
  double speed = ahead * def->speed;
  return style | JG_DRIVEN | (speed > 0 ? JG_FORWARD : speed < 0 ? JG_BACKWARD : 0);
}

// The rail runs as far as the limits, or without one a little beyond where the slider is and has
// started. It ends towards the middle of b, where a spring is seated.
static void draw_slider(jg_drawing *drawing, const jg_joint_view *joint) {
  double position = vec_dot(vec_sub(joint->at, joint->home), joint->axis);
  int ahead = vec_dot(vec_sub(joint->middle, joint->home), joint->axis) > 0 ? 1 : -1;
  int style = style_of(joint, ahead);
  jg_vec ends[2];
  for (int k = 0; k < 2; k++) {
    int way = k ? ahead : -ahead;
    double limit = way > 0 ? joint->def->max : -joint->def->min;
    if (limit < INFINITY) style |= k ? JG_STOPS_LAST : JG_STOPS_FIRST;
    double spare = k || !(style & JG_SPRUNG) ? joint->reach / 2 : 0;
    double length = limit < INFINITY ? limit : greater(way * position + spare, 3 * spare);
    ends[k] = vec_move(joint->home, joint->axis, way * length);
  }
  jg_begin_thing(drawing, JG_MARK_SLIDER, NULL, style, joint->generation);
  jg_put_point(drawing, joint->at);
  jg_put_point(drawing, ends[0]);
  jg_put_point(drawing, ends[1]);
}

static void draw_hinge(jg_drawing *drawing, const jg_joint_view *joint) {
  jg_begin_thing(drawing, JG_MARK_HINGE, NULL, style_of(joint, 1), joint->generation);
  jg_put_point(drawing, joint->at);
}

// Hinges lie over sliders, as an axle does over its spring.
void jg_draw_joints(jg_drawing *drawing, const jg_world *world) {
  for (int hinges = 0; hinges < 2; hinges++) {
    for (jg_joint_view joint = {0}; jg_next_joint(world, &joint, drawing->blend);) {
      if ((joint.kind == JG_HINGE) != hinges) continue;
      (hinges ? draw_hinge : draw_slider)(drawing, &joint);
      jg_put(drawing, joint.thickness);
    }
  }
}

// ---- Anchors ----

void jg_draw_anchors(jg_drawing *drawing, const jg_world *world) {
  int particle;
  for (int indices = 0; indices <= drawing->detailed; indices++) {
    for (int later = 0, count = 0; jg_next_anchor(world, &later, &particle); count++) {
      if (!count) jg_mark_begin(drawing, indices ? JG_MARK_INDICES : JG_MARK_RINGS, NULL, 0);
      if (!indices) jg_put_particle(drawing, world, particle);
      jg_put(drawing, indices ? particle : 0);
    }
  }
}

// ---- Shelves ----

// An edge that faces the given side by less than this cosine is one of its flanks.
static const double FACING = 0.1;

static jg_vec shown_corner(const jg_drawing *drawing, const jg_world *world, int obstacle, int k) {
  jg_vec made = jg_made_corner(world, obstacle, k % jg_corner_count(world, obstacle));
  return jg_carried_point(world, obstacle, made, drawing->blend);
}

// It is faint and dashed where things pass through it, and firm where it stops them.
static void draw_shelf(jg_drawing *drawing, const jg_world *world, int obstacle, jg_vec side) {
  uint32_t generation = jg_nth_obstacle(world, obstacle).generation;
  int count = jg_corner_count(world, obstacle);
  jg_begin_thing(drawing, JG_MARK_POLYGON, "slate", JG_DASHED | JG_FAINT, generation);
  for (int k = 0; k < count; k++) jg_put_point(drawing, shown_corner(drawing, world, obstacle, k));
  bool joined = false;
  for (int k = 0; k < count; k++) {
    jg_vec edge = vec_sub(jg_made_corner(world, obstacle, (k + 1) % count),
                          jg_made_corner(world, obstacle, k));
    bool stops = vec_dot(vec_unit(vec_right(edge)), side) > FACING;
    if (stops && !joined) {
      jg_begin_thing(drawing, JG_MARK_PATH, "slate", JG_BOLD, generation);
      jg_put_point(drawing, shown_corner(drawing, world, obstacle, k));
    }
    if (stops) jg_put_point(drawing, shown_corner(drawing, world, obstacle, k + 1));
    joined = stops;
  }
}

void jg_draw_shelves(jg_drawing *drawing, const jg_world *world) {
  for (int m = 0, obstacle = 0, end = drawing->mark_count; m < end; m++) {
    if (drawing->marks[m].kind != JG_MARK_OBSTACLE) continue;
    jg_vec side = jg_made_one_way(world, obstacle);
    if (side.x || side.y) {
      drawing->marks[m].style |= JG_FAINT;
      draw_shelf(drawing, world, obstacle, vec_unit(side));
    }
    obstacle++;
  }
}
