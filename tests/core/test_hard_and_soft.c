// Solids against jellies, ropes and solid cloth.
#include "stones.h"
#include "surfaces.h"

enum { SHAPES = 4 };

static jg_solid_part shape_of(int k, jg_vec *room, double size) {
  return k == 0   ? slab(size, size)
         : k == 1 ? wheel(size / 2, 0)
         : k == 2 ? ell(room, size)
                  : slab(2 * size, size / 4);
}

static jg_body add_weight(jg_world *world, jg_solid_part part, double mass, jg_placement at) {
  jg_body stone = add_stone(world, part, at);
  set_material(world, stone, "density", 10 * mass / stone_state(world, stone).mass);
  return stone;
}

static jg_body add_path(jg_world *world, const jg_vec *points, int count, bool pinned) {
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){points, count};
  def.pin = pinned ? JG_ROPE_PIN_ENDS : JG_ROPE_PIN_NONE;
  jg_body rope;
  assert_int_equal(jg_world_add_rope(world, &def, &rope, NULL), JG_OK);
  return rope;
}

// A mattress, a hammock or a net, whose top is at about y = 0.
static jg_body add_bed(jg_world *world, sample_kind kind, bool pinned) {
  if (kind == A_ROPE)
    return add_path(world, (jg_vec[]){{-1.2, 0.5}, {-0.5, -0.03}, {0.5, -0.03}, {1.2, 0.5}}, 4,
                    pinned);
  if (kind == A_JELLY) {
    jg_jelly_def def = square_jelly(-1, -0.6, 0.6, 5);
    def.width = 2;
    def.columns = 14;
    return add_jelly(world, def);
  }
  jg_cloth_def def = jg_default_cloth();
  def.x = -1;
  def.y = -0.02;
  def.columns = 21;
  def.rows = 4;
  def.mass = 0.1;
  def.solid = true;
  def.pin = pinned ? JG_PIN_CORNERS : JG_PIN_NONE;
  return add_cloth(world, def);
}

static jg_world_def damped(void) {
  jg_world_def def = wakeful();
  def.damping = 1;
  return def;
}

static jg_world *adrift(void) {
  jg_world_def def = wakeful();
  def.gravity = 0;
  return make_world(def);
}

static void assert_force(jg_vec force, double upward, double share) {
  assert_at_most(vec_length(vec_sub(force, vec(0, upward))), share * fabs(upward));
}

static void a_solid_comes_to_rest_on_anything_soft_with_the_forces_of_statics(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_JELLY, A_CLOTH) {
    for (int k = 0; k < case_count(SHAPES, 3 * SHAPES); k++) {
      double mass = (double[]){kind == A_JELLY ? 30 : 100, 3, 0.1}[k % 3];
      jg_world *world =
          make_world(kind == A_JELLY ? walled(damped(), (jg_box){-5, -0.6, 5, 9}) : damped());
      jg_body bed = add_bed(world, kind, true);
      jg_body stone = add_weight(world, shape_of(k % SHAPES, (jg_vec[8]){0}, 0.4), mass,
                                 (jg_placement){0.03, 0.35});
      run_for(world, 12);
      for (int tick = 0; tick < 30; tick++) {
        run_ticks(world, 1);
        assert_force(force_from(world, stone, JG_THING_BODY), mass * GRAVITY, 0.005);
        assert_force(force_from(world, bed, JG_THING_BODY), -mass * GRAVITY, 0.005);
        assert_at_most(greater(vec_length(stone_state(world, stone).velocity), top_speed(world)),
                       0.01);
      }
      if (kind == A_JELLY) assert_at_most(stone_overlap(world, stone, bed), 0.005);
      jg_world_free(world);
    }
  }
}

// The plank rests on its pivot and on a prop at its end, which share the load by the law of levers.
static void a_jelly_on_a_see_saw_loads_it_by_the_law_of_levers(void **state) {
  (void)state;
  for (int k = 0; k < 3; k++) {
    jg_world *world = make_world(damped());
    jg_obstacle props[2];
    for (int end = 0; end < 2; end++) {
      double x = 1.8 * end;
      props[end] = add_obstacle(world, (jg_vec[]){{x - 0.2, -0.5}, {x + 0.2, -0.5}, {x, 0}}, 3);
    }
    double plank_mass = pow(10, k - 1), mass = 5;
    add_weight(world, slab(4, 0.1), plank_mass, (jg_placement){0, 0.05});
    jg_body jelly = add_sample(world, (sample_def){A_JELLY, {0.5 + 0.4 * k, 0.2}, 0.6, mass}).body;
    run_for(world, 8);
    double on_end = mass * GRAVITY * state_of_body(world, jelly).centre.x / 1.8;
    assert_force(force_from(world, jelly, JG_THING_BODY), mass * GRAVITY, 0.005);
    assert_near(force_on(world, props[1]).y / -on_end, 1, 0.01);
    assert_near(force_on(world, props[0]).y / (on_end - (mass + plank_mass) * GRAVITY), 1, 0.01);
    assert_at_most(top_speed(world), 1e-3);
    jg_world_free(world);
  }
}

static double turning_of(const jg_world *world, jg_body stone) {
  jg_body_state it = stone_state(world, stone);
  return angular_momentum(world) + it.mass * vec_cross(it.centre, it.velocity) +
         it.inertia * it.spin;
}

static void a_blow_either_way_keeps_both_momenta_and_adds_no_energy(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_JELLY, A_CLOTH) {
    for (int k = 0; k < case_count(SHAPES, 3 * SHAPES); k++) {
      jg_world *world = adrift();
      jg_body bed = add_bed(world, kind, false);
      jg_body stone = add_weight(world, shape_of(k % SHAPES, (jg_vec[8]){0}, 0.4), k % 3 ? 1.6 : 30,
                                 (jg_placement){0.2, 0.8, 0.3, 0.5, k % 3 < 2 ? -3 : 0, 2});
      if (k % 3 == 2) throw_body(world, bed, vec(0, 3));
      jg_vec momentum = {reading(world, "momentumX"), reading(world, "momentumY")};
      double turning = turning_of(world, stone), energy = reading(world, "energy"),
             most = 1e-3 * vec_length(momentum);
      run_ticks(world, 60);
      assert_at_least(jg_world_hits(world, NULL, 0), 1);
      assert_near(reading(world, "momentumX"), momentum.x, most);
      assert_near(reading(world, "momentumY"), momentum.y, most);
      assert_near(turning_of(world, stone), turning, most);
      assert_at_most(reading(world, "energy"), energy);
      jg_world_free(world);
    }
  }
}

// By the parity of the links above it.
static bool is_under(const jg_world *world, jg_body rope, jg_vec point) {
  bool under = false;
  for (int i = rope.first; i + 1 < rope.first + rope.count; i++) {
    jg_vec a = place(world, i), b = place(world, i + 1);
    under ^= (a.x > point.x) != (b.x > point.x) &&
             a.y + (point.x - a.x) * (b.y - a.y) / (b.x - a.x) > point.y;
  }
  return under;
}

// Until it has gone round the end of the rope, or the side of the jelly.
static void a_small_box_at_100_metres_a_second_passes_through_nothing(void **state) {
  (void)state;
  EACH_SAMPLE(kind, A_JELLY, A_ROPE) {
    for (int k = 0; k < case_count(12, 120); k++) {
      jg_world *world = adrift();
      jg_body bed = add_bed(world, kind, true);
      double mass = (double[]){0.025, 0.5, 5}[k % 3];
      jg_body box = add_weight(
          world, slab(0.05, 0.05), mass,
          (jg_placement){0.013 * (k % 40), 2 + 0.31 * (k % 11), 0.2 * k, 0, -100, k % 2 * 30});
      int hits = 0;
      for (int tick = 0; tick < 8; tick++) {
        run_ticks(world, 1);
        hits += jg_world_hits(world, NULL, 0);
        jg_vec at = stone_state(world, box).centre;
        if (fabs(at.x) > 1.2) break;
        if (kind == A_ROPE) assert_false(is_under(world, bed, at));
      }
      assert_at_least(hits, 1);
      if (kind == A_JELLY) {
        // The jelly folds round it and throws it back, and may then strike it again.
        double fastest = 0;
        for (int tick = 0; tick < 20; tick++) {
          run_ticks(world, 1);
          fastest = greater(fastest, -state_of_body(world, bed).velocity.y);
          assert_at_most(depth_in_jelly(world, bed, stone_state(world, box).centre), 0);
        }
        assert_at_least(fastest, 0.9 * 100 * mass / (mass + state_of_body(world, bed).mass));
      }
      jg_world_free(world);
    }
  }
}

static void a_solid_and_a_jelly_made_one_inside_the_other_part_gently(void **state) {
  (void)state;
  for (int k = 0; k < case_count(2 * SHAPES, 6 * SHAPES); k++) {
    jg_world *world = adrift();
    bool jelly_inside = k / SHAPES % 2;
    int off = k % 3;
    jg_body jelly = add_jelly(world, jelly_inside ? square_jelly(-0.15, -0.15, 0.3, 4)
                                                  : square_jelly(-0.5, -0.5, 1, 7));
    jg_body stone = add_stone(world, shape_of(k % SHAPES, (jg_vec[8]){0}, jelly_inside ? 1.4 : 0.3),
                              (jg_placement){0.22 * off, 0.02 * off, 0.2 * off});
    for (int tick = 0; tick < 300; tick++) {
      run_ticks(world, 1);
      assert_at_most(greater(top_speed(world), vec_length(stone_state(world, stone).velocity)),
                     1.5);
    }
    assert_at_most(greater(stone_overlap(world, stone, jelly), stone_overlap(world, jelly, stone)),
                   1e-3);
    jg_world_free(world);
  }
}

// It starts a little slack, so the loads jerk it on to the corners that stand in for the circle.
static void a_loaded_rope_lies_calmly_over_a_pinned_round_solid(void **state) {
  (void)state;
  for (int k = 0; k < case_count(12, 90); k++) {
    double radius = 0.2 + 0.02 * (7 * k % 30), load = 5 * pow(10, k / 4 % 3);
    jg_world *world = make_world(damped());
    jg_body peg =
        add_stone_with(world, wheel(radius, 0), (jg_solid_def){.pinned = true}, (jg_placement){0});
    jg_vec path[19] = {{-radius - 0.021, -1}, [18] = {radius + 0.021, -1}};
    for (int i = 0; i < 17; i++)
      path[i + 1] = vec_scale(jg_direction(JG_PI * (1 - i / 16.0)), radius + 0.035);
    jg_body rope = add_path(world, path, 19, false);
    for (int end = 0; end < 2; end++) {
      jg_particle_state it;
      jg_world_get_particle(world, end * (rope.count - 1), &it, NULL);
      it.mass = end ? 1.5 * load : load;
      jg_world_set_particle(world, end * (rope.count - 1), &it, NULL);
    }
    double energy = reading(world, "energy");
    for (int tick = 0; tick < 480; tick++) {
      run_ticks(world, 1);
      assert_at_most(reading(world, "energy"), energy + 0.02 * load);
    }
    assert_force(force_from(world, peg, JG_THING_BODY), -GRAVITY * state_of_body(world, rope).mass,
                 0.005);
    assert_near(place(world, 0).y, -1, 0.06);
    jg_world_free(world);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_solid_comes_to_rest_on_anything_soft_with_the_forces_of_statics),
      cmocka_unit_test(a_jelly_on_a_see_saw_loads_it_by_the_law_of_levers),
      cmocka_unit_test(a_blow_either_way_keeps_both_momenta_and_adds_no_energy),
      cmocka_unit_test(a_small_box_at_100_metres_a_second_passes_through_nothing),
      cmocka_unit_test(a_solid_and_a_jelly_made_one_inside_the_other_part_gently),
      cmocka_unit_test(a_loaded_rope_lies_calmly_over_a_pinned_round_solid),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
