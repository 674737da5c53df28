// Handling a scene as a reader would, and reading its drawing. Any refusal fails the test.
#ifndef JG_TEST_FIGURES_H
#define JG_TEST_FIGURES_H

#include "support.h"

#include "figure/scene.h"
#include "world/world.h"

// SCENE_WITH("spring", {"cubic", 0}, {"system", .choice = "orbit"})
#define SCENE_WITH(name, ...)                                                                      \
  open_scene(name, (jg_setting[]){__VA_ARGS__},                                                    \
             sizeof((jg_setting[]){__VA_ARGS__}) / sizeof(jg_setting))

jg_world *open_scene(const char *name, const jg_setting *settings, int count);
void apply_setting(jg_world *world, jg_setting setting);
double setting_of(const jg_world *world, const char *name);
double reading(const jg_world *world, const char *measure);
void run_for(jg_world *world, double seconds); // to the nearest tick
bool grab_at(jg_world *world, jg_vec point);
void drag_to(jg_world *world, jg_vec point);

// The figure at the end of the latest tick. It lasts until the next call.
const jg_drawing *drawing_of(const jg_world *world);

// The last mark of that kind and quantity with all of `style`, in any panel.
const jg_mark *last_mark(const jg_drawing *drawing, jg_mark_kind kind, const char *quantity,
                         int style);

// The mark's nth point, if its numbers start with points; -1 is its last.
jg_vec point_of(const jg_drawing *drawing, const jg_mark *mark, int n);

// Where the figure shows a disc, a ring or a handle.
jg_vec shown_at(const jg_world *world, jg_mark_kind kind, const char *quantity);

#endif
