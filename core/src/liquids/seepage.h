// No drop fits into the crack under a thing that lies on the floor, so the water above would pin it
// there, however light it is. Real water seeps in. So where a crack is open to the liquid, its
// faces feel the pressure that still water would have there, and the last drops are squeezed out.
//
// Those forces have no potential, and could keep a thing trembling. So they are followed only until
// the thing and the level have stayed put for a while, and are then left as they are.
//
//   soaks.c    the pressure of still liquid round a thing
//   cracks.c   which of its faces the liquid reaches through a crack
//   seepage.c  the forces, in each substep
#ifndef JG_SEEPAGE_H
#define JG_SEEPAGE_H

#include "liquids/wetting.h"

#define JG_SETTLING 2.0 // s

static inline jg_soak *soak_of(const jg_liquid_step *step, const jg_bank *bank) {
  return &step->flow->soaks[bank->collider];
}

static inline double pressure_at(const jg_liquid_step *step, const jg_bank *bank, double y) {
  const jg_soak *soak = soak_of(step, bank);
  return greater(soak->pressure - soak->weight * (step->origin.y + y * step->length), 0) /
         unit_of_pressure(step);
}

// As a tick begins, for the banks of one thing.
void jg_follow_level(const jg_liquid_step *step, const jg_bank *first, const jg_bank *end);

// Marks those that are faces of cracks.
void jg_find_cracks(const jg_liquid_step *step, jg_bank *first, jg_bank *end);

// Both, for all things, once the banks are found and the pressures are known.
void jg_find_seepage(const jg_liquid_step *step);

// In each substep, for the banks that are marked.
void jg_squeeze(const jg_liquid_step *step, jg_bank *bank);
void jg_seep(const jg_liquid_step *step, jg_bank *bank);

#endif
