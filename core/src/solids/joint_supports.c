#include "solids/joint_supports.h"

#include "solids/stance.h"

static const double HARDER = 100;    // what cannot move, than a joint
static const double UPSETTING = 0.2; // a change of its impulses, over what they were
static const double SLACK = 1e-5;    // of a patch's size

static inline double parted_by(jg_pose gradient, jg_pose step) {
  return gradient.x * step.x + gradient.y * step.y + gradient.angle * step.angle;
}

static inline void add_times(jg_pose *to, jg_pose gradient, double by) {
  *to =
      (jg_pose){to->x + by * gradient.x, to->y + by * gradient.y, to->angle + by * gradient.angle};
}

// A point that pushes must just not close, and one that does not gives back what it had.
static void choose_law(jg_joint_support *it) {
  const double *w = it->yield;
  if (it->pushes[0] && it->pushes[1]) {
    double per = 1 / (w[0] * w[1] - w[2] * w[2]), *k = it->stiffness;
    k[0] = w[1] * per;
    k[1] = w[0] * per;
    k[2] = -w[2] * per;
    for (int n = 0; n < 2; n++) it->bias[n] = k[n] * it->lacking[n] + k[2] * it->lacking[!n];
    return;
  }
  it->stiffness[2] = 0;
  for (int n = 0; n < 2; n++) {
    it->stiffness[n] = it->pushes[n] ? 1 / w[n] : 0;
    it->bias[n] =
        it->pushes[n] ? (it->lacking[n] + w[2] * it->impulses[!n]) / w[n] : -it->impulses[n];
  }
}

// ---- Finding them ----

static void add_support(const jg_solid_step *step, jg_joint_supports *all, jg_joint_node *node,
                        int place) {
  const jg_contacts *contacts = step->contacts->contacts;
  const jg_patch_batch *batch = &step->state->batches[place / JG_BATCH];
  int lane = place % JG_BATCH, first = lane - lane % JG_LANES, j = lane - first;
  int own = batch->b[lane] == row_of_solid(contacts, node->slot);
  stance is = jg_stance_of_patches(contacts->rows, batch, first);
  jg_joint_support *it = &all->list[all->count++];
  *it = (jg_joint_support){node, place, (own ? batch->a : batch->b)[lane],
                           .slack = SLACK * batch->size[lane]};
  for (int k = 0; k < 2; k++) {
    jg_pose gradient = {wide_lane(is.normal.x, j), wide_lane(is.normal.y, j),
                        wide_lane(is.levers[own][k], j)};
    add_times(&it->gradients[k], gradient, own ? 1 : -1);
    wide least = least_parting(is.gap[k], load(batch->loaded[k] + first) > 0);
    it->lacking[k] = wide_lane(least - is.parting[k], j);
    it->impulses[k] = batch->impulses[k][lane];
    it->pushes[k] = it->impulses[k] > 0;
  }
  for (int k = 0; k < 3; k++) {
    it->yield[k] = batch->inverse_mass[!own][lane] + (double)wide_lane(is.turning[!own][k % 2], j) *
                                                         wide_lane(is.levers[!own][k > 0], j);
  }
  it->yield[2] *= NEARLY;
  if (batch->inverse_mass[!own][lane] > 0 && (it->pushes[0] || it->pushes[1]))
    all->heaviest = greater(all->heaviest, 1 / batch->inverse_mass[!own][lane]);
}

// Supports that have the same other side are solved as if apart, so each has its share of that
// mass.
void jg_choose_supports(jg_joint_supports *all, const jg_linkage *linkage) {
  for (jg_joint_support *it = all->list; it < all->list + all->count; it++) {
    int sharers = 1;
    for (const jg_joint_support *other = all->list;
         it->yield[0] > 0 && other < all->list + all->count; other++)
      sharers += other != it && other->other == it->other && (other->pushes[0] || other->pushes[1]);
    for (int k = 0; k < 3; k++)
      it->yield[k] =
          it->yield[k] * sharers + (k < 2 ? 1 / (HARDER * linkage->hard[0] * linkage->damping) : 0);
    choose_law(it);
  }
}

// What a linkage presses on itself is left to the sweeps.
void jg_find_supports(jg_solid_step *step, const jg_linkage *linkage, jg_joint_supports *all) {
  jg_contacts *contacts = step->contacts->contacts;
  const jg_solid *solids = step->contacts->solids->list;
  all->count = 0;
  all->heaviest = 0;
  if (step->batch_count == 0) return;
  contacts->searches++;
  EACH_JOINT_NODE (node, step->joints, linkage) {
    if (node->moves && node->slot >= 0)
      contacts->colliders[solids[node->slot].collider].seen = contacts->searches;
  }
  EACH_JOINT_NODE (node, step->joints, linkage) {
    if (!node->moves || node->slot < 0) continue;
    EACH_PAIR_OF (link, contacts, solids[node->slot].collider) {
      if (contacts->pairs[link / 2].kind != JG_OF_SOLIDS) continue;
      bool is_own = contacts->colliders[partner_at(contacts, link)].seen == contacts->searches;
      EACH_PATCH (patch, step->state, contacts, link / 2) {
        if (!patch->lane || !patch->count || patch->exit) continue;
        int place = patch->lane - 1;
        if (is_own) {
          step->state->batches[place / JG_BATCH].restless[place % JG_BATCH] = JG_RESTLESS;
          step->folded = true;
        }
        if (!is_own && all->count < JG_MOST_SUPPORTS) add_support(step, all, node, place);
      }
    }
  }
}

// ---- Solving ----

// to += k (a bᵀ + b aᵀ) / 2
static inline void add_product(jg_symmetric *to, jg_pose a, jg_pose b, double k) {
  *to = (jg_symmetric){to->xx + k * a.x * b.x,
                       to->xy + k * (a.x * b.y + a.y * b.x) / 2,
                       to->yy + k * a.y * b.y,
                       to->xa + k * (a.x * b.angle + a.angle * b.x) / 2,
                       to->ya + k * (a.y * b.angle + a.angle * b.y) / 2,
                       to->aa + k * a.angle * b.angle};
}

void jg_brace_nodes(const jg_joint_supports *all) {
  for (const jg_joint_support *it = all->list; it < all->list + all->count; it++) {
    for (int k = 0; k < 3; k++) {
      add_product(&it->node->diagonal, it->gradients[k % 2], it->gradients[k > 0],
                  k < 2 ? it->stiffness[k] : 2 * it->stiffness[k]);
    }
  }
}

// `parting` is how much more the node parts them than when the rows were read.
static void find_more(jg_joint_support *it, double *parting) {
  jg_pose change = it->node->step;
  add_times(&change, it->node->read, -1);
  for (int k = 0; k < 2; k++) parting[k] = parted_by(it->gradients[k], change);
  for (int k = 0; k < 2; k++)
    it->more[k] = it->bias[k] - it->stiffness[k] * parting[k] - it->stiffness[2] * parting[!k];
}

void jg_support_nodes(jg_joint_supports *all) {
  for (jg_joint_support *it = all->list; it < all->list + all->count; it++) {
    find_more(it, (double[2]){0});
    for (int k = 0; k < 2; k++) add_times(&it->node->value, it->gradients[k], it->more[k]);
  }
}

bool jg_answer_supports(jg_joint_supports *all, bool reviews, bool hasty) {
  bool any = false;
  for (jg_joint_support *it = all->list; it < all->list + all->count; it++) {
    double parting[2];
    find_more(it, parting);
    bool changed = false;
    for (int k = 0; k < 2 && reviews && !changed; k++) {
      double parted = parting[k] + it->yield[k] * it->more[k] + it->yield[2] * it->more[!k];
      changed = it->pushes[k] ? it->impulses[k] + it->more[k] < 0
                              : !hasty && parted < it->lacking[k] - it->slack;
      it->pushes[k] ^= changed;
    }
    if (changed) choose_law(it);
    any |= changed;
  }
  return any;
}

void jg_give_supports(jg_solid_step *step, const jg_joint_supports *all) {
  jg_row *rows = step->contacts->contacts->rows;
  for (const jg_joint_support *it = all->list; it < all->list + all->count; it++) {
    if (it->more[0] == 0 && it->more[1] == 0) continue;
    jg_patch_batch *batch = &step->state->batches[it->lane / JG_BATCH];
    int lane = it->lane % JG_BATCH, first = lane - lane % JG_LANES;
    float more[3][JG_BATCH] = {{0}};
    for (int k = 0; k < 2; k++) {
      more[k][lane] = (float)greater(it->more[k], -it->impulses[k]);
      batch->impulses[k][lane] += more[k][lane];
      add_times(&it->node->given, it->gradients[k], -more[k][lane]);
    }
    stance is = jg_stance_of_patches(rows, batch, first);
    wrench given = wrench_of(
        &is, (wide[]){load(more[0] + first), load(more[1] + first), load(more[2] + first)});
    EACH_OF_FOUR(k) store(batch->given[k] + first, load(batch->given[k] + first) + given.part[k]);
    add_wrenches(rows, batch, first, given, (wrench){{wide_of(0)}});
    count(batch, first, given.part);

    // Its friction has a new bound, and the other side's patches a new load.
    if (fabs(it->more[0]) + fabs(it->more[1]) > UPSETTING * (it->impulses[0] + it->impulses[1]))
      jg_upset_neighbours(step, batch->patch[lane]);
  }
}
