// Drops are sorted into level strips, as high as a search reaches, and along each strip from left
// to right. So a drop's neighbours lie in three runs, which are tested four drops at a time.
#include "liquids/kernel.h"
#include "liquids/state.h"

#include <string.h>

enum { COLUMNS = 8 };           // in a range
enum { STRIP = 1 << 16 };       // what the next strip adds to a key
enum { MOST_NEAR = 512 };       // room in a list, of which half may be used
enum { USUAL_NEIGHBOURS = 20 }; // room for so many is kept for each drop that has yet to be listed

// What pads a list, or the last batch, is out of everything's reach.
static const float FAR = 1e9F;

// ---- Sorting ----

// The outermost take all that lies beyond.
static inline uint32_t cell_of(double place, double per_unit) {
  return (uint32_t)clamp(place * per_unit + 0.5 * STRIP, 2 * COLUMNS, STRIP - 2 * COLUMNS);
}

static inline uint32_t key_at(double x, uint32_t strip, double per_range) {
  return strip * STRIP + cell_of(x, COLUMNS * per_range);
}

// A radix sort, a byte at a time. Keys are counted from the least, so most need only two or three.
static void sort_tickets(jg_flow *flow, int count, uint32_t least, uint32_t varying) {
  for (int shift = 0; shift < 32; shift += 8) {
    if ((varying >> shift & 255) == 0) continue;
    int starts[257] = {0};
    jg_ticket *from = flow->tickets, *to = flow->spare_tickets;
    for (int k = 0; k < count; k++) starts[((from[k].key - least) >> shift & 255) + 1]++;
    for (int k = 1; k < 256; k++) starts[k] += starts[k - 1];
    for (int k = 0; k < count; k++) to[starts[(from[k].key - least) >> shift & 255]++] = from[k];
    flow->tickets = to;
    flow->spare_tickets = from;
  }
}

// For any array of four bytes each.
static void reorder(const jg_flow *flow, int count, void *array) {
  const char *before = memcpy(flow->spare_tickets, array, 4 * (size_t)count);
  for (size_t k = 0; k < (size_t)count; k++)
    memcpy((char *)array + 4 * k, before + 4 * (size_t)flow->tickets[k].drop, 4);
}

static void sort_drops(const jg_liquid_step *step) {
  jg_flow *flow = step->flow;
  int count = step->count;
  double per_range = 1 / step->range;
  uint32_t column = STRIP, strip = STRIP, varying = 0;
  for (int k = 0; k < count; k++) {
    const float *row = flow->rows[k].part;
    uint32_t key = key_at(row[JG_X], cell_of(row[JG_Y], per_range), per_range);
    flow->tickets[k] = (jg_ticket){key, k};
    column = key % STRIP < column ? key % STRIP : column;
    strip = key / STRIP < strip ? key / STRIP : strip;
  }
  for (int k = 0; k < count; k++) varying |= flow->tickets[k].key - (strip * STRIP + column);
  sort_tickets(flow, count, strip * STRIP + column, varying);

  jg_row *before = flow->rows;
  flow->rows = flow->spare_rows;
  flow->spare_rows = before;
  for (int k = 0; k < count + 2 * JG_BATCH; k++) {
    flow->rows[k] = k < count ? before[flow->tickets[k].drop] : (jg_row){{FAR, FAR}};
    flow->searched_at.x[k] = flow->rows[k].part[JG_X];
    flow->searched_at.y[k] = flow->rows[k].part[JG_Y];
  }
  for (int k = count; k < count + 8; k++) flow->tickets[k].key = UINT32_MAX;
  void *arrays[] = {flow->ids, flow->kinds, flow->compression, flow->lasting};
  for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++) reorder(flow, count, arrays[k]);
}

// ---- Listing ----

// For each four bits: which are set, and how many.
static const int LANES_OF[16][4] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                    {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                    {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t COUNT_OF[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

// The first ticket from `k` on with at least that key. The usual move, of under 8, needs no branch.
JG_INLINE int skip_to(const jg_ticket *tickets, int k, uint32_t key) {
  while (JG_RARELY(tickets[k + 7].key < key)) k += 8;
  k += tickets[k + 3].key < key ? 4 : 0;
  k += tickets[k + 1].key < key ? 2 : 0;
  return k + (tickets[k].key < key);
}

// The neighbours of a batch's drops, lane by lane. Rows are only a way to move four at a time.
typedef struct listing {
  union {
    int drops[JG_BATCH][MOST_NEAR];
    jg_row rows[JG_BATCH * MOST_NEAR / 4];
  };
  int counts[JG_BATCH];
  int first[3], end[3]; // of its three runs; both only move on from one batch to the next
} listing;

// Which of the four drops from `j` on are in range of drop `i`, as bits.
JG_INLINE int test_four(const jg_liquid_step *step, bool plain, jg_field at, wide_vec own, int i,
                        int j) {
  int bits = 0;
  EACH_LANE (lane) {
    wide_vec d = wide_sub(field_load(at, j + lane), own);
    wide range = wide_of(step->range), other[4];
    if (!plain) {
      gather_rows(step->materials, step->flow->kinds + j + lane, other);
      range *= (other[JG_SPACING] + material_at(step, i)[JG_SPACING]) / 2;
    }
    bits |= wide_bits(wide_dot(d, d) < range * range) << lane;
  }
  return bits;
}

// Returns the length of the longest list.
JG_SPECIALISED int list_batch(const jg_liquid_step *step, bool plain, int i, listing *list) {
  const jg_ticket *tickets = step->flow->tickets;
  jg_field at = step->flow->searched_at;
  int last = i + JG_BATCH < step->count ? i + JG_BATCH - 1 : step->count - 1;
  int counts[JG_BATCH] = {0}, j = 0, tested = 0, most = 0;
  wide_vec own[JG_BATCH];
  EACH_OF_FOUR(k) own[k] = (wide_vec){wide_of(at.x[i + k]), wide_of(at.y[i + k])};
  for (int run = 0; run < 3; run++) {
    uint32_t shift = (uint32_t)(run - 1) * STRIP;
    int first = list->first[run] =
        skip_to(tickets, list->first[run], tickets[i].key + shift - COLUMNS);
    int end = list->end[run] =
        skip_to(tickets, list->end[run], tickets[last].key + shift + COLUMNS + 1);
    for (j = j > first ? j : first; j < end; j += JG_BATCH) {
      if (JG_RARELY((tested += JG_BATCH) > MOST_NEAR / 2) &&
          (counts[0] | counts[1] | counts[2] | counts[3]) >= MOST_NEAR / 2)
        break;
      int selves =
          (unsigned)(i + 3 - j) < 7 ? 1 << (i + 3 - j) : 0; // a drop is not its own neighbour
      EACH_OF_FOUR(k) {
        int bits = test_four(step, plain, at, own[k], i + k, j) & ~(selves << k >> 3);
        store_offset(list->drops[k] + counts[k], LANES_OF[bits], j);
        counts[k] += COUNT_OF[bits];
      }
    }
  }
  EACH_OF_FOUR(k) {
    list->counts[k] = i + k <= last ? counts[k] : 0;
    most = list->counts[k] > most ? list->counts[k] : most;
  }
  return most;
}

static void list_neighbours(const jg_liquid_step *step) {
  const jg_flow *flow = step->flow;
  int used = 0;
  listing list;
  for (int run = 0; run < 3; run++) list.first[run] = list.end[run] = 0;
  for (int i = 0; i < step->count; i += JG_BATCH) {
    int most = step->plain ? list_batch(step, true, i, &list) : list_batch(step, false, i, &list);
    int room = flow->neighbour_room - JG_BATCH - used -
               (step->count - i - 1) / JG_BATCH * USUAL_NEIGHBOURS;
    step->contacts->contacts->crowded |= most > room || most >= MOST_NEAR / 2;
    most = most < room ? most : room;
    EACH_OF_FOUR(lane) { // the shorter lists are padded with a drop that is out of reach
      int k = list.counts[lane];
      do {
        store_offset(list.drops[lane] + k, LANES_OF[0], step->count + JG_BATCH);
        store_offset(list.drops[lane] + k + 4, LANES_OF[0], step->count + JG_BATCH);
      } while ((k += 8) < most + 3);
    }
    for (int k = 0; k < most; k += 4) {
      static const int STARTS[] = {0, MOST_NEAR / 4, 2 * MOST_NEAR / 4, 3 * MOST_NEAR / 4};
      EACH_LANE (lane) {
        wide columns[4];
        gather_rows(list.rows + k / 4, STARTS + lane, columns);
        EACH_OF_FOUR(m)
        memcpy(flow->neighbours[used + k + m].drops + lane, &columns[m], sizeof(wide));
      }
    }
    flow->neighbour_ends[i / JG_BATCH] = used += most;
  }
}

void jg_find_neighbours(jg_liquid_step *step) {
  sort_drops(step);
  list_neighbours(step);
  step->strayed = 0;
}

// ---- Near a segment ----

// The first drop from `low` on whose key is at least this.
static int find_key(const jg_liquid_step *step, int low, uint32_t key) {
  const jg_ticket *tickets = step->flow->tickets;
  for (int left = step->count - low; left > 0;) {
    int half = left / 2;
    bool is_before = tickets[low + half].key < key;
    low += is_before ? left - half : 0;
    left = half;
  }
  return low;
}

void jg_visit_drops(const jg_liquid_step *step, const jg_vec *ends, double reach,
                    jg_drop_visitor *visit, void *context) {
  const jg_ticket *tickets = step->flow->tickets;
  jg_vec low = ends[ends[1].y < ends[0].y], span = vec_sub(ends[ends[1].y >= ends[0].y], low);
  double per_range = 1 / step->range;
  uint32_t last = cell_of(low.y + span.y + reach, per_range);
  int k = find_key(step, 0, cell_of(low.y - reach, per_range) * STRIP);
  while (tickets[k].key / STRIP <= last) {
    uint32_t strip = tickets[k].key / STRIP;
    double bottom = (strip - 0.5 * STRIP) * step->range - reach - low.y,
           top = bottom + step->range + 2 * reach;
    double from = span.x * (span.y > 0 ? clamp(bottom / span.y, 0, 1) : 0),
           to = span.x * (span.y > 0 ? clamp(top / span.y, 0, 1) : 1);
    int first = k = find_key(step, k, key_at(low.x + lesser(from, to) - reach, strip, per_range));
    for (uint32_t end = key_at(low.x + greater(from, to) + reach, strip, per_range);
         tickets[k].key <= end;)
      k++;
    visit(context, first, k);
    k = find_key(step, k, (strip + 1) * STRIP);
  }
}

void jg_visit_drops_round(const jg_liquid_step *step, int collider, double reach,
                          jg_drop_visitor *visit, void *context) {
  jg_box box = step->contacts->contacts->hash.proxies[collider].box;
  double y = (box.ymin + box.ymax) / 2;
  const jg_vec ends[] = {to_flow(step, vec(box.xmin, y)), to_flow(step, vec(box.xmax, y))};
  jg_visit_drops(step, ends, (box.ymax - y) / step->length + reach, visit, context);
}
