#include "solids/joint_nodes.h"

#include "solids/joint_ends.h"
#include "solids/movers.h"

// In place of an infinite inertia, which would make the torque that holds it upright ∞ · 0.
static const double UPRIGHT = 1e100;

// ---- Mounts ----

typedef struct mount {
  const jg_joint_end *end;
  const jg_mesh *mesh;
  const jg_particles *particles;
  jg_row *rows;
} mount;

static mount mount_of(const jg_solid_step *step, const jg_joint_node *node) {
  const jg_joint_end *end = end_at(step->joints, node->end);
  const jg_particles *particles = step->contacts->particles;
  return (mount){end, mesh_of_end(step->bodies, particles, end), particles,
                 step->contacts->contacts->rows};
}

// How a particle moves as the mount turns.
static jg_vec sweep_of(const mount *it, const jg_joint_node *node, int i) {
  jg_vec rest = vec_sub(jg_rest_position(it->mesh, i), node->middle);
  return vec_scale(vec_left(vec_rotate(rest, node->turn)), node->scale);
}

static void place_mount(const jg_solid_step *step, jg_joint_node *node) {
  mount it = mount_of(step, node);
  jg_mount_fit fit = jg_fit_mount(it.end, it.mesh, it.particles, it.rows);
  node->mass = fit.mass / node->sharers;
  node->inertia = fit.inertia / node->sharers;
  node->scale = sqrt(fit.inertia / fit.moment);
  node->centre = fit.centre;
  node->turn = fit.turn;
  node->middle = fit.middle;
}

static jg_pose step_of_mount(const jg_solid_step *step, const jg_joint_node *node) {
  mount it = mount_of(step, node);
  jg_vec sum = {0, 0};
  double turn = 0;
  for (int k = 0; k < it.end->mount_count; k++) {
    int i = it.mesh->first + it.end->mount[k];
    jg_vec own =
        vec_scale(load_pair(it.rows[i].part), (double)it.particles->mass[i] / node->sharers);
    sum = vec_add(sum, own);
    turn += vec_dot(sweep_of(&it, node, i), own);
  }
  return (jg_pose){sum.x / node->mass, sum.y / node->mass, turn / node->inertia};
}

// `part` is JG_STEP_X or JG_FROM_X. What a pin would have had is lost, as to the ground.
static void move_mount(const jg_solid_step *step, const jg_joint_node *node, jg_pose by, int part) {
  mount it = mount_of(step, node);
  jg_collider *collider = &step->contacts->contacts->colliders[it.end->collider];
  for (int k = 0; k < it.end->mount_count; k++) {
    int i = it.mesh->first + it.end->mount[k];
    if (is_pinned(it.particles, i)) continue;
    jg_vec own =
        vec_scale(vec_move(vec(by.x, by.y), sweep_of(&it, node, i), by.angle), 1.0 / node->sharers);
    store_pair(it.rows[i].part + part, vec_add(load_pair(it.rows[i].part + part), own));
    if (part == JG_FROM_X)
      collider->pushed_out = (float)greater(collider->pushed_out, vec_length(own));
  }
}

// ---- Any node ----

double jg_weigh_node(const jg_solid_step *step, jg_joint_node *node) {
  node->turn = vec(1, 0);
  node->last_turn = 0;
  if (node->slot == JG_ON_GROUND) return 0;
  if (node->slot == JG_ON_MOUNT) {
    place_mount(step, node);
    return sqrt(2 * node->inertia / node->mass);
  }
  const jg_solid *solid = &step->contacts->solids->list[node->slot];
  node->mass = solid->mass;
  node->inertia = solid->def.upright ? UPRIGHT : solid->inertia;
  node->last_turn = solid->spin * step->contacts->h;
  return solid->shape->reach;
}

static inline void place_solid(const jg_solid_step *step, jg_joint_node *node) {
  const jg_contacts *contacts = step->contacts->contacts;
  const jg_solid *solid = &step->contacts->solids->list[node->slot];
  const jg_row *rows = rows_of_solid(contacts, node->slot);
  bool is_fixed = !node->moves && contacts->colliders[solid->collider].fixed;
  node->centre = vec_add(solid->centre, load_pair(rows->part + JG_FROM_X));
  node->turn = is_fixed ? solid->turn : step->state->movers[node->slot].turn;
  if (JG_RARELY(rows[1].part[JG_TURNED_OUT] != 0))
    node->turn = turned_by(node->turn, rows[1].part[JG_TURNED_OUT]);
}

void jg_place_nodes(const jg_solid_step *step, const jg_linkage *linkage) {
  EACH_JOINT_NODE (node, step->joints, linkage) {
    if (node->slot >= 0) place_solid(step, node);
    if (node->slot == JG_ON_MOUNT) place_mount(step, node);
  }
}

static inline jg_pose step_of_solid(const jg_row *rows) {
  return (jg_pose){rows[0].part[JG_STEP_X], rows[0].part[JG_STEP_Y], rows[1].part[JG_TURN]};
}

bool jg_read_steps(const jg_solid_step *step, const jg_linkage *linkage) {
  bool changed = false;
  EACH_JOINT_NODE (node, step->joints, linkage) {
    if (node->slot == JG_ON_GROUND) continue;
    jg_pose now = node->slot >= 0
                      ? step_of_solid(rows_of_solid(step->contacts->contacts, node->slot))
                      : step_of_mount(step, node);
    changed |= (now.x != node->read.x) | (now.y != node->read.y) | (now.angle != node->read.angle);
    node->step = node->read = now;
  }
  return changed;
}

void jg_write_steps(const jg_solid_step *step, const jg_linkage *linkage) {
  EACH_JOINT_NODE (node, step->joints, linkage) {
    jg_pose now = node->step, was = node->read;
    if (node->slot == JG_ON_MOUNT) {
      move_mount(step, node, (jg_pose){now.x - was.x, now.y - was.y, now.angle - was.angle},
                 JG_STEP_X);
    } else if (node->moves) {
      jg_row *rows = rows_of_solid(step->contacts->contacts, node->slot);
      store_pair(rows->part, vec(now.x, now.y));
      rows[1].part[JG_TURN] = (float)now.angle;
      node->read = step_of_solid(rows);
    }
  }
}

void jg_push_nodes_out(const jg_solid_step *step, const jg_linkage *linkage, double share) {
  EACH_JOINT_NODE (node, step->joints, linkage) {
    jg_pose by = {share * node->value.x, share * node->value.y, share * node->value.angle};
    if (node->slot == JG_ON_MOUNT) {
      move_mount(step, node, by, JG_FROM_X);
    } else if (node->moves) {
      jg_row *rows = rows_of_solid(step->contacts->contacts, node->slot);
      rows[0].part[JG_FROM_X] += (float)by.x;
      rows[0].part[JG_FROM_Y] += (float)by.y;
      rows[1].part[JG_TURNED_OUT] += (float)by.angle;
    }
  }
}
