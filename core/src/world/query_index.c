// The broad phase has a box round most things, but a question must not touch it: the order of its
// boxes decides the order of contacts. So a world that is asked gets a second spatial hash, for
// whatever the first does not hold: what has been added or moved since the last tick, what was
// pushed out of its box as that ended, and mere points, whose boxes are too small to search by.
// Every thing is found in exactly one of the two.
#include "world/query_index.h"

#include "base/memory.h"
#include "collision/broad_phase.h"
#include "world/query_pieces.h"

static const double WIDEST_POINT_CELL = 0.25; // m
static const double TICKS_AHEAD = 8;          // that the box of a moving point should last

// The second hash has one layer, which a search takes in place of the first's layer of points.
enum { OWN_LAYER = JG_POINT_LAYER };

// A thing's key is its first particle, or its slot from `first_solid` on, or its place in the list
// from `first_obstacle` on.
typedef struct query_index {
  jg_listener listener; // first, since the simulation knows the index by it
  int first_solid, first_obstacle, end;
  bool outgrown; // something has come that has no key
  bool diverged; // as the simulation had when this was made

  jg_spatial_hash hash;
  jg_box extent; // round every box that has been measured
  double point_cell;

  int *stale; // keys that have changed since the last question
  bool *is_stale;
  int stale_count;
  int obstacles_seen;
  uint32_t last_obstacle; // the generation of the last of those
} query_index;

JG_INLINE query_index *index_of(const jg_simulation *simulation) {
  return (query_index *)simulation->particles.changes.listener;
}

// ---- Keys ----

// The key of a particle, or of -1 less a solid's slot; or JG_NONE if the index is to be made anew.
JG_INLINE int key_for(query_index *index, int which) {
  int key = which < 0 ? index->first_solid - 1 - which : which;
  index->outgrown |= key >= (which < 0 ? index->first_obstacle : index->first_solid);
  return index->outgrown ? JG_NONE : key;
}

// An anchor meets nothing, and only the first particle of a body stands for it.
static jg_thing thing_at(const jg_simulation *simulation, int key) {
  const query_index *index = index_of(simulation);
  const jg_particles *particles = &simulation->particles;
  const jg_thing nothing = {JG_THING_NONE};
  if (key >= index->first_obstacle) {
    const jg_rigid_polygon *it = &simulation->obstacles.list[key - index->first_obstacle];
    return (jg_thing){JG_THING_OBSTACLE, .obstacle = {it->generation}};
  }
  if (key >= index->first_solid) {
    const jg_solid *solid = &simulation->solids.list[key - index->first_solid];
    jg_body handle = handle_of_solid(&simulation->solids, solid);
    return solid->shape ? (jg_thing){JG_THING_BODY, .body = handle} : nothing;
  }
  if (is_removed(particles, key) || is_anchor(particles, key)) return nothing;
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, particles, key);
  if (!mesh) return (jg_thing){JG_THING_PARTICLE, key};
  return mesh->first == key ? (jg_thing){JG_THING_BODY, .body = jg_handle_of(mesh)} : nothing;
}

// ---- Keeping up ----

static jg_box measure(const jg_simulation *simulation, const jg_thing *thing) {
  jg_box box = jg_box_of_thing(simulation, thing), *extent = &index_of(simulation)->extent;
  if (!box_contains(*extent, box))
    *extent = extent->xmin == INFINITY ? box : box_union(*extent, box);
  return box;
}

static void file(query_index *index, int key, jg_box box, double least_cell) {
  double magnitude = magnitude_of(vec(box.xmin, box.ymin)) + magnitude_of(vec(box.xmax, box.ymax));
  box = box_widened(box, 10 * JG_ROUNDING * magnitude);
  jg_file_proxy(&index->hash, key, OWN_LAYER, box, least_cell);
}

// Whether the broad phase has a box round a thing that is not a mere point. The next tick may give
// it another box, but never one that leaves it outside, unless it is stepped.
static bool is_boxed(const jg_simulation *simulation, int key, jg_box box) {
  const jg_contacts *contacts = &simulation->contacts;
  int slot = key - index_of(simulation)->first_solid;
  int collider = slot < 0 ? contacts->collider_of[key] : simulation->solids.list[slot].collider;
  const jg_proxy *proxy = &contacts->hash.proxies[collider];
  return collider && contacts->colliders[collider].first == (slot < 0 ? key : slot) &&
         proxy->filed && proxy->layer != JG_POINT_LAYER && box_contains(proxy->box, box);
}

static bool is_mere_points(const jg_simulation *simulation, int key) {
  if (key >= index_of(simulation)->first_solid) return false;
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, &simulation->particles, key);
  return mesh ? jg_count_vertices(mesh) == 0 : simulation->particles.radius[key] == 0;
}

static void review(const jg_simulation *simulation, int key) {
  query_index *index = index_of(simulation);
  const jg_proxy *own = &index->hash.proxies[key];
  jg_thing thing = thing_at(simulation, key);
  if (thing.kind == JG_THING_NONE) {
    jg_unfile_proxy(&index->hash, key);
    return;
  }
  jg_box box = measure(simulation, &thing);
  if (!is_mere_points(simulation, key)) {
    if (!is_boxed(simulation, key, box)) {
      file(index, key, box, 0);
    } else if (own->filed) {
      jg_unfile_proxy(&index->hash, key);
    }
  } else if (!own->filed || !box_contains(own->box, box)) {
    jg_vec way = vec_scale(field_get(simulation->particles.travel, key), TICKS_AHEAD);
    jg_box ahead = {box.xmin + way.x, box.ymin + way.y, box.xmax + way.x, box.ymax + way.y};
    file(index, key, box_union(box, ahead), index->point_cell);
  }
}

static void hear_change(jg_listener *listener, int which) {
  query_index *index = (query_index *)listener;
  int key = key_for(index, which);
  if (key == JG_NONE || index->is_stale[key]) return;
  index->is_stale[key] = true;
  index->stale[index->stale_count++] = key;
}

// A quick way to tell that a review would change nothing, for the things that come in crowds.
JG_INLINE bool stays_boxed(const jg_simulation *simulation, int collider, int key) {
  const query_index *index = index_of(simulation);
  const jg_collider *it = &simulation->contacts.colliders[collider];
  const jg_proxy *own = &index->hash.proxies[key];
  if (!it->loose || own->filed != (it->radius == 0)) return false;
  const jg_box *box = own->filed ? &own->box : &simulation->contacts.hash.proxies[collider].box;
  const jg_box *all = &index->extent;
  double x = simulation->particles.position.x[key], y = simulation->particles.position.y[key];
  double left = x - it->radius, bottom = y - it->radius, right = x + it->radius,
         top = y + it->radius;
  return box->xmin <= left && box->ymin <= bottom && right <= box->xmax && top <= box->ymax &&
         all->xmin <= left && all->ymin <= bottom && right <= all->xmax && top <= all->ymax;
}

// The tick has spent more than this on each of them, and the next question need not look at any.
static void hear_step(const jg_simulation *simulation, const jg_cohort *cohort) {
  EACH_ISLAND (island, &simulation->schedule, cohort) {
    for (int k = island->first; k < island->end; k++) {
      int collider = simulation->schedule.order[k];
      const jg_collider *it = &simulation->contacts.colliders[collider];
      if (is_pool(it)) continue;
      int key =
          key_for(index_of(simulation), it->type == JG_SOLID_RING ? -1 - it->first : it->first);
      if (key != JG_NONE && !stays_boxed(simulation, collider, key)) review(simulation, key);
    }
  }
}

// A node stands for its body, which joins the end of the list, so that it is reviewed only once.
static void review_stale(const jg_simulation *simulation) {
  query_index *index = index_of(simulation);
  for (int k = 0; k < index->stale_count; k++) {
    int key = index->stale[k];
    jg_unfile_proxy(&index->hash, key);
    review(simulation, key);
    if (key >= index->first_solid) continue;
    const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, &simulation->particles, key);
    if (mesh) hear_change(&index->listener, mesh->first);
  }
  while (index->stale_count > 0) index->is_stale[index->stale[--index->stale_count]] = false;
}

// An obstacle moves only in a tick, which fits its box. Removing one moves the later ones down.
static void review_obstacles(const jg_simulation *simulation) {
  query_index *index = index_of(simulation);
  const jg_obstacles *obstacles = &simulation->obstacles;
  int seen = index->obstacles_seen;
  bool in_place = seen > 0 && seen <= obstacles->count &&
                  obstacles->list[seen - 1].generation == index->last_obstacle;
  for (int o = in_place ? seen : 0; o < seen || o < obstacles->count; o++) {
    int key = index->first_obstacle + o;
    jg_unfile_proxy(&index->hash, key);
    if (o >= obstacles->count) continue;
    index->last_obstacle = obstacles->list[o].generation;
    if (obstacles->list[o].fitted) continue;
    jg_thing thing = thing_at(simulation, key);
    file(index, key, measure(simulation, &thing), 0);
  }
  index->obstacles_seen = obstacles->count;
}

// ---- Making ----

static int with_spare(int count) { return count + count / 4 + 16; }

// About as wide as the gaps between the particles, if they are spread evenly.
static double point_cell_for(const jg_particles *particles) {
  if (particles->count == 0) return WIDEST_POINT_CELL;
  jg_box all = jg_field_bounds(particles->position, 0, particles->count);
  double gap = greater(all.xmax - all.xmin, all.ymax - all.ymin) / sqrt(particles->count);
  return gap > 0 ? lesser(gap, WIDEST_POINT_CELL) : WIDEST_POINT_CELL;
}

static bool make_index(jg_simulation *simulation, jg_error *error) {
  jg_release(index_of(simulation));
  int first_solid = with_spare(simulation->particles.count);
  int first_obstacle = first_solid + with_spare(simulation->solids.slot_count);
  int keys = first_obstacle + with_spare(simulation->obstacles.count);
  int buckets = jg_bucket_count(keys / 2);
  size_t each = sizeof(jg_proxy) + sizeof(int) + sizeof(bool);
  query_index *index =
      jg_allocate(1, sizeof *index + (size_t)keys * each + (size_t)buckets * sizeof(int), error);
  simulation->particles.changes.listener = simulation->solids.listener = (jg_listener *)index;
  if (!index) return false;
  index->listener = (jg_listener){hear_change, hear_step};
  index->first_solid = first_solid;
  index->first_obstacle = first_obstacle;
  index->end = keys;
  index->diverged = simulation->diverged;
  index->hash.proxies = (jg_proxy *)(index + 1);
  index->hash.buckets = (int *)(index->hash.proxies + keys);
  index->hash.bucket_count = buckets;
  index->stale = index->hash.buckets + buckets;
  index->is_stale = (bool *)(index->stale + keys);
  index->extent = (jg_box){INFINITY, INFINITY, -INFINITY, -INFINITY};
  index->point_cell = point_cell_for(&simulation->particles);
  for (int i = 0; i < simulation->particles.count; i++) review(simulation, i);
  for (int s = 0; s < simulation->solids.slot_count; s++) review(simulation, first_solid + s);
  return true;
}

// A tick that blows up may have moved things and told no one.
bool jg_update_index(jg_simulation *simulation, jg_error *error) {
  const query_index *index = index_of(simulation);
  bool serves = index && !index->outgrown && index->diverged == simulation->diverged &&
                index->first_obstacle + simulation->obstacles.count <= index->end;
  if (jg_failed(error) || (!serves && !make_index(simulation, error))) return false;
  review_stale(simulation);
  review_obstacles(simulation);
  return true;
}

// ---- Searching ----

typedef struct search {
  const jg_simulation *simulation;
  jg_thing_visitor *visit;
  void *context;
  jg_box box; // unless there is a way
  const jg_way *way;
  const double *horizon;

  const jg_spatial_hash *hash; // that is being searched
  double after, until;         // a box belongs to the stretch in which the way enters it
} search;

// What a box of either hash stands for, if that is where the thing is to be found.
static jg_thing thing_in(const search *s, int proxy) {
  const jg_simulation *simulation = s->simulation;
  const query_index *index = index_of(simulation);
  const jg_thing nothing = {JG_THING_NONE};
  if (s->hash == &index->hash) {
    int o = proxy - index->first_obstacle;
    return o >= 0 && simulation->obstacles.list[o].fitted ? nothing : thing_at(simulation, proxy);
  }
  const jg_collider *it = &simulation->contacts.colliders[proxy];
  if (is_scenery(it) || is_pool(it)) return jg_thing_of_collider(simulation, it);
  int key = it->first + (is_solid(it) ? index->first_solid : 0);
  return index->hash.proxies[key].filed ? nothing : thing_at(simulation, key);
}

static bool meet(void *context, int proxy) {
  const search *s = context;
  if (s->way) {
    double enters = jg_way_to_box(s->way, s->hash->proxies[proxy].box);
    if (enters <= s->after || enters > lesser(s->until, *s->horizon)) return true;
  }
  jg_thing thing = thing_in(s, proxy);
  if (thing.kind != JG_THING_NONE) s->visit(s->context, thing);
  return true;
}

static double reach_of(const jg_way *way) {
  return way->radius + 10 * JG_ROUNDING * (magnitude_of(way->from) + way->length + way->radius);
}

// The stretch of a way that is within `reach` of a box, in x and in y. It is empty if y is below x.
static jg_vec clip_way(const jg_way *way, jg_box box, double reach) {
  box = box_widened(box, reach);
  const double axes[2][3] = {{box.xmin - way->from.x, box.xmax - way->from.x, way->direction.x},
                             {box.ymin - way->from.y, box.ymax - way->from.y, way->direction.y}};
  double enters = 0, leaves = way->length;
  for (int k = 0; k < 2; k++) {
    double low = axes[k][0], high = axes[k][1], speed = axes[k][2];
    if (speed == 0 && (low > 0 || high < 0)) return vec(1, 0);
    if (speed == 0) continue;
    enters = greater(enters, (speed > 0 ? low : high) / speed);
    leaves = lesser(leaves, (speed > 0 ? high : low) / speed);
  }
  return vec(enters, leaves);
}

double jg_way_to_box(const jg_way *way, jg_box box) {
  jg_vec stretch = clip_way(way, box, reach_of(way));
  return stretch.x <= stretch.y ? stretch.x : INFINITY;
}

// Goes two cells at a time, until it would have been quicker to try all the grid's boxes. A way may
// start or end far from everything, so it keeps to the extent, except among obstacles that may
// move.
static void march(search *s, int layer, int level) {
  const jg_way *way = s->way;
  const query_index *index = index_of(s->simulation);
  double cell = (double)(UINT64_C(1) << level) / (1 << -JG_FINEST);
  double reach = 2 * reach_of(way) - way->radius, stride = 2 * greater(cell, reach);
  double across = (stride + 2 * reach) / cell + 1;
  double strides = s->hash->grids[layer][level].count / (across * across);
  jg_vec stretch =
      layer == JG_SCENERY_LAYER ? vec(0, way->length) : clip_way(way, index->extent, reach);
  if (stretch.x > stretch.y) return;
  for (s->after = -1; s->after < lesser(*s->horizon, stretch.y); s->after = s->until) {
    double from = greater(s->after, stretch.x);
    s->until = --strides < 0 ? stretch.y : lesser(from + stride, stretch.y);
    jg_box box = box_including(box_around(vec_move(way->from, way->direction, from)),
                               vec_move(way->from, way->direction, s->until));
    jg_query_grid(s->hash, layer, level, box_widened(box, reach), meet, s);
  }
}

// Large things go first: they are few, and may cut the way short.
static void search_grids(search *s) {
  for (int level = JG_LEVELS - 1; level >= 0; level--) {
    for (int layer = 0; layer < JG_LAYERS; layer++) {
      s->hash = layer == OWN_LAYER ? &index_of(s->simulation)->hash : &s->simulation->contacts.hash;
      if (!(s->hash->levels[layer] >> level & 1)) continue;
      if (s->way) march(s, layer, level);
      if (!s->way) jg_query_grid(s->hash, layer, level, s->box, meet, s);
    }
  }
}

void jg_search_box(const jg_simulation *simulation, jg_box box, jg_thing_visitor *visit,
                   void *context) {
  search_grids(&(search){simulation, visit, context, box});
}

void jg_search_way(const jg_simulation *simulation, const jg_way *way, const double *horizon,
                   jg_thing_visitor *visit, void *context) {
  search_grids(&(search){simulation, visit, context, .way = way, .horizon = horizon});
}
