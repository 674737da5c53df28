// A jelly folded over itself can have every cell the right size and still be knotted, and no
// local rule will undo a knot. So one that stays tangled is eased towards its rest shape.
// Easing cannot lift a load off a tip that it has crushed inside out, so that is mended by itself.
// These are repairs, not forces: they never touch a jelly that is merely squashed.
#include "bodies/bodies.h"
#include "bodies/clay.h"

// Ticks to wait, since a hard landing may fold a cell for a moment.
enum { AREA_PATIENCE = 3, PATIENCE = 30, KNOT_PATIENCE = 15, LONGEST_COUNT = 1000 };

// A cell is mended at this share of its size. At its full size it would reach into the load.
static const double MENDED_SIZE = 0.6;

// Ticks between looks at a jelly that was sound at the last.
enum { CHECK_EVERY = 8 };

static const double EASING_PER_TICK = 0.02; // added to the share of the way that a tick goes
static const double MOST_EASING = 0.5;

// With its last knot undone a jelly may still lie across itself, and meeting itself again would
// hold it so. The easing goes on a little longer, by this share in each tick. Once no arm is left
// to unwind, each tick counts as several.
enum { TICKS_TO_FINISH = 60, UNWOUND_PACE = 3 };
static const double FINISHING = 0.2;

// A cell that is mostly empty is weak, and may fold where there is nothing of the jelly. Below
// these fills that raises no alarm, though an `area` jelly that is being mended is mended all over.
static const float LEAST_FEM_FILL = 0.5F, LEAST_AREA_FILL = 0.1F;

// Whether any cell that is fuller than that has a corner that is flat or inside out.
static bool has_folded_cell(const jg_particles *particles, const jg_mesh *mesh, float share) {
  float least_fill = mesh->fullest * share;
  jg_window_copy copy;
  EACH_CELL_BATCH (cells, mesh) {
    jg_window positions = open_window(mesh, cells, particles->position, &copy);
    EACH_LANE (lane) {
      wide_vec p[4];
      load_corners(positions, lane, p);
      if (wide_any((least_corner_area(p) <= 0) & (load(cells->fill + lane) > least_fill))) {
        return true;
      }
    }
  }
  return false;
}

// (cos, sin), scaled, of how far the edge between two points of the outline has turned from rest.
static jg_vec edge_turn(const jg_particles *particles, const jg_mesh *mesh, int from, int to) {
  jg_vec was = vec_sub(jg_point_place(&mesh->shape, to), jg_point_place(&mesh->shape, from));
  jg_vec now = vec_sub(jg_value_on_outline(mesh, particles->position, to),
                       jg_value_on_outline(mesh, particles->position, from));
  return vec(vec_dot(was, now), vec_cross(was, now));
}

static int quadrant(jg_vec v) { return v.y >= 0 ? v.x < 0 : 2 + (v.x >= 0); }

// Along a ring that turn swings to and fro, but never goes right round unless the ring has a loop.
// A loop in a thin arm goes round along one side and back along the other. So does an honest coil,
// and that counts only in a jelly that is knotted already, and is not clay, which may be coiled.
static bool has_loop(const jg_particles *particles, const jg_mesh *mesh) {
  for (int first = 0, end; first < mesh->shape.point_count; first = end) {
    end = jg_ring_end(&mesh->shape, first);
    int quarters = 0, least = 0, most = 0;
    jg_vec before = edge_turn(particles, mesh, end - 2, end - 1);
    for (int i = first, from = end - 1; i < end; from = i++) {
      jg_vec after = edge_turn(particles, mesh, from, i);
      int onward = (quadrant(after) - quadrant(before)) & 3;
      quarters += onward > 0 && vec_cross(before, after) < 0 ? onward - 4 : onward;
      if (quarters < least) least = quarters;
      if (quarters > most) most = quarters;
      before = after;
    }
    if (quarters != 0 || (mesh->knotted && !is_clay(mesh) && most - least >= 4)) return true;
  }
  return false;
}

// Clay goes back only to the last sound shape that it had, and so keeps its dents.
static jg_vec goal_of(const jg_mesh *mesh, int i) {
  jg_vec rest = jg_rest_position(mesh, i);
  const float *moved = mesh->nodes[i - mesh->first].moved;
  if (is_clay(mesh)) rest = vec_move(rest, vec(moved[0], moved[1]), mesh->jelly.scale);
  return vec_add(mesh->easing.centre, vec_rotate(rest, mesh->easing.turn));
}

// Towards the rest shape that fits best, and towards moving as one piece.
static void begin_easing(jg_particles *particles, jg_mesh *mesh, double share) {
  jg_mesh_measures is = jg_measure_mesh(particles, mesh);
  mesh->easing.share = share;
  mesh->easing.centre = is.centre;
  mesh->easing.turn = is.turn;
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    if (is_pinned(particles, i)) continue;
    field_move(particles->velocity, i, vec_sub(is.velocity, velocity_of(particles, i)), 2 * share);
    // A knot can pull itself tight again in every substep. One that has lasted is undone by jumps.
    if (!jg_is_snagged(mesh)) continue;
    jg_vec way = vec_sub(goal_of(mesh, i), position_of(particles, i));
    field_move(particles->position, i, way, MOST_EASING);
  }
}

// A folded cell takes its rest shape about its own centre of mass, turned as the whole jelly is.
static void mend_cell(jg_particles *particles, const jg_mesh *mesh, const int *nodes) {
  jg_vec places[4], ways[4], moment = {0, 0};
  double mass = 0;
  for (int k = 0; k < 4; k++) {
    int i = mesh->first + nodes[k];
    places[k] = position_of(particles, i);
    ways[k] = vec_sub(vec_scale(goal_of(mesh, i), MENDED_SIZE), places[k]);
    moment = vec_move(moment, ways[k], particles->mass[i]);
    mass += particles->mass[i];
  }
  bool is_sound = true;
  for (int k = 0; k < 4; k++)
    is_sound &= jg_signed_area(places[k], places[(k + 1) & 3], places[(k + 2) & 3]) > 0;
  for (int k = 0; k < 4 && !is_sound; k++) {
    int i = mesh->first + nodes[k];
    field_move(particles->position, i, vec_move(ways[k], moment, -1 / mass),
               !is_pinned(particles, i));
  }
}

// Whether every node is within a cell of where the last easing aimed it.
static bool is_unwound(const jg_particles *particles, const jg_mesh *mesh) {
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    double way = vec_length(vec_sub(goal_of(mesh, i), position_of(particles, i)));
    if (way > jg_shortest_side(mesh)) return false;
  }
  return true;
}

bool jg_is_snagged(const jg_mesh *mesh) {
  enum { EVERY = 60, LASTING = 5 }; // ticks
  return mesh->ticks_sound == 0 && mesh->ticks_tangled >= EVERY &&
         mesh->ticks_tangled % EVERY < LASTING;
}

// The move is part of a substep, so that contacts see it and nothing is eased through a peg.
void jg_ease_jelly(const jg_mesh *mesh, jg_particles *particles, int substeps) {
  for (int i = mesh->first; i < mesh->first + jg_node_count(mesh); i++) {
    if (is_pinned(particles, i)) continue;
    field_move(particles->shift, i, vec_sub(goal_of(mesh, i), position_of(particles, i)),
               mesh->easing.share / substeps);
  }
}

void jg_untangle_jelly(jg_mesh *mesh, jg_particles *particles, bool placed, bool loaded) {
  if (mesh->jelly.model == JG_MODEL_SPRINGS) return;
  bool was_sound = !placed && mesh->ticks_tangled == 0 && !mesh->knotted;
  if (was_sound && ++mesh->ticks_sound < CHECK_EVERY) return;
  float of_area = was_sound || is_clay(mesh) ? LEAST_AREA_FILL : 0;
  bool folded = has_folded_cell(particles, mesh,
                                mesh->jelly.model == JG_MODEL_FEM ? LEAST_FEM_FILL : of_area);
  // What a load has folded would only fold again, and springs back once that has gone.
  bool is_held = loaded && !mesh->knotted && !placed;
  // A crease that has closed looks like a loop, and clay keeps its creases.
  bool may_loop = folded || !is_clay(mesh);
  bool tangled = (folded && !is_held) || (may_loop && has_loop(particles, mesh));
  if (tangled) mesh->ticks_tangled = (int)lesser(mesh->ticks_tangled + 1, LONGEST_COUNT);
  int pace = mesh->knotted && is_unwound(particles, mesh) ? UNWOUND_PACE : 1;
  mesh->ticks_sound = tangled || was_sound ? 0 : mesh->ticks_sound + pace;
  int patience = mesh->jelly.model == JG_MODEL_AREA && !is_held ? AREA_PATIENCE : PATIENCE;
  mesh->knotted |= tangled && (placed || mesh->ticks_tangled > patience + KNOT_PATIENCE);
  mesh->knotted &= mesh->ticks_sound <= TICKS_TO_FINISH;
  // A knot may come and go from tick to tick, so its count runs on until the easing is over.
  if (!tangled && !mesh->knotted) mesh->ticks_tangled = 0;
  if (is_clay(mesh) && !folded && mesh->ticks_tangled == 0) mesh->clay->note_shape(mesh, particles);
  double share = lesser((mesh->ticks_tangled - patience) * EASING_PER_TICK, MOST_EASING);
  if (mesh->knotted && !tangled) share = FINISHING;
  mesh->easing.share = 0;
  if (share > 0 || tangled) begin_easing(particles, mesh, greater(share, 0));
  for (int c = 0; tangled && is_held && c < mesh->shape.cell_count; c++)
    mend_cell(particles, mesh, mesh->shape.cells[c].nodes);
}
