// Making clay of a jelly, and keeping its dents from tick to tick.
#include "base/memory.h"
#include "bodies/clay.h"

#define EACH_LINK(link, lane, cells)                                                               \
  for (int(lane) = 0; (lane) < (cells)->count; (lane)++)                                           \
    for (int(link) = 0; (link) < JG_LINKS; (link)++)

static jg_clay_batch *clay_of(const jg_mesh *mesh, const jg_cell_batch *cells) {
  return &mesh->clay_batches[cells - mesh->batches];
}

// Between its cells and its batches. Returns whether they differed.
static bool copy_dents(const jg_mesh *mesh, bool to_cells) {
  bool differed = false;
  EACH_CELL_BATCH (cells, mesh) {
    for (int n = 0; n < 4 * cells->count; n++) {
      float *kept = &mesh->dents[cells->cell[n / 4]].part[n % 4];
      float *now = &clay_of(mesh, cells)->dent[n % 4][n / 4];
      differed |= *kept != *now;
      *kept = *now = to_cells ? *now : *kept;
    }
  }
  return differed;
}

static void rest_springs(const jg_mesh *mesh, jg_springs *springs) {
  jg_spring *list = springs->list + mesh->first_spring;
  for (int s = 0; s < mesh->spring_count; s++) list[s].rest = 0;
  EACH_CELL_BATCH (cells, mesh) {
    const jg_clay_batch *clay = clay_of(mesh, cells);
    float lengths[JG_LINKS][JG_BATCH];
    EACH_LANE (lane) {
      wide dent[4];
      jg_quad rest;
      for (int k = 0; k < 4; k++) dent[k] = load(clay->dent[k] + lane);
      jg_rest_quad(mesh, dent, &rest);
      for (int link = 0; link < JG_LINKS; link++)
        store(lengths[link] + lane, wide_length(rest.span[link]));
    }
    EACH_LINK(link, lane, cells)
    list[cells->spring[link][lane]].rest += clay->part[link][lane] * lengths[link][lane];
  }
}

static void end_tick(const jg_mesh *mesh, jg_springs *springs, bool kept) {
  if (copy_dents(mesh, kept) && kept) rest_springs(mesh, springs);
}

static void note_shape(const jg_mesh *mesh, const jg_particles *particles) {
  jg_mesh_measures is = jg_measure_mesh(particles, mesh);
  for (int k = 0; k < mesh->shape.node_count; k++) {
    int i = mesh->first + k;
    jg_vec now =
        vec_rotate(vec_sub(position_of(particles, i), is.centre), vec(is.turn.x, -is.turn.y));
    jg_vec moved = vec_scale(vec_sub(now, jg_rest_position(mesh, i)), 1 / mesh->jelly.scale);
    mesh->nodes[k].moved[0] = (float)moved.x;
    mesh->nodes[k].moved[1] = (float)moved.y;
  }
}

// The loss goes as the square of a cell's diagonals: (λ² + 1/λ²) / 2 for a stretch of λ.
static double thinning(const jg_mesh *mesh) {
  double sum = 0, fill = 0;
  for (int c = 0; c < mesh->shape.cell_count; c++) {
    jg_vec stretch = vec(mesh->dents[c].part[JG_DENT_P], mesh->dents[c].part[JG_DENT_Q]);
    sum += mesh->shape.cells[c].fill * vec_dot(stretch, stretch);
    fill += mesh->shape.cells[c].fill;
  }
  return 1 + 2 * sum / fill;
}

static const jg_clay_law LAW = {jg_make_clay,   jg_add_clay_forces, end_tick, rest_springs,
                                jg_clay_energy, note_shape,         thinning};

// A cell has as much of a side as it has of the fill beside it.
static void share_springs(const jg_mesh *mesh, jg_vec *sums) {
  for (int pass = 0; pass < 2; pass++) {
    EACH_CELL_BATCH (cells, mesh) {
      jg_clay_batch *clay = clay_of(mesh, cells);
      EACH_LINK(link, lane, cells) {
        jg_vec *sum = &sums[cells->spring[link][lane]];
        if (pass == 0) *sum = vec_add(*sum, vec(cells->share[link][lane], cells->fill[lane]));
        clay->share[link][lane] = (float)sum->x;
        clay->part[link][lane] = (float)(cells->fill[lane] / sum->y);
      }
    }
  }
}

static void unmake_clay(jg_mesh *mesh) {
  jg_release(mesh->dents);
  jg_release(mesh->clay_batches);
  mesh->clay = NULL;
  mesh->dents = NULL;
  mesh->clay_batches = NULL;
}

void jg_make_clay(jg_mesh *mesh, const jg_row *dents, const int *from, jg_error *error) {
  // With nothing to hold its area, a lattice whose cells have thinned collapses under its weight.
  if (mesh->jelly.model == JG_MODEL_SPRINGS)
    jg_fail(error, JG_UNSUPPORTED, "yieldStrain needs the model area or fem, not springs");
  mesh->dents = jg_allocate(mesh->shape.cell_count, sizeof *mesh->dents, error);
  mesh->clay_batches = jg_allocate(mesh->batch_count, sizeof *mesh->clay_batches, error);
  jg_vec *sums = jg_allocate(mesh->spring_count, sizeof *sums, error);
  if (!sums) {
    unmake_clay(mesh);
    return;
  }
  mesh->clay = &LAW;
  for (int c = 0; dents && c < mesh->shape.cell_count; c++)
    mesh->dents[c] = dents[from ? from[c] : c];
  copy_dents(mesh, false);
  share_springs(mesh, sums);
  jg_release(sums);
}

void jg_review_clay(jg_mesh *mesh, jg_error *error) {
  bool is_needed = mesh->jelly.yield_strain < INFINITY;
  for (int n = 0; mesh->clay && !is_needed && n < 4 * mesh->shape.cell_count; n++)
    is_needed = mesh->dents[n / 4].part[n % 4] != 0;
  if (!is_needed) unmake_clay(mesh);
  if (is_needed && !mesh->clay) jg_make_clay(mesh, NULL, NULL, error);
}
