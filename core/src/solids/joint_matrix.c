#include "solids/joint_matrix.h"

#include "solids/joint_ends.h"

enum { MOST_DEGREE = 12 }; // of a node, as it is eliminated

// Rounding could take all the mass of a speck between two heavy bodies, and leave a pivot of 0.
static const double PIVOT_GUARD = 1 + 1e-14;

static inline jg_joint_entry *entry_at(const jg_joints *joints, int link) {
  return link ? &joints->entries[link - 1] : NULL;
}

// Of a node that has been eliminated.
#define EACH_COLUMN_ENTRY(entry, joints, first)                                                    \
  for (jg_joint_entry * (entry) = entry_at(joints, first); entry;                                  \
       (entry) = entry_at(joints, (entry)->next[0]))

// ---- Ordering: the fewest neighbours first, which fills nothing in along a chain or a tree ----

// The link to the entry of two nodes, which is made if there is none. Gives 0 if there is no room.
static int require_entry(const jg_joints *joints, jg_linkage *linkage, int i, int j) {
  jg_joint_node *nodes = joints->nodes;
  int from = nodes[i].degree <= nodes[j].degree ? i : j;
  for (int link = nodes[from].first_entry; link;) {
    const jg_joint_entry *entry = entry_at(joints, link);
    if (entry->nodes[0] + entry->nodes[1] == i + j) return link;
    link = entry->next[entry->nodes[1] == from];
  }
  int room = JG_ENTRIES_PER_JOINT * (linkage->end_link - linkage->first_link);
  if (linkage->end_entry - linkage->first_entry == room) return 0;
  joints->entries[linkage->end_entry++] =
      (jg_joint_entry){.nodes = {i, j}, .next = {nodes[i].first_entry, nodes[j].first_entry}};
  nodes[i].degree++;
  nodes[j].degree++;
  return nodes[i].first_entry = nodes[j].first_entry = linkage->end_entry;
}

// Keeps the entries with its remaining neighbours as its column, and joins those to each other.
static bool eliminate(const jg_joints *joints, jg_linkage *linkage, int i) {
  jg_joint_node *node = &joints->nodes[i];
  int column = 0;
  for (int link = node->first_entry, next; link; link = next) {
    jg_joint_entry *entry = entry_at(joints, link);
    int own = entry->nodes[1] == i, other = entry->nodes[!own];
    next = entry->next[own];
    if (joints->nodes[other].eliminated) continue;
    *entry = (jg_joint_entry){.nodes = {i, other}, .next = {column, entry->next[!own]}};
    joints->nodes[other].degree--;
    column = link;
  }
  node->first_entry = column;
  node->eliminated = true;
  node->earlier = linkage->last_pivot;
  *(node->earlier ? &joints->nodes[node->earlier - 1].later : &linkage->first_pivot) = i + 1;
  linkage->last_pivot = i + 1;
  EACH_COLUMN_ENTRY (entry, joints, column) {
    EACH_COLUMN_ENTRY (below, joints, entry->next[0]) {
      if (!require_entry(joints, linkage, entry->nodes[1], below->nodes[1])) return false;
    }
  }
  return true;
}

typedef struct queue {
  int first, last; // nodes, counting from 1
  int most;        // neighbours that one may have
} queue;

static void offer(queue *q, jg_joint_node *nodes, int i) {
  jg_joint_node *node = &nodes[i];
  if (!node->moves || node->eliminated || node->queued || node->degree > q->most) return;
  node->queued = true;
  node->next = 0;
  *(q->first ? &nodes[q->last - 1].next : &q->first) = i + 1;
  q->last = i + 1;
}

bool jg_order_linkage(const jg_joints *joints, jg_linkage *linkage) {
  jg_joint_node *nodes = joints->nodes;
  int left = 0;
  EACH_JOINT_NODE (node, joints, linkage) left += node->moves;
  EACH_JOINT_LINK (link, joints, linkage) {
    bool both = nodes[link->nodes[0]].moves && nodes[link->nodes[1]].moves;
    link->entry = both ? require_entry(joints, linkage, link->nodes[0], link->nodes[1]) : 0;
  }
  for (queue q = {.most = 1}; left > 0 && q.most <= MOST_DEGREE; q.most++) {
    for (int i = linkage->first_node; i < linkage->end_node; i++) offer(&q, nodes, i);
    while (q.first) {
      int i = q.first - 1;
      q.first = nodes[i].next;
      nodes[i].queued = false;
      if (nodes[i].degree > q.most) continue;
      if (!eliminate(joints, linkage, i)) return false;
      left--;
      EACH_COLUMN_ENTRY (entry, joints, nodes[i].first_entry) offer(&q, nodes, entry->nodes[1]);
    }
  }
  return left == 0;
}

// ---- Filling ----

static inline void add_to_diagonal(jg_symmetric *to, jg_symmetric k, jg_vec tip, jg_vec pull) {
  *to = (jg_symmetric){to->xx + k.xx,   to->xy + k.xy,   to->yy + k.yy,
                       to->xa + pull.x, to->ya + pull.y, to->aa + vec_dot(tip, pull) + k.aa};
}

static inline void subtract(jg_pose *from, double x, double y, double angle) {
  *from = (jg_pose){from->x - x, from->y - y, from->angle - angle};
}

static inline void add_link(const jg_joints *joints, const jg_joint_link *link) {
  jg_vec e = link->axis, tips[2], pulls[2];
  double across = link->stiffness[1], more = link->stiffness[0] - across;
  jg_symmetric k = {across + more * e.x * e.x, more * e.x * e.y, across + more * e.y * e.y,
                    .aa = link->stiffness[2]};
  for (int end = 0; end < 2; end++) {
    jg_vec tip = tips[end] = vec_left(link->arms[end]);
    pulls[end] = vec(k.xx * tip.x + k.xy * tip.y, k.xy * tip.x + k.yy * tip.y);
    add_to_diagonal(&joints->nodes[link->nodes[end]].diagonal, k, tip, pulls[end]);
  }
  jg_joint_entry *entry = entry_at(joints, link->entry);
  if (!entry) return;
  int first = entry->nodes[0] == link->nodes[1];
  subtract(&entry->rows[0], k.xx, k.xy, pulls[first].x);
  subtract(&entry->rows[1], k.xy, k.yy, pulls[first].y);
  subtract(&entry->rows[2], pulls[!first].x, pulls[!first].y,
           vec_dot(tips[!first], pulls[first]) + k.aa);
}

// ---- Factoring. A factored diagonal holds 1 / D on its diagonal, and L off it. ----

static inline double dot(jg_pose a, jg_pose b) { return a.x * b.x + a.y * b.y + a.angle * b.angle; }

// L⁻¹ v
static inline jg_pose forward(const jg_symmetric *factored, jg_pose v) {
  v.y -= factored->xy * v.x;
  v.angle -= factored->xa * v.x + factored->ya * v.y;
  return v;
}

// D⁻¹ v
static inline jg_pose scaled(const jg_symmetric *factored, jg_pose v) {
  return (jg_pose){v.x * factored->xx, v.y * factored->yy, v.angle * factored->aa};
}

static inline jg_symmetric factor_diagonal(jg_symmetric a) {
  jg_symmetric f = {1 / a.xx};
  f.xy = a.xy * f.xx;
  f.xa = a.xa * f.xx;
  f.yy = 1 / (a.yy - f.xy * a.xy);
  double ya = a.ya - f.xy * a.xa;
  f.ya = ya * f.yy;
  f.aa = 1 / (a.aa - f.xa * a.xa - f.ya * ya);
  return f;
}

static inline jg_joint_entry *find_in_column(const jg_joints *joints, int column, int row) {
  EACH_COLUMN_ENTRY (entry, joints, joints->nodes[column].first_entry) {
    if (entry->nodes[1] == row) return entry;
  }
  return NULL;
}

// From the entry of two neighbours of a pivot, what they share through it.
static void fill_in(const jg_joints *joints, const jg_symmetric *pivot, const jg_joint_entry *a,
                    const jg_joint_entry *b) {
  jg_joint_entry *target = find_in_column(joints, a->nodes[1], b->nodes[1]);
  const jg_pose *columns = (target ? a : b)->rows, *rows = (target ? b : a)->rows;
  if (!target) target = find_in_column(joints, b->nodes[1], a->nodes[1]);
  for (int k = 0; target && k < 3; k++) {
    jg_pose row = scaled(pivot, rows[k]);
    subtract(&target->rows[k], dot(row, columns[0]), dot(row, columns[1]), dot(row, columns[2]));
  }
}

void jg_fill_linkage(const jg_joints *joints, const jg_linkage *linkage) {
  EACH_JOINT_NODE (node, joints, linkage)
    node->diagonal = (jg_symmetric){node->mass, 0, node->mass, 0, 0, node->inertia + node->damping};
  for (int k = linkage->first_entry; k < linkage->end_entry; k++) {
    jg_pose *rows = joints->entries[k].rows;
    rows[0] = rows[1] = rows[2] = (jg_pose){0};
  }
  EACH_JOINT_LINK (link, joints, linkage) add_link(joints, link);
}

void jg_factor_linkage(const jg_joints *joints, const jg_linkage *linkage) {
  EACH_JOINT_NODE (node, joints, linkage) {
    node->diagonal.xx *= PIVOT_GUARD;
    node->diagonal.yy *= PIVOT_GUARD;
    node->diagonal.aa *= PIVOT_GUARD;
  }

  for (int i = linkage->first_pivot; i; i = joints->nodes[i - 1].later) {
    jg_joint_node *node = &joints->nodes[i - 1];
    jg_symmetric pivot = node->diagonal = factor_diagonal(node->diagonal);
    EACH_COLUMN_ENTRY (entry, joints, node->first_entry) {
      jg_pose x = entry->rows[0] = forward(&pivot, entry->rows[0]),
              y = entry->rows[1] = forward(&pivot, entry->rows[1]),
              a = entry->rows[2] = forward(&pivot, entry->rows[2]);
      jg_pose by_x = scaled(&pivot, x), by_y = scaled(&pivot, y), by_a = scaled(&pivot, a);
      jg_symmetric *to = &joints->nodes[entry->nodes[1]].diagonal;
      *to = (jg_symmetric){to->xx - dot(by_x, x), to->xy - dot(by_x, y), to->yy - dot(by_y, y),
                           to->xa - dot(by_x, a), to->ya - dot(by_y, a), to->aa - dot(by_a, a)};
    }
    EACH_COLUMN_ENTRY (entry, joints, node->first_entry) {
      EACH_COLUMN_ENTRY (below, joints, entry->next[0])
        fill_in(joints, &node->diagonal, entry, below);
    }
  }
}

void jg_solve_linkage(const jg_joints *joints, const jg_linkage *linkage) {
  for (int i = linkage->first_pivot; i; i = joints->nodes[i - 1].later) {
    jg_joint_node *node = &joints->nodes[i - 1];
    node->value = forward(&node->diagonal, node->value);
    jg_pose own = scaled(&node->diagonal, node->value);
    EACH_COLUMN_ENTRY (entry, joints, node->first_entry) {
      subtract(&joints->nodes[entry->nodes[1]].value, dot(entry->rows[0], own),
               dot(entry->rows[1], own), dot(entry->rows[2], own));
    }
  }
  for (int i = linkage->last_pivot; i; i = joints->nodes[i - 1].earlier) {
    jg_joint_node *node = &joints->nodes[i - 1];
    const jg_symmetric *pivot = &node->diagonal;
    jg_pose v = node->value;
    EACH_COLUMN_ENTRY (entry, joints, node->first_entry) {
      const jg_pose known = joints->nodes[entry->nodes[1]].value, *rows = entry->rows;
      subtract(&v, dot((jg_pose){rows[0].x, rows[1].x, rows[2].x}, known),
               dot((jg_pose){rows[0].y, rows[1].y, rows[2].y}, known),
               dot((jg_pose){rows[0].angle, rows[1].angle, rows[2].angle}, known));
    }
    v = scaled(pivot, v);
    v.y -= pivot->ya * v.angle;
    v.x -= pivot->xy * v.y + pivot->xa * v.angle;
    node->value = v;
  }
  EACH_JOINT_NODE (node, joints, linkage) {
    if (!node->moves) node->value = (jg_pose){0};
  }
}
