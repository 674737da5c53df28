#include "figure/marks.h"

#include "base/memory.h"
#include "figure/scene.h"

#include <string.h>

// ---- The buffers ----

// Doubles a full buffer. On failure it stays as it is, and the drawing keeps the error.
static void *grown(void *items, int *capacity, size_t size, jg_error *error) {
  int wanted = *capacity ? 2 * *capacity : 64;
  void *larger = jg_allocate((size_t)wanted, size, error);
  if (!larger) return items;
  if (items) memcpy(larger, items, (size_t)*capacity * size);
  jg_release(items);
  *capacity = wanted;
  return larger;
}

void jg_mark_begin(jg_drawing *drawing, jg_mark_kind kind, const char *quantity, int style) {
  if (drawing->mark_count == drawing->mark_capacity) {
    drawing->marks =
        grown(drawing->marks, &drawing->mark_capacity, sizeof(jg_mark), &drawing->error);
  }
  if (jg_failed(&drawing->error)) return;
  drawing->marks[drawing->mark_count++] =
      (jg_mark){kind, drawing->panel, style, quantity, NULL, drawing->number_count, 0};
}

void jg_put(jg_drawing *drawing, double number) {
  if (drawing->number_count == drawing->number_capacity) {
    drawing->numbers =
        grown(drawing->numbers, &drawing->number_capacity, sizeof(float), &drawing->error);
  }
  if (jg_failed(&drawing->error)) return;
  drawing->numbers[drawing->number_count++] = (float)number;
  drawing->marks[drawing->mark_count - 1].count++;
}

void jg_put_point(jg_drawing *drawing, jg_vec point) {
  jg_put(drawing, point.x);
  jg_put(drawing, point.y);
}

void jg_drawing_free(jg_drawing *drawing) {
  jg_release(drawing->marks);
  jg_release(drawing->numbers);
  memset(drawing, 0, sizeof *drawing);
}

// ---- Single marks ----

static void caption(jg_drawing *drawing, const char *text, int panel) {
  if (jg_failed(&drawing->error)) return;
  drawing->marks[drawing->mark_count - 1].text = text;
  drawing->marks[drawing->mark_count - 1].panel = panel;
}

void jg_draw_label(jg_drawing *drawing, const char *text, const char *quantity, int style,
                   jg_vec at) {
  jg_mark_begin(drawing, JG_MARK_LABEL, quantity, style);
  caption(drawing, text, drawing->panel);
  jg_put_point(drawing, at);
}

void jg_draw_series(jg_drawing *drawing, int plot, const char *text, const char *quantity,
                    int style) {
  jg_mark_begin(drawing, JG_MARK_SERIES, quantity, style);
  caption(drawing, text, plot);
}

void jg_draw_between(jg_drawing *drawing, jg_mark_kind kind, const char *quantity, int style,
                     jg_vec from, jg_vec to) {
  jg_mark_begin(drawing, kind, quantity, style);
  jg_put_point(drawing, from);
  jg_put_point(drawing, to);
}

void jg_draw_line(jg_drawing *drawing, const char *quantity, int style, jg_vec from, jg_vec to) {
  jg_draw_between(drawing, JG_MARK_PATH, quantity, style, from, to);
}

void jg_draw_arrow(jg_drawing *drawing, const char *quantity, int style, jg_vec from, jg_vec to) {
  jg_draw_between(drawing, JG_MARK_ARROWS, quantity, style, from, to);
}

static void draw_circle(jg_drawing *drawing, jg_mark_kind kind, const char *quantity, int style,
                        jg_vec at, double radius) {
  jg_mark_begin(drawing, kind, quantity, style);
  jg_put_point(drawing, at);
  jg_put(drawing, radius);
}

void jg_draw_disc(jg_drawing *drawing, const char *quantity, int style, jg_vec at, double radius) {
  draw_circle(drawing, JG_MARK_DISCS, quantity, style, at, radius);
}

void jg_draw_ring(jg_drawing *drawing, const char *quantity, int style, jg_vec at, double radius) {
  draw_circle(drawing, JG_MARK_RINGS, quantity, style, at, radius);
}

void jg_draw_handle(jg_drawing *drawing, const char *quantity, int style, jg_vec at) {
  jg_mark_begin(drawing, JG_MARK_HANDLES, quantity, style);
  jg_put_point(drawing, at);
}

// ---- What a panel holds ----

void jg_put_particle(jg_drawing *drawing, const jg_world *panel, int particle) {
  jg_put_point(drawing, jg_shown_position(drawing, panel, particle));
}

jg_vec jg_shown_position(const jg_drawing *drawing, const jg_world *panel, int particle) {
  return jg_blended_position(panel, particle, drawing->blend);
}

void jg_draw_particles(jg_drawing *drawing, const jg_world *panel, const char *quantity, int first,
                       int count) {
  int pins = 0;
  jg_mark_begin(drawing, JG_MARK_DISCS, quantity, 0);
  for (int i = first; i < first + count; i++) {
    jg_particle_view particle = jg_view_particle(panel, i, 1);
    pins += particle.present && particle.pinned;
    if (particle.pinned) continue;
    jg_put_particle(drawing, panel, i);
    jg_put(drawing, particle.radius);
  }
  if (pins == 0) return;
  jg_mark_begin(drawing, JG_MARK_PINS, NULL, 0);
  for (int i = first; i < first + count; i++) {
    if (jg_is_pinned(panel, i)) jg_put_particle(drawing, panel, i);
  }
}

void jg_draw_springs(jg_drawing *drawing, const jg_world *panel, const char *quantity, int style,
                     double full_strain) {
  jg_mark_begin(drawing, JG_MARK_SEGMENTS, quantity, full_strain > 0 ? style | JG_HEAT : style);
  for (int i = 0; i < jg_spring_count(panel); i++) {
    jg_spring_view spring = jg_view_spring(panel, i);
    if (!spring.whole) continue;
    double full_stretch = full_strain * spring.rest;
    jg_put_particle(drawing, panel, spring.a);
    jg_put_particle(drawing, panel, spring.b);
    jg_put(drawing, full_stretch > 0 ? clamp(spring.stretch / full_stretch, -1, 1) : 0);
  }
}

// ---- The whole figure ----

void jg_draw_figure(jg_drawing *drawing, const jg_world *world) {
  const jg_figure *figure = jg_figure_of(world);
  drawing->view = figure->scene->view;
  figure->scene->draw(figure, drawing);
}

jg_status jg_redraw(const jg_world *world, double blend, jg_drawing *drawing, jg_drawer *draw) {
  jg_error *error = jg_error_clear(&drawing->error);
  drawing->mark_count = drawing->number_count = drawing->panel = 0;
  drawing->blend = clamp(blend, 0, 1);
  if (jg_check_given(error, "world", world)) draw(drawing, world);
  if (jg_failed(error)) drawing->mark_count = drawing->number_count = 0;
  return error->status;
}
