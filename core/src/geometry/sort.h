// Sorting that gives the same order on every machine.
#ifndef JG_SORT_H
#define JG_SORT_H

typedef struct jg_keyed {
  double key;
  int index;
} jg_keyed;

// By rising key, and then by rising index.
void jg_sort_keyed(jg_keyed *items, int count);

#endif
