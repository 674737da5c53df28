#include "collision/broad_phase.h"

// A wider margin means more pairs, and a narrower one more refitting.
static const double RESTING_MARGIN = 0.2; // of a disc's radius
static const double MOVING_MARGIN = 1;    // at most this much more, for the way ahead
static const double TICKS_AHEAD = 3;
static const double LEAD = 0.8; // the share of that by which a box is put ahead

// A disc gives up after meeting this many others, and the world counts as crowded.
enum { MOST_MET = 256 };

static int layer_of(const jg_collider *it) {
  return is_scenery(it)               ? JG_SCENERY_LAYER
         : it->type == JG_MERE_POINTS ? JG_POINT_LAYER
         : it->loose                  ? JG_DISC_LAYER
                                      : JG_BODY_LAYER;
}

// ---- Pairs ----

static jg_links *links_at(const jg_contacts *contacts, int link) {
  return &contacts->pairs[link / 2].links[link % 2];
}

static int end_count(const jg_collider_pair *pair) {
  return 1 + (pair->colliders[0] != pair->colliders[1]);
}

static jg_pair_kind kind_of_pair(const jg_collider *a, const jg_collider *b) {
  if (a->type == JG_DISC && b->type == JG_DISC) return JG_OF_DISCS;
  if (is_pool(a) || is_pool(b)) return JG_OF_POOL;
  bool has_solid = is_solid(a) || is_solid(b);
  return has_solid && !is_soft(a) && !is_soft(b) ? JG_OF_SOLIDS : JG_OF_EDGES;
}

static int add_pair(jg_contacts *contacts, int a, int b) {
  bool flip =
      is_scenery(&contacts->colliders[a]) || (!is_scenery(&contacts->colliders[b]) && b < a);
  bool with_scenery = is_scenery(&contacts->colliders[flip ? a : b]);
  if (contacts->live_pairs >= contacts->pair_room.all ||
      (!with_scenery && contacts->yielding_pairs >= contacts->pair_room.yielding)) {
    contacts->crowded = true;
    return 0;
  }
  int p = contacts->first_vacant_pair;
  if (p) contacts->first_vacant_pair = contacts->pairs[p].next;
  if (!p) p = ++contacts->pair_count;
  jg_collider_pair *pair = &contacts->pairs[p];
  *pair = (jg_collider_pair){
      {flip ? b : a, flip ? a : b},
      .kind = (uint8_t)kind_of_pair(&contacts->colliders[a], &contacts->colliders[b])};
  if (!is_of_discs(contacts, p)) pair->edges = (jg_manifold){.listed_until = -1, .fresh = true};
  for (int end = 0; end < end_count(pair); end++) {
    int *first = &collider_at(contacts, p, end)->first_link;
    pair->links[end].after = *first;
    if (*first) links_at(contacts, *first)->before = 2 * p + end;
    *first = 2 * p + end;
  }
  contacts->live_pairs++;
  contacts->yielding_pairs += !with_scenery;
  contacts->homeless++;
  return p;
}

int jg_require_pair(jg_contacts *contacts, int a, int b) {
  EACH_PAIR_OF (link, contacts, a) {
    if (partner_at(contacts, link) == b) return link / 2;
  }
  return add_pair(contacts, a, b);
}

void jg_drop_pair(jg_contacts *contacts, int p) {
  jg_collider_pair *pair = &contacts->pairs[p];
  if (!is_of_discs(contacts, p)) contacts->live -= pair->edges.count;
  contacts->yielding_pairs -= !is_scenery(collider_at(contacts, p, 1));
  for (int end = 0; end < end_count(pair); end++) {
    jg_links it = pair->links[end];
    *(it.before ? &links_at(contacts, it.before)->after
                : &collider_at(contacts, p, end)->first_link) = it.after;
    if (it.after) links_at(contacts, it.after)->before = it.before;
  }
  *pair = (jg_collider_pair){.next = contacts->first_vacant_pair};
  contacts->first_vacant_pair = p;
  contacts->live_pairs--;
  contacts->regrouped = true;
}

// ---- Boxes ----

// The boxes of two discs stand for the circles inside them.
static bool are_near(const jg_contacts *contacts, const jg_world_def *options, int a, int b) {
  jg_box of_a = contacts->hash.proxies[a].box, of_b = contacts->hash.proxies[b].box;
  if (b == 0) return options->has_bounds && !box_contains(options->bounds, of_a);
  if (contacts->colliders[a].type != JG_DISC || contacts->colliders[b].type != JG_DISC)
    return boxes_meet(of_a, of_b);
  jg_vec apart = {of_a.xmin + of_a.xmax - of_b.xmin - of_b.xmax,
                  of_a.ymin + of_a.ymax - of_b.ymin - of_b.ymax};
  double reach = of_a.xmax - of_a.xmin + of_b.xmax - of_b.xmin;
  return vec_dot(apart, apart) <= reach * reach;
}

typedef struct search {
  jg_contacts *contacts;
  const jg_world_def *options; // NULL takes whatever the query meets
  int collider;
  int met, first_new;
} search;

static bool meet(void *context, int other) {
  search *s = context;
  jg_contacts *contacts = s->contacts;
  const jg_collider *a = &contacts->colliders[s->collider], *b = &contacts->colliders[other];
  if (a->loose && b->loose && b->size <= 2 * a->size && 2 * b->size >= a->size &&
      ++s->met > MOST_MET) {
    contacts->crowded |= a->group == 0 || a->group != b->group;
    return false;
  }
  if (b->seen == contacts->searches || (a->fixed && b->fixed) || a->anchored || b->anchored ||
      (a->group != 0 && a->group == b->group) || (is_pool(a) && is_pool(b)))
    return true;
  if (s->options && !are_near(contacts, s->options, s->collider, other)) return true;
  int pair = add_pair(contacts, s->collider, other);
  if (!pair) return true;
  contacts->pairs[pair].next = s->first_new;
  s->first_new = pair;
  return true;
}

// Marks what it is paired with already.
static inline search begin_search(jg_contacts *contacts, const jg_world_def *options,
                                  int collider) {
  contacts->colliders[collider].seen = ++contacts->searches;
  EACH_PAIR_OF (link, contacts, collider)
    contacts->colliders[partner_at(contacts, link)].seen = contacts->searches;
  return (search){contacts, options, collider};
}

int jg_refit(jg_contacts *contacts, const jg_world_def *options, int collider, jg_box box) {
  jg_collider *it = &contacts->colliders[collider];
  int own = layer_of(it);
  // Equal discs share one grid whatever their speeds, so that a search has only that to look in.
  jg_file_proxy(&contacts->hash, collider, own, box,
                2 * (1 + RESTING_MARGIN + MOVING_MARGIN) * it->radius);
  it->refitted = true;
  if (!it->watched) contacts->watched[contacts->watched_count++] = collider;
  it->watched = true;

  search s = begin_search(contacts, options, collider);
  if (own != JG_SCENERY_LAYER) meet(&s, 0);
  for (int layer = 0; layer < JG_LAYERS; layer++) {
    bool meets = own == JG_SCENERY_LAYER ? layer != JG_SCENERY_LAYER
                                         : layer == JG_SCENERY_LAYER ||
                                               (own != JG_POINT_LAYER && layer != JG_POINT_LAYER);
    if (meets) jg_query_proxies(&contacts->hash, layer, box, meet, &s);
  }
  return s.first_new;
}

// A mere point has few pairs, however wide its margin is.
JG_INLINED double jg_loose_margin(const jg_collider *it, const jg_world_def *options,
                                  double ahead) {
  if (it->fixed) return 0;
  if (it->radius == 0) return 4 * (ahead + fabs(options->gravity) * options->dt * options->dt);
  return RESTING_MARGIN * it->radius + lesser(TICKS_AHEAD * ahead, MOVING_MARGIN * it->radius);
}

// The box is put ahead of the particle, so that it lasts longer.
int jg_refit_loose(jg_contacts *contacts, const jg_world_def *options, int collider, jg_vec from,
                   jg_vec step, double ahead) {
  const jg_collider *it = &contacts->colliders[collider];
  double spare = jg_loose_margin(it, options, ahead),
         lead = LEAD * lesser(TICKS_AHEAD * ahead, spare - RESTING_MARGIN * it->radius);
  double length = vec_length(step);
  field_set(contacts->anchor, it->first,
            vec_move(from, step, length > 0 ? 0.5 + lead / length : 0));
  jg_vec anchor = field_get(contacts->anchor, it->first);
  double margin = spare + 0.501 * length + 2e-7 * (fabs(anchor.x) + fabs(anchor.y));
  contacts->margin[it->first] = it->fixed ? INFINITY : (float)margin;
  return jg_refit(contacts, options, collider,
                  box_widened(box_around(anchor), it->radius + margin));
}

void jg_foresee(jg_contacts *contacts, int collider, jg_box box) {
  search s = begin_search(contacts, NULL, collider);
  jg_query_proxies(&contacts->hash, JG_BODY_LAYER, box, meet, &s);
  contacts->colliders[collider].refitted = true;
}

void jg_prune_pairs(jg_contacts *contacts, const jg_world_def *options, int collider) {
  for (int link = contacts->colliders[collider].first_link, next; link; link = next) {
    next = links_at(contacts, link)->after;
    const int *both = contacts->pairs[link / 2].colliders;
    if (contacts->pairs[link / 2].kind != JG_TIED && !are_near(contacts, options, both[0], both[1]))
      jg_drop_pair(contacts, link / 2);
  }
  contacts->colliders[collider].refitted = false;
}
