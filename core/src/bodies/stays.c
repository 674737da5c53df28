#include "bodies/stays.h"

#include "bodies/threads.h"
#include "springs/batch.h"

// A stay is longer than its springs by this share, so that rounding alone never tightens it.
static const float PLAY = 1e-5F;

// The threads of a cloth that run one way.
typedef struct weave {
  int threads, links; // how many there are, and the springs in each
  int across, along;  // from a node to that of the next thread, and to the next of its own
} weave;

// Ties a stay over `span` springs from particle `a`, if they are all whole.
static bool tie(const jg_mesh *cloth, jg_springs *springs, int a, int along, int span, int lane) {
  jg_spring *beside[JG_STAY_SPAN];
  for (int k = 0; k < span; k++) {
    beside[k] = jg_thread_between(cloth, springs, a + k * along, a + (k + 1) * along);
    if (!is_whole(beside[k])) return false;
  }
  jg_spring_batches *stays = &springs->stays;
  for (int k = 0; k < span; k++) beside[k]->stay = stays->count * JG_BATCH + lane + 1;
  stays->list[stays->count].rest[lane] = (float)span * (float)cloth->cloth.spacing * (1 + PLAY);
  stays->extras[stays->count].a[lane] = a;
  stays->extras[stays->count].b[lane] = a + span * along;
  return true;
}

// A batch has one stay from each of four neighbouring threads.
static void lay(const jg_mesh *cloth, jg_springs *springs, weave way) {
  jg_spring_batches *stays = &springs->stays;
  for (int link = 0; link + 1 < way.links; link += JG_STAY_SPAN) {
    int span = (int)lesser(way.links - link, JG_STAY_SPAN);
    for (int thread = 0; thread < way.threads; thread += JG_BATCH) {
      if (stays->count == jg_most_stay_batches(springs->threads)) return;
      int a = cloth->first + link * way.along + thread * way.across;
      stays->list[stays->count] = (jg_spring_batch){
          a, a + span * way.along, .rest = {INFINITY, INFINITY, INFINITY, INFINITY}};
      stays->extras[stays->count] = (jg_spring_extras){0};
      bool any = false;
      for (int lane = 0; lane < JG_BATCH && thread + lane < way.threads; lane++) {
        any |= tie(cloth, springs, a + lane * way.across, way.along, span, lane);
      }
      stays->count += any;
    }
  }
}

// The ends of stays down the columns are neighbours in memory, and those along the rows are not.
void jg_lay_stays(const jg_bodies *bodies, jg_springs *springs) {
  jg_spring_batches *stays = &springs->stays;
  stays->count = 0;
  for (int s = 0; s < springs->count; s++) springs->list[s].stay = 0;
  for (int m = 0; m < bodies->count; m++) {
    const jg_mesh *mesh = &bodies->meshes[m];
    if (has_stays(mesh))
      lay(mesh, springs, (weave){mesh->columns, mesh->rows - 1, 1, mesh->columns});
  }
  stays->runs_end = stays->alternates_end = stays->count;
  for (int m = 0; m < bodies->count; m++) {
    const jg_mesh *mesh = &bodies->meshes[m];
    if (has_stays(mesh))
      lay(mesh, springs, (weave){mesh->rows, mesh->columns - 1, mesh->columns, 1});
  }
}
