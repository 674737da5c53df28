// Where colliders are during a substep, and the tree of boxes round their edges.
#include "collision/colliders.h"
#include "geometry/region.h"

JG_INLINE jg_motion motion_of_particle(const jg_contact_step *step, int i) {
  const float *row = step->contacts->rows[i].part;
  return (jg_motion){vec_add(position_of(step->particles, i), vec(row[JG_FROM_X], row[JG_FROM_Y])),
                     {row[JG_STEP_X], row[JG_STEP_Y]}};
}

// Measured from the first node, since weights that are floats do not quite add up to 1.
JG_INLINE jg_motion motion_of_vertex(const jg_contact_step *step, const jg_vertex *vertex) {
  jg_motion first = motion_of_particle(step, vertex->nodes[0]), sum = first;
  for (int k = 1; k < vertex->node_count; k++) {
    jg_motion other = motion_between(first, motion_of_particle(step, vertex->nodes[k]));
    sum.from = vec_move(sum.from, other.from, vertex->weights[k]);
    sum.step = vec_move(sum.step, other.step, vertex->weights[k]);
  }
  return sum;
}

JG_OUT_OF_LINE jg_motion motion_on_solid(const jg_contact_step *step, const jg_collider *it,
                                         int point) {
  const jg_row *rows = step->contacts->rows + row_of_solid(step->contacts, it->first);
  jg_vec arm = arm_of_solid(step, it, point);
  jg_vec centre = vec_add(step->solids->list[it->first].centre, load_pair(rows->part + JG_FROM_X));
  return (jg_motion){vec_add(centre, arm),
                     vec_move(load_pair(rows->part), vec_right(arm), -rows[1].part[JG_TURN])};
}

jg_motion jg_motion_of(const jg_contact_step *step, const jg_collider *it, int point) {
  if (point >= it->vertex_count)
    return motion_of_particle(step, it->first + point - it->vertex_count);
  const jg_vertex *vertex = &vertices_of(step->contacts, it)[point];
  if (vertex->node_count) return motion_of_vertex(step, vertex);
  return is_solid(it) ? motion_on_solid(step, it, point) : (jg_motion){vertex->place, vertex->step};
}

jg_vec jg_position_of_point(const jg_contacts *contacts, const jg_particles *particles,
                            const jg_collider *it, int point) {
  if (point >= it->vertex_count)
    return position_of(particles, it->first + point - it->vertex_count);
  const jg_vertex *vertex = &vertices_of(contacts, it)[point];
  jg_vec sum = vertex->node_count ? vec(0, 0) : vertex->place;
  for (int k = 0; k < vertex->node_count; k++) {
    sum = vec_move(sum, position_of(particles, vertex->nodes[k]), vertex->weights[k]);
  }
  return sum;
}

static jg_box fit_tree(jg_vertex *vertices, jg_branch branch) {
  jg_box box = box_around(vertices[branch.first].place);
  if (is_leaf(branch)) {
    for (int k = branch.first; k < branch.end; k++) box = box_union(box, box_of_edge(vertices, k));
  } else {
    box = box_union(fit_tree(vertices, half_of(branch, 0)), fit_tree(vertices, half_of(branch, 1)));
  }
  return vertices[branch.node].tree = box;
}

// Its motion is that of its centroid, give or take what its turning adds.
static void locate_obstacle(const jg_contact_step *step, jg_collider *it) {
  const jg_rigid_polygon *obstacle = &step->obstacles->list[it->first];
  const jg_vec *corners = step->obstacles->corners + obstacle->first;
  jg_transform now = jg_obstacle_transform(obstacle, (double)step->substep / step->substeps);
  jg_transform next = jg_obstacle_transform(obstacle, (step->substep + 1.0) / step->substeps);
  jg_vec shared = vec_sub(next.offset, now.offset);
  double spread = 0;
  for (int k = 0; k < it->vertex_count; k++) {
    jg_vertex *vertex = &vertices_of(step->contacts, it)[k];
    vertex->place = jg_transformed(now, corners[k]);
    vertex->step = vec_sub(jg_transformed(next, corners[k]), vertex->place);
    jg_vec own = vec_sub(vertex->step, shared);
    spread = greater(spread, vec_dot(own, own));
  }
  it->step_x = (float)shared.x;
  it->step_y = (float)shared.y;
  it->spread = (float)sqrt(spread);
}

void jg_locate(const jg_contact_step *step, jg_collider *it) {
  if (it->located == step->began || it->vertex_count == 0) return;
  bool is_still =
      it->type == JG_RIGID_RING ? !is_moving(&step->obstacles->list[it->first]) : it->fixed;
  if (is_still && it->located) return;
  it->located = step->began;
  jg_vertex *vertices = vertices_of(step->contacts, it);
  if (it->type == JG_RIGID_RING) locate_obstacle(step, it);
  for (int k = 0; !is_scenery(it) && k < it->vertex_count; k++) {
    vertices[k].place =
        (is_solid(it) ? motion_on_solid(step, it, k) : motion_of_vertex(step, &vertices[k])).from;
  }
  fit_tree(vertices, root_of(it));
}

static void visit_branch(const jg_vertex *vertices, jg_branch branch, jg_box box,
                         jg_edge_visitor *visit, void *context) {
  if (!boxes_meet(vertices[branch.node].tree, box)) return;
  for (int which = 0; which < 2 && !is_leaf(branch); which++) {
    visit_branch(vertices, half_of(branch, which), box, visit, context);
  }
  for (int k = branch.first; is_leaf(branch) && k < branch.end; k++) {
    if (vertices[k].after != JG_NONE && boxes_meet(box_of_edge(vertices, k), box))
      visit(context, k);
  }
}

void jg_visit_edges(const jg_contacts *contacts, const jg_collider *it, jg_box box,
                    jg_edge_visitor *visit, void *context) {
  const jg_vertex *vertices = vertices_of(contacts, it);
  if (it->type != JG_WALLS) {
    if (it->vertex_count > 0) visit_branch(vertices, root_of(it), box, visit, context);
    return;
  }
  jg_vec low = vertices[0].place, high = vertices[2].place;
  const bool reaches[] = {box.xmin <= low.x, box.ymax >= high.y, box.xmax >= high.x,
                          box.ymin <= low.y};
  for (int wall = 0; wall < 4; wall++) {
    if (reaches[wall]) visit(context, wall);
  }
}

static int winding_in(const jg_vertex *vertices, jg_branch branch, jg_vec point) {
  jg_box box = vertices[branch.node].tree;
  if (point.y < box.ymin || point.y > box.ymax) return 0;
  if (!is_leaf(branch)) {
    return winding_in(vertices, half_of(branch, 0), point) +
           winding_in(vertices, half_of(branch, 1), point);
  }
  int winding = 0;
  for (int k = branch.first; k < branch.end; k++) {
    winding += jg_edge_winding(vertices[k].place, vertices[vertices[k].after].place, point);
  }
  return winding;
}

int jg_winding_round(const jg_contacts *contacts, const jg_collider *it, jg_vec point) {
  return winding_in(vertices_of(contacts, it), root_of(it), point);
}
