#include "pointer/pointer.h"

static const double JELLY_RATE = 30;    // ω of its spring, in 1/s
static const double PARTICLE_RATE = 90; // a particle is held more firmly
static const double TOP_SPEED = 20;     // m/s

// The acceleration that the pointer can give its load, beyond lifting it, in m/s². At more, a body
// would be torn, or crushed through its neighbours.
static const double BODY_STRENGTH = 60;
static const double PARTICLE_STRENGTH = 250;

// Those suit a world in metres. One with more gravity than the Earth's, or with larger discs or
// cells than this, is taken to be in smaller units, and the pointer grows to match.
static const double EARTH_GRAVITY = 9.81, LARGE = 0.25;

static const double PATCH = 0.2; // how far a hold spreads, as a share of a jelly's side
enum { MOST_SPREAD = 4 };        // nodes each way: (2 · 4 + 1)² is JG_MAX_HELD

// A node outside its outline may lie over a neighbouring part, so one inside is preferred.
static const double GHOST_REMOTENESS = 3;

static int nearest_free_particle(const jg_particles *particles, jg_vec point, int first, int count,
                                 double within) {
  int nearest = -1;
  for (int i = first; i < first + count; i++) {
    double gap = vec_length(vec_sub(position_of(particles, i), point)) - particles->radius[i];
    if (particles->role[i] == JG_GHOST_NODE) gap *= GHOST_REMOTENESS;
    if (gap > within || is_pinned(particles, i) || is_anchor(particles, i)) continue;
    within = gap;
    nearest = i;
  }
  return nearest;
}

static bool covers(const jg_particles *particles, const jg_mesh *mesh, jg_vec point) {
  if (is_jelly(mesh)) return jg_jelly_covers(particles, mesh, point);
  for (int t = 0; t < jg_triangle_count(mesh); t++) {
    jg_triangle triangle = jg_mesh_triangle(mesh, t);
    jg_vec a = position_of(particles, triangle.a);
    jg_vec b = position_of(particles, triangle.b);
    jg_vec c = position_of(particles, triangle.c);
    double side = jg_signed_area(a, b, c);
    if (side != 0 && jg_signed_area(a, b, point) * side >= 0 &&
        jg_signed_area(b, c, point) * side >= 0 && jg_signed_area(c, a, point) * side >= 0) {
      return true;
    }
  }
  return false;
}

// A particle under the point, else a node of the body around it, else any within `grab_radius`.
static int pick(const jg_particles *particles, const jg_bodies *bodies, jg_vec point,
                double grab_radius) {
  int picked = nearest_free_particle(particles, point, 0, particles->count, 0);
  for (const jg_mesh *mesh = body_at(bodies, bodies->newest); mesh && picked < 0;
       mesh = body_at(bodies, mesh->earlier)) {
    if (!covers(particles, mesh, point)) continue;
    picked = nearest_free_particle(particles, point, mesh->first, jg_node_count(mesh), INFINITY);
  }
  if (picked >= 0) return picked;
  return nearest_free_particle(particles, point, 0, particles->count, grab_radius);
}

static bool is_listed(const int *list, int count, int item) {
  for (int k = 0; k < count; k++) {
    if (list[k] == item) return true;
  }
  return false;
}

// One node alone would be torn out of a soft jelly, so the pointer closes on those around it too.
// The patch spreads from cell to cell, so it never reaches across a gap.
static void hold_patch(jg_pointer *pointer, const jg_particles *particles, const jg_mesh *mesh,
                       int node) {
  int spread =
      (int)clamp(PATCH * lesser(mesh->columns, mesh->rows), !jg_is_rectangle(mesh), MOST_SPREAD);
  int patch[JG_MAX_HELD] = {node - mesh->first}, count = 1;
  jg_jelly_node middle = mesh->nodes[patch[0]];
  for (int round = 0; round < spread; round++) {
    int reached = count;
    for (int n = 0; n < 4 * mesh->shape.cell_count && count < JG_MAX_HELD; n++) {
      const int *corners = mesh->shape.cells[n / 4].nodes;
      jg_jelly_node corner = mesh->nodes[corners[n % 4]];
      jg_vec offset = vec(corner.column - middle.column, corner.row - middle.row);
      if (vec_dot(offset, offset) > spread * (spread + 1)) continue;
      bool joined = false;
      for (int k = 0; k < 4; k++) joined |= is_listed(patch, reached, corners[k]);
      if (joined && !is_listed(patch, count, corners[n % 4])) patch[count++] = corners[n % 4];
    }
  }
  for (int k = 0; k < count; k++) {
    int i = mesh->first + patch[k];
    if (!is_pinned(particles, i)) pointer->held[pointer->count++] = i;
  }
}

// The mass that comes along with a particle: its body's, or that of all loose, sprung particles.
static double carried_mass(const jg_particles *particles, const jg_springs *springs,
                           const jg_mesh *mesh, int particle) {
  const int *degree = springs->degree;
  if (degree[particle] == 0) return particles->mass[particle];
  int first = mesh ? mesh->first : 0;
  int end = mesh ? first + jg_node_count(mesh) : particles->count;
  double mass = 0;
  for (int i = first; i < end; i++) {
    bool along_too = mesh || (particles->role[i] == JG_LOOSE && degree[i] > 0);
    if (along_too && !is_pinned(particles, i)) mass += particles->mass[i];
  }
  return mass;
}

double jg_pointer_scale(double gravity) { return greater(fabs(gravity) / EARTH_GRAVITY, 1); }

void jg_aim_pointer(jg_pointer *pointer, jg_vec target, double scale, double size, bool on_body) {
  scale = greater(scale, size / LARGE);
  pointer->strength = scale * (on_body ? BODY_STRENGTH : PARTICLE_STRENGTH);
  pointer->top_speed = scale * TOP_SPEED;
  pointer->target = target;
}

static void hold(jg_pointer *pointer, const jg_particles *particles, const jg_springs *springs,
                 const jg_mesh *mesh, int picked, jg_vec point, double scale) {
  bool on_jelly = mesh && is_jelly(mesh);
  if (on_jelly) {
    hold_patch(pointer, particles, mesh, picked);
  } else {
    pointer->held[pointer->count++] = picked;
  }

  double mass = 0;
  jg_vec middle = {0, 0};
  for (int k = 0; k < pointer->count; k++) {
    mass += particles->mass[pointer->held[k]];
    middle = vec_move(middle, position_of(particles, pointer->held[k]),
                      particles->mass[pointer->held[k]]);
  }
  middle = vec_scale(middle, 1 / mass);
  for (int k = 0; k < pointer->count; k++) {
    pointer->offset[k] = vec_sub(position_of(particles, pointer->held[k]), middle);
  }
  pointer->grip = on_jelly ? vec_sub(middle, point) : vec(0, 0);
  double size = mesh && is_jelly(mesh) ? jg_shortest_side(mesh) : particles->radius[picked];
  jg_aim_pointer(pointer, point, scale, size, mesh);
  pointer->load = carried_mass(particles, springs, mesh, picked) / mass;
}

bool jg_grab(jg_pointer *pointer, const jg_particles *particles, const jg_springs *springs,
             const jg_bodies *bodies, jg_vec point, double grab_radius, double gravity) {
  double scale = jg_pointer_scale(gravity);
  pointer->count = 0;
  int picked = pick(particles, bodies, point, scale * grab_radius);
  if (picked < 0) return false;
  hold(pointer, particles, springs, jg_mesh_of(bodies, particles, picked), picked, point, scale);
  return true;
}

jg_vec jg_point_in_hand(const jg_pointer *pointer, const jg_particles *particles) {
  double mass = 0;
  jg_vec moment = {0, 0};
  for (int k = 0; k < pointer->count; k++) {
    int i = pointer->held[k];
    mass += particles->mass[i];
    moment = vec_move(moment, position_of(particles, i), particles->mass[i]);
  }
  return vec_sub(vec_scale(moment, 1 / mass), pointer->grip);
}

void jg_shift_grip(jg_pointer *pointer, const jg_particles *particles, const jg_springs *springs,
                   const jg_mesh *mesh, jg_vec point, double gravity) {
  jg_vec target = pointer->target;
  pointer->count = 0;
  int picked = nearest_free_particle(particles, point, mesh->first, jg_node_count(mesh), INFINITY);
  if (picked >= 0)
    hold(pointer, particles, springs, mesh, picked, point, jg_pointer_scale(gravity));
  pointer->target = target;
}

// The patch is free to turn, so that a jelly swings from the pointer.
static jg_vec patch_turn(const jg_pointer *pointer, const jg_particles *particles) {
  jg_vec fit = {0, 0};
  for (int k = 0; k < pointer->count; k++) {
    jg_vec was = pointer->offset[k];
    jg_vec now = vec_sub(current_position(particles, pointer->held[k]),
                         current_position(particles, pointer->held[0]));
    fit = vec_move(fit, vec(vec_dot(was, now), vec_cross(was, now)),
                   particles->mass[pointer->held[k]]);
  }
  return vec_unit(fit);
}

// The nearest place to `middle` at which the whole patch is inside the walls.
static jg_vec within_walls(const jg_pointer *pointer, const jg_particles *particles, jg_box walls,
                           jg_vec middle, jg_vec turn) {
  for (int k = 0; k < pointer->count; k++) {
    if (particles->role[pointer->held[k]] == JG_GHOST_NODE) continue;
    jg_vec offset = vec_rotate(pointer->offset[k], turn);
    double r = particles->radius[pointer->held[k]];
    middle.x = clamp(middle.x, walls.xmin + r - offset.x, walls.xmax - r - offset.x);
    middle.y = clamp(middle.y, walls.ymin + r - offset.y, walls.ymax - r - offset.y);
  }
  return middle;
}

void jg_pull_held(const jg_pointer *pointer, jg_particles *particles, const jg_world_def *options,
                  double h) {
  double rate = pointer->count > 1 ? JELLY_RATE : PARTICLE_RATE;
  // a = ω² (goal - x) - 2ω v, taken at the end of the substep so that it cannot overshoot.
  double resistance = pointer->load * h * rate * (2 + rate * h);
  double most = pointer->load * (pointer->strength + fabs(options->gravity)) * h;
  jg_vec turn = patch_turn(pointer, particles);
  jg_vec middle = vec_add(pointer->target, pointer->grip);
  if (options->has_bounds) middle = within_walls(pointer, particles, options->bounds, middle, turn);
  for (int k = 0; k < pointer->count; k++) {
    int i = pointer->held[k];
    if (is_pinned(particles, i)) continue;
    jg_vec goal = vec_add(middle, vec_rotate(pointer->offset[k], turn));
    jg_vec way = vec_sub(goal, current_position(particles, i));
    double stoppable =
        lesser(sqrt(2 * pointer->strength * vec_length(way)), pointer->top_speed); // v² = 2 a d
    jg_vec wanted = vec_limit(vec_scale(way, rate / (2 + rate * h)), stoppable);
    jg_vec lacking = vec_sub(wanted, velocity_of(particles, i));
    jg_vec change = vec_scale(lacking, resistance / (1 + resistance));
    field_move(particles->velocity, i, vec_limit(change, most), 1);
  }
}
