// Handing values to a writer. After a failure each function does nothing.
#ifndef JG_SAVE_VALUES_H
#define JG_SAVE_VALUES_H

#include "world/fields.h"

// An object or a list that is being written. Within a list, names are NULL.
typedef struct jg_output {
  jg_writer *write;
  void *context, *node;
  jg_error *error;
} jg_output;

jg_output jg_out_list(const jg_output *in, const char *name);
jg_output jg_out_object(const jg_output *in, const char *name);
void jg_out_number(const jg_output *in, const char *name, double number);
void jg_out_row(const jg_output *in, const char *name, const double *numbers, int count);

#define OUT_ROW(in, name, ...)                                                                     \
  jg_out_row(in, name, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

// The number with the fewest digits, from 6 to 9, that rounds to the same float.
double jg_shortest(double value);

// A value of that field's type; and a table's saved fields, except those with any flag in `skip`.
void jg_out_as(const jg_output *in, const char *name, const jg_field_def *field, double value);
void jg_out_fields(const jg_output *in, const jg_field_def *table, const void *def, int skip);

#endif
