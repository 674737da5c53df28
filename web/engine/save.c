// The wasm side of save.js: what a saved world holds and jiggle.h does not tell.
#include "world.h"

#include "world/things.h"

// Gives an array of whatever the statement after it gives.
#define LIST LIST_NUMBER(__LINE__)
#define LIST_NUMBER(line) LIST_WITH(line)
#define LIST_WITH(n)                                                                               \
  for (bool open##n = (jg_open_list(), true); open##n; open##n = false, jg_close_list())

#define GIVE(...)                                                                                  \
  give_numbers((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void give_numbers(const double *numbers, int count) {
  for (int k = 0; k < count; k++) jg_give(numbers[k]);
}

static void give_particles(const jg_particles *particles) {
  int n = particles->count;
  LIST for (int i = 0; i < n; i++)
      jg_give(particles->role[i] == JG_LOOSE ? particles->group[i] : 0);
  LIST for (int i = 0; i < n; i++) {
    if (is_pinned(particles, i) && !is_removed(particles, i)) jg_give(i);
  }
  LIST for (int i = 0; i < n; i++) {
    if (particles->rim_inverse_mass[i] > 0) jg_give(i);
  }
  LIST for (int i = 0; i < n; i++) {
    jg_vec back = field_get(particles->remainder, i);
    if (is_pinned(particles, i) && vec_length(back) > 0) LIST GIVE(i, back.x, back.y);
  }
}

static void give_springs(const jg_springs *springs) {
  for (int s = 0; s < springs->count; s++) {
    const jg_spring *it = &springs->list[s];
    if (it->owner != JG_OF_USER || it->state == JG_VACANT) continue;
    LIST GIVE(s, it->a, it->b, it->slack, !is_whole(it), it->stiffness, it->cubic, it->damping,
              it->rest, it->strength ? it->strength : INFINITY);
  }
}

static void give_embedding(const jg_embedding *shape) {
  jg_give_vec(shape->cell_size);
  LIST for (int c = 0; c < shape->cell_count; c++) {
    const jg_cell *cell = &shape->cells[c];
    const int *nodes = cell->nodes;
    LIST GIVE(cell->column, cell->row, nodes[0], nodes[1], nodes[2], nodes[3], cell->fill,
              cell->outside);
  }
  LIST for (int k = 0; k < shape->point_count;) {
    LIST for (int end = jg_ring_end(shape, k); k < end; k++) {
      LIST GIVE(shape->points[k].cell, shape->points[k].u, shape->points[k].v);
    }
  }
}

static void give_jelly(const jg_mesh *mesh) {
  const jg_jelly_def *def = &mesh->jelly;
  bool meets_itself =
      def->self_contact == JG_AUTO ? def->model != JG_MODEL_SPRINGS : def->self_contact;
  GIVE(def->group, meets_itself, def->model);
  if (jg_is_rectangle(mesh)) {
    GIVE(def->width, def->height, def->columns, def->rows);
  } else {
    give_embedding(&mesh->shape);
  }
}

static void give_threads(const jg_mesh *mesh, const jg_spring *springs) {
  bool is_rope = mesh->kind == JG_ROPE;
  jg_give(is_rope ? mesh->rope.group : mesh->cloth.group);
  jg_give(is_rope ? mesh->rope.self_contact : mesh->cloth.solid);
  jg_give(is_rope ? mesh->rope.spacing : mesh->cloth.spacing);
  LIST for (int k = 0; k < mesh->spring_count; k++) {
    if (!is_whole(&springs[k])) jg_give(k);
  }
  if (is_rope) {
    jg_give_vec(mesh->direction);
    LIST for (int k = 0; k < mesh->spring_count; k++) jg_give(springs[k].rest);
  } else {
    GIVE(mesh->columns, mesh->rows);
  }
}

static void give_body(const jg_mesh *mesh, const jg_springs *springs) {
  jg_give(mesh->first_spring);
  if (is_jelly(mesh)) {
    give_jelly(mesh);
  } else {
    give_threads(mesh, springs->list + mesh->first_spring);
  }
}

static void give_obstacle(const jg_rigid_polygon *obstacle, const jg_vec *corners) {
  LIST for (int k = 0; k < obstacle->count; k++) jg_give_vec(corners[obstacle->first + k]);
  jg_give_pose(obstacle->pose);
  jg_give_pose(obstacle->target);
}

EXPORT("save") void jg_js_save(const jg_world *world) {
  const jg_simulation *simulation = &world->simulation;
  LIST {
    jg_give(world->banked);
    if (simulation->options.substeps != JG_AUTO) jg_give(simulation->options.substeps);
  }
  give_particles(&simulation->particles);
  LIST give_springs(&simulation->springs);
  LIST for (int m = 0; m < simulation->bodies.count; m++) {
    LIST give_body(&simulation->bodies.meshes[m], &simulation->springs);
  }
  LIST for (int o = 0; o < simulation->obstacles.count; o++) {
    LIST give_obstacle(&simulation->obstacles.list[o], simulation->obstacles.corners);
  }
}
