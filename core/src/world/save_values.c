#include "world/save_values.h"

#include <math.h>

static jg_output put(const jg_output *in, const char *name, jg_value value) {
  value.name = name;
  if (!jg_failed(in->error) && !in->write(in->node, &value, in->context))
    jg_fail(in->error, JG_NO_MEMORY, "the writer gave up");
  return (jg_output){in->write, in->context, value.node, in->error};
}

jg_output jg_out_list(const jg_output *in, const char *name) {
  return put(in, name, (jg_value){JG_VALUE_LIST});
}

jg_output jg_out_object(const jg_output *in, const char *name) {
  return put(in, name, (jg_value){JG_VALUE_OBJECT});
}

static void put_text(const jg_output *in, const char *name, const char *text) {
  put(in, name, (jg_value){JG_VALUE_TEXT, .text = text});
}

// What a tick that blew up has left in the running state is written as 0, and so is -0.
void jg_out_number(const jg_output *in, const char *name, double number) {
  put(in, name, (jg_value){JG_VALUE_NUMBER, .number = isfinite(number) ? number + 0.0 : 0});
}

void jg_out_row(const jg_output *in, const char *name, const double *numbers, int count) {
  jg_output row = jg_out_list(in, name);
  for (int k = 0; k < count; k++) jg_out_number(&row, NULL, numbers[k]);
}

double jg_shortest(double value) {
  static const double LARGEST_EXACT_POWER = 1e22;
  if (value == 0) return 0;
  double scale = 1;
  while (fabs(value) * scale < 1e5) scale *= 10;
  for (int digits = 6; digits <= 9 && scale <= LARGEST_EXACT_POWER; digits++) {
    double rounded = copysign(floor(fabs(value) * scale + 0.5), value) / scale;
    if ((float)rounded == (float)value) return rounded;
    scale *= 10;
  }
  return value;
}

void jg_out_as(const jg_output *in, const char *name, const jg_field_def *field, double value) {
  if (field->choices) {
    put_text(in, name, field->choices[(int)value]);
  } else if (field->type == JG_AS_BOOL || field->type == JG_AS_SWITCH) {
    put(in, name, (jg_value){JG_VALUE_BOOL, .number = value});
  } else if (value == INFINITY && field->flags & JG_FIELD_INFINITE) {
    put_text(in, name, "Infinity");
  } else {
    jg_out_number(in, name, field->type == JG_AS_FLOAT ? jg_shortest(value) : value);
  }
}

void jg_out_fields(const jg_output *in, const jg_field_def *table, const void *def, int skip) {
  for (const jg_field_def *field = table; field->name; field++) {
    if (field->flags & (skip | JG_FIELD_UNSAVED) || !jg_has_field(field, def)) continue;
    if (is_scalar(field)) {
      jg_out_as(in, field->name, field, jg_shown_field(field, def));
    } else {
      const jg_box *box = member_of(field, def);
      OUT_ROW(in, field->name, box->xmin, box->ymin, box->xmax, box->ymax);
    }
  }
}
