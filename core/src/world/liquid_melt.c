// Turns a jelly into drops. They are spread evenly over the place where it was, and if they need
// more room than that, the rest go as near to it as they can.
#include "base/memory.h"
#include "geometry/sort.h"
#include "world/liquid_fill.h"
#include "world/liquids.h"
#include "world/panels.h"

// In spacings: how close drops start, and how close if they are shut in.
static const double SNUG = 0.99, CRAMMED = 0.8;

typedef struct melting {
  const jg_world *world;
  const jg_simulation *simulation;
  jg_body jelly;
  jg_basin basin; // its outlines now
  double spacing;
  jg_vec *places;
  int wanted;
  jg_error *error;
} melting;

static bool trace_jelly(jg_region *region, const jg_particles *particles, const jg_mesh *mesh,
                        jg_error *error) {
  if (!jg_allocate_region(region, mesh->shape.point_count, error)) return false;
  for (int k = 0; k < mesh->shape.point_count; k++) {
    jg_add_point(region, jg_value_on_outline(mesh, particles->position, k));
    if (mesh->shape.points[k].ends_ring) jg_close_ring(region);
  }
  return true;
}

// ---- Places ----

// Puts places inside it, from `first` on, and returns how many are still wanted. The lattice is
// narrowed until it has enough, and the few to spare are left out at even intervals.
static int pack(const melting *m, int first, double closest) {
  int wanted = m->wanted - first;
  double least = closest * m->spacing;
  double pitch = greater(least, sqrt(fabs(jg_region_area(&m->basin.region)) / wanted));
  jg_places sites = jg_lay_out_drops(m->simulation, &m->basin, pitch, m->error);
  while (sites.count < wanted && pitch > least && !jg_failed(m->error)) {
    jg_release(sites.list);
    pitch = greater(least, pitch * clamp(sqrt((double)sites.count / wanted), 0.9, 0.998));
    sites = jg_lay_out_drops(m->simulation, &m->basin, pitch, m->error);
  }
  int taken = (int)lesser(wanted, sites.count);
  for (int k = 0; k < taken; k++)
    m->places[first + k] = sites.list[(int)((k + 0.5) * sites.count / taken)];
  jg_release(sites.list);
  return wanted - taken;
}

// To the nearest point of its outlines.
static jg_vec way_to(const jg_region *region, jg_vec point) {
  jg_vec nearest = vec(INFINITY, 0);
  for (int r = 0; r < region->ring_count; r++) {
    jg_polygon ring = jg_ring(region, r);
    for (int k = 0; k < ring.count; k++) {
      jg_vec from = ring.vertices[k], to = ring.vertices[jg_next_in_ring(k, ring.count)];
      jg_vec way =
          vec_move(vec_sub(from, point), vec_sub(to, from), segment_fraction(from, to, point));
      if (vec_dot(way, way) < vec_dot(nearest, nearest)) nearest = way;
    }
  }
  return nearest;
}

static bool sees_jelly(const melting *m, jg_vec site) {
  jg_vec way = way_to(&m->basin.region, site);
  jg_thing jelly = {JG_THING_BODY, .body = m->jelly};
  jg_cast_def ray = {site, vec_add(site, way), .ignore = &jelly, .ignore_count = 1};
  jg_cast cast;
  return !jg_failed(m->error) && jg_world_cast(m->world, &ray, &cast, m->error) == JG_OK &&
         !cast.thing.kind;
}

// Starts the places with up to `wanted` free sites of a box that are outside it, the nearest first,
// and returns how many. None lies behind anything, so what melts in a cup stays in the cup.
static int spill_into(const melting *m, jg_box box, int wanted) {
  const jg_region *region = &m->basin.region;
  jg_vec corners[] = {
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  jg_places sites = jg_lay_out_drops(m->simulation, &(jg_basin){{corners, (int[]){0, 4}, 1}},
                                     m->spacing, m->error);
  jg_keyed *order = jg_allocate((size_t)sites.count, sizeof *order, m->error);
  int count = 0;
  if (order) {
    for (int k = 0; k < sites.count; k++)
      order[k] = (jg_keyed){vec_length(way_to(region, sites.list[k])), k};
    jg_sort_keyed(order, sites.count);
    for (int k = 0; k < sites.count && count < wanted; k++) {
      jg_vec site = sites.list[order[k].index];
      if (order[k].key >= CRAMMED * m->spacing && sees_jelly(m, site)) m->places[count++] = site;
    }
  }
  jg_release(order);
  jg_release(sites.list);
  return count;
}

// The box grows until it has enough, or could have had them all on one side.
static int spill(const melting *m, int wanted) {
  const jg_region *region = &m->basin.region;
  jg_box box = jg_box_of(region->points, jg_point_count(region));
  jg_vec size = vec((box.xmax - box.xmin) / m->spacing, (box.ymax - box.ymin) / m->spacing);
  int count = 0, most = (int)(4 + 2 * sqrt(wanted));
  int margin = (int)(2 + lesser(sqrt(wanted), wanted / (size.x + size.y)) / 2);
  for (; count < wanted && margin < 2 * most; margin *= 2) {
    if ((size.x + 2 * margin) * (size.y + 2 * margin) >= JG_MAX_DROPS) break;
    count = spill_into(m, box_widened(box, margin * m->spacing), wanted);
  }
  return count;
}

static void find_places(const melting *m, jg_vec centre) {
  m->places[0] = centre;
  int missing = m->wanted > 1 ? pack(m, 0, SNUG) : 0;
  if (!missing) return;
  int outside = m->basin.region.ring_count ? spill(m, missing) : 0;
  if (outside < m->wanted && pack(m, outside, outside < missing ? CRAMMED : SNUG)) {
    jg_fail(m->error, JG_BAD_VALUE,
            "there is no room round the jelly for its %d drops; melt it into a denser liquid",
            m->wanted);
  }
}

// ---- Drops ----

// They move as one rigid body, with the jelly's momentum and its angular momentum about its centre.
static void pour(const melting *m, jg_liquids *liquids, jg_held_liquid *liquid,
                 const jg_mesh_measures *jelly) {
  double mass = mass_of_drop(&liquid->def), inertia = 0;
  jg_vec centre = vec(0, 0);
  for (int k = 0; k < m->wanted; k++) centre = vec_move(centre, m->places[k], 1.0 / m->wanted);
  for (int k = 0; k < m->wanted; k++) {
    jg_vec arm = vec_sub(m->places[k], centre);
    inertia += mass * vec_dot(arm, arm);
  }
  jg_vec velocity = vec_scale(jelly->velocity, jelly->mass / (m->wanted * mass));
  double spin = inertia > 0 ? jelly->angular_momentum / inertia : 0;
  for (int k = 0; k < m->wanted; k++) {
    jg_vec arm = vec_sub(m->places[k], centre);
    jg_insert_drop(liquids, liquid, m->places[k], vec_move(velocity, vec_right(arm), -spin));
  }
}

static double drops_for(double mass, const jg_liquid_def *def) {
  return greater(1, floor(mass / mass_of_drop(def) + 0.5));
}

// Its spacing is the nearest to the default at which whole drops have the jelly's mass.
static jg_liquid_def liquid_of(const jg_mesh *jelly, double mass) {
  jg_liquid_def def = jg_default_liquid();
  def.density = jelly->jelly.density;
  def.label = jelly->jelly.label;
  def.spacing = sqrt(mass / def.density / drops_for(mass, &def));
  return def;
}

static void melt(jg_world *world, jg_simulation *simulation, jg_body jelly, const jg_mesh *mesh,
                 jg_liquid *into, jg_error *error) {
  jg_liquids *liquids = &simulation->liquids;
  jg_mesh_measures motion = jg_measure_motion(&simulation->particles, mesh);
  jg_held_liquid *liquid = into->generation ? jg_find_liquid(liquids, *into, error) : NULL;
  jg_liquid_def def = liquid ? liquid->def : liquid_of(mesh, motion.mass);
  if (!liquid) jg_check_new_liquid(error, simulation, &def);
  double count = drops_for(motion.mass, &def);
  if (!jg_check_drops(error, liquids->drop_count + count, def.spacing)) return;

  int index = (int)(mesh - simulation->bodies.meshes);
  melting m = {world, simulation, jelly, .spacing = def.spacing, .wanted = (int)count, error};
  m.places = jg_allocate((size_t)m.wanted, sizeof *m.places, error);
  m.basin.melting = mesh;
  if (m.places && trace_jelly(&m.basin.region, &simulation->particles, mesh, error))
    find_places(&m, motion.centre);
  if (m.places && jg_reserve_drops(simulation, !liquid, count, def.spacing, error)) {
    jg_remove_body(simulation, index);
    liquid = liquid ? jg_find_liquid(liquids, *into, error) : jg_insert_liquid(simulation, &def);
    into->generation = liquid->generation;
    pour(&m, liquids, liquid, &motion);
  }
  jg_free_region(&m.basin.region);
  jg_release(m.places);
}

jg_status jg_world_melt(jg_world *world, jg_body jelly, jg_liquid *liquid, jg_error *error) {
  JG_BEGIN(error);
  located_body it = jg_locate_body(world, jelly, error);
  if (!jg_check_given(error, "liquid", liquid)) return error->status;
  if (!it.mesh || !is_jelly(it.mesh)) return jg_fail(error, JG_BAD_VALUE, "only a jelly can melt");
  show_body(&it.panel, it.mesh, &jelly);
  if (jg_check_not_kept(error, jelly.generation <= it.panel.simulation->kept.generation))
    melt(world, it.panel.simulation, jelly, it.mesh, liquid, error);
  return error->status;
}
