// The wasm side of options.js. A form is the fields that one call takes, from a table of
// world/kinds.c. JS asks for a form's names, and sends an object's values in that order.
#include "world.h"

#include "world/world.h"

#include <string.h>

static const char *const NAMES[] = {[JG_WORLD_FORM] = "world",
                                    [JG_PARTICLE_FORM] = "particle",
                                    [JG_PARTICLE_CHANGES] = "particleChanges",
                                    [JG_SPRING_FORM] = "spring",
                                    [JG_SPRING_CHANGES] = "springChanges",
                                    [JG_OBSTACLE_FORM] = "obstacle",
                                    [JG_POSE_FORM] = "pose",
                                    [JG_ROPE_FORM] = "rope",
                                    [JG_CLOTH_FORM] = "cloth",
                                    [JG_RECTANGLE_FORM] = "rectangle",
                                    [JG_OUTLINE_FORM] = "outline",
                                    NULL};

static jg_selection selection_of(jg_form form) {
  switch (form) {
  case JG_WORLD_FORM: return (jg_selection){jg_world_fields};
  case JG_PARTICLE_FORM: return (jg_selection){jg_particle_fields};
  case JG_PARTICLE_CHANGES: return (jg_selection){jg_particle_fields, JG_FIELD_LIVE};
  case JG_SPRING_FORM: return (jg_selection){jg_spring_fields};
  case JG_SPRING_CHANGES: return (jg_selection){jg_spring_fields, JG_FIELD_LIVE};
  case JG_OBSTACLE_FORM: return (jg_selection){jg_obstacle_def_fields};
  case JG_POSE_FORM: return (jg_selection){jg_obstacle_fields, JG_FIELD_LIVE};
  case JG_ROPE_FORM: return (jg_selection){jg_body_fields[JG_ROPE]};
  case JG_CLOTH_FORM: return (jg_selection){jg_body_fields[JG_CLOTH]};
  case JG_RECTANGLE_FORM: return (jg_selection){jg_body_fields[JG_JELLY], 0, JG_FIELD_OUTLINE};
  default: return (jg_selection){jg_body_fields[JG_JELLY], 0, JG_FIELD_RECTANGLE};
  }
}

static bool selects(const jg_selection *s, const jg_field_def *field) {
  return (field->flags & (s->with | s->without)) == s->with;
}

void jg_give_fields(const jg_selection *s) {
  static const char *const TYPES[] = {
      [JG_AS_DOUBLE] = "number", [JG_AS_FLOAT] = "number",   [JG_AS_INT] = "number",
      [JG_AS_BOOL] = "boolean",  [JG_AS_SWITCH] = "boolean", [JG_AS_CHOICE] = "choice",
      [JG_AS_LABEL] = "string",  [JG_AS_BOX] = "box",        [JG_AS_POINTS] = "points",
      [JG_AS_HOLES] = "holes"};
  for (const jg_field_def *field = s->table; field->name; field++) {
    if (!selects(s, field)) continue;
    jg_open_list();
    jg_give_text(field->name);
    jg_give_text(TYPES[field->type]);
    jg_give(field->flags & JG_FIELD_REQUIRED && !s->with);
    jg_give_names(field->choices);
    if (is_scalar(field) && !field->given && !(field->flags & JG_FIELD_OPTIONAL))
      jg_give(field->initial);
    jg_close_list();
  }
}

EXPORT("form") void jg_js_form(void) {
  jg_name name;
  jg_selection s = selection_of((jg_form)jg_find_name(ERROR, "form", take_name(&name), NAMES));
  jg_give_fields(&s);
}

// ---- Taking ----

jg_polygon jg_take_ring(jg_point_room *room) {
  jg_polygon ring = {room->points + room->used,
                     jg_take_points(room->points, room->what, room->used, JG_MAX_POINTS)};
  room->used += ring.count;
  return ring;
}

void jg_take_holes(void *member, jg_point_room *room) {
  struct {
    const jg_polygon *list;
    int count;
  } holes = {room->holes + room->holes_used, (int)jg_take(0)};
  jg_check_limit(ERROR, "holes", room->holes_used + (double)holes.count, JG_MOST_HOLES);
  for (int k = 0; k < holes.count && all_well(); k++)
    room->holes[room->holes_used++] = jg_take_ring(room);
  memcpy(member, &holes, sizeof holes);
}

static double take_scalar(const jg_field_def *field, const jg_world *world) {
  jg_name name;
  if (field->choices) return jg_find_name(ERROR, field->name, take_name(&name), field->choices);
  double value = jg_take(0);
  // JS keeps the text. To C, a label is the generation of the thing that was first given it.
  return field->type == JG_AS_LABEL ? (int)jg_next_generation(world) : value;
}

bool jg_take_fields(const jg_selection *s, void *def, const jg_world *world, jg_point_room *room) {
  for (const jg_field_def *field = s->table; field->name && all_well(); field++) {
    if (!selects(s, field) || !jg_has_argument()) continue;
    if (is_scalar(field)) {
      jg_give_field(field, def, take_scalar(field, world), ERROR);
    } else if (field->type == JG_AS_BOX) {
      jg_give_box_field(field, def, jg_take_box());
    } else if (field->type == JG_AS_POINTS) {
      jg_polygon ring = jg_take_ring(room);
      memcpy(member_of(field, def), &ring, sizeof ring);
    } else {
      jg_take_holes(member_of(field, def), room);
    }
  }
  return all_well();
}

bool jg_take_form(jg_form form, void *def, const jg_world *world, jg_point_room *room) {
  jg_selection s = selection_of(form);
  return jg_take_fields(&s, def, world, room);
}
