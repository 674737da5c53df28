// Three jellies in a box, to be thrown about.
#include "jellies.h"

#include "base/elementary.h"

enum { MESH };
enum { JELLIES = 3 };

static const jg_box ROOM = {-2, 0, 2, 2.2};

static const struct guest {
  const char *quantity;
  float x, y, side, stiffness, vx, spin;
  int nodes;
} GUESTS[JELLIES] = {
    {"jelly", 0.15F, 0.15F, 1.0F, 160, 0, 0, 10},
    {"jelly-2", -1.4F, 1.0F, 0.8F, 100, 0.7F, -0.5F, 8},
    {"jelly-3", 1.0F, 1.55F, 0.6F, 100, -1.3F, 0.8F, 7},
};

typedef struct party {
  uint64_t seed;
  jg_vec interest;      // what they all look at
  double tilt[JELLIES]; // of each face
} party;

static void build(jg_figure *figure, jg_error *error) {
  jg_world_def def = jg_room(ROOM, 0.75);
  def.damping = 0.5;
  jg_world *room = jg_add_panel(figure, &def, error);
  if (!room) return;
  jg_tuning_of(room)->grab_radius = 0.3;
  for (int m = 0; m < JELLIES; m++) {
    const struct guest *guest = &GUESTS[m];
    jg_jelly_def jelly = jg_cube(vec(guest->x, guest->y), guest->side, guest->nodes);
    jelly.stiffness = guest->stiffness;
    jelly.density = 5;
    jelly.viscosity = 1.25;
    jelly.tension = 9;
    if (jg_world_add_jelly(room, &jelly, NULL, error)) return;
    jg_push_body(room, m, vec(guest->vx, 0), guest->spin);
  }
}

// Eyes follow the pointer, or else whichever jelly moves fastest.
static void tick(jg_figure *figure) {
  jg_world *room = figure->panels[0];
  party *state = figure->state;
  jg_tick_panel(room);
  jg_vec interest = state->interest;
  double fastest = 0.8;
  for (int m = 0; m < JELLIES; m++) {
    jg_mesh_measures is = jg_body_motion(room, m);
    // A face turns with its jelly, and then swims upright again.
    double spin = is.angular_momentum / is.inertia;
    state->tilt[m] += (spin - 2 * jg_direction(state->tilt[m]).y) * jg_option(room, "dt");
    if (vec_length(is.velocity) < fastest) continue;
    fastest = vec_length(is.velocity);
    interest = vec_move(is.centre, is.velocity, 0.2);
  }
  if (jg_view_pointer(room).count) interest = jg_view_pointer(room).target;
  state->interest = vec_move(state->interest, vec_sub(interest, state->interest), 0.25);
}

// Tosses them all up and towards the middle.
static bool act(jg_figure *figure, int action, const double *values, int count) {
  (void)action, (void)values, (void)count;
  jg_world *room = figure->panels[0];
  party *state = figure->state;
  for (int m = 0; m < JELLIES; m++) {
    jg_mesh_measures is = jg_body_motion(room, m);
    double chance = jg_random(&state->seed);
    jg_vec flight = {-1.3 * is.centre.x, 3.5 + 2.5 * chance};
    jg_push_body(room, m, vec_sub(flight, is.velocity), 8 * chance - 4);
  }
  return false;
}

static void draw(const jg_figure *figure, jg_drawing *drawing) {
  const jg_world *room = figure->panels[0];
  const party *state = figure->state;
  const char *quantities[JELLIES + 1] = {0};
  for (int m = 0; m < JELLIES; m++) quantities[m] = GUESTS[m].quantity;
  jg_draw_world(drawing, room, quantities);
  for (int m = 0; m < JELLIES && figure->params[MESH] == 0; m++) {
    // A jelly smiles until it is pulled or squashed out of shape.
    double strain = jg_measure_body(room, m).perimeter / (4 * GUESTS[m].side) - 1;
    jg_vec look = vec_sub(state->interest, jg_shown_centre(drawing, room, m));
    jg_draw_face(drawing, room, m, state->tilt[m], look, 1 - 12 * greater(strain, 0));
  }
  if (figure->params[MESH] != 0) jg_draw_lattice(drawing, room);
}

const jg_scene jg_playground_scene = {
    .name = "playground",
    .view = {-2, -0.1, 2, 2.2},
    .params = (const jg_param[]){{"mesh", .options = jg_off_on}, {0}},
    .actions = (const jg_action[]){{"toss", JG_BUTTON}, {0}},
    .state_size = sizeof(party),
    .build = build,
    .tick = tick,
    .act = act,

    .draw = draw,
};
