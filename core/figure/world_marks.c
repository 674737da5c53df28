// The marks that show any plain world.
#include "figure/marks.h"

#include "figure/figure.h"
#include "figure/panel.h"
#include "figure/solid_marks.h"

enum { MOST_COILS = 8 }; // more springs than this are drawn as lines

void jg_begin_thing(jg_drawing *drawing, jg_mark_kind kind, const char *quantity, int style,
                    uint32_t generation) {
  jg_mark_begin(drawing, kind, quantity, style);
  if (!jg_failed(&drawing->error)) drawing->marks[drawing->mark_count - 1].thing = generation;
}

// ---- Scenery ----

static void draw_obstacle(jg_drawing *drawing, const jg_world *panel, int obstacle) {
  jg_begin_thing(drawing, JG_MARK_OBSTACLE, NULL, 0, jg_nth_obstacle(panel, obstacle).generation);
  for (int k = 0; k < jg_corner_count(panel, obstacle); k++) {
    jg_vec made = jg_made_corner(panel, obstacle, k);
    jg_put_point(drawing, jg_carried_point(panel, obstacle, made, drawing->blend));
  }
  if (!drawing->detailed) return;
  // It is rigid, so any one triangle tells how all of it lies.
  jg_mark_begin(drawing, JG_MARK_MESH, NULL, 0);
  for (int k = 0; k < 3; k++) {
    jg_vec made = vec_add(jg_made_corner(panel, obstacle, 0), vec(k == 1, k == 2));
    jg_put_point(drawing, jg_carried_point(panel, obstacle, made, drawing->blend));
    jg_put_point(drawing, made);
  }
}

void jg_draw_scenery(jg_drawing *drawing, const jg_world *panel) {
  jg_box walls;
  if (jg_world_get_bounds(panel, &walls)) {
    jg_draw_between(drawing, JG_MARK_WALLS, NULL, 0, vec(walls.xmin, walls.ymin),
                    vec(walls.xmax, walls.ymax));
  }
  for (int i = 0, count = jg_obstacle_count(panel); i < count; i++)
    draw_obstacle(drawing, panel, i);
}

// ---- Springs and particles outside bodies, in one mark for each sort ----

typedef enum sort { ELASTIC, STRING, ROD, ANCHOR, DISC, ROLLER, PIN } sort;

static bool is_of_sort(const jg_world *panel, int index, sort wanted) {
  if (wanted <= ROD) {
    jg_spring_view it = jg_view_spring(panel, index);
    return wanted == (it.slack ? STRING : it.rigid ? ROD : ELASTIC);
  }
  jg_particle_view it = jg_view_particle(panel, index, 1);
  if (wanted == PIN) return it.pinned;
  if (it.in_body) return false;
  if (wanted == ANCHOR) return it.pinned && it.radius > 0;
  return wanted == ROLLER ? it.rolls : !it.pinned;
}

// The next of a sort after `index`, or -1.
static int next_of_sort(const jg_world *panel, int index, sort wanted) {
  do {
    index = wanted <= ROD ? jg_next_tie(panel, index) : jg_next_loose_or_pinned(panel, index);
  } while (index >= 0 && !is_of_sort(panel, index, wanted));
  return index;
}

#define EACH_OF_SORT(i, panel, wanted)                                                             \
  for (int(i) = -1; ((i) = next_of_sort(panel, i, wanted)) >= 0;)

static void put_spring(jg_drawing *drawing, const jg_world *panel, jg_spring_view spring) {
  jg_put_particle(drawing, panel, spring.a);
  jg_put_particle(drawing, panel, spring.b);
}

static void draw_sort(jg_drawing *drawing, const jg_world *panel, sort wanted, jg_mark_kind kind,
                      const char *quantity, int style) {
  if (next_of_sort(panel, -1, wanted) < 0) return;
  jg_mark_begin(drawing, kind, quantity, style);
  EACH_OF_SORT(i, panel, wanted) {
    if (wanted <= ROD) {
      put_spring(drawing, panel, jg_view_spring(panel, i));
      if (kind == JG_MARK_SEGMENTS) jg_put(drawing, 0);
      continue;
    }
    jg_particle_view it = jg_view_particle(panel, i, drawing->blend);
    jg_put_particle(drawing, panel, i);
    if (kind != JG_MARK_PINS) jg_put(drawing, it.radius);
    if (kind == JG_MARK_TURNS) jg_put(drawing, it.angle);
  }
  if (!drawing->detailed) return;
  jg_mark_begin(drawing, JG_MARK_INDICES, NULL, 0);
  EACH_OF_SORT(i, panel, wanted) jg_put(drawing, i);
}

// ---- Bodies ----

static void draw_jelly(jg_drawing *drawing, const jg_world *panel, const jg_body_view *body,
                       const char *quantity) {
  jg_begin_thing(drawing, JG_MARK_JELLY, quantity, body->block ? JG_BLOCK : 0,
                 body->handle.generation);
  for (int k = 0; k < body->point_count; k++) {
    if (k > 0 && jg_ends_ring(panel, body->index, k - 1))
      jg_mark_begin(drawing, JG_MARK_HOLE, NULL, 0);
    jg_put_point(drawing, jg_blended_outline_point(panel, body->index, k, drawing->blend));
  }
}

static void draw_threads(jg_drawing *drawing, const jg_world *panel, const jg_body_view *body,
                         const char *quantity) {
  bool is_rope = body->kind == JG_ROPE;
  jg_begin_thing(drawing, is_rope ? JG_MARK_ROPE : JG_MARK_SEGMENTS, quantity, 0,
                 body->handle.generation);
  for (int s = body->first_spring; s < body->first_spring + body->spring_count; s++) {
    jg_spring_view thread = jg_view_spring(panel, s);
    if (!thread.whole) continue;
    put_spring(drawing, panel, thread);
    jg_put(drawing, is_rope ? body->radius : 0);
  }
}

static void draw_mesh(jg_drawing *drawing, const jg_world *panel, int body) {
  jg_mark_begin(drawing, JG_MARK_MESH, NULL, 0);
  for (int t = 0, count = jg_triangles_in(panel, body); t < count; t++) {
    jg_triangle triangle = jg_nth_triangle(panel, body, t);
    if (!jg_is_whole(panel, body, triangle)) continue;
    const int corners[] = {triangle.a, triangle.b, triangle.c};
    for (int k = 0; k < 3; k++) {
      jg_put_particle(drawing, panel, corners[k]);
      jg_put_point(drawing, jg_made_position(panel, body, corners[k]));
    }
  }
}

static void draw_bodies(jg_drawing *drawing, const jg_world *panel, const char *const *quantities) {
  for (jg_body_view body = {0}; jg_next_body(panel, &body);) {
    const char *quantity = *quantities ? *quantities++ : NULL;
    (body.kind == JG_JELLY ? draw_jelly : draw_threads)(drawing, panel, &body, quantity);
    if (drawing->detailed && body.kind != JG_ROPE) draw_mesh(drawing, panel, body.index);
    jg_draw_handle(drawing, quantity, JG_HIDDEN,
                   jg_shown_position(drawing, panel, jg_middle_node(panel, body.index)));
  }
}

// ---- All together ----

void jg_draw_pointer(jg_drawing *drawing, const jg_world *panel) {
  jg_pointer_view pointer = jg_view_pointer(panel);
  if (pointer.count == 0) return;
  jg_vec gripped = vec_scale(pointer.grip, -1);
  for (int k = 0; k < pointer.count; k++) {
    gripped =
        vec_move(gripped, jg_shown_position(drawing, panel, pointer.held[k]), 1.0 / pointer.count);
  }
  jg_draw_line(drawing, NULL, JG_DASHED | JG_FAINT, gripped, pointer.target);
}

void jg_draw_things(jg_drawing *drawing, const jg_world *panel, const char *const *quantities) {
  // Springs lie under a jelly, and show faintly through it.
  int springs = 0, handles = 0;
  EACH_OF_SORT(s, panel, ELASTIC) springs++;
  draw_sort(drawing, panel, ELASTIC, springs > MOST_COILS ? JG_MARK_SEGMENTS : JG_MARK_COILS,
            "slate", 0);
  draw_bodies(drawing, panel, quantities);
  draw_sort(drawing, panel, STRING, JG_MARK_SEGMENTS, "brown", 0);
  draw_sort(drawing, panel, ROD, JG_MARK_SEGMENTS, "slate", JG_BOLD);
  draw_sort(drawing, panel, ANCHOR, JG_MARK_DISCS, NULL, 0);
  draw_sort(drawing, panel, DISC, JG_MARK_DISCS, "blue", 0);
  draw_sort(drawing, panel, ROLLER, JG_MARK_TURNS, NULL, 0);
  draw_sort(drawing, panel, PIN, JG_MARK_PINS, NULL, 0);
  EACH_OF_SORT(i, panel, DISC) {
    if (++handles > JG_MOST_HANDLES) break;
    jg_draw_handle(drawing, NULL, JG_HIDDEN, jg_shown_position(drawing, panel, i));
  }
  jg_draw_pointer(drawing, panel);
}

void jg_draw_world(jg_drawing *drawing, const jg_world *panel, const char *const *quantities) {
  jg_draw_scenery(drawing, panel);
  jg_draw_things(drawing, panel, quantities);
}

void jg_draw_plain(jg_drawing *drawing, const jg_world *world) {
  jg_draw_scenery(drawing, world);
  jg_draw_shelves(drawing, world);
  jg_draw_solids(drawing, world);
  jg_draw_things(drawing, world, (const char *const[]){NULL});
  jg_draw_clay(drawing, world);
  jg_draw_joints(drawing, world);
  jg_draw_anchors(drawing, world);
  jg_draw_liquids(drawing, world);
  jg_draw_grip(drawing, world);
}

jg_status jg_world_draw(const jg_world *world, double blend, jg_drawing *drawing) {
  return jg_redraw(world, blend, drawing,
                   world && jg_figure_of(world) ? jg_draw_figure : jg_draw_plain);
}
