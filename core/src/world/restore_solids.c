// Restoring solids, their anchors, and joints.
#include "base/memory.h"
#include "world/joints.h"
#include "world/restore.h"
#include "world/solids.h"

#include <float.h>

// While a solid is being cut, both it and its pieces have slots.
enum { MOST_SLOTS = 2 * JG_MAX_SOLIDS };

static const double OFF_CENTRE = 1e-6; // of a shape's size, at most
static const double HAIR = 1e-9;       // of a part's size

// ---- Shapes. Each is taken as it is written, so that it comes back bit for bit. ----

static bool is_sound(const jg_region *region, const jg_vec *points, jg_error *error) {
  jg_polygon *rings = jg_allocate((size_t)region->ring_count, sizeof *rings, error);
  jg_region checked = {0};
  for (int r = 0; rings && r < region->ring_count; r++)
    rings[r] = (jg_polygon){points + region->starts[r], jg_ring(region, r).count};
  if (rings) jg_make_region(&checked, "outline", rings, rings + 1, region->ring_count - 1, error);
  jg_free_region(&checked);
  jg_release(rings);
  return !jg_failed(error);
}

// Rings that touched as they were made may cross by `rounding`, now that they are measured from the
// centre. They are sound if they part when their edges are moved a hair inward.
static void check_region(const jg_region *region, double rounding, jg_error *error) {
  for (int r = 0; r < region->ring_count; r++) {
    if ((jg_ring_area(jg_ring(region, r)) > 0) == (r == 0)) continue;
    jg_fail(error, JG_BAD_SHAPE, "an outline must run anticlockwise, and its holes clockwise");
  }
  if (jg_failed(error) || is_sound(region, region->points, error) || error->status != JG_BAD_SHAPE)
    return;
  jg_error again = {JG_OK};
  jg_box box = jg_box_of(region->points, jg_point_count(region));
  jg_vec *inset = jg_allocate((size_t)jg_point_count(region), sizeof *inset, &again);
  if (inset) jg_inset(region, rounding + HAIR * (box.xmax - box.xmin + box.ymax - box.ymin), inset);
  if (is_sound(region, inset, &again) || again.status == JG_NO_MEMORY) *error = again;
  jg_release(inset);
}

// `points` counts those of the whole solid.
static void read_region(const jg_source *source, jg_value rings, jg_region *region,
                        double *points) {
  jg_error *error = source->error;
  double count = 0;
  rings.name = "each of outlines";
  for (int r = 0; r < rings.count; r++) {
    int length = jg_as_list(source, jg_item(source, rings, r)).count;
    if (length < 3) jg_fail(error, JG_BAD_SHAPE, "a ring needs at least 3 points, not %d", length);
    count += length;
  }
  if (rings.count == 0) jg_fail(error, JG_BAD_SHAPE, "a part needs a circle or an outline");
  *points += count;
  if (!jg_check_limit(error, "points in a solid's outlines and holes", *points, JG_MAX_POINTS) ||
      !jg_allocate_region(region, (int)count, error))
    return;
  for (int r = 0; r < rings.count && !jg_failed(error); r++) {
    jg_value ring = jg_item(source, rings, r);
    if (region->starts[r] + ring.count > count) break;
    ring.name = "each point of outlines";
    jg_as_points(source, ring, region->points + region->starts[r]);
    region->starts[++region->ring_count] = region->starts[r] + ring.count;
  }
}

static double optional_number(jg_record *record, const char *name, double otherwise, double min) {
  jg_value value = jg_member(record, name);
  return is_missing(value) ? otherwise : jg_as_number(record->source, value, min, JG_LARGEST_SAVED);
}

static void read_part(jg_record *part, jg_part_plan *plan, double rounding, double *points) {
  const jg_source *source = part->source;
  jg_value circle = jg_member(part, "circle");
  plan->weight = optional_number(part, "weight", 1, JG_LIGHTEST_SAVED);
  if (is_missing(circle)) {
    read_region(source, list_in(part, "outlines"), &plan->region, points);
    if (!jg_failed(source->error)) check_region(&plan->region, rounding, source->error);
  } else {
    double row[3];
    jg_as_row(source, circle, row, 3);
    jg_solid_part given = {{JG_CIRCLE, {row[0], row[1], row[2]}},
                           optional_number(part, "bore", 0, 0)};
    jg_plan_circle(plan, &given, -1, source->error);
  }
  jg_close_record(part);
}

// What it gives is to be released, even after a failure.
static jg_solid_shape *read_shape(jg_record *body, double density) {
  const jg_source *source = body->source;
  jg_error *error = source->error;
  jg_vec origin = optional_vec(body, "origin");
  double rounding = 16 * DBL_EPSILON * vec_length(origin), points = 0;
  jg_value parts = list_in(body, "parts");
  parts.name = "it";
  jg_check_limit(error, "parts in a solid", parts.count, JG_MAX_PARTS);
  if (parts.count == 0) jg_fail(error, JG_BAD_SHAPE, "a solid needs a part");
  jg_part_plan *plans = jg_allocate((size_t)parts.count, sizeof *plans, error);
  if (!plans) return NULL;
  for (int k = 0; k < parts.count && !jg_failed(error); k++) {
    jg_record part;
    jg_open_record(&part, source, jg_item(source, parts, k));
    read_part(&part, &plans[k], rounding, &points);
    jg_place_error(error, "parts", k);
  }
  jg_solid_shape *shape =
      jg_failed(error) ? NULL : jg_make_solid_shape(plans, parts.count, vec(0, 0), error);
  if (shape) {
    shape->origin = origin;
    jg_check_solid_shape(error, shape, density);
    jg_vec centre = jg_centre_of_parts(plans, parts.count);
    if (!(vec_length(centre) <= OFF_CENTRE * shape->reach + rounding))
      jg_fail(error, JG_BAD_SHAPE,
              "parts must be measured from their centre of mass, but that is at (%.9g, %.9g)",
              centre.x, centre.y);
  }
  for (int k = 0; k < parts.count; k++) jg_free_region(&plans[k].region);
  jg_release(plans);
  return shape;
}

// ---- Solids ----

static int count_corners(const jg_source *source, jg_value value) {
  if (value.kind != JG_VALUE_OBJECT) return 0;
  jg_record part;
  jg_open_record(&part, source, value);
  if (!is_missing(jg_member(&part, "circle")))
    return JG_CIRCLE_CORNERS * (1 + !is_missing(jg_member(&part, "bore")));
  jg_value rings = jg_member(&part, "outlines");
  double count = 0;
  for (int r = 0; r < rings.count; r++) count += greater(jg_item(source, rings, r).count, 0);
  return (int)lesser(count, JG_MAX_POINTS);
}

void jg_count_body(const jg_source *source, jg_value body, jg_growth *all) {
  if (body.kind != JG_VALUE_OBJECT) return;
  jg_record record;
  jg_open_record(&record, source, body);
  jg_value parts = jg_member(&record, "parts");
  ++*(is_missing(parts) ? &all->meshes : &all->solids);
  for (int k = 0; k < parts.count; k++) {
    all->solid_corners = (int)lesser(
        all->solid_corners + count_corners(source, jg_item(source, parts, k)), JG_MAX_CORNERS);
  }
}

// Makes the next solid that is inserted take that slot.
static bool aim_solids(jg_simulation *simulation, int slot, int corners, jg_error *error) {
  jg_solids *solids = &simulation->solids;
  if (slot < solids->slot_count && solids->list[slot].shape)
    jg_check_slot(error, "index", slot, -1);
  jg_check_solid_limits(error, solids, 1, corners);
  jg_growth one = {.solids = 1, .solid_corners = corners}, all = one;
  all.solids = (int)greater(1, slot + 1 - solids->count);
  jg_grow_arrays(simulation, all, error);
  if (jg_failed(error)) return false;
  solids->slot_count = (int)greater(solids->slot_count, slot + 1);
  solids->first_vacant = slot + 1;
  return jg_reserve(simulation, one, error);
}

// `turn` is stepped beside `angle`, and the two drift apart by rounding.
static void read_motion(jg_record *body, jg_solid *solid) {
  jg_error *error = body->source->error;
  jg_read_fields(body, jg_saved_solid_fields, solid, 0);
  jg_value turn = jg_member(body, "turn");
  if (!is_missing(turn)) solid->turn = jg_as_vec(body->source, turn);
  if (is_missing(turn) && jg_check_signed(error, "angle", solid->angle))
    solid->turn = jg_direction(solid->angle);
  jg_check_range(error, "the length of turn", vec_length(solid->turn), 1 - 1e-6, 1 + 1e-6);
  if (solid->def.upright && solid->spin != 0)
    jg_fail(error, JG_BAD_VALUE, "spin must be 0 in a solid that is upright");
}

void jg_restore_solid(jg_simulation *simulation, jg_record *body) {
  jg_error *error = body->source->error;
  int slot = jg_as_whole(body->source, jg_member(body, "index"), 0, MOST_SLOTS - 1);
  jg_solid_def def = jg_default_solid();
  jg_read_fields(body, jg_solid_fields, &def, 0);
  jg_solid_shape *shape = read_shape(body, def.density);
  if (jg_failed(error) || !aim_solids(simulation, slot, shape->corner_count, error)) {
    jg_release(shape);
    return;
  }
  jg_solid *solid = jg_insert_solid(simulation, &def, shape);
  read_motion(body, solid);
  jg_read_state(body, jg_solid_state_fields, solid);
  jg_member(body, "anchors"); // they are read once the particles are back
}

void jg_list_vacant_solids(jg_solids *solids) {
  solids->first_vacant = 0;
  for (int link = solids->slot_count; link > 0; link--) {
    if (solid_at(solids, link)->shape) continue;
    solid_at(solids, link)->later = solids->first_vacant;
    solids->first_vacant = link;
  }
}

// From the last, since each goes to the front of its solid's list.
void jg_restore_anchors(jg_simulation *simulation, jg_solid *solid, const jg_source *source,
                        jg_value list) {
  const jg_particles *particles = &simulation->particles;
  jg_error *error = source->error;
  list.name = "it";
  for (int k = list.count - 1; k >= 0 && !jg_failed(error); k--) {
    double row[3];
    jg_as_row(source, jg_item(source, list, k), row, 3);
    jg_check_range(error, "x", row[1], -JG_FURTHEST_SAVED, JG_FURTHEST_SAVED);
    jg_check_range(error, "y", row[2], -JG_FURTHEST_SAVED, JG_FURTHEST_SAVED);
    int i =
        jg_check_whole(error, "its particle", row[0], 0, particles->count - 1) ? (int)row[0] : -1;
    if (i >= 0 &&
        (particles->role[i] != JG_LOOSE || particles->radius[i] > 0 || is_anchor(particles, i)))
      jg_fail(error, JG_BAD_VALUE,
              "particle %d must be loose, have no radius, and be no other anchor", i);
    if (jg_reserve(simulation, (jg_growth){.anchors = 1}, error))
      jg_attach_anchor(simulation, solid, i, vec(row[1], row[2]));
    jg_place_error(error, "anchors", k);
  }
}

// ---- Joints ----

// An end that names no body is on the ground.
static jg_body read_body(const jg_simulation *simulation, jg_record *end) {
  jg_value name = jg_member(end, "solid");
  bool is_solid = !is_missing(name);
  if (!is_solid) name = jg_member(end, "jelly");
  if (is_missing(name)) return (jg_body){0};
  int n = jg_as_whole(end->source, name, 0, INT32_MAX);
  const jg_solids *solids = &simulation->solids;
  if (is_solid && n < solids->slot_count && solids->list[n].shape)
    return handle_of_solid(solids, &solids->list[n]);
  const jg_mesh *mesh = !is_solid && n < simulation->particles.count
                            ? jg_mesh_of(&simulation->bodies, &simulation->particles, n)
                            : NULL;
  if (mesh && mesh->first == n && is_jelly(mesh)) return jg_handle_of(mesh);
  jg_fail(end->source->error, JG_BAD_VALUE, "there is no %s %d", name.name, n);
  return (jg_body){0};
}

void jg_restore_saved_joint(jg_simulation *simulation, jg_record *joint) {
  jg_error *error = joint->source->error;
  jg_held_joint saved = {.def = jg_default_joint()};
  jg_read_fields(joint, jg_joint_kind_fields, &saved, 0);
  for (int k = 0; k < 2 && !jg_failed(error); k++) {
    jg_value value = jg_member(joint, k ? "b" : "a");
    jg_record end;
    jg_open_record(&end, joint->source, value);
    if (jg_failed(error)) return;
    saved.ends[k].body = read_body(simulation, &end);
    jg_default_fields(jg_joint_end_fields, &saved.ends[k]);
    jg_read_fields(&end, jg_joint_end_fields, &saved.ends[k], 0);
    jg_close_record(&end);
    jg_place_error(error, value.name, -1);
  }
  if (is_on_ground(&saved.ends[0])) jg_fail(error, JG_BAD_VALUE, "a must name a solid or a jelly");
  jg_default_fields(jg_running_joint_fields, &saved);
  jg_read_fields(joint, jg_joint_fields, &saved.def, 0);
  jg_read_fields(joint, jg_running_joint_fields, &saved, 0);
  if (!jg_failed(error)) jg_restore_joint(simulation, &saved, error);
}
