// Plays a script from replay.js on a native build, and prints a hash wherever it says "hash".
#include "jiggle.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 8, MOST_THINGS = 256 };

static const char *next_word(void) { return strtok(NULL, " \n"); }

static int read_numbers(double *numbers) {
  int count = 0;
  for (const char *word = next_word(); word && count < MOST_NUMBERS; word = next_word()) {
    numbers[count++] = strtod(word, NULL);
  }
  return count;
}

// ---- Solids, joints and surfaces ----

// By its place among the world's bodies; -1 is the ground.
static jg_body nth_body(const jg_world *world, double place) {
  jg_body bodies[MOST_THINGS];
  jg_world_bodies(world, bodies, MOST_THINGS);
  return place < 0 ? (jg_body){0} : bodies[(int)place];
}

static jg_status add_solid(jg_world *world, jg_solid_part part, jg_error *error) {
  jg_solid_def def = jg_default_solid();
  def.parts = &part;
  def.part_count = 1;
  return jg_world_add_solid(world, &def, NULL, error);
}

static jg_status add_joint(jg_world *world, bool slides, const double *x, jg_error *error) {
  jg_joint_def def = jg_default_joint();
  def.a = nth_body(world, x[0]);
  def.b = nth_body(world, x[1]);
  def.at = (jg_vec){x[2], x[3]};
  def.axis = (jg_vec){x[4], x[5]};
  return (slides ? jg_world_add_slider : jg_world_add_hinge)(world, &def, NULL, error);
}

static jg_status hang(jg_world *world, const double *x, jg_error *error) {
  jg_spring_def spring = jg_default_spring();
  spring.stiffness = x[5];
  jg_particle_def hook = {x[3], x[4], .mass = 1, .pinned = true};
  jg_world_anchor(world, nth_body(world, x[0]), x[1], x[2], &spring.a, error);
  jg_world_add_particle(world, &hook, &spring.b, error);
  return jg_world_add_spring(world, &spring, NULL, error);
}

static void print_hits(const jg_world *world) {
  static jg_hit hits[1 << 12];
  int count = jg_world_hits(world, hits, sizeof hits / sizeof *hits);
  double sum = 0;
  for (int k = 0; k < count; k++) sum += hits[k].impulse;
  (void)printf("%d %.0f\n", count, floor(sum * 1e6));
}

// Returns whether it knows the verb.
static bool build(const char *verb, jg_world *world, const double *x, jg_error *error) {
  const jg_vec corner[] = {{x[0], x[1]}, {x[2], x[1]}, {x[2], x[3]}, {x[0], x[3]}};
  const jg_vec dart[] = {corner[0], {x[4], x[5]}, corner[1], corner[2]};
  if (strcmp(verb, "box") == 0) {
    add_solid(world, (jg_solid_part){{JG_BOX, .box = {x[0], x[1], x[2], x[3]}}}, error);
  } else if (strcmp(verb, "wheel") == 0) {
    add_solid(world, (jg_solid_part){{JG_CIRCLE, {x[0], x[1], x[2]}}, x[3]}, error);
  } else if (strcmp(verb, "dart") == 0) {
    add_solid(world, (jg_solid_part){{JG_POLYGON, .polygon = {dart, 4}}}, error);
  } else if (strcmp(verb, "shelf") == 0) {
    jg_obstacle_def shelf = {{corner, 4}, {true, true, x[4], x[5]}, .one_way = {0, 1}};
    jg_world_add_obstacle_with(world, &shelf, NULL, error);
  } else if (strcmp(verb, "hinge") == 0 || strcmp(verb, "slider") == 0) {
    add_joint(world, verb[0] == 's', x, error);
  } else if (strcmp(verb, "hang") == 0) {
    hang(world, x, error);
  } else if (strcmp(verb, "push") == 0) {
    jg_world_push(world, nth_body(world, x[0]), x[1], x[2], x[3], error);
  } else if (strcmp(verb, "cut") == 0) {
    jg_world_cut(world, &(jg_polyline){(jg_vec[]){corner[0], corner[2]}, 2}, NULL, error);
  } else if (strcmp(verb, "hits") == 0) {
    print_hits(world);
  } else {
    return false;
  }
  return true;
}

// Sets something of the newest body or joint.
static jg_status tune(jg_world *world, bool is_joint, jg_error *error) {
  const char *name = next_word();
  double value = strtod(next_word(), NULL);
  if (!is_joint) {
    jg_body body = nth_body(world, jg_world_bodies(world, NULL, 0) - 1);
    return jg_world_set_material(world, body, name, value, error);
  }
  jg_joint joints[MOST_THINGS];
  int count = jg_world_joints(world, joints, MOST_THINGS);
  return jg_world_set_joint_option(world, joints[count - 1], name, value, error);
}

// ---- Liquids ----

// Returns whether it knows the verb. All but "liquid" act on the newest.
static bool pour(const char *verb, jg_world *world, const double *x, jg_error *error) {
  jg_liquid liquids[JG_MAX_LIQUIDS];
  int count = jg_world_liquids(world, liquids, JG_MAX_LIQUIDS);
  jg_liquid newest = count ? liquids[count - 1] : (jg_liquid){0};
  const jg_shape box = {JG_BOX, .box = {x[0], x[1], x[2], x[3]}};
  if (strcmp(verb, "liquid") == 0) {
    jg_liquid_def def = {true, box, .spacing = x[4], x[5], x[6], x[7]};
    jg_world_add_liquid(world, &def, NULL, error);
  } else if (strcmp(verb, "drop") == 0) {
    jg_world_add_drop(world, newest, (jg_vec){x[0], x[1]}, (jg_vec){x[2], x[3]}, error);
  } else if (strcmp(verb, "drain") == 0) {
    jg_world_drain(world, newest, &box, NULL, error);
  } else if (strcmp(verb, "melt") == 0) {
    jg_world_melt(world, nth_body(world, x[0]), &newest, error);
  } else {
    return false;
  }
  return true;
}

// ---- The script ----

static jg_status obey(const char *verb, jg_world **world, jg_error *error) {
  if (strcmp(verb, "scene") == 0) {
    jg_world_free(*world);
    return jg_scene_create(next_word(), NULL, 0, world, error);
  }
  if (strcmp(verb, "choose") == 0) {
    const char *name = next_word();
    return jg_world_set_choice(*world, name, next_word(), error);
  }
  if (strcmp(verb, "world") == 0) {
    jg_world_free(*world);
    jg_world_def def = jg_default_world();
    def.has_bounds = true;
    def.bounds = (jg_box){-4, 0, 4, 4};
    return jg_world_create(&def, world, error);
  }
  if (strcmp(verb, "body") == 0 || strcmp(verb, "joint") == 0)
    return tune(*world, verb[0] == 'j', error);
  bool acts = strcmp(verb, "act") == 0;
  const char *name = acts || strcmp(verb, "set") == 0 ? next_word() : NULL;
  double x[MOST_NUMBERS] = {0};
  int count = read_numbers(x);
  if (acts) return jg_world_act(*world, name, x, count, error);
  if (name) return jg_world_set(*world, name, x[0], error);
  if (build(verb, *world, x, error) || pour(verb, *world, x, error)) return error->status;
  if (strcmp(verb, "step") == 0) return jg_world_step(*world, (int)x[0], error);
  if (strcmp(verb, "disc") == 0) {
    jg_particle_def disc = {x[0], x[1], .vx = x[2], .mass = 1, .radius = x[3]};
    return jg_world_add_particle(*world, &disc, NULL, error);
  }
  if (strcmp(verb, "jelly") == 0) {
    jg_jelly_def jelly = jg_default_jelly();
    jelly.x = x[0];
    jelly.y = x[1];
    jelly.width = jelly.height = x[2];
    jelly.columns = jelly.rows = (int)x[3];
    return jg_world_add_jelly(*world, &jelly, NULL, error);
  }
  if (strcmp(verb, "awake") == 0) {
    double awake = 0;
    jg_world_measure(*world, "awake", &awake, error);
    (void)printf("%g\n", awake);
    return error->status;
  }
  if (strcmp(verb, "grab") == 0) return jg_world_grab(*world, x[0], x[1], NULL, error);
  if (strcmp(verb, "drag") == 0) return jg_world_drag(*world, x[0], x[1], error);
  if (strcmp(verb, "release") == 0) {
    jg_world_release(*world);
  } else {
    (void)printf("%016" PRIx64 "\n", jg_world_hash(*world));
  }
  return JG_OK;
}

int main(void) {
  jg_world *world = NULL;
  jg_error error = {JG_OK, ""};
  char line[256];
  while (error.status == JG_OK && fgets(line, sizeof line, stdin)) {
    obey(strtok(line, " \n"), &world, &error);
  }
  jg_world_free(world);
  (void)fputs(error.message, stderr);
  return error.status;
}
