#include "bodies/cells.h"

#include "base/memory.h"

// ---- Springs ----

// One link of one cell. Index 0 stands for none.
typedef struct link {
  int a, b;
  int next;  // of the same kind at the same node, which only doubled cells give
  int owner; // the first link with the same ends, which may be itself
  int spring;
  float share;
} link;

// A side is as stiff as the mean of the cells that it lies between, but a rectangle has whole
// springs along its border too. Springs are numbered node by node: across, up, and the two braces.
static int make_links(const jg_mesh *mesh, link *links, int *lists) {
  for (int n = 1; n <= JG_LINKS * mesh->shape.cell_count; n++) {
    const jg_cell *cell = &mesh->shape.cells[(n - 1) / JG_LINKS];
    int k = (n - 1) % JG_LINKS;
    int a = cell->nodes[JG_LINK_ENDS[k][0]], b = cell->nodes[JG_LINK_ENDS[k][1]];
    int *list = k < JG_SIDES ? &lists[4 * a + k / 2] : &lists[4 * cell->nodes[0] + k - 2];
    while (*list && (links[*list].a != a || links[*list].b != b)) list = &links[*list].next;
    if (!*list) links[ *list = n] = (link){a, b};
    links[n].owner = *list;
    links[*list].share += k < JG_SIDES ? cell->fill / 2 : cell->fill;
    if (jg_is_rectangle(mesh)) links[*list].share = 1;
  }
  int count = 0;
  for (int list = 0; list < 4 * mesh->shape.node_count; list++) {
    for (int n = lists[list]; n; n = links[n].next) links[n].spring = count++;
  }
  return count;
}

// ---- Batches ----

// Cells of one colour are never neighbours. Four would do, but a sweep through eight climbs four
// rows in turn, and so carries a push further.
enum { COLOURS = 8 };

static int colour_of(const jg_cell *cell) {
  return cell->column % 2 + cell->row % (COLOURS / 2) * 2;
}

static bool has_room(const jg_cell_batch *cells, const jg_cell *cell) {
  for (int n = 0; n < 4 * cells->count; n++) {
    if (cells->nodes[n % 4][n / 4] == cell->nodes[n % 4]) return false;
  }
  return cells->count < JG_BATCH;
}

// Whether `cell` can be loaded `lane` places after `first`, from two runs of particles.
static bool is_in_run(const jg_cell *first, const jg_cell *cell, int lane) {
  int bottom = first->nodes[JG_BOTTOM_LEFT] + 2 * lane, top = first->nodes[JG_TOP_LEFT] + 2 * lane;
  const int *at = cell->nodes;
  return at[0] == bottom && at[1] == bottom + 1 && at[2] == top + 1 && at[3] == top &&
         bottom < top && colour_of(cell) == colour_of(first);
}

static void add_to_batch(jg_cell_batch *cells, const jg_embedding *shape, int c, link *links) {
  const jg_cell *cell = &shape->cells[c];
  int lane = cells->count++;
  cells->odd = (cell->column + cell->row) % 2;
  cells->rest_area[lane] = (float)(shape->cell_size.x * shape->cell_size.y);
  cells->fill[lane] = cell->fill;
  cells->cell[lane] = c;
  for (int k = 0; k < 4; k++) cells->nodes[k][lane] = cell->nodes[k];
  for (int k = 0; k < JG_LINKS; k++) {
    const link *own = &links[1 + JG_LINKS * c + k];
    cells->share[k][lane] = own->share;
    cells->spring[k][lane] = links[own->owner].spring;
    cells->links |= (own->share > 0) << k;
  }
}

// How many cells further on the next of a run may be: past the one between, and a few doubles.
enum { LOOK_AHEAD = 4 };

// Lists the run of cells that starts at run[0], and marks them as taken. A cell whose own nodes are
// not side by side starts none.
static int take_run(const jg_embedding *shape, int run[JG_BATCH], bool *taken) {
  if (!is_in_run(&shape->cells[run[0]], &shape->cells[run[0]], 0)) return 0;
  int count = 0;
  for (int c = run[0]; c < shape->cell_count && count < JG_BATCH; c++) {
    if (c > run[count ? count - 1 : 0] + LOOK_AHEAD) break;
    if (taken[c] || !is_in_run(&shape->cells[run[0]], &shape->cells[c], count)) continue;
    taken[c] = true;
    run[count++] = c;
  }
  return count;
}

// Colour by colour, so that a batch never has to wait for the results of the one before it. Cells
// that are in no run with another share scattered batches. With `batches` NULL it only counts.
static int fill_batches(jg_mesh *mesh, jg_cell_batch *batches, link *links, bool *taken) {
  const jg_embedding *shape = &mesh->shape;
  int count = 0;
  for (int colour = 0; colour < COLOURS; colour++) {
    jg_cell_batch spare[2], *leftovers = NULL;
    for (int c = 0; c < shape->cell_count; c++) {
      if (taken[c] || colour_of(&shape->cells[c]) != colour) continue;
      int run[JG_BATCH] = {c};
      int length = take_run(shape, run, taken);
      jg_cell_batch *cells = leftovers;
      if (length > 1 || !leftovers || !has_room(leftovers, &shape->cells[c])) {
        cells = batches ? &batches[count] : &spare[length > 1];
        *cells = (jg_cell_batch){0};
        count++;
      }
      if (length <= 1) leftovers = cells;
      cells->scattered = length == 0 || cells->count > 0;
      for (int k = 0; k == 0 || k < length; k++) add_to_batch(cells, shape, run[k], links);
    }
  }
  return count;
}

void jg_batch_cells(jg_mesh *mesh, jg_error *error) {
  int cells = mesh->shape.cell_count;
  link *links = jg_allocate(1 + JG_LINKS * cells, sizeof *links, error);
  int *lists = jg_allocate(mesh->shape.node_count, 4 * sizeof *lists, error);
  bool *taken = jg_allocate(cells, 2 * sizeof *taken, error);
  if (!jg_failed(error)) {
    mesh->spring_count = make_links(mesh, links, lists);
    mesh->batch_count = fill_batches(mesh, NULL, links, taken);
    mesh->batches = jg_allocate(mesh->batch_count, sizeof *mesh->batches, error);
    if (mesh->batches) fill_batches(mesh, mesh->batches, links, taken + cells);
  }
  jg_release(links);
  jg_release(lists);
  jg_release(taken);
}

void jg_weigh_cells(const jg_mesh *mesh, const jg_particles *particles) {
  EACH_CELL_BATCH (cells, mesh) {
    for (int n = 0; n < 4 * cells->count; n++) {
      int k = n % 4, lane = n / 4;
      cells->weight[k][lane] = particles->inverse_mass[mesh->first + cells->nodes[k][lane]];
    }
  }
}
