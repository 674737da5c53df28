// Liquids flow by smoothed particle hydrodynamics. A drop that is more crowded than at rest has a
// pressure, and pressure pushes drops apart (docs/liquids.md).
//
//   kernel.h      how a drop is spread out
//   neighbours.c  sorts the drops, and lists those near each
//   pressure.c    one substep among the drops
//   banks.c       the edges of other things: where they are, and which drops are near them
//   wetting.c     what banks and drops do to each other
//   crossing.c    stops a drop at a bank
//   seepage.h     the pressure in cracks that no drop fits
//   intruders.c   drops that are inside something
//
// Within a tick, the unit of length is the widest spacing, that of time is the substep, and that of
// density is the lightest liquid's. So a velocity is a step, and most numbers are near 1.
#ifndef JG_LIQUID_STATE_H
#define JG_LIQUID_STATE_H

#include "solids/state.h"
#include "storage/liquids.h"

enum { JG_X, JG_Y, JG_VX, JG_VY }; // the parts of a drop's row

// One neighbour for each of four drops.
typedef struct jg_neighbours {
  int drops[JG_BATCH];
  float x[JG_BATCH], y[JG_BATCH]; // which way it pushes, and how hard for each unit of pressure
} jg_neighbours;

typedef struct jg_ticket {
  uint32_t key; // its strip, and then its place along that
  int drop;
} jg_ticket;

// What is kept for each collider, about the liquid round it (seepage.h).
typedef struct jg_soak {
  int first_bank;
  uint8_t ticks;          // that it has been near a pool, wrapping round
  float pressure, weight; // of still liquid: in N/m where y is 0, and what each metre up takes off
  float age;              // seconds since these two were noted:
  float noted_pressure, noted_places[2][2];
  float seepage[2];  // on a disc
  bool sinks, rises; // it is denser than the liquid; or lighter, and wholly under it
} jg_soak;

// An edge or a circle of something that drops are near.
typedef struct jg_bank {
  int pair, collider;
  int index;      // of its first vertex, or of a solid's round part
  int first, end; // of its wettings
  bool round;     // then both its ends are its centre
  bool two_sided; // it is a thread
  bool is_last;   // no bank starts at its second end
  jg_vec ends[2], velocities[2];
  jg_vec along;  // of length 1; the outside is on its right
  jg_vec before; // the same, of the edge that leads to it; or 0
  double length, radius, spin;
  double yield, levers[2]; // its inverse mass along the normal is yield + lever²
  jg_vec impulses[2];      // on its ends, in this substep
  double twist;            // and about its centre, if it is round

  bool squeezes;     // its thing is sinking on to something
  bool seeps;        // it is a face of a crack
  double narrowness; // of that, from 0 to 1; or 0 once its seepage has settled
  jg_vec seepage[2]; // the impulses on its ends, were no drop on it
} jg_bank;

// A drop that is near a bank.
typedef struct jg_wetting {
  int drop;
  float along, off;    // where it was as this substep began: from the first end, and to the right
  float slope;         // of the bank's share of its density; 0 if it has none
  float by_ends[2][2]; // that share's gradient, by the place of each end
} jg_wetting;

// Scratch for the cohort that is being stepped. Its drops are in the order of their keys.
typedef struct jg_flow {
  jg_row *rows, *spare_rows;
  int *ids;   // among the world's drops
  int *kinds; // their liquids' slots
  float *compression, *lasting, *pressure;
  float *reading;       // the pressure that a gauge would show
  jg_field searched_at; // where each was when its neighbours were listed
  jg_ticket *tickets, *spare_tickets;

  // What banks add in a substep.
  float *density, *densifying, *give, *virial;
  jg_field acceleration;
  jg_field banked; // the gradient of their share

  jg_neighbours *neighbours;
  int *neighbour_ends; // for each batch
  jg_bank *banks;
  jg_wetting *wettings;
  jg_soak *soaks; // these alone outlast a tick
  int neighbour_room, bank_room, wetting_room;
} jg_flow;

// A liquid, in the units of the tick.
enum { JG_SPACING, JG_DENSITY, JG_VISCOSITY, JG_TENSION };

typedef struct jg_liquid_step {
  jg_contact_step *contacts;
  jg_solid_step *solids;
  jg_liquids *liquids;
  jg_flow *flow;
  int pools[JG_MOST_POOLS], pool_count;
  int count, bank_count;

  jg_vec origin;
  double length, density; // the units, in m and kg/m²
  double unrest;          // the recent speed of their fastest drop, in m/s
  double highest;         // that their still surface could be, in m against gravity
  double finest, sound;   // spacing, in m; and the speed of sound, in m/s
  jg_row materials[JG_MAX_LIQUIDS];
  bool any_pinched;
  bool has_new_banks; // whose seepage has yet to be found
  float range;        // of the search for neighbours
  bool plain;         // all are of one liquid, which has no tension

  float stiffness;  // pressure for each unit of compression
  float settling;   // the share of its way that `lasting` goes in a substep
  float unpacking;  // how much more than its motion explains a drop's compression may grow
  float smoothing;  // the least viscosity
  float fall, kept; // gravity; and the share of a velocity that drag leaves

  float most_given;             // compression, by any drop to a light thing, in this tick
  float longest_step, strayed;  // of any drop: in this substep, and since the search
  double bank_step, banks_gone; // likewise, of any bank
  int newest_pair;              // of the cohort, at the search
} jg_liquid_step;

static inline const float *material_at(const jg_liquid_step *step, int drop) {
  return step->materials[step->flow->kinds[drop]].part;
}

// In N/m.
static inline double unit_of_pressure(const jg_liquid_step *step) {
  double speed = step->length / step->contacts->h;
  return step->density * speed * speed;
}

// From metres to the units of the tick, and back.
static inline jg_vec to_flow(const jg_liquid_step *step, jg_vec place) {
  return vec_scale(vec_sub(place, step->origin), 1 / step->length);
}

static inline jg_vec from_flow(const jg_liquid_step *step, jg_vec place) {
  return vec_move(step->origin, place, step->length);
}

// ---- neighbours.c ----

// Sorts the drops, and lists the neighbours of each.
void jg_find_neighbours(jg_liquid_step *step);

// After that: calls `visit` for runs of drops that hold all those within `reach` of a segment.
typedef void jg_drop_visitor(void *context, int first, int end);
void jg_visit_drops(const jg_liquid_step *step, const jg_vec *ends, double reach,
                    jg_drop_visitor *visit, void *context);

// The same, for a collider's box.
void jg_visit_drops_round(const jg_liquid_step *step, int collider, double reach,
                          jg_drop_visitor *visit, void *context);

// ---- pressure.c ----

void jg_find_pressures(const jg_liquid_step *step);
void jg_move_drops(jg_liquid_step *step);

// ---- banks.c ----

// It also lists dry banks, for the seepage; those are forgotten once that is known.
void jg_find_banks(jg_liquid_step *step);
void jg_forget_dry_banks(jg_liquid_step *step);

// Brings a bank up to date with its thing.
void jg_locate_bank(const jg_liquid_step *step, jg_bank *bank);

// Hands its impulses on to its thing.
void jg_strike_bank(const jg_liquid_step *step, jg_bank *bank);

// ---- wetting.c ----

// Before the pressures are found, and after.
void jg_wet_banks(jg_liquid_step *step);
void jg_press_banks(const jg_liquid_step *step);

// ---- crossing.c ----

// Once all has moved: puts back the drops that have crossed a bank.
void jg_stop_at_banks(jg_liquid_step *step);

static inline bool may_float(const jg_collider *it) {
  return !it->fixed && (is_closed(it) || it->type == JG_DISC);
}

// ---- intruders.c ----

// As a tick begins: moves the drops that are inside something to the nearest free place.
// Returns whether it has moved any.
bool jg_expel_drops(jg_liquid_step *step);

#define EACH_BANK(bank, step)                                                                      \
  for (jg_bank * (bank) = (step)->flow->banks; (bank) < (step)->flow->banks + (step)->bank_count;  \
       (bank)++)

// Each link from a pool of the cohort to something near it.
#define EACH_SHORE(link, step)                                                                     \
  for (int link##_k = 0; link##_k < (step)->pool_count; link##_k++)                                \
    EACH_PAIR_OF (link, (step)->contacts->contacts,                                                \
                  (step)->liquids->pools[(step)->pools[link##_k]].collider)

#endif
