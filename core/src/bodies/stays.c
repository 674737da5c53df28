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
  for (int k = 0; k < span; k++) beside[k]->stay = springs->batch_count * JG_BATCH + lane + 1;
  springs->batches[springs->batch_count].rest[lane] =
      (float)span * (float)cloth->cloth.spacing * (1 + PLAY);
  springs->extras[springs->batch_count].a[lane] = a;
  springs->extras[springs->batch_count].b[lane] = a + span * along;
  return true;
}

// A batch has one stay from each of four neighbouring threads.
static void lay(const jg_mesh *cloth, jg_springs *springs, weave way, int limit) {
  for (int link = 0; link + 1 < way.links; link += JG_STAY_SPAN) {
    int span = (int)lesser(way.links - link, JG_STAY_SPAN);
    for (int thread = 0; thread < way.threads; thread += JG_BATCH) {
      if (springs->batch_count == limit) return;
      int a = cloth->first + link * way.along + thread * way.across;
      springs->batches[springs->batch_count] = (jg_spring_batch){
          a, a + span * way.along, .rest = {INFINITY, INFINITY, INFINITY, INFINITY}};
      springs->extras[springs->batch_count] = (jg_spring_extras){0};
      bool any = false;
      for (int lane = 0; lane < JG_BATCH && thread + lane < way.threads; lane++) {
        any |= tie(cloth, springs, a + lane * way.across, way.along, span, lane);
      }
      springs->batch_count += any;
    }
  }
}

// The ends of stays down the columns are neighbours in memory, and those along the rows are not.
jg_spring_set jg_lay_stays(const jg_mesh *cloth, jg_springs *springs) {
  jg_spring_set stays = {springs->batch_count};
  int whole = 0;
  for (int k = 0; k < cloth->spring_count; k++)
    whole += is_whole(&springs->list[cloth->first_spring + k]);
  int limit = stays.first + jg_most_stay_batches(whole);
  lay(cloth, springs, (weave){cloth->columns, cloth->rows - 1, 1, cloth->columns}, limit);
  stays.runs_end = stays.alternates_end = springs->batch_count;
  lay(cloth, springs, (weave){cloth->rows, cloth->columns - 1, cloth->columns, 1}, limit);
  stays.end = springs->batch_count;
  return stays;
}
