#include "solids/patches.h"

#include "contacts/law.h"
#include "solids/batches.h"
#include "solids/touches.h"

// An old point hands its force on only to a new one whose normal has a greater cosine with its own.
static const double ALIKE = 0.8;

// ---- The pool ----

// A pair that is dropped or forgotten leaves its patches behind, so they are collected from time to
// time.
static void collect(jg_solid_contacts *state, const jg_contacts *contacts) {
  for (int link = 1; link <= state->patch_count; link++) {
    int pair = patch_at(state, link)->pair;
    if (contacts->pairs[pair].kind != JG_OF_SOLIDS || contacts->pairs[pair].edges.first != link)
      continue;
    EACH_PATCH (patch, state, contacts, pair) patch->marked = true;
  }
  int used = 0;
  for (int link = state->patch_count; link > 0; link--) {
    jg_patch *patch = patch_at(state, link);
    used += patch->marked;
    if (!patch->marked) {
      *patch = (jg_patch){.next = state->first_vacant_patch};
      state->first_vacant_patch = link;
    }
    patch->marked = false;
  }
  state->until_collection = used / 2 + 16;
}

jg_patch *jg_add_patch(jg_solid_contacts *state, jg_contacts *contacts, int pair) {
  if (--state->until_collection < 0 && !state->first_vacant_patch) collect(state, contacts);
  int link = state->first_vacant_patch;
  if (link) state->first_vacant_patch = patch_at(state, link)->next;
  if (!link && state->patch_count < state->patch_room) link = ++state->patch_count;
  contacts->crowded |= !link;
  if (!link) return NULL;
  int *end = &contacts->pairs[pair].edges.first;
  while (*end) end = &patch_at(state, *end)->next;
  *end = link;
  *patch_at(state, link) = (jg_patch){pair};
  return patch_at(state, link);
}

// ---- Frames ----

static const jg_bearing WORLD = {.turn = {1, 0}};

static jg_vec to_world(const jg_bearing *frame, jg_vec place) {
  return vec_add(frame->centre, vec_rotate(place, frame->turn));
}

static jg_vec to_frame(const jg_bearing *frame, jg_vec place) {
  return vec_rotate(vec_sub(place, frame->centre), conjugate(frame->turn));
}

static const jg_bearing *frame_of(const jg_bearing *bearings, int stillness, int end) {
  return stillness >> end & 1 ? &WORLD : &bearings[end];
}

jg_spot jg_spot_of(const jg_patch *patch, int k, const jg_bearing *bearings, int stillness) {
  const jg_bearing *own = frame_of(bearings, stillness, patch->reference);
  jg_vec place = to_world(frame_of(bearings, stillness, !patch->reference), patch->points[k]);
  jg_vec from = patch->curve ? to_world(own, patch->face) : own->centre;
  jg_vec normal = patch->curve ? vec_scale(vec_unit(vec_sub(place, from)), patch->curve)
                               : vec_rotate(patch->face, own->turn);
  return (jg_spot){vec_move(place, normal, -patch->radius),
                   vec_scale(normal, patch->reference ? 1 : -1),
                   vec_dot(vec_sub(place, from), normal) - patch->offsets[k]};
}

// A second point whose reference is the other side is replaced by the place under it.
static void shape_patch(jg_patch *patch, const jg_collision *it, const int *indices) {
  const jg_touch_point *first = &it->points[indices[0]];
  int stillness = stillness_of(it->sides);
  const jg_bearing *own = frame_of(it->bearings, stillness, first->reference),
                   *other = frame_of(it->bearings, stillness, !first->reference);
  patch->count = indices[1] == JG_NONE ? 1 : 2;
  patch->reference = (uint8_t)first->reference;
  patch->curve = (int8_t)first->curve;
  patch->exit = it->exit;
  patch->radius = (float)first->radius;
  patch->face =
      first->curve ? to_frame(own, first->centre) : vec_rotate(first->normal, conjugate(own->turn));
  for (int k = 0; k < patch->count; k++) {
    const jg_touch_point *point = &it->points[indices[k]];
    jg_vec place = point->reference == first->reference
                       ? point->place
                       : vec_move(point->place, point->normal, -point->gap);
    patch->points[k] = to_frame(other, place);
    patch->offsets[k] =
        vec_dot(vec_sub(place, first->curve ? first->centre : own->centre), first->normal) -
        point->gap;
  }
}

// ---- Finding a pair's patches again ----

// What an old patch hands on.
typedef struct legacy {
  jg_spot spots[2];
  float forces[3], means[3], force[2];
  int count;
  bool pressed;
} legacy;

static bool is_loaded(const jg_patch *patch) { return patch->forces[0] + patch->forces[1] > 0; }

// Empties the pair's patches, and returns how many had something to hand on.
static int gather_legacies(const jg_solid_step *step, const jg_patch *head, jg_collision *it,
                           legacy *legacies, jg_vec *exit) {
  int count = 0;
  EACH_PATCH (patch, step->state, step->contacts->contacts, head->pair) {
    if (patch->lane) jg_lift_patch(step, patch);
    if (patch->count > 0 && (patch->exit || patch->pressed || is_loaded(patch)) &&
        count < JG_MOST_PATCHES) {
      legacy *own = &legacies[count++];
      own->count = patch->count;
      own->pressed = patch->pressed;
      store_pair(own->force, load_pair(patch->force));
      for (int k = 0; k < patch->count; k++) {
        own->spots[k] = jg_spot_of(patch, k, it->bearings, head->stillness);
        it->loaded_places[it->loaded_count] = own->spots[k].place;
        it->loaded_normals[it->loaded_count] = own->spots[k].normal;
        it->loaded_count += patch->forces[k] > 0 && !patch->exit;
      }
      for (int k = 0; k < 3; k++) {
        own->forces[k] = patch->forces[k];
        own->means[k] = patch->means[k];
      }
      if (patch->exit)
        *exit =
            vec_scale(own->spots[0].normal, lesser(own->spots[0].gap, 0) * (it->small ? 1 : -1));
      if (!it->way_back.x && !it->way_back.y)
        it->way_back = vec_scale(own->spots[0].normal, it->small ? -1 : 1);
      patch->pressed = false;
      store_pair(patch->force, vec(0, 0));
    }
    patch->count = 0;
    for (int k = 0; k < 3; k++) patch->forces[k] = patch->means[k] = 0;
  }
  return count;
}

// The nearest point of the new patches that faces the same way, as 2 × its patch + its number.
static int find_heir(const jg_collision *it, jg_spot old) {
  int heir = JG_NONE;
  double least = INFINITY;
  for (int n = 0; n < 2 * it->patch_count; n++) {
    if (it->patches[n / 2][n % 2] == JG_NONE) continue;
    const jg_touch_point *point = &it->points[it->patches[n / 2][n % 2]];
    jg_vec way = vec_sub(vec_move(point->place, point->normal, -point->radius), old.place);
    if (vec_dot(point->normal, old.normal) * (point->reference ? 1 : -1) < ALIKE ||
        vec_dot(way, way) >= least)
      continue;
    least = vec_dot(way, way);
    heir = n;
  }
  return heir;
}

static void add_force(jg_patch *patch, int k, const legacy *old, int from) {
  patch->forces[k] += old->forces[from];
  patch->means[k] += old->means[from];
}

// What has pressed in this tick is still reported, though it has parted: by the first patch.
static void hand_on(const jg_collision *it, const legacy *old, jg_patch *const *patches) {
  jg_patch *last = NULL;
  int heavier = old->count == 2 && old->forces[1] > old->forces[0];
  for (int k = 0; k < old->count; k++) {
    int heir = find_heir(it, old->spots[k]);
    if (heir == JG_NONE) continue;
    add_force(patches[heir / 2], heir % 2, old, k);
    if (k == heavier) add_force(last = patches[heir / 2], 2, old, 2);
  }
  if (!old->pressed) return;
  jg_patch *reporter = last ? last : patches[0];
  store_pair(reporter->force, vec_add(load_pair(reporter->force), load_pair(old->force)));
  if (!reporter->pressed) {
    store_pair(reporter->normal, old->spots[heavier].normal);
    reporter->point = old->spots[heavier].place;
  }
  reporter->pressed = true;
}

// A circle looks the same however it has turned.
static jg_vec outline_turn(const jg_collision *it, int end) {
  return it->sides[end].swing > 0 && !it->sides[end].still ? it->bearings[end].turn : vec(1, 0);
}

static void note_bearings(jg_patch *head, const jg_collision *it) {
  int end = watched_end(it->sides);
  jg_vec back = conjugate(outline_turn(it, !end));
  jg_vec from = it->sides[!end].still ? vec(0, 0) : it->bearings[!end].centre;
  head->seen_place = vec_rotate(vec_sub(it->bearings[end].centre, from), back);
  head->seen_turn = vec_rotate(outline_turn(it, end), back);
  head->leeway = (float)it->leeway;
  head->stillness = (uint8_t)stillness_of(it->sides);
}

void jg_collide_pair(jg_solid_step *step, jg_patch *head, const jg_side *sides, double motion) {
  jg_contacts *contacts = step->contacts->contacts;
  jg_manifold *manifold = &contacts->pairs[head->pair].edges;
  jg_collision it; // its points are left unset, since they are many
  it.step = step->contacts;
  for (int end = 0; end < 2; end++) {
    it.sides[end] = sides[end];
    it.bearings[end] = bearing_of(step, &sides[end]);
  }
  it.small = sides[1].reach < sides[0].reach;
  it.size = lesser(sides[0].size, sides[1].size);
  it.margin = JG_TRUSTED * it.size + motion;
  it.loaded_count = 0;
  it.way_back = vec(0, 0);
  it.fresh = manifold->fresh;
  legacy legacies[JG_MOST_PATCHES];
  jg_vec exit = {0, 0};
  int count = gather_legacies(step, head, &it, legacies, &exit);
  jg_find_touches(&it, exit);

  jg_patch *patches[JG_MOST_PATCHES] = {head};
  for (int n = 0; n < it.patch_count; n++) {
    if (n > 0 && !(patches[n] = patch_at(step->state, patches[n - 1]->next)))
      patches[n] = jg_add_patch(step->state, contacts, head->pair);
    if (patches[n]) shape_patch(patches[n], &it, it.patches[n]);
    if (!patches[n]) it.patch_count = n;
  }
  for (int k = 0; k < count; k++) hand_on(&it, &legacies[k], patches);
  note_bearings(head, &it);
  manifold->fresh = manifold->placed = false;
  manifold->listed_until = 0;
}

// ---- The start and the end of a tick ----

// Drops the empty patches that the last tick left behind the first.
void jg_begin_pair(const jg_solid_step *step, jg_patch *head) {
  for (jg_patch *patch = head; patch; patch = patch_at(step->state, patch->next)) {
    if (patch->next && patch_at(step->state, patch->next)->count == 0) patch->next = 0;
    patch->was_pressed = patch->pressed;
    patch->pressed = false;
    store_pair(patch->force, vec(0, 0));
    for (int k = 0; k < 3 && patch->count > 0; k++) {
      wide force = wide_of(patch->forces[k]),
           mean = wide_of(is_loaded(patch) ? patch->means[k] : 0);
      calm(&force, &mean);
      patch->forces[k] = wide_lane(force, 0);
      patch->means[k] = wide_lane(mean, 0);
    }
  }
}

static void find_spots(const jg_solid_step *step, const jg_patch *patch, jg_spot *spots) {
  jg_bearing bearings[2];
  for (int end = 0; end < 2; end++) {
    jg_side side = side_of(step, patch->pair, end);
    bearings[end] = bearing_of(step, &side);
  }
  int stillness =
      patch_at(step->state, step->contacts->contacts->pairs[patch->pair].edges.first)->stillness;
  for (int k = 0; k < 2; k++)
    spots[k] = jg_spot_of(patch, k * (patch->count - 1), bearings, stillness);
}

jg_spot jg_lowest_spot(const jg_solid_step *step, const jg_patch *patch) {
  jg_spot spots[2];
  find_spots(step, patch, spots);
  return spots[spots[1].gap < spots[0].gap];
}

// Where its force acts.
JG_OUT_OF_LINE void locate_force(const jg_solid_step *step, jg_patch *patch) {
  jg_spot spots[2];
  find_spots(step, patch, spots);
  jg_spot first = spots[0], last = spots[1];
  double share = is_loaded(patch) ? patch->forces[1] / (patch->forces[0] + patch->forces[1])
                 : fabs(first.gap - last.gap) < 0.01 * vec_length(vec_sub(last.place, first.place))
                     ? 0.5
                     : last.gap < first.gap;
  patch->point = vec_move(first.place, vec_sub(last.place, first.place), share);
}

void jg_end_pair(const jg_solid_step *step, int pair, bool kept) {
  const jg_contact_step *of = step->contacts;
  jg_manifold *manifold = &of->contacts->pairs[pair].edges;
  float to_newtons = 1 / (of->h * of->h * (float)of->substeps), sum[2] = {0, 0};
  EACH_PATCH (patch, step->state, of->contacts, pair) {
    if (kept && patch->lane && patch->count > 0) jg_read_patch(step, patch);
    patch->lane = 0;
    patch->pressed &= kept;
    if (!isfinite(patch->forces[0] + patch->forces[1] + patch->forces[2]))
      patch->count = 0; // it blew up
    for (int k = 0; k < 2; k++) sum[k] -= patch->force[k] = kept ? patch->force[k] * to_newtons : 0;
    if (patch->pressed && !patch->was_pressed && patch->count > 0) locate_force(step, patch);
  }
  store_pair(manifold->force, load_pair(sum));
  if (!kept) manifold->listed_until = -1;
}
