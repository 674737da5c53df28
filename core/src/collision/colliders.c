#include "collision/colliders.h"

#include "base/assertion.h"
#include "bodies/threads.h"

static const double SKIN = 0.005;           // of a cell or a link
static const double OBSTACLE_SKIN = 0.0005; // of its thickness
static const double CLOTH_RADIUS = 0.1;     // of its spacing

// ---- Vertices ----

// Joins the vertices from `first` up to `end`, whose lengths are set, into one curve.
static void join(jg_vertex *vertices, int first, int end, bool closed) {
  float arc = 0;
  for (int k = first; k < end; k++) {
    jg_vertex *vertex = &vertices[k];
    vertex->before = k > first ? k - 1 : closed ? end - 1 : JG_NONE;
    vertex->after = k + 1 < end ? k + 1 : closed ? first : JG_NONE;
    vertex->curve_first = first;
    vertex->curve_end = end;
    vertex->arc = arc;
    arc += vertex->length;
  }
}

static void close_ring(jg_vertex *vertices, int first, int end) {
  for (int k = first; k < end; k++) {
    jg_vec next = vertices[k + 1 < end ? k + 1 : first].place;
    vertices[k].length = (float)vec_length(vec_sub(next, vertices[k].place));
  }
  join(vertices, first, end, true);
}

static void shape_outline(jg_contacts *contacts, jg_vertex *vertices, const jg_mesh *mesh) {
  const jg_embedding *shape = &mesh->shape;
  for (int k = 0; k < shape->node_count; k++) contacts->on_outline[mesh->first + k] = false;
  for (int k = 0, first = 0; k < shape->point_count; k++) {
    jg_outline_point at = shape->points[k];
    jg_vec rest = jg_point_place(shape, k);
    jg_vertex *vertex = &vertices[k];
    *vertex = (jg_vertex){.place = {rest.x * shape->cell_size.x, rest.y * shape->cell_size.y}};
    for (int corner = 0; corner < 4; corner++) {
      float weight = (float)jg_corner_weight(at.u, at.v, corner);
      int node = mesh->first + shape->cells[at.cell].nodes[corner];
      contacts->on_outline[node] |= weight > 0.99F;
      if (weight == 0) continue;
      vertex->nodes[vertex->node_count] = node;
      vertex->weights[vertex->node_count++] = weight;
    }
    if (!at.ends_ring) continue;
    close_ring(vertices, first, k + 1);
    first = k + 1;
  }
}

// A rope is one thread, and a cloth is its rows and then its columns. A broken spring ends a curve.
static void shape_threads(jg_vertex *vertices, const jg_springs *springs, const jg_mesh *mesh) {
  int nodes = jg_node_count(mesh);
  for (int k = 0, first = 0; k < jg_count_vertices(mesh); k++) {
    bool down = k >= nodes;
    int along = down ? (k - nodes) % mesh->rows : k % mesh->columns;
    int node = down ? jg_node(mesh, (k - nodes) / mesh->rows, along) : mesh->first + k;
    const jg_spring *link = NULL;
    if (along + 1 < (down ? mesh->rows : mesh->columns)) {
      link = mesh->kind == JG_ROPE
                 ? &springs->list[mesh->first_spring + k]
                 : jg_thread_between(mesh, springs, node, node + (down ? mesh->columns : 1));
    }
    bool goes_on = link && is_whole(link);
    vertices[k] = (jg_vertex){{node}, 1, {1}, .length = goes_on ? link->rest : 0, .repeats = down};
    if (goes_on) continue;
    join(vertices, first, k + 1, false);
    first = k + 1;
  }
}

static void shape_solid(jg_vertex *vertices, const jg_solid_shape *shape) {
  for (int k = 0, first = 0; k < shape->corner_count; k++) {
    vertices[k] = (jg_vertex){.place = shape->corners[k].place};
    if (shape->corners[k].after > k) continue;
    close_ring(vertices, first, k + 1);
    first = k + 1;
  }
}

void jg_shape_collider(jg_contacts *contacts, const jg_things *things, int collider) {
  jg_collider *it = &contacts->colliders[collider];
  jg_vertex *vertices = vertices_of(contacts, it);
  it->located = 0;
  if (it->vertex_count == 0) return;
  if (is_solid(it)) {
    shape_solid(vertices, things->solids->list[it->first].shape);
    return;
  }
  if (!is_scenery(it)) {
    const jg_mesh *mesh = jg_mesh_of(things->bodies, things->particles, it->first);
    if (is_jelly(mesh)) shape_outline(contacts, vertices, mesh);
    if (!is_jelly(mesh)) shape_threads(vertices, things->springs, mesh);
    return;
  }
  // The walls are a ring that runs clockwise, so that its inside is all that lies beyond them.
  jg_box box = things->options->bounds;
  const jg_vec walls[] = {
      {box.xmin, box.ymin}, {box.xmin, box.ymax}, {box.xmax, box.ymax}, {box.xmax, box.ymin}};
  const jg_obstacles *obstacles = things->obstacles;
  const jg_vec *corners =
      it->type == JG_WALLS ? walls : obstacles->corners + obstacles->list[it->first].first;
  for (int k = 0; k < it->vertex_count; k++) vertices[k] = (jg_vertex){.place = corners[k]};
  close_ring(vertices, 0, it->vertex_count);
}

// ---- Coming and going ----

// Closes the gaps that removed colliders have left among the vertices.
static void pack_vertices(jg_contacts *contacts, const jg_things *things) {
  contacts->vertex_count = 0;
  for (int c = 0; c < contacts->collider_count; c++) {
    contacts->colliders[c].first_vertex = contacts->vertex_count;
    contacts->vertex_count += contacts->colliders[c].vertex_count;
    jg_shape_collider(contacts, things, c);
  }
  JG_ASSERT(contacts->vertex_count <= contacts->vertex_room);
}

static int append(jg_contacts *contacts, const jg_things *things, jg_collider it) {
  int collider = contacts->first_vacant_collider;
  if (collider) contacts->first_vacant_collider = contacts->colliders[collider].first_link;
  if (!collider) collider = contacts->collider_count++;
  it.first_vertex = contacts->vertex_count;
  it.watched = contacts->colliders[collider].watched; // its slot may still be listed
  contacts->colliders[collider] = it;
  contacts->vertex_count += it.vertex_count;
  if (it.vertex_count > 0 && contacts->vertex_count > contacts->vertex_room)
    pack_vertices(contacts, things);
  jg_shape_collider(contacts, things, collider);
  return collider;
}

int jg_add_collider(jg_contacts *contacts, const jg_things *things, jg_collider it) {
  if (contacts->collider_count == 0) {
    append(contacts, things, (jg_collider){JG_WALLS, .fixed = true, .vertex_count = 4});
  }
  return append(contacts, things, it);
}

bool jg_size_collider(jg_collider *it, const jg_mesh *mesh) {
  double cell = jg_shortest_side(mesh);
  bool is_new = it->size != (float)cell;
  it->size = (float)cell;
  it->skin = (float)(SKIN * cell);
  if (it->type == JG_THREADS)
    it->radius = (float)(mesh->kind == JG_ROPE ? mesh->rope.radius : CLOTH_RADIUS * cell);
  return is_new;
}

static jg_collider collider_of_body(const jg_mesh *mesh) {
  jg_collider it = {is_jelly(mesh)            ? JG_SOFT_RING
                    : jg_count_vertices(mesh) ? JG_THREADS
                                              : JG_MERE_POINTS,
                    .first = mesh->first,
                    .count = jg_node_count(mesh),
                    .vertex_count = jg_count_vertices(mesh),
                    .group = group_of(mesh),
                    .generation = mesh->generation};
  jg_size_collider(&it, mesh);
  return it;
}

int jg_add_particle_collider(jg_contacts *contacts, const jg_things *things, int particle) {
  const jg_mesh *mesh = jg_mesh_of(things->bodies, things->particles, particle);
  float radius = things->particles->radius[particle];
  jg_collider it = {
      radius > 0 ? JG_DISC : JG_MERE_POINTS,       .loose = true,    .first = particle, .count = 1,
      .group = things->particles->group[particle], .radius = radius, .size = 2 * radius};
  it.anchored = is_anchor(things->particles, particle);
  if (mesh) it = collider_of_body(mesh);
  int collider = jg_add_collider(contacts, things, it);
  for (int i = it.first; i < it.first + it.count; i++) {
    contacts->collider_of[i] = collider;
    contacts->margin[i] = INFINITY;
    if (it.type != JG_SOFT_RING) contacts->on_outline[i] = it.vertex_count > 0;
  }
  return collider;
}

int jg_add_obstacle_collider(jg_contacts *contacts, const jg_things *things, int obstacle) {
  const jg_rigid_polygon *polygon = &things->obstacles->list[obstacle];
  return jg_add_collider(contacts, things,
                         (jg_collider){JG_RIGID_RING, .fixed = true, .first = obstacle,
                                       .one_way = vec_length(polygon->def.one_way) > 0,
                                       .vertex_count = polygon->count, .group = polygon->def.group,
                                       .generation = polygon->generation,
                                       .skin = (float)(OBSTACLE_SKIN * polygon->thickness)});
}

void jg_remove_collider(jg_contacts *contacts, int collider) {
  jg_collider *it = &contacts->colliders[collider];
  JG_ASSERT(it->first_link == 0);
  for (int i = it->first; i < it->first + it->count; i++) {
    contacts->collider_of[i] = 0;
    contacts->margin[i] = INFINITY;
  }
  *it = (jg_collider){.watched = it->watched, .first_link = contacts->first_vacant_collider};
  contacts->first_vacant_collider = collider;
}
