// Finds the points and edges of a pair that are near each other, and the edges that cross.
#ifndef JG_LISTING_H
#define JG_LISTING_H

#include "collision/state.h"

// Lists those that are within `reach` of touching, and starts the pair's odometer from zero.
void jg_list_pair(jg_contact_step *step, int pair, double reach);

#endif
