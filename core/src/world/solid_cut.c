#include "world/solids.h"

int jg_cut_solids(jg_simulation *simulation, jg_polyline line, jg_growth others, jg_error *error) {
  (void)simulation, (void)line, (void)others, (void)error;
  return 0;
}
