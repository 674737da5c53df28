#include "jellies.h"

#include "base/elementary.h"

void jg_tune_material(jg_figure *figure) {
  const jg_param *params = figure->scene->params;
  for (int i = 0; i < JG_DAMPING; i++) {
    jg_set_material(figure->panels[0], 0, params[i].name, figure->params[i]);
  }
  for (int i = JG_DAMPING; i < JG_SLIDERS; i++) {
    jg_set_option(figure->panels[0], params[i].name, figure->params[i]);
  }
}

jg_world_def jg_room(jg_box walls, double friction) {
  jg_world_def def = jg_default_world();
  def.has_bounds = true;
  def.bounds = walls;
  def.friction = friction;
  return def;
}

jg_jelly_def jg_cube(jg_vec base, double side, int nodes) {
  jg_jelly_def cube = jg_default_jelly();
  cube.x = base.x - side / 2;
  cube.y = base.y;
  cube.width = cube.height = side;
  cube.columns = cube.rows = nodes;
  return cube;
}

void jg_push_body(jg_world *panel, int body, jg_vec velocity, double spin) {
  jg_vec centre = jg_body_motion(panel, body).centre;
  jg_body nodes = jg_nth_body(panel, body);
  for (int i = nodes.first; i < nodes.first + nodes.count; i++) {
    jg_vec around = vec_right(vec_sub(centre, jg_position(panel, i)));
    jg_set_velocity(panel, i, vec_move(vec_add(jg_velocity(panel, i), velocity), around, spin));
  }
}

double jg_area_kept(const jg_world *panel) {
  const jg_jelly_def *jelly = jg_def_of(panel, 0);
  return 100 * jg_measure_body(panel, 0).area / (jelly->width * jelly->height);
}

jg_vec jg_shown_centre(const jg_drawing *drawing, const jg_world *panel, int body) {
  jg_vec sum = {0, 0};
  double mass = 0;
  jg_body nodes = jg_nth_body(panel, body);
  for (int i = nodes.first; i < nodes.first + nodes.count; i++) {
    sum = vec_move(sum, jg_shown_position(drawing, panel, i), jg_mass(panel, i));
    mass += jg_mass(panel, i);
  }
  return vec_scale(sum, 1 / mass);
}

void jg_put_triangle(jg_drawing *drawing, const jg_world *panel, jg_triangle triangle) {
  jg_put_particle(drawing, panel, triangle.a);
  jg_put_particle(drawing, panel, triangle.b);
  jg_put_particle(drawing, panel, triangle.c);
}

void jg_draw_lattice(jg_drawing *drawing, const jg_world *panel) {
  jg_draw_springs(drawing, panel, NULL, JG_FAINT, 0);
  jg_draw_particles(drawing, panel, NULL, 0, jg_particle_count(panel));
}

void jg_draw_face(jg_drawing *drawing, const jg_world *panel, int body, double tilt, jg_vec look,
                  double smile) {
  jg_mark_begin(drawing, JG_MARK_FACE, NULL, 0);
  jg_put_point(drawing, jg_shown_centre(drawing, panel, body));
  // A jelly that has been drawn out thin has less room for it.
  double side = jg_def_of(panel, body)->height;
  jg_put(drawing, 0.72 * side * lesser(4 * side / jg_measure_body(panel, body).perimeter, 1));
  jg_put_point(drawing, jg_direction(tilt));
  jg_put_point(drawing, vec_limit(look, 1));
  jg_put(drawing, clamp(smile, -1, 1));
}
