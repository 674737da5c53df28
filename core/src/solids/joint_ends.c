#include "solids/joint_ends.h"

// A mount that is crushed flat has no angle to speak of. It counts as no smaller than this.
static const double LEAST_SCALE = 0.25;

// ---- Mounts ----

static bool has_node(const int *nodes, int count, int node) {
  for (int k = 0; k < count; k++) {
    if (nodes[k] == node) return true;
  }
  return false;
}

static void add_cell(jg_joint_end *end, const jg_cell *cell) {
  for (int k = 0; k < 4 && end->mount_count < JG_MOUNT_NODES; k++) {
    if (!has_node(end->mount, end->mount_count, cell->nodes[k]))
      end->mount[end->mount_count++] = cell->nodes[k];
  }
}

void jg_gather_mount(jg_joint_end *end, const jg_mesh *mesh) {
  const jg_cell *cells = mesh->shape.cells;
  end->mount_count = 0;
  add_cell(end, &cells[end->cell]);
  for (const jg_cell *cell = cells; cell < cells + mesh->shape.cell_count; cell++) {
    bool touches = false;
    for (int k = 0; k < 4; k++) touches |= has_node(cells[end->cell].nodes, 4, cell->nodes[k]);
    if (touches) add_cell(end, cell);
  }
}

// The turn that fits best is that of Σ m (r · x, r × x), for places r at rest and x now.
jg_mount_fit jg_fit_mount(const jg_joint_end *end, const jg_mesh *mesh,
                          const jg_particles *particles, const jg_row *rows) {
  jg_mount_fit fit = {0};
  jg_vec origin = position_of(particles, mesh->first + end->mount[0]), sum = {0, 0};
  for (int k = 0; k < end->mount_count; k++) {
    int i = mesh->first + end->mount[k];
    double mass = particles->mass[i];
    jg_vec shift = rows ? load_pair(rows[i].part + JG_FROM_X) : field_get(particles->remainder, i);
    jg_vec x = vec_add(vec_sub(position_of(particles, i), origin), shift),
           rest = jg_rest_position(mesh, i);
    fit.mass += mass;
    fit.centre = vec_move(fit.centre, x, mass);
    fit.middle = vec_move(fit.middle, rest, mass);
    fit.moment += mass * vec_dot(rest, rest);
    sum = vec_move(sum, vec_unrotate(x, rest), mass);
  }
  fit.middle = vec_scale(fit.middle, 1 / fit.mass);
  sum = vec_sub(sum, vec_unrotate(fit.centre, fit.middle));
  fit.centre = vec_move(origin, fit.centre, 1 / fit.mass);
  fit.moment -= fit.mass * vec_dot(fit.middle, fit.middle);
  fit.moment =
      greater(fit.moment, 1e-6 * fit.mass * vec_dot(jg_cell_size(mesh), jg_cell_size(mesh)));
  fit.turn = vec_unit(sum);
  double scale = greater(vec_length(sum) / fit.moment, LEAST_SCALE);
  fit.inertia = scale * scale * fit.moment;
  return fit;
}

jg_vec jg_place_on_mount(const jg_joint_end *end, const jg_mesh *mesh, jg_vec middle) {
  jg_vec cell = jg_cell_size(mesh), place = vec_sub(end->place, mesh->middle);
  return vec_sub(vec(place.x * cell.x, place.y * cell.y), middle);
}

static int nearest_cell(const jg_mesh *mesh, const jg_particles *particles, jg_vec point) {
  int nearest = 0;
  double least = INFINITY;
  for (int cell = 0; cell < mesh->shape.cell_count; cell++) {
    double distance =
        vec_length(vec_sub(jg_value_in_cell(mesh, particles->position, cell, 0.5, 0.5), point));
    if (distance < least) nearest = cell;
    least = lesser(least, distance);
  }
  return nearest;
}

// ---- Between ticks ----

static jg_end_pose pose_on_mount(const jg_things *things, const jg_joint_end *end) {
  const jg_particles *particles = things->particles;
  const jg_mesh *mesh = mesh_of_end(things->bodies, particles, end);
  jg_mount_fit fit = jg_fit_mount(end, mesh, particles, NULL);
  jg_vec momentum = {0, 0}, arm = vec_rotate(jg_place_on_mount(end, mesh, fit.middle), fit.turn);
  double spin = 0;
  for (int k = 0; k < end->mount_count; k++) {
    int i = mesh->first + end->mount[k];
    jg_vec own = vec_scale(velocity_of(particles, i), particles->mass[i]);
    momentum = vec_add(momentum, own);
    spin += vec_cross(vec_rotate(vec_sub(jg_rest_position(mesh, i), fit.middle), fit.turn), own);
  }
  spin /= sqrt(fit.moment * fit.inertia);
  return (jg_end_pose){vec_add(fit.centre, arm), vec_rotate(end->facing, fit.turn),
                       vec_move(vec_scale(momentum, 1 / fit.mass), vec_left(arm), spin), spin};
}

jg_end_pose jg_pose_of_end(const jg_things *things, const jg_joint_end *end) {
  if (is_on_ground(end)) return (jg_end_pose){end->place, end->facing};
  if (is_on_jelly(end)) return pose_on_mount(things, end);
  const jg_solid *solid = &things->solids->list[end->body.first];
  jg_vec arm = vec_rotate(end->place, solid->turn);
  return (jg_end_pose){vec_add(solid->centre, arm), vec_rotate(end->facing, solid->turn),
                       vec_move(solid->velocity, vec_left(arm), solid->spin), solid->spin};
}

jg_joint_end jg_fasten_end(const jg_things *things, jg_body body, jg_vec point, jg_vec facing) {
  jg_joint_end end = {body, point, facing};
  if (is_on_jelly(&end)) {
    const jg_mesh *mesh = mesh_of_end(things->bodies, things->particles, &end);
    end.cell = nearest_cell(mesh, things->particles, point);
    jg_gather_mount(&end, mesh);
    jg_mount_fit fit = jg_fit_mount(&end, mesh, things->particles, NULL);
    jg_vec rest = vec_add(fit.middle, vec_unrotate(vec_sub(point, fit.centre), fit.turn)),
           cell = jg_cell_size(mesh);
    end.place = vec_add(mesh->middle, vec(rest.x / cell.x, rest.y / cell.y));
    end.facing = vec_unrotate(facing, fit.turn);
  } else if (!is_on_ground(&end)) {
    const jg_solid *solid = &things->solids->list[body.first];
    end.place = place_in_shape(solid, point);
    end.facing = vec_unrotate(facing, solid->turn);
  }
  return end;
}

jg_joint_reading jg_read_joint(const jg_things *things, const jg_held_joint *joint) {
  jg_end_pose a = jg_pose_of_end(things, &joint->ends[0]),
              b = jg_pose_of_end(things, &joint->ends[1]);
  if (joint->kind == JG_HINGE) {
    double turned = angle_between(joint->turn, vec_unrotate(a.facing, b.facing), joint->ahead);
    return (jg_joint_reading){a.point, joint->angle + turned, a.spin - b.spin};
  }
  jg_vec axis = vec_rotate(joint->def.axis, b.facing), apart = vec_sub(a.point, b.point);
  jg_vec under = vec_move(b.velocity, vec_left(apart), b.spin);
  return (jg_joint_reading){a.point, vec_dot(axis, apart),
                            vec_dot(axis, vec_sub(a.velocity, under))};
}
