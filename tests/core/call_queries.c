// The questions that a game asks of a world.
#include "call_kinds.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IGNORED = 3 };

static bool is_unit(jg_vec normal) { return fabs(vec_length(normal) - 1) < 1e-5; }

static bool is_same(jg_thing a, jg_thing b) {
  if (a.kind != b.kind) return false;
  if (a.kind == JG_THING_BODY) return !memcmp(&a.body, &b.body, sizeof a.body);
  if (a.kind == JG_THING_OBSTACLE) return a.obstacle.generation == b.obstacle.generation;
  if (a.kind == JG_THING_LIQUID) return a.liquid.generation == b.liquid.generation;
  return a.kind == JG_THING_PARTICLE && a.index == b.index;
}

jg_status call_hits(call_context *c) {
  int count = jg_world_hits(c->given, NULL, 0), room = count - roll(c->dice, 4) / 3;
  jg_hit *hits = exactly(room, sizeof *hits);
  require(jg_world_hits(c->given, hits, room) == count, "the hits have one count");
  for (int k = 0; k < count && room == count; k++) {
    require(is_unit(hits[k].normal), "a hit has a unit normal");
    require(hits[k].impulse >= 0 && isfinite(hits[k].impulse + vec_length(hits[k].point)),
            "a hit has a place and an impulse");
  }
  free(hits);
  return JG_OK;
}

jg_status call_torn(call_context *c) {
  int count = jg_world_torn(c->given, NULL, 0), room = count - roll(c->dice, 4) / 3;
  jg_tear *tears = exactly(room, sizeof *tears);
  require(jg_world_torn(c->given, tears, room) == count, "the tears have one count");
  for (int k = 0; k < count && room == count; k++) {
    require(tears[k].body.generation && tears[k].body.generation != tears[k].piece.generation,
            "a piece comes off another body");
  }
  free(tears);
  return JG_OK;
}

jg_status call_cast(call_context *c) {
  dice *d = c->dice;
  jg_cast_def def = {roll_point(d)};
  def.to = roll_point(d);
  if (roll(d, 2)) ROLL_NUMBER(d, def.radius, 0, 0.5);
  def.ignore_count = roll_count(d, 0, MOST_IGNORED, INT32_MAX);
  jg_thing *ignored = exactly(def.ignore_count, sizeof *ignored);
  for (int k = 0; k < def.ignore_count; k++) ignored[k] = roll_thing(c);
  def.ignore = OR_NULL(d, ignored);
  jg_cast cast = {0}, *result = OR_NULL(d, &cast);
  jg_status status = jg_world_cast(c->given, OR_NULL(d, &def), result, c->error);
  if (status == JG_OK && cast.thing.kind != JG_THING_NONE) {
    require(is_alive(c->given, cast.thing), "a cast meets only what lives");
    require(cast.fraction >= 0 && cast.fraction <= 1, "a cast stops on its way");
    require(is_unit(cast.normal) && isfinite(vec_length(cast.point)), "a cast has a unit normal");
    for (int k = 0; k < def.ignore_count; k++)
      require(!is_same(cast.thing, ignored[k]), "a cast passes what it ignores");
  }
  free(ignored);
  return status;
}

jg_status call_within(call_context *c) {
  dice *d = c->dice;
  jg_vec vertices[MOST_VERTICES];
  jg_shape shape = roll_shape(d, vertices);
  int room = roll_count(d, 0, 12, INT32_MAX), count = 0, *result = OR_NULL(d, &count);
  jg_thing *things = exactly(room, sizeof *things), *given = OR_NULL(d, things);
  jg_status status = jg_world_within(c->given, OR_NULL(d, &shape), given, room, result, c->error);
  for (int k = 0; status == JG_OK && given && k < count && count <= room; k++) {
    require(is_alive(c->given, things[k]), "only what lives is within a shape");
    for (int j = 0; j < k; j++) require(!is_same(things[j], things[k]), "each is listed once");
  }
  free(things);
  return status;
}
