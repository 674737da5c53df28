// Checks the shapes that callers give, and puts polygons in one standard form.
#ifndef JG_SHAPES_H
#define JG_SHAPES_H

#include "base/error.h"

// Writes the polygon to `clean` (room for JG_MAX_VERTICES): anticlockwise, with no repeated or
// collinear vertex. Returns the vertex count, or 0 with an error that says what is wrong.
int jg_clean_polygon(const char *name, const jg_polygon *polygon, jg_vec *clean, jg_error *error);

// Refuses a box that is out of range or inside out.
bool jg_check_box(jg_error *error, const char *name, const jg_box *box);

// Refuses a circle that is out of range or has a negative radius.
bool jg_check_circle(jg_error *error, const char *name, const jg_circle *circle);

// Checks a convex shape. A box or a polygon also gets its outline written to `corners`, as above.
jg_polygon jg_outline_of(const char *name, const jg_shape *shape, jg_vec *corners, jg_error *error);

// The distance below which two points near this polygon differ by rounding alone.
double jg_rounding_near(jg_polygon polygon);

#endif
