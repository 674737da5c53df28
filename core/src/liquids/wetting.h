// A drop's place beside a bank, for the files that work on both.
#ifndef JG_WETTING_H
#define JG_WETTING_H

#include "liquids/state.h"

#define EACH_WETTING(it, bank, flow)                                                               \
  for (jg_wetting * (it) = (flow)->wettings + (bank)->first,                                       \
                    *it##_end = (flow)->wettings + (bank)->end;                                    \
       (it) < it##_end; (it)++)

typedef struct bearing {
  double along, off; // off is to the right, and so outside
  jg_vec direction;  // of the edge, or of the tangent to a circle
} bearing;

JG_INLINE bearing bearing_of(const jg_bank *bank, const float *row) {
  jg_vec to = vec_sub(load_pair(row), bank->ends[0]);
  if (!bank->round)
    return (bearing){vec_dot(to, bank->along), vec_cross(to, bank->along), bank->along};
  return (bearing){0, vec_length(to), vec_scale(vec_right(vec_unit(to)), -1)};
}

JG_INLINE double fraction_of(const jg_bank *bank, double along) {
  return clamp(along / (bank->length + 1e-30), 0, 1);
}

JG_INLINE double yield_at(const jg_bank *bank, double fraction) {
  double lever = bank->levers[0] + (bank->levers[1] - bank->levers[0]) * fraction;
  return bank->yield + lever * lever;
}

JG_INLINE jg_vec velocity_against(const jg_bank *bank, const float *row, double fraction) {
  return vec_sub(
      load_pair(row + JG_VX),
      vec_move(bank->velocities[0], vec_sub(bank->velocities[1], bank->velocities[0]), fraction));
}

JG_INLINE void push_bank(jg_bank *bank, double fraction, jg_vec impulse) {
  bank->impulses[0] = vec_move(bank->impulses[0], impulse, 1 - fraction);
  bank->impulses[1] = vec_move(bank->impulses[1], impulse, fraction);
}

#endif
