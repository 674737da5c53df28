// Saves solids, their anchors and their patches, and joints.
#include "solids/patches.h"
#include "solids/sides.h"
#include "world/joints.h"
#include "world/saved.h"
#include "world/shared_fields.h"
#include "world/solids.h"

static const char *const JOINT_KINDS[] = {"hinge", "slider", NULL};

#define FAR -JG_FURTHEST_SAVED, JG_FURTHEST_SAVED
#define ANY -JG_LARGEST_SAVED, JG_LARGEST_SAVED
#define PART_OF(vector, axis) offsetof(DEF, vector) + (axis) * sizeof(double), JG_AS_DOUBLE

// clang-format off
#define DEF jg_solid
const jg_field_def jg_saved_solid_fields[] = {
    {"x",     PART_OF(centre, 0),   REQUIRED, 0, FAR},
    {"y",     PART_OF(centre, 1),   REQUIRED, 0, FAR},
    {"angle", AT(angle, DOUBLE),    0,        0, ANY},
    {"vx",    PART_OF(velocity, 0), 0,        0, FAR},
    {"vy",    PART_OF(velocity, 1), 0,        0, FAR},
    {"spin",  AT(spin, DOUBLE),     0,        0, ANY},
    {0}};

const jg_field_def jg_solid_state_fields[] = {
    {"flies",      AT(flies, BOOL),         0, 0, EITHER},
    {"lag",        AT(lag, FLOAT),          0, 0, 0, JG_MAX_DT},
    {"still",      AT(still, FLOAT),        0, 0, 0, JG_LARGEST_SAVED},
    {"rate",       AT(rate, FLOAT),         0, 0, AMOUNT},
    {"driftX",     AT(drift.x, DOUBLE),     0, 0, ANY},
    {"driftY",     AT(drift.y, DOUBLE),     0, 0, ANY},
    {"driftAngle", AT(drift.angle, DOUBLE), 0, 0, ANY},
    {0}};
#undef DEF

#define DEF jg_held_joint
const jg_field_def jg_joint_kind_fields[] = {
    {"kind", AT(kind, CHOICE), REQUIRED, 0, JG_HINGE, JG_SLIDER, JOINT_KINDS},
    {0}};
#undef DEF
// clang-format on

// ---- Solids ----

static void put_part(const jg_output *in, const jg_solid_shape *shape, const jg_shape_part *part) {
  if (part->weight != 1) jg_out_number(in, "weight", part->weight);
  if (part->radius > 0) {
    OUT_ROW(in, "circle", part->centre.x, part->centre.y, part->radius);
    if (part->bore > 0) jg_out_number(in, "bore", part->bore);
    return;
  }
  jg_output outlines = jg_out_list(in, "outlines");
  for (int k = part->first; k < part->end;) {
    jg_output ring = jg_out_list(&outlines, NULL);
    for (int end = ring_end(shape, k); k < end; k++)
      OUT_ROW(&ring, NULL, shape->corners[k].place.x, shape->corners[k].place.y);
  }
}

static void put_solid(const jg_output *in, const jg_simulation *simulation, const jg_solid *solid) {
  const jg_solid_shape *shape = solid->shape;
  jg_out_fields(in, jg_kind_fields, &(jg_saved_body){JG_SOLID}, 0);
  jg_out_number(in, "index", link_to_solid(&simulation->solids, solid) - 1);
  jg_out_fields(in, jg_solid_fields, &solid->def, 0);
  jg_out_fields(in, jg_saved_solid_fields, solid, 0);
  OUT_ROW(in, "turn", solid->turn.x, solid->turn.y);
  OUT_ROW(in, "origin", shape->origin.x, shape->origin.y);
  jg_output list = jg_out_list(in, "parts");
  for (int k = 0; k < shape->part_count; k++) {
    jg_output part = jg_out_object(&list, NULL);
    put_part(&part, shape, &parts_of(shape)[k]);
  }
  list = jg_out_list(in, "anchors");
  EACH_ANCHOR (anchor, &simulation->solids, solid)
    OUT_ROW(&list, NULL, anchor->particle, anchor->place.x, anchor->place.y);

  // As particles are, it is written awake if the next tick might wake anything.
  jg_solid kept = *solid;
  if (jg_has_changes(simulation)) kept.still = 0;
  jg_output state = jg_out_object(in, "state");
  jg_out_fields(&state, jg_solid_state_fields, &kept, 0);
}

// ---- Joints ----

static void put_joints(const jg_output *in, const jg_simulation *simulation) {
  EACH_JOINT (joint, &simulation->joints) {
    jg_output saved = jg_out_object(in, NULL);
    jg_out_fields(&saved, jg_joint_kind_fields, joint, 0);
    for (int k = 0; k < 2; k++) {
      const jg_joint_end *end = &joint->ends[k];
      jg_output side = jg_out_object(&saved, k ? "b" : "a");
      if (!is_on_ground(end))
        jg_out_number(&side, is_on_jelly(end) ? "jelly" : "solid", end->body.first);
      jg_out_fields(&side, jg_joint_end_fields, end, 0);
    }
    jg_out_fields(&saved, jg_joint_fields, &joint->def, 0);
    jg_out_fields(&saved, jg_running_joint_fields, joint, 0);
  }
}

// ---- Patches ----

// Where the frame of one side of a patch is, between ticks.
static jg_bearing bearing_now(const jg_simulation *simulation, const jg_collider *it) {
  if (is_solid(it)) {
    const jg_solid *solid = solid_of_collider(simulation, it);
    return (jg_bearing){solid->centre, solid->turn};
  }
  if (it->loose) return (jg_bearing){position_of(&simulation->particles, it->first), {1, 0}};
  if (it->type == JG_WALLS) return (jg_bearing){.turn = {1, 0}};
  jg_transform by =
      jg_obstacle_transform(jg_find_obstacle(simulation, (jg_obstacle){it->generation}), 0);
  return (jg_bearing){vec_add(by.centre, by.offset), by.turn};
}

// A point that bears no force is written as zeros, and last.
static bool put_patches(const jg_output *in, const jg_simulation *simulation, int pair,
                        const double *names) {
  const jg_contacts *contacts = &simulation->contacts;
  const jg_patch *head = patch_at(&simulation->solid_contacts, contacts->pairs[pair].edges.first);
  const jg_bearing bearings[] = {bearing_now(simulation, collider_at(contacts, pair, 0)),
                                 bearing_now(simulation, collider_at(contacts, pair, 1))};
  bool flip = names[0] < names[1], any = false;
  EACH_PATCH (patch, &simulation->solid_contacts, contacts, pair) {
    jg_saved_row row = {
        .patch = {names[flip], names[!flip], .friction = jg_shortest(patch->forces[2])}};
    int count = 0;
    for (int k = 0; k < patch->count && !patch->exit; k++) {
      if (!(patch->forces[k] > 0 &&
            patch->forces[k] + fabsf(patch->forces[2]) < JG_LARGEST_SAVED / 2))
        continue;
      jg_spot at = jg_spot_of(patch, k, bearings, head->stillness);
      row.patch.nx = jg_shortest((float)(flip ? -at.normal.x : at.normal.x));
      row.patch.ny = jg_shortest((float)(flip ? -at.normal.y : at.normal.y));
      row.patch.points[count].x = at.place.x;
      row.patch.points[count].y = at.place.y;
      row.patch.points[count++].force = jg_shortest(patch->forces[k]);
    }
    if (count > 0) jg_out_row(in, NULL, row.numbers, JG_PATCH_WIDTH);
    any |= count > 0;
  }
  return any;
}

const jg_solid_saving jg_saving_for_solids = {put_solid, put_joints, put_patches};
