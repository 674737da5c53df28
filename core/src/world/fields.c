#include "world/fields.h"

#include "base/names.h"
#include "step/events.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(jg_solver) == sizeof(int), "a choice is stored as an int");

size_t jg_field_size(const jg_field_def *field) {
  switch (field->type) {
  case JG_AS_DOUBLE: return sizeof(double);
  case JG_AS_FLOAT: return sizeof(float);
  case JG_AS_BOOL: return sizeof(bool);
  case JG_AS_BOX: return sizeof(jg_box);
  default: return sizeof(int);
  }
}

static bool is_opposite(const jg_field_def *field) { return field->flags & JG_FIELD_OPPOSITE; }

double jg_get_field(const jg_field_def *field, const void *def) {
  const void *member = member_of(field, def);
  switch (field->type) {
  case JG_AS_DOUBLE: return *(const double *)member;
  case JG_AS_FLOAT: return *(const float *)member;
  case JG_AS_BOOL: return *(const bool *)member != is_opposite(field);
  default: return *(const int *)member;
  }
}

static void store_field(const jg_field_def *field, void *def, double value) {
  void *member = member_of(field, def);
  switch (field->type) {
  case JG_AS_DOUBLE: *(double *)member = value; break;
  case JG_AS_FLOAT: *(float *)member = (float)value; break;
  case JG_AS_BOOL: *(bool *)member = (value != 0) != is_opposite(field); break;
  default: *(int *)member = (int)value;
  }
}

static bool means_not_given(const jg_field_def *field, double value) {
  return field->flags & JG_FIELD_OPTIONAL && value == field->initial;
}

static bool is_infinite_until_given(const jg_field_def *field) {
  return field->flags & JG_FIELD_OPTIONAL && field->flags & JG_FIELD_INFINITE;
}

bool jg_has_field(const jg_field_def *field, const void *def) {
  if (field->given) return ((const bool *)def)[field->given];
  return !means_not_given(field, jg_get_field(field, def)) || is_infinite_until_given(field);
}

double jg_shown_field(const jg_field_def *field, const void *def) {
  double value = jg_get_field(field, def);
  return is_infinite_until_given(field) && value == field->initial ? INFINITY : value;
}

const jg_field_def *jg_find_live_field(const jg_field_def *table, const char *name,
                                       jg_error *error) {
  jg_name_list list = {0};
  const jg_field_def *fields[JG_MAX_NAMES];
  for (const jg_field_def *field = table; field->name; field++) {
    if (!(field->flags & JG_FIELD_LIVE)) continue;
    fields[list.count] = field;
    list.names[list.count++] = field->name;
  }
  int found = jg_find_name(error, "property", name, list.names);
  return found < 0 ? NULL : fields[found];
}

double jg_field_in_force(const jg_field_def *field, const void *def, const jg_world_def *options) {
  if (!field->given || jg_has_field(field, def)) return jg_get_field(field, def);
  for (const jg_field_def *option = jg_world_fields; options && option->name; option++) {
    if (strcmp(option->name, field->name) == 0) return jg_get_field(option, options);
  }
  return field->initial;
}

static bool check(jg_error *error, const jg_field_def *field, double value) {
  const char *name = field->name;
  double min = field->min, max = field->max;
  if (field->type > JG_AS_FLOAT) return jg_check_whole(error, name, value, (int)min, (int)max);
  if (field->flags & JG_FIELD_OPEN && !(value > min && value < max)) {
    jg_fail(error, JG_BAD_VALUE, "%s must be above %g and below %g, not %.9g", name, min, max,
            value);
  }
  if (field->flags & JG_FIELD_REBOUNDS && value > 0 && !jg_events)
    jg_fail(error, JG_UNSUPPORTED, "a thing's own %s needs the whole engine", name);
  if (field->flags & JG_FIELD_INFINITE && value == INFINITY) return !jg_failed(error);
  return jg_check_range(error, name, value, min, max);
}

bool jg_put_field(const jg_field_def *field, void *def, double value, jg_error *error) {
  if (!means_not_given(field, value)) check(error, field, value);
  if (jg_failed(error)) return false;
  store_field(field, def, value);
  if (field->given) ((bool *)def)[field->given] = true;
  return true;
}

void jg_give_field(const jg_field_def *field, void *def, double value, jg_error *error) {
  if (is_infinite_until_given(field) && !(value > 0)) {
    jg_fail(error, JG_BAD_VALUE, "%s must be above 0, or Infinity, not %.9g", field->name, value);
  }
  if (means_not_given(field, value)) check(error, field, value);
  if (is_infinite_until_given(field) && value == INFINITY) value = field->initial;
  jg_put_field(field, def, value, error);
}

void jg_give_box_field(const jg_field_def *field, void *def, jg_box box) {
  *(jg_box *)member_of(field, def) = box;
  ((bool *)def)[field->given] = true;
}

void jg_default_fields(const jg_field_def *table, void *def) {
  for (const jg_field_def *field = table; field->name; field++) {
    if (field->initial != 0) store_field(field, def, field->initial);
  }
}

bool jg_check_fields(jg_error *error, const jg_field_def *table, const void *def, int skip) {
  for (const jg_field_def *field = table; field->name; field++) {
    if (field->flags & skip || !is_scalar(field) || !jg_has_field(field, def)) continue;
    check(error, field, jg_shown_field(field, def));
  }
  return !jg_failed(error);
}
