// The deformation gradient F of a triangle, and what the materials take from it. In two dimensions
// its principal stretches σ₁ and σ₂ need no singular value decomposition:
//
//   σ₁ - σ₂ = |distortion(F)|     σ₁ + σ₂ = |rotation(F)|
#ifndef JG_GRADIENT_H
#define JG_GRADIENT_H

#include "bodies/mesh.h"

// By columns: what becomes of a unit step along x, and of one along y.
typedef struct jg_matrix {
  wide_vec x, y;
} jg_matrix;

// As made, a triangle has one side along each axis, so F is those sides over their lengths then.
JG_INLINE jg_matrix deformation_gradient(wide_vec across, wide_vec up, jg_vec per_metre) {
  return (jg_matrix){wide_scale(across, wide_of((float)per_metre.x)),
                     wide_scale(up, wide_of((float)per_metre.y))};
}

JG_INLINE wide_vec distortion(jg_matrix F) { return (wide_vec){F.x.x - F.y.y, F.x.y + F.y.x}; }
JG_INLINE wide_vec rotation(jg_matrix F) { return (wide_vec){F.x.x + F.y.y, F.x.y - F.y.x}; }

typedef struct jg_moduli {
  float shear, bulk; // μ and K, in N/m
} jg_moduli;

// Of finite elements: as asked, or as stiff as is stable in substeps of `stable_dt`, unless it is
// 0.
jg_moduli jg_moduli_of(const jg_mesh *mesh, float stable_dt);

#endif
