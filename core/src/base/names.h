// Gathers the names that a call accepts from several tables, for jg_find_name.
#ifndef JG_NAMES_H
#define JG_NAMES_H

#include <stddef.h>

enum { JG_MAX_NAMES = 64 };

// Zeroed, it is empty.
typedef struct jg_name_list {
  const char *names[JG_MAX_NAMES + 1]; // NULL-terminated
  int count;
} jg_name_list;

// Adds the names that the list lacks. Each row of `table` starts with its name, and the last has
// NULL there. A NULL table is empty.
void jg_add_names(jg_name_list *list, const void *table, size_t row_size);

// The place of `name` in a NULL-terminated list, or -1.
int jg_index_of(const char *const *names, const char *name);

#endif
