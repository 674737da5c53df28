#include "storage/field.h"

void jg_field_clear(jg_field f, jg_runs runs) {
  EACH_WIDE_IN (i, runs) field_store(f, i, (wide_vec){wide_of(0), wide_of(0)});
}

void jg_field_copy(jg_field to, jg_field from, jg_runs runs) {
  EACH_WIDE_IN (i, runs) field_store(to, i, field_load(from, i));
}
