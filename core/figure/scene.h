// A scene is one figure: tables, from which its controls, readouts and plots are made, and the
// functions that build, steer and draw it. Each table ends with a zeroed row, and a
// table or function that a scene does not need is NULL.
#ifndef JG_SCENE_H
#define JG_SCENE_H

#include "figure/marks.h"

enum { JG_MAX_ROWS = 32 }; // in any table, that of the scenes included

enum {
  JG_LOG = 1 << 0,       // its slider is logarithmic
  JG_WHOLE = 1 << 1,     // whole numbers only
  JG_REBUILDS = 1 << 2,  // changing it starts the scene again
  JG_SECONDARY = 1 << 3, // its control is folded away at first
};

typedef struct jg_param {
  const char *name;
  double initial, min, max; // with `options`, `initial` is an index and the range is unused
  const char *unit;
  const char *quantity;
  int flags;
  const char *const *options; // NULL-terminated; "off", "on" makes a switch
} jg_param;

extern const char *const jg_off_on[];

typedef struct jg_preset {
  const char *name;
  const jg_setting *settings; // parameters that it leaves out keep their values
} jg_preset;

// How the reader performs an action, which also fixes the values that it takes.
typedef enum jg_trigger {
  JG_BUTTON, // a press: no values needed
  JG_HOLD,   // a key or a touch button: 1 when it goes down (the default), 0 when it comes up
  JG_STROKE, // a tool that the pointer draws with: x0 y0 x1 y1
} jg_trigger;

typedef struct jg_action {
  const char *name;
  jg_trigger trigger;
  const char *keys;    // for JG_HOLD: KeyboardEvent codes, separated by spaces
  int optional_values; // how many a JG_BUTTON may be given
} jg_action;

typedef struct jg_measure {
  const char *name; // camelCase
  const char *unit;
  const char *quantity;
  bool shown; // as a readout; the others serve formulas and tests
} jg_measure;

typedef struct jg_axis {
  const char *text; // a key into the figure's strings
  const char *unit;
  double min, max; // equal: fit the data
  bool log;
} jg_axis;

typedef struct jg_plot {
  const char *name;
  jg_axis x, y;
} jg_plot;

typedef struct jg_scene {
  const char *name;
  jg_box view;               // what each panel shows
  const char *const *panels; // NULL-terminated keys of their titles; NULL is one, untitled
  bool still;                // nothing moves unless the reader moves it
  const jg_param *params;
  const jg_preset *presets;
  const jg_action *actions;
  const jg_measure *measures;
  const jg_plot *plots;
  int state_size;

  // Adds the panels and fills them; without it there is one, empty. `state` starts zeroed.
  void (*build)(jg_figure *figure, jg_error *error);
  // Applies the live parameters: after `build`, and whenever one changes.
  void (*tune)(jg_figure *figure);
  // Runs one tick in place of jg_tick_panels, which it will usually call.
  // `time` already stands at the end of the tick.
  void (*tick)(jg_figure *figure);
  // Returns whether to start the scene again; if so, it must have changed nothing.
  // A JG_HOLD always gets its one value.
  bool (*act)(jg_figure *figure, int action, const double *values, int count);
  double (*measure)(const jg_figure *figure, int measure);
  // In place of grabbing and dragging particles. They may write to `params`, within range, and
  // then apply the change themselves. `drag` and `release` also come when nothing is held.
  bool (*grab)(jg_figure *figure, jg_vec point);
  void (*drag)(jg_figure *figure, jg_vec point);
  void (*release)(jg_figure *figure);
  void (*draw)(const jg_figure *figure, jg_drawing *drawing);
} jg_scene;

// In the article's order, then NULL.
extern const jg_scene *const jg_scenes[];

// jg_scene_create, for a scene that need not be in that table. Gives NULL if it fails.
jg_world *jg_create_figure(const jg_scene *scene, const jg_setting *settings, int count,
                           jg_error *error);

#endif
