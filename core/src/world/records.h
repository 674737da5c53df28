// Reading the values of a saved world, and refusing those of the wrong kind. After a failure each
// function does nothing, and gives an empty list or a harmless number.
#ifndef JG_RECORDS_H
#define JG_RECORDS_H

#include "world/fields.h"

typedef struct jg_source {
  jg_reader *read;
  void *context;
  jg_error *error;
} jg_source;

// Puts "name: " before the message, if there is one; or "name[index]: " unless `index` is -1.
void jg_place_error(jg_error *error, const char *name, int index);

// ---- Values. Messages call each by its `name`. ----

// An item of a list, which takes the list's name. Its text lasts until the next read.
jg_value jg_item(const jg_source *source, jg_value list, int index);

static inline bool is_missing(jg_value value) { return value.count < 0; }

jg_value jg_as_list(const jg_source *source, jg_value value);
double jg_as_number(const jg_source *source, jg_value value, double min, double max);
int jg_as_whole(const jg_source *source, jg_value value, int min, int max);

// A list of exactly `count` numbers, none of them infinite.
void jg_as_row(const jg_source *source, jg_value value, double *numbers, int count);

// The same, of two; and a list of those, for which there must be room.
jg_vec jg_as_vec(const jg_source *source, jg_value value);
void jg_as_points(const jg_source *source, jg_value list, jg_vec *points);

// ---- Records: objects, whose members are asked for by name ----

enum { JG_MOST_MEMBERS = 48, JG_LONGEST_NAME = 40 };

typedef struct jg_record {
  const jg_source *source;
  int count; // of the members below
  bool has_more;
  int next; // the member after the last that was asked for
  int row;  // unless it is -1, a member that is a list stands for this item of it
  struct {
    jg_value value;
    char name[JG_LONGEST_NAME + 1], text[JG_LONGEST_NAME + 1];
    bool known; // it was asked for
  } members[JG_MOST_MEMBERS];
} jg_record;

void jg_open_record(jg_record *record, const jg_source *source, jg_value object);
jg_value jg_member(jg_record *record, const char *name);

static inline jg_value list_in(jg_record *record, const char *name) {
  return jg_as_list(record->source, jg_member(record, name));
}

// An empty list, and (0, 0), if the member is missing.
static inline jg_value optional_list(jg_record *record, const char *name) {
  jg_value value = jg_member(record, name);
  return is_missing(value) ? (jg_value){.name = name} : jg_as_list(record->source, value);
}

static inline jg_vec optional_vec(jg_record *record, const char *name) {
  jg_value value = jg_member(record, name);
  return is_missing(value) ? (jg_vec){0, 0} : jg_as_vec(record->source, value);
}

// Refuses any member that is a list of another length.
void jg_check_columns(const jg_record *record, int count);

// Reads the saved fields of a table into `def`, except those with any of the flags in `skip`.
void jg_read_fields(jg_record *record, const jg_field_def *table, void *def, int skip);

// Refuses any member that was not asked for.
void jg_close_record(const jg_record *record);

#endif
