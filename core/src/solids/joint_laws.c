#include "solids/joint_laws.h"

// In each substep a joint closes by this share of its error, or of the slop if that is less. So
// joints that could each bear a load alone share it, and one that cannot close pulls hard, up to a
// strain of TUG. Strains are in sizes or radians.
static const double CLOSING = 0.02, TUG = 1e-3;

// A joint remembers no more strain than this. Any more is an error, so that what has been torn
// apart by force does not snap back like a catapult.
static const double MOST_STRAIN = 0.01;

static const double FIRMER = 100; // a motor or a limit, than a row that holds; so nothing rebounds

static const double SLACK = 1e-6; // past a limit; or a motor that holds there would keep waking it

// Newmark's β. With ¼, a spring keeps its energy and is stable, however stiff it is.
static const double BETA = 0.25;

static inline double size_of_row(const jg_linkage *linkage, int row) {
  return row == 2 ? 1 : linkage->size;
}

static inline const jg_joint_def *def_of(const jg_joints *joints, const jg_joint_link *link) {
  return &joints->list[link->joint].def;
}

static inline double firmness(const jg_linkage *linkage, const jg_joint_link *link) {
  return FIRMER * linkage->hard[drive_of(link)] * linkage->damping;
}

// ---- Measuring ----

static inline double strained(const jg_linkage *linkage, int row, double effort) {
  double most = MOST_STRAIN * size_of_row(linkage, row) * linkage->hard[row];
  return clamp(effort, -most, most);
}

// How far it is from the limit on that side, which is 1 for min.
static double gap_of(const jg_joints *joints, const jg_joint_link *link, int side) {
  const jg_joint_def *def = def_of(joints, link);
  return side > 0 ? link->position - def->min : def->max - link->position;
}

static inline void measure(const jg_joints *joints, const jg_linkage *linkage, jg_joint_link *link,
                           bool whole) {
  const jg_joint_node *a = &joints->nodes[link->nodes[0]], *b = &joints->nodes[link->nodes[1]];
  link->arms[0] = vec_rotate(link->places[0], a->turn);
  link->arms[1] = vec_rotate(link->places[1], b->turn);
  jg_vec apart = vec_add(vec_sub(a->centre, b->centre), vec_sub(link->arms[0], link->arms[1]));
  if (whole || link->driven || link->holds[2]) {
    jg_vec turn = vec_rotate(link->twist, vec_unrotate(a->turn, b->turn));
    link->angle += angle_between(link->turn, turn, link->ahead);
    link->turn = turn;
    link->ahead = 0;
  }
  if (link->slides) {
    link->axis = vec_rotate(link->own_axis, b->turn);
    link->arms[1] = vec_add(link->arms[1], apart);
    apart = vec_unrotate(apart, link->axis);
  }
  double *errors = link->errors;
  errors[0] = apart.x;
  errors[1] = apart.y;
  errors[2] = link->angle;
  int drive = drive_of(link);
  link->position = errors[drive];
  if (link->holds[drive]) errors[drive] -= def_of(joints, link)->min;
  for (int row = 0; row < 3; row++)
    errors[row] = link->holds[row] ? errors[row] + link->last.rows[row] / linkage->hard[row] : 0;
  if (link->driven) {
    errors[drive] = lesser(gap_of(joints, link, 1), 0) - lesser(gap_of(joints, link, -1), 0);
  }
}

double jg_measure_links(const jg_joints *joints, const jg_linkage *linkage, bool whole) {
  double along = 0, round = 0;
  EACH_JOINT_LINK (link, joints, linkage) {
    measure(joints, linkage, link, whole);
    along = greater(along, greater(fabs(link->errors[0]), fabs(link->errors[1])));
    round = greater(round, fabs(link->errors[2]));
  }
  return greater(along / linkage->size, round);
}

// ---- The drive ----

// How far it may step towards that side. A limit that bears a load keeps it within the slop.
static double leeway(const jg_joints *joints, const jg_linkage *linkage, const jg_joint_link *link,
                     int side) {
  double gap = gap_of(joints, link, side);
  bool rests =
      side * link->last.limit > 0 && gap < JG_JOINT_SLOP * size_of_row(linkage, drive_of(link));
  return rests ? 0 : greater(gap, 0);
}

// A motor stops at a limit by itself, so no effort can drive it through.
static double motor_step(const jg_joints *joints, const jg_linkage *linkage,
                         const jg_joint_link *link, double h) {
  return clamp(def_of(joints, link)->speed * h, -leeway(joints, linkage, link, 1),
               leeway(joints, linkage, link, -1));
}

// The inverse mass along its drive, if its two bodies were otherwise free.
static double yield_of(const jg_joints *joints, const jg_joint_link *link) {
  double yield = 0;
  for (int k = 0; k < 2; k++) {
    const jg_joint_node *node = &joints->nodes[link->nodes[k]];
    double lever = link->slides ? vec_cross(link->arms[k], link->axis) : 1;
    if (node->moves) yield += link->slides / node->mass + lever * lever / node->inertia;
  }
  return yield;
}

// The spring pulls by -k (x + β (step - last step)), and the damper by -c · step / h. A spring that
// is too quick for the substep would feed on every knock, so it gets a damper of up to k h.
static void choose_drive(const jg_joints *joints, const jg_linkage *linkage, jg_joint_link *link,
                         double h) {
  const jg_joint_def *def = def_of(joints, link);
  int drive = drive_of(link);
  double firm = firmness(linkage, link), spring = lesser(def->stiffness * h * h, firm);
  double quickness = spring > 0 ? spring * yield_of(joints, link) : 0; // (ω h)²
  double stiffness =
      (BETA + quickness / (1 + quickness)) * spring + lesser(def->damping * h, FIRMER * firm);
  double bias = -spring * (link->position - BETA * link->last_step);
  link->motor_bias = link->limit_bias = 0;
  if (def->effort > 0 && link->motor) {
    link->motor_bias = link->motor * def->effort * h * h;
  } else if (def->effort > 0) {
    link->motor_bias =
        strained(linkage, drive, link->last.motor) + firm * motor_step(joints, linkage, link, h);
    stiffness += firm;
  }
  if (link->limit) {
    link->limit_bias = (link->limit * link->last.limit > 0 ? link->last.limit : 0) -
                       firm * link->limit * leeway(joints, linkage, link, link->limit);
    stiffness += firm;
  }
  link->stiffness[drive] = stiffness;
  link->bias[drive] = bias + link->motor_bias + link->limit_bias;
}

// Each starts as it ended the last substep, if it still can.
static void resume_drive(const jg_joints *joints, const jg_linkage *linkage, jg_joint_link *link,
                         double h) {
  double most = def_of(joints, link)->effort * h * h;
  int side = (link->last.limit > 0) - (link->last.limit < 0);
  link->last.motor = clamp(link->last.motor, -most, most);
  link->last.limit = strained(linkage, drive_of(link), link->last.limit);
  link->motor = (fabs(link->last.motor) <= 0.999 * most ? 0 : link->last.motor > 0 ? 1 : -1);
  link->limit = side && leeway(joints, linkage, link, side) == 0 ? side : 0;
}

// A motor that turns round holds first, or it could swing from one extreme to the other for ever.
static bool review_drive(const jg_joints *joints, const jg_linkage *linkage, jg_joint_link *link,
                         double h, bool hasty) {
  double step = link->steps[drive_of(link)], most = def_of(joints, link)->effort * h * h;
  int motor = link->motor, limit = link->limit;
  if (motor) {
    if (motor * (step - motor_step(joints, linkage, link, h)) * firmness(linkage, link) >
        motor * link->last.motor - most)
      motor = 0;
  } else if (fabs(link->effort.motor) > most && !hasty) {
    motor = link->effort.motor > 0 ? 1 : -1;
  }
  if (!limit) {
    double slack = SLACK * size_of_row(linkage, drive_of(link));
    limit = (-step > greater(gap_of(joints, link, 1) + slack, 0)) -
            (step > greater(gap_of(joints, link, -1) + slack, 0));
  } else if (limit * link->effort.limit < 0 && !hasty) {
    limit = 0;
  }
  // If it were wrong, a limit that is still some way off would drag the joint there.
  if (hasty && limit && leeway(joints, linkage, link, limit) > 0 &&
      (limit != link->limit || limit * link->effort.limit < 0))
    limit = 0;
  if (motor == link->motor && limit == link->limit) return false;
  link->motor = motor;
  link->limit = limit;
  choose_drive(joints, linkage, link, h);
  return true;
}

bool jg_is_running(const jg_joints *joints, const jg_joint_link *link, double h) {
  const jg_joint_def *def = def_of(joints, link);
  return link->driven && def->effort > 0 && def->speed != 0 &&
         link->last_step / (def->speed * h) > 0.5;
}

// ---- All rows ----

static void release(jg_joint_link *link) {
  for (int row = 0; row < 3; row++) {
    link->holds[row] = false;
    link->stiffness[row] = link->bias[row] = 0;
  }
  link->driven = false;
  link->breaks = true;
  link->most = INFINITY;
}

void jg_choose_laws(const jg_joints *joints, const jg_linkage *linkage, double h) {
  const double *hard = linkage->hard;
  double tug = TUG * linkage->size * hard[0];
  EACH_JOINT_LINK (link, joints, linkage) {
    const double *last = link->last.rows;
    jg_vec error = vec_limit(vec(link->holds[0] * link->errors[0], link->errors[1]),
                             JG_JOINT_SLOP * linkage->size);
    jg_vec pull = vec_move(vec(last[0], last[1]), error, -CLOSING * hard[0]);
    if (JG_RARELY(vec_dot(pull, pull) > tug * tug))
      pull = vec_limit(pull, greater(tug, vec_length(vec(last[0], last[1]))));
    double most = greater(TUG * hard[2], fabs(last[2]));
    double torque =
        last[2] - CLOSING * hard[2] * clamp(link->errors[2], -JG_JOINT_SLOP, JG_JOINT_SLOP);
    const double biases[] = {pull.x, pull.y, clamp(torque, -most, most)};
    for (int row = 0; row < 3; row++) {
      link->stiffness[row] = link->holds[row] ? hard[row] * linkage->damping : 0;
      link->bias[row] = link->holds[row] ? biases[row] : 0;
    }
    link->steps[drive_of(link)] = link->last_step;
    if (!link->driven) continue;
    resume_drive(joints, linkage, link, h);
    choose_drive(joints, linkage, link, h);
  }
}

void jg_remember_laws(const jg_joints *joints, const jg_linkage *linkage) {
  EACH_JOINT_LINK (link, joints, linkage) {
    double rows[3];
    for (int row = 0; row < 3; row++)
      rows[row] = link->holds[row] ? link->bias[row] - linkage->hard[row] * link->steps[row] : 0;
    jg_vec pull = vec_limit(vec(rows[0], rows[1]), MOST_STRAIN * linkage->size * linkage->hard[0]);
    link->last = (jg_joint_effort){
        {pull.x, pull.y, strained(linkage, 2, rows[2])}, link->effort.motor, link->effort.limit};
    link->last_step = link->steps[drive_of(link)];
    link->ahead += link->steps[2];
    link->sum = vec_add(link->sum, impulse_of(link, link->effort.rows));
  }
}

void jg_choose_push_outs(const jg_joints *joints, const jg_linkage *linkage, double share) {
  EACH_JOINT_LINK (link, joints, linkage) {
    for (int row = 0; row < 3; row++) {
      bool holds = link->holds[row] || link->errors[row] != 0 ||
                   (link->driven && row == drive_of(link) && link->last.limit != 0);
      link->stiffness[row] = holds ? linkage->hard[row] : 0;
      link->bias[row] = -link->stiffness[row] * share * link->errors[row];
      link->steps[row] = 0;
    }
  }
}

double jg_share_achieved(const jg_joints *joints, const jg_linkage *linkage) {
  double asked = 0, achieved = 0;
  EACH_JOINT_LINK (link, joints, linkage) {
    for (int row = 0; row < 3; row++) {
      asked += link->bias[row] * link->bias[row] / linkage->hard[row];
      achieved += link->bias[row] * link->steps[row];
    }
  }
  return achieved / asked;
}

// Of the tip of an arm, to first order.
static inline jg_vec step_at(jg_pose step, jg_vec arm) {
  return vec_move(vec(step.x, step.y), vec_left(arm), step.angle);
}

void jg_find_link_steps(const jg_joints *joints, const jg_linkage *linkage) {
  EACH_JOINT_LINK (link, joints, linkage) {
    const jg_joint_node *a = &joints->nodes[link->nodes[0]], *b = &joints->nodes[link->nodes[1]];
    jg_vec way =
        vec_sub(vec_add(step_at(a->step, link->arms[0]), vec_rotate(link->arms[0], a->bend)),
                vec_add(step_at(b->step, link->arms[1]), vec_rotate(link->arms[1], b->bend)));
    if (link->slides) {
      link->swerve = b->guess * link->steps[0];
      way = vec_sub(vec_unrotate(way, link->axis), vec(0, link->swerve));
    }
    link->steps[0] = way.x;
    link->steps[1] = way.y;
    link->steps[2] = a->step.angle - b->step.angle;
  }
}

static inline void give(jg_pose *to, jg_vec impulse, jg_vec arm, double torque, double sign) {
  *to = (jg_pose){to->x + sign * impulse.x, to->y + sign * impulse.y,
                  to->angle + sign * (vec_cross(arm, impulse) + torque)};
}

static inline void find_efforts(jg_joint_link *link) {
  for (int row = 0; row < 3; row++)
    link->effort.rows[row] = link->bias[row] - link->stiffness[row] * link->steps[row];
}

void jg_load_nodes(const jg_joints *joints, const jg_linkage *linkage) {
  EACH_JOINT_LINK (link, joints, linkage) {
    find_efforts(link);
    jg_vec impulse = impulse_of(link, link->effort.rows);
    give(&joints->nodes[link->nodes[0]].value, impulse, link->arms[0], link->effort.rows[2], 1);
    give(&joints->nodes[link->nodes[1]].value, impulse, link->arms[1], link->effort.rows[2], -1);
  }
}

static inline double tension_of(jg_vec impulse, jg_vec arm) {
  return fabs(vec_dot(impulse, arm)) + fabs(vec_cross(impulse, arm));
}

double jg_answer_nodes(const jg_joints *joints, const jg_linkage *linkage) {
  double misjudged = 0;
  EACH_JOINT_NODE (node, joints, linkage) node->tension = 0;
  EACH_JOINT_LINK (link, joints, linkage) {
    jg_joint_node *a = &joints->nodes[link->nodes[0]], *b = &joints->nodes[link->nodes[1]];
    jg_vec way = vec_sub(step_at(a->value, link->arms[0]), step_at(b->value, link->arms[1]));
    if (link->slides) way = vec_unrotate(way, link->axis);
    link->steps[0] += way.x;
    link->steps[1] += way.y;
    link->steps[2] += a->value.angle - b->value.angle;
    find_efforts(link);
    jg_vec impulse = impulse_of(link, link->effort.rows);
    a->tension += tension_of(impulse, link->arms[0]);
    b->tension += tension_of(impulse, link->arms[1]);
    if (link->slides) {
      double swerve = (b->step.angle + b->value.angle) * link->steps[0];
      misjudged = greater(misjudged, fabs(swerve - link->swerve));
    }
    if (!link->driven) continue;
    double held = firmness(linkage, link) * link->steps[drive_of(link)];
    bool has_motor = def_of(joints, link)->effort > 0;
    link->effort.motor = link->motor_bias - (has_motor && !link->motor ? held : 0);
    link->effort.limit = link->limit_bias - (link->limit ? held : 0);
  }
  return misjudged;
}

// Over the greatest that it can bear, squared.
static inline double overload_of(const jg_joint_link *link) {
  jg_vec sum = vec_add(link->sum, impulse_of(link, link->effort.rows));
  return vec_dot(sum, sum) / link->most;
}

bool jg_review_drives(const jg_joints *joints, const jg_linkage *linkage, double h, bool hasty) {
  bool changed = false;
  EACH_JOINT_LINK (link, joints, linkage) {
    if (link->driven) changed |= review_drive(joints, linkage, link, h, hasty);
  }
  return changed;
}

bool jg_break_links(const jg_joints *joints, const jg_linkage *linkage, bool hasty) {
  jg_joint_link *worst = NULL;
  EACH_JOINT_LINK (link, joints, linkage) {
    if (link->most < INFINITY && overload_of(link) > (worst ? overload_of(worst) : 1)) worst = link;
  }
  if (!worst) return false;
  EACH_JOINT_LINK (link, joints, linkage) {
    if (hasty ? overload_of(link) > 1 : link == worst) release(link);
  }
  return true;
}
