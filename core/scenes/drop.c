// A weightless blob whose springs are too weak to matter: surface tension gives it its shape.
#include "jellies.h"

#include "base/elementary.h"

enum { TENSION, VISCOSITY, MESH };

static const jg_box ROOM = {-1.6, -0.95, 1.6, 0.95};
static const double SIDE = 0.9; // m, of a square with the drop's area

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_room(ROOM, 0);
  def.gravity = 0;
  def.damping = 0.8;
  jg_world *panel = jg_add_panel(figure, &def, error);
  jg_jelly_def drop = jg_cube(vec(0, -SIDE / 2), SIDE, 9);
  drop.stiffness = 0.2; // just enough to keep the mesh tidy
  if (!panel || jg_world_add_jelly(panel, &drop, NULL, error)) return;
  // Stretched, then sheared into a wave. Neither changes any area.
  for (int i = 0; i < jg_particle_count(panel); i++) {
    jg_vec at = jg_position(panel, i);
    jg_set_position(panel, i, vec(2 * at.x, at.y / 2 + 0.15 * jg_direction(6 * at.x).y));
  }
}

static void tune(jg_figure *figure) {
  jg_set_material(figure->panels[0], 0, "tension", figure->params[TENSION]);
  jg_set_material(figure->panels[0], 0, "viscosity", figure->params[VISCOSITY]);
}

// A faint pull on the whole drop brings it back to the middle, and does not change its shape.
static void tick(jg_figure *figure) {
  jg_world *panel = figure->panels[0];
  jg_mesh_measures is = jg_body_motion(panel, 0);
  jg_vec homeward = vec_scale(vec_add(is.centre, is.velocity), -1.5 * jg_option(panel, "dt"));
  jg_push_body(panel, 0, homeward, 0);
  jg_tick_panel(panel);
}

static double measure(const jg_figure *figure, int which) {
  jg_mesh_measures is = jg_measure_body(figure->panels[0], 0);
  double roundness = 4 * JG_PI * is.area / (is.perimeter * is.perimeter);
  const double values[] = {is.area, is.perimeter, roundness};
  return values[which];
}

// The two edges at a node pull equally hard, so what is left over points into the bend.
static void draw_pulls(jg_drawing *drawing, const jg_world *panel) {
  jg_mark_begin(drawing, JG_MARK_ARROWS, "tension", 0);
  for (int k = 0; k < jg_outline_length(panel, 0); k++) {
    jg_vec at = jg_shown_position(drawing, panel, jg_outline_particle(panel, 0, k));
    jg_vec pull = {0, 0};
    for (int side = -1; side <= 1; side += 2) {
      jg_vec next = jg_shown_position(drawing, panel, jg_outline_particle(panel, 0, k + side));
      pull = vec_move(pull, vec_unit(vec_sub(next, at)), jg_def_of(panel, 0)->tension);
    }
    jg_put_point(drawing, vec_sub(at, vec_limit(vec_scale(pull, 0.25), 0.375)));
    jg_put_point(drawing, at);
  }
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const jg_world *panel = figure->panels[0];

  jg_draw_ring(drawing, "exact", JG_DASHED, jg_shown_centre(drawing, panel, 0), SIDE / sqrt(JG_PI));
  jg_draw_things(drawing, panel, (const char *const[]){"area", NULL});
  if (figure->params[MESH] != 0) jg_draw_lattice(drawing, panel);
  draw_pulls(drawing, panel);
}

const jg_scene jg_drop_scene = {
    .name = "drop",
    .view = {-1.6, -0.95, 1.6, 0.95},
    .params =
        (const jg_param[]){
            {"tension", 3, 0, 12, "N", "tension"},
            {"viscosity", 0.5, 0.2, 5, "N·s/m", "viscosity", JG_LOG | JG_SECONDARY},
            {"mesh", .flags = JG_SECONDARY, .options = jg_off_on},
            {0},
        },
    .measures =
        (const jg_measure[]){
            {"area", "m²", "area", true},
            {"perimeter", "m", "tension", true},
            {"roundness", "", "exact", true},

            {0},
        },
    .build = build,
    .tune = tune,
    .tick = tick,
    .measure = measure,
    .draw = draw,
};
