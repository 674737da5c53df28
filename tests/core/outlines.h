// Outlines to test with. All are about a metre across, round the origin.
#ifndef JG_TEST_OUTLINES_H
#define JG_TEST_OUTLINES_H

#include "support.h"

#include "base/elementary.h"
#include "base/vec.h"

enum { MOST_HOLES = 3 };

// Ring 0 is the outline, and the others are holes.
typedef struct outline {
  jg_vec points[JG_MAX_POINTS + 1];
  jg_polygon rings[1 + MOST_HOLES];
  int ring_count, point_count;
} outline;

typedef enum named_outline { STAR, LETTER_U, RING, CRESCENT, LETTER_S, NAMED } named_outline;

// Each of these replaces the outline that the one before returned.
outline *name_outline(named_outline name);
outline *outline_through(const jg_vec *points, int count);
outline *box_outline(double width, double height);
outline *circle_outline(double radius, int count);
outline *shaky_outline(int count, double shake, uint64_t *seed);
outline *u_outline(double gap);
outline *random_outline(uint64_t *seed); // a blob, a star, a bent stroke or a comb; some have holes

void add_round_hole(outline *shape, jg_vec centre, double radius, int count);

// Turns it, and then moves it.
outline *placed(outline *shape, double angle, jg_vec offset);

// By the shoelace formula, less the holes.
double outline_area(const outline *shape);

#endif
