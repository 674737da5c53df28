// What the step remembers from tick to tick, and a saved world keeps. A file may lack any of it.
#include "world/saved.h"

const jg_saved_column jg_particle_state_columns[] = {{0}};

const jg_field_def jg_body_state_fields[] = {{0}};

const jg_field_def jg_spring_state_fields[] = {{0}};

// NOLINTNEXTLINE(readability-non-const-parameter)
bool jg_save_contact(const jg_simulation *simulation, int *cursor, double *row) {
  (void)simulation, (void)cursor, (void)row;
  return false;
}

void jg_restore_contact(jg_simulation *simulation, const double *row, jg_error *error) {
  (void)simulation, (void)row, (void)error;
}

void jg_begin_running_state(jg_simulation *simulation) { (void)simulation; }
