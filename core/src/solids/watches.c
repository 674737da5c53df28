#include "solids/watches.h"

#include "solids/patches.h"
#include "solids/stance.h"
#include "solids/sweep.h"

// A pair that has used this share of its leeway is looked at again once it has all but stopped. So
// what comes to rest does so on its true corners.
static const float SETTLED = 0.125F, STOPPED = 1.0F / 16;

// No watch sees more motion than this many times the longest step of any solid.
static const float MOST_SEEN = 6;

static const float NOT_DUE = -1;

enum { MOST_QUEUED = 64 };

static jg_watch_batch *batch_of(const jg_solid_step *step, int watch) {
  return &step->state->watches[watch / JG_BATCH];
}

static int pair_of(const jg_solid_step *step, int watch) {
  return batch_of(step, watch)->pair[watch % JG_BATCH];
}

// ---- Obstacles that move ----

static void drive(const jg_solid_step *step, int pair) {
  const jg_contact_step *of = step->contacts;
  int k = collider_at(of->contacts, pair, 1)->first;
  const jg_rigid_polygon *obstacle = &of->obstacles->list[k];
  jg_transform now = jg_obstacle_transform(obstacle, (double)of->substep / of->substeps);
  jg_pose from = obstacle->pose, to = obstacle->target;
  double turn = to.angle - from.angle;
  turn -= 2 * JG_PI * (fabs(turn) > JG_PI ? floor(turn / (2 * JG_PI) + 0.5) : 0);
  jg_row *rows = of->contacts->rows + row_of_obstacle(of, k);
  rows[0] =
      (jg_row){{(float)((to.x - from.x) / of->substeps), (float)((to.y - from.y) / of->substeps),
                (float)(now.offset.x - from.x), (float)(now.offset.y - from.y)}};
  rows[1] = (jg_row){{(float)(turn / of->substeps), (float)now.turn.x, 0, (float)now.turn.y}};
}

void jg_drive_obstacles(const jg_solid_step *step) {
  for (int link = step->first_driver; link;
       link = batch_of(step, link - 1)->next_driver[(link - 1) % JG_BATCH])
    drive(step, pair_of(step, link - 1));
}

// ---- Setting watches ----

// Also gives the pair's patches their lanes.
JG_INLINE void set_watch(jg_solid_step *step, int watch, jg_patch *head, const jg_side *sides) {
  jg_watch_batch *batch = batch_of(step, watch);
  int lane = watch % JG_BATCH, end = watched_end(sides),
      no_rotor = row_of_ground(step->contacts->contacts) + 1;
  const jg_side *own = &sides[end], *other = &sides[!end];
  jg_vec span = other->still ? vec(0, 0) : vec_sub(own->origin, other->origin);
  jg_vec place = other->still ? vec_sub(head->seen_place, own->origin) : head->seen_place;
  batch->rows[0][lane] = own->row;
  batch->rows[1][lane] = other->row;
  batch->rotors[0][lane] = own->swing > 0 ? own->rotor : no_rotor;
  batch->rotors[1][lane] = other->swing > 0 ? other->rotor : no_rotor;
  store_vec(batch->span, lane, span);
  store_vec(batch->seen_place, lane, place);
  store_vec(batch->seen_turn, lane, head->seen_turn);
  batch->swing[lane] = (float)own->swing;
  batch->leeway[lane] = head->leeway;
  for (jg_patch *patch = head; patch && patch->count > 0;
       patch = patch_at(step->state, patch->next))
    jg_place_patch(step, patch, sides);
}

// A pair that is out of date waits for its first review, unless it has a warm start to give.
static void watch_pair(jg_solid_step *step, int pair) {
  jg_contacts *contacts = step->contacts->contacts;
  const jg_side sides[] = {side_of(step, pair, 0), side_of(step, pair, 1)};
  const jg_manifold *manifold = &contacts->pairs[pair].edges;
  if (!can_move(&sides[0]) && !can_move(&sides[1])) return;
  jg_patch *head = manifold->first ? patch_at(step->state, manifold->first)
                                   : jg_add_patch(step->state, contacts, pair);
  if (!head || step->watch_count / JG_BATCH >= step->state->patch_room / JG_PATCHES_PER_BATCH)
    return;
  int watch = step->watch_count++;
  jg_watch_batch *batch = batch_of(step, watch);
  if (watch % JG_BATCH == 0)
    *batch = (jg_watch_batch){.leeway = {INFINITY, INFINITY, INFINITY, INFINITY}};
  batch->pair[watch % JG_BATCH] = pair;
  for (int end = 0; end < 2; end++) step->unbounded |= !sides[end].shape && !sides[end].still;
  jg_collider *other = sides[1].collider;
  if (is_scenery(other) && !sides[1].still && other->cohort != step->contacts->cohort) {
    other->cohort = step->contacts->cohort;
    batch->next_driver[watch % JG_BATCH] = step->first_driver;
    step->first_driver = watch + 1;
    drive(step, pair);
  }
  jg_begin_pair(step, head);
  if (manifold->listed_until < 0 || head->stillness != stillness_of(sides)) {
    head->leeway = -1;
    if (head->count > 0 || manifold->placed) jg_collide_pair(step, head, sides, 0);
  }
  set_watch(step, watch, head, sides);
}

// Pairs wait here to be watched in the order of their colliders. The order in which the broad phase
// finds them depends on other islands, and must not decide which is solved first.
typedef struct queue {
  int pairs[MOST_QUEUED], count;
} queue;

static void flush(jg_solid_step *step, queue *it) {
  for (int k = 0; k < it->count; k++) watch_pair(step, it->pairs[k]);
  it->count = 0;
}

static inline int64_t key_of(const jg_solid_step *step, int pair) {
  const int *both = step->contacts->contacts->pairs[pair].colliders;
  return (int64_t)both[0] << 32 | both[1];
}

static inline void enqueue(jg_solid_step *step, queue *it, int pair) {
  if (it->count == MOST_QUEUED) flush(step, it);
  int k = it->count++;
  for (; k > 0 && key_of(step, it->pairs[k - 1]) > key_of(step, pair); k--)
    it->pairs[k] = it->pairs[k - 1];
  it->pairs[k] = pair;
}

// Pairs that are found within a tick join the front of the list.
static void watch_new_pairs(jg_solid_step *step) {
  const jg_contacts *contacts = step->contacts->contacts;
  int first = step->contacts->set.first_solid_pair;
  queue waiting;
  waiting.count = 0;
  for (int pair = first; pair != step->watched_pairs; pair = contacts->pairs[pair].next) {
    if (contacts->pairs[pair].kind == JG_OF_SOLIDS) enqueue(step, &waiting, pair);
    step->slack = -1;
  }
  flush(step, &waiting);
  step->watched_pairs = first;
}

// Solid by solid. That leaves the pairs of discs with pinned solids.
void jg_begin_patches(jg_solid_step *step) {
  const jg_contact_step *of = step->contacts;
  const jg_contacts *contacts = of->contacts;
  queue waiting;
  waiting.count = 0;
  for (int k = 0; k < step->solid_count; k++) {
    EACH_PAIR_OF (link, contacts, step->colliders[k]) {
      const jg_collider *other = &contacts->colliders[partner_at(contacts, link)];
      bool is_own = link % 2 == 0 || other->fixed || other->loose;
      if (is_own && contacts->pairs[link / 2].kind == JG_OF_SOLIDS && takes_part(of, other))
        enqueue(step, &waiting, link / 2);
    }
    flush(step, &waiting);
  }
  step->watched_pairs = of->set.first_solid_pair;
  for (int pair = step->watched_pairs; pair && of->any_loose; pair = contacts->pairs[pair].next) {
    const jg_collider *a = collider_at(contacts, pair, 0), *b = collider_at(contacts, pair, 1);
    if (contacts->pairs[pair].kind == JG_OF_SOLIDS && (is_solid(a) ? a : b)->fixed &&
        (a->loose || b->loose))
      watch_pair(step, pair);
  }
  jg_warm_patches(step, false);
}

// ---- Reviewing them ----

// Bounds on how far a side has gone since it was looked at, and on how far it goes in this substep.
typedef struct sighting {
  wide gone, going;
} sighting;

JG_INLINE wide taxicab(wide_vec a) { return wide_abs(a.x) + wide_abs(a.y); }

JG_INLINE sighting sight(const jg_row *rows, const jg_watch_batch *batch, int lane) {
  wide between[4], own[4], frame[4], swing = load(batch->swing + lane);
  subtract_rows(rows, batch->rows[0] + lane, batch->rows[1] + lane, between);
  gather_rows(rows, batch->rotors[0] + lane, own);
  gather_rows(rows, batch->rotors[1] + lane, frame);
  frame[JG_SIN] = -frame[JG_SIN];
  wide_vec span =
      wide_add(load_vec(batch->span, lane), (wide_vec){between[JG_FROM_X], between[JG_FROM_Y]});
  wide_vec moved = wide_sub(rotated(span, frame), load_vec(batch->seen_place, lane));
  wide_vec turned = wide_sub(rotated((wide_vec){own[JG_COS], own[JG_SIN]}, frame),
                             load_vec(batch->seen_turn, lane));
  wide_vec moving = wide_move((wide_vec){between[JG_STEP_X], between[JG_STEP_Y]}, wide_right(span),
                              frame[JG_TURN]);
  return (sighting){taxicab(moved) + taxicab(turned) * swing,
                    taxicab(moving) + wide_abs(own[JG_TURN] - frame[JG_TURN]) * swing};
}

JG_OUT_OF_LINE void look_again(jg_solid_step *step, int watch, float motion, int64_t since) {
  const jg_contacts *contacts = step->contacts->contacts;
  int pair = pair_of(step, watch);
  bool is_new = batch_of(step, watch)->leeway[watch % JG_BATCH] < 0;
  if (!is_new && collider_at(contacts, pair, 0)->jolted < since &&
      collider_at(contacts, pair, 1)->jolted < since)
    return;
  const jg_side sides[] = {side_of(step, pair, 0), side_of(step, pair, 1)};
  jg_patch *head = patch_at(step->state, contacts->pairs[pair].edges.first);
  jg_collide_pair(step, head, sides, motion);
  set_watch(step, watch, head, sides);
}

// Notes the motion of each watch that is due, and returns whether any is.
static bool find_due(jg_solid_step *step, float settled) {
  float stopped = STOPPED / (float)step->contacts->substeps;
  wide excess = wide_of(-INFINITY), most = wide_of(NOT_DUE);
  for (int first = 0; first < step->watch_count; first += JG_BATCH) {
    jg_watch_batch *batch = batch_of(step, first);
    EACH_LANE (lane) {
      sighting seen = sight(step->contacts->contacts->rows, batch, lane);
      wide leeway = load(batch->leeway + lane), beyond = seen.gone + seen.going - leeway;
      wide_mask is_due =
          (beyond > 0) | ((seen.gone > settled * leeway) & (seen.going < stopped * seen.gone));
      wide due = wide_select(is_due, seen.going, wide_of(NOT_DUE));
      store(batch->due + lane, due);
      most = wide_max(most, due);
      excess = wide_max(excess, beyond);
    }
  }
  step->slack = -wide_greatest(excess);
  return wide_greatest(most) > NOT_DUE;
}

// Looking again changes the rows, so all are sighted first.
bool jg_review_patches(jg_solid_step *step, int64_t since) {
  int watched = step->watch_count;
  watch_new_pairs(step);
  step->slack -= MOST_SEEN * step->longest;
  if (step->slack > 0 && !step->unbounded) return false;
  bool is_first = step->contacts->substep == 0 && !since;
  if (!find_due(step, is_first ? SETTLED : 2) && step->watch_count == watched) return false;
  for (int first = 0; first < step->watch_count; first += JG_BATCH) {
    const float *due = batch_of(step, first)->due;
    if (due[0] + due[1] + due[2] + due[3] == JG_BATCH * NOT_DUE) continue;
    for (int lane = 0; lane < JG_BATCH; lane++) {
      if (due[lane] > NOT_DUE) look_again(step, first + lane, due[lane], since);
    }
  }
  step->slack = 0;
  jg_warm_patches(step, true);
  return true;
}

void jg_end_patches(jg_solid_step *step, bool kept) {
  jg_contacts *contacts = step->contacts->contacts;
  if (kept) jg_locate_patches(step);
  for (int watch = 0; watch < step->watch_count; watch++) {
    jg_end_pair(step, pair_of(step, watch), kept);
    for (int end = 0; end < 2 && step->unbounded; end++) {
      int row = batch_of(step, watch)->rows[end][watch % JG_BATCH];
      if (row < contacts->first_rim) contacts->colours_used[row] = 0;
    }
  }
}
