// Plays a script from replay.js on a native build, and prints a hash wherever it says "hash".
#include "jiggle.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 4 };

static const char *next_word(void) { return strtok(NULL, " \n"); }

static int read_numbers(double *numbers) {
  int count = 0;
  for (const char *word = next_word(); word && count < MOST_NUMBERS; word = next_word()) {
    numbers[count++] = strtod(word, NULL);
  }
  return count;
}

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
  bool acts = strcmp(verb, "act") == 0;
  const char *name = acts || strcmp(verb, "set") == 0 ? next_word() : NULL;
  double x[MOST_NUMBERS] = {0};
  int count = read_numbers(x);
  if (acts) return jg_world_act(*world, name, x, count, error);
  if (name) return jg_world_set(*world, name, x[0], error);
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
