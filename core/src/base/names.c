#include "base/names.h"

#include <string.h>

int jg_index_of(const char *const *names, const char *name) {
  for (int i = 0; names[i]; i++) {
    if (strcmp(names[i], name) == 0) return i;
  }
  return -1;
}

void jg_add_names(jg_name_list *list, const void *table, size_t row_size) {
  for (const char *row = table; row; row += row_size) {
    const char *name = *(const char *const *)(const void *)row;
    if (!name) break;
    if (jg_index_of(list->names, name) < 0) list->names[list->count++] = name;
  }
}
