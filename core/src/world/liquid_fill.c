// Drops are laid on a hexagonal lattice with level rows, fitted to the shape's box. To find the
// free sites, each outline is drawn on the lattice as a scan converter would draw it: where an edge
// crosses a row, the winding number changes. All that is outside the shape counts as one more
// thing, so a site is free where the sum is 0.
#include "world/liquid_fill.h"

#include "base/memory.h"
#include "world/liquids.h"
#include "world/query_pieces.h"

static const double ROW_HEIGHT = 0.9306048591; // √(√3 / 2) spacings, so a site has spacing² of area
static const double CLEARANCE = 0.2;           // spacings between a new drop and any surface
enum { MOST_SITES = 64 * JG_MAX_DROPS };

typedef struct lattice {
  jg_probe probe;
  jg_box box;
  int columns, rows;
  jg_vec step;
  double clearance;
  uint16_t *changes; // of the winding number, from the site to the left; they may wrap round
} lattice;

static jg_vec site_at(const lattice *l, int column, int row) {
  return vec(l->box.xmin + (column + (row % 2 ? 0.75 : 0.25)) * l->step.x,
             l->box.ymin + (row + 0.5) * l->step.y);
}

static double misfit(double sites, double lines) {
  return fabs(sites - lines * floor(sites / lines + 0.5));
}

// The shorter side is rounded first, and the longer then brings the count as near as it can. The
// shorter is rounded the other way if that brings it nearer, and stretches the lattice only a
// little.
static bool fit(lattice *l, double spacing, jg_error *error) {
  double width = (l->box.xmax - l->box.xmin) / spacing;
  double height = (l->box.ymax - l->box.ymin) / spacing, sites = width * height;
  if (width <= 0 || height <= 0 || sites < 0.5) return false;
  bool is_wide = width > height;
  double ideal = is_wide ? height / ROW_HEIGHT : width * ROW_HEIGHT;
  double few = greater(1, floor(ideal + 0.5)), other = few < ideal ? few + 1 : few - 1;
  if (fabs(other - ideal) < 0.04 * ideal && misfit(sites, other) < misfit(sites, few)) few = other;
  double many = floor(lesser(sites / few, 1.5 * greater(width, height)) + 0.5);
  if (!jg_check_limit(error, "places for drops in the box round a liquid", few * many, MOST_SITES))
    return false;
  l->columns = (int)(is_wide ? many : few);
  l->rows = (int)(is_wide ? few : many);
  l->step = vec(width * spacing / l->columns, height * spacing / l->rows);
  return true;
}

// ---- Drawing ----

static int first_row_from(const lattice *l, double y) {
  return (int)clamp(ceil((y - l->box.ymin) / l->step.y - 0.5), 0, l->rows);
}

static void cross_row(lattice *l, int row, double x, int change) {
  double column = greater(0, ceil((x - site_at(l, 0, row).x) / l->step.x));
  if (column < l->columns) l->changes[row * l->columns + (int)column] += (uint16_t)change;
}

static void draw_edge(lattice *l, jg_vec from, jg_vec to) {
  int end = first_row_from(l, greater(from.y, to.y));
  for (int row = first_row_from(l, lesser(from.y, to.y)); row < end; row++) {
    double along = clamp((site_at(l, 0, row).y - from.y) / (to.y - from.y), 0, 1);
    cross_row(l, row, from.x + along * (to.x - from.x), to.y < from.y ? 1 : -1);
  }
}

static void draw_disc(lattice *l, jg_vec centre, double radius, int winding) {
  int end = first_row_from(l, centre.y + radius);
  for (int row = first_row_from(l, centre.y - radius); row < end; row++) {
    double rise = site_at(l, 0, row).y - centre.y;
    double half = sqrt(greater(0, radius * radius - rise * rise));
    cross_row(l, row, centre.x - half, winding);
    cross_row(l, row, centre.x + half, -winding);
  }
}

static void draw_capsule(jg_probe *probe, jg_vec from, jg_vec to, double radius) {
  lattice *l = (lattice *)probe;
  radius += l->clearance;
  jg_vec side = vec_scale(vec_unit(vec_right(vec_sub(to, from))), radius);
  const jg_vec corners[] = {vec_add(from, side), vec_add(to, side), vec_sub(to, side),
                            vec_sub(from, side)};
  for (int k = 0; k < 4; k++) draw_edge(l, corners[k], corners[(k + 1) % 4]);
  draw_disc(l, from, radius, 1);
  draw_disc(l, to, radius, 1);
}

static void draw_annulus(jg_probe *probe, jg_vec centre, double radius, double bore) {
  lattice *l = (lattice *)probe;
  draw_disc(l, centre, radius + l->clearance, 1);
  draw_disc(l, centre, bore - l->clearance, -1);
}

static void draw_surface(jg_probe *probe, jg_vec from, jg_vec to) {
  draw_edge((lattice *)probe, from, to);
  draw_capsule(probe, from, to, 0);
}

static void close_region(jg_probe *probe, int beyond) {
  (void)probe;
  (void)beyond;
}

static bool reaches(const jg_probe *probe, jg_box box) {
  const lattice *l = (const lattice *)probe;
  return boxes_meet(box_widened(l->box, l->clearance), box);
}

static void draw_thing(lattice *l, const jg_simulation *simulation, jg_thing thing) {
  jg_probe_thing(simulation, &thing, &l->probe);
}

static void draw_things(lattice *l, const jg_simulation *simulation, const jg_mesh *melting,
                        double spacing) {
  const jg_particles *particles = &simulation->particles;
  for (int o = 0; o < simulation->obstacles.count; o++) {
    jg_obstacle obstacle = {simulation->obstacles.list[o].generation};
    draw_thing(l, simulation, (jg_thing){JG_THING_OBSTACLE, .obstacle = obstacle});
  }
  EACH_BODY (mesh, &simulation->bodies) {
    if (mesh != melting && (mesh->kind != JG_CLOTH || mesh->cloth.solid))
      draw_thing(l, simulation, (jg_thing){JG_THING_BODY, .body = jg_handle_of(mesh)});
  }
  EACH_SOLID (solid, &simulation->solids) {
    jg_body body = handle_of_solid(&simulation->solids, solid);
    draw_thing(l, simulation, (jg_thing){JG_THING_BODY, .body = body});
  }
  for (int i = 0; i < particles->count; i++) {
    if (particles->role[i] == JG_LOOSE && particles->radius[i] > 0)
      draw_thing(l, simulation, (jg_thing){JG_THING_PARTICLE, i});
  }
  EACH_DROP (drop, &simulation->liquids) {
    double other = material_of(&simulation->liquids, drop)->spacing;
    draw_disc(l, drop->position, greater(JG_WET * other, 0.4 * (other + spacing)), 1);
  }
}

static void draw_outside(lattice *l, const jg_basin *basin) {
  const jg_region *region = &basin->region;
  for (int row = 0; row < l->rows; row++) cross_row(l, row, l->box.xmin, 1);
  if (!region->ring_count)
    draw_disc(l, vec(basin->circle.x, basin->circle.y), basin->circle.radius, -1);
  for (int r = 0; r < region->ring_count; r++) {
    jg_polygon ring = jg_ring(region, r);
    for (int k = 0; k < ring.count; k++)
      draw_edge(l, ring.vertices[jg_next_in_ring(k, ring.count)], ring.vertices[k]);
  }
}

// ---- Filling ----

static int list_free_sites(const lattice *l, jg_vec *sites) {
  int count = 0;
  for (int row = 0; row < l->rows; row++) {
    uint16_t winding = 0;
    for (int column = 0; column < l->columns; column++) {
      winding += l->changes[row * l->columns + column];
      if (sites && !winding) sites[count] = site_at(l, column, row);
      count += !winding;
    }
  }
  return count;
}

static double area_of_box(jg_box box) {
  return greater(0, box.xmax - box.xmin) * greater(0, box.ymax - box.ymin);
}

jg_places jg_lay_out_drops(const jg_simulation *simulation, const jg_basin *basin, double spacing,
                           jg_error *error) {
  const jg_region *region = &basin->region;
  jg_circle circle = basin->circle;
  jg_box box = region->ring_count ? jg_box_of(region->points, jg_point_count(region))
                                  : box_widened(box_around(vec(circle.x, circle.y)), circle.radius);
  double area = region->ring_count ? jg_region_area(region) : JG_PI * circle.radius * circle.radius;
  if (simulation->options.has_bounds) {
    jg_box walls = simulation->options.bounds;
    box = (jg_box){greater(box.xmin, walls.xmin), greater(box.ymin, walls.ymin),
                   lesser(box.xmax, walls.xmax), lesser(box.ymax, walls.ymax)};
  }
  lattice l = {{reaches, draw_capsule, draw_annulus, draw_surface, close_region},
               box,
               .clearance = CLEARANCE * spacing};
  jg_places places = {0};
  double expected = floor(lesser(area, area_of_box(box)) / (spacing * spacing) + 0.5);
  if (!jg_check_drops(error, expected, spacing) || !fit(&l, spacing, error)) return places;
  l.changes = jg_allocate((size_t)l.columns * (size_t)l.rows, sizeof *l.changes, error);
  if (!l.changes) return places;
  draw_outside(&l, basin);
  draw_things(&l, simulation, basin->melting, spacing);
  places.list = jg_allocate((size_t)list_free_sites(&l, NULL), sizeof *places.list, error);
  if (places.list) places.count = list_free_sites(&l, places.list);
  jg_release(l.changes);
  return places;
}
