#include "figure/direct.h"

#include "base/hash.h"
#include "base/memory.h"
#include "world/director.h"

jg_figure *jg_figure_of(const jg_world *world) { return jg_world_client(world); }

// ---- Running ----

static void tick(jg_world *world) {
  jg_figure *figure = jg_figure_of(world);
  figure->time = jg_world_time(world);
  (figure->scene->tick ? figure->scene->tick : jg_tick_panels)(figure);
}

static bool grab(jg_world *world, jg_vec point) {
  jg_figure *figure = jg_figure_of(world);
  return (figure->scene->grab ? figure->scene->grab : jg_grab_panels)(figure, point);
}

static void drag(jg_world *world, jg_vec point) {
  jg_figure *figure = jg_figure_of(world);
  (figure->scene->drag ? figure->scene->drag : jg_drag_panels)(figure, point);
}

static void release(jg_world *world) {
  jg_figure *figure = jg_figure_of(world);
  if (figure->scene->release) figure->scene->release(figure);
}

// ---- Parameters and measures ----

double jg_param_value(jg_error *error, const jg_param *param, const jg_setting *setting) {
  if (!jg_check_kind(error, param->name, param->options != NULL, setting->choice != NULL)) return 0;
  if (param->options) return jg_find_name(error, param->name, setting->choice, param->options);
  if (param->flags & JG_WHOLE) {
    jg_check_whole(error, param->name, setting->value, (int)param->min, (int)param->max);
  } else {
    jg_check_range(error, param->name, setting->value, param->min, param->max);
  }
  return setting->value + 0.0; // -0 becomes 0, so that equal settings hash alike
}

static void list_params(const jg_world *world, jg_name_list *names) {
  jg_add_names(names, jg_figure_of(world)->scene->params, sizeof(jg_param));
}

static jg_setting get_param(const jg_world *world, int index) {
  const jg_figure *figure = jg_figure_of(world);
  const jg_param *param = &figure->scene->params[index];
  double value = figure->params[index];
  return (jg_setting){param->name, value, param->options ? param->options[(int)value] : NULL};
}

static void set_param(jg_world *world, int index, jg_setting setting, jg_error *error) {
  jg_figure *figure = jg_figure_of(world);
  const jg_scene *scene = figure->scene;
  double value = jg_param_value(error, &scene->params[index], &setting);
  if (jg_failed(error)) return;
  double before = figure->params[index];
  figure->params[index] = value;
  if (scene->params[index].flags & JG_REBUILDS) {
    if (!jg_start_figure(world, scene, figure->params, error)) figure->params[index] = before;
  } else if (scene->tune) {
    scene->tune(figure);
  }
}

static void list_measures(const jg_world *world, jg_name_list *names) {
  jg_add_names(names, jg_figure_of(world)->scene->measures, sizeof(jg_measure));
}

static double measure(const jg_world *world, int index) {
  const jg_figure *figure = jg_figure_of(world);
  return figure->scene->measure(figure, index);
}

// ---- The figure as a whole ----

static uint64_t hash_figure(const jg_world *world, uint64_t hash) {
  const jg_figure *figure = jg_figure_of(world);
  const unsigned char *state = figure->state;
  for (int i = 0; i < JG_MAX_PARAMS; i++) hash = hash_number(hash, figure->params[i]);
  for (int i = 0; i < figure->scene->state_size; i++) hash = hash_word(hash, state[i]);
  return hash;
}

static double count_bytes(const jg_world *world) {
  const jg_figure *figure = jg_figure_of(world);
  double bytes = (double)sizeof *figure + figure->scene->state_size + (double)figure->scratch_size;
  for (int p = 0; p < figure->panel_count; p++) bytes += jg_world_bytes(figure->panels[p]);
  return bytes;
}

static void free_figure(void *client) {
  jg_figure *figure = client;
  for (int p = 0; p < figure->panel_count; p++) jg_world_free(figure->panels[p]);
  jg_release(figure->scratch);
  jg_release(figure);
}

// It has no panels yet. Its zeroed state follows it in the same block.
static jg_figure *make_figure(const jg_scene *scene, const double *params, jg_error *error) {
  jg_figure *figure = jg_allocate(1, sizeof *figure + (size_t)scene->state_size, error);
  if (!figure) return NULL;
  figure->scene = scene;
  figure->state = figure + 1;
  memcpy(figure->params, params, sizeof figure->params);
  return figure;
}

static void copy_figure(const jg_world *world, jg_world *twin, jg_error *error);

static const jg_director DIRECTOR = {tick,        grab,        drag,          release, list_params,
                                     get_param,   set_param,   list_measures, measure, hash_figure,
                                     count_bytes, copy_figure, free_figure};

// Hands the figure to the world, or frees it if making it has failed.
static bool hand_over(jg_world *world, jg_figure *figure, const jg_error *error) {
  if (jg_failed(error)) {
    free_figure(figure);
    return false;
  }
  jg_world_direct(world, &DIRECTOR, figure, figure->panels, figure->panel_count);
  return true;
}

static void copy_figure(const jg_world *world, jg_world *twin, jg_error *error) {
  const jg_figure *figure = jg_figure_of(world);
  jg_figure *copy = make_figure(figure->scene, figure->params, error);
  if (!copy) return;
  copy->time = figure->time;
  memcpy(copy->state, figure->state, (size_t)figure->scene->state_size);
  copy->scratch_size = figure->scratch_size;
  copy->scratch = figure->scratch ? jg_allocate(1, figure->scratch_size, error) : NULL;
  if (copy->scratch) memcpy(copy->scratch, figure->scratch, figure->scratch_size);
  for (int p = 0; p < figure->panel_count && !jg_failed(error); p++) {
    jg_world_copy(figure->panels[p], &copy->panels[copy->panel_count++], error);
    if (copy->panels[p]) jg_move_force_contexts(copy->panels[p], figure, copy);
  }
  hand_over(twin, copy, error);
}

bool jg_start_figure(jg_world *world, const jg_scene *scene, const double *params,
                     jg_error *error) {
  jg_figure *figure = make_figure(scene, params, error);
  if (!figure) return false;
  if (scene->build) {
    scene->build(figure, error);
  } else {
    jg_world_def def = jg_default_world();
    jg_add_panel(figure, &def, error);
  }
  if (!jg_failed(error) && scene->tune) scene->tune(figure);
  for (int p = 0; p < figure->panel_count; p++) jg_keep_part(figure->panels[p]);
  return hand_over(world, figure, error);
}
