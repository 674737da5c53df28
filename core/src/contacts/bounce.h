// The law of a bounce.
#ifndef JG_BOUNCE_H
#define JG_BOUNCE_H

// What a bounce adds to a body's own velocity. Both velocities are along the normal, and each of
// the two bodies uses this one formula, as "self". With e = 1 it is 2 m_other / (m_self + m_other).
static inline double jg_bounce_change(double m_self, double m_other, double v_self, double v_other,
                                      double e) {
  return (1 + e) * m_other / (m_self + m_other) * (v_other - v_self);
}

#endif
