// jg_world_save and jg_world_restore, through a tree of values that the test can damage.
#include "support.h"

#include "allocator.h"
#include "worlds.h"

enum { MOST_VALUES = 4000 };

typedef struct node {
  jg_value value;
  struct node *first, *last, *next;
} node;

// Its first node is the root.
typedef struct tree {
  node nodes[MOST_VALUES];
  int count, room;
} tree;

static bool write_node(void *parent, jg_value *value, void *context) {
  tree *t = context;
  if (t->count == t->room) return false;
  node *added = &t->nodes[t->count++], *in = parent;
  value->node = added;
  *added = (node){*value};
  if (!in) return true;
  *(in->last ? &in->last->next : &in->first) = added;
  in->last = added;
  in->value.count++;
  return true;
}

static void read_node(void *parent, int index, jg_value *value, void *context) {
  const node *in = parent, *at = in ? in->first : ((tree *)context)->nodes;
  assert_in_range(index, 0, in ? in->value.count - 1 : 0);
  while (index-- > 0) at = at->next;
  *value = at->value;
}

static void save(const jg_world *world, tree *t) {
  t->count = 0;
  t->room = MOST_VALUES;
  assert_int_equal(jg_world_save(world, write_node, t, NULL), JG_OK);
}

static tree saved, again;

// Solids on the floor, on an obstacle and on each other, with a gap where one was.
static void add_solids(jg_world *world, jg_body jelly, int hook) {
  const jg_vec outline[] = {{6, 1}, {7, 1}, {6.5, 2}},
               hole[] = {{6.4, 1.2}, {6.6, 1.2}, {6.5, 1.5}};
  const jg_solid_part parts[] = {
      {{JG_BOX, .box = {2, 0, 3, 0.5}}},
      {{JG_CIRCLE, {2.5, 0.75, 0.25}}, .bore = 0.1, .density = 3},
      {{JG_POLYGON, .polygon = {outline, 3}}, .holes = &(jg_polygon){hole, 3}, .hole_count = 1}};
  jg_body solids[4];
  for (int k = 0; k < 4; k++) {
    jg_solid_def def = {&parts[k ? k - 1 : 0], 1, 10, .label = k, .surface = {true, .friction = 1}};
    assert_int_equal(jg_world_add_solid(world, &def, &solids[k], NULL), JG_OK);
  }
  jg_world_remove(world, &(jg_thing){JG_THING_BODY, .body = solids[0]}, NULL);
  int anchor = 0;
  assert_int_equal(jg_world_anchor(world, solids[3], 6.5, 2, &anchor, NULL), JG_OK);
  add_spring(world, (jg_spring_def){hook, anchor, 5, .rest = JG_AUTO});
  jg_joint_def joint = {solids[2], .at = {2.5, 0.75}, .axis = {0, 1}, .min = -1, .max = 1};
  assert_int_equal(jg_world_add_slider(world, &joint, NULL, NULL), JG_OK);
  joint = (jg_joint_def){jelly, solids[1], {-5, 0.5}, .min = -1, .max = INFINITY, .effort = 1};
  assert_int_equal(jg_world_add_hinge(world, &joint, NULL, NULL), JG_OK);
}

// One of everything, with a gap where a jelly was.
static jg_world *furnished(void) {
  jg_world_def def = walled(jg_default_world(), (jg_box){-9, 0, 9, 9});
  def.never_sleeps = true;
  jg_world *world = make_world(def);
  jg_body gone = add_jelly(world, square_jelly(-8, 0, 1, 2));
  jg_body square = add_jelly(world, square_jelly(-6, 0, 1, 2));
  jg_jelly_def wedge = jg_default_jelly();
  wedge.outline = (jg_polygon){(jg_vec[]){{-4, 0}, {-3, 0}, {-4, 1}}, 3};
  wedge.cell = 0.5;
  wedge.label = -7;
  add_jelly(world, wedge);
  add_cloth(world,
            (jg_cloth_def){0, 3, 2, 2, 0.1, 1, 1e4, 100, .has_viscosity = true, .viscosity = 2});
  jg_rope_def rope = jg_default_rope();
  rope.path = (jg_polyline){(jg_vec[]){{2, 3}, {2.25, 3}}, 2};
  assert_int_equal(jg_world_add_rope(world, &rope, NULL, NULL), JG_OK);
  int hook = add_particle(world, (jg_particle_def){4, 3, .pinned = true});
  for (int k = 0; k < 2; k++) {
    int disc = add_particle(world, (jg_particle_def){4 + k, 2, .radius = 0.1, .rolls = true,
                                                     .spin = 1, .surface = {k}});
    add_spring(world,
               (jg_spring_def){hook, disc, k ? INFINITY : 50, .rest = JG_AUTO, .strength = k});
  }
  add_block(world, (jg_box){6, 0, 7, 1});
  add_solids(world, square, hook);
  jg_liquid_def puddle = jg_default_liquid();
  puddle.has_shape = true;
  puddle.shape = (jg_shape){JG_BOX, .box = {6.4, 1, 6.55, 1.05}};
  assert_int_equal(jg_world_add_liquid(world, &puddle, NULL, NULL), JG_OK);
  assert_int_equal(jg_world_remove(world, &(jg_thing){JG_THING_BODY, .body = gone}, NULL), JG_OK);
  run_ticks(world, 5);
  return world;
}

static void save_furnished(void) {
  jg_world *world = furnished();
  save(world, &saved);
  jg_world_free(world);
}

static void a_restored_world_saves_the_same_values(void **state) {
  (void)state;
  jg_world *world = furnished(), *copy = NULL;
  long requests = allocator.requests;
  save(world, &saved);
  assert_int_equal(allocator.requests, requests);
  jg_error error;
  if (jg_world_restore(read_node, &saved, &copy, &error)) fail_msg("%s", error.message);
  assert_int_equal(jg_world_hash(copy), jg_world_hash(world));
  save(copy, &again);
  assert_int_equal(again.count, saved.count);
  for (int k = 0; k < saved.count; k++) {
    jg_value was = saved.nodes[k].value, is = again.nodes[k].value;
    assert_true(is.kind == was.kind && is.name == was.name && is.text == was.text);
    assert_near(is.number, was.number, 0);
  }
  jg_body bodies[7];
  jg_body_state wedge;
  double sleep = 1;
  assert_int_equal(jg_world_bodies(copy, bodies, 7), 7);
  assert_int_equal(jg_world_get_body(copy, bodies[1], &wedge, NULL), JG_OK);
  assert_int_equal(wedge.label, -7);
  assert_int_equal(jg_world_get(copy, "sleep", &sleep, NULL), JG_OK);
  assert_near(sleep, 0, 0);
  jg_world_free(world);
  jg_world_free(copy);
}

static void what_cannot_be_saved_is_refused(void **state) {
  (void)state;
  jg_world *world = furnished(), *scene = NULL, *copy = world;
  jg_error error;
  assert_int_equal(jg_scene_create("spring", NULL, 0, &scene, NULL), JG_OK);
  assert_refused(jg_world_save(scene, write_node, &saved, &error), &error, JG_BAD_VALUE, "scene");
  assert_refused(jg_world_save(NULL, write_node, &saved, &error), &error, JG_BAD_VALUE, "world");
  assert_refused(jg_world_save(world, NULL, NULL, &error), &error, JG_BAD_VALUE, "write");
  assert_refused(jg_world_restore(NULL, NULL, &copy, &error), &error, JG_BAD_VALUE, "read");
  assert_null(copy);
  assert_refused(jg_world_restore(read_node, &saved, NULL, &error), &error, JG_BAD_VALUE, "world");
  for (int room = 0; room < 300; room += 7) {
    saved.count = 0;
    saved.room = room;
    assert_refused(jg_world_save(world, write_node, &saved, &error), &error, JG_NO_MEMORY,
                   "writer");
  }
  jg_world_free(world);
  jg_world_free(scene);
}

// It is refused in words, or else opens as a world that runs. Nothing leaks.
static jg_status try_restoring(void) {
  long live = allocator.live;
  jg_world *copy = NULL;
  jg_error error;
  if (jg_world_restore(read_node, &saved, &copy, &error) == JG_OK) {
    allocator.refused = 0;
    assert_int_equal(jg_world_set(copy, "substeps", 2, NULL), JG_OK);
    run_ticks(copy, 1);
    float xy[MOST_VALUES];
    int count = jg_world_positions(copy, xy, MOST_VALUES);
    for (int k = 0; k < count; k++) assert_true(isfinite(xy[k]));
    jg_world_free(copy);
  } else {
    assert_null(copy);
    assert_non_null(strstr(error.message, "saved world: "));
  }
  assert_int_equal(allocator.live, live);
  return error.status;
}

static void restoring_survives_each_allocation_failing(void **state) {
  (void)state;
  save_furnished();
  jg_status status = JG_NO_MEMORY;
  for (int nth = 1; status == JG_NO_MEMORY; nth++) {
    allocator.refused = allocator.requests + nth;
    status = try_restoring();
  }
  assert_int_equal(status, JG_OK);
}

static void any_one_value_may_be_damaged(void **state) {
  (void)state;
  const double numbers[] = {-1, 0, 0.5, 3, 1e300, NAN};
  save_furnished();
  for (int k = 0; k < saved.count; k++) {
    jg_value *value = &saved.nodes[k].value, sound = *value;
    for (int n = 0; sound.kind == JG_VALUE_NUMBER && n < 6; n++) {
      value->number = numbers[n];
      jg_status status = try_restoring();
      if (n >= 4) assert_int_not_equal(status, JG_OK);
    }
    *value = (jg_value){JG_VALUE_NULL, sound.name};
    assert_int_equal(try_restoring(), JG_BAD_FORMAT);
    *value = sound;
    value->name = "nonesuch";
    if (sound.name) assert_int_not_equal(try_restoring(), JG_OK);
    *value = sound;
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_restored_world_saves_the_same_values),
      cmocka_unit_test(what_cannot_be_saved_is_refused),
      cmocka_unit_test(restoring_survives_each_allocation_failing),
      cmocka_unit_test(any_one_value_may_be_damaged),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
