// Speed takes substeps only where it meets something, and then nothing gets through.
#include "intrusion.h"
#include "shaped.h"
#include "threads.h"

// A jelly on a shelf, and a rope that lies on it from `x` to a metre further.
static jg_world *shelf_with_rope_at(double x) {
  jg_world_def def = jg_default_world();
  def.never_sleeps = true;
  jg_world *world = make_world(def);
  add_block(world, (jg_box){-2, -0.2, 2, 0});
  jg_rope_def rope = rope_between(vec(x, 0.02), vec(x + 1, 0.02), 10);
  rope.pin = JG_ROPE_PIN_NONE;
  add_rope(world, rope);
  add_jelly(world, square_jelly(-1.5, 0, 0.6, 5));
  return world;
}

static void a_rope_that_falls_for_ever_needs_no_more_substeps(void **state) {
  (void)state;
  jg_world *resting = shelf_with_rope_at(0), *falling = shelf_with_rope_at(1.7);
  run_for(resting, 3);
  run_for(falling, 3);
  int at_rest = substeps_of(resting), most = 0;
  for (int tick = 0; tick < 17 * 60; tick++) {
    run_ticks(falling, 1);
    most = (int)greater(most, substeps_of(falling));
  }
  print_message("%d substeps, and %d at rest\n", most, at_rest);
  assert_at_most(velocity(falling, 0).y, -150);
  jg_world_free(resting);
  jg_world_free(falling);
  assert_at_most(most, at_rest);
}

// A ring of 96 corners, 1 m in radius inside, with a slit of a tenth of a millimetre.
static jg_obstacle add_drum(jg_world *world) {
  jg_vec corners[96];
  for (int k = 0; k < 48; k++) {
    jg_vec out = jg_direction((2 * JG_PI - 1e-4) * k / 47);
    corners[k] = vec_scale(out, 1.1);
    corners[95 - k] = out;
  }
  return add_obstacle(world, corners, 96);
}

static void nothing_escapes_a_turning_drum(void **state) {
  (void)state;
  for (int spin = 10; spin <= 30; spin += 20) {
    jg_world *world = make_world(jg_default_world());
    jg_obstacle drum = add_drum(world);
    for (int k = 0; k < 40; k++) {
      int row = k / 10;
      add_particle(world, (jg_particle_def){0.13 * (k % 10 - 4.5), -0.13 * row - 0.2, .mass = 0.1,
                                            .radius = 0.05});
    }
    add_jelly(world, square_jelly(-0.2, 0.2, 0.4, 5));
    jg_rope_def rope = rope_between(vec(-0.6, 0), vec(0.6, 0), 12);
    rope.pin = JG_ROPE_PIN_NONE;
    add_rope(world, rope);
    int count = jg_world_masses(world, NULL, 0), most = 0;
    double farthest = 0;
    for (int tick = 1; tick <= case_count(60, 600); tick++) {
      move_obstacle(world, drum, (jg_pose){.angle = spin * tick / 60.0});
      run_ticks(world, 1);
      for (int i = 0; i < count; i++) farthest = greater(farthest, vec_length(place(world, i)));
      most = (int)greater(most, substeps_of(world));
    }
    print_message("%d rad/s: out to %.4f m, at %.1f m/s RMS, in up to %d substeps\n", spin,
                  farthest, rms_speed(world), most);
    assert_false(jg_world_diverged(world));
    assert_between(farthest, 0.9, 1.02); // a soft contact gives a little in a blow
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_rope_that_falls_for_ever_needs_no_more_substeps),
      cmocka_unit_test(nothing_escapes_a_turning_drum),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
