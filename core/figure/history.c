#include "figure/history.h"

void jg_record(jg_history *history, jg_vec point) {
  history->x[history->next] = (float)point.x;
  history->y[history->next] = (float)point.y;
  history->next = (history->next + 1) % JG_HISTORY_LENGTH;
  if (history->count < JG_HISTORY_LENGTH) history->count++;
}

void jg_sample(jg_history *history, double span, double time, double value) {
  if (time < history->due) return;
  jg_record(history, vec(time, value));
  history->due = time + span / (JG_HISTORY_LENGTH - 1);
}

jg_vec jg_recall(const jg_history *history, int age) {
  int i = (history->next + JG_HISTORY_LENGTH - 1 - age) % JG_HISTORY_LENGTH;
  return vec(history->x[i], history->y[i]);
}

void jg_put_trail(jg_drawing *drawing, const jg_history *history, int most) {
  int count = most < history->count ? most : history->count;
  for (int age = count - 1; age >= 0; age--) jg_put_point(drawing, jg_recall(history, age));
}

void jg_put_samples(jg_drawing *drawing, const jg_history *history, double span, double now) {
  for (int age = history->count - 1; age >= 0; age--) {
    jg_vec sample = jg_recall(history, age);
    if (sample.x >= now - span) jg_put_point(drawing, vec(lesser(sample.x - now, 0), sample.y));
  }
}
