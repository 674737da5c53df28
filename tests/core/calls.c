// Plays random calls on a world, and checks the core's promises after each.
//
// A twin world gets only the changes that were accepted, with memory to spare. If the two ever
// part, then a refused call, a read or a copy has left a trace that the hash did not show at once.
#include "calls.h"

#include "allocator.h"
#include "world/world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t LARGEST_BLOCK = 1 << 23;

// Coordinates, over all the calls. A large world is slow to check, so it gets fewer.
static const int MOST_CHECKED = 50000;

void require(bool kept, const char *promise) {
  if (kept) return;
  (void)fprintf(stderr, "\nBroken promise: %s. Set TRACE=1 to see the calls.\n", promise);
  abort();
}

static int roll_kind(dice *d, call_mood mood) {
  int total = 0;
  for (int i = 0; CALL_KINDS[i].name; i++) total += CALL_KINDS[i].weights[mood];
  int kind = 0;
  for (int left = roll(d, total); left >= CALL_KINDS[kind].weights[mood]; kind++) {
    left -= CALL_KINDS[kind].weights[mood];
  }
  return kind;
}

// A run begins with these, so that the calls that follow have something to work on.
enum { LONGEST_OPENING = 7 };
static const char *const OPENINGS[MOODS][LONGEST_OPENING] = {
    [OF_SOLIDS] = {"add_solid", "add_solid", "add_joint", "add_solid", "add_joint", "add_obstacle",
                   "anchor"},
    [OF_LIQUIDS_AND_CLAY] = {"add_jelly", "add_shape", "add_liquid"},
};

static int kind_named(const char *name) {
  int kind = 0;
  while (strcmp(CALL_KINDS[kind].name, name) != 0) kind++;
  return kind;
}

static bool is_finite(const jg_world *world) {
  for (int p = 0; p < world->part_count; p++) {
    const jg_simulation *simulation = jg_part(world, p);
    for (int i = 0; i < simulation->particles.count; i++) {
      jg_vec sum =
          vec_add(position_of(&simulation->particles, i), velocity_of(&simulation->particles, i));
      if (!isfinite(sum.x + sum.y + simulation->particles.spin[i])) return false;
    }
    EACH_SOLID (solid, &simulation->solids) {
      jg_vec sum = vec_add(vec_add(solid->centre, solid->turn), solid->velocity);
      if (!isfinite(sum.x + sum.y + solid->angle + solid->spin)) return false;
    }
    EACH_DROP (drop, &simulation->liquids) {
      if (!isfinite(drop->position.x + drop->position.y + drop->velocity[0] + drop->velocity[1]))
        return false;
    }
  }
  return isfinite(jg_world_time(world));
}

static bool springs_have_two_ends(const jg_world *world) {
  const jg_springs *springs = &jg_part(world, world->part_count - 1)->springs;
  for (int s = 0; s < springs->count; s++) {
    if (is_whole(&springs->list[s]) && springs->list[s].a == springs->list[s].b) return false;
  }
  return true;
}

static bool can_tear(const jg_world *world) {
  const jg_bodies *bodies = &jg_part(world, world->part_count - 1)->bodies;
  for (int m = 0; m < bodies->count; m++) {
    if (is_jelly(&bodies->meshes[m]) && isfinite(bodies->meshes[m].jelly.tear_strain)) return true;
  }
  return false;
}

static jg_status call_once(const call_kind *kind, dice *d, call_mood mood, jg_world **world) {
  jg_error error = {JG_BAD_SHAPE, "left from an earlier call"};
  call_context context = {d, *world, NULL, NULL, mood};
  context.given = or_null(d, "world", *world);
  context.error = or_null(d, "error", &error);
  jg_status status = kind->make(&context);
  *world = context.world;
  if (d->tracing) (void)fprintf(stderr, " -> %s\n", status ? error.message : "ok");
  if (status != JG_OK && context.error) {
    require(error.status == status, "the error holds the status");
    require(strlen(error.message) > 0, "a refusal has a message");
  }
  return status;
}

static void play_call(dice *d, call_mood mood, int index, jg_world **world, jg_world **twin,
                      call_tally *tally) {
  const call_kind *kind = &CALL_KINDS[index];
  // A mesh or a scene makes dozens of requests, and most other calls a few.
  int failing = roll(d, 8) < 7 ? 0 : 1 + roll(d, roll(d, 2) ? 4 : 128);
  if (d->tracing)
    (void)fprintf(stderr, failing ? "%s (request %d fails)" : "%s", kind->name, failing);

  dice again = *d;
  uint64_t hash = jg_world_hash(*world);
  long requests = allocator.requests;
  allocator.refused = failing ? requests + failing : 0;
  bool may_tear = kind->effect == CALL_STEPS && can_tear(*world);
  jg_status status = call_once(kind, d, mood, world);
  bool ran_out = allocator.refused && allocator.requests >= allocator.refused;
  if (ran_out && may_tear)
    require(status != JG_NO_MEMORY, "a tear waits for memory");
  else if (ran_out)
    require(status != JG_OK, "running out of memory is an error");
  allocator.refused = 0;

  require(is_finite(*world), "the state is finite");
  if (kind->effect == CALL_CHANGES || may_tear)
    require(springs_have_two_ends(*world), "a spring has two ends");
  if (kind->effect >= CALL_RUNS && !may_tear)
    require(allocator.requests == requests, "no step or removal allocates");
  // A step whose force failed has still run a tick.
  if ((status != JG_OK && status != JG_FORCE_FAILED) || kind->effect == CALL_READS) {
    require(jg_world_hash(*world) == hash, "a refused call or a read leaves the hash unchanged");
  } else if (ran_out) {
    jg_world_free(*twin); // its tear would not have waited
    require(jg_world_copy(*world, twin, NULL) == JG_OK, "a world can be copied");
  } else {
    again.tracing = false;
    require(call_once(kind, &again, mood, twin) == status, "the twin accepts the same calls");
    require(jg_world_hash(*world) == jg_world_hash(*twin), "the twin keeps the same hash");
  }
  tally->calls++;
  tally->accepted[index] += status == JG_OK;
  tally->statuses[status]++;
}

void play_calls(const uint8_t *bytes, size_t size, call_tally *tally) {
  dice d = {bytes, size, 0, getenv("TRACE") != NULL};
  d.wildness = 2 << roll(&d, 6);
  call_mood mood = roll(&d, MOODS + 1) % MOODS; // the first is twice as likely
  allocator = (test_allocator){.largest = LARGEST_BLOCK};
  jg_world_def def = jg_default_world();
  jg_world *world = NULL;
  jg_world *twin = NULL;
  require(jg_world_create(&def, &world, NULL) == JG_OK, "a default world can be made");
  require(jg_world_create(&def, &twin, NULL) == JG_OK, "so can another");
  if (d.tracing) (void)fputs("\nIn a default world:\n", stderr);
  for (int checked = 0, made = 0; d.left > 0 && checked < MOST_CHECKED; made++) {
    const char *opening = made < LONGEST_OPENING ? OPENINGS[mood][made] : NULL;
    play_call(&d, mood, opening ? kind_named(opening) : roll_kind(&d, mood), &world, &twin, tally);
    checked += jg_world_positions(world, NULL, 0) + 2 * jg_part(world, 0)->liquids.drop_count;
  }
  jg_world_free(world);
  jg_world_free(twin);
  require(allocator.live == 0, "nothing leaks");
}
