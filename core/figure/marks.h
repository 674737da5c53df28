// A figure reaches the screen as a list of marks: what to show, never how it looks.
// Coordinates are the panel's own, in metres.
#ifndef JG_MARKS_H
#define JG_MARKS_H

#include "figure/figure.h"

// Each kind, with the numbers that it takes. "..." repeats the group.
typedef enum jg_mark_kind {
  JG_MARK_DISCS,     // x y radius ...; radius 0 is a small dot
  JG_MARK_PINS,      // x y ...
  JG_MARK_SEGMENTS,  // x0 y0 x1 y1 heat ...
  JG_MARK_COILS,     // x0 y0 x1 y1 ...: springs drawn as springs
  JG_MARK_ARROWS,    // x0 y0 x1 y1 ...
  JG_MARK_BOXES,     // xmin ymin xmax ymax ...
  JG_MARK_RINGS,     // x y radius ...: outlined circles
  JG_MARK_PATH,      // x y ...: an open line
  JG_MARK_POLYGON,   // x y ...: a closed one
  JG_MARK_OBSTACLE,  // x y ...: an obstacle
  JG_MARK_WALLS,     // xmin ymin xmax ymax: solid outside
  JG_MARK_JELLY,     // x y ...: its outline, anticlockwise
  JG_MARK_TRIANGLES, // x0 y0 x1 y1 x2 y2 heat ...
  JG_MARK_FACE,      // x y size cos sin look_x look_y smile; the last three from -1 to 1
  JG_MARK_HANDLES,   // x y ...: places that can be grabbed; the keyboard visits them
  JG_MARK_LABEL,     // x y value ...: the string `text`, with the values at {0}, {1}, ...
  JG_MARK_SERIES,    // x y ...: data for the plot numbered `panel`, with `text` as its legend
  JG_MARK_ROPE,      // x0 y0 x1 y1 radius ...: its links
  JG_MARK_TURNS,     // x y radius angle ...: how far discs have rolled
  JG_MARK_SOLID,     // x y ...: the outline of a solid, or of one of its parts, anticlockwise
  JG_MARK_WHEEL,     // x y radius turn bore: a round one, whose rim has turned that many metres
  JG_MARK_HINGE,     // x y size: the thickness of what it joins
  JG_MARK_SLIDER,    // x y x0 y0 x1 y1 size: the place that slides, and the ends of its rail
  JG_MARK_LIQUID,    // x y ...: rings, which its indices part (liquid_marks.c)

  // These say more about the mark before them.
  JG_MARK_HOLE,    // x y ...: in a jelly or a solid, clockwise
  JG_MARK_MESH,    // x y u v ...: corners of triangles, and where each was as its thing was made
  JG_MARK_INDICES, // index ...: the particle or the spring that each group shows
} jg_mark_kind;

// Styles, to be or-ed together. solid_marks.h has more.
enum {
  JG_FILLED = 1 << 0, // boxes, rings and polygons get a wash; a series is bars
  JG_DASHED = 1 << 1,
  JG_FAINT = 1 << 2,
  JG_BOLD = 1 << 3,
  JG_HEAT = 1 << 4,   // colour by heat, from -1 (compressed) to 1 (stretched)
  JG_POINTS = 1 << 5, // a series is dots, not a line
  JG_HIDDEN = 1 << 6, // handles for the keyboard alone; a box that is tapped, or else scrolled
  JG_LEFT = 1 << 7,   // a label starts at its point; by default it is centred there
  JG_RIGHT = 1 << 8,  // a label ends at its point
  JG_ABOVE = 1 << 9,  // a label stands clear above its point
  JG_BELOW = 1 << 10,
  JG_BLOCK = 1 << 11, // a jelly is a plain block, with no corner or hollow that matters
  JG_FIXED = 1 << 12, // a solid is pinned; a joint is to the ground
};

typedef struct jg_mark {
  jg_mark_kind kind;
  int panel;
  int style;
  const char *quantity; // what it shows, which picks its colour; NULL is plain ink
  const char *text;     // a key into the figure's strings, or NULL
  int first, count;     // of the drawing's numbers
  uint32_t thing;       // the generation of the body, obstacle, joint or liquid that it shows, or 0
} jg_mark;

// Marks in painting order. Start it zeroed and reuse it: its buffers only grow.
typedef struct jg_drawing {
  jg_box view;   // what each panel shows; a scene's draw function may move it
  double blend;  // how far through the last tick to show moving things, 0 to 1
  int panel;     // where new marks go
  bool detailed; // set by the caller: whether to give meshes and indices
  jg_mark *marks;
  float *numbers;
  int mark_count, number_count;
  int mark_capacity, number_capacity;
  jg_error error;
} jg_drawing;

// Replaces the drawing with a scene's figure, or with all that a plain world holds. Drawing never
// changes a world.
jg_status jg_world_draw(const jg_world *world, double blend, jg_drawing *drawing);
void jg_drawing_free(jg_drawing *drawing);

// The same for one sort of world, so that a download with only figures needs no code for the other.
typedef void jg_drawer(jg_drawing *drawing, const jg_world *world);
jg_drawer jg_draw_figure, jg_draw_plain;
jg_status jg_redraw(const jg_world *world, double blend, jg_drawing *drawing, jg_drawer *draw);

// ---- For scenes ----

// Starts a mark; the numbers that follow belong to it.
void jg_mark_begin(jg_drawing *drawing, jg_mark_kind kind, const char *quantity, int style);
void jg_put(jg_drawing *drawing, double number);
void jg_put_point(jg_drawing *drawing, jg_vec point);

// Starts a label or a series; follow it with its values or its points.
void jg_draw_label(jg_drawing *drawing, const char *text, const char *quantity, int style,
                   jg_vec at);
void jg_draw_series(jg_drawing *drawing, int plot, const char *text, const char *quantity,
                    int style);

// Whole marks.
void jg_draw_line(jg_drawing *drawing, const char *quantity, int style, jg_vec from, jg_vec to);
void jg_draw_arrow(jg_drawing *drawing, const char *quantity, int style, jg_vec from, jg_vec to);
void jg_draw_disc(jg_drawing *drawing, const char *quantity, int style, jg_vec at, double radius);
void jg_draw_ring(jg_drawing *drawing, const char *quantity, int style, jg_vec at, double radius);
void jg_draw_handle(jg_drawing *drawing, const char *quantity, int style, jg_vec at);
void jg_draw_between(jg_drawing *drawing, jg_mark_kind kind, const char *quantity, int style,
                     jg_vec from, jg_vec to); // any kind that two points make: a coil, a box

// ---- What a panel holds, at blended positions ----

// All of it. Its bodies take `quantities` in turn, until that list ends with NULL.
void jg_draw_world(jg_drawing *drawing, const jg_world *panel, const char *const *quantities);

// The two halves of that: walls and obstacles, and what moves among them.
void jg_draw_scenery(jg_drawing *drawing, const jg_world *panel);
void jg_draw_things(jg_drawing *drawing, const jg_world *panel, const char *const *quantities);

// For scenes that show what things are made of.
jg_vec jg_shown_position(const jg_drawing *drawing, const jg_world *panel, int particle);
void jg_put_particle(jg_drawing *drawing, const jg_world *panel, int particle);
void jg_draw_particles(jg_drawing *drawing, const jg_world *panel, const char *quantity, int first,
                       int count); // pins as pins
// With a `full_strain` above 0 the springs are coloured by strain, which saturates there.
void jg_draw_springs(jg_drawing *drawing, const jg_world *panel, const char *quantity, int style,
                     double full_strain);
void jg_draw_pointer(jg_drawing *drawing, const jg_world *panel); // from its load to the pointer

#endif
