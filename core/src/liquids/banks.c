// To a liquid, every other thing is some banks: edges and circles that move, and can be pushed.
#include "collision/colliders.h"
#include "liquids/kernel.h"
#include "liquids/state.h"
#include "solids/movers.h"

// Beyond JG_BANK_REACH, for the drops that come nearer before the next search.
static const double MARGIN = 0.3;

// ---- Points of things, in metres ----

typedef struct point {
  jg_vec place, velocity;
  double yield; // its inverse mass
} point;

static point of_particle(const jg_contact_step *of, int i) {
  return (point){current_position(of->particles, i), velocity_of(of->particles, i),
                 of->particles->inverse_mass[i]};
}

// Measured from the first node, since weights that are floats do not quite add up to 1.
static point of_vertex(const jg_contact_step *of, const jg_vertex *vertex) {
  jg_vec first = current_position(of->particles, vertex->nodes[0]);
  point sum = {first};
  for (int k = 0; k < vertex->node_count; k++) {
    point node = of_particle(of, vertex->nodes[k]);
    double weight = vertex->weights[k];
    sum = (point){vec_move(sum.place, vec_sub(node.place, first), weight),
                  vec_move(sum.velocity, node.velocity, weight),
                  sum.yield + weight * weight * node.yield};
  }
  return sum;
}

// A solid's centre, and how it is turned and turning.
typedef struct frame {
  point centre;
  jg_vec turn;
  double spin;
} frame;

static frame frame_of(const jg_liquid_step *step, const jg_collider *it) {
  const jg_contact_step *of = step->contacts;
  const jg_solid *solid = &of->solids->list[it->first];
  if (it->fixed || of->substep == 0)
    return (frame){{solid->centre, solid->velocity, solid->inverse_mass}, solid->turn, solid->spin};
  const jg_mover *mover = &step->solids->state->movers[it->first];
  return (frame){{vec_add(solid->centre, load_pair(mover->shift)),
                  vec_scale(load_pair(mover->last), 1 / of->h), solid->inverse_mass},
                 mover->turn,
                 mover->last[2] / of->h};
}

// ---- Banks ----

// In kg.
static double unit_of_mass(const jg_liquid_step *step) {
  return step->density * step->length * step->length;
}

void jg_locate_bank(const jg_liquid_step *step, jg_bank *bank) {
  const jg_contact_step *of = step->contacts;
  jg_collider *it = &of->contacts->colliders[bank->collider];
  const jg_vertex *vertices = vertices_of(of->contacts, it);
  const jg_solid *solid = is_solid(it) ? &of->solids->list[it->first] : NULL;
  frame body = solid ? frame_of(step, it) : (frame){0};
  jg_vec arms[2] = {{0, 0}, {0, 0}};
  if (is_scenery(it)) jg_locate(of, it);
  bank->yield = 0;
  bank->before = vec(0, 0);
  for (int end = 0; end < 2 + !bank->round; end++) { // the third is the corner before
    int k = !end || bank->round ? bank->index
            : end == 1          ? vertices[bank->index].after
                                : vertices[bank->index].before;
    if (k == JG_NONE) break;
    point at;
    jg_vec arm = {0, 0};
    if (solid) {
      arm = vec_rotate(bank->round ? parts_of(solid->shape)[k].centre
                                   : solid->shape->corners[k].place,
                       body.turn);
      at = (point){vec_add(body.centre.place, arm),
                   velocity_at(body.centre.velocity, body.spin, arm), body.centre.yield};
    } else if (it->loose) {
      at = of_particle(of, it->first);
      body.spin = of->particles->spin[it->first];
    } else {
      at = is_scenery(it) ? (point){vertices[k].place, vec_scale(vertices[k].step, 1 / of->h)}
                          : of_vertex(of, &vertices[k]);
    }
    if (end == 2) {
      bank->before = vec_unit(vec_sub(bank->ends[0], to_flow(step, at.place)));
      break;
    }
    arms[end] = arm;
    bank->ends[end] = to_flow(step, at.place);
    bank->velocities[end] = vec_scale(at.velocity, of->h / step->length);
    bank->yield = greater(bank->yield, at.yield * unit_of_mass(step));
  }
  jg_vec span = vec_sub(bank->ends[1], bank->ends[0]);
  bank->length = vec_length(span);
  bank->along = bank->length > 0 ? vec_scale(span, 1 / bank->length) : vec(1, 0);
  bank->spin = body.spin * of->h;
  double turning = solid ? sqrt(solid->inverse_inertia * unit_of_mass(step)) : 0;
  for (int end = 0; end < 2; end++)
    bank->levers[end] =
        turning * (bank->round ? vec_length(arms[end]) : vec_dot(arms[end], bank->along));
}

// `impulse` is in N·s, and `angular` is about its centre.
static void strike_solid(const jg_liquid_step *step, int slot, jg_vec impulse, double angular) {
  const jg_solid *solid = &step->contacts->solids->list[slot];
  jg_mover *mover = &step->solids->state->movers[slot];
  jg_vec by = vec_scale(impulse, solid->inverse_mass * step->contacts->h);
  double turn = angular * solid->inverse_inertia * step->contacts->h;
  jg_nudge_solid(step->solids, slot, by, turn);
  store_pair(mover->last, vec_add(load_pair(mover->last), by));
  mover->last[2] += (float)turn;
  mover->wet |= impulse.x != 0 || impulse.y != 0;
}

static void strike_particle(const jg_particles *particles, int i, jg_vec impulse, double weight) {
  field_move(particles->velocity, i, impulse, weight * particles->inverse_mass[i]);
}

void jg_strike_bank(const jg_liquid_step *step, jg_bank *bank) {
  const jg_contact_step *of = step->contacts;
  const jg_collider *it = &of->contacts->colliders[bank->collider];
  const jg_vertex *vertices = vertices_of(of->contacts, it);
  double unit = unit_of_mass(step) * step->length / of->h;
  jg_vec total = vec_scale(vec_add(bank->impulses[0], bank->impulses[1]), unit);
  double angular = bank->twist * unit * step->length;
  if (is_scenery(it)) {
    load_scenery(of->contacts, bank->pair, vec_scale(total, -1 / of->options->dt));
  } else if (is_solid(it) && !it->fixed) {
    jg_vec centre = to_flow(step, frame_of(step, it).centre.place);
    for (int end = 0; end < 2; end++)
      angular +=
          vec_cross(vec_sub(bank->ends[end], centre), bank->impulses[end]) * unit * step->length;
    strike_solid(step, it->first, total, angular);
  } else if (it->loose) {
    strike_particle(of->particles, it->first, total, 1);
    of->particles->spin[it->first] +=
        (float)(angular * of->particles->rim_inverse_mass[it->first] / it->radius / it->radius);
  } else if (!it->fixed) {
    for (int end = 0; end < 2; end++) {
      const jg_vertex *vertex = &vertices[end ? vertices[bank->index].after : bank->index];
      for (int k = 0; k < vertex->node_count; k++)
        strike_particle(of->particles, vertex->nodes[k], bank->impulses[end],
                        unit * vertex->weights[k]);
    }
  }
  bank->impulses[0] = bank->impulses[1] = vec(0, 0);
  bank->twist = 0;
}

// ---- Finding them ----

typedef struct survey {
  jg_liquid_step *step;
  jg_box box; // round the drops
  jg_bank bank;
  double reach;
} survey;

static void list_wettings(void *context, int first, int end) {
  survey *s = context;
  const jg_flow *flow = s->step->flow;
  jg_bank *bank = &s->bank;
  for (int i = first; i < end; i++) {
    jg_vec to = vec_sub(field_get(flow->searched_at, i), bank->ends[0]);
    double along = vec_dot(to, bank->along), off = vec_cross(to, bank->along);
    double beyond = along - clamp(along, 0, bank->length);
    bool is_behind =
        !bank->round && !bank->two_sided && lesser(-off, along) > s->reach - JG_BANK_REACH + 1;
    if (off * off + beyond * beyond > s->reach * s->reach || is_behind) continue;
    s->step->contacts->contacts->crowded |= bank->end == flow->wetting_room;
    if (bank->end < flow->wetting_room) flow->wettings[bank->end++].drop = i;
  }
}

static void try_bank(survey *s, int index, double radius, bool round) {
  jg_liquid_step *step = s->step;
  jg_bank *bank = &s->bank;
  bank->index = index;
  bank->radius = radius / step->length;
  bank->round = round;
  bank->first = bank->end;
  jg_locate_bank(step, bank);
  double way = sqrt(greater(vec_dot(bank->velocities[0], bank->velocities[0]),
                            vec_dot(bank->velocities[1], bank->velocities[1])));
  step->bank_step = greater(step->bank_step, way);
  s->reach = bank->radius + JG_BANK_REACH + MARGIN + way + step->longest_step;
  bool is_near = boxes_meet(
      s->box, box_widened(box_including(box_around(bank->ends[0]), bank->ends[1]), s->reach));
  if (is_near) jg_visit_drops(step, bank->ends, s->reach, list_wettings, s);
  const jg_collider *it = &step->contacts->contacts->colliders[bank->collider];
  if (bank->end == bank->first && !may_float(it) && !(is_near && is_closed(it))) return;
  step->contacts->contacts->crowded |= step->bank_count == step->flow->bank_room;
  if (step->bank_count < step->flow->bank_room) step->flow->banks[step->bank_count++] = *bank;
}

// A one-way obstacle has only the faces that look its way.
static bool stops_drops(const jg_contact_step *of, const jg_collider *it, int k) {
  const jg_vertex *vertices = vertices_of(of->contacts, it);
  if (vertices[k].after == JG_NONE || !it->one_way) return vertices[k].after != JG_NONE;
  const jg_rigid_polygon *obstacle = &of->obstacles->list[it->first];
  jg_vec side =
      one_way_of(obstacle, jg_obstacle_transform(obstacle, (double)of->substep / of->substeps));
  jg_vec along = vec_unit(vec_sub(vertices[vertices[k].after].place, vertices[k].place));
  return vec_dot(vec_right(along), side) > JG_LEAST_FACING;
}

static void survey_thing(survey *s, jg_collider *it) {
  const jg_contact_step *of = s->step->contacts;
  s->bank.two_sided = it->type == JG_THREADS;
  if (is_scenery(it)) jg_locate(of, it);
  if (it->type == JG_DISC) try_bank(s, 0, it->radius, true);
  const jg_solid_shape *shape = is_solid(it) ? of->solids->list[it->first].shape : NULL;
  for (int p = 0; p < (shape ? shape->part_count : 1); p++) {
    jg_shape_part part = shape ? parts_of(shape)[p] : (jg_shape_part){0, it->vertex_count};
    bool is_disc = part.radius > 0 && part.bore == 0;
    if (is_disc) try_bank(s, p, part.radius, true);
    for (int k = part.first; !is_disc && k < part.end; k++) {
      if (!stops_drops(of, it, k)) continue;
      s->bank.is_last = !stops_drops(of, it, vertices_of(of->contacts, it)[k].after);
      try_bank(s, k, it->radius, false);
    }
  }
}

// What is fixed comes first, so that it has room in any crowd.
void jg_find_banks(jg_liquid_step *step) {
  jg_contacts *contacts = step->contacts->contacts;
  survey s = {step, jg_field_bounds(step->flow->searched_at, 0, step->count)};
  step->bank_count = 0;
  step->bank_step = step->banks_gone = 0;
  step->newest_pair = step->contacts->set.first_solid_pair;
  step->has_new_banks = true;
  contacts->searches++;
  for (int fixed = 1; fixed >= 0; fixed--) {
    EACH_SHORE (link, step) {
      jg_collider *it = &contacts->colliders[s.bank.collider = partner_at(contacts, link)];
      if (it->fixed != fixed || it->seen == contacts->searches || !takes_part(step->contacts, it))
        continue;
      it->seen = contacts->searches;
      step->flow->soaks[s.bank.collider].first_bank = step->bank_count;
      s.bank.pair = link / 2;
      survey_thing(&s, it);
    }
  }
}

void jg_forget_dry_banks(jg_liquid_step *step) {
  int count = 0;
  EACH_BANK (bank, step) {
    if (bank->end > bank->first || bank->seeps) step->flow->banks[count++] = *bank;
  }
  step->bank_count = count;
  step->has_new_banks = false;
}
