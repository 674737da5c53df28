// One end of a pair that has patches: a solid, a disc, an obstacle or the walls.
#ifndef JG_SIDES_H
#define JG_SIDES_H

#include "collision/colliders.h"
#include "solids/movers.h"

typedef struct jg_side {
  jg_collider *collider;
  const jg_solid_shape *shape; // NULL unless it is a solid
  bool still;                  // it has the ground's rows, and the world's frame
  int row, rotor;
  float inverse_mass, inverse_inertia;
  float rim;                 // what its rotor counts for a radian
  float fall;                // as a mover's
  double size, reach, swing; // scenery reaches for ever
  jg_vec origin;             // its centre, if its rows were zero
} jg_side;

// Where it is as this substep begins, and how it moves in it.
typedef struct jg_bearing {
  jg_vec centre, turn, step;
  double spin;
} jg_bearing;

static inline int row_of_obstacle(const jg_contact_step *step, int obstacle) {
  return row_of_solid(step->contacts, step->solids->slot_count + obstacle);
}

JG_INLINE jg_side side_of(const jg_solid_step *step, int pair, int end) {
  const jg_contact_step *of = step->contacts;
  jg_collider *it = collider_at(of->contacts, pair, end);
  int ground = row_of_ground(of->contacts), k = it->first;
  jg_side side = {it, .still = it->fixed, .row = ground, .rotor = ground + 1, .rim = 1};
  if (is_solid(it)) {
    const jg_solid *solid = &of->solids->list[k];
    side.shape = solid->shape;
    side.size = it->size;
    side.reach = solid->shape->reach;
    side.swing = swing_of(solid->shape);
    side.origin = solid->centre;
    if (side.still) return side;
    side.row = row_of_solid(of->contacts, k);
    side.rotor = side.row + 1;
    side.inverse_mass = solid->inverse_mass;
    side.inverse_inertia = solid->inverse_inertia;
    side.fall = step->state->movers[k].fall;
  } else if (it->loose) {
    side.size = side.reach = it->radius;
    side.origin = position_of(of->particles, k);
    if (side.still) return side;
    side.row = k;
    side.inverse_mass = of->particles->inverse_mass[k];
    if (side.inverse_mass > 0)
      side.fall = (float)of->options->gravity * of->particles->gravity_scale[k] * of->h * of->h;
    if (of->particles->rim_inverse_mass[k] == 0) return side;
    side.rotor = of->contacts->first_rim + k;
    side.rim = it->radius;
    side.inverse_inertia = of->particles->rim_inverse_mass[k] / (it->radius * it->radius);
  } else {
    side.size = side.reach = side.swing = INFINITY;
    if (it->type == JG_WALLS) return side;
    const jg_rigid_polygon *obstacle = &of->obstacles->list[k];
    side.size = obstacle->thickness;
    side.origin = vec_add(obstacle->centroid, vec(obstacle->pose.x, obstacle->pose.y));
    side.still = !is_moving(obstacle);
    if (side.still) return side;
    side.row = row_of_obstacle(of, k);
    side.rotor = side.row + 1;
  }
  return side;
}

static inline bool can_move(const jg_side *side) {
  return side->inverse_mass > 0 || side->inverse_inertia > 0;
}

static inline int stillness_of(const jg_side *sides) {
  return sides[0].still | sides[1].still << 1;
}

// The end of a pair that is followed, as the other sees it: the one that moves, or else the
// smaller.
static inline int watched_end(const jg_side *sides) {
  return sides[0].still || (!sides[1].still && sides[1].reach < sides[0].reach);
}

// Push-outs and bounces move the place from which a row steps, but no side has really been there.
// A disc's turning moves nothing of its outline, so it counts as none.
JG_INLINE jg_bearing bearing_of(const jg_solid_step *step, const jg_side *side) {
  const jg_contact_step *of = step->contacts;
  const float *row = of->contacts->rows[side->row].part,
              *rotor = of->contacts->rows[side->rotor].part;
  int k = side->collider->first;
  jg_bearing it = {side->origin, {rotor[JG_COS], rotor[JG_SIN]}, load_pair(row), rotor[JG_TURN]};
  if (side->collider->loose) { // after the last substep, its position is the new one
    jg_vec shift =
        of->substep < of->substeps ? field_get(of->particles->previous_shift, k) : vec(0, 0);
    return (jg_bearing){vec_add(it.centre, shift), {1, 0}, it.step};
  }
  if (side->shape && side->still) it.turn = of->solids->list[k].turn;
  it.centre =
      vec_add(it.centre, load_pair(side->shape && !side->still ? step->state->movers[k].shift
                                                               : row + JG_FROM_X));
  return it;
}

static inline jg_vec conjugate(jg_vec turn) { return vec(turn.x, -turn.y); }

// The step of the point of it that is at `place`.
static inline jg_vec step_at(const jg_bearing *it, jg_vec place) {
  return vec_move(it->step, vec_right(vec_sub(place, it->centre)), -it->spin);
}

#endif
