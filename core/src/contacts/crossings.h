// Contacts keep apart what begins apart. This finds what does not, because it was made inside
// something or was driven through it, and gives it *exits*: contacts that lead it out.
//
// Where two curves cross, an arc of each runs between two of the crossings and closes a loop. The
// shortest loops are what has gone too far. Each point on one leaves along the normal of the loop's
// chord, and meets nothing else of the other thing meanwhile, so nothing holds it on the wrong
// side.
#ifndef JG_CROSSINGS_H
#define JG_CROSSINGS_H

#include "collision/manifold.h"

enum { JG_MOST_CROSSINGS = 64 }; // in a pair; the rest wait until some are undone

typedef struct jg_edge_crossing {
  int edges[2];
  float arcs[2]; // how far along each curve
  jg_vec place;
  bool enters;     // the first curve passes to the left of the second
  bool goes_in[2]; // each curve passes into the other collider
  bool undone;     // by some loop
} jg_edge_crossing;

typedef struct jg_crossings {
  jg_edge_crossing list[JG_MOST_CROSSINGS];
  int count;
} jg_crossings;

// Adds to the list if an edge of the pair's first collider crosses one of its second.
void jg_test_crossing(const jg_listing *listing, jg_crossings *crossings, int first_edge,
                      int second_edge);

// Lists the exits that those crossings call for, or else those of a curve that is wholly inside the
// other collider. Then it releases any contact that is sunk, though its curve crosses nothing
// there.
void jg_list_exits(const jg_listing *listing, jg_crossings *crossings);

// For a point that is on no curve: if it is inside the other collider, leads it to the nearest
// edge.
void jg_lead_point_out(const jg_listing *listing, int end, int point);

#endif
