// The part of insides.h that built-in figures do not download.
#include "world/insides.h"

#include "base/elementary.h"
#include "world/world.h"

// ---- Solids ----

static jg_solid_view view_solid(const jg_world *world, const jg_solid *solid, double blend) {
  const jg_solids *solids = &world->simulation.solids;
  double back = jg_way_back(world, blend);
  jg_pose travel = solid->travel;
  return (jg_solid_view){solid->later,
                         solid->generation,
                         solid->parent,
                         solid->shape,
                         vec_move(solid->centre, vec(travel.x, travel.y), back),
                         vec_rotate(solid->turn, jg_direction(back * travel.angle)),
                         solid->def.pinned,
                         solid->joint_count > 0,
                         solid == solid_at(solids, solids->held),
                         solids->grip};
}

bool jg_next_solid(const jg_world *world, jg_solid_view *view, double blend) {
  const jg_solids *solids = &world->simulation.solids;
  const jg_solid *solid = solid_at(solids, view->generation ? view->later : solids->oldest);
  if (solid) *view = view_solid(world, solid, blend);
  return solid;
}

bool jg_next_anchor(const jg_world *world, int *later, int *particle) {
  const jg_solids *solids = &world->simulation.solids;
  while (*later < solids->anchor_slot_count) {
    const jg_anchor *anchor = &solids->anchors[(*later)++];
    *particle = anchor->particle;
    if (anchor->solid) return true;
  }
  return false;
}

// ---- Joints ----

typedef struct end_view {
  jg_vec point, facing;
  jg_vec middle;
  double thickness, reach;
} end_view;

// (u, v) is from the corner of the cell, in cells.
static jg_vec place_in_flesh(const jg_world *world, const jg_mesh *mesh, int cell, double u,
                             double v, double blend) {
  const jg_particles *particles = &world->simulation.particles;
  return vec_move(jg_value_in_cell(mesh, particles->position, cell, u, v),
                  jg_value_in_cell(mesh, particles->travel, cell, u, v), jg_way_back(world, blend));
}

static end_view view_end_on_jelly(const jg_world *world, const jg_joint_end *end, double blend) {
  const jg_simulation *simulation = &world->simulation;
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, &simulation->particles, end->body.first);
  const jg_cell *cell = &mesh->shape.cells[end->cell];
  double u = end->place.x - cell->column, v = end->place.y - cell->row;
  jg_vec point = place_in_flesh(world, mesh, end->cell, u, v, blend),
         along = vec_sub(place_in_flesh(world, mesh, end->cell, u + 1, v, blend), point);
  double size = 2 * vec_length(along);
  return (end_view){point, vec_rotate(end->facing, vec_unit(along)),
                    jg_measure_motion(&simulation->particles, mesh).centre, size, size};
}

static end_view view_end(const jg_world *world, const jg_joint_end *end, double blend) {
  if (is_on_ground(end)) return (end_view){end->place, end->facing, end->place, INFINITY};
  if (is_on_jelly(end)) return view_end_on_jelly(world, end, blend);
  jg_solid_view solid = view_solid(world, &world->simulation.solids.list[end->body.first], blend);
  return (end_view){shown_place(&solid, end->place), vec_rotate(end->facing, solid.turn),
                    solid.centre, solid.shape->thickness, solid.shape->reach};
}

bool jg_next_joint(const jg_world *world, jg_joint_view *view, double blend) {
  const jg_joints *joints = &world->simulation.joints;
  while (view->later < joints->count && joints->list[view->later].broken) view->later++;
  if (view->later == joints->count) return false;
  const jg_held_joint *joint = &joints->list[view->later];
  end_view a = view_end(world, &joint->ends[0], blend), b = view_end(world, &joint->ends[1], blend);
  // A bolt stays in what is hard, while a jelly gives round it.
  bool is_in_b = joint->kind == JG_HINGE && is_on_jelly(&joint->ends[0]);
  *view = (jg_joint_view){view->later + 1,
                          joint->generation,
                          joint->kind,
                          &joint->def,
                          is_in_b ? b.point : a.point,
                          b.point,
                          vec_rotate(joint->def.axis, b.facing),
                          b.middle,
                          lesser(a.thickness, b.thickness),
                          a.reach};
  return true;
}

// ---- Liquids ----

const jg_liquids *jg_liquids_of(const jg_world *world) { return &world->simulation.liquids; }

// ---- Obstacles ----

jg_vec jg_made_one_way(const jg_world *world, int obstacle) {
  return world->simulation.obstacles.list[obstacle].def.one_way;
}
