#include "world/query_pieces.h"

#include "bodies/threads.h"

enum { TILE = 32 }; // nodes of a rope, or of a row of cloth, that are passed over together

static double radius_of(const jg_mesh *mesh) {
  return mesh->kind == JG_ROPE ? mesh->rope.radius : 0;
}

static jg_box box_of_nodes(const jg_particles *particles, const jg_mesh *mesh, int first,
                           int count) {
  return box_widened(jg_field_bounds(particles->position, first, count), radius_of(mesh));
}

static void probe_polygon(jg_probe *probe, const jg_vec *corners, int count, int beyond) {
  for (int k = 0; k < count; k++) probe->edge(probe, corners[k], corners[(k + 1) % count]);
  probe->close(probe, beyond);
}

// ---- Bodies ----

static void probe_solid(jg_probe *probe, const jg_solid *solid) {
  const jg_solid_shape *shape = solid->shape;
  for (int n = 0; n < shape->part_count; n++) {
    const jg_shape_part *part = &parts_of(shape)[n];
    if (part->radius > 0) {
      probe->annulus(probe, place_on_solid(solid, part->centre), part->radius, part->bore);
      continue;
    }
    for (int k = part->first; k < part->end; k++) {
      probe->edge(probe, place_on_solid(solid, shape->corners[k].place),
                  place_on_solid(solid, shape->corners[shape->corners[k].after].place));
    }
    probe->close(probe, 0);
  }
}

static void probe_jelly(jg_probe *probe, const jg_particles *particles, const jg_mesh *mesh) {
  for (int first = 0, end; first < mesh->shape.point_count; first = end) {
    end = jg_ring_end(&mesh->shape, first);
    jg_vec from = jg_value_on_outline(mesh, particles->position, end - 1);
    for (int k = first; k < end; k++) {
      jg_vec to = jg_value_on_outline(mesh, particles->position, k);
      probe->edge(probe, from, to);
      from = to;
    }
  }
  probe->close(probe, 0);
}

static void probe_triangle(jg_probe *probe, const jg_simulation *simulation, const jg_mesh *cloth,
                           int index) {
  jg_triangle t = jg_mesh_triangle(cloth, index);
  if (!jg_is_triangle_whole(cloth, &simulation->springs, t)) return;
  const jg_particles *particles = &simulation->particles;
  jg_vec a = position_of(particles, t.a), b = position_of(particles, t.b),
         c = position_of(particles, t.c);
  bool turned_over = jg_signed_area(a, b, c) < 0;
  probe_polygon(probe, (jg_vec[]){a, turned_over ? c : b, turned_over ? b : c}, 3, 0);
}

// A node, with what is whole of the links and the cell to its right and below it.
static void probe_node(jg_probe *probe, const jg_simulation *simulation, const jg_mesh *mesh,
                       int column, int row) {
  const jg_springs *springs = &simulation->springs;
  int node = jg_node(mesh, column, row);
  const bool has[] = {column + 1 < mesh->columns, row + 1 < mesh->rows};
  for (int down = 0; down < 2; down++) {
    int next = node + (down ? mesh->columns : 1);
    bool goes_on =
        has[down] && is_whole(mesh->kind == JG_ROPE ? &springs->list[mesh->first_spring + column]
                                                    : jg_thread_between(mesh, springs, node, next));
    if (!goes_on && down) continue;
    probe->capsule(probe, position_of(&simulation->particles, node),
                   position_of(&simulation->particles, goes_on ? next : node), radius_of(mesh));
  }
  for (int half = 0; has[0] && has[1] && half < 2; half++)
    probe_triangle(probe, simulation, mesh, 2 * (row * (mesh->columns - 1) + column) + half);
}

static void probe_threads(jg_probe *probe, const jg_simulation *simulation, const jg_mesh *mesh) {
  const jg_particles *particles = &simulation->particles;
  for (int row = 0; row < mesh->rows; row++) {
    for (int first = 0; first < mesh->columns; first += TILE) {
      int count = (int)lesser(TILE + 1, mesh->columns - first), node = jg_node(mesh, first, row);
      jg_box box = box_of_nodes(particles, mesh, node, count);
      if (row + 1 < mesh->rows)
        box = box_union(box, box_of_nodes(particles, mesh, node + mesh->columns, count));
      if (!probe->reaches(probe, box)) continue;
      for (int k = 0; k < count && k < TILE; k++)
        probe_node(probe, simulation, mesh, first + k, row);
    }
  }
}

// ---- Any thing ----

static void probe_obstacle(jg_probe *probe, const jg_simulation *simulation, jg_obstacle handle) {
  jg_vec corners[JG_MAX_VERTICES];
  const jg_rigid_polygon *obstacle = jg_find_obstacle(simulation, handle);
  probe_polygon(probe, corners, jg_read_corners(simulation, obstacle, corners, JG_MAX_VERTICES), 0);
}

void jg_probe_thing(const jg_simulation *simulation, const jg_thing *thing, jg_probe *probe) {
  const jg_particles *particles = &simulation->particles;
  if (thing->kind == JG_THING_PARTICLE) {
    jg_vec at = position_of(particles, thing->index);
    probe->capsule(probe, at, at, particles->radius[thing->index]);
  } else if (thing->kind == JG_THING_OBSTACLE) {
    probe_obstacle(probe, simulation, thing->obstacle);
  } else if (thing->kind == JG_THING_WALL) {
    jg_box box = simulation->options.bounds;
    const jg_vec clockwise[] = {
        {box.xmin, box.ymin}, {box.xmin, box.ymax}, {box.xmax, box.ymax}, {box.xmax, box.ymin}};
    probe_polygon(probe, clockwise, 4, 1);
  } else if (thing->body.count == 0) {
    probe_solid(probe, &simulation->solids.list[thing->body.first]);
  } else {
    const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, particles, thing->body.first);
    if (is_jelly(mesh)) probe_jelly(probe, particles, mesh);
    if (!is_jelly(mesh)) probe_threads(probe, simulation, mesh);
  }
}

// ---- Boxes ----

typedef struct ruler {
  jg_probe probe;
  jg_box box;
} ruler;

static void include_circle(jg_probe *probe, jg_vec centre, double radius, double bore) {
  (void)bore;
  jg_box *box = &((ruler *)probe)->box;
  *box = (jg_box){lesser(box->xmin, centre.x - radius), lesser(box->ymin, centre.y - radius),
                  greater(box->xmax, centre.x + radius), greater(box->ymax, centre.y + radius)};
}

static void include_edge(jg_probe *probe, jg_vec from, jg_vec to) {
  (void)to;
  include_circle(probe, from, 0, 0);
}

static void include_nothing(jg_probe *probe, int beyond) {
  (void)probe;
  (void)beyond;
}

jg_box jg_box_of_thing(const jg_simulation *simulation, const jg_thing *thing) {
  const jg_particles *particles = &simulation->particles;
  if (thing->kind == JG_THING_PARTICLE)
    return box_widened(box_around(position_of(particles, thing->index)),
                       particles->radius[thing->index]);
  if (thing->kind == JG_THING_BODY && thing->body.count != 0)
    return box_of_nodes(particles, jg_mesh_of(&simulation->bodies, particles, thing->body.first),
                        thing->body.first, thing->body.count);
  ruler rigid = {{.annulus = include_circle, .edge = include_edge, .close = include_nothing},
                 {INFINITY, INFINITY, -INFINITY, -INFINITY}};
  if (thing->kind == JG_THING_OBSTACLE) probe_obstacle(&rigid.probe, simulation, thing->obstacle);
  if (thing->kind == JG_THING_BODY)
    probe_solid(&rigid.probe, &simulation->solids.list[thing->body.first]);
  return rigid.box;
}
