#include "world/records.h"

#include <float.h>
#include <math.h>
#include <string.h>

void jg_place_error(jg_error *error, const char *name, int index) {
  if (!jg_failed(error)) return;
  jg_error cause = *error;
  jg_error_clear(error);
  if (index < 0) jg_fail(error, cause.status, "%s: %s", name, cause.message);
  jg_fail(error, cause.status, "%s[%d]: %s", name, index, cause.message);
}

// ---- Values ----

static jg_value missing(const char *name) { return (jg_value){.name = name, .count = -1}; }

static jg_value read_value(const jg_source *source, jg_value parent, int index) {
  if (jg_failed(source->error)) return missing(NULL);
  jg_value value = {JG_VALUE_NULL};
  source->read(parent.node, index, &value, source->context);
  if (value.kind < JG_VALUE_LIST || value.count < 0) value.count = 0;
  if (value.kind != JG_VALUE_TEXT || !value.text) value.text = "";
  return value;
}

jg_value jg_item(const jg_source *source, jg_value list, int index) {
  jg_value item = read_value(source, list, index);
  item.name = list.name;
  return item;
}

static bool expect(const jg_source *source, jg_value value, jg_value_kind kind) {
  static const char *const KINDS[] = {"null",     "a number", "true or false",
                                      "a string", "an array", "an object"};
  if (value.kind != kind) {
    const char *found = (unsigned)value.kind > JG_VALUE_OBJECT ? "unknown" : KINDS[value.kind];
    jg_fail(source->error, JG_BAD_FORMAT, "%s must be %s, but it is %s", value.name, KINDS[kind],
            is_missing(value) ? "missing" : found);
  }
  return !jg_failed(source->error);
}

jg_value jg_as_list(const jg_source *source, jg_value value) {
  return expect(source, value, JG_VALUE_LIST) ? value : (jg_value){.name = value.name};
}

double jg_as_number(const jg_source *source, jg_value value, double min, double max) {
  expect(source, value, JG_VALUE_NUMBER);
  return jg_check_range(source->error, value.name, value.number, min, max) ? value.number : min;
}

int jg_as_whole(const jg_source *source, jg_value value, int min, int max) {
  expect(source, value, JG_VALUE_NUMBER);
  return jg_check_whole(source->error, value.name, value.number, min, max) ? (int)value.number
                                                                           : min;
}

void jg_as_row(const jg_source *source, jg_value value, double *numbers, int count) {
  if (value.kind != JG_VALUE_LIST || value.count != count)
    jg_fail(source->error, JG_BAD_FORMAT, "%s must be an array of %d numbers", value.name, count);
  for (int k = 0; k < count; k++) {
    double number = jg_as_number(source, jg_item(source, value, k), -FLT_MAX, FLT_MAX);
    numbers[k] = jg_failed(source->error) ? 0 : number;
  }
}

jg_vec jg_as_vec(const jg_source *source, jg_value value) {
  double row[2];
  jg_as_row(source, value, row, 2);
  return (jg_vec){row[0], row[1]};
}

void jg_as_points(const jg_source *source, jg_value list, jg_vec *points) {
  for (int k = 0; k < list.count; k++) points[k] = jg_as_vec(source, jg_item(source, list, k));
}

// ---- Records ----

static void keep_text(char *kept, const char *text) {
  int length = 0;
  for (; text && text[length] && length < JG_LONGEST_NAME; length++) kept[length] = text[length];
  kept[length] = '\0';
}

void jg_open_record(jg_record *record, const jg_source *source, jg_value object) {
  int count = expect(source, object, JG_VALUE_OBJECT) ? object.count : 0;
  record->source = source;
  record->has_more = count > JG_MOST_MEMBERS;
  record->count = record->has_more ? JG_MOST_MEMBERS : count;
  record->next = 0;
  record->row = -1;
  for (int k = 0; k < record->count; k++) {
    jg_value value = read_value(source, object, k);
    keep_text(record->members[k].name, value.name);
    keep_text(record->members[k].text, value.text);
    value.text = record->members[k].text;
    record->members[k].value = value;
    record->members[k].known = false;
  }
}

// Members are mostly asked for in the order in which they were written.
jg_value jg_member(jg_record *record, const char *name) {
  for (int tried = 0; tried < record->count; tried++) {
    int k = record->next;
    record->next = k + 1 < record->count ? k + 1 : 0;
    if (strcmp(record->members[k].name, name) != 0) continue;
    record->members[k].known = true;
    jg_value value = record->members[k].value;
    value.name = name;
    bool is_column = record->row >= 0 && value.kind == JG_VALUE_LIST;
    return is_column ? jg_item(record->source, value, record->row) : value;
  }
  return missing(name);
}

void jg_check_columns(const jg_record *record, int count) {
  for (int k = 0; k < record->count; k++) {
    jg_value column = record->members[k].value;
    if (column.kind != JG_VALUE_LIST || column.count == count) continue;
    jg_fail(record->source->error, JG_BAD_VALUE, "%s must have %d values, one for each, not %d",
            record->members[k].name, count, column.count);
  }
}

static void read_field(const jg_source *source, const jg_field_def *field, jg_value value,
                       void *def) {
  if (field->type == JG_AS_BOX) {
    double box[4];
    jg_as_row(source, value, box, 4);
    jg_give_box_field(field, def, (jg_box){box[0], box[1], box[2], box[3]});
    return;
  }
  bool is_text = value.kind == JG_VALUE_TEXT;
  if (field->type == JG_AS_LABEL && is_text) return; // C has nowhere to keep it
  if (field->choices) {
    if (expect(source, value, JG_VALUE_TEXT))
      value.number = jg_find_name(source->error, field->name, value.text, field->choices);
  } else if (field->type == JG_AS_BOOL || field->type == JG_AS_SWITCH) {
    expect(source, value, JG_VALUE_BOOL);
  } else if (is_text && strcmp(value.text, "Infinity") == 0) {
    value.number = INFINITY;
  } else {
    expect(source, value, JG_VALUE_NUMBER);
  }
  jg_give_field(field, def, value.number, source->error);
}

void jg_read_fields(jg_record *record, const jg_field_def *table, void *def, int skip) {
  for (const jg_field_def *field = table; field->name; field++) {
    if (field->flags & (skip | JG_FIELD_UNSAVED)) continue;
    jg_value value = jg_member(record, field->name);
    if (!is_missing(value) || field->flags & JG_FIELD_REQUIRED)
      read_field(record->source, field, value, def);
  }
}

void jg_close_record(const jg_record *record) {
  jg_error *error = record->source->error;
  for (int k = 0; k < record->count; k++) {
    if (record->members[k].known) continue;
    jg_fail(error, JG_BAD_FORMAT, "unknown key \"%s\"", record->members[k].name);
  }
  if (record->has_more) jg_fail(error, JG_BAD_FORMAT, "an object has too many keys");
}
