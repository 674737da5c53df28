// Solves each linkage as a whole, by the method called SHAKE: impulses act along the joints as they
// stood when the substep began, and are such that they stand as well when it ends. Start reading at
// `settle`.
#include "solids/joints.h"

#include "solids/joint_laws.h"
#include "solids/joint_matrix.h"
#include "solids/joint_nodes.h"
#include "solids/joint_plan.h"
#include "solids/joint_supports.h"

// A linkage's whole mass would ring on one joint at this many radians a tick, but for a damper of
// its stiffness times SETTLING ticks. The implicit step is such a damper, of one substep.
static const double RINGING = 80, SETTLING = 1.0 / 8;

// After the careful rounds, motors and limits only take hold, so that they cannot cycle.
enum { CAREFUL_ROUNDS = 6, MOST_ROUNDS = 10, PUSH_OUT_ROUNDS = 3 };

static const double MISJUDGED = 1e-7; // sizes of curving, in a substep, that call for another round
// When a chain snaps straight, curving arms may have no answer, or only one that adds energy. So in
// a *jerk* they count as straight, and the push-out mends the rest. That is a tension of JERK times
// what was provided for, or LOST sizes still misjudged in the last round.
static const double JERK = 10, LOST = 1e-4;

static const double WIDEST_GUESS = 0.5; // radians
static const double FOLLOWING = 0.1;    // the share by which a mean turn follows, in a substep

// A push-out removes a small error whole, and a share of a large one. It turns nothing too far.
static const double SMALL_ERROR = 0.05, PUSH_OUT_SHARE = 0.1, WIDEST_PUSH_OUT = 0.2;

// One that achieves less than this share is left out: a chain is too short for its ends, say, and
// would be lifted in every substep as it falls.
static const double HOPELESS = 1e-3;

#define EACH_STEPPED(linkage, step)                                                                \
  for (jg_linkage * (linkage) = linkage_at((step)->joints, (step)->first_joint); linkage;          \
       (linkage) = linkage_at((step)->joints, (linkage)->next_stepped))

// ---- A substep ----

// Tension T holds a body's angle like a spring, which the substep cannot follow once T > I. A
// damper of T - I keeps that stable. Returns whether the one in the matrix is far too weak.
static bool needs_damping(const jg_joints *joints, const jg_linkage *linkage) {
  bool any = false;
  EACH_JOINT_NODE (node, joints, linkage)
    any |= node->moves & (node->tension > 2 * (node->inertia + node->damping));
  return any;
}

static void damp(const jg_joints *joints, jg_linkage *linkage) {
  EACH_JOINT_NODE (node, joints, linkage) {
    linkage->jerked |= node->moves && node->tension > JERK * (node->inertia + node->damping);
    node->damping = greater(node->damping, node->tension - node->inertia);
  }
}

static void push_out(const jg_solid_step *step, jg_linkage *linkage, double error) {
  const jg_joints *joints = step->joints;
  EACH_JOINT_NODE (node, joints, linkage) node->damping = 0;
  for (int round = 0; round < PUSH_OUT_ROUNDS; round++) {
    jg_choose_push_outs(joints, linkage, clamp(SMALL_ERROR / error, PUSH_OUT_SHARE, 1));
    jg_fill_linkage(joints, linkage);
    jg_factor_linkage(joints, linkage);
    EACH_JOINT_NODE (node, joints, linkage) node->value = (jg_pose){0};
    jg_load_nodes(joints, linkage);
    jg_solve_linkage(joints, linkage);
    jg_answer_nodes(joints, linkage);
    if (!needs_damping(joints, linkage)) break;
    damp(joints, linkage);
  }
  if (!(jg_share_achieved(joints, linkage) > HOPELESS)) return;
  double widest = WIDEST_PUSH_OUT;
  EACH_JOINT_NODE (node, joints, linkage) widest = greater(widest, fabs(node->value.angle));
  jg_push_nodes_out(step, linkage, WIDEST_PUSH_OUT / widest);
}

static inline void guess(jg_joint_node *node, double turn) {
  node->guess = clamp(turn, -WIDEST_GUESS, WIDEST_GUESS);
  node->bend = bend_of(node->guess);
}

// Newton's method. Each round solves (M + Jᵀ K J) δ = Jᵀ λ - given, for the change δ in the steps
// that makes what each node has been given equal to what its joints then give, Jᵀ λ.
static void settle(jg_solid_step *step, jg_linkage *linkage) {
  const jg_joints *joints = step->joints;
  jg_joint_supports supports;
  jg_find_supports(step, linkage, &supports);
  // The dampers have to stop whatever strikes it, too.
  double damping =
      greater(SETTLING * step->contacts->substeps, 1) * (1 + supports.heaviest / linkage->mass);
  if (damping > 2 * linkage->damping) {
    linkage->damping = damping;
    linkage->factored = false;
    jg_choose_laws(joints, linkage, step->contacts->h);
  }
  jg_choose_supports(&supports, linkage);
  bool changed = !linkage->factored || supports.count > 0;
  for (int round = 1;; round++) {
    if (changed) {
      jg_fill_linkage(joints, linkage);
      jg_brace_nodes(&supports);
      jg_factor_linkage(joints, linkage);
    }
    EACH_JOINT_NODE (node, joints, linkage) {
      if (linkage->jerked) guess(node, node->mean_turn = 0);
      double damper = node->damping * (node->step.angle - node->mean_turn);
      node->value = (jg_pose){-node->given.x, -node->given.y, -node->given.angle - damper};
    }
    jg_find_link_steps(joints, linkage);
    jg_load_nodes(joints, linkage);
    jg_support_nodes(&supports);
    jg_solve_linkage(joints, linkage);
    double misjudged = jg_answer_nodes(joints, linkage) / linkage->size;
    EACH_JOINT_NODE (node, joints, linkage) {
      jg_pose by = node->value, now = node->step, given = node->given;
      node->step = (jg_pose){now.x + by.x, now.y + by.y, now.angle + by.angle};
      node->given = (jg_pose){given.x + node->mass * by.x, given.y + node->mass * by.y,
                              given.angle + node->inertia * by.angle};
      double bent = node->bend.x;
      guess(node, node->step.angle);
      misjudged = greater(misjudged, fabs(node->bend.x - bent) * node->lever);
    }
    bool hasty = round >= CAREFUL_ROUNDS;
    changed = jg_answer_supports(&supports, round < MOST_ROUNDS, hasty);
    if (round == MOST_ROUNDS) break;
    changed |= jg_review_drives(joints, linkage, step->contacts->h, hasty);
    changed = changed || jg_break_links(joints, linkage, hasty);
    if (!changed && needs_damping(joints, linkage)) {
      damp(joints, linkage);
      changed = true;
    }
    if (!changed && (linkage->jerked || !(misjudged > MISJUDGED))) break;
    linkage->jerked |= round + 1 == MOST_ROUNDS && misjudged > LOST;
  }
  linkage->factored = supports.count == 0;
  jg_give_supports(step, &supports);
  jg_write_steps(step, linkage);
}

static void end_substep(const jg_joints *joints, const jg_linkage *linkage) {
  jg_remember_laws(joints, linkage);
  EACH_JOINT_NODE (node, joints, linkage) {
    guess(node, 2 * node->step.angle - node->last_turn);
    node->last_turn = node->step.angle;
    node->mean_turn += FOLLOWING * (node->step.angle - node->mean_turn);
    node->last_tension = node->tension;
  }
}

void jg_solve_joints(jg_solid_step *step) {
  const jg_joints *joints = step->joints;
  EACH_STEPPED (linkage, step) {
    bool is_first = step->contacts->substep == 0;
    if (!is_first) end_substep(joints, linkage);
    jg_place_nodes(step, linkage);
    double error = jg_measure_links(joints, linkage, is_first);
    if (error > JG_JOINT_SLOP) {
      push_out(step, linkage, error);
      jg_place_nodes(step, linkage);
      jg_measure_links(joints, linkage, false);
    }
    EACH_JOINT_NODE (node, joints, linkage)
      node->damping = greater(node->last_tension - node->inertia, 0);
    linkage->jerked = false;
    linkage->damping = 0; // so that its laws are chosen afresh
    jg_read_steps(step, linkage);
    settle(step, linkage);
  }
}

void jg_relax_joints(jg_solid_step *step) {
  EACH_STEPPED (linkage, step) {
    if (jg_read_steps(step, linkage)) settle(step, linkage);
  }
}

// ---- A tick. Between ticks, impulses are kept as forces, which outlast a change of substep. ----

static jg_joint_effort scaled_effort(jg_joint_effort it, double by) {
  return (jg_joint_effort){
      {it.rows[0] * by, it.rows[1] * by, it.rows[2] * by}, it.motor * by, it.limit * by};
}

static jg_pose scaled_pose(jg_pose it, double by) {
  return (jg_pose){it.x * by, it.y * by, it.angle * by};
}

static void begin_link(const jg_solid_step *step, jg_joint_link *link) {
  const jg_held_joint *joint = &step->joints->list[link->joint];
  const jg_joint_def *def = &joint->def;
  double h = step->contacts->h, most = def->strength * h * h * step->contacts->substeps;
  bool slides = link->slides = joint->kind == JG_SLIDER, welds = def->min == def->max;
  link->holds[0] = !slides || welds;
  link->holds[1] = true;
  link->holds[2] = slides ? !def->turns : welds;
  link->driven = !welds && (def->min > -INFINITY || def->max < INFINITY || def->effort > 0 ||
                            def->stiffness > 0 || def->damping > 0);
  link->breaks = false;
  link->most = most > 0 ? most * most : INFINITY;
  link->axis = def->axis;
  link->own_axis = vec_rotate(def->axis, joint->ends[1].facing);
  link->twist = vec_unrotate(joint->ends[0].facing, joint->ends[1].facing);
  link->effort = (jg_joint_effort){{0}};
  link->last = scaled_effort(joint->effort, h * h);
  link->last_step = joint->speed * h;
  link->angle = joint->angle;
  link->ahead = joint->ahead;
  link->turn = joint->turn;
  link->sum = vec(0, 0);
  for (int k = 0; k < 2; k++) {
    const jg_joint_end *end = &joint->ends[k];
    jg_joint_node *node = &step->joints->nodes[link->nodes[k]];
    link->places[k] =
        is_on_jelly(end)
            ? jg_place_on_mount(end, mesh_of_end(step->bodies, step->contacts->particles, end),
                                node->middle)
            : end->place;
    if (node->slot == JG_ON_GROUND) continue;
    double slid = slides && k == 1 ? fabs(link->position) : 0;
    node->lever = greater(node->lever, fabs(link->places[k].x) + fabs(link->places[k].y) + slid);
  }
}

// A row that holds an angle has to bear the whole mass, at an arm that grows with the linkage.
static void begin_linkage(const jg_solid_step *step, jg_linkage *linkage) {
  const jg_joints *joints = step->joints;
  double h = step->contacts->h, mass = 0, reach = 0, arms = 0;
  int count = 0;
  EACH_JOINT_NODE (node, joints, linkage) {
    const jg_joint_end *end = end_at(joints, node->end);
    double own = jg_weigh_node(step, node);
    guess(node, node->last_turn);
    node->given = scaled_pose(end->given, h * h);
    node->mean_turn = node->last_turn + end->lag * h;
    node->last_tension = end->tension * h * h;
    node->lever = 0;
    if (!node->moves) continue;
    mass += node->mass;
    reach += own;
    arms += own * own;
    count++;
  }
  EACH_JOINT_LINK (link, joints, linkage) begin_link(step, link);
  linkage->size = reach / count;
  jg_read_steps(step, linkage);
  EACH_JOINT_NODE (node, joints, linkage) {
    if (node->moves) {
      arms += node->lever * node->lever;
      node->step = (jg_pose){node->step.x + node->given.x / node->mass,
                             node->step.y + node->given.y / node->mass,
                             node->step.angle + node->given.angle / node->inertia};
    }
    node->lever /= linkage->size;
  }
  jg_write_steps(step, linkage);
  double rate = RINGING / step->contacts->substeps;
  linkage->hard[0] = linkage->hard[1] = mass * rate * rate;
  linkage->mass = mass;
  linkage->hard[2] = linkage->hard[0] * arms;
}

void jg_warm_joints(jg_solid_step *step) {
  const jg_joints *joints = step->joints;
  int *end = &step->first_joint;
  for (int k = 0; joints->count > 0 && k < step->collider_count; k++) {
    EACH_LINKAGE (linkage, joints, step->colliders[k]) {
      begin_linkage(step, linkage);
      *end = (int)(linkage - joints->linkages) + 1;
      end = &linkage->next_stepped;
    }
  }
  *end = 0;
}

static void keep_linkage(const jg_solid_step *step, jg_linkage *linkage) {
  const jg_joints *joints = step->joints;
  double h = step->contacts->h, to_newtons = 1 / (h * h);
  end_substep(joints, linkage);
  linkage->running = false;
  EACH_JOINT_LINK (link, joints, linkage) {
    jg_held_joint *joint = &joints->list[link->joint];
    joint->broken = link->breaks;
    joint->load = vec_scale(link->sum, link->breaks ? 0 : to_newtons / step->contacts->substeps);
    joint->effort = scaled_effort(link->last, to_newtons);
    joint->speed = link->last_step / h;
    joint->angle = link->angle;
    joint->ahead = link->ahead;
    joint->turn = link->turn;
    linkage->running |= jg_is_running(joints, link, h);
    step->contacts->solids->retied |= link->breaks;
  }
  EACH_JOINT_NODE (node, joints, linkage) {
    jg_joint_end *end = end_at(joints, node->end);
    end->given = scaled_pose(node->given, to_newtons);
    end->lag = (node->mean_turn - node->last_turn) / h;
    end->tension = node->tension * to_newtons;
  }
}

void jg_end_joints(jg_solid_step *step, bool kept) {
  if (!kept) return;
  EACH_STEPPED (linkage, step) keep_linkage(step, linkage);
}
