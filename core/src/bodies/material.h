// A body's definition is the one record of its material; its masses and springs follow from it.
#ifndef JG_MATERIAL_H
#define JG_MATERIAL_H

#include "bodies/bodies.h"

double jg_node_mass(const jg_mesh *mesh, int column, int row);
void jg_follow_material(jg_spring *spring, const jg_mesh *mesh);

// After a definition changes: brings every body's masses and springs into line with its own.
void jg_apply_materials(const jg_bodies *bodies, jg_particles *particles, jg_springs *springs);

#endif
