// The latest points of a trail or of a plot against time. It lives in a scene's state, so a
// world that is rewound takes its history back with it. Zeroed, it is empty.
#ifndef JG_HISTORY_H
#define JG_HISTORY_H

#include "figure/marks.h"

enum { JG_HISTORY_LENGTH = 256 };

typedef struct jg_history {
  double due; // when jg_sample next records
  int32_t count, next;
  float x[JG_HISTORY_LENGTH], y[JG_HISTORY_LENGTH];
} jg_history;

// Adds a point, forgetting the oldest if there is no room.
void jg_record(jg_history *history, jg_vec point);

// Records (time, value) just often enough for the history to reach back `span` seconds.
void jg_sample(jg_history *history, double span, double time, double value);

// The point recorded `age` points before the latest; 0 <= age < count.
jg_vec jg_recall(const jg_history *history, int age);

// Puts the latest `most` points, oldest first, in the path or series that is being drawn.
void jg_put_trail(jg_drawing *drawing, const jg_history *history, int most);

// Puts the samples of the last `span` seconds, for a time axis that runs from -span to 0.
void jg_put_samples(jg_drawing *drawing, const jg_history *history, double span, double now);

#endif
