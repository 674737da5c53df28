#include "chains/sparse.h"

jg_block *jg_sparse_block(jg_sparse system, int i, int j) {
  jg_column *column = &system.columns[i < j ? i : j];
  if (i == j) return &column->diagonal;
  jg_entry *entry = &system.entries[column->first];
  while (entry->row != (i < j ? j : i)) entry++;
  return &entry->block;
}

// from -= a bᵀ
static inline void subtract_product(jg_block *from, jg_block a, jg_block b) {
  from->x = vec_move(vec_move(from->x, a.x, -b.x.x), a.y, -b.y.x);
  from->y = vec_move(vec_move(from->y, a.x, -b.x.y), a.y, -b.y.y);
}

// Eliminates x and then y, which is far more accurate than inverting the diagonal block when a
// link is much stiffer along than across. It leaves L in the entries and D⁻¹ L⁻¹ b in `value`.
static void eliminate(jg_sparse system, jg_column *column) {
  jg_entry *first = &system.entries[column->first], *end = &system.entries[column->end];
  jg_block pivot = column->diagonal;
  double inverse_x = 1 / pivot.x.x;
  double ratio = pivot.x.y * inverse_x;
  double inverse_y = 1 / (pivot.y.y - ratio * pivot.x.y);
  jg_vec b = {column->value.x * inverse_x, (column->value.y - ratio * column->value.x) * inverse_y};
  column->value = b;
  column->diagonal.x.y = ratio;
  for (jg_entry *e = first; e < end; e++) e->block.y = vec_move(e->block.y, e->block.x, -ratio);

  for (jg_entry *e = first; e < end; e++) {
    jg_column *later = &system.columns[e->row];
    jg_block factor = {vec_scale(e->block.x, inverse_x), vec_scale(e->block.y, inverse_y)};
    later->value = vec_move(vec_move(later->value, e->block.x, -b.x), e->block.y, -b.y);
    subtract_product(&later->diagonal, e->block, factor);
    jg_entry *target = &system.entries[later->first];
    for (const jg_entry *below = e + 1; below < end; below++) {
      while (target->row != below->row) target++;
      subtract_product(&target->block, below->block, factor);
    }
    e->block = factor;
  }
}

static void substitute(jg_sparse system, jg_column *column) {
  jg_vec x = column->value;
  for (int e = column->first; e < column->end; e++) {
    jg_entry *entry = &system.entries[e];
    jg_vec known = system.columns[entry->row].value;
    x = vec_sub(x, vec(vec_dot(entry->block.x, known), vec_dot(entry->block.y, known)));
    entry->block = (jg_block){{0, 0}, {0, 0}};
  }
  column->value = vec(x.x - column->diagonal.x.y * x.y, x.y);
}

void jg_sparse_solve(jg_sparse system, int first, int end) {
  for (int j = first; j < end; j++) eliminate(system, &system.columns[j]);
  for (int j = end - 1; j >= first; j--) substitute(system, &system.columns[j]);
}
